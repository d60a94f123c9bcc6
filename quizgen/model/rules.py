"""Marking rules as plain data, how an answer matches them, and the marks that they give.

The practice page receives the same rules. It identifies a condition by its tag, and reads its
fields by position.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from quizgen.maths.rounding import round_to_scaled_int
from quizgen.model.blocks import Inline

type Verdict = Literal["pending", "unreadable", "correct", "imprecise", "mistake", "wrong"]
type AnswerValue = float | tuple[str, ...]  # a number, or names
type ParsedAnswer = ParsedNumber | tuple[str, ...]  # a number, or names or option labels

INFORMATION_UNITS = tuple(
    unit + ending
    for unit in ("bit", "nat", "shannon", "hartley", "ban", "dit")
    for ending in ("", "s")
)


class ParsedNumber(NamedTuple):
    """A number in a response. `places` excludes trailing zeros."""

    value: float
    places: int
    is_ambiguous: bool = False  # its comma could be a decimal mark or a thousands separator


class Notation(Struct, frozen=True, gc=False):
    """What may follow the number in a response.

    With `percent`, the key is a percentage, so `75%` is 75 and not 0.75. `units` are in lower
    case, without accents.
    """

    percent: bool = False
    units: tuple[str, ...] = INFORMATION_UNITS


class Within(Struct, frozen=True, tag="within", gc=False):
    """A number from `low` to `high`. A missing end is unbounded, and an open end is excluded."""

    low: float | None
    high: float | None
    open_low: bool = False
    open_high: bool = False

    def contains(self, value: float) -> bool:
        low, high = self.low, self.high
        above_low = low is None or low < value or (low == value and not self.open_low)
        return above_low and (
            high is None or value < high or (value == high and not self.open_high)
        )


class Rounded(Struct, frozen=True, tag="rounded", gc=False):
    """A number that is `value` rounded half up to `places` places, or to more."""

    value: float
    places: int


class Named(Struct, frozen=True, tag="named", gc=False):
    """Exactly these names or option labels, in any order."""

    names: tuple[str, ...]


class Includes(Struct, frozen=True, tag="includes", gc=False):
    """This name or option label, with or without others."""

    name: str


class Ordered(Struct, frozen=True, tag="ordered", gc=False):
    """Names in this order. Those within one group may come in any order."""

    groups: tuple[tuple[str, ...], ...]


class Anything(Struct, frozen=True, tag="anything", gc=False):
    """Any readable answer."""


type Condition = Within | Rounded | Named | Includes | Ordered | Anything


class Rule(Struct, frozen=True, gc=False):
    """The mark for an answer that matches `condition`, unless an earlier rule matches.

    `score` is a fraction of the part's points. `feedback` never reveals the key.
    """

    condition: Condition
    verdict: Verdict
    score: float
    feedback: Inline
    mistakes: tuple[str, ...] = ()
    carried: bool = False  # correct only because it follows from the student's earlier error


class Mark(Struct, frozen=True, gc=False):
    verdict: Verdict
    score: float
    feedback: Inline
    mistakes: tuple[str, ...] = ()
    carried: bool = False


class CarryCase(Struct, frozen=True, gc=False, array_like=True):
    """The `answers` that follow from one answer to the earlier part at index `source`.

    That answer is `low` if it equals `high`, and otherwise any number strictly between them.
    """

    source: int
    low: AnswerValue
    high: AnswerValue
    answers: tuple[AnswerValue, ...]


class Carry(Struct, frozen=True, gc=False, rename="camel"):
    """A part's carried credit as plain data. `low` and `high` bound its possible values, and
    `expression` calculates it from the parts at the indices in `sources`."""

    credit: float
    numeric: bool
    is_count: bool
    low: float | None
    high: float | None
    option_values: dict[str, AnswerValue]
    sources: tuple[int, ...]
    expression: str
    cases: tuple[CarryCase, ...]
    mistake_values: tuple[float, ...]  # unrounded, if a later part is calculated from this one


def matches_names(condition: Condition, names: Sequence[str]) -> bool:
    if isinstance(condition, Named):
        return set(names) == set(condition.names)
    if isinstance(condition, Includes):
        return condition.name in names
    if isinstance(condition, Ordered):
        start = 0
        for group in condition.groups:
            if set(names[start : start + len(group)]) != set(group):
                return False
            start += len(group)
        return start == len(names)
    return isinstance(condition, Anything)


def matches_answer(condition: Condition, answer: ParsedAnswer) -> bool:
    if not isinstance(answer, ParsedNumber):
        return matches_names(condition, answer)
    value = answer.value
    if isinstance(condition, Rounded):
        if abs(condition.value - value) > 10.0**-condition.places:  # avoids the slower rounding
            return False
        places = max(condition.places, answer.places)
        return round_to_scaled_int(condition.value, places) == round_to_scaled_int(value, places)
    if isinstance(condition, Within):
        return condition.contains(value)
    return isinstance(condition, Anything)


def find_matching_rules(rules: Iterable[Rule], answer: ParsedAnswer) -> list[Rule]:
    """Return the first rule that `answer` matches.

    If that rule names one mistake, the rules of the other single mistakes that match follow it.
    """
    remaining = iter(rules)
    first = next(rule for rule in remaining if matches_answer(rule.condition, answer))
    rules_by_mistakes = {first.mistakes: first}
    if len(first.mistakes) == 1:
        for rule in remaining:
            if len(rule.mistakes) != 1:
                break
            if matches_answer(rule.condition, answer):
                rules_by_mistakes.setdefault(rule.mistakes, rule)
    return list(rules_by_mistakes.values())
