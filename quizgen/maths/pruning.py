"""Cost-complexity pruning, in exact fractions so that ties are exact.

A tree T scores R(T) + α|T|: the total cost of its leaves, plus α for each of them.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import product
from operator import add
from typing import NamedTuple

from quizgen.maths.exact import find_minima


@dataclass
class Subtree:
    """A node and its descendants. `cost` is R(t), what the node would cost as a leaf."""

    name: str
    cost: Fraction
    children: tuple[Subtree, ...] = ()

    def __post_init__(self) -> None:
        costs = [child.leaf_cost for child in self.children]
        self.leaf_cost: Fraction = reduce(add, costs) if costs else self.cost  # R(T)
        self.leaf_count: int = sum([child.leaf_count for child in self.children]) or 1  # |T|

    def list_nodes(self) -> list[Subtree]:
        """Return the nodes in level order."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    def list_internal_nodes(self) -> list[Subtree]:
        return [node for node in self.list_nodes() if node.children]

    def list_leaves(self) -> list[Subtree]:
        return [node for node in self.list_nodes() if not node.children]

    def compute_score(self, alpha: Fraction) -> Fraction:
        return self.leaf_cost + alpha * self.leaf_count

    @cached_property
    def cost_increase(self) -> Fraction:
        """The cost that collapsing this node adds."""
        return self.cost - self.leaf_cost

    @cached_property
    def link_strength(self) -> Fraction:
        """g(t): the increase in cost per leaf removed."""
        return self.cost_increase / (self.leaf_count - 1)

    def collapse_nodes(self, names: Collection[str]) -> Subtree:
        """Return the tree in which the nodes with `names` are leaves."""
        if self.name in names:
            return Subtree(self.name, self.cost)
        children = tuple([child.collapse_nodes(names) for child in self.children])
        return self if children == self.children else Subtree(self.name, self.cost, children)

    @cached_property
    def subtrees(self) -> list[Subtree]:
        """Every tree that pruning can produce, from the root alone to the whole tree."""
        choices = product(*(child.subtrees for child in self.children)) if self.children else ()
        return [Subtree(self.name, self.cost, children) for children in ((), *choices)]


class PruningStage(NamedTuple):
    """At `alpha` the `weakest` links of the tree `before` collapse together."""

    alpha: Fraction
    weakest: tuple[str, ...]
    before: Subtree

    @property
    def after(self) -> Subtree:
        return self.before.collapse_nodes(self.weakest)

    @property
    def is_last(self) -> bool:
        return self.before.name in self.weakest


def iter_pruning_stages(tree: Subtree) -> Iterator[PruningStage]:
    """Yield the stages of weakest-link pruning, until only the root is left."""
    while tree.children:
        links = find_minima(tree.list_internal_nodes(), lambda node: node.link_strength)
        stage = PruningStage(links[0].link_strength, tuple([link.name for link in links]), tree)
        yield stage
        tree = stage.after
