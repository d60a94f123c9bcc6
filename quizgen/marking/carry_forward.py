"""The answers that follow from a student's answers to a problem's earlier parts, and their credit.

`templates/practice/script/following.js` does the same on the practice page.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

from quizgen.kinds.kind import Markable
from quizgen.marking.names import parse_names
from quizgen.marking.numbers import MAX_MAGNITUDE
from quizgen.maths.rounding import round_float
from quizgen.model.rules import AnswerValue, Carry, CarryCase
from quizgen.model.stored import Option, Part, Problem

DEFAULT_CREDIT = {"imprecise": 0.5, "carried": 1.0, "early-rounding": 0.5, "truncation": 0.5}
_MAX_COMBINATIONS = 256


class EarlierAnswer(NamedTuple):
    """A student's answer to an earlier part."""

    value: AnswerValue
    is_correct: bool  # without carried credit
    is_explained: bool  # it is correct, carried, or the result of a catalogued mistake


def get_credit(exercise: Markable, reason: str) -> float:
    """Return the fraction of a part's points for `reason`: a mistake, "imprecise" or "carried"."""
    credit: float = exercise.spec.partial_credit.get(reason, DEFAULT_CREDIT.get(reason, 0))
    return credit


def get_option_value(part: Part, option: Option) -> AnswerValue:
    """Return the number or the names that `option` stands for, or else its `Choice.id`."""
    if part.names and (names := parse_names(option.text, part.names)):
        return names
    if part.answer and not option.ref:
        return float(option.text)
    return (option.ref,)


def _list_mistake_values(exercise: Markable, data: Any, part: Part) -> list[float]:
    """Return the unrounded number that each catalogued mistake gives for `part`."""
    values = dict.fromkeys(slip.answer for slip in exercise.slips(data, part))
    return [v for v in values if not isinstance(v, tuple) and abs(v) < MAX_MAGNITUDE]


class CarryForwardEvaluator:
    """Calculates later parts from `earlier_answers`, the student's answers by ref.

    A part that has no answer counts as correct. So does one whose value is impossible and
    unexplained, so that no credit follows from that value.
    """

    def __init__(
        self,
        exercise: Markable,
        data: Any,
        parts: Sequence[Part],
        earlier_answers: Mapping[str, EarlierAnswer],
    ) -> None:
        self._exercise, self._data = exercise, data
        self._parts = {part.ref: part for part in parts}
        self._answers = {
            ref: answer
            for ref, answer in earlier_answers.items()
            if answer.is_explained or self._is_possible(self._parts[ref], answer.value)
        }
        self._numbers: dict[str, dict[float, bool]] = {}

    def get_numbers(self, part: Part) -> dict[float, bool]:
        """Return each number that follows for `part`, with whether it carries an error."""
        if part.ref not in self._numbers:
            selected = {v: True for v in self.carry_selections(part) if not isinstance(v, tuple)}
            self._numbers[part.ref] = selected | self._carry_numbers(part)
        return self._numbers[part.ref]

    def carry_selections(self, part: Part) -> list[AnswerValue]:
        """Return `Kind.carry_selections` for `part`, if an earlier answer is not correct."""
        refs = list(self._parts)
        earlier = {r: self._answers[r] for r in refs[: refs.index(part.ref)] if r in self._answers}
        if all(answer.is_correct for answer in earlier.values()):
            return []
        values = {ref: answer.value for ref, answer in earlier.items()}
        return list(self._exercise.carry_selections(self._data, part, values))

    def _is_possible(self, part: Part, value: AnswerValue) -> bool:
        """Return whether `value` is within the part's bounds, and an integer if it is a count."""
        if isinstance(value, tuple):
            return True
        if self._exercise.is_count(self._data, part) and not value.is_integer():
            return False
        bounds, margin = self._exercise.bounds(self._data, part), 0.5 / 10**part.places
        return (bounds.low is None or value >= bounds.low - margin) and (
            bounds.high is None or value <= bounds.high + margin
        )

    def _list_inputs(self, part: Part) -> dict[float, bool]:
        """Return the values of `part` that later work may use, with whether each is an error:
        the number as written, and any unrounded number that it stands for."""
        assert part.answer
        keys = {float(part.answer.rounded): False, part.answer.value: False}
        numbers, answer = self.get_numbers(part), self._answers.get(part.ref)
        if answer is None or isinstance(answer.value, tuple):
            rounded = {round_float(n, part.places): carried for n, carried in numbers.items()}
            return rounded | numbers | keys
        if answer.is_explained and not answer.is_correct:
            mistake_values = _list_mistake_values(self._exercise, self._data, part)
            numbers = numbers | dict.fromkeys(mistake_values, True)
        unrounded = {
            number: carried
            for number, carried in numbers.items()
            if round_float(number, part.places) == answer.value
        }
        inputs = unrounded | {answer.value: not answer.is_correct}
        return inputs | keys if answer.is_correct else inputs

    def _carry_numbers(self, part: Part) -> dict[float, bool]:
        sources = [self._parts[ref] for ref in part.after]
        if not sources or not all(source.answer for source in sources):
            return {}
        inputs = [list(self._list_inputs(source).items()) for source in sources]
        if math.prod(map(len, inputs)) <= _MAX_COMBINATIONS:
            combinations = list(product(*inputs))
        else:  # a student rounds all the earlier parts alike
            combinations = [tuple(s[index % len(s)] for s in inputs) for index in range(-4, 4)]
        is_explained = all(self._answers[r].is_explained for r in part.after if r in self._answers)
        results: dict[float, bool] = {}
        for combination in combinations:
            numbers = [number for number, _ in combination]
            value = self._exercise.follow(self._data, part, numbers)
            if value is None or not abs(value) < MAX_MAGNITUDE:
                continue
            # The mean of 7 and 7 is 7, but copying a number shows no method.
            if is_explained or len({round_float(n, part.places) for n in (*numbers, value)}) > 1:
                is_carried = any(carried for _, carried in combination)
                results[float(value)] = results.get(value, True) and is_carried
        return results


