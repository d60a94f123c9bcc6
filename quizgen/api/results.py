"""Grade a class from the content of its files, and render the results. No path is opened."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from quizgen.arguments import ProgressCallback, make_progress_callback, validate_workers
from quizgen.errors import ArgumentError, InputFileError, QuizgenError
from quizgen.grading import grade_sources
from quizgen.grading.gradebook import GradebookOptions, fill_gradebook
from quizgen.grading.response_files import create_source, read_responses
from quizgen.grading.store import (
    RECORD_FILE,
    STORE_FILE,
    GradingState,
    MarkRecord,
    collect_marks,
    create_state,
    encode_state,
    load_state,
)
from quizgen.kinds import describe_rule_changes, load_catalog, load_exercises
from quizgen.model.responses import ResponseSource
from quizgen.model.results import ClassResults
from quizgen.model.stored import QuizSet
from quizgen.model.views import Question
from quizgen.presentation import build_question
from quizgen.readers.files import parse_grid
from quizgen.readers.sources import InputFile
from quizgen.rendering.output import MemoryOutput, Output
from quizgen.rendering.reports import ReportJob, write_reports
from quizgen.resources import TEMPLATES_DIRECTORY
from quizgen.text.printer import render_plain

ADJUSTMENTS_FILE = "adjustments.yaml"
GRADEBOOK_STEM = "gradebook"


class GradedResponses(NamedTuple):
    results: ClassResults
    files: dict[str, bytes]  # what `grade` would write, by name
    state: dict[str, bytes]  # those of `files` that the next call needs


def grade_responses(
    quizset: QuizSet,
    responses: Mapping[str, bytes],
    *,
    state: Mapping[str, bytes] | None = None,
    adjustments: str | None = None,
    solutions: bool | None = None,
    encoding: str | None = None,
    gradebook: bytes | None = None,
    column: str | None = None,
    column_max: float | None = None,
    workers: int | None = None,
    progress: ProgressCallback | None = None,
) -> GradedResponses:
    """Add `responses`, which maps file names to their content, to `state`, and mark them all.

    `state` is from the previous call, `adjustments` is YAML, and `gradebook` is an export's
    content. The other options are those of `grade`. The file system is not used.
    """
    validate_options(gradebook, column, column_max, workers)
    if state and STORE_FILE not in state:
        raise ArgumentError(f"`state` has no {STORE_FILE}. Give the state of the previous call.")
    state_files = {name: InputFile(name, content) for name, content in (state or {}).items()}
    store, record = load_state(quizset, state_files.get)
    graded = grade_files(
        quizset,
        [InputFile(name, content) for name, content in responses.items()],
        output := MemoryOutput(),
        GradingState(replace(store, gradebook=None), record),
        adjustments=InputFile.from_text(ADJUSTMENTS_FILE, adjustments) if adjustments else None,
        solutions=solutions,
        gradebook=None if gradebook is None else InputFile(GRADEBOOK_STEM, gradebook),
        column=column,
        column_max=column_max,
        encoding=encoding,
        progress=progress,
        workers=workers,
    )
    state = {name: output.files[name] for name in (RECORD_FILE, STORE_FILE)}
    return GradedResponses(graded.results, output.files, state)


def validate_options(
    gradebook: object, column: str | None, column_max: float | None, workers: int | None
) -> None:
    validate_workers(workers)
    if (gradebook is None) != (column is None) or (column_max is not None and column is None):
        message = "Give `gradebook=...` and `column=...` together: the export, and its column."
        raise ArgumentError(message, code="missing-argument")


class GradedClass(NamedTuple):
    results: ClassResults
    state: GradingState  # for the next call of `grade_files`
    gradebook_file: str | None  # the name of the filled gradebook in the output


def grade_files(
    quizset: QuizSet,
    responses: Sequence[InputFile],
    output: Output,
    state: GradingState | None = None,
    *,
    adjustments: InputFile | None = None,
    adjustments_path: str = "",
    solutions: bool | None = None,
    gradebook: InputFile | None = None,
    column: str | None = None,
    column_max: float | None = None,
    encoding: str | None = None,
    resolve_path: Callable[[str], str] = str,
    progress: ProgressCallback | None = None,
    workers: int | None = None,
) -> GradedClass:
    """Add `responses` to those in `state`, mark them all, and write every result to `output`.

    The options are those of `grade`. Without `column`, `gradebook` is the export that `state`
    names, or None if that is now unreadable. `adjustments_path` is only stored. `resolve_path` maps
    a file's name to the path that is stored, which must be equal for each edit of the file.
    """
    store, record = state or create_state(quizset)
    sources, notes = _read_sources(responses, quizset, encoding, resolve_path)
    if solutions is not None:
        store = replace(store, solutions=solutions)
    if gradebook and column:
        options = GradebookOptions(resolve_path(gradebook.name), column, column_max, encoding)
        fill_gradebook(gradebook, options, [])  # raises only in the run that names the column
        store = replace(store, gradebook=options)
    if not (sources or store.sources):
        raise ArgumentError("Name a file of answers to mark.", code="missing-argument")
    start_marking = partial(make_progress_callback, progress, "Marking")
    results, store = grade_sources(
        quizset,
        sources,
        GradingState(store, record),
        adjustments,
        start_progress=start_marking,
        workers=workers,
    )

    create_presenter = partial(_create_presenter, quizset, store.solutions)
    job = ReportJob(
        quizset, load_catalog(quizset), create_presenter, store.templates, store.solutions
    )
    start_writing = partial(make_progress_callback, progress, "Writing feedback")
    write_reports(results, job, output, start_progress=start_writing, workers=workers)
    state = GradingState(
        store, MarkRecord(quizset.id, collect_marks(results.students), adjustments_path)
    )
    for name, content in encode_state(state).items():
        output.write_file(name, content)
    if adjustments is None:
        blank_file = TEMPLATES_DIRECTORY / "results" / ADJUSTMENTS_FILE
        output.write_file(ADJUSTMENTS_FILE, blank_file.read_bytes())
    gradebook_file, gradebook_notes = _write_gradebook(gradebook, store.gradebook, results, output)
    notes = [*describe_rule_changes(quizset), *notes, *gradebook_notes]
    return GradedClass(replace(results, notes=notes), state, gradebook_file)


def _read_sources(
    files: Sequence[InputFile],
    quizset: QuizSet,
    encoding: str | None,
    resolve_path: Callable[[str], str],
) -> tuple[list[ResponseSource], list[str]]:
    """Return a source for each of `files`, and the notes on how they were decoded."""
    sources, notes = [], []
    for file in files:
        grid = parse_grid(file, encoding=encoding)
        notes += [render_plain(note) for note in grid.notes]
        sources.append(create_source(read_responses(grid, quizset), resolve_path(file.name)))
    if files and not any(source.submissions or source.skipped for source in sources):
        names = ", ".join(file.name for file in files)
        raise InputFileError("has headings but no answers.", code="no-responses", location=names)
    return sources, notes


def _create_presenter(quizset: QuizSet, with_solution: bool) -> Callable[[str], Question]:
    exercises = load_exercises(quizset)
    problems = {problem.id: problem for version in quizset.versions for problem in version.problems}
    return lambda id: build_question(
        exercises[problems[id].exercise], problems[id], with_solution=with_solution
    )


def _write_gradebook(
    export: InputFile | None,
    options: GradebookOptions | None,
    results: ClassResults,
    output: Output,
) -> tuple[str | None, list[str]]:
    """Return the filled copy's name, and notes. An unusable export gives only a note."""
    if options is None:
        return None, []
    try:
        if export is None:
            raise InputFileError("cannot be read.", code="unreadable-file", location=options.path)
        filled = fill_gradebook(export, options, results.students)
    except QuizgenError as error:
        return None, [
            f"No gradebook was written. {error} Give `gradebook=...` and `column=...` again."
        ]
    output.write_file(name := GRADEBOOK_STEM + filled.suffix, filled.content)
    return name, filled.format_summary()
