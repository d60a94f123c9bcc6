"""The assignment of a solution's steps to the parts as hints, and the exposure of mistakes."""

import io
from types import SimpleNamespace

import pytest

import quizgen
from quizgen.bank import load_bank
from quizgen.drill.pacing import UNIQUE, assign_stages, build_hints, measure_exposure
from quizgen.drill.problems import ProblemSource
from quizgen.kinds import load_exercises
from quizgen.model.blocks import Step
from quizgen.presentation import build_question


def build_stub_question(refs, steps):
    """In `steps`, a letter answers that part, `-` answers none, and `~` is a remark."""
    parts = [SimpleNamespace(part=SimpleNamespace(ref=ref)) for ref in refs]
    solution = [Step("" if mark == "~" else "Title", [], mark.strip("-~")) for mark in steps]
    return SimpleNamespace(parts=parts, steps=solution)


@pytest.mark.parametrize(
    ("refs", "steps", "expected"),
    [
        pytest.param([""], "~--~", [([0, 1], True)], id="remarks are no hints"),
        pytest.param("ab", "-a-b-", [([0, 1], True), ([2, 3], True)], id="in order"),
        pytest.param("ab", "-ba", [([0, 2], True), ([1], True)], id="out of order"),
        pytest.param("ab", "-b", [([0], False), ([1], True)], id="no step of its own"),
        pytest.param("ab", "", [([], False), ([], True)], id="no solution"),
    ],
)
def test_hints_never_answer_a_later_part(refs, steps, expected):
    assert assign_stages(build_stub_question(refs, steps)) == expected


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_part_answered_in_one_step_gets_a_reminder_first(write_bank, language):
    path = write_bank(f"title: T\nlanguage: {language}\nexercises: [{{id: x, kind: gain-steps}}]")
    (exercise,) = load_bank(path).exercises
    hints = build_hints(ProblemSource("1").sample_problem(exercise).question, exercise.say)
    assert [bool(reminder) for reminder, _ in hints] == [True] * 5


@pytest.mark.parametrize("bank", [bank.name for bank in quizgen.banks()])
def test_no_first_hint_in_the_terminal_ends_a_part(bank):
    for exercise in load_bank(bank).exercises:
        output = io.StringIO()
        answers = io.StringIO("hint\nshow\n" * 20)
        quizgen.practice(
            bank, only=exercise.spec.id, count=1, seed=1, answers=answers, output=output
        )
        replies = output.getvalue().split("> hint\n")[1:]
        assert replies
        for reply in replies:
            hint, separator, _ = reply.partition("> show\n")
            assert separator, exercise.spec.id
            assert "Answer:" not in hint, exercise.spec.id


POWER = """
title: Large slips
exercises:
  - id: power
    kind: formula
    variables: {a: 4000..9000}
    prompt: Take {{ a }}.
    parts:
      - id: p
        prompt: Multiply it by 4.
        answer: a * 4
        mistakes: {power: {answer: a^4 / 7, feedback: Multiply.}}
      - id: q
        prompt: Add 1.
        answer: p + 1
        mistakes: {minus: {answer: p - 1, feedback: Add.}}
"""


def test_a_mistake_with_more_digits_than_a_float_holds_is_exposed(generate_quizset):
    quizset = generate_quizset(POWER)
    question = build_question(load_exercises(quizset)["power"], quizset.versions[0].problems[0])
    assert measure_exposure(question) == {"power": UNIQUE, "minus": UNIQUE}
