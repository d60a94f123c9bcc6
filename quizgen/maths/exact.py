"""Exact values, and the keys that sympy evaluates and rounds from them.

An entropy of whole counts is a sum of rational multiples of logarithms of primes. Those logarithms
are linearly independent over the rationals, so in this form zero and ties are exact, and the
printed form is tidy. Such a sum is held as a sparse sympy polynomial in which the term of degree p
stands for log p: it adds and scales as the sum does, about 20 times faster than a sympy expression.

sympy is imported on first use. An `int` or a `Fraction` needs it only to become a key.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, reduce
from math import lcm
from operator import add
from threading import Lock
from typing import Any, Literal, cast

lazy import sympy

from quizgen.maths.rounding import format_scaled_int

type Base = Literal["2", "e", "10"]
type LogSum = Any  # an element of `_get_log_ring(base)`
type SympyValue = Any  # a sympy expression, or an element of sympy's field of rationals, QQ
type SympyNumber = Any  # a sympy Rational or Float
type ExactValue = int | Fraction | LogSum | SympyValue | EvaluatedExpression

KEY_DIGITS = 70  # significant digits of an irrational key

# `evalf` changes mpmath's global precision, and it and `factorint` fill unsynchronised caches.
# Arithmetic on sympy's numbers uses the precision of its operands, so it needs no lock.
_SYMPY_LOCK = Lock()


@dataclass(frozen=True)
class EvaluatedExpression:
    """An expression that has no canonical form: its sympy value, its text and its LaTeX."""

    number: SympyNumber
    text: str
    latex: str


def make_rational(numerator: int, denominator: int) -> SympyValue:
    """Return the ratio as an element of QQ, which can scale a `LogSum` or be added to one."""
    return sympy.QQ.dtype(numerator, denominator)


@cache
def _get_log_ring(base: Base) -> Any:
    """Return the ring of the sums of logarithms to `base`. Its symbol's name records the base."""
    return sympy.ring([sympy.Symbol(base)], sympy.QQ)[0]


def _get_base(value: LogSum) -> Base:
    return cast(Base, value.ring.symbols[0].name)


def _is_log_sum(value: ExactValue) -> bool:
    return isinstance(value, sympy.polys.rings.PolyElement)


@lru_cache(maxsize=1 << 14)
def _expand_log(numerator: int, denominator: int, base: Base) -> LogSum:
    if denominator > 1:
        return _expand_log(numerator, 1, base) - _expand_log(denominator, 1, base)
    with _SYMPY_LOCK:
        multiples = sympy.factorint(numerator)
    if base == "2":  # log 2 = 1, which is the term of degree 0
        multiples[0] = multiples.pop(2, 0)
    elif base == "10":  # log 5 = 1 - log 2
        multiples[0] = multiples.pop(5, 0)
        multiples[2] = multiples.get(2, 0) - multiples[0]
    terms = {(int(prime),): multiple for prime, multiple in multiples.items()}
    return _get_log_ring(base).from_dict(terms)


def compute_log(value: Fraction | SympyValue, base: Base) -> LogSum:
    """Return the exact logarithm of the positive rational `value`."""
    return _expand_log(value.numerator, value.denominator, base)


