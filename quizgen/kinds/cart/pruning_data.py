"""The tree of a `pruning` problem: its options, validation, sampling and costs."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Struct
from pydantic import Field

from quizgen.errors import KeyPath
from quizgen.kinds.cart.base import (
    MAX_DECIMALS,
    BoundedFloat,
    CartOptions,
    is_terminating,
    to_json_number,
    to_rational,
)
from quizgen.kinds.kind import Fault
from quizgen.kinds.spec import (
    CaseInsensitive,
    CommaSeparated,
    IntegerRange,
    LabelList,
    Span,
    StrictModel,
    require_between,
)
from quizgen.maths.impurity import Counts, compute_parent_counts
from quizgen.maths.pruning import Subtree
from quizgen.maths.seeded_random import SeededRandom

MAX_LEAVES = 10
_MIN_LEAF_SIZE = 4

# A `type` statement would hide the arguments from `get_args`.
PruningPart = Literal["link", "alpha", "next-alpha", "subtree", "score"]
_NonNegative = Annotated[BoundedFloat, Field(ge=0)]
type CostScale = Literal["total", "mean", "node-mean"]


class NodeSpec(StrictModel):
    counts: Annotated[tuple[Annotated[int, Field(ge=0, le=1_000_000)], ...], CommaSeparated] = (
        Field((), max_length=5, description="A leaf's class counts.")
    )
    rss: _NonNegative | None = Field(None, description="Its RSS as a leaf.")
    children: tuple[NodeSpec, ...] = ()

    def list_leaves(self) -> list[NodeSpec]:
        return [leaf for child in self.children for leaf in child.list_leaves()] or [self]


class PruningOptions(CartOptions):
    cost: Annotated[Literal["errors", "error-rate", "rss", "mse"], CaseInsensitive] = Field(
        "errors", description="What R(T) measures."
    )
    ask: Annotated[tuple[Annotated[PruningPart, CaseInsensitive], ...], CommaSeparated] = Field(
        ("link", "alpha"), min_length=1
    )
    leaves: Annotated[IntegerRange, require_between(3, 8)] = Span(4, 5)
    cases: int | None = Field(None, ge=2, le=1_000_000, description="Training observations.")
    alpha: _NonNegative | None = Field(None, description="By default, drawn.")
    classes: LabelList = Field((), description="Names for the classes.")
    tree: NodeSpec | None = Field(None, description="A fixed tree in place of a drawn one.")

    @property
    def is_regression(self) -> bool:
        return self.cost in ("rss", "mse")

    @property
    def scale(self) -> CostScale:
        return "mean" if self.cost in ("error-rate", "mse") else "total"

    @property
    def needs_alpha(self) -> bool:
        return "subtree" in self.ask or "score" in self.ask


class PruningNode(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A node with its class counts, or with its RSS in a regression tree."""

    counts: Counts = ()
    rss: int | float = 0
    children: tuple[PruningNode, ...] = ()

    @property
    def loss(self) -> Fraction:
        """The node's error count or RSS if it were a leaf."""
        if self.counts:
            return Fraction(sum(self.counts) - max(self.counts))
        return to_rational(self.rss)


class PruningData(Struct, frozen=True, omit_defaults=True):
    tree: PruningNode
    cases: int
    alpha: float | None = None


def label_nodes(root: PruningNode) -> dict[str, PruningNode]:
    """Return the nodes by their names t1, t2, ..., which are in level order."""
    nodes = [root]
    for node in nodes:
        nodes.extend(node.children)
    return {f"t{number}": node for number, node in enumerate(nodes, 1)}


@lru_cache(maxsize=256)
def build_cost_tree(root: PruningNode, case_count: int, scale: CostScale) -> Subtree:
    """Return the tree with R(t) at each node: its loss in total, per case, or per case in it."""
    queue: list[Subtree] = []  # in reverse level order, a node's children are at the front
    for name, node in reversed(label_nodes(root).items()):
        children = tuple(reversed([queue.pop(0) for _ in node.children]))
        cost = node.loss
        if scale != "total":
            cost /= case_count if scale == "mean" else sum(node.counts)
        queue.append(Subtree(name, cost, children))
    return queue[0]


def _join_children(*children: PruningNode) -> PruningNode:
    return PruningNode(compute_parent_counts(tuple(c.counts for c in children)), children=children)


def build_tree(spec: NodeSpec) -> PruningNode:
    children = tuple(map(build_tree, spec.children))
    if spec.rss is not None:
        return PruningNode(rss=to_json_number(spec.rss), children=children)
    return _join_children(*children) if children else PruningNode(spec.counts)


