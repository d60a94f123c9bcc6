"""Find the grade columns of a Moodle, Canvas, Brightspace or Blackboard gradebook export."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from quizgen.errors import ArgumentError
from quizgen.grading.response_files.collector import get_data_rows
from quizgen.readers.grid import TITLE_ROWS, Grid, GridRow, normalize_column_name, normalize_keyword
from quizgen.readers.identity_columns import IdentityColumns, find_column
from quizgen.readers.numerals import parse_cell_number

_MAX_HEADING_LENGTH = 500  # bounds the cost of the patterns
_CANVAS_HEADING = re.compile(r"(?P<title>.*?)\s*\([0-9]+\)", re.DOTALL)
_PREAMBLE_ROWS = 3  # in Canvas, the posting policy and the points possible follow the header
_BRIGHTSPACE_HEADING = re.compile(
    r"(?P<title>.*?)(?: Points Grade)?\s*<[^<>]*?Max\w*: ?(?P<maximum>[0-9.,]+)[^<>]*>"
    r"|(?P<bare_title>.*) Points Grade",
    re.DOTALL,
)
_BLACKBOARD_HEADING = re.compile(
    r"(?P<title>.*?)\s*\[[^\[\]:]{1,40}:\s*(?P<bound>[^\[\]0-9]*)(?P<maximum>[0-9][0-9.,]*)\s*"
    r"(?P<display>[^\[\]]*)\](?:\s*\|\s*[\w-]+)?",
    re.DOTALL,
)
_MOODLE_HEADING = re.compile(r"(?P<title>.*?)\s*\((?P<display>[^()]*)\)", re.DOTALL)
_MOODLE_POINTS_HEADING = re.compile(r".*\((?:Real|Reale|Punkte|Brut|Brute)\)", re.DOTALL)
_MOODLE_TOTAL = re.compile(
    r"[^:]*\b(?:total|gesamt|totaal|totalt|ogółem|yhteensä)|kurstotal|cursustotaal|"
    r"(?:total (?:d[eouø]\w?|categoría)|totale|summe für|totaal) [^:]*",
    re.IGNORECASE,
)
_NON_POINTS_DISPLAY = re.compile(
    r"percent|porcent|pourcent|pro[cz]ent|lett?e?r|letra|note$|text|feedback|retroalim|coment|"
    r"complete",
    re.IGNORECASE,
)
_METADATA_HEADING = re.compile(
    "institution|department|groups?|suspended.*|lastdownloaded.*|lastaccess|availability|"
    "childcourseid|endoflineindicator|status|maximumgrade|gradecanbechanged|lastmodified.*|"
    "feedbackcomments|integrationid|rootaccount|notes"
)
_READ_ONLY = "is calculated or read-only"
_NOT_POINTS = "does not hold points"
_NOT_GRADES = "is not a column of grades"


class GradeColumn(NamedTuple):
    position: int
    heading: str
    title: str  # the heading without the platform's additions
    maximum: str = ""  # as the file writes it
    defect: str = ""  # why the column cannot be filled


class GradebookLayout(NamedTuple):
    rows: list[GridRow]  # without the header and Canvas's preamble
    identity_columns: IdentityColumns
    columns: list[GradeColumn]


def find_layout(grid: Grid) -> GradebookLayout:
    """Return the layout. Raise InputFileError if no top row of `grid` has identity headings."""
    candidates = (row for row in grid.rows[:TITLE_ROWS] if row.filled_count > 1)
    header = next((row for row in candidates if _find_identity_columns(row)), None)
    if header is None:
        message = (
            "no heading names a student, as 'Username', 'ID number' or 'Email address' does. "
            "Export the gradebook again, in English if need be."
        )
        raise grid.create_error("missing-header", message, grid.rows[0])
    identity_columns = _find_identity_columns(header)
    rows = get_data_rows(grid, header)
    points_row = None
    if "platform_id" in identity_columns.columns:
        read_identity = identity_columns.read_identity
        preamble = [r for r in rows[:_PREAMBLE_ROWS] if not read_identity(r.cells).primary_id]
        points_row = next((row for row in preamble if read_identity(row.cells).name), None)
        rows = [row for row in rows if row not in preamble]
    columns = [_parse_column(header, points_row, position) for position in range(len(header.cells))]
    # An offline grading worksheet of Moodle repeats the maximum in each row.
    if rows and (maximum_column := find_column(header.cells, "maximumgrade")) is not None:
        columns = [column._replace(maximum=rows[0].get_cell(maximum_column)) for column in columns]
    # Beside headings in a platform's format, a plain heading is not a grade item.
    is_formatted = any(column.title != column.heading for column in columns if not column.defect)
    for column in columns:
        is_plain = column.title == column.heading and not (column.maximum or column.defect)
        if column.position in identity_columns.indexes:
            columns[column.position] = column._replace(defect="identifies the students")
        elif is_plain and is_formatted and any(row.get_cell(column.position) for row in rows):
            columns[column.position] = column._replace(defect=_NOT_GRADES)
    return GradebookLayout(rows, identity_columns, columns)


def select_column(columns: Sequence[GradeColumn], name: str, file_name: str) -> GradeColumn:
    """Return the usable column whose heading or else title is `name`, ignoring case and spaces."""
    key = normalize_column_name(name)
    matches = (
        [c for c in columns if c.heading == name]
        or [c for c in columns if normalize_column_name(c.heading) == key]
        or [c for c in columns if normalize_column_name(c.title) == key]
        # Moodle begins a title with the type of activity: `Quiz: Week 3`.
        or [c for c in columns if normalize_column_name(c.title.partition(":")[2]) == key]
    )
    usable = [column for column in matches if not column.defect]
    if len(usable) == 1 and key:
        return usable[0]
    if not (matches and key):
        cause, usable = f"has no column '{name}'", []
    elif usable:
        cause = f"has {len(usable)} columns that match '{name}'"
    else:
        cause = f"the column '{matches[0].heading}' {matches[0].defect}"
    choices = ", ".join(f"'{column.heading}'" for column in usable or columns if not column.defect)
    advice = (
        f"Give `column=...` one of: {choices}."
        if choices
        else "Create a numeric grade item on the platform, and export the gradebook again."
    )
    raise ArgumentError(f"{cause}. {advice}", code="invalid-column", location=file_name)


def _find_identity_columns(header: GridRow) -> IdentityColumns:
    """Ignore headings in a platform's format, since an assignment may be titled `Name (55)`."""
    patterns = (_CANVAS_HEADING, _BRIGHTSPACE_HEADING, _BLACKBOARD_HEADING, _MOODLE_POINTS_HEADING)
    return IdentityColumns(
        [
            "" if any(p.fullmatch(heading[:_MAX_HEADING_LENGTH]) for p in patterns) else heading
            for heading in header.cells
        ]
    )


