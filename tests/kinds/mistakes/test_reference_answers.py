"""Every catalogued mistake gives what an independent calculation of its description gives."""

from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from quizgen.analysis.problems import VarianceKind
from quizgen.bank import load_bank
from quizgen.generation.sampling import ProblemSampler
from quizgen.maths.dataset import Moments
from quizgen.maths.scoring import RSS, VARIANCE
from quizgen.maths.seeded_random import SeededRandom
from quizgen.text.catalog import WORDING_DIRECTORY, load_section
from tests.kinds.mistakes import reference_cart as cart
from tests.kinds.mistakes import reference_counts as counts
from tests.kinds.mistakes import reference_tables as tables

PROBLEM_COUNT = 12
MEASURES = ("entropy", "gini", "error", "deviance")
# The mistakes of these sections label options in words, so nothing is calculated.
VERBAL_SECTIONS = ("concept", "statements")
# B has the highest gain ratio, 0.58, and a gain of 0.55, which is below the average.
LOW_GAIN_TABLE = """\
A,B,C,Class
a,u,p,yes
a,u,p,yes
b,u,q,yes
b,v,r,yes
c,v,q,no
c,v,r,no
d,v,s,no
d,v,s,no
"""
REFERENCES = {
    **{
        f"kind: {name}, measure: {measure}": counts.check_value
        for name, measure in product(("entropy", "weighted", "gain"), MEASURES)
    },
    "kind: gain, base: e, counts: 0..9, require: pure-child": counts.check_value,
    "kind: gain, base: 10, classes: 3, branches: 3": counts.check_value,
    "kind: gain-steps, measure: gain-ratio": counts.check_value,
    "kind: surprise, classes: 3": counts.check_surprise,
    "kind: surprise, base: e": counts.check_surprise,
    "kind: compare, candidates: 3": counts.check_comparison,
    "kind: rank": counts.check_comparison,
    "kind: table-gain": tables.check_table_gain,
    "kind: root": tables.check_root,
    "kind: root, measure: deviance": tables.check_root,
    "kind: root, measure: gain-ratio, columns: 4": tables.check_root,
    "kind: root, measure: gain-ratio, table: low-gain.csv": tables.check_root,
    "kind: rank-attributes": tables.check_ranking,
    "kind: threshold, gains: none": tables.check_threshold,
    "kind: grow-tree": tables.check_grown_node,
    "kind: training-error": tables.check_training_error,
    "kind: training-error, ask: count": tables.check_training_error,
    "kind: trace": tables.check_trace,
    "kind: trace, numeric: 2": tables.check_trace,
    "kind: regression-split, ask: [best, rss, reduction, prediction]": cart.check_regression,
    **{
        f"kind: pruning, cost: {cost}, ask: [link, alpha, next-alpha, subtree, score]": (
            cart.check_pruning
        )
        for cost in ("errors", "error-rate", "rss", "mse")
    },
    "kind: partition": cart.check_partition,
    "kind: partition, ask: leaf": cart.check_partition,
}
VARIANCE_CASES = list(product(("variance", "rss"), ("entropy", "weighted", "gain")))


def normalize_answer(part, answer):
    if isinstance(answer, tuple):
        return answer if part.type == "order" else tuple(sorted(answer))
    return round(float(answer) + 1e-13, 8)


def is_correct(part, answer):
    if part.type == "order":
        return list(answer) == [name for group in part.accepted for name in group]
    if part.type == "names":
        return set(answer) in map(set, part.accepted)
    if part.intervals:
        return any(low < answer < high for low, high in part.intervals)
    return abs(answer - part.answer.value) < 1e-9


def collect_wrong_answers(part, pairs):
    return {
        (mistake, normalize_answer(part, answer))
        for mistake, answer in pairs
        if not is_correct(part, answer)
    }


def compare_slips(exercise, data, part, reference):
    """Assert that `exercise` gives the `reference` answers, and return the wording keys checked."""
    slips = [(slip.mistakes[0], slip.answer) for slip in exercise.slips(data, part)]
    answers = [(mistake, answer) for mistake in reference for answer in reference[mistake]]
    expected = collect_wrong_answers(part, answers)
    assert collect_wrong_answers(part, slips) == expected, (data, part.ref)
    keys = set()
    for mistake, _ in expected:
        candidates = [f"{name}.mistakes.{mistake}.name" for name in exercise.catalog_sections]
        keys.add(next(filter(exercise.say.find_message, candidates), f"mistakes.{mistake}.name"))
    return keys


@cache
def check_exercise(keys):
    with TemporaryDirectory() as directory:
        path = Path(directory) / "bank.yaml"
        path.write_text(f"title: Test\nexercises:\n  - {{id: x, {keys}}}\n", "utf-8")
        path.with_name("low-gain.csv").write_text(LOW_GAIN_TABLE, "utf-8")
        (exercise,) = load_bank(path).exercises
    checked, sampler = set(), ProblemSampler(exercise)
    for seed in range(PROBLEM_COUNT):
        problem = sampler.sample_problem(SeededRandom(seed))
        data = exercise.load_data(problem)
        for part in problem.parts:
            node = ()
            if exercise.spec.kind == "grow-tree":  # what the part's prompt names
                query = exercise._get_queries(data)[part.ref]
                node = query.row, len(query.path)
            reference = REFERENCES[keys](exercise.spec, data, part, *node)
            checked |= compare_slips(exercise, data, part, reference)
    return checked


def check_variance(measure, quantity):
    groups = [[3, 8, 10], [12, 20, 21, 31], [7, 9]]
    split = tuple(
        Moments(len(g), Fraction(sum(g)), Fraction(sum(x * x for x in g))) for g in groups
    )
    exercise = VarianceKind(split, RSS if measure == "rss" else VARIANCE, quantity, 4)
    (part,) = exercise.parts({})
    return compare_slips(exercise, {}, part, tables.check_variance(groups, measure, quantity, 4))


def list_catalogued_keys():
    names = [path.stem for path in (WORDING_DIRECTORY / "en").glob("*.yaml")]
    keys = [key for name in names if name not in VERBAL_SECTIONS for key in load_section(name)]
    return [key for key in keys if key.split(".")[-3::2] == ["mistakes", "name"]]


@pytest.mark.parametrize("keys", REFERENCES)
def test_an_exercise_gives_the_reference_answers(keys):
    assert check_exercise(keys)


@pytest.mark.parametrize(("measure", "quantity"), VARIANCE_CASES)
def test_a_numeric_target_gives_the_reference_answers(measure, quantity):
    assert check_variance(measure, quantity)


def test_every_catalogued_mistake_is_checked_on_a_wrong_answer():
    checked = set().union(*map(check_exercise, REFERENCES))
    checked = checked.union(*(check_variance(*case) for case in VARIANCE_CASES))
    assert set(list_catalogued_keys()) == checked


def test_an_id_names_one_mistake():
    ids = [key.split(".")[-2] for key in list_catalogued_keys()]
    # These have different feedback in two sections.
    assert {mistake for mistake in ids if ids.count(mistake) > 1} == {
        "early-rounding",
        "variances-summed",
    }


def test_the_manual_lists_every_mistake_with_its_name():
    manual = (Path(__file__).parents[3] / "docs" / "mistakes.md").read_text("utf-8")
    for key in list_catalogued_keys():
        name = load_section(key.partition(".")[0])[key]
        assert f"| `{key.split('.')[-2]}` | {name} |" in manual
