"""Statistics of a class's marks: of its scores, exercises, versions and mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import NormalDist, correlation, fmean, median, stdev, variance

from quizgen.kinds.kind import Exercise
from quizgen.model.labels import sort_numbers
from quizgen.model.results import (
    ClassStatistics,
    ExerciseStatistics,
    MarkedStudent,
    MistakeStatistics,
    VersionStatistics,
)

# The fewest students for whom each statistic is reported.
_MIN_FOR_AVERAGES = 5
_MIN_FOR_DEVIATION = 10
_MIN_FOR_CORRELATION = 20
_MIN_PER_VERSION = 10
_BAND_COUNT = 10
_EPSILON = 1e-9

type _Students = Sequence[MarkedStudent]


def compute_statistics(students: _Students, exercises: Mapping[str, Exercise]) -> ClassStatistics:
    """Summarise the final scores. Mistakes count in an undisputed provisional score too."""
    marked = [s for s in students if s.out_of and s.score is not None]
    provisional = [
        s for s in students if s.out_of and s.provisional_score is not None and not s.is_disputed
    ]
    shares = list(map(_get_share, marked))
    bands = Counter(min(int(share * _BAND_COUNT + _EPSILON), _BAND_COUNT - 1) for share in shares)
    return ClassStatistics(
        marked=len(marked),
        bands=tuple(bands[band] for band in range(_BAND_COUNT)),
        mean=fmean(shares) if len(marked) >= _MIN_FOR_AVERAGES else None,
        median=median(shares) if len(marked) >= _MIN_FOR_AVERAGES else None,
        deviation=stdev(shares) if len(marked) >= _MIN_FOR_DEVIATION else None,
        reliability=_compute_reliability(marked),
        exercises=list(_summarise_exercises(marked, exercises)),
        versions=_compare_versions(marked),
        mistakes=_count_mistakes(marked + provisional, exercises),
        diagnosed_count=len(marked) + len(provisional),
    )


def _get_share(student: MarkedStudent) -> float:
    return (student.score or 0) / student.out_of


def _can_correlate(values: Sequence[float]) -> bool:
    return len(values) >= _MIN_FOR_CORRELATION and max(values) - min(values) > _EPSILON


def _summarise_exercises(
    students: _Students, exercises: Mapping[str, Exercise]
) -> Iterator[ExerciseStatistics]:
    earned: defaultdict[str, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    available: defaultdict[str, float] = defaultdict(float)
    columns: defaultdict[str, set[str]] = defaultdict(set)
    for index, student in enumerate(students):
        for problem in student.problems:
            if out_of := sum(part.out_of for part in problem.parts if part.verdict != "pending"):
                earned[problem.exercise][index] += problem.score
                available[problem.exercise] += out_of
                columns[problem.exercise].add(problem.column)
    for id in (id for id in exercises if id in earned):
        scores = list(earned[id].values())
        # The total without this exercise, which would otherwise correlate with itself.
        rest = [(students[index].score or 0) - score for index, score in earned[id].items()]
        yield ExerciseStatistics(
            id,
            exercises[id].spec.title or id,
            tuple(sort_numbers(columns[id])),
            sum(scores) / available[id],
            correlation(scores, rest) if _can_correlate(scores) and _can_correlate(rest) else None,
        )


def _compute_reliability(students: _Students) -> float | None:
    """Return Cronbach's alpha over the problems that count."""
    rows = [student.sum_by_column() for student in students]
    columns = dict.fromkeys(column for row in rows for column in row)
    totals = [sum(row.values()) for row in rows]
    if len(columns) < 3 or not _can_correlate(totals):
        return None
    item_variance = sum(variance([row.get(column, 0.0) for row in rows]) for column in columns)
    return len(columns) / (len(columns) - 1) * (1 - item_variance / variance(totals))


def _compare_versions(students: _Students) -> list[VersionStatistics]:
    """Compare each version with the rest by a t-test with pooled variance.

    The significance level is 5%, with Bonferroni's correction.
    """
    shares: defaultdict[str, list[float]] = defaultdict(list)
    for student in students:
        shares[student.version].append(_get_share(student))
    groups = {name: g for name, g in shares.items() if name and len(g) >= _MIN_PER_VERSION}
    if len(groups) < 2:
        return []
    count, total = sum(map(len, groups.values())), sum(map(sum, groups.values()))
    degrees_of_freedom = count - len(groups)
    deviation = sqrt(sum(variance(g) * (len(g) - 1) for g in groups.values()) / degrees_of_freedom)
    comparison_count = len(groups) if len(groups) > 2 else 1
    critical_value = _compute_t_quantile(1 - 0.025 / comparison_count, degrees_of_freedom)
    versions = []
    for name in sorted(groups, key=lambda name: (len(name), name)):
        size, mean = len(groups[name]), fmean(groups[name])
        difference = abs(mean - (total - mean * size) / (count - size))
        standard_error = deviation * sqrt(1 / size + 1 / (count - size))
        is_significant = difference > critical_value * standard_error + _EPSILON
        margin = _compute_t_quantile(0.975, degrees_of_freedom) * deviation / sqrt(size)
        versions.append(VersionStatistics(name, size, mean, margin, is_significant))
    return versions


def _compute_t_quantile(probability: float, degrees_of_freedom: int) -> float:
    """Use the Cornish-Fisher series, which is accurate to 0.01 from 18 degrees of freedom up."""
    z, n = NormalDist().inv_cdf(probability), degrees_of_freedom
    return z + (z**3 + z) / (4 * n) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * n**2)


def _count_mistakes(
    students: _Students, exercises: Mapping[str, Exercise]
) -> list[MistakeStatistics]:
    occurrences: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for student in students:
        for problem in student.problems:
            for mistake in (mistake for part in problem.parts for mistake in part.mistakes):
                occurrences[mistake].append((student.id, problem.exercise))
    mistakes = []
    for mistake, pairs in occurrences.items():
        student_ids = tuple(dict.fromkeys(id for id, _ in pairs))
        exercise_ids = tuple(id for id, _ in Counter(id for _, id in pairs).most_common())
        name = exercises[exercise_ids[0]].mistake_name(mistake)
        mistakes.append(MistakeStatistics(mistake, name, len(pairs), student_ids, exercise_ids))
    return sorted(mistakes, key=lambda m: (-len(m.students), -m.answers, m.id))
