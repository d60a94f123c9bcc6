import random

import pytest

from quizgen import check, solve
from quizgen.analysis.problems import build_split_problem
from quizgen.marking.answer_types import build_rules
from quizgen.marking.numbers import parse_number
from quizgen.maths.impurity import parse_split
from quizgen.model.rules import find_matching_rules

# What each mistake gives, from an independent 60-digit calculation.
MISTAKES = {
    "2,0|1,2": {
        "unweighted-mean": "0.5118",
        "unweighted-sum": "0.0527",
        "remainder-as-gain": "0.5510",
        "parent-as-gain": "0.9710",
        "natural-log": "0.2911",
        "log10": "0.1264",
        "error-rate": "0.2000",
        "gini": "0.2133",
        "parent-denominator": "0.1635",
        "parent-proportions": "0.0000",
        "sign": "-0.4200",
        "truncation": "0.4199",
        "swapped-weights": "0.6036",
        "pure-as-one": "0.0200",
        "pure-count": "1.0000",
    },
    "7,1|2,3": {
        "unweighted-mean": "0.1332",
        "unweighted-sum": "-0.6240",
        "remainder-as-gain": "0.7079",
        "parent-as-gain": "0.8905",
        "natural-log": "0.1265",
        "log10": "0.0550",
        "error-rate": "0.0769",
        "gini": "0.1068",
        "parent-denominator": "0.0718",
        "parent-proportions": "0.0000",
        "sign": "-0.1825",
        "swapped-weights": "0.0839",
    },
    "3,1|2,0|1,3": {
        "unweighted-mean": "0.4301",
        "unweighted-sum": "-0.6516",
        "remainder-as-gain": "0.6490",
        "parent-as-gain": "0.9710",
        "natural-log": "0.2231",
        "log10": "0.0969",
        "error-rate": "0.2000",
        "gini": "0.1800",
        "parent-denominator": "0.1954",
        "parent-proportions": "0.0000",
        "sign": "-0.3219",
        "pure-as-one": "0.1219",
        "pure-count": "1.0000",
    },
    "6,1,0|1,2,2": {
        "unweighted-mean": "0.3276",
        "unweighted-sum": "-0.7292",
        "remainder-as-gain": "0.9793",
        "parent-as-gain": "1.3844",
        "natural-log": "0.2808",
        "log10": "0.1220",
        "error-rate": "0.0833",
        "gini": "0.1599",
        "parent-denominator": "0.4350",
        "parent-proportions": "0.0000",
        "sign": "-0.4052",
        "truncation": "0.4051",
        "swapped-weights": "0.2501",
    },
}

RESPONSES = [
    ("4,1|2,3", "0.1245", "correct", [], {}),
    ("4,1|2,3", "0,1245", "correct", [], {}),
    ("4,1|2,3", ".1245", "correct", [], {}),
    ("4,1|2,3", "0.124511", "correct", [], {}),
    ("4,1|2,3", "1.245e-1", "correct", [], {}),
    ("4,1|2,3", "0.1245 bits", "correct", [], {}),
    ("4,1|2,3", "IG = 0.1245", "correct", [], {}),
    ("4,1|2,3", "0.1245\u202c", "correct", [], {}),
    ("2,0|1,2", "0.42", "correct", [], {}),
    ("2,0|1,2", "21/50", "correct", [], {}),
    ("2,0|1,2", "42%", "correct", [], {}),
    ("3,1|2,0|1,3", "log2(5) - 2", "correct", [], {}),
    ("2,3|8,12", "0", "correct", [], {}),
    ("2,3|8,12", "-0.0000", "correct", [], {}),
    ("4,0|0,4", "1,000", "correct", [], {}),
    ("4,1|2,3", "0.125", "imprecise", [], {}),
    ("4,1|2,3", "0.12", "imprecise", [], {}),
    ("4,1|2,3", "0.1246", "mistake", ["early-rounding"], {}),
    ("2,0|1,2", "0.4199", "mistake", ["truncation"], {}),
    ("2,0|1,2", "0.5118", "mistake", ["unweighted-mean"], {}),
    ("2,0|1,2", "0.512", "mistake", ["unweighted-mean"], {}),
    ("2,0|1,2", "0.2911", "mistake", ["natural-log"], {}),
    ("2,0|1,2", "\u22120.42", "mistake", ["sign"], {}),
    ("2,0|1,2", "0.3548", "mistake", ["natural-log", "unweighted-mean"], {}),
    ("3,1|2,0|1,3", "0.098", "mistake", ["early-rounding", "log10"], {}),
    ("3,1|2,0|1,3", "0.098", "mistake", ["early-rounding"], {"base": "10", "places": 3}),
    ("4,1|2,3", "0.5432", "wrong", [], {}),
    ("4,1|2,3", "7.5", "wrong", [], {}),
    ("4,1|2,3", "", "unreadable", [], {}),
    ("4,1|2,3", "nan", "unreadable", [], {}),
    ("4,1|2,3", "1_0", "unreadable", [], {}),
    ("4,1|2,3", "9^9^9", "unreadable", [], {}),
    ("4,1|2,3", "0.12 or 0.13", "unreadable", [], {}),
    ("4,1|2,3", "0.1.245", "unreadable", [], {}),
    ("7,1|2,3", "0.18255", "correct", [], {}),
    ("1,2|7,1", "0.200", "imprecise", [], {}),
    ("1,2|7,1", "0.2", "imprecise", [], {}),
    ("4,1|2,3", "entropy(6,4)", "unreadable", [], {}),
]


