"""Combine each student's submissions into the paper that is marked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from quizgen.grading.attribution import SetIndex
from quizgen.grading.cells import is_date_response, normalize_cell, parse_reference
from quizgen.grading.matching import MatchedSubmission
from quizgen.grading.review import ReviewCause
from quizgen.marking.marker import parse_response
from quizgen.model.identity import Identity, Student
from quizgen.model.labels import strip_version
from quizgen.model.responses import PartResponse
from quizgen.model.results import ReviewItem
from quizgen.model.stored import Part, Problem

type _Rows = Sequence[MatchedSubmission]


@dataclass(frozen=True, kw_only=True)
class AnsweredPaper:
    """One student's problems and responses."""

    id: str
    name: str
    identity: Identity
    version: str
    problems: Sequence[Problem]
    responses: dict[str, PartResponse]  # by part id
    conflicts: dict[str, list[PartResponse]]  # the other, different responses to a part
    parts_without_column: set[str]  # in any of the student's files
    location: str
    is_drawn: bool  # by a platform, so that only the parts in `responses` were asked
    review_items: list[ReviewItem]

    def list_parts(self, problem: Problem) -> Sequence[Part]:
        """Return the parts of `problem` that the student was asked."""
        if self.is_drawn and self.problems:
            return [part for part in problem.parts if part.id in self.responses]
        return problem.parts


