"""Sample each exercise many times, and report what its author should know before printing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, cast

from msgspec.structs import replace

from quizgen.bank.linting import findings
from quizgen.bank.linting.findings import CountKind, ExerciseReport, LintCheck, LintFinding
from quizgen.errors import QuizgenError
from quizgen.generation.sampling import ProblemSampler, build_problem
from quizgen.kinds.kind import Exercise
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.stored import Part, Problem
from quizgen.parallel import map_in_order
from quizgen.presentation import build_question

# An exercise's report, and its single-choice parts if it is fixed.
type _LintResult = tuple[ExerciseReport, list[Part]]

_MAX_REPEATS = 3  # consecutive searches with no new problem, after which all count as seen
_MAX_FAILURES = 20
_MAX_SEEDS = 20_000
_MAX_SEARCHES = 40  # the limit on draws, in multiples of the exercise's `max_attempts`
_MAX_COUNT = 10**15
_RENDER_INTERVAL = 25  # the first so many variants, and then one in so many, are rendered too
_CLASS_SIZE = 30
_MAX_REJECTION_RATE = 0.99


def lint_exercises(
    exercises: Sequence[Exercise], variant_count: int, workers: int | None = None
) -> tuple[ExerciseReport, ...]:
    """Return a report on up to `variant_count` distinct problems of each of `exercises`."""
    # The first job runs alone, so it is a trivial one that loads the libraries for the others.
    jobs = [(0, 1), *((index, variant_count) for index in range(len(exercises)))]
    _, *results = map_in_order(
        partial(_create_linter, exercises), jobs, problems_per_item=variant_count, workers=workers
    )
    reports = [report for report, _ in results]
    fixed_parts = [part for _, parts in results for part in parts]
    if message := findings.check_fixed_questions(fixed_parts):
        index = next(index for index, (_, parts) in enumerate(results) if parts)
        finding = LintFinding("guessable", message, reports[index].location)
        reports[index] = replace(reports[index], findings=(*reports[index].findings, finding))
    return tuple(reports)


def _create_linter(exercises: Sequence[Exercise]) -> Callable[[tuple[int, int]], _LintResult]:
    return lambda job: _lint_exercise(exercises[job[0]], variant_count=job[1])


def _lint_exercise(exercise: Exercise, variant_count: int) -> _LintResult:
    survey, location = _VariantSurvey(exercise), exercise.locate(())
    survey.sample_variants(1 if exercise.is_fixed else variant_count)
    checks = [(cast(LintCheck, fault.code), fault.message) for fault in exercise.find_warnings()]
    warnings = [LintFinding(*check, location) for check in (*checks, *survey.check_variants())]
    notes = []
    if survey.has_fewer_than(_CLASS_SIZE):
        message = f"Versions will repeat after the first {survey.variant_count}."
        notes.append(LintFinding("few-problems", message, location))
    report = ExerciseReport(
        exercise.spec.id,
        location,
        survey.variant_count,
        *survey.count_problems(),
        survey.compute_rejection_rates(),
        tuple(survey.answers.compute_distributions()),
        survey.mistakes.compute_rates(),
        (*survey.failures, *warnings),
        tuple(notes),
    )
    fixed_parts = chain(*survey.answers.parts.values()) if exercise.is_fixed else ()
    return report, [part for part in fixed_parts if part.type == "choice"]


class _VariantSurvey:
    """The statistics of an exercise's variants, which `sample_variants` collects."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.sampler = ProblemSampler(exercise)
        self.answers = findings.AnswerTally(exercise)
        self.mistakes = findings.HiddenMistakeTally(exercise)
        self.failures: list[LintFinding] = []  # only the first is kept
        self.variant_count = 0
        self.is_exhausted = exercise.is_fixed
        self._max_draws = _MAX_SEARCHES * exercise.max_attempts
        self._pair_count = 0  # pairs of an accepted draw and an earlier distinct problem

    @property
    def accepted_count(self) -> int:
        return self.sampler.draw_count - self.sampler.rejections.total()

    def sample_variants(self, requested_count: int) -> None:
        """Tally distinct variants, until there are `requested_count` or no more can be found."""
        sampler, seed, repeat_count, failure_count = self.sampler, 0, 0, 0
        while self.variant_count < requested_count and sampler.draw_count < self._max_draws:
            seed += 1
            distinct_before, accepted_before = sampler.distinct_count, self.accepted_count
            sampler.is_exhausted = False
            try:
                should_render = seed <= _RENDER_INTERVAL or not seed % _RENDER_INTERVAL
                data, problem = self._generate_problem(sampler, seed, should_render=should_render)
                if is_new := self.exercise.is_fixed or sampler.distinct_count > distinct_before:
                    self.mistakes.add_problem(data, problem)
                    self.answers.add_problem(problem)
            except Exception as error:  # an installed kind can fail in any way
                failure_count += 1
                self.failures = self.failures or [self._find_failing_seed(error, seed)]
                if not self.accepted_count or failure_count >= min(_MAX_FAILURES, requested_count):
                    return
                continue
            self._pair_count += distinct_before * (self.accepted_count - accepted_before)
            self.variant_count += is_new
            repeat_count = 0 if is_new else repeat_count + 1
            if repeat_count == _MAX_REPEATS:
                self.is_exhausted = True
                return

    def _generate_problem(
        self, sampler: ProblemSampler, seed: int, *, should_render: bool
    ) -> tuple[Any, Problem]:
        """Return a problem and its data, seeded like the first of a set with `seed`."""
        rng = SeededRandom(seed, "A", self.exercise.spec.id, 0)
        data = sampler.sample_data(rng)
        problem = build_problem(self.exercise, data, "A1", rng)
        if should_render:
            for part in build_question(self.exercise, problem).parts:
                part.list_wrong_answers()
        return data, problem

    def _find_failing_seed(self, error: Exception, seed: int) -> LintFinding:
        """Return a finding for `error`, with a seed that fails in a new sampler if there is one.

        `seed` itself may not, because the survey's sampler skips the problems that it has seen.
        """
        draw_count = 0
        for candidate_seed in chain([seed], range(1, _MAX_SEEDS)):
            sampler = ProblemSampler(self.exercise)
            try:
                self._generate_problem(sampler, candidate_seed, should_render=True)
            except Exception as reproduced_error:
                return self._describe_failure(reproduced_error, str(candidate_seed))
            if (draw_count := draw_count + sampler.draw_count) > self._max_draws:
                break
        return self._describe_failure(error, None)

    def _describe_failure(self, error: Exception, seed: str | None) -> LintFinding:
        if isinstance(error, QuizgenError) and error.diagnostics[0].file:
            return LintFinding("fails", str(error), error.diagnostics[0].location, seed=seed)
        cause = error if isinstance(error, QuizgenError) else f"{type(error).__name__}: {error}"
        location = self.exercise.locate(())
        message = f"{location}: {self.exercise.spec.id}: {cause}"
        return LintFinding("fails", message, location, seed=seed)

    def has_fewer_than(self, problem_count: int) -> bool:
        """Return whether the ranges gave so few problems, though they are meant to give many."""
        is_meant_to_repeat = self.exercise.is_fixed or self.exercise.has_small_pool
        return self.is_exhausted and self.variant_count < problem_count and not is_meant_to_repeat

    def count_problems(self) -> tuple[int, CountKind]:
        """Return the number of distinct problems: exact, estimated or a lower bound."""
        if self.is_exhausted:
            return self.variant_count, "exactly"
        if self.failures:
            return self.variant_count, "over"
        if (combination_count := self.exercise.count_combinations()) is not None:
            if combination_count > _MAX_COUNT:
                return _MAX_COUNT, "over"
            if not getattr(self.exercise.spec, "require", ()):
                return combination_count, "exactly"
            rejections = self.sampler.rejections.items()
            unmet_count = sum(count for name, count in rejections if name.startswith("require"))
            accepted_count = self.accepted_count
            estimate = combination_count * accepted_count // (accepted_count + unmet_count)
        elif (repeat_count := self.accepted_count - self.sampler.distinct_count) >= 5:
            estimate = self._pair_count // repeat_count  # as in mark and recapture
        else:
            return max(_round_count(self._pair_count // 10), self.variant_count), "over"
        return max(_round_count(estimate), self.variant_count), "about"

    def compute_rejection_rates(self) -> dict[str, float]:
        rejections = self.sampler.rejections.most_common()
        return {condition: count / self.sampler.draw_count for condition, count in rejections}

    def check_variants(self) -> Iterator[tuple[LintCheck, str]]:
        """Yield the check and the message of each finding in the collected statistics."""
        if self.has_fewer_than(repeat := self.exercise.spec.repeat):
            cause = f"A sheet needs {repeat} different problems, and there are only"
            remedy = "Widen the ranges, or lower 'repeat'."
            yield "few-problems", f"{cause} {self.variant_count}. {remedy}"
        rates = self.compute_rejection_rates()
        is_wasteful = sum(rates.values()) > _MAX_REJECTION_RATE
        if is_wasteful and self.variant_count and not self.is_exhausted:
            message = (
                f"Over {_MAX_REJECTION_RATE:.0%} of draws are rejected, most by "
                f"'{next(iter(rates))}', so generating is slow and may give up. "
                "Draw from ranges that meet it more often."
            )
            yield "rejections", message
        yield from (("hidden-mistake", message) for message in self.mistakes.check_rates())
        yield from (("guessable", message) for message in self.answers.check_guessability())


def _round_count(count: int) -> int:
    """Return `count` to two significant digits."""
    return round(count, 2 - len(str(count)))
