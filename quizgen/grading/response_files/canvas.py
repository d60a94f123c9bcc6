"""Canvas's Student Analysis report, from Classic Quizzes or New Quizzes.

Each variant has a column of responses, headed by its text, and then a column of points.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from quizgen.grading.response_files.collector import (
    NO_ATTEMPT,
    Attempt,
    ResponseCell,
    ResponseCollector,
    get_data_rows,
)
from quizgen.grading.response_files.timestamps import is_timestamp_column, parse_timestamps
from quizgen.maths.rounding import format_fixed, round_like_canvas
from quizgen.model.identity import Identity
from quizgen.model.labels import find_code
from quizgen.model.responses import Responses
from quizgen.model.stored import Part, QuizSet
from quizgen.readers.grid import TITLE_ROWS, Grid, GridRow, normalize_keyword
from quizgen.readers.identity_columns import IdentityColumns, clean_id, find_column
from quizgen.readers.numerals import detect_decimal_mark, parse_cell_number

_CLASSIC_HEADING = re.compile(r"\s*\d+:\s")
_POINTS = re.compile(r"[\d.,]+")
_ITEM_COLUMN_COUNT = 2  # New Quizzes puts ItemID and ItemType before each response
_AMBIGUOUS_NUMBER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED_NUMBER = re.compile(r"-?[1-9]\d{0,2}(?:[.,'’\s]\d{2,3})*[.,'’\s]\d{3}(?:[.,]\d+)?")
_MIN_COLUMNS_WITH_NAMES = 4  # before the date: name, id, section and section id
_MIN_COLUMNS_WITH_SIS_IDS = 6


def read_report(grid: Grid, quizset: QuizSet) -> Responses | None:
    """Read `grid`, or return None if it is not a Student Analysis report."""
    for header in grid.rows[:TITLE_ROWS]:
        item_columns = _find_new_quizzes_columns(header)
        if columns := item_columns or _find_classic_columns(header):
            break
    else:
        return None
    codes = {column: code for column, text in enumerate(header.cells) if (code := find_code(text))}
    if not codes:
        message = (
            f"No question's text has a quizgen code, such as [{quizset.id}/A1]. Download the "
            "Student Analysis of the imported quiz, and keep its header."
        )
        raise grid.create_error("missing-question-codes", message)
    if IdentityColumns(header.cells[columns[-1] :]).columns.keys() >= {"name", "platform_id"}:
        message = (
            "It looks like Canvas's Student Analysis, but its columns have been moved. Download it "
            "again, and grade it as it is."
        )
        raise grid.create_error("invalid-layout", message)
    collector = ResponseCollector(grid, quizset)
    first_question = columns[0] - (_ITEM_COLUMN_COUNT if item_columns else 0)
    attempts = _read_attempts(header, first_question, get_data_rows(grid, header))
    for attempt in collector.select_attempts(reversed(list(attempts))):  # the newest is first
        row = attempt.row
        drawn = [column for column in codes if row.get_cell(column) or row.get_cell(column + 1)]
        if item_columns:
            with_item_id = [column for column in codes if row.get_cell(column - _ITEM_COLUMN_COUNT)]
            drawn = collector.select_columns(codes, drawn, with_item_id)
        if not drawn:
            collector.skip_row(attempt.student, row, NO_ATTEMPT)
        for column in drawn:
            cell = ResponseCell(attempt, column, row.get_cell(column).replace("\\,", ","))
            if part := collector.find_part(codes[column], cell):
                _add_response(collector, cell, part)
    for column in columns:
        if column not in codes:
            collector.skip_foreign_column(column)
    return collector.build_responses()


def _find_classic_columns(header: GridRow) -> list[int]:
    """Return the columns headed by a question's id and text, with a code or before its points."""
    return [
        column
        for column, text in enumerate(header.cells)
        if column
        and _CLASSIC_HEADING.match(text)
        and (find_code(text) or _POINTS.fullmatch(header.get_cell(column + 1)))
    ]


