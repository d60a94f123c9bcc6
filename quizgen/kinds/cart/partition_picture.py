"""Pictures of a partition of the plane, of its tree, and of several pictures side by side."""

from collections.abc import Sequence
from itertools import batched
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from quizgen.kinds.solutions.tree_picture import DiagramNode, draw_tree_picture
from quizgen.maths.partition import PartitionTree, Region, SplitNode, compute_regions
from quizgen.model import blocks
from quizgen.model.blocks import Box, Inline, Label, Line, Picture, Shape
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

# Lengths in points.
SMALL_PLOT_SIZE, LARGE_PLOT_SIZE = 90, 120
_TEXT_SIZE, _TICK_SIZE = 8, 7
_LEFT_MARGIN, _TOP_MARGIN, _BOTTOM_MARGIN = 17, 16, 23
_CAPTION_HEIGHT, _PANEL_GAP = 16, 8


class Plane(NamedTuple):
    """Describes and draws trees on the two predictors `axes`, which run from 0 to `side`."""

    axes: Sequence[str]
    side: int
    catalog: MessageCatalog

    def describe_split(self, node: SplitNode) -> Inline:
        return self.catalog("partition.limit.below", name=self.axes[node.axis], high=node.threshold)

    def describe_region(self, region: Region) -> Inline:
        """Return the inequalities that define `region`, omitting the edges of the square."""
        limits = []
        for name, (low, high) in zip(self.axes, region.spans, strict=True):
            if low or high < self.side:
                key = "above" if high == self.side else "between" if low else "below"
                limits.append(self.catalog(f"partition.limit.{key}", name=name, low=low, high=high))
        return self.catalog.join(limits)

    def _describe_partition(self, tree: PartitionTree, shaded: str | None) -> str:
        """Return the regions from left to right, which does not reveal the order of the splits."""
        axes, side, catalog = self
        sentences = [catalog("partition.alt.square", across=axes[0], up=axes[1], side=side)]
        for name, region in sorted(compute_regions(tree, side).items(), key=lambda item: item[1]):
            key = "named" if shaded is None else "shaded" if name == shaded else "plain"
            slots = {"name": name} if shaded is None else {}
            limits = self.describe_region(region)
            sentences.append(catalog(f"partition.alt.{key}", where=limits, **slots))
        return " ".join(map(render_plain, sentences))

    def draw_partition(
        self, tree: PartitionTree, size: int = LARGE_PLOT_SIZE, shaded: str | None = None
    ) -> Picture:
        """Return a square of `size` points. Regions are labelled unless a leaf is `shaded`."""
        axes, side, scale = self.axes, self.side, size / self.side
        name_widths = [blocks.estimate_text_width(name, _TEXT_SIZE) for name in axes]
        width = max(_LEFT_MARGIN + size + 7, *name_widths)
        height = _TOP_MARGIN + size + _BOTTOM_MARGIN

        def to_picture(x: float, y: float) -> tuple[float, float]:
            return _LEFT_MARGIN + x * scale, _TOP_MARGIN + size - y * scale

        shapes: list[Shape] = []
        ticks = set()
        for name, region in compute_regions(tree, side).items():
            (left, right), (bottom, top) = region.spans
            ticks |= {(0, left), (0, right), (1, bottom), (1, top)}
            extent = (right - left) * scale, (top - bottom) * scale
            shapes.append(Box(*to_picture(left, top), *extent, shade=0.3 * (name == shaded)))
            if shaded is None:
                x, y = to_picture((left + right) / 2, (bottom + top) / 2)
                shapes.append(Label(x, y + 3, name, size=_TEXT_SIZE))
        for axis, value in sorted(ticks):
            (x, y), text = to_picture(0, value) if axis else to_picture(value, 0), str(value)
            if axis:
                shapes += [Line(x - 2.5, y, x, y), Label(x - 4, y + 2.5, text, "end", _TICK_SIZE)]
            else:
                shapes += [Line(x, y, x, y + 2.5), Label(x, y + 10, text, size=_TICK_SIZE)]
        centre = min(max(_LEFT_MARGIN + size / 2, name_widths[0] / 2), width - name_widths[0] / 2)
        shapes.append(Label(centre, height - 3, axes[0], size=_TEXT_SIZE))
        shapes.append(Label(0, _TEXT_SIZE, axes[1], "start", _TEXT_SIZE))
        return Picture(width, height, shapes, self._describe_partition(tree, shaded))

    def draw_tree(self, tree: PartitionTree) -> Picture:
        yes, no = (render_plain(self.catalog(f"partition.branch.{k}")) for k in ("holds", "fails"))

        def build_diagram(node: PartitionTree) -> DiagramNode:
            if isinstance(node, str):
                return DiagramNode((node,))
            branches = (yes, build_diagram(node.left)), (no, build_diagram(node.right))
            return DiagramNode((render_plain(self.describe_split(node)),), branches)

        return draw_tree_picture(build_diagram(tree), self.catalog)


def build_gallery(pictures: Sequence[Picture], captions: Sequence[str]) -> list[Picture]:
    """Return the captioned `pictures` in rows of about equal length that fit the page."""
    width = max(
        *(picture.width for picture in pictures), *map(blocks.estimate_text_width, captions)
    )
    max_row_length = max(int((blocks.PAGE_WIDTH * 1.1 + _PANEL_GAP) // (width + _PANEL_GAP)), 1)
    row_length = ceil(len(pictures) / ceil(len(pictures) / max_row_length))
    pitch = max(width + _PANEL_GAP, min(blocks.PAGE_WIDTH / row_length, width + 4 * _PANEL_GAP))
    panels = [_add_caption(*pair, width) for pair in zip(pictures, captions, strict=False)]
    rows = []
    for row in batched(panels, row_length, strict=False):
        shapes = [_translate_shape(s, i * pitch, 0) for i, p in enumerate(row) for s in p.shapes]
        height, alt = max(panel.height for panel in row), "\n".join(panel.alt for panel in row)
        rows.append(Picture((len(row) - 1) * pitch + width, height, shapes, alt, row))
    return rows


def _add_caption(picture: Picture, caption: str, width: float) -> Picture:
    """Centre `picture` under `caption` in a panel of the given `width`."""
    x, y = (width - picture.width) / 2, _CAPTION_HEIGHT
    shapes = [_translate_shape(shape, x, y) for shape in picture.shapes]
    label = Label(width / 2, 9, caption, bold=True)
    return Picture(width, y + picture.height, [label, *shapes], f"{caption}. {picture.alt}")


def _translate_shape(shape: Shape, x: float, y: float) -> Shape:
    if isinstance(shape, Line):
        return replace(shape, x1=shape.x1 + x, y1=shape.y1 + y, x2=shape.x2 + x, y2=shape.y2 + y)
    return replace(shape, x=shape.x + x, y=shape.y + y)
