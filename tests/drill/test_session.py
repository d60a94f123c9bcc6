"""The drill and the mock exam in a terminal."""

import io
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

import quizgen
from quizgen.bank import load_bank
from quizgen.drill.pacing import DIFFERENT, UNIQUE, measure_exposure
from quizgen.drill.problems import ProblemSource
from quizgen.drill.session import MockExam, PracticeSession
from quizgen.drill.terminal import Prompter, Terminal

BANK = """
title: Week 3 [bold]
exercises:
  - {id: lecture, kind: gain, split: [[2, 0], [1, 2]]}
  - {id: steps, kind: gain-steps, split: [[4, 1], [2, 3]]}
  - {id: even, kind: gain, split: [[4, 1], [2, 3]]}
  - {id: drawn, kind: gain, branches: 2, classes: 2, counts: 1..9}
"""


@pytest.fixture
def bank(write_bank):
    return write_bank(BANK)


def run_practice(bank, *lines, **options):
    output, answers = io.StringIO(), io.StringIO("".join(f"{line}\n" for line in lines))
    progress = quizgen.practice(bank, seed=1, answers=answers, output=output, **options)
    return progress, " ".join(output.getvalue().split())


def calculate_entropy(counts):
    return -sum(c / sum(counts) * math.log2(c / sum(counts)) for c in counts if c)


def test_a_mistake_is_named_and_the_next_problem_targets_it(bank):
    progress, transcript = run_practice(bank, "what", "0.5118", "0.42", "", "quit")
    assert transcript.startswith("Week 3 [bold]")
    first, second = transcript.split("Problem 2")
    assert "could not be read" in first
    assert "A slip:" in first
    # The two fixed splits before it have equal children, where the mistake gives the key.
    assert second.startswith(": Drawn")
    assert "Watch out for your last slip" in second
    assert first.count("Try again") == 1
    assert progress.slips == {"unweighted-mean": 1}
    assert (progress.standings["lecture"].tried, progress.standings["lecture"].right) == (1, 0)


def test_an_unreadable_answer_or_the_calculator_costs_nothing(bank):
    progress, transcript = run_practice(
        bank, "?!", "calc log2(8) / 2", "calc 1/0", "21/50", count=1
    )
    assert "= 1.5" in transcript
    assert "cannot divide by 0" in transcript
    assert progress.standings["lecture"].mastered


def test_hints_come_one_step_at_a_time_in_readable_maths(bank):
    _, first_hint = run_practice(bank, "hint")
    progress, all_hints = run_practice(bank, *["hint"] * 9, count=1)
    assert "log₂" in first_hint
    assert "0.4200" not in first_hint
    assert "Answer: 0.4200" in all_hints
    assert "\\" not in all_hints
    assert progress.standings["lecture"].right == 0


def test_working_on_from_the_answers_shown_is_correct(bank):
    _, transcript = run_practice(
        bank, "show", "show", "show", "show", "0.1246", only="steps", count=1
    )
    assert "Answer: 0.8464" in transcript
    assert "> 0.1246 Correct" in transcript


def test_a_skipped_problem_is_not_counted(bank):
    progress, transcript = run_practice(bank, "skip")
    assert "Problem 2: Steps" in transcript
    assert progress.standings == {}


def test_problems_are_distinct_and_targeted_ones_expose_the_mistake(bank):
    exercise, source = load_bank(bank).exercises[-1], ProblemSource("1")
    items = [source.sample_problem(exercise) for _ in range(10)]
    for _ in range(10):
        items.append(source.sample_for_mistake([exercise], "unweighted-mean", items[-1]))
        split = items[-1].problem.data["split"]
        weighted = sum(sum(child) * calculate_entropy(child) for child in split) / sum(
            map(sum, split)
        )
        assert abs(weighted - sum(map(calculate_entropy, split)) / 2) > 0.0009
    assert len({item.fingerprint for item in items}) == 20


def test_a_mistake_that_gives_the_key_is_not_exposed(bank):
    lecture, _, even, _ = (
        measure_exposure(ProblemSource("1").sample_problem(exercise).question)
        for exercise in load_bank(bank).exercises
    )
    assert (lecture["unweighted-mean"], lecture["truncation"]) == (UNIQUE, DIFFERENT)
    assert "unweighted-mean" not in even


def test_an_exam_holds_feedback_until_the_end(bank):
    progress, transcript = run_practice(
        bank, "eh", "hint", "0.4199", "0.971", exam=True, only="lecture,steps"
    )
    during, after = transcript.split("Marks for problem 1")
    assert during.count("could not be read") == 1
    assert not any(word in during for word in ("slip", "Correct", "0.4200"))
    assert "Answer: 0.4200" in after
    assert "You scored 1.5 out of 6." in after
    assert progress.slips == {"truncation": 1}


