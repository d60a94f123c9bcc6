"""The `grade` command."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import quizgen
from quizgen.cli.console import print_notes, show_progress
from quizgen.cli.options import EncodingOption, SetArgument, TemplatesOption, WorkersOption
lazy from quizgen.maths.rounding import format_fixed
lazy from quizgen.model.results import GradeResult, MarkChange
lazy from quizgen.text.catalog import MessageCatalog
lazy from quizgen.text.printer import render_plain

_MAX_LISTED_CHANGES = 20


def run_grade(
    set: SetArgument,
    responses: Annotated[
        list[Path] | None,
        Argument(
            metavar="[RESPONSES]...",
            help="CSV or xlsx files of answers, or downloads from Moodle, Canvas or a form. "
            "They are added to the answers of earlier runs.",
        ),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where results go.  [default: SET/results]")
    ] = None,
    adjustments: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Your changes to the marking.  [default: the file used last time, or "
            "adjustments.yaml among the results]",
        ),
    ] = None,
    solutions: Annotated[
        bool | None,
        Option(
            "--solutions/--no-solutions",
            help="Put keys and worked solutions in the feedback pages.  [default: as last time]",
            show_default=False,
        ),
    ] = None,
    templates: TemplatesOption = None,
    replace: Annotated[
        bool,
        Option(
            "--replace", help="Start again from these files, and keep a copy of the old results."
        ),
    ] = False,
    encoding: EncodingOption = None,
    gradebook: Annotated[
        Path | None,
        Option(metavar="EXPORT", help="Your platform's gradebook export, to fill a copy of."),
    ] = None,
    column: Annotated[
        str | None, Option(metavar="NAME", help="The gradebook's column for these scores.")
    ] = None,
    column_max: Annotated[
        float | None,
        Option(metavar="POINTS", help="The column's full marks.  [default: as the export says]"),
    ] = None,
    *,
    workers: WorkersOption,
) -> None:
    """Mark a class, and write grades, feedback and a report."""
    options = locals()  # each parameter has the name of the API function's parameter
    paths = options.pop("set"), *(options.pop("responses") or ())
    with show_progress() as progress:
        results = quizgen.grade(*paths, **options, progress=progress)
    _print_results(results)


def _print_results(results: GradeResult) -> None:
    print_notes(results.notes)
    statistics, directory = results.statistics, results.folder
    mean = (
        ""
        if statistics.mean is None
        else f" The mean is {format_fixed(100 * statistics.mean, 0)}%."
    )
    print(f"Marked {statistics.marked:,} of {len(results.students):,} students.{mean}")
    if count := sum(student.provisional_score is not None for student in results.students):
        print(f"Provisional scores, which you must settle: {count:,}.")
    if results.review:
        counts = Counter(item.reason for item in results.review)
        print(f"\nTo review, in {directory / 'review.csv'}:")
        catalog = MessageCatalog()
        for reason, count in counts.items():
            print(
                f"  {count:>5,}  {reason:<16} {render_plain(catalog(f'grading.reason.{reason}'))}"
            )
    if results.changes is not None:
        _print_changes(results.changes, directory)
    descriptions = {
        "grades.csv": "a row per student, with their score",
        "report.html": "how the class did, and what to reteach",
        "feedback/": "a page for each student, safe to send to them",
        "marks.csv": "every answer with its mark",
    }
    if results.gradebook:
        descriptions[results.gradebook.name] = "your export with the column filled, ready to import"
    width = max(map(len, descriptions))
    print(f"\nIn {directory}:")
    for name, description in descriptions.items():
        print(f"  {name:<{width}}  {description}")
    print(f"\nTo change a mark, edit {results.adjustments} and grade again.")


def _print_changes(changes: Sequence[MarkChange], directory: Path) -> None:
    def format_mark(mark: tuple[float, float] | None) -> str:
        return "no mark" if mark is None else f"{mark[0]:g}/{mark[1]:g}"

    if new_count := sum(change.before is None for change in changes):
        print(f"\nAnswers marked for the first time: {new_count:,}.")
    changes = [change for change in changes if change.before is not None]
    if not changes:
        print("No earlier mark has changed." if new_count else "\nNo mark has changed.")
        return
    print(f"\nMarks changed: {len(changes):,}, all listed in {directory / 'changes.csv'}.")
    for change in changes[:_MAX_LISTED_CHANGES]:
        student = "".join(filter(str.isprintable, change.student))
        before, after = format_mark(change.before), format_mark(change.after)
        print(f"  {student}, {change.part}: {before} -> {after}")
    if len(changes) > _MAX_LISTED_CHANGES:
        print("  ...")
