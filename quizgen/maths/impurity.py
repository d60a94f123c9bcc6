"""Splits of class counts, and their impurity and gain.

The `Method` is a parameter, so the key, the worked steps and every mistake are one calculation. So
is the `Arithmetic`: floats screen draws and value mistakes, and sympy's exact values give keys.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Context
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import pairwise, permutations
from operator import mul, truediv
from typing import Any, Literal

from msgspec import Struct

from quizgen.errors import ArgumentError
from quizgen.maths import exact
from quizgen.maths.exact import Base
from quizgen.maths.rounding import round_float

type Counts = tuple[int, ...]
type Split = tuple[Counts, ...]
type Measure = Literal["entropy", "gini", "error", "gain-ratio", "deviance"]
type Quantity = Literal["gain", "weighted", "entropy"]
type Number = Any  # a float or an exact value, as the arithmetic in use decides
type ImpurityFormula = Callable[[Sequence[Number], int, Callable[[Number], Number]], Number]

MAX_COUNT = 10**9
MAX_SIDE = 100
_SYNTAX_HINT = "Write class counts one branch after another, such as 4,1|2,3."

# Each takes the proportions of the classes that are present, the node's size and the logarithm.
IMPURITY_FORMULAS: dict[str, ImpurityFormula] = {
    "entropy": lambda ps, n, log: -sum(p * log(p) for p in ps),
    "gini": lambda ps, n, log: 1 - sum(p * p for p in ps),
    "error": lambda ps, n, log: 1 - max(ps),
    "deviance": lambda ps, n, log: -2 * n * sum(p * log(p) for p in ps),
    # The formulas of common mistakes:
    "sum-of-squares": lambda ps, n, log: sum(p * p for p in ps),
    "gini-halved": lambda ps, n, log: (1 - sum(p * p for p in ps)) / 2,
    "accuracy": lambda ps, n, log: max(ps),
    "deviance-halved": lambda ps, n, log: -n * sum(p * log(p) for p in ps),
    "summed-surprise": lambda ps, n, log: -sum(log(p) for p in ps),
    "mean-surprise": lambda ps, n, log: -sum(log(p) for p in ps) / len(ps),
    "first-term": lambda ps, n, log: -ps[0] * log(ps[0]),
}


class Arithmetic(Struct, frozen=True, eq=False):
    """The operations in which number types differ. `divide` takes two sums of logarithms."""

    ratio: Callable[[int, int], Number]
    logs: Mapping[Base, Callable[[Number], Number]]
    divide: Callable[[Number, Number], Number] = truediv

    def log(self, value: Number, base: Base) -> Number:
        return self.logs[base](value)


@lru_cache(maxsize=1 << 12)
def _approximate_log(value: Fraction, base: Base) -> Fraction:
    if base != "e":
        return _approximate_log(value, "e") / _approximate_log(Fraction(base), "e")
    context = Context(prec=exact.KEY_DIGITS)
    return Fraction(context.ln(context.divide(value.numerator, value.denominator)))


FLOAT = Arithmetic(truediv, {"2": math.log2, "e": math.log, "10": math.log10})
_EXACT_LOGS = {base: partial(exact.compute_log, base=base) for base in FLOAT.logs}
EXACT = Arithmetic(exact.make_rational, _EXACT_LOGS, exact.divide_log_sums)
# Exact but for its logarithms. It settles ties without sympy, which marking must not import.
RATIONAL = Arithmetic(Fraction, {base: partial(_approximate_log, base=base) for base in FLOAT.logs})


class Method(Struct, frozen=True, cache_hash=True):
    """How a gain is computed. `get_method` gives the correct one, and a mistake changes a field."""

    formula: str = "entropy"
    base: Base = "2"
    weights: Literal["size", "equal", "none", "swapped"] = "size"
    divisor: Literal["none", "split", "class"] = "none"
    child_counts: Literal["own", "over-parent", "parent"] = "own"
    pure_as_one: bool = False
    report: Literal["gain", "weighted", "entropy", "pure-count"] = "gain"
    sign: int = 1
    round_proportions: int | None = None
    round_nodes: int | None = None
    round_mean: int | None = None


class GainBreakdown(Struct, frozen=True, gc=False):
    """The steps of a gain. `score` is `gain`, divided by `divisor` in a gain ratio."""

    parent: Number
    children: Sequence[Number]
    weighted: Number
    gain: Number
    divisor: Number | None
    score: Number


@cache
def get_method(measure: Measure, base: Base = "2", quantity: Quantity = "gain") -> Method:
    """Return the correct method. Deviance uses natural logarithms and sums its children."""
    if measure == "deviance":
        return Method("deviance", "e", weights="none", report=quantity)
    if measure == "gain-ratio":
        return Method("entropy", base, divisor="split", report=quantity)
    return Method(measure, base, report=quantity)


@lru_cache(maxsize=1 << 12)
def compute_parent_counts(split: Split) -> Counts:
    return tuple(map(sum, zip(*split, strict=True)))


def is_pure(counts: Counts) -> bool:
    """Return whether exactly one of `counts` is not zero."""
    return len(counts) - counts.count(0) == 1


@lru_cache(maxsize=1 << 17)
def compute_impurity(
    counts: Counts,
    method: Method = Method(),  # noqa: B008 (frozen)
    arithmetic: Arithmetic = FLOAT,
    total: int | None = None,
) -> Number:
    """Return the impurity of a node, which is 0 if it is empty. `total` replaces `sum(counts)`."""
    size = total or sum(counts)
    proportions = [arithmetic.ratio(count, size) for count in counts if count]
    if method.round_proportions is not None:
        proportions = [q for p in proportions if (q := round_float(p, method.round_proportions))]
    if not proportions:
        return arithmetic.ratio(0, 1)
    if method.pure_as_one and is_pure(counts):
        return arithmetic.ratio(1, 1)
    value = IMPURITY_FORMULAS[method.formula](proportions, size, arithmetic.logs[method.base])
    return value if method.round_nodes is None else round_float(value, method.round_nodes)


def compute_weighted_mean(
    children: Sequence[Number], sizes: Counts, method: Method, arithmetic: Arithmetic = FLOAT
) -> Number:
    """Combine the impurities of `children`, which have `sizes`, as `method.weights` specifies."""
    if method.weights == "none":
        return sum(children)
    if method.weights == "equal":
        sizes = tuple(min(size, 1) for size in sizes)
    elif method.weights == "swapped" and len(sizes) == 2:
        sizes = sizes[::-1]
    mean = sum(map(mul, sizes, children, strict=False)) * arithmetic.ratio(1, sum(sizes) or 1)
    return mean if method.round_mean is None else round_float(mean, method.round_mean)


@lru_cache(maxsize=1 << 12)
def _get_node_method(method: Method) -> Method:
    """Return only the fields that `compute_impurity` reads, so that methods share its cache."""
    return Method(
        method.formula,
        method.base,
        pure_as_one=method.pure_as_one,
        round_proportions=method.round_proportions,
        round_nodes=method.round_nodes,
    )


@lru_cache(maxsize=1 << 8)
def _compute_node_impurities(
    split: Split, method: Method, child_counts: str, arithmetic: Arithmetic
) -> tuple[Counts, Number, tuple[Number, ...]]:
    """Return the children's sizes, the parent's impurity and the children's impurities."""
    sizes = tuple(map(sum, split))
    parent = compute_impurity(compute_parent_counts(split), method, arithmetic)
    if child_counts == "parent":
        children = [parent] * len(split)
    elif child_counts == "over-parent":
        children = [compute_impurity(counts, method, arithmetic, sum(sizes)) for counts in split]
    else:
        children = [compute_impurity(counts, method, arithmetic) for counts in split]
    return sizes, parent, tuple(children)


