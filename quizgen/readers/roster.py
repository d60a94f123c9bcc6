"""Parse a roster into students, and report how it was read."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import astuple, replace

from quizgen.errors import Diagnostic, InputFileError
from quizgen.model.identity import Identity, Student, create_student
from quizgen.readers import roster_layout
from quizgen.readers import roster_vocabulary as vocabulary
from quizgen.readers.files import parse_grids, select_sheet
from quizgen.readers.grid import Grid, GridRow, check_limit, find_name, normalize_keyword
from quizgen.readers.identity_columns import (
    ID_FIELDS,
    is_filler,
    is_non_person,
    is_rounded_id,
    normalize_label,
    normalize_student_name,
)
from quizgen.readers.limits import ROSTER_LIMITS
from quizgen.readers.roster_index import IdAllocator
from quizgen.readers.roster_layout import ColumnOptions, RosterLayout, find_layout
from quizgen.readers.sources import InputFile
from quizgen.text.printer import render_plain

MAX_STUDENTS = 100_000
MAX_NAME_LENGTH = 200
MAX_LISTED = 20
_MAX_EXCERPT_LENGTH = 60
_COMMENT = re.compile(r"^#|^\*+ |:(?:\s|$)")
_NUMBER_IN_TITLE = re.compile(r"^[0-9]|[0-9]{3}|[0-9].*\b[0-9]")  # `Ann Lee 2` is a namesake


class Roster(NamedTuple):
    """`notes` tells the user which columns were read and which rows were left out."""

    students: list[Student]
    notes: list[str]


class _RosterEntry(NamedTuple):
    grid: Grid
    row: GridRow
    identity: Identity


def parse_roster(
    file: InputFile,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    name_column: str | None = None,
    id_column: str | None = None,
) -> Roster:
    """Return the students of a CSV or xlsx file, in its order, each with a unique id.

    `sheet` is a sheet's name or `all`. `name_column` and `id_column` are headings or column
    numbers. Raise InputFileError if the file is invalid or ambiguous.
    """
    grids = parse_grids(file, encoding=encoding, limits=ROSTER_LIMITS)
    options = ColumnOptions(name_column, id_column)
    layouts, sheet_notes = _select_layouts(grids, sheet, options)
    if (row_count := sum(len(layout.rows) for layout in layouts)) > ROSTER_LIMITS.row_count:
        check_limit(file.name, row_count, MAX_STUDENTS, "students.")  # before reading the rows
    notes = [render_plain(note) for note in grids[0].notes]
    entries, omitted = [], []
    for layout in layouts:
        people, others = _read_entries(layout, options)
        names = Counter(e.identity.name for e in people if e.identity.label == e.identity.name)
        roster_layout.check_columns(layout, options, has_namesakes=len(names) < names.total())
        if people:
            notes.append(_describe_layout(layout, people))
        entries += people
        omitted += others
    if not entries:
        raise InputFileError("has headings but no students.", code="empty-file", location=file.name)
    entries, duplicates = _remove_duplicates(entries)
    check_limit(file.name, len(entries), MAX_STUDENTS, "students.")
    for rows, reason in ((omitted, "are not students"), (duplicates, "repeat a student")):
        if rows:
            notes.append(f"{file.name}: left out the rows that {reason}: {_list_rows(rows)}.")
    return Roster(_create_students([entry.identity for entry in entries]), notes + sheet_notes)


def _select_layouts(
    grids: list[Grid], sheet: str | None, options: ColumnOptions
) -> tuple[list[RosterLayout], list[str]]:
    """Return the layouts of the sheets to read, and a note on the sheets that hold no roster."""
    is_all = sheet == "all" and find_name(sheet, [grid.sheet for grid in grids]) is None
    if sheet is not None and not is_all:
        return [find_layout(select_sheet(grids, sheet), options)], []
    layouts = []
    for grid in grids:
        with suppress(InputFileError):
            layouts.append(find_layout(grid, options))
    # A cover sheet has one column of text, like a list of names with no heading.
    layouts = [layout for layout in layouts if layout.header and layout.rows] or layouts
    layouts = layouts or [find_layout(select_sheet(grids, None), options)]
    selected = [layout.grid.sheet for layout in layouts]
    if len(layouts) > 1 and not is_all:
        cause = f"has students on several sheets: {', '.join(map(repr, selected))}."
        message = f'{cause} Choose one with `sheet="NAME"`, or give `sheet="all"`.'
        raise InputFileError(message, code="ambiguous-sheet", location=grids[0].name)
    others = ", ".join(repr(grid.sheet) for grid in grids if grid.sheet not in selected)
    note = f"{grids[0].name}: left out the sheets with no heading for names or ids: {others}."
    return layouts, [note] if others else []


def _read_entries(
    layout: RosterLayout, options: ColumnOptions
) -> tuple[list[_RosterEntry], list[_RosterEntry]]:
    """Return the rows that are students, and the other rows apart from headers and rules."""
    grid, header, columns = layout.grid, layout.header, layout.columns
    titles = grid.rows[: grid.rows.index(header)] if header else []
    omitted = [_RosterEntry(grid, row, Identity()) for row in titles]
    entries: list[_RosterEntry] = []
    headings = set(header.cells if header else ())
    for row in layout.rows:
        if header and set(row.cells) | {""} == headings | {""}:  # its order may differ
            columns = roster_layout.create_columns(row, options) or columns
        elif not is_filler(row.cells, ()):
            entry = _RosterEntry(grid, row, columns.read_identity(row.cells))
            role = columns.read_field(row.cells, "role")
            is_staff = bool(role) and normalize_keyword(role) in vocabulary.STAFF_ROLES
            (omitted if is_staff or is_non_person(entry.identity) else entries).append(entry)
    id_count = sum(entry.identity.label != entry.identity.name for entry in entries)
    digit_count = sum(bool(re.search("[0-9]", entry.identity.name)) for entry in entries)
    has_ids, has_plain_names = id_count > 0, 2 * digit_count <= len(entries)
    is_canvas = has_ids and "platform_id" in columns.columns
    people: list[_RosterEntry] = []
    for entry in entries:
        identity = entry.identity
        # Canvas writes `Points Possible` above the students, in the teacher's language.
        is_canvas_label = is_canvas and not people and identity.label == identity.name
        is_student = not (is_canvas_label or _is_annotation(identity, has_ids, has_plain_names))
        (people if is_student else omitted).append(entry)
        if is_student and header and grid.delimiter and any(entry.row.cells[len(header.cells) :]):
            remedy = "Put quotation marks around a name that holds a comma."
            message = f"has more cells than there are headings. {remedy}"
            raise grid.create_error("invalid-row-length", message, entry.row)
    return people, sorted(omitted, key=lambda entry: entry.row.line)


def _is_annotation(identity: Identity, has_ids: bool, has_plain_names: bool) -> bool:
    """Return whether a row is a title, subheading or footer, which fills at most one column.

    `has_ids` says that other rows have ids, and `has_plain_names` that most names lack digits.
    """
    values = [value for value in astuple(identity) if value]
    if len(values) != 1:
        return not values
    text = values[0]
    if not identity.name:  # an id has no words
        return bool(_COMMENT.search(text) or re.search(r"[^\W\d]{3} | [^\W\d]{3}", text))
    return bool(
        _COMMENT.search(text)
        or not vocabulary.TITLE_WORDS.isdisjoint(map(normalize_keyword, text.split()))
        or (has_ids and normalize_keyword(text) in vocabulary.AMBIGUOUS_SUMMARY_LABELS)
        or (has_plain_names and _NUMBER_IN_TITLE.search(text[:MAX_NAME_LENGTH]))
    )


def _remove_duplicates(
    entries: Sequence[_RosterEntry],
) -> tuple[list[_RosterEntry], list[_RosterEntry]]:
    """Split `entries` into students and repeated rows. Raise InputFileError for invalid rows."""
    first_entries: dict[tuple[str, str], _RosterEntry] = {}
    unique: list[_RosterEntry] = []
    duplicates: list[_RosterEntry] = []
    errors = []
    for entry in entries:
        identity = entry.identity
        field = next((field for field in ID_FIELDS if getattr(identity, field)), None)
        first = entry
        if field:  # siblings may share an email address
            value = f"{identity.email} {identity.name}" if field == "email" else identity.label
            first = first_entries.setdefault((field, normalize_label(value)), entry)
        if error := _find_error(entry, first):
            errors.append(Diagnostic(*error, entry.grid.get_location(entry.row)))
        (unique if first is entry else duplicates).append(entry)
    if errors:
        raise InputFileError(*errors[:MAX_LISTED])
    return unique, duplicates


def _find_error(entry: _RosterEntry, first: _RosterEntry) -> tuple[str, str] | None:
    """Return the code and message of an error in `entry`. `first` is the first with its id."""
    identity = entry.identity
    if not identity.label:
        return "missing-identity", "has no name, id or email address."
    if max(len(getattr(identity, field)) for field in ("name", *ID_FIELDS)) > MAX_NAME_LENGTH:
        return "limit-exceeded", f"a name or id is longer than {MAX_NAME_LENGTH} characters."
    if is_rounded_id(identity.primary_id):
        return "rounded-id", (
            f"a spreadsheet has turned the id into {identity.primary_id}, and digits are lost. "
            "Export the roster again and do not save it in a spreadsheet, or choose another "
            "column with `id_column=...`."
        )
    if first is not entry and _get_person_key(first.identity) != _get_person_key(identity):
        return "duplicate-id", (
            f"the id '{identity.label}' is also on {_describe_row(first)}. Each student needs a "
            "unique id. If another column holds the ids, choose it with `id_column=...`."
        )
    return None


def _get_person_key(identity: Identity) -> tuple[str, ...]:
    ids = (normalize_label(getattr(identity, field)) for field in ID_FIELDS)
    return normalize_student_name(identity.name), *ids


def _create_students(identities: Sequence[Identity]) -> list[Student]:
    name_counts = Counter(normalize_label(identity.name) for identity in identities)
    allocator = IdAllocator()
    students = []
    for identity in identities:
        has_unique_name = identity.name and name_counts[normalize_label(identity.name)] == 1
        base_id = identity.primary_id or (identity.name if has_unique_name else identity.label)
        rounded = {field: "" for field in ID_FIELDS if is_rounded_id(getattr(identity, field))}
        student_id = allocator.allocate_id(base_id)
        students.append(create_student(replace(identity, **rounded), student_id))
    return students


def _describe_layout(layout: RosterLayout, people: Sequence[_RosterEntry]) -> str:
    """Return a note with the columns that were read for name and id, and the first student."""
    student_layout = layout._replace(rows=[entry.row for entry in people])
    name_columns = " + ".join(map(layout.describe_column, student_layout.find_name_columns()))
    id_indexes = [i for field in ID_FIELDS[:-1] for i in student_layout.find_filled_columns(field)]
    names = f"names from {name_columns}" if name_columns else "no names"
    ids = f"ids from {layout.describe_column(id_indexes[0])}" if id_indexes else "no ids"
    first = people[0].identity
    example = f"{first.name} ({first.primary_id})" if first.name and first.primary_id else ""
    sheet = f", sheet '{layout.grid.sheet}'" if layout.grid.sheet else ""
    return (
        f"{layout.grid.name}{sheet}: read {names} and {ids}. "
        f"The first student is {example or first.name or first.label}."
    )


def _describe_row(entry: _RosterEntry) -> str:
    sheet = entry.grid.sheet
    return f"row {entry.row.line} of '{sheet}'" if sheet else f"line {entry.row.line}"


def _list_rows(entries: Sequence[_RosterEntry]) -> str:
    items = []
    for entry in entries:
        text = entry.identity.name or next(filter(None, entry.row.cells))
        items.append(f"'{' '.join(text.split())[:_MAX_EXCERPT_LENGTH]}' ({_describe_row(entry)})")
    return join_items(items, ", ")


def join_items(items: Sequence[str], separator: str) -> str:
    """Join the first `MAX_LISTED` of `items`, and say how many more there are."""
    excess = len(items) - MAX_LISTED
    return separator.join([*items[:MAX_LISTED], *([f"and {excess:,} more"] if excess > 0 else [])])
