import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from quizgen.errors import QuizgenError
from quizgen.kinds.cart.regression_data import find_rules
from quizgen.text.printer import render_plain

KIND = "kind: regression-split, places: 2"
# Split at 4, the means are 3 and 12, and the RSS is 14 + 8. Before the split it is 119.2.
ROWS = f"{KIND}, data: {{x: [1, 2, 3, 5, 8], y: [1, 2, 6, 10, 14]}}"


def test_best_splits_agree_with_scikit_learn_on_1000_draws(make_harness):
    for predictors in (1, 3):
        harness = make_harness(
            f"{KIND}, ask: [best, prediction], rows: 4..8, predictors: {predictors}"
        )
        for data in harness.sample_data(500):
            *x, y = data.columns
            model = DecisionTreeRegressor(max_depth=1).fit(np.transpose(x), y)
            tree, (rule,) = model.tree_, find_rules(data)
            before, *after = tree.impurity * tree.n_node_samples
            assert (rule.attribute, rule.threshold) == (tree.feature[0], tree.threshold[0])
            keys = [
                harness.exercise.compute_key(data, ref)
                for ref in ("rss", "reduction", "prediction")
            ]
            expected = [sum(after), before - sum(after), model.predict([data.case])[0]]
            assert list(map(float, keys)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("response_text", "mistakes"),
    [
        ("22", ()),
        ("8.67", ("variances-summed",)),  # 14/3 + 8/2
        ("15", ("variances-summed",)),  # 14/2 + 8/1
        ("11.6", ("weighted-rss",)),
        ("4.4", ("mse-as-rss",)),
        ("10", ("absolute-residuals",)),
        ("119.2", ("parent-rss",)),
        ("97.2", ("reduction-as-rss",)),
        ("14", ("one-child",)),
    ],
)
def test_an_rss_is_marked_with_the_mistake_that_explains_it(make_harness, response_text, mistakes):
    (mark,) = make_harness(f"{ROWS}, threshold: 4").mark_responses(response_text)
    assert (mark.verdict, mark.mistakes) == ("mistake" if mistakes else "correct", mistakes)


@pytest.mark.parametrize(
    ("response_text", "score"), [("3", 0), ("4", 1), ("5", 1), ("2.9", 0), ("6", 0)]
)
def test_a_threshold_is_marked_by_the_partition_that_it_makes(make_harness, response_text, score):
    assert make_harness(f"{ROWS}, ask: best").mark_responses(response_text)[0].score == score


def test_later_parts_earn_credit_for_following_a_wrong_threshold(make_harness):
    marks = make_harness(f"{ROWS}, ask: [best, rss, reduction]").mark_responses(
        "2.5", "32.5", "86.7"
    )
    assert [(m.score, m.carried) for m in marks] == [(0, False), (1, True), (1, True)]


def test_either_of_two_tied_thresholds_is_right(make_harness):
    tied = make_harness(f"{KIND}, ask: best, data: {{x: [1, 2, 3, 4], y: [0.1, 0.3, 0.3, 0.1]}}")
    assert [
        tied.mark_responses(response_text)[0].score for response_text in ("1.5", "2.5", "3.5")
    ] == [1, 0, 1]


def test_ties_are_drawn_on_request_and_only_one_of_them_is_offered(make_harness):
    tied = make_harness(f"{KIND}, ask: best, ties: yes, style: choice")
    for problem in tied.sample_problems(5):
        (part,) = problem.parts
        thresholds = [float(option.text.split("<")[1]) for option in part.options]
        assert len(part.intervals) > 1
        inside = [
            any(low < threshold < high for low, high in part.intervals) for threshold in thresholds
        ]
        assert inside == [option.correct for option in part.options]
        assert sum(inside) == 1


def test_a_value_on_the_given_threshold_goes_right(make_harness):
    (question,) = make_harness(f"{ROWS}, threshold: 5").build_questions(1)
    assert "x < 5" in render_plain(question.blocks[-1])
    assert question.parts[0].answer == "22.00"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (ROWS, "Say where to split"),
        (f"{ROWS}, threshold: 1", "one side of the split with no rows"),
        (f"{ROWS}, threshold: 4, ask: best", "Remove one or the other"),
        (f"{KIND}, ask: best, data: {{x: [1, 2, 3], y: [1, 2]}}", "2 values, and 'x' has 3"),
        (f"{KIND}, ask: best, data: {{x: [1, 1, 1], y: [1, 2, 3]}}", "all the same"),
        (f"{KIND}, ask: best, data: {{}}", "then the response"),
        (f"{KIND}, x: 1..3", "different values of x"),
        (f"{KIND}, columns: [Age]", "Give 2 names"),
        (f"{KIND}, ties: yes", "Add `best`"),
        (f"{KIND}, mistakes: [one-chlid]", "Did you mean 'one-child'"),
    ],
)
def test_an_invalid_exercise_is_refused_with_its_line(make_harness, options, message):
    with pytest.raises(QuizgenError, match=f"bank.yaml:3.*{message}"):
        make_harness(options)


def test_the_key_does_not_offer_the_lower_neighbour_as_a_strict_threshold(make_harness):
    harness = make_harness(f"{ROWS}, ask: best")
    (data,) = harness.sample_data(1)
    (part,) = harness.exercise.parts(data)
    assert (
        render_plain(harness.exercise.answer(data, part)) == "any threshold above 3 and at most 5"
    )
