"""A teacher's sheet of responses, with a row per student or a row per answer."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from quizgen.grading.cells import POINTS, POINTS_WORD, parse_reference
from quizgen.kinds import load_catalog
from quizgen.model.blocks import Inline
from quizgen.model.labels import list_part_numbers, strip_version
from quizgen.model.responses import Response, Responses, SkippedEntry
from quizgen.model.stored import QuizSet
from quizgen.readers.grid import SAMPLE_ROWS, TITLE_ROWS, Grid, GridRow
from quizgen.readers.identity_columns import IdentityColumns, find_column, is_filler, is_non_person
from quizgen.readers.numerals import is_number
from quizgen.text.printer import render_plain

VERSION_HEADINGS = "version paper form variant"
PROBLEM_HEADINGS = "problem question part item problemid questionid problema pregunta"
_ANSWER_HEADINGS = "answer response typed respuesta"
_SET_ID = re.compile(r"(?:set|serie)[ :]+([0-9a-f]{6})", re.IGNORECASE)
_POINTS_HEADING = re.compile(rf"(.{{1,30}}?)[ _(]+{POINTS_WORD}\)?", re.IGNORECASE)
_NUMBER_OR_OPTION = re.compile(r"-?[0-9]*[.,/]?[0-9]+|[a-h]", re.IGNORECASE)


def read_sheet(
    grid: Grid, quizset: QuizSet, timestamps: Mapping[int, str] | None = None
) -> Responses:
    """Read `grid`. Raise InputFileError if its headings are unknown, or it names another set.

    `timestamps` holds the submission times by line, if students filled the rows through a form.
    """
    layouts = map(_SheetLayout, grid.rows[:TITLE_ROWS])
    if (layout := next((layout for layout in layouts if layout.is_usable), None)) is None:
        message = (
            "the headings must be like 'student,version,1,2,3a', for a row per student, or "
            "'student,problem,answer', for a row per answer."
        )
        raise grid.create_error("missing-header", message, grid.rows[0])
    rows = grid.get_rows_below(layout.header)
    layout.add_mislabelled_columns(rows, list_part_numbers(quizset.versions[0]))
    has_set_id = _check_set_id(grid, layout, quizset.id)
    # A student can enter a number too, so only a teacher's sheet can hold points.
    open_parts = _find_open_parts(quizset) if timestamps is None else set()
    catalog, times = load_catalog(quizset), timestamps or {}
    responses: list[Response] = []
    skipped: list[SkippedEntry] = []

    def skip_entry(location: str, key: str, text: str = "", **values: Inline) -> None:
        message = render_plain(catalog(f"grading.review.{key}", **values))
        skipped.append(SkippedEntry("", location, message, text))

    unread_columns: dict[int, tuple[str, str]] = {}  # the location and text of each first cell
    for row in rows:
        identity = layout.identity_columns.read_identity(row.cells)
        location = str(grid.get_location(row))
        if is_non_person(identity):
            skip_entry(location, "row")
        elif not is_filler(row.cells, layout.header.cells):
            version = row.get_cell(layout.version_column)
            blank = Response(identity.label, "", "", location, version, identity.name)
            blank = replace(blank, identity=identity, submitted=times.get(row.line, ""))
            width = len(layout.header.cells) if grid.delimiter else len(row.cells)
            if layout.has_row_per_answer:
                responses.append(_read_answer_row(row, width, layout, blank, grid.delimiter))
            else:
                responses += _read_student_row(row, width, layout, blank, open_parts)
            for column, cell in enumerate(row.cells[:width]):
                if cell and column not in layout.used_columns:
                    unread_columns.setdefault(column, (location, cell))
    for column, (location, cell) in unread_columns.items():
        heading = layout.header.get_cell(column)
        skip_entry(location, "column", cell, number=column + 1, heading=heading)
    for sheet in grid.other_sheets:
        skip_entry(grid.name, "sheet", sheet=sheet)
    return Responses(responses, skipped, has_set_id=has_set_id, columns=layout.list_numbers())


class _SheetLayout:
    """The columns that `header` names. A column is None if there is no such heading."""

    def __init__(self, header: GridRow) -> None:
        self.header, cells = header, header.cells
        self.identity_columns = IdentityColumns(cells)
        self.version_column = find_column(cells, VERSION_HEADINGS)
        self.problem_column = find_column(cells, PROBLEM_HEADINGS)
        self.answer_column = find_column(cells, _ANSWER_HEADINGS)
        self.set_column = find_column([c if c.isalpha() else "" for c in cells], "set serie")
        self.set_id_column = next((i for i, c in enumerate(cells) if _SET_ID.fullmatch(c)), None)
        self.has_row_per_answer = None not in (self.problem_column, self.answer_column)
        # With a row per student, these give the part of each column.
        self.points_columns = {
            column: match[1]
            for column, heading in enumerate(cells)
            if (match := _POINTS_HEADING.fullmatch(heading))
            and parse_reference(match[1])
            and not parse_reference(heading)
        }
        self.part_columns = {
            column: heading
            for column, heading in enumerate(cells)
            if column not in (*self.points_columns, self.set_id_column) and parse_reference(heading)
        }
        response_columns: set[int | None] = {*self.part_columns, *self.points_columns}
        if self.has_row_per_answer:
            response_columns = {self.problem_column, self.answer_column}
        has_student = bool(self.identity_columns) or self.version_column is not None
        self.is_usable = has_student and bool(response_columns)
        self.used_columns = response_columns | {self.version_column, self.set_column}
        self.used_columns |= self.identity_columns.indexes

    def list_numbers(self) -> tuple[str, ...]:
        """Return the numbers of the parts that have a column of responses or points."""
        headings = (*self.part_columns.values(), *self.points_columns.values())
        return () if self.has_row_per_answer else tuple(sorted(_parse_numbers(headings)))

    def add_mislabelled_columns(self, rows: Sequence[GridRow], part_numbers: Iterable[str]) -> None:
        """If a part has no column, read an adjacent column of answers as an unknown part.

        The blank that it leaves is then unsettled, and does not score 0.
        """
        numbers = _parse_numbers(self.part_columns.values())
        if self.has_row_per_answer or numbers.issuperset(part_numbers):
            return
        adjacent = {column + step for column in self.part_columns for step in (-1, 1)}
        for column in sorted(adjacent - {*self.used_columns, self.set_id_column, -1}):
            cells = [cell for row in rows[:SAMPLE_ROWS] if (cell := row.get_cell(column))]
            answer_count = sum(bool(_NUMBER_OR_OPTION.fullmatch(cell)) for cell in cells)
            if column < len(self.header.cells) and 2 * answer_count > len(cells):
                self.part_columns[column] = self.header.get_cell(column) or "?"
                self.used_columns.add(column)


def _parse_numbers(headings: Iterable[str]) -> set[str]:
    return {reference.number for reference in map(parse_reference, headings) if reference}


def _check_set_id(grid: Grid, layout: _SheetLayout, set_id: str) -> bool:
    """Return whether a title, a heading or a `set` column gives `set_id`. Reject any other id."""
    header, column = layout.header, layout.set_column
    texts = {c for row in grid.rows[:TITLE_ROWS] if row.line <= header.line for c in row.cells}
    texts |= {f"set {row.get_cell(column)}" for row in grid.get_rows_below(header)}
    ids = {match[1].upper() for match in map(_SET_ID.fullmatch, texts) if match}
    if other_ids := ids - {set_id.upper()}:
        message = (
            f"These answers belong to another set, {min(other_ids)}, and this is set {set_id}. "
            "Grade the file against its own set."
        )
        raise grid.create_error("different-set", message)
    return bool(ids)


def _find_open_parts(quizset: QuizSet) -> set[str]:
    """Return the ids of the open parts, and the numbers that are open in every version."""
    parts = [part for v in quizset.versions for problem in v.problems for part in problem.parts]
    ids = {part.id for part in parts if part.traits.is_manual}
    other_numbers = (strip_version(part.id) for part in parts if ids and part.id not in ids)
    return ids | set(map(strip_version, ids)).difference(other_numbers)


def _read_answer_row(
    row: GridRow, width: int, layout: _SheetLayout, blank: Response, delimiter: str
) -> Response:
    """Fill `blank` from `row`. Cells beyond `width` come from an unquoted `delimiter`."""
    text, is_shifted = row.get_cell(layout.answer_column), any(row.cells[width:])
    if is_shifted and layout.answer_column == width - 1:  # they can only be part of the answer
        text, is_shifted = delimiter.join(row.cells[width - 1 :]).rstrip(delimiter), False
    part, is_date = row.get_cell(layout.problem_column), layout.answer_column in row.date_columns
    return replace(blank, part=part, response_text=text, is_date=is_date, is_shifted=is_shifted)


def _read_student_row(
    row: GridRow, width: int, layout: _SheetLayout, blank: Response, open_parts: set[str]
) -> Iterator[Response]:
    """Yield a copy of `blank` for each part. A cell beyond `width` makes them all doubtful."""
    # The set's id is the last heading, so a number under it has been pushed there.
    if any(row.cells[width:]) or is_number(row.get_cell(layout.set_id_column)):
        blank = replace(blank, is_shifted=True)
    points_cells = {
        parse_reference(part): (part, row.get_cell(column))
        for column, part in layout.points_columns.items()
    }
    for column, part in layout.part_columns.items():
        text, reference = row.get_cell(column), parse_reference(part)
        _, points = points_cells.pop(reference, ("", ""))
        is_open = open_parts and reference and {"".join(reference), reference.number} & open_parts
        if is_open and not points and POINTS.fullmatch(text):
            text, points = "", text
        is_date = column in row.date_columns
        yield replace(blank, part=part, response_text=text, is_date=is_date, points=points)
    for part, points in points_cells.values():
        yield replace(blank, part=part, points=points)
