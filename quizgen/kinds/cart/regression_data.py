"""The rows of a `regression-split` problem: their options, validation, sampling and splits."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct
from pydantic import Field

from quizgen.kinds.cart.base import (
    MAX_DECIMALS,
    BoundedFloat,
    CartOptions,
    is_terminating,
    to_rational,
)
from quizgen.kinds.kind import Fault
from quizgen.kinds.spec import (
    CaseInsensitive,
    CommaSeparated,
    IntegerRange,
    LabelList,
    LabelText,
    Span,
    require_between,
)
from quizgen.maths.dataset import NumericColumn, ThresholdRule
from quizgen.maths.exact import find_minima
from quizgen.maths.seeded_random import SeededRandom

MAX_ROWS, MAX_PREDICTORS = 30, 3

type Columns = tuple[tuple[int | float, ...], ...]  # the predictors, then the response
_Part = Annotated[Literal["best", "rss", "reduction", "prediction"], CaseInsensitive]
_Range = Annotated[IntegerRange, require_between(-1_000_000, 1_000_000)]


class RegressionOptions(CartOptions):
    ask: Annotated[tuple[_Part, ...], CommaSeparated] = Field(
        ("rss",), min_length=1, description="Without `best`, the question gives the split."
    )
    rows: Annotated[IntegerRange, require_between(4, MAX_ROWS)] = Span(5, 7)
    predictors: int = Field(1, ge=1, le=MAX_PREDICTORS)
    x: _Range | None = Field(None, description="The range of each predictor. By default, 1..12.")
    y: _Range | None = Field(None, description="The range of the response. By default, 2..20.")
    columns: LabelList = Field((), description="Names for the predictors, then for the response.")
    data: dict[LabelText, Annotated[tuple[BoundedFloat, ...], CommaSeparated]] | None = Field(
        None, description="Fixed columns in place of ranges, with the response last."
    )
    threshold: BoundedFloat | None = Field(
        None, description="The split of the first column of `data`."
    )

    @property
    def ranges(self) -> tuple[Span, Span]:
        return self.x or Span(1, 12), self.y or Span(2, 20)


class RegressionData(Struct, frozen=True, omit_defaults=True):
    """The question gives the split `predictor < threshold`, or else asks for the best split."""

    columns: Columns
    story: str = ""
    predictor: int = 0
    threshold: float | None = None
    case: tuple[float, ...] = ()  # the predictors of a new observation


class NodeResponses(NamedTuple):
    """A node's responses, each times `scale`. Integer arithmetic is much faster than `Fraction`."""

    scaled: list[int]
    scale: int
    mean: Fraction
    rss: Fraction

    @property
    def values(self) -> list[Fraction]:
        return [Fraction(value, self.scale) for value in self.scaled]

    def sum_absolute_residuals(self, centre: Fraction) -> Fraction:
        offset, divisor = centre.numerator * self.scale, centre.denominator
        total = sum([abs(value * divisor - offset) for value in self.scaled])
        return Fraction(total, divisor * self.scale)


class SplitResponses(NamedTuple):
    """The nodes of one split, and the total RSS of its two children."""

    left: NodeResponses
    right: NodeResponses
    parent: NodeResponses
    rss: Fraction


def _summarize_node(scaled: list[int], scale: int) -> NodeResponses:
    size, total, squares = len(scaled), sum(scaled), sum([value * value for value in scaled])
    rss = Fraction(size * squares - total * total, size * scale * scale)
    return NodeResponses(scaled, scale, Fraction(total, size * scale), rss)


@lru_cache(maxsize=1024)
def split_responses(columns: Columns, rule: ThresholdRule) -> SplitResponses:
    responses, scale = NumericColumn("", columns[-1]).scaled
    rows = list(zip(columns[rule.attribute], responses, strict=True))
    low, high = [y for x, y in rows if x <= rule.low], [y for x, y in rows if x > rule.low]
    left, right, parent = (_summarize_node(values, scale) for values in (low, high, low + high))
    return SplitResponses(left, right, parent, left.rss + right.rss)


def list_rules(columns: Columns) -> list[ThresholdRule]:
    """Return a rule for each gap between a predictor's values, by predictor and then ascending."""
    return [
        ThresholdRule(predictor, low, high)
        for predictor, column in enumerate(columns[:-1])
        for low, high in pairwise(sorted(set(column)))
    ]