def _iter_selections(
    exercise: Markable, data: Any, part: Part
) -> Iterator[tuple[AnswerValue, AnswerValue]]:
    """Yield the `low` and `high` of a `CarryCase` for each distinct selection in `part`."""
    if part.options:
        values = (get_option_value(part, option) for option in part.options)
        yield from ((value, value) for value in values if isinstance(value, tuple))
    elif part.intervals:
        breakpoints = sorted(set(exercise.get_breakpoints(data, part)))
        yield from zip(breakpoints, breakpoints, strict=True)
        yield from pairwise(breakpoints)
    elif part.traits.has_names and not part.traits.is_ordered:
        yield from ((names, names) for names in exercise.list_selections(data, part))


def _iter_cases(exercise: Markable, data: Any, problem: Problem, part: Part) -> Iterator[CarryCase]:
    for index, source in enumerate(problem.parts[: problem.parts.index(part)]):
        for low, high in _iter_selections(exercise, data, source):
            value = low if isinstance(low, tuple) or isinstance(high, tuple) else (low + high) / 2
            if answers := tuple(exercise.carry_selections(data, part, {source.ref: value})):
                yield CarryCase(index, low, high, answers)


def build_carry(exercise: Markable, data: Any, problem: Problem, part: Part) -> Carry | None:
    """Return what carries into and out of `part`, or None if it is the problem's only part."""
    if len(problem.parts) == 1:
        return None
    refs = [other.ref for other in problem.parts]
    bounds = exercise.bounds(data, part)
    is_source = any(part.ref in other.after for other in problem.parts)
    return Carry(
        credit=get_credit(exercise, "carried"),
        numeric=bool(part.answer),
        is_count=exercise.is_count(data, part),
        low=bounds.low,
        high=bounds.high,
        option_values={option.label: get_option_value(part, option) for option in part.options},
        sources=tuple(map(refs.index, part.after)),
        expression=exercise.get_follow_expression(data, part) if part.after else "",
        cases=tuple(_iter_cases(exercise, data, problem, part)),
        mistake_values=tuple(_list_mistake_values(exercise, data, part)) if is_source else (),
    )
