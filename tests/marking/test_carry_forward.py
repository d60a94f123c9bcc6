"""Carried credit. Expected values are calculated here from the rows or counts."""

from collections import Counter
from math import log, log2
from pathlib import Path

import pytest
from msgspec.structs import replace

from quizgen import check
from quizgen.bank import load_bank
from quizgen.generation.sets import generate_set
from quizgen.kinds import load_exercises
from quizgen.marking.marker import mark_problem
from quizgen.model.stored import Option

BANKS = sorted((Path(__file__).parents[2] / "banks").glob("*.yaml"))
HEADER = ("Sky", "Wind", "Heat", "Play")
ROWS = [
    row.split()
    for row in (
        *("sun low 1 no", "sun high 2 no", "sun low 3 no", "rain low 4 yes"),
        *("rain high 6 no", "rain low 7 yes", "fog high 9 yes", "fog low 2 yes"),
    )
]
TABLE = "table: [" + ", ".join(f"'{','.join(row)}'" for row in (HEADER, *ROWS)) + "]"
REGRESSION = "{id: r, kind: regression-split, places: 2, ask: [%s], data: {%s}}"
AGES = "Age: [1, 2, 3, 5, 8], Cost: [1, 2, 6, 10, 14]"
STEPS = "{id: s, kind: gain-steps, split: '%s'}"
FORMULA = """
title: Test
exercises:
  - id: f
    kind: formula
    variables: {tp: 6, fp: 2, fn: 4}
    prompt: There are {{ tp }} true positives, {{ fp }} false positives and {{ fn }} misses.
    parts:
      - id: p
        prompt: Precision
        answer: tp / (tp + fp)
        max: 1
        mistakes: {odds: {answer: tp / fp, feedback: Those are odds.}}
      - {id: r, prompt: Recall, answer: tp / (tp + fn)}
      - {id: f1, prompt: F1, answer: 2 * p * r / (p + r)}
"""


def calculate_entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def calculate_gain(get_branch):
    branches = [[r[-1] for r in ROWS if get_branch(r) == b] for b in set(map(get_branch, ROWS))]
    remainder = sum(len(labels) * calculate_entropy(labels) for labels in branches) / len(ROWS)
    return calculate_entropy([row[-1] for row in ROWS]) - remainder


def mark_responses(quizset, *responses):
    """Mark the first problem. None leaves a part unanswered."""
    problem = quizset.versions[0].problems[0]
    texts = {
        part.id: f"{value:.{part.places}f}" if isinstance(value, float) else value
        for part, value in zip(problem.parts, responses, strict=False)
        if value is not None
    }
    return list(mark_problem(load_exercises(quizset)[problem.exercise], problem, texts).values())


def is_last_carried(quizset, *responses):
    mark = mark_responses(quizset, *responses)[-1]
    return mark.carried and mark.score == 1


def test_a_gain_follows_the_chosen_attribute(generate_quizset):
    quizset = generate_quizset(f"{{id: r, kind: root, gains: best, {TABLE}}}")
    wind_gain = calculate_gain(lambda row: row[1])
    assert is_last_carried(quizset, "Wind", wind_gain)
    assert is_last_carried(quizset, "Row", 1.0)  # every row is a pure branch
    for root in ("Sky", "Heat", "Wind, Heat", None):
        assert mark_responses(quizset, root, wind_gain)[-1].score == 0


def test_a_root_follows_the_highest_of_the_students_gains(generate_quizset):
    quizset = generate_quizset(f"{{id: r, kind: root, gains: all, {TABLE}}}")
    assert is_last_carried(quizset, 0.3, 0.8, 0.2, "Wind")
    assert not is_last_carried(quizset, 0.3, 0.8, 0.2, "Heat")
    assert not is_last_carried(quizset, 0.3, 7.0, 0.2, "Wind")
    assert not is_last_carried(quizset, 0.5, 0.5, 0.5, "Wind")


@pytest.mark.parametrize("threshold", [1, 1.5, 2, 2.9, 4, 4.5, 8.99])
def test_a_gain_follows_the_chosen_threshold(generate_quizset, threshold):
    quizset = generate_quizset(f"{{id: t, kind: threshold, attribute: Heat, {TABLE}}}")
    gain = calculate_gain(lambda row: int(row[2]) <= threshold)
    assert is_last_carried(quizset, str(threshold), gain)


@pytest.mark.parametrize("threshold", ["0", "9", "100"])
def test_nothing_follows_a_threshold_that_splits_nothing(generate_quizset, threshold):
    quizset = generate_quizset(f"{{id: t, kind: threshold, attribute: Heat, {TABLE}}}")
    assert mark_responses(quizset, threshold, 0.0)[-1].score == 0