def _find_new_quizzes_columns(header: GridRow) -> list[int]:
    """Return the columns between `ItemType` and `EarnedPoints`, or between their translations."""
    contexts = {
        column: tuple(header.get_cell(column + offset) for offset in (-2, -1, 1))
        for column in range(_ITEM_COLUMN_COUNT, len(header.cells))
    }
    coded_counts = Counter(
        context
        for column, context in contexts.items()
        if find_code(header.get_cell(column)) and all(text[:1].isalpha() for text in context)
    )
    return [
        column
        for column, context in contexts.items()
        if coded_counts[context] > 1
        or normalize_keyword(context[1][:20]).rstrip("0123456789") == "itemtype"
    ]


def _read_attempts(
    header: GridRow, first_question: int, rows: Sequence[GridRow]
) -> Iterator[Attempt]:
    """Yield an attempt per row. Translated headings are found by their position before the date."""
    headings = header.cells[:first_question]
    date_column = find_column(headings, "submitted")
    if date_column is None:
        date_column = next((c for c in range(first_question) if is_timestamp_column(rows, c)), None)
    attempt_column = find_column(headings, "attempt")
    if attempt_column is None and date_column is not None and date_column < first_question - 1:
        attempt_column = first_question - 1
    identity_columns = IdentityColumns(headings)
    leading_count = first_question if date_column is None else date_column
    has_known_headings = "platform_id" in identity_columns.columns and 0 in identity_columns.indexes
    is_anonymous = not identity_columns and leading_count < _MIN_COLUMNS_WITH_NAMES
    dates = parse_timestamps(row.get_cell(date_column) for row in rows)
    for row in rows:
        identity = identity_columns.read_identity(row.cells)
        if not (has_known_headings or is_anonymous):
            school_id = row.get_cell(2) if leading_count >= _MIN_COLUMNS_WITH_SIS_IDS else ""
            name, platform_id = row.get_cell(0), clean_id(row.get_cell(1))
            identity = Identity(name=name, platform_id=platform_id, school_id=clean_id(school_id))
        if not identity.label:
            identity = Identity(identifier=f"row {row.line}")
        student = identity.platform_id or identity.label
        submitted, sequence = dates.get(row.get_cell(date_column), ""), row.get_cell(attempt_column)
        yield Attempt(student, student, identity, row, submitted, sequence.zfill(9))


def _add_response(collector: ResponseCollector, cell: ResponseCell, part: Part) -> None:
    doubt = ""
    if part.traits.is_numeric:
        points = parse_cell_number(cell.attempt.row.get_cell(cell.column + 1).replace(",", "."))
        cell = cell._replace(text=_remove_grouping(cell.text, part, points))
        if points and _is_rounded_key(part, cell.text):
            doubt = "Canvas kept only four decimal places, and accepted the answer."
    collector.add_response(cell, part, doubt)


def _remove_grouping(text: str, part: Part, points: float | None) -> str:
    """Remove the digit grouping of the student's locale, in which `7.575` may mean 7575.

    The value nearer to the key is used, unless it is correct and Canvas gave no `points` for it.
    """
    if part.answer is None or not _GROUPED_NUMBER.fullmatch(text):
        return text
    if not _AMBIGUOUS_NUMBER.fullmatch(text):
        mark = detect_decimal_mark([text], ".")
        if parse_cell_number(text, mark) is None:
            return text
        return re.sub(rf"[^\d{mark}-]", "", text).replace(",", ".")
    key = part.answer.value
    nearer, farther = sorted(
        (text.replace(",", "."), re.sub("[.,]", "", text)),
        key=lambda number: max(ratio := abs(float(number)) / (abs(key) or 1), 1 / ratio),
    )
    is_correct = float(nearer) in (key, float(part.answer.rounded))
    return farther if is_correct and points == 0 else nearer


def _is_rounded_key(part: Part, text: str) -> bool:
    """Return whether `text` may be a correct answer that Canvas rounded to four places."""
    if part.type != "number" or part.answer is None:
        return False
    exact, key = part.answer.value, float(part.answer.rounded)
    values = [key] + [float(format_fixed(exact, part.places + extra)) for extra in range(1, 5)]
    rounded_values = {float(round_like_canvas(value)) for value in values} - set(values)
    return parse_cell_number(text.replace(",", ".")) in rounded_values
