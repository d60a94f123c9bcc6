import subprocess
import sys
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from pathlib import Path
from random import Random

import mpmath
import pytest
import sympy

from quizgen.maths.exact import compute_key, compute_log, evaluate_exact, make_rational
from quizgen.maths.impurity import EXACT, compute_answer, get_method


def run_python(program):
    root = Path(__file__).parents[2]
    process = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True)
    assert process.returncode == 0, process.stderr.decode()
    return process.stdout.decode().strip()


def compute_decimal_gain(split):
    def compute_total_entropy(counts):
        return sum(count * (Decimal(sum(counts)) / count).ln() for count in counts if count)

    with localcontext(prec=60):
        parent = [sum(column) for column in zip(*split, strict=True)]
        decrease = compute_total_entropy(parent) - sum(map(compute_total_entropy, split))
        return decrease / sum(parent) / Decimal(2).ln()


@pytest.mark.parametrize("max_count", [40, 10**9])
def test_a_gain_key_agrees_with_decimal_arithmetic(max_count):
    rng = Random(1)
    for _ in range(50):
        split = tuple(tuple(rng.randint(1, max_count) for _ in range(2)) for _ in range(2))
        expected = compute_decimal_gain(split)
        value, rounded, _, _ = compute_key(compute_answer(split, get_method("entropy"), EXACT), 8)
        assert value == float(expected)
        assert Decimal(rounded) == expected.quantize(Decimal("1e-8"), ROUND_HALF_UP)


def test_a_gain_that_nearly_cancels_keeps_its_significant_digits():
    split = ((10**9, 10**9 - 1), (10**9 - 1, 10**9 - 2))
    value, rounded, _, _ = compute_key(compute_answer(split, get_method("entropy"), EXACT), 4)
    assert value == pytest.approx(float(compute_decimal_gain(split)), rel=1e-14, abs=0)
    assert rounded == "0.0000"


@pytest.mark.parametrize(
    ("value", "places", "expected"),
    [
        (7, 2, (7.0, "7.00", "7", "7")),
        (Fraction(1, 32), 4, (0.03125, "0.0313", "1/32", r"\frac{1}{32}")),
        (Fraction(-5, 2), 0, (-2.5, "-3", "-5/2", r"\frac{-5}{2}")),
        (Fraction(-1, 1000), 2, (-0.001, "0.00", "-1/1000", r"\frac{-1}{1000}")),
        (make_rational(27, 200), 2, (0.135, "0.14", "27/200", r"\frac{27}{200}")),
        (sympy.Rational(1, 8), 2, (0.125, "0.13", "1/8", r"\frac{1}{8}")),
        (sympy.sqrt(2), 3, (2**0.5, "1.414", "sqrt(2)", r"\sqrt{2}")),
    ],
)
def test_fractions_and_sympy_values_give_keys(value, places, expected):
    assert compute_key(value, places) == expected


@pytest.mark.parametrize(("sign", "prefix"), [(1, ""), (-1, "-")])
def test_a_half_that_sympy_does_not_simplify_rounds_away_from_zero(sign, prefix):
    one = sympy.sin(1) ** 2 + sympy.cos(1) ** 2
    for hundredths in range(40):
        value = sign * one * sympy.Rational(2 * hundredths + 1, 200)
        assert compute_key(value, 2)[1] == f"{prefix}0.{hundredths + 1:02}"


@pytest.mark.parametrize(("number", "base", "expected"), [(8, "2", 3), (100, "10", 2), (1, "e", 0)])
def test_a_rational_logarithm_evaluates_to_a_rational(number, base, expected):
    assert evaluate_exact(compute_log(Fraction(number), base)) == sympy.Integer(expected)


def test_keys_neither_read_nor_change_the_global_precision():
    with mpmath.workprec(10):
        assert compute_key(compute_log(Fraction(7919), "e"), 12)[1] == f"{Decimal(7919).ln():.12f}"
        assert mpmath.mp.prec == 10


def test_keys_from_several_threads_equal_those_from_one():
    # A new process starts with empty caches, and imports sympy from every thread at once.
    program = """
import sys
from concurrent.futures import ThreadPoolExecutor
from quizgen.maths.exact import compute_key
from quizgen.maths.expression import parse_expression
from quizgen.maths.formulas.graph import FormulaGraph, GraphEvaluator
from quizgen.maths.formulas.numbers import EXACT

def compute_formula_key(n):
    graph = FormulaGraph()
    source = f"asin(1/{n}) * pi + entropy({n}, 7) + {n}^0.3 + ln(1 + sqrt({n}))"
    value = GraphEvaluator(graph, EXACT, {})[graph.add_expression(parse_expression(source), {})]
    return compute_key(value.value, 10), value.fraction

sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(THREAD_COUNT) as pool:
    print(list(pool.map(compute_formula_key, range(2, 50))))
"""
    single, threaded = (run_python(program.replace("THREAD_COUNT", count)) for count in "18")
    assert threaded == single


def test_the_first_key_imports_nothing_beyond_sympy():
    program = """
import sys, sympy
from quizgen.maths.exact import compute_key
from quizgen.maths.impurity import EXACT, compute_answer, get_method

modules = set(sys.modules)
compute_key(compute_answer(((3, 7), (11, 2)), get_method("gain-ratio"), EXACT), 4)
print(set(sys.modules) - modules)
"""
    assert run_python(program) == "set()"
