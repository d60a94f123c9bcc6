"""Score the attributes and thresholds at a node, and find the best with exact ties.

A numeric attribute is scored on the rows where it is known, and `include_missing_rows` makes it
comparable with the others. A numeric target is scored by the decrease in its population variance
(`VARIANCE`) or in its residual sum of squares (`RSS`).
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import add, sub
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from quizgen.maths.dataset import (
    MAX_EXHAUSTIVE_VALUES,
    CategoricalColumn,
    Dataset,
    Moments,
    NumericColumn,
    Rows,
    SplitRule,
    ThresholdRule,
    ValueRule,
    choose_missing_branch,
    make_binary_rule,
    partition_rows,
)
from quizgen.maths.exact import compute_sort_key
from quizgen.maths.impurity import (
    FLOAT,
    RATIONAL,
    Arithmetic,
    GainBreakdown,
    Method,
    compute_gain_breakdown,
    compute_weighted_mean,
)
lazy from quizgen.maths.vectorized_search import VectorizedSearch

VARIANCE = Method("variance")
RSS = Method("variance", weights="none")
MIN_VECTORIZED_CELLS = 4000  # from this size, numpy saves more time than its import takes
_FLOAT_TOLERANCE = 1e-10  # scores that are closer than this are compared by `compute_sort_key`

type Tally = Any  # a branch's class counts, or its Moments for a numeric target


class SplitScore(Struct, frozen=True, gc=False):
    """The score of one rule. `value` is the gain, or the gain ratio if the method has a divisor.

    An attribute with one value at the node has no rule, one branch and a gain of 0. `ties` holds
    the attribute's other rules with an equal gain, and `missing_tally` the rows that `split` lacks.
    """

    attribute: int
    rule: SplitRule | None
    split: tuple[Tally, ...]
    gain: float
    value: float
    ties: tuple[SplitRule, ...] = ()
    missing_tally: Tally | None = None

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple([t.size if isinstance(t, Moments) else sum(t) for t in self.split])

    @property
    def threshold_rules(self) -> list[ThresholdRule]:
        """The threshold and any that tie with it. Empty for a categorical attribute."""
        return [rule for rule in (self.rule, *self.ties) if isinstance(rule, ThresholdRule)]


def compute_tally(dataset: Dataset, rows: Rows) -> Tally:
    return dataset.compute_moments(rows) if dataset.is_regression else dataset.count_classes(rows)


def _get_tally_factory(example: Tally) -> Callable[[Iterable[Any]], Tally]:
    return Moments._make if isinstance(example, Moments) else tuple


def _merge_tallies(tallies: Sequence[Tally]) -> Tally:
    return _get_tally_factory(tallies[0])(map(sum, zip(*tallies, strict=True)))


def compute_split_breakdown(
    split: tuple[Tally, ...], method: Method, arithmetic: Arithmetic = FLOAT
) -> GainBreakdown:
    """Return the steps of the gain of class counts or of Moments, which always give Fractions."""
    if not isinstance(split[0], Moments):
        return compute_gain_breakdown(split, method, arithmetic)
    nodes = [_merge_tallies(split), *split]
    parent, *children = (node.rss if method.weights == "none" else node.variance for node in nodes)
    sizes = tuple([moments.size for moments in split])
    weighted = compute_weighted_mean(children, sizes, method, RATIONAL)
    return GainBreakdown(parent, children, weighted, parent - weighted, None, parent - weighted)


@lru_cache(maxsize=1 << 14, typed=True)  # Untyped, Moments would equal three class counts.
def _compute_gain_and_value(method: Method, *split: Tally) -> tuple[float, float]:
    breakdown = compute_split_breakdown(split, method)
    return float(breakdown.gain), float(breakdown.score)


def _make_score(rule: SplitRule, split: tuple[Tally, ...], method: Method) -> SplitScore:
    return SplitScore(rule.attribute, rule, split, *_compute_gain_and_value(method, *split))


def include_missing_rows(score: SplitScore, method: Method) -> SplitScore:
    """Return `score` with its missing rows in the larger branch, where a tree sends them.

    Gains on different rows cannot be compared: an attribute known in two rows would always win.
    """
    if score.rule is None or score.missing_tally is None:
        return score
    split, branch = list(score.split), choose_missing_branch(score.sizes)
    split[branch] = _merge_tallies([split[branch], score.missing_tally])
    return _make_score(score.rule, tuple(split), method)


def _iter_binary_splits(tallies: Sequence[Tally]) -> Iterator[tuple[Tally, Tally]]:
    """Yield the two sides of a cut after each of `tallies` but the last."""
    make_tally, total, left = _get_tally_factory(tallies[0]), _merge_tallies(tallies), tallies[0]
    for tally in tallies[1:]:
        yield left, make_tally(map(sub, total, left, strict=False))
        left = make_tally(map(add, left, tally, strict=False))


def _iter_value_subsets(column: CategoricalColumn, tallies: dict[str, Tally]) -> Iterator[set[str]]:
    """Yield one side of each two-way grouping to try, as `MAX_EXHAUSTIVE_VALUES` describes."""
    values = list(tallies)
    if len(column.values) <= MAX_EXHAUSTIVE_VALUES:
        for mask in range(1, 1 << (len(values) - 1)):
            yield {value for bit, value in enumerate(values) if mask >> bit & 1}
        return
    total = _merge_tallies(list(tallies.values()))
    if isinstance(total, Moments):
        values.sort(key=lambda value: tallies[value].mean)
    else:
        majority = total.index(max(total))
        values.sort(key=lambda value: tallies[value][majority] / sum(tallies[value]))
    yield from (set(values[:end]) for end in range(1, len(values)))


def score_candidates(
    dataset: Dataset,
    attribute: int,
    method: Method,
    rows: Rows | None = None,
    *,
    two_way: bool = False,
) -> list[SplitScore]:
    """Score every rule that splits `rows` by `attribute`, with thresholds in ascending order."""
    column = dataset.attributes[attribute]
    unordered = dataset.compute_tallies(column.cells, dataset.rows if rows is None else rows)
    unordered.pop(None, None)
    order = sorted(unordered) if isinstance(column, NumericColumn) else column.values
    tallies: dict[Any, Tally] = {value: unordered[value] for value in order if value in unordered}
    values = list(tallies)
    if len(values) < 2:
        return []
    if isinstance(column, NumericColumn):
        return [
            _make_score(ThresholdRule(attribute, values[index], values[index + 1]), split, method)
            for index, split in enumerate(_iter_binary_splits(list(tallies.values())))
        ]
    if not two_way:
        rule = ValueRule(attribute, tuple([(value,) for value in values]))
        return [_make_score(rule, tuple(tallies.values()), method)]
    scores = []
    for subset in _iter_value_subsets(column, tallies):
        rule = make_binary_rule(attribute, values, subset)
        split = [_merge_tallies([tallies[value] for value in group]) for group in rule.groups]
        scores.append(_make_score(rule, tuple(split), method))
    return scores


def score_rule(
    dataset: Dataset, rule: SplitRule, method: Method, rows: Rows | None = None
) -> SplitScore:
    branches = partition_rows(dataset, dataset.rows if rows is None else rows, rule)
    return _make_score(rule, tuple([compute_tally(dataset, branch) for branch in branches]), method)


def _score_with_numpy(
    dataset: Dataset, method: Method, rows: Rows, two_way: bool
) -> list[list[SplitScore]]:
    """Score the rules that may be each attribute's best. Moments are recomputed, to be exact."""
    search = VectorizedSearch(dataset, method, two_way, rows)

    def score_candidate(rule: SplitRule) -> SplitScore:
        if dataset.is_regression:
            return score_rule(dataset, rule, method, rows)
        return _make_score(rule, search.count_classes(rule), method)

    return [list(map(score_candidate, rules)) for rules in search.list_best_candidates()]


