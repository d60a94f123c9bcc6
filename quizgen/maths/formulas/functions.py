"""The operators and functions of a formula, for either number system.

Every implementation takes the `NumberSystem` first, which the lambdas name `n`.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from quizgen.maths.exact import Base
from quizgen.maths.formulas.numbers import (
    MAX_SIZE,
    FormulaValue,
    NumberSystem,
    OperandError,
    add_numbers,
    compute_floor,
    compute_log,
    compute_power,
    compute_trigonometric,
    flatten_value,
    map_cells,
    round_number,
    subtract_numbers,
    to_integer,
)
from quizgen.maths.impurity import IMPURITY_FORMULAS, Number

MAX_CELLS = 400


class FormulaFunction(NamedTuple):
    """`apply` takes the number system, then from `min_arguments` to `max_arguments` values.

    `rank` is the number of dimensions of the result: 0 for a number, 1 for a list and 2 for a
    table. It is None where the ranks of the operands decide it.
    """

    apply: Callable[..., FormulaValue]
    min_arguments: int = 1
    max_arguments: int = 1
    rank: int | None = None
    itemwise: bool = False


def _make_itemwise(
    function: Callable[..., Number], min_arguments: int = 1, max_arguments: int = 0
) -> FormulaFunction:
    apply = partial(map_cells, function)
    return FormulaFunction(apply, min_arguments, max_arguments or min_arguments, itemwise=True)


def _make_aggregate(function: Callable[[NumberSystem, list[Number]], Number]) -> FormulaFunction:
    """Return a function of numbers, lists or tables that reduces all their cells to one number."""

    def aggregate_cells(numbers: NumberSystem, *values: FormulaValue) -> Number:
        return function(numbers, [cell for value in values for cell in flatten_value(value)])

    return FormulaFunction(aggregate_cells, 1, 100, rank=0)


def _make_comparison(predicate: Callable[[Number], bool]) -> FormulaFunction:
    """Return the operator that is 1 where `predicate` is true of its operands' difference."""
    return _make_itemwise(lambda n, x, y: n.from_rational(predicate(subtract_numbers(x, y))), 2)


def _sum_numbers(values: list[Number]) -> Number:
    return reduce(add_numbers, values)


def _compute_product(numbers: NumberSystem, values: list[Number]) -> Number:
    product = numbers.from_rational(1)
    for value in values:
        product *= value
        if not abs(float(product)) <= MAX_SIZE:
            raise OverflowError
    return product


def _compute_shares(counts: FormulaValue) -> FormulaValue:
    if min(flatten_value(counts)) < 0:
        raise OperandError("a count or probability is negative")
    total = _sum_numbers(flatten_value(counts))
    return map_cells(lambda count: count / total, counts)


def _compute_impurity(name: str, base: Base, numbers: NumberSystem, counts: list[Number]) -> Number:
    shares = [share for share in _compute_shares(tuple(counts)) if share]
    return IMPURITY_FORMULAS[name](shares, 0, lambda share: numbers.log(share, base))


def _get_rows(table: FormulaValue) -> FormulaValue:
    if type(table) is not tuple or type(table[0]) is not tuple:
        raise OperandError("it needs a table, such as [[4, 1], [2, 3]]")
    return table


def _get_columns(table: FormulaValue) -> FormulaValue:
    return tuple(zip(*_get_rows(table), strict=True))


def _sum_rows(rows: FormulaValue) -> FormulaValue:
    return tuple([_sum_numbers(row) for row in rows])


def _make_list(numbers: NumberSystem, *items: FormulaValue) -> FormulaValue:
    lengths = {len(item) if type(item) is tuple else 0 for item in items}
    if len(lengths) > 1 or (lengths != {0} and any(type(item[0]) is tuple for item in items)):
        raise OperandError("a list holds numbers, or rows of numbers that have one length")
    if len(items) * lengths.pop() > MAX_CELLS:
        raise OperandError(f"a table has more than {MAX_CELLS} cells")
    return items


def _get_item(numbers: NumberSystem, value: FormulaValue, *indices: Number) -> FormulaValue:
    for index in indices:
        if type(value) is not tuple or type(index) is tuple:
            raise OperandError("square brackets pick one item of a list, as in counts[0]")
        value = value[to_integer(numbers, index, 0, len(value) - 1)]
    return value


def _compute_factorial(numbers: NumberSystem, value: Number) -> Number:
    return numbers.from_rational(math.factorial(to_integer(numbers, value, 0, 69)))


def _compute_binomial(numbers: NumberSystem, total: Number, selected: Number) -> Number:
    count = math.comb(to_integer(numbers, total, 0, 1000), to_integer(numbers, selected, 0, 1000))
    return numbers.from_rational(count)


