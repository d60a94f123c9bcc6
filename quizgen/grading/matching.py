"""Match each stored submission to a student, a version and parts, and record what is doubtful."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple
lazy from difflib import get_close_matches

from msgspec.structs import replace

from quizgen.grading.attribution import SetIndex, match_identities
from quizgen.grading.key_fit import KeyMismatch, SetEvidence
from quizgen.grading.review import ReviewCause
from quizgen.model.identity import Identity, Student
from quizgen.model.responses import PartResponse, ResponseSource, Submission
from quizgen.model.stored import Version
from quizgen.readers.identity_columns import normalize_label, normalize_student_name

_MAX_HINTS = 50  # each one searches the whole roster
_MIN_NAME_SIMILARITY = 0.75

type SubmissionsByStudent = dict[str, list[MatchedSubmission]]


@dataclass(eq=False)
class MatchedSubmission:
    """A submission. `identify_students` sets the first fields, and `match_parts` the rest."""

    submission: Submission
    source: ResponseSource
    identity_doubt: ReviewCause | None = None
    default_version: Version | None = None  # that of the likeliest student, if there is a doubt
    version: Version | None = None
    is_version_adjusted: bool = False
    responses: dict[str, PartResponse] = field(default_factory=dict)  # by part id
    unlocated: list[PartResponse] = field(default_factory=list)  # responses that name no part
    mismatch: KeyMismatch | None = None
    evidence: SetEvidence = field(default_factory=SetEvidence)
    may_be_other_set: bool = False

    @property
    def is_shifted(self) -> bool:
        has_offset = self.mismatch is not None and self.mismatch.reason == "shifted"
        return self.submission.is_shifted or has_offset


class RowAdjustments(NamedTuple):
    """The teacher's changes to whole rows, by the id under which a student is listed."""

    removed: Collection[str]
    reassigned: Mapping[str, str]
    versions: Mapping[str, str]


def identify_students(
    sources: Sequence[ResponseSource], index: SetIndex
) -> tuple[dict[str, Student], SubmissionsByStudent]:
    """Return the students and their submissions by id: the roster in order, then everyone else."""
    rows = [MatchedSubmission(row, source) for source in sources for row in source.submissions]
    matcher = _StudentMatcher([row.submission for row in rows], index)
    students = {student.id: student for student in index.roster}
    submissions: SubmissionsByStudent = {id: [] for id in students}
    for row in rows:
        student, row.identity_doubt, row.default_version = matcher.match_student(row.submission)
        students.setdefault(student.id, student)
        submissions.setdefault(student.id, []).append(row)
    return students, submissions


class _Identification(NamedTuple):
    student: Student  # under whom the submission is listed
    doubt: ReviewCause | None = None
    default_version: Version | None = None


