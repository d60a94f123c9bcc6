"""The base class of every format's printer, and the plain-text rendering of blocks."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple
lazy import shutil
lazy import textwrap

lazy from rich.cells import cell_len

from quizgen.errors import BankError, suggest_name
from quizgen.model.blocks import Block, Inline, Math, Num, Step, Table, Text
from quizgen.text import latex, markup
from quizgen.text.brackets import (
    SlotContext,
    find_math_contexts,
    find_prose_contexts,
    needs_brackets,
)
from quizgen.text.markup import MarkupToken

_DECIMAL_POINT = re.compile(r"(?<=[0-9])\.(?=[0-9])")
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MAX_TERMINAL_WIDTH = 110


class _OperandSlot(NamedTuple):
    """A slot beside an operator in prose, whose value may need brackets."""

    name: str
    context: SlotContext


# Pairs of rendered output and what follows it: a slot's name, an operand slot, a formula that
# contains slots, or nothing.
type _CompiledText = list[tuple[str, str | _OperandSlot | MarkupToken | None]]


class Printer(ABC):
    """Renders text in one format. Each source is compiled once, then only its slots are filled."""

    # The output for the start and end of each markup element, such as `em_open`, and for `break`.
    ELEMENTS: ClassVar[Mapping[str, str]]

    def __init__(self, decimal_comma: bool = False) -> None:
        self.decimal_comma = decimal_comma
        self.render_label = lru_cache(maxsize=1 << 14)(self._escape_label)
        self.render_formula = lru_cache(maxsize=1 << 14)(self._convert_formula)
        self._get_rendered_number = lru_cache(maxsize=1 << 14)(self.render_number)
        self._get_compiled_text = lru_cache(maxsize=1 << 11)(self._compile_text)

    @abstractmethod
    def escape_text(self, text: str) -> str:
        """Return `text` with every character that is special in this format escaped."""

    @abstractmethod
    def render_math(self, source: str, display: bool) -> str:
        """Render the LaTeX `source`, on a separate line if `display` is true."""

    def render_number(self, text: str) -> str:
        text = text.replace("-", "−")
        return self.render_label(text.replace(".", ",") if self.decimal_comma else text)

    def render_inline(self, value: Inline) -> str:
        """Render `value` with no enclosing paragraph."""
        if isinstance(value, Text):
            return self._render_text(value, False)
        if type(value) is Num:
            return self._get_rendered_number(value)
        if type(value) is Math:
            return self.render_formula(value, False)
        if isinstance(value, str):
            return self.render_label(value)
        if isinstance(value, tuple):
            return "".join(map(self.render_inline, value))
        return str(value) if value >= 0 else self.render_number(str(value))

    def render_paragraphs(self, text: Text) -> str:
        """Render `text` as paragraphs, lists and displayed maths."""
        return self._render_text(text, True)

    def _escape_label(self, text: str) -> str:
        return self.escape_text(_CONTROL_CHARACTERS.sub(" ", text))

    def _convert_formula(self, source: str, display: bool) -> str:
        if self.decimal_comma:
            source = _DECIMAL_POINT.sub("{,}", source)
        return self.render_math(source, display)

    def _render_text(self, text: Text, has_paragraphs: bool) -> str:
        compiled_text = self._get_compiled_text(text.source, has_paragraphs)
        output, values = [], text.values
        try:
            for literal, slot in compiled_text:
                output.append(literal)
                if isinstance(slot, str):
                    value = values[slot]
                    render = self.render_label if type(value) is str else self.render_inline
                    output.append(render(value))
                elif isinstance(slot, _OperandSlot):
                    value = values[slot.name]
                    is_bracketed = needs_brackets(value, slot.context)
                    output.append(self.render_inline(("(", value, ")") if is_bracketed else value))
                elif slot:
                    source = _fill_math_slots(slot.parts, values)
                    output.append(self.render_formula(source, slot.kind == "display"))
        except KeyError as error:
            name = str(error.args[0])
            raise BankError(
                f"There is no value for {{{{ {name} }}}} in '{text.source[:60]}'. "
                + suggest_name(name, text.values),
                code="unknown-slot",
            ) from None
        return "".join(output)

    def _compile_text(self, source: str, has_paragraphs: bool) -> _CompiledText:
        tokens = markup.parse_markup(source)
        compiled_text: _CompiledText = []
        literal = ""
        for token in tokens if has_paragraphs else _join_paragraphs(tokens):
            kind, parts = token
            if kind in ("math", "display"):
                latex.validate_latex("{1}".join(parts[::2]))
                if len(parts) == 1:
                    literal += self.render_formula(parts[0], kind == "display")
                else:
                    compiled_text.append((literal, token))
                    literal = ""
            elif kind in ("text", "code"):
                literal += self.ELEMENTS["code_open"] if kind == "code" else ""
                literal += self.render_label(parts[0])
                contexts = find_prose_contexts(parts)
                for name, context, suffix in zip(parts[1::2], contexts, parts[2::2], strict=True):
                    slot = name if context == SlotContext() else _OperandSlot(name, context)
                    compiled_text.append((literal, slot))
                    literal = self.render_label(suffix)
                literal += self.ELEMENTS["code_close"] if kind == "code" else ""
            else:
                literal += self.ELEMENTS[kind]
        return [*compiled_text, (literal, None)] if literal else compiled_text


def _join_paragraphs(tokens: Sequence[MarkupToken]) -> Iterator[MarkupToken]:
    """Yield `tokens` with a line break in place of each boundary between paragraphs."""
    for position, token in enumerate(tokens, 1):
        if token.kind not in ("paragraph_open", "paragraph_close"):
            yield token
        elif token.kind == "paragraph_close" and position < len(tokens):
            yield MarkupToken("break")


def _fill_math_slots(parts: tuple[str, ...], values: Mapping[str, Inline]) -> str:
    """Return the LaTeX for `parts`, which alternates LaTeX and the names of `values`."""
    source = parts[0]
    for index, context in zip(range(1, len(parts), 2), find_math_contexts(parts), strict=True):
        value = values[parts[index]]
        if needs_brackets(value, context):
            source += rf"\left({value}\right)" if isinstance(value, Math) else f"({value})"
        elif isinstance(value, Math) and context.is_argument:
            source += f"{{{value}}}"
        else:
            source += _to_latex(value)
        source += parts[index + 1]
    return source


def _to_latex(value: Inline) -> str:
    if isinstance(value, Math):
        return value
    if isinstance(value, int | Num):
        return f"{{{value}}}"
    if isinstance(value, tuple):
        return "".join(map(_to_latex, value))
    return latex.wrap_in_text_command(render_plain(value))


class PlainPrinter(Printer):
    """The printer for terminals, spreadsheets, JSON and text alternatives."""

    ELEMENTS: ClassVar[Mapping[str, str]] = {
        **{f"{element}_{end}": "" for element in markup.ELEMENTS for end in ("open", "close")},
        "paragraph_close": "\n",
        "heading_close": "\n",
        "list_item_open": "  • ",
        "list_item_close": "\n",
        "break": "\n",
    }

    def escape_text(self, text: str) -> str:
        return text

    def render_number(self, text: str) -> str:
        return text.replace(".", ",") if self.decimal_comma else str(text)

    def render_math(self, source: str, display: bool) -> str:
        text = latex.to_plain_text(source)
        return f"    {text}\n" if display else text


PLAIN = PlainPrinter()
render_plain = PLAIN.render_inline


def wrap_lines(text: str, indent: str = "") -> Iterator[str]:
    """Yield the lines of `text` with `indent`, wrapped only if standard output is a terminal."""
    is_terminal = sys.stdout.isatty()
    width = min(shutil.get_terminal_size().columns, _MAX_TERMINAL_WIDTH) if is_terminal else 10**9
    for line in text.splitlines():
        yield textwrap.fill(
            line, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )


def format_table(table: Table, printer: PlainPrinter = PLAIN) -> Iterator[str]:
    """Yield the lines of `table`, with its numeric columns aligned to the right."""
    source_rows = [table.header, *table.rows, *([table.footer] if table.footer else [])]
    rows = [[printer.render_inline(cell) for cell in row] for row in source_rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    numeric_columns = table.numeric_columns
    for row in rows:
        cells = []
        for cell, width, is_numeric in zip(row, widths, numeric_columns, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if is_numeric else cell + padding)
        yield "  ".join(cells).rstrip()


def format_blocks(
    blocks: Iterable[Block], indent: str = "", printer: PlainPrinter = PLAIN
) -> Iterator[str]:
    """Yield the lines of `blocks`. A picture is replaced by its text alternative."""
    for block in blocks:
        if isinstance(block, Table):
            yield from ["", *(f"{indent}  {line}" for line in format_table(block, printer)), ""]
        else:
            text = printer.render_paragraphs(block) if isinstance(block, Text) else block.alt
            yield from wrap_lines(text, indent)


def format_steps(steps: Iterable[Step], printer: PlainPrinter = PLAIN) -> Iterator[str]:
    """Yield the lines of a worked solution, numbering the `steps` that have a title."""
    step_number = 0
    for step in steps:
        if step.title:
            step_number += 1
            yield f"\n{step_number}. {printer.render_inline(step.title)}"
        yield from format_blocks(step.blocks, "   " if step_number else "", printer)
