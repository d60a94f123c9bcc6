from fractions import Fraction

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from quizgen.maths.exact import find_minima
from quizgen.maths.pruning import Subtree, iter_pruning_stages


def convert_tree(model, x, y):
    """Return scikit-learn's tree, with each node's cost computed exactly from its rows."""
    tree, masks = model.tree_, model.decision_path(x).toarray().T.astype(bool)

    def build_subtree(node):
        values = y[masks[node]].tolist()
        if isinstance(model, DecisionTreeRegressor):
            loss = sum(v * v for v in values) - Fraction(sum(values) ** 2, len(values))
        else:
            loss = len(values) - Fraction(sum(values.count(v) ** 2 for v in {*values}), len(values))
        children = [c for c in (tree.children_left[node], tree.children_right[node]) if c > 0]
        return Subtree(str(node), loss / len(y), tuple(map(build_subtree, children)))

    return build_subtree(0)


def test_pruning_sequences_agree_with_scikit_learn_on_1000_drawn_tables():
    rng, untied_count = np.random.default_rng(3), 0
    for draw in range(1000):
        x, y = rng.integers(0, 20, (30, 2)), rng.integers(0, 3 if draw % 2 else 40, 30)
        learner = DecisionTreeClassifier if draw % 2 else DecisionTreeRegressor
        model = learner(max_leaf_nodes=3 + draw % 6, random_state=0).fit(x, y)
        path, tree = model.cost_complexity_pruning_path(x, y), convert_tree(model, x, y)
        stages = list(iter_pruning_stages(tree))
        # Where links tie, scikit-learn collapses them one at a time. Compare what the last leaves.
        last = np.append(np.diff(path.ccp_alphas[1:]) > 1e-10, True)
        untied_count += last.all()
        assert [float(s.alpha) for s in stages] == pytest.approx(path.ccp_alphas[1:][last])
        assert [float(s.after.leaf_cost) for s in stages] == pytest.approx(
            path.impurities[1:][last]
        )
        if draw % 10 == 0:
            alpha = stages[0].alpha + Fraction(1, 10**9)
            assert find_minima(tree.subtrees, lambda t, a=alpha: t.compute_score(a)) == [
                stages[0].after
            ]
    assert untied_count > 900


def test_links_that_tie_collapse_together():
    def make_node(name, cost, *costs):
        leaves = (Subtree(f"{name}{index}", Fraction(leaf)) for index, leaf in enumerate(costs))
        return Subtree(name, Fraction(cost), tuple(leaves))

    tree = Subtree(
        "root", Fraction(2), (make_node("a", "0.4", "0.1", "0.2"), make_node("b", "0.1", 0, 0))
    )
    stages = [(stage.alpha, stage.weakest) for stage in iter_pruning_stages(tree)]
    assert stages == [(Fraction("0.1"), ("a", "b")), (Fraction("1.5"), ("root",))]
    assert len(tree.subtrees) == 5
