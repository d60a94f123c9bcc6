import pytest

from quizgen import QuizgenError
from quizgen.marking.marker import mark_problem
from quizgen.text.printer import render_plain

ONE_CORRECT = """
prompt: Which?
choices:
  - right: Yes
  - wrong: No
    feedback: Think again.
    mistake: hasty
  - wrong: 0.10
  - wrong: Maybe
  - wrong: Never
"""


def list_option_texts(problem):
    return [option.text for option in problem.parts[0].options]


def mark_selection(exercise, problem, *selected_texts):
    labels = [option.label for option in problem.parts[0].options if option.text in selected_texts]
    return mark_problem(exercise, problem, {"A1": ", ".join(labels)})["A1"]


def test_every_option_is_printed_verbatim_and_the_right_one_moves(sample_exercise):
    _, *problems = sample_exercise(ONE_CORRECT, "choice", 40)
    assert all(
        sorted(list_option_texts(p)) == ["0.10", "Maybe", "Never", "No", "Yes"] for p in problems
    )
    assert {list_option_texts(problem).index("Yes") for problem in problems} == {0, 1, 2, 3, 4}


def test_options_limits_the_wrong_ones_and_shuffle_can_be_turned_off(sample_exercise):
    _, *problems = sample_exercise(f"{ONE_CORRECT}options: 2\nshuffle: false", "choice", 40)
    assert {tuple(list_option_texts(p)) for p in problems} == {
        ("Yes", wrong) for wrong in ("No", "0.10", "Maybe", "Never")
    }


def test_a_wrong_option_gets_its_feedback(sample_exercise):
    sample = sample_exercise(ONE_CORRECT, "choice")
    assert [mark_selection(*sample, text).verdict for text in ("Yes", "No", "Maybe")] == [
        *("correct", "mistake", "wrong")
    ]
    assert render_plain(mark_selection(*sample, "No").feedback) == "Think again."


def test_with_several_right_options_all_and_only_those_are_needed(sample_exercise):
    sample = sample_exercise(f"{ONE_CORRECT}  - right: Also", "choice")
    selections = [("Yes", "Also"), ("Yes",), ("Yes", "Also", "Never")]
    assert [
        mark_selection(*sample, *selection).verdict == "correct" for selection in selections
    ] == [True, False, False]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ("[wrong: A, wrong: B]", "No option is right"),
        ("[right: A, wrong: A]", "there twice"),
        ("[right: A, {feedback: B}]", "Begin each option"),
        ("[right: A, B]", "Begin each option"),
        ("[right: A, wrong: '{{ n }}']", "no variables"),
    ],
)
def test_a_faulty_list_of_options_is_refused(sample_exercise, choices, message):
    with pytest.raises(QuizgenError, match=rf"bank\.yaml:6: .*{message}"):
        sample_exercise(f"prompt: Q\nchoices: {choices}", "choice")


@pytest.mark.parametrize("label", ["right", "wrong"])
@pytest.mark.parametrize(
    "text",
    [
        *("None of the above.", "ALL OF THESE!", "Both", "*Neither* of them"),
        *("None of the other answers is correct", "The answer is not among the options above"),
        *(
            "Ninguna de las anteriores",
            "Todas las respuestas son correctas.",
            "Ambas",
            "Ningún otro",
        ),
    ],
)
def test_a_catch_all_option_is_always_printed_last(sample_exercise, text, label):
    other = "wrong" if label == "right" else "right"
    choices = f"[wrong: One, {label}: '{text}', {other}: Two, wrong: Three, wrong: Four]"
    _, *problems = sample_exercise(f"prompt: Q\noptions: 3\nchoices: {choices}", "choice", 12)
    assert {list_option_texts(problem)[-1] for problem in problems} == {text.replace("*", "")}
    assert len({list_option_texts(problem)[0] for problem in problems}) > 1


@pytest.mark.parametrize(
    "text", ["All classes are equally likely.", "None of the children is pure.", "Ambos hijos"]
)
def test_an_option_that_only_begins_like_a_catch_all_is_shuffled(sample_exercise, text):
    choices = f"[wrong: One, wrong: Two, right: '{text}']"
    _, *problems = sample_exercise(f"prompt: Q\nchoices: {choices}", "choice", 20)
    assert {list_option_texts(problem).index(text) for problem in problems} == {0, 1, 2}


@pytest.mark.parametrize("text", ["Both (a) and (b)", "A and C only.", "a y b son correctas"])
def test_options_keep_their_order_if_one_cites_the_letters_of_others(sample_exercise, text):
    choices = f"[wrong: One, wrong: Two, wrong: Three, right: '{text}']"
    _, *problems = sample_exercise(f"prompt: Q\nchoices: {choices}", "choice", 8)
    assert {tuple(list_option_texts(problem)) for problem in problems} == {
        ("One", "Two", "Three", text)
    }
