import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from quizgen import QuizgenError, solve
from quizgen.maths.exact import compute_sort_key
from quizgen.maths.impurity import EXACT, compute_answer, get_method, normalize_split, parse_split

# Split, base, parent, weighted, gain and key, from an independent 60-digit calculation.
REFERENCE_VALUES = [
    ("4,0|2,2", "2", "0.811278124459", "0.500000000000", "0.311278124459", "0.3113"),
    ("4,1|2,3", "2", "0.970950594455", "0.846439344671", "0.124511249784", "0.1245"),
    ("5,1,0|1,3,2", "2", "1.459147917027", "1.054585169338", "0.404562747689", "0.4046"),
    ("2,0|1,2", "2", "0.970950594455", "0.550977500433", "0.419973094022", "0.4200"),
    ("3,1|1,3", "2", "1.000000000000", "0.811278124459", "0.188721875541", "0.1887"),
    ("4,1,0|1,2,2", "2", "1.485475297227", "1.121928094887", "0.363547202340", "0.3635"),
    ("5,0|1,4", "2", "0.970950594455", "0.360964047444", "0.609986547011", "0.6100"),
    ("3,1|2,0|1,3", "2", "0.970950594455", "0.649022499567", "0.321928094887", "0.3219"),
    ("3,1|2,0|1,3", "10", "0.292285253239", "0.195375240231", "0.096910013008", "0.0969"),
    ("2,3|4,0|3,2", "2", "0.940285958671", "0.693536138896", "0.246749819774", "0.2467"),
    ("12,8|18,62", "e", "0.610864302055", "0.561133405992", "0.049730896063", "0.0497"),
    ("2,3|8,12", "2", "0.970950594455", "0.970950594455", "0.000000000000", "0.0000"),
    ("2,3|4,6", "2", "0.970950594455", "0.970950594455", "0.000000000000", "0.0000"),
    ("4,0|0,4", "2", "1.000000000000", "0.000000000000", "1.000000000000", "1.0000"),
    ("5,0|3,0", "2", "0.000000000000", "0.000000000000", "0.000000000000", "0.0000"),
    ("3,2|0,0", "2", "0.970950594455", "0.970950594455", "0.000000000000", "0.0000"),
]

splits = st.integers(2, 5).flatmap(
    lambda k: st.lists(st.tuples(*[st.integers(0, 60)] * k).filter(any), min_size=2, max_size=5)
)


@pytest.mark.parametrize(("split", "base", "parent", "weighted", "gain", "key"), REFERENCE_VALUES)
def test_known_splits_give_their_expected_values(split, base, parent, weighted, gain, key):
    solved = solve(split, base=base, places=8)
    for actual, expected in (
        (solved.parent, parent),
        (solved.weighted, weighted),
        (solved.gain, gain),
    ):
        assert actual.value == pytest.approx(float(expected), abs=1e-12)
    assert solve(split, base=base).gain.rounded == key


@given(splits, st.sampled_from(["2", "e", "10"]))
def test_the_exact_form_is_the_gain_that_scipy_finds(split, base):
    radix, total = None if base == "e" else int(base), sum(map(sum, split))
    parent = entropy([sum(column) for column in zip(*split, strict=True)], base=radix)
    expected = parent - sum(sum(row) / total * entropy(row, base=radix) for row in split)
    gain = solve(split, base=base).gain
    assert gain.value == pytest.approx(expected, abs=1e-12)
    assert float(sympy.sympify(gain.exact)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("split", "options", "exact"),
    [
        ("2,3|8,12", {}, "0"),
        ("4,0|0,4", {}, "1"),
        ("3,1|2,0|1,3", {}, "log(5, 2) - 2"),
        ("1,0,0,0,0|0,1,0,0,0|0,0,1,0,0", {"measure": "gain-ratio"}, "1"),
        ("4,1|2,3", {"measure": "gini"}, "2/25"),
        ("4,1|2,3", {"measure": "error"}, "1/10"),
    ],
)
def test_exact_forms_are_tidy(split, options, exact):
    assert solve(split, **options).gain.exact == exact


def test_gain_ratio_and_deviance_follow_their_definitions():
    gain = entropy([9, 5], base=2) - 10 / 14 * entropy([2, 3], base=2)
    assert solve("2,3|4,0|3,2", measure="gain-ratio").gain.value == pytest.approx(
        gain / entropy([5, 4, 5], base=2)
    )
    assert solve("6,2", measure="deviance").parent.value == pytest.approx(2 * 8 * entropy([6, 2]))


def test_different_splits_with_one_gain_tie_exactly():
    one, other = ((1, 2), (3, 1)), ((2, 4), (3, 1), (3, 1))
    keys = [
        compute_sort_key(compute_answer(split, get_method("entropy"), EXACT))
        for split in (one, other)
    ]
    assert keys[0] == keys[1]


@pytest.mark.parametrize(
    "source",
    [
        "4,1|2,3",
        "4,1/2,3",
        "[[4,1],[2,3]]",
        " 4, 1 | 2, 3 ",
        "(4,1),(2,3)",
        "4 1; 2 3",
        "[4,1]|[2,3]",
        [[4, 1], [2, 3]],
        [["4", "1"], ["2", "3"]],
    ],
)
def test_every_way_to_write_a_split_is_the_same(source):
    assert parse_split(source) == ((4, 1), (2, 3))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("4,1|2", "differ in length"),
        ("4,-1|2,3", "'-1' is not a whole"),
        ("4.5,1", "'4.5'"),
        ("0,0|0,0", "no cases"),
        ("4|2", "two classes"),
        ("4,1|", "missing"),
        ("", "missing"),
        ("1," * 500, "at most 100"),
    ],
)
def test_a_bad_split_error_names_its_cause(source, cause):
    with pytest.raises(QuizgenError, match=cause):
        parse_split(source)


@given(st.data(), st.integers(1, 5), st.integers(2, 5))
def test_reordered_branches_and_classes_normalize_equally(data, branches, classes):
    split = data.draw(st.tuples(*[st.tuples(*[st.integers(0, 2)] * classes)] * branches))
    columns = data.draw(st.permutations(range(classes)))
    reordered = tuple(
        tuple(row[index] for index in columns) for row in data.draw(st.permutations(split))
    )
    assert normalize_split(reordered) == normalize_split(split)


def test_a_transposed_split_normalizes_differently():
    assert normalize_split(((1, 2), (3, 4))) != normalize_split(((1, 3), (2, 4)))
