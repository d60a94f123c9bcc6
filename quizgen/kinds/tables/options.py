"""The options of exercises on a table, and their validation."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Annotated, NamedTuple

import msgspec
from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema

from quizgen.kinds.kind import Fault
from quizgen.kinds.spec import (
    CaseInsensitive,
    DistractorMistakes,
    IntegerRange,
    LabelList,
    LabelText,
    Markdown,
    Spec,
    parse_range,
    require_between,
)
from quizgen.kinds.tables.sources import read_source
from quizgen.maths.dataset import Dataset
from quizgen.maths.impurity import Measure

# The largest table that fits a page and can be calculated by hand.
MAX_ROWS, MAX_COLUMNS, MAX_VALUES, MAX_CLASSES = 60, 12, 8, 6


class NumericDomain(NamedTuple):
    """The numbers from `first` to `last` that are `step` apart. They may descend."""

    first: Decimal
    last: Decimal
    step: Decimal

    @property
    def size(self) -> int:
        return int(abs(self.last - self.first) / self.step) + 1

    def get_value(self, index: int) -> float:
        return float(self.first + index * self.step.copy_sign(self.last - self.first))


AttributeDomain = NumericDomain | tuple[str, ...]


def parse_domain(value: object) -> AttributeDomain:
    """Parse a range such as `0.5..3 by 0.5`, or labels such as `low, high` or `[low, high]`."""
    if parsed := parse_range(value):
        message = f"'{value}' must use decimals below a billion, to 6 places at most."
        if any("/" in text for text in parsed if text):
            raise ValueError(message)
        step = parsed.step or parsed.default_step
        domain = NumericDomain(Decimal(parsed.first), Decimal(parsed.last), Decimal(step))
        if any(abs(number) >= 10**9 or int(number.as_tuple().exponent) < -6 for number in domain):
            raise ValueError(message)
        if domain.step <= 0 or domain.size < 2:
            raise ValueError(f"'{value}' must give at least two numbers, with a step above 0.")
        return domain
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or not all(isinstance(i, str | int) for i in items):
        items = []
    labels = tuple(str(item).strip() for item in items)
    if not 2 <= len(labels) <= MAX_VALUES or not all(0 < len(label) <= 200 for label in labels):
        raise ValueError(f"List 2 to {MAX_VALUES} values, or give a range such as 20..60 by 5.")
    if len(set(labels)) < len(labels):
        raise ValueError("A value is listed twice. Give each value a different name.")
    return labels


def _serialize_domain(domain: AttributeDomain) -> str | list[str]:
    if isinstance(domain, NumericDomain):
        return f"{domain.first:f}..{domain.last:f} by {domain.step:f}"
    return list(domain)


_ANY_SHAPE = WithJsonSchema({"type": ["string", "array", "object"]})
_DomainOption = Annotated[
    AttributeDomain, PlainValidator(parse_domain), PlainSerializer(_serialize_domain), _ANY_SHAPE
]
_SourceOption = Annotated[
    Dataset, PlainValidator(read_source), PlainSerializer(msgspec.to_builtins), _ANY_SHAPE
]


class TableOptions(Spec):
    setting: Markdown | None = Field(None, description="A sentence or two that set the scene.")
    attributes: dict[LabelText, _DomainOption] = Field(
        {}, description="Each attribute's values or range, those that favour the first class first."
    )
    target: LabelText | None = Field(None, description="The name of the class column.")
    classes: LabelList = Field((), description="The classes of a drawn table.")
    ignore: LabelList = Field((), description="Columns of `table` to leave out.")
    categorical: LabelList = Field((), description="Columns of `table` whose numbers are labels.")
    header: bool | None = Field(None, description="Whether the file's first row names the columns.")
    # A set stores the table's cells, so it does not need the next two.
    encoding: LabelText | None = Field(None, exclude=True, description="The file's encoding.")
    sheet: LabelText | None = Field(None, exclude=True, description="The workbook's sheet to read.")
    # The validator of `table` reads the options above, so it must come after them.
    table: _SourceOption | None = Field(
        None, description="A file beside the bank, or a list of rows."
    )
    rows: Annotated[IntegerRange, require_between(4, MAX_ROWS)] | None = Field(
        None, description="How many rows to draw, or to sample from `table`."
    )
    columns: Annotated[IntegerRange, require_between(1, MAX_COLUMNS)] | None = Field(
        None, description="How many of the attributes to use."
    )
    numeric: int | None = Field(
        None, ge=0, le=2, description="Numeric attributes of a built-in setting."
    )
    measure: Annotated[Measure, CaseInsensitive] = Field(
        "entropy", description="The impurity measure."
    )
    two_way: bool = Field(False, description="Whether every split has two branches, as in CART.")
    depth: Annotated[IntegerRange, require_between(1, 6)] | None = Field(
        None, description="The depth of the tree that the table gives."
    )
    ties: bool = Field(False, description="Whether to draw a tie for the best split.")
    noise: float = Field(0, ge=0, le=0.5, description="The share of rows given another class.")
    mistakes: DistractorMistakes = None


class TreeOptions(TableOptions):
    max_depth: int | None = Field(None, ge=1, le=6, description="Where the tree stops growing.")


def validate_source_options(spec: TableOptions, table: Dataset) -> Iterator[Fault]:
    """Yield the faults of an exercise whose rows come from `table`."""
    row_count, class_count = len(table.rows), len(table.classes)
    for option in ("attributes", "classes", "numeric"):
        if getattr(spec, option):
            message = f"`{option}` describes a drawn table. Remove it, or `table`."
            yield Fault((option,), message, code="conflicting-options")
    if spec.rows is None and row_count > MAX_ROWS:
        message = f"The table has {row_count:,} rows, and a question can print {MAX_ROWS}."
        yield Fault(("table",), f"{message} Add `rows: 10..14` to use a sample.", code="too-large")
    if spec.rows and spec.rows.min > row_count:
        yield Fault(("rows",), f"The table has only {row_count} rows.")
    if class_count > MAX_CLASSES:
        message = f"'{table.target.name}' has {class_count} classes; the limit is {MAX_CLASSES}."
        yield Fault(("table",), f"{message} Check `target`.", code="too-large")


def validate_sampling_options(spec: TableOptions, attributes: Collection[str]) -> Iterator[Fault]:
    """Yield the faults of an exercise that draws a table with some of `attributes`."""
    for option in ("ignore", "categorical", "header", "encoding", "sheet"):
        if getattr(spec, option):
            message = f"`{option}` says how to read `table`, and there is none."
            yield Fault((option,), message, code="conflicting-options")
    if spec.attributes and spec.numeric:
        message = "`numeric` is for built-in settings. Give a range in `attributes`."
        yield Fault(("numeric",), message, code="conflicting-options")
    if spec.classes and not 2 <= len(spec.classes) <= MAX_CLASSES:
        yield Fault(("classes",), f"Name 2 to {MAX_CLASSES} classes, such as [yes, no].")
    if spec.target in attributes:
        yield Fault(("target",), f"'{spec.target}' is also an attribute. Give it another name.")
