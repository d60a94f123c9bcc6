"""Recover the responses from results of format 1, which has no store.

`marks.json` lists every student and part. The responses are in `marks.csv`, the names and versions
in `grades.csv`, and the responses that could not be marked in `review.csv`. A spreadsheet may have
saved those three again.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from unicodedata import normalize

from quizgen.grading.attribution import SetIndex
from quizgen.grading.cells import is_date_response
from quizgen.kinds import load_catalog
from quizgen.model.identity import Identity
from quizgen.model.labels import list_part_numbers
from quizgen.model.responses import PartResponse, ResponseSource, Submission
from quizgen.model.stored import Part, QuizSet
from quizgen.readers.files import parse_grid
from quizgen.readers.grid import TITLE_ROWS
from quizgen.readers.identity_columns import is_rounded_id, normalize_student_id
from quizgen.readers.sources import InputFile
from quizgen.text.printer import render_plain

FORMAT1_FILES = ("marks.csv", "grades.csv", "review.csv")
_FORMULA_PREFIXES = ("=", "+", "-", "@")
_UNMARKED_REASONS = ("unknown-version", "unknown-problem")
_READABLE_VERDICTS = ("correct", "imprecise", "mistake", "wrong")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|Err:[0-9]+")

type _Cells = dict[str, str]  # by heading


def has_solutions(quizset: QuizSet, feedback_pages: Iterable[bytes]) -> bool:
    """Return whether any of `feedback_pages` shows a key."""
    key_label = f"<p>{render_plain(load_catalog(quizset)('grading.feedback.key'))} ".encode()
    return any(key_label in page for page in feedback_pages)


def restore_source(
    quizset: QuizSet,
    marks: Mapping[str, Mapping[str, tuple[float, float]]],
    *files: InputFile | None,
) -> ResponseSource:
    """Rebuild the submissions from the recorded `marks` and from `FORMAT1_FILES`, in that order."""
    index = SetIndex(quizset)
    mark_rows, grade_rows, review_rows = (_read_rows(file, marks) for file in files)
    submissions = []
    for id, student_marks in marks.items():
        summary = grade_rows[id][0] if grade_rows[id] else defaultdict(str)
        rows_by_part = {row["problem"]: row for row in mark_rows[id]}
        responses = [
            _restore_response(index.parts[part_id].part, score, rows_by_part.get(part_id))
            for part_id, (score, _) in student_marks.items()
            if part_id in index.parts
        ]
        names = {index.parts[response.part].version.name for response in responses}
        version = index.versions.get(names.pop() if len(names) == 1 else summary["version"])
        is_complete = version and len(responses) == len(list_part_numbers(version))
        is_drawn = bool(responses) and not is_complete
        if not is_drawn:
            responses = [response for response in responses if response.is_filled] + [
                PartResponse(row["problem"], row["answer"], row["place"])
                for row in review_rows[id]
                if row["reason"] in _UNMARKED_REASONS
            ]
        name = summary["name"] or id
        if id in index.assigned_versions:
            identity = index.assigned_versions[id].students[0].identity
        else:
            is_derived = id == name or (version and id == f"{name} ({version.name})")
            identity = Identity(name=name, identifier="" if is_derived else id)
        submission = Submission(
            identity,
            next((row["place"] for row in (*review_rows[id], *mark_rows[id]) if row["place"]), ""),
            tuple(responses),
            version.name if version and not is_drawn else "",
            is_shifted=any(row["reason"] == "shifted" for row in review_rows[id]),
            is_drawn=is_drawn,
        )
        submissions.append(submission)
    return ResponseSource("", "format-1", tuple(submissions), has_set_id=True)


def _restore_response(part: Part, score: float, row: _Cells | None) -> PartResponse:
    """Return the response in `row` or, if it is missing or damaged, the recorded `score`."""
    if row is None:
        return PartResponse(part.id, "", "marks.json", points=str(score))
    response = PartResponse(part.id, row["answer"], row["place"])
    is_damaged = (
        not response.response_text
        or is_date_response(response, part)
        or _SPREADSHEET_ERROR.fullmatch(response.response_text)
    )
    if is_damaged and row["verdict"] in _READABLE_VERDICTS:
        return PartResponse(part.id, "", response.location, points=str(score))
    return response


def _read_rows(file: InputFile | None, student_ids: Collection[str]) -> dict[str, list[_Cells]]:
    """Return the rows by student id. A spreadsheet may have reformatted the ids in `file`."""
    rows: dict[str, list[_Cells]] = defaultdict(list)
    grid = parse_grid(file) if file else None
    header = grid and next((row for row in grid.rows[:TITLE_ROWS] if "student" in row.cells), None)
    if not (grid and header):
        return rows
    ids = {normalize_student_id(id): id for id in student_ids}
    for row in grid.get_rows_below(header):
        cells = defaultdict(str, zip(header.cells, map(_unescape_cell, row.cells), strict=False))
        cells.setdefault("place", str(grid.get_location(row)))
        if not is_rounded_id(label := cells["student"]):
            id = label if label in student_ids else ids.get(normalize_student_id(label), label)
            rows[id].append(cells)
    return rows


def _unescape_cell(cell: str) -> str:
    """Remove the apostrophe that kept `cell` from being evaluated as a formula."""
    is_escaped = cell[:1] == "'" and normalize("NFKC", cell[1:2]).startswith(_FORMULA_PREFIXES)
    return cell[1:] if is_escaped else cell
