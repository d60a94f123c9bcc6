"""A random class goes through roster, download and gradebook, on each platform."""

import csv
import io
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

import quizgen
from tests.grading.response_files.csv_files import encode_csv

# Each problem's key is 0.1245. Their points are powers of two, so that a grade shows which of them
# were right, and every student gets a different one.
POINTS = (1, 2, 4, 8)
BANK = "title: Round trip\nexercises:\n" + "".join(
    f"  - {{id: p{points}, kind: gain, split: [[4, 1], [2, 3]], points: {points}}}\n"
    for points in POINTS
)
CORRECT, WRONG = "0.1245", "0.9"
MAXIMUM = 30  # twice the sum of POINTS
OLD_GRADE = "0.5"
STUDENT_COUNT = 10


class Person(NamedTuple):
    first_name: str
    last_name: str
    school_id: str
    platform_id: str
    username: str
    email: str
    score: int | None  # None if absent

    @property
    def name(self):
        return f"{self.first_name} {self.last_name}"


def create_class(random):
    """Ten people share six names. Some lack a school id, and school ids overlap platform ids."""
    names = list(product(("Ann", "Zoë", "José María"), ("Lee", "O'Neil-Müller")))
    scores = [None, *random.sample(range(sum(POINTS) + 1), STUDENT_COUNT - 1)]
    platform_ids = random.sample(range(4100, 4100 + STUDENT_COUNT), STUDENT_COUNT)
    return [
        Person(
            *random.choice(names),
            school_id=random.choice([f"00{4100 + index}", f"S{index}", ""]),
            platform_id=str(platform_ids[index]),
            username=f"user{index}",
            email=f"mail{index}@example.edu",
            score=score,
        )
        for index, score in enumerate(scores)
    ]


def build_moodle_gradebook(people):
    header = ["First name", "Last name", "ID number", "Email address", "Quiz: Quiz 1 (Real)"]
    return [header], [[p.first_name, p.last_name, p.school_id, p.email, OLD_GRADE] for p in people]


def build_canvas_gradebook(people):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz 1 (55)"]
    preamble = [[*[""] * 5, "Manual Posting"], ["    Points Possible", *[""] * 4, f"{MAXIMUM}.00"]]
    return [header, *preamble], [
        [f"{p.last_name}, {p.first_name}", p.platform_id, p.school_id, p.username, "CS1", OLD_GRADE]
        for p in people
    ]


def build_brightspace_gradebook(people):
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
    header += [f"Quiz 1 Points Grade <Numeric MaxPoints:{MAXIMUM}>", "End-of-Line Indicator"]
    return [header], [
        [f"#{p.school_id}", f"#{p.username}", p.last_name, p.first_name, p.email, OLD_GRADE, "#"]
        for p in people
    ]


def build_blackboard_gradebook(people):
    header = ["Last Name", "First Name", "Username", "Student ID"]
    header += [f"Quiz 1 [Total Pts: {MAXIMUM} Score] |12"]
    return [header], [
        [p.last_name, p.first_name, p.username, p.school_id, OLD_GRADE] for p in people
    ]


def build_moodle_report(attempts, codes):
    header = ["Last name", "First name", "Email address", "Status", "Started", "Completed"]
    header += ["Duration", "Grade/10.00"]
    header += [f"{word} {points}" for points in POINTS for word in ("Question", "Response")]
    rows = [header]
    for person, day, answers in attempts:
        date = f"{day} January 2027  1:00 PM"
        cells = [cell for pair in zip(codes, answers, strict=True) for cell in pair]
        identity = [person.last_name, person.first_name, person.email]
        rows.append([*identity, "Finished", date, date, "now", "0.00", *cells])
    return rows


def build_classic_report(attempts, codes):
    header = ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted"]
    rows = [header + [cell for code in codes for cell in (f"900: {code}Find", "1.0")]]
    for person, day, answers in attempts:
        identity = [person.name, person.platform_id, person.school_id, "CS1", 7, ""]
        cells = [cell for text in answers for cell in (text, "0.0")]
        rows.append([*identity, f"2027-01-{day:02} 10:00:00 UTC", *cells])
    return rows


