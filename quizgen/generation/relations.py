"""Relations between numbers that a student can recognise without reading the question."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

type Transform = Callable[[float], float]


class Relation(NamedTuple):
    """`forward` maps a source value to its target, and `inverse` maps the target back."""

    forward: Transform
    inverse: Transform
    is_reflection: bool = False


def _build_scaling(factor: float) -> Relation:
    return Relation(lambda value: value * factor, lambda value: value / factor)


def _build_reflection(total: float) -> Relation:
    return Relation(lambda value: total - value, lambda value: total - value, is_reflection=True)


def _build_shift(offset: float) -> Relation:
    return Relation(lambda value: value + offset, lambda value: value - offset)


def _compute_square(value: float) -> float:
    return value * abs(value)


def _compute_root(value: float) -> float:
    return math.copysign(math.sqrt(abs(value)), value)


def _hash_ratio(ratio: float) -> int:
    """Return a hash that is equal for ratios that differ only by floating-point error."""
    return round(math.log(ratio) * 1e7)


_FACTORS = (1.5, 4 / 3, math.log(2), math.log10(2), math.log(10), math.pi, math.sqrt(2))
_SCALINGS = {
    _hash_ratio(ratio): _build_scaling(ratio)
    for factor in (*_FACTORS, *range(2, 13), 24, 60, 100, 1000)
    for ratio in (factor, 1 / factor)
}
_REFLECTIONS = {total: _build_reflection(total) for total in (0, 1, 100)}
_SHIFTS = {offset: _build_shift(offset) for offset in (-1, 1)}
_SQUARE = Relation(_compute_square, _compute_root)
_ROOT = Relation(_compute_root, _compute_square)
_EPSILON = 1e-9


def find_relation(source: float, target: float) -> Relation | None:
    """Return the well-known relation that maps the unrounded `source` to `target`, if any."""
    total, offset = source + target, target - source
    if abs(total - round(total)) < _EPSILON and round(total) in _REFLECTIONS:
        return _REFLECTIONS[round(total)]
    if source * target > 0 and (scaling := _SCALINGS.get(_hash_ratio(target / source))):
        return scaling
    if abs(abs(offset) - 1) < _EPSILON:
        return _SHIFTS[round(offset)]
    if abs(source * source - target) < _EPSILON:
        return _SQUARE
    return _ROOT if abs(target * target - source) < _EPSILON else None


def find_sums(values: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Yield triples of `values` whose third is the sum of the others, to within rounding error."""
    for first, second, total in combinations(sorted(values), 3):
        if abs(first + second - total) <= (total > 100):
            yield first, second, total
