"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from quizgen.parallel import count_cores

MeasureOption = Annotated[
    str | None,
    Option(metavar="M", help="entropy, gini, error, gain-ratio or deviance.  [default: entropy]"),
]
BaseOption = Annotated[
    str | None, Option(metavar="2|e|10", help="The base of logarithms.  [default: 2]")
]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
BanksArgument = Annotated[
    list[str] | None,
    Argument(metavar="[BANK]...", help="Bank files or built-in banks.  [default: entropy]"),
]
OnlyOption = Annotated[list[str] | None, Option(metavar="ID,...", help="Use just these exercises.")]
StyleOption = Annotated[
    str | None, Option(metavar="numeric|choice", help="Written answers, or options.")
]
EncodingOption = Annotated[
    str | None,
    Option(metavar="NAME", help="The file's encoding, such as cp1252.  [default: detected]"),
]
WorkersOption = Annotated[
    int,
    Option(
        metavar="N",
        help="Processes for a large job.  [default: one per core]",
        default_factory=count_cores,
        show_default=False,
    ),
]
SetArgument = Annotated[Path, Argument(metavar="SET", help="A directory that generate wrote.")]
TemplatesOption = Annotated[
    Path | None,
    Option(metavar="DIR", help="Templates to use in place of the built-in ones. They are stored."),
]


def _define_table_options(
    *,
    target: Annotated[
        str | None, Option(metavar="COLUMN", help="The column to predict.  [default: the last]")
    ] = None,
    ignore: Annotated[
        list[str] | None, Option(metavar="COLUMN,...", help="Columns to leave out.")
    ] = None,
    header: Annotated[
        bool | None,
        Option(
            "--header/--no-header",
            help="Whether the first row holds names. Without it, columns are 1, 2, ...",
            show_default=False,
        ),
    ] = None,
    categorical: Annotated[
        list[str] | None,
        Option(metavar="COLUMN,...", help="Numeric columns that get a branch for each value."),
    ] = None,
    keep: Annotated[
        list[str] | None,
        Option(metavar="COLUMN,...", help="Columns to use though they look like IDs."),
    ] = None,
    frequency: Annotated[
        str | None, Option(metavar="COLUMN", help="A column of how many cases each row stands for.")
    ] = None,
    encoding: EncodingOption = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet.")] = None,
) -> None: ...


def with_table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the table options to `command`, which receives those given in its `**` parameter."""
    *command_parameters, _ = signature(command).parameters.values()
    table_parameters = signature(_define_table_options).parameters

    @wraps(command)
    def run_wrapped(**values: Any) -> None:
        omitted = {name for name in table_parameters if values[name] is None}
        command(**{name: value for name, value in values.items() if name not in omitted})

    parameters = [*command_parameters, *table_parameters.values()]
    run_wrapped.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return run_wrapped
