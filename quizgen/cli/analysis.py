"""The `check`, `solve` and `audit` commands."""

import sys
from copy import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import quizgen
from quizgen.cli.console import (
    convert_document,
    convert_parameters,
    print_document,
    print_json,
    print_notes,
)
from quizgen.cli.options import BaseOption, JsonOption, MeasureOption, with_table_options
from quizgen.errors import ArgumentError
from quizgen.rendering.formats import list_solution_formats
lazy from quizgen.analysis.auditing import build_audit_report
lazy from quizgen.analysis.solutions import SolvedTable
lazy from quizgen.api.analysis import write_solution
lazy from quizgen.text.printer import wrap_lines


@with_table_options
def run_check(
    words: Annotated[
        list[str],
        Argument(
            metavar="[SET PROBLEM] ANSWER",
            help="A set's directory and a problem such as A3, then the answer.",
        ),
    ],
    split: Annotated[
        str | None, Option(metavar="COUNTS", help='Check against any split, such as "4,1|2,3".')
    ] = None,
    table: Annotated[
        str | None, Option(metavar="FILE", help="Check against your own table.")
    ] = None,
    attribute: Annotated[
        str | None, Option(metavar="NAME", help="The table's attribute that you split by.")
    ] = None,
    threshold: Annotated[
        float | None,
        Option(metavar="T", help="Where you cut a numeric attribute.  [default: the best]"),
    ] = None,
    quantity: Annotated[
        str | None,
        Option(metavar="gain|weighted|entropy", help="What the answer is.  [default: gain]"),
    ] = None,
    measure: MeasureOption = None,
    base: BaseOption = None,
    places: Annotated[int | None, Option(metavar="N", help="Decimal places.  [default: 4]")] = None,
    earlier: Annotated[
        list[str] | None,
        Option(metavar="PART=ANSWER", help="Your answer to an earlier part, such as a=0.97."),
    ] = None,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Mark an answer, and name the mistake that gave it."""
    if unknown := next((word for word in words if word.startswith("--")), None):
        raise ArgumentError(f"There is no option {unknown}. See `quizgen check --help`.")
    earlier_answers = dict(item.partition("=")[::2] for item in earlier or ())
    options.update(earlier=earlier_answers, attribute=attribute, threshold=threshold)
    if split is not None or table is not None:
        result = quizgen.check(
            split=split,
            table=table,
            answer=" ".join(words),
            quantity=quantity,
            measure=measure,
            base=base or "2",
            places=4 if places is None else places,
            **options,
        )
    elif len(words) < 3:
        raise ArgumentError(
            'Give SET PROBLEM ANSWER, such as output/quiz A3 0.1245; or --split "4,1|2,3" ANSWER; '
            "or --table FILE --attribute NAME ANSWER."
        )
    elif (quantity, measure, base, places) != (None,) * 4:
        raise ArgumentError(
            "A set's problem has its own quantity, measure, base and places. "
            "Leave those options out."
        )
    else:
        result = quizgen.check(words[0], words[1], " ".join(words[2:]), **options)
    print_notes(result.notes)
    if as_json:
        print_json(result)
    else:
        mistakes = f" ({', '.join(result.mistakes)})" if result.mistakes else ""
        print(f"{result.verdict}{mistakes}", *wrap_lines(result.feedback), sep="\n")
    raise Exit(0 if result.verdict == "correct" else 1)


@with_table_options
def run_solve(
    source: Annotated[
        str,
        Argument(
            metavar="SPLIT|TABLE",
            help='Counts such as "4,1|2,3", or a CSV, TSV, text, ARFF or xlsx file.',
        ),
    ],
    measure: Annotated[
        str | None,
        Option(
            metavar="M",
            help="entropy (the default), gini, error, gain-ratio or deviance. "
            "For a numeric target, variance (the default) or rss.",
        ),
    ] = None,
    base: Annotated[str, Option(metavar="2|e|10", help="The base of logarithms.")] = "2",
    places: Annotated[int, Option(metavar="N", help="Decimal places.")] = 4,
    tree: Annotated[bool, Option("--tree", help="Grow the whole tree.")] = False,
    two_way: Annotated[
        bool, Option("--two-way", help="Split categories in two, as CART does.")
    ] = False,
    max_depth: Annotated[int | None, Option(metavar="N", help="Grow the tree this deep.")] = None,
    formats: Annotated[
        list[str] | None,
        Option("--format", metavar="F,...", help=f"Sheets: {', '.join(list_solution_formats())}."),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where sheets go.  [default: a new one under output/]"),
    ] = None,
    as_json: JsonOption = False,
    **table_options: Any,
) -> None:
    """Show the worked solution of a split, or of your own table."""
    options = locals()
    del options["as_json"], options["table_options"], options["formats"], options["out"]
    solution = quizgen.solve(**options, **table_options)
    paths = write_solution(convert_document(solution.document), formats, out) if formats else []
    if as_json:
        print_json(solution.as_json())
    elif not paths:
        print_document(
            solution.terminal_document if isinstance(solution, SolvedTable) else solution.document
        )
    for path in paths:
        print(f"Wrote {path}", file=sys.stderr if as_json else sys.stdout)


@with_table_options
def run_audit(
    source: Annotated[
        str, Argument(metavar="TABLE|SPLIT", help='A table file, or counts such as "4,1|2,3".')
    ],
    claims: Annotated[Path, Argument(metavar="CLAIMS.yaml", help="What the solution says.")],
    measure: MeasureOption = None,
    base: BaseOption = None,
    as_json: JsonOption = False,
    **table_options: Any,
) -> None:
    """Find the errors in someone's worked solution."""
    audit = quizgen.audit(source, claims, measure=measure, base=base, **table_options)
    if as_json:
        print_json(audit)
    else:
        print_document(
            build_audit_report(replace(audit, notes=[*map(convert_parameters, audit.notes)]))
        )
    raise Exit(1 if audit.faults or not audit.survives else 0)
