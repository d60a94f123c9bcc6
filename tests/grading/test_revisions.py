"""Grading only adds, and an edited copy of a file corrects its rows."""

import os
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from quizgen import QuizgenError

ROSTER = "name,id\nAnn Lee,1001\nBo Ray,1002\nCy Day,1003"
HEADER = "student,version,1,2"
CORRECT = "0.1245,0.42"


@pytest.fixture
def exam(make_exam):
    return make_exam()


def test_a_second_file_adds_to_the_first(make_exam):
    exam = make_exam(roster=ROSTER)
    exam.grade("student,1,2", f"1001,{CORRECT}", "1002,0.1245,", name="first.csv")
    results = exam.grade("student,1,2", f"1003,{CORRECT}", name="late.csv")
    assert exam.read_scores() == {"1001": "3", "1002": "1", "1003": "3"}
    assert exam.list_pages() == ["1001", "1002", "1003"]
    assert {change.student for change in results.changes} == {"1003"}


def test_a_file_that_is_given_again_does_not_undo_its_corrected_copy(exam):
    original = HEADER, f"Ann,A,{CORRECT}", "Bo,A,0.9,0.42"
    exam.grade(*original)
    exam.grade(*original[:2], f"Bo,A,{CORRECT}", name="corrected.csv")
    assert exam.grade(*original).changes == []
    assert exam.read_scores() == {"Ann": "3", "Bo": "3"}


def test_an_edit_can_be_undone(exam):
    for answer, expected in (("0.9", "2"), ("0.1245", "3"), ("0.9", "2")):
        exam.grade(HEADER, f"Ann,A,{answer},0.42")
        assert exam.read_scores() == {"Ann": expected}


def test_a_blank_never_erases_an_answer_and_a_dash_does(exam):
    exam.grade(HEADER, f"Ann,A,{CORRECT}", f"Bo,A,{CORRECT}", f"Cy,A,{CORRECT}")
    exam.grade(HEADER, "Ann,A,,0.42", "Bo,A,,", "Cy,A,-,0.42")
    assert exam.read_scores() == {"Ann": "3", "Bo": "3", "Cy": "2"}


def test_files_that_share_a_name_may_each_hold_some_of_a_students_answers(make_exam):
    exam = make_exam(versions=2)
    exam.grade("student,problem,answer", "Ann,B1,0.1245", "Bo,A1,0.1245")
    exam.grade("student,problem,answer", "Ann,B2,0.42", "Cy,B1,0.1245")
    assert exam.read_scores() == {"Ann": "3", "Bo": "1", "Cy": "1"}


@pytest.mark.parametrize("names", [("Ann", "Bo"), ("Student 1", "Student 2"), ("1001", "1002")])
def test_files_that_share_a_name_lose_nobody_though_their_answers_are_equal(exam, names):
    for name in names:
        exam.grade(HEADER, f"{name},A,{CORRECT}")
    assert exam.read_scores() == dict.fromkeys(names, "3")


@pytest.mark.parametrize("name", ["answers.csv", "copy.csv"])
@pytest.mark.parametrize(
    "invalid_row",
    [
        f"1020,Bo Ray,B,{CORRECT}",
        f"1001,Bo Ray,B,{CORRECT}",
        f"2001,,B,{CORRECT}",
        f"1002,Bo Ray,Z,{CORRECT}",
        f"1002,Bo Ray,C,{CORRECT}",
        "1002,Bo Ray,B,0,1245,0.42",
        f"1002,Bo Ray,B,,{CORRECT}",
    ],
)
def test_a_corrected_row_leaves_no_doubt_and_no_extra_student(make_exam, invalid_row, name):
    exam = make_exam(roster=ROSTER)
    lines = "id,name,version,1,2,3a", "1001,Ann Lee,A,0.1245,0.9,"
    assert any(item.is_unsettled for item in exam.grade(*lines, invalid_row).review)
    exam.grade(*lines, f"1002,Bo Ray,B,{CORRECT},", name=name)
    assert exam.read_scores() == {"1001": "1", "1002": "3", "1003": ""}
    assert (exam.list_pages(), exam.read_review()) == (["1001", "1002"], [("1003", "", "absent")])


