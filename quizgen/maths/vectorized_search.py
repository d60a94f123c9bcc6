"""The split search of `scoring` for large tables: every node of a level at once, in numpy.

Each attribute is sorted once, and a level then takes time linear in its rows. Scores that differ
only by rounding error tie. A tally is an array with a row per class (or the size and the sum of a
numeric target) and a column per group of table rows.
"""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from quizgen.maths.dataset import (
    MAX_EXHAUSTIVE_VALUES,
    CategoricalColumn,
    Dataset,
    Rows,
    SplitRule,
    ThresholdRule,
    ValueRule,
    make_binary_rule,
)
from quizgen.maths.impurity import IMPURITY_FORMULAS, Method, Split

type Array = Any
type _RuleFactory = Callable[[int], SplitRule]

_TOLERANCE = 1e-12
_MAX_TIED_CANDIDATES = 8
_LOGS = {"2": np.log2, "e": np.log, "10": np.log10}


class _Candidates(NamedTuple):
    """One attribute's candidate rules, in order of node. The functions take candidate indices."""

    node: Array
    gain: Array
    compute_split_entropy: Callable[[Array], Array]
    make_rule: _RuleFactory
    sides: tuple[Array, Array] | None = None  # the tallies of two-way rules


class _Runs(NamedTuple):
    """A run is the rows of one node that share a value. `starts` has each node's first run."""

    attribute: int
    node: Array
    code: Array
    tally: Array
    starts: Array


def _find_starts(keys: Array) -> Array:
    """Return the index at which each sequence of equal `keys` begins."""
    return np.flatnonzero(np.concatenate(([True], keys[1:] != keys[:-1])))


def _repeat_values(values: Array, starts: Array, length: int) -> Array:
    """Return `length` items that hold each of `values` from its index in `starts` to the next."""
    return np.repeat(values, np.diff(starts, append=length), axis=-1)


