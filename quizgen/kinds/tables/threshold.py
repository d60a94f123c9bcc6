"""The kind `threshold`, and the interval of thresholds that partition the rows in the same way."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field

from quizgen.kinds.kind import Choice, Fault, Rejected, Slip
from quizgen.kinds.solutions.counts import get_gain_name
from quizgen.kinds.solutions.descriptions import format_number
from quizgen.kinds.spec import CaseInsensitive, LabelText, Span
from quizgen.kinds.tables.base import TableData
from quizgen.kinds.tables.gain import TableGainKind
from quizgen.kinds.tables.options import TableOptions
from quizgen.kinds.tables.themes import Theme
from quizgen.maths.dataset import ThresholdRule
from quizgen.maths.impurity import Method, is_pure
from quizgen.maths.scoring import SplitScore, score_candidates, score_rule
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Inline, Step
from quizgen.model.rules import AnswerValue, Within
from quizgen.model.stored import Part, make_numeric_value
from quizgen.text.catalog import MessageCatalog

# `x ≤ s` and `x > s` both send a value equal to `s` to the lower side.
_OPERATOR = re.compile(r"(?P<upper>≥|>=|\\geq?\b|<(?!=)|\\lt\b)|≤|<=|\\leq?\b|>|\\gt\b")


def get_threshold_interval(question: str, low: float, high: float) -> Within:
    """Return the thresholds that separate the neighbouring values `low` and `high`.

    The first comparison operator in `question` excludes one end. Without one, both are included.
    """
    operator = _OPERATOR.search(question)
    if operator is None:
        return Within(low, high)
    return Within(low, high, open_low=bool(operator["upper"]), open_high=not operator["upper"])


def describe_open_interval(interval: Within, catalog: MessageCatalog) -> Inline:
    """Return `interval` in words, or "" if it includes both ends."""
    assert interval.low is not None and interval.high is not None
    key = "open-low" if interval.open_low else "open-high" if interval.open_high else ""
    low, high = format_number(interval.low), format_number(interval.high)
    return key and catalog(f"marking.interval.{key}", low=low, high=high)


class ThresholdOptions(TableOptions):
    attribute: LabelText | None = Field(None, description="The numeric attribute. By default, any.")
    noise: float = Field(0.25, ge=0, le=0.5, description="The share of rows given another class.")
    sort: bool = Field(False, description="Whether the rows are printed in the attribute's order.")
    gains: Annotated[Literal["none", "best"], CaseInsensitive] = Field(
        "best", description="Whether to ask for the best threshold's gain as well."
    )


class Threshold(TableGainKind[ThresholdOptions]):
    """Find the best threshold of a numeric attribute, and its gain."""

    Options = ThresholdOptions
    rules_version = 2
    default_rows = Span(6, 9)
    needs_numeric = True

    @property
    def is_fixed(self) -> bool:
        return self.uses_all_rows and (
            bool(self.spec.attribute) or len(self.list_usable_attributes(self.first_theme)) == 1
        )

    @property
    def _search_method(self) -> Method:
        """As in C4.5, gain chooses the threshold even if the measure is the gain ratio."""
        return replace(self.method, divisor="none")

    def list_usable_attributes(self, theme: Theme) -> list[str]:
        names = [name for name, is_numeric in self.get_numeric_flags(theme).items() if is_numeric]
        if table := self.spec.table:
            return [name for name in names if table.can_split(table.names.index(name), table.rows)]
        return names

    def faults(self) -> Iterator[Fault]:
        if not self.list_usable_attributes(self.first_theme):
            message = "This kind needs a numeric attribute, such as `Age: 20..60`."
            yield Fault(("table" if self.spec.table else "attributes",), message)
            return
        yield from super().faults()
        yield from self.validate_attribute(self.spec.attribute)

    def list_mistakes(self) -> Sequence[str]:
        gain_mistakes = super().list_mistakes() if self.spec.gains == "best" else ()
        return list(dict.fromkeys([*self.list_ranking_mistakes(), "median", *gain_mistakes]))

    def pick_columns(self, rng: SeededRandom, theme: Theme) -> set[str]:
        return {self.spec.attribute or rng.choice(self.list_usable_attributes(theme))}

    def draw(self, rng: SeededRandom) -> TableData:
        data = super().draw(rng)
        if not self.spec.sort:
            return data
        cells = data.table.attributes[0].cells
        order = sorted(data.table.rows, key=lambda row: (cells[row] is None, cells[row] or 0))
        table = data.table.select_rows(order)
        return replace(data, table=table if self.uses_all_rows else replace(table, row_numbers=()))

    def _get_best_rules(self, data: TableData) -> list[ThresholdRule]:
        return self.get_part_score(data).threshold_rules

    def _score_candidates(self, data: TableData) -> list[SplitScore]:
        return score_candidates(data.table, 0, self._search_method)

    def _list_rules(self, data: TableData) -> list[ThresholdRule]:
        return [score.threshold_rules[0] for score in self._score_candidates(data)]

    def check_requirements(self, data: TableData) -> None:
        best_count = len(self._get_best_rules(data))
        if self.spec.ties and not 1 < best_count < len(self._score_candidates(data)):
            raise Rejected("ties: true")
        if best_count > 1 and not self.spec.ties:
            raise Rejected("one best threshold (set `ties: true` to allow a tie)")

    def check_preferences(self, data: TableData) -> None:
        spec, gains = self.spec, [score.gain for score in self._score_candidates(data)]
        if spec.style == "choice" and not spec.rows and len(gains) < spec.options + 2:
            raise Rejected("enough thresholds for the key to take any rank", soft=True)
        if not spec.ties:
            self.check_margin(gains, "a clear best threshold")
        if spec.noise and all(map(is_pure, self.get_part_score(data).split)):
            raise Rejected("no threshold that settles every row", soft=True)

    def parts(self, data: TableData) -> Sequence[Part]:
        rules = self._get_best_rules(data)
        places = len(format_number(rules[0].threshold).partition(".")[2])
        threshold = self.part(
            "threshold",
            "interval",
            ref="threshold",
            places=places,
            answer=make_numeric_value(Fraction(rules[0].threshold), places),
            intervals=tuple([(rule.low, rule.high) for rule in rules]),
        )
        if self.spec.gains == "best":
            return [threshold, self.build_gain_part(data, "gain", after=("threshold",))]
        return [threshold]

    def list_conventions(self, data: TableData) -> list[Inline]:
        has_blanks = None in data.table.attributes[0].cells
        has_tie = len(self._get_best_rules(data)) > 1
        return self.describe_conventions({"blanks": has_blanks, "tie": has_tie})

    def get_slot_values(self, data: TableData) -> Mapping[str, Inline]:
        return {**super().get_slot_values(data), "attribute": data.table.names[0]}

    def prompt(self, data: TableData, part: Part) -> Inline:
        if part.ref == "gain":
            return self.say("table-kinds.ask.threshold-gain", gain=self.gain_name)
        gain_name = get_gain_name(self._search_method, self.say)
        return self.say("table-kinds.ask.threshold", name=data.table.names[0], gain=gain_name)

    def get_instruction(self, data: TableData, part: Part) -> Inline:
        if part.type == "interval":
            return self.say("table-kinds.how.threshold")
        return super().get_instruction(data, part)

    def answer(self, data: TableData, part: Part) -> Inline:
        if part.ref != "threshold":
            return super().answer(data, part)
        answers = []
        for rule in self._get_best_rules(data):
            value = format_number(rule.threshold)
            low, high = format_number(rule.low), format_number(rule.high)
            interval = self.get_interval(data, part, rule.low, rule.high)
            if text := describe_open_interval(interval, self.say):
                answers.append(self.say("marking.interval.midpoint", value=value, interval=text))
            else:
                answers.append(self.say("table-kinds.any-between", value=value, low=low, high=high))
        return self.say.join(answers, "or")

    def solution(self, data: TableData, parts: Sequence[Part]) -> Sequence[Step]:
        explainer, score = self.make_explainer(data), self.get_part_score(data)
        search = explainer.build_threshold_blocks(score)
        return [
            explainer.build_parent_step(),
            Step(self.say("table-kinds.step.thresholds"), search, "threshold"),
            Step(self.say("table-kinds.step.cut"), explainer.build_score_blocks(score)),
            *(self.build_gain_step(part, self.say("working.round-step")) for part in parts[1:]),
        ]

    def _list_wrong_rules(self, data: TableData) -> list[tuple[str, ThresholdRule]]:
        """Return each mistake with a threshold that it chooses and that is not a best one."""
        candidates, best = self._score_candidates(data), self._get_best_rules(data)
        median = min(candidates, key=lambda score: abs(score.sizes[0] - score.sizes[1]))
        choices = [*self.iter_mistaken_choices(candidates, self._search_method), ("median", median)]
        return [(mistake, s.threshold_rules[0]) for mistake, s in choices if s.rule not in best]

    def slips(self, data: TableData, part: Part) -> Iterable[Slip]:
        if part.ref == "gain":
            return super().slips(data, part)
        wrong_rules = self._list_wrong_rules(data)
        return [Slip((mistake,), float(rule.threshold)) for mistake, rule in wrong_rules]

    def get_choices(self, data: TableData, part: Part) -> Sequence[Choice]:
        """Return the midpoints: first those that mistakes give, then the others by gain."""
        if part.ref != "threshold":
            return ()
        best = self._get_best_rules(data)
        mistakes = self.map_distractors(self._list_wrong_rules(data))
        for score in sorted(self._score_candidates(data), key=lambda score: -round(score.gain, 10)):
            mistakes.setdefault(score.threshold_rules[0], None)
        return [
            Choice(str(rule.threshold), (format_number(rule.threshold),), rule in best, mistake)
            for rule, mistake in mistakes.items()
        ]

    def get_interval(self, data: TableData, part: Part, low: float, high: float) -> Within:
        """A set stores its messages, so one whose instruction has no operator accepts both ends."""
        return get_threshold_interval(self.say("table-kinds.how.threshold").source, low, high)

    def get_breakpoints(self, data: TableData, part: Part) -> Iterable[float]:
        return [end for rule in self._list_rules(data) for end in (rule.low, rule.high)]

    def carry_selections(
        self, data: TableData, part: Part, earlier: Mapping[str, AnswerValue]
    ) -> Iterator[AnswerValue]:
        answer = earlier["threshold"]
        threshold = float(answer[0]) if isinstance(answer, tuple) else answer
        for rule in self._list_rules(data):
            if self.get_interval(data, part, rule.low, rule.high).contains(threshold):
                yield score_rule(data.table, rule, self.method).value
