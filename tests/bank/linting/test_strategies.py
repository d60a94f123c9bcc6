import math
from random import Random

import pytest

import quizgen
from quizgen.bank.linting.strategies import find_winning_strategy
from quizgen.model.stored import NumericValue, Option, Part


def build_part(texts, random, *, is_numeric=True):
    """A choice part whose key is `texts[0]`, with its options shuffled."""
    shuffled = random.sample(texts, len(texts))
    options = tuple(
        Option(label, text, text == texts[0], None)
        for label, text in zip("abcd", shuffled, strict=True)
    )
    answer = NumericValue(float(texts[0]), texts[0], texts[0]) if is_numeric else None
    return Part(
        quantity="x", type="choice", base="2", places=4, points=1, answer=answer, options=options
    )


def build_numeric_parts(count, transform, seed=0):
    """Parts with four random values. With `transform`, the second is computed from the key."""
    random, parts = Random(seed), []
    while len(parts) < count:
        values = [random.uniform(0.01, 0.99) for _ in range(4)]
        values[1] = transform(values[0]) if transform else values[1]
        texts = [f"{value:.4f}" for value in values]
        if len(set(texts)) == 4:
            parts.append(build_part(texts, random))
    return parts


@pytest.mark.parametrize(
    ("transform", "description"),
    [
        (lambda key: key / 2, "times 1/2"),
        (lambda key: key * 2, "divided by 1/2"),
        (lambda key: key * math.log(2), "times ln 2"),
        (lambda key: key * math.log10(2), "times log10 2"),
        (lambda key: 1 - key, "complement"),
        (lambda key: key + 0.002, "two closest"),
    ],
)
def test_a_relation_to_the_key_is_named(transform, description):
    assert description in find_winning_strategy(build_numeric_parts(200, transform)).description


@pytest.mark.parametrize("count", [1, 3, 10, 30, 100])
def test_random_options_have_no_winning_strategy(count):
    for seed in range(30):
        assert find_winning_strategy(build_numeric_parts(count, None, seed)) is None


def test_a_key_that_shares_most_words_is_named():
    random, texts = Random(0), ["red big cat", "tan big cat", "red wee cat", "red big dog"]
    parts = [build_part(texts, random, is_numeric=False) for _ in range(20)]
    description = "the option that shares most words with the others"
    assert find_winning_strategy(parts) == (description, 1, 0.25, True)


@pytest.mark.parametrize(("question_count", "finding_count"), [(1, 0), (3, 0), (10, 1)])
def test_fixed_questions_are_checked_together(write_bank, question_count, finding_count):
    choices = "[right: The careful and complete one, wrong: Ab, wrong: Cde, wrong: Fghi]"
    exercises = [
        f"{{id: q{index}, kind: choice, prompt: Q{index}, choices: {choices}}}"
        for index in range(question_count)
    ]
    findings = quizgen.lint(write_bank(*exercises)).findings
    assert len(findings) == finding_count
    assert all("the longest option on 100%" in finding.message for finding in findings)
