"""The spreadsheets of grading: the blank responses workbook, and the results as CSV files."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from unicodedata import normalize

lazy from xlsxwriter import Workbook

from quizgen.maths.rounding import format_trimmed
from quizgen.model.identity import Student
from quizgen.model.labels import list_part_numbers, sort_numbers, strip_version
from quizgen.model.results import ClassResults, MarkChange, MarkedStudent, ReviewItem
from quizgen.model.stored import QuizSet
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import PlainPrinter, render_plain

type _CsvCell = str | float | None
type _CsvRows = Iterator[Sequence[_CsvCell]]

# A fixed date makes the same set give the same bytes, and so shows when a sheet has been edited.
_CREATION_DATE = datetime(2000, 1, 1, tzinfo=UTC)
_TEXT_FORMAT = {"num_format": 49}  # the built-in number format that spreadsheets call Text
_ANSWER_WIDTH = 10
_MAX_COLUMN_WIDTH = 40
_FORMULA_PREFIXES = ("=", "+", "-", "@")


def render_responses_workbook(
    quizset: QuizSet, papers: Sequence[tuple[int, Student | None]] | None = None
) -> bytes:
    """Return a workbook with a row for each of `papers`, by default all of the set's.

    Whole columns are formatted as text, so that `3/8` never becomes a date, even in an added row.
    """
    papers = quizset.list_papers() if papers is None else papers
    versions = [quizset.versions[index] for index, _ in papers]
    students = [student for _, student in papers]
    numbers_by_row = [list_part_numbers(version) for version in versions]
    part_columns = sort_numbers(number for numbers in numbers_by_row for number in numbers)
    filled_columns = {"student": [student.id if student else "" for student in students]}
    if any(student and not student.id.startswith(student.name) for student in students):
        filled_columns["name"] = [student.name if student else "" for student in students]
    filled_columns["version"] = [version.name for version in versions]
    headings = [*filled_columns, *part_columns]
    catalog = MessageCatalog(quizset.look.language)

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": _CREATION_DATE})
        sheet = workbook.add_worksheet("Responses")
        text_format = workbook.add_format(_TEXT_FORMAT)
        heading_format = workbook.add_format(_TEXT_FORMAT | {"bold": True, "bottom": 1})
        unused_format = workbook.add_format(_TEXT_FORMAT | {"bg_color": "#D9D9D9"})
        id_format = workbook.add_format(_TEXT_FORMAT | {"italic": True, "font_color": "#595959"})
        for column, heading in enumerate(headings):
            cells = filled_columns.get(heading, [])
            width = max([_ANSWER_WIDTH if column else 2 * _ANSWER_WIDTH, *map(len, cells)])
            sheet.set_column(column, column, min(width + 2, _MAX_COLUMN_WIDTH), text_format)
            sheet.write_string(0, column, heading, heading_format)
            for row, cell in enumerate(cells, 1):
                if cell:
                    sheet.write_string(row, column, cell, text_format)
        for row, numbers in enumerate(map(set, numbers_by_row), 1):
            for column, number in enumerate(part_columns, len(filled_columns)):
                cell_format = text_format if number in numbers else unused_format
                sheet.write_blank(row, column, None, cell_format)
        for part in (part for problem in versions[0].problems for part in problem.parts):
            if part.type == "open":
                column = headings.index(strip_version(part.id))
                hint = render_plain(catalog("grading.points-hint", maximum=f"{part.points:g}"))
                validation = {"validate": "any", "input_message": hint}
                sheet.data_validation(0, column, len(papers), column, validation)
        # A heading survives sorting and saving as CSV, which a sheet's name or property does not.
        sheet.set_column(len(headings), len(headings), _ANSWER_WIDTH + 2, text_format)
        sheet.write_string(0, len(headings), f"set {quizset.id}", id_format)
        sheet.freeze_panes(1, len(filled_columns))
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return content.getvalue()


def render_csv_files(results: ClassResults, decimal_comma: bool) -> dict[str, bytes]:
    """Return the content of each file by its name."""
    tables = {
        "grades.csv": _iter_grade_rows(results.students, results.review),
        "marks.csv": _iter_mark_rows(results.students, PlainPrinter(decimal_comma)),
        "review.csv": _iter_review_rows(results.review),
    }
    if results.changes is not None:
        tables["changes.csv"] = _iter_change_rows(results.changes)
    return {name: _encode_csv(rows, decimal_comma) for name, rows in tables.items()}


def _iter_grade_rows(students: Sequence[MarkedStudent], review: Iterable[ReviewItem]) -> _CsvRows:
    columns = sort_numbers(problem.column for student in students for problem in student.problems)
    reviewed_ids = {item.student for item in review}
    yield ["student", "score", "out_of", *columns, "name", "version", "review", "provisional_score"]
    for student in students:
        yield [
            *(student.id, student.score, student.out_of),
            *map(student.sum_by_column().get, columns),
            *(student.name, student.version, "yes" if student.id in reviewed_ids else ""),
            student.provisional_score,
        ]


def _iter_mark_rows(students: Iterable[MarkedStudent], printer: PlainPrinter) -> _CsvRows:
    mark_headings = "verdict", "score", "out_of", "mistakes", "carried", "feedback"
    yield ["student", "problem", "answer", *mark_headings]
    for student in students:
        for part in student.list_parts():
            yield [
                *(student.id, part.id, part.typed, part.verdict, part.score, part.out_of),
                *(" ".join(part.mistakes), "yes" if part.carried else ""),
                printer.render_inline(part.feedback),
            ]


def _iter_review_rows(review: Iterable[ReviewItem]) -> _CsvRows:
    yield ["student", "problem", "answer", "reason", "place", "message", "unsettled"]
    for item in review:
        yield [
            *(item.student, item.problem, item.response_text, item.reason, item.location),
            *(item.message, "yes" if item.is_unsettled else ""),
        ]


def _iter_change_rows(changes: Iterable[MarkChange]) -> _CsvRows:
    yield ["student", "problem", "before", "after", "out_of_before", "out_of_after", "verdict"]
    for change in changes:
        before, after = change.before or (None, None), change.after or (None, None)
        scores, totals = zip(before, after, strict=True)
        yield [change.student, change.part, *scores, *totals, change.verdict]


def _encode_csv(rows: _CsvRows, decimal_comma: bool) -> bytes:
    """Encode `rows`. With `decimal_comma`, cells are separated by semicolons, as Excel expects."""

    @lru_cache(maxsize=1 << 12)
    def format_cell(value: _CsvCell) -> str:
        if value is None:
            return ""
        if isinstance(value, str):
            is_formula = normalize("NFKC", value.lstrip()[:1]).startswith(_FORMULA_PREFIXES)
            return f"'{value}" if is_formula else value
        return format_trimmed(float(value), 6).replace(".", "," if decimal_comma else ".")

    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=";" if decimal_comma else ",")
    writer.writerows(map(format_cell, row) for row in rows)
    text = buffer.getvalue()
    # Excel reads UTF-8 only after a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
