from random import Random

from quizgen.kinds.solutions.trees import TreeExplainer
from quizgen.maths.dataset import CategoricalColumn, Dataset, NumericColumn
from quizgen.maths.impurity import get_method
from quizgen.maths.scoring import VARIANCE
from quizgen.maths.trees import grow_tree
from quizgen.model.blocks import Table, Text
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

ENTROPY = get_method("entropy")


def make_column(name, cells):
    return CategoricalColumn(name, tuple(cells))


def render_solution(table, method=ENTROPY):
    lines = []
    for step in TreeExplainer(table, method, 4, MessageCatalog()).build_tree_steps(
        grow_tree(table, method)
    ):
        lines.append(render_plain(step.title))
        for block in step.blocks:
            if isinstance(block, Text):
                lines.append(render_plain(block))
            elif isinstance(block, Table):
                lines += [" / ".join(map(render_plain, row)) for row in block.rows]
    return "\n".join(lines)


def test_a_tie_is_named_and_so_is_the_way_it_is_broken():
    text = render_solution(
        Dataset((make_column("a", "0011"), make_column("b", "0101")), make_column("y", "nppn"))
    )
    assert "a and b tie exactly" in text
    assert "goes on with a." in text
    assert "Where a = 1, b = 0\nThis node holds row 3. It is pure" in text


def test_rows_keep_their_numbers_and_blanks_are_accounted_for():
    table = Dataset((NumericColumn("x", (1, None, 5, 6)),), make_column("y", "pnnn"), (1, 2, 7, 9))
    text = render_solution(table)
    assert "scored on the 3 rows where it is not blank" in text
    assert "Where x > 3\nThis node holds rows 2, 7 and 9." in text


def test_a_leaf_of_contradictory_rows_says_why_it_is_one():
    text = render_solution(Dataset((make_column("a", "xxxy"),), make_column("y", "pnnp")))
    assert "No attribute tells these rows apart" in text
    assert "gets 1 of the 4 rows wrong" in text


def test_a_numeric_target_is_worked_in_variances():
    text = render_solution(
        Dataset((make_column("a", "xxyy"),), NumericColumn("y", (1, 3, 5, 7))), VARIANCE
    )
    assert "a / 2 | 6 / 1.000000 / 4.0000" in text
    assert "predicts their mean, 6." in text


def test_the_working_of_a_large_table_stays_short():
    rng, rows = Random(1), range(3000)
    columns = (
        NumericColumn("x", tuple(rng.random() for _ in rows)),
        make_column("town", (f"t{rng.randrange(200)}" for _ in rows)),
    )
    text = render_solution(Dataset(columns, make_column("y", (rng.choice("pn") for _ in rows))))
    assert "too large for a page" in text
    assert len(text) < 6000


def test_the_summary_repeats_the_weighted_mean_of_the_working():
    # 7/11 × 0.985228 + 4/11 × 0.811278 is 0.921973, where unrounded entropies give 0.921974.
    columns = make_column("a", "00000001111"), make_column("b", "00011110001")
    text = render_solution(Dataset(columns, make_column("y", "ppppnnnpppn")))
    assert "× 0.811278 = 0.921973" in text
    assert "a / 4, 3 | 3, 1 / 0.921973 / 0.0237" in text


def test_a_two_way_split_shows_the_groupings_that_it_beat():
    table = Dataset(
        (make_column("soil", "aabbcc"), make_column("sun", "010101")), make_column("y", "ppnnpn")
    )
    gini = get_method("gini")
    tree = grow_tree(table, gini, two_way=True)
    _, soil, sun, *_ = TreeExplainer(table, gini, 4, MessageCatalog()).build_tree_steps(
        tree, two_way=True
    )
    sentence, groupings, *_ = soil.blocks
    assert render_plain(sentence).startswith("Put the 3 values into two groups")
    # From 1/2: a pure pair leaves 4/6 × 3/8, and setting c apart leaves 1/2.
    assert sorted(render_plain(row[-1]) for row in groupings.rows) == ["0.0000", "0.2500", "0.2500"]
    assert sum(isinstance(block, Table) for block in sun.blocks) == 1
