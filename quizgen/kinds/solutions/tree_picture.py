"""Tree diagrams: drawn from the top down, as an indented list if too large, or as text."""

from collections.abc import Iterator
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from quizgen.kinds.solutions.descriptions import get_branch_labels
from quizgen.maths.dataset import Dataset
from quizgen.maths.rounding import format_trimmed
from quizgen.maths.trees import TreeNode
from quizgen.model import blocks
from quizgen.model.blocks import Box, Label, Line, Num, Picture, Shape
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

MAX_DIAGRAM_NODES = 40  # one page of the indented layout
_MAX_BRANCHES = 12
_MAX_CLASSES = 5
_WRAP_LENGTH, _MAX_TEXT_LENGTH = 18, 54  # in characters
_LEAF_SHADE = 0.12

# Lengths in points.
_HEADING_SIZE, _TEXT_SIZE, _LINE_HEIGHT = 9, 8, 11
_PADDING, _SIBLING_GAP, _LEVEL_GAP = 4, 8, 20
_ROW_HEIGHT, _INDENT = 15, 14
_MAX_WIDTH, _MAX_HEIGHT = (
    blocks.PAGE_WIDTH * 1.2,
    600,
)  # text is still legible when scaled to the page


class DiagramNode(NamedTuple):
    """A node's text and labelled branches. `lines[0]` is its attribute, or a leaf's prediction."""

    lines: tuple[str, ...]
    branches: tuple[tuple[str, DiagramNode], ...] = ()
    is_collapsed: bool = False  # whether it replaces omitted nodes


def can_show_class_counts(dataset: Dataset) -> bool:
    return 0 < len(dataset.classes) <= _MAX_CLASSES


def build_diagram(
    dataset: Dataset, node: TreeNode, catalog: MessageCatalog, *, show_counts: bool = True
) -> DiagramNode:
    """Return the diagram of a tree. `show_counts` adds each node's class counts or row count."""
    if node.rule:
        lines = [dataset.attributes[node.rule.attribute].name]
    elif dataset.is_regression:
        mean = dataset.compute_moments(node.rows).mean
        lines = [catalog.render_plain(Num(format_trimmed(mean, 4)))]
    else:
        lines = [dataset.classes[node.majority]]
    if show_counts and can_show_class_counts(dataset):
        lines.append(" : ".join(map(str, node.counts)))
    elif show_counts:
        lines.append(render_plain(catalog.count("trees.row-count", len(node.rows))))
    labels = map(catalog.render_plain, get_branch_labels(node.rule, catalog) if node.rule else [])
    children = [build_diagram(dataset, c, catalog, show_counts=show_counts) for c in node.children]
    return DiagramNode(tuple(lines), tuple(zip(labels, children, strict=True)))


def walk_diagram(root: DiagramNode) -> Iterator[tuple[int, str, DiagramNode]]:
    """Yield each node in preorder, after its depth and the label of the branch that leads to it."""
    stack = [(0, "", root)]
    while stack:
        depth, label, node = stack.pop()
        yield depth, label, node
        stack += [(depth + 1, *branch) for branch in reversed(node.branches)]


def truncate_diagram(root: DiagramNode, catalog: MessageCatalog) -> DiagramNode:
    """Return `root` itself if it fits a page, and otherwise as many of its top levels as fit."""
    if sum(1 for _ in walk_diagram(root)) <= MAX_DIAGRAM_NODES:
        return root
    depth, node_count, level = -1, 0, [root]
    while level and (node_count := node_count + len(level)) <= MAX_DIAGRAM_NODES:
        depth += 1
        level = [child for node in level for _, child in node.branches[: _MAX_BRANCHES + 1]]
    return _truncate_levels(root, depth, catalog)


