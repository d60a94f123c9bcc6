"""Generate the versions of a set.

Each draw derives from the seed, the version, the exercise's id and its occurrence. Collisions are
resolved in an order that does not depend on the bank's, so adding a version or reordering exercises
does not change the other problems.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence, Set
from contextlib import closing
from functools import partial
from itertools import accumulate, pairwise
from math import isclose
from typing import Any, NamedTuple

from msgspec.structs import replace

from quizgen.generation.options import DISTRACTOR_RANGE_CONDITION
from quizgen.generation.sampling import ProblemSampler, build_problem
from quizgen.kinds.kind import Exercise
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.identity import Student
from quizgen.model.stored import Problem, Version, format_version_name
from quizgen.parallel import map_in_order

type AdvanceCallback = Callable[[int], None]  # receives the number of problems just completed
type _VersionData = tuple[str, list[Any]]  # a version's name, and the data of each slot

_FIRST_VERSION = format_version_name(0)


class _Slot(NamedTuple):
    """A position in every version. `occurrence` counts the earlier slots of the same exercise."""

    exercise: Exercise
    occurrence: int


def _iter_slots(exercises: Sequence[Exercise]) -> Iterator[_Slot]:
    counts: Counter[str] = Counter()
    for exercise in exercises:
        yield _Slot(exercise, counts[exercise.spec.id])
        counts[exercise.spec.id] += 1


def _create_problem_builder(
    seed: str, slots: Sequence[_Slot], question_count: int
) -> Callable[[_VersionData], list[Problem]]:
    """Return the function that computes a version's keys and options, in any process."""

    def build_problems(item: _VersionData) -> list[Problem]:
        version_name, data = item
        problems = []
        for index, (exercise, occurrence) in enumerate(slots):
            problem_id = f"{version_name}{index + 1}"
            if index >= question_count:
                problem_id = f"{version_name}-example-{index + 1 - question_count}"
            rng = SeededRandom(seed, version_name, exercise.spec.id, occurrence, "options")
            problems.append(build_problem(exercise, data[index], problem_id, rng))
        return problems

    return build_problems


def _scale_points(problem: Problem, reference: Problem) -> Problem:
    """Return `problem` with the total points of `reference`, if pinned sizes did not give them."""
    total, expected = (sum(part.points for part in each.parts) for each in (problem, reference))
    if isclose(total, expected) or not total:
        return problem
    shares = accumulate(part.points * expected / total for part in problem.parts[:-1])
    limits = [0.0, *(round(share, 2) for share in shares), expected]
    parts = (
        replace(part, points=round(high - low, 9))
        for part, (low, high) in zip(problem.parts, pairwise(limits), strict=True)
    )
    return replace(problem, parts=tuple(parts))


