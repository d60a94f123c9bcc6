"""How each answer type is parsed and marked. `model.stored.ANSWER_TRAITS` describes the types.

Checking, grading, answer sheets, lint, the practice page and the platform exports all take their
rules from here.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from quizgen.kinds.kind import Markable
from quizgen.marking.carry_forward import EarlierAnswer
from quizgen.marking.names import parse_names, parse_options, parse_order
from quizgen.marking.numbers import DEFAULT_NOTATION, MAX_MAGNITUDE, parse_number
from quizgen.marking.rules import RuleFactory
from quizgen.maths.rounding import round_float
from quizgen.model.blocks import Inline
from quizgen.model.rules import (
    AnswerValue,
    Anything,
    Named,
    Notation,
    Ordered,
    ParsedAnswer,
    ParsedNumber,
    Rule,
    matches_answer,
)
from quizgen.model.stored import AnswerType, Part, Problem
from quizgen.text.catalog import MessageCatalog, join_inlines


class AnswerMarker(NamedTuple):
    """The parser of an answer type, its groups of rules, and the catalog keys of its feedback."""

    parse_text: Callable[[str, Part, Notation], ParsedAnswer | None]
    iter_key_rules: Callable[[RuleFactory], Iterable[Rule]]
    iter_mistake_rules: Callable[[RuleFactory], Iterable[Rule]] = lambda factory: ()
    unreadable_key: str = "marking.unreadable.number"
    wrong_key: str = "marking.wrong-choice"  # empty if no answer is marked wrong


def _parse_numeric(text: str, part: Part, notation: Notation) -> ParsedNumber | None:
    return parse_number(text, part.numeric_key, part.places, part.base, notation)


ANSWER_MARKERS: dict[AnswerType, AnswerMarker] = {
    "number": AnswerMarker(
        _parse_numeric,
        RuleFactory.iter_number_keys,
        RuleFactory.iter_number_mistakes,
        wrong_key="marking.wrong",
    ),
    "interval": AnswerMarker(
        _parse_numeric, RuleFactory.iter_interval_keys, RuleFactory.iter_interval_mistakes
    ),
    "names": AnswerMarker(
        lambda text, part, notation: parse_names(text, part.names),
        RuleFactory.iter_name_keys,
        RuleFactory.iter_name_mistakes,
        "marking.unreadable.names",
    ),
    "order": AnswerMarker(
        lambda text, part, notation: parse_order(text, part),
        RuleFactory.iter_order_keys,
        RuleFactory.iter_name_mistakes,
        "marking.unreadable.order",
    ),
    "choice": AnswerMarker(
        parse_options,
        RuleFactory.iter_option_keys,
        RuleFactory.iter_choice_mistakes,
        "marking.unreadable.choice",
    ),
    "choices": AnswerMarker(
        parse_options,
        RuleFactory.iter_option_keys,
        RuleFactory.iter_option_mistakes,
        "marking.unreadable.choices",
        "marking.incomplete",
    ),
    "open": AnswerMarker(
        lambda text, part, notation: (), RuleFactory.iter_pending_rule, wrong_key=""
    ),
}


def parse_answer(
    part: Part, response_text: str, notation: Notation = DEFAULT_NOTATION
) -> ParsedAnswer | None:
    """Return the number, names or option labels in `response_text`, or None if it is unreadable."""
    return ANSWER_MARKERS[part.type].parse_text(response_text, part, notation)


def explain_unreadable(part: Part, catalog: MessageCatalog) -> Inline:
    """Return the feedback for an unreadable response, which says how to write one."""
    key = ANSWER_MARKERS[part.type].unreadable_key
    if part.options:
        return catalog(key, first=part.options[0].label, last=part.options[-1].label)
    return catalog(key, names=join_inlines(part.names, ", ")) if part.names else catalog(key)


def build_rules(
    exercise: Markable,
    problem: Problem,
    part: Part,
    earlier_answers: Mapping[str, EarlierAnswer] | None = None,
    near: float | None = None,
    *,
    pairs: bool = True,
) -> Iterator[Rule]:
    """Yield the rules of `part` in the order to try them. The last one matches any answer.

    `earlier_answers` holds the student's answers by ref; a missing one counts as correct. With
    `near`, the number to be marked, mistakes that are far from it are omitted. `pairs=False` omits
    the numbers that two mistakes give together, which are most of the work and earn no credit.
    """
    marker, data = ANSWER_MARKERS[part.type], exercise.load_data(problem)
    factory = RuleFactory(exercise, data, problem, part, earlier_answers or {}, near, pairs)
    yield from marker.iter_key_rules(factory)
    yield from marker.iter_mistake_rules(factory)
    if marker.wrong_key:
        yield Rule(Anything(), "wrong", 0, exercise.say(marker.wrong_key))


def get_written_places(part: Part, value: float) -> int:
    """Return the places to write `value` with: the part's, unless a proportion would become 0."""
    return 2 if not part.places and abs(value) < 0.5 else part.places


def build_acceptance_test(
    exercise: Markable, data: Any, problem: Problem, part: Part
) -> Callable[[AnswerValue], bool]:
    """Return a predicate for whether a mistake's result is marked correct in `part`.

    A number is first rounded as the part asks. A part with options is tested as its original type.
    """
    original_type = "interval" if part.intervals else "number" if part.answer else part.type
    rules = ANSWER_MARKERS[original_type].iter_key_rules(RuleFactory(exercise, data, problem, part))
    conditions = [rule.condition for rule in rules if rule.verdict == "correct"]
    if part.options and part.accepted:  # which may have been an order, or sets of names
        conditions = [Ordered(part.accepted), *map(Named, part.accepted)]

    def is_accepted(value: AnswerValue) -> bool:
        answer: ParsedAnswer
        if isinstance(value, tuple):
            answer = value
        elif abs(value) < MAX_MAGNITUDE:
            places = get_written_places(part, value)
            answer = ParsedNumber(value if part.intervals else round_float(value, places), places)
        else:
            return False
        return any(matches_answer(condition, answer) for condition in conditions)

    return is_accepted
