import pytest

from quizgen import QuizgenError

HEADER = "student,version,1,2,3a,3b,3c,3d,3e"
STEPS = "0.9710,0.7219,0.9710,0.8464,0.1245"
CLASS = (HEADER, f"Ann,A,0.0863,0.421,{STEPS}", f"Bo,B,0.0863,0.42,{STEPS}")


def read_changes(exam):
    return [
        (r["student"], r["problem"], r["before"], r["after"]) for r in exam.read_rows("changes.csv")
    ]


@pytest.mark.parametrize(
    ("text", "ann", "bo"),
    [
        ("# nothing yet", (5, 8), (7, 8)),
        ("drop:\nmarks:", (5, 8), (7, 8)),
        ("drop: [first]", (5, 7), (7, 7)),
        ("drop: 3b, A2", (4, 5), (6, 7)),
        ("points: {steps: 2, 3e: 0.5}", (8.5, 11.5), (10.5, 11.5)),
        ("tolerance: {second: 0.001}", (7, 8), (7, 8)),
        ("tolerance: 0.0009", (5, 8), (7, 8)),
        ("accept: {A1: ['8.63%']}", (6, 8), (7, 8)),
        ("accept: {first: 0.0863}", (6, 8), (8, 8)),
        ("marks: {ann: {2: 1.5}}", (6.5, 8), (7, 8)),
    ],
)
def test_an_adjustment_changes_just_what_it_names(exam, text, ann, bo):
    exam.write_adjustments(text)
    assert [(s.score, s.out_of) for s in exam.grade(*CLASS).students] == [ann, bo]


def test_regrading_keeps_adjustments_and_lists_each_changed_mark(exam):
    assert exam.grade(*CLASS).changes is None
    exam.write_adjustments("marks: {Ann: {1: {score: 0.5, comment: Use base 2 <always>.}}}")
    exam.grade(*CLASS)
    assert read_changes(exam) == [("Ann", "A1", "0", "0.5")]
    assert "Use base 2 &lt;always&gt;." in exam.read_page("Ann")
    exam.grade(*CLASS[:2], f"Bo,B,0.1245,0.42,{STEPS}")
    assert read_changes(exam) == [("Bo", "B1", "0", "1")]
    assert exam.read_scores() == {"Ann": "5.5", "Bo": "8"}


def test_a_file_named_once_is_used_again(exam):
    exam.grade(*CLASS, adjustments=exam.write_file("mine.yaml", "drop: [1]"))
    assert exam.grade(*CLASS).changes == []
    (exam.directory / "mine.yaml").unlink()
    with pytest.raises(QuizgenError, match=r"mine\.yaml: There is no such file"):
        exam.grade(*CLASS)


def test_the_examples_in_the_blank_file_work(make_exam):
    exam = make_exam("title: T\nexercises: [{id: g, kind: gain, repeat: 5}]")
    answers = "student,1", "Student's name or id,9", "Misspelt name,", "Test row,1"
    exam.grade(*answers)
    lines = exam.read_text("adjustments.yaml").splitlines()[2:]
    exam.write_adjustments("\n".join(line[2:] for line in lines))
    (student,) = exam.grade(*answers).students
    assert (student.score, student.out_of) == (1.5, 6)


def test_an_open_answer_waits_for_the_teacher(make_exam):
    exam = make_exam("title: T\nexercises: [{id: why, kind: concept, form: why}]")
    exam.grade("student,1", "Ann,Because it is.")
    assert exam.read_review() == [("Ann", "A1", "pending")]
    exam.write_adjustments("marks: {Ann: {why: 1}}")
    exam.grade("student,1", "Ann,Because it is.")
    assert (exam.read_scores(), exam.read_review()) == ({"Ann": "1"}, [])


def test_every_error_is_reported_with_its_line_and_no_grade_changes(exam):
    exam.grade(*CLASS)
    exam.write_adjustments(
        "drop: [frist]\naccept:\n  steps: 1\n  A1: soon\nmarks:\n  Anne: {1: 1}\n"
        "  Bo:\n    3: 1\n    A1: 1\n    2: 3"
    )
    with pytest.raises(QuizgenError) as caught:
        exam.grade(*CLASS)
    messages = dict(m.partition("yaml:")[2].split(": ", 1) for m in caught.value.messages)
    expected = {"1": "'first'?", "3": "several parts", "4": "cannot be read", "6": "'Ann'?"}
    expected |= {"8": "B3a, B3b", "9": "one part", "10": "more than"}
    assert messages.keys() == expected.keys()
    assert all(phrase in messages[line] for line, phrase in expected.items())
    assert exam.read_scores() == {"Ann": "5", "Bo": "7"}


@pytest.mark.parametrize("label", ["7", "Muller, Zoe"])
def test_a_student_is_found_without_their_zeros_or_accents(make_exam, label):
    exam = make_exam(roster="name,id\nZoë Müller,007\nBo Ray,070")
    exam.write_adjustments(f"marks:\n  {label}: {{1: 0.5}}")
    exam.grade("student,1,2", f'"{label}",,0.42')
    assert exam.read_scores() == {"007": "2.5", "070": ""}


def test_a_letter_cannot_be_accepted_across_versions_whose_options_differ(make_exam):
    exam = make_exam(versions=6, style="choice")
    exam.write_adjustments("accept: {1: a}")
    with pytest.raises(QuizgenError, match="another option in each version"):
        exam.grade("student,version,1", "Ann,A,a")
    exam.write_adjustments("accept: {A1: [a, b]}")
    assert exam.grade("student,version,1", "Ann,A,a").students[0].score == 1