def _is_points(cell: str) -> bool:
    return parse_cell_number(cell) is not None or parse_cell_number(cell, ",") is not None


def _parse_column(header: GridRow, points_row: GridRow | None, position: int) -> GradeColumn:
    heading = header.get_cell(position)
    title, maximum, defect = heading, "", ""
    text = normalize("NFKC", heading[:_MAX_HEADING_LENGTH])
    if points_row:
        match = _CANVAS_HEADING.fullmatch(text)
        title, maximum = match["title"] if match else heading, points_row.get_cell(position)
        if not _is_points(maximum):
            maximum, defect = "", "" if match and not maximum else _READ_ONLY
    elif match := _BLACKBOARD_HEADING.fullmatch(text):
        title, maximum = match["title"], match["maximum"]
        if match["bound"]:  # `up to`
            defect = _READ_ONLY
        elif _NON_POINTS_DISPLAY.match(match["display"]):
            defect = _NOT_POINTS
    elif match := _BRIGHTSPACE_HEADING.fullmatch(text):
        title, maximum = match["title"] or match["bare_title"] or "", match["maximum"] or ""
        if re.search(r"(?:Weighted Grade|Scheme Symbol|Text Grade)$", title):
            defect = _NOT_POINTS
        elif re.search("<(?:Calculated|Formula)", heading):
            defect = _READ_ONLY
    elif match := _MOODLE_HEADING.fullmatch(text):
        title = match["title"]
        if _MOODLE_TOTAL.fullmatch(title):
            defect = _READ_ONLY
        elif _NON_POINTS_DISPLAY.match(match["display"]):
            defect = _NOT_POINTS
    elif re.search(r"(?:Numerator|Denominator|Scheme Symbol|<Text>)$", heading):
        defect = _READ_ONLY
    if not heading or _METADATA_HEADING.fullmatch(normalize_keyword(heading)):
        defect = _NOT_GRADES
    return GradeColumn(position, heading, title, maximum, defect)
