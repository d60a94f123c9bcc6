"""The `quizgen` command: dispatch, signals and exit status."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Annotated, NoReturn

import typer

import quizgen
from quizgen.cli.console import discard_output, prepare_console, print_error, write_stderr
from quizgen.errors import QuizgenError
from quizgen.parallel import STOP_SIGNALS
lazy from quizgen.cli.analysis import run_audit, run_check, run_solve
lazy from quizgen.cli.banks import run_banks, run_lint, run_new, run_practice, run_schema
lazy from quizgen.cli.grading import run_grade
lazy from quizgen.cli.sets import run_generate, run_render

# A lambda defers the import of a command until it is used.
_COMMANDS: dict[str, Callable[[], Callable[..., None]]] = {
    "generate": lambda: run_generate,
    "render": lambda: run_render,
    "check": lambda: run_check,
    "solve": lambda: run_solve,
    "audit": lambda: run_audit,
    "grade": lambda: run_grade,
    "practice": lambda: run_practice,
    "banks": lambda: run_banks,
    "new": lambda: run_new,
    "lint": lambda: run_lint,
    "schema": lambda: run_schema,
}
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130


@cache
def list_parameters() -> frozenset[str]:
    """Return the parameter names of every command."""
    return frozenset(name for load in _COMMANDS.values() for name in signature(load()).parameters)


def _show_version(is_requested: bool) -> None:
    if is_requested:
        print(f"quizgen {quizgen.__version__}")
        raise typer.Exit


def _define_global_options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Generate, print and mark exercises on decision-tree splits. Start with: quizgen generate"""


def build_app(command_name: str = "") -> typer.Typer:
    """Return the application, with only the command `command_name` if there is such a command."""
    app = typer.Typer(
        name="quizgen",
        callback=_define_global_options,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [command_name] if command_name in _COMMANDS else _COMMANDS:
        # For `check`, -0.25 is an answer and not an option.
        settings = {"ignore_unknown_options": name == "check"}
        app.command(name, context_settings=settings)(_COMMANDS[name]())
    return app


def run_command(arguments: list[str]) -> int:
    """Run a command and return its exit status."""
    try:
        try:
            build_app(arguments[0] if arguments else "")(arguments, prog_name="quizgen")
        finally:
            sys.stdout.flush()
    except SystemExit as exit_request:
        return exit_request.code if isinstance(exit_request.code, int) else 0
    except BrokenPipeError:  # the reader, such as `head`, has closed the pipe
        discard_output(sys.stdout)
        return 0
    except QuizgenError as error:
        print_error(error)
    except OSError as error:
        prefix = f"{error.filename}: " if error.filename else ""
        write_stderr(f"error: {prefix}{error.strerror or error}.\n")
    return EXIT_BAD_INPUT


def main() -> NoReturn:
    # A command creates few reference cycles, and frequent collection costs a tenth of its time.
    gc.set_threshold(1_000_000, 50, 100)
    # pydantic would search every installed package for plug-ins, and quizgen uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # numpy would start a thread per core, which prevents worker processes from being forked.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for number in STOP_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` sets SIGHUP to be ignored
            signal.signal(number, signal.default_int_handler)
    prepare_console()
    try:
        status = run_command(sys.argv[1:])
    except KeyboardInterrupt:
        status = EXIT_INTERRUPTED
    if status == EXIT_INTERRUPTED:
        write_stderr("Interrupted. No file was left half written.\n")
    gc.freeze()  # skips the collection of every imported object at exit
    sys.exit(status)
