"""The kind `grow-tree`: grow a table's whole tree, with a part for each node.

A part identifies its node by a row that reaches it and by its depth. Its prompt therefore names no
attribute or value, which would reveal the answers to earlier parts.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Annotated, Literal, NamedTuple

from msgspec.structs import replace
from pydantic import Field

from quizgen.kinds.kind import Choice, Rejected, Slip
from quizgen.kinds.solutions.trees import get_node_ref
from quizgen.kinds.spec import CaseInsensitive, Span
from quizgen.kinds.tables.base import TableData, TreeKind
from quizgen.kinds.tables.options import TreeOptions
from quizgen.maths.dataset import Dataset, Rows, ThresholdRule
from quizgen.maths.scoring import SplitScore, filter_eligible, find_best_scores
from quizgen.maths.seeded_random import SeededRandom
from quizgen.maths.trees import NodePath, TreeNode, assign_rows, walk_tree
from quizgen.model.blocks import Inline, Step
from quizgen.model.rules import AnswerValue
from quizgen.model.stored import Part, Problem

_MAX_PADDED_BRANCHES = 4  # padding the first level further would make the question repetitive


class _NodeQuery(NamedTuple):
    """The node that a part asks about, and the row that identifies it."""

    path: NodePath
    node: TreeNode
    row: int

    @property
    def depth(self) -> int:
        return len(self.path)


type _Queries = dict[str, _NodeQuery]  # by the part's ref


def _iter_node_queries(root: TreeNode) -> Iterator[_NodeQuery]:
    """Yield a query for each node. It avoids reusing a row, which would hint at a split."""
    used_rows: set[int] = set()
    for path, node in walk_tree(root):
        row = next((row for row in node.rows if row not in used_rows), node.rows[0])
        if path:
            used_rows.add(row)
        yield _NodeQuery(path, node, row)


def _iter_extra_queries(
    nodes: list[_NodeQuery], selected: _Queries
) -> Iterator[tuple[str, _NodeQuery]]:
    """Yield the refs and queries about `nodes` that are not in `selected`."""
    for path, node, first_row in nodes:
        ref = get_node_ref(path)
        for row in node.rows:
            if (row != first_row or ref not in selected) and f"{ref}.{row}" not in selected:
                yield f"{ref}.{row}", _NodeQuery(path, node, row)


class _Outcomes(NamedTuple):
    """What a node may be, given ties: its classes, or its attributes and each child's rows."""

    names: set[str]
    children: Sequence[Rows]


def _split_rows(table: Dataset, rows: Rows, scores: Sequence[SplitScore]) -> _Outcomes:
    """Return the outcomes of splitting `rows` by any rule in `scores`."""
    rules = [rule for score in scores for rule in (score.rule, *score.ties) if rule]
    children = [tuple(branch) for rule in rules for branch in assign_rows(table, rows, rule)]
    return _Outcomes({table.names[score.attribute] for score in scores}, children)


def _collect_answers(
    get_outcomes: Callable[[Rows, int], _Outcomes], table: Dataset, query: _NodeQuery
) -> set[str]:
    """Return the answers to `query` in all trees that `get_outcomes(rows, depth)` allows."""
    answers, level = set[str](), set[Rows]([tuple(table.rows)])
    for depth in range(query.depth + 1):
        outcomes, level = [get_outcomes(rows, depth) for rows in level], set()
        for names, children in outcomes:
            if depth == query.depth or not children:
                answers |= names
            level.update([rows for rows in children if query.row in rows])
    return answers


class GrowOptions(TreeOptions):
    ask: Annotated[Literal["nodes", "splits"], CaseInsensitive] = Field(
        "nodes", description="Ask about every node, or only about those that split."
    )


