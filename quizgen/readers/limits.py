"""Refuse an oversized file from a scan of its bytes, before it is decoded or parsed.

Parsing costs about 100 bytes of memory per cell, and calamine allocates the whole rectangle
between a sheet's outermost cells, so a check after parsing would come too late.
"""

import io
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple
lazy import zipfile

from quizgen.errors import InputFileError
from quizgen.readers.grid import TITLE_ROWS, check_cell_count, check_limit

MAX_EXPANDED_BYTES = 300 * 2**20  # a workbook's XML; 4 million cells take about 230 MB
_CHUNK_BYTES = 2**20
_SHORT_STRING_BYTES = 100

_SEPARATORS = b" \t\r\n,;|"
_QUOTED_FIELD = re.compile(rb'(?<![^\s,;|])(?:"[^"]*+")++')
# The prefix consumes empty records. The last alternative matches at the end, to avoid rescans.
_RECORD = re.compile(rb'[\s,;|]*+((?:[^"\r\n]++|(?<![^\s,;|])(?:"[^"]*+"[,;\t|]?+)++|"++)++|\Z)')
_CELL_REFERENCE = re.compile(rb""" r=["']([A-Z]{1,7}[0-9]{1,10})["'][^<>]*+(?<!/)>(?!</)""")
_ROW_WITH_VALUE = re.compile(rb'<row r="([0-9]{1,10})"[^<>]*+><c [^<>]*+(?<!/)><[vif]')
_CELL_TAG = re.compile(rb"<(?:\w+:)?c[ />]")
_ROW_NUMBER = re.compile(rb"""row\b[^<>]*? r=["']([0-9]{1,10})["']""")
_SHARED_STRING_INDEX = re.compile(rb"""t=["']s["'][^<>]*+>\s*<[\w:]*v>([0-9]{1,10})<""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*+)>")
_ODS_REPEAT = re.compile(rb"""-repeated=["']([0-9]{1,18})""")


class GridLimits(NamedTuple):
    """The largest accepted shape. `row_count` excludes the header, titles and empty rows."""

    row_count: int
    column_count: int

    def check_shape(self, name: str, row_count: int, column_count: int) -> None:
        check_limit(name, row_count, self.row_count, "rows.")
        check_limit(name, column_count, self.column_count, "columns.")


GRID_LIMITS = GridLimits(500_000, 100_000)  # responses and gradebooks
ROSTER_LIMITS = GridLimits(110_000, 100_000)  # 100,000 students, and rows that are not students
TABLE_LIMITS = GridLimits(200_000, 1000)  # a table of cases


def check_text_size(data: bytes, name: str, limits: GridLimits) -> None:
    """Check the record and field counts of `data`, which is in an ASCII-compatible encoding."""
    sample = _QUOTED_FIELD.sub(b"q", data[:_CHUNK_BYTES])
    delimiter = max((b"\t", b";", b",", b"|", b"&"), key=sample.count)
    is_spaced = 2 * sample.count(delimiter) < sample.count(b"\n") or delimiter not in sample
    header_row_count = 1
    cell_count = 0
    for index, match in enumerate(_RECORD.finditer(data)):
        if not (record := match[1]):
            break
        width = _count_fields(record, delimiter, is_spaced, limits)
        if width > limits.column_count:  # recount without quoted delimiters and trailing blanks
            record = _QUOTED_FIELD.sub(b"q", record[:_CHUNK_BYTES]).rstrip(_SEPARATORS)
            width = _count_fields(record, delimiter, is_spaced, limits)
            limits.check_shape(name, 0, width)
        if index < limits.column_count + TITLE_ROWS:
            is_one_cell = index < TITLE_ROWS and delimiter not in record.rstrip(_SEPARATORS)
            is_title = is_one_cell and not is_spaced
            header_row_count += is_title or record.startswith((b"@", b"%", b"#", b"--", b":-"))
        cell_count += width
        if index % 1024 == 0 or index >= limits.row_count:
            check_cell_count(name, cell_count)
            limits.check_shape(name, index + 1 - header_row_count, 0)
    check_cell_count(name, cell_count)


def _count_fields(record: bytes, delimiter: bytes, is_spaced: bool, limits: GridLimits) -> int:
    if is_spaced:
        return len(record.split(maxsplit=limits.column_count))
    return record.count(delimiter) + 1


def check_archive_size(data: bytes, name: str, limits: GridLimits) -> None:
    """Check the expanded size of an xlsx or ods file, and the extent of each sheet in it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        _check_expanded_size(name, sum(member.file_size for member in members))
        long_strings: dict[int, int] = {}
        text_byte_count = cell_count = 0
        for member in sorted(members, key=lambda m: "sharedstrings" not in m.filename.lower()):
            path = member.filename.lower()
            # zipfile stops at the declared size and checks the CRC, so that size can be trusted.
            with archive.open(member) as file:
                if "sharedstrings" in path:
                    long_strings = _measure_long_strings(_read_chunks(file, b"si>"), name)
                elif path == "content.xml":
                    cell_count += _measure_ods(_read_chunks(file, b">"), name, limits)
                else:
                    extent = _SheetExtent()
                    for chunk in _read_chunks(file, b"row>"):
                        if "sheet" in path and path.endswith(".xml"):
                            extent.add_chunk(chunk)
                            bounds = _describe_extent(extent.last_row, max(extent.columns | {0}))
                            check_cell_count(name, cell_count + extent.count_cells(), bounds)
                            limits.check_shape(name, extent.count_rows(), len(extent.columns))
                            text_byte_count += _sum_string_lengths(chunk, long_strings)
                            _check_expanded_size(name, text_byte_count)
                    cell_count += extent.count_cells()


def _check_expanded_size(name: str, byte_count: int) -> None:
    if byte_count > MAX_EXPANDED_BYTES:
        message = f"expands to more than the limit of {MAX_EXPANDED_BYTES // 2**20} MB."
        raise InputFileError(message, code="file-too-large", location=name)


def _read_chunks(file: IO[bytes], terminator: bytes) -> Iterator[bytes]:
    """Yield chunks of `file` that end with `terminator`, if it occurs within `_CHUNK_BYTES`."""
    remainder = b""
    while block := file.read(_CHUNK_BYTES):
        head, separator, tail = block.rpartition(terminator)
        if not separator:
            head, separator, tail = block.rpartition(b">") if b">" in block else (block, b"", b"")
        yield remainder + head + separator
        remainder = tail
    yield remainder


def _measure_long_strings(chunks: Iterable[bytes], name: str) -> dict[int, int]:
    """Return the byte count of each long shared string, by index. Every cell gets its own copy."""
    lengths: dict[int, int] = {}
    string_count = pending_length = 0
    for chunk in chunks:
        *strings, rest = map(len, re.split(rb"</(?:\w+:)?si>", chunk))
        if strings:
            strings[0] += pending_length
            pending_length = 0
        if max(strings, default=0) > _SHORT_STRING_BYTES:
            numbered = enumerate(strings, string_count)
            lengths |= {index: size for index, size in numbered if size > _SHORT_STRING_BYTES}
        pending_length += rest
        check_cell_count(name, string_count := string_count + len(strings))
    return lengths


def _sum_string_lengths(chunk: bytes, long_strings: dict[int, int]) -> int:
    indexes = Counter(_SHARED_STRING_INDEX.findall(chunk) if long_strings else ())
    return sum(long_strings.get(int(index), 0) * count for index, count in indexes.items())


class _SheetExtent:
    """The rows and columns of an xlsx sheet that have values. Formatted empty cells are ignored."""

    def __init__(self) -> None:
        self.rows: set[int] = set()
        self.columns: set[int] = set()
        self.column_names: set[bytes] = set()
        self.title_row_count = 0
        self.first_row = self.last_row = 0
        self.unreferenced_cell_count = 0

    def add_chunk(self, chunk: bytes) -> None:
        """Add the rows and columns in `chunk`, which is a run of whole `<row>` elements."""
        row_numbers = _ROW_WITH_VALUE.findall(chunk)
        if not (len(row_numbers) == chunk.count(b"</row>") > 0 and self._has_known_columns(chunk)):
            row_numbers = self._scan_cells(chunk)
        if rows := set(map(int, set(row_numbers))):
            self.first_row = min(*rows, self.first_row or min(rows))
            self.last_row = max(*rows, self.last_row)
            self.rows |= rows

    def _has_known_columns(self, chunk: bytes) -> bool:
        """Return whether no cell is in a new column or a distant row, without parsing cells."""
        names, digit_count = b"|".join(self.column_names), len(str(self.last_row))
        pattern = rb'<c(?! r="(?:%s)[0-9]{1,%d}")' % (names, digit_count)
        return 0 < len(self.column_names) <= 100 and not re.search(pattern, chunk)

    def _scan_cells(self, chunk: bytes) -> list[bytes]:
        """Add the columns of the cells in `chunk` that have values, and return their rows."""
        references = b" ".join(_CELL_REFERENCE.findall(chunk))
        row_numbers = references.translate(None, string.ascii_uppercase.encode()).split()
        column_names = set(references.translate(None, string.digits.encode()).split())
        self.column_names |= column_names
        self.columns.update(map(_parse_column_name, column_names))
        if not self.rows:
            cell_counts = list(Counter(row_numbers).values())[:TITLE_ROWS]
            self.title_row_count = next((i for i, n in enumerate(cell_counts) if n > 1), 0)
        if not references and (b"v>" in chunk or b"is>" in chunk):  # the `r` attribute is optional
            widths = [len(_CELL_TAG.findall(row)) for row in chunk.split(b"row>")]
            self.columns.update(range(1, max(widths) + 1))
            self.unreferenced_cell_count += sum(widths)
            return _ROW_NUMBER.findall(chunk)
        return row_numbers

    def count_rows(self) -> int:
        return len(self.rows) - self.title_row_count - 1

    def count_cells(self) -> int:
        width = max(self.columns) - min(self.columns) + 1 if self.columns else 0
        return max(width * (self.last_row - self.first_row + 1), self.unreferenced_cell_count)


def _parse_column_name(name: bytes) -> int:
    """Return the number of a column such as `AB`, counted from 1."""
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(name[::-1]))


def _describe_extent(last_row: int, last_column: int) -> str:
    return (
        f" A sheet has values as far as row {last_row:,} and column {last_column:,}, "
        "and the empty cells between values count too."
    )


def _measure_ods(chunks: Iterable[bytes], name: str, limits: GridLimits) -> int:
    """Return the number of cells up to the last value of each sheet, with repeats expanded."""
    cell_count = row = column = last_row = last_column = row_count = row_repeat = 0
    for chunk in chunks:
        for tag, attributes in _ODS_TAG.findall(chunk):
            repeat = int(match[1]) if (match := _ODS_REPEAT.search(attributes)) else 1
            if tag == b"table":
                cell_count += last_row * last_column
                row = last_row = last_column = row_count = 0
            elif tag == b"table-row":
                row, column, row_repeat = row + repeat, 0, repeat
            else:
                column += repeat
                if b"value-type" in attributes:
                    row_count += row_repeat * (row > last_row)
                    last_row, last_column = row, max(column, last_column)
        extent = _describe_extent(last_row, last_column)
        check_cell_count(name, cell_count + last_row * last_column, extent)
        limits.check_shape(name, row_count - TITLE_ROWS, 0)
    return cell_count + last_row * last_column
