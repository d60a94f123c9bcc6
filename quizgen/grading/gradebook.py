"""Fill one column of a platform's gradebook export, and leave every other cell as it was."""

import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from msgspec import Struct

from quizgen.errors import ArgumentError, InputFileError
from quizgen.grading.gradebook_layout import (
    GradebookLayout,
    GradeColumn,
    find_layout,
    select_column,
)
from quizgen.maths.rounding import format_trimmed
from quizgen.model.identity import create_student
from quizgen.model.results import MarkedStudent
from quizgen.readers.files import parse_grid
from quizgen.readers.grid import Grid, GridRow
from quizgen.readers.identity_columns import is_non_person
from quizgen.readers.numerals import DecimalMark, detect_decimal_mark, is_number, parse_cell_number
from quizgen.readers.roster_index import IdAllocator, RosterIndex
from quizgen.readers.sources import InputFile
from quizgen.text.printer import render_plain

_DECIMAL_PLACES = 2
_MAX_LISTED = 10
_FORMULA = re.compile(r"[-=+@].")
_LINE_END = re.compile(r"\r\n|\r|\n")


class GradebookOptions(Struct, frozen=True):
    """The export to fill again on every run, so that its copy never holds outdated scores."""

    path: str
    column: str
    maximum: float | None = None
    encoding: str | None = None


class FilledGradebook(Struct, frozen=True, kw_only=True):
    """The new file, and what happened to each student. Students are listed by id."""

    content: bytes
    suffix: str  # the file name extension for `content`
    column: str  # the full heading
    filled: list[str]
    unchanged: list[str]  # in the gradebook, but without a final score or a certain match
    missing_from_gradebook: list[str]
    missing_from_results: list[str]  # descriptions of gradebook rows
    notes: list[str]

    def format_summary(self) -> list[str]:
        lines = [f"Cells filled in the gradebook's column '{self.column}': {len(self.filled):,}."]
        for label, names in (
            ("Absent or unsettled, so their cells are unchanged", self.unchanged),
            ("Marked, but not in the gradebook", self.missing_from_gradebook),
            ("In the gradebook, but not in the results", self.missing_from_results),
        ):
            if names:
                rest = f", and {len(names) - _MAX_LISTED:,} more" if names[_MAX_LISTED:] else ""
                lines.append(f"{label}: {'; '.join(names[:_MAX_LISTED])}{rest}.")
        return lines + self.notes


class _RowMatches(NamedTuple):
    rows: dict[str, GridRow]  # by student id
    uncertain_ids: set[str]
    unknown_rows: list[str]
    notes: list[str]


def fill_gradebook(
    export: InputFile, options: GradebookOptions, students: Sequence[MarkedStudent]
) -> FilledGradebook:
    """Return a copy of `export` with the final scores of `students` in `options.column`.

    Scores are scaled to the maximum that the file states, or else to `options.maximum`. A workbook
    is returned as CSV. Raise QuizgenError if the file or the column is unusable.
    """
    grid = parse_grid(export, encoding=options.encoding)
    layout = find_layout(grid)
    target = select_column(layout.columns, options.column, export.name)
    decimal_mark = _find_decimal_mark(layout, target)
    maximum = _resolve_maximum(target, decimal_mark, options.maximum, export.name)
    matches = _match_rows(grid, layout, students)
    notes = [*map(render_plain, grid.notes), *matches.notes]
    cells: dict[int, str] = {}
    filled, unchanged, missing = [], [], []
    for student in students:
        row = matches.rows.get(student.id)
        if row and student.score is not None and student.out_of > 0:
            grade = _format_grade(student.score, student.out_of, maximum)
            cells[row.line] = grade.replace(".", decimal_mark)
            filled.append(student.id)
            if maximum is not None and student.score > student.out_of:
                notes.append(f"The grade of {student.id} was capped at the maximum, {maximum:g}.")
        elif row or student.id in matches.uncertain_ids:
            unchanged.append(student.id)
        else:
            missing.append(student.id)
    if maximum is None and filled:
        totals = sorted({student.out_of for student in students if student.score is not None})
        notes.append(
            f"{export.name} states no maximum for '{target.heading}', so the grades are out of "
            f"{' or '.join(f'{total:g}' for total in totals)}. If the grade item has another "
            "maximum, give it with `column_max=...`."
        )
    write = _write_workbook_as_csv if grid.sheet else _replace_fields
    return FilledGradebook(
        content=write(grid, target.position, cells),
        suffix=".csv" if grid.sheet else PurePath(export.name).suffix or ".csv",
        column=target.heading,
        filled=filled,
        unchanged=unchanged,
        missing_from_gradebook=missing,
        missing_from_results=matches.unknown_rows,
        notes=notes,
    )


def _find_decimal_mark(layout: GradebookLayout, target: GradeColumn) -> DecimalMark:
    """Follow the file's numbers. Moodle, which states no maximum, always accepts a point."""
    if not target.maximum:
        return "."
    columns = [column for column in layout.columns if column.maximum]
    grades = (row.get_cell(column.position) for row in layout.rows for column in columns)
    maxima = (column.maximum for column in (target, *columns))
    return detect_decimal_mark([*maxima, *grades], ".")


