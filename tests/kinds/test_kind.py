"""An exercise knows its source location, and can be sent to a worker process."""

import pickle

import pytest

from quizgen.bank import load_bank, load_banks
from quizgen.errors import BankError
from quizgen.generation.sampling import ProblemSampler
from quizgen.kinds import list_builtin_kinds, load_exercise, store_exercise
from quizgen.kinds.counts.quantities import Gain
from quizgen.maths.seeded_random import SeededRandom

REQUIRED_OPTIONS = {
    "choice": "prompt: Q\nchoices: [right: A, wrong: B]",
    "formula": "variables: {a: 1..9}\nprompt: Halve {{ a }}.\nanswer: a / 2",
}


def sample_problem(exercise):
    return ProblemSampler(exercise).sample_problem(SeededRandom(1))


@pytest.mark.parametrize("kind", list_builtin_kinds())
def test_a_used_exercise_gives_the_same_problem_after_pickling(write_exercise_bank, kind):
    (exercise,) = load_bank(write_exercise_bank(REQUIRED_OPTIONS.get(kind, ""), kind)).exercises
    problem = sample_problem(exercise)
    exercise.plugin_cache = lambda: None
    copy = pickle.loads(pickle.dumps(exercise))
    assert sample_problem(copy) == problem
    location = copy.locate(("kind",))
    assert (location.file, location.line) == ("bank.yaml", 4)


class KindWithConstructor(Gain):
    def __init__(self, spec, say):
        super().__init__(spec, say)
        self.label = spec.id.upper()


def test_a_kind_may_define_a_constructor_of_spec_and_say(write_exercise_bank, monkeypatch):
    monkeypatch.setattr("quizgen.bank.exercises.find_kind", lambda name: KindWithConstructor)
    path = write_exercise_bank("", "gain")
    copies = pickle.loads(pickle.dumps(load_banks([path, path]).exercises))
    assert [copy.label for copy in copies] == ["X", "X-2"]
    assert [copy.locate(("kind",)).line for copy in copies] == [4, 4]


def test_an_error_in_a_draw_has_the_line_of_its_formula_or_else_the_exercise_id(
    write_exercise_bank,
):
    options = "variables: {a: 1..9}\nprompt: Q\nanswer: 1 / (a - a)"
    (exercise,) = load_bank(write_exercise_bank(options)).exercises
    with pytest.raises(BankError) as raised:
        sample_problem(exercise)
    (diagnostic,) = raised.value.diagnostics
    assert (diagnostic.code, diagnostic.line) == ("undefined-value", 7)
    with pytest.raises(BankError, match=r"^Exercise 'x': In '1 / \(a - a\)'"):
        sample_problem(load_exercise(store_exercise(exercise), exercise.say))
