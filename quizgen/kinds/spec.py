"""The options that every exercise has, and the types that kinds build their own from.

A bank's scalars arrive as source text, and each field's validator converts its value.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
)

from quizgen.maths.exact import Base
from quizgen.maths.impurity import MAX_COUNT, Split, parse_split
from quizgen.model.blocks import Text
from quizgen.text import markup
from quizgen.text.printer import render_plain

MAX_TEXT_LENGTH = 20_000


class StrictModel(BaseModel):
    """A part of a bank, in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Span(NamedTuple):
    """The integers from `min` to `max`, inclusive."""

    min: int
    max: int


class NumberInterval(NamedTuple):
    min: float
    max: float


class RangeText(NamedTuple):
    """The ends and the optional step of a range. Each is the text of a decimal or a fraction."""

    first: str
    last: str
    step: str | None = None

    @property
    def default_step(self) -> str:
        """One unit in the last decimal place of the ends, which must not be fractions."""
        exponents = (int(Decimal(end).as_tuple().exponent) for end in (self.first, self.last))
        return f"1e{min(0, *exponents)}"


_DIGITS = r"\d(?:_?\d){0,29}"
_EXPONENT = r"[eE](?:-\d{1,3}|\+?\d{1,2})"
_DECIMAL = rf"(?:{_DIGITS}(?:\.{_DIGITS}|\.(?!\.))?|\.{_DIGITS})(?:{_EXPONENT})?"
_NUMBER = rf"[-+]?(?:{_DIGITS}/[1-9]\d{{0,29}}|{_DECIMAL})"
_RANGE = re.compile(
    rf"({_NUMBER}) ?(?:\.{{2,3}}|…|–|to|-) ?({_NUMBER})(?:,? ?(?:step|by) ?({_NUMBER}))?"
)


def parse_range(value: object) -> RangeText | None:
    """Parse `1..9`, `1 to 9`, `1-9`, `2..6 step 0.5`, `2..6 by 0.5` or `{min: 1, max: 9}`.

    Return None for any other `value`. That includes a list, which is a list of values wherever an
    option accepts one.
    """
    if isinstance(value, dict) and {"min", "max"} <= value.keys() <= {"min", "max", "step"}:
        step = "" if value.get("step") is None else f" step {value['step']}"
        value = f"{value['min']} to {value['max']}{step}"
    match = _RANGE.fullmatch(" ".join(str(value).replace("−", "-").split()))
    return RangeText(*match.groups()) if match else None


def _parse_interval(value: object) -> NumberInterval:
    """Parse a range with no step, a list of its two ends, or one number."""
    ends: Sequence[Any] = [str(value)] * 2
    if isinstance(value, list | tuple):
        ends = value
    elif (parsed := parse_range(value)) and not parsed.step:
        ends = parsed.first, parsed.last
    try:
        low, high = map(float, ends)
    except TypeError, ValueError:
        low = high = float("nan")
    if not abs(low) + abs(high) < 1e15:
        raise ValueError(f"'{value}' is not a range. Write it like 1..9, or give one number.")
    if low > high:
        raise ValueError(f"The range runs backwards. Write {high:g}..{low:g}.")
    return NumberInterval(low, high)


def _parse_span(value: object) -> Span:
    low, high = _parse_interval(value)
    if low % 1 or high % 1:
        raise ValueError(f"'{value}' must be in whole numbers, such as 1..9.")
    return Span(int(low), int(high))


def require_between(minimum: int, maximum: int) -> AfterValidator:
    """Return an annotation that limits an `IntegerRange` to `minimum..maximum`."""

    def validate_span(span: Span) -> Span:
        if span.min < minimum or span.max > maximum:
            raise ValueError(f"It must lie between {minimum} and {maximum:,}.")
        return span

    return AfterValidator(validate_span)


def _validate_markdown(source: str) -> str:
    if "$" in source:  # rendering validates the LaTeX
        render_plain(Text(source, dict.fromkeys(markup.list_slots(source), 1)))
    return source


def _split_commas(value: Any) -> Any:
    return [item.strip() for item in value.split(",")] if isinstance(value, str) else value


