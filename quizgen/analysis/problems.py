"""Convert a user's split or table to a problem that the marker can mark."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict

from msgspec.structs import replace

from quizgen.arguments import PathLike, validate_choice, validate_range
from quizgen.errors import ArgumentError, suggest_name
from quizgen.kinds import find_kind
from quizgen.kinds.counts.quantities import SplitData
from quizgen.kinds.kind import Bounds, Exercise, Markable, MarkableKind, Slip
from quizgen.kinds.mistakes import Mistake, get_mistakes, iter_truncation_slips, register_mistakes
from quizgen.kinds.spec import Spec
from quizgen.maths import impurity, scoring
from quizgen.maths.dataset import Dataset, Moments, NumericColumn, ThresholdRule
from quizgen.maths.exact import Base
from quizgen.maths.impurity import Measure, Method, Quantity, Split
from quizgen.maths.scoring import Tally
from quizgen.model.stored import Part, Problem
from quizgen.readers.sources import read_input_file
from quizgen.readers.table import LoadedTable, parse_table
from quizgen.text.catalog import MessageCatalog

type SplitLike = str | Sequence[Sequence[int]] | Sequence[int]
type _RegressionSplit = tuple[Moments, ...]

_REGRESSION_METHODS = {"variance": scoring.VARIANCE, "rss": scoring.RSS}
_IMPURITIES: dict[str, Callable[[Moments], Fraction | float]] = {
    "rss": lambda node: node.rss,
    "variance": lambda node: node.variance,
    "sample-variance": lambda node: node.rss / max(node.size - 1, 1),
    "standard-deviation": lambda node: math.sqrt(node.variance),
}


class _VarianceMethod(NamedTuple):
    """How the impurity or gain of a numeric target is computed."""

    formula: str
    weights: Literal["size", "equal", "none"]
    report: Quantity
    sign: int = 1

    def compute_value(self, split: _RegressionSplit) -> Fraction | float:
        root = Moments._make(map(sum, zip(*split, strict=True)))
        parent, *children = map(_IMPURITIES[self.formula], (root, *split))
        sizes, method = (
            tuple(node.size for node in split),
            replace(scoring.VARIANCE, weights=self.weights),
        )
        weighted: Fraction | float = impurity.compute_weighted_mean(children, sizes, method)
        values = {"entropy": parent, "weighted": weighted, "gain": parent - weighted}
        return self.sign * values[self.report]


_RSS, _VARIANCE, _GAIN = {"formula": ("rss",)}, {"formula": ("variance",)}, {"report": ("gain",)}
register_mistakes(
    _VarianceMethod,
    Mistake("variance-as-rss", {"formula": "variance", "weights": "size"}, _RSS),
    Mistake("variances-summed", {"formula": "variance"}, _RSS | {"report": ("gain", "weighted")}),
    Mistake("unweighted-mean", {"weights": "equal"}, _VARIANCE),
    Mistake("unweighted-sum", {"weights": "none"}, _VARIANCE),
    Mistake("sample-variance", {"formula": "sample-variance"}, _VARIANCE),
    Mistake("standard-deviation", {"formula": "standard-deviation"}, _VARIANCE),
    Mistake("rss-as-variance", {"formula": "rss", "weights": "none"}, _VARIANCE),
    Mistake("remainder-as-gain", {"report": "weighted"}, _GAIN),
    Mistake("parent-as-gain", {"report": "entropy"}, _GAIN),
    Mistake("sign", {"sign": -1}, _GAIN),
)


class VarianceKind(MarkableKind[Spec, dict[str, int]]):
    """One value of a split of a numeric target. It is marked, and never drawn or printed."""

    Data = dict
    catalog_sections = ("solve",)

    def __init__(self, split: _RegressionSplit, method: Method, quantity: Quantity, places: int):
        spec = Spec.model_validate({"id": quantity, "kind": "variance", "places": places})
        super().__init__(spec, MessageCatalog())
        self.split, self.method = split, _VarianceMethod("variance", "size", quantity)
        if method == scoring.RSS:
            self.method = _VarianceMethod("rss", "none", quantity)

    def parts(self, data: dict[str, int]) -> Sequence[Part]:
        return [self.number(self.method.report, Fraction(self.method.compute_value(self.split)))]

    def slips(self, data: dict[str, int], part: Part) -> Iterator[Slip]:
        yield from get_mistakes(self.method).iter_slips(lambda m: m.compute_value(self.split))
        yield from iter_truncation_slips(float(self.method.compute_value(self.split)), part.places)

    def bounds(self, data: dict[str, int], part: Part) -> Bounds:
        return Bounds(low=0, too_low=self.say("counts.impossible.negative"))


def resolve_source(source: PathLike | SplitLike) -> Path | Split:
    """Return the path of a table, or the split that `source` spells out."""
    if isinstance(source, Path) or (isinstance(source, str) and not impurity.is_split_text(source)):
        return Path(source)
    return impurity.parse_split(source)


def build_split_problem(
    split: Split, quantity: str | None, measure: str, base: str | int, places: int
) -> tuple[Exercise, Problem]:
    """Return a problem on `split`. By default it asks for the gain, or a single node's entropy."""
    quantity = quantity or ("entropy" if len(split) == 1 else "gain")
    quantity = validate_choice("quantity", quantity, Quantity)
    measure = validate_choice("measure", measure, Measure)
    if quantity == "entropy":
        split = (impurity.compute_parent_counts(split),)
    elif len(split) == 1:
        raise ArgumentError(f"A lone node has no {quantity} value. Give a split, such as 4,1|2,3.")
    kind = find_kind(quantity)
    spec = kind.Options.model_construct(
        id=quantity,
        kind=quantity,
        measure="entropy" if measure == "gain-ratio" and quantity != "gain" else measure,
        base=validate_choice("base", base, Base),
        places=validate_range("places", places, 0, 8),
    )
    exercise = kind(spec, MessageCatalog())
    parts = tuple(exercise.parts(SplitData(split)))
    return exercise, Problem("", quantity, quantity, {"split": split}, parts)


