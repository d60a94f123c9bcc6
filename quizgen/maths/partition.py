"""A tree on two predictors, and the rectangles into which it partitions a square."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec import Struct, field

type PartitionTree = SplitNode | str
type Point = tuple[float, float]


class SplitNode(Struct, frozen=True):
    """Points whose predictor `axis` is below `threshold` go left. A leaf is its name."""

    axis: int
    threshold: int = field(name="at")
    left: SplitNode | str
    right: SplitNode | str


class Region(NamedTuple):
    """The low and high bounds of each predictor."""

    spans: tuple[tuple[int, int], ...]

    def split_at(self, axis: int, threshold: int) -> tuple[Region, Region]:
        (left, right), (bottom, top) = x_span, y_span = self.spans
        if axis:
            return Region((x_span, (bottom, threshold))), Region((x_span, (threshold, top)))
        return Region(((left, threshold), y_span)), Region(((threshold, right), y_span))

    def compute_overlap(self, other: Region) -> Region:
        pairs = zip(self.spans, other.spans, strict=True)
        return Region(tuple([(max(a, c), min(b, d)) for (a, b), (c, d) in pairs]))

    @property
    def min_side(self) -> int:
        """The length of the shorter side, which is not positive if the region is empty."""
        (left, right), (bottom, top) = self.spans
        return min(right - left, top - bottom)


def make_square(side: int) -> Region:
    return Region(((0, side), (0, side)))


def walk_partition(tree: PartitionTree, region: Region) -> Iterator[tuple[PartitionTree, Region]]:
    """Yield each node of `tree` in preorder, with the part of `region` that reaches it."""
    stack = [(tree, region)]
    while stack:
        node, region = stack.pop()
        yield node, region
        if isinstance(node, SplitNode):
            left, right = region.split_at(node.axis, node.threshold)
            stack += (node.right, right), (node.left, left)


@lru_cache(maxsize=64)
def compute_regions(tree: PartitionTree, side: int) -> Mapping[str, Region]:
    """Return each leaf's region by name. Trees give the same partition if these are equal."""
    nodes = walk_partition(tree, make_square(side))
    return dict(sorted([(node, region) for node, region in nodes if isinstance(node, str)]))


def find_leaf(tree: PartitionTree, point: Point) -> str:
    while isinstance(tree, SplitNode):
        tree = tree.left if point[tree.axis] < tree.threshold else tree.right
    return tree


def find_disagreement(first: PartitionTree, second: PartitionTree, side: int) -> Point:
    """Return a point, on no boundary, that two different partitions assign to different leaves."""
    pairs = product(compute_regions(first, side).items(), compute_regions(second, side).items())
    overlaps = [a.compute_overlap(b) for (a_name, a), (b_name, b) in pairs if a_name != b_name]
    x_span, y_span = max(overlaps, key=lambda region: region.min_side).spans
    return sum(x_span) / 2, sum(y_span) / 2
