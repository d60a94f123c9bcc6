"""Wrong options for a number, chosen so that no pattern among the options identifies the key.

Whatever a student can see without the question is drawn first, independently of the key: its rank,
the order of the gaps between neighbouring options, and its role in any relation such as a ratio.
Mistakes are then offered where they fit that pattern, and fillers take the other positions.
Integer values here are in units of the last decimal place.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from msgspec import Struct

from quizgen.generation.relations import Relation, find_relation, find_sums
from quizgen.kinds.kind import Bounds, Slip
from quizgen.maths.rounding import format_scaled_int, round_to_scaled_int
from quizgen.maths.seeded_random import SeededRandom

_UNBOUNDED = 10**30
_MAX_RESULT = 1e30
_PREFERRED_GAP = 10
_PAIRING_ATTEMPTS = 8
_MAX_DENOMINATOR = 60  # a decimal with a greater one is not recognised as a fraction
# How often the options are pairs under a mistake's relation. The rate is high only for the
# likeliest mistake, and only if the key is as plausible as its target as it is as its source.
_SYMMETRIC_PAIRING_RATE = 0.9
_PAIRING_RATE = 0.3


class DistractorRange(NamedTuple):
    """The key, the least and greatest possible values, and the least gap between options.

    `min_gap` is how far `gap` may be narrowed for a key near `low` or `high`.
    """

    key: int
    low: int
    high: int
    gap: int
    min_gap: int

    def reduce_gap(self, option_count: int) -> DistractorRange:
        """Return the range with a `gap` that lets the key take every rank, if `min_gap` allows."""
        gap = min(self.key - self.low, self.high - self.key) // (option_count - 1)
        return self._replace(gap=gap) if self.min_gap <= gap < self.gap else self

    def get_ranks(self, option_count: int) -> range:
        """Return the possible numbers of options below the key."""
        return range(
            max(0, option_count - 1 - (self.high - self.key) // self.gap),
            min(option_count - 1, (self.key - self.low) // self.gap) + 1,
        )


def compute_distractor_range(
    value: float, bounds: Bounds, places: int, tolerance: float, option_count: int
) -> DistractorRange:
    """Return the range around `value`. The gap is 10 units, or less if few values are possible."""
    key = round_to_scaled_int(value, places)
    low, high = -_UNBOUNDED, _UNBOUNDED
    if bounds.low is not None:
        low = min(key, round_to_scaled_int(float(bounds.low), places))
    if bounds.high is not None:
        high = max(key, round_to_scaled_int(float(bounds.high), places))
    gap = min(_PREFERRED_GAP, (high - low) // (10 * option_count)) if places else 1
    min_gap = max(min(gap, 2), round_to_scaled_int(float(tolerance), places) + 1)
    return DistractorRange(key, low, high, max(gap, min_gap), min_gap)


def _compute_step(value: float, places: int) -> int:
    """Return the greatest power of ten, in units, that divides `value` exactly."""
    scaled = value * 10**places
    count, step = round(scaled), 1
    if abs(scaled - count) > 1e-6:
        return 1
    if not count:
        return int(10**places)
    while not count % (10 * step):
        step *= 10
    return step


def _compute_denominator(value: float) -> int:
    """Return the denominator of `value` in lowest terms, capped at `_MAX_DENOMINATOR`."""
    remainder, previous, denominator = value % 1, 0, 1
    while denominator < _MAX_DENOMINATOR and remainder > 1e-7:  # a continued fraction
        term = int(1 / remainder + 1e-7)
        remainder = 1 / remainder - term
        previous, denominator = denominator, term * denominator + previous
    return min(denominator, _MAX_DENOMINATOR)


class _Candidate(Struct, gc=False):
    """A mistake's result, in units and unrounded."""

    value: int
    unrounded: float
    mistakes: tuple[str, ...]


