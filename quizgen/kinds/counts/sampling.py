"""The options of kinds on class counts, and the sampling and screening of those counts."""

from collections.abc import Callable, Collection
from itertools import batched
from typing import Annotated, Literal

from pydantic import Field

from quizgen.kinds.kind import Rejected
from quizgen.kinds.spec import (
    CaseInsensitive,
    CommaSeparated,
    CountRange,
    DistractorMistakes,
    FixedSplit,
    IntegerRange,
    NumberInterval,
    NumberRange,
    Span,
    Spec,
    require_between,
)
from quizgen.maths.impurity import Counts, Measure, Split, compute_parent_counts, is_pure
from quizgen.maths.rounding import round_float
from quizgen.maths.seeded_random import SeededRandom

SplitCondition = Literal[
    "unequal-sizes",
    "very-unequal-sizes",
    "equal-sizes",
    "mirrored",
    "pure-child",
    "no-pure-child",
    "empty-class",
    "zero-gain",
]
SizeRange = Annotated[IntegerRange, require_between(2, 5)]


class CountOptions(Spec):
    classes: SizeRange | None = Field(None, description="By default, as many as the story has.")
    counts: CountRange = Field(Span(1, 9), description="The range of each cell.")
    require: Annotated[tuple[Annotated[SplitCondition, CaseInsensitive], ...], CommaSeparated] = (
        Field((), description="Conditions that every draw must meet.")
    )
    answer: NumberRange | None = Field(None, description="Keep draws whose key lies here.")
    mistakes: DistractorMistakes = None
    measure: Annotated[Measure, CaseInsensitive] = Field(
        "entropy", description="The impurity measure."
    )


class NodeOptions(CountOptions):
    split: FixedSplit | None = Field(None, description="Fixed counts in place of ranges.")


class SplitOptions(NodeOptions):
    branches: SizeRange = Field(Span(2, 2), description="A number or a range.")


def has_zero_gain(split: Split) -> bool:
    """Return whether every child has the parent's class proportions."""
    parent = compute_parent_counts(split)
    total = sum(parent)
    return all(
        count * total == class_total * sum(counts)
        for counts in split
        for count, class_total in zip(counts, parent, strict=True)
    )


CONDITIONS: dict[str, Callable[[Split], bool]] = {
    "unequal-sizes": lambda split: len(set(map(sum, split))) > 1,
    "very-unequal-sizes": lambda split: max(map(sum, split)) >= 3 * min(map(sum, split)),
    "equal-sizes": lambda split: len(set(map(sum, split))) == 1,
    "mirrored": lambda split: split[0] == split[-1][::-1] != split[-1],
    "pure-child": lambda split: any(map(is_pure, split)),
    "no-pure-child": lambda split: not any(map(is_pure, split)),
    "empty-class": lambda split: any(0 in counts for counts in split),
    "zero-gain": has_zero_gain,
}


def distribute_total(rng: SeededRandom, total: int, cell_count: int, span: Span) -> Counts:
    """Return `cell_count` random counts within `span` that sum to `total`."""
    if not cell_count * span.min <= total <= cell_count * span.max:
        raise Rejected("counts (every split must share out the same cases)")
    counts = []
    for remaining in reversed(range(cell_count)):
        low = max(span.min, total - remaining * span.max)
        high = min(span.max, total - remaining * span.min)
        counts.append(rng.randint(low, high))
        total -= counts[-1]
    return tuple(rng.shuffle_items(counts))


def draw_split(
    rng: SeededRandom, branch_count: int, class_count: int, span: Span, conditions: Collection[str]
) -> Split:
    """Return random counts within `span`, constructed to meet the `conditions` that are rare."""
    if "zero-gain" in conditions:
        base = rng.wholes(min(span.min, 1), rng.randint(1, max(1, span.max)), class_count)
        low, high = max(1, -(-span.min // max(min(base), 1))), span.max // max(*base, 1)
        if low > high:
            raise Rejected("zero-gain")
        factors = [rng.randint(low, high) for _ in range(branch_count)]
        if "equal-sizes" in conditions:
            factors = factors[:1] * branch_count
        return tuple(tuple(factor * count for count in base) for factor in factors)
    cells = rng.wholes(span.min, span.max, branch_count * class_count)
    rows = list(batched(cells, class_count, strict=True))
    if not conditions:
        return tuple(rows)
    if span.min == 0 and "pure-child" in conditions:
        pure_class = rng.randint(0, class_count - 1)
        rows[0] = tuple(count * (index == pure_class) for index, count in enumerate(rows[0]))
    elif span.min == 0 and "empty-class" in conditions:
        rows[0] = tuple(rng.shuffle_items((0, *rows[0][1:])))
    if "equal-sizes" in conditions:
        rows[1:] = [distribute_total(rng, sum(rows[0]), class_count, span) for _ in rows[1:]]
    if "mirrored" in conditions and branch_count > 1:
        return (*rows[:-1], rows[0][::-1])
    return tuple(rng.shuffle_items(rows))


def screen_split(split: Split, conditions: Collection[str]) -> None:
    """Raise `Rejected` if `split` fails one of `conditions`, or has an empty branch or class."""
    for condition in conditions:
        if not CONDITIONS[condition](split):
            raise Rejected(condition)
    if not all(map(any, split)):
        raise Rejected("counts (no branch may be empty)")
    if len(split) > 1 and not all(compute_parent_counts(split)):
        raise Rejected("counts (every class must occur)")


def screen_answer(value: float, interval: NumberInterval | None, places: int) -> None:
    """Raise `Rejected` if `value`, rounded to `places`, lies outside `interval`."""
    if interval and not interval.min <= round_float(value, places) <= interval.max:
        raise Rejected(f"answer: {interval.min:g}..{interval.max:g}")
