"""Parse a delimited text file or a workbook into grids. The content decides the format."""

import datetime
import io
from collections.abc import Callable, Sequence
lazy import zipfile
lazy import zlib

lazy from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from quizgen.errors import InputFileError, suggest_name
from quizgen.readers.decoding import DecodedText, decode_text
from quizgen.readers.delimited import parse_delimited
from quizgen.readers.grid import Grid, GridRow, check_cell_count, find_name, normalize_unicode
from quizgen.readers.limits import GRID_LIMITS, GridLimits, check_archive_size, check_text_size
from quizgen.readers.sources import InputFile, check_byte_count
from quizgen.text.catalog import MessageCatalog

_ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_DATE_TYPES = (datetime.date, datetime.time, datetime.timedelta)


def parse_grid(file: InputFile, *, encoding: str | None = None) -> Grid:
    """Return the grid of a text file, or of the first sheet of a workbook that holds a table."""
    return select_sheet(parse_grids(file, encoding=encoding), None)


def parse_grids(
    file: InputFile,
    *,
    encoding: str | None = None,
    catalog: MessageCatalog | None = None,
    limits: GridLimits = GRID_LIMITS,
    parse_text: Callable[[str, str], Grid] = parse_delimited,
) -> list[Grid]:
    """Return one grid for a text file, or one for each visible sheet that has content.

    There is at least one grid, and each has at least one row. `encoding` overrides detection, and
    `catalog` gives the language of `Grid.notes`. `parse_text` receives the text and the file name.
    """
    check_byte_count(file.name, len(file.content))
    if file.content.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE)):
        return _parse_workbook(file, limits)
    decoded = _decode_table_text(file, encoding, limits)
    notes = decoded.build_notes(file.name, catalog or MessageCatalog())
    grid = parse_text(normalize_unicode(decoded.text), file.name)
    return [grid._replace(text=decoded.text, encoding=decoded.encoding, notes=notes)]


def select_sheet(grids: list[Grid], sheet: str | None) -> Grid:
    """Return the grid named `sheet`. If that is None, prefer the first that holds a table."""
    if sheet is None:
        return next((grid for grid in grids if grid.is_table()), grids[0])
    sheet_names = [grid.sheet for grid in grids]
    if not grids[0].sheet:
        message = f"is not a workbook, so it has no sheet '{sheet}'."
    elif (index := find_name(sheet, sheet_names)) is None:
        message = f"has no visible sheet '{sheet}' with content. {suggest_name(sheet, sheet_names)}"
    else:
        return grids[index]
    raise InputFileError(message, code="unknown-sheet", location=grids[0].name)


def _decode_table_text(file: InputFile, encoding: str | None, limits: GridLimits) -> DecodedText:
    """Decode `file`. Raise InputFileError if it exceeds `limits` or holds binary data."""
    if b"\0" in file.content:  # UTF-16 or UTF-32, whose bytes cannot be scanned as they are
        decoded = decode_text(file, encoding)
        check_text_size(decoded.text.encode(errors="replace"), file.name, limits)
    else:
        check_text_size(file.content, file.name, limits)
        decoded = decode_text(file, encoding)
    is_pdf = decoded.text.startswith("%PDF")
    if (index := decoded.text.find("\0")) >= 0 or is_pdf:
        line = decoded.text.count("\n", 0, index) + 1
        cause = "it is a PDF file" if is_pdf else f"line {line} has a NUL character"
        message = f"is neither text nor a spreadsheet: {cause}. Save it as CSV UTF-8 or xlsx."
        raise InputFileError(message, code="unsupported-format", location=file.name)
    return decoded


def _parse_workbook(file: InputFile, limits: GridLimits) -> list[Grid]:
    name = file.name
    archive_errors = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)
    try:
        if file.content.startswith(_ZIP_SIGNATURE):
            check_archive_size(file.content, name, limits)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        sheets = [
            workbook.get_sheet_by_name(metadata.name, load_merged_cells=False)
            for metadata in workbook.sheets_metadata
            if metadata.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, *archive_errors) as error:
        message = f"cannot be read as a spreadsheet: {error}."
        raise InputFileError(message, code="unreadable-file", location=name) from None
    check_cell_count(name, sum(sheet.height * sheet.width for sheet in sheets))
    rows_by_sheet = {}
    for sheet in sheets:
        rows = (
            _convert_sheet_row(line, values)
            for line, values in enumerate(sheet.iter_rows() if sheet.end else (), 1)
            if values.count("") < len(values)
        )
        if filled_rows := [row for row in rows if row.filled_count and not row.is_rule()]:
            rows_by_sheet[sheet.name] = filled_rows
    if not rows_by_sheet:
        raise InputFileError("is empty.", code="empty-file", location=name)
    return [
        Grid(name, rows, "", title, tuple(other for other in rows_by_sheet if other != title))
        for title, rows in rows_by_sheet.items()
    ]


def _convert_sheet_row(line: int, values: Sequence[object]) -> GridRow:
    date_columns = (index for index, value in enumerate(values) if isinstance(value, _DATE_TYPES))
    return GridRow(line, tuple(map(_format_cell, values)), frozenset(date_columns))


def _format_cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value + 0:.15g}"  # the digits that a spreadsheet displays
    return normalize_unicode(str(value)).strip()
