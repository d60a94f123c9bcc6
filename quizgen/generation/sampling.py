"""Sample one exercise's problems: new data that meets its conditions, with keys and options."""

from collections import Counter
from collections.abc import Hashable, Sequence, Set
from string import ascii_lowercase
from typing import Any

import msgspec
from msgspec.structs import replace

from quizgen.errors import BankError, KeyPath
from quizgen.generation.options import add_options, check_distractor_range
from quizgen.kinds.kind import Exercise, Rejected
from quizgen.maths.rounding import find_two_digit_places
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.stored import NumericValue, Problem

NONZERO_KEY_CONDITION = "a key that is not zero must not round to zero"
_MAX_ZERO_KEYS = 1000  # rejections in one search; each one computes exact keys
_MAX_CACHED_REJECTIONS = 20_000


class ExhaustedError(BankError):
    """Every problem that the exercise can give is excluded."""

    default_code = "too-few-problems"


def _get_condition_path(exercise: Exercise, condition: str) -> KeyPath:
    """Return the key path of the `condition` of a `Rejected`, if the author wrote that key."""
    key = condition.partition(":")[0]
    if condition in getattr(exercise.spec, "require", ()):
        key = "require"
    return (key,) if key in exercise.spec.model_fields_set else ()


def _make_condition_error(exercise: Exercise, rejections: Sequence[Rejected]) -> BankError:
    counts = Counter(rejection.condition for rejection in rejections)
    (condition, count), *other_counts = counts.most_common(3)
    others = "".join(f", {other_count:,} on '{other}'" for other, other_count in other_counts)
    remedy = "Widen the ranges or drop a condition."
    if condition == NONZERO_KEY_CONDITION:
        remedy = "Ask for more `places`, or change the ranges to give larger answers."
    elif exercise.is_fixed:
        remedy = "Change its fixed numbers."
    return BankError(
        f"Exercise '{exercise.spec.id}' cannot meet '{condition}': "
        f"of {len(rejections):,} draws, {count:,} failed on it{others}. {remedy}",
        code="unmet-condition",
        location=exercise.locate(_get_condition_path(exercise, condition)),
    )


def _find_key_rounded_to_zero(exercise: Exercise, data: Any) -> NumericValue | None:
    """Return a nonzero key of `data`, which has no scenario yet, that rounds to zero."""
    if not exercise.can_have_zero_key(data):
        return None
    keys = (part.answer for part in exercise.parts(exercise.add_scenario(data, SeededRandom())))
    return next((key for key in keys if key and key.value and not float(key.rounded)), None)