def test_an_rss_and_its_reduction_follow_the_chosen_threshold(generate_quizset):
    quizset = generate_quizset(REGRESSION % ("best, rss, reduction", AGES))
    # Age < 3 leaves 1, 2 and 6, 10, 14, with RSS 0.5 + 32. All five rows have 119.2.
    assert [m.score for m in mark_responses(quizset, "3", "32.5", "86.7")] == [0, 1, 1]
    assert is_last_carried(quizset, "3", None, "86.7")
    assert [m.score for m in mark_responses(quizset, "1", "119.2")] == [0, 0]
    assert not is_last_carried(quizset, "4", "500", "-380.8")


def test_a_prediction_follows_the_side_of_the_students_own_threshold(generate_quizset):
    quizset = generate_quizset(REGRESSION % ("best, prediction", AGES))
    (case,) = quizset.versions[0].problems[0].data["case"]
    for threshold in (1.2, 1.5, 1.8, 2.2, 2.5, 3, 6, 6.5, 7):
        rows = zip((1, 2, 3, 5, 8), (1, 2, 6, 10, 14), strict=True)
        leaf = [cost for age, cost in rows if (age < threshold) == (case < threshold)]
        assert mark_responses(quizset, str(threshold), sum(leaf) / len(leaf))[-1].score == 1


def test_an_rss_follows_a_split_chosen_among_predictors(generate_quizset):
    quizset = generate_quizset(REGRESSION % ("best, rss", f"Size: [5, 1, 4, 2, 3], {AGES}"))
    columns = {"Size": (5, 1, 4, 2, 3), "Age": (1, 2, 3, 5, 8)}
    for option in quizset.versions[0].problems[0].parts[0].options:
        name, threshold = option.text.split(" < ")
        rows = list(zip(columns[name], (1, 2, 6, 10, 14), strict=True))
        sides = [[y for x, y in rows if (x < float(threshold)) == left] for left in (True, False)]
        rss = sum((y - sum(side) / len(side)) ** 2 for side in sides for y in side)
        mark = mark_responses(quizset, option.label, rss)[-1]
        assert (mark.score, mark.carried) == (1, not option.correct)


def test_pruning_follows_the_chosen_link_and_subtree(generate_quizset):
    tree = (
        "{rss: 100, children: [{rss: 40, children: [{rss: 10}, {rss: 22}]},"
        " {rss: 30, children: [{rss: 5}, {rss: 12}]}]}"
    )
    ask_option = "ask: [link, alpha, next-alpha, subtree, score]"
    quizset = generate_quizset(
        f"{{id: p, kind: pruning, cost: rss, alpha: 10, {ask_option}, tree: {tree}}}"
    )
    assert is_last_carried(quizset, "t3", "13")  # 30 - (5 + 12); t2 is weakest, at 8
    assert is_last_carried(quizset, "t3", None, "8")
    assert is_last_carried(quizset, None, None, None, "t3, t2", "90")  # 40 + 30 + 2 * 10
    assert not is_last_carried(quizset, "t4", "0")  # a leaf
    assert not is_last_carried(quizset, None, None, None, "t2", "50")  # not a subtree


@pytest.mark.parametrize("style", ["numeric", "choice"])
def test_a_tree_follows_the_chosen_root(generate_quizset, style):
    rows = ["p,u,no", "p,v,no", "p,u,no", "q,u,yes", "q,v,no", "q,u,yes", "r,v,no", "q,u,yes"]
    quizset = generate_quizset(
        f"{{id: g, kind: grow-tree, table: {['A,B,Y', *rows]}}}", style=style
    )
    problem = quizset.versions[0].problems[0]
    exercise = load_exercises(quizset)["g"]
    assert problem.parts[0].accepted == (("A",),)
    # With B at the root, the v rows are all "no", and the u rows are split by A.
    responses = []
    for path, _, row in exercise._get_queries(exercise.load_data(problem)).values():
        _, value, label = rows[row].split(",")
        responses.append(("B", "A" if value == "u" else label, label)[len(path)])
    root, *others = mark_responses(quizset, *responses)
    assert root.score == 0
    assert [mark.score for mark in others] == [1] * len(others)
    assert any(mark.carried for mark in others)
    assert not any(mark.carried for mark in mark_responses(quizset, "A", *responses[1:]))