def _resolve_maximum(
    target: GradeColumn, decimal_mark: DecimalMark, requested: float | None, file_name: str
) -> float | None:
    if requested is not None and not 0 < requested < math.inf:
        message = f"`column_max=...` must be a number above 0, not {requested:g}."
        raise ArgumentError(message, code="out-of-range")
    if not target.maximum:
        return requested
    stated = parse_cell_number(target.maximum, decimal_mark)
    subject = f"the maximum of '{target.heading}'"
    if stated is None or stated <= 0:
        remedy = "Give the item a maximum above 0 on the platform, and export the gradebook again."
        message = f"{subject} is '{target.maximum}'. {remedy}"
        raise InputFileError(message, code="invalid-column", location=file_name)
    if requested not in (None, stated):
        message = f"{subject} is {stated:g}, but `column_max=...` is {requested:g}. Omit it."
        raise ArgumentError(message, code="conflicting-options", location=file_name)
    return stated


def _format_grade(score: float, out_of: float, maximum: float | None) -> str:
    grade = max(Fraction(str(score)), Fraction())
    if maximum is None:
        return format_trimmed(grade, _DECIMAL_PLACES)
    text = format_trimmed(grade / Fraction(str(out_of)) * Fraction(str(maximum)), _DECIMAL_PLACES)
    return format_trimmed(maximum) if score >= out_of or float(text) > maximum else text


def _match_rows(
    grid: Grid, layout: GradebookLayout, students: Sequence[MarkedStudent]
) -> _RowMatches:
    """Pair students with rows one to one. A doubtful row is reported and paired with nobody."""
    student_rows = [
        (row, identity)
        for row in layout.rows
        if (identity := layout.identity_columns.read_identity(row.cells)).label
        and not is_non_person(identity)
    ]
    # RosterIndex treats a student's id as one more identifier, so derive it from the identity.
    labels = IdAllocator()
    student_ids = {
        create_student(s.identity, labels.allocate_id(s.identity.label or s.id)): s.id
        for s in students
    }
    identity_matches = RosterIndex(student_ids).match_all(identity for _, identity in student_rows)
    rows_by_id: defaultdict[str, list[GridRow]] = defaultdict(list)
    matches = _RowMatches({}, set(), [], [])
    for row, identity in student_rows:
        match, label = identity_matches[identity], identity.label
        description = f"{identity.name} ({label})" if identity.name not in ("", label) else label
        if match.student:
            rows_by_id[student_ids[match.student]].append(row)
        elif match.status == "unknown":
            matches.unknown_rows.append(description)
        else:
            ids = [student_ids[student] for student in match.candidates]
            matches.uncertain_ids.update(ids)
            cause = "conflicts with" if match.status == "conflict" else "is not enough to identify"
            matches.notes.append(
                f"{grid.get_location(row)}: {description} {cause} "
                f"{' or '.join(ids[:_MAX_LISTED])} in the results, so the row was not filled."
            )
    for student_id, rows in rows_by_id.items():
        if len(rows) == 1:
            matches.rows[student_id] = rows[0]
        else:
            matches.uncertain_ids.add(student_id)
            lines = ", ".join(str(row.line) for row in rows[:_MAX_LISTED])
            matches.notes.append(
                f"{grid.name}: rows {lines} all match {student_id}, so none was filled."
            )
    return matches


def _replace_fields(grid: Grid, column: int, cells: Mapping[int, str]) -> bytes:
    """Splice `cells`, keyed by `GridRow.line`, into the source text, and preserve all else."""
    text, delimiter = grid.text, grid.delimiter
    line_starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
    pieces, copied_length = [], 0
    for line, value in sorted(cells.items()):
        fields = list(islice(_iterate_fields(text, line_starts[line - 1], delimiter), column + 1))
        last_field = fields[-1]
        is_quoted = last_field[0].lstrip(" ").startswith('"')
        replacement = f'"{value}"' if is_quoted or delimiter in value else value
        if omitted_count := column + 1 - len(fields):  # trailing empty fields were left off
            replacement = last_field[0] + delimiter * omitted_count + replacement
        pieces += [text[copied_length : last_field.start()], replacement]
        copied_length = last_field.end()
    return "".join([*pieces, text[copied_length:]]).encode(grid.encoding)


def _iterate_fields(text: str, start: int, delimiter: str) -> Iterator[re.Match[str]]:
    """Yield the fields of the record that begins at offset `start` of `text`."""
    pattern = re.compile(rf'(?: *"(?:[^"]++|"")*+")?[^{re.escape(delimiter)}\r\n]*')
    while field := pattern.match(text, start):
        yield field
        if not text.startswith(delimiter, field.end()):
            return
        start = field.end() + len(delimiter)


def _write_workbook_as_csv(grid: Grid, column: int, cells: Mapping[int, str]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output)
    for row in grid.pad_rows().rows:
        # In CSV, only an apostrophe keeps a spreadsheet from evaluating such text.
        values = [f"'{c}" if _FORMULA.match(c) and not is_number(c) else c for c in row.cells]
        values[column] = cells.get(row.line, values[column])
        writer.writerow(values)
    return output.getvalue().encode("utf-8-sig")
