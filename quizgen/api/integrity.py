"""Load a stored set, and refuse one whose data no longer gives its keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import isclose

from quizgen.arguments import PathLike
from quizgen.errors import QuizgenError
from quizgen.model.encoding import SET_FILE, make_corrupt_set_error, parse_set
from quizgen.model.stored import Part, Problem, QuizSet
from quizgen.parallel import map_in_order
from quizgen.storage import find_set_file, is_unmodified, read_set
lazy from quizgen.kinds import list_builtin_kinds, load_exercises
lazy from quizgen.kinds.kind import Exercise
lazy from quizgen.model.labels import find_part
lazy from quizgen.presentation import build_question


def decode_set(content: bytes, *, name: str = SET_FILE, workers: int | None = None) -> QuizSet:
    """Return the set that `encode_set` gave as `content`. `name` is the file in diagnostics.

    Every key is computed again. Raises StorageError if the content is corrupt or a key differs.
    """
    quizset = parse_set(content, name)
    _verify_keys(quizset, name, None, workers)
    return quizset


def load_set(path: PathLike, *, part_id: str | None = None, workers: int | None = None) -> QuizSet:
    """Read a set, and verify its keys unless the file is as quizgen wrote it.

    With `part_id`, such as `A3b`, only that part's problem is verified.
    """
    quizset = read_set(file := find_set_file(path))
    if not is_unmodified(file):
        _verify_keys(quizset, str(file), part_id, workers)
    return quizset


def _verify_keys(quizset: QuizSet, name: str, part_id: str | None, workers: int | None) -> None:
    groups = [version.problems + version.examples for version in quizset.versions]
    if part_id is not None:
        groups = [find_part(quizset, part_id)[:1]]
    create_verifier = partial(_create_verifier, quizset)
    causes = map_in_order(
        create_verifier, groups, problems_per_item=len(groups[0]), workers=workers
    )
    if cause := next(filter(None, causes), None):
        raise make_corrupt_set_error(name, cause)


def _create_verifier(quizset: QuizSet) -> Callable[[Sequence[Problem]], str | None]:
    exercises = load_exercises(quizset)
    # A plug-in kind with other rules may compute other keys, and the stored ones still hold.
    for stored in quizset.exercises:
        is_plugin = stored.kind not in list_builtin_kinds()
        if is_plugin and stored.rules != exercises[stored.id].rules_version:
            del exercises[stored.id]
    return partial(_find_mismatch, exercises)


def _find_mismatch(exercises: Mapping[str, Exercise], problems: Sequence[Problem]) -> str | None:
    """Describe the first of `problems` whose stored data does not give its stored keys."""
    for problem in problems:
        if (exercise := exercises.get(problem.exercise)) is None:
            continue
        try:
            data = exercise.load_data(problem)
            parts = exercise.parts(data)
            build_question(exercise, problem)
        except QuizgenError as error:
            return str(error).rstrip(".")
        except Exception:  # a kind's code assumes data that it could have drawn
            return f"problem {problem.id} has data that its kind cannot produce"
        if len(parts) != len(problem.parts):
            return f"the data of problem {problem.id} no longer gives {len(problem.parts)} parts"
        for stored, part in zip(problem.parts, parts, strict=True):
            if not (_has_same_key(stored, part) and _has_correct_options(exercise, data, stored)):
                return f"the data of problem {problem.id} no longer gives the key of {stored.id}"
    return None


def _has_same_key(stored: Part, computed: Part) -> bool:
    if stored.answer and computed.answer:
        if stored.answer.rounded != computed.answer.rounded:
            return False
        if not isclose(stored.answer.value, computed.answer.value, abs_tol=1e-12):
            return False
    elif stored.answer or computed.answer:
        return False
    return (stored.accepted, stored.intervals) == (computed.accepted, computed.intervals)


def _has_correct_options(exercise: Exercise, data: object, part: Part) -> bool:
    """Return whether the options that are stored as correct are those that hold the key."""
    if not part.options:
        return True
    if part.options[0].ref:
        is_correct = {choice.id: choice.correct for choice in exercise.get_choices(data, part)}
        return all(
            is_correct.get(option.ref, option.correct) == option.correct for option in part.options
        )
    if part.answer:
        keys = {part.answer.rounded}
    else:  # any one set of names, or the order of all of them
        order = [name for names in part.accepted for name in names]
        keys = {", ".join(names) for names in (*part.accepted, order)}
    return all(option.text in keys for option in part.options if option.correct)
