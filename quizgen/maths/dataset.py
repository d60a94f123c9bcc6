"""A table of cases: named attributes, and the class or number to predict.

A row is an index from 0. `Dataset.display_numbers` holds the number printed for each row.
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple

from msgspec import Struct
lazy import numpy as np

from quizgen.maths.impurity import Counts

# A two-way split tries every grouping of up to this many values. More values are sorted by their
# mean, or by their share of the majority class, and cut once. That finds the best grouping for a
# numeric target or two classes, and a good one otherwise.
MAX_EXHAUSTIVE_VALUES = 8

type Rows = Sequence[int]
type SplitRule = ValueRule | ThresholdRule
type Column = CategoricalColumn | NumericColumn


def to_decimal(number: float) -> Decimal:
    """Return the shortest decimal that gives `number`: 0.1, not its binary approximation."""
    return Decimal(repr(number))


class ValueRule(Struct, frozen=True, gc=False, tag="value"):
    """One branch for each group of values. In ID3 every group is one value."""

    attribute: int
    groups: tuple[tuple[str, ...], ...]

    def find_branch(self, cell: Any) -> int | None:
        return next((index for index, group in enumerate(self.groups) if cell in group), None)


class ThresholdRule(Struct, frozen=True, gc=False, tag="threshold"):
    """Values up to `low` go left, and those from `high` go right. No row lies between them."""

    attribute: int
    low: float
    high: float

    @property
    def threshold(self) -> Decimal:
        """The midpoint."""
        return (to_decimal(self.low) + to_decimal(self.high)) / 2

    def find_branch(self, cell: Any) -> int | None:
        if cell is None:
            return None
        is_between = self.low < cell < self.high
        return int(to_decimal(cell) > self.threshold if is_between else cell > self.low)


def partition_rows(dataset: Dataset, rows: Rows, rule: SplitRule) -> list[list[int]]:
    """Return the `rows` of each branch of `rule`. A row whose number is missing is in none."""
    cells: Any = dataset.attributes[rule.attribute].cells
    if isinstance(rule, ThresholdRule):
        known, low = [row for row in rows if cells[row] is not None], rule.low
        return [[r for r in known if cells[r] <= low], [r for r in known if cells[r] > low]]
    branches: list[list[int]] = [[] for _ in rule.groups]
    pairs = zip(branches, rule.groups, strict=True)
    branch_by_value = {value: branch for branch, group in pairs for value in group}
    for row in rows:
        branch_by_value[cells[row]].append(row)
    return branches


def choose_missing_branch(sizes: Sequence[int]) -> int:
    """Return the branch for a missing number: the larger of two `sizes`, or the left on a tie."""
    return int(sizes[1] > sizes[0])


def make_binary_rule(attribute: int, values: list[str], subset: set[str]) -> ValueRule:
    """Return the rule that parts `subset` from the other `values`. The first value goes left."""
    left = tuple([value for value in values if (value in subset) == (values[0] in subset)])
    right = tuple([value for value in values if (value in subset) != (values[0] in subset)])
    return ValueRule(attribute, (left, right))


class EncodedColumn(NamedTuple):
    """A column for numpy: its distinct values, and an array of each cell's index among them."""

    values: Any
    codes: Any


class CategoricalColumn(Struct, frozen=True, dict=True, omit_defaults=True, tag="categorical"):
    """A missing cell is an ordinary value, with the label that `cells` gives it.

    `order` lists values in display order. Any others follow in order of first appearance.
    """

    name: str
    cells: tuple[str, ...]
    order: tuple[str, ...] = ()

    @cached_property
    def values(self) -> tuple[str, ...]:
        """The values that occur."""
        present = dict.fromkeys(self.cells)
        return tuple({value: None for value in self.order if value in present} | present)

    @cached_property
    def codes(self) -> list[int]:
        """Each cell's index in `values`."""
        indices = {value: index for index, value in enumerate(self.values)}
        return [indices[cell] for cell in self.cells]

    @cached_property
    def encoded(self) -> EncodedColumn:
        return EncodedColumn(self.values, np.array(self.codes, np.int32))

    def select_rows(self, rows: Rows) -> CategoricalColumn:
        return CategoricalColumn(self.name, tuple([self.cells[row] for row in rows]), self.values)


