"""Render a set in its formats, to memory or to the set's directory."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from quizgen.arguments import (
    PathLike,
    ProgressCallback,
    make_progress_callback,
    split_comma_list,
    validate_choice,
    validate_workers,
)
from quizgen.errors import ArgumentError, QuizgenError, UnprintableError
from quizgen.kinds import describe_rule_changes, load_catalog, load_exercises
from quizgen.kinds.kind import Exercise
from quizgen.model.encoding import SET_FILE, encode_set
from quizgen.model.stored import PaperSize, QuizSet, Version
from quizgen.model.views import Paper
from quizgen.presentation import build_paper
from quizgen.rendering.formats import (
    COPIES_PREFIX,
    DEFAULT_FORMATS,
    Format,
    OutputFile,
    RenderJob,
    find_format_of_file,
    get_format,
)
from quizgen.rendering.output import DirectoryOutput, MemoryOutput, Output
from quizgen.rendering.templating import update_custom_templates
from quizgen.storage import (
    commit_staged_files,
    create_staging_directory,
    find_set_file,
    is_unmodified,
    lock_directory,
    read_manifest,
    read_set,
)
from quizgen.text.catalog import MessageCatalog
lazy from quizgen.api.integrity import load_set
lazy from quizgen.rendering.reports.spreadsheets import render_responses_workbook

_WORKBOOK = OutputFile(
    "responses.xlsx", "teacher", "type the students' answers here", is_editable=True
)


@dataclass(frozen=True)
class RenderResult:
    """The content of each file by its name, the audience of each, and notes for the teacher."""

    files: dict[str, bytes]
    descriptions: list[OutputFile]
    notes: list[str]


@dataclass(frozen=True)
class GenerateResult:
    """A set, its directory, the files that this call wrote, and notes for the teacher."""

    set: QuizSet
    folder: Path
    files: list[OutputFile]
    notes: list[str]


def render_set(
    quizset: QuizSet,
    formats: str | Sequence[str],
    *,
    reveal: bool = False,
    each: bool = False,
    paper: str | None = None,
    workers: int | None = None,
    progress: ProgressCallback | None = None,
) -> RenderResult:
    """Return the files that `render` would write, without using the file system."""
    selected, output = resolve_formats(formats), MemoryOutput()
    if not reveal:
        check_answer_disclosure(selected)
    quizset = apply_print_options(quizset, paper)
    files, notes = _write_formats(
        quizset, selected, lambda: nullcontext(output), (), each, workers, progress
    )
    notes = [*describe_rule_changes(quizset), *notes]
    return RenderResult(output.files, files, notes)


def render(
    set: PathLike,
    formats: str | Sequence[str] | None = None,
    *,
    reveal: bool = False,
    each: bool = False,
    paper: str | None = None,
    templates: PathLike | None = None,
    workers: int | None = None,
    progress: ProgressCallback | None = None,
) -> GenerateResult:
    """Add formats to a set's directory. The problems and keys are the stored ones.

    The set stores `paper` and `templates` for later formats and for latecomers.
    """
    selected, file = resolve_formats(formats), find_set_file(set)
    with lock_directory(directory := file.parent):
        stored = load_set(file, workers=validate_workers(workers))
        quizset = apply_print_options(stored, paper, templates)
        if not reveal:
            # A set that has no manifest may have been printed.
            check_answer_disclosure(selected, read_manifest(directory) or ["worksheet"], directory)
        files, notes = write_outputs(
            quizset,
            directory,
            selected,
            writes_set=quizset != stored and file.name == SET_FILE,
            each=each,
            workers=workers,
            progress=progress,
        )
    return GenerateResult(quizset, directory, files, [*describe_rule_changes(quizset), *notes])


def resolve_formats(formats: str | Sequence[str] | None) -> list[Format]:
    names = dict.fromkeys(name.lower() for name in split_comma_list(formats))
    return [get_format(name) for name in names or DEFAULT_FORMATS]


def check_answer_disclosure(
    formats: Sequence[Format], file_names: Collection[str] = (), directory: PathLike | None = None
) -> None:
    """Raise ArgumentError if a set would have both a page that holds answers and a graded format.

    `file_names` are the files that the set already has in `directory`.
    """
    existing = [find_format_of_file(name) for name in file_names if name != SET_FILE]
    old = {bool(format and format.reveals_answers) for format in existing}
    new = {format.reveals_answers for format in formats}
    if (True in new and False in old | new) or (False in new and old == {True}):
        moved = [format for format in formats if format.reveals_answers] or formats
        names = ",".join(format.name for format in moved)
        raise ArgumentError(
            "The practice page holds its answers, so it may not share a set with papers or a "
            "platform quiz. Generate a set with other numbers from the same bank, with "
            f'`formats="{names}"` `avoid="{directory or "SET"}"`. If students may see these '
            "answers, give `reveal=True`.",
            code="answer-disclosure",
        )


def apply_print_options(
    quizset: QuizSet, paper_size: str | None, template_directory: PathLike | None = None
) -> QuizSet:
    """Return the set with the options that it stores for later formats and latecomers."""
    settings = quizset.look
    if paper_size:
        settings = replace(settings, paper=validate_choice("paper", paper_size, PaperSize))
    templates = update_custom_templates(quizset.templates, template_directory)
    return replace(quizset, look=settings, templates=templates)


def _build_paper(
    versions: Sequence[Version],
    exercises: Mapping[str, Exercise],
    catalog: MessageCatalog,
    index: int,
) -> Paper:
    return build_paper(versions[index], exercises, catalog)


def _write_formats(
    quizset: QuizSet,
    formats: Sequence[Format],
    open_output: Callable[[], AbstractContextManager[Output]],
    optional: Collection[Format],
    each: bool,
    workers: int | None,
    progress: ProgressCallback | None,
) -> tuple[list[OutputFile], list[str]]:
    """Write each format, and a responses workbook for papers. Return the files and notes.

    A format in `optional` is skipped if it cannot print the set's text.
    """
    catalog, versions = load_catalog(quizset), quizset.versions
    problem_count = sum(len(version.problems) for version in versions)
    create_job = partial(
        RenderJob,
        quizset.id,
        quizset.look,
        catalog,
        len(versions),
        problem_count,
        partial(_build_paper, versions, load_exercises(quizset), catalog),
        quizset.templates,
        each,
        copies=quizset.list_papers() if any(version.shared_by for version in versions) else (),
        workers=validate_workers(workers),
    )
    files_by_format, notes = {}, []
    # Once a format has started threads, worker processes must be spawned, which is slower.
    for format in sorted(formats, key=lambda format: format.starts_threads):
        advance = make_progress_callback(progress, f"Writing {format.name}", problem_count)
        try:
            with open_output() as output:
                files_by_format[format] = format.write_set(create_job(advance), output)
        except UnprintableError as error:
            if format not in optional:
                raise
            notes.append(f"The {format.name} files were left out. {error}")
    files = [file for format in formats for file in files_by_format.get(format, ())]
    if any(format.is_paper for format in formats):
        with open_output() as output:
            output.write_file(_WORKBOOK.name, render_responses_workbook(quizset))
        files.append(_WORKBOOK)
    return files, [*notes, *dict.fromkeys(file.note for file in files if file.note)]


@contextmanager
def _open_staged_output(stage: Path) -> Iterator[Output]:
    """Yield an output whose files are moved to `stage` if no exception is raised."""
    with TemporaryDirectory(dir=stage) as scratch:
        yield DirectoryOutput(Path(scratch))
        for path in list(Path(scratch).iterdir()):
            path.rename(stage / path.name)


def write_outputs(
    quizset: QuizSet,
    directory: Path,
    formats: Sequence[Format] = (),
    *,
    writes_set: bool = True,
    is_update: bool = True,
    force: bool = False,
    optional: Collection[Format] = (),
    each: bool = False,
    workers: int | None = None,
    progress: ProgressCallback | None = None,
) -> tuple[list[OutputFile], list[str]]:
    """Put the formats, and with `writes_set` the set, in `directory`: all of them or none.

    `is_update` means that the caller has read the stored set under the directory's lock.
    """
    with create_staging_directory(directory) as stage:
        open_output = partial(_open_staged_output, stage)
        files, notes = _write_formats(
            quizset, formats, open_output, optional, each, workers, progress
        )
        if _WORKBOOK in files and (name := _write_added_rows(quizset, directory, stage)):
            files.append(_WORKBOOK._replace(name=name, description="the same, for the new papers"))
            notes.append(
                f"{_WORKBOOK.name} has answers in it, so it is left as it is. The new rows are in "
                f"{name}."
            )
        rewritten = {find_format_of_file(file.name) for file in files} - {None}
        outdated = [
            name
            for name in read_manifest(directory)
            if find_format_of_file(name) in rewritten and (each or COPIES_PREFIX not in name)
        ]
        if writes_set:
            (stage / SET_FILE).write_bytes(encode_set(quizset))
            files.append(
                OutputFile(SET_FILE, "teacher", "problems, keys and seed; marking needs it")
            )
        notes += commit_staged_files(
            stage,
            directory,
            quizset=None if is_update else quizset,
            force=force,
            editable=[file.name for file in files if file.is_editable],
            remove=outdated,
        )
    return files, notes


def _write_added_rows(quizset: QuizSet, directory: Path, stage: Path) -> str | None:
    """If the workbook in `directory` is edited, stage one for new papers and return its name."""
    workbook, stored = directory / _WORKBOOK.name, None
    if workbook.is_file() and not is_unmodified(workbook):
        with suppress(QuizgenError):
            stored = read_set(directory)
    if not stored or stored.id != quizset.id:
        return None
    # Students are only appended to a version, and their ids may have been corrected.
    old_counts = Counter(index for index, student in stored.list_papers() if student)
    added = []
    for index, student in quizset.list_papers():
        old_counts[index] -= 1
        if index >= len(stored.versions) or (student and old_counts[index] < 0):
            added.append((index, student))
    if not added:
        return None
    stem = f"{workbook.stem}-{quizset.versions[added[0][0]].name}"
    names = (f"{stem}.xlsx" if number == 1 else f"{stem}-{number}.xlsx" for number in count(1))
    name = next(name for name in names if not (directory / name).exists())
    (stage / name).write_bytes(render_responses_workbook(quizset, added))
    return name
