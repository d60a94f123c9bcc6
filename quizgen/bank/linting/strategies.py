"""Blind strategies: ways to pick an option without reading the question.

A feature gives each option a score. Each feature makes two strategies: pick an option with the
highest score, or one with the lowest. Ties are broken at random.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from quizgen.generation.relations import find_sums
from quizgen.model.stored import Part

MAX_ADVANTAGE = 0.10  # over a pick at random
_SIGNIFICANCE_LEVEL = 0.005  # for all the strategies together
_RATIOS = {
    "1/2": 1 / 2,
    "1/3": 1 / 3,
    "1/10": 1 / 10,
    "ln 2": math.log(2),
    "log10 2": math.log10(2),
    "log10 e": math.log10(math.e),
}
_WORD = re.compile(r"\w+")


class _Feature(NamedTuple):
    """Descriptions of the options with the highest and the lowest score, and the scores."""

    highest: str
    lowest: str
    scores: Sequence[float]


class GuessingStrategy(NamedTuple):
    """The option that a strategy selects, its success rate, and that of a random selection.

    `is_winning` means that it beats chance by over `MAX_ADVANTAGE`, with statistical significance.
    """

    description: str
    success_rate: float
    chance_rate: float
    is_winning: bool


def _build_test_feature(description: str, passes: Sequence[bool]) -> _Feature:
    return _Feature(description, f"anything but {description}", passes)


def _compute_relation_features(values: Sequence[int], unit_count: int) -> Iterator[_Feature]:
    """Yield features of the relations among `values`, in units of which `unit_count` make 1."""
    pairs = [(a, b) for a in values for b in values if a != b]
    tolerance = 1 if unit_count > 1 else 0  # for rounding
    related: set[int] = set()
    for name, ratio in _RATIOS.items():
        matches = [(a, b) for a, b in pairs if abs(a * ratio - b) <= tolerance + 1e-9]
        for side, verb in enumerate(("times", "divided by")):
            members = {match[side] for match in matches}
            related |= members
            description = f"an option that, {verb} {name}, gives another"
            yield _build_test_feature(description, [value in members for value in values])
    for name, total in (("complement", unit_count), ("negative", 0)):
        members = {a for a, b in pairs if abs(a + b - total) <= tolerance}
        related |= members
        description = f"an option whose {name} is offered"
        yield _build_test_feature(description, [value in members for value in values])
    description = "an option that is a multiple, complement or negative of another"
    yield _build_test_feature(description, [value in related for value in values])
    sums = list(find_sums(values))
    totals, terms = {total for *_, total in sums}, {term for *pair, _ in sums for term in pair}
    yield _build_test_feature("the sum of two options", [value in totals for value in values])
    yield _build_test_feature("the difference of two options", [value in terms for value in values])


def _compute_number_features(texts: Sequence[str], places: int) -> Iterator[_Feature]:
    values = [int(text.replace(".", "")) for text in texts]
    ordered, mean = sorted(values), sum(values) / len(values)
    for rank, ranked in enumerate(ordered, 1):
        yield _build_test_feature(
            f"number {rank} of the options by size", [value == ranked for value in values]
        )
    yield _Feature(
        "a middle value",
        "the least or the greatest value",
        [ordered[0] < value < ordered[-1] for value in values],
    )
    yield _Feature(
        "the option furthest from the mean",
        "the option nearest to the mean",
        [abs(value - mean) for value in values],
    )
    yield _Feature(
        "the most isolated option",
        "one of the two closest options",
        [min([abs(value - other) for other in values if other != value]) for value in values],
    )
    yield _Feature(
        "the roundest option",
        "the least round option",
        [len(text) - len(text.rstrip("0.")) for text in texts],
    )
    yield from _compute_relation_features(values, 10**places)


def _compute_features(part: Part) -> Iterator[_Feature]:
    options = part.options
    texts = [option.text for option in options]
    if part.answer and not options[0].ref:
        yield from _compute_number_features(texts, part.places)
    else:
        words = [set(_WORD.findall(text.casefold())) for text in texts]
        yield _Feature(
            "the option that shares most words with the others",
            "the option that shares fewest words with the others",
            [sum([len(first & other) for other in words]) - len(first) for first in words],
        )
    yield _Feature("the longest option", "the shortest option", [len(text) for text in texts])
    for label in (option.label for option in options):
        yield _build_test_feature(f"option ({label})", [other.label == label for other in options])


class _StrategyOutcome(NamedTuple):
    """One use of a strategy: it narrowed `option_count` options down to `picked_count`."""

    option_count: int
    picked_count: int
    includes_key: bool


def _compute_p_value(outcomes: Counter[_StrategyOutcome], score: float) -> float:
    """Return the Chernoff bound on the probability of `score` or more, for random key positions."""

    def compute_log_bound(tilt: float) -> float:
        return -tilt * score + sum(
            count * math.log1p(picked / offered * math.expm1(tilt / picked))
            for (offered, picked, _), count in outcomes.items()
        )

    return math.exp(min(0, *(compute_log_bound(1.3**power) for power in range(-16, 16))))


def measure_strategies(parts: Iterable[Part]) -> list[GuessingStrategy]:
    """Return each strategy's results on the single-answer choices among `parts`, best first."""
    outcomes: dict[str, Counter[_StrategyOutcome]] = defaultdict(Counter)
    chances = []
    for part in parts:
        if part.type != "choice":
            continue
        count = len(part.options)
        key_index = [option.correct for option in part.options].index(True)
        chances.append(1 / count)
        for highest, lowest, scores in _compute_features(part):
            top, bottom = max(scores), min(scores)
            if top != bottom:  # otherwise the pick is random, and gains nothing
                for description, score in ((highest, top), (lowest, bottom)):
                    includes_key = scores[key_index] == score
                    outcome = _StrategyOutcome(count, scores.count(score), includes_key)
                    outcomes[description][outcome] += 1
    strategies, threshold = [], _SIGNIFICANCE_LEVEL / max(len(outcomes), 1)
    for description, counts in outcomes.items():
        score = sum(count * o.includes_key / o.picked_count for o, count in counts.items())
        expected = sum(count / outcome.option_count for outcome, count in counts.items())
        advantage, chance = (score - expected) / len(chances), sum(chances) / len(chances)
        is_winning = advantage > MAX_ADVANTAGE and _compute_p_value(counts, score) < threshold
        strategies.append(GuessingStrategy(description, chance + advantage, chance, is_winning))
    return sorted(strategies, key=lambda strategy: -round(strategy.success_rate, 9))


def find_winning_strategy(parts: Iterable[Part]) -> GuessingStrategy | None:
    return next((strategy for strategy in measure_strategies(parts) if strategy.is_winning), None)
