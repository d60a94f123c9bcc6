"""The base classes of the kinds whose data is a table."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from quizgen.kinds.kind import Fault, Kind, Rejected, make_corrupt_data_error
from quizgen.kinds.mistakes import find_unknown_mistakes, get_mistakes
from quizgen.kinds.solutions import descriptions
from quizgen.kinds.solutions.counts import get_gain_name, get_measure_name
from quizgen.kinds.solutions.tree_picture import MAX_DIAGRAM_NODES
from quizgen.kinds.solutions.trees import TreeExplainer
from quizgen.kinds.spec import Span
from quizgen.kinds.tables import options, sampling
from quizgen.kinds.tables.options import MAX_CLASSES, MAX_COLUMNS, TableOptions, TreeOptions
from quizgen.kinds.tables.themes import Theme, build_themes
from quizgen.maths import trees
from quizgen.maths.dataset import Dataset, NumericColumn, Rows, SplitRule
from quizgen.maths.impurity import Method, compute_answer, get_method
from quizgen.maths.scoring import SplitScore, get_node_scores, include_missing_rows
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline
from quizgen.model.stored import Problem
from quizgen.text.catalog import MessageCatalog

_BUILTIN_COLUMN_COUNT = 3
_MAX_SAMPLED_CELLS = 30_000  # per search, so that large tables fail as quickly as small ones
_MAX_CACHED_TREES = 256  # per exercise
# Most other mistakes, such as a wrong base, change every gain and not their order.
_RANKING_MISTAKES = ("gain-as-ratio", "unweighted-mean", "weighted-deviance", "pure-count")

type Cell = str | float | None


class TableData(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    table: Dataset
    theme: str = ""
    attribute: int = 0  # the index of the attribute that the question is about, if any
    case: tuple[Cell, ...] = ()  # a new row to classify
    part_count: int = field(default=0, name="parts")  # 0 if the table determines it
    rules: tuple[SplitRule | None, ...] = field(default=(), name="divisions")  # of a printed tree


class TableKind[S: TableOptions](Kind[S, TableData]):
    """Draws or samples a table, screens it, and prints it in the question."""

    Options: ClassVar[type[TableOptions]] = TableOptions
    Data = TableData
    catalog_sections = ("table-kinds", "trees", "themes", "counts", "working")
    space = 14
    default_rows: ClassVar[Span] = Span(8, 12)
    default_depth: ClassVar[Span | None] = None
    default_numeric_count: ClassVar[int] = 0
    min_column_count: ClassVar[int] = 1
    needs_numeric: ClassVar[bool] = False

    def __init__(self, spec: S, say: MessageCatalog):
        super().__init__(spec, say)
        self.method = get_method(spec.measure, spec.base)
        self.gain_name = get_gain_name(self.method, say)
        self.themes = build_themes(spec, say, needs_numeric=self.needs_numeric)
        self.first_theme = theme = next(iter(self.themes.values()))
        self.numeric_count = self.default_numeric_count if spec.numeric is None else spec.numeric
        self.uses_all_rows = spec.table is not None and spec.rows is None
        self.has_custom_columns = bool(spec.table or spec.attributes)
        attribute_count = len((spec.table or theme).attributes)
        default_count = _BUILTIN_COLUMN_COUNT if theme.is_builtin else attribute_count
        column_count = spec.columns.max if spec.columns else default_count
        cell_count = max((spec.rows or self.default_rows).max * column_count, 1)
        attempt_count = min(max(_MAX_SAMPLED_CELLS // cell_count, 60), 1000)
        self.max_attempts = attempt_count * (2 if spec.ties else 1)
        grow_tree = partial(trees.grow_tree, method=self.method, two_way=spec.two_way)
        self._grow_tree = lru_cache(_MAX_CACHED_TREES)(grow_tree)

    @property
    def is_fixed(self) -> bool:
        return self.uses_all_rows and self.spec.columns is None

    @property
    def has_small_pool(self) -> bool:
        return self.uses_all_rows

    def get_numeric_flags(self, theme: Theme) -> dict[str, bool]:
        """Return whether each attribute of `table`, or else of `theme`, is numeric."""
        if table := self.spec.table:
            return {column.name: isinstance(column, NumericColumn) for column in table.attributes}
        return {name: isinstance(d, options.NumericDomain) for name, d in theme.attributes.items()}

    def list_usable_attributes(self, theme: Theme) -> list[str]:
        """Return the attributes that a draw may use, starting with any that it must use."""
        is_numeric = self.get_numeric_flags(theme)
        if not theme.is_builtin:
            return list(is_numeric)
        required = [name for name in is_numeric if is_numeric[name]][: self.numeric_count]
        return [*required, *(name for name in is_numeric if not is_numeric[name])]

    def get_scores(self, data: TableData, rows: Rows | None = None) -> Sequence[SplitScore]:
        """Return each attribute's best split of `rows`, which default to the whole table."""
        rows = tuple(rows or data.table.rows)
        return get_node_scores(data.table, self.method, rows, self.spec.two_way)

    def get_tree(self, data: TableData) -> trees.TreeNode:
        return self._grow_tree(data.table)

    def load_data(self, problem: Problem) -> TableData:
        data = super().load_data(problem)
        if not self.is_intact(data):
            raise make_corrupt_data_error(problem, "it is not a valid table")
        return data

    def is_intact(self, data: TableData) -> bool:
        has_attribute = 0 <= data.attribute < len(data.table.attributes)
        return has_attribute and data.table.is_rectangular and bool(data.table.classes)

    # Validation

    def faults(self) -> Iterator[Fault]:
        spec, themes = self.spec, self.themes.values()
        if spec.table:
            yield from options.validate_source_options(spec, spec.table)
        else:
            names = {name for theme in themes for name in theme.attributes}
            yield from options.validate_sampling_options(spec, names)
        available = min(len(self.list_usable_attributes(theme)) for theme in themes)
        required = spec.columns.min if spec.columns else available
        path = ("columns" if spec.columns else "table" if spec.table else "attributes",)
        if required > available:
            yield Fault(path, f"There are only {available} attributes to use.")
        elif required < self.min_column_count:
            yield Fault(path, f"This kind needs at least {self.min_column_count} attributes.")
        elif required > MAX_COLUMNS:
            message = f"There are {available} attributes, and a question can print {MAX_COLUMNS}."
            yield Fault(path, f"{message} Add `columns: 4` to use some of them.", code="too-large")
        yield from find_unknown_mistakes(spec.mistakes, self.list_mistakes())

    # Sampling

    def draw(self, rng: SeededRandom) -> TableData:
        spec, theme_name = self.spec, rng.choice(list(self.themes))
        theme = self.themes[theme_name]
        names = self.pick_columns(rng, theme)
        row_count = rng.draw_size("rows", *spec.rows or self.default_rows)
        if spec.table:
            columns = tuple([column for column in spec.table.attributes if column.name in names])
            table = replace(spec.table, attributes=columns)
            if not self.uses_all_rows:
                table = sampling.sample_rows(rng, table, row_count)
        else:
            domains = {name: domain for name, domain in theme.attributes.items() if name in names}
            theme, depth = theme._replace(attributes=domains), spec.depth or self.default_depth
            table = sampling.draw_table(rng, theme, row_count, depth, spec.noise)
        if not 2 <= len(table.classes) <= MAX_CLASSES:
            raise Rejected(f"2 to {MAX_CLASSES} classes")
        if not table.is_splittable:
            raise Rejected("an attribute that divides the rows")
        return TableData(table, theme_name)

    def pick_columns(self, rng: SeededRandom, theme: Theme) -> set[str]:
        names, span = self.list_usable_attributes(theme), self.spec.columns
        default_count = _BUILTIN_COLUMN_COUNT if theme.is_builtin else len(names)
        count = min(rng.draw_size("columns", *span) if span else default_count, len(names))
        required_count = min(self.numeric_count, count) if theme.is_builtin else 0
        required, optional = names[:required_count], names[required_count:]
        indices = sampling.sample_indices(rng, len(optional), count - required_count)
        return {*required, *(optional[index] for index in indices)}

    def screen(self, data: TableData) -> None:
        """Accept an author's complete table. Otherwise test hard conditions, then soft ones."""
        if self.uses_all_rows:
            return
        if self.spec.depth:
            self._check_depth(data, self.spec.depth, soft=False)
        self.check_requirements(data)
        if not self.spec.noise and len(data.table.attributes) > 1:
            cases = list(zip(*[column.cells for column in data.table.attributes], strict=True))
            if len(set(zip(cases, data.table.target.cells, strict=True))) > len(set(cases)):
                raise Rejected("no contradictory rows (set `noise` to allow them)", soft=True)
        if self.default_depth and not self.spec.depth:
            self._check_depth(data, self.default_depth, soft=True)
        self.check_preferences(data)

    def _check_depth(self, data: TableData, depth: Span, *, soft: bool) -> None:
        if not depth.min <= trees.compute_depth(self.get_tree(data)) <= depth.max:
            raise Rejected(f"depth: {depth.min}..{depth.max}", soft=soft)

    def check_requirements(self, data: TableData) -> None:
        """Raise `Rejected` unless `data` meets the kind's hard conditions."""

    def check_preferences(self, data: TableData) -> None:
        """Raise `Rejected` unless `data` meets the kind's soft conditions."""

    def check_margin(self, values: Sequence[float], condition: str) -> None:
        """Reject softly unless the highest value beats the next by a tenth, and by 0.005."""
        first, second, *_ = *sorted(values, reverse=True), 0.0
        if first - second < max(0.1 * first, 0.005):
            raise Rejected(condition, soft=True)

    def get_fingerprint(self, data: TableData) -> Hashable:
        table = data.table
        if self.uses_all_rows:
            return self.spec.id, table.names, data.attribute, data.case
        rows = zip(*[column.cells for column in (*table.attributes, table.target)], strict=True)
        return "table", "".join(sorted(map(repr, rows)))

    # Mistakes in choosing among splits

    def get_distractor_mistakes(self) -> Sequence[str] | None:
        return self.spec.mistakes

    def list_ranking_mistakes(self) -> list[str]:
        ids = [mistake.id for mistake in get_mistakes(self.method).mistakes]
        return ["lowest-gain", *filter(_RANKING_MISTAKES.__contains__, ids)]

    def iter_mistaken_values(
        self, scores: Sequence[SplitScore], method: Method
    ) -> Iterator[tuple[str, list[float]]]:
        """Yield each ranking mistake in `method`, with the values by which it ranks `scores`."""
        scores = [include_missing_rows(score, method) for score in scores]
        for (mistake,), wrong_method in get_mistakes(method).singles:
            if mistake in _RANKING_MISTAKES:
                yield mistake, [round(compute_answer(s.split, wrong_method), 10) for s in scores]
        yield "lowest-gain", [-round(score.value, 10) for score in scores]

    def iter_mistaken_choices(
        self, scores: Sequence[SplitScore], method: Method
    ) -> Iterator[tuple[str, SplitScore]]:
        """Yield each ranking mistake with the split that it chooses, which may be the correct one.

        A tie is skipped, unless it is a tie for the lowest gain among only some of the splits.
        """
        scores = [score for score in scores if score.rule]
        for mistake, values in self.iter_mistaken_values(scores, method):
            highest = max(values, default=0)
            best = [score for score, value in zip(scores, values, strict=True) if value == highest]
            if len(best) == 1 or (mistake == "lowest-gain" and len(best) < len(scores)):
                yield from ((mistake, score) for score in best)

    # Text

    def make_explainer(self, data: TableData) -> TreeExplainer:
        return TreeExplainer(data.table, self.method, self.spec.places, self.say)

    def build_introduction(self, data: TableData, key: str, *sentences: Inline) -> list[Block]:
        """Return the theme's setting, the message `key` about the target, and `sentences`."""
        theme, lead = self.themes.get(data.theme), self.say(key, target=data.table.target.name)
        return descriptions.build_introduction(theme.setting if theme else None, lead, *sentences)

    def describe_conventions(self, applies: Mapping[str, bool]) -> list[Inline]:
        """Return the sentence for each convention whose value in `applies` is true."""
        return [self.say(f"table-kinds.convention.{key}") for key in applies if applies[key]]

    def list_conventions(self, data: TableData) -> list[Inline]:
        """Return the sentences that state the rules on which courses differ."""
        columns, two_way = data.table.attributes, self.spec.two_way
        numeric = [column for column in columns if isinstance(column, NumericColumn)]
        applies = {
            "two-way" if two_way else "multiway": len(numeric) < len(columns),
            "numeric": bool(numeric),
            "by-gain": self.method.divisor != "none" and (bool(numeric) or two_way),
            "blanks": any(None in column.cells for column in numeric),
        }
        return self.describe_conventions(applies)

    def question(self, data: TableData) -> Sequence[Block]:
        blocks = self.build_introduction(data, "table-kinds.lead", *self.list_conventions(data))
        return [*blocks, descriptions.build_data_table(data.table, self.say)]

    def get_slot_values(self, data: TableData) -> Mapping[str, Inline]:
        return {
            "target": data.table.target.name,
            "classes": self.say.join(data.table.classes),
            "attributes": self.say.join(data.table.names),
            "rows": len(data.table.rows),
            "measure": get_measure_name(self.method, self.say),
            "gain": self.gain_name,
            "base": self.method.base,
            "places": self.spec.places,
        }