class PaperBuilder:
    """Combines the rows of one student."""

    def __init__(self, student: Student, rows: _Rows, index: SetIndex) -> None:
        self._student, self._all_rows, self._index = student, rows, index
        self._assigned_version = index.assigned_versions.get(student.id)
        self._review_items: list[ReviewItem] = []  # for the next paper that is created

    def build_papers(self) -> Iterator[AnsweredPaper]:
        """Yield one paper or, if the name is used for several versions, one for each."""
        id, rows = self._student.id, self._select_rows()
        by_version: defaultdict[str, list[str]] = defaultdict(list)  # the ids of answered parts
        for part_id in (part_id for row in rows for part_id in row.responses):
            by_version[self._index.parts[part_id].version.name].append(part_id)
        part_ids = [part_id for part_ids in by_version.values() for part_id in part_ids]
        answered = self._list_problems(part_ids)
        if any(row.submission.is_drawn for row in rows):
            self._check_drawn_problems(rows, answered)
            name = next(iter(by_version)) if len(by_version) == 1 else ""
            yield self._create_paper(id, name, answered, rows, part_ids)
        elif not by_version:
            versions = (row.version for row in self._all_rows if row.version)
            version = next(versions, self._assigned_version)
            name, problems = (version.name, version.problems) if version else ("", ())
            yield self._create_paper(id, name, problems, rows, [])
        elif len(by_version) > 1 and _is_one_paper(rows, answered):
            by_number = {strip_version(problem.id): problem for problem in answered}
            version = self._index.versions[max(by_version, key=lambda name: len(by_version[name]))]
            problems = tuple(by_number.get(strip_version(p.id), p) for p in version.problems)
            location = next(r for row in rows for r in row.responses.values()).location
            self._add_item(ReviewCause("other-version", "mixed", {}, False), id, location)
            yield self._create_paper(id, "", problems, rows, part_ids)
        else:
            for name, part_ids in by_version.items():
                yield self._create_version_paper(name, rows, part_ids, len(by_version) == 1)

    def _select_rows(self) -> _Rows:
        """Omit empty rows, shifted rows that were entered again, and outdated attempts."""
        rows = [row for row in self._all_rows if row.submission.answers]
        if len(rows) < 2:
            return rows
        outdated = self._find_outdated_attempts(rows)
        return [
            row
            for row in rows
            if row not in outdated
            and not (row.is_shifted and any(_is_corrected_copy(other, row) for other in rows))
        ]

    def _find_outdated_attempts(self, rows: _Rows) -> set[MatchedSubmission]:
        """Compare attempts across files, and add a review item for each that is outdated."""
        exercise_ids = {
            row: [problem.exercise for problem in self._list_problems(row.responses)]
            for row in rows
            if row.submission.is_drawn or row.submission.submitted
        }
        latest: dict[str, MatchedSubmission] = {}  # by exercise, since two quizzes may share a set
        for row in sorted(exercise_ids, key=lambda row: row.submission.submitted):
            latest |= dict.fromkeys(exercise_ids[row], row)
        outdated = set()
        for row, ids in exercise_ids.items():
            for later in (latest[id] for id in ids):
                is_tie = later.submission.submitted == row.submission.submitted
                if is_tie and later.responses.keys() == row.responses.keys():
                    continue  # `_merge_responses` compares them
                cause = ReviewCause("duplicate", "undated", {"place": later.submission.location})
                if not is_tie:
                    cause = ReviewCause("not-read", "earlier", cause.values, is_unsettled=False)
                self._add_item(cause, self._student.id, row.submission.location)
                outdated.add(row)
                break
        return outdated

    def _check_drawn_problems(self, rows: _Rows, answered: Sequence[Problem]) -> None:
        """Report a printed problem that is added to a platform's draw from the same exercise."""
        drawn = self._list_problems(id for r in rows if r.submission.is_drawn for id in r.responses)
        problem_ids, exercise_ids = {p.id for p in drawn}, {p.exercise for p in drawn}
        if any(p.exercise in exercise_ids and p.id not in problem_ids for p in answered):
            location = rows[-1].submission.location
            self._add_item(ReviewCause("duplicate", "paper"), self._student.id, location)

    def _create_version_paper(
        self, name: str, rows: _Rows, part_ids: list[str], is_only_version: bool
    ) -> AnsweredPaper:
        """Return the paper of version `name`, whose answered parts are `part_ids`."""
        student, assigned = self._student, self._assigned_version
        version = self._index.versions[name]
        id = student.id if is_only_version or version is assigned else f"{student.id} ({name})"
        first_row = next(row for row in rows if part_ids[0] in row.responses)
        location = first_row.responses[part_ids[0]].location
        if not is_only_version:
            is_unsettled = bool(assigned or student.has_roster_id)
            cause = ReviewCause("namesake", "versions", {"name": student.id}, is_unsettled)
            self._add_item(cause, id, location)
        elif assigned and version is not assigned and not first_row.is_version_adjusted:
            is_unsettled = len(version.students) == 1  # it has another student's name on it
            values = {"own": assigned.name, "sat": name}
            self._add_item(ReviewCause("other-version", "", values, is_unsettled), id, location)
        answered_ids = set(part_ids)
        rows = [row for row in rows if not row.responses or answered_ids & row.responses.keys()]
        return self._create_paper(id, name, version.problems, rows, part_ids)

    def _create_paper(
        self, id: str, version: str, problems: Sequence[Problem], rows: _Rows, part_ids: list[str]
    ) -> AnsweredPaper:
        responses, conflicts = {}, {}
        for part_id in dict.fromkeys(part_ids):
            *others, responses[part_id] = _merge_responses(rows, part_id, self._index)
            if others:
                conflicts[part_id] = others
        has_blank = not problems or any(p.id not in responses for q in problems for p in q.parts)
        reviewed_rows = rows or self._all_rows[:1]
        for row in reviewed_rows:
            self._check_row(row, id, has_blank)
        review_items, self._review_items = self._review_items, []
        identities = (row.submission.identity for row in self._all_rows if not row.identity_doubt)
        return AnsweredPaper(
            id=id,
            name=self._student.name,
            identity=_merge_identities([self._student.identity, *identities]),
            version=version,
            problems=problems,
            responses=responses,
            conflicts=conflicts,
            parts_without_column=_find_parts_without_column(problems, self._all_rows),
            location=reviewed_rows[0].submission.location if reviewed_rows else "",
            is_drawn=any(row.submission.is_drawn for row in rows),
            review_items=review_items,
        )

    def _check_row(self, row: MatchedSubmission, id: str, has_blank: bool) -> None:
        """Add the review items of `row`. With `has_blank`, an unknown part is unsettled."""
        submission, location = row.submission, row.submission.location
        if cause := row.identity_doubt:
            is_unsettled = cause.is_unsettled and bool(submission.answers)
            self._add_item(cause._replace(is_unsettled=is_unsettled), id, location)
        if row.is_shifted:
            variant = "" if submission.is_shifted else "offset"
            self._add_item(ReviewCause("shifted", variant), id, location)
        elif row.mismatch:
            values = {"version": row.mismatch.version_name}
            self._add_item(ReviewCause("other-key", "", values), id, location)
        elif row.may_be_other_set:
            self._add_item(ReviewCause("other-set", "", {}, bool(row.responses)), id, location)
        for response in row.unlocated:
            reference = parse_reference(response.part)
            if reference and not reference.version and not row.version:
                variant = "" if submission.version else "missing"
                cause = ReviewCause("unknown-version", variant, {"version": submission.version})
            else:
                cause = ReviewCause("unknown-problem", is_unsettled=has_blank)
            text = response.response_text if response.part else ""
            self._add_item(cause, id, response.location, response.part, text)

    def _add_item(self, cause: ReviewCause, id: str, location: str, *response: str) -> None:
        self._review_items.append(cause.create_item(self._index.catalog, id, location, *response))

    def _list_problems(self, part_ids: Iterable[str]) -> list[Problem]:
        problems = (self._index.parts[part_id].problem for part_id in part_ids)
        return list({problem.id: problem for problem in problems}.values())


