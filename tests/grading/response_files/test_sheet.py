import datetime

import pytest
import xlsxwriter

from quizgen import QuizgenError, grade


@pytest.mark.parametrize(
    "lines",
    [
        ["student,version,1,2", "Ann,B,0.1245,0.42"],
        ["Week 3", "", "Name;Version;Q1;Question 2;3a;3b;3c;3d;3e", "Ann;version b;0,1245;0,42"],
        ["student,version,1 (1 pt),Q2 [2 marks],3a,3b,3c,3d,3e", "Ann,B,0.1245,0.42"],
        ["Alumno;Versión;Pregunta;Respuesta", "Ann;B;1;0,1245", "Ann;B;2;0,42"],
        ["student,A1,A2,B1,B2,B3a,B3b,B3c,B3d,B3e", "Ann,,,0.1245,21/50"],
        ["student,problem,answer", "Ann,B1,0.1245", "ann ,b2,0.42"],
        ["answer,question,version,name", "0.1245,1,B,Ann", "0.42,2.0,B,Ann"],
        ["student,problem,answer", "Ann,B1,0,1245", "Ann,B2,0,42"],
    ],
)
def test_each_layout_gives_the_same_grade(exam, lines):
    (student,) = exam.grade(*lines).students
    assert (student.id, student.version, student.score, student.out_of) == ("Ann", "B", 3, 8)
    assert exam.read_review() == []


def test_unread_columns_and_overlong_rows_are_listed(exam):
    exam.grade("student,version,notes,1", "Ann,A,late,0.1245", "Bo,A,,0,1245", "Cy,A,,1")
    assert exam.read_review() == [("Bo", "", "shifted"), ("", "", "not-read")]


def test_a_workbook_is_read_with_its_numbers_and_dates(exam):
    with xlsxwriter.Workbook(exam.directory / "a.xlsx", {"default_date_format": "d-mmm"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["student", "version", 1, 2, "3a", "3b", "3c", "3d", "3e"])
        sheet.write_row(1, 0, [1234, "A", datetime.date(2027, 3, 8), 0.42])
    grade(exam.set_directory, exam.directory / "a.xlsx")
    assert exam.read_scores() == {"1234": "2?"}
    assert exam.read_review() == [("1234", "A1", "date")]


def test_q1_is_not_taken_for_version_q(make_exam):
    exam = make_exam(versions=17)
    exam.grade("student,version,Q1,Q2,Q3a,Q3b,Q3c,Q3d,Q3e", "Ann,A,0.1245", "Bo,,0.1245")
    assert exam.read_scores() == {"Ann": "1", "Bo": ""}


def test_a_file_with_other_headings_is_refused_by_name(exam):
    with pytest.raises(QuizgenError, match=r"answers\.csv:1: the headings must be like"):
        exam.grade("who,what", "Ann,1")
    assert not exam.results_directory.exists()


def test_a_row_of_averages_is_listed_and_not_graded(make_exam):
    exam = make_exam()
    exam.grade("student,1", "Ann,0.1245", "Average,0.1245")
    assert (exam.read_scores(), exam.read_review()) == ({"Ann": "1"}, [("", "", "not-read")])


@pytest.mark.parametrize(
    "lines",
    [("Set 00ABCD", "student,1", "1001,1"), ("student,set,1", "1001,00abcd,1")],
)
def test_a_title_or_column_can_name_the_set(exam, lines):
    with pytest.raises(QuizgenError, match="another set, 00ABCD"):
        exam.grade(*lines)