def reject_table_options(**options: object) -> None:
    """Raise ArgumentError if any of `options`, which apply only to a table, was given."""
    for name, value in options.items():
        if value or (name == "header" and value is False):
            text = value if isinstance(value, bool) else "..."
            raise ArgumentError(f"`{name}={text}` applies only to a table.")


class TableOptions(TypedDict, total=False):
    """How to read a table. See `parse_table`."""

    target: str | None
    ignore: str | Sequence[str]
    header: bool | None
    categorical: str | Sequence[str]
    keep: str | Sequence[str]
    frequency: str | None
    encoding: str | None
    sheet: str | None


def load_table_and_method(
    path: PathLike, measure: str | None, base: str | int, options: TableOptions
) -> tuple[LoadedTable, Method]:
    """Read a table. `measure` decides whether a numeric target holds classes or amounts; without
    it the table decides, and the measure is entropy or variance."""
    name = measure and validate_choice("measure", measure, Literal[Measure, "variance", "rss"])
    base = validate_choice("base", base, Base)
    regression = name in _REGRESSION_METHODS if name else None
    table = parse_table(read_input_file(path), regression=regression, **options)
    if table.dataset.is_regression:
        return table, _REGRESSION_METHODS[name or "variance"]
    return table, impurity.get_method(name or "entropy", base)


def find_threshold_split(dataset: Dataset, index: int, threshold: float) -> ThresholdRule | None:
    """Return the rule `attribute <= threshold`, or None if one side would have no rows."""
    column = dataset.attributes[index]
    values = set(column.cells) if isinstance(column, NumericColumn) else set()
    low = [value for value in values if value is not None and value <= threshold]
    high = [value for value in values if value is not None and value > threshold]
    return ThresholdRule(index, max(low), min(high)) if low and high else None


def _split_attribute(
    dataset: Dataset, method: Method, index: int, threshold: float | None
) -> tuple[Tally, ...]:
    if threshold is None:
        single_attribute = replace(dataset, attributes=(dataset.attributes[index],))
        return scoring.score_attributes(single_attribute, method)[0].split
    if rule := find_threshold_split(dataset, index, threshold):
        return scoring.score_rule(dataset, rule, method).split
    raise ArgumentError(f"'{dataset.names[index]}' has no numbers on both sides of {threshold:g}.")


def build_table_problem(
    table: LoadedTable,
    method: Method,
    attribute: str | None,
    threshold: float | None,
    quantity: str | None,
    places: int,
) -> tuple[Markable, Problem]:
    """Return a problem on one attribute. The whole table's impurity needs no `attribute`."""
    dataset, requested = table.dataset, validate_choice("quantity", quantity or "gain", Quantity)
    index = None if attribute is None else table.find_attribute(attribute)
    split: tuple[Tally, ...]
    if requested == "entropy":
        split = (scoring.compute_tally(dataset, dataset.rows),)
    elif index is not None:
        split = _split_attribute(dataset, method, index, threshold)
    else:
        raise ArgumentError(
            'Name an attribute with `attribute=...`, or give `quantity="entropy"` for the whole '
            f"table. {suggest_name('', dataset.names)}"
        )
    if dataset.is_regression:
        exercise = VarianceKind(split, method, requested, validate_range("places", places, 0, 8))
        return exercise, Problem("", requested, "variance", {}, tuple(exercise.parts({})))
    if len(split) == 1:  # an attribute with one value has a gain of 0
        split = (*split, (0,) * len(dataset.classes))
    measure = "gain-ratio" if method.divisor == "split" else method.formula
    return build_split_problem(split, requested, measure, method.base, places)
