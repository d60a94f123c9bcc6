"""The kind `training-error`: the rows of its training table that a printed tree misclassifies."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from quizgen.kinds.kind import Bounds, Rejected, Slip
from quizgen.kinds.mistakes import are_different, iter_truncation_slips
from quizgen.kinds.solutions.counts import build_conclusion
from quizgen.kinds.solutions.descriptions import build_data_table
from quizgen.kinds.solutions.tree_picture import build_diagram, draw_tree_picture
from quizgen.kinds.spec import CaseInsensitive, Span
from quizgen.kinds.tables.base import PrintedTreeKind, TableData
from quizgen.kinds.tables.options import TreeOptions
from quizgen.maths.trees import count_training_errors, list_leaves, walk_tree
from quizgen.model.blocks import Block, Inline, Step, Table
from quizgen.model.stored import Part


class ErrorOptions(TreeOptions):
    max_depth: int | None = Field(2, ge=1, le=6, description="Where the tree stops growing.")
    noise: float = Field(0.2, ge=0, le=0.5, description="The share of rows given another class.")
    ask: Annotated[Literal["rate", "count"], CaseInsensitive] = Field(
        "rate", description="The share of the rows that are wrong, or their number."
    )


class TrainingError(PrintedTreeKind[ErrorOptions]):
    """Find the training error of a printed tree on its table."""

    Options = ErrorOptions
    rules_version = 2
    space = 4
    default_rows = Span(11, 16)

    def list_mistakes(self) -> Sequence[str]:
        common = ["rows-right", "majority-error", "mixed-leaves"]
        of_rates = ["unweighted-leaves", "wrong-over-right", "count-as-rate", "truncation"]
        return [*common, *(of_rates if self.spec.ask == "rate" else ["rate-as-count"])]

    def check_preferences(self, data: TableData) -> None:
        root = self.get_tree(data)
        if not 0 < count_training_errors(root) < root.error_count:
            raise Rejected("a tree that is useful but not perfect", soft=True)
        for node in self.list_nodes(data):
            if node.children and len({leaf.majority for leaf in list_leaves(node)}) == 1:
                raise Rejected("no split whose leaves all agree", soft=True)

    def parts(self, data: TableData) -> Sequence[Part]:
        error_count = count_training_errors(self.get_tree(data))
        if self.spec.ask == "count":
            return [self.number("errors", error_count, ref="error", places=0)]
        return [self.number("error-rate", Fraction(error_count, len(data.table.rows)), ref="error")]

    def question(self, data: TableData) -> Sequence[Block]:
        has_blanks = any(None in column.cells for column in data.table.attributes)
        conventions = self.describe_conventions({"blanks": has_blanks})
        diagram = build_diagram(data.table, self.get_tree(data), self.say, show_counts=False)
        return [
            *self.build_introduction(data, "table-kinds.fitted", *conventions),
            build_data_table(data.table, self.say),
            draw_tree_picture(diagram, self.say),
        ]

    def prompt(self, data: TableData, part: Part) -> Inline:
        return self.say(f"table-kinds.ask.{part.quantity}")

    def solution(self, data: TableData, parts: Sequence[Part]) -> Sequence[Step]:
        table, root, catalog, part = data.table, self.get_tree(data), self.say, parts[-1]
        explainer, numbers, lines = self.make_explainer(data), table.display_numbers, []
        for path, node in sorted(walk_tree(root)):
            if not node.children:
                label = table.classes[node.majority]
                rows = ", ".join(str(numbers[row]) for row in node.rows)
                wrong_rows = [str(numbers[r]) for r in node.rows if table.target.cells[r] != label]
                errors = ", ".join(wrong_rows) or catalog("table-kinds.none")
                lines.append([explainer.describe_path(root, path), label, rows, errors])
        header = [catalog(f"table-kinds.column.{c}") for c in ("leaf", "predicts", "rows", "wrong")]
        total = catalog("table-kinds.wrong-rows", n=count_training_errors(root), total=len(numbers))
        assert part.answer
        rate = [build_conclusion(part.answer, catalog, part.places)] * (self.spec.ask == "rate")
        return [
            Step(catalog("table-kinds.step.sort"), [Table(header, lines)]),
            Step(catalog("table-kinds.step.count"), [total, *rate], "error"),
        ]

    def slips(self, data: TableData, part: Part) -> Iterator[Slip]:
        root, is_rate = self.get_tree(data), self.spec.ask == "rate"
        row_count = len(root.rows)
        error_count, divisor = count_training_errors(root), row_count if is_rate else 1
        rates = [leaf.error_count / len(leaf.rows) for leaf in list_leaves(root)]
        answers = {
            "rows-right": (row_count - error_count) / divisor,
            "majority-error": root.error_count / divisor,
            "mixed-leaves": sum(rate > 0 for rate in rates) / (len(rates) if is_rate else 1),
        }
        if is_rate:
            answers["unweighted-leaves"] = sum(rates) / len(rates)
            answers["wrong-over-right"] = error_count / (row_count - error_count)
            answers["count-as-rate"] = float(error_count)
        elif self.spec.style != "choice":  # as an option, a rate would be rounded to 0 or 1
            answers["rate-as-count"] = error_count / row_count
        key = error_count / divisor
        yield from (Slip((m,), value) for m, value in answers.items() if are_different(value, key))
        if is_rate:
            yield from iter_truncation_slips(key, part.places)

    def bounds(self, data: TableData, part: Part) -> Bounds:
        maximum = 1 if self.spec.ask == "rate" else len(data.table.rows)
        too_high = self.say(f"table-kinds.impossible.{part.quantity}")
        return Bounds(0, maximum, self.say("counts.impossible.negative"), too_high)
