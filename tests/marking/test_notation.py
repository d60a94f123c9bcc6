"""An answer is marked as the printed question asks for it."""

import json
import operator
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from msgspec.structs import replace

from quizgen import check


@pytest.fixture
def generate_formula(generate_quizset):
    def generate(prompt, answer, places=1, **keys):
        exercise = {"id": "x", "kind": "formula", "prompt": prompt, "answer": answer}
        exercises = [exercise | {"places": places} | keys]
        return generate_quizset(
            f"title: Test\nexercises: {json.dumps(exercises, ensure_ascii=False)}"
        )

    return generate


def calculate_rss(values):
    return sum((value - Fraction(sum(values), len(values))) ** 2 for value in values)


def calculate_summed_gini(labels):
    return len(labels) - Fraction(sum(n * n for n in Counter(labels).values()), len(labels))


def assert_best_partitions_are_correct(quizset, problem, rows, goes_left, calculate_cost):
    values = sorted({x for x, _ in rows})
    midpoints = [(low + high) / 2 for low, high in pairwise(values)]
    nearby = [value + step for value in values for step in (-0.001, 0, 0.001)]
    costs = {}
    for threshold in (round(value, 6) for value in midpoints + nearby):
        sides = [[y for x, y in rows if goes_left(x, threshold) == left] for left in (True, False)]
        costs[threshold] = sum(map(calculate_cost, sides)) if all(sides) else float("inf")
    accepted = [t for t in costs if check(quizset, problem.parts[0].id, t).verdict == "correct"]
    assert accepted == [t for t, cost in costs.items() if cost == min(costs.values())]


@pytest.mark.parametrize("ties", ["no", "yes"])
@pytest.mark.parametrize(
    ("prompt", "goes_left"), [("", operator.lt), (", prompt: Find s for x ≤ s.", operator.le)]
)
def test_a_regression_threshold_gives_the_best_partition(generate_quizset, ties, prompt, goes_left):
    quizset = generate_quizset(
        f"{{id: r, kind: regression-split, ask: best, ties: {ties}{prompt}}}", versions=8
    )
    for (problem,) in (version.problems for version in quizset.versions):
        rows = list(zip(*problem.data["columns"], strict=True))
        assert_best_partitions_are_correct(quizset, problem, rows, goes_left, calculate_rss)


@pytest.mark.parametrize("ties", ["no", "yes"])
def test_a_classification_threshold_gives_the_best_partition(generate_quizset, ties):
    quizset = generate_quizset(
        f"{{id: t, kind: threshold, measure: gini, ties: {ties}}}", versions=8
    )
    assert "≤" in quizset.wording["table-kinds.how.threshold"]
    for (problem,) in (version.problems for version in quizset.versions):
        table = problem.data["table"]
        rows = list(zip(table["attributes"][0]["cells"], table["target"]["cells"], strict=True))
        assert_best_partitions_are_correct(
            quizset, problem, rows, operator.le, calculate_summed_gini
        )


def test_a_stored_question_that_printed_no_operator_accepts_both_neighbours(generate_quizset):
    quizset = generate_quizset(
        "{id: t, kind: threshold, table: ['X,Y', '1,a', '2,a', '4,b', '5,b']}"
    )
    wording = quizset.wording | {"table-kinds.how.threshold": "Give the midpoint."}
    assert check(quizset, "A1a", "4").score == 0
    assert [check(replace(quizset, wording=wording), "A1a", t).score for t in "245"] == [1, 1, 0]


def test_a_count_must_be_exact(generate_formula, generate_quizset):
    leaves = generate_formula("How many leaves has depth {{ d }}?", "2^d", 0, variables={"d": 3})
    scores = [check(leaves, "A1", t).score for t in ("8", "8.0", "2^3", "7.5", "8.04", "8.4")]
    assert scores == [1, 1, 1, 0, 0, 0]
    errors = generate_quizset("{id: e, kind: training-error, ask: count}")
    key = errors.versions[0].problems[0].parts[0].answer.value
    assert [check(errors, "A1", key + step).score for step in (0, 0.3, -0.3)] == [1, 0, 0]


def test_a_real_number_at_zero_places_is_rounded(generate_formula, generate_quizset):
    assert check(generate_formula("Divide 23 by 3.", "23 / 3", 0), "A1", "7.5").score == 1
    assert (
        check(
            generate_quizset("{id: e, kind: entropy, split: '4,4', places: 0}"), "A1", "0.99"
        ).score
        == 1
    )
    variables = {"a": "1..40"}
    half = generate_formula("Halve {{ a }}.", "a / 2", 0, variables=variables, require="a != 3")
    key = half.versions[0].problems[0].parts[0].answer.rounded
    assert check(half, "A1", f"{key}.2").score == 1


@pytest.mark.parametrize(
    ("prompt", "answer", "accepted_texts", "rejected_texts"),
    [
        ("What percentage is that?", "75", ["75%", "75 %", "75", "75 percent"], ["0.75", "7500%"]),
        ("What percentage is that?", "1/2", ["0.5%"], ["50%"]),
        ("Find the probability, as a percentage.", "1/2", ["0.5%"], ["50%"]),
        ("Find the accuracy (%).", "75", ["75%"], ["0.75%"]),
        ("¿Qué porcentaje acierta?", "75", ["75%", "75 por ciento"], ["0.75"]),
        ("Find the share.", "3/8", ["37.5%", "0.375"], ["0.375%"]),
        ("Of the rows, 20% are wrong. Find the share.", "3/8", ["37.5%"], ["0.375%"]),
        ("Give the percentage as a decimal.", "3/8", ["37.5%"], ["0.375%"]),
        ("Give a share, not as a percentage.", "3/8", ["37.5%"], ["0.375%"]),
        ("A sum grows by 5%. By what factor?", "1.05", ["105%"], ["1.05%"]),
        ("The table has percentages. How many rows has it?", "8", ["8 rows"], ["8%"]),
        ("How many days is it?", "3.5", ["3.5 days", "3½ Days.", "3.5 (day)"], ["3.5 bits"]),
        ("It took 2 weeks. How many days is it?", "14", ["14 days"], ["14 weeks", "14 took"]),
        ("Stays last 2 days and 5 days. Find the mean.", "3.5", ["3.5 days"], ["3.5 weeks"]),
        ("It goes 9 km in 2 hours. Find its speed in km/h.", "4.5", ["4.5km/h"], ["4.5 km"]),
        ("Find the area in m².", "4.5", ["4.5 m²", "4.5 m2"], ["4.5 m"]),
        ("How many leaves has the stump?", "1", ["1 leaf", "1 leaves"], ["1 stump"]),
        ("¿Cuántos días predice?", "3.5", ["3,5 días", "3.5 dias"], ["3.5 semanas"]),
        ("Find the entropy in nats.", "1/2", ["0.5 nats"], ["0.5 bits"]),
        ("Divide 16 by 9.", "16/9", ["1 7/9", "1 and 7/9"], ["17/9", "1 7"]),
        ("Divide -16 by 9.", "-16/9", ["-1 7/9", "−1 7⁄9"], ["-1 + 7/9"]),
    ],
)
def test_percent_signs_units_and_mixed_numbers_are_read_as_asked(
    generate_formula, prompt, answer, accepted_texts, rejected_texts
):
    quizset = generate_formula(prompt, answer, 3)
    assert [
        response_text
        for response_text in accepted_texts + rejected_texts
        if check(quizset, "A1", response_text).score
    ] == accepted_texts
