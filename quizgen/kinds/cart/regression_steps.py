"""The steps of a `regression-split` problem's worked solution."""

from collections.abc import Sequence

from quizgen.kinds.cart.base import (
    format_operand,
    format_rational,
    format_sum,
    format_with_approximation,
    format_with_key,
)
from quizgen.kinds.cart.regression_data import NodeResponses, SplitResponses
from quizgen.maths.rounding import format_fixed
from quizgen.model.blocks import Block, Inline, Math, Num, Step, Table
from quizgen.model.stored import Part
from quizgen.text.catalog import MessageCatalog


def _describe_mean(node: NodeResponses, result: Math, catalog: MessageCatalog) -> Block:
    quotient = Math(f"({format_sum(node.values)}) / {len(node.scaled)}")
    return catalog("regression.steps.mean", sum=quotient, mean=result)


def describe_node(node: NodeResponses, catalog: MessageCatalog) -> list[Block]:
    """Return the calculation of a node's mean and RSS."""
    if len(node.scaled) == 1:
        return [catalog("regression.steps.lone", value=format_rational(node.mean))]
    mean = format_operand(node.mean)
    squares = Math(" + ".join([f"({format_rational(y)} - {mean})^2" for y in node.values]))
    return [
        _describe_mean(node, format_rational(node.mean), catalog),
        catalog("regression.steps.squares", sum=squares, rss=format_rational(node.rss)),
    ]


def build_search_step(
    candidates: Sequence[tuple[Inline, SplitResponses]], catalog: MessageCatalog
) -> Step:
    """Return a table of the named `candidates`, with enough places to distinguish their RSS."""
    totals, places, rows = {split.rss for _, split in candidates}, 2, []
    while len({format_fixed(total, places) for total in totals}) < len(totals):
        places += 1
    for name, (left, right, _, rss) in candidates:
        values = map(format_rational, (left.mean, right.mean, left.rss, right.rss))
        rows.append((name, *values, Num(format_fixed(rss, places))))
    columns = ("split", "left-mean", "right-mean", "left", "right", "total")
    lowest = min(totals)
    best = [name for name, split in candidates if split.rss == lowest]
    blocks: list[Block] = [
        catalog("regression.steps.candidates"),
        Table([catalog(f"regression.columns.{column}") for column in columns], rows),
        catalog.count("regression.steps.winner", len(best), splits=catalog.join(best)),
    ]
    return Step(catalog("regression.steps.search"), blocks, "best")


def build_total_step(split: SplitResponses, part: Part | None, catalog: MessageCatalog) -> Step:
    """Return the step that adds the children's RSS. `part` is the one that asks for it, if any."""
    total = format_with_key(split.rss, part) if part else format_with_approximation(split.rss, 4)
    terms = format_sum((split.left.rss, split.right.rss))
    line = catalog("regression.steps.total", sum=terms, total=total)
    return Step(catalog("regression.steps.add"), [line], part.ref if part else "")


def build_reduction_steps(split: SplitResponses, part: Part, catalog: MessageCatalog) -> list[Step]:
    line = catalog(
        "regression.steps.difference",
        before=format_rational(split.parent.rss),
        after=format_rational(split.rss),
        reduction=format_with_key(split.parent.rss - split.rss, part),
    )
    return [
        Step(catalog("regression.steps.parent"), describe_node(split.parent, catalog)),
        Step(catalog("regression.steps.subtract"), [line], part.ref),
    ]


def build_prediction_step(
    routing: Block, leaf: NodeResponses, part: Part, catalog: MessageCatalog
) -> Step:
    """Return the step for a case, where `routing` explains why it reaches `leaf`."""
    lines = [routing, _describe_mean(leaf, format_with_key(leaf.mean, part), catalog)]
    return Step(catalog("regression.steps.predict"), lines, part.ref)