class VectorizedSearch:
    """Call `choose_rules` with each level in turn, beginning with `[rows]`."""

    def __init__(self, dataset: Dataset, method: Method, two_way: bool, rows: Rows) -> None:
        self.dataset, self.method, self.two_way = dataset, method, two_way
        self.rows = np.asarray(rows)
        self.values = [column.encoded.values for column in dataset.attributes]
        self.codes = [column.encoded.codes for column in dataset.attributes]
        self.orders = []  # for each attribute, the rows where it is known, sorted by its value
        for column in dataset.attributes:
            (values, codes), known = column.encoded, self.rows
            if not isinstance(column, CategoricalColumn):
                known = known[~np.isnan(values)[codes[known]]]
            # numpy sorts 16-bit keys in linear time.
            keys = codes[known].astype(np.min_scalar_type(len(values)))
            self.orders.append(known[np.argsort(keys, kind="stable")])
        values, codes = dataset.target.encoded
        self.target = values[codes] if dataset.is_regression else codes.astype(int)

    def list_best_candidates(self) -> list[list[SplitRule]]:
        """Return, for each attribute, the first few rules on all the rows that may be its best."""
        self._start_level([self.rows.tolist()])
        rules: list[list[SplitRule]] = [[] for _ in self.codes]
        for attribute in range(len(rules)):
            if candidates := self._find_candidates(attribute):
                indices = self._find_best(candidates)[:_MAX_TIED_CANDIDATES].tolist()
                rules[attribute] += map(candidates.make_rule, indices)
        return rules

    def count_classes(self, rule: SplitRule) -> Split:
        """Return the class counts of each branch of a rule from `list_best_candidates`."""
        values, rows = self.values[rule.attribute], self.orders[rule.attribute]
        if isinstance(rule, ThresholdRule):
            branch_by_code = (values > rule.low).astype(int)
        else:
            indices = {value: index for index, group in enumerate(rule.groups) for value in group}
            branch_by_code = np.array([indices.get(value, 0) for value in values])
        branches = branch_by_code[self.codes[rule.attribute][rows]]
        order = np.argsort(branches, kind="stable")
        tally = self._compute_tally(rows[order], branches[order])
        return tuple(map(tuple, tally.T.astype(int).tolist()))

    def choose_rules(self, level: Sequence[Rows]) -> list[SplitRule | None]:
        """Return the first best rule of each node of `level`, or None if no rule splits it."""
        self._start_level(level)
        is_ratio = self.method.divisor == "split" and not self.dataset.is_regression
        shape = len(self.codes), len(level)
        gains, divisors = np.full(shape, -np.inf), np.ones(shape)
        selected, factories = np.zeros(shape, int), {}
        for attribute in range(shape[0]):
            if candidates := self._find_candidates(attribute):
                best = self._find_best(candidates)
                first = best[_find_starts(candidates.node[best])]
                nodes = candidates.node[first]
                selected[attribute, nodes], factories[attribute] = first, candidates.make_rule
                if len(self.orders[attribute]) < self.row_count:
                    candidates = self._include_missing_rows(candidates, first)
                    first = np.arange(len(first))
                gains[attribute, nodes] = candidates.gain[first]
                if is_ratio:
                    divisors[attribute, nodes] = candidates.compute_split_entropy(first)
        has_rule = np.isfinite(gains)
        if is_ratio:
            mean = gains.sum(0, where=has_rule) / np.maximum(has_rule.sum(0), 1)
            gains = np.where(gains >= mean - _TOLERANCE, gains / divisors, -np.inf)
        attributes = (gains >= gains.max(0) - self.tolerances).argmax(0).tolist()
        return [
            factories[attribute](selected[attribute, node]) if has_rule[attribute, node] else None
            for node, attribute in enumerate(attributes)
        ]

    def _start_level(self, level: Sequence[Rows]) -> None:
        sizes = np.array([len(rows) for rows in level])
        rows = np.fromiter(chain.from_iterable(level), int, sizes.sum())
        nodes = np.repeat(np.arange(len(level)), sizes)
        self.no_node = len(level)  # the node index of rows that have reached a leaf
        self.node_by_row = np.full(len(self.target), self.no_node, np.min_scalar_type(self.no_node))
        self.node_by_row[rows] = nodes
        is_summed = self.method.weights == "none"
        self.tolerances = _TOLERANCE * (sizes if is_summed else np.ones(len(level)))
        if self.dataset.is_regression:
            # Standardising each node changes no ranking, and keeps the sums accurate.
            target = self.target[rows] / (np.abs(self.target[rows]).max() or 1)
            target -= (np.bincount(nodes, target) / sizes)[nodes]
            target /= np.maximum(np.sqrt(np.bincount(nodes, target**2) / sizes), 1e-300)[nodes]
            self.z_scores = np.zeros(len(self.target))
            self.z_scores[rows] = target
        self.row_count, self.totals = len(rows), self._compute_tally(rows, nodes)

    def _compute_tally(self, rows: Array, groups: Array) -> Array:
        """Return the tally of `rows`, whose group indices `groups` ascend from 0."""
        if self.dataset.is_regression:
            return np.stack([np.bincount(groups), np.bincount(groups, self.z_scores[rows])])
        shape = len(self.dataset.classes), groups[-1] + 1
        tally = np.bincount(self.target[rows] * shape[1] + groups, minlength=shape[0] * shape[1])
        return tally.reshape(shape).astype(float)

    def _include_missing_rows(self, candidates: _Candidates, indices: Array) -> _Candidates:
        """Return the thresholds at `indices`, scored with the missing rows on the larger side."""
        assert candidates.sides
        left, right = (side[:, indices] for side in candidates.sides)
        node = candidates.node[indices]
        goes_right = self._count_rows(right) > self._count_rows(left)
        left = np.where(goes_right, left, self.totals[:, node] - right)
        return self._score_two_way(node, left, self.totals, node, candidates.make_rule)

    def _find_best(self, candidates: _Candidates) -> Array:
        """Return the indices of the `candidates` that tie for the highest gain at their node."""
        starts, gain = _find_starts(candidates.node), candidates.gain
        minima = np.maximum.reduceat(gain, starts) - self.tolerances[candidates.node[starts]]
        return np.flatnonzero(gain >= _repeat_values(minima, starts, len(gain)))

    def _count_rows(self, tally: Array) -> Array:
        return tally[0] if self.dataset.is_regression else tally.sum(0)

    def _apply_formula(self, name: str, shares: Array, size: Array = 0) -> Array:
        log = _LOGS[self.method.base]
        shares = [shares.max(0)] if name == "error" else shares
        return IMPURITY_FORMULAS[name](shares, size, lambda p: log(np.maximum(p, 1e-300)))

    def _compute_loss(self, tally: Array) -> Array:
        """Return each group's impurity times its weight. RSS omits Σy², which cancels in a gain."""
        size = self._count_rows(tally)
        if self.dataset.is_regression:
            return -(tally[1] ** 2) / size
        impurity = self._apply_formula(self.method.formula, tally / size, size)
        return impurity if self.method.weights == "none" else impurity * size

    def _to_gain(self, loss_decrease: Array, size: Array) -> Array:
        return loss_decrease if self.method.weights == "none" else loss_decrease / size

    def _list_values(self, runs: _Runs, indices: Array) -> list[str]:
        return [self.values[runs.attribute][code] for code in runs.code[indices].tolist()]

    def _find_candidates(self, attribute: int) -> _Candidates | None:
        """Score the rules of `attribute` at every node. Return None if it splits no node."""
        nodes = self.node_by_row[self.orders[attribute]]
        order = np.argsort(nodes, kind="stable")[: np.count_nonzero(nodes != self.no_node)]
        rows = self.orders[attribute] = self.orders[attribute][order]
        if not len(rows):
            return None
        nodes, codes = nodes[order], self.codes[attribute][rows]
        is_start = np.concatenate(([True], (nodes[1:] != nodes[:-1]) | (codes[1:] != codes[:-1])))
        nodes, tally = nodes[is_start], self._compute_tally(rows, np.cumsum(is_start) - 1)
        runs = _Runs(attribute, nodes, codes[is_start], tally, _find_starts(nodes))
        if len(runs.starts) == len(nodes):
            return None
        if not isinstance(self.dataset.attributes[attribute], CategoricalColumn):
            return self._score_thresholds(runs)
        if not self.two_way:
            return self._score_multiway(runs)
        if len(self.values[attribute]) <= MAX_EXHAUSTIVE_VALUES:
            return self._score_all_groupings(runs)
        return self._score_sorted_groupings(runs)

    def _score_multiway(self, runs: _Runs) -> _Candidates:
        starts, ends = runs.starts, np.append(runs.starts[1:], len(runs.node))
        splittable = np.flatnonzero(ends - starts > 1)
        parents = np.add.reduceat(runs.tally, starts, axis=1)
        sizes, losses = self._count_rows(parents), self._compute_loss(runs.tally)
        gain = self._to_gain(self._compute_loss(parents) - np.add.reduceat(losses, starts), sizes)

        def compute_split_entropy(indices: Array) -> Array:
            shares = self._count_rows(runs.tally) / np.repeat(sizes, ends - starts)
            entropies = np.add.reduceat(self._apply_formula("entropy", [shares]), starts)
            return entropies[splittable[indices]]

        def make_rule(index: int) -> SplitRule:
            node = splittable[index]
            values = self._list_values(runs, slice(starts[node], ends[node]))
            return ValueRule(runs.attribute, tuple([(value,) for value in values]))

        nodes = runs.node[starts[splittable]]
        return _Candidates(nodes, gain[splittable], compute_split_entropy, make_rule)

    def _score_two_way(
        self, node: Array, left: Array, parents: Array, parent: Array, make_rule: _RuleFactory
    ) -> _Candidates:
        """Score each column of `left` as one side of the column of `parents` at its `parent`."""
        size = self._count_rows(parents)[parent]
        right = parents.take(parent, axis=1) - left
        loss = self._compute_loss
        gain = self._to_gain(loss(parents)[parent] - loss(left) - loss(right), size)

        def compute_split_entropy(indices: Array) -> Array:
            share = self._count_rows(left[:, indices]) / size[indices]
            return self._apply_formula("entropy", [share, 1 - share])

        return _Candidates(node, gain, compute_split_entropy, make_rule, (left, right))

    def _score_cuts(self, runs: _Runs, make_rule: _RuleFactory) -> _Candidates:
        """Score a cut after each run but the last of its node. `make_rule` takes the run index."""
        cuts = np.flatnonzero(runs.node[1:] == runs.node[:-1]).astype(np.int32)
        parent = cuts - np.arange(len(cuts))
        parents = np.add.reduceat(runs.tally, runs.starts, axis=1)
        offsets = parents.cumsum(1) - parents
        left = runs.tally.cumsum(1).take(cuts, axis=1) - offsets.take(parent, axis=1)
        node = runs.node[cuts]
        return self._score_two_way(node, left, parents, parent, lambda i: make_rule(int(cuts[i])))

    def _score_thresholds(self, runs: _Runs) -> _Candidates:
        attribute, values, codes = runs.attribute, self.values[runs.attribute], runs.code
        return self._score_cuts(
            runs, lambda run: ThresholdRule(attribute, *values[codes[run : run + 2]].tolist())
        )

    def _score_sorted_groupings(self, runs: _Runs) -> _Candidates:
        count, sizes = len(runs.node), self._count_rows(runs.tally)
        majorities = np.add.reduceat(runs.tally, runs.starts, axis=1).argmax(0)
        row = 1 if self.dataset.is_regression else _repeat_values(majorities, runs.starts, count)
        order = np.lexsort((runs.tally[row, np.arange(count)] / sizes, runs.node))

        def make_rule(run: int) -> SplitRule:
            start, end = (np.searchsorted(runs.node, runs.node[run], s) for s in ("left", "right"))
            values = self._list_values(runs, slice(start, end))
            subset = set(self._list_values(runs, order[start : run + 1]))
            return make_binary_rule(runs.attribute, values, subset)

        return self._score_cuts(runs._replace(tally=runs.tally.take(order, axis=1)), make_rule)

    def _score_all_groupings(self, runs: _Runs) -> _Candidates:
        attribute, values, starts = runs.attribute, self.values[runs.attribute], runs.starts
        dense = np.zeros((len(runs.tally), len(starts), len(values)))
        run_parents = _repeat_values(np.arange(len(starts)), starts, len(runs.node))
        dense[:, run_parents, runs.code] = runs.tally
        masks = np.arange(1, 1 << (len(values) - 1))
        present = np.add.reduceat(1 << runs.code, starts)[:, None]
        # A grouping is counted once: as its side without the node's last value.
        parent, mask = np.nonzero((masks & ~present == 0) & (2 * masks < present))
        left = (dense[:, parent] * (masks[mask, None] >> np.arange(len(values)) & 1)).sum(2)

        def decode_mask(bits: int) -> list[str]:
            return [value for bit, value in enumerate(values) if bits >> bit & 1]

        def make_rule(index: int) -> SplitRule:
            subset = set(decode_mask(masks[mask[index]]))
            return make_binary_rule(attribute, decode_mask(present[parent[index], 0]), subset)

        return self._score_two_way(runs.node[starts][parent], left, dense.sum(2), parent, make_rule)
