"""Find a roster's header and columns, or raise an error that names the option to give."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from quizgen.errors import InputFileError, suggest_name
from quizgen.readers import roster_vocabulary as vocabulary
from quizgen.readers.grid import (
    SAMPLE_ROWS,
    TITLE_ROWS,
    Grid,
    GridRow,
    normalize_keyword,
    resolve_column,
)
from quizgen.readers.identity_columns import ID_FIELDS, NAME_PARTS, IdentityColumns, normalize_label

_NAME = re.compile(r"[^\W\d_][^\d@:/]*")
_ID = re.compile(r"\S*[0-9]{4}\S*")
# What a cell under such a heading contains. `Nia` and `Mel` are headings, but also first names.
_CONTENT_PATTERNS = {"school_id": re.compile("[0-9]"), "email": re.compile("@")}


class ColumnOptions(NamedTuple):
    """Each is a heading or a column number from 1. `name` may join several with `+`."""

    name: str | None = None
    id: str | None = None


class RosterLayout(NamedTuple):
    """`header` is None for a list with no headings. `rows` holds the rows below it."""

    grid: Grid
    header: GridRow | None
    columns: IdentityColumns
    rows: Sequence[GridRow]

    def describe_column(self, index: int) -> str:
        heading = self.header.get_cell(index) if self.header else ""
        return f"'{' '.join(heading.split())}'" if heading else f"column {index + 1}"

    def find_filled_columns(self, field: str) -> list[int]:
        """Return the columns of `field` that have a value in some row."""
        indexes = self.columns.columns.get(field, ())
        return [index for index in indexes if any(row.get_cell(index) for row in self.rows)]

    def find_name_columns(self) -> list[int]:
        """Return the columns that names are read from, in the order in which they are joined."""
        parts = [index for part in NAME_PARTS for index in self.find_filled_columns(part)[:1]]
        return self.find_filled_columns("name")[:1] or parts

    def find_unread_columns(self, pattern: re.Pattern[str]) -> list[int]:
        """Return the unrecognised columns whose cells mostly match `pattern` and mostly differ."""
        rows = self.rows[:SAMPLE_ROWS]
        return [
            index
            for index in range(len(self.header.cells) if self.header else 0)
            if index not in self.columns.indexes
            if 2 * len({*filter(pattern.fullmatch, (r.get_cell(index) for r in rows))}) > len(rows)
        ]


def find_layout(grid: Grid, options: ColumnOptions) -> RosterLayout:
    """Return the layout of `grid`, or raise InputFileError if it has no usable header."""
    top_rows = grid.rows[:TITLE_ROWS]
    candidates = {
        index: columns
        for index, row in enumerate(top_rows)
        if (columns := create_columns(row, options))
    }
    scores = {
        index: (score, top_rows[index].filled_count, -index)
        for index, columns in candidates.items()
        if (score := _score_header(columns, grid.rows[index + 1 : index + SAMPLE_ROWS], options))
    }
    if scores:
        index = max(scores, key=scores.__getitem__)
        header, rows = top_rows[index], grid.rows[index + 1 :]
        if len(header.cells) == 1 and grid.delimiter == "," and "name" in candidates[index].columns:
            rows = _join_cells(rows)
        return RosterLayout(grid, header, candidates[index], rows)
    widest_row = max(top_rows, key=lambda row: row.filled_count)
    if any(options):
        blank_header = GridRow(0, ("",) * max(len(row.cells) for row in top_rows))
        if columns := create_columns(blank_header, options):
            return RosterLayout(grid, None, columns, grid.rows)
        raise _create_option_error(grid, widest_row, options)
    if _is_list_of_reversed_names(grid):
        return RosterLayout(grid, None, IdentityColumns(["name"]), _join_cells(grid.rows))
    first_index = next(index for index, cell in enumerate(grid.rows[0].cells) if cell)
    if all(row.get_cell(first_index) and row.filled_count == 1 for row in grid.rows):
        return RosterLayout(grid, None, IdentityColumns([""] * first_index + ["name"]), grid.rows)
    message = (
        "no column is headed 'name', 'student', 'id' or 'email'. Give the heading of the names in "
        "`name_column=...`, and of the ids in `id_column=...`. If the file has no headings, give "
        'column numbers, such as `name_column="1"`.'
    )
    raise grid.create_error("missing-column", message, widest_row)


def create_columns(header: GridRow, options: ColumnOptions) -> IdentityColumns | None:
    """Return the identity columns of `header`, or None if it lacks one that `options` names."""
    name_indexes = _resolve_columns(header, options.name)
    id_indexes = _resolve_columns(header, options.id)
    if name_indexes is None or id_indexes is None or len(id_indexes) > 1:
        return None
    id_index = id_indexes[0] if id_indexes else None
    columns = IdentityColumns(header.cells, name_indexes=name_indexes, id_index=id_index)
    is_numbered = all(re.fullmatch(r"[0-9+ ]*", option or "") for option in options)
    # Column numbers fit any row, so they do not show that this row is a header.
    is_data_row = is_numbered and header.filled_count and not IdentityColumns(header.cells)
    return None if is_data_row else columns


def _resolve_columns(header: GridRow, option: str | None) -> list[int] | None:
    if not option:
        return []
    # `header` may be a data row, so a number always means a position.
    headings = ["" if cell.isdigit() else cell for cell in header.cells]
    for references in ([option.strip()], map(str.strip, option.split("+"))):
        indexes = [resolve_column(text, headings) if text else None for text in references]
        if None not in indexes and len(indexes) <= len(NAME_PARTS):
            return [index for index in indexes if index is not None]
    return None


def _score_header(columns: IdentityColumns, rows: Sequence[GridRow], options: ColumnOptions) -> int:
    """Return the number of identity columns that `rows` do not contradict."""
    return sum(
        field not in _CONTENT_PATTERNS
        or bool(options.id)
        or not (cells := [row.get_cell(index) for row in rows if row.get_cell(index)])
        or any(map(_CONTENT_PATTERNS[field].search, cells))
        for field, indexes in columns.columns.items()
        for index in indexes
        if field not in ("section", "role") and (rows or field not in _CONTENT_PATTERNS)
    )


def _is_list_of_reversed_names(grid: Grid) -> bool:
    """Return whether every line is an unquoted `Last, First`."""
    return grid.text.count(", ") == len(grid.rows) and all(
        len(row.cells) == 2 and all(map(_NAME.fullmatch, row.cells)) for row in grid.rows
    )


def _join_cells(rows: Sequence[GridRow]) -> list[GridRow]:
    return [GridRow(row.line, (", ".join(filter(None, row.cells)),)) for row in rows]


def _create_option_error(grid: Grid, header: GridRow, options: ColumnOptions) -> InputFileError:
    field = "name" if _resolve_columns(header, options.name) is None else "id"
    value = getattr(options, field) or ""
    cause = f'`{field}_column="{value}"` is not the heading or number of one column.'
    hint = suggest_name(value, filter(None, header.cells))
    return grid.create_error("unknown-column", f"{cause} {hint}", header)


def check_columns(layout: RosterLayout, options: ColumnOptions, has_namesakes: bool) -> None:
    """Raise InputFileError if the headings do not determine the name or the id.

    `has_namesakes` says that two students share a name and have no id or email address.
    """
    if not (header := layout.header):
        return
    id_indexes = layout.find_unread_columns(_ID) if has_namesakes else []
    id_indexes = id_indexes or _find_repeated_headings(layout, header, ID_FIELDS[:2])
    if not options.name and (indexes := _find_possible_name_columns(layout, header)):
        ending = (
            "names, or a part of them. Give the heading or number of the column of names in "
            '`name_column=...`, and join several with +, as in `name_column="2+1"`.'
        )
    elif not options.id and (indexes := id_indexes):
        ending = "ids. Give the heading or number of the column of ids in `id_column=...`."
    else:
        return
    cause = f"cannot tell whether {layout.describe_column(indexes[0])} holds the students'"
    raise layout.grid.create_error("ambiguous-column", f"{cause} {ending}", header)


def _find_possible_name_columns(layout: RosterLayout, header: GridRow) -> list[int]:
    """Return the unread columns that may hold names, if the recognised ones give no full name."""
    if repeated := _find_repeated_headings(layout, header, ("name", *NAME_PARTS)):
        return repeated
    names = [layout.columns.read_identity(row.cells).name for row in layout.rows[:SAMPLE_ROWS]]
    has_parts = [bool(layout.find_filled_columns(part)) for part in ("first_name", "last_name")]
    unread = layout.find_unread_columns(_NAME)
    if not layout.find_filled_columns("name"):
        return [] if all(has_parts) else unread
    if 2 * sum(" " in name for name in names) > len(names):
        return []
    return [
        index
        for index in unread
        if any(stem in normalize_keyword(header.get_cell(index)) for stem in vocabulary.NAME_STEMS)
    ]


def _find_repeated_headings(
    layout: RosterLayout, header: GridRow, fields: Sequence[str]
) -> list[int]:
    """Return the columns of `fields` that repeat an earlier column's heading with other values."""
    first_indexes: dict[str, int] = {}
    return [
        index
        for field in fields
        for index in layout.find_filled_columns(field)
        for first in [first_indexes.setdefault(normalize_label(header.get_cell(index)), index)]
        if any(row.get_cell(index) != row.get_cell(first) for row in layout.rows)
    ]
