"""Generate a set from a bank, or add versions to a set."""

import dataclasses
import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from quizgen.errors import ArgumentError, BankError, suggest_name
from quizgen.generation.sampling import ExhaustedError, ProblemSampler
from quizgen.generation.versions import AdvanceCallback, VersionGenerator
from quizgen.kinds import load_catalog, load_exercise, load_exercises, store_exercise
from quizgen.kinds.kind import Exercise
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.identity import Student
from quizgen.model.stored import ExcludedProblems, Problem, QuizSet, SheetSettings
from quizgen.text.catalog import MessageCatalog

MAX_PROBLEMS = 300_000
COMMON_SECTIONS = ("common", "marking", "mistakes", "sheet")


def filter_exercises(exercises: Sequence[Exercise], ids: Sequence[str]) -> list[Exercise]:
    """Return the exercises that have these `ids`, in their original order, or all if no ids."""
    known_ids = [exercise.spec.id for exercise in exercises]
    if messages := [
        f"The bank has no exercise '{name}'. {suggest_name(name, known_ids)}"
        for name in ids
        if name not in known_ids
    ]:
        raise ArgumentError(*messages, code="unknown-exercise")
    return [exercise for exercise in exercises if not ids or exercise.spec.id in ids]


@dataclass(frozen=True)
class Bank:
    look: SheetSettings
    exercises: list[Exercise]
    examples: list[Exercise]
    catalog: MessageCatalog
    notes: tuple[str, ...] = ()  # on how the files that the bank names were read

    def select_exercises_by_id(self, ids: Sequence[str]) -> Bank:
        """Return the bank with only these exercises, if any. A named example becomes a question."""
        if not ids:
            return self
        exercises = filter_exercises([*self.exercises, *self.examples], ids)
        examples = [example for example in self.examples if example not in exercises]
        return dataclasses.replace(self, exercises=exercises, examples=examples)


class GeneratedSet(NamedTuple):
    quizset: QuizSet
    notes: list[str]


def _expand_repeats(exercises: Sequence[Exercise]) -> list[Exercise]:
    return [exercise for exercise in exercises for _ in range(exercise.spec.repeat)]


def select_exercises(
    exercises: Sequence[Exercise], count: int | None, avoid: Set[Hashable] = frozenset()
) -> list[Exercise]:
    """Return the exercise of each of a version's `count` problems, in rotation.

    An exercise that is fixed or has a small pool leaves the rotation when it has no new problem.
    `avoid` holds the fingerprints of excluded problems.
    """
    selected: list[Exercise] = []
    excluded, rng = set(avoid), SeededRandom()

    def has_new_problem(exercise: Exercise) -> bool:
        if not (exercise.is_fixed or exercise.has_small_pool):
            return True
        if exercise.is_fixed and (exercise in selected or not avoid):
            return exercise not in selected
        try:
            data = ProblemSampler(exercise).sample_data(rng, excluded)
        except ExhaustedError:
            return False
        excluded.add(exercise.get_fingerprint(data))
        return avoid.isdisjoint(exercise.get_revealed_fingerprints(data))

    rotation = _expand_repeats(exercises)
    while rotation and len(selected) < (count or 1):
        start = len(selected)
        for exercise in rotation:
            if len(selected) != count and has_new_problem(exercise):
                selected.append(exercise)
        rotation = selected[start:]
    if not selected:
        message = "Every problem of the bank is in the set to avoid, so none is left."
        raise BankError(message, code="too-few-problems")
    if count and len(selected) < count:
        message = f"`count={count}` is too many: these exercises have {len(selected)} in all."
        raise ArgumentError(message, code="too-few-problems")
    return selected


def _describe_shortfalls(
    exercises: Sequence[Exercise], selected: Sequence[Exercise], count: int | None
) -> Iterator[str]:
    selected_counts = Counter(selected)
    for exercise, expected in Counter(_expand_repeats(exercises)[:count]).items():
        if not selected_counts[exercise]:
            yield f"Exercise '{exercise.spec.id}' is left out: all its problems are used already."
        elif selected_counts[exercise] < expected:
            yield f"Exercise '{exercise.spec.id}' has too few problems to come {expected} times."


def describe_problems(quizset: QuizSet) -> ExcludedProblems:
    """Return what another set needs in order to keep this set's problems out of its versions."""
    unique: dict[str, dict[bytes, dict[str, Any]]] = {}
    for version in quizset.versions:
        for problem in version.problems:
            encoded = msgspec.json.encode(problem.data)
            unique.setdefault(problem.exercise, {})[encoded] = problem.data
    data = {exercise_id: list(problems.values()) for exercise_id, problems in unique.items()}
    return ExcludedProblems(quizset.id, quizset.exercises, data)


