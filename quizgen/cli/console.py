"""Write results, notes, errors and progress to any terminal."""

import codecs
import io
import json
import os
import re
import shlex
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import replace
from typing import TextIO

lazy import msgspec

from quizgen.errors import QuizgenError
lazy from quizgen.cli import list_parameters
lazy from quizgen.model.blocks import Block, Text
lazy from quizgen.model.views import Document
lazy from quizgen.text.printer import PLAIN, format_blocks, format_steps

_PROGRESS_DELAY_SECONDS = 1.5
_BAR_WIDTH = 24  # characters
_ASCII_REPLACEMENTS = dict(
    zip(
        "−–—×⋅÷≈≤≥≠“”‘’•│─├└…√∑→",
        [*"---x*/~", "<=", ">=", "!=", *"\"\"''*|-++", "...", "sqrt", "sum", "->"],
        strict=True,
    )
)


def _replace_unencodable(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    with suppress(
        UnicodeError
    ):  # a path that the locale could not decode is written as its original bytes
        return codecs.lookup_error("surrogateescape")(error)
    replacement = ""
    for char in error.object[error.start : error.end]:
        base = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
        caret = "^" if unicodedata.name(char, "").startswith("SUPERSCRIPT") else ""
        replacement += _ASCII_REPLACEMENTS.get(char) or (caret + base) or f"\\u{ord(char):04x}"
    return replacement, error.end


def prepare_console() -> None:
    """Make the standard streams usable even if they are closed or cannot encode Unicode."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the parent process closed it
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    codecs.register_error("ascii-replacement", _replace_unencodable)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ascii-replacement")


def discard_output(stream: TextIO) -> None:
    """Redirect `stream` to the null device."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def write_stderr(text: str) -> None:
    """Write to standard error. A closed or full stream does not stop the command."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        discard_output(sys.stderr)


def format_count(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _format_option(match: re.Match[str]) -> str:
    name, value = match.groups()
    if name not in list_parameters():
        return match[0]
    option = "format" if name == "formats" else name.replace("_", "-")
    if value in ("True", "..."):
        return f"--{option}"
    if value == "False":
        return f"--no-{option}"
    return f"--{option} {shlex.quote(value.strip('"'))}"


def convert_parameters(message: str) -> str:
    """Return `message` with each Python parameter, such as `` `force=True` ``, as its option."""
    return re.sub(r"`([a-z_]+)=([^`]+)`", _format_option, message)


def convert_document(document: Document) -> Document:
    """Return `document` with the parameters in its notes (in escaped backticks) as options."""

    def convert_block(block: Block) -> Block:
        if not isinstance(block, Text):
            return block
        source = re.sub(r"\\`(\w+)=([^`]+)\\`", lambda m: f"`{_format_option(m)}`", block.source)
        return Text(source, block.values)

    steps = [replace(step, blocks=[*map(convert_block, step.blocks)]) for step in document.steps]
    return Document(document.title, [*map(convert_block, document.blocks)], steps)


def print_error(error: QuizgenError) -> None:
    for message in error.messages:
        write_stderr(f"error: {convert_parameters(message)}\n")


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        write_stderr(f"note: {convert_parameters(note)}\n")


def print_json(value: object) -> None:
    data = msgspec.to_builtins(value)
    if "notes" in data:
        data["notes"] = list(map(convert_parameters, data["notes"]))
    print(json.dumps(data, indent=2))


def print_document(document: Document) -> None:
    document = convert_document(document)
    lines = [*format_blocks(document.blocks), *format_steps(document.steps)]
    print(PLAIN.render_inline(document.title), "", *lines, sep="\n")


@contextmanager
def show_progress() -> Iterator[Callable[[str, int, int], None]]:
    """Yield a callback that draws a progress bar, or writes a line every 5 s without a terminal."""
    next_update, is_terminal = time.monotonic() + _PROGRESS_DELAY_SECONDS, sys.stderr.isatty()
    is_visible = False

    def update_bar(stage: str, done: int, total: int) -> None:
        nonlocal next_update, is_visible
        if (now := time.monotonic()) < next_update:
            return
        next_update, is_visible = now + (0.1 if is_terminal else 5), True
        bar = "#" * min(_BAR_WIDTH * done // total, _BAR_WIDTH)
        line = f"{stage:<17} [{bar:<{_BAR_WIDTH}}] {done:,} of {total:,} problems"
        write_stderr(f"\r{line:<78}" if is_terminal else f"{line}\n")

    try:
        yield update_bar
    finally:
        if is_visible and is_terminal:
            write_stderr(f"\r{'':<78}\r")
