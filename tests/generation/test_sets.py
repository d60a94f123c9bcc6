from itertools import permutations

import pytest

from quizgen import QuizgenError
from quizgen.bank import load_bank
from quizgen.generation.sets import add_versions, describe_problems, generate_set

GAIN, NODE = "{id: g, kind: gain, counts: 1..4}", "{id: h, kind: gain, counts: 1..5}"


def get_canonical_split(problem):
    """Return a value that is equal for every order of the branches and classes."""
    split = problem.data["split"]
    orders = permutations(range(len(split[0])))
    return min(
        tuple(sorted(tuple(row[index] for index in order) for row in split)) for order in orders
    )


def list_splits(quizset):
    return [
        get_canonical_split(problem) for version in quizset.versions for problem in version.problems
    ]


def group_by_exercise(quizset):
    return {(v.name, p.exercise): p.data for v in quizset.versions for p in v.problems}


def test_adding_versions_or_reordering_exercises_changes_no_other_problem(generate_quizset):
    first = generate_quizset(GAIN, NODE, versions=12)
    assert generate_quizset(GAIN, NODE, versions=15).versions[:12] == first.versions
    assert group_by_exercise(generate_quizset(NODE, GAIN, versions=12)) == group_by_exercise(first)
    assert add_versions(first, [None] * 3).quizset.versions[:12] == first.versions


def test_versions_repeat_only_when_the_ranges_run_out_and_that_is_reported(write_bank):
    bank = load_bank(write_bank("{id: e, kind: entropy, counts: 1..6}"))
    quizset, notes = generate_set(bank, "1", [None] * 21)  # 6 * 7 / 2 unordered pairs
    assert len(set(list_splits(quizset))) == 21
    assert not notes
    quizset, notes = generate_set(bank, "1", [None] * 4, count=10)
    assert "ran out after 21" in notes[0]
    assert all(
        len(set(map(get_canonical_split, version.problems))) == 10 for version in quizset.versions
    )


def test_a_sheet_never_repeats_numbers(generate_quizset):
    with pytest.raises(QuizgenError, match="too few different problems"):
        generate_quizset("{id: e, kind: entropy, counts: 1..3}", count=7)


def test_avoiding_a_set_keeps_its_numbers_and_its_fixed_problems_out(generate_quizset):
    fixed = "{id: f, kind: gain, split: '7,1|2,3'}"
    exam = generate_quizset(GAIN, fixed, versions=15)
    resit = generate_quizset(GAIN, fixed, versions=15, avoid=[describe_problems(exam)])
    assert not set(list_splits(exam)) & set(list_splits(resit))


def test_count_takes_exercises_in_turn_and_a_fixed_one_once(generate_quizset):
    quizset = generate_quizset(GAIN, "{id: f, kind: gain, split: '7,1|2,3'}", NODE, count=6)
    assert [problem.exercise for problem in quizset.versions[0].problems] == list("gfhghg")


@pytest.mark.parametrize(
    ("exercise", "condition"),
    [
        ("kind: gain, answer: 2..3", "answer: 2..3"),
        ("kind: gain, counts: 3..3, require: [unequal-sizes]", "unequal-sizes"),
        ("kind: gain, counts: 1..9, require: [pure-child]", "pure-child"),
        ("kind: gain, counts: 0..0", "counts"),
        ("kind: rank, counts: 2..2", "gains must differ"),
    ],
)
def test_impossible_ranges_name_the_condition_and_the_line(generate_quizset, exercise, condition):
    with pytest.raises(QuizgenError, match=f"bank.yaml:3: .*{condition}") as caught:
        generate_quizset(f"{{id: x, {exercise}}}")
    assert [diagnostic.line for diagnostic in caught.value.diagnostics] == [3]


@pytest.mark.parametrize(
    ("condition", "predicate"),
    [
        ("equal-sizes", lambda s, key: len(set(map(sum, s))) == 1),
        ("unequal-sizes", lambda s, key: len(set(map(sum, s))) > 1),
        ("pure-child", lambda s, key: any(max(row) == sum(row) for row in s)),
        ("no-pure-child", lambda s, key: all(max(row) < sum(row) for row in s)),
        ("empty-class", lambda s, key: any(0 in row for row in s)),
        ("zero-gain", lambda s, key: key.exact == "0"),
    ],
)
def test_conditions_hold_at_every_size(generate_quizset, condition, predicate):
    quizset = generate_quizset(
        "{id: x, kind: gain, branches: 2..5, classes: 2..5, counts: 0..12, "
        f"require: [{condition}]}}",
        count=60,
    )
    assert all(predicate(p.data["split"], p.parts[0].answer) for p in quizset.versions[0].problems)


def test_the_unweighted_mean_differs_from_the_key_unless_it_cannot(generate_quizset):
    assert all(
        len(set(map(sum, s))) > 1
        for s in list_splits(generate_quizset("{id: x, kind: gain}", count=200))
    )
    assert list_splits(generate_quizset("{id: x, kind: gain, counts: 3}")) == [((3, 3), (3, 3))]


def test_a_practice_set_differs_from_papers_of_the_same_seed(generate_quizset):
    exercise = "{id: x, kind: gain, counts: 1..50}"
    assert not set(list_splits(generate_quizset(exercise, count=5))) & set(
        list_splits(generate_quizset(exercise, count=5, practice=True))
    )


def test_a_short_list_of_questions_is_never_repeated_on_a_sheet(write_bank):
    bank = load_bank(write_bank("{id: c, kind: concept, ideas: weights, repeat: 8}", GAIN))
    quizset, notes = generate_set(bank, "1", count=12)
    assert [problem.exercise for problem in quizset.versions[0].problems].count("c") == 2
    assert "too few problems" in notes[0]


def test_the_splits_of_a_comparison_count_as_used(generate_quizset):
    exam = generate_quizset("{id: c, kind: compare, splits: ['2,1|1,2', '1,1|2,2']}")
    with pytest.raises(QuizgenError, match="too few"):
        generate_quizset(
            "{id: g, kind: gain, counts: 1..2, require: [mirrored]}",
            avoid=[describe_problems(exam)],
        )


def test_options_with_too_few_possible_values_are_reported(write_bank):
    bank = load_bank(write_bank("{id: e, kind: gain, counts: 1..200, answer: 0..0.0005}"), "choice")
    assert "too near an end" in generate_set(bank, "1").notes[0]
