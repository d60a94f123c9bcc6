import pytest

OPEN_BANK = "title: T\nexercises: [{id: why, kind: concept, form: why, points: 3}]"


@pytest.mark.parametrize("text", ["8-Mar", "Mar-08", "3/8/2027", "2027-03-08", "03. Aug", "46454"])
def test_a_fraction_saved_as_a_date_is_flagged_and_not_called_wrong(exam, text):
    results = exam.grade("student,version,1", f"Ann,A,{text}")
    assert results.students[0].problems[0].parts[0].verdict == "unreadable"
    assert exam.read_review() == [("Ann", "A1", "date")]


@pytest.mark.parametrize("cells", ["absent,", "ABS,ABS", ",No show"])
def test_a_student_noted_as_absent_has_no_score_and_not_zero(exam, cells):
    exam.grade("student,version,1,2", f"Ann,A,{cells}", "Bo,A,absent,0.42")
    assert exam.read_scores() == {"Ann": "", "Bo": "2?"}
    assert exam.read_review() == [("Bo", "A1", "unreadable"), ("Ann", "", "absent")]


def test_a_dash_is_a_blank(exam):
    (student,) = exam.grade("student,version,1,2", "Ann,A,-,—").students
    assert [problem.parts[0].verdict for problem in student.problems[:2]] == ["blank", "blank"]


def test_an_unmarked_open_answer_shows_its_model_answer_to_the_teacher_alone(make_exam):
    exam = make_exam("title: T\nexercises: [{from: check-your-understanding}]", only="why")
    (item,) = exam.grade("student,1", "Ann,Because.").review
    assert "model answer" in item.message
    assert "model answer" not in exam.read_page("Ann")


def test_unreadable_answers_are_settled_singly_or_all_at_once(make_exam):
    exam = make_exam()
    exam.grade("student,1,2", "Ann,?,0.42", "Bo,dunno,0.42", "Cy,hmm,0.42", "Di,,0.42")
    assert exam.read_scores() == {"Ann": "2?", "Bo": "2?", "Cy": "2?", "Di": "2"}
    assert "provisional" in exam.read_page("Ann")
    exam.write_adjustments("answers: {Ann: {1: 0.1245}}\nmarks: {Bo: {1: 0.5}}\nunreadable: wrong")
    exam.grade()
    assert exam.read_scores() == {"Ann": "3", "Bo": "2.5", "Cy": "2", "Di": "2"}
    assert "provisional" not in exam.read_page("Cy")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("2,", "2"),
        ('"1,5",', "1.5"),
        ("2/3,", "2"),
        ("0,", "0"),
        ("Because.,2.5", "2.5"),
        ("Because.,", "0?"),
        ("4,", "0?"),
        ("Because.,good", "0?"),
    ],
)
def test_points_for_an_open_answer_are_typed_in_the_sheet(make_exam, cells, expected):
    exam = make_exam(OPEN_BANK)
    exam.grade("student,1,1 points", f"Ann,{cells}")
    assert exam.read_scores() == {"Ann": expected}


def test_a_number_in_a_form_is_an_answer_and_not_points(make_exam):
    exam = make_exam(OPEN_BANK)
    exam.grade("Timestamp,Name,1", "2027-01-05 10:00:00,Ann,3")
    assert exam.read_scores() == {"Ann": "0?"}
