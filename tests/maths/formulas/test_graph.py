import math
from contextlib import suppress
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.errors import QuizgenError
from quizgen.maths.expression import parse_expression
from quizgen.maths.formulas.graph import FormulaGraph, GraphEvaluator
from quizgen.maths.formulas.numbers import EXACT, FLOAT, flatten_value
from quizgen.model.stored import make_numeric_value
from quizgen.text import latex


def evaluate_formula(text, numbers=FLOAT, base="2"):
    graph = FormulaGraph(base)
    return GraphEvaluator(graph, numbers, {})[graph.add_expression(parse_expression(text), {})]


def compute_formula_key(text, places=4):
    return make_numeric_value(evaluate_formula(text, EXACT).value, places)


VALUES = {
    "2 + 3 * 4 ^ 2": 50,
    "-2^2": -4,
    "if((2 > 0) == (3 > 0), 10, 20)": 10,
    "(1 < 2 < 3 <= 3) + 2 * (1 < 3 < 2) + 4 * ((1 < 3) < 2)": 5,
    "2^3^2": 512,
    "(-2)^3 + (-2)^-2": -7.75,
    "2 sqrt 9": 6,
    "1000 (1 + 0.05/365)^(365*30)": 1000 * math.exp(365 * 30 * math.log1p(0.05 / 365)),
    "log(8) + log(81, 3) + log10(1000) + ln(e)": 11,
    "log2(3) * ln(5) / log10(7)": math.log2(3) * math.log(5) / math.log10(7),
    "log2(log2(5) - 1)": math.log2(math.log2(5) - 1),
    "exp(-1.5) * pi": math.exp(-1.5) * math.pi,
    "1 - (sqrt(2) - sqrt(3))": 1 - math.sqrt(2) + math.sqrt(3),
    "1 / (sqrt(2) * sqrt(5)) + 5^(2/3)": 10**-0.5 + 25 ** (1 / 3),
    "(2^pi)^sqrt(2)": (2**math.pi) ** math.sqrt(2),
    "entropy([9, 5])": -(9 / 14) * math.log2(9 / 14) - (5 / 14) * math.log2(5 / 14),
    "entropy(0.5, 0.25, 0.25, 0)": 1.5,
    "gini([[1, 1], [1, 1]])": 0.75,
    "binomial(52, 5) + factorial(5) + binomial(2, 3)": 2_598_960 + 120,
    "sum([1, 2, 3] * [4, 5, 6]) + product(2, 3) + mean([1, 2])": 39.5,
    "min([3, 1], 2) + max(3, [9, 4]) + size([[1, 2], [3, 4]])": 14,
    "row_totals([[1, 2], [3, 4]])[1] * column_totals([[1, 2], [3, 4]])[0]": 28,
    "transpose([[1, 2], [3, 4]])[0, 1] + sorted([5, 2, 9])[1] + shares([1, 3])[0]": 8.25,
    "floor(0.29 * 100) + ceil(0.07 * 100) + floor(-0.5) + mod(-1, 5)": 29 + 7 - 1 + 4,
    "round(2.5) + round(-2.5) * 10 + round(1.005, 2) + abs(-1)": 3 - 30 + 1.01 + 1,
    "0.1 + 0.2 == 0.3": 1,
    "sqrt(2)^2 == 2 and log2(6) - log2(3) == 1": 1,
    "(1 < 5 < 3) + 2 (1 < 2 <= 2)": 2,
    "sum([1, 0, 4] > 0) + any([0, 1]) + all([0, 1]) + (not 0)": 4,
    "if(0, 1/0, 7) + (1 or 1/0) + (0 and 1/0)": 8,
}


@pytest.mark.parametrize("text", VALUES)
def test_both_number_systems_and_the_exact_form_give_the_value(text):
    exact, expected = compute_formula_key(text), pytest.approx(VALUES[text], rel=1e-11)
    assert evaluate_formula(text) == expected
    assert exact.value == expected
    assert float(sympy.sympify(exact.exact, evaluate=False).evalf(30)) == expected
    latex.validate_latex(exact.latex)


def test_log_and_entropy_use_the_base_of_the_exercise():
    assert evaluate_formula("log(100) + entropy(1, 1)", base="10") == pytest.approx(
        2 + math.log10(2)
    )


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("0.1 + 0.2", "3/10"),
        ("entropy(2, 3) - entropy(8, 12)", "0"),
        ("log2(12)", "2 + log(3, 2)"),
        ("sqrt(1/9) + 8^(1/3)", "7/3"),
        ("log(3) / log(9)", "1/2"),
        ("1.001^1000", "(1001/1000)**1000"),
    ],
)
def test_keys_are_exact_and_tidy(text, form):
    assert compute_formula_key(text).exact == form