def test_answers_that_are_moved_to_the_right_students_row_leave_the_wrong_one(make_exam):
    exam = make_exam(roster=ROSTER, versions=1)
    exam.grade("student,1,2", "1001,0.1245,", "1002,0.3,0.42", "1003,,")
    exam.grade("student,1,2", "1001,0.3,0.42", "1002,0.1245,", "1003,,")
    assert exam.read_scores() == {"1001": "2", "1002": "1", "1003": ""}


@pytest.mark.parametrize("order", [1, -1])
def test_unrelated_files_that_disagree_are_unsettled_in_either_order(exam, order):
    for name, row in [("a.csv", f"Ann,A,{CORRECT}"), ("b.csv", "Ann,A,0.7,0.8")][::order]:
        exam.grade(HEADER, row, name=name)
    assert exam.read_scores() == {"Ann": "0?"}
    exam.write_adjustments("answers: {Ann: {1: 0.1245, 2: 0.8}}")
    exam.grade()
    assert exam.read_scores() == {"Ann": "1"}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", [("a.csv", "b.csv"), ("a.csv", "a.csv")])
def test_the_latest_attempt_wins_across_downloads(make_exam, order, names):
    exam = make_exam(versions=2)
    header = f"name,id,submitted,attempt,1: [{exam.set.id}/A1] Q,1.0,2: [{exam.set.id}/B1] Q,1.0"
    rows = ["Ann,7,2027-01-05 10:00:00 UTC,1,0.9,0,,", "Ann,7,2027-01-06 10:00:00 UTC,2,,,0.1245,1"]
    for name, row in zip(names, rows[::order], strict=True):
        results = exam.grade(header, row, name=name)
    assert [(s.score, s.out_of, s.version) for s in results.students] == [(1, 1, "B")]


def inject_rename_failure(patch, failure_index, error):
    rename, calls = os.replace, iter(range(10**6))

    def replace_or_raise(source, target):
        if next(calls) == failure_index:
            raise error
        rename(source, target)

    patch.setattr(Path, "replace", replace_or_raise)


@pytest.mark.parametrize("seed", range(8))
def test_any_batches_order_and_interruptions_end_with_the_marks_of_one_run(make_exam, seed):
    random, ids = Random(seed), [f"10{n:02}" for n in range(12)]
    roster = "name,id\n" + "\n".join(f"Student {id},{id}" for id in ids)
    exam = make_exam(roster=roster if seed % 2 else None, versions=1)
    # Each answer with its points: right, a known mistake, wrong, blank and unreadable.
    first = {"0.1245": 1, "0.0863": 0, "0.7777": 0, "": 0, "?": 0}
    second = {"0.4200": 2, "0.5118": 0, "0.9": 0}
    answers = {
        id: [random.choices([*first], [6, 1, 1, 1, 1])[0], random.choices([*second], [4, 1, 1])[0]]
        for id in ids
    }
    expected = {id: f"{first[a] + second[b]}{'?' * (a == '?')}" for id, (a, b) in answers.items()}
    rows = [f"{id},{a},{b}" for id, (a, b) in answers.items()]
    exam.grade("student,1,2", *rows, name="all.csv", out=exam.directory / "whole")

    # Some students' answers are divided between two files.
    for id in random.sample(ids, 3):
        rows.remove(f"{id},{answers[id][0]},{answers[id][1]}")
        rows += [f"{id},{answers[id][0]},", f"{id},,{answers[id][1]}"]
    random.shuffle(rows)
    cuts = [0, *sorted(random.sample(range(1, len(rows)), 4)), len(rows)]
    batches = [rows[start:end] for start, end in pairwise(cuts)]
    for index, batch in enumerate([*batches, random.choice(batches)]):
        name = random.choice(["download.csv", f"batch-{index}.csv"])
        if index:
            before = exam.read_scores()
            error = random.choice([KeyboardInterrupt(), PermissionError(13, "In use")])
            with pytest.MonkeyPatch.context() as patch:
                inject_rename_failure(patch, random.randrange(3), error)
                try:
                    exam.grade("student,1,2", *batch, name=name)
                except KeyboardInterrupt, QuizgenError:
                    assert exam.read_scores() == before
        exam.grade("student,1,2", *batch, name=name)
    assert exam.read_scores() == expected
    whole, batched = (
        sorted((path / "marks.csv").read_text("utf-8-sig").splitlines())
        for path in (exam.directory / "whole", exam.results_directory)
    )
    assert (batched, exam.list_pages()) == (whole, ids)
