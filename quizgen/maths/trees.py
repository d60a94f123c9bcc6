"""Grow a decision tree, and trace cases through it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from quizgen.maths.dataset import (
    Dataset,
    Rows,
    SplitRule,
    ThresholdRule,
    choose_missing_branch,
    partition_rows,
)
from quizgen.maths.impurity import Counts, Method
from quizgen.maths.scoring import MIN_VECTORIZED_CELLS, find_best_scores, get_node_scores
lazy from quizgen.maths.vectorized_search import VectorizedSearch

# Only a contrived table gives a deeper tree, and it would take time quadratic in its rows.
MAX_DEPTH = 300

type NodePath = tuple[int, ...]  # the indices of the branches from the root


class TreeNode(Struct, eq=False):
    """A leaf's `stop_reason` is "pure", "alike" (no attribute splits its rows) or "depth"."""

    rows: Rows
    counts: Counts  # empty for a numeric target
    rule: SplitRule | None = None
    children: tuple[TreeNode, ...] = ()
    stop_reason: Literal["", "pure", "alike", "depth"] = ""

    @property
    def majority(self) -> int:
        """The index of the most frequent class, or of the first of those that tie."""
        return self.counts.index(max(self.counts))

    @property
    def error_count(self) -> int:
        """The number of rows that this node would misclassify as a leaf."""
        return len(self.rows) - max(self.counts)


def walk_tree(root: TreeNode) -> Iterator[tuple[NodePath, TreeNode]]:
    """Yield every node with its path, in level order."""
    queue: list[tuple[NodePath, TreeNode]] = [((), root)]
    for path, node in queue:
        yield path, node
        queue += [((*path, index), child) for index, child in enumerate(node.children)]


def list_leaves(root: TreeNode) -> list[TreeNode]:
    """Return the leaves from left to right."""
    return [leaf for child in root.children for leaf in list_leaves(child)] or [root]


def compute_depth(root: TreeNode) -> int:
    """Return the number of splits on the longest path."""
    return 1 + max([compute_depth(child) for child in root.children]) if root.children else 0


def count_training_errors(root: TreeNode) -> int:
    return sum(leaf.error_count for leaf in list_leaves(root))


def trace_case(root: TreeNode, case: Sequence[str | float | None]) -> list[TreeNode]:
    """Return the nodes that `case` visits, up to a leaf or a node with no branch for its value."""
    visited = [root]
    while rule := (node := visited[-1]).rule:
        branch = rule.find_branch(case[rule.attribute])
        if branch is None and isinstance(rule, ThresholdRule):
            branch = choose_missing_branch([len(child.rows) for child in node.children])
        if branch is None:
            break
        visited.append(node.children[branch])
    return visited


def assign_rows(dataset: Dataset, rows: Rows, rule: SplitRule) -> list[list[int]]:
    """Return the `rows` of each branch of `rule`, including those whose number is missing."""
    branches = partition_rows(dataset, rows, rule)
    if sum(map(len, branches)) < len(rows):
        cells = dataset.attributes[rule.attribute].cells
        index = choose_missing_branch([len(branch) for branch in branches])
        branches[index] = sorted(branches[index] + [row for row in rows if cells[row] is None])
    return branches


def _split_node(dataset: Dataset, node: TreeNode, rule: SplitRule | None) -> None:
    if rule:
        branches = assign_rows(dataset, node.rows, rule)
        node.children = tuple([TreeNode(rows, dataset.count_classes(rows)) for rows in branches])
        node.rule, node.stop_reason = rule, ""


def rebuild_tree(dataset: Dataset, rules: Sequence[SplitRule | None]) -> TreeNode:
    """Return the tree whose nodes, in level order, have `rules`."""
    nodes = [TreeNode(dataset.rows, dataset.count_classes(dataset.rows))]
    for node, rule in zip(nodes, rules, strict=True):
        _split_node(dataset, node, rule)
        nodes += node.children
    return nodes[0]


def _is_pure(dataset: Dataset, node: TreeNode) -> bool:
    if node.counts:
        return not node.error_count
    cells = dataset.target.cells
    return all(cells[row] == cells[node.rows[0]] for row in node.rows)


def grow_tree(
    dataset: Dataset, method: Method, *, two_way: bool = False, max_depth: int | None = None
) -> TreeNode:
    """Return the tree of ID3, or with `two_way` that of CART. A tie goes to the first attribute.

    An impure node is split even at no gain, because a later split may gain, as in exclusive or.
    """

    def choose_rule(rows: Rows) -> SplitRule | None:
        best = find_best_scores(get_node_scores(dataset, method, tuple(rows), two_way), method)
        return best[0].rule if best else None

    is_large = len(dataset.rows) * len(dataset.attributes) >= MIN_VECTORIZED_CELLS
    search = VectorizedSearch(dataset, method, two_way, dataset.rows) if is_large else None
    depth_limit = MAX_DEPTH if max_depth is None else min(max_depth, MAX_DEPTH)
    level = [root := TreeNode(dataset.rows, dataset.count_classes(dataset.rows))]
    for depth in range(depth_limit + 1):
        for node in level:
            is_pure = _is_pure(dataset, node)
            node.stop_reason = "pure" if is_pure else "alike" if depth < depth_limit else "depth"
        if not (impure := [node for node in level if node.stop_reason == "alike"]):
            break
        row_sets = [node.rows for node in impure]
        rules = search.choose_rules(row_sets) if search else map(choose_rule, row_sets)
        for node, rule in zip(impure, rules, strict=True):
            _split_node(dataset, node, rule)
        level = [child for node in impure for child in node.children]
    return root
