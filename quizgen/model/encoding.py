"""Convert a set to and from the bytes of `set.json`."""

import codecs

import msgspec

from quizgen.errors import StorageError
from quizgen.model.stored import SET_FORMAT, QuizSet

SET_FILE = "set.json"


class _SetHeader(msgspec.Struct):
    format: int


def encode_set(quizset: QuizSet) -> bytes:
    """Return the content of `set.json`: compact JSON with one line for each problem."""
    # A quote inside a JSON string is escaped, so these match only the structure.
    text = msgspec.json.encode(quizset)
    for before, after in ((b",", b'"wording":{'), (b'"problems":[', b"{"), (b"]},", b'{"id":"')):
        text = text.replace(before + after, before + b"\n" + after)
    return text + b"\n"


def parse_set(content: bytes, name: str) -> QuizSet:
    """Decode a set and validate its structure. `name` is the file name for diagnostics."""
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        set_format = msgspec.json.decode(content, type=_SetHeader).format
        if set_format > SET_FORMAT:
            raise StorageError(
                f"The set is in format {set_format}, and this quizgen reads up to format "
                f"{SET_FORMAT}. Install a newer quizgen.",
                code="newer-format",
                location=name,
            )
        quizset = msgspec.json.decode(content, type=QuizSet)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise make_corrupt_set_error(name, str(error)) from None
    if cause := _find_corruption(quizset):
        raise make_corrupt_set_error(name, cause)
    return quizset


def make_corrupt_set_error(name: str, cause: str) -> StorageError:
    return StorageError(
        f"The set is damaged: {cause}. Restore a copy, or generate it again with the same bank "
        "and seed and with `force=True`.",
        code="corrupt-set",
        location=name,
    )


def _find_corruption(quizset: QuizSet) -> str | None:
    exercise_ids = {exercise.id for exercise in quizset.exercises}
    if not quizset.versions or not all(version.problems for version in quizset.versions):
        return "a version has no problems"
    for version in quizset.versions:
        for problem in version.problems + version.examples:
            if problem.exercise not in exercise_ids:
                return f"the exercise of problem {problem.id} is missing"
            if not problem.parts or not all(part.has_valid_key for part in problem.parts):
                return f"a key of problem {problem.id} is missing"
            if not all(part.id.startswith(problem.id) for part in problem.parts):
                return f"a part of problem {problem.id} is misnamed"
    return None
