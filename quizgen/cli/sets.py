"""The `generate` and `render` commands."""

import shlex
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import quizgen
from quizgen.cli.console import format_count, print_error, print_notes, show_progress, write_stderr
from quizgen.cli.options import (
    BanksArgument,
    OnlyOption,
    SetArgument,
    StyleOption,
    TemplatesOption,
    WorkersOption,
)
from quizgen.errors import QuizgenError
from quizgen.rendering.formats import DEFAULT_FORMATS, FORMATS, find_format_of_file
lazy from quizgen.api.banks import PREVIEW_FILE
lazy from quizgen.api.outputs import GenerateResult

FormatsOption = Annotated[
    list[str] | None,
    Option(
        "--format",
        metavar="F,...",
        help=f"{', '.join(FORMATS)}.  [default: {','.join(DEFAULT_FORMATS)}]",
    ),
]
RevealOption = Annotated[
    bool, Option("--reveal", help="Let the practice page hold the same problems as papers.")
]
EachOption = Annotated[bool, Option("--each", help="Also write one file per student.")]
PaperOption = Annotated[str | None, Option(metavar="a4|letter", help="The paper size.")]

_AUDIENCE_HEADINGS = {
    "students": "Safe to hand out",
    "platform": "Import into your platform (holds answers)",
    "teacher": "Keep to yourself",
}


def _print_files(result: GenerateResult) -> None:
    width = max(len(file.name) for file in result.files)
    for audience, heading in _AUDIENCE_HEADINGS.items():
        if files := [file for file in result.files if file.audience == audience]:
            print(f"\n{heading}:")
            for file in files:
                print(f"  {file.name:<{width}}  {file.description}")


def _iter_next_steps(result: GenerateResult) -> Iterator[str]:
    files, directory = result.files, shlex.quote(str(result.folder))
    first = next((file for file in files if file.audience != "teacher"), files[0])
    if first.audience == "platform":
        yield from (f"Import {result.folder / f.name}" for f in files if f.audience == "platform")
    else:
        yield f"Open {result.folder / first.name}"
    part = result.set.versions[0].problems[0].parts[0]
    yield f"Check an answer:  quizgen check {directory} {part.id} ANSWER"
    if sheet := next((file for file in files if file.is_editable), None):
        responses = shlex.quote(str(result.folder / sheet.name))
        yield f"Mark the class:   quizgen grade {directory} {responses}"
    formats = {format for file in files if (format := find_format_of_file(file.name))}
    if not any(format.reveals_answers or format.name == "pdf" for format in formats):
        yield f"Print as PDF:     quizgen render {directory} --format pdf"


def _print_summary(result: GenerateResult) -> None:
    """Print what was written, which of it students may see, and what to do next."""
    print_notes(result.notes)
    versions = result.set.versions
    size = format_count(len(versions), "version")
    size += f" of {format_count(len(versions[0].problems), 'problem')}"
    print(f"Wrote {size} to {result.folder} (set {result.set.id}, seed {result.set.seed}).")
    _print_files(result)
    print("\nNext:", *_iter_next_steps(result), sep="\n  ")


def _watch_banks(*banks: str, **options: Any) -> None:
    is_first = True
    with suppress(KeyboardInterrupt):
        for outcome in quizgen.watch(*banks, **options):
            now = time.strftime("%H:%M:%S")
            if isinstance(outcome, QuizgenError):
                print_error(outcome)
                write_stderr(f"{now} Waiting for the next save.\n")
                continue
            print_notes(outcome.notes)
            if is_first:
                is_first = False
                print(f"Open {outcome.folder / PREVIEW_FILE}, which shows the answers too.")
                print(f"It refreshes as you save (seed {outcome.set.seed}). Press Ctrl+C to stop.")
            print(f"{now} Wrote {outcome.folder}.", flush=True)


def run_generate(
    banks: BanksArgument = None,
    count: Annotated[
        int | None, Option(metavar="N", help="Problems per version.  [default: the bank's list]")
    ] = None,
    versions: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Versions, each with its own numbers. With --roster, fewer are shared.",
        ),
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="The same seed gives the same set.")
    ] = None,
    only: OnlyOption = None,
    style: StyleOption = None,
    formats: FormatsOption = None,
    roster: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="A CSV or xlsx class list: each student gets a named version. Give it again, "
            "with the same --out, to add latecomers.",
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="The roster's encoding, such as cp1250.  [default: detected]"),
    ] = None,
    sheet: Annotated[
        str | None, Option(metavar="NAME|all", help="The roster's sheet, if it has several.")
    ] = None,
    name_column: Annotated[
        str | None,
        Option(
            metavar="COLUMN",
            help="The heading or number of the roster's column of names. Join several with +.",
        ),
    ] = None,
    id_column: Annotated[
        str | None,
        Option(metavar="COLUMN", help="The heading or number of the roster's column of ids."),
    ] = None,
    avoid: Annotated[
        list[Path] | None, Option(metavar="SET", help="Keep that set's numbers out.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="The set's directory.  [default: a new one under output/]"),
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace a different set in that directory.")
    ] = False,
    reveal: RevealOption = False,
    each: EachOption = False,
    paper: PaperOption = None,
    templates: TemplatesOption = None,
    watch: Annotated[
        bool, Option("--watch", help="Refresh a preview each time the bank is saved.")
    ] = False,
    *,
    workers: WorkersOption,
) -> None:
    """Draw problems, and write a worksheet and its key."""
    options = locals()  # each parameter has the name of the API function's parameter
    del options["banks"], options["watch"]
    options["avoid"] = avoid or ()
    if watch:
        _watch_banks(*banks or (), **options)
        return
    with show_progress() as progress:
        result = quizgen.generate(*banks or (), **options, progress=progress)
    _print_summary(result)


def run_render(
    set: SetArgument,
    formats: FormatsOption = None,
    reveal: RevealOption = False,
    each: EachOption = False,
    paper: PaperOption = None,
    templates: TemplatesOption = None,
    *,
    workers: WorkersOption,
) -> None:
    """Write more formats of a stored set, with the same problems."""
    options = locals()
    with show_progress() as progress:
        result = quizgen.render(**options, progress=progress)
    _print_summary(result)