def _compute_any_log(
    default_base: Base, numbers: NumberSystem, value: Number, base: Number | None = None
) -> Number:
    if base is None:
        return compute_log(numbers, value, default_base)
    return compute_log(numbers, value, "e") / compute_log(numbers, base, "e")


def _compute_tangent(numbers: NumberSystem, angle: Number) -> Number:
    sine, cosine = (compute_trigonometric(name, numbers, angle) for name in ("sin", "cos"))
    return sine / cosine


OPERATORS: dict[str, FormulaFunction] = {
    "+": _make_itemwise(lambda n, x, y: add_numbers(x, y), 2),
    "-": _make_itemwise(lambda n, x, y: subtract_numbers(x, y), 2),
    "*": _make_itemwise(lambda n, x, y: x * y, 2),
    "/": _make_itemwise(lambda n, x, y: x / y, 2),
    "^": _make_itemwise(compute_power, 2),
    "negate": _make_itemwise(lambda n, x: -x),
    "not": _make_itemwise(lambda n, x: n.from_rational(not x)),
    "<": _make_comparison(lambda difference: difference < 0),
    "<=": _make_comparison(lambda difference: difference <= 0),
    ">": _make_comparison(lambda difference: difference > 0),
    ">=": _make_comparison(lambda difference: difference >= 0),
    "==": _make_comparison(lambda difference: not difference),
    "!=": _make_comparison(bool),
    "itemwise and": _make_itemwise(lambda n, x, y: n.from_rational(bool(x and y)), 2),
    "itemwise or": _make_itemwise(lambda n, x, y: n.from_rational(bool(x or y)), 2),
    "list": FormulaFunction(_make_list),
    "index": FormulaFunction(_get_item),
}


def build_functions(base: Base) -> dict[str, FormulaFunction]:
    """Return the functions that authors can call, by name. `log` and `entropy` use `base`."""
    return {
        "sqrt": _make_itemwise(lambda n, x: compute_power(n, x, n.from_rational(Fraction(1, 2)))),
        "exp": _make_itemwise(lambda n, x: n.get_constant("e") ** x),
        "ln": _make_itemwise(partial(compute_log, base="e")),
        "log2": _make_itemwise(partial(compute_log, base="2")),
        "log10": _make_itemwise(partial(compute_log, base="10")),
        "log": _make_itemwise(partial(_compute_any_log, base), 1, 2),
        **{
            name: _make_itemwise(partial(compute_trigonometric, name))
            for name in ("sin", "cos", "asin", "acos", "atan")
        },
        "tan": _make_itemwise(_compute_tangent),
        "abs": _make_itemwise(lambda n, x: -x if x < 0 else x),
        "floor": _make_itemwise(compute_floor),
        "ceil": _make_itemwise(lambda n, x: -compute_floor(n, -x)),
        "round": _make_itemwise(round_number, 1, 2),
        "mod": _make_itemwise(lambda n, x, y: subtract_numbers(x, y * compute_floor(n, x / y)), 2),
        "factorial": _make_itemwise(_compute_factorial),
        "binomial": _make_itemwise(_compute_binomial, 2),
        "minimum": _make_itemwise(lambda n, *values: min(values), 2, 100),
        "maximum": _make_itemwise(lambda n, *values: max(values), 2, 100),
        "where": _make_itemwise(lambda n, condition, x, y: x if condition else y, 3),
        "sum": _make_aggregate(lambda n, cells: _sum_numbers(cells)),
        "product": _make_aggregate(_compute_product),
        "mean": _make_aggregate(lambda n, cells: _sum_numbers(cells) / len(cells)),
        "min": _make_aggregate(lambda n, cells: min(cells)),
        "max": _make_aggregate(lambda n, cells: max(cells)),
        "size": _make_aggregate(lambda n, cells: n.from_rational(len(cells))),
        "any": _make_aggregate(lambda n, cells: n.from_rational(any(cells))),
        "all": _make_aggregate(lambda n, cells: n.from_rational(all(cells))),
        "entropy": _make_aggregate(partial(_compute_impurity, "entropy", base)),
        "gini": _make_aggregate(partial(_compute_impurity, "gini", base)),
        "shares": FormulaFunction(lambda n, counts: _compute_shares(counts)),
        "sorted": FormulaFunction(lambda n, values: tuple(sorted(flatten_value(values))), rank=1),
        "transpose": FormulaFunction(lambda n, table: _get_columns(table)),
        "row_totals": FormulaFunction(lambda n, table: _sum_rows(_get_rows(table)), rank=1),
        "column_totals": FormulaFunction(lambda n, table: _sum_rows(_get_columns(table)), rank=1),
    }