@lru_cache(maxsize=256)
def find_rules(data: RegressionData) -> list[ThresholdRule]:
    """Return the rule that the question gives, or else all that tie for the lowest RSS."""
    rules = list_rules(data.columns)
    if data.threshold is None:
        return find_minima(rules, lambda rule: split_responses(data.columns, rule).rss)
    return [r for r in rules if r.attribute == data.predictor and r.low < data.threshold <= r.high]


def draw_columns(rng: SeededRandom, spec: RegressionOptions) -> Columns:
    """Return predictors with distinct values, and a noisy step function of one as the response."""
    row_count, (x, y) = rng.draw_size("rows", *spec.rows), spec.ranges
    predictors = []
    for _ in range(spec.predictors):
        # Adding its index to each value of a sorted draw makes the values distinct.
        values = sorted(rng.wholes(x.min, x.max - row_count + 1, row_count))
        predictors.append([value + index for index, value in enumerate(values)])
    predictors[1:] = map(rng.shuffle_items, predictors[1:])
    informative = rng.choice(predictors)
    boundary, step = sorted(informative)[rng.randint(1, row_count - 1)], (y.max - y.min) // 3
    responses = [rng.randint(y.min, y.max - step) + step * (v >= boundary) for v in informative]
    if spec.ties:  # symmetric responses make each split tie with its mirror image
        order = sorted(range(row_count), key=informative.__getitem__)
        for row, mirror_row in zip(order[: row_count // 2], reversed(order), strict=False):
            responses[row] = responses[mirror_row]
    return tuple(map(tuple, (*predictors, responses)))


def draw_case(rng: SeededRandom, data: RegressionData) -> tuple[float, ...]:
    """Return a new observation outside the split's gap, where the threshold would set its side."""
    case, excluded = [], find_rules(data)
    rules = [rule for rule in list_rules(data.columns) if rule not in excluded]
    for predictor, column in enumerate(data.columns[:-1]):
        midpoints = [float(rule.threshold) for rule in rules if rule.attribute == predictor]
        case.append(rng.choice(midpoints or column))
    return tuple(case)


def validate_regression_options(spec: RegressionOptions) -> Iterator[Fault]:
    asks_best = "best" in spec.ask
    if spec.ties and not asks_best:
        yield Fault(("ties",), "Only the best split can tie. Add `best` to `ask`.")
    if spec.data is None:
        yield from _validate_ranges(spec)
    elif faults := list(_validate_columns(spec.data)):
        yield from faults
    elif spec.threshold is None:
        if not asks_best:
            yield Fault(("data",), "Say where to split with `threshold`, or add `best` to `ask`.")
    elif asks_best:
        message = "`best` asks for the threshold. Remove one or the other."
        yield Fault(("threshold",), message, code="conflicting-options")
    elif not find_rules(RegressionData(tuple(spec.data.values()), threshold=spec.threshold)):
        yield Fault(("threshold",), "It leaves one side of the split with no rows.")


def _validate_ranges(spec: RegressionOptions) -> Iterator[Fault]:
    (x, y), max_rows, column_count = spec.ranges, spec.rows.max, spec.predictors + 1
    if x.max - x.min + 1 < max_rows:
        message = f"{max_rows} rows need as many different values of x."
        remedy = f"Write `x: {x.min}..{x.min + 2 * max_rows}`."
        yield Fault(("x" if spec.x else "rows",), f"{message} {remedy}")
    if y.min == y.max:
        yield Fault(("y",), "The response must vary. Give a range such as 2..20.")
    if spec.columns and len(spec.columns) != column_count:
        yield Fault(("columns",), f"Give {column_count} names: each predictor, then the response.")
    if spec.threshold is not None:
        yield Fault(("threshold",), "A fixed threshold needs fixed rows. Add `data`, or remove it.")


def _validate_columns(columns: dict[str, tuple[float, ...]]) -> Iterator[Fault]:
    if not 2 <= len(columns) <= MAX_PREDICTORS + 1:
        yield Fault(("data",), f"Give 1 to {MAX_PREDICTORS} predictors, then the response.")
        return
    first, row_count = next((name, len(cells)) for name, cells in columns.items())
    if not 3 <= row_count <= MAX_ROWS:
        yield Fault(("data", first), f"Give 3 to {MAX_ROWS} values, not {row_count}.")
        return
    for name, cells in columns.items():
        path = "data", name
        if len(cells) != row_count:
            yield Fault(path, f"It has {len(cells)} values, and '{first}' has {row_count}.")
        elif len(set(cells)) == 1:
            yield Fault(path, "Its values are all the same, so no split reduces the RSS.")
        elif not all(is_terminating(to_rational(cell)) for cell in cells):
            yield Fault(path, f"Give values to {MAX_DECIMALS} decimal places at most.")
