import pytest

from quizgen.bank import load_bank
from quizgen.generation.sampling import ProblemSampler
from quizgen.marking.marker import mark_problem
from quizgen.maths.seeded_random import SeededRandom
from quizgen.presentation import build_question
from quizgen.readers.sources import InputFile


class ExerciseHarness:
    """Samples and marks one exercise, given as the inside of its YAML mapping."""

    def __init__(self, options):
        text = f"title: T\nexercises:\n  - {{id: e, {options}}}\n"
        (self.exercise,) = load_bank(InputFile.from_text("bank.yaml", text)).exercises

    def sample_data(self, count):
        sampler = ProblemSampler(self.exercise)
        return [sampler.sample_data(SeededRandom("test", n)) for n in range(count)]

    def sample_problems(self, count):
        sampler = ProblemSampler(self.exercise)
        return [sampler.sample_problem(SeededRandom("test", n)) for n in range(count)]

    def build_questions(self, count):
        return [build_question(self.exercise, problem) for problem in self.sample_problems(count)]

    def mark_responses(self, *response_texts):
        """Return the marks of the first problem's parts."""
        (problem,) = self.sample_problems(1)
        responses = dict(zip([part.id for part in problem.parts], response_texts, strict=False))
        return list(mark_problem(self.exercise, problem, responses).values())


@pytest.fixture
def make_harness():
    return ExerciseHarness
