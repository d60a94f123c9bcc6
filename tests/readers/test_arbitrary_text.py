"""For any input text, a parser returns a value or raises QuizgenError."""

import json
import math
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import quizgen
from quizgen import QuizgenError
from quizgen.bank import load_bank
from quizgen.generation.sampling import ProblemSampler
from quizgen.marking.names import parse_names
from quizgen.marking.numbers import parse_number
from quizgen.maths.expression import ExpressionNode, parse_expression
from quizgen.maths.impurity import format_split, parse_split
from quizgen.maths.seeded_random import SeededRandom
from quizgen.presentation import build_question

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=250,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
PIECES = [
    *"0123456789.,+-*/^()[]|;%=<> \t\n_e−²½√٣\u202c\x00$",
    *("1e999", "9" * 30, "..", " step ", "log", "log2", "ln", "sqrt", "nan", "inf", " or ", "not "),
    *("a", "bits", "entropy", "4,1", "2,3"),
]
TEXT = st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@seeded
@given(TEXT)
def test_an_expression_is_a_tree_or_an_error(text):
    with suppress(QuizgenError):
        assert isinstance(parse_expression(text), ExpressionNode)


@seeded
@given(TEXT | st.from_regex(r"\[?\d{1,3}([,|/ ;]\d{1,3}){1,5}\]?", fullmatch=True))
def test_a_split_is_a_table_of_counts_or_an_error(text):
    with suppress(QuizgenError):
        split = parse_split(text)
        assert len({len(counts) for counts in split}) == 1
        assert parse_split(format_split(split)) == split


@seeded
@given(TEXT)
def test_an_answer_is_a_finite_number_or_unreadable(text):
    number = parse_number(text, 0.1245, 4)
    assert number is None or math.isfinite(number.value)
    verdict = quizgen.check(split="4,1|2,3", answer=text).verdict
    assert (verdict == "unreadable") == (number is None)


@seeded
@given(TEXT)
def test_names_are_known_ones_or_unreadable(text):
    assert set(parse_names(text, ["a", "ln", "4,1"]) or ()) <= {"a", "ln", "4,1"}


@seeded
@given(st.sampled_from(["variable", "answer", "prompt", "table"]), TEXT)
def test_a_formula_exercise_is_generated_or_refused_with_its_line(write_exercise_bank, field, text):
    values = {"variable": "1..9", "answer": "a", "prompt": "Q", "table": "A\nB"} | {field: text}
    keys = "variables: {{a: {variable}}}\nanswer: {answer}\nprompt: {prompt}\ntable: {table}"
    path = write_exercise_bank(
        keys.format(**{key: json.dumps(value) for key, value in values.items()})
    )
    try:
        (exercise,) = load_bank(path).exercises
        assert build_question(
            exercise, ProblemSampler(exercise).sample_problem(SeededRandom(1))
        ).parts
    except QuizgenError as error:
        assert str(error).startswith("bank.yaml:")
