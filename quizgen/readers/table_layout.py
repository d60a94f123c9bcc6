"""Find the table in a file: its column names and its rows, without titles and footnotes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quizgen.errors import suggest_name
from quizgen.readers.arff import is_arff, parse_arff
from quizgen.readers.delimited import parse_delimited
from quizgen.readers.files import parse_grids, select_sheet
from quizgen.readers.grid import SAMPLE_ROWS, Grid, GridRow, find_mode, resolve_column
from quizgen.readers.limits import TABLE_LIMITS
from quizgen.readers.numerals import is_missing_number, is_number
from quizgen.readers.sources import InputFile
from quizgen.text.catalog import MessageCatalog

_MAX_METADATA_ROWS = 4
_SAMPLE_ROW_COUNT = 500

# The terms of Orange, RapidMiner, KEEL, SPSS, R, pandas and SQL.
_CATEGORICAL_TYPE = re.compile(
    r"discrete|nominal|categorical|category|factor|fctr?|ord(inal)?|(poly|bi)nomi(n)?al|enum"
    r"|qualitative|symbolic"
)
_OTHER_TYPE = re.compile(
    r"continuous|numeric(al)?|num(ber)?|real|scale|quantitative|decimal|double|dbl|binary"
    r"|(u?int|integer|float|[if](?=[36]))[0-9]{0,2}|str(ing)?|text|ch(a)?r|character|object"
    r"|varchar(\([0-9]+)?|bool(ean)?|logical|lgl|date(time)?|time|dttm"
)
_TARGET_ROLE = re.compile("class|target|label|output|response|dependent|outcome")
_EXCLUDED_ROLE = re.compile("meta|ignored?|skip|id|identifier")
_OTHER_ROLE = re.compile("input|feature|attribute|predictor|regular|independent")
_WEIGHT_ROLE = re.compile("weight")
_TERMS = (_CATEGORICAL_TYPE, _OTHER_TYPE, _TARGET_ROLE, _EXCLUDED_ROLE, _WEIGHT_ROLE, _OTHER_ROLE)
_ORANGE_TYPES = {"d": "discrete", "c": "continuous", "s": "string", "t": "time"}
_ORANGE_ROLES = {"c": "class", "m": "meta", "i": "ignore", "w": "weight"}
_BRACKETED = re.compile(r"\(\D.*\)|\[\D.*\]|<\w+>|\{.*\}")
_TOTALS = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_UNIT = re.compile(r"[^0-9]+[23]?[^0-9]*|.*[(\[].*[)\]]|[0-9]+-[0-9]+")


class ColumnMetadata(NamedTuple):
    """The number of rows that describe the columns, and the column indexes of each role."""

    row_count: int = 0
    categorical: frozenset[int] = frozenset()
    targets: frozenset[int] = frozenset()
    excluded: frozenset[int] = frozenset()
    weights: frozenset[int] = frozenset()


class TableLayout(NamedTuple):
    """`grid` holds only the data rows, each as long as `names`."""

    grid: Grid
    names: tuple[str, ...]
    skipped_lines: tuple[int, ...] = ()  # titles, comments, totals and repeated headers
    short_lines: tuple[int, ...] = ()  # rows that were padded
    unnamed_columns: frozenset[int] = frozenset()
    metadata: ColumnMetadata = ColumnMetadata()

    def find_column(self, name: str) -> int:
        """Return the index of the column with this name or number, or raise InputFileError."""
        if (index := resolve_column(name, self.names)) is not None:
            return index
        message = f"there is no column '{name}'. {suggest_name(name, self.names)}"
        raise self.grid.create_error("unknown-column", message)

    def find_columns(self, names: str | Iterable[str]) -> set[int]:
        """Return the indexes of `names`. Commas separate names, except in a column's own name."""
        return {
            self.find_column(item.strip())
            for name in ([names] if isinstance(names, str) else names)
            for item in ([name] if name in self.names else name.split(","))
            if item.strip()
        }


def parse_layout(
    file: InputFile,
    header: bool | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    catalog: MessageCatalog | None = None,
) -> TableLayout:
    """Return the table in a delimited text, ARFF or spreadsheet `file`.

    If `header` is None, a first row that looks like data is an InputFileError. `encoding`
    overrides the detected encoding, and `sheet` names a sheet of a workbook.
    """
    grids = parse_grids(
        file, encoding=encoding, catalog=catalog, limits=TABLE_LIMITS, parse_text=_parse_text
    )
    if (grid := select_sheet(grids, sheet)).nominal_columns is None:
        layout = _find_layout(grid, header)
    else:  # ARFF declares its header
        names = _make_unique_names(grid.rows[0].cells)
        layout = TableLayout(grid._replace(rows=grid.rows[1:]), names)
    if len(layout.names) < 2:
        raise grid.create_error(
            "too-few-columns",
            "has only one column. A table needs an attribute and a target, "
            "with commas, semicolons, tabs or spaces between them.",
        )
    if not layout.grid.rows:
        raise grid.create_error("empty-file", "has column names but no rows.")
    TABLE_LIMITS.check_shape(file.name, len(layout.grid.rows), len(layout.names))
    return layout


