"""Questions from finance and physics, against the same calculations with `math`."""

import math
import re
from pathlib import Path

import pytest

import quizgen
from quizgen.errors import QuizgenError
from quizgen.marking.marker import mark_problem
from quizgen.text.printer import render_plain

MONTHLY = """
    places: 2
    variables: {deposit: 1000..20000 step 500, rate: 1.25..6 step 0.25, years: 2..12}
    prompt: You save {{ deposit }} at {{ rate }}% for {{ years }} years, compounded monthly.
    answer: deposit * (1 + rate/1200)^(12 years)
    steps: Work out {{ deposit }} times {{ 1 + rate/1200 }} to the power {{ 12 years }}.
"""
THROW = """
    places: 2
    variables: {v: 5..40, angle: 15..75 step 5}
    prompt: A ball is thrown at {{ v }} m/s and {{ angle }} degrees.
    parts:
      - {id: t, prompt: Find its time in the air., answer: 2 × v × sin(angle * pi/180) ÷ 9.81}
      - {id: x, prompt: Find its range., answer: v t cos(angle * pi/180)}
"""


def compute_key(sample_exercise, formula):
    _, problem = sample_exercise(f"prompt: Q\nplaces: 8\nanswer: {formula}")
    return problem.parts[0].answer


def test_recomputing_the_printed_steps_gives_the_printed_key(sample_exercise):
    exercise, *problems = sample_exercise(MONTHLY, count=25)
    for problem in problems:
        (step,) = exercise.solution(exercise.Data(**problem.data), problem.parts)
        numbers = re.findall(r"[0-9]+(?:\.[0-9]+)?", render_plain(step.blocks[0]))
        deposit, growth, months = map(float, numbers)
        assert f"{deposit * growth**months:.2f}" == problem.parts[0].answer.rounded


def test_a_wrong_time_of_flight_is_carried_into_the_range(sample_exercise):
    exercise, *problems = sample_exercise(THROW, count=5)
    for problem in problems:
        v, angle = problem.data["values"]["v"], math.radians(problem.data["values"]["angle"])
        assert problem.parts[1].answer.value == pytest.approx(v**2 * math.sin(2 * angle) / 9.81)
        responses = {"A1a": "20", "A1b": f"{20 * v * math.cos(angle):.2f}"}
        assert [mark.score for mark in mark_problem(exercise, problem, responses).values()] == [
            0,
            1,
        ]


@pytest.mark.parametrize(
    ("formula", "exact"),
    [
        ("sin(pi/6)", "1/2"),
        ("sin(pi)", "0"),
        ("tan(pi/4)", "1"),
        ("acos(-0.1 - 0.2 - 0.7) / pi", "1"),
        ("asin(1/2) * 180/pi + atan(1) * 180/pi", "75"),
        ("sqrt(2) * sqrt(8) / 7", "4/7"),
        ("2¹⁰ − 10⁻¹", "10239/10"),
    ],
)
def test_a_key_that_is_a_fraction_is_found_to_be_one(sample_exercise, formula, exact):
    assert compute_key(sample_exercise, formula).exact == exact


@pytest.mark.parametrize(
    ("formula", "cause"),
    [("tan(pi/2)", "divides by zero"), ("asin(2)", "beyond -1 to 1"), ("sin(1e90)", "an angle")],
)
def test_trigonometry_with_no_value_is_an_error(sample_exercise, formula, cause):
    with pytest.raises(QuizgenError, match=cause):
        compute_key(sample_exercise, formula)


def test_semicolons_separate_a_list_of_decimal_commas(write_course_bank):
    path = write_course_bank("""
        title: Notas
        decimal_comma: true
        exercises:
          - {id: x, kind: formula, variables: {w: [[0.1, 0.25]]}, prompt: "{{ w }}", answer: sum(w)}
    """)
    quizgen.generate(path, formats="html", out="set")
    assert "0,1; 0,25" in Path("set/worksheet.html").read_text(encoding="utf-8")