def _truncate_levels(node: DiagramNode, depth: int, catalog: MessageCatalog) -> DiagramNode:
    if not node.branches:
        return node
    if not depth:
        leaf_count = sum(not descendant.branches for _, _, descendant in walk_diagram(node))
        note = render_plain(catalog.count("trees.picture.leaves-below", leaf_count))
        return DiagramNode((*node.lines, note), is_collapsed=True)
    kept, omitted = node.branches[:_MAX_BRANCHES], node.branches[_MAX_BRANCHES:]
    branches = [(label, _truncate_levels(child, depth - 1, catalog)) for label, child in kept]
    if omitted:
        note = render_plain(catalog.count("trees.picture.more-branches", len(omitted)))
        branches.append(("…", DiagramNode((note,), is_collapsed=True)))
    return DiagramNode(node.lines, tuple(branches))


def draw_tree_picture(root: DiagramNode, catalog: MessageCatalog, alt: str = "") -> Picture:
    """Return the picture of the truncated diagram. By default, `alt` describes every branch."""
    root = truncate_diagram(root, catalog)
    width, height, shapes = _draw_top_down(root)
    if width > _MAX_WIDTH or height > _MAX_HEIGHT:
        width, height, shapes = _draw_indented(root)
    return Picture(width, height, shapes, alt or _describe_diagram(root, catalog))


def format_outline(root: DiagramNode, catalog: MessageCatalog) -> list[str]:
    """Return the truncated diagram as indented lines of text."""
    nodes = walk_diagram(truncate_diagram(root, catalog))
    return ["    " * depth + _format_node(label, node) for depth, label, node in nodes]


def _format_node(label: str, node: DiagramNode) -> str:
    text = node.lines[0] + (f" ({'; '.join(node.lines[1:])})" if node.lines[1:] else "")
    return f"{label} → {text}" if label else text


def _describe_diagram(root: DiagramNode, catalog: MessageCatalog) -> str:
    """Return a sentence for the root and each internal node, with its path and its branches."""
    sentences, path = [], list[str]()
    for depth, label, node in walk_diagram(root):
        path[depth:] = [label]
        if node.branches or not depth:
            key = "node" if depth else "root" if node.branches else "lone"
            sentence = catalog(
                f"trees.picture.{key}",
                way=", ".join(path[1:]),
                node=_format_node("", node),
                branches="; ".join(_format_node(*branch) for branch in node.branches),
            )
            sentences.append(render_plain(sentence))
    return " ".join(sentences)


def _truncate_text(text: str) -> str:
    return text if len(text) <= _MAX_TEXT_LENGTH else text[: _MAX_TEXT_LENGTH - 1] + "…"


def _wrap_text(text: str) -> list[str]:
    if len(text) <= _WRAP_LENGTH:
        return [text]
    return wrap(_truncate_text(text), _WRAP_LENGTH, break_on_hyphens=False)


def _measure_text(text: str, is_heading: bool = False) -> float:
    if is_heading:
        return blocks.estimate_text_width(text, _HEADING_SIZE) * 1.06  # bold text is wider
    return blocks.estimate_text_width(text, _TEXT_SIZE)


def _make_box(node: DiagramNode, x: float, y: float, width: float, height: float) -> Box:
    return Box(x, y, width, height, 0 if node.branches or node.is_collapsed else _LEAF_SHADE)


class _SubtreeLayout(NamedTuple):
    """A laid-out subtree. Horizontal positions are relative to the centre of its root."""

    node: DiagramNode
    label_lines: list[str]
    lines: list[tuple[str, bool]]  # each with whether it is part of the heading
    width: float
    children: list[tuple[float, _SubtreeLayout]]  # each with its position
    contour: list[tuple[float, float]]  # the left and right edges of each level