def _parse_text(text: str, name: str) -> Grid:
    if is_arff(text):
        return parse_arff(text, name)
    return parse_delimited(text, name, allow_spaces=True)


def _find_layout(full_grid: Grid, header: bool | None) -> TableLayout:
    rows = _remove_annotations(_remove_titles(full_grid.rows))
    first = rows[0]
    if header is not False and _has_unheaded_labels(rows):
        rows[0] = first._replace(cells=("", *first.cells))
    _check_lengths(grid := full_grid._replace(rows=rows))
    padded_rows = grid.pad_rows().rows
    width = len(padded_rows[0].cells)
    short_lines = [row.line for row in rows[1:] if len(row.cells) < width]
    if header is not False and len(rows[0].cells) < width:
        message = (
            f"has {len(first.cells)} names for rows of {width} cells. "
            "Name every column, and put quotation marks around a value that holds a delimiter."
        )
        raise grid.create_error("invalid-header", message, first)
    rows = _remove_empty_columns(padded_rows)
    headings = rows[0].cells
    metadata = ColumnMetadata() if header is False else _find_metadata(rows[1:])
    has_group_header = not all(headings[1:]) and _is_second_header(rows)
    if not (has_group_header and header is None):
        rows = [rows[0], *rows[1 + metadata.row_count :]]
    if header is None:
        _check_header(grid._replace(rows=rows))
    if header is False:
        headings = ("",) * len(headings)
    else:
        rows = [row for row in rows if row.cells != headings]
    used_lines = {row.line for row in rows} | {first.line}
    return TableLayout(
        grid._replace(rows=rows),
        _make_unique_names(headings),
        skipped_lines=tuple(row.line for row in full_grid.rows if row.line not in used_lines),
        short_lines=tuple(line for line in short_lines if line in used_lines),
        unnamed_columns=frozenset(index for index, cell in enumerate(headings) if not cell),
        metadata=metadata,
    )