def clear_denominators(value: LogSum) -> tuple[dict[int, int], int]:
    """Return the integer multiple of each prime's logarithm, and their common denominator.

    The constant term has the key 0.
    """
    denominator = lcm(*[coefficient.denominator for coefficient in value.values()])
    multiples = {
        prime: int(coefficient.numerator * (denominator // coefficient.denominator))
        for (prime,), coefficient in value.items()
    }
    return multiples, denominator


def divide_log_sums(numerator: LogSum, denominator: LogSum) -> ExactValue:
    """Return the quotient, as in a gain ratio. It is simplified if it is rational or a `LogSum`."""
    if denominator.is_ground:
        return numerator / denominator.LC
    ratio = numerator.get(denominator.LM, 0) / denominator.LC
    if numerator == denominator * ratio:
        return ratio
    scale = lcm(clear_denominators(numerator)[1], clear_denominators(denominator)[1])
    top_text, top_latex = format_exact(numerator * scale)
    bottom_text, bottom_latex = format_exact(denominator * scale)
    return EvaluatedExpression(
        evaluate_exact(numerator) / evaluate_exact(denominator),
        f"({top_text})/({bottom_text})",
        rf"\frac{{{top_latex}}}{{{bottom_latex}}}",
    )


@lru_cache(maxsize=1 << 12)
def evaluate_log(number: int | SympyNumber, base: Base, digits: int) -> SympyNumber:
    """Return the logarithm of the positive `number` to `digits` significant digits."""
    if base == "e":
        return evaluate_exact(sympy.log(number, evaluate=False), digits)
    return evaluate_log(number, "e", digits) / evaluate_log(int(base), "e", digits)


@lru_cache(maxsize=1 << 14)
def _evaluate_term(multiple: int, prime: int, base: Base, digits: int) -> SympyNumber:
    factor = evaluate_log(prime, base, digits) if prime else sympy.S.One
    return factor * sympy.Integer(multiple)


def _evaluate_log_sum(value: LogSum, digits: int) -> SympyNumber:
    multiples, denominator = clear_denominators(value)
    base = _get_base(value)
    terms = [_evaluate_term(multiple, prime, base, digits) for prime, multiple in multiples.items()]
    return reduce(add, terms or [sympy.S.Zero]) / sympy.Integer(denominator)


def evaluate_exact(value: ExactValue, digits: int = KEY_DIGITS) -> SympyNumber:
    """Return `value` as a sympy Rational if it is rational, else as a Float of `digits` digits."""
    if isinstance(value, EvaluatedExpression):
        return value.number
    if _is_log_sum(value):
        return _evaluate_log_sum(value, digits)
    if isinstance(value, sympy.Expr) and not value.is_Rational:
        with _SYMPY_LOCK:
            return value.evalf(digits)
    return sympy.Rational(int(value.numerator), int(value.denominator))


def compute_key(value: ExactValue, places: int) -> tuple[float, str, str, str]:
    """Return `value` as a float, rounded to `places`, as text that sympy reads, and as LaTeX.

    Halves are rounded away from zero.
    """
    number = evaluate_exact(value)
    # The Float of a tie that sympy leaves unsimplified may lie just below it, so add 1e-50.
    half = sympy.S.Half if number.is_Rational else sympy.Rational(10**50 + 2, 2 * 10**50)
    magnitude = int(abs(number) * sympy.Integer(10**places) + half)
    approximation = float(number)
    rounded = format_scaled_int(-magnitude if approximation < 0 else magnitude, places)
    return approximation, rounded, *format_exact(value)


def to_fraction(value: ExactValue, digits: int = KEY_DIGITS) -> Fraction:
    """Return `value` as a Fraction, accurate to `digits` digits if it is irrational."""
    if isinstance(value, int | Fraction):
        return Fraction(value)
    rational = sympy.Rational(evaluate_exact(value, digits))
    return Fraction(int(rational.p), int(rational.q))


def compute_sort_key(value: ExactValue) -> int:
    """Return a sort key that is equal for values that agree to 40 decimal places."""
    return round(to_fraction(value) * 10**40)


def format_log_latex(base: Base) -> str:
    return {"2": r"\log_2", "e": r"\ln", "10": r"\log_{10}"}[base]


def _format_terms(multiples: dict[int, int], denominator: int, base: Base = "e") -> tuple[str, str]:
    """Return the text and LaTeX of a result of `clear_denominators`, positive terms first."""
    text = latex = ""
    base_argument, log_latex = "" if base == "e" else f", {base}", format_log_latex(base)
    terms = [(multiple < 0, prime, abs(multiple)) for prime, multiple in multiples.items()]
    for is_negative, prime, magnitude in sorted(terms):
        sign = (" - " if is_negative else " + ") if text else "-" * is_negative
        if prime == 0:
            text, latex = f"{text}{sign}{magnitude}", f"{latex}{sign}{magnitude}"
        else:
            text += f"{sign}{f'{magnitude}*' if magnitude > 1 else ''}log({prime}{base_argument})"
            latex += f"{sign}{magnitude if magnitude > 1 else ''}{log_latex} {prime}"
    if denominator == 1:
        return text or "0", latex or "0"
    if len(terms) > 1:  # Over a fraction bar, a long sum would be tiny and could not break.
        return f"({text})/{denominator}", rf"\frac{{1}}{{{denominator}}}({latex})"
    return f"{text}/{denominator}", rf"\frac{{{latex}}}{{{denominator}}}"


def format_exact(value: ExactValue) -> tuple[str, str]:
    """Return `value` as text that sympy reads, and as LaTeX."""
    if isinstance(value, EvaluatedExpression):
        return value.text, value.latex
    if not isinstance(value, int | Fraction):
        if _is_log_sum(value):
            return _format_terms(*clear_denominators(value), _get_base(value))
        if isinstance(value, sympy.Expr):
            with _SYMPY_LOCK:  # The printers evaluate terms to order them.
                return sympy.sstr(value), sympy.latex(value, ln_notation=True)
    return _format_terms({0: value.numerator}, value.denominator)


def find_minima[T](items: Iterable[T], score: Callable[[T], Fraction]) -> list[T]:
    """Return every item whose `score` is the lowest, in their order."""
    scored_items = [(score(item), item) for item in items]
    minimum = min([value for value, _ in scored_items])
    return [item for value, item in scored_items if value == minimum]


def find_maxima[T](items: Iterable[T], score: Callable[[T], Fraction]) -> list[T]:
    """Return every item whose `score` is the highest, in their order."""
    return find_minima(items, lambda item: -score(item))
