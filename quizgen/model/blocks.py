"""The input of every renderer: text with maths, tables and pictures.

Lengths are in points, from the top left corner. Everything is black, white or grey, so that it
survives a photocopier. Labels are plain text.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal
from unicodedata import east_asian_width

from msgspec import Struct

PAGE_WIDTH = 450  # a wider picture is scaled down to fit


class Line(Struct, frozen=True, gc=False):
    x1: float
    y1: float
    x2: float
    y2: float
    width: float = 0.6


class Box(Struct, frozen=True, gc=False):
    """`shade` runs from 0, white, to 1, black."""

    x: float
    y: float
    width: float
    height: float
    shade: float = 0
    outline: bool = True


class Dot(Struct, frozen=True, gc=False):
    x: float
    y: float
    radius: float = 2.5
    shade: float = 1


class Label(Struct, frozen=True, gc=False):
    """One line of text. `y` is its baseline."""

    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    size: float = 9
    bold: bool = False


type Shape = Line | Box | Dot | Label


class Picture(Struct, frozen=True, gc=False):
    """Later shapes cover earlier ones. `alt` describes the whole picture in plain text.

    A picture made of several side by side also lists them in `panels`, for narrow screens.
    """

    width: float
    height: float
    shapes: Sequence[Shape]
    alt: str
    panels: Sequence[Picture] = ()


@lru_cache(maxsize=4096)
def estimate_text_width(text: str, size: float = 9) -> float:
    """Return an upper estimate of the width of `text` at font `size`, in any font in use."""
    ems = 0.0
    for char in text:
        if char in "MWmw@%&<>=+≤≥" or east_asian_width(char) in "WF":
            ems += 1.0
        elif char in " iljtfr.,:;'()":
            ems += 0.38
        else:
            ems += 0.74 if char.isupper() else 0.58
    return ems * size


class Math(str):
    """LaTeX maths, without its dollar signs."""

    __slots__ = ()


class Num(str):
    """A decimal number written with a point, which is printed with the set's decimal separator."""

    __slots__ = ()


class Text(Struct, frozen=True, gc=False):
    """Markdown with `$maths$` and `{{ name }}` slots.

    Only `source` is read as Markdown, and it is parsed once however often it is used. So users'
    labels and drawn numbers go in `values`, where a plain string always stays plain text.
    """

    source: str
    values: Mapping[str, Inline] = {}


# A tuple is printed as its items, with no separator.
type Inline = str | int | Text | tuple[Inline, ...]


class Table(Struct, frozen=True, gc=False):
    header: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]
    row_headers: bool = True  # whether the first column names the rows
    footer: Sequence[Inline] = ()

    @property
    def numeric_columns(self) -> list[bool]:
        """For each column, whether every cell is an integer, a `Num` or empty."""
        if not self.rows:
            return [False] * len(self.header)
        return [
            all(isinstance(cell, int | Num) or cell == "" for cell in column)
            for column in zip(*self.rows, strict=True)
        ]


type Block = Text | Table | Picture


class Step(Struct, frozen=True, gc=False):
    """One step of a worked solution. `part` is the ref of the part whose answer it shows."""

    title: Inline
    blocks: Sequence[Block]
    part: str = ""