def test_an_exact_half_rounds_up_even_when_it_is_hidden_behind_roots():
    assert compute_formula_key("sqrt(0.135) * sqrt(0.135)", 2).rounded == "0.14"
    assert compute_formula_key("0.135 - 1e-40", 2).rounded == "0.13"


@pytest.mark.parametrize("numbers", [FLOAT, EXACT], ids=["float", "exact"])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 / (0.1 + 0.2 - 0.3)", "divides by zero"),
        ("1 / (sqrt(2)^2 - 2)", "divides by zero"),
        ("0^-1", "divides by zero"),
        ("entropy(0, 0)", "divides by zero"),
        ("entropy(-1, 2)", "negative"),
        ("log2(0)", "logarithm of 0"),
        ("sqrt(-4)", "root of a negative"),
        ("9^9^9", "beyond"),
        ("exp(exp(exp(9)))", "beyond"),
        ("1e999", "100 digits"),
        ("factorial(10^9)", "whole number from 0 to 69"),
        ("binomial(10^9, 10^8)", "whole number"),
        ("round(1, 10^9)", "whole number"),
        ("[1, 2][2]", "from 0 to 1"),
        ("[1, 2] + [1, 2, 3]", "different lengths"),
        ("[[1], 2]", "rows of numbers"),
        ("row_totals([1, 2])", "needs a table"),
        ("sqrt(1, 2)", "takes 1 value"),
        ("entrpy(1, 2)", "Did you mean 'entropy'"),
        ("+".join("1" * 400), "operations in a row"),
    ],
)
def test_an_undefined_formula_is_a_clear_error(text, reason, numbers):
    with pytest.raises(QuizgenError, match=reason):
        evaluate_formula(text, numbers)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1 + 1e-12)^(10^12)", math.e),
        ("exp(10^12 * ln(1 + 1e-12))", math.e),
        ("123456789012^(999999/1000003)", 123456789012 ** (999999 / 1000003)),
        ("ln(2^127 - 1) + ln(10^60 + 7)", 127 * math.log(2) + 60 * math.log(10)),
        ("0.5^(10^90)", 0),
    ],
)
def test_values_that_would_stall_simplification_are_evaluated(text, expected):
    assert compute_formula_key(text).value == pytest.approx(expected)


def iterate_formula(start, step, times):
    graph = FormulaGraph()
    node = graph.add_expression(parse_expression(start), {})
    for _ in range(times):
        node = graph.add_expression(parse_expression(step), {"x": node})
    return GraphEvaluator(graph, EXACT, {})[node]


def test_a_form_that_doubles_at_every_step_is_refused():
    with pytest.raises(QuizgenError, match="exact form is longer"):
        iterate_formula("sqrt(2)", "x + 1/x", 60)


def test_a_fraction_that_doubles_its_digits_at_every_step_is_refused():
    with pytest.raises(QuizgenError, match="exact form is longer"):
        iterate_formula("1/3", "3.9 * x * (1 - x)", 40)


def test_a_value_substituted_at_a_node_reaches_every_formula_that_repeats_it():
    graph = FormulaGraph()
    names = {"a": graph.add_input("a")}
    part, total = (
        graph.add_expression(parse_expression(text), names) for text in ("a + 1", "2 * (a + 1) + a")
    )
    assert GraphEvaluator(graph, FLOAT, {names["a"]: 3.0, part: 10.0})[total] == 23


LEAVES = st.sampled_from(["0", "1", "2", "7", "0.3", "1e9", "pi", "[1, 2]", "[[1, 2], [0, 5]]"])
CALLS = st.sampled_from(sorted(FormulaGraph().named_functions))
SIGNS = st.sampled_from(["+", "-", "*", "/", "^", "<", "==", "and", "or"])
FORMULAS = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, SIGNS, inner),
        st.builds("{}({})".format, CALLS, st.lists(inner, min_size=1, max_size=3).map(",".join)),
        st.builds("[{}, {}]".format, inner, inner),
        st.builds("({})[{}]".format, inner, inner),
        st.builds("-{}".format, inner),
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(FORMULAS)
def test_any_formula_gives_finite_numbers_or_a_clear_error(text):
    with suppress(QuizgenError):
        assert all(
            type(cell) is float and math.isfinite(cell)
            for cell in flatten_value(evaluate_formula(text))
        )
    with suppress(QuizgenError):
        assert all(
            type(cell.fraction) is Fraction for cell in flatten_value(evaluate_formula(text, EXACT))
        )