class GrowTree(TreeKind[GrowOptions]):
    """Grow the whole tree of a table, with a part for each node."""

    Options = GrowOptions
    rules_version = 2
    part_count_sizes = ("parts",)
    space = 16
    default_depth = Span(2, 2)
    min_column_count = 2
    max_node_count = 26

    @cached_property
    def _get_queries(self) -> Callable[[TableData], _Queries]:
        return lru_cache(maxsize=64)(self._select_queries)

    def _select_queries(self, data: TableData) -> _Queries:
        """Return each part's query. `data.part_count` drops the deepest leaves, or adds rows."""
        root, asks_leaves = self.get_tree(data), self.spec.ask == "nodes"
        nodes = list(_iter_node_queries(root))
        queries = {get_node_ref(q.path): q for q in nodes if asks_leaves or q.node.rule}
        # The number of parts at depth 1 must not reveal which attribute is the root.
        width = min(max(len(score.split) for score in self.get_scores(data)), _MAX_PADDED_BRANCHES)
        if asks_leaves and width > len(root.children):
            used_rows = {query.row for query in nodes[1:]}
            extra = _iter_extra_queries([query for query in nodes if query.depth == 1], queries)
            unused_first = sorted(extra, key=lambda item: item[1].row in used_rows)
            queries.update(unused_first[: width - len(root.children)])
        items = sorted(queries.items(), key=lambda item: (not item[1].node.rule, item[1].depth))
        if data.part_count > len(items):
            deepest_first = sorted(nodes[1:], key=lambda query: -query.depth)
            items += _iter_extra_queries(deepest_first, queries)
        items = items[: data.part_count or None]
        return dict(sorted(items, key=lambda item: (item[1].depth, item[1].row)))

    def list_mistakes(self) -> Sequence[str]:
        return [*self.list_ranking_mistakes(), "root-ranking", "early-leaf", "needless-split"]

    def draw(self, rng: SeededRandom) -> TableData:
        """Return a table with the first version's part count, or with 0 in that version."""
        return replace(super().draw(rng), part_count=rng.draw_size("parts", 0, 0))

    def add_scenario(self, data: TableData, rng: SeededRandom) -> TableData:
        query_count = len(self._get_queries(data))
        return replace(data, part_count=rng.draw_size("parts", query_count, query_count))

    def recover_sizes(self, problem: Problem) -> Mapping[str, int]:
        return {"parts": len(problem.parts)}

    def can_have_zero_key(self, data: TableData) -> bool:
        return False

    def _has_tie(self, data: TableData, rows: Rows) -> bool:
        best = find_best_scores(self.get_scores(data, rows), self.method)
        return len(best) > 1 or any(score.ties for score in best)

    def _has_any_tie(self, data: TableData) -> bool:
        return any(self._has_tie(data, node.rows) for node in self.list_nodes(data) if node.rule)

    def check_requirements(self, data: TableData) -> None:
        if self.spec.ties and not self._has_any_tie(data):
            raise Rejected("ties: true")
        if not self.spec.ties and self._has_tie(data, data.table.rows):
            raise Rejected("one best root (set `ties: true` to allow a tie)")

    def check_preferences(self, data: TableData) -> None:
        if data.part_count and len(self._get_queries(data)) < data.part_count:
            raise Rejected("as many parts as the other versions", soft=True)
        if self.spec.style == "choice" and self.spec.ask == "nodes":
            self._check_leaf_classes(data)
        if self.spec.ties:
            return
        if self._has_any_tie(data):
            raise Rejected("no tie at any node", soft=True)
        eligible = filter_eligible(self.get_scores(data), self.method)
        self.check_margin([score.value for score in eligible], "a clear best attribute")

    def _check_leaf_classes(self, data: TableData) -> None:
        """Reject some trees whose deepest leaves favour the first class, as most drawn trees do."""
        queries = self._get_queries(data).values()
        depth = max(query.depth for query in queries)
        classes = [query.node.majority for query in queries if query.depth == depth]
        favours_first = 2 * classes.count(0) > len(classes)
        if favours_first and SeededRandom(self.get_fingerprint(data)).randint(0, 2):
            raise Rejected("no class that is a good guess for every leaf", soft=True)

    def _get_outcomes(self, data: TableData, rows: Rows, depth: int) -> _Outcomes:
        table, counts = data.table, data.table.count_classes(rows)
        may_split = max(counts) < len(rows) and depth != self.spec.max_depth
        best = find_best_scores(self.get_scores(data, rows), self.method) if may_split else []
        if not best:
            tally = zip(table.classes, counts, strict=True)
            return _Outcomes({label for label, count in tally if count == max(counts)}, [])
        if self.spec.style == "choice":  # options describe one tree, so a stated rule breaks ties
            first = best[0]
            best = [replace(first, ties=()) if isinstance(first.rule, ThresholdRule) else first]
        return _split_rows(table, rows, best)

    def parts(self, data: TableData) -> Sequence[Part]:
        table, parts = data.table, []
        all_names = tuple(dict.fromkeys((*table.names, *table.classes)))
        get_outcomes = cache(partial(self._get_outcomes, data))
        for ref, query in self._get_queries(data).items():
            node = query.node
            key = table.names[node.rule.attribute] if node.rule else table.classes[node.majority]
            tied = _collect_answers(get_outcomes, table, query) - {key}
            accepted = tuple([(name,) for name in (key, *filter(tied.__contains__, all_names))])
            quantity, names = ("node", all_names) if query.path else ("root", table.names)
            parts.append(self.part(quantity, "names", ref=ref, names=names, accepted=accepted))
        return parts

    def list_conventions(self, data: TableData) -> list[Inline]:
        catalog, depth = self.say, self.spec.max_depth
        tie_rule = catalog(f"table-kinds.break-ties.{self.spec.style}")
        return [
            *super().list_conventions(data),
            catalog("table-kinds.grow", gain=self.gain_name),
            *self.describe_conventions({"ratio": self.method.divisor != "none"}),
            catalog("table-kinds.stop-at", n=depth) if depth else catalog("table-kinds.stop"),
            *([tie_rule] if self._has_any_tie(data) else []),
            catalog("table-kinds.then-follow"),
        ]

    def prompt(self, data: TableData, part: Part) -> Inline:
        query = self._get_queries(data)[part.ref]
        row_number = data.table.display_numbers[query.row]
        return self.say.count("table-kinds.ask.node", query.depth, row=row_number)

    def get_instruction(self, data: TableData, part: Part) -> Inline:
        return super().get_instruction(data, part) if part.options else ""  # the question says it

    def solution(self, data: TableData, parts: Sequence[Part]) -> Sequence[Step]:
        explainer = self.make_explainer(data)
        return explainer.build_tree_steps(self.get_tree(data), two_way=self.spec.two_way)

    def _iter_mistaken_answers(self, data: TableData, part: Part) -> Iterator[tuple[str, str]]:
        """Yield each mistake with the name that it gives for `part`, which may be correct."""
        table, (path, node, _) = data.table, self._get_queries(data)[part.ref]
        root_scores = [s for s in self.get_scores(data) if table.can_split(s.attribute, node.rows)]
        if not node.rule:
            for score in sorted(root_scores, key=lambda score: -score.value):
                yield "needless-split", table.names[score.attribute]
            return
        if path:
            for score in find_best_scores(root_scores, self.method):
                yield "root-ranking", table.names[score.attribute]
            yield "early-leaf", table.classes[node.majority]
        scores = self.get_scores(data, node.rows)
        for mistake, score in self.iter_mistaken_choices(scores, self.method):
            yield mistake, table.names[score.attribute]

    def slips(self, data: TableData, part: Part) -> Iterator[Slip]:
        for mistake, name in self._iter_mistaken_answers(data, part):
            if (name,) not in part.accepted:
                yield Slip((mistake,), (name,))

    def get_choices(self, data: TableData, part: Part) -> Sequence[Choice]:
        """Return two classes, then attributes, to hide the node's type and its ancestors.

        Classes or attributes are omitted if they cannot be the answer in any version.
        """
        if part.quantity == "root":
            return ()
        table, queries, key = data.table, self._get_queries(data), part.accepted[0][0]
        path, node, row = queries[part.ref]
        mistakes = self.map_distractors(self._iter_mistaken_answers(data, part))
        classes = list(dict.fromkeys([table.classes[node.majority], *table.classes]))
        offset = row % len(table.names)
        attributes = table.names[offset:] + table.names[:offset]
        likeliest = list(mistakes)[:1] if node.rule else []
        names = [key, *classes[:2], *likeliest, *attributes, *classes]
        has_only_leaves = not any(q.node.rule for q in queries.values() if q.depth >= len(path))
        if self.spec.ask == "splits" and node.rule:
            names = [name for name in names if name in attributes]
        elif has_only_leaves and not self.is_fixed:
            names = classes
        return [
            Choice(name, name, name == key, None if name == key else mistakes.get(name))
            for name in dict.fromkeys(names)
            if name == key or (name,) not in part.accepted
        ]

    def carry_selections(
        self, data: TableData, part: Part, earlier: Mapping[str, AnswerValue]
    ) -> list[AnswerValue]:
        """Grow the tree with the student's attributes at the ancestors of `part`'s node.

        Nothing follows from an attribute that cannot split its node, or from a class given for a
        node that must split.
        """
        queries, names = self._get_queries(data), data.table.names
        query = queries[part.ref]
        same_row_first = sorted(earlier, key=lambda ref: queries[ref].row != query.row)

        def get_outcomes(rows: Rows, depth: int) -> _Outcomes:
            outcomes = self._get_outcomes(data, rows, depth)
            refs = [
                r for r in same_row_first if queries[r].depth == depth and queries[r].row in rows
            ]
            if depth == query.depth or not refs or not outcomes.children:
                return outcomes
            scores = [score for score in self.get_scores(data, rows) if score.rule]
            chosen = [score for score in scores if (names[score.attribute],) == earlier[refs[0]]]
            return _split_rows(data.table, rows, chosen)

        answers = _collect_answers(get_outcomes, data.table, query)
        return [(name,) for name in part.names if name in answers and (name,) not in part.accepted]
