"""Gains, thresholds and trees of drawn tables, against scikit-learn."""

import math

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from quizgen.kinds.kind import Rejected
from quizgen.kinds.tables.options import parse_domain
from quizgen.kinds.tables.sampling import draw_table
from quizgen.kinds.tables.themes import Theme
from quizgen.maths.impurity import get_method
from quizgen.maths.scoring import find_best_scores, score_attributes
from quizgen.maths.seeded_random import SeededRandom
from quizgen.maths.trees import grow_tree

MIXED = {"colour": "red, green, blue", "age": "20..60", "dose": "0.5..8 by 0.25"}
NUMERIC = {"a": "1..500", "b": "1..500", "c": "1..500"}


def draw_tables(count, attributes, rows):
    values = {name: parse_domain(text) for name, text in attributes.items()}
    rng = SeededRandom("oracle")
    while count:
        theme = Theme(None, "y", tuple("pqr"[: rng.randint(2, 3)]), values)
        try:
            yield draw_table(rng, theme, rng.randint(*rows), None, rng.choice([0, 0.2]))
            count -= 1
        except Rejected:
            continue


def fit_reference_tree(columns, table, measure, depth=None):
    cells = np.array([column.cells for column in columns]).T
    model = DecisionTreeClassifier(criterion=measure, max_depth=depth, random_state=0)
    return model.fit(cells, table.target.codes).tree_


def test_gains_and_thresholds_agree_on_1000_tables():
    untied_count = 0
    for index, table in enumerate(draw_tables(1000, MIXED, (6, 30))):
        measure, column = ("entropy", "gini")[index % 2], 1 + index // 2 % 2
        score = score_attributes(table, get_method(measure))[column]
        stump = fit_reference_tree([table.attributes[column]], table, measure, 1)
        masses = stump.impurity * stump.n_node_samples / len(table.rows)
        assert score.gain == pytest.approx(masses[0] - masses[1] - masses[2], abs=1e-12)
        assert stump.threshold[0] in [rule.threshold for rule in (score.rule, *score.ties)]
        untied_count += not score.ties

        colour = score_attributes(table, get_method("entropy"))[0]
        nats = mutual_info_score(table.attributes[0].codes, table.target.codes)
        assert colour.gain == pytest.approx(nats / math.log(2), abs=1e-12)
    assert untied_count > 800


@pytest.mark.parametrize("measure", ["entropy", "gini"])
@pytest.mark.parametrize(("count", "rows"), [(40, (15, 40)), (1, (1500, 1500))])
def test_trees_agree_down_to_their_ties(measure, count, rows):
    method, split_count = get_method(measure), 0
    for table in draw_tables(count, NUMERIC, rows):
        reference = fit_reference_tree(table.attributes, table, measure)
        stack = [(grow_tree(table, method), 0)]
        while stack:
            node, index = stack.pop()
            assert len(node.rows) == reference.n_node_samples[index]
            assert (node.rule is None) == (reference.children_left[index] < 0)
            best = find_best_scores(score_attributes(table, method, node.rows), method)
            if node.rule and len(best) == 1 and not best[0].ties:
                assert node.rule.attribute == reference.feature[index]
                assert node.rule.threshold == reference.threshold[index]
                child_indices = reference.children_left[index], reference.children_right[index]
                stack += zip(node.children, child_indices, strict=True)
                split_count += 1
    assert split_count > 15
