"""Sample problems on demand for one practice session."""

from collections.abc import Hashable, Sequence
from itertools import count
from typing import NamedTuple

from quizgen.drill.pacing import UNIQUE, measure_exposure
from quizgen.generation.sampling import ProblemSampler
from quizgen.generation.sets import select_exercises
from quizgen.kinds.kind import Exercise
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.stored import Problem
from quizgen.model.views import Question
from quizgen.presentation import build_question

MAX_CANDIDATES = 20  # sampled per exercise, in search of a problem that exposes a mistake


class DrillProblem(NamedTuple):
    exercise: Exercise
    problem: Problem
    question: Question
    target_mistake: str = ""  # the mistake that the problem was selected to expose

    @property
    def fingerprint(self) -> Hashable:
        return self.exercise.get_fingerprint(self.exercise.load_data(self.problem))


class ProblemSource:
    """Holds all of a session's sampling state, so that sessions can share their exercises."""

    def __init__(self, seed: str) -> None:
        self._rngs = (SeededRandom(seed, "drill", index) for index in count())
        self._used_fingerprints: set[Hashable] = set()
        self._samplers: dict[Exercise, ProblemSampler] = {}

    def sample_problem(self, exercise: Exercise) -> DrillProblem:
        """Return a problem that is new to this session, unless `exercise` has no more."""
        if exercise not in self._samplers:
            self._samplers[exercise] = ProblemSampler(exercise, self._used_fingerprints)
        return self._sample_with(self._samplers[exercise])

    def sample_exam(self, exercises: Sequence[Exercise], length: int | None) -> list[DrillProblem]:
        """Return a mock exam of `length` problems. A short one samples from all the exercises."""
        selected = select_exercises(exercises, None)
        if length and length < len(selected):
            indices = next(self._rngs).shuffle_items(range(len(selected)))[:length]
            return [self.sample_problem(selected[index]) for index in sorted(indices)]
        return list(map(self.sample_problem, select_exercises(exercises, length)))

    def sample_for_mistake(
        self, exercises: Sequence[Exercise], mistake: str, previous: DrillProblem
    ) -> DrillProblem | None:
        """Return a problem that exposes `mistake`, from the first exercise that has one."""
        for exercise in exercises:
            if exercise is not previous.exercise and mistake not in exercise.list_mistakes():
                continue
            best, best_level = None, 0
            # Discarded candidates must stay available, so the sampler gets a copy.
            sampler = ProblemSampler(exercise, set(self._used_fingerprints))
            for _ in range(1 if exercise.is_fixed else MAX_CANDIDATES):
                candidate = self._sample_with(sampler)
                level = measure_exposure(candidate.question).get(mistake, 0)
                if level > best_level and candidate.fingerprint != previous.fingerprint:
                    best, best_level = candidate, level
                if best_level == UNIQUE:
                    break
            if best:
                self._used_fingerprints.add(best.fingerprint)
                return best._replace(target_mistake=mistake)
        return None

    def _sample_with(self, sampler: ProblemSampler) -> DrillProblem:
        problem = sampler.sample_problem(next(self._rngs))
        return DrillProblem(sampler.exercise, problem, build_question(sampler.exercise, problem))
