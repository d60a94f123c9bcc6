"""Moodle's Responses report: a row per attempt or per try, with each question's text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from quizgen.grading.attribution import SetIndex
from quizgen.grading.response_files.collector import (
    NO_ATTEMPT,
    Attempt,
    ResponseCell,
    ResponseCollector,
)
from quizgen.grading.response_files.moodle_layout import (
    DOWNLOAD_INSTRUCTIONS,
    NAME_COLUMN_COUNT,
    MoodleLayout,
    find_layout,
)
from quizgen.grading.response_files.timestamps import parse_timestamps
from quizgen.marking.marker import mark_problem
from quizgen.model.identity import Identity
from quizgen.model.labels import QuestionCode, find_code
from quizgen.model.responses import Responses
from quizgen.model.stored import QuizSet
from quizgen.readers.grid import Grid, GridRow, normalize_keyword
from quizgen.readers.identity_columns import IdentityColumns
from quizgen.readers.numerals import parse_cell_number

_FIRST_GAP = re.compile(r"(\D{0,30})1(\D{0,10}?[:：])")


def read_report(grid: Grid, quizset: QuizSet) -> Responses | None:
    """Read `grid`, or return None if it is not a Responses report."""
    if (layout := find_layout(grid)) is None:
        return None
    collector = ResponseCollector(grid, quizset)
    attempts = collector.select_attempts(_read_attempts(grid, layout, collector))
    for attempt in attempts:
        for question_column, column in layout.response_columns.items():
            text, heading = _read_cell(attempt.row, column), layout.header.get_cell(column)
            code = find_code(attempt.row.get_cell(question_column))
            _add_responses(collector, ResponseCell(attempt, column, text, heading), code)
    for column in layout.foreign_columns:
        collector.skip_foreign_column(column)
    responses = collector.build_responses()
    if (
        layout.may_hold_keys
        and not all(_has_full_marks(layout, attempt.row) for attempt in attempts)
        and _are_all_keys(responses, quizset)
    ):
        heading = layout.header.get_cell(next(iter(layout.response_columns.values())))
        message = (
            f"'{heading}' seems to hold the right answers, not the students': every one is right, "
            f"yet Moodle's grades are not full marks. {DOWNLOAD_INSTRUCTIONS} If the students did "
            "give these answers, tick 'right answer' as well."
        )
        raise grid.create_error("missing-column", message)
    return responses


def _has_full_marks(layout: MoodleLayout, row: GridRow) -> bool:
    grade = row.get_cell(layout.grade_column).replace(",", ".")
    maximum = layout.header.get_cell(layout.grade_column).rpartition("/")[2].replace(",", ".")
    return bool(maximum) and parse_cell_number(grade) == parse_cell_number(maximum)


def _are_all_keys(responses: Responses, quizset: QuizSet) -> bool:
    """Return whether some responses are correct, and none is wrong, blank or an essay.

    An unreadable, doubtful or skipped cell may be a damaged key, so it is ignored.
    """
    index, skipped = SetIndex(quizset), {entry.location for entry in responses.skipped}
    has_correct = False
    for response in responses.answers:
        (_, problem, part), text = index.parts[response.part], response.response_text
        if response.doubt or response.location in skipped or (part.traits.is_manual and not text):
            continue
        mark = mark_problem(index.exercises[problem.exercise], problem, {part.id: text})[part.id]
        if not text or mark.verdict not in ("correct", "unreadable"):
            return False
        has_correct |= mark.verdict == "correct"
    return has_correct


def _read_cell(row: GridRow, column: int | None) -> str:
    """Return a cell without Moodle's escapes: `'` before a formula, and `-` for no content."""
    text = re.sub(r"^'(?=[-+=@])", "", row.get_cell(column))
    return "" if text == "-" else text


def _read_attempts(
    grid: Grid, layout: MoodleLayout, collector: ResponseCollector
) -> Iterator[Attempt]:
    rows = sorted(_merge_tries(grid, layout), key=lambda row: row.line)
    date_columns = (layout.started_column, layout.completed_column)
    dates = parse_timestamps(row.get_cell(column) for row in rows for column in date_columns)
    has_completion_dates = any(row.get_cell(layout.completed_column) for row in rows)
    for row, identity in zip(rows, _read_identities(layout, rows), strict=True):
        student = identity.email or identity.label or f"row {row.line}"
        if not any(find_code(row.get_cell(column)) for column in layout.response_columns):
            collector.skip_row(student, row, NO_ATTEMPT)
            continue
        # Without an id, namesakes may still differ in another column, such as the department.
        columns = layout.identity_columns if identity.label == identity.name else ()
        yield Attempt(
            (student, identity.primary_id, *map(row.get_cell, columns)),
            student,
            identity,
            row,
            submitted=dates.get(row.get_cell(layout.completed_column), ""),
            sequence=dates.get(row.get_cell(layout.started_column), ""),
            is_finished=bool(_read_cell(row, layout.completed_column)) or not has_completion_dates,
        )


def _read_identities(layout: MoodleLayout, rows: Sequence[GridRow]) -> list[Identity]:
    """Read the known headings. In other languages, find names by position and ids by content."""
    headings = [
        heading if column in layout.identity_columns else ""
        for column, heading in enumerate(layout.header.cells)
    ]
    columns = IdentityColumns(headings)
    identities = [columns.read_identity(row.cells) for row in rows]
    if "name" in columns.columns or {0, 1} <= columns.indexes or 0 not in layout.identity_columns:
        unknown_columns = [] if "email" in columns.columns else layout.identity_columns
    else:
        names = (f"{row.get_cell(1)} {row.get_cell(0)}".strip() for row in rows)
        identities = [replace(i, name=name) for i, name in zip(identities, names, strict=True)]
        unknown_columns = layout.identity_columns[NAME_COLUMN_COUNT:]
    for column in (column for column in unknown_columns if column not in columns.indexes):
        values = [_read_cell(row, column) for row in rows]
        pairs = {(v, identity.name) for v, identity in zip(values, identities, strict=True) if v}
        # A department is shared by several names, and has no digit or `@`.
        if len(pairs) != len(dict(pairs)) or not all(re.search(r"[\d@]", v) for v, _ in pairs):
            continue
        field = "email" if all("@" in value for value, _ in pairs) else "identifier"
        identities = [
            identity if getattr(identity, field) else replace(identity, **{field: value})
            for identity, value in zip(identities, values, strict=True)
        ]
    return identities


def _merge_tries(grid: Grid, layout: MoodleLayout) -> Iterator[GridRow]:
    """Yield one row per attempt, from a report that may have a row per try.

    The tries of an attempt have the same dates and questions. Only the first has the email
    address, and only the last has a state.
    """
    email_columns = [
        column
        for column in layout.identity_columns
        if any("@" in row.get_cell(column) for row in layout.rows)
    ]
    shared_columns = [
        *(column for column in layout.identity_columns if column not in email_columns),
        layout.started_column,
        layout.completed_column,
        *layout.response_columns,
    ]

    def is_first_try(row: GridRow) -> bool:
        return bool(email_columns) and all(row.get_cell(column) for column in email_columns)

    groups: defaultdict[tuple[str, ...], list[GridRow]] = defaultdict(list)
    for row in layout.rows:
        key = tuple(normalize_keyword(row.get_cell(column)) for column in shared_columns)
        groups[key].append(row)
    for rows in groups.values():
        last_tries = [row for row in rows if row.get_cell(layout.state_column)]
        if len(last_tries) in (0, len(rows)) or all(map(is_first_try, rows)):
            yield from rows
        elif len(last_tries) == 1:
            rows.sort(key=lambda row: (row is last_tries[0], not is_first_try(row)))
            yield _combine_rows(rows)
        else:  # namesakes who took the quiz in the same minute
            tries: list[GridRow] = []
            for row in rows:
                is_misplaced = bool(email_columns) and is_first_try(row) == bool(tries)
                if is_misplaced or not rows[-1].get_cell(layout.state_column):
                    message = (
                        "This try fits several attempts with the same name and dates. Download "
                        "the report again with 'Last try'."
                    )
                    raise grid.create_error("ambiguous-attempt", message, row)
                tries.append(row)
                if row.get_cell(layout.state_column):
                    yield _combine_rows(tries)
                    tries = []


def _combine_rows(tries: Sequence[GridRow]) -> GridRow:
    """Return the last try's row, with each empty cell taken from the latest try that filled it."""
    cells = []
    date_columns: set[int] = set()
    for column in range(max(len(row.cells) for row in tries)):
        source = next((row for row in reversed(tries) if _read_cell(row, column)), tries[-1])
        cells.append(source.get_cell(column))
        date_columns |= source.date_columns & {column}
    return GridRow(tries[-1].line, tuple(cells), frozenset(date_columns))


def _add_responses(
    collector: ResponseCollector, cell: ResponseCell, code: QuestionCode | None
) -> None:
    """Add a response for each part of the question `code`, all of which are in `cell`."""
    parts = collector.find_parts(code, cell)
    texts = _split_gaps(cell.text, len(parts)) if len(parts) > 1 else [cell.text]
    for part, text in zip(parts, texts, strict=False):
        collector.add_response(cell._replace(text=text), part)
    for part in parts[len(texts) :]:
        assert code
        doubt = f"The cell holds {len(texts)} of the {len(parts)} parts of {code.question_id}."
        collector.add_response(cell, part, f"{doubt} Look at the attempt in Moodle.")


def _split_gaps(text: str, gap_count: int) -> list[str]:
    """Return the answers in `part 1: 0.94; part 2: Outlook`, in whatever language the label is."""
    if not text:
        return [""] * gap_count
    if (label := _FIRST_GAP.match(text)) is None:
        return []
    answers, rest = [], text[label.end() :]
    for gap in range(2, gap_count + 1):
        answer, separator, rest = rest.partition(f"; {label[1]}{gap}{label[2]}")
        answers.append(answer.strip())
        if not separator:
            return answers
    return [*answers, rest.strip()]
