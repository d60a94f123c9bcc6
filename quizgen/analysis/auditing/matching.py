"""Resolve the names and lists in a claims file to branches and classes."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from quizgen.analysis.auditing.claims import Claims, SplitClaims
from quizgen.analysis.auditing.diagnosis import ClaimedValue, Operands, Slot
from quizgen.errors import InputFileError, KeyPath, QuizgenError, suggest_name
from quizgen.maths.impurity import MAX_COUNT, Counts, Split, compute_parent_counts, parse_split
from quizgen.model.blocks import Inline
from quizgen.readers.documents import YamlDocument
from quizgen.readers.grid import find_name, normalize_column_name
from quizgen.readers.numerals import MINUS_SIGNS
from quizgen.text.printer import render_plain

SPLIT_QUANTITIES: Final = ("weighted", "gain", "split_information", "gain_ratio")
_COUNT = re.compile(r"([0-9]+) ?(.*)")
_COUNT_SEPARATOR = re.compile(r" *[,:] *| +(?=[0-9])")
_SIDES = ("<|≤|left|below|low", ">|≥|right|above|high")


class ClassOrder(NamedTuple):
    """The classes in the order of the true counts, and in the order that claimed lists follow."""

    names: Sequence[str]
    claimed_order: Sequence[str]


class NodeCounts(NamedTuple):
    """A node's true counts, with the numbers of each class's rows where there is a table."""

    label: Inline
    counts: Counts
    rows: Sequence[Sequence[int]] = ()
    claimed: Counts | None = None


class AttributeEvidence(NamedTuple):
    """One attribute's branches, and its claimed values in the order of calculation."""

    name: str
    branches: Sequence[NodeCounts]
    claimed_values: Mapping[Slot, ClaimedValue]
    threshold: ClaimedValue | None = None

    @property
    def truth(self) -> Operands:
        split = tuple(branch.counts for branch in self.branches)
        return Operands(compute_parent_counts(split), split)

    @property
    def claimed_split(self) -> Split:
        return tuple(branch.claimed or branch.counts for branch in self.branches)


def _normalize_label(name: str) -> str:
    name = normalize_column_name(name).replace(">=", "≥").replace("<=", "≤").translate(MINUS_SIGNS)
    return re.sub(r"\.{2,3}", "…", name)


def _parse_count_list(data: str | list[Any]) -> list[Any] | dict[str, str]:
    """Parse counts written as `9, 5`, `[9+, 5-]` or `9 yes, 5 no`."""
    items = _COUNT_SEPARATOR.split(data.strip("[]() ")) if isinstance(data, str) else data
    entries = [match for item in items if (match := _COUNT.fullmatch(str(item)))]
    labels = [match[2].translate(MINUS_SIGNS) for match in entries]
    if len(entries) < len(items) or not all(labels) or len(set(labels)) < len(labels):
        return items
    if set(labels) == {"+", "-"}:
        return [entries[labels.index(sign)][1] for sign in "+-"]
    return {match[2]: match[1] for match in entries}


class ClaimResolver(NamedTuple):
    """Resolves the names in `claims`, and reports errors with their lines in `document`."""

    claims: Claims
    document: YamlDocument

    def make_error(self, keys: KeyPath, message: str) -> QuizgenError:
        return InputFileError(message, code="invalid-claim", location=self.document.locate(keys))

    def find_index(self, name: str, names: Sequence[str], noun: str, keys: KeyPath) -> int:
        if (index := find_name(name, names, _normalize_label)) is None:
            raise self.make_error(keys, f"There is no {noun} '{name}'. {suggest_name(name, names)}")
        return index

    def _index_items(
        self, data: Any, names: Sequence[str], noun: str, keys: KeyPath, *, sides: bool = False
    ) -> dict[int, Any]:
        """Return the items of a list or a mapping by their index in `names`."""
        entries: dict[int, Any] = {}
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            index, path = key, (*keys, key)
            if isinstance(key, str):
                side = [n for n, sign in enumerate(_SIDES) if re.match(sign, key, re.IGNORECASE)]
                index = side[0] if sides and side else self.find_index(key, names, noun, path)
            if index in entries or index >= len(names):
                message = f"Give one entry for each {noun}: {', '.join(names[:30])}."
                raise self.make_error(path, message)
            entries[index] = item
        return entries

    def _resolve_counts(self, data: Any, classes: ClassOrder, keys: KeyPath) -> Counts:
        """Return the count of each class, with 0 for a class that is not mentioned."""
        names, order = classes
        if isinstance(data, str | list):
            data = _parse_count_list(data)
        if isinstance(data, list):
            if len(data) != len(order):
                remedy = f"Name the classes, as in {{{names[0]}: 3}}, or list all {len(names)}"
                raise self.make_error(keys, f"{remedy} in the order given by `classes`.")
            data = dict(zip(order, data, strict=True))
        entries = self._index_items(data or {}, names, "class", keys)
        for count in entries.values():
            if not re.fullmatch("[0-9]{1,10}", str(count)) or int(count) > MAX_COUNT:
                raise self.make_error(keys, f"'{str(count)[:40]}' is not a count of rows.")
        return tuple(int(entries.get(index, 0)) for index in range(len(names)))

    def _parse_branch_counts(self, data: Any, keys: KeyPath) -> Any:
        try:
            return [list(c) for c in parse_split(data)] if isinstance(data, str) else data or {}
        except QuizgenError as error:
            raise self.make_error(keys, str(error)) from None

    def resolve_attribute(
        self,
        name: str,
        claims: SplitClaims,
        branches: Sequence[NodeCounts],
        classes: ClassOrder,
        keys: KeyPath,
        *,
        sides: bool = False,
    ) -> AttributeEvidence:
        labels, counts_keys = [render_plain(branch.label) for branch in branches], (*keys, "counts")

        def index_branches(data: Any, path: KeyPath) -> dict[int, Any]:
            return self._index_items(data, labels, "branch", path, sides=sides)

        data = index_branches(self._parse_branch_counts(claims.counts, counts_keys), counts_keys)
        counts = {
            index: self._resolve_counts(c, classes, (*counts_keys, labels[index]))
            for index, c in data.items()
        }
        if counts and not any(map(any, counts.values())):
            raise self.make_error(counts_keys, "Every count is 0.")
        # Counts that already cover every row leave none for a branch that is not mentioned.
        is_complete = sum(map(sum, counts.values())) >= sum(sum(b.counts) for b in branches)
        default = (0,) * len(classes.names) if is_complete else None
        branches = [b._replace(claimed=counts.get(i, default)) for i, b in enumerate(branches)]
        children = index_branches(claims.children or {}, (*keys, "children"))
        values: dict[Slot, ClaimedValue] = {index: children[index] for index in sorted(children)}
        values |= {slot: value for slot in SPLIT_QUANTITIES if (value := getattr(claims, slot))}
        return AttributeEvidence(name, branches, values, claims.threshold)

    def resolve_parent(self, data: Any, node: NodeCounts, classes: ClassOrder) -> NodeCounts:
        claimed = self._resolve_counts(data, classes, ("counts",)) if data else None
        if claimed and not any(claimed):
            raise self.make_error(("counts",), "Every count is 0.")
        return node._replace(claimed=claimed)