def compute_gain_breakdown(
    split: Split, method: Method, arithmetic: Arithmetic = FLOAT
) -> GainBreakdown:
    """Return the steps of the gain of `split`. A gain ratio whose divisor is 0 is 0."""
    sizes, parent, children = _compute_node_impurities(
        split, _get_node_method(method), method.child_counts, arithmetic
    )
    weighted = compute_weighted_mean(children, sizes, method, arithmetic)
    gain = parent - weighted
    if method.divisor == "none":
        return GainBreakdown(parent, children, weighted, gain, None, gain)
    divisor = compute_impurity(sizes, method, arithmetic) if method.divisor == "split" else parent
    ratio = arithmetic.divide(gain, divisor) if divisor else divisor
    return GainBreakdown(parent, children, weighted, gain, divisor, ratio)


def compute_answer(split: Split, method: Method, arithmetic: Arithmetic = FLOAT) -> Number:
    """Return the answer that `method` gives for `split`."""
    if method.report == "gain":
        value = compute_gain_breakdown(split, method, arithmetic).score
    elif method.report == "weighted":
        value = compute_gain_breakdown(split, method, arithmetic).weighted
    elif method.report == "entropy":
        value = compute_impurity(compute_parent_counts(split), _get_node_method(method), arithmetic)
    else:
        value = arithmetic.ratio(sum(map(is_pure, split)), 1)
    return value if method.sign == 1 else -value