def _select_candidate(
    dataset: Dataset, rows: Rows, attribute: int, candidates: Sequence[SplitScore], method: Method
) -> SplitScore:
    """Return the first of the best `candidates`, with its `ties` and `missing_tally` set."""
    if not candidates:
        return SplitScore(attribute, None, (compute_tally(dataset, rows),), 0.0, 0.0)
    score, *tied = find_best_candidates(candidates, method) if len(candidates) > 1 else candidates
    if tied:
        score = replace(score, ties=tuple([other.rule for other in tied if other.rule]))
    if isinstance(score.rule, ThresholdRule) and sum(score.sizes) < len(rows):
        cells = dataset.attributes[attribute].cells
        missing_rows = [row for row in rows if cells[row] is None]
        score = replace(score, missing_tally=compute_tally(dataset, missing_rows))
    return score


def score_attributes(
    dataset: Dataset, method: Method, rows: Rows | None = None, *, two_way: bool = False
) -> list[SplitScore]:
    """Return the score of each attribute's best rule, in the order of the attributes.

    As in C4.5, an attribute's threshold is chosen by gain even where attributes compete by ratio.
    """
    rows = dataset.rows if rows is None else rows
    indices = range(len(dataset.attributes))
    if len(rows) * len(indices) < MIN_VECTORIZED_CELLS:
        scores = [score_candidates(dataset, i, method, rows, two_way=two_way) for i in indices]
    else:
        scores = _score_with_numpy(dataset, method, rows, two_way)
    return [_select_candidate(dataset, rows, index, scores[index], method) for index in indices]


