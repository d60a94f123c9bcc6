"""A key that is not zero never rounds to zero."""

import pytest

from quizgen import QuizgenError


def list_keys(quizset):
    problems = (problem for version in quizset.versions for problem in version.problems)
    return [part.answer for problem in problems for part in problem.parts if part.answer]


@pytest.mark.parametrize("style", ["numeric", "choice"])
@pytest.mark.parametrize(
    "keys",
    [
        "kind: formula, variables: {p: 0.01..0.9 step 0.01}, prompt: '{{ p }}', answer: p^4",
        "kind: gain, counts: 5..20",
        "kind: entropy, counts: 1..900",
        "kind: gain-steps, counts: 0..30",
        "kind: root, gains: all",
        "kind: pruning, cost: error-rate, cases: 200",
    ],
)
def test_a_draw_whose_key_would_round_to_zero_is_replaced(generate_quizset, keys, style):
    quizset = generate_quizset(f"{{id: x, places: 1, {keys}}}", versions=15, style=style)
    assert all(float(key.rounded) or key.exact == "0" for key in list_keys(quizset))


def test_a_key_that_is_exactly_zero_is_kept(generate_quizset):
    quizset = generate_quizset("{id: x, kind: gain, require: zero-gain}", versions=3)
    assert [key.rounded for key in list_keys(quizset)] == ["0.0000"] * 3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("kind: gain, split: '8,7|9,8'", "1.1e-05.*more places, such as `places: 6`"),
        ("kind: formula, prompt: Find it., answer: 0.1^20", "1e-20.*more places"),
        (
            "kind: formula, variables: {n: 4..5}, prompt: '{{ n }}', answer: 0.01^n",
            "must not round to zero.*more `places`",
        ),
    ],
)
def test_an_exercise_with_only_such_keys_asks_for_more_places(generate_quizset, keys, message):
    with pytest.raises(QuizgenError, match=rf"bank\.yaml:3: .*{message}"):
        generate_quizset(f"{{id: x, {keys}}}")