class TreeKind[S: TreeOptions](TableKind[S]):
    """Asks about the table's tree, which must be small enough to print in full."""

    Options: ClassVar[type[TreeOptions]] = TreeOptions
    max_node_count: ClassVar[int] = MAX_DIAGRAM_NODES

    def get_tree(self, data: TableData) -> trees.TreeNode:
        return self._grow_tree(data.table, max_depth=self.spec.max_depth)

    def list_nodes(self, data: TableData) -> list[trees.TreeNode]:
        """Return the nodes of the tree in level order."""
        return [node for _, node in trees.walk_tree(self.get_tree(data))]

    def faults(self) -> Iterator[Fault]:
        spec, limit, faults = self.spec, self.max_node_count, list(super().faults())
        yield from faults
        if spec.depth and spec.max_depth and spec.depth.min > spec.max_depth:
            message = f"The tree stops at `max_depth`, which is {spec.max_depth}."
            yield Fault(("depth",), message, code="conflicting-options")
        if not spec.table or spec.rows or spec.columns or faults:
            return
        if (node_count := len(self.list_nodes(TableData(spec.table)))) > limit:
            message = f"The table's tree has {node_count} nodes, and the limit is {limit}."
            remedy = "Set `max_depth`, or `rows` to use a sample."
            yield Fault(("table",), f"{message} {remedy}", code="too-large")

    def screen(self, data: TableData) -> None:
        limit, upper_bound = self.max_node_count, 2 * len(data.table.rows) - 1
        if upper_bound > limit and len(self.list_nodes(data)) > limit:
            raise Rejected(f"a tree of at most {limit} nodes")
        super().screen(data)


class PrintedTreeKind[S: TreeOptions](TreeKind[S]):
    """Prints the tree in the question. The data stores its rules, so it is grown only once."""

    def __init__(self, spec: S, say: MessageCatalog):
        super().__init__(spec, say)
        self._rebuild_tree = lru_cache(maxsize=64)(trees.rebuild_tree)

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.spec.ties:
            yield Fault(("ties",), "The tree is printed, so no tie arises. Use `kind: grow-tree`.")

    def add_scenario(self, data: TableData, rng: SeededRandom) -> TableData:
        return replace(data, rules=tuple([node.rule for node in self.list_nodes(data)]))

    def get_tree(self, data: TableData) -> trees.TreeNode:
        return self._rebuild_tree(data.table, data.rules) if data.rules else super().get_tree(data)

    def is_intact(self, data: TableData) -> bool:
        try:
            return super().is_intact(data) and all(node.rows for node in self.list_nodes(data))
        except LookupError, TypeError, ValueError:
            return False