def draw_regression_tree(rng: SeededRandom, leaf_count: int) -> PruningNode:
    """Return a tree whose higher splits tend to remove more RSS, as in greedy growth."""
    if leaf_count == 1:
        return PruningNode(rss=rng.randint(5, 40))
    left_count = rng.randint(1, leaf_count - 1)
    left, right = (draw_regression_tree(rng, n) for n in (left_count, leaf_count - left_count))
    reduction = rng.randint(2, 20 + 10 * leaf_count)
    return PruningNode(rss=left.rss + right.rss + reduction, children=(left, right))


def draw_classification_tree(rng: SeededRandom, leaf_count: int, case_count: int) -> PruningNode:
    """Return a tree whose sibling leaves predict different classes, so splits remove errors."""

    def draw_node(leaf_sizes: list[int], majority: int) -> PruningNode:
        if len(leaf_sizes) == 1:
            error_count = rng.randint(0, leaf_sizes[0] // 3)
            counts = leaf_sizes[0] - error_count, error_count
            return PruningNode(counts[::-1] if majority else counts)
        left_count, left_majority = rng.randint(1, len(leaf_sizes) - 1), rng.randint(0, 1)
        left = draw_node(leaf_sizes[:left_count], left_majority)
        return _join_children(left, draw_node(leaf_sizes[left_count:], 1 - left_majority))

    surplus = case_count - _MIN_LEAF_SIZE * leaf_count
    boundaries = [0, *sorted(rng.wholes(0, surplus, leaf_count - 1)), surplus]
    return draw_node([_MIN_LEAF_SIZE + high - low for low, high in pairwise(boundaries)], 0)


def draw_round_decimal(rng: SeededRandom, low: Fraction, high: Fraction) -> Fraction:
    """Return a decimal with the fewest places that lies strictly between `low` and `high`."""
    step = Fraction(1)
    while (low // step + 1) * step >= high:
        step /= 10
    return rng.randint(low // step + 1, -(-high // step) - 1) * step


def validate_pruning_options(spec: PruningOptions) -> Iterator[Fault]:
    if spec.alpha is not None and not spec.needs_alpha:
        yield Fault(("alpha",), "Only `subtree` and `score` use it. Add one of them to `ask`.")
    if spec.alpha is not None and not is_terminating(to_rational(spec.alpha)):
        yield Fault(("alpha",), f"Give it to {MAX_DECIMALS} decimal places at most.")
    if not spec.tree:
        min_cases = _MIN_LEAF_SIZE * spec.leaves.max
        if spec.cases and spec.cases < min_cases:
            yield Fault(("cases",), f"{spec.leaves.max} leaves need at least {min_cases} cases.")
        if len(spec.classes) not in (0, 2):
            yield Fault(("classes",), "A drawn tree has two classes. Give two names.")
        return
    leaves = spec.tree.list_leaves()
    if not 3 <= len(leaves) <= MAX_LEAVES:
        yield Fault(("tree",), f"It must have 3 to {MAX_LEAVES} leaves, not {len(leaves)}.")
        return
    class_count = max(len(spec.classes) or len(leaves[0].counts), 2)
    yield from _validate_node(spec.tree, ("tree",), spec, class_count)
    total = sum(sum(leaf.counts) for leaf in leaves)
    if spec.cost == "mse" and not spec.cases:
        yield Fault(("cost",), "An MSE needs the number of observations. Add `cases`.")
    if total and spec.cases not in (None, total):
        message = f"The tree's counts add up to {total}. Remove `cases`."
        yield Fault(("cases",), message, code="conflicting-options")


def _validate_node(
    node: NodeSpec, path: KeyPath, spec: PruningOptions, class_count: int
) -> Iterator[Fault]:
    if len(node.children) not in (0, 2):
        yield Fault((*path, "children"), "A node has two children, or none.")
    elif spec.is_regression:
        total = sum(to_rational(child.rss or 0) for child in node.children)
        if node.rss is None or node.counts:
            yield Fault(path, f"With `cost: {spec.cost}`, every node needs `rss` and no `counts`.")
        elif to_rational(node.rss) < total:
            yield Fault(
                (*path, "rss"), f"It is below its children's total, {to_json_number(total)}."
            )
        elif not is_terminating(to_rational(node.rss)):
            yield Fault((*path, "rss"), f"Give it to {MAX_DECIMALS} decimal places at most.")
    elif node.rss is not None:
        yield Fault((*path, "rss"), "Add `cost: rss` or `cost: mse`, or give the leaves `counts`.")
    elif node.children and node.counts:
        yield Fault((*path, "counts"), "Only leaves need counts. The rest are added up.")
    elif not node.children and (len(node.counts) != class_count or not any(node.counts)):
        yield Fault(path, f"A leaf needs `counts` for {class_count} classes, not all of them 0.")
    for index, child in enumerate(node.children):
        yield from _validate_node(child, (*path, "children", index), spec, class_count)