def _remove_titles(rows: list[GridRow]) -> list[GridRow]:
    """Return `rows` from the first that has about as many filled cells as most rows."""
    width = find_mode(row.filled_count for row in rows[:SAMPLE_ROWS])
    return next(
        rows[index:]
        for index, row in enumerate(rows)
        if row.filled_count >= (width if row.cells[0].startswith("#") else width // 2 + 1)
    )


def _remove_annotations(rows: list[GridRow]) -> list[GridRow]:
    """Return `rows` without comments, and without the footnotes and totals under the table."""
    width = rows[0].filled_count
    rows = rows[:1] + [
        row for row in rows[1:] if not row.cells[0].startswith("#") or 2 * row.filled_count > width
    ]
    while len(rows) > 2:
        last = rows[-1]
        is_footnote = last.filled_count == 1 and (width > 2 or len(last.cells) == 1 < width)
        label = next(filter(None, last.cells))
        is_total = _TOTALS.fullmatch(label) and not any(label in row.cells for row in rows[-50:-1])
        if not (is_footnote or is_total):
            break
        rows.pop()
    return rows


def _has_unheaded_labels(rows: list[GridRow]) -> bool:
    """Return whether each row starts with a unique name that has no heading, as R writes them."""
    header, *body = rows
    labels = {row.cells[0] for row in body if len(row.cells) == len(header.cells) + 1}
    return len(labels) == len(body) > 1 and all(row.cells[-1] for row in rows)


def _check_lengths(grid: Grid) -> None:
    """Reject a row with an extra cell, because its other cells may be in the wrong columns."""
    lengths = Counter(len(row.cells) for row in grid.rows)
    width = max(len(grid.rows[0].cells), lengths.most_common(1)[0][0])
    for row in grid.rows:
        if any(row.cells[width:]):
            delimiter = {"\t": "a tab", " ": "a space"}.get(grid.delimiter, f"'{grid.delimiter}'")
            cause = f"has {len(row.cells)} cells where other rows have {width}."
            remedy = f"Put quotation marks around a value that holds {delimiter}."
            raise grid.create_error("invalid-row-length", f"{cause} {remedy}", row)


def _remove_empty_columns(rows: list[GridRow]) -> list[GridRow]:
    width = len(rows[0].cells)
    used = [index for index in range(width) if any(row.cells[index] for row in rows)]
    if len(used) == width:
        return rows
    return [
        GridRow(line, tuple(cells[index] for index in used), frozenset(map(used.index, dates)))
        for line, cells, dates in rows
    ]


def _check_header(grid: Grid) -> None:
    """Raise InputFileError unless the first row of `grid`, and no other, looks like a header."""
    if len(cells := grid.rows[0].cells) > 1 and _is_first_row_data(grid.rows):
        message = (
            "the first row looks like data, not like column names "
            f"({', '.join(cells[:4])[:60]}{', ...' * (len(cells) > 4)}). If the table has no "
            "header, give `header=False`. If these are its names, give `header=True`."
        )
        raise grid.create_error("ambiguous-header", message, grid.rows[0])
    if _is_second_header(grid.rows):
        cause = "this looks like a second row of column names. Keep just one such row."
        message = f"{cause} If it is data, give `header=True`."
        raise grid.create_error("ambiguous-header", message, grid.rows[1])


def _is_first_row_data(rows: list[GridRow]) -> bool:
    """Return whether most cells of the first row resemble the cells under them."""
    first = rows[0].cells
    filled = list(filter(None, first))
    for start in (0, 1):  # numbered columns, as pandas writes them
        if len(filled) > 2 and filled == [str(index + start) for index in range(len(filled))]:
            return False
    below = [row.cells for row in rows[1:_SAMPLE_ROW_COUNT] if row.cells != first]
    is_data = []
    for cell, *column in zip(first, *below, strict=True):
        is_numeric = is_number(cell) and all(is_number(c) or is_missing_number(c) for c in column)
        is_data.append(bool(cell and column) and (is_numeric or cell in column))
    return 2 * sum(is_data) + is_data[-1] > len(is_data)  # the target column breaks a tie


def _is_second_header(rows: list[GridRow]) -> bool:
    """Return whether `rows[1]` has only words that do not recur, where that is unlikely for data.

    It is unlikely under a header with gaps, as merged cells leave, and above columns whose values
    all repeat.
    """
    columns = list(zip(*(row.cells for row in rows[1:_SAMPLE_ROW_COUNT]), strict=True))
    if len(rows) < 4 or any(not c or is_number(c) or c in below for c, *below in columns):
        return False
    repeats = [min(Counter(below).values()) > 1 for _, *below in columns]
    return not all(rows[0].cells[1:]) or (len(rows) > 7 and sum(repeats) > 2 and repeats[-1])


def _make_unique_names(headings: Sequence[str]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = " ".join(heading.split()) or str(number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return tuple(names)


def _find_metadata(body: Sequence[GridRow]) -> ColumnMetadata:
    """Return the types, roles and units at the start of `body`, the rows under the header."""
    rows = [row.cells for row in body[:_SAMPLE_ROW_COUNT]]
    terms: list[tuple[int, str]] = []
    row_count = 0
    while row_count < min(_MAX_METADATA_ROWS, len(rows) - 2):
        cells, *below = rows[row_count:]
        columns = list(zip(*below, strict=True))
        abbreviations = _ORANGE_ROLES if row_count else _ORANGE_TYPES
        if row_terms := _parse_terms(cells, columns, abbreviations):
            terms += row_terms
        elif not _is_unit_row(cells, columns):
            break
        row_count += 1
    roles = (
        frozenset(index for index, term in terms if pattern.fullmatch(term))
        for pattern in (_CATEGORICAL_TYPE, _TARGET_ROLE, _EXCLUDED_ROLE, _WEIGHT_ROLE)
    )
    return ColumnMetadata(row_count, *roles)


def _parse_terms(
    cells: Sequence[str], columns: Sequence[Sequence[str]], abbreviations: dict[str, str]
) -> list[tuple[int, str]]:
    """Return the types and roles in `cells` with their column indexes. A data row has none."""
    filled = [(index, cell) for index, cell in enumerate(cells) if not is_missing_number(cell)]
    # A type may equal a role in the next rows, but a value of the data recurs below them.
    if any(is_number(cell) or cell in columns[i][_MAX_METADATA_ROWS:] for i, cell in filled):
        return []
    # Above columns of single letters, `c` and `d` are values.
    has_words = any(len(value) > 1 for index, _ in filled for value in columns[index][2:])
    terms = []
    for index, cell in filled:
        term = cell.casefold().strip("<>()[]")
        values = {value for value in columns[index][2:] if not is_missing_number(value)}
        if has_words:
            term = abbreviations.get(term, term)
        if len(values) > 1 and values <= set(re.split(r"[\s,;/|{}()]+", cell)):
            term = "discrete"  # a list of the column's values
        if cell not in columns[index][1:] and any(pattern.fullmatch(term) for pattern in _TERMS):
            terms.append((index, term))
    return terms if 2 * len(terms) > len(filled) else []


def _is_unit_row(cells: Sequence[str], columns: Sequence[Sequence[str]]) -> bool:
    """Return whether `cells` are all in brackets, or are words above every numeric column."""
    filled = [pair for pair in zip(cells, columns, strict=True) if not is_missing_number(pair[0])]
    if not filled or any(is_number(cell) or cell in column for cell, column in filled):
        return False
    if above_numbers := [cell for cell, column in filled if _is_numeric(column)]:
        return all(map(_UNIT.fullmatch, above_numbers))
    return all(_BRACKETED.fullmatch(cell) for cell, _ in filled)


def _is_numeric(column: Sequence[str]) -> bool:
    cells = [cell for cell in column if not is_missing_number(cell)]
    return 2 * sum(map(is_number, cells)) > len(cells)
