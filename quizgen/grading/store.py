"""What grading keeps between runs: every response that was read, the options and the marks."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

import msgspec
from msgspec import Struct, structs

from quizgen.errors import QuizgenError, StorageError
from quizgen.grading.format1 import FORMAT1_FILES, has_solutions, restore_source
from quizgen.grading.gradebook import GradebookOptions
from quizgen.model.responses import ResponseSource, Submission
from quizgen.model.results import MarkChange, MarkedStudent
from quizgen.model.stored import CustomTemplates, QuizSet
from quizgen.readers.sources import InputFile

RECORD_FILE = "marks.json"
STORE_FILE = "responses.json"
STORE_FORMAT: Final = 2  # format 1 had no store: its responses are in marks.csv


class ResponseStore(Struct, frozen=True, kw_only=True):
    """The content of responses.json."""

    format: int = STORE_FORMAT
    set_id: str
    sources: tuple[ResponseSource, ...] = ()  # in the order that they were read
    superseded: tuple[Submission, ...] = ()  # an archive of the rows that an edit corrected
    solutions: bool = False
    templates: CustomTemplates | None = None
    gradebook: GradebookOptions | None = None


class _StoreHeader(Struct):
    format: int


class MarkRecord(Struct, frozen=True):
    """The content of marks.json."""

    set: str
    marks: dict[str, dict[str, tuple[float, float]]]  # (score, out of) by student id and part id
    adjustments: str = ""  # the path of the adjustments file, if it is not beside the results


class GradingState(NamedTuple):
    store: ResponseStore
    record: MarkRecord | None = None  # None before the first run


def create_state(quizset: QuizSet) -> GradingState:
    return GradingState(ResponseStore(set_id=quizset.id, templates=quizset.templates))


def encode_state(state: GradingState) -> dict[str, bytes]:
    """Return the content of the state's files by their names."""
    values = {RECORD_FILE: state.record, STORE_FILE: state.store}
    return {name: msgspec.json.encode(value) for name, value in values.items() if value}


def load_state(
    quizset: QuizSet,
    read_file: Callable[[str], InputFile | None],
    feedback_pages: Iterable[bytes] = (),
    *,
    replace: bool = False,
) -> GradingState:
    """Decode the state in earlier results, whose files `read_file` returns by name.

    `feedback_pages` is read only for results of format 1. Raise StorageError if a file is corrupt
    or of another set, unless `replace` is true: that keeps only the options and the marks.
    """
    store, record = create_state(quizset)
    try:
        if file := read_file(RECORD_FILE):
            record = _decode_record(file, quizset.id)
        if file := read_file(STORE_FILE):
            store = _decode_store(file, quizset.id)
        elif record:
            source = restore_source(quizset, record.marks, *map(read_file, FORMAT1_FILES))
            solutions = has_solutions(quizset, feedback_pages)
            store = structs.replace(store, sources=(source,), solutions=solutions)
    except QuizgenError:
        if not replace:
            raise
    if replace:
        store = structs.replace(store, sources=(), superseded=())
    return GradingState(store, record)


def _decode_record(file: InputFile, set_id: str) -> MarkRecord:
    remedy = "Move it away, or choose another `out=...`."
    record = _decode_json(file, MarkRecord, remedy)
    if record.set != set_id:
        message = f"This file holds the marks of another set, {record.set}. {remedy}"
        raise StorageError(message, code="different-set", location=file.name)
    return record


def _decode_store(file: InputFile, set_id: str) -> ResponseStore:
    remedy = "Restore a copy, or grade all the files again with `replace=True`."
    if (format := _decode_json(file, _StoreHeader, remedy).format) > STORE_FORMAT:
        message = (
            f"This file is in format {format}, and this quizgen reads up to format {STORE_FORMAT}. "
            "Install a newer quizgen."
        )
        raise StorageError(message, code="newer-format", location=file.name)
    store = _decode_json(file, ResponseStore, remedy)
    if store.set_id != set_id:
        message = f"This file holds the responses of another set, {store.set_id}."
        message += " Choose another `out=...`."
        raise StorageError(message, code="different-set", location=file.name)
    return store


def _decode_json[Value](file: InputFile, value_type: type[Value], remedy: str) -> Value:
    try:
        return msgspec.json.decode(file.content, type=value_type)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        message = f"This file is damaged: {error}. {remedy}"
        raise StorageError(message, code="corrupt-results", location=file.name) from None


def collect_marks(students: Iterable[MarkedStudent]) -> dict[str, dict[str, tuple[float, float]]]:
    return {s.id: {part.id: (part.score, part.out_of) for part in s.list_parts()} for s in students}


def find_changes(record: MarkRecord, students: Sequence[MarkedStudent]) -> list[MarkChange]:
    """Return each mark of `students` that differs from `record`, and each that has gone."""
    marks, students_by_id = collect_marks(students), {student.id: student for student in students}
    changes = []
    for id in marks | record.marks:
        before, after = record.marks.get(id, {}), marks.get(id, {})
        if before != after:
            parts = students_by_id[id].list_parts() if after else ()
            verdicts = {part.id: part.verdict for part in parts}
            changes += [
                MarkChange(id, part, before.get(part), after.get(part), verdicts.get(part, ""))
                for part in after | before
                if before.get(part) != after.get(part)
            ]
    return changes
