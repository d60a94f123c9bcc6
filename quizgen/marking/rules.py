"""Build the marking rules of a stored part: its correct answers, and what its mistakes give."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from quizgen.kinds.kind import Markable, Slip
from quizgen.marking.carry_forward import (
    CarryForwardEvaluator,
    EarlierAnswer,
    get_credit,
    get_option_value,
)
from quizgen.marking.numbers import MAX_MAGNITUDE
from quizgen.maths.rounding import (
    find_two_digit_places,
    format_fixed,
    round_float,
    round_to_scaled_int,
)
from quizgen.model.blocks import Inline
from quizgen.model.rules import Anything, Condition, Includes, Named, Ordered, Rounded, Rule, Within
from quizgen.model.stored import Part, Problem

type MistakeIds = tuple[str, ...]  # one mistake, or two made together

MAX_LISTED_CAUSES = 3
PAIR_PLACES = 3  # the fewest places at which a number identifies a pair of mistakes
_EPSILON = 1e-12


def _get_rounding_interval(key: str, places: int) -> Within:
    """Return the numbers that round to `key`, with halves going away from zero."""
    centre, half = Decimal(key), Decimal(5).scaleb(-places - 1)
    return Within(float(centre - half), float(centre + half), centre <= 0, centre >= 0)


def _count_wrong_answers(part: Part) -> float:
    if part.options:
        return sum(not option.correct for option in part.options)
    if part.traits.is_ordered:
        return math.factorial(len(part.names)) - 1
    if part.traits.has_names and all(len(names) == 1 for names in part.accepted):
        return len(part.names) - len(part.accepted)
    return math.inf


def _get_answer_key(rule: Rule) -> Hashable:
    return frozenset(rule.condition.names) if isinstance(rule.condition, Named) else rule.condition


@dataclass(slots=True)
class RuleFactory:
    """Builds the groups of rules for `part`. `answer_types.build_rules` explains the fields."""

    exercise: Markable
    data: Any
    problem: Problem
    part: Part
    earlier_answers: Mapping[str, EarlierAnswer] = field(default_factory=dict)
    near: float | None = None
    pairs: bool = True

    # Correct answers

    def iter_number_keys(self) -> Iterator[Rule]:
        """Yield rules for the key, for numbers that follow from others, then for too few places."""
        exercise, part, catalog = self.exercise, self.part, self.exercise.say
        assert part.answer
        key, value, places = part.answer.rounded, part.answer.value, part.places
        is_count = exercise.is_count(self.data, part)
        conditions: list[Condition] = [Within(value, value)]
        if not is_count:
            conditions = [_get_rounding_interval(key, places), Rounded(value, places + 1)]
        if tolerance := Decimal(str(exercise.spec.tolerance)):
            low, high = Decimal(key) - tolerance, Decimal(key) + tolerance
            conditions.append(Within(float(low), float(high)))
        yield from self._iter_correct_rules(conditions)

        derived = self._create_evaluator().get_numbers(part)
        derived |= dict.fromkeys(exercise.compute_from_printed(self.data, part), False)
        seen = {key}
        for number, carried in sorted(derived.items(), key=lambda item: item[1]):
            if not (score := get_credit(exercise, "carried") if carried else 1):
                continue
            conditions = []
            if (text := format_fixed(number, places)) not in seen:
                seen.add(text)
                exactly = Within(float(text), float(text))
                conditions.append(exactly if is_count else _get_rounding_interval(text, places))
            if round_float(number, places + 1) != round_float(value, places + 1):
                conditions.append(Rounded(number, places + 1))
            for condition in conditions:
                feedback = catalog("marking.carried" if carried else "marking.follows")
                yield Rule(condition, "correct", score, feedback, carried=carried)

        if abs(value) > _EPSILON and (min_places := find_two_digit_places(value)) < places:
            score = get_credit(exercise, "imprecise")
            feedback = catalog.count("marking.imprecise", places)
            yield Rule(Rounded(value, min_places), "imprecise", score, feedback)

    def iter_interval_keys(self) -> Iterator[Rule]:
        return self._iter_correct_rules(
            self.exercise.get_interval(self.data, self.part, *ends) for ends in self.part.intervals
        )

    def iter_name_keys(self) -> Iterator[Rule]:
        """Yield a rule for each accepted set of names. Tied names may also be given together."""
        accepted = self.part.accepted
        yield from self._iter_correct_rules(map(Named, accepted))
        if len(accepted) > 1 and all(len(names) == 1 for names in accepted):
            yield from self._iter_correct_rules([Named(tuple(name for (name,) in accepted))])
        yield from self._iter_carried_selections()

    def iter_order_keys(self) -> Iterator[Rule]:
        yield from self._iter_correct_rules([Ordered(self.part.accepted)])
        yield from self._iter_carried_selections()

    def iter_option_keys(self) -> Iterator[Rule]:
        yield from self._iter_correct_rules([Named(self.part.key_names)])
        yield from self._iter_carried_selections()

    def iter_pending_rule(self) -> Iterator[Rule]:
        answer = self.exercise.answer(self.data, self.part)
        yield Rule(Anything(), "pending", 0, self.exercise.say("marking.pending", answer=answer))

    def _iter_correct_rules(self, conditions: Iterable[Condition]) -> Iterator[Rule]:
        feedback = self.exercise.say("marking.correct")
        return (Rule(condition, "correct", 1, feedback) for condition in conditions)

    def _create_evaluator(self) -> CarryForwardEvaluator:
        parts = self.problem.parts
        return CarryForwardEvaluator(self.exercise, self.data, parts, self.earlier_answers)

    def _iter_carried_selections(self) -> Iterator[Rule]:
        """Yield a rule for each option or set of names that follows from an earlier error."""
        part, score = self.part, get_credit(self.exercise, "carried")
        if not score or all(answer.is_correct for answer in self.earlier_answers.values()):
            return
        evaluator = self._create_evaluator()
        selections = [v for v in evaluator.carry_selections(part) if isinstance(v, tuple)]
        if part.options:
            numbers = evaluator.get_numbers(part) if part.answer else {}
            values = {round_float(n, part.places) for n, carried in numbers.items() if carried}
            selections = [
                (option.label,)
                for option in part.options
                if get_option_value(part, option) in {*values, *selections}
            ]
        feedback = self.exercise.say("marking.carried")
        for names in selections:
            yield Rule(Named(names), "correct", score, feedback, carried=True)

    # Mistakes

    def iter_number_mistakes(self) -> Iterator[Rule]:
        """Yield rules for single mistakes, for pairs, then for numbers that are out of bounds."""
        exercise, data, part, places = self.exercise, self.data, self.part, self.part.places
        for mistakes, value in self._sort_by_credit(self._filter_near(exercise.slips(data, part))):
            assert not isinstance(value, tuple)
            min_places = find_two_digit_places(value) if abs(value) > _EPSILON else places
            yield self._build_mistake_rule(Rounded(value, min(places, min_places)), mistakes)
        paired_slips = exercise.get_paired_slips(data, part) if self.pairs else ()
        for mistakes, value in self._filter_near(paired_slips):
            assert not isinstance(value, tuple)
            is_zero = not round_to_scaled_int(value, PAIR_PLACES)
            min_places = max(places, PAIR_PLACES) if is_zero else PAIR_PLACES
            yield self._build_mistake_rule(Rounded(value, min_places), mistakes)
        low, high, too_low, too_high = exercise.bounds(data, part)
        if low is not None and too_low:
            yield Rule(Within(None, low, open_high=True), "wrong", 0, too_low)
        if high is not None and too_high:
            yield Rule(Within(high + 0.5 / 10**places, None, open_low=True), "wrong", 0, too_high)

    def iter_interval_mistakes(self) -> Iterator[Rule]:
        return self._diagnose_selections(self.iter_number_mistakes())

    def iter_name_mistakes(self) -> Iterator[Rule]:
        exercise, data, part = self.exercise, self.data, self.part
        slips = self._sort_by_credit(exercise.slips(data, part))
        return self._diagnose_selections(
            self._build_mistake_rule(
                Ordered(tuple(zip(names))) if part.traits.is_ordered else Named(names), mistakes
            )
            for mistakes, names in [*slips, *exercise.get_paired_slips(data, part)]
            if isinstance(names, tuple)
        )

    def iter_choice_mistakes(self) -> Iterator[Rule]:
        """Yield a rule for each wrong option. Numbers and sentences identify their own mistake."""
        part, rules = self.part, self.iter_option_mistakes()
        if part.answer:
            is_selection = bool(part.intervals)
        else:
            is_selection = bool(part.names or list(self.exercise.slips(self.data, part)))
        return self._diagnose_selections(rules) if is_selection else rules

    def iter_option_mistakes(self) -> Iterator[Rule]:
        exercise, part = self.exercise, self.part
        choices = exercise.get_choices(self.data, part) if part.options[0].ref else ()
        feedback_by_ref = {choice.id: choice.feedback for choice in choices}
        wrong_options = [option for option in part.options if not option.correct]
        for option in sorted(wrong_options, key=lambda o: len(o.mistakes) or math.inf):
            label, feedback = option.label, feedback_by_ref.get(option.ref, "")
            condition = Includes(label) if part.traits.is_multiple else Named((label,))
            if option.mistakes:
                yield self._build_mistake_rule(condition, option.mistakes, feedback)
            else:
                yield Rule(condition, "wrong", 0, feedback or exercise.say("marking.wrong-choice"))

    def _build_mistake_rule(
        self, condition: Condition, mistakes: MistakeIds, feedback: Inline = ""
    ) -> Rule:
        exercise, data = self.exercise, self.data
        if len(mistakes) == 1:
            feedback = feedback or exercise.mistake_feedback(data, mistakes[0])
            return Rule(condition, "mistake", get_credit(exercise, mistakes[0]), feedback, mistakes)
        first, second = [exercise.mistake_feedback(data, mistake) for mistake in mistakes]
        feedback = exercise.say("marking.together", first=first, second=second)
        return Rule(condition, "mistake", 0, feedback, mistakes)

    def _sort_by_credit(self, slips: Iterable[Slip]) -> list[Slip]:
        """Sort by ascending credit, so an answer with several causes earns the least of theirs."""
        exercise = self.exercise
        return sorted(dict.fromkeys(slips), key=lambda slip: get_credit(exercise, slip.mistakes[0]))

    def _filter_near(self, slips: Iterable[Slip]) -> Iterator[Slip]:
        """Yield the numeric slips that could round to `near`, at the part's places or 2 digits."""
        near, unit = self.near, 10.0 ** -min(self.part.places, PAIR_PLACES)
        for slip in slips:
            value = slip.answer
            if isinstance(value, tuple) or not abs(value) < MAX_MAGNITUDE:
                continue
            if near is None or abs(value - near) <= unit + abs(value) / 9:
                yield slip

    def _diagnose_selections(self, rules: Iterable[Rule]) -> Iterator[Rule]:
        """Yield `rules` with at most one mistake rule for each answer, and the same scores.

        A selection of names or of a split has few possible values, so it identifies a mistake only
        if no other mistake gives it and another wrong answer was possible.
        """
        rules = list(rules)
        causes: dict[Hashable, list[MistakeIds]] = {}
        for rule in rules:
            if rule.mistakes:
                causes.setdefault(_get_answer_key(rule), []).extend(self._find_causes(rule))
        for rule in rules:
            if not rule.mistakes:
                yield rule
            elif answer_causes := causes.pop(_get_answer_key(rule), None):
                yield self._diagnose_answer(rule, answer_causes)

    def _find_causes(self, rule: Rule) -> list[MistakeIds]:
        """Return the mistakes that give the answer of `rule`. An option stores only one of them."""
        exercise, data, part = self.exercise, self.data, self.part
        if not part.options:
            return [rule.mistakes]
        slips = [*exercise.slips(data, part), *exercise.get_paired_slips(data, part)]
        text = next(o.text for o in part.options if rule.condition == Named((o.label,)))
        answers: set[Hashable] = {
            slip.answer
            for slip in slips
            if isinstance(slip.answer, tuple) and ", ".join(slip.answer) == text
        } or {slip.answer for slip in slips if slip.mistakes == rule.mistakes}
        return [slip.mistakes for slip in slips if slip.answer in answers] or [rule.mistakes]

    def _diagnose_answer(self, rule: Rule, causes: Sequence[MistakeIds]) -> Rule:
        catalog = self.exercise.say
        if _count_wrong_answers(self.part) < 2:
            return Rule(rule.condition, "wrong", rule.score, catalog("marking.wrong-choice"))
        singles = list(dict.fromkeys(cause for cause in causes if len(cause) == 1))
        if len(singles) > 1:
            names = [("“", self.exercise.mistake_name(mistake), "”") for (mistake,) in singles]
            listed = catalog.join(names[:MAX_LISTED_CAUSES])
            feedback = catalog("mistakes.pick.several", names=listed)
            return Rule(rule.condition, "wrong", rule.score, feedback)
        mistakes = (singles or causes)[0]
        key = f"mistakes.{mistakes[0]}.pick-feedback"
        explanation = catalog(key) if singles and catalog.find_message(key) else rule.feedback
        feedback = catalog("mistakes.pick.one", slip=explanation)
        return replace(rule, mistakes=mistakes, feedback=feedback)