class ProblemSampler:
    """Samples data for one exercise, and records how often its ranges repeat or are rejected.

    `used_fingerprints` holds those of earlier problems, and samplers may share it. A problem is
    repeated only after the ranges are exhausted.
    """

    def __init__(self, exercise: Exercise, used_fingerprints: set[Hashable] | None = None) -> None:
        self.exercise = exercise
        self.used_fingerprints = set() if used_fingerprints is None else used_fingerprints
        self.distinct_count = 0
        self.draw_count = 0
        self.is_exhausted = False
        self.rejections: Counter[str] = Counter()  # by condition
        self.waived_conditions: set[str] = set()
        self._is_fixed = exercise.is_fixed
        self._cached_rejections: dict[Hashable, Rejected | None] = {}  # by fingerprint

    def sample_problem(self, rng: SeededRandom) -> Problem:
        """Return a complete problem that belongs to no version."""
        return build_problem(self.exercise, self.sample_data(rng), "A1", rng)

    def sample_data(self, rng: SeededRandom, excluded: Set[Hashable] = frozenset()) -> Any:
        """Return data that reveals no fingerprint in `excluded`, unless the exercise is fixed.

        Raise `ExhaustedError` if all data is excluded, and `BankError` if no draw is accepted.
        """
        data, fingerprint = self._search_data(rng, excluded)
        self.distinct_count += fingerprint not in self.used_fingerprints
        self.used_fingerprints.add(fingerprint)
        return self.exercise.add_scenario(data, rng)

    def _search_data(self, rng: SeededRandom, excluded: Set[Hashable]) -> tuple[Any, Hashable]:
        exercise, max_attempts = self.exercise, self.exercise.max_attempts
        used = frozenset() if self.is_exhausted else self.used_fingerprints
        rejections: list[Rejected] = []
        repeat_count = excluded_count = zero_key_count = 0
        # The last unused problem among n appears about once in n draws. The search for it is
        # capped, or the time would grow faster than the job.
        max_repeats = min(max_attempts // 12, 1000)
        max_repeats += min(2 * self.distinct_count, max_attempts // 6)
        while (
            len(rejections) < max_attempts
            and zero_key_count < _MAX_ZERO_KEYS
            and repeat_count < max_repeats
            and excluded_count < max_repeats + 20 * len(excluded)
        ):
            self.draw_count += 1
            try:
                data = exercise.draw(rng)
            except Rejected as error:
                rejection: Rejected | None = error.with_traceback(None)
            else:
                fingerprint = exercise.get_fingerprint(data)
                if self._is_fixed:
                    self._validate_fixed_keys(data)
                    return data, fingerprint
                if fingerprint in used and fingerprint not in excluded:
                    repeat_count += 1
                    continue
                if excluded and not excluded.isdisjoint(exercise.get_revealed_fingerprints(data)):
                    excluded_count += 1
                    continue
                rejection = self._find_rejection(data, fingerprint)
            if rejection is None:
                return data, fingerprint
            rejections.append(rejection)
            zero_key_count += rejection.condition == NONZERO_KEY_CONDITION
            self.rejections[rejection.condition] += 1
        self._handle_failed_search(rejections, repeat_count, excluded_count)
        return self._search_data(rng, excluded)

    def _handle_failed_search(
        self, rejections: Sequence[Rejected], repeat_count: int, excluded_count: int
    ) -> None:
        """Allow repeats or waive a soft condition, or else raise the cause of the failure."""
        soft_counts = Counter(rejection.condition for rejection in rejections if rejection.soft)
        if repeat_count and (self.distinct_count or not soft_counts):
            self.is_exhausted = True
        elif waivable := soft_counts.keys() - self.waived_conditions:
            self.waived_conditions.add(max(waivable, key=lambda name: (soft_counts[name], name)))
            self._cached_rejections.clear()
        elif excluded_count:
            raise ExhaustedError(
                f"Exercise '{self.exercise.spec.id}' has too few different problems for this "
                "sheet. Widen its ranges, or ask for fewer problems.",
                location=self.exercise.locate(()),
            )
        else:
            raise _make_condition_error(self.exercise, rejections)

    def _find_rejection(self, data: Any, fingerprint: Hashable) -> Rejected | None:
        """Return why `data` is rejected, if it is. The cache helps where narrow ranges repeat."""
        exercise, cache = self.exercise, self._cached_rejections
        if fingerprint in cache:
            return cache[fingerprint]
        rejection = None
        for screen in (exercise.screen, self._check_options, self._check_keys):
            try:
                screen(data)
            except Rejected as error:
                if error.condition not in self.waived_conditions:
                    rejection = error.with_traceback(None)
                    break
        if exercise.screens_by_fingerprint and len(cache) < _MAX_CACHED_REJECTIONS:
            cache[fingerprint] = rejection
        return rejection

    def _check_options(self, data: Any) -> None:
        if self.exercise.spec.style == "choice":
            check_distractor_range(self.exercise, data)

    def _check_keys(self, data: Any) -> None:
        if _find_key_rounded_to_zero(self.exercise, data):
            raise Rejected(NONZERO_KEY_CONDITION)

    def _validate_fixed_keys(self, data: Any) -> None:
        if key := _find_key_rounded_to_zero(self.exercise, data):
            raise BankError(
                f"Exercise '{self.exercise.spec.id}' has the answer {key.value:.2g}, which rounds "
                f"to {key.rounded}, so 0 would be marked correct. Ask for more places, such as "
                f"`places: {find_two_digit_places(key.value)}`, or change its numbers.",
                code="key-rounds-to-zero",
                location=self.exercise.locate(()),
            )


def build_problem(exercise: Exercise, data: Any, problem_id: str, rng: SeededRandom) -> Problem:
    """Return the problem for `data`, with its keys and any options."""
    parts = list(exercise.parts(data))
    for index, part in enumerate(parts):
        letter = ascii_lowercase[index % 26] * (index // 26 + 1) if len(parts) > 1 else ""
        parts[index] = add_options(exercise, data, replace(part, id=problem_id + letter), rng)
    stored_data = msgspec.json.decode(msgspec.json.encode(data))
    return Problem(problem_id, exercise.spec.id, exercise.spec.kind, stored_data, tuple(parts))
