"""Read a file of responses: a platform's download, a form's export or a teacher's sheet."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Sequence

import msgspec

from quizgen.grading.attribution import QUESTION_PREFIX
from quizgen.grading.cells import parse_reference
from quizgen.grading.response_files import canvas, forms, moodle
from quizgen.grading.response_files.sheet import read_sheet
from quizgen.model.identity import Identity
from quizgen.model.responses import PartResponse, Response, Responses, ResponseSource, Submission
from quizgen.model.stored import QuizSet
from quizgen.readers.grid import Grid
from quizgen.readers.identity_columns import normalize_label


def read_responses(grid: Grid, quizset: QuizSet) -> Responses:
    """Use the first reader that recognises `grid`. Raise InputFileError if it is unusable."""
    return (
        moodle.read_report(grid, quizset)
        or canvas.read_report(grid, quizset)
        or forms.read_coded_form(grid, quizset)
        or forms.read_dated_form(grid, quizset)
        or read_sheet(grid, quizset)
    )


def create_source(responses: Responses, path: str) -> ResponseSource:
    """Group `responses` into submissions. A repeated part starts another submission."""
    groups: defaultdict[Hashable, list[dict[Hashable, Response]]] = defaultdict(list)
    for response in responses.answers:
        anonymous_location = "" if response.student or response.version else response.location
        key = response.student, response.name, response.identity, response.version
        rows = groups[key, response.submitted, anonymous_location]
        part = parse_reference(response.part) or response.part
        if not rows or part in rows[-1]:
            rows.append({})
        rows[-1][part] = response
    references = map(parse_reference, {response.part for response in responses.answers})
    prefixes = {reference.version for reference in references if reference}
    # A whole class does not sit version Q, so there the prefix stands for `Question`.
    strips_prefix = prefixes == {QUESTION_PREFIX} and len(groups) > 1 and not responses.is_drawn
    submissions = tuple(
        submission
        for rows in groups.values()
        for row in rows
        if (submission := _create_submission(list(row.values()), responses.is_drawn, strips_prefix))
    )
    digest = _compute_digest(submissions, responses)
    return ResponseSource(
        path, digest, submissions, tuple(responses.skipped), responses.has_set_id, responses.columns
    )


def _create_submission(
    row: Sequence[Response], is_drawn: bool, strips_prefix: bool
) -> Submission | None:
    """Return the submission of `row`, or None if it has neither an identifier nor a response."""
    first = row[0]
    identity = first.identity
    if not (identity and identity.label):
        identifier = first.student if first.name not in ("", first.student) else ""
        identity = Identity(name=first.name or first.student, identifier=identifier)
    answers = []
    for response in row:
        if is_drawn or response.response_text or response.points or response.doubt:
            reference = parse_reference(response.part) if strips_prefix else None
            part = reference.number if reference else response.part
            details = response.location, response.is_date, response.doubt, response.points
            answers.append(PartResponse(part, response.response_text, *details))
    if not (answers or identity.label):
        return None
    version = normalize_label(first.version).removeprefix("version").strip(" .:").upper()
    is_shifted = any(response.is_shifted for response in row)
    return Submission(
        identity, first.location, tuple(answers), version, first.submitted, is_shifted, is_drawn
    )


def _compute_digest(submissions: Sequence[Submission], responses: Responses) -> str:
    """Hash all but the locations, so that a renamed copy of a file has the same digest."""
    rows = []
    for row in submissions:
        answers = [(a.part, a.response_text, a.points, a.doubt) for a in row.answers]
        rows.append((row.identity, row.version, row.submitted, row.is_shifted, answers))
    content = msgspec.json.encode([rows, responses.has_set_id, responses.columns])
    return hashlib.sha256(content).hexdigest()
