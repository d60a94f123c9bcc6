"""Grading in memory, in one process or in several."""

import multiprocessing

import pytest

from quizgen import QuizgenError
from quizgen.api.integrity import load_set
from quizgen.api.results import grade_files
from quizgen.grading import grade_sources
from quizgen.grading.response_files import create_source
from quizgen.grading.store import GradingState, ResponseStore, load_state
from quizgen.model.responses import Response, Responses
from quizgen.readers.sources import InputFile
from quizgen.rendering.output import MemoryOutput


def test_the_core_grades_responses_in_memory_and_respects_a_readers_doubt(make_exam):
    quizset = make_exam().set
    store = ResponseStore(set_id=quizset.id)
    for name, doubt in (("Ann", ""), ("Bo", "Two bubbles are filled.")):
        responses = Responses([Response(name, "A1", "0.1245", "page 1", doubt=doubt)])
        results, store = grade_sources(
            quizset, [create_source(responses, name)], GradingState(store)
        )
    assert [(s.score, s.provisional_score) for s in results.students] == [(1, None), (None, 0)]
    assert results.review[0].message.startswith("Two bubbles")


def create_sheet(exam, *rows, name="answers.csv"):
    return InputFile.from_text(name, "\n".join([exam.header, *rows]))


def test_files_in_memory_give_the_results_that_files_on_disk_do(exam):
    rows = f"Ann,A,{exam.correct_cells}", "Bo,B,0.0863,?"
    exam.grade(exam.header, *rows, solutions=True)
    output, name = MemoryOutput(), str((exam.directory / "answers.csv").resolve())
    grade_files(
        load_set(exam.set_directory), [create_sheet(exam, *rows, name=name)], output, solutions=True
    )
    paths = (path for path in exam.results_directory.rglob("[!.]*") if path.is_file())
    assert output.files == {
        path.relative_to(exam.results_directory).as_posix(): path.read_bytes() for path in paths
    }


def test_a_later_run_continues_from_the_files_of_an_earlier_one(exam):
    first, second = MemoryOutput(), MemoryOutput()
    export = InputFile.from_text("export.csv", "Name,Quiz\nAnn,\nBo,\n")
    sheet = create_sheet(exam, f"Ann,A,{exam.correct_cells}")
    graded = grade_files(exam.set, [sheet], first, gradebook=export, column="Quiz")
    state = load_state(exam.set, lambda name: InputFile(name, first.files[name]))
    assert state == graded.state
    late_sheet = create_sheet(exam, "Bo,B,0.1245,0.42", name="late.csv")
    adjustments = InputFile.from_text("adjustments.yaml", "drop: [1]")
    grade_files(exam.set, [late_sheet], second, state, adjustments=adjustments, gradebook=export)
    assert second.files["gradebook.csv"] == b"Name,Quiz\nAnn,7\nBo,2\n"


def test_an_invalid_adjustment_has_a_code_a_line_and_a_key_path(exam):
    adjustments = InputFile.from_text("mine.yaml", "drop: [1]\nmarks:\n  Anne: {1: 1}")
    with pytest.raises(QuizgenError) as caught:
        grade_files(
            exam.set, [create_sheet(exam, "Ann,A,1")], MemoryOutput(), adjustments=adjustments
        )
    assert [(d.code, d.file, d.line, d.key_path) for d in caught.value.diagnostics] == [
        ("unknown-student", "mine.yaml", 3, ("marks", "Anne"))
    ]


def test_spawned_workers_give_the_files_that_one_process_does(exam, monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none: "spawn")
    sheet = create_sheet(exam, *(f"S{n},{'AB'[n % 2]},0.0863,0.42,0.{n}" for n in range(50)))
    adjustments = InputFile.from_text("a.yaml", "marks: {S49: {1: 0.5}}\ntolerance: {3a: 0.5}")
    outputs = {1: MemoryOutput(), 2: MemoryOutput()}
    for workers, output in outputs.items():
        grade_files(
            exam.set, [sheet], output, adjustments=adjustments, solutions=True, workers=workers
        )
    assert outputs[1].files == outputs[2].files
    assert b"S49,3.5,8" in outputs[2].files["grades.csv"]