def build_new_quizzes_report(attempts, codes):
    header = ["Name", "ID", "SISID", "SectionIDs", "SectionNames", "SectionSISIDs", "Submitted"]
    for code in codes:
        header += ["ItemID", "ItemType", f"{code}Find", "EarnedPoints", "Status"]
    rows = [header]
    for person, day, answers in attempts:
        identity = [person.name, person.platform_id, person.school_id, 7, "CS1", ""]
        cells = [cell for text in answers for cell in (900, "numeric", text, "0.0", "Graded")]
        rows.append([*identity, f"2027-01-{day:02} 10:00:00 UTC", *cells])
    return rows


def build_microsoft_form(attempts, codes):
    rows = [["ID", "Start time", "Completion time", "Email", "Name", "Q1", "Q2", "Q3", "Q4"]]
    for number, (person, day, answers) in enumerate(attempts, 4100):
        date = f"1/{day}/27 10:00:00"
        rows.append([number, date, date, person.email, person.name, *answers])
    return rows


def build_google_form(attempts, codes):
    return [["Timestamp", "Name", "Username", *codes]] + [
        [f"2027/01/{day:02} 1:00:00 PM GMT+1", person.name, person.username, *answers]
        for person, day, answers in attempts
    ]


def create_attempts(people, random):
    """The attempt of 20 January earns a person's score, and an earlier one a random score."""
    attempts = []
    for person in (person for person in people if person.score is not None):
        scores = {20: person.score, random.choice([3, 9]): random.randrange(16)}
        for day, score in scores.items():
            attempts.append((person, day, [CORRECT if score & p else WRONG for p in POINTS]))
    return random.sample(attempts, len(attempts))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("build_gradebook", "build_report"),
    [
        (build_moodle_gradebook, build_moodle_report),
        (build_canvas_gradebook, build_classic_report),
        (build_canvas_gradebook, build_new_quizzes_report),
        (build_brightspace_gradebook, build_microsoft_form),
        (build_blackboard_gradebook, build_google_form),
    ],
)
def test_every_grade_lands_on_its_own_student(tmp_path, build_gradebook, build_report, seed):
    random = Random(f"{seed} {build_report.__name__}")
    people = create_class(random)
    is_blackboard = build_gradebook is build_blackboard_gradebook
    encoding, delimiter = ("utf-16", "\t") if is_blackboard else ("utf-8-sig", ",")

    def write_gradebook(name):
        random.shuffle(people)
        top_rows, rows = build_gradebook(people)
        (tmp_path / name).write_bytes(encode_csv(top_rows + rows, encoding, delimiter=delimiter))
        return top_rows, rows

    write_gradebook("roster.csv")
    (tmp_path / "bank.yaml").write_text(BANK, encoding="utf-8")
    options = {"roster": tmp_path / "roster.csv", "versions": 2, "formats": "html", "seed": seed}
    quizset = quizgen.generate(tmp_path / "bank.yaml", out=tmp_path / "set", **options).set
    codes = [f"[{quizset.id}/{problem.id}]" for problem in quizset.versions[0].problems]
    report = build_report(create_attempts(people, random), codes)
    (tmp_path / "report.csv").write_bytes(encode_csv(report))
    top_rows, expected_rows = write_gradebook("export.csv")
    quizgen.grade(
        tmp_path / "set",
        tmp_path / "report.csv",
        gradebook=tmp_path / "export.csv",
        column="Quiz 1",
        column_max=MAXIMUM,
    )

    for person, row in zip(people, expected_rows, strict=True):
        if person.score is not None:
            row[row.index(OLD_GRADE)] = str(2 * person.score)
    text = (tmp_path / "set/results/gradebook.csv").read_bytes().decode(encoding)
    assert list(csv.reader(io.StringIO(text), delimiter=delimiter)) == top_rows + expected_rows
