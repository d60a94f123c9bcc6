"""Convert a part to a choice question."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, islice, takewhile
from string import ascii_lowercase
from typing import Any

from msgspec.structs import replace

from quizgen.generation.distractors import DistractorSampler, compute_distractor_range
from quizgen.kinds.kind import Choice, Exercise, Rejected, Slip
from quizgen.kinds.mistakes import ROUNDING_MISTAKES
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.rules import Ordered, matches_names
from quizgen.model.stored import AnswerType, Option, Part
from quizgen.text.option_text import is_catch_all
from quizgen.text.printer import render_plain

DISTRACTOR_RANGE_CONDITION = "the key needs room for options on both sides"
# Their results are so near the key that, as options, they would identify it.
_ROUNDING = frozenset(ROUNDING_MISTAKES)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_ORDER_ATTEMPTS = 20  # per option; where nearly all orders tie, there are fewer options
_MAX_NAME_SETS = 120


@dataclass(slots=True)
class _OptionBuilder:
    """Builds the unlabelled options of `part`, in printing order."""

    exercise: Exercise
    data: Any
    part: Part
    rng: SeededRandom

    def build_number_options(self) -> list[Option]:
        exercise, data, part, spec = self.exercise, self.data, self.part, self.exercise.spec
        assert part.answer
        key, bounds = part.answer.rounded, exercise.bounds(data, part)
        sampler = DistractorSampler(
            part.answer.value,
            compute_distractor_range(float(key), bounds, part.places, spec.tolerance, spec.options),
            spec.options,
            part.places,
            self.rng,
            is_listed=exercise.get_distractor_mistakes() is not None,
        )
        distractors = sampler.sample_options(self._sample_slips(), self._iter_paired_slips)
        options = [Option("", text, False, mistake) for text, mistake in distractors]
        return self.rng.shuffle_items([Option("", key, True, None), *options])

    def build_order_options(self) -> list[Option]:
        """Return pairs of orders that differ by one mistake's permutation, so none is central.

        Of the orders that tie with the key, only one is an option.
        """
        rng, key, count = self.rng, self.part.key_names, self.exercise.spec.options
        accepted, mistakes = Ordered(self.part.accepted), self._collect_mistaken_names()
        wrong = [o for o in mistakes if sorted(o) == sorted(key) and not matches_names(accepted, o)]
        source, target = rng.shuffle_items([key, rng.choice(wrong) if wrong else key])
        permutation = [source.index(name) for name in target]
        is_paired = rng.randint(1, count) > count % 2
        orders = [source, target] if is_paired else [key]
        for _ in range(_ORDER_ATTEMPTS * count):
            if len(set(orders)) >= count:
                break
            order = tuple(rng.shuffle_items(key))
            pair = (order, tuple([order[index] for index in permutation]))
            orders += [other for other in pair if not matches_names(accepted, other)]
        mistakes.pop(key, None)
        return [
            Option("", ", ".join(order), order == key, mistakes.get(order))
            for order in rng.shuffle_items(list(dict.fromkeys(orders))[:count])
        ]

    def build_name_options(self) -> list[Option]:
        """Return sets of names. Of the tied answers only one is an option, so one is correct."""
        part, rng = self.part, self.rng
        key, mistakes = rng.choice(part.accepted), self._collect_mistaken_names()
        fillers = rng.shuffle_items(islice(combinations(part.names, len(key)), _MAX_NAME_SETS))
        accepted = list(map(set, part.accepted))
        wrong = [
            Option("", ", ".join(names), False, mistakes.get(names))
            for names in dict.fromkeys([*mistakes, *fillers])
            if set(names) not in accepted
        ]
        return self._select_options([Option("", ", ".join(key), True, None)], wrong)

    def build_text_options(self, choices: Sequence[Choice]) -> list[Option]:
        options = [Option("", render_plain(c.text), c.correct, c.mistake, c.id) for c in choices]
        if self.exercise.has_fixed_choice_order(self.part):
            return options
        correct = [option for option in options if option.correct]
        if not self.part.traits.is_multiple:
            correct = [self.rng.choice(correct)]
        return self._select_options(correct, [option for option in options if not option.correct])

    def _filter_allowed(self, slips: Iterable[Slip]) -> Iterable[Slip]:
        """Keep the mistakes that the author listed, or by default all but those of rounding."""
        if (allowed := self.exercise.get_distractor_mistakes()) is None:
            return (slip for slip in slips if _ROUNDING.isdisjoint(slip.mistakes))
        return (slip for slip in slips if all(mistake in allowed for mistake in slip.mistakes))

    def _sample_slips(self) -> list[Slip]:
        """Return the likeliest single mistake, then the others in a likelihood-weighted order."""
        slips, random = self.exercise.slips(self.data, self.part), self.rng.random
        if self.exercise.get_distractor_mistakes() is None:
            # Rounding mistakes come last, and are slow to compute.
            slips = takewhile(lambda slip: _ROUNDING.isdisjoint(slip.mistakes), slips)
        else:
            slips = self._filter_allowed(slips)
        keyed = [(random() * (i + 3) if i else 0.0, i, slip) for i, slip in enumerate(slips)]
        return [slip for _, _, slip in sorted(keyed)]

    def _iter_paired_slips(self) -> Iterable[Slip]:
        return self._filter_allowed(self.exercise.get_paired_slips(self.data, self.part))

    def _collect_mistaken_names(self) -> dict[tuple[str, ...], str]:
        """Return the first mistake that gives each answer. Sets follow the order of `names`."""
        part = self.part
        mistakes_by_answer: dict[tuple[str, ...], str] = {}
        for mistakes, answer in chain(self._sample_slips(), self._iter_paired_slips()):
            if isinstance(answer, tuple):
                names = answer if part.traits.is_ordered else (n for n in part.names if n in answer)
                mistakes_by_answer.setdefault(tuple(names), "+".join(mistakes))
        return mistakes_by_answer

    def _select_options(self, correct: list[Option], wrong: list[Option]) -> list[Option]:
        """Return all of `correct` and the first of `wrong`, shuffled, with any catch-all last.

        Texts with numbers, such as thresholds, leaves and subtrees, have a natural order. The rank
        of the key in that order is then drawn first, as for a number.
        """
        count = max(self.exercise.spec.options - len(correct), 1)
        numbers = [list(map(float, _NUMBER.findall(o.text))) for o in (correct[0], *wrong)]
        if len(wrong) > count and all(numbers):
            key, *others = [(len(values), values) for values in numbers]
            below = [option for option, other in zip(wrong, others, strict=True) if other < key]
            above = [option for option, other in zip(wrong, others, strict=True) if other >= key]
            rank = self.rng.randint(max(0, count - len(above)), min(count, len(below)))
            wrong = below[:rank] + above
        options = self.rng.shuffle_items([*correct, *wrong[:count]])
        return sorted(options, key=lambda option: is_catch_all(option.text))


# The answer types whose options can be derived from their slips.
_OPTION_BUILDERS: dict[AnswerType, Callable[[_OptionBuilder], list[Option]]] = {
    "number": _OptionBuilder.build_number_options,
    "order": _OptionBuilder.build_order_options,
    "names": _OptionBuilder.build_name_options,
}


def add_options(exercise: Exercise, data: Any, part: Part, rng: SeededRandom) -> Part:
    """Return `part` with options, if its answer type or the exercise's style is a choice."""
    traits = part.traits
    if traits.is_manual or not (traits.has_options or exercise.spec.style == "choice"):
        return part
    builder, options = _OptionBuilder(exercise, data, part, rng), []
    if choices := exercise.get_choices(data, part):
        options = builder.build_text_options(choices)
    elif part.type in _OPTION_BUILDERS:
        options = _OPTION_BUILDERS[part.type](builder)
    if len(options) < 2:  # there is nothing to choose between, as when every answer ties
        return part
    labelled = [replace(o, label=label) for label, o in zip(ascii_lowercase, options, strict=False)]
    answer_type = part.type if traits.has_options else "choice"
    return replace(part, type=answer_type, options=tuple(labelled))


def check_distractor_range(exercise: Exercise, data: Any) -> None:
    """Raise `Rejected` if the key is too near a bound to take every rank among the options."""
    if estimate := exercise.estimate_key(data):
        spec = exercise.spec
        value_range = compute_distractor_range(*estimate, spec.places, spec.tolerance, spec.options)
        if len(value_range.get_ranks(spec.options)) < spec.options:
            raise Rejected(DISTRACTOR_RANGE_CONDITION, soft=True)
