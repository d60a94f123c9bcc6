"""Google Forms and Microsoft Forms: one row per submission and one column per question."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from quizgen.grading.response_files.collector import (
    Attempt,
    ResponseCell,
    ResponseCollector,
    get_data_rows,
)
from quizgen.grading.response_files.sheet import PROBLEM_HEADINGS, VERSION_HEADINGS, read_sheet
from quizgen.grading.response_files.timestamps import is_timestamp_column, parse_timestamps
from quizgen.model.identity import Identity
from quizgen.model.labels import find_code
from quizgen.model.responses import Responses
from quizgen.model.stored import QuizSet
from quizgen.readers.grid import TITLE_ROWS, Grid, GridRow, normalize_keyword
from quizgen.readers.identity_columns import IdentityColumns, find_column

_METADATA_HEADING = re.compile(
    "timestamp|starttime|completiontime|lastmodifiedtime|score|totalscore|totalpoints|"
    "quizfeedback|gradepostedtime|language"
)
# A quiz adds `<title> [Score]` or `Points - <title>` for each question, and the same for feedback.
_SCORE_HEADINGS = (
    re.compile(r"(.+?)\s*\[[^\[\]/]{1,30}\]", re.DOTALL),
    re.compile(r"[^\d\[]{1,30}? [-\u2013] (.+)", re.DOTALL),
)
_MICROSOFT_DATE_COLUMNS = (1, 2)  # the start and completion times, after the response's number


class _FormLayout(NamedTuple):
    header: GridRow
    rows: list[GridRow]
    identity_columns: IdentityColumns
    date_column: int | None
    metadata_columns: set[int]


def read_coded_form(grid: Grid, quizset: QuizSet) -> Responses | None:
    """Read a file whose headings contain question codes. Return None if they have none."""
    headers = (row for row in grid.rows[:TITLE_ROWS] if any(map(find_code, row.cells)))
    if (layout := _find_layout(grid, headers)) is None:
        return None
    collector = ResponseCollector(grid, quizset)
    ignored = layout.metadata_columns | layout.identity_columns.indexes
    codes = {}
    for column, heading in enumerate(layout.header.cells):
        if column not in layout.metadata_columns and (code := find_code(heading)):
            codes[column] = code
        elif column not in ignored and any(row.get_cell(column) for row in layout.rows):
            collector.skip_foreign_column(column)
    for attempt in collector.select_attempts(_read_attempts(layout)):
        answered = [column for column in codes if attempt.row.get_cell(column)]
        for column in collector.select_columns(codes, answered, codes):
            cell = ResponseCell(attempt, column, attempt.row.get_cell(column))
            if part := collector.find_part(codes[column], cell):
                collector.add_response(cell, part)
    return collector.build_responses()


def read_dated_form(grid: Grid, quizset: QuizSet) -> Responses | None:
    """Read each student's latest submission as a row of a sheet. Return None without dates."""
    layout = _find_layout(grid, grid.rows[:TITLE_ROWS])
    if layout is None or layout.date_column is None:
        return None
    collector = ResponseCollector(grid, quizset)
    attempts = collector.select_attempts(_read_attempts(layout))
    # IdentityColumns recognises Microsoft Forms by its first two headings.
    header = _clear_cells(layout.header, layout.metadata_columns - {0, 1})
    rows = [header, *(_clear_cells(attempt.row, layout.metadata_columns) for attempt in attempts)]
    timestamps = {attempt.row.line: attempt.submitted for attempt in attempts}
    responses = read_sheet(grid._replace(rows=rows), quizset, timestamps)
    return replace(responses, skipped=[*collector.skipped, *responses.skipped])


def _clear_cells(row: GridRow, columns: set[int]) -> GridRow:
    return row._replace(cells=tuple("" if i in columns else c for i, c in enumerate(row.cells)))


def _find_layout(grid: Grid, headers: Iterable[GridRow]) -> _FormLayout | None:
    """Return the layout under the first of `headers` that has identity headings."""
    candidates = (row for row in headers if row.filled_count > 1 and IdentityColumns(row.cells))
    if (header := next(candidates, None)) is None:
        return None
    identity_columns, rows = IdentityColumns(header.cells), get_data_rows(grid, header)
    date_column = find_column(header.cells, "completiontime timestamp")
    metadata_columns = _find_metadata_columns(header)
    date_columns = [
        column
        for column, heading in enumerate(header.cells[:3])
        if column not in identity_columns.indexes
        and not re.search(r"\d", heading)
        and is_timestamp_column(rows, column)
    ]
    if tuple(date_columns) == _MICROSOFT_DATE_COLUMNS or date_columns[:1] == [0]:
        date_column = date_columns[-1] if date_columns[0] else 0
        metadata_columns |= set(range(date_column + 1))
    # Google heads the column of email addresses `Username`.
    has_username = identity_columns.columns.get("username", [])[:1] == [1]
    if date_column == 0 and has_username and all("@" in row.get_cell(1) for row in rows):
        header = header._replace(cells=(header.cells[0], "Email", *header.cells[2:]))
    # A heading such as `Points - Name` or `Name [Score]` is not an identity column.
    identity_columns = IdentityColumns(_clear_cells(header, metadata_columns - {1}).cells)
    return _FormLayout(header, rows, identity_columns, date_column, metadata_columns)


def _find_metadata_columns(header: GridRow) -> set[int]:
    headings, keywords = set(header.cells), list(map(normalize_keyword, header.cells))
    is_microsoft = "completiontime" in keywords
    return {
        column
        for column, (heading, keyword) in enumerate(zip(header.cells, keywords, strict=True))
        if _METADATA_HEADING.fullmatch(keyword)
        or (is_microsoft and keyword == "id")
        or any((match := p.fullmatch(heading)) and match[1] in headings for p in _SCORE_HEADINGS)
    }


def _read_attempts(layout: _FormLayout) -> Iterator[Attempt]:
    dates = parse_timestamps(row.get_cell(layout.date_column) for row in layout.rows)
    # Submissions that differ in one of these columns are different papers or answers.
    scope_columns = [
        find_column(layout.header.cells, h) for h in (VERSION_HEADINGS, PROBLEM_HEADINGS)
    ]
    has_response_numbers = layout.date_column == _MICROSOFT_DATE_COLUMNS[-1]
    for row in layout.rows:
        identity = layout.identity_columns.read_identity(row.cells)
        submitted = dates.get(row.get_cell(layout.date_column), "")
        if dates and not (submitted or identity.label):  # a summary row has its label first
            identity = Identity(name=row.get_cell(0))
        scope = tuple(row.get_cell(column).casefold() for column in scope_columns)
        # A row without a date or an identifier supersedes no other.
        student_key = (identity, scope) if submitted and identity.label else row.line
        sequence = row.get_cell(0).zfill(9) if has_response_numbers else ""
        yield Attempt(student_key, identity.label, identity, row, submitted, sequence)
