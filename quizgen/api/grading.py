"""Grade a class from files, and keep its results in a directory."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from msgspec import structs

from quizgen.api.integrity import load_set
from quizgen.api.results import ADJUSTMENTS_FILE, GRADEBOOK_STEM, grade_files, validate_options
from quizgen.arguments import PathLike, ProgressCallback
from quizgen.errors import ArgumentError, InputFileError
from quizgen.grading.format1 import FORMAT1_FILES
from quizgen.grading.store import RECORD_FILE, STORE_FILE, GradingState, load_state
from quizgen.model.results import GradeResult
from quizgen.model.stored import QuizSet
from quizgen.readers.documents import MAX_YAML_BYTES
from quizgen.readers.sources import InputFile, read_input_file
from quizgen.rendering.output import DirectoryOutput
from quizgen.rendering.reports import FEEDBACK_DIRECTORY, REPORT_FILE
from quizgen.rendering.templating import update_custom_templates
from quizgen.storage import (
    check_writable,
    commit_staged_files,
    create_staging_directory,
    find_set_file,
    lock_directory,
    read_manifest,
)

_RESULTS_DIRECTORY = "results"
_RESULT_FILES = (*FORMAT1_FILES, "changes.csv", REPORT_FILE, RECORD_FILE, STORE_FILE)


def grade(
    set: PathLike,
    *responses: PathLike,
    out: PathLike | None = None,
    adjustments: PathLike | None = None,
    solutions: bool | None = None,
    templates: PathLike | None = None,
    replace: bool = False,
    encoding: str | None = None,
    gradebook: PathLike | None = None,
    column: str | None = None,
    column_max: float | None = None,
    workers: int | None = None,
    progress: ProgressCallback | None = None,
) -> GradeResult:
    """Add the answers in `responses` to those of earlier runs, and mark them all.

    Results go to `out`, or to `results` in the set. `replace` discards the earlier responses, and
    keeps a copy of the old results. `solutions` puts keys in the feedback pages. `gradebook` is a
    platform's export, of which a copy is written with `column` filled, out of `column_max`.
    `adjustments`, `solutions`, `templates` and `gradebook` keep their values from the last run.
    """
    validate_options(gradebook, column, column_max, workers)
    quizset = load_set(set, workers=workers)
    directory = find_set_file(set).parent / _RESULTS_DIRECTORY if out is None else Path(out)
    check_writable(directory)
    files = [read_input_file(path) for path in responses]
    export = _read_export(gradebook, directory) if gradebook else None
    with _lock_results(directory), create_staging_directory(directory) as stage:
        store, record = _read_state(directory, quizset, replace)
        store = structs.replace(
            store, templates=update_custom_templates(store.templates, templates)
        )
        if store.gradebook and not export:
            with suppress(InputFileError):  # an export that has been moved must not stop grading
                export = read_input_file(store.gradebook.path)
        default_path = directory / ADJUSTMENTS_FILE
        path = Path(adjustments or (record and record.adjustments) or default_path)
        is_default = path.resolve() == default_path.resolve()
        if not (is_default or path.is_file()):
            message = "There is no such file. Name another with `adjustments=...`."
            raise InputFileError(message, code="file-not-found", location=str(path))
        results, _, gradebook_file = grade_files(
            quizset,
            files,
            DirectoryOutput(stage),
            GradingState(store, record),
            adjustments=read_input_file(path, MAX_YAML_BYTES) if path.exists() else None,
            adjustments_path="" if is_default else str(path.resolve()),
            solutions=solutions,
            gradebook=export,
            column=column,
            column_max=column_max,
            encoding=encoding,
            resolve_path=lambda name: str(Path(name).resolve()),
            progress=progress,
            workers=workers,
        )
        notes = [*results.notes, *(_copy_old_results(directory, stage) if replace else ())]
        prefixes = f"{FEEDBACK_DIRECTORY}/", f"{GRADEBOOK_STEM}."
        stale = [name for name in read_manifest(directory) if name.startswith(prefixes)]
        notes += commit_staged_files(stage, directory, remove=stale)
    return GradeResult(
        *structs.astuple(structs.replace(results, notes=notes)),
        folder=directory,
        adjustments=path,
        gradebook=directory / gradebook_file if gradebook_file else None,
    )


def _read_export(path: PathLike, directory: Path) -> InputFile:
    resolved = Path(path).resolve()
    if resolved.parent == directory.resolve() and resolved.stem == GRADEBOOK_STEM:
        message = "The filled copy would replace it. Rename the export."
        raise ArgumentError(message, code="file-exists", location=str(path))
    return read_input_file(path)


@contextmanager
def _lock_results(directory: Path) -> Iterator[None]:
    """Lock `directory`. If that creates it and the run fails, remove it again."""
    is_new = not directory.exists()
    try:
        with lock_directory(directory):
            yield
    finally:
        if is_new:
            with suppress(OSError):  # it is not empty
                directory.rmdir()


def _read_state(directory: Path, quizset: QuizSet, replace: bool) -> GradingState:
    def read_file(name: str) -> InputFile | None:
        path = directory / name
        return InputFile(str(path), path.read_bytes()) if path.is_file() else None

    pages = (path.read_bytes() for path in directory.glob(f"{FEEDBACK_DIRECTORY}/*.html"))
    return load_state(quizset, read_file, pages, replace=replace)


def _copy_old_results(directory: Path, stage: Path) -> list[str]:
    """Stage a copy of the results in `directory`, and return a note that says where it is."""
    names = [
        name
        for name in (*_RESULT_FILES, ADJUSTMENTS_FILE, FEEDBACK_DIRECTORY)
        if (directory / name).exists()
    ]
    names += [path.name for path in directory.glob(f"{GRADEBOOK_STEM}.*")]
    if names in ([], [ADJUSTMENTS_FILE]):
        return []
    candidates = (f"replaced-{number}" for number in count(1))
    backup = next(name for name in candidates if not (directory / name).exists())
    (stage / backup).mkdir()
    for name in names:
        (directory / name).copy(stage / backup / name)
    return [f"The old results are kept in {directory / backup}."]
