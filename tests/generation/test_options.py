import re
from collections import Counter
from decimal import Decimal
from itertools import combinations, pairwise

import pytest
from scipy.stats import entropy

from quizgen import check
from quizgen.bank import load_bank
from quizgen.generation.sets import generate_set
from quizgen.kinds.mistakes import IMPURITY_MISTAKES


def calculate_key(problem):
    split, part = problem.data["split"], problem.parts[0]
    base, total = {"2": 2, "e": None, "10": 10}[part.base], sum(map(sum, split))
    parent = entropy([sum(column) for column in zip(*split, strict=True)], base=base)
    weighted = sum(sum(row) / total * entropy(row, base=base) for row in split)
    return {"entropy": parent, "weighted": weighted, "gain": parent - weighted}[part.quantity]


def list_problems(quizset):
    return [problem for version in quizset.versions for problem in version.problems]


@pytest.mark.parametrize(
    ("exercise", "options"),
    [
        ("kind: gain, counts: 1..9", 4),
        ("kind: gain, branches: 2..5, classes: 2..5, counts: 0..9, base: e", 5),
        ("kind: gain, counts: 0..20, base: 10, answer: 0.02..0.3", 3),
        ("kind: weighted, branches: 2..3, counts: 0..15", 4),
        ("kind: entropy, classes: 2..4, counts: 1..30", 4),
    ],
)
def test_two_thousand_keys_are_right_and_cannot_be_guessed(generate_quizset, exercise, options):
    quizset = generate_quizset(
        f"{{id: x, {exercise}, options: {options}}}", versions=200, count=10, style="choice"
    )
    positions, ranks = Counter(), Counter()
    for problem in list_problems(quizset):
        part, expected = problem.parts[0], calculate_key(problem)
        assert part.answer.value == pytest.approx(expected, abs=1e-12)
        assert abs(float(part.answer.rounded) - expected) <= 0.00005 + 1e-12
        values = sorted(Decimal(option.text) for option in part.options)
        assert len(values) == options
        assert values[0] >= 0
        assert all(high - low >= Decimal("0.0010") for low, high in pairwise(values))
        (correct,) = [option for option in part.options if option.correct]
        assert correct.text == part.answer.rounded
        positions[correct.label] += 1
        ranks[values.index(Decimal(correct.text))] += 1
    for counts in (positions, ranks):
        assert len(counts) == options
        assert all(abs(n / 2000 - 1 / options) < 0.05 for n in counts.values())


def test_a_wrong_option_is_what_its_mistake_gives(generate_quizset):
    quizset = generate_quizset(
        "{id: x, kind: gain, counts: 0..9, answer: 0.05..0.9}", count=150, style="choice"
    )
    filler_count = 0
    for problem in list_problems(quizset):
        for option in problem.parts[0].options:
            filler_count += not (option.correct or option.mistake)
            if len(option.mistakes) == 1:
                result = check(split=problem.data["split"], answer=option.text)
                assert option.mistake in result.mistakes or result.verdict == "imprecise"
                assert check(quizset, problem.id, option.label).mistakes == [option.mistake]
    assert filler_count < 0.55 * 150 * 3


@pytest.mark.parametrize(
    "mistake",
    [
        m.id
        for m in IMPURITY_MISTAKES
        if "entropy" in m.when.get("formula", ["entropy"])
        and "gain" in m.when.get("report", ["gain"])
        and "divisor" not in m.when
    ]
    + ["early-rounding", "truncation"],
)
def test_every_mistake_can_be_offered_and_only_those_listed_are(generate_quizset, mistake):
    base = "e" if mistake == "log2" else "2"
    quizset = generate_quizset(
        f"{{id: x, kind: gain, counts: 0..9, base: {base}, mistakes: [{mistake}]}}",
        count=60,
        style="choice",
    )
    assert {o.mistake for p in list_problems(quizset) for o in p.parts[0].options} == {
        mistake,
        None,
    }


@pytest.mark.parametrize("split", ["2,3|8,12", "4,0|0,4", "5,0|3,0", "3,2|0,0"])
@pytest.mark.parametrize("places", [0, 1, 4, 8])
def test_keys_at_the_ends_still_get_distinct_options(generate_quizset, split, places):
    quizset = generate_quizset(
        f"{{id: x, kind: gain, split: '{split}', places: {places}, options: 8}}",
        versions=5,
        style="choice",
    )
    for problem in list_problems(quizset):
        options = problem.parts[0].options
        assert len({option.text for option in options}) == 8
        assert sum(option.correct for option in options) == 1


