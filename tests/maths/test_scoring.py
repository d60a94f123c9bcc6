import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from quizgen.maths.dataset import CategoricalColumn, Dataset, NumericColumn, ThresholdRule
from quizgen.maths.impurity import get_method
from quizgen.maths.scoring import (
    RSS,
    VARIANCE,
    find_best_scores,
    rank_scores,
    score_attributes,
    score_candidates,
)

ENTROPY, RATIO = get_method("entropy"), get_method("gain-ratio")


def make_dataset(target, **columns):
    def make_column(name, cells):
        return (
            CategoricalColumn(name, tuple(cells))
            if isinstance(cells, str)
            else NumericColumn(name, cells)
        )

    return Dataset(tuple(make_column(*item) for item in columns.items()), make_column("y", target))


def find_best_names(dataset, method):
    return [
        dataset.names[score.attribute]
        for score in find_best_scores(score_attributes(dataset, method), method)
    ]


def test_different_counts_with_the_same_gain_tie():
    # Both leave 4 bits in all: a node of 2 and 2, or two nodes of 1 and 1.
    dataset = make_dataset("ppnnpp", a="xxxxyy", b="xyxyzz", c="xxxxxy")
    assert find_best_names(dataset, ENTROPY) == ["a", "b"]
    groups = rank_scores(score_attributes(dataset, ENTROPY), ENTROPY)
    assert [[score.attribute for score in group] for group in groups] == [[0, 1], [2]]


def test_gain_ratio_skips_an_attribute_of_below_average_gain():
    dataset = make_dataset("nnnnpppp", unbalanced="xyyyyyyy", balanced="aabcbcdd")
    unbalanced, balanced = score_attributes(dataset, RATIO)
    assert unbalanced.value == pytest.approx(0.137925 / 0.543564, abs=1e-5)
    assert balanced.value == pytest.approx(0.25)
    assert find_best_names(dataset, RATIO) == ["balanced"]


def test_attributes_with_exactly_the_average_gain_stay_eligible():
    assert find_best_names(make_dataset("ppnnp", a="xxxyy", b="uuuvv", c="sssrr"), RATIO) == [
        "a",
        "b",
        "c",
    ]


def test_a_numeric_attribute_is_scored_on_the_rows_that_have_it():
    (score,) = score_attributes(make_dataset("ppnnp", x=(1.0, 2.0, 4.0, 5.0, None)), ENTROPY)
    assert (score.rule, score.split, score.gain) == (ThresholdRule(0, 2, 4), ((2, 0), (0, 2)), 1)


def test_an_attribute_that_is_mostly_missing_does_not_win_on_its_few_rows():
    dataset = make_dataset("pnpppnnn", rare=(1.0, 2.0, *[None] * 6), fair="xxxxxyyy")
    assert find_best_names(dataset, ENTROPY) == ["fair"]


def test_tied_thresholds_are_all_kept_lowest_first():
    (score,) = score_attributes(make_dataset("pnnp", x=(0.1, 0.2, 0.4, 0.7)), ENTROPY)
    assert [str(rule.threshold) for rule in (score.rule, *score.ties)] == ["0.15", "0.55"]


def test_an_attribute_with_one_value_is_never_chosen():
    assert find_best_names(make_dataset("pnpn", same="xxxx", useless="aabb"), ENTROPY) == [
        "useless"
    ]
    assert find_best_names(make_dataset("pn", same="xx", blank=(None, None)), ENTROPY) == []


def test_a_two_way_split_tries_every_grouping():
    dataset, gini = make_dataset("ppnnppnn", a="wwxxyyzz"), get_method("gini")
    assert len(score_candidates(dataset, 0, gini, two_way=True)) == 7
    (score,) = score_attributes(dataset, gini, two_way=True)
    assert score.rule.groups == (("w", "y"), ("x", "z"))


def test_a_numeric_target_is_scored_by_variance_or_rss():
    dataset = make_dataset((0.1, 0.3, 0.5, 0.7), a="xxyy")
    assert dataset.compute_moments(dataset.rows).variance == Fraction(1, 20)
    assert score_attributes(dataset, VARIANCE)[0].gain == 0.04
    assert score_attributes(dataset, RSS)[0].gain == 0.16


def test_ties_are_settled_without_importing_sympy():
    program = """
import sys
from quizgen.maths.dataset import CategoricalColumn, Dataset
from quizgen.maths.impurity import get_method
from quizgen.maths.scoring import find_best_scores, score_attributes

a, b, y = (CategoricalColumn("", tuple(cells)) for cells in ("xxxxyy", "xyxyzz", "ppnnpp"))
for measure, best_count in (("entropy", 2), ("gini", 2), ("gain-ratio", 1)):
    method = get_method(measure)
    assert len(find_best_scores(score_attributes(Dataset((a, b), y), method), method)) == best_count
assert "sympy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
