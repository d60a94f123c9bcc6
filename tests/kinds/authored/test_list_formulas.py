"""Choices and comparisons on lists go item by item, or are refused."""

import json

import pytest

import quizgen
from quizgen import QuizgenError

EXERCISE = """
    variables: {{loss: [[68, 53, 14, 98, 0]], t: [[[1, 0], [0, 4]]], u: 50}}
    derived: {{middling: 10 < loss < 60}}
    prompt: Find it.
    answer: "{}"
"""


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("mean(minimum(loss, u))", (50 + 50 + 14 + 50 + 0) / 5),
        ("sum(maximum(loss - u, 0))", 18 + 3 + 48),
        ("sum(where(loss > u, loss - u, 0))", 18 + 3 + 48),
        ("sum(where(middling, loss, 0))", 53 + 14),
        ("sum(where(loss < 20 or not loss < 90, 1, 0))", 3),
        ("sum(where(loss > 0, loss / loss, 10))", 14),
        ("sum(where(loss > 60, 1, where(loss > 0, 2 * loss / loss, 0)))", 6),
        ("sum(where(t > 0, t * log2(t), 0))", 8),
        ("where(u > 0, 1, 1/0) + minimum(3, 2, 5)", 3),
        ("min(loss) + max(max(loss), u) + min(u, loss[0])", 0 + 98 + 50),
        ("if(all(loss > 0), 1, 2) + sum(if(u > 1, loss, 0)) + all(0 <= loss < 99)", 2 + 233 + 1),
    ],
)
def test_a_formula_on_a_list_has_its_item_by_item_value(sample_exercise, formula, expected):
    _, problem = sample_exercise(EXERCISE.format(formula))
    assert problem.parts[0].answer.value == pytest.approx(expected)


@pytest.mark.parametrize(
    ("formula", "remedy"),
    [
        ("mean(if(loss > u, loss - u, 0))", r"where\(condition, a, b\).*all\("),
        ("if(middling, 1, 0)", r"where\(condition, a, b\)"),
        ("if(t[0] > 0, 1, 0)", r"where\(condition, a, b\)"),
        ("mean(min(loss, u))", r"minimum\(a, b\).*where"),
        ("sum(max(0, sorted(loss) - u))", r"maximum\(a, b\)"),
        ("sum(middling)", r"where\(condition, 1, 0\)"),
        ("any(loss > 90 or loss < 5)", r"where\(condition, 1, 0\)"),
        ("sum(where(loss >= 0, 1 / loss, 0))", "divides by zero"),
        ("sum(where(loss > 0, 1 / t[0], 0))", "different lengths"),
    ],
)
def test_a_formula_without_an_item_by_item_value_is_refused_at_its_line(
    sample_exercise, formula, remedy
):
    with pytest.raises(QuizgenError, match=rf"bank\.yaml:8: .*{remedy}"):
        sample_exercise(EXERCISE.format(formula))


def test_a_stored_set_that_collapses_a_list_still_renders_and_marks(write_exercise_bank, tmp_path):
    bank = write_exercise_bank(EXERCISE.format("max(max(loss), u)"))
    quizgen.generate(bank, out=tmp_path / "new")
    stored = json.loads((tmp_path / "new" / "set.json").read_text("utf-8"))
    stored["exercises"][0]["definition"]["answer"] = "max(loss, u)"
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "set.json").write_text(json.dumps(stored), "utf-8")
    quizgen.render(tmp_path / "old", "html")
    assert quizgen.check(tmp_path / "old", "A1", "98").verdict == "correct"
