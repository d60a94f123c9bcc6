"""Marking rules as numeric ranges and choice lists, which are all that a platform can test."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, combinations, permutations
from typing import NamedTuple

from msgspec import Struct

from quizgen.maths.rounding import round_to_scaled_int
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Inline, Num
from quizgen.model.rules import Named, Ordered, Rounded, Rule, Within, matches_names
from quizgen.model.stored import Part
from quizgen.model.views import OptionView, PartView
from quizgen.text.catalog import join_inlines

# Moodle widens a range by 1e-14 of its size, so an open end must be offset by more than that.
_OPEN_END_DIGITS = 12
_UNBOUNDED_FACTOR = 1000  # an unbounded range ends at this multiple of its finite end
_FINER_PLACES = 4  # beyond these, the roundings of a value that earns credit share one range
_MAX_ENUMERATED_CHOICES = 8
_MAX_CORRECT_CHECKBOXES = 10  # Moodle cannot share a mark among more
_MAX_SAMPLE_ATTEMPTS = 720


class MarkedRange(Struct, frozen=True, gc=False):
    low: Decimal
    high: Decimal
    rule: Rule


def format_decimal(number: Decimal) -> str:
    """Return `number` with no exponent, trailing zero or negative zero."""
    return f"{number.normalize() + 0:f}"


def get_open_end_offset(end: Decimal, width: Decimal = Decimal("Infinity")) -> Decimal:
    """Return how far inside an open `end` its closed substitute lies, in a range of `width`."""
    exponent = max(end.adjusted() if end else 0, 0) - _OPEN_END_DIGITS
    return min(Decimal(1).scaleb(exponent), width / 100)


def _to_decimal(number: float) -> Decimal:
    """Return `number` without its representation error: 0.12445, not 0.12444999999999999."""
    return Decimal(f"{round(number, 14):.15g}")


def _convert_interval(interval: Within, rule: Rule) -> MarkedRange:
    magnitude = max(abs(interval.low or 0), abs(interval.high or 0), 1)
    limit = Decimal(_UNBOUNDED_FACTOR * round(magnitude))
    low = -limit if interval.low is None else _to_decimal(interval.low)
    high = limit if interval.high is None else _to_decimal(interval.high)
    return MarkedRange(
        low + get_open_end_offset(low, high - low) if interval.open_low else low,
        high - get_open_end_offset(high, high - low) if interval.open_high else high,
        rule,
    )


def convert_to_ranges(rule: Rule, part_places: int) -> Iterator[MarkedRange]:
    """Yield the ranges of a numeric `rule`, for a part that asks for `part_places`.

    A rounded value has a range for each coarse rounding, then one for all the finer roundings.
    """
    condition = rule.condition
    if isinstance(condition, Within):
        yield _convert_interval(condition, rule)
    elif isinstance(condition, Rounded):
        value = _to_decimal(condition.value)
        last = max(condition.places, part_places) + (_FINER_PLACES if rule.score else 0)
        for places in range(condition.places, last + 1):
            point = Decimal(round_to_scaled_int(condition.value, places)).scaleb(-places)
            if places < last or point == value:
                yield MarkedRange(point, point, rule)
            else:
                half = Decimal(5).scaleb(-last - 1)
                yield MarkedRange(point - half, point + half, rule)
            if point == value:
                return


def build_ranges(rules: Iterable[Rule], part_places: int) -> list[MarkedRange]:
    """Return the ranges to try in order, without any that an earlier one contains."""
    ranges: list[MarkedRange] = []
    # The ends of the ranges that no other contains. Both lists are therefore sorted.
    lows: list[Decimal] = []
    highs: list[Decimal] = []
    for rule in rules:
        for span in convert_to_ranges(rule, part_places):
            index = bisect_right(lows, span.low)
            if not index or highs[index - 1] < span.high:
                ranges.append(span)
                contained = slice(bisect_left(lows, span.low), bisect_right(highs, span.high))
                lows[contained], highs[contained] = [span.low], [span.high]
    return ranges


class ChoiceEntry(NamedTuple):
    text: Inline
    right: bool
    score: float  # if it alone is selected
    feedback: Inline


class ChoiceList(NamedTuple):
    entries: Sequence[ChoiceEntry]
    is_multiple: bool = False  # whether they are checkboxes
    is_enumerated: bool = False  # whether they are whole orders or sets, which paper would not list

    @property
    def instruction_key(self) -> str:
        return "common.how.choices" if self.is_multiple else "common.how.choice"

    @property
    def note_keys(self) -> set[str]:
        """The keys of the notes on how the platform's marking differs from quizgen's."""
        return {"boxes"} if self.is_multiple else {"listed"} if self.is_enumerated else set()


def get_option_text(option: OptionView) -> Inline:
    """Return the text, with its label unless it is a number, since downloads mangle other text."""
    return option.text if isinstance(option.text, Num) else (f"({option.label}) ", option.text)


def get_choice_texts(view: PartView) -> dict[str, Inline]:
    """Return the text to display for each option label of a part, or else for each name."""
    options = {option.label: get_option_text(option) for option in view.options}
    return options or {name: name for name in view.part.names}


def build_choice_list(view: PartView) -> ChoiceList:
    """Return the list for a part of type choice, choices, names or order."""
    part, rules, texts = view.part, list(view.build_rules()), get_choice_texts(view)

    def build_entry(text: Inline, names: Sequence[str]) -> ChoiceEntry:
        rule = next(rule for rule in rules if matches_names(rule.condition, names))
        return ChoiceEntry(text, rule.verdict == "correct", rule.score, rule.feedback)

    def build_checkboxes(correct: Sequence[str]) -> ChoiceList:
        """Give a wrong checkbox the feedback for selecting it along with the `correct` ones."""
        entries = [
            ChoiceEntry(text, True, 1, "")
            if name in correct
            else ChoiceEntry(text, False, 0, build_entry(text, [*correct, name]).feedback)
            for name, text in texts.items()
        ]
        return ChoiceList(entries, is_multiple=True)

    if view.options and part.traits.is_multiple:
        return build_checkboxes(part.key_names)
    if view.options or (part.type == "names" and all(len(names) == 1 for names in part.accepted)):
        return ChoiceList([build_entry(text, [name]) for name, text in texts.items()])
    match part.type, part.accepted:
        case "names", [names] if len(names) <= _MAX_CORRECT_CHECKBOXES:
            return build_checkboxes(names)
    answers = _enumerate_answers(part, rules)
    entries = [build_entry(join_inlines(names, ", "), names) for names in answers]
    return ChoiceList(entries, is_enumerated=True)


def _enumerate_answers(part: Part, rules: Sequence[Rule]) -> list[tuple[str, ...]]:
    """Return the key, the answers that mistakes give, and random ones, sorted to hide which."""
    get_index = {name: index for index, name in enumerate(part.names)}.__getitem__
    key = part.key_names
    mistaken = [
        condition.names if isinstance(condition, Named) else list(chain(*condition.groups))
        for rule in rules
        if rule.verdict != "correct" and isinstance(condition := rule.condition, Named | Ordered)
    ]
    candidates = [key], mistaken[: _MAX_ENUMERATED_CHOICES // 2], _sample_answers(part, len(key))
    answers = set()
    for names in chain(*candidates):
        answers.add(tuple(names if part.traits.is_ordered else sorted(names, key=get_index)))
        if len(answers) == _MAX_ENUMERATED_CHOICES:
            break
    return sorted(answers, key=lambda names: list(map(get_index, names)))


def _sample_answers(part: Part, size: int) -> Iterable[Sequence[str]]:
    rng = SeededRandom((part.id, part.names, part.accepted))
    if len(part.names) <= 4:
        arrange = permutations if part.traits.is_ordered else combinations
        return rng.shuffle_items(arrange(part.names, size))
    return (rng.shuffle_items(part.names)[:size] for _ in range(_MAX_SAMPLE_ATTEMPTS))
