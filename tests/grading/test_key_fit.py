"""No doubtful score looks final, and each doubt can be settled."""

import pytest

from quizgen import QuizgenError, generate, grade

BANK = """
title: Quiz
exercises:
  - {id: g1, kind: gain, answer: 0.05..0.9, counts: 1..30}
  - {id: g2, kind: entropy, counts: 1..30}
  - {id: g3, kind: gain, answer: 0.05..0.9, counts: 1..30}
"""
ROSTER = "name,id\nAnn Lee,1001\nBob Ray,1002\nCy Day,1003"
HEADER = "student,1,2,3"


@pytest.fixture
def exam(make_exam):
    return make_exam(BANK, roster=ROSTER)


def list_keys(quizset):
    """Each version's keys, as the cells of a row."""
    return [",".join(p.parts[0].answer.rounded for p in v.problems) for v in quizset.versions]


def generate_other_set(exam):
    roster, out = exam.directory / "roster.csv", exam.directory / "other"
    return generate(exam.directory / "bank.yaml", roster=roster, seed=2, formats="html", out=out)


def test_another_sets_sheet_is_refused(exam):
    other = generate_other_set(exam)
    with pytest.raises(QuizgenError, match=f"belong to another set, {other.set.id}"):
        grade(exam.set_directory, other.folder / "responses.xlsx")


def test_another_sets_answers_are_refused_unless_the_file_names_this_set(exam):
    first, second, _ = list_keys(generate_other_set(exam).set)
    with pytest.raises(QuizgenError, match="belong to another set"):
        exam.grade(HEADER, f"1001,{first}", f"1002,{second}")
    assert not exam.results_directory.exists()
    exam.grade(f"{HEADER},set {exam.set.id}", f"1001,{first}", f"1002,{second}")
    assert exam.read_scores() == {"1001": "0", "1002": "0", "1003": ""}


def test_one_unexplained_row_is_unsettled_until_classmates_in_its_file_fit_the_set(exam):
    row = "1001,0.7771,0.1234,0.8765"
    exam.grade(HEADER, row)
    assert exam.read_scores()["1001"] == "0?"
    exam.grade(HEADER, row, f"1002,{list_keys(exam.set)[1]}")
    assert exam.read_scores() == {"1001": "0", "1002": "3", "1003": ""}


def test_another_sets_row_is_unsettled_when_added_to_a_graded_class(exam):
    first, second, _ = list_keys(exam.set)
    exam.grade(HEADER, f"1001,{first}", f"1002,{second}")
    exam.grade(HEADER, "1003,0.7771,0.1234,0.8765", name="late.csv")
    assert exam.read_scores() == {"1001": "3", "1002": "3", "1003": "0?"}
    exam.write_adjustments("confirm: [1003]")
    exam.grade()
    assert exam.read_scores()["1003"] == "0"


def test_a_file_of_choices_at_chance_is_unsettled_when_added_to_a_graded_class(make_exam):
    exam = make_exam(BANK, roster=ROSTER, style="choice", count=12)
    header = "student," + ",".join(map(str, range(1, 13)))

    def create_row(index, correct_count):
        labels = (
            next(o.label for o in problem.parts[0].options if o.correct == (i < correct_count))
            for i, problem in enumerate(exam.set.versions[index].problems)
        )
        return ",".join([str(1001 + index), *labels])

    exam.grade(header, create_row(0, 12), create_row(1, 12))
    exam.grade(header, create_row(2, 3), name="late.csv")
    assert exam.read_scores() == {"1001": "12", "1002": "12", "1003": "3?"}


def test_a_reused_file_with_a_mistyped_id_does_not_erase_that_students_grade(exam):
    first, _, third = list_keys(exam.set)
    exam.grade(HEADER, f"1001,{first}")
    exam.grade(HEADER, f"1001,{third}")
    exam.grade(HEADER, f"1003,{third}")
    assert exam.read_scores() == {"1001": "3", "1002": "", "1003": "3"}


def test_transposed_columns_are_unsettled(exam):
    first, second, third = list_keys(exam.set)[0].split(",")
    exam.grade(HEADER, f"1001,{third},{second},{first}")
    assert exam.read_scores()["1001"] == "1?"
    assert ("1001", "", "shifted") in exam.read_review()


