"""Random tables: drawn from a theme, or sampled from a dataset.

A latent score sets each drawn row's class. It is a weighted sum of some attributes' value indices,
so equal rows get equal classes, and values that are listed first favour the first class.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from operator import add

from quizgen.kinds.kind import Rejected
from quizgen.kinds.spec import Span
from quizgen.kinds.tables.options import AttributeDomain, NumericDomain
from quizgen.kinds.tables.themes import Theme
from quizgen.maths.dataset import CategoricalColumn, Column, Dataset, NumericColumn
from quizgen.maths.seeded_random import SeededRandom

_MAX_DEDUPLICATION_ATTEMPTS = 6  # per row; each attempt redraws one cell


def sample_indices(rng: SeededRandom, size: int, count: int) -> list[int]:
    """Return `count` distinct indices below `size`, by a sparse Fisher-Yates shuffle."""
    swapped: dict[int, int] = {}
    indices = []
    for position in range(count):
        other = rng.randint(position, size - 1)
        indices.append(swapped.get(other, other))
        swapped[other] = swapped.get(position, position)
    return indices


def sample_rows(rng: SeededRandom, source: Dataset, row_count: int) -> Dataset:
    """Return up to `row_count` rows of `source`, in their original order and numbered from 1."""
    size = len(source.rows)
    sample = source.select_rows(sorted(sample_indices(rng, size, min(row_count, size))))
    return Dataset(sample.attributes, sample.target)


def draw_table(
    rng: SeededRandom, theme: Theme, row_count: int, depth: Span | None, noise: float
) -> Dataset:
    """Return a table with the columns of `theme`, or raise `Rejected` if a class has no row.

    Its tree is likely to have the given `depth`. A proportion `noise` of its rows change class.
    """
    domains, class_count = theme.attributes.values(), len(theme.classes)
    sizes = [d.size if isinstance(d, NumericDomain) else len(d) for d in domains]
    columns = _draw_value_indices(rng, sizes, row_count)
    labels = _assign_classes(rng, _draw_latent_scores(rng, columns, sizes, depth), class_count)
    noisy_count = max(int(noise * row_count + 0.5), 1) if noise else 0
    for row in sample_indices(rng, row_count, noisy_count):
        labels[row] = (labels[row] + rng.randint(1, class_count - 1)) % class_count
    if len(set(labels)) < class_count:
        raise Rejected("every class must have a row")
    attributes = tuple(map(_build_column, theme.attributes, domains, columns, strict=True))
    return Dataset(attributes, _build_column(theme.target, theme.classes, labels))


def _draw_value_indices(rng: SeededRandom, sizes: Sequence[int], row_count: int) -> list[list[int]]:
    """Return a column of indices for each domain size, with every value and few duplicate rows."""
    columns = []
    for size in sizes:
        distinct = sample_indices(rng, size, min(size, row_count))
        repeated = rng.wholes(0, size - 1, row_count - len(distinct))
        columns.append(rng.shuffle_items([*distinct, *repeated]))
    seen: set[tuple[int, ...]] = set()
    for row, case in enumerate(list(zip(*columns, strict=True))):
        for _ in range(_MAX_DEDUPLICATION_ATTEMPTS):
            if case not in seen:
                break
            index = rng.randint(0, len(sizes) - 1)
            if columns[index].count(case[index]) > 1:
                columns[index][row] = rng.randint(0, sizes[index] - 1)
                case = tuple([column[row] for column in columns])
        seen.add(case)
    return columns


def _draw_latent_scores(
    rng: SeededRandom, columns: Sequence[list[int]], sizes: Sequence[int], depth: Span | None
) -> list[float]:
    term_count = rng.randint(depth.min, depth.max + 1) if depth else rng.randint(2, 4)
    attributes, terms = sample_indices(rng, len(columns), min(term_count, len(columns))), []
    for attribute in attributes:
        weight = (0.5 + rng.random()) / (sizes[attribute] - 1)
        terms.append([weight * index for index in columns[attribute]])
    if depth and len(attributes) > max(depth.max, 2):
        # Using every term in every row would make the tree too deep, so the first attribute
        # selects one of the last two terms, as a split with two branches would.
        boundary = rng.randint(1, sizes[attributes[0]] - 1)
        rows = zip(columns[attributes[0]], terms.pop(), terms.pop(), strict=True)
        terms.append([low if index < boundary else high for index, low, high in rows])
    # `sum` compensates for rounding error, which would change the tables of existing seeds.
    return [reduce(add, row) for row in zip(*terms, strict=True)]


def _assign_classes(rng: SeededRandom, scores: Sequence[float], class_count: int) -> list[int]:
    """Return each score's class index, with class boundaries near equally spaced quantiles."""
    ordered = sorted(scores)
    quantiles = [(n + 0.6 * rng.random() - 0.3) / class_count for n in range(1, class_count)]
    boundaries = [ordered[max(int(quantile * len(ordered)) - 1, 0)] for quantile in quantiles]
    return [bisect_left(boundaries, score) for score in scores]


def _build_column(name: str, domain: AttributeDomain, indices: list[int]) -> Column:
    if isinstance(domain, NumericDomain):
        return NumericColumn(name, tuple(map(domain.get_value, indices)))
    return CategoricalColumn(name, tuple([domain[index] for index in indices]), domain)
