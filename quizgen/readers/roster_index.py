"""Match the identifiers in a row of any file to a student of the roster."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, product
from typing import Literal, NamedTuple
lazy from difflib import SequenceMatcher

from quizgen.model.identity import Identity, Student, create_student
from quizgen.readers.identity_columns import (
    ID_FIELDS,
    is_rounded_id,
    normalize_label,
    normalize_student_id,
    normalize_student_name,
    split_name,
)

type MatchStatus = Literal["matched", "unknown", "ambiguous", "conflict"]

_MAX_CANDIDATES = 50  # bounds the cost of one match
_MAX_NAME_WORDS = 8
_MIN_WORD_SIMILARITY = 0.7
# The fields that must hold the same value, if both are filled, for two namesakes to be one person.
_COMPARABLE_FIELDS = {
    "school_id": ("school_id", "identifier"),
    "identifier": ("school_id", "identifier", "platform_id", "username"),
    "platform_id": ("platform_id",),
    "username": ("username",),
    "email": ("email",),
}


class IdentityMatch(NamedTuple):
    """`student` is set only where `status` is `matched`. Otherwise `candidates` holds:

    - `unknown`: students with the same name but different ids, if any;
    - `ambiguous`: the students who fit equally well;
    - `conflict`: the students that the identifiers point to, those found by an id first.

    `by_name` says that no id was found, so that the result depends on the name alone.
    """

    status: MatchStatus
    student: Student | None = None
    candidates: tuple[Student, ...] = ()
    by_name: bool = False


class IdAllocator:
    """Allocates student ids. The second request for `Ann` returns `Ann (2)`."""

    def __init__(self, used_ids: Iterable[str] = ()) -> None:
        self._used = set(map(normalize_label, used_ids))
        self._counts: Counter[str] = Counter()

    def allocate_id(self, base_id: str) -> str:
        student_id, key = base_id, normalize_label(base_id)
        while normalize_label(student_id) in self._used:
            self._counts[key] += 1
            student_id = f"{base_id} ({self._counts[key] + 1})"
        self._used.add(normalize_label(student_id))
        return student_id


class RosterIndex:
    """Students by each of their identifiers. `students` is empty for a set with no roster."""

    def __init__(self, students: Iterable[Student] = ()) -> None:
        self.students = list(students)
        self._id_allocator = IdAllocator(student.id for student in self.students)
        # Each value is an ordered set of indexes into `students`.
        self._postings: defaultdict[tuple[str, str], dict[int, None]] = defaultdict(dict)
        self._id_keys: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
        self._index_by_id = {student.id: index for index, student in enumerate(self.students)}
        for index, student in enumerate(self.students):
            self._record_identity(index, student.identity)
            self._postings["words", normalize_student_name(student.name)][index] = None
            for former_id in student.former_ids:
                self._postings["former", normalize_label(former_id)][index] = None

    def match_identity(self, identity: Identity) -> IdentityMatch:
        """Return the student whom `identity` identifies. The index is not modified."""
        ids = _get_ids(identity)
        hits = [hit for field, value in ids.items() if (hit := self._find_by_id(field, value))]
        namesakes = self._find_by_name(identity.name)
        if not hits and "platform_id" in ids:  # a roster's `id` column may hold platform ids
            hit = self._postings.get(("identifier", normalize_student_id(ids["platform_id"])), {})
            if any(index in namesakes or not namesakes for index in islice(hit, _MAX_CANDIDATES)):
                hits = [hit]
        if not hits:
            return self._match_name(identity, namesakes)
        smallest_hit = min(hits, key=len)
        candidates = islice(smallest_hit, _MAX_CANDIDATES)
        shared = [index for index in candidates if all(index in hit for hit in hits)]
        if not shared:
            return self._create_match("conflict", [i for hit in hits for i in islice(hit, 5)])
        agreeing = [index for index in shared if index in namesakes] if namesakes else shared
        if not agreeing:
            return self._create_match("conflict", [*shared, *islice(namesakes, _MAX_CANDIDATES)])
        if len(agreeing) > 1:
            return self._create_match("ambiguous", agreeing)
        index = agreeing[0]
        is_other_id = self._has_other_id(index, "school_id", ids, ("school_id",))
        student = self.students[index]
        has_other_name = not namesakes and len(hits) == 1 and student.name != student.id
        if is_other_id or (has_other_name and are_different_names(identity.name, student.name)):
            return self._create_match("conflict", agreeing)
        return self._create_match("matched", agreeing)

    def add_student(self, identity: Identity) -> Student:
        """Add a student who is not on the roster, with `identity.label` made unique as the id."""
        student = create_student(identity, self._id_allocator.allocate_id(identity.label))
        self._index_by_id[student.id] = len(self.students)
        self.students.append(student)
        self._record_identity(len(self.students) - 1, identity)
        return student

    def match_all(
        self, identities: Iterable[Identity], *, add_unknown: bool = False
    ) -> dict[Identity, IdentityMatch]:
        """Match the rows of one or more files together, and record their new identifiers.

        Rows with ids take priority over rows that match by name. Two rows that fit one student by
        name, and whose ids differ, are both ambiguous. With `add_unknown`, each unknown person is
        added once, and their rows are `matched`.
        """
        distinct = list(dict.fromkeys(identities))
        self._record_school_emails(distinct)
        matches: dict[Identity, IdentityMatch] = {}
        deferred = []
        for identity in sorted(distinct, key=lambda identity: -len(_get_ids(identity))):
            match = self.match_identity(identity)
            if match.by_name and match.status != "unknown":
                deferred.append(identity)
            else:
                matches[identity] = self._accept_match(identity, match, add_unknown)
        claimed: set[Student] = set()  # students whom a row matched by name
        contested: set[Student] = set()
        for identity in deferred:
            match = self.match_identity(identity)
            if match.status == "unknown" and not claimed.isdisjoint(match.candidates):
                contested |= claimed.intersection(match.candidates)
                match = match._replace(status="ambiguous")
            elif match.student and match.by_name:
                claimed.add(match.student)
            matches[identity] = self._accept_match(identity, match, add_unknown)
        for identity in deferred:
            if (student := matches[identity].student) and student in contested:
                matches[identity] = IdentityMatch("ambiguous", None, (student,), by_name=True)
        return {identity: matches[identity] for identity in distinct}

    def _record_school_emails(self, identities: Iterable[Identity]) -> None:
        """Record `alee@school.edu` as an address of the student whose username or id is `alee`.

        A private address can begin with another student's username, so a domain qualifies only if
        several of its unknown addresses, and more than half of them, begin with one.
        """
        addresses_by_domain: defaultdict[str, dict[str, Collection[int]]] = defaultdict(dict)
        for identity in identities:
            for address in map(normalize_label, (identity.name, *_get_ids(identity).values())):
                local_part, _, domain = address.partition("@")
                if domain and ("any", normalize_student_id(address)) not in self._postings:
                    owners = self._postings.get(("any", normalize_student_id(local_part)), ())
                    addresses_by_domain[domain][address] = owners
        for addresses in addresses_by_domain.values():
            resolved = {key: owners for key, owners in addresses.items() if len(owners) == 1}
            if len(resolved) > max(1, len(addresses) / 2):
                for address, (index,) in resolved.items():
                    self._record_identity(index, Identity(email=address))

    def _accept_match(
        self, identity: Identity, match: IdentityMatch, add_unknown: bool
    ) -> IdentityMatch:
        if match.student:
            self._record_identity(self._index_by_id[match.student.id], identity)
        elif match.status == "unknown" and add_unknown and identity.label:
            student = self.add_student(identity)
            return IdentityMatch("matched", student, (student,))
        return match

    def _record_identity(self, index: int, identity: Identity) -> None:
        student_id = self.students[index].id
        self._postings["id", normalize_label(student_id)][index] = None
        self._postings["loose_id", normalize_student_id(student_id)][index] = None
        if identity.name:
            name = normalize_student_name(identity.name, keep_order=True)
            self._postings["name", name][index] = None
        for field, value in _get_ids(identity).items():
            key = normalize_student_id(value)
            self._id_keys[index, field].add(key)
            self._postings[field, key][index] = None
            if field != "platform_id":
                self._postings["any", key][index] = None

    def _find_by_id(self, field: str, value: str) -> Collection[int]:
        """Return the students with this id, preferring `field`. A platform id matches no other."""
        key = normalize_student_id(value)
        matches = self._postings.get((field, key), {})
        if field == "platform_id":
            return matches
        exact = self._postings.get(("id", normalize_label(value)), {})
        if len(matches) == 1 and field != "identifier":
            return matches
        if exact and self.students[next(iter(exact))].has_roster_id:
            return exact
        return (
            matches
            or self._postings.get(("any", key))
            or self._postings.get(("name", normalize_student_name(value, keep_order=True)))
            or exact
            or self._postings.get(("former", normalize_label(value)))
            or self._postings.get(("loose_id", key))
            or self._postings.get(("platform_id", key))
            or self._postings.get(("words", normalize_student_name(value)), {})
        )

    def _find_by_name(self, name: str) -> Collection[int]:
        """Return the students with this name, or this id, which a `student` column may hold."""
        if not name:
            return ()
        matches = self._postings.get(("name", normalize_student_name(name, keep_order=True)))
        return matches or self._find_by_id("identifier", name)

    def _match_name(self, identity: Identity, namesakes: Collection[int]) -> IdentityMatch:
        ids = _get_ids(identity)
        candidates = list(islice(namesakes, _MAX_CANDIDATES))
        compatible = [
            index
            for index in candidates
            if not any(self._has_other_id(index, f, ids, _COMPARABLE_FIELDS[f]) for f in ids)
        ]
        if not compatible:
            return self._create_match("unknown", candidates, by_name=True)
        for field in ("name", "section"):  # `Jose` and `José` may be two students
            values = [normalize_label(getattr(self.students[index], field)) for index in compatible]
            expected = normalize_label(getattr(identity, field))
            is_decisive = field == "section" or len(set(map(_sort_words, values))) == len(values)
            if is_decisive and all(values) and values.count(expected) == 1:
                compatible = [compatible[values.index(expected)]]
        is_unique = len(compatible) == 1 and len(candidates) == len(namesakes)
        return self._create_match("matched" if is_unique else "ambiguous", compatible, by_name=True)

    def _has_other_id(
        self, index: int, field: str, ids: dict[str, str], compared_fields: Sequence[str]
    ) -> bool:
        """Return whether the student has an id in `compared_fields`, yet lacks `ids[field]`."""
        if field not in ids:
            return False
        if "@" in ids[field] and field == "identifier":
            compared_fields = ("email",)
        key = normalize_student_id(ids[field])
        has_key = any(key in self._id_keys.get((index, other), ()) for other in ID_FIELDS)
        return not has_key and any((index, other) in self._id_keys for other in compared_fields)

    def _create_match(
        self, status: MatchStatus, indexes: Iterable[int], *, by_name: bool = False
    ) -> IdentityMatch:
        candidates = tuple(self.students[index] for index in dict.fromkeys(indexes))
        student = candidates[0] if status == "matched" else None
        return IdentityMatch(status, student, candidates, by_name)


def _get_ids(identity: Identity) -> dict[str, str]:
    """Return the filled id fields of `identity`. A rounded id identifies nobody."""
    ids = {field: getattr(identity, field) for field in ID_FIELDS}
    return {field: value for field, value in ids.items() if value and not is_rounded_id(value)}


def _sort_words(name: str) -> tuple[str, ...]:
    return tuple(sorted(name.replace(",", " ").split()))


def are_different_names(first: str, second: str) -> bool:
    """Return whether two names are comparable in script and length, but have no similar word."""
    first_words, second_words = (split_name(name)[:_MAX_NAME_WORDS] for name in (first, second))
    if not first_words or not second_words or (len(first_words) == 1) != (len(second_words) == 1):
        return False
    if "".join(first_words).isascii() != "".join(second_words).isascii():
        return False
    return not any(
        one.startswith(other)
        or other.startswith(one)
        or SequenceMatcher(None, one[:30], other[:30]).ratio() >= _MIN_WORD_SIMILARITY
        for one, other in product(first_words, second_words)
    )