def exclude_problems(quizset: QuizSet, others: Iterable[ExcludedProblems]) -> QuizSet:
    """Return the set with `others` added to the problems that its later versions avoid."""
    by_id = {other.set_id: other for other in (*quizset.excluded, *others)}
    by_id.pop(quizset.id, None)
    return replace(quizset, excluded=tuple(by_id.values()))


def _iter_data(
    problems: ExcludedProblems, catalog: MessageCatalog
) -> Iterator[tuple[Exercise, Any]]:
    for stored in problems.exercises:
        exercise = load_exercise(stored, catalog)
        for data in problems.data.get(stored.id, ()):
            problem = Problem(problems.set_id, stored.id, stored.kind, data, ())
            yield exercise, exercise.load_data(problem)


def _collect_revealed(sets: Iterable[ExcludedProblems], catalog: MessageCatalog) -> set[Hashable]:
    return {
        fingerprint
        for problems in sets
        for exercise, data in _iter_data(problems, catalog)
        for fingerprint in exercise.get_revealed_fingerprints(data)
    }


def _validate_size(version_count: int, problem_count: int) -> None:
    if version_count * problem_count > MAX_PROBLEMS:
        raise ArgumentError(
            f"{version_count:,} versions of {problem_count:,} problems are too many. A set holds "
            f"at most {MAX_PROBLEMS:,} problems.",
            code="too-many-problems",
        )


def _derive_seed(seed: str, practice: bool) -> str:
    """Return the generator's seed. A practice set must differ from papers of the same `seed`."""
    return f"{seed}\0practice" if practice else seed


def generate_set(
    bank: Bank,
    seed: str,
    students: Sequence[Student | None] = (None,),
    *,
    count: int | None = None,
    avoid: Sequence[ExcludedProblems] = (),
    practice: bool = False,
    advance: AdvanceCallback = lambda problem_count: None,
    workers: int | None = None,
) -> GeneratedSet:
    """Return a set with a version of `count` problems for each student, or for each None."""
    _validate_size(len(students), count or len(_expand_repeats(bank.exercises)))
    excluded = _collect_revealed(avoid, bank.catalog)
    selected = select_exercises(bank.exercises, count, excluded)
    derived_seed = _derive_seed(seed, practice)
    generator = VersionGenerator(
        derived_seed,
        selected,
        bank.examples,
        excluded=excluded,
        equal_sizes=any(students),
        equal_points=not practice,
    )
    versions = generator.generate_versions(0, students, workers=workers, advance=advance)
    exercises = list(dict.fromkeys([*selected, *bank.examples]))
    stored = tuple(map(store_exercise, exercises))
    identity = msgspec.json.encode([derived_seed, bank.look, stored, versions[0].problems])
    sections = [name for exercise in exercises for name in exercise.catalog_sections]
    quizset = QuizSet(
        seed=seed,
        id=hashlib.sha256(identity).hexdigest()[:6].upper(),
        look=bank.look,
        exercises=stored,
        wording=bank.catalog.take_snapshot([*COMMON_SECTIONS, *sections]),
        versions=tuple(versions),
    )
    shortfalls = _describe_shortfalls(bank.exercises, selected, count)
    return GeneratedSet(quizset, [*bank.notes, *shortfalls, *generator.iter_notes()])


def add_versions(
    quizset: QuizSet,
    students: Sequence[Student | None],
    *,
    practice: bool = False,
    workers: int | None = None,
) -> GeneratedSet:
    """Return the set with a version added for each student. Existing versions do not change."""
    if not students:
        return GeneratedSet(quizset, [])
    exercises, catalog, first = load_exercises(quizset), load_catalog(quizset), quizset.versions[0]
    _validate_size(len(quizset.versions) + len(students), len(first.problems))
    existing = _iter_data(describe_problems(quizset), catalog)
    generator = VersionGenerator(
        _derive_seed(quizset.seed, practice),
        [exercises[problem.exercise] for problem in first.problems],
        [exercises[problem.exercise] for problem in first.examples],
        used_fingerprints={exercise.get_fingerprint(data) for exercise, data in existing},
        excluded=_collect_revealed(quizset.excluded, catalog),
        equal_sizes=bool(first.students),
        equal_points=not practice,
    )
    generator.match_points(first)
    added = generator.generate_versions(len(quizset.versions), students, workers=workers)
    extended = replace(quizset, versions=(*quizset.versions, *added))
    return GeneratedSet(extended, list(generator.iter_notes()))
