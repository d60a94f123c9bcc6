"""The terminal input, output and progress table that a practice session and a mock exam share."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import TextIO

from rich.console import Console
from rich.text import Text

from quizgen.drill.pacing import MASTERY_STREAK, get_exercise_title
from quizgen.drill.problems import DrillProblem
from quizgen.marking.numbers import parse_number
from quizgen.maths.rounding import format_trimmed
from quizgen.model.blocks import Block, Inline, Num, Step, Table
from quizgen.model.rules import Mark
from quizgen.model.views import PartView
from quizgen.text.catalog import MessageCatalog, join_inlines
from quizgen.text.printer import PlainPrinter, format_blocks, wrap_lines

_STYLES = {
    "correct": "green",
    "imprecise": "yellow",
    "mistake": "red",
    "wrong": "red",
    "heading": "bold",
    "aside": "dim",
}
_REPLIES = {"y": True, "yes": True, "n": False, "no": False}
_CALCULATOR_NAMES = {"ln", "log", "sqrt", "e", "x"}
_CALCULATOR_ERRORS = {
    "missing_operand": r"[-−+*×/÷^(] *(?:$|[)/÷×^])",
    "zero_divisor": r"[/÷] *0+(?![0-9.,])",
    "log_domain": r"(?:ln|log[0-9]*) *\( *(?:[-−]|0+ *[)/÷])",
}


class QuitRequested(Exception):
    """The student has quit, or the input has ended."""


@dataclass
class ExerciseProgress:
    """One exercise's counts. `right` counts the problems solved first time, with no hint."""

    title: str
    goal: int
    tried: int = 0
    right: int = 0
    streak: int = 0

    @property
    def mastered(self) -> bool:
        return self.streak >= self.goal


@dataclass
class PracticeProgress:
    """`standings` is by exercise id. `slips` counts the problems on which each mistake was made."""

    standings: dict[str, ExerciseProgress] = field(default_factory=dict)
    slips: Counter[str] = field(default_factory=Counter)
    mistake_names: dict[str, Inline] = field(default_factory=dict, repr=False)

    def record_attempt(self, item: DrillProblem, is_correct: bool, mistakes: Iterable[str]) -> None:
        goal = 1 if item.exercise.is_fixed else MASTERY_STREAK
        initial = ExerciseProgress(get_exercise_title(item.question), goal)
        counts = self.standings.setdefault(item.problem.exercise, initial)
        counts.tried += 1
        counts.right += is_correct
        counts.streak = counts.streak + 1 if is_correct else 0
        for mistake in dict.fromkeys(mistakes):
            self.slips[mistake] += 1
            self.mistake_names[mistake] = item.exercise.mistake_name(mistake)

    def is_mastered(self, exercise_id: str) -> bool:
        return exercise_id in self.standings and self.standings[exercise_id].mastered

    def build_summary(self, catalog: MessageCatalog) -> list[Block]:
        """Return a table of the exercises and, if any were made, a table of the mistakes."""
        if not self.standings:
            return [catalog("practice.terminal.nothing_yet")]
        exercise_rows, mistake_rows = [], []
        for counts in self.standings.values():
            key = "practice.live.mastered" if counts.mastered else "practice.live.streak"
            tally = catalog("practice.live.tally", n=counts.right, total=counts.tried)
            status = catalog(key, n=counts.streak, goal=counts.goal)
            exercise_rows.append((counts.title, tally, status))
        for mistake, count in self.slips.most_common():
            key = "practice.live.slip_once" if count == 1 else "practice.live.slip_recurs"
            mistake_rows.append((self.mistake_names[mistake], catalog(key, n=count)))
        header = [catalog(f"practice.{key}") for key in ("topic", "right_first_time", "standing")]
        tables: list[Block] = [Table(header, exercise_rows)]
        if mistake_rows:
            tables.append(Table([catalog("practice.slips"), ""], mistake_rows))
        return tables


class Terminal:
    """Prints plain text to `output`, and reads lines from `input_stream`."""

    def __init__(self, input_stream: TextIO, output: TextIO, decimal_comma: bool) -> None:
        self._input = input_stream
        self._printer = PlainPrinter(decimal_comma)
        self._console = Console(file=output, highlight=False)

    def print_line(self, text: Inline = "", style: str = "") -> None:
        lines = wrap_lines(self._printer.render_inline(text))
        self._console.out("\n".join(lines), style=_STYLES.get(style))

    def print_heading(self, text: Inline) -> None:
        self.print_line()
        title = Text(self._printer.render_inline(text), "bold")
        self._console.rule(title, align="left", style="dim")

    def print_blocks(self, blocks: Iterable[Block]) -> None:
        for line in format_blocks(blocks, printer=self._printer):
            self._console.out(line)

    def read_line(self, prompt: Inline = "") -> str:
        """Return the next line, stripped. Raise `QuitRequested` on end of input or Ctrl-C."""
        prompt_text = f"{self._printer.render_inline(prompt)} > ".lstrip()
        is_standard = self._input is sys.stdin and self._console.file is sys.stdout
        read = _read_with_editing if is_standard and sys.stdin.isatty() else self._read_stream
        try:
            return read(prompt_text).strip()
        except EOFError, KeyboardInterrupt:
            self.print_line()
            raise QuitRequested from None

    def _read_stream(self, prompt: str) -> str:
        self._console.out(prompt, end="")
        if not (line := self._input.readline()):
            raise EOFError
        if not self._input.isatty():  # a terminal echoes the line itself
            self.print_line(line.strip())
        return line


