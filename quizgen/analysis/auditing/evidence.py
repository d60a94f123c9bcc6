"""Pair each claim with the true counts, from a table or from a split."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from quizgen.analysis.auditing.claims import SplitClaims
from quizgen.analysis.auditing.diagnosis import ClaimedValue
from quizgen.analysis.auditing.matching import (
    SPLIT_QUANTITIES,
    AttributeEvidence,
    ClaimResolver,
    ClassOrder,
    NodeCounts,
)
from quizgen.analysis.problems import find_threshold_split
from quizgen.kinds.solutions.descriptions import get_branch_labels
from quizgen.maths.dataset import Dataset, SplitRule, ThresholdRule, partition_rows
from quizgen.maths.impurity import Split, compute_parent_counts
from quizgen.maths.scoring import SplitScore
from quizgen.model.blocks import Inline
from quizgen.text.catalog import MessageCatalog

_MAX_PERMUTED_CLASSES = 4  # classes whose every order is tried


class Evidence(NamedTuple):
    classes: Sequence[str]
    parent: NodeCounts
    entropy: ClaimedValue | None  # the claimed impurity of the parent
    attributes: Sequence[AttributeEvidence]
    assumed_class_order: Sequence[str] = ()  # of lists of counts, if the claims give none

    @property
    def miscounted_rows(self) -> int:
        """The total absolute difference between the claimed and the true counts."""
        nodes = [self.parent, *(branch for item in self.attributes for branch in item.branches)]
        pairs = (zip(node.counts, node.claimed, strict=True) for node in nodes if node.claimed)
        return sum(abs(true - claimed) for pair in pairs for true, claimed in pair)


def _find_split_key(claims: SplitClaims) -> str:
    """Return the first key in `claims` that applies only to a split, or an empty string."""
    keys = ("threshold", "children", *SPLIT_QUANTITIES)
    return next((key for key in keys if getattr(claims, key)), "")


def _count_classes(dataset: Dataset, label: Inline, rows: Sequence[int]) -> NodeCounts:
    numbers, cells = dataset.display_numbers, dataset.target.cells
    rows_by_class: dict[object, list[int]] = {name: [] for name in dataset.classes}
    for row in rows:
        rows_by_class[cells[row]].append(numbers[row])
    return NodeCounts(label, tuple(map(len, rows_by_class.values())), list(rows_by_class.values()))


def _count_branches(
    dataset: Dataset, attribute: int, rule: SplitRule | None, catalog: MessageCatalog
) -> list[NodeCounts]:
    if not rule:
        return [_count_classes(dataset, str(dataset.attributes[attribute].cells[0]), dataset.rows)]
    labels, rows = get_branch_labels(rule, catalog), partition_rows(dataset, dataset.rows, rule)
    return list(map(partial(_count_classes, dataset), labels, rows, strict=True))


def collect_table_evidence(
    dataset: Dataset, scores: Sequence[SplitScore], resolver: ClaimResolver, catalog: MessageCatalog
) -> Evidence:
    """If no class order is claimed, lists of counts are read in the order that fits best."""
    claims = resolver.claims
    if key := _find_split_key(claims):
        message = f"Put '{key}' under `attributes` and an attribute's name."
        raise resolver.make_error((key,), message)

    def prepare_attribute(name: str, entry: SplitClaims) -> partial[AttributeEvidence]:
        """Count an attribute's rows once. Return a function from a class order to its evidence."""
        keys, threshold = ("attributes", name), entry.threshold
        index = resolver.find_index(name, dataset.names, "attribute", keys)
        rule: SplitRule | None = scores[index].rule
        if threshold and not (rule := find_threshold_split(dataset, index, threshold.value)):
            message = f"'{name}' has no numbers on both sides of {threshold.text}."
            raise resolver.make_error((*keys, "threshold"), message)
        branches = _count_branches(dataset, index, rule, catalog)
        resolve = partial(resolver.resolve_attribute, dataset.names[index], entry, branches)
        return partial(resolve, keys=keys, sides=isinstance(rule, ThresholdRule))

    root, entries = _count_classes(dataset, "", dataset.rows), (claims.attributes or {}).items()
    resolvers = [prepare_attribute(name, entry or SplitClaims()) for name, entry in entries]

    def read_in_order(order: Sequence[str]) -> Evidence:
        classes = ClassOrder(dataset.classes, order)
        parent = resolver.resolve_parent(claims.counts, root, classes)
        return Evidence(dataset.classes, parent, claims.entropy, [r(classes) for r in resolvers])

    order = claims.classes or (list(claims.counts) if isinstance(claims.counts, dict) else [])
    if order or len(dataset.classes) > _MAX_PERMUTED_CLASSES:
        return read_in_order(order)
    candidates = {order: read_in_order(order) for order in permutations(dataset.classes)}
    order, closest = min(candidates.items(), key=lambda item: item[1].miscounted_rows)
    is_unambiguous = all(evidence == closest for evidence in candidates.values())
    return closest if is_unambiguous else closest._replace(assumed_class_order=order)


def _collect_names(count: int, *sources: Any) -> list[str]:
    """Return `count` names for a split, which has none: those in `sources`, then numbers."""
    keys = (key for s in sources if isinstance(s, dict | tuple) for key in s)
    names = list(dict.fromkeys(key for key in keys if isinstance(key, str)))[:count]
    return names + [str(number) for number in range(len(names) + 1, count + 1)]


def _is_by_branch(counts: Any) -> bool:
    if isinstance(counts, str):
        return re.search("[|/;]", counts) is not None
    items = counts.values() if isinstance(counts, dict) else counts or ()
    return any(isinstance(item, dict | list) for item in items)


def collect_split_evidence(split: Split, resolver: ClaimResolver) -> Evidence:
    claims = resolver.claims
    parent_counts = None if _is_by_branch(claims.counts) else claims.counts
    entry: SplitClaims = claims.model_copy(update={"counts": None}) if parent_counts else claims
    name, keys = "", tuple[str | int, ...]()
    if claims.attributes:
        if len(claims.attributes) > 1 or entry.counts or _find_split_key(entry):
            message = "A split is one attribute. To audit several, give the table."
            raise resolver.make_error(("attributes",), message)
        ((name, only_entry),) = claims.attributes.items()
        entry, keys = only_entry or SplitClaims(), ("attributes", name)
    if entry.threshold or (claims.root and claims.root != name):
        key = (*keys, "threshold") if entry.threshold else ("root",)
        raise resolver.make_error(key, f"A {key[-1]} can be audited only against the table.")
    nested = entry.counts.values() if isinstance(entry.counts, dict) else entry.counts or ()
    classes = _collect_names(len(split[0]), claims.classes, parent_counts, *nested)
    labels = _collect_names(len(split), entry.counts, entry.children)
    branches = [NodeCounts(label, counts) for label, counts in zip(labels, split, strict=True)]
    order, root = ClassOrder(classes, classes), NodeCounts("", compute_parent_counts(split))
    attribute = resolver.resolve_attribute(name, entry, branches, order, keys)
    parent = resolver.resolve_parent(parent_counts, root, order)
    return Evidence(classes, parent, claims.entropy, [attribute])
