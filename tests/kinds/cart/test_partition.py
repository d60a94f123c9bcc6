import re
from collections import Counter
from itertools import combinations, product

import msgspec
import pytest

from quizgen.errors import QuizgenError
from quizgen.generation.sampling import ProblemSampler
from quizgen.kinds.cart.partition_picture import LARGE_PLOT_SIZE, Plane
from quizgen.marking.marker import mark_problem
from quizgen.maths.partition import SplitNode, find_disagreement
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import PAGE_WIDTH, Box, Label, Picture, estimate_text_width
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

CELLS = [(x + 0.5, y + 0.5) for x, y in product(range(0, 100, 5), repeat=2)]
PLANE = Plane(("a", "b"), 10, MessageCatalog())
TREE = SplitNode(0, 4, "R2", SplitNode(1, 7, "R3", "R1"))


def find_leaf(tree, point):
    if isinstance(tree, str):
        return tree
    return find_leaf((tree.left, tree.right)[point[tree.axis] >= tree.threshold], point)


def get_extent(label):
    width = estimate_text_width(label.text, label.size)
    left = label.x - width * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    return left, label.y - 0.75 * label.size, left + width, label.y


def list_pictures(question):
    return [block for block in question.blocks if isinstance(block, Picture)]


@pytest.mark.parametrize("options", [2, 4, 5, 8])
def test_every_candidate_differs_from_the_others_at_some_point(make_harness, options):
    for data in make_harness(f"kind: partition, leaves: 3..6, options: {options}").sample_data(25):
        maps = {tuple(find_leaf(c.tree, cell) for cell in CELLS) for c in data.candidates}
        assert len(maps) == options
        for distractor in (c.tree for c in data.candidates if c.mistakes):
            point = find_disagreement(data.tree, distractor, data.side)
            assert find_leaf(data.tree, point) != find_leaf(distractor, point)


def test_neither_position_nor_similarity_reveals_the_key(make_harness):
    positions, central = Counter(), 0
    for data in make_harness("kind: partition").sample_data(300):
        maps = [[find_leaf(c.tree, cell) for cell in CELLS] for c in data.candidates]
        similarities = [
            sum(sum(map(str.__eq__, leaves, other, strict=False)) for other in maps)
            for leaves in maps
        ]
        key = [c.tree for c in data.candidates].index(data.tree)
        positions[key] += 1
        central += similarities.index(max(similarities)) == key
    assert all(50 < count < 100 for count in (*positions.values(), central))


def test_each_label_is_drawn_in_the_region_that_the_tree_gives_it():
    shapes = PLANE.draw_partition(TREE).shapes
    boxes = [shape for shape in shapes if isinstance(shape, Box)]
    left, bottom = min(box.x for box in boxes), max(box.y + box.height for box in boxes)
    actual = {
        s.text: find_leaf(
            TREE, ((s.x - left) * 10 / LARGE_PLOT_SIZE, (bottom - s.y) * 10 / LARGE_PLOT_SIZE)
        )
        for s in shapes
        if isinstance(s, Label) and s.text.startswith("R")
    }
    assert actual == {"R1": "R1", "R2": "R2", "R3": "R3"}


@pytest.mark.parametrize("ask", ["partition", "tree", "leaf"])
@pytest.mark.parametrize("axes", ["X1, X2", "Weekly household income, Years at this address"])
def test_labels_stay_inside_their_picture_and_clear_of_each_other(make_harness, ask, axes):
    harness = make_harness(f"kind: partition, ask: {ask}, leaves: 3..6, options: 5, axes: [{axes}]")
    for picture in (
        picture for question in harness.build_questions(15) for picture in list_pictures(question)
    ):
        assert picture.width <= PAGE_WIDTH * 1.2
        extents = [get_extent(shape) for shape in picture.shapes if isinstance(shape, Label)]
        for left, top, right, bottom in extents:
            assert -1 <= left < right <= picture.width + 1
            assert 0 <= top < bottom <= picture.height
        for a, b in combinations(extents, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_text_alternative_depends_on_the_regions_and_not_on_the_tree_behind_them():
    across = SplitNode(0, 5, SplitNode(1, 3, "R1", "R2"), SplitNode(1, 3, "R3", "R4"))
    upward = SplitNode(1, 3, SplitNode(0, 5, "R1", "R3"), SplitNode(0, 5, "R2", "R4"))
    first, second = (PLANE.draw_partition(p).alt for p in (across, upward))
    assert first == second
    assert "The region with a ≥ 5 and b < 3 is labelled R3." in first


def test_a_shaded_partition_names_no_leaf():
    picture = PLANE.draw_partition(TREE, shaded="R3")
    assert "a ≥ 4 and b < 7 is shaded" in picture.alt
    assert not re.search(r"R\d", repr(picture))


def test_a_candidate_is_named_by_its_number_and_a_wrong_one_by_its_mistakes(make_harness):
    harness = make_harness("kind: partition, ask: tree")
    (problem,) = harness.sample_problems(1)
    for number, candidate in enumerate(problem.data["candidates"], 1):
        for response_text in (f"{number}", f"tree {number}"):
            mark = mark_problem(harness.exercise, problem, {"A1": response_text})["A1"]
            assert list(mark.mistakes) == candidate.get("mistakes", [])
            assert mark.score == (candidate["plan"] == problem.data["plan"])


def test_fresh_partitions_rarely_repeat(make_harness):
    exercise = make_harness("kind: partition, ask: leaf, leaves: 4").exercise
    samples = [ProblemSampler(exercise).sample_data(SeededRandom(n)) for n in range(1500)]
    # Among 300,000 equally likely problems, 1,500 draws hold about four repeats.
    assert len(samples) - len(set(map(exercise.get_fingerprint, samples))) <= 4


def test_a_stored_partition_without_a_side_runs_to_ten(make_harness):
    exercise = make_harness("kind: partition, ask: leaf").exercise
    data = msgspec.convert({"plan": msgspec.to_builtins(TREE), "shaded": "R1"}, exercise.Data)
    assert "from 0 to 10." in render_plain(exercise.question(data)[0])


def test_one_axis_is_refused(make_harness):
    with pytest.raises(QuizgenError, match="Give two names"):
        make_harness("kind: partition, axes: [Age]")