def _read_with_editing(prompt: str) -> str:
    """Read a line with the arrow keys enabled. Windows has no readline, and needs none."""
    with suppress(ImportError):
        import_module("readline")  # importing it changes `input`
    return input(prompt)


def parse_command(line: str, view: PartView | None = None) -> str:
    """Return `line` as a command, or "" if it is one of the part's names.

    A column called `Progress` is then an answer, and `/progress` is the command.
    """
    names = [name.lower() for name in view.part.names] if view else []
    return "" if line.lower() in names else line.lower().removeprefix("/")


class Prompter:
    """Shows problems, marks and messages on `terminal`, and reads the student's responses."""

    def __init__(self, terminal: Terminal, catalog: MessageCatalog) -> None:
        self.terminal, self.catalog = terminal, catalog

    def show_message(self, key: str, style: str = "", **values: Inline) -> None:
        """Print the message `practice.terminal.<key>`."""
        self.terminal.print_line(self.catalog(f"practice.terminal.{key}", **values), style)

    def show_problem(self, number: int, item: DrillProblem, title: str = "") -> None:
        heading = self.catalog("practice.live.problem", n=number)
        self.terminal.print_heading((heading, f": {title}" if title else ""))
        if item.target_mistake:
            name = item.exercise.mistake_name(item.target_mistake)
            self.terminal.print_line(self.catalog("practice.live.aim", name=name), "aside")
        self.terminal.print_blocks(item.question.blocks)

    def show_part(self, view: PartView) -> None:
        self.terminal.print_line()
        self.terminal.print_line((f"({view.letter}) " if view.letter else "", view.prompt))
        self.terminal.print_line(view.instruction, "aside")
        for option in view.options:
            self.terminal.print_line((f"  ({option.label}) ", option.text))

    def prompt_part(self, view: PartView) -> None:
        self.show_part(view)
        if view.options and not view.part.traits.is_multiple:
            self.show_message("pick_letter", "aside")

    def show_mark(self, view: PartView, mark: Mark) -> None:
        if mark.mistakes:
            names = join_inlines(map(view.get_mistake_name, mark.mistakes), "; ")
            verdict = self.catalog("practice.live.verdict.mistake", names=names)
            self.terminal.print_line(verdict, mark.verdict)
        self.terminal.print_line(mark.feedback, "" if mark.mistakes else mark.verdict)

    def show_answer(self, view: PartView) -> None:
        key = "model_answer" if view.part.traits.is_manual else "answer"
        self.terminal.print_line((self.catalog(f"practice.live.{key}"), ": ", view.answer))

    def show_steps(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.terminal.print_line()
            if step.title:
                self.terminal.print_line(step.title, "heading")
            self.terminal.print_blocks(step.blocks)

    def show_progress(self, progress: PracticeProgress) -> None:
        self.terminal.print_blocks(progress.build_summary(self.catalog))

    def prompt_self_assessment(self, view: PartView) -> bool:
        """Show the model answer of an open part, and return whether the student's matched it."""
        self.show_answer(view)
        while True:
            reply = self.read_response(self.catalog("practice.terminal.judge")).lower()
            if reply in _REPLIES:
                return _REPLIES[reply]

    def read_response(self, prompt: Inline = "", view: PartView | None = None) -> str:
        """Return the next line that is not for the calculator. `quit` raises `QuitRequested`."""
        while True:
            line = self.terminal.read_line(prompt)
            if parse_command(line, view) in ("quit", "exit"):
                raise QuitRequested
            command, _, expression = line.partition(" ")
            if command.lower() != "calc" or (view and line in view.part.names):
                return line
            self.terminal.print_line(self._calculate_result(expression))

    def _calculate_result(self, expression: str) -> Inline:
        """Return the value of `expression`, or why it has none, as `calculator.js` does."""
        # A bare `log` is base 10, as on a calculator.
        if result := parse_number(expression, 0, 0, "10"):
            return "= ", Num(format_trimmed(result.value))
        catalog, text = self.catalog, expression.lower().strip()
        if not text:
            return catalog("practice.terminal.calc_usage")
        if excess := text.count("(") - text.count(")"):
            return catalog(f"practice.live.calculator.{'unclosed' if excess > 0 else 'unopened'}")
        for name in re.findall("[a-z]+", text):
            if name not in _CALCULATOR_NAMES:
                return catalog("practice.live.calculator.unknown_name", name=name)
        for key, pattern in _CALCULATOR_ERRORS.items():
            if re.search(pattern, text):
                return catalog(f"practice.live.calculator.{key}")
        return catalog("practice.live.no_result")
