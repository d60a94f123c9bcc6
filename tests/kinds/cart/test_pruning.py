from fractions import Fraction

import pytest

from quizgen.errors import QuizgenError
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

# As leaves, t1 = (t2, t3) costs 100, t2 = (t4, t5) 40 and t3 = (t6, t7) 30. The leaves cost 46.
RSS = """kind: pruning, places: 2, tree: {rss: 100, children: [
      {rss: 40, children: [{rss: 10}, {rss: 12}]}, {rss: 30, children: [{rss: 11}, {rss: 13}]}]}"""
# Errors: t1 20, t2 2, t3 8, t4 1, t5 3.
COUNTS = """kind: pruning, tree: {children: [
      {counts: [22, 2]}, {children: [{counts: [5, 1]}, {counts: [3, 17]}]}]}"""
EVERYTHING = "ask: [link, alpha, next-alpha, subtree, score]"


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        (f"{RSS}, cost: rss, alpha: 10", ["t3", "6.00", "18.00", "t3, t4, t5", "82.00"]),
        (f"{RSS}, cost: mse, cases: 8, alpha: 3", ["t3", "0.75", "2.25", "t2, t3", "14.75"]),
        (f"{COUNTS}, cost: errors, alpha: 11", ["t3", "4.0000", "10.0000", "t1", "31.0000"]),
        (
            f"{COUNTS}, cost: error-rate, alpha: 0.05",
            ["t3", "0.0800", "0.2000", "t2, t4, t5", "0.2700"],
        ),
    ],
)
def test_each_cost_gives_the_keys_worked_by_hand(make_harness, options, keys):
    (question,) = make_harness(f"{options}, {EVERYTHING}").build_questions(1)
    assert [render_plain(part.answer) for part in question.parts] == keys


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        ("errors", "number of"),
        ("error-rate", "error rate"),
        ("rss", "RSS"),
        ("mse", "mean squared"),
    ],
)
def test_the_question_says_which_cost_is_meant(make_harness, cost, words):
    (question,) = make_harness(f"kind: pruning, cost: {cost}").build_questions(1)
    assert words in render_plain(question.blocks[-1]).partition("Here")[2]


@pytest.mark.parametrize(
    ("options", "response_text", "mistake"),
    [
        (f"{RSS}, cost: rss, ask: alpha", "3", "divided-by-leaves"),
        (f"{RSS}, cost: rss, ask: link", "t2", "strongest-link"),
        (f"{RSS}, cost: rss, ask: score, alpha: 10", "72", "counted-splits"),
        (f"{RSS}, cost: rss, ask: subtree, alpha: 10", "T7 t6, t5 and t4", "no-penalty"),
        (f"{COUNTS}, cost: error-rate, ask: alpha", "4", "total-for-mean"),
        (f"{COUNTS}, cost: errors, ask: alpha", "0.08", "mean-for-total"),
        (f"{COUNTS}, cost: errors, ask: next-alpha", "7", "not-recomputed"),
    ],
)
def test_mistakes_are_named(make_harness, options, response_text, mistake):
    assert mistake in make_harness(options).mark_responses(response_text)[0].mistakes


def test_the_picture_follows_the_decimal_comma(make_harness):
    harness = make_harness(f"{RSS.replace('100', '100.5')}, cost: rss")
    harness.exercise.say = MessageCatalog(decimal_comma=True)
    assert "RSS 100,5" in harness.build_questions(1)[0].blocks[1].alt


def test_at_a_links_own_alpha_both_subtrees_are_right(make_harness):
    tied = make_harness(f"{RSS}, cost: rss, ask: subtree, alpha: 6")
    assert [tied.mark_responses(t)[0].score for t in ("t3,t4,t5", "t4,t5,t6,t7", "t2,t3")] == [
        1,
        1,
        0,
    ]


@pytest.mark.parametrize("ask", ["link", "subtree"])
def test_ties_are_drawn_only_on_request(make_harness, ask):
    for tie in (False, True):
        problems = make_harness(f"kind: pruning, ask: {ask}, ties: {tie}").sample_problems(15)
        assert {len(problem.parts[0].accepted) > 1 for problem in problems} == {tie}


def test_options_are_real_subtrees_that_come_from_the_listed_mistakes(make_harness):
    harness = make_harness(f"{RSS}, cost: rss, ask: subtree, style: choice, options: 5, alpha: 10")
    listed = make_harness("kind: pruning, ask: subtree, style: choice, mistakes: [no-penalty]")
    texts = {option.text for option in harness.sample_problems(1)[0].parts[0].options}
    assert texts == {"t1", "t2, t3", "t3, t4, t5", "t2, t6, t7", "t4, t5, t6, t7"}
    named = {o.mistake for problem in listed.sample_problems(10) for o in problem.parts[0].options}
    assert named == {None, "no-penalty"}


def test_a_drawn_subtree_is_the_one_that_pruning_from_the_leaves_up_finds(make_harness):
    def find_best(node, alpha):
        as_leaf = Fraction(sum(node["counts"]) - max(node["counts"]), cases) + alpha, 1
        children = [find_best(child, alpha) for child in node.get("children", ())]
        return min(as_leaf, tuple(map(sum, zip(*children, strict=True)))) if children else as_leaf

    harness = make_harness("kind: pruning, cost: error-rate, leaves: 3..8, ask: [subtree, score]")
    for problem in harness.sample_problems(60):
        cases, (subtree, score) = problem.data["cases"], problem.parts
        actual = Fraction(score.answer.exact), len(subtree.accepted[0])
        assert actual == find_best(problem.data["tree"], Fraction(str(problem.data["alpha"])))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (f"{RSS}, cost: errors", "Add `cost: rss`"),
        (f"{RSS}, cost: mse", "Add `cases`"),
        (f"{RSS.replace('100', '60')}, cost: rss", "below its children's total, 70"),
        (f"{COUNTS}, cost: rss", "every node needs `rss`"),
        (f"{COUNTS}, cases: 60", "add up to 50"),
        (f"{COUNTS.replace('22, 2', '6, 5')}, ask: next-alpha", "two steps or more"),
        (COUNTS.replace("5, 1", "5, 1, 1"), "for 2 classes"),
        ("kind: pruning, tree: {counts: [1, 2]}", "3 to 10 leaves"),
        ("kind: pruning, alpha: 2", "Add one of them to `ask`"),
        ("kind: pruning, cases: 10", "at least 20 cases"),
    ],
)
def test_an_invalid_exercise_is_refused_with_its_line(make_harness, options, message):
    with pytest.raises(QuizgenError, match=rf"bank.yaml:\d.*{message}"):
        make_harness(options)
