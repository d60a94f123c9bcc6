"""The two number systems of a formula, floats and exact reals, and the operations that they share.

An exact real stays a fraction or a sum of logarithms of primes for as long as it can. Any other
keeps its written form, and sympy evaluates each operation on it numerically. sympy is never asked
to simplify, because the time that takes cannot be bounded.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property, partial, partialmethod, total_ordering
from typing import Any, NamedTuple

lazy import sympy

from quizgen.maths import exact, impurity
from quizgen.maths.exact import Base, EvaluatedExpression, ExactValue, LogSum, SympyNumber
from quizgen.maths.expression import ExpressionError, ExpressionLimitError
from quizgen.maths.impurity import Number as Number
from quizgen.maths.rounding import round_to_scaled_int

type FormulaValue = Any  # a number, a list of them as a tuple, or a table as a tuple of its rows

MAX_SIZE = 1e100
_MAX_ANGLE = 1e6
_MAX_FORM_LENGTH = 4000
_MAX_BITS = 1200  # of the integers in a fraction or a sum of logarithms
_MAX_POWER_BITS = 200  # a larger power is written as a power, not multiplied out
_MAX_FACTORED = 10**12
_DIGITS = 360  # over 250 decimal places of a number up to MAX_SIZE
_EXACT_TOLERANCE = Fraction(1, 10**140)
_FLOAT_TOLERANCE = 2e-14
_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # precedences
_OPERATIONS: dict[str, tuple[Callable[[Any, Any], Any], int, str]] = {
    "+": (operator.add, _SUM, "%s + %s"),
    "-": (operator.sub, _SUM, "%s - %s"),
    "*": (operator.mul, _PRODUCT, r"%s \cdot %s"),
    "/": (operator.truediv, _PRODUCT, r"\frac{%s}{%s}"),
}


class OperandError(ExpressionError):
    """An operand is outside the domain of its operation, or has the wrong shape."""

    default_code = "invalid-operand"


class WrittenForm(NamedTuple):
    text: str
    latex: str


@total_ordering
class Real:
    """A Fraction, LogSum or EvaluatedExpression, and the precedence of its last operation."""

    def __init__(self, value: Any, precedence: int = _SUM) -> None:
        if not isinstance(value, Fraction | EvaluatedExpression) and value.is_ground:
            value = exact.to_fraction(value)
        if isinstance(value, Fraction) and value.numerator >= 0:
            precedence = _ATOM if value.denominator == 1 else _PRODUCT
        self.value, self.precedence = value, precedence

    @cached_property
    def number(self) -> SympyNumber:
        return exact.evaluate_exact(self.value, _DIGITS)

    @cached_property
    def fraction(self) -> Fraction:
        """The value itself if it is rational, and otherwise its first `_DIGITS` digits."""
        return exact.to_fraction(self.value, _DIGITS)

    @property
    def form(self) -> WrittenForm:
        return WrittenForm(*exact.format_exact(self.value))

    def _format_operand(self, min_precedence: int) -> WrittenForm:
        """Return `form`, in brackets if its precedence is below `min_precedence`."""
        text, latex = form = self.form
        if self.precedence >= min_precedence:
            return form
        return WrittenForm(f"({text})", rf"\left({latex}\right)")

    def _apply_operator(self, sign: str, operand: Real | int) -> Real:
        other = Real(Fraction(operand)) if isinstance(operand, int) else operand
        operation, precedence, template = _OPERATIONS[sign]
        if sign == "/" and not other:
            raise ZeroDivisionError
        if (result := _compute_canonical(operation, self.value, other.value)) is not None:
            return Real(result)
        if sign in "+*" and self.value == int(sign == "*"):  # Sums begin at 0, products at 1.
            return other
        left, right = self._format_operand(precedence), other._format_operand(precedence + 1)
        text = f"{left.text} {sign} {right.text}"
        if sign == "/":  # A fraction bar needs no brackets.
            left, right = self.form, other.form
        latex = template % (left.latex, right.latex)
        return _make_real(operation(self.number, other.number), text, latex, precedence)

    __add__ = partialmethod(_apply_operator, "+")
    __sub__ = partialmethod(_apply_operator, "-")
    __mul__ = partialmethod(_apply_operator, "*")
    __truediv__ = partialmethod(_apply_operator, "/")

    def __radd__(self, other: int) -> Real:
        return Real(Fraction(other)) + self

    def __rsub__(self, other: int) -> Real:
        return Real(Fraction(other)) - self

    def __neg__(self) -> Real:
        if not isinstance(self.value, EvaluatedExpression):
            return Real(-self.value)
        text, latex = self._format_operand(_PRODUCT)
        return _make_real(-self.number, f"-{text}", f"-{latex}", _SUM)

    def __pow__(self, other: Real) -> Real:
        """Return the power of this number, which must not be negative."""
        value, exponent = self.value, other.fraction
        if (
            isinstance(value, Fraction)
            and exponent.is_integer()
            and _count_bits(value) * abs(exponent.numerator) <= _MAX_POWER_BITS
        ):
            return Real(value**exponent.numerator)
        number = _evaluate_expression(sympy.Pow(self.number, other.number, evaluate=False))
        if exponent == Fraction(1, 2):
            text, latex = self.form
            return _make_real(number, f"sqrt({text})", rf"\sqrt{{{latex}}}", _ATOM)
        base = self._format_operand(_ATOM)
        text = f"{base.text}**{other._format_operand(_ATOM).text}"
        return _make_real(number, text, f"{base.latex}^{{{other.form.latex}}}", _POWER)

    def compute_log(self, base: Base) -> Real:
        value = self.value
        if isinstance(value, Fraction) and max(value.as_integer_ratio()) <= _MAX_FACTORED:
            return Real(exact.compute_log(value, base))
        text, latex = self.form
        return _make_real(
            exact.evaluate_log(self.number, base, _DIGITS),
            f"log({text})" if base == "e" else f"log({text}, {base})",
            rf"{exact.format_log_latex(base)}\left({latex}\right)",
            _POWER,
        )

    def compute_trigonometric(self, name: str) -> Real:
        """Apply the function `name`, which is sin, cos, asin, acos or atan."""
        text, latex = self.form
        number = _evaluate_expression(getattr(sympy, name)(self.number, evaluate=False))
        command = name.replace("a", "arc", 1)
        return _make_real(number, f"{name}({text})", rf"\{command}\left({latex}\right)", _POWER)

    def __float__(self) -> float:
        return float(self.value if isinstance(self.value, Fraction) else self.number)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __eq__(self, other: object) -> bool:
        return self.fraction == (other.fraction if isinstance(other, Real) else other)

    def __lt__(self, other: Real | int) -> bool:
        return self.fraction < (other.fraction if isinstance(other, Real) else other)


def _count_bits(value: Fraction | LogSum) -> int:
    if isinstance(value, Fraction):
        return max(value.numerator.bit_length(), value.denominator.bit_length())
    multiples, denominator = exact.clear_denominators(value)
    return sum(map(int.bit_length, [denominator, *multiples.values()]))


def _compute_canonical(
    operation: Callable[[Any, Any], Any], left: Any, right: Any
) -> Fraction | LogSum | None:
    """Return the result if it is a fraction or a `LogSum` within `_MAX_BITS`, else None."""
    if isinstance(left, EvaluatedExpression) or isinstance(right, EvaluatedExpression):
        return None
    if isinstance(right, Fraction):
        if not isinstance(left, Fraction):
            right = exact.make_rational(*right.as_integer_ratio())
    elif operation is operator.truediv:
        return None
    elif isinstance(left, Fraction):
        left = exact.make_rational(*left.as_integer_ratio())
    elif operation is operator.mul or left.ring != right.ring:
        return None
    result = operation(left, right)
    return result if _count_bits(result) <= _MAX_BITS else None


def _evaluate_expression(expression: ExactValue) -> SympyNumber:
    number = exact.evaluate_exact(expression, _DIGITS)
    if abs(float(number)) > 10 * MAX_SIZE:
        raise OverflowError
    return number


def _make_real(number: SympyNumber, text: str, latex: str, precedence: int) -> Real:
    """Return `number` with this written form, or as a simple fraction if it is one, as √4 is."""
    if abs(float(number)) < _EXACT_TOLERANCE:
        return Real(Fraction(0))
    real = Real(EvaluatedExpression(sympy.Float(number, _DIGITS), text, latex), precedence)
    nearest = real.fraction.limit_denominator(10**12)
    if abs(real.fraction - nearest) < _EXACT_TOLERANCE:
        return Real(nearest)
    if len(text) > _MAX_FORM_LENGTH:
        raise ExpressionLimitError(f"its exact form is longer than {_MAX_FORM_LENGTH:,} characters")
    return real


@cache
def _get_exact_constant(name: str) -> Real:
    constant, text, latex = (sympy.E, "E", "e") if name == "e" else (sympy.pi, "pi", r"\pi")
    return _make_real(_evaluate_expression(constant), text, latex, _ATOM)


def _compute_float_trigonometric(value: float, name: str) -> float:
    """Apply the function `name`. A result that is only rounding error, as sin(pi) is, becomes 0."""
    result: float = getattr(math, name)(value)
    return 0.0 if name in ("sin", "cos") and abs(result) < _FLOAT_TOLERANCE * abs(value) else result


class NumberSystem(NamedTuple):
    """The operations in which floats and exact reals differ."""

    from_rational: Callable[[int | Fraction], Number]
    to_roundable: Callable[[Number], float | Fraction]
    log: Callable[[Number, Base], Number]
    get_constant: Callable[[str], Number]
    trigonometric: Callable[[Number, str], Number]


FLOAT = NumberSystem(
    float, float, impurity.FLOAT.log, partial(getattr, math), _compute_float_trigonometric
)
EXACT = NumberSystem(
    lambda value: Real(Fraction(value)),
    lambda real: real.fraction,
    Real.compute_log,
    _get_exact_constant,
    Real.compute_trigonometric,
)


def add_numbers(left: Number, right: Number) -> Number:
    """Return the sum, or 0 if only rounding error is left: 0.1 + 0.2 - 0.3 must equal zero."""
    total = left + right
    return 0.0 if type(total) is float and abs(total) < _FLOAT_TOLERANCE * abs(left) else total


def subtract_numbers(left: Number, right: Number) -> Number:
    return add_numbers(left, -right)


def compute_power(numbers: NumberSystem, base: Number, exponent: Number) -> Number:
    if not base and exponent < 0:
        raise ZeroDivisionError
    if base < 0:
        integer = compute_floor(numbers, exponent)
        if subtract_numbers(exponent, integer):
            raise OperandError("it takes a root of a negative number")
        magnitude = (-base) ** integer
        return -magnitude if to_integer(numbers, integer) % 2 else magnitude
    return base**exponent


def compute_log(numbers: NumberSystem, value: Number, base: Base) -> Number:
    if not value > 0:
        raise OperandError(f"it takes the logarithm of {float(value):g}")
    return numbers.log(value, base)


def compute_trigonometric(name: str, numbers: NumberSystem, value: Number) -> Number:
    if name in ("asin", "acos"):
        one = numbers.from_rational(1)
        if subtract_numbers(max(value, -value), one) > 0:
            raise OperandError(f"it takes {name} of {float(value):g}, which is beyond -1 to 1")
        value = max(-one, min(value, one))
    elif name != "atan" and abs(float(value)) > _MAX_ANGLE:
        raise OperandError(f"it has an angle beyond {_MAX_ANGLE:g}")
    return numbers.trigonometric(value, name)


def compute_floor(numbers: NumberSystem, value: Number) -> Number:
    nearest = numbers.from_rational(round(numbers.to_roundable(value)))
    return nearest - 1 if subtract_numbers(value, nearest) < 0 else nearest


def to_integer(
    numbers: NumberSystem, value: Number, low: float = -MAX_SIZE, high: float = MAX_SIZE
) -> int:
    """Return `value` as an int. Raise OperandError unless it is an integer from `low` to `high`."""
    nearest: int = round(numbers.to_roundable(value))
    if subtract_numbers(value, numbers.from_rational(nearest)) or not low <= nearest <= high:
        raise OperandError(
            f"it has {float(value):g} where a whole number from {low:g} to {high:g} is needed"
        )
    return nearest


def round_number(numbers: NumberSystem, value: Number, places: Number | None = None) -> Number:
    place_count = 0 if places is None else to_integer(numbers, places, 0, 12)
    scaled = round_to_scaled_int(numbers.to_roundable(value), place_count)
    return numbers.from_rational(Fraction(scaled, 10**place_count))


def flatten_value(value: FormulaValue) -> list[Number]:
    """Return every number in `value`, row by row."""
    if type(value) is not tuple:
        return [value]
    return [cell for row in value for cell in row] if type(value[0]) is tuple else list(value)


def check_lengths(lengths: list[int]) -> None:
    """Raise unless the lists that one operation combines have equal `lengths`."""
    if len(set(lengths)) > 1:
        listed = " and ".join(map(str, lengths))
        raise OperandError(f"it combines lists of different lengths ({listed})")


def map_cells(function: Callable[..., Number], *values: FormulaValue) -> FormulaValue:
    """Apply `function` to `values` cell by cell, broadcasting a single number over a list."""
    lengths = [len(value) for value in values if type(value) is tuple]
    if not lengths:
        return function(*values)
    check_lengths(lengths)
    broadcast = [value if type(value) is tuple else (value,) * lengths[0] for value in values]
    return tuple([map_cells(function, *items) for items in zip(*broadcast, strict=True)])