def test_no_wrong_option_lies_within_the_tolerance(generate_quizset):
    for problem in list_problems(
        generate_quizset("{id: x, kind: gain, tolerance: 0.02}", count=80, style="choice")
    ):
        part = problem.parts[0]
        assert all(
            o.correct or abs(Decimal(o.text) - Decimal(part.answer.rounded)) > Decimal("0.02")
            for o in part.options
        )


def test_only_one_of_tied_answers_is_an_option(generate_quizset):
    tied = "splits: ['3,1|1,3', '1,3|3,1', '2,2|2,2']"
    for problem in list_problems(
        generate_quizset(
            f"{{id: a, kind: compare, {tied}}}",
            f"{{id: b, kind: rank, {tied}}}",
            versions=8,
            style="choice",
        )
    ):
        texts = {option.text for option in problem.parts[0].options}
        correct = {"Split P", "Split Q", "Split P, Split Q, Split R", "Split Q, Split P, Split R"}
        assert len(texts & correct) == 1


def get_values(part):
    """Return the options as floats in ascending order, and the index of the key among them."""
    values = sorted(float(option.text) for option in part.options)
    return values, values.index(float(part.answer.rounded))


def compute_success_rate(parts, score):
    """Return how often an option with the highest `score(value, others)` is the key."""
    total = 0
    for part in parts:
        values, key_index = get_values(part)
        scores = [score(value, [v for v in values if v != value]) for value in values]
        total += (scores[key_index] == max(scores)) / scores.count(max(scores))
    return total / len(parts)


def contains_near(values, *targets):
    return any(abs(value - target) < 0.0011 for value in values for target in targets)


STRATEGIES = {
    "half offered": lambda v, others: contains_near(others, v / 2),
    "other base offered": lambda v, others: contains_near(others, v * 0.6931, v * 0.30103),
    "complement offered": lambda v, others: contains_near(others, 1 - v),
    "upper complement": lambda v, others: v > 0.5 and contains_near(others, 1 - v),
    "sum of two": lambda v, others: contains_near(map(sum, combinations(others, 2)), v),
    "isolated": lambda v, others: min(abs(v - other) for other in others),
    "far from the mean": lambda v, others: abs(v - sum(others) / len(others)),
    "round": lambda v, others: -len(str(v).removesuffix(".0").partition(".")[2]),
}


@pytest.mark.parametrize(
    ("exercise", "option_count"),
    [
        ("kind: entropy, measure: gini, classes: 3, counts: 2..30, places: 3", 5),
        ("kind: weighted, measure: deviance, counts: 2..20, places: 2", 5),
        ("kind: entropy, classes: 2..4, counts: 1..30", 4),
        ("kind: gain, counts: 0..20", 4),
        ("kind: regression-split, ask: rss, places: 2", 4),
        (
            "kind: formula, prompt: 'Q {{ a }}', variables: {a: 100..9000}, answer: a / 7,"
            " mistakes: {halved: {answer: answer / 2, feedback: F}, sign: -answer}",
            4,
        ),
    ],
)
def test_no_blind_strategy_or_its_inverse_beats_chance(generate_quizset, exercise, option_count):
    quizset = generate_quizset(
        f"{{id: x, {exercise}, options: {option_count}}}", count=600, style="choice"
    )
    parts = [problem.parts[0] for problem in list_problems(quizset)]
    for name, score in STRATEGIES.items():
        for sign in (1, -1):
            rate = compute_success_rate(parts, lambda *args, f=score, s=sign: s * f(*args))
            assert rate < 1 / option_count + 0.1, (name, sign)


def test_the_commonest_mistake_is_offered_on_most_gain_problems(generate_quizset):
    offered_count = 0
    quizset = generate_quizset(
        "{id: x, kind: gain, require: [unequal-sizes]}", count=400, style="choice"
    )
    for problem in list_problems(quizset):
        split = problem.data["split"]
        parent = entropy([sum(column) for column in zip(*split, strict=True)], base=2)
        expected = parent - sum(entropy(row, base=2) for row in split) / len(split)
        for option in problem.parts[0].options:
            if option.mistake == "unweighted-mean":
                assert float(option.text) == pytest.approx(expected, abs=0.00005)
                offered_count += 1
    assert offered_count >= 200


