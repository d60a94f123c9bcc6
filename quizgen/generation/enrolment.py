"""Assign the versions of a set to a roster, including students who join later."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from quizgen.generation.sets import GeneratedSet, add_versions
from quizgen.model.identity import Student
from quizgen.model.stored import QuizSet
lazy from quizgen.readers.roster_merge import merge_roster

_MAX_LISTED_STUDENTS = 10


def assign_students(roster: Sequence[Student], versions: int) -> list[Student | None]:
    """Return each version's first student. Versions beyond the roster's are unnamed spares."""
    return [*roster[:versions], *[None] * (versions - len(roster))]


def _assign_in_rotation(quizset: QuizSet, students: Sequence[Student], count: int) -> QuizSet:
    """Return the set with `students` sharing its first `count` versions."""
    shared = (
        replace(version, student=None, shared_by=tuple(students[index::count]))
        for index, version in enumerate(quizset.versions[:count])
    )
    return replace(quizset, versions=(*shared, *quizset.versions[count:]))


def share_versions(quizset: QuizSet, roster: Sequence[Student]) -> QuizSet:
    """If the roster is longer than the list of versions, assign the versions in rotation."""
    count = len(quizset.versions)
    return _assign_in_rotation(quizset, roster, count) if len(roster) > count else quizset


def _replace_students(quizset: QuizSet, corrected: Mapping[str, Student]) -> QuizSet:
    versions = (
        replace(
            version,
            student=version.student and corrected.get(version.student.id, version.student),
            shared_by=tuple(corrected.get(student.id, student) for student in version.shared_by),
        )
        for version in quizset.versions
    )
    return replace(quizset, versions=tuple(versions))


def add_students(
    quizset: QuizSet, roster: Sequence[Student], versions: int | None, *, workers: int | None = None
) -> GeneratedSet:
    """Return the set with corrected names, and a paper for each student who has none."""
    enrolled = [student for _, student in quizset.list_papers() if student]
    corrected, new_students, merge_notes = merge_roster(roster, enrolled)
    quizset = _replace_students(quizset, corrected)
    if shared_count := sum(bool(version.shared_by) for version in quizset.versions):
        students = [corrected.get(student.id, student) for student in enrolled]
        quizset = _assign_in_rotation(quizset, [*students, *new_students], shared_count)
    owners = [] if shared_count else new_students
    spare_count = (versions or 0) - len(quizset.versions) - len(owners)
    quizset, notes = add_versions(quizset, [*owners, *[None] * spare_count], workers=workers)
    new_ids = {student.id for student in new_students}
    names = [
        f"{student.name} ({quizset.versions[index].name})"
        for index, student in quizset.list_papers()
        if student and student.id in new_ids
    ]
    if len(names) > _MAX_LISTED_STUDENTS:
        names[_MAX_LISTED_STUDENTS:] = [f"and {len(names) - _MAX_LISTED_STUDENTS:,} more"]
    summary = "Everyone on the roster has a paper already."
    if names:
        summary = f"Added {', '.join(names)}, at the end of the worksheet."
    unchanged = "Nobody else's problems have" if corrected else "No other paper has"
    return GeneratedSet(quizset, [*merge_notes, f"{summary} {unchanged} changed.", *notes])