@lru_cache(maxsize=256)
def get_node_scores(
    dataset: Dataset, method: Method, rows: tuple[int, ...], two_way: bool
) -> Sequence[SplitScore]:
    """Return `score_attributes`, cached, because a question revisits the nodes of its tree."""
    return score_attributes(dataset, method, rows, two_way=two_way)


@lru_cache(maxsize=1 << 12, typed=True)
def _compute_precise_sort_key(method: Method, *split: Tally) -> int:
    return compute_sort_key(compute_split_breakdown(split, method, RATIONAL).score)


def _iter_tied_groups(scores: Sequence[SplitScore], method: Method) -> Iterator[list[SplitScore]]:
    """Yield the groups of `scores` that tie, best first. Only near ties are computed precisely."""
    if len(scores) < 2:
        yield from ([score] for score in scores)
        return
    values = [score.gain if method.divisor == "none" else score.value for score in scores]
    tolerance = _FLOAT_TOLERANCE * sum(scores[0].sizes[:2])
    remaining = sorted(range(len(scores)), key=values.__getitem__)
    while remaining:
        indices = [remaining.pop()]
        while remaining and values[indices[-1]] - values[remaining[-1]] <= tolerance:
            indices.append(remaining.pop())
        group = [scores[index] for index in sorted(indices)]
        if len(group) == 1 or len({tuple(sorted(score.split)) for score in group}) == 1:
            yield group
            continue
        keys = [_compute_precise_sort_key(method, *score.split) for score in group]
        for group_key in sorted(set(keys), reverse=True):
            yield [score for score, key in zip(group, keys, strict=True) if key == group_key]


def find_best_candidates(scores: Sequence[SplitScore], method: Method) -> list[SplitScore]:
    """Return those of one attribute's `scores` that tie for the highest gain."""
    gain_method = method if method.divisor == "none" else replace(method, divisor="none")
    return next(_iter_tied_groups(scores, gain_method), [])


def rank_scores(scores: Sequence[SplitScore], method: Method) -> list[list[SplitScore]]:
    """Return the groups of `scores` that tie, highest first."""
    comparable_scores = [include_missing_rows(score, method) for score in scores]
    return list(_iter_tied_groups(comparable_scores, method))


def filter_eligible(scores: Sequence[SplitScore], method: Method) -> list[SplitScore]:
    """Return the `scores` that have a rule and, for a gain ratio, at least the mean gain."""
    scores = [include_missing_rows(score, method) for score in scores if score.rule]
    if method.divisor != "split" or len(scores) < 2:
        return scores
    mean = sum(score.gain for score in scores) / len(scores)
    if all(abs(score.gain - mean) > _FLOAT_TOLERANCE for score in scores):
        return [score for score in scores if score.gain > mean]
    gains = [compute_split_breakdown(score.split, method, RATIONAL).gain for score in scores]
    mean, pairs = sum(gains) / len(gains), zip(scores, gains, strict=True)
    return [score for score, gain in pairs if compute_sort_key(gain - mean) >= 0]


def find_best_scores(scores: Sequence[SplitScore], method: Method) -> list[SplitScore]:
    """Return the eligible `scores` that tie for the highest value, in their order."""
    return next(_iter_tied_groups(filter_eligible(scores, method), method), [])
