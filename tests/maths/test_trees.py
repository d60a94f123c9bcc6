from quizgen.maths.dataset import CategoricalColumn, Dataset, NumericColumn
from quizgen.maths.impurity import get_method
from quizgen.maths.trees import (
    MAX_DEPTH,
    compute_depth,
    count_training_errors,
    grow_tree,
    list_leaves,
    trace_case,
)

ENTROPY = get_method("entropy")


def make_column(name, cells):
    return CategoricalColumn(name, tuple(cells))


XOR = Dataset((make_column("a", "0011"), make_column("b", "0101")), make_column("y", "nppn"))


def test_exclusive_or_is_learnt_although_no_first_split_gains():
    tree = grow_tree(XOR, ENTROPY)
    assert (compute_depth(tree), len(list_leaves(tree)), count_training_errors(tree)) == (2, 4, 0)


def test_growth_stops_at_the_depth_given():
    tree = grow_tree(XOR, ENTROPY, max_depth=1)
    assert [leaf.stop_reason for leaf in list_leaves(tree)] == ["depth", "depth"]
    assert count_training_errors(tree) == 2


def test_rows_that_contradict_each_other_share_a_majority_leaf():
    tree = grow_tree(Dataset((make_column("a", "xxxy"),), make_column("y", "pnnp")), ENTROPY)
    assert [(leaf.stop_reason, leaf.majority) for leaf in list_leaves(tree)] == [
        ("alike", 1),
        ("pure", 0),
    ]


def test_a_missing_number_takes_the_larger_branch():
    tree = grow_tree(
        Dataset((NumericColumn("x", (1, None, 5, 6)),), make_column("y", "pnnn")), ENTROPY
    )
    assert [leaf.rows for leaf in list_leaves(tree)] == [[0], [1, 2, 3]]
    assert trace_case(tree, [None])[-1] is tree.children[1]


def test_a_value_equal_to_the_threshold_goes_left():
    tree = grow_tree(Dataset((NumericColumn("x", (0.1, 0.2)),), make_column("y", "pn")), ENTROPY)
    assert trace_case(tree, [0.15])[-1] is tree.children[0]


def test_a_case_stops_where_its_value_has_no_branch():
    tree = grow_tree(XOR, ENTROPY)
    assert trace_case(tree, ["0", "new"]) == [tree, tree.children[0]]


def test_a_table_that_loses_one_row_per_level_stops_at_the_depth_limit():
    data = Dataset((NumericColumn("x", tuple(range(4000))),), make_column("y", "pn" * 2000))
    assert compute_depth(grow_tree(data, ENTROPY)) == MAX_DEPTH
