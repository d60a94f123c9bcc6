"""What one run keeps for the next, and how it survives errors and other runs."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from quizgen import QuizgenError, generate, grade
from quizgen.cli import run_command

ROSTER = "name,id\nAnn Lee,1001\nBo Ray,1002\nCy Day,1003"
HEADER = "student,version,1,2"
CORRECT = "0.1245,0.42"


def test_a_regrade_needs_no_file_once_there_are_results(exam):
    with pytest.raises(QuizgenError, match="Name a file"):
        exam.grade()
    exam.grade(HEADER, f"Ann,A,{CORRECT}")
    (exam.directory / "answers.csv").unlink()
    exam.write_adjustments("drop: [1]")
    assert exam.grade().students[0].score == 2


def test_solutions_and_templates_stay_until_they_are_changed(exam):
    (exam.directory / "custom/results").mkdir(parents=True)
    (exam.directory / "custom/results/report.html").write_text("Our report")
    exam.grade(HEADER, "Ann,A,9,9", solutions=True, templates=exam.directory / "custom")
    exam.grade(HEADER, "Bo,A,9,9")
    assert "0.1245" in exam.read_page("Bo")
    assert exam.read_text("report.html") == "Our report"
    assert run_command(["grade", str(exam.set_directory), "--no-solutions"]) == 0
    assert "0.1245" not in exam.read_page("Bo")


def test_replace_starts_again_and_keeps_a_copy(exam):
    exam.grade(HEADER, f"Ann,A,{CORRECT}")
    old_grades = (exam.results_directory / "grades.csv").read_bytes()
    exam.grade(HEADER, f"Bo,A,{CORRECT}", replace=True)
    assert (exam.read_scores(), exam.list_pages()) == ({"Bo": "3"}, ["Bo"])
    assert (exam.results_directory / "replaced-1/grades.csv").read_bytes() == old_grades
    assert (
        grade(exam.set_directory, out=exam.results_directory / "replaced-1").students[0].id == "Ann"
    )


@pytest.mark.parametrize(("content", "cause"), [("{", "damaged"), ('{"format": 3}', "newer")])
def test_a_store_that_cannot_be_read_is_never_overwritten_unasked(exam, content, cause):
    exam.grade(HEADER, f"Ann,A,{CORRECT}")
    (exam.results_directory / "responses.json").write_text(content)
    with pytest.raises(QuizgenError, match=cause):
        exam.grade(HEADER, f"Bo,A,{CORRECT}")
    exam.grade(HEADER, f"Bo,A,{CORRECT}", replace=True)
    assert exam.read_text("replaced-1/responses.json") == content
    assert json.loads(exam.read_text("responses.json"))["format"] == 2


def test_the_encoding_can_be_named(exam):
    path = exam.directory / "polish.csv"
    path.write_text(f"{HEADER}\nŁukasz,A,{CORRECT}\n", "cp1250")
    assert grade(exam.set_directory, path, encoding="cp1250").students[0].id == "Łukasz"


def test_the_gradebook_gets_final_scores_and_follows_later_runs(make_exam):
    exam = make_exam(roster=ROSTER)
    export = exam.write_file(
        "export.csv", "Name,ID number,Quiz", "Ann Lee,1001,", "Bo Ray,1002,old"
    )
    options = {"gradebook": export, "column": "Quiz", "column_max": 8}
    path = exam.grade("student,1,2", f"1001,{CORRECT}", "1002,?,0.42", **options).gradebook
    assert path.read_text().splitlines()[1:] == ["Ann Lee,1001,3", "Bo Ray,1002,old"]
    exam.write_adjustments("unreadable: wrong")
    exam.grade()
    assert path.read_text().splitlines()[2] == "Bo Ray,1002,2"
    export.unlink()
    assert "No gradebook was written" in exam.grade().notes[-1]
    assert not path.exists()


def test_simultaneous_runs_lose_nothing(exam):
    paths = [
        exam.write_file(f"{n}.csv", *exam.add_blank_columns(HEADER, f"S{n},A,{CORRECT}"))
        for n in range(4)
    ]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda path: grade(exam.set_directory, path), paths))
    assert exam.read_scores() == {f"S{n}": "3" for n in range(4)}


def test_regrading_removes_old_pages_and_keeps_the_teachers_edits(exam):
    exam.grade("student,version,1", "Anne,A,1")
    (exam.results_directory / "grades.csv").write_text("mine")
    exam.grade("student,version,1", "Ann,A,1")
    assert [path.name for path in (exam.results_directory / "feedback").iterdir()] == ["Ann.html"]
    assert exam.read_text("grades-kept-1.csv") == "mine"


def test_another_sets_results_are_not_replaced(exam):
    exam.grade("student,version,1", "Ann,A,1")
    other = generate(count=1, formats="html", out=exam.directory / "other")
    with pytest.raises(QuizgenError, match="holds the marks of another set"):
        grade(other.folder, exam.directory / "answers.csv", out=exam.results_directory)