@pytest.mark.parametrize(
    ("adjustment", "expected"), [("", "2?"), ("confirm: [1001]", "2"), ("drop: [3]", "2")]
)
def test_a_part_without_a_column_is_unsettled_until_adjusted(exam, adjustment, expected):
    cells = list_keys(exam.set)[0].rpartition(",")[0]
    exam.write_adjustments(adjustment)
    grade(exam.set_directory, exam.write_file("answers.csv", "student,1,2", f"1001,{cells}"))
    assert exam.read_scores()["1001"] == expected


@pytest.mark.parametrize("name", ["answers.csv", "copy.csv"])
def test_adding_a_blank_column_settles_its_part(exam, name):
    cells = list_keys(exam.set)[0].rpartition(",")[0]
    grade(exam.set_directory, exam.write_file("answers.csv", "student,1,2", f"1001,{cells}"))
    assert ("1001", "A3", "no-column") in exam.read_review()
    exam.grade(HEADER, f"1001,{cells},", name=name)
    assert exam.read_scores()["1001"] == "2"


def test_a_weak_class_is_marked(make_exam):
    exam = make_exam()
    exam.grade("student,1,2", *(f"S{n},0.0863,0.{n}111" for n in range(6, 10)), "T,0.5,0.3")
    assert set(exam.read_scores().values()) == {"0"}


@pytest.mark.parametrize(
    ("adjustment", "expected"),
    [
        ("reassign: {1001: 1002, 1002: 1001}", "3"),
        ("version: {Ann Lee: b, 1002: A}", "3"),
        ("confirm: [1001, 1002]", "0"),
    ],
)
def test_rows_that_fit_each_others_keys_are_withheld_until_settled(exam, adjustment, expected):
    first, second, _ = list_keys(exam.set)
    exam.grade(HEADER, f"1001,{second}", f"1002,{first}", solutions=True)
    assert exam.read_scores() == {"1001": "0?", "1002": "0?", "1003": ""}
    assert exam.read_review()[:2] == [("1001", "", "other-key"), ("1002", "", "other-key")]
    page = exam.read_page("1001")
    assert "provisional" in page
    assert not any(answer in page for answer in second.split(","))
    exam.write_adjustments(adjustment)
    exam.grade()
    assert exam.read_scores() == {"1001": expected, "1002": expected, "1003": ""}


def test_a_repeated_id_loses_no_answer_and_shows_none_to_the_wrong_student(exam):
    first, second, _ = list_keys(exam.set)
    exam.grade("name,id,1,2,3", f"Ann Lee,1001,{first}", f"Bob Ray,1001,{second}")
    assert exam.read_scores() == {"1001": "3", "1002": "3?", "1003": ""}
    assert not any(answer in exam.read_page("1001") for answer in second.split(","))
    exam.write_adjustments("confirm: Bob Ray")
    assert exam.grade().students[1].score == 3


@pytest.mark.parametrize(
    "row", ["{comma},{1},", "{comma},{1},{2}", ",{0},{1}", "{1},{2},", ",,{1}"]
)
def test_a_shifted_row_is_unsettled(exam, row):
    keys = list_keys(exam.set)[0].split(",")
    exam.grade(HEADER, "1001," + row.format(*keys, comma=keys[0].replace(".", ",")))
    assert exam.read_scores()["1001"].endswith("?")
    assert exam.read_review()[0] == ("1001", "", "shifted")


@pytest.mark.parametrize("heading", ["", "first", "1.0E+00"])
def test_answers_under_an_unknown_heading_are_unsettled_and_not_blank(exam, heading):
    exam.grade(f"student,{heading},2,3", f"1001,{list_keys(exam.set)[0]}")
    assert exam.read_scores()["1001"] == "2?"


def test_a_trailing_comma_is_no_shift(exam):
    exam.grade(HEADER, f"1001,{list_keys(exam.set)[0]},")
    assert exam.read_scores()["1001"] == "3"


def test_a_stranger_can_be_reassigned_or_removed(exam):
    exam.grade(HEADER, f"Bobby,{list_keys(exam.set)[1]}", "Trial,1,1,1")
    exam.write_adjustments("reassign: {Bobby: Bob Ray}\nremove: [Trial]")
    exam.grade()
    assert exam.read_scores() == {"1001": "", "1002": "3", "1003": ""}
