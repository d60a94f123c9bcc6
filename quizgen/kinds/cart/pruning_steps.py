"""The picture of a `pruning` problem's tree, and the steps of its worked solution."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from quizgen.kinds.cart.base import (
    format_rational,
    format_sum,
    format_terminating,
    format_with_approximation,
    format_with_key,
)
from quizgen.kinds.cart.pruning_data import PruningData, PruningNode, label_nodes
from quizgen.kinds.solutions.tree_picture import DiagramNode, draw_tree_picture
from quizgen.maths.exact import find_minima
from quizgen.maths.pruning import PruningStage, Subtree
from quizgen.model.blocks import Block, Inline, Math, Picture, Step, Table
from quizgen.model.stored import Part
from quizgen.text.catalog import MessageCatalog, join_inlines
from quizgen.text.printer import render_plain

_MAX_TABLE_COLUMNS, _MAX_SUM_TERMS = 9, 5  # the most that fit across a page


def get_leaf_names(tree: Subtree) -> tuple[str, ...]:
    return tuple(leaf.name for leaf in tree.list_leaves())


def _format_leaf_sum(tree: Subtree) -> Math:
    costs = [leaf.cost for leaf in tree.list_leaves()]
    terms = f"{format_sum(costs)} = " if 1 < len(costs) <= _MAX_SUM_TERMS else ""
    return Math(terms + format_rational(tree.leaf_cost))


def _build_header(catalog: MessageCatalog, *columns: str) -> list[Inline]:
    return [catalog(f"pruning.columns.{column}") for column in columns]


def draw_pruning_tree(
    root: PruningNode, subtree: Subtree, classes: Sequence[str], catalog: MessageCatalog
) -> Picture:
    """Return the picture of the nodes of `root` that remain in `subtree`."""
    lines = {}
    for name, node in label_nodes(root).items():
        messages = [
            catalog("pruning.node.count", name=label, count=count)
            for label, count in zip(classes, node.counts, strict=True)
        ] or [catalog("pruning.node.rss", rss=format_terminating(node.loss))]
        lines[name] = list(map(catalog.render_plain, messages))

    def build_diagram(node: Subtree) -> DiagramNode:
        branches = tuple([("", build_diagram(child)) for child in node.children])
        return DiagramNode((node.name, *lines[node.name]), branches)

    sentences = [
        catalog(
            f"pruning.alt.{'fork' if node.children else 'leaf'}",
            name=node.name,
            figures=", ".join(lines[node.name]),
            children=catalog.join([child.name for child in node.children]),
        )
        for node in subtree.list_nodes()
    ]
    alt = " ".join(map(render_plain, sentences))
    return draw_tree_picture(build_diagram(subtree), catalog, alt)


def build_cost_step(data: PruningData, tree: Subtree, cost: str, catalog: MessageCatalog) -> Step:
    """Return the step that computes R(t) for each node, under the option `cost`."""
    loss_columns = {"errors": [], "error-rate": ["errors"], "mse": ["rss"]}[cost]
    nodes, header = label_nodes(data.tree), _build_header(catalog, "node", *loss_columns, "cost")
    rows: list[list[Inline]] = []
    for node in tree.list_nodes():
        loss = [format_terminating(nodes[node.name].loss)] if loss_columns else []
        rows.append([node.name, *loss, format_rational(node.cost)])
    table = Table(header, rows)
    if len(rows) <= _MAX_TABLE_COLUMNS:
        transposed = list(zip(header, *rows, strict=True))
        table = Table(transposed[0], transposed[1:])
    introduction = catalog(f"pruning.steps.costs.{cost}", cases=data.cases)
    return Step(catalog("pruning.steps.costs.title"), [introduction, table])


def build_stage_step(
    stage: PruningStage, key: str, part: Part | None, places: int, catalog: MessageCatalog
) -> Step:
    """Return the `first` or `second` stage, as `key` says. `part` asks for its alpha, if any."""
    rows = []
    for node in stage.before.list_internal_nodes():
        cost, leaf_cost = format_rational(node.cost), format_rational(node.leaf_cost)
        strength = format_with_approximation(node.link_strength, places + 2)
        equation = Math(f"({cost} - {leaf_cost}) / {node.leaf_count - 1} = {strength}")
        rows.append((node.name, cost, _format_leaf_sum(node), node.leaf_count, equation))
    header = _build_header(catalog, "node", "cost", "branch-cost", "branch-leaves", "strength")
    names, value = stage.weakest, stage.alpha
    alpha = format_with_key(value, part) if part else format_with_approximation(value, places)
    blocks: list[Block] = [
        catalog(f"pruning.steps.{key}.method"),
        Table(header, rows),
        catalog.count("pruning.steps.weakest", len(names), nodes=catalog.join(names), alpha=alpha),
    ]
    return Step(catalog(f"pruning.steps.{key}.title"), blocks, part.ref if part else "link")


def build_subtree_step(
    tree: Subtree,
    best: Sequence[Subtree],
    alpha: Fraction,
    parts: Mapping[str, Part],
    catalog: MessageCatalog,
) -> Step:
    """Return the comparison of the cheapest subtrees of each size, since no other can be best."""
    rows, places, get_size = [], next(iter(parts.values())).places + 2, attrgetter("leaf_count")
    for size, subtrees in groupby(sorted(tree.subtrees, key=get_size), get_size):
        for subtree in find_minima(subtrees, attrgetter("leaf_cost")):
            cost = format_rational(subtree.leaf_cost)
            score = format_with_approximation(subtree.compute_score(alpha), places)
            equation = Math(rf"{cost} + {size} \times {format_rational(alpha)} = {score}")
            leaves = join_inlines(get_leaf_names(subtree), ", ")
            rows.append((leaves, _format_leaf_sum(subtree), equation))
    lowest, part = best[0].compute_score(alpha), parts.get("score")
    score = format_with_key(lowest, part) if part else format_rational(lowest)
    texts = [
        catalog.count("pruning.steps.subtree", len(names), leaves=catalog.join(names))
        for names in map(get_leaf_names, best)
    ]
    subtrees_text = join_inlines(texts, "; ")
    blocks: list[Block] = [
        catalog("pruning.steps.compare.method"),
        Table(_build_header(catalog, "leaves", "tree-cost", "score"), rows),
        catalog.count("pruning.steps.best", len(best), subtrees=subtrees_text, score=score),
    ]
    return Step(catalog("pruning.steps.compare.title"), blocks, "score" if part else "subtree")
