"""The errors that a user's input can cause, and their structured diagnostics."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar
lazy from difflib import get_close_matches

type KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Location:
    """A position in a user's file. `line` counts from 1, and is a row if there is a `sheet`."""

    file: str = ""
    line: int | None = None
    key_path: KeyPath = ()
    sheet: str = ""

    def __str__(self) -> str:
        if self.line is None:
            return self.file
        return f"{self.file}, row {self.line}" if self.sheet else f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Diagnostic:
    """One cause of an error. `code` is a stable name for the cause, such as `unknown-key`.

    A message names a function's parameter as in `` `force=True` `` or `` `out=...` ``, which the
    command line shows as its option.
    """

    code: str
    message: str
    location: Location = Location()

    @property
    def file(self) -> str:
        return self.location.file

    @property
    def line(self) -> int | None:
        return self.location.line

    @property
    def key_path(self) -> KeyPath:
        return self.location.key_path

    def __str__(self) -> str:
        return f"{self.location}: {self.message}" if self.file else self.message


class QuizgenError(ValueError):
    """Invalid input. Each argument is a Diagnostic, or a message for `code` and `location`."""

    default_code: ClassVar[str] = "invalid-input"

    def __init__(
        self, *causes: Diagnostic | str, code: str = "", location: Location | str = ""
    ) -> None:
        location = Location(location) if isinstance(location, str) else location
        self.diagnostics = tuple(
            Diagnostic(code or self.default_code, cause, location)
            if isinstance(cause, str)
            else cause
            for cause in causes
        )
        super().__init__(*self.diagnostics)

    @property
    def messages(self) -> tuple[str, ...]:
        return tuple(map(str, self.diagnostics))

    def __str__(self) -> str:
        return "\n".join(self.messages)


class ArgumentError(QuizgenError):
    """An argument of a public function is invalid, or conflicts with another."""

    default_code = "invalid-argument"


class BankError(QuizgenError):
    """A bank is invalid, or its exercises cannot give the requested problems."""

    default_code = "invalid-bank"


class InputFileError(QuizgenError):
    """A table, roster, responses file, gradebook or template cannot be read."""

    default_code = "invalid-file"


class StorageError(QuizgenError):
    """A set or its results are missing or corrupt, or cannot be written."""

    default_code = "storage-failed"


class UnprintableError(QuizgenError):
    """A format cannot print some character, though another format may."""

    default_code = "unprintable-text"


def suggest_name(name: str, valid: Iterable[str]) -> str:
    """Return a sentence that offers the closest name in `valid`, or lists them if none is close."""
    by_key = {choice.casefold(): choice for choice in valid}
    if matches := get_close_matches(name.casefold()[:100], by_key, n=1):
        return f"Did you mean '{by_key[matches[0]]}'?"
    names = list(by_key.values())
    if not names:
        return "There is nothing to choose from."
    return f"Choose from: {', '.join(names[:30])}{', ...' if len(names) > 30 else '.'}"