def test_a_multiple_is_labelled_only_where_it_is_a_multiple_of_the_key(generate_quizset):
    exercise = (
        "{id: x, kind: formula, prompt: 'Q {{ a }}', variables: {a: 100..900}, answer: a / 7,"
        " mistakes: {halved: {answer: answer / 2, feedback: F}}}"
    )
    labelled_count = 0
    for problem in list_problems(generate_quizset(exercise, count=200, style="choice")):
        (part,) = problem.parts
        for option in part.options:
            is_half = abs(float(option.text) - part.answer.value / 2) < 0.0001
            assert (option.mistake == "halved") == is_half
            labelled_count += is_half
    assert labelled_count > 35


def test_the_key_takes_every_rank_with_two_decimal_places(generate_quizset):
    exercise = "{id: x, kind: entropy, measure: gini, places: 2, counts: 1..60}"
    parts = [
        problem.parts[0]
        for problem in list_problems(generate_quizset(exercise, count=400, style="choice"))
    ]
    ranks = Counter(get_values(part)[1] for part in parts)
    assert all(70 < ranks[rank] < 130 for rank in range(4))
    assert all(0 <= value <= 0.5 for part in parts for value in get_values(part)[0])


def test_the_right_order_does_not_resemble_the_others_most(generate_quizset):
    score = 0
    for problem in list_problems(
        generate_quizset("{id: x, kind: rank}", count=400, style="choice")
    ):
        options = problem.parts[0].options
        orders = [set(enumerate(option.text.split(", "))) for option in options]
        assert len(set(map(frozenset, orders))) == 4
        shared = [sum(len(order & other) for other in orders) for order in orders]
        key_index = [option.correct for option in options].index(True)
        score += (shared[key_index] == max(shared)) / shared.count(max(shared))
    assert score / 400 < 0.33


def test_the_best_threshold_takes_every_rank(generate_quizset):
    ranks = Counter()
    for problem in list_problems(
        generate_quizset("{id: x, kind: threshold}", count=300, style="choice")
    ):
        options = sorted(problem.parts[0].options, key=lambda option: float(option.text))
        ranks[[option.correct for option in options].index(True)] += 1
    assert max(ranks.values()) < 0.35 * 300


@pytest.mark.parametrize("language", ["en", "es"])
def test_length_and_shared_words_do_not_identify_a_concept_answer(write_course_bank, language):
    path = write_course_bank(
        f"title: T\nlanguage: {language}\nexercises: [{{id: x, kind: concept}}]"
    )
    quizset = generate_set(load_bank(path), "1", [None] * 60, count=14).quizset
    rates = Counter()
    for problem in list_problems(quizset):
        options = problem.parts[0].options
        key_index = [option.correct for option in options].index(True)
        words = [set(re.findall(r"\w+", option.text.lower())) for option in options]
        shared = [
            sum(len(word_set & other) for other in words) - len(word_set) for word_set in words
        ]
        lengths = [len(option.text) for option in options]
        for name, scores in (("shared words", shared), ("length", lengths)):
            for extreme in (min, max):
                best = extreme(scores)
                rates[name, extreme] += (scores[key_index] == best) / scores.count(best) / 840
    assert max(rates.values()) < 0.35


def test_a_node_is_offered_no_type_of_answer_that_the_question_rules_out(generate_quizset):
    exercises = ("{id: a, kind: grow-tree, depth: 2}", "{id: b, kind: grow-tree, ask: splits}")
    for version in generate_quizset(*exercises, versions=10, style="choice").versions:
        nodes, splits = version.problems
        attributes = set(nodes.parts[0].names)
        assert attributes.isdisjoint(option.text for option in nodes.parts[-1].options)
        assert {option.text for option in splits.parts[-1].options} <= set(splits.parts[0].names)


def test_the_root_is_not_offered_as_the_weakest_link_of_a_drawn_tree(generate_quizset):
    for problem in list_problems(
        generate_quizset("{id: x, kind: pruning, ask: link}", count=20, style="choice")
    ):
        texts = [option.text for option in problem.parts[0].options]
        assert len(texts) >= 3
        assert "t1" not in texts


def test_an_attribute_with_two_values_is_no_good_guess_for_the_best_gain_ratio(generate_quizset):
    exercise = (
        "{id: x, kind: root, measure: gain-ratio, columns: 4, attributes: "
        "{Wind: [calm, gale], Bag: [light, heavy], Sky: [sun, cloud, rain], Day: [Fri, Sat, Sun]}}"
    )
    parts = [
        problem.parts[0]
        for problem in list_problems(generate_quizset(exercise, count=300, style="choice"))
    ]
    keys = [option.text for part in parts for option in part.options if option.correct]

    assert (keys.count("Wind") + keys.count("Bag")) / 2 / len(keys) < 0.33
