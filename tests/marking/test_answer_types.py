"""The registries of answer types, and the test of whether a mistake's result is accepted."""

from typing import get_args

import pytest
from msgspec.structs import replace

from quizgen import check
from quizgen.bank import load_bank
from quizgen.generation.sets import generate_set
from quizgen.kinds import load_exercises
from quizgen.marking.answer_types import ANSWER_MARKERS, build_acceptance_test
from quizgen.model.stored import ANSWER_TRAITS, AnswerType
from quizgen.presentation import build_question
from quizgen.text.printer import render_plain

TIED = "splits: ['3,1|1,3', '1,3|3,1', '2,2|2,2']"


def filter_accepted(quizset, values, part_index=0):
    problem = quizset.versions[0].problems[0]
    exercise = load_exercises(quizset)[problem.exercise]
    data, part = exercise.load_data(problem), problem.parts[part_index]
    return list(filter(build_acceptance_test(exercise, data, problem, part), values))


def test_every_answer_type_has_traits_and_a_marker():
    assert set(ANSWER_TRAITS) == set(ANSWER_MARKERS) == set(get_args(AnswerType.__value__))


@pytest.mark.parametrize("style", ["numeric", "choice"])
@pytest.mark.parametrize("keys", ["kind: gain", "kind: compare", "kind: rank", "kind: threshold"])
def test_a_part_without_its_key_fields_is_invalid(generate_quizset, keys, style):
    part = generate_quizset(f"{{id: x, {keys}}}", style=style).versions[0].problems[0].parts[0]
    assert part.has_valid_key
    assert not replace(part, answer=None, intervals=(), accepted=(), options=()).has_valid_key


@pytest.mark.parametrize("style", ["numeric", "choice"])
def test_a_number_is_accepted_if_it_rounds_to_within_the_tolerance(generate_quizset, style):
    quizset = generate_quizset(
        "{id: x, kind: gain, split: '4,1|2,3', tolerance: 0.001}", style=style
    )
    values = [0.12344, 0.12346, 0.1245, 0.12554, 0.12556, float("inf"), float("nan")]  # key 0.1245
    assert filter_accepted(quizset, values) == [0.12346, 0.1245, 0.12554]


def test_a_number_that_follows_from_rounded_keys_is_accepted(generate_quizset):
    quizset = generate_quizset("{id: x, kind: gain-steps, split: '7,1|2,3'}")
    # The gain is 0.1825, and the rounded keys of the earlier parts give 0.8905 - 0.7079.
    assert filter_accepted(quizset, [0.1824, 0.1825, 0.1826, 0.1828], -1) == [0.1825, 0.1826]


@pytest.mark.parametrize("style", ["numeric", "choice"])
def test_tied_names_and_orders_are_accepted(generate_quizset, style):
    p, q, r = "Split P", "Split Q", "Split R"
    names = generate_quizset(f"{{id: x, kind: compare, {TIED}}}", style=style)
    assert filter_accepted(names, [(p,), (q,), (r,), (p, q)]) == [(p,), (q,), (p, q)]
    order = generate_quizset(f"{{id: x, kind: rank, {TIED}}}", style=style)
    assert filter_accepted(order, [(p, q, r), (q, p, r), (p, r, q)]) == [(p, q, r), (q, p, r)]


@pytest.mark.parametrize("bank", ["entropy", "cart"])
def test_no_listed_wrong_answer_is_marked_correct(bank):
    quizset = generate_set(load_bank(bank), "1", [None] * 2).quizset
    exercises, verdicts = load_exercises(quizset), set()
    for problem in (problem for version in quizset.versions for problem in version.problems):
        for view in build_question(exercises[problem.exercise], problem).parts:
            texts = [render_plain(wrong.answer) for wrong in view.list_wrong_answers()]
            verdicts |= {check(quizset, view.part.id, text).verdict for text in texts}
    assert "mistake" in verdicts
    assert "correct" not in verdicts


def test_a_name_that_equals_the_correct_label_is_not_accepted(generate_quizset):
    quizset = generate_quizset(f"{{id: x, kind: compare, {TIED}}}", style="choice")
    assert not filter_accepted(quizset, [quizset.versions[0].problems[0].parts[0].key_names])
