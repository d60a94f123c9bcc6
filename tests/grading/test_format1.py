"""Results of format 1 have no store, and are taken over from their spreadsheets."""

import shutil
from pathlib import Path

import pytest

from quizgen import grade

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1" / "graded"
PAPER_SCORES = {"007": 3, "008": 2, "009": None, "010": None, "Unlisted": None}


@pytest.fixture
def directory(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "set")


def get_scores(results):
    return {student.id: student.score for student in results.students}


def grade_latecomer(directory, name="paper"):
    (directory / "late.csv").write_text("student,1,2\n010,0.1245,0.5\n")
    return grade(directory, directory / "late.csv", out=directory / name)


def test_a_latecomer_is_added_to_the_old_answers_and_solutions_stay(directory):
    results = grade_latecomer(directory)
    assert get_scores(results) == PAPER_SCORES | {"010": 1}
    assert {change.student for change in results.changes} == {"010"}
    assert results.students[1].problems[0].parts[0].typed == "-0,1245"
    unmarked = [
        (item.student, item.response_text)
        for item in results.review
        if item.reason == "unknown-version"
    ]
    assert unmarked == [("Unlisted", "0,1245")]
    assert "Worked solution" in (directory / "paper/feedback/010.html").read_text("utf-8")


def test_a_drawn_paper_keeps_its_problems_and_solutions_stay_off(directory):
    results = grade_latecomer(directory, "platform")
    student = results.students[2]
    assert (student.score, [problem.id for problem in student.problems]) == (3, ["B1", "C2"])
    assert "Worked solution" not in (directory / "platform/feedback/010.html").read_text("utf-8")


def test_files_that_a_spreadsheet_saved_again_lose_no_mark(directory):
    for name in ("marks.csv", "grades.csv"):
        path = directory / "paper" / name
        text = path.read_text("utf-8-sig").replace("\n00", "\n").replace("\n010", "\n10")
        path.write_text(text.replace("3/8", "03-Aug").replace("0,3750", "0,375"), "cp1252")
    assert get_scores(grade_latecomer(directory)) == PAPER_SCORES | {"010": 1}


def test_the_scores_survive_the_deletion_of_marks_csv(directory):
    (directory / "paper/marks.csv").unlink()
    assert get_scores(grade(directory, out=directory / "paper")) == PAPER_SCORES


def test_the_original_file_can_be_given_again_with_a_correction(directory):
    path = directory / "answers.csv"
    path.write_text(path.read_text("utf-8").replace("-0,1245", "0,1245"), "utf-8")
    assert get_scores(grade(directory, path, out=directory / "paper")) == PAPER_SCORES | {"008": 3}
