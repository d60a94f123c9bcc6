import re
from collections import Counter

import pytest

from quizgen.errors import QuizgenError
from quizgen.model.blocks import Text
from quizgen.text.catalog import load_section
from quizgen.text.printer import render_plain

CUSTOM = """kind: statements, statements: [{text: 2 is even, correct: yes, why: It is twice 1.},
      {text: 3 is even, correct: no}, {text: 4 is even, correct: yes},
      {text: 5 is even, correct: no}, {text: 7 is even, correct: no}]"""


def find_correct_option(question, is_true):
    """Read the printed question as a candidate would."""
    lines = [render_plain(block).partition(". ") for block in question.blocks[1:]]
    true = {numeral for numeral, _, text in lines if is_true(text)}
    *listed, last = question.parts[0].options
    for option in listed:
        text = render_plain(option.text)
        if true == set(() if text.startswith("None") else re.findall(r"\bI+\b", text)):
            return option
    return last


def test_the_key_lists_just_the_true_statements_and_is_equally_often_in_each_position(make_harness):
    true = {
        render_plain(Text(v))
        for key, v in load_section("statements").items()
        if key.endswith(".right")
    }
    positions = Counter()
    for question in make_harness("kind: statements").build_questions(500):
        (key,) = (option for option in question.parts[0].options if option.correct)
        assert key == find_correct_option(question, true.__contains__)
        positions[key.label] += 1
    assert sorted(positions) == list("abcde")
    assert all(70 < count < 130 for count in positions.values())


def test_an_authors_statements_replace_the_pool(make_harness):
    for question in make_harness(CUSTOM).build_questions(8):
        assert find_correct_option(question, lambda text: int(text[0]) % 2 == 0).correct


def test_topics_narrow_the_pool(make_harness):
    samples = make_harness("kind: statements, topics: pruning").sample_data(20)
    assert {fact.partition(".")[0] for data in samples for fact in data.facts} == {"pruning"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("topics: [prunning]", "Did you mean 'pruning'"),
        ("statements: [{text: A, correct: yes}]", "needs three statements"),
        ("statements: [{text: A, correct: yes}, {text: A, correct: no}]", "there twice"),
        ("statements: [{text: 'Is {{ x }} even?', correct: yes}]", r"bank.yaml:3: .*no variables"),
    ],
)
def test_an_invalid_exercise_is_refused(make_harness, options, message):
    with pytest.raises(QuizgenError, match=message):
        make_harness(f"kind: statements, {options}")
