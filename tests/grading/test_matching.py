import pytest

ROSTER = "name,id,email\nAnn Lee,007,ann@example.org\nAnn Lee,008,\nBo Ray,009,"


@pytest.mark.parametrize(
    ("label", "id", "version"),
    [
        ("007", "007", "A"),
        ("8", "008", "B"),
        ("8.0", "008", "B"),
        ('"Ray, Bo"', "009", "C"),
        ("ANN@example.org", "007", "A"),
    ],
)
def test_the_roster_supplies_the_version(make_exam, label, id, version):
    results = make_exam(roster=ROSTER).grade("student,1", f"{label},0.1245")
    assert [(s.id, s.version) for s in results.students if s.score == 1] == [(id, version)]


def test_namesakes_are_told_apart_by_version_and_never_guessed(make_exam):
    exam = make_exam(roster=ROSTER)
    exam.grade("student,version,1", "Ann Lee,B,0.1245", "Ann Lee,A,9", "Ann Lee,,0.1245")
    assert exam.read_scores() == {"007": "0", "008": "1", "009": "", "Ann Lee": ""}
    assert ("Ann Lee", "", "namesake") in exam.read_review()


def test_namesakes_without_a_roster_get_a_row_each(exam):
    exam.grade("student,version,1", "Ann,A,0.1245", "Ann,B,9")
    assert exam.read_scores() == {"Ann (A)": "1", "Ann (B)": "0"}


def test_a_swapped_paper_is_marked_as_sat_and_listed(make_exam):
    exam = make_exam(roster=ROSTER)
    results = exam.grade("student,version,1", "Bo Ray,A,0.1245")
    assert (results.students[2].version, results.students[2].provisional_score) == ("A", 1)
    assert ("009", "", "other-version") in exam.read_review()


def test_every_doubtful_entry_is_listed_and_every_student_has_a_row(exam):
    exam.grade(
        "student,problem,answer",
        *("Ann,A1,0.9", "Ann,A1,0.1245", "Ann,A2,no idea", "Ann,A9,1", "Ann,A3,1", "Ann,A3a,"),
        *("Bo,1,0.1245", "Cy,Z1,0.1245", "Di,A1,", ",A1,0.1245"),
    )
    nameless = f"{exam.directory / 'answers.csv'}:11"
    assert exam.read_scores() == {"Ann": "0?", "Bo": "", "Cy": "", "Di": "", nameless: "1"}
    assert set(exam.read_review()) == {
        ("Ann", "A1", "duplicate"),
        ("Ann", "A2", "unreadable"),
        ("Ann", "A9", "unknown-problem"),
        ("Ann", "A3", "unknown-problem"),
        ("Bo", "1", "unknown-version"),
        ("Cy", "Z1", "unknown-problem"),
        (nameless, "", "unknown-student"),
        *((student, "", "absent") for student in ("Bo", "Cy", "Di")),
    }
    blanks = [r["problem"] for r in exam.read_rows("review.csv") if r["reason"] == "blank"]
    assert blanks[:5] == ["A3a", "A3b", "A3c", "A3d", "A3e"]


def test_a_stranger_is_marked_and_listed(make_exam):
    exam = make_exam(roster=ROSTER)
    exam.grade("student,version,1", "Zed,A,0.1245")
    assert exam.read_scores()["Zed"] == "1?"
    assert ("Zed", "", "unknown-student") in exam.read_review()


@pytest.mark.parametrize("id", ["0099", "007"])
def test_a_mistyped_id_is_provisional_under_the_name_and_version_that_agree(make_exam, id):
    exam = make_exam(roster=ROSTER)
    exam.grade("student,name,version,1", f"{id},Bo Ray,C,0.1245")
    assert exam.read_scores() == {"007": "", "008": "", "009": "1?"}
    assert ("009", "", "unknown-student") in exam.read_review()


def test_one_students_id_with_anothers_name_is_listed(make_exam):
    exam = make_exam(roster=ROSTER)
    exam.grade("student,name,1", "007,Bo Ray,0.1245")
    assert exam.read_scores()["009"] == "1?"
    assert ("009", "", "unknown-student") in exam.read_review()


def test_a_misspelt_name_is_listed_with_the_likely_student(make_exam):
    results = make_exam(roster=ROSTER).grade("student,1", "Bo Rey,0.1245")
    assert "If it is Bo Ray" in results.review[0].message


def test_a_version_typed_on_a_students_first_row_holds_for_the_rest(exam):
    exam.grade("student,version,problem,answer", "Ann,B,1,0.1245", "Ann,,2,0.42")
    assert exam.read_scores() == {"Ann": "3"}


def test_an_id_with_thousands_separators_is_recognised(make_exam):
    exam = make_exam(roster="name,id\nAnn,1001")
    exam.grade("student,1", '"1,001",0.1245')
    assert exam.read_scores() == {"1001": "1"}


def test_without_a_roster_both_claimants_of_an_id_are_unsettled(make_exam):
    exam = make_exam()
    exam.grade("name,id,1,2", "Ann Lee,1001,0.1245,", "Bob Ray,1001,,0.42")
    assert exam.read_scores() == {"1001": "1?", "1001 (Bob Ray)": "2?"}