class DistractorSampler:
    """Draws the wrong options of one part.

    With `is_listed`, the author chose the mistakes, so even an impossible or unusually round
    result is offered. Otherwise it is not, because a student could eliminate it on sight.
    """

    def __init__(
        self,
        key: float,
        value_range: DistractorRange,
        option_count: int,
        places: int,
        rng: SeededRandom,
        *,
        is_listed: bool,
    ) -> None:
        self.unrounded_key, self.option_count = key, option_count
        self.places, self.rng, self.is_listed = places, rng, is_listed
        value_range = value_range.reduce_gap(option_count)
        self.key, self.low, self.high, self.gap, _ = value_range
        if ranks := value_range.get_ranks(option_count):
            self.rank = rng.choice(ranks)
        else:  # too few values are possible, so the options continue above the upper bound
            self.rank = min((self.key - self.low) // self.gap, option_count - 1)
            self.high = self.key + option_count * self.gap
        self.denominator = _compute_denominator(key)
        self.key_step = self.step = _compute_step(key, places)
        while self.step > 1 and not self._has_space(self.step):
            self.step //= 10

    def _has_space(self, gap: int) -> bool:
        above_count = self.option_count - 1 - self.rank
        return self.low <= self.key - self.rank * gap and self.key + above_count * gap <= self.high

    def _limit_to_side_of_one(self) -> None:
        """Make 1 a bound, if that leaves space for the options.

        Many mistakes give a value below 1 whatever the key is, which would identify a key above 1.
        """
        one, limits = 10**self.places, (self.low, self.high)
        if self.key >= one:
            self.low = max(self.low, one)
        else:
            self.high = min(self.high, one)
        if not self._has_space(max(self.gap, self.step)):
            self.low, self.high = limits

    def sample_options(
        self, slips: Iterable[Slip], get_paired_slips: Callable[[], Iterable[Slip]]
    ) -> list[tuple[str, str | None]]:
        """Return the text and the mistake of each wrong option. `slips` has the likeliest first.

        `get_paired_slips` is slow, and is called only if single mistakes are scarce.
        """
        candidates = self._build_candidates(slips)
        if len(candidates) < 2 * self.option_count:
            candidates += self._build_candidates(get_paired_slips())
        if self.is_listed:
            listed = [c.value for c in candidates if len(c.mistakes) == 1]
            self.low, self.high = min([self.low, *listed]), max([self.high, *listed])
        elif self.rng.randint(0, 1):  # a zero, or a value across 1, is easy to eliminate
            candidates = [c for c in candidates if c.value]
            self._limit_to_side_of_one()
        possible = [c for c in candidates if self.low <= c.value <= self.high]
        values = self._sample_pairs(possible) or self._sample_spaced(possible)
        mistakes = {candidate.value: candidate.mistakes for candidate in reversed(candidates)}
        return [
            (format_scaled_int(value, self.places), "+".join(mistakes.get(value, ())) or None)
            for value in values
            if value != self.key
        ]

    def _build_candidates(self, slips: Iterable[Slip]) -> list[_Candidate]:
        key, gap, places = self.key, self.gap, self.places
        return [
            _Candidate(value, answer, mistakes)
            for mistakes, answer in slips
            if not isinstance(answer, tuple) and abs(answer) < _MAX_RESULT
            if abs((value := round_to_scaled_int(answer, places)) - key) >= gap
        ]

    def _is_inconspicuous(self, candidate: _Candidate, likeliest: _Candidate) -> bool:
        """Return whether `candidate` is in no relation to the key, and is about as round.

        Among four options or more, `likeliest` may differ in roundness, since eliminating one
        option gains little.
        """
        if find_relation(self.unrounded_key, candidate.unrounded):
            return False
        if self.is_listed or (candidate is likeliest and self.option_count > 3):
            return True
        return (
            _compute_step(candidate.unrounded, self.places) == self.key_step
            and 1 / 2 < _compute_denominator(candidate.unrounded) / self.denominator < 2
        )

    def _choose_relation(self, candidates: Sequence[_Candidate]) -> Relation | None:
        """Return the relation of a likely mistake to the key, for a random share of problems."""
        key, draw = self.unrounded_key, self.rng.random()
        relations = (find_relation(key, candidate.unrounded) for candidate in candidates)
        if draw < _PAIRING_RATE:
            return self.rng.choice(list(islice(filter(None, relations), 2)) or [None])
        relation = next(relations, None)
        if not relation or relation.is_reflection or draw >= _SYMMETRIC_PAIRING_RATE:
            return None
        is_symmetric = self.low <= relation.inverse(key) * 10**self.places <= self.high
        return relation if is_symmetric else None

    def _sample_filler(self, origin: int, direction: int, minimum: int, maximum: int) -> int:
        """Return a value in that range of distances from `origin`, about as round as the key."""
        low, high = sorted((origin + direction * minimum, origin + direction * maximum))
        if 1 < self.denominator < _MAX_DENOMINATOR:
            scale = 10**self.places
            for denominator in self._list_denominators():
                first, last = -(-low * denominator // scale), high * denominator // scale
                start = self.rng.randint(first, last)
                for numerator in chain(range(start, last + 1), range(first, start)):
                    if math.gcd(numerator, denominator) == 1:
                        return int((2 * numerator * scale + denominator) // (2 * denominator))
        step = self.step
        while -(-low // step) > high // step:
            step //= 10
        return step * self.rng.randint(-(-low // step), high // step)

    def _list_denominators(self) -> list[int]:
        """Return denominators for a filler, with those nearest the key's first."""
        if self.step > 1:  # a key with trailing zeros needs fillers with trailing zeros
            return [self.denominator]
        limit = min(2 * self.denominator, _MAX_DENOMINATOR)
        similar = self.rng.shuffle_items(range(self.denominator // 2 + 1, limit))
        return [self.denominator, *similar, *range(limit, _MAX_DENOMINATOR)]

    def _compute_spacing(self) -> int:
        """Return a plausible distance between neighbouring options."""
        size = abs(self.key) or 10**self.places
        fraction = min(size, 10**self.places // self.denominator)
        is_fraction = 1 < self.denominator < _MAX_DENOMINATOR
        return int(max(size // 5, fraction * is_fraction, 4 * max(self.gap, self.step)))

    def _sample_pairs(self, candidates: Sequence[_Candidate]) -> list[int]:
        """Return options that are all pairs under one mistake's relation, or an empty list.

        The key is as often the target of its pair as the source. With an odd `option_count`, it is
        as often unpaired as any other option.
        """
        rng, key, scale = self.rng, self.key, 10**self.places
        if not (relation := self._choose_relation(candidates)):
            return []
        transform = rng.choice((relation.forward, relation.inverse))
        pair_count, unpaired_count = divmod(self.option_count, 2)
        initial = [key]
        if rng.randint(1, self.option_count) > unpaired_count:
            initial.append(round_to_scaled_int(transform(self.unrounded_key), self.places))
            if self.rank == (0 if initial[1] < key else self.option_count - 1):
                return []
            pair_count -= 1
        else:
            unpaired_count = 0
        radius = 2 * self._compute_spacing()
        below, above = min(radius, key - self.low), min(radius, self.high - key)
        companions = (c for c in candidates[:4] if self._is_inconspicuous(c, candidates[0]))
        for _ in range(_PAIRING_ATTEMPTS):
            values, sources = initial.copy(), list(islice(companions, 1))
            for index in range(pair_count + unpaired_count):
                if sources:
                    source = sources.pop().unrounded
                else:
                    source = self._sample_filler(key, 1, -below, above) / scale
                values.append(round_to_scaled_int(source, self.places))
                if index < pair_count:
                    values.append(round_to_scaled_int(transform(source), self.places))
            values.sort()
            if self._is_valid(values):
                return values
        return []

    def _is_valid(self, values: list[int]) -> bool:
        return (
            values[self.rank] == self.key
            and self.low <= values[0]
            and values[-1] <= self.high
            and all(high - low >= self.gap for low, high in pairwise(values))
        )

    def _sample_spaced(self, candidates: Sequence[_Candidate]) -> list[int]:
        """Return options that are in no relation, and whose gaps are in a random order of size.

        They are added outwards from the key, starting on the side of the likeliest mistake.
        """
        rank, gap_count = self.rank, self.option_count - 1
        min_gap = max(self.gap, self.step)
        order = self.rng.shuffle_items(range(gap_count))  # gap indices, from narrowest to widest
        gaps: dict[int, int] = {}
        values = [self.key]
        selected: list[_Candidate] = []
        sides = [(-1, range(rank - 1, -1, -1)), (1, range(rank, gap_count))]
        if candidates[0].value > self.key if candidates else self.rng.randint(0, 1):
            sides.reverse()
        for direction, indices in sides:
            origin = self.key
            for index in indices:
                minimum, maximum = self._compute_gap_limits(index, order, gaps, min_gap)
                for candidate in candidates:
                    if (
                        minimum <= direction * (candidate.value - origin) <= maximum
                        and self._is_inconspicuous(candidate, candidates[0])
                        and not _is_related(candidate, selected, values)
                    ):
                        selected.append(candidate)
                        value = candidate.value
                        break
                else:
                    maximum = min(maximum, max(2 * minimum, self._compute_spacing()))
                    minimum = max(minimum, maximum // 3)  # leaves space for the narrower gaps
                    value = self._sample_filler(origin, direction, minimum, maximum)
                gaps[index] = abs(value - origin)
                values.append(value)
                origin = value
        return values

    def _compute_gap_limits(
        self, index: int, order: Sequence[int], gaps: dict[int, int], min_gap: int
    ) -> tuple[int, int]:
        """Return the range of widths for gap `index` that respects `order` and the unset gaps.

        Gap `i` lies between options `i` and `i + 1`, counted from the smallest.
        """
        space = [self.key - self.low, self.high - self.key]
        wider_counts = [0, 0]  # on each side, the unset gaps that cannot be narrower
        floor, minimum, maximum = min_gap, 0, math.inf
        for other in order:
            side = other >= self.rank
            if other == index:
                minimum = floor
            if other in gaps:
                floor = gaps[other]
                space[side] -= floor
                if minimum:
                    maximum = min(maximum, floor)
            elif minimum and maximum == math.inf:
                wider_counts[side] += 1
            else:
                space[side] -= floor
        for side in (False, True):
            if wider_counts[side]:
                maximum = min(maximum, space[side] // wider_counts[side])
        return minimum, int(maximum)


def _is_related(candidate: _Candidate, selected: Sequence[_Candidate], values: list[int]) -> bool:
    """Return whether `candidate` repeats a mistake in `selected`, or forms a relation or a sum."""
    for other in selected:
        is_repeat = other.mistakes == candidate.mistakes
        if is_repeat or find_relation(other.unrounded, candidate.unrounded):
            return True
    return len(values) > 1 and any(find_sums([*values, candidate.value]))
