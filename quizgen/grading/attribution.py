"""Look up the student, the version and the parts that a submission names."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from quizgen.grading.cells import parse_reference
from quizgen.grading.key_fit import KeyIndex
from quizgen.kinds import load_catalog, load_exercises
from quizgen.model.identity import Identity, Student
from quizgen.model.responses import PartResponse, Submission
from quizgen.model.stored import Part, Problem, QuizSet, Version
from quizgen.readers.roster_index import IdentityMatch, RosterIndex

QUESTION_PREFIX = "Q"  # as in Q1, which is also the first problem of the seventeenth version


class PartLocation(NamedTuple):
    version: Version
    problem: Problem
    part: Part


class SetIndex:
    """Everything that grading looks up in a set."""

    def __init__(self, quizset: QuizSet) -> None:
        versions = quizset.versions
        self.catalog, self.exercises = load_catalog(quizset), load_exercises(quizset)
        self.keys = KeyIndex(versions, self.exercises)
        self.roster = [student for _, student in quizset.list_papers() if student]
        self.versions = {version.name: version for version in versions}
        self.assigned_versions = {s.id: version for version in versions for s in version.students}
        self.parts = {
            part.id: PartLocation(version, problem, part)
            for version in versions
            for problem in version.problems
            for part in problem.parts
        }
        self._only_version = versions[0] if len(versions) == 1 else None

    def find_version(self, version_name: str, student_id: str) -> Version | None:
        """Return the named version or, if `version_name` is empty, the student's assigned one."""
        if version_name:
            return self.versions.get(version_name)
        return self.assigned_versions.get(student_id, self._only_version)

    def locate_responses(
        self, submission: Submission, version: Version | None
    ) -> tuple[dict[str, PartResponse], list[PartResponse]]:
        """Return the responses by part id, and those that name no part.

        `version` completes a bare number such as `3b`.
        """
        located, unlocated = {}, []
        is_stated = version is not None and submission.version == version.name
        for response in submission.answers:
            prefix, number = parse_reference(response.part) or ("", "")
            if version and (not prefix or (prefix == QUESTION_PREFIX and not submission.is_drawn)):
                prefix = version.name
            part_id = prefix + number
            # `3a` also names a problem that has one part.
            location = self.parts.get(part_id) or self.parts.get(part_id.removesuffix("a"))
            if location and (location.version is version or not is_stated):
                located[location.part.id] = response
            else:
                unlocated.append(response)
        return located, unlocated


class Attribution(NamedTuple):
    match: IdentityMatch
    is_enrolled: bool  # `match` is against the roster, and not against the other rows
    is_doubtful: bool  # not a roster's student or, without a roster, contested by another row


def match_identities(
    identities: Iterable[Identity], roster: Sequence[Student]
) -> dict[Identity, Attribution]:
    """Match `identities` to `roster`, and the rest to each other, whatever their order."""
    distinct = sorted(set(identities), key=astuple)
    attributions = {
        identity: Attribution(match, True, match.student is None)
        for identity, match in RosterIndex(roster).match_all(distinct if roster else ()).items()
        if match.candidates
    }
    unenrolled = (identity for identity in distinct if identity not in attributions)
    matches = RosterIndex().match_all(unenrolled, add_unknown=True)
    contested = {s for m in matches.values() if m.status == "conflict" for s in m.candidates}
    for identity, match in matches.items():
        is_contested = match.student in contested or match.status in ("ambiguous", "conflict")
        attributions[identity] = Attribution(match, False, bool(roster) or is_contested)
    return attributions