@lru_cache(maxsize=1 << 16)
def normalize_split(split: Split) -> Split:
    """Return a value that is equal for every reordering of the branches and classes of `split`."""
    if len(split[0]) == 2:
        return min(tuple(sorted(split)), tuple(sorted([counts[::-1] for counts in split])))
    is_wide = len(split[0]) > len(split)
    rows = sorted(split if is_wide else zip(*split, strict=True), key=sorted)
    multisets = [sorted(row) for row in rows]
    orders = [tuple(rows)]
    # Sorting leaves the order open only between rows with the same counts, which is rare.
    if len(rows) <= 5 and any(first == second for first, second in pairwise(multisets)):
        orders = [order for order in permutations(rows) if list(map(sorted, order)) == multisets]
    smallest = min(tuple(sorted(zip(*order, strict=True))) for order in orders)
    return tuple(zip(*smallest, strict=True)) if is_wide else smallest


def format_split(split: Split) -> str:
    return "|".join(",".join(map(str, counts)) for counts in split)


def is_split_text(text: str) -> bool:
    """Return whether `text` is meant as counts, and not as the name of a file."""
    return "|" in text or re.fullmatch(r"[\d\s,;/\[\]().+-]*", text) is not None


def parse_split(source: str | Sequence[Sequence[object]] | Sequence[int]) -> Split:
    """Parse `4,1|2,3`, `4,1/2,3`, `[[4,1],[2,3]]` or the same as lists. `6,2` is one node."""
    make_error = partial(ArgumentError, code="invalid-split")
    text = source if isinstance(source, str) else str(source).replace("'", "")
    quoted = f"'{text[:60]}'"
    branches = re.split(r"[|/;]|[\])][\s,]*[\[(]", text.strip("[]() \t\n"), maxsplit=MAX_SIDE)
    rows = [
        re.split(r"\s*,\s*|\s+", branch.strip("[]() \t\n"), maxsplit=MAX_SIDE)
        for branch in branches
    ]
    if len(rows) > MAX_SIDE or len(rows[0]) > MAX_SIDE:
        raise make_error(f"A split may have at most {MAX_SIDE} branches and {MAX_SIDE} classes.")
    for number, row in enumerate(rows, 1):
        for cell in row:
            if not re.fullmatch(r"[0-9]{1,10}", cell) or int(cell) > MAX_COUNT:
                reason = f"'{cell[:20]}' is not a whole number from 0 to {MAX_COUNT:,}"
                reason = reason if cell else "a count is missing"
                raise make_error(f"In branch {number} of {quoted}, {reason}. {_SYNTAX_HINT}")
        if len(row) != len(rows[0]):
            raise make_error(
                f"The branches of {quoted} differ in length: branch 1 has {len(rows[0])} "
                f"and branch {number} has {len(row)}. Write 0 for an empty class."
            )
    split = tuple(tuple(map(int, row)) for row in rows)
    if len(split[0]) < 2:
        raise make_error(f"{quoted} needs counts for at least two classes. {_SYNTAX_HINT}")
    if not any(compute_parent_counts(split)):
        raise make_error(f"{quoted} has no cases: every count is 0.")
    return split
