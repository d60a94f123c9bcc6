"""Find the columns of Moodle's Responses report, whose headings may be in any language.

The report has name and identity columns; the state, start, completion and duration of an attempt;
its grade; and for each question its text, the response and optionally the right answer.
"""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from quizgen.grading.response_files.collector import get_data_rows
from quizgen.model.labels import find_code
from quizgen.readers.grid import TITLE_ROWS, Grid, GridRow
from quizgen.readers.identity_columns import find_column

DOWNLOAD_INSTRUCTIONS = (
    "In Moodle, open the quiz's Results, choose Responses, tick 'question text' and 'response' "
    "under 'Show the', press 'Show report' and download again."
)
NAME_COLUMN_COUNT = 2
_ATTEMPT_COLUMN_COUNT = 4  # state, start, completion and duration
_GRADE_HEADING = re.compile(r"[^\d/]{1,40}/\d+(?:[.,]\d+)?")
_ENGLISH_HEADING = re.compile(r"(question|response|right answer)[ _]+(.+)", re.IGNORECASE)
_TOKEN = re.compile(r"\d+|[^\W\d_]+")


class MoodleLayout(NamedTuple):
    """Column indexes of a report. An index is None if the report lacks that column."""

    header: GridRow
    rows: list[GridRow]
    response_columns: dict[int, int]  # by the column that has the question's codes
    foreign_columns: list[int]  # the questions without codes
    identity_columns: list[int]
    state_column: int | None
    started_column: int | None
    completed_column: int | None
    grade_column: int | None
    may_hold_keys: bool  # the headings do not show that the responses are not the right answers


def find_layout(grid: Grid) -> MoodleLayout | None:
    """Return None if `grid` is not the report. Raise InputFileError if it lacks a needed column."""
    if (header := _find_header(grid)) is None:
        return None
    rows = get_data_rows(grid, header)
    responses = _pair_columns(grid, header, rows)
    if rows and not responses:
        message = f"No cell holds the text of a quizgen question. {DOWNLOAD_INSTRUCTIONS}"
        raise grid.create_error("missing-question-codes", message)
    question_columns = _find_question_columns(header, responses)
    grade = next((i for i, text in enumerate(header.cells) if _GRADE_HEADING.fullmatch(text)), None)
    first_question = min(question_columns, default=len(header.cells))
    end = first_question if grade is None else grade

    def find_attempt_column(headings: str, offset: int) -> int | None:
        column = find_column(header.cells, headings)
        is_complete = NAME_COLUMN_COUNT + _ATTEMPT_COLUMN_COUNT <= end <= first_question
        is_english = find_column(header.cells, "lastname surname firstname") is not None
        return end - offset if column is None and is_complete and not is_english else column

    state = find_attempt_column("status state", 4)
    started = find_attempt_column("started startedon", 3)
    completed = find_attempt_column("completed", 2)
    duration = find_attempt_column("duration timetaken", 1)
    identity_columns = [
        column
        for column, heading in enumerate(header.cells)
        if column not in (state, started, completed, duration, grade)
        and not _ENGLISH_HEADING.fullmatch(heading)
        and (column < first_question or _ENGLISH_HEADING.fullmatch(header.get_cell(first_question)))
    ]
    return MoodleLayout(
        header,
        rows,
        responses,
        [column for column in question_columns if column not in responses],
        identity_columns,
        state,
        started,
        completed,
        grade,
        all(_is_possible_key_column(header, *pair) for pair in responses.items()),
    )


def _find_header(grid: Grid) -> GridRow | None:
    top_rows = grid.rows[:TITLE_ROWS]
    coded_cells = (
        (row, column)
        for row in top_rows
        for column, text in enumerate(row.cells)
        if find_code(text)
    )
    coded_row, coded_column = next(coded_cells, (None, None))
    for row in top_rows:
        if row is coded_row:
            break
        trailing_headings = row.cells[NAME_COLUMN_COUNT + _ATTEMPT_COLUMN_COUNT :]
        if any(map(_GRADE_HEADING.fullmatch, trailing_headings[:-1])):
            return row
        if coded_column is None:
            has_attempts = find_column(row.cells, "completed") is not None
            if has_attempts and any(map(_ENGLISH_HEADING.fullmatch, trailing_headings)):
                return row
        elif _find_response_column(row, coded_column) is not None:
            return row
    return None


def _tokenize_heading(header: GridRow, column: int) -> set[str]:
    return set(_TOKEN.findall(header.get_cell(column).casefold()))


def _find_response_column(header: GridRow, question_column: int) -> int | None:
    """Find the heading that repeats the question's number, which may be any text, such as `1a`."""
    if english := _ENGLISH_HEADING.fullmatch(header.get_cell(question_column)):
        # Two questions may have one number, so search from the question onwards.
        for column in chain(range(question_column + 1, len(header.cells)), range(question_column)):
            other = _ENGLISH_HEADING.fullmatch(header.get_cell(column))
            if other and other[1].casefold() == "response" and other[2] == english[2]:
                return column
        if _ENGLISH_HEADING.fullmatch(header.get_cell(question_column + 1)):
            return None
    tokens, next_tokens = (_tokenize_heading(header, question_column + step) for step in (0, 1))
    has_other_words = not all(map(str.isdecimal, next_tokens - tokens))
    return question_column + 1 if tokens & next_tokens and has_other_words else None


def _pair_columns(grid: Grid, header: GridRow, rows: Sequence[GridRow]) -> dict[int, int]:
    """Map each column with question codes to the column of its responses."""
    code_counts = {
        column: code_count
        for column in range(len(header.cells))
        if (code_count := sum(bool(find_code(row.get_cell(column))) for row in rows))
    }
    responses: dict[int, int] = {}
    for column, code_count in code_counts.items():
        heading = header.get_cell(column).casefold()
        if column in responses.values() or heading.startswith(("response", "right answer")):
            continue
        response = _find_response_column(header, column)
        if response is None or (
            code_counts.get(response, 0) >= code_count and not heading.startswith("question")
        ):
            message = f"No responses follow '{header.get_cell(column)}'. {DOWNLOAD_INSTRUCTIONS}"
            raise grid.create_error("missing-column", message)
        responses[column] = response
    return responses


def _find_question_columns(header: GridRow, responses: dict[int, int]) -> list[int]:
    """Return the columns of all questions, found by the word that heads those with codes."""
    if not responses:
        return []
    question, response = next(iter(responses.items()))
    words = _tokenize_heading(header, question) - _tokenize_heading(header, response)
    return [
        column
        for column in range(len(header.cells))
        if column in responses or (words and words <= _tokenize_heading(header, column))
    ]


def _is_possible_key_column(header: GridRow, question: int, response: int) -> bool:
    """Return whether `response` is the question's only other column, and so may hold the keys."""
    if _ENGLISH_HEADING.fullmatch(header.get_cell(response)):
        return False
    question_tokens, response_tokens, next_tokens = (
        _tokenize_heading(header, column) for column in (question, response, response + 1)
    )
    has_same_number = question_tokens & response_tokens <= next_tokens
    return not has_same_number or question_tokens - response_tokens <= next_tokens