class _StudentMatcher:
    def __init__(self, rows: Sequence[Submission], index: SetIndex) -> None:
        self._index = index
        self._attributions = match_identities((row.identity for row in rows), index.roster)
        self._answered = {self._attributions[r.identity].match.student for r in rows if r.answers}
        self._anonymous_counts = Counter(row.version for row in rows if not row.identity.label)
        self._roster_names = {normalize_label(s.name): s.name for s in index.roster}
        self._hint_count = 0

    def match_student(self, submission: Submission) -> _Identification:
        identity, version = submission.identity, self._index.versions.get(submission.version)
        owner = version.students[0] if version and len(version.students) == 1 else None
        if not identity.label:
            if owner:
                return _Identification(owner)
            is_unique = version and self._anonymous_counts[version.name] == 1
            label = submission.version if is_unique else submission.location
            # Without a roster, a nameless row cannot be confused with anybody.
            doubt = ReviewCause("unknown-student", "nameless", {}, bool(self._index.roster))
            return _Identification(Student(label, label), doubt)
        match, _, is_doubtful = self._attributions[identity]
        if match.student and is_doubtful:
            return _Identification(match.student, self._describe_unknown_student(identity, owner))
        if match.student:
            return _Identification(match.student)
        return self._select_candidate(identity, version)

    def _select_candidate(self, identity: Identity, version: Version | None) -> _Identification:
        """Identify a row whose identifiers fit several students, or fit one only in part."""
        match, is_enrolled, _ = self._attributions[identity]
        assigned, label = self._index.assigned_versions, identity.label
        owners = [s for s in match.candidates if version and assigned.get(s.id) is version]
        likeliest = None
        if match.status == "ambiguous":
            if len(owners) == 1:
                return _Identification(owners[0])
            ids = ", ".join(student.id for student in match.candidates[:10])
            variant = "taken" if label in assigned else "unsure"
            doubt = ReviewCause("namesake", variant, {"ids": ids})
        else:
            variant = "name" if match.status == "conflict" else "id"
            values = {"id": label, "name": identity.name or identity.email}
            doubt = ReviewCause("unknown-student", variant, values)
            name = normalize_student_name(identity.name)
            namesakes = [s for s in match.candidates if normalize_student_name(s.name) == name]
            likeliest = (owners or namesakes or match.candidates)[0]
            if is_enrolled and likeliest not in self._answered:
                return _Identification(likeliest, doubt)
        if likeliest or label in assigned:  # the label may be another student's id
            label = f"{label} ({identity.name if identity.name not in ('', label) else '?'})"
        default_version = assigned.get(likeliest.id) if likeliest else None
        return _Identification(Student(label, identity.name or label), doubt, default_version)

    def _describe_unknown_student(self, identity: Identity, owner: Student | None) -> ReviewCause:
        """Suggest the paper's `owner` or a similar name, since most such rows are misspelt."""
        if not self._index.roster:
            return ReviewCause("unknown-student", "shared", {"id": identity.label})
        name = owner.name if owner else None
        self._hint_count += 1
        if name is None and self._hint_count <= _MAX_HINTS:
            label = normalize_label(identity.name)
            for similar in get_close_matches(label, self._roster_names, 1, _MIN_NAME_SIMILARITY):
                name = self._roster_names[similar]
        return ReviewCause("unknown-student", "" if name is None else "like", {"name": name or ""})


def match_parts(
    submissions: SubmissionsByStudent, adjustments: RowAdjustments, index: SetIndex
) -> tuple[SubmissionsByStudent, Mapping[str, SetEvidence]]:
    """Apply `adjustments`, and set the version, responses and fit of each submission.

    Return the submissions that remain, and each source's evidence by its digest.
    """
    adjusted: SubmissionsByStudent = {student.id: [] for student in index.roster}
    for id, rows in submissions.items():
        if id in adjustments.reassigned:
            for row in rows:
                row.identity_doubt = row.default_version = None
        if id not in adjustments.removed:
            adjusted.setdefault(adjustments.reassigned.get(id, id), []).extend(rows)
    evidence: defaultdict[str, SetEvidence] = defaultdict(SetEvidence)
    for id, rows in adjusted.items():
        stated_names = {row.submission.version for row in rows} & index.versions.keys()
        default_name = stated_names.pop() if len(stated_names) == 1 else ""
        for row in rows:
            _match_row(row, id, adjustments.versions.get(id), default_name, index)
            evidence[row.source.digest] += row.evidence
    class_evidence = sum(evidence.values(), SetEvidence())
    for row in chain.from_iterable(adjusted.values()):
        row.may_be_other_set = not (row.source.has_set_id or row.submission.is_drawn) and (
            row.evidence.is_foreign
            or evidence[row.source.digest].is_unsupported
            or class_evidence.is_unsupported
        )
    return adjusted, evidence


def _match_row(
    row: MatchedSubmission, id: str, adjusted_name: str | None, default_name: str, index: SetIndex
) -> None:
    """Use the version `adjusted_name`, or else the row's, or else `default_name`."""
    submission = replace(row.submission, version=adjusted_name) if adjusted_name else row.submission
    name = submission.version or default_name
    row.is_version_adjusted = bool(adjusted_name)
    row.version = index.find_version(name, id) or (None if name else row.default_version)
    row.responses, row.unlocated = index.locate_responses(submission, row.version)
    names = {index.parts[part_id].version.name for part_id in row.responses}
    if len(names) == 1 and not submission.is_drawn:
        row.version = index.versions[names.pop()]
        row.mismatch = index.keys.find_mismatch(row.version, row.responses)
        if not (row.mismatch or submission.is_shifted):
            row.evidence = index.keys.measure_evidence(row.version, row.responses)