class VersionGenerator:
    """Generates consecutive versions, each with a problem for every exercise and example.

    Problems in `used_fingerprints` recur only when an exercise is exhausted, and those in
    `excluded` never do. With `equal_sizes`, all versions have the same sizes, such as the number of
    branches. With `equal_points`, each problem is worth the same in every version.
    """

    def __init__(
        self,
        seed: str,
        exercises: Sequence[Exercise],
        examples: Sequence[Exercise],
        *,
        used_fingerprints: Set[Hashable] = frozenset(),
        excluded: Set[Hashable],
        equal_sizes: bool,
        equal_points: bool,
    ) -> None:
        self._seed, self._question_count = seed, len(exercises)
        self._excluded, self._equal_points = set(excluded), equal_points
        self._slots = list(_iter_slots([*exercises, *examples]))
        used = set(used_fingerprints)
        self._samplers = {each.spec.id: ProblemSampler(each, used) for each, _ in self._slots}
        priorities = [(not e.is_fixed, occurrence, e.spec.id) for e, occurrence in self._slots]
        self._sampling_order = sorted(range(len(priorities)), key=priorities.__getitem__)
        self._sizes = [self._sample_sizes(slot) if equal_sizes else {} for slot in self._slots]
        self._first_version: Version | None = None

    def match_points(self, first_version: Version) -> None:
        """Make later versions worth the same as `first_version`, which is from an earlier run."""
        self._first_version = first_version
        for index, problem in enumerate(first_version.problems):
            exercise, occurrence = self._slots[index]
            if self._equal_points and exercise.part_count_sizes:
                pinned = {**self._sizes[index], **exercise.recover_sizes(problem)}
                seed = self._seed, first_version.name, exercise.spec.id, occurrence
                ProblemSampler(exercise).sample_data(rng := SeededRandom(*seed, pinned=pinned))
                self._record_part_count(index, rng)

    def generate_versions(
        self,
        start_index: int,
        students: Sequence[Student | None],
        *,
        workers: int | None,
        advance: AdvanceCallback = lambda problem_count: None,
    ) -> list[Version]:
        """Return a version for each of `students`, named from `start_index` on.

        A version's data depends on the earlier versions, so this process samples it. Keys and
        options do not, so `workers` processes compute them meanwhile.
        """
        names = [format_version_name(start_index + index) for index in range(len(students))]
        count = self._question_count
        results = map_in_order(
            partial(_create_problem_builder, self._seed, self._slots, count),
            ((name, self._sample_version_data(name)) for name in names),
            problems_per_item=len(self._slots),
            workers=workers,
        )
        versions = []
        with closing(results):
            for name, student, problems in zip(names, students, results, strict=True):
                advance(count)
                questions, examples = tuple(problems[:count]), tuple(problems[count:])
                if self._equal_points and self._first_version:
                    references = self._first_version.problems
                    questions = tuple(map(_scale_points, questions, references, strict=False))
                versions.append(Version(name, questions, student, examples))
                self._first_version = self._first_version or versions[0]
        return versions

    def iter_notes(self) -> Iterator[str]:
        for exercise_id, sampler in self._samplers.items():
            if sampler.is_exhausted:
                count, is_expected = sampler.distinct_count, sampler.exercise.has_small_pool
                after = f" after {count:,} new problems" if count else ""
                remedy = "" if is_expected else " Widen its ranges to avoid that."
                yield (
                    f"Exercise '{exercise_id}' ran out{after}, so some versions repeat each "
                    f"other.{remedy}"
                )
            if DISTRACTOR_RANGE_CONDITION in sampler.waived_conditions:
                yield (
                    f"In exercise '{exercise_id}' the key is always too near an end of its "
                    "possible range to have options on both sides. Widen its ranges, or ask for "
                    "more places."
                )

    def _sample_sizes(self, slot: _Slot) -> dict[str, int]:
        """Return the sizes that all versions share. A trial draw shows that they can be met."""
        rng = SeededRandom(self._seed, "shape", slot.exercise.spec.id, slot.occurrence)
        ProblemSampler(slot.exercise).sample_data(rng)
        return rng.sizes

    def _record_part_count(self, index: int, rng: SeededRandom) -> None:
        """Give later versions the sizes in `rng` that decide the part count of slot `index`."""
        names = self._slots[index].exercise.part_count_sizes
        self._sizes[index] |= {name: size for name, size in rng.sizes.items() if name in names}

    def _sample_version_data(self, name: str) -> list[Any]:
        """Return the data of each slot. No problem's solution reveals another of this version."""
        data: list[Any] = [None] * len(self._slots)
        revealed: set[Hashable] = set()
        for index in self._sampling_order:
            exercise, occurrence = self._slots[index]
            exercise_id = exercise.spec.id
            rng = SeededRandom(self._seed, name, exercise_id, occurrence, pinned=self._sizes[index])
            data[index] = self._samplers[exercise_id].sample_data(rng, self._excluded)
            if name == _FIRST_VERSION and self._equal_points:
                self._record_part_count(index, rng)
            fingerprints = set(exercise.get_revealed_fingerprints(data[index])) - self._excluded
            revealed |= fingerprints
            self._excluded |= fingerprints
        self._excluded -= revealed
        return data