def _is_corrected_copy(row: MatchedSubmission, shifted: MatchedSubmission) -> bool:
    """Return whether `row`, from another file, has enough responses to replace `shifted`."""
    is_comparable = row.source is not shifted.source and row.version is shifted.version
    return is_comparable and not row.is_shifted and 2 * len(row.responses) >= len(shifted.responses)


def _is_one_paper(rows: _Rows, problems: Sequence[Problem]) -> bool:
    """Return whether `problems` have distinct numbers, and no row states a version."""
    numbers = {strip_version(problem.id) for problem in problems}
    return len(numbers) == len(problems) and not any(row.submission.version for row in rows)


def _merge_identities(identities: Iterable[Identity]) -> Identity:
    """Return the first filled value of each field."""
    fields: dict[str, str] = {}
    for identity in identities:
        fields = {name: value for name, value in asdict(identity).items() if value} | fields
    return Identity(**fields)


def _find_parts_without_column(problems: Sequence[Problem], rows: _Rows) -> set[str]:
    """Return the ids of the parts that no source of `rows` has a column for.

    A source without `columns`, such as one with a row per answer, may omit its blanks.
    """
    if not all(row.source.columns for row in rows):
        return set()
    columns = {column for row in rows for column in row.source.columns}
    numbers = {part.id: strip_version(part.id) for problem in problems for part in problem.parts}
    return {id for id, number in numbers.items() if columns.isdisjoint((number, f"{number}a"))}


def _merge_responses(rows: _Rows, part_id: str, index: SetIndex) -> list[PartResponse]:
    """Return the distinct responses to a part. A blank or unreadable one yields to any other."""
    responses = [row.responses[part_id] for row in rows if part_id in row.responses]
    if len(responses) == 1:
        return responses
    _, problem, part = index.parts[part_id]
    exercise = index.exercises[problem.exercise]
    filled = [response for response in responses if response.response_text or response.doubt]
    readable = [
        response
        for response in filled
        if not (response.doubt or is_date_response(response, part))
        and parse_response(exercise, problem, part, response.response_text) is not None
    ]
    distinct = list({normalize_cell(r.response_text): r for r in readable or filled}.values())
    with_points = list({r.points: r for r in responses if r.points}.values())
    if not (part.traits.is_manual and with_points):
        return distinct or with_points or responses[-1:]
    if len(with_points) == len(distinct) == 1:  # one file has the text, and another the points
        return [replace(with_points[0], response_text=distinct[0].response_text)]
    return with_points
