"""The kind `trace`: classify a new case with a printed tree."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from math import isfinite

from msgspec.structs import replace
from pydantic import Field

from quizgen.errors import suggest_name
from quizgen.kinds.kind import Fault, Rejected, Slip
from quizgen.kinds.solutions.descriptions import format_number, get_branch_labels
from quizgen.kinds.solutions.tree_picture import DiagramNode, build_diagram, draw_tree_picture
from quizgen.kinds.spec import LabelText, Span
from quizgen.kinds.tables.base import Cell, PrintedTreeKind, TableData
from quizgen.kinds.tables.options import TreeOptions
from quizgen.maths.dataset import ThresholdRule
from quizgen.maths.seeded_random import SeededRandom
from quizgen.maths.trees import TreeNode, list_leaves, trace_case
from quizgen.model.blocks import Block, Inline, Step, Table
from quizgen.model.rules import AnswerValue
from quizgen.model.stored import Part
from quizgen.text.printer import render_plain

_MAX_CASE_ATTEMPTS = 8
_ON_THRESHOLD_PROBABILITY = 0.25  # of trying to make a value equal to a threshold on its path


class TraceOptions(TreeOptions):
    case: dict[LabelText, LabelText] = Field(
        {}, description="The new row's value of every attribute."
    )


def _format_cell(cell: Cell) -> Inline:
    return cell if isinstance(cell, str) else "?" if cell is None else format_number(cell)


def _is_number(text: str) -> bool:
    try:
        return isfinite(float(text))
    except ValueError:
        return False


class Trace(PrintedTreeKind[TraceOptions]):
    """Find the leaf that a new row reaches in a tree, and the class that it predicts."""

    Options = TraceOptions
    rules_version = 2
    space = 1
    default_rows = Span(14, 20)
    default_depth = Span(2, 3)
    default_numeric_count = 1  # categories alone give only a few thousand distinct questions

    @property
    def is_fixed(self) -> bool:
        return super().is_fixed and bool(self.spec.case)

    def list_mistakes(self) -> Sequence[str]:
        return "wrong-side", "wrong-branch"

    def faults(self) -> Iterator[Fault]:
        spec, faults = self.spec, [*super().faults(), *self._validate_case()]
        yield from faults
        if spec.table and self.is_fixed and not faults:
            data = TableData(spec.table)
            if rule := trace_case(self.get_tree(data), self._parse_case(data))[-1].rule:
                name = spec.table.names[rule.attribute]
                yield Fault(("case", name), f"The tree has no branch for '{spec.case[name]}'.")

    def _validate_case(self) -> Iterator[Fault]:
        case, is_numeric = self.spec.case, self.get_numeric_flags(self.first_theme)
        if case and not self.has_custom_columns:
            yield Fault(("case",), "`case` needs `attributes` or `table` to define its columns.")
            return
        for name, value in case.items():
            if name not in is_numeric:
                message = f"There is no attribute '{name}'. {suggest_name(name, is_numeric)}"
                yield Fault(("case", name), message, code="unknown-column")
            elif is_numeric[name] and not _is_number(value):
                yield Fault(("case", name), f"'{value}' is not a number.")
        if case and (missing := [name for name in is_numeric if name not in case]):
            yield Fault(("case",), f"The case has no value for {', '.join(missing)}.")

    def _parse_case(self, data: TableData) -> tuple[Cell, ...]:
        case, is_numeric = self.spec.case, self.get_numeric_flags(self.first_theme)
        return tuple(float(case[n]) if is_numeric[n] else case[n] for n in data.table.names)

    def _draw_case(self, rng: SeededRandom, data: TableData) -> tuple[Cell, ...]:
        case: list[Cell] = [
            rng.choice([cell for cell in column.cells if cell is not None] or [None])
            for column in data.table.attributes
        ]
        if rng.random() < _ON_THRESHOLD_PROBABILITY:
            rule = rng.choice(trace_case(self.get_tree(data), case)).rule
            if isinstance(rule, ThresholdRule):
                case[rule.attribute] = float(rule.threshold)
        return tuple(case)

    def draw(self, rng: SeededRandom) -> TableData:
        """Return a table with a case that reaches a leaf, preferably after two splits or more."""
        data = super().draw(rng)
        root, shallow_cases = self.get_tree(data), []
        for _ in range(1 if self.spec.case else _MAX_CASE_ATTEMPTS):
            case = self._parse_case(data) if self.spec.case else self._draw_case(rng, data)
            *ancestors, last_node = trace_case(root, case)
            if not last_node.rule:
                if len(ancestors) > 1:
                    return replace(data, case=case)
                shallow_cases.append(case)
        if not shallow_cases:
            raise Rejected("a branch for each value of the case")
        return replace(data, case=shallow_cases[0])

    def check_preferences(self, data: TableData) -> None:
        has_threshold = any(isinstance(node.rule, ThresholdRule) for node in self.list_nodes(data))
        if self.numeric_count and self.themes[data.theme].is_builtin and not has_threshold:
            raise Rejected("a tree that tests a numeric attribute", soft=True)

    def get_fingerprint(self, data: TableData) -> Hashable:
        """Identify a problem by its tree and case, because the table is not printed."""

        def summarize_node(node: TreeNode) -> object:
            if not (rule := node.rule):
                return data.table.classes[node.majority]
            test = float(rule.threshold) if isinstance(rule, ThresholdRule) else rule.groups
            return data.table.attributes[rule.attribute].name, test

        return repr((list(map(summarize_node, self.list_nodes(data))), data.case))

    def is_intact(self, data: TableData) -> bool:
        return super().is_intact(data) and len(data.case) == len(data.table.attributes)

    def _get_leaf_name(self, index: int) -> str:
        return render_plain(self.say("table-kinds.leaf", n=index + 1))

    def _get_leaf_answers(self, data: TableData, root: TreeNode, leaf: TreeNode) -> dict[str, str]:
        """Return each part's answer, by ref, for a path that ends at `leaf`."""
        name = self._get_leaf_name(list_leaves(root).index(leaf))
        return {"leaf": name, "class": data.table.classes[leaf.majority]}

    def parts(self, data: TableData) -> Sequence[Part]:
        root = self.get_tree(data)
        leaf_names = tuple(map(self._get_leaf_name, range(len(list_leaves(root)))))
        names = {"leaf": leaf_names, "class": data.table.classes}
        keys = self._get_leaf_answers(data, root, trace_case(root, data.case)[-1])
        return [self.part(r, "names", ref=r, names=names[r], accepted=((keys[r],),)) for r in keys]

    def question(self, data: TableData) -> Sequence[Block]:
        leaf_names = map(self._get_leaf_name, count())

        def label_leaves(node: DiagramNode) -> DiagramNode:
            branches = tuple([(label, label_leaves(child)) for label, child in node.branches])
            lines = node.lines if branches else (*node.lines, next(leaf_names))
            return DiagramNode(lines, branches)

        diagram = build_diagram(data.table, self.get_tree(data), self.say, show_counts=False)
        return [
            *self.build_introduction(data, "table-kinds.tree-lead"),
            draw_tree_picture(label_leaves(diagram), self.say),
            self.say("table-kinds.new-row"),
            Table(data.table.names, [list(map(_format_cell, data.case))], row_headers=False),
        ]

    def prompt(self, data: TableData, part: Part) -> Inline:
        return self.say(f"table-kinds.ask.{part.ref}", target=data.table.target.name)

    def get_instruction(self, data: TableData, part: Part) -> Inline:
        if part.ref == "leaf" and not part.options:
            return self.say("table-kinds.how.leaf")
        return super().get_instruction(data, part)

    def solution(self, data: TableData, parts: Sequence[Part]) -> Sequence[Step]:
        root, lines = self.get_tree(data), []
        path = trace_case(root, data.case)
        for node, child in pairwise(path):
            assert node.rule
            index = node.rule.attribute
            branch = get_branch_labels(node.rule, self.say)[node.children.index(child)]
            name, value = data.table.names[index], _format_cell(data.case[index])
            lines.append(self.say("table-kinds.turn", name=name, value=value, branch=branch))
        leaf, label = self._get_leaf_answers(data, root, path[-1]).values()
        conclusion = self.say("table-kinds.ends", leaf=leaf, label=label)
        return [
            Step(self.say("table-kinds.step.follow"), lines, "leaf"),
            Step(self.say("table-kinds.step.leaf"), [conclusion], "class"),
        ]

    def carry_selections(
        self, data: TableData, part: Part, earlier: Mapping[str, AnswerValue]
    ) -> Iterator[AnswerValue]:
        for index, leaf in enumerate(list_leaves(self.get_tree(data))):
            if earlier.get("leaf") == (self._get_leaf_name(index),):
                yield (data.table.classes[leaf.majority],)

    def slips(self, data: TableData, part: Part) -> Iterator[Slip]:
        """Return the answers that one wrong branch leads to, deepest node first."""
        root = self.get_tree(data)
        mistakes: dict[str, str] = {}
        for node, correct_child in reversed(list(pairwise(trace_case(root, data.case)))):
            rule = node.rule if isinstance(node.rule, ThresholdRule) else None
            is_equal = rule is not None and data.case[rule.attribute] == float(rule.threshold)
            ends = [trace_case(c, data.case)[-1] for c in node.children if c is not correct_child]
            for leaf in (end for end in ends if not end.rule):
                answer = self._get_leaf_answers(data, root, leaf)[part.ref]
                if (answer,) not in part.accepted and (is_equal or answer not in mistakes):
                    mistakes[answer] = "wrong-side" if is_equal else "wrong-branch"
        return (Slip((mistake,), (answer,)) for answer, mistake in mistakes.items())
