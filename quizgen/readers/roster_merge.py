"""Merge a new roster with the students who already have a paper."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from quizgen.errors import InputFileError
from quizgen.model.identity import Identity, Student, create_student, remove_namesake_suffix
from quizgen.readers.decoding import ENCODINGS
from quizgen.readers.identity_columns import (
    ID_FIELDS,
    normalize_label,
    normalize_student_id,
    normalize_student_name,
    split_name,
)
from quizgen.readers.roster import MAX_LISTED, join_items
from quizgen.readers.roster_index import IdAllocator, RosterIndex, are_different_names

type _KeyFunction = Callable[[Student], Iterable[Hashable]]

_ROSTER_ID_FIELDS = ("school_id", "platform_id", "username", "identifier")
_MAX_NAMESAKES = 50  # bounds the cost of pairing one student
_TYPO_NAME_LENGTHS = range(6, 61)  # shorter names, such as `Bo` and `Jo`, are often one edit apart


class RosterMerge(NamedTuple):
    """`corrected` maps the stored id of each enrolled student who changes to the new student."""

    corrected: dict[str, Student]
    newcomers: list[Student]
    notes: list[str]


class _Pairing:
    """A one-to-one pairing of the students of `roster` with those of `enrolled`."""

    def __init__(self, roster: Sequence[Student], enrolled: Sequence[Student]) -> None:
        self.unpaired_rows = dict.fromkeys(roster)
        self.unpaired_enrolled = dict.fromkeys(enrolled)
        self.rows: dict[Student, Student] = {}  # by enrolled student

    def add_pair(self, student: Student, row: Student) -> None:
        """Pair the enrolled `student` with `row`, unless either is paired already."""
        if student in self.unpaired_enrolled and row in self.unpaired_rows:
            del self.unpaired_enrolled[student], self.unpaired_rows[row]
            self.rows[student] = row

    def pair_equal(self, get_key: Callable[[Student], Hashable]) -> None:
        """Pair students with equal, non-empty keys in order, unless their ids differ."""
        queues: defaultdict[Hashable, deque[Student]] = defaultdict(deque)
        for student in self.unpaired_enrolled:
            queues[get_key(student)].append(student)
        for row in list(self.unpaired_rows):
            queue = queues[key] if (key := get_key(row)) else deque()
            for student in islice(queue, _MAX_NAMESAKES):
                if not _has_conflicting_ids(student, row):
                    queue.remove(student)
                    self.add_pair(student, row)
                    break

    def find_similar(
        self, get_enrolled_keys: _KeyFunction, get_row_keys: _KeyFunction
    ) -> dict[Student, Student]:
        """Return the unpaired students who share a key with a row that matches no other name."""
        if not self.unpaired_rows or not self.unpaired_enrolled:
            return {}
        names_by_key = defaultdict(set)
        students_by_name = defaultdict(list)
        for student in self.unpaired_enrolled:
            students_by_name[student.name].append(student)
            for key in get_enrolled_keys(student):
                names_by_key[key].add(student.name)
        rows_by_name = defaultdict(list)
        contested: set[str] = set()
        for row in self.unpaired_rows:
            matches = (names_by_key.get(key, ()) for key in get_row_keys(row))
            names = {name for match in matches for name in islice(match, _MAX_NAMESAKES)}
            if len(names) == 1:
                rows_by_name[names.pop()].append(row)
            contested |= names
        return {
            student: row
            for name, rows in rows_by_name.items()
            if name not in contested and len(rows) == len(students_by_name[name])
            for student, row in zip(students_by_name[name], rows, strict=True)
            if not _has_conflicting_ids(student, row)
        }


def merge_roster(roster: Sequence[Student], enrolled: Sequence[Student]) -> RosterMerge:
    """Correct the students of `enrolled` from `roster`, and find those who have no paper.

    `roster` may list the whole class or only latecomers. Names that are merely similar count as
    corrections only if it lists most of the class. An id that has passed to another student is an
    InputFileError.
    """
    pairing = _Pairing(roster, enrolled)
    _pair_by_id(pairing, enrolled)
    reassigned = {old: new for old, new in pairing.rows.items() if _is_other_person(old, new)}
    pairing.pair_equal(lambda s: s.email and (normalize_label(s.email), _get_name_key(s)))
    _pair_former_names(pairing)
    pairing.pair_equal(lambda s: s.section and tuple(map(normalize_label, (s.section, s.name))))
    pairing.pair_equal(lambda s: s.name)
    pairing.pair_equal(_get_name_key)
    for student, row in pairing.find_similar(_encode_name, _encode_name).items():
        pairing.add_pair(student, row)
    similar = pairing.find_similar(_get_enrolled_keys, _get_row_keys)

    confirmed_count = len(pairing.rows) - len(reassigned)
    other_count = len(enrolled) - len(similar) - len(reassigned)
    is_whole_class = (
        2 * confirmed_count > other_count
        or 1 < len(similar) == len(enrolled)
        or 1 == len(pairing.rows) == len(enrolled)
    )
    _check_reassigned_ids(reassigned, pairing, is_whole_class)
    similar = similar if is_whole_class else {}
    for student, row in similar.items():
        pairing.add_pair(student, row)

    allocator = IdAllocator(s.id for s in enrolled if _should_keep_id(s, pairing.rows.get(s)))
    updated = {
        student: _update_student(student, pairing.rows[student], allocator)
        for student in enrolled
        if student in pairing.rows
    }
    newcomers = [
        create_student(row.identity, allocator.allocate_id(_get_base_id(row)))
        for row in pairing.unpaired_rows
    ]
    corrected = {old.id: new for old, new in updated.items() if new != old}
    absent = list(pairing.unpaired_enrolled) if is_whole_class else []
    return RosterMerge(corrected, newcomers, _create_notes(updated, similar, absent))


def _pair_by_id(pairing: _Pairing, enrolled: Sequence[Student]) -> None:
    """Pair by one id field at a time, since a lesser id may be a row number that has changed."""
    index = RosterIndex(enrolled)
    for field in _ROSTER_ID_FIELDS:
        pairs = [
            (student, row)
            for row in pairing.unpaired_rows
            if (value := getattr(row.identity, field))
            if (student := index.match_identity(Identity(**{field: value})).student)
            if not _are_different_ids(student.school_id, row.school_id)
            or _get_name_key(student) == _get_name_key(row)
        ]
        for student, row in sorted(pairs, key=lambda pair: pair[0].id != pair[1].id):  # 7 and 007
            pairing.add_pair(student, row)


def _pair_former_names(pairing: _Pairing) -> None:
    """Undo a correction by similarity, if the roster lists the former name again."""
    rows_by_id = {row.id: row for row in pairing.unpaired_rows}
    names = {student.name for student in pairing.unpaired_enrolled}
    for student in list(pairing.unpaired_enrolled):
        for former_id in student.former_ids:
            if former_id in rows_by_id and former_id not in names:
                pairing.add_pair(student, rows_by_id[former_id])


def _check_reassigned_ids(
    reassigned: dict[Student, Student], pairing: _Pairing, is_whole_class: bool
) -> None:
    """Refuse ids that were renumbered, or reused in a list of latecomers."""
    displaced_names = set(map(_get_name_key, (*reassigned, *pairing.unpaired_enrolled)))
    new_names = set(map(_get_name_key, (*reassigned.values(), *pairing.unpaired_rows)))
    errors = [
        f"The id '{row.id}' belongs to {student.name} in the set, but to {row.name} in the roster. "
        "Give each student the id that they had, and each latecomer a new one. To change a name, "
        "list the whole class."
        for student, row in reassigned.items()
        if not is_whole_class
        or _get_name_key(row) in displaced_names
        or _get_name_key(student) in new_names
    ]
    if errors:
        raise InputFileError(*errors[:MAX_LISTED], code="reassigned-id")


def _get_name_key(student: Student) -> str:
    return normalize_student_name(student.name)


def _is_other_person(student: Student, row: Student) -> bool:
    """Return whether a word of the shorter name is absent from the other, allowing for typos."""
    if student.name in (row.name, student.id) or not _has_name(row):
        return False
    is_garbled = "?" in student.name or not _encode_name(student).isdisjoint(_encode_name(row))
    shorter, longer = sorted((split_name(student.name), split_name(row.name)), key=len)
    return not is_garbled and any(
        all(are_different_names(word, other) for other in longer) for word in shorter
    )


def _has_name(student: Student) -> bool:
    """Return False if `name` is a copy of an id, because the roster had no names."""
    identity = student.identity
    return all(student.name != getattr(identity, field) for field in ID_FIELDS)


def _has_conflicting_ids(student: Student, row: Student) -> bool:
    one, other = student.identity, row.identity
    pairs = [(getattr(one, f), getattr(other, f)) for f in ("platform_id", "username", "email")]
    pairs.append((one.school_id or one.identifier, other.school_id or other.identifier))
    return any(_are_different_ids(*pair) for pair in pairs)


def _are_different_ids(first_id: str, second_id: str) -> bool:
    ids = (first_id, second_id)
    return all(ids) and normalize_student_id(first_id) != normalize_student_id(second_id)


def _encode_name(student: Student) -> set[bytes]:
    """Return a non-ASCII name in each encoding. A wrongly decoded name has one of them too."""
    encoded = set()
    for encoding in () if student.name.isascii() else ENCODINGS:
        with suppress(UnicodeEncodeError):
            encoded.add(student.name.encode(encoding))
    return encoded


def _get_similarity_keys(student: Student) -> list[Hashable]:
    """Return keys that are equal for one email address, or for names that differ in one letter."""
    name = normalize_student_name(student.name, keep_order=True)
    keys: list[Hashable] = [("email", normalize_label(student.email))] if student.email else []
    ascii_part = re.sub(r"[^ ->@-~]+", "?", student.name)  # a lossy encoding writes `?`
    if "?" in ascii_part and sum(map(str.isalpha, ascii_part)) >= 4:
        keys.append(("ascii", ascii_part))
    keys += [("replaced", name[:i], name[i + 1 :]) for i in _get_typo_indexes(name)]
    return keys


def _get_enrolled_keys(student: Student) -> list[Hashable]:
    name = normalize_student_name(student.name, keep_order=True)
    keys = [*_get_similarity_keys(student), ("variant", name), ("prefix", name)]
    return keys + [("name", name[:i] + name[i + 1 :]) for i in _get_typo_indexes(name)]


def _get_row_keys(row: Student) -> list[Hashable]:
    """Return the similarity keys, and keys for a missing, extra or swapped letter or extra name."""
    words = split_name(row.name)
    name = " ".join(words)
    keys = [*_get_similarity_keys(row), ("name", name)]
    for index in _get_typo_indexes(name):
        head, letter, tail = name[:index], name[index], name[index + 1 :]
        keys += [("variant", head + tail), ("variant", head + tail[:1] + letter + tail[1:])]
    return keys + [("prefix", " ".join(words[:count])) for count in range(1, len(words))]


def _get_typo_indexes(name: str) -> list[int]:
    """Return the indexes at which `name` may have a typo. A different digit is not a typo."""
    if len(name) not in _TYPO_NAME_LENGTHS:
        return []
    return [index for index, character in enumerate(name) if not character.isdigit()]


def _should_keep_id(student: Student, row: Student | None) -> bool:
    """Return False if the stored id is a copy of a name that changes."""
    if row is None or row.name == student.name or not _has_name(row):
        return True
    return not _has_name(student) or remove_namesake_suffix(student.id) != student.name


def _get_base_id(row: Student) -> str:
    """Return `row.id` without the suffix that made it unique in its roster."""
    return row.identity.primary_id or (row.email if row.id == row.email else row.name)


def _update_student(student: Student, row: Student, allocator: IdAllocator) -> Student:
    """Return `student` with the name and those identifiers that `row` has."""
    if student == row:
        return student
    old, new = student.identity, row.identity
    ids = {}
    for field in ID_FIELDS:
        old_value, new_value = getattr(old, field), getattr(new, field)
        is_changed = not old_value or _are_different_ids(old_value, new_value)
        ids[field] = new_value if is_changed else old_value
    name = new.name if _has_name(row) else old.name
    identity = Identity(name=name, section=new.section or old.section, **ids)
    keeps_id = _should_keep_id(student, row)
    student_id = student.id if keeps_id else allocator.allocate_id(_get_base_id(row))
    is_undone = student_id in student.former_ids  # the id that it replaces is another person's
    former_ids = student.former_ids if is_undone else (*student.former_ids, student.id)
    former_ids = tuple(former_id for former_id in former_ids if former_id != student_id)
    return replace(create_student(identity, student_id), former_ids=former_ids)


def _create_notes(
    updated: dict[Student, Student], similar: dict[Student, Student], absent: Sequence[Student]
) -> list[str]:
    renamed = [(old, new) for old, new in updated.items() if old.name != new.name]
    certain = [f"{old.name} to {new.name}" for old, new in renamed if old not in similar]
    guessed = [f"{old.name} to {new.name}" for old, new in renamed if old in similar]
    names = [s.name if s.id == s.name else f"{s.name} ({s.id})" for s in absent]
    templates = {
        "Corrected {}. Their problems are the same.": certain,
        "Corrected {}, because the names are similar. If these are different people, list both "
        "names in the roster and run the command again.": guessed,
        "These students are not in the roster, and keep their papers: {}.": names,
    }
    return [text.format(join_items(items, "; ")) for text, items in templates.items() if items]