@lru_cache(maxsize=2048)
def _lay_out_subtree(label: str, node: DiagramNode) -> _SubtreeLayout:
    """Position the children of `node` side by side, as close as their contours allow."""
    children: list[tuple[float, _SubtreeLayout]] = []
    contour: list[tuple[float, float]] = []
    for child in (_lay_out_subtree(*branch) for branch in node.branches):
        shared = list(zip(contour, child.contour, strict=False))
        x = max((right - left + _SIBLING_GAP for (_, right), (left, _) in shared), default=0)
        children.append((x, child))
        contour = [
            *((left, right + x) for (left, _), (_, right) in shared),
            *contour[len(shared) :],
            *((left + x, right + x) for left, right in child.contour[len(shared) :]),
        ]
    centre = children[-1][0] / 2 if children else 0
    children = [(x - centre, child) for x, child in children]
    lines = [
        (line, index == 0) for index, text in enumerate(node.lines) for line in _wrap_text(text)
    ]
    width = max([16.0, *(_measure_text(*line) for line in lines)]) + 2 * _PADDING
    label_lines = _wrap_text(label) if label else []
    extent = max([width, *map(_measure_text, label_lines)]) / 2
    contour = [(-extent, extent), *((left - centre, right - centre) for left, right in contour)]
    return _SubtreeLayout(node, label_lines, lines, width, children, contour)


def _draw_top_down(root: DiagramNode) -> tuple[float, float, list[Shape]]:
    """Return the width, height and shapes. Edges, labels and boxes lie in separate bands."""
    root_layout = _lay_out_subtree("", root)
    lefts, rights = zip(*root_layout.contour, strict=True)
    shapes: list[Shape] = []
    level, y = [(-min(lefts), root_layout)], 0.0
    while level:
        label_height = max(len(layout.label_lines) for _, layout in level) * _LINE_HEIGHT
        top = y + label_height + (2 if label_height else 0)
        height = max(len(layout.lines) for _, layout in level) * _LINE_HEIGHT + _PADDING
        y = top + height + _LEVEL_GAP
        for x, layout in level:
            for index, text in enumerate(reversed(layout.label_lines)):
                shapes.append(Label(x, top - 4 - index * _LINE_HEIGHT, text, size=_TEXT_SIZE))
            shapes.append(_make_box(layout.node, x - layout.width / 2, top, layout.width, height))
            baseline = top + (height - len(layout.lines) * _LINE_HEIGHT) / 2 + 8.5
            for index, (text, bold) in enumerate(layout.lines):
                size = _HEADING_SIZE if bold else _TEXT_SIZE
                shapes.append(Label(x, baseline + index * _LINE_HEIGHT, text, size=size, bold=bold))
            shapes += [Line(x, top + height, x + offset, y) for offset, _ in layout.children]
        level = [(x + offset, child) for x, layout in level for offset, child in layout.children]
    return max(rights) - min(lefts), y - _LEVEL_GAP, shapes


def _draw_indented(root: DiagramNode) -> tuple[float, float, list[Shape]]:
    """Return the width, height and shapes of a layout with one node on each row."""
    shapes: list[Shape] = []
    row_widths = []
    stem_ends: list[float] = []  # for each ancestor, where its vertical line ends so far
    for row, (depth, label, node) in enumerate(walk_diagram(root)):
        x, top = float(depth * _INDENT), row * _ROW_HEIGHT
        if depth:
            stem_x, middle = x - _INDENT + 4, top + 6
            shapes.append(Line(stem_x, stem_ends[depth - 1], stem_x, middle))
            shapes.append(Line(stem_x, middle, x - 2, middle))
            stem_ends[depth - 1] = middle
        if label:
            shapes.append(Label(x, top + 9, _truncate_text(label), "start", _TEXT_SIZE))
            x += _measure_text(_truncate_text(label)) + _PADDING
        stem_ends[depth:] = [top + 12]
        heading, details = _truncate_text(node.lines[0]), _truncate_text("; ".join(node.lines[1:]))
        width = _measure_text(heading, is_heading=True) + 2 * _PADDING
        shapes.append(_make_box(node, x, top, width, 12))
        shapes.append(Label(x + width / 2, top + 9, heading, size=_HEADING_SIZE, bold=True))
        if details:
            shapes.append(Label(x + width + _PADDING, top + 9, details, "start", _TEXT_SIZE))
        row_widths.append(x + width + _PADDING + _measure_text(details))
    return max(row_widths), len(row_widths) * _ROW_HEIGHT, shapes
