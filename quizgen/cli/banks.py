"""The commands that take only banks: `banks`, `new`, `schema`, `lint` and `practice`."""

import io
import shlex
import sys
import textwrap
from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Exit, Option

import quizgen
from quizgen.cli.console import format_count, print_json
from quizgen.cli.options import BanksArgument, JsonOption, OnlyOption, StyleOption, WorkersOption
lazy from quizgen.bank.linting.findings import AnswerDistribution, ExerciseReport
lazy from quizgen.text.printer import wrap_lines


def run_banks(as_json: JsonOption = False) -> None:
    """List the built-in banks and their exercises."""
    banks = quizgen.banks()
    if as_json:
        print_json([bank._asdict() | {"path": str(bank.path)} for bank in banks])
        return
    for bank in banks:
        summary = f"{bank.description}\nExercises: {', '.join(bank.exercises)}"
        print(bank.name, *wrap_lines(summary, "    "), "", sep="\n")
    print("Use one with: quizgen generate NAME")


def run_new(name: Annotated[str, Argument(help="The bank is written to NAME.yaml.")]) -> None:
    """Write a commented starter bank that works as it is."""
    path = quizgen.new(name)
    quoted = shlex.quote(str(path))
    print(f"Wrote {path}, and beside it a schema that gives editors completion.\n\nNext:")
    print(f"  Preview as you edit:    quizgen generate {quoted} --watch")
    print(f"  Check before printing:  quizgen lint {quoted}")


def run_schema() -> None:
    """Print the JSON Schema of a bank, which gives editors completion."""
    print_json(quizgen.schema())


def _format_percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def _format_distribution(answers: AnswerDistribution) -> str:
    if answers.different == 1:
        return f"always {textwrap.shorten(answers.commonest, 80, placeholder=' ...')}"
    share = _format_percent(answers.commonest_share)
    text = f"{answers.different:,} different, the commonest on {share}"
    if answers.quartiles:
        minimum, lower, _, upper, maximum = answers.quartiles
        return f"{minimum} to {maximum}, half within {lower} to {upper}; {text}"
    return text


def _format_summary(report: ExerciseReport) -> Iterator[str]:
    count = format_count(report.distinct, "distinct problem")
    if report.counted != "exactly":
        count = f"{report.counted} {count}"
    yield f"{report.id}: {count}, {report.variants:,} checked"
    rows = [
        ("rejected", f"{_format_percent(share)} of draws by {name}")
        for name, share in report.rejected.items()
    ]
    for answers in report.answers:
        prefix = f"{answers.part}: " if len(report.answers) > 1 else ""
        rows.append(("answers", prefix + _format_distribution(answers)))
    if hidden := [f"{name} on {_format_percent(share)}" for name, share in report.hidden.items()]:
        rows.append(("like key", ", ".join(hidden)))
    rows += [("note", note.message) for note in report.notes]
    for index, (label, text) in enumerate(rows):
        yield f"  {'' if index and label == rows[index - 1][0] else label:<9} {text}"


def _format_findings(report: ExerciseReport) -> Iterator[str]:
    for finding in report.findings:
        # The message of a failure is an error message, which includes its location.
        prefix = "" if finding.check == "fails" else f"{finding.location}: {report.id}: "
        yield prefix + finding.message
        if finding.seed:
            arguments = [report.location.file, "--only", report.id, "--seed", finding.seed]
            yield f"  To see it: quizgen generate {shlex.join(arguments)}"


def run_lint(
    banks: Annotated[list[str], Argument(metavar="BANK...", help="Bank files or built-in banks.")],
    variants: Annotated[int, Option(metavar="N", help="Variants of each exercise to try.")] = 1000,
    only: OnlyOption = None,
    as_json: JsonOption = False,
    *,
    workers: WorkersOption,
) -> None:
    """Try many draws of each exercise, and report what would go wrong."""
    report = quizgen.lint(*banks, variants=variants, only=only, workers=workers)
    if as_json:
        print_json(report.to_dict())
    else:
        for exercise in report.exercises:
            print(*_format_summary(exercise), "", sep="\n")
        for exercise in report.exercises:
            for line in _format_findings(exercise):
                print(line)
        findings = (
            format_count(len(report.findings), "finding") if report.findings else "no findings"
        )
        exercises = format_count(len(report.exercises), "exercise")
        print(f"Checked {format_count(report.variants, 'variant')} of {exercises}: {findings}.")
    if report.findings:
        raise Exit(1)


def run_practice(
    banks: BanksArgument = None,
    only: OnlyOption = None,
    style: StyleOption = None,
    count: Annotated[
        int | None,
        Option(metavar="N", help="Problems.  [default: endless; in an exam, the bank's list]"),
    ] = None,
    exam: Annotated[
        bool, Option("--exam", help="Sit a timed mock exam, with feedback at the end.")
    ] = False,
    minutes: Annotated[
        float | None, Option(metavar="N", help="The exam's time.  [default: 3 per part]")
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="The same seed and answers give the same problems.")
    ] = None,
) -> None:
    """Drill in the terminal, on fresh problems that adapt to your mistakes."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte makes one answer unreadable
    quizgen.practice(
        *banks or (), only=only, style=style, seed=seed, count=count, exam=exam, minutes=minutes
    )
