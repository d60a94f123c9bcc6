"""The random variables of a formula exercise: their syntax, sampling and stored values."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import batched, pairwise
from math import comb
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from quizgen.errors import suggest_name
from quizgen.kinds.kind import Rejected
from quizgen.kinds.spec import RangeText, parse_range
from quizgen.maths.formulas.functions import MAX_CELLS
from quizgen.maths.formulas.numbers import FLOAT, FormulaValue, NumberSystem, flatten_value
from quizgen.maths.seeded_random import SeededRandom

type VariableValue = Any  # a number, a label, a fraction such as "1/3", or lists of numbers

_MAX_VALUE_COUNT = 10**12
# A list item that does not match, such as a string of 16 binary digits, is a label.
_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15})(?:[eE][-+]?[0-9]{1,2})?"
    r"|[-+]?[0-9]{1,15}/[1-9][0-9]{0,14}"
)
DECIMAL_POINT_HINT = "Write numbers with a decimal point and no commas, whatever the sheet prints"
_SYNTAX_HINT = (
    "Write a range (1..9, or 2..6 step 0.5), a list ([2, 5, 10]) or counts "
    "({counts: 1..9, size: 3}). A value that is calculated goes under 'derived'."
)


def _to_stored_value(value: Fraction) -> VariableValue:
    if value.denominator == 1:
        return value.numerator
    return float(value) if Fraction(repr(float(value))) == value else str(value)


def convert_value(value: VariableValue, numbers: NumberSystem) -> FormulaValue:
    """Return the stored numeric `value` in the number system `numbers`."""
    if isinstance(value, list | tuple):
        return tuple([convert_value(item, numbers) for item in value])
    return numbers.from_rational(value if isinstance(value, int) else Fraction(str(value)))


def _get_rank(value: VariableValue) -> int:
    return 1 + _get_rank(value[0]) if isinstance(value, list) else 0


# Each class of variable has the `source` that the bank gives, the `value_count` of distinct values,
# and the `cell_count` of numbers and `rank` of dimensions in its largest value.


@dataclass(frozen=True)
class RangeVariable:
    source: Any
    low: Fraction
    step: Fraction
    value_count: int
    cell_count = 1
    rank = 0

    def draw(self, rng: SeededRandom) -> VariableValue:
        return _to_stored_value(self.low + self.step * rng.randint(0, self.value_count - 1))


@dataclass(frozen=True)
class ListVariable:
    source: Any
    items: tuple[VariableValue, ...]

    def draw(self, rng: SeededRandom) -> VariableValue:
        return rng.choice(self.items)

    @property
    def value_count(self) -> int:
        return len(set(map(str, self.items)))

    @property
    def cell_count(self) -> int:
        return max(len(flatten_value(convert_value(item, FLOAT))) for item in self.items)

    @property
    def rank(self) -> int:
        return max(map(_get_rank, self.items))


class LabelVariable(ListVariable):
    """A list of labels, which can be printed but not used in a formula."""


@dataclass(frozen=True)
class CountsVariable:
    """A list (`rank` 1) or a table (`rank` 2) of integers, optionally with a fixed `total`."""

    source: Any
    low: int
    high: int
    row_size: int
    cell_count: int
    rank: int
    total: int | None

    def draw(self, rng: SeededRandom) -> VariableValue:
        if self.total is None:
            counts = list(rng.wholes(self.low, self.high, self.cell_count))
        else:
            counts = self._distribute_total(rng, self.total)
        rows = [list(row) for row in batched(counts, self.row_size, strict=True)]
        return rows if self.rank == 2 else counts

    def _distribute_total(self, rng: SeededRandom, total: int) -> list[int]:
        """Return counts that sum to `total`, as random offsets from the nearer end of the range."""
        above, below = total - self.cell_count * self.low, self.cell_count * self.high - total
        offset_sum = min(above, below)
        cuts = [0, *sorted(rng.wholes(0, offset_sum, self.cell_count - 1)), offset_sum]
        offsets = [end - start for start, end in pairwise(cuts)]
        if max(offsets) > self.high - self.low:
            raise Rejected(f"total: {total}")
        return [self.low + offset if above <= below else self.high - offset for offset in offsets]

    @property
    def value_count(self) -> int:
        width, n = self.high - self.low + 1, self.cell_count
        if self.total is None:
            return int(width**n)
        excess = self.total - n * self.low
        return sum(  # inclusion-exclusion over the k cells that exceed `high`
            (-1) ** k * comb(n, k) * comb(excess - k * width + n - 1, n - 1)
            for k in range(min(n, excess // width) + 1)
        )


def _parse_number(value: object) -> Fraction:
    text = str(value).strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"'{text[:40]}' is not a number.")
    return Fraction(text)


def _build_range_variable(source: Any, parsed: RangeText) -> RangeVariable:
    low, high = _parse_number(parsed.first), _parse_number(parsed.last)
    if low > high:
        raise ValueError(f"The range runs backwards. Write {parsed.last}..{parsed.first}.")
    if parsed.step:
        step = _parse_number(parsed.step)
    elif low.denominator == high.denominator == 1:
        step = Fraction(1)
    elif "/" in parsed.first + parsed.last:
        raise ValueError("A range of fractions needs a step, as in 1/3..2 step 1/3.")
    else:
        step = Fraction(parsed.default_step)
    if step <= 0:
        raise ValueError("The step must be above 0.")
    if (value_count := (high - low) // step + 1) > _MAX_VALUE_COUNT:
        raise ValueError(f"The range has more than {_MAX_VALUE_COUNT:,} values. Use a larger step.")
    return RangeVariable(source, low, step, value_count)


def _parse_item(item: Any, depth: int = 0) -> VariableValue:
    if not isinstance(item, list):
        return _to_stored_value(_parse_number(item))
    items = [_parse_item(child, depth + 1) for child in item] if depth < 2 else []
    lengths = {len(child) if isinstance(child, list) else 0 for child in items}
    if len(lengths) != 1 or len(items) * (lengths.pop() or 1) > MAX_CELLS:
        raise ValueError(f"Give 1 to {MAX_CELLS} numbers, in a list or in rows of one length.")
    return items


def _parse_list_variable(source: list[Any]) -> ListVariable:
    if not source or any(isinstance(item, dict) or item is None for item in source):
        raise ValueError(_SYNTAX_HINT)
    try:
        return ListVariable(source, tuple(map(_parse_item, source)))
    except ValueError:
        if any(isinstance(item, list) for item in source):
            raise
    return LabelVariable(source, tuple(map(str, source)))


def _parse_positive_integer(source: dict[str, Any], key: str) -> int | None:
    if key not in source:
        return None
    value = _parse_number(source[key])
    if value.denominator != 1 or value < 1:
        raise ValueError(f"'{key}' must be a whole number above 0.")
    return value.numerator


def _parse_counts_variable(source: dict[str, Any]) -> CountsVariable:
    cell = _parse_variable(source["counts"])
    if not isinstance(cell, RangeVariable) or cell.step != 1 or cell.low % 1:
        raise ValueError("'counts' must be a range of whole numbers, such as 1..9.")
    low, high = int(cell.low), int(cell.low) + cell.value_count - 1
    rows, size, total = (_parse_positive_integer(source, key) for key in ("rows", "size", "total"))
    if size is None:
        raise ValueError("Say how many counts there are, as in {counts: 1..9, size: 3}.")
    if (cell_count := size * (rows or 1)) > MAX_CELLS:
        raise ValueError(f"There may be at most {MAX_CELLS} counts.")
    if total is not None and not cell_count * low <= total <= cell_count * high:
        raise ValueError(
            f"{cell_count} counts from {low} to {high} cannot add up to {total}. "
            f"Give a total from {cell_count * low} to {cell_count * high}."
        )
    return CountsVariable(source, low, high, size, cell_count, 2 if rows else 1, total)


def _parse_variable(source: Any) -> RangeVariable | ListVariable | CountsVariable:
    if isinstance(source, list):
        return _parse_list_variable(source)
    if parsed := parse_range(source):
        return _build_range_variable(source, parsed)
    if isinstance(source, dict):
        valid_keys = ["counts", "size", "rows", "total", "min", "max", "step"]
        if key := min(source.keys() - valid_keys, default=""):
            raise ValueError(f"There is no key '{key}'. {suggest_name(key, valid_keys)}")
        if "counts" not in source or source.keys() & {"min", "max", "step"}:
            raise ValueError(_SYNTAX_HINT)
        return _parse_counts_variable(source)
    try:
        return RangeVariable(source, _parse_number(source), Fraction(1), 1)
    except ValueError:
        text = " ".join(str(source).split())
        hint = f"{DECIMAL_POINT_HINT}." if re.search("[0-9],[0-9]", text) else _SYNTAX_HINT
        raise ValueError(f"'{text[:40]}' is not a range. {hint}") from None


Variable = Annotated[
    RangeVariable | ListVariable | CountsVariable,
    PlainValidator(_parse_variable),
    PlainSerializer(lambda variable: variable.source),
    WithJsonSchema({"type": ["string", "number", "array", "object"]}),
]
