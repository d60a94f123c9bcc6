import random

import pytest
from msgspec import json

from quizgen.model.identity import Identity, Student
from quizgen.readers.roster_index import RosterIndex

STUDENTS = [
    Student("0140", "Ann Lee", "ann@x.org", "0140", "7", "alee", "A"),
    Student("0141", "Ann Lee", "ann2@x.org", "0141", "8", "alee2", "B"),
    Student("7", "Zoë Müller", school_id="7", platform_id="9"),
    Student("Łukasz Nowak", "Łukasz Nowak"),
]


@pytest.mark.parametrize(
    ("identifiers", "expected_id"),
    [
        ({"identifier": "#0140"}, "0140"),
        ({"identifier": "140.0"}, "0140"),
        ({"identifier": "ALEE2"}, "0141"),
        ({"name": "alee"}, "0140"),
        ({"school_id": "Ann@X.org"}, "0140"),
        ({"platform_id": "7"}, "0140"),
        ({"identifier": "7"}, "7"),
        ({"name": "MULLER, Zoe"}, "7"),
        ({"name": "Nowak Lukasz", "email": "ln@x.org", "platform_id": "140"}, "Łukasz Nowak"),
        ({"name": "Ann Lee", "section": "B"}, "0141"),
        ({"name": "Annie Leigh", "school_id": "141"}, "0141"),
        ({"name": "Lee, Ann", "school_id": "141", "email": "home@y.org"}, "0141"),
    ],
)
def test_any_identifier_finds_the_student(identifiers, expected_id):
    match = RosterIndex(STUDENTS).match_identity(Identity(**identifiers))
    assert (match.status, match.student.id) == ("matched", expected_id)


@pytest.mark.parametrize(
    ("identifiers", "status", "candidate_ids"),
    [
        ({"name": "Ann Lee"}, "ambiguous", ["0140", "0141"]),
        ({"school_id": "140", "email": "ann2@x.org"}, "conflict", ["0140", "0141"]),
        ({"school_id": "140", "name": "Zoe Muller"}, "conflict", ["0140", "7"]),
        ({"school_id": "140", "name": "Tom Fox"}, "conflict", ["0140"]),
        ({"school_id": "999", "username": "alee"}, "conflict", ["0140"]),
        ({"school_id": "999", "name": "Zoë Müller"}, "unknown", ["7"]),
        ({"name": "Tom Fox"}, "unknown", []),
        ({}, "unknown", []),
    ],
)
def test_uncertain_identifiers_match_nobody(identifiers, status, candidate_ids):
    match = RosterIndex(STUDENTS).match_identity(Identity(**identifiers))
    assert (match.status, match.student) == (status, None)
    assert [student.id for student in match.candidates] == candidate_ids


def test_a_student_stored_with_three_fields_is_found_by_a_platform_id():
    student = json.decode('{"id": "4101", "name": "Lee, Ann"}', type=Student)
    assert RosterIndex([student]).match_identity(Identity(platform_id="4101")).student == student


def test_two_people_who_fit_one_student_by_name_are_both_ambiguous():
    rows = [Identity(name="Łukasz Nowak", platform_id=value) for value in ("20", "21")]
    matches = RosterIndex(STUDENTS).match_all(rows)
    assert [match.status for match in matches.values()] == ["ambiguous", "ambiguous"]


@pytest.mark.parametrize("seed", range(5))
def test_without_a_roster_the_rows_of_one_person_are_one_student(seed):
    rows = []
    for number in range(12):
        name, email, username = ("Ann Lee", "Bo Ray")[number % 2], f"{number}@x", f"u{number}"
        rows += [
            (number, Identity(name=name, email=email, username=username)),
            (number, Identity(name=name, email=email.upper())),
            (number, Identity(identifier=username)),
        ]
    random.Random(seed).shuffle(rows)
    matches = RosterIndex().match_all((row for _, row in rows), add_unknown=True)
    assert all(matches[row].student.id == f"u{number}" for number, row in rows)


@pytest.mark.parametrize("field", ["email", "username", "name"])
@pytest.mark.parametrize(
    ("addresses", "expected_ids"),
    [
        (["alee@x.edu", "BRoy@X.edu", "guest@x.edu"], ["1", "2", None]),
        (["alee@x.edu", "broy@x.edu", "cday@mail.com"], ["1", "2", None]),
        (["alee@mail.com", "broy@mail.com", "sun@mail.com", "moon@mail.com"], [None] * 4),
    ],
)
def test_an_address_matches_a_username_only_at_the_school_domain(field, addresses, expected_ids):
    usernames = {"1": "alee", "2": "broy", "3": "cday"}
    index = RosterIndex(Student(key, "Ann Lee", username=name) for key, name in usernames.items())
    matches = index.match_all(Identity(**{field: address}) for address in addresses)
    assert [match.student and match.student.id for match in matches.values()] == expected_ids