@pytest.mark.parametrize(
    ("split", "mistake", "value"),
    [(s, m, v) for s, values in MISTAKES.items() for m, v in values.items()],
)
def test_each_mistake_is_named_from_its_value(split, mistake, value):
    result = check(split=split, answer=value)
    assert result.verdict == "mistake"
    assert mistake in result.mistakes
    assert solve(split).gain.rounded not in result.feedback


@pytest.mark.parametrize(("split", "response_text", "verdict", "mistakes", "options"), RESPONSES)
def test_responses_get_their_verdicts(split, response_text, verdict, mistakes, options):
    result = check(split=split, answer=response_text, **options)
    assert result.verdict == verdict
    assert set(mistakes) <= set(result.mistakes)


@pytest.mark.parametrize(
    "response_text",
    [
        "≈ 0.1245",
        " 0.1245. ",
        "+0.1245",
        "12,45 %",
        "０.１２４５",
        "0.1245bits",
        "H(S) - H(S|A) = 0.1245",
        "0.97095 - 0.84644",
        "(6 − 3 log₂ 3)/10",
        "(6 - 3*log(3, 2))/10",
        "0.6 - 0.3*ln(3)/ln(2)",
        "1.245 × 10⁻¹",
        "'0.1245",
        "0.97095 - 0.84644 = 0.12451",
        "gain: 0.1245",
        "0.12450000",
        "0·1245",
        "0.1245…",
        "0.6-0.3 log₂3",
        "0.6-0.3*ln3/ln2",
        "1.245 x 10^-1",
    ],
)
def test_other_ways_to_type_the_key_are_correct(response_text):
    assert check(split="4,1|2,3", answer=response_text).verdict == "correct"


@pytest.mark.parametrize(
    "response_text",
    [
        "inf",
        "1e999",
        "1/0",
        "log2(-1)",
        "x = 0.12 or x = 0.1245",
        "0.12 0.1245",
        "0,12,45",
        "(" * 300,
        "__import__('os')",
        "0x10",
        "> 0.1",
        "(-8)^0.5",
        "1" * 5000,
    ],
)
def test_what_is_not_one_number_is_unreadable(response_text):
    assert check(split="4,1|2,3", answer=response_text).verdict == "unreadable"


@pytest.mark.parametrize(
    ("response_text", "score"),
    [("0.42", 1), ("0.4199", 0.5), ("0.5118", 0), ("0.3548", 0), ("0.9", 0)],
)
def test_scores_follow_the_verdict(response_text, score):
    assert check(split="2,0|1,2", answer=response_text).score == score


def test_a_fraction_counts_as_full_precision():
    assert check(split="4,1|2,3", answer="0.125").verdict == "imprecise"
    assert check(split="4,1|2,3", answer="1/8").verdict != "imprecise"


def test_feedback_explains_impossible_values_short_answers_and_commas():
    assert "above the parent" in check(split="4,1|2,3", answer="7.5").feedback
    assert "never negative" in check(split="4,1|2,3", answer="-7.5").feedback
    assert "looks like" in check(split="2,0|1,2", answer="0.51").feedback
    assert "looks like" not in check(split="2,0|1,2", answer="0.5118").feedback
    assert "1,000 was read as 1" in check(split="4,0|0,4", answer="1,000").feedback


@pytest.mark.parametrize(
    "split", ["2,0|1,2", "7,1|2,3", "3,1|2,0|1,3", "6,1,0|1,2,2", "9,0,4|0,7,0"]
)
def test_few_random_answers_are_given_a_mistakes_name(split):
    exercise, problem = build_split_problem(parse_split(split), "gain", "entropy", "2", 4)
    rules = list(build_rules(exercise, problem, problem.parts[0]))
    answers = [f"{n / 10_000:.4f}" for n in random.Random(1).sample(range(10_000), 3000)]
    diagnosed = [
        a for a in answers if find_matching_rules(rules, parse_number(a, 0, 4))[0].mistakes
    ]
    assert 0 < len(diagnosed) <= 0.02 * len(answers)