def _validate_distinct(labels: tuple[str, ...]) -> tuple[str, ...]:
    for index, label in enumerate(labels):
        if label in labels[:index]:
            raise ValueError(f"'{label}' is there twice. Give each its own name.")
    return labels


def _normalize_keyword(value: Any) -> Any:
    return str(value).strip().lower() if isinstance(value, str | int) else value


_RANGE_SCHEMA = WithJsonSchema({"type": ["string", "number", "object", "array"]})
_AS_LIST = PlainSerializer(lambda items: [*items])  # pydantic is slow to inspect a built-in

IntegerRange = Annotated[Span, PlainValidator(_parse_span), _AS_LIST, _RANGE_SCHEMA]
NumberRange = Annotated[NumberInterval, PlainValidator(_parse_interval), _AS_LIST, _RANGE_SCHEMA]
CountRange = Annotated[IntegerRange, require_between(0, MAX_COUNT)]
FixedSplit = Annotated[
    Split, PlainValidator(parse_split), _AS_LIST, WithJsonSchema({"type": ["string", "array"]})
]
Markdown = Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_validate_markdown)]
LabelText = Annotated[
    str,
    Field(min_length=1, max_length=200),
    WithJsonSchema({"type": ["string", "number", "boolean"]}),
]
CommaSeparated = BeforeValidator(_split_commas)  # `a, b` and a lone `a` are lists too
CaseInsensitive = BeforeValidator(_normalize_keyword)  # a keyword in any letter case
LabelList = Annotated[tuple[LabelText, ...], CommaSeparated, AfterValidator(_validate_distinct)]
DistractorMistakes = Annotated[
    Annotated[tuple[str, ...], CommaSeparated] | None,
    Field(description="The mistakes that wrong options come from. By default, all that apply."),
]
Proportion = Annotated[float, Field(ge=0, le=1)]


class Story(StrictModel):
    """A setting for drawn counts."""

    setting: Markdown = Field("", description="A sentence or two that set the scene.")
    unit: LabelText | None = Field(None, description="What is counted, in the plural.")
    singular: LabelText | None = Field(
        None, description="The unit in the singular. Classes are then used as adjectives."
    )
    classes: LabelList = Field(min_length=2, max_length=100)
    attributes: dict[LabelText, LabelList] = Field(
        {}, description="Things to split on, each with a name for every branch."
    )


class Defaults(StrictModel):
    """What a bank may set for all its exercises, and an exercise for itself."""

    places: int = Field(4, ge=0, le=8, description="Decimal places asked for.")
    base: Annotated[Base, CaseInsensitive, WithJsonSchema({"enum": [2, "2", "e", 10, "10"]})] = (
        Field("2", description="The base of logarithms.")
    )
    style: Annotated[Literal["numeric", "choice"], CaseInsensitive] = Field(
        "numeric", description="Whether answers are written, or picked from options."
    )
    options: int = Field(4, ge=2, le=8, description="Options per choice question.")
    stories: tuple[Story, ...] = Field((), description="One is drawn for each problem.")
    display: Annotated[Literal["mixed", "prose", "table"], CaseInsensitive] = Field(
        "mixed", description="How counts are shown."
    )
    points: float = Field(1, ge=0, le=1000, description="Points for each part.")
    tolerance: float = Field(0, ge=0, description="How far from the key is still correct.")
    partial_credit: dict[str, Proportion] = Field(
        {}, description="The share of the points for `imprecise`, `carried` or a mistake's id."
    )
    space: int | None = Field(None, ge=0, le=40, description="Lines of room to work.")


class Spec(Defaults):
    """An exercise. Each kind adds its own options."""

    id: str = Field(pattern=r"^\w[\w .-]*$", max_length=80, description="Unique in the bank.")
    kind: str
    title: LabelText | None = Field(None, description="A heading for the problem.")
    prompt: Markdown | None = Field(None, description="Your own wording of the question.")
    comment: Markdown | None = Field(None, description="A remark after the worked solution.")
    repeat: int = Field(1, ge=1, le=1000, description="Problems of this exercise per version.")