class NumericColumn(Struct, frozen=True, dict=True, tag="numeric"):
    """Finite numbers. None is a missing value, which a target must not have."""

    name: str
    cells: tuple[float | None, ...]

    @cached_property
    def scaled(self) -> tuple[list[int], int]:
        """The cells as integers and their common denominator, for fast exact sums."""
        ratios = [to_decimal(cell or 0).as_integer_ratio() for cell in self.cells]
        scale = lcm(*{denominator for _, denominator in ratios})
        return [numerator * (scale // denominator) for numerator, denominator in ratios], scale

    @cached_property
    def encoded(self) -> EncodedColumn:
        """The values are in ascending order, and a missing value is last, as NaN."""
        values, codes = np.unique(np.array(self.cells, dtype=float), return_inverse=True)
        return EncodedColumn(values, codes.astype(np.int32))

    def select_rows(self, rows: Rows) -> NumericColumn:
        return NumericColumn(self.name, tuple([self.cells[row] for row in rows]))


class Moments(NamedTuple):
    """The sufficient statistics of a numeric target on some rows."""

    size: int
    total: Fraction
    sum_of_squares: Fraction

    @property
    def mean(self) -> Fraction:
        return self.total / self.size

    @property
    def rss(self) -> Fraction:
        return self.sum_of_squares - self.total * self.mean

    @property
    def variance(self) -> Fraction:
        """The population variance, which divides by the number of rows."""
        return self.rss / self.size


class Dataset(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """`row_numbers` may be omitted if the rows are numbered 1, 2, 3, ..."""

    attributes: tuple[Column, ...]
    target: Column
    row_numbers: tuple[int, ...] = ()

    @property
    def rows(self) -> range:
        return range(len(self.target.cells))

    @property
    def display_numbers(self) -> Sequence[int]:
        return self.row_numbers or range(1, len(self.rows) + 1)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([column.name for column in self.attributes])

    @property
    def is_rectangular(self) -> bool:
        """Whether every column has a cell for each row, which data from a file may not."""
        lengths = {len(column.cells) for column in (*self.attributes, self.target)}
        return lengths == {len(self.display_numbers)}

    @property
    def is_regression(self) -> bool:
        return isinstance(self.target, NumericColumn)

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty for a numeric target."""
        return self.target.values if isinstance(self.target, CategoricalColumn) else ()

    def count_classes(self, rows: Rows) -> Counts:
        """Return the number of `rows` in each class, or () for a numeric target."""
        if isinstance(self.target, NumericColumn):
            return ()
        counts, codes = [0] * len(self.target.values), self.target.codes
        for row in rows:
            counts[codes[row]] += 1
        return tuple(counts)

    def compute_moments(self, rows: Rows) -> Moments:
        assert isinstance(self.target, NumericColumn)
        integers, scale = self.target.scaled
        values = [integers[row] for row in rows]
        squares = sum([value * value for value in values])
        return Moments(len(values), Fraction(sum(values), scale), Fraction(squares, scale * scale))

    def compute_tallies(self, cells: Sequence[Any], rows: Rows) -> dict[Any, Any]:
        """Return the class counts or Moments of the `rows` that have each value in `cells`."""
        groups: dict[Any, list[int]] = {}
        if isinstance(self.target, NumericColumn):
            for row in rows:
                groups.setdefault(cells[row], []).append(row)
            return {cell: self.compute_moments(group) for cell, group in groups.items()}
        class_count, codes = len(self.target.values), self.target.codes
        for row in rows:
            if (cell := cells[row]) not in groups:
                groups[cell] = [0] * class_count
            groups[cell][codes[row]] += 1
        return {cell: tuple(counts) for cell, counts in groups.items()}

    def get_case(self, row: int) -> tuple[str | float | None, ...]:
        """Return the attribute values of `row`."""
        return tuple([column.cells[row] for column in self.attributes])

    def can_split(self, attribute: int, rows: Rows) -> bool:
        """Return whether `attribute` has at least two known values among `rows`."""
        cells = self.attributes[attribute].cells
        return len({cells[row] for row in rows} - {None}) > 1

    @property
    def is_splittable(self) -> bool:
        return any(self.can_split(index, self.rows) for index in range(len(self.attributes)))

    def select_rows(self, rows: Rows) -> Dataset:
        """Return the dataset of `rows` alone, which keep their display numbers."""
        numbers = self.display_numbers
        attributes = tuple([column.select_rows(rows) for column in self.attributes])
        return Dataset(attributes, self.target.select_rows(rows), tuple([numbers[r] for r in rows]))