def test_a_class_follows_the_chosen_leaf(generate_quizset):
    table = "table: ['A,Y', 'p,no', 'q,yes']"
    quizset = generate_quizset(f"{{id: t, kind: trace, case: {{A: p}}, {table}}}")
    assert is_last_carried(quizset, "2", "yes")
    assert mark_responses(quizset, "1", "yes")[-1].score == 0


def replace_options(quizset, *numbers):
    """Return the set with its last parts offering (a) one of `numbers` and (b) the key."""
    (version,) = quizset.versions
    (problem,) = version.problems
    parts = list(problem.parts)
    for index, number in enumerate(numbers, len(parts) - len(numbers)):
        key = parts[index].answer.rounded
        options = Option("a", f"{number:.4f}", False, None), Option("b", key, True, None)
        parts[index] = replace(parts[index], options=options)
    problem = replace(problem, parts=tuple(parts))
    return replace(quizset, versions=(replace(version, problems=(problem,)),))


def test_an_option_follows_the_numbers_picked_before_it(generate_quizset):
    steps = generate_quizset(STEPS % "7,1|2,3", style="choice")
    quizset = replace_options(steps, 0.9, 0.5, 0.63, 0.55, 0.35)  # 8/13 * 0.5 + 5/13 * 0.63
    assert [mark.score for mark in mark_responses(quizset, *"aaaaa")] == [0, 0, 0, 1, 1]
    assert [mark.score for mark in mark_responses(quizset, *"bbbaa")] == [1, 1, 1, 0, 0]


def test_an_option_follows_the_attribute_or_threshold_picked_before_it(generate_quizset):
    root = generate_quizset(f"{{id: r, kind: root, gains: best, {TABLE}}}", style="choice")
    assert is_last_carried(replace_options(root, calculate_gain(lambda row: row[1])), "Wind", "a")
    threshold_set = generate_quizset(
        f"{{id: t, kind: threshold, attribute: Heat, {TABLE}}}", style="choice"
    )
    wrong = next(o for o in threshold_set.versions[0].problems[0].parts[0].options if not o.correct)
    gain = calculate_gain(lambda row: int(row[2]) <= float(wrong.text))
    assert is_last_carried(replace_options(threshold_set, gain), wrong.label, "a")


def test_nothing_follows_an_impossible_or_a_repeated_number(generate_quizset):
    quizset = generate_quizset(STEPS % "7,1|2,3")
    assert check(quizset, "A1d", "7", earlier={"b": "7", "c": "7"}).verdict == "wrong"
    assert not is_last_carried(quizset, None, 7.0, 3.0, (8 * 7 + 5 * 3) / 13)
    assert not is_last_carried(quizset, 0.9, 0.3, 0.3, 0.3)
    assert is_last_carried(quizset, 0.9, 0.3, 0.4, (8 * 0.3 + 5 * 0.4) / 13)


def test_a_catalogued_mistake_is_carried_though_impossible_or_repeated(generate_quizset):
    first, second = -calculate_entropy("aaaaaaab"), -calculate_entropy("aabbb")
    assert is_last_carried(
        generate_quizset(STEPS % "7,1|2,3"), None, first, second, (8 * first + 5 * second) / 13
    )
    nats = calculate_entropy("aaaab") * log(2)
    assert is_last_carried(generate_quizset(STEPS % "4,1|1,4"), log(2), nats, nats, nats)


def test_a_formula_part_has_the_same_protection(generate_quizset):
    quizset = generate_quizset(FORMULA)
    assert is_last_carried(quizset, 0.5, 0.6, 0.6 / 1.1)
    assert is_last_carried(quizset, 3.0, 0.6, 3.6 / 3.6)  # the author's mistake, above `max`
    assert not is_last_carried(quizset, 2.0, 0.6, 2.4 / 2.6)
    assert not is_last_carried(quizset, 0.3, 0.3, 0.3)


@pytest.mark.parametrize("style", ["numeric", "choice"])
@pytest.mark.parametrize("bank", BANKS, ids=lambda path: path.stem)
def test_one_constant_in_every_box_earns_no_carried_credit(bank, style):
    quizset = generate_set(load_bank(bank, style), "1", [None] * 6).quizset
    exercises = load_exercises(quizset)
    problems = [p for version in quizset.versions for p in version.problems if len(p.parts) > 1]
    for problem in problems:
        for constant in ("0", "1", "0.5", "2", "5", "7", "-1"):
            responses = {part.id: constant for part in problem.parts}
            marks = mark_problem(exercises[problem.exercise], problem, responses)
            assert not any(mark.carried for mark in marks.values()), (problem.id, constant)
