from itertools import combinations
from random import Random

import pytest

from quizgen.kinds.solutions.tree_picture import (
    DiagramNode,
    draw_tree_picture,
    format_outline,
    walk_diagram,
)
from quizgen.model.blocks import Box, Label, Line, estimate_text_width
from quizgen.text.catalog import MessageCatalog

CATALOG = MessageCatalog()
WORDS = ["a", "yes", "≤ 12.5", "Communication Skills", "WWWWWWWWWW", "天気予報", "long words " * 9]


def draw_random_tree(rng, depth):
    count = rng.choice([0, 2, 2, 3, 4]) if depth else 0
    branches = [(rng.choice(WORDS), draw_random_tree(rng, depth - 1)) for _ in range(count)]
    return DiagramNode(tuple(rng.choices(WORDS, k=rng.randint(1, 2))), tuple(branches))


def build_full_tree(width, depth):
    branches = [
        (f"v{index}", build_full_tree(width, depth - 1)) for index in range(width if depth else 0)
    ]
    return DiagramNode((f"node {depth}",), tuple(branches))


def get_extent(shape):
    if isinstance(shape, Box):
        return shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
    if isinstance(shape, Line):
        xs, ys = sorted([shape.x1, shape.x2]), sorted([shape.y1, shape.y2])
        return xs[0], ys[0], xs[1], ys[1]
    width = estimate_text_width(shape.text, shape.size)
    left = shape.x - (width / 2 if shape.anchor == "middle" else 0)
    return left, shape.y - 0.8 * shape.size, left + width, shape.y + 0.2 * shape.size


def has_overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def is_inside(a, b):
    return all(low <= high + 1e-6 for low, high in zip(b[:2] + a[2:], a[:2] + b[2:], strict=True))


@pytest.mark.parametrize("seed", range(40))
def test_nothing_overlaps_or_leaves_the_picture(seed):
    picture = draw_tree_picture(draw_random_tree(Random(seed), 1 + seed % 5), CATALOG)
    assert all(
        is_inside(get_extent(s), (0, 0, picture.width, picture.height)) for s in picture.shapes
    )
    for first, second in combinations(picture.shapes, 2):
        if isinstance(first, Box) and isinstance(second, Label):
            assert is_inside(get_extent(second), get_extent(first)) or not has_overlap(
                get_extent(first), get_extent(second)
            )
        elif not (isinstance(first, Line) and isinstance(second, Line)):
            assert not has_overlap(get_extent(first), get_extent(second))


def test_a_wide_tree_that_fits_a_page_as_a_list_is_shown_whole():
    tree = build_full_tree(3, 3)
    picture = draw_tree_picture(tree, CATALOG)
    assert (
        sum(isinstance(shape, Box) for shape in picture.shapes)
        == len(list(walk_diagram(tree)))
        == 40
    )
    assert picture.width < 450


@pytest.mark.parametrize(
    ("width", "depth", "note"), [(2, 12, "… 256 leaves"), (500, 1, "488 more branches")]
)
def test_a_large_tree_is_summarised(width, depth, note):
    picture = draw_tree_picture(build_full_tree(width, depth), CATALOG)
    assert picture.width <= 540
    assert picture.height <= 600
    assert note in picture.alt
    assert len(format_outline(build_full_tree(width, depth), CATALOG)) <= 40


def test_the_text_alternative_gives_every_branch():
    rain = DiagramNode(
        ("Wind",), (("weak", DiagramNode(("yes",))), ("strong", DiagramNode(("no", "0 : 2"))))
    )
    assert draw_tree_picture(
        DiagramNode(("Sky",), (("sun", DiagramNode(("yes",))), ("rain", rain))), CATALOG
    ).alt == (
        "A decision tree. The root is Sky: sun → yes; rain → Wind. "
        "After rain comes Wind: weak → yes; strong → no (0 : 2)."
    )
