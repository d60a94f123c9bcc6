"""The numpy search and the pure Python search must grow the same tree."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from quizgen.maths import scoring, trees
from quizgen.maths.dataset import CategoricalColumn, Dataset, NumericColumn
from quizgen.maths.impurity import get_method

METHODS = [get_method(name) for name in ("entropy", "gini", "error", "gain-ratio", "deviance")]


def make_mixed_table(seed, is_regression):
    rng = Random(seed)
    rows = range(rng.randint(5, 60))
    columns = [
        CategoricalColumn(f"c{width}", tuple(f"v{rng.randrange(width)}" for _ in rows))
        for width in (1, 2, 3, 5, 12)
    ]
    columns += [
        NumericColumn("integers", tuple(float(rng.randrange(6)) for _ in rows)),
        NumericColumn("missing", tuple(rng.choice([None, rng.randrange(99) / 10]) for _ in rows)),
        NumericColumn("empty", (None,) * len(rows)),
    ]
    rng.shuffle(columns)
    if is_regression:
        return Dataset(tuple(columns), NumericColumn("y", tuple(1e3 + rng.random() for _ in rows)))
    classes = "abc"[: rng.randint(2, 3)]
    return Dataset(tuple(columns), CategoricalColumn("y", tuple(rng.choice(classes) for _ in rows)))


@pytest.mark.parametrize("two_way", [False, True])
@pytest.mark.parametrize("method", [*METHODS, scoring.VARIANCE, scoring.RSS])
def test_both_searches_give_the_same_tree_and_scores(method, two_way, monkeypatch):
    def run_search(table):
        tree = trees.grow_tree(table, method, two_way=two_way)
        scores = scoring.score_attributes(table, method, two_way=two_way)
        nodes = [
            (node.rule, list(node.rows), node.stop_reason) for _, node in trees.walk_tree(tree)
        ]
        return nodes, [(score.rule, score.split) for score in scores]

    tables = [make_mixed_table(seed, method.formula == "variance") for seed in range(8)]
    expected = list(map(run_search, tables))
    monkeypatch.setattr(scoring, "MIN_VECTORIZED_CELLS", 0)
    monkeypatch.setattr(trees, "MIN_VECTORIZED_CELLS", 0)
    assert list(map(run_search, tables)) == expected


def test_a_small_table_does_not_load_numpy():
    program = """
import sys
from quizgen.maths.dataset import CategoricalColumn, Dataset, NumericColumn
from quizgen.maths.trees import Method, grow_tree
grow_tree(Dataset((NumericColumn("x", (1, 2, 3)),), CategoricalColumn("y", tuple("aba"))), Method())
sys.exit("numpy" in sys.modules)
"""
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", program], cwd=root).returncode == 0
