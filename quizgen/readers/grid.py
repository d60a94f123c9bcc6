"""Rows of text cells, which every tabular format is parsed into, and ways to compare cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from quizgen.errors import InputFileError, Location
from quizgen.model.blocks import Text

MAX_CELLS = 10_000_000
TITLE_ROWS = 30  # the rows that are searched for a header
SAMPLE_ROWS = 200  # the rows from which the shape of a table is inferred
_RULE_CHARACTERS = "-=_~*:+| –—─━═┼╪"
_RULE_RUN = re.compile("[-=_~–—─━═]{3}")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\x1a]")


class GridRow(NamedTuple):
    """`line` counts from 1. `date_columns` holds the indexes of the cells that a spreadsheet
    stored as dates or times, whose text is in ISO format."""

    line: int
    cells: tuple[str, ...]
    date_columns: frozenset[int] = frozenset()

    @property
    def filled_count(self) -> int:
        return len(self.cells) - self.cells.count("")

    def is_rule(self) -> bool:
        """Return whether the row is a line such as `-----`. A row of `+` and `-` is data."""
        if self.cells[0].strip(_RULE_CHARACTERS) or "".join(self.cells).strip(_RULE_CHARACTERS):
            return False
        return any(map(_RULE_RUN.search, self.cells))

    def get_cell(self, column: int | None) -> str:
        """Return the cell, or an empty string if `column` is None or past the end of the row."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Grid(NamedTuple):
    """The rows of a file or sheet, without empty rows and rules. Their lengths may differ."""

    name: str  # the file, for messages
    rows: list[GridRow]
    delimiter: str = ""  # empty for a spreadsheet, or for text with one column
    sheet: str = ""
    other_sheets: tuple[str, ...] = ()
    encoding: str = ""  # a Python codec name; empty for a spreadsheet
    text: str = ""  # the decoded file, unmodified; empty for a spreadsheet
    notes: tuple[Text, ...] = ()  # to show to the user
    nominal_columns: frozenset[int] | None = None  # those that an ARFF file declares as text

    def is_table(self) -> bool:
        """Return whether two rows or more have several cells, unlike those of a cover sheet."""
        return sum(row.filled_count > 1 for row in self.rows[:SAMPLE_ROWS]) > 1

    def get_location(self, row: GridRow | None = None) -> Location:
        return Location(self.name, row.line if row else None, sheet=self.sheet)

    def create_error(self, code: str, message: str, row: GridRow | None = None) -> InputFileError:
        return InputFileError(message, code=code, location=self.get_location(row))

    def get_rows_below(self, header: GridRow) -> list[GridRow]:
        return [row for row in self.rows if row.line > header.line]

    def pad_rows(self) -> Grid:
        """Return the grid with rows of one length, which ends at the last non-empty column."""
        width = max(
            len(cells) if cells[-1] else max(index + 1 for index, cell in enumerate(cells) if cell)
            for _, cells, _ in self.rows
        )
        check_cell_count(self.name, width * len(self.rows))
        padding = ("",) * width
        rows = [
            row if len(row.cells) == width else row._replace(cells=(row.cells + padding)[:width])
            for row in self.rows
        ]
        return self._replace(rows=rows)


def find_mode(values: Iterable[int]) -> int:
    """Return the most frequent of `values`, or the greatest of those in a tie."""
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value), default=0)


def check_limit(name: str, count: int, limit: int, unit: str) -> None:
    """Raise InputFileError for the file `name` if `count` is over `limit`."""
    if count > limit:
        message = f"has more than the limit of {limit:,} {unit}"
        raise InputFileError(message, code="limit-exceeded", location=name)


def check_cell_count(name: str, cell_count: int, explanation: str = "") -> None:
    check_limit(name, cell_count, MAX_CELLS, f"cells.{explanation}")


def normalize_unicode(text: str) -> str:
    """Return `text` in NFC, with no invisible characters or no-break spaces."""
    if text.isascii() and "\x1a" not in text:
        return text
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\xa0", " "))


def normalize_column_name(name: str) -> str:
    """Return `name` without case or spacing. Signs remain, since `x<3` and `x>3` differ."""
    return re.sub(r"[\s_]+", "", name).casefold()


def normalize_keyword(text: str) -> str:
    """Return the letters and digits of `text` without case or accents, to look up a known term."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


def find_name(
    name: str, names: Sequence[str], normalize: Callable[[str], str] = normalize_column_name
) -> int | None:
    """Return the index of `name` in `names`, or else of the only name that normalizes like it."""
    if name in names:
        return names.index(name)
    key = normalize(name)
    matches = [index for index, other in enumerate(names) if normalize(other) == key]
    return matches[0] if len(matches) == 1 else None


def resolve_column(reference: str, headings: Sequence[str]) -> int | None:
    """Return the index of the column whose heading, or else whose number from 1, is `reference`."""
    index = find_name(reference, headings)
    if index is None and re.fullmatch("[0-9]{1,5}", reference):
        return int(reference) - 1 if 1 <= int(reference) <= len(headings) else None
    return index