def test_an_answer_after_the_time_is_up_does_not_count(bank):
    restricted, output = load_bank(bank).select_exercises_by_id(["lecture", "even"]), io.StringIO()
    prompter = Prompter(Terminal(io.StringIO("0.42\n0.1245\n"), output, False), restricted.catalog)
    items = [ProblemSource("1").sample_problem(exercise) for exercise in restricted.exercises]
    MockExam(items, prompter, clock=iter([0, 0, 50, 50, 61]).__next__).run_exam(minutes=1)
    for text in ("1:00 left", "0:10 left", "Time is up", "You scored 1 out of 2."):
        assert text in output.getvalue()


@pytest.mark.parametrize("name", [bank.name for bank in quizgen.banks()])
def test_every_built_in_exercise_can_be_asked_and_answered(name):
    exercises = load_bank(name).exercises
    _, transcript = run_practice(name, *["skip"] * 200, exam=True, count=None)
    assert f"Marks for problem {len(exercises)}" in transcript
    assert "You scored 0 out of" in transcript
    assert "\\" not in transcript


def test_an_open_answer_is_judged_by_the_student():
    exercises = load_bank("check-your-understanding").exercises
    exercise_id = next(
        exercise
        for exercise in exercises
        if ProblemSource("1").sample_problem(exercise).problem.parts[0].type == "open"
    ).spec.id
    progress, transcript = run_practice(
        "check-your-understanding", "Because.", "eh", "y", only=exercise_id, count=1
    )
    assert "Because. Model answer:" in transcript
    assert progress.standings[exercise_id].right == 1


@pytest.mark.parametrize("options", [{"count": 0}, {"minutes": 0}, {"minutes": math.nan}])
def test_an_invalid_length_is_refused(bank, options):
    with pytest.raises(quizgen.QuizgenError, match=f"{next(iter(options))}.* must be"):
        run_practice(bank, **options)


def test_the_command_survives_an_invalid_byte_and_the_end_of_its_input(bank, run_quizgen):
    strict = {"PYTHONIOENCODING": "utf-8:strict"}
    process = run_quizgen("practice", bank, input=b"\xff\n0.42\n", encoding=None, env=strict)
    assert (process.returncode, process.stderr) == (0, b"")
    assert b"Mastered" in process.stdout


def test_skipped_parts_of_an_exam_are_asked_once_more(bank):
    _, transcript = run_practice(bank, "skip", "0.1245", "0.42", exam=True, only="lecture,even")
    second_pass = transcript.split("Back to what you skipped")[1].split("Marks for")[0]
    assert "Problem 1" in second_pass
    assert "Problem 2" not in second_pass
    assert "You scored 2 out of 2." in transcript


def test_an_exams_marks_repeat_and_solve_the_problems_that_were_reached(bank):
    _, transcript = run_practice(bank, "quit", exam=True, only="lecture,even")
    during, after = transcript.split("Marks for problem 1")
    assert during.split("─")[-1].split(" 6:00")[0] in after
    assert "log₂" in after
    assert "Marks for problem 2" not in after
    assert "Problems not reached: 1." in after


def test_a_short_exam_samples_the_whole_bank_in_its_order(bank):
    exercises = load_bank(bank).exercises
    papers = [
        [exercises.index(t.exercise) for t in ProblemSource(str(n)).sample_exam(exercises, 2)]
        for n in range(8)
    ]
    assert all(first < second for first, second in papers)
    assert {index for paper in papers for index in paper} == {0, 1, 2, 3}


def test_a_choice_asks_for_a_letter_and_a_bare_calc_explains_itself(bank):
    _, transcript = run_practice(bank, "calc", style="choice")
    assert "Type the letter of your answer. > calc Type a calculation after calc" in transcript


@pytest.mark.parametrize("only", ["joint-entropy", "mutual-information", "first-alpha"])
def test_the_first_hint_does_not_reveal_the_answer(only):
    name = "srm" if only == "first-alpha" else "information-theory"
    assert "Answer:" not in run_practice(name, "hint", only=only)[1]
    assert "Answer:" in run_practice(name, *["hint"] * 3, only=only)[1]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("log2(3", "closing bracket"),
        ("3)", "opening bracket"),
        ("sin(1)", "“sin” is unknown"),
        ("2 +", "number is missing"),
        ("ln(-1)", "above 0"),
    ],
)
def test_the_calculator_names_the_error(bank, expression, expected):
    assert expected in run_practice(bank, f"calc {expression}")[1]


def test_concurrent_sessions_on_one_bank_do_not_affect_each_other(bank):
    shared_bank = load_bank(bank)

    def run_session(seed):
        output, responses = io.StringIO(), io.StringIO("0.5118\nhint\nshow\n\n" * 6)
        prompter = Prompter(Terminal(responses, output, False), shared_bank.catalog)
        progress = PracticeSession(shared_bank.exercises, ProblemSource(seed), prompter).run_drill(
            None
        )
        return output.getvalue(), progress

    expected = [run_session("1"), run_session("2")]
    with ThreadPoolExecutor(4) as executor:
        assert list(executor.map(run_session, "1212")) == expected * 2
