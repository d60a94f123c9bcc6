import pytest

from quizgen.errors import QuizgenError
from quizgen.model.identity import Identity, Student
from quizgen.readers.roster import parse_roster
from quizgen.readers.roster_index import RosterIndex
from quizgen.readers.roster_merge import merge_roster
from quizgen.readers.sources import InputFile


def load_students(text):
    return parse_roster(InputFile.from_text("list.csv", text)).students


@pytest.mark.parametrize(
    ("before", "after", "expected_ids"),
    [
        ("Ann\nBo", "Bo\nCy\nAnn", ["Cy"]),
        ("Ann", "Ann\nAnn", ["Ann (2)"]),
        ("Ann\nAnn", "Ann\nAnn", []),
        ("name,id\nAnn,1", "name,id\nAnn,2", ["2"]),
        ("name,id\nAnn,007", "name,id\nAnn,7\nBo,8", ["8"]),
        ("name,email\nAnn,a@x", "name,email\nAnn,b@x\nAnn,a@x", ["b@x"]),
        ("Ann Lee\nBo Ray\nCy Young", "Anna Lee", ["Anna Lee"]),
        ("Ann Lee\nBo Ray", "Ann Lee\nAnna Lee\nBo Ray", ["Anna Lee"]),
        ("Ann Lee\nBo Ray", "Dan Lee\nBo Ray", ["Dan Lee"]),
        ("Ann Lee\nBo Ray", "Anna Lee\nAnne Lee\nBo Ray", ["Anna Lee", "Anne Lee"]),
        ("Student 1\nStudent 2", "Student 1\nStudent 3", ["Student 3"]),
        ("王明\n李娜", "王明\n李雷", ["李雷"]),
        ("name,email\nAnn Lee,h@x\nCy,c@x", "name,email\nBo Lee,h@x", ["Bo Lee"]),
    ],
)
def test_a_newcomer_never_replaces_an_enrolled_student(before, after, expected_ids):
    enrolled = load_students(before)
    merge = merge_roster(load_students(after), enrolled)
    assert [student.id for student in merge.newcomers] == expected_ids
    assert not merge.corrected


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("name,id\nAnn Le,1", "name,id\nAnn Lee,1", {"1": ("1", "Ann Lee")}),
        ("name,id\nÍõÃ÷,1", "name,id\n王明,1", {"1": ("1", "王明")}),
        ("name,id\nAnn,1\nBo,2", "name,id\nZoe,1\nBo,2", {"1": ("1", "Zoe")}),
        ("id\n1", "name,id\nAnn Lee,1", {"1": ("1", "Ann Lee")}),
        ("ÍõÃ÷\nÀîÄÈ", "李娜\n王明", {"ÍõÃ÷": ("王明", "王明"), "ÀîÄÈ": ("李娜", "李娜")}),
        ("ZoÃ« Li", "Zoë Li", {"ZoÃ« Li": ("Zoë Li", "Zoë Li")}),
        ("?ukasz Li\nBo", "Łukasz Li\nBo", {"?ukasz Li": ("Łukasz Li", "Łukasz Li")}),
        ("Jonh Smith\nBo", "Bo\nJohn Smith", {"Jonh Smith": ("John Smith", "John Smith")}),
        ("Anne Lee\nBo", "Bo\nAnn Lee", {"Anne Lee": ("Ann Lee", "Ann Lee")}),
        (
            "Ana\nAna",
            "name,id\nAna Gil,1\nAna Sol,2",
            {"Ana": ("1", "Ana Gil"), "Ana (2)": ("2", "Ana Sol")},
        ),
    ],
)
def test_a_corrected_name_is_applied_and_reported(before, after, expected):
    merge = merge_roster(load_students(after), load_students(before))
    assert {key: (s.id, s.name) for key, s in merge.corrected.items()} == expected
    assert not merge.newcomers
    assert all(f"to {name}" in merge.notes[0] for _, name in expected.values())


def test_an_answer_sheet_with_the_former_name_still_matches():
    merge = merge_roster(load_students("王明"), load_students("ÍõÃ÷"))
    match = RosterIndex(merge.corrected.values()).match_identity(Identity(name="ÍõÃ÷"))
    assert match.student.name == "王明"


def test_listing_both_names_undoes_a_correction_by_similarity():
    ann, bo = load_students("Ann Lee\nBo")
    anna = merge_roster(load_students("Anna Lee\nBo"), [ann, bo]).corrected["Ann Lee"]
    merge = merge_roster(load_students("Anna Lee\nAnn Lee\nBo"), [anna, bo])
    assert merge.corrected["Anna Lee"] == ann
    assert merge.newcomers == [Student("Anna Lee", "Anna Lee")]


def test_new_identifiers_are_added_and_the_stored_id_is_kept():
    roster = load_students("Student,ID,SIS User ID,SIS Login ID\nAnn Lee,41,S1,alee")
    student = merge_roster(roster, [Student("41", "Ann Lee", "a@x")]).corrected["41"]
    assert student == Student("41", "Ann Lee", "a@x", "S1", "41", "alee")


@pytest.mark.parametrize(
    "after",
    ["name,id\nAnn Lee,1\nBo Ray,2\nAl Fox,3\nCy Young,4", "name,id\nAl Fox,3"],
    ids=["renumbered", "reused for a latecomer"],
)
def test_an_id_that_passes_to_another_student_is_refused(after):
    enrolled = load_students("name,id\nAnn Lee,1\nBo Ray,2\nCy Young,3")
    with pytest.raises(QuizgenError, match="'3' belongs to Cy Young in the set, but to Al Fox"):
        merge_roster(load_students(after), enrolled)


def test_a_relative_with_a_reused_id_is_refused():
    enrolled = load_students("name,id\nAnn Lee,1\nCy Young,2")
    with pytest.raises(QuizgenError, match="belongs to Ann Lee"):
        merge_roster(load_students("name,id\nBo Lee,1"), enrolled)


def test_a_school_id_takes_priority_over_a_row_number():
    enrolled = load_students("id,student number,name\n1,901,Bo\n2,902,Cy")
    roster = load_students("id,student number,name\n1,903,Al\n2,901,Bo\n3,902,Cy")
    merge = merge_roster(roster, enrolled)
    assert [student.id for student in merge.newcomers] == ["903"]
    assert [student.name for student in merge.corrected.values()] == ["Bo", "Cy"]
