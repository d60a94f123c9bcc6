"""The report of `lint`, and its checks for guessable answers and for mistakes that give the key."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, Literal

from msgspec import Struct, field, to_builtins
from msgspec.structs import astuple

from quizgen.bank.linting.strategies import find_winning_strategy
from quizgen.errors import Location
from quizgen.kinds.kind import Exercise
from quizgen.kinds.mistakes import ROUNDING_MISTAKES
from quizgen.marking.answer_types import build_acceptance_test
from quizgen.model.stored import Part, Problem

type LintCheck = Literal[
    "fails", "unstated", "hidden-mistake", "guessable", "rejections", "few-problems"
]
type CountKind = Literal["exactly", "about", "over"]

_MAX_ANSWER_SHARE = 0.5  # of the variants, on which one constant answer may be correct
_MAX_SHARE_OVER_CHANCE = 0.25  # by which a constant option or name may beat a random one
_MIN_VARIANTS_FOR_NAMES = 30  # in fewer, one name may often be correct by chance
_MAX_HIDDEN_RATE = 0.1
_ZERO_KEY_CONDITIONS = {"zero-gain", "pure-child"}  # these ask for an answer of 0


class LintFinding(Struct, frozen=True):
    """One finding. The message of a `fails` finding is an error message, location included.

    If `seed` is not None, generating the exercise alone with that seed reproduces the failure.
    """

    check: LintCheck
    message: str
    location: Location
    seed: str | None = None


class AnswerDistribution(Struct, frozen=True):
    """The keys of one part over the variants. `quartiles` includes the minimum and maximum."""

    part: str
    different: int
    commonest: str
    commonest_share: float
    quartiles: tuple[str, ...] = ()


class ExerciseReport(Struct, frozen=True):
    """The results for one exercise. `notes` are findings that need no action.

    `distinct` is the number of problems, qualified by `counted`. `rejected` is the share of draws
    that each condition rejected, and `hidden` the share of variants on which each mistake gives
    the key.
    """

    id: str
    location: Location = field(name="place")
    variants: int
    distinct: int
    counted: CountKind
    rejected: dict[str, float]
    answers: tuple[AnswerDistribution, ...]
    hidden: dict[str, float]
    findings: tuple[LintFinding, ...]
    notes: tuple[LintFinding, ...]

    @property
    def place(self) -> str:
        return str(self.location)


class LintReport(Struct, frozen=True):
    exercises: tuple[ExerciseReport, ...]

    @property
    def variants(self) -> int:
        return sum(exercise.variants for exercise in self.exercises)

    @property
    def findings(self) -> list[LintFinding]:
        return [finding for exercise in self.exercises for finding in exercise.findings]

    def to_dict(self) -> dict[str, Any]:
        """Return the report as JSON data, in which only an exercise has a location, as text."""
        exercises = [to_builtins(report) | {"place": report.place} for report in self.exercises]
        for exercise in exercises:
            for finding in (*exercise["findings"], *exercise["notes"]):
                del finding["location"]
        return {"exercises": exercises}


class AnswerTally:
    """The parts of an exercise's variants that have a key, grouped by the part's name."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.parts: dict[str, list[Part]] = defaultdict(list)
        self.problem_count = 0

    def add_problem(self, problem: Problem) -> None:
        self.problem_count += 1
        for part in problem.parts:
            if _format_key(part):
                self.parts[part.ref or part.quantity].append(part)

    def compute_distributions(self) -> Iterator[AnswerDistribution]:
        for name, parts in self.parts.items():
            key_counts = Counter(map(_format_key, parts))
            ((mode, count),) = key_counts.most_common(1)
            numbers = sorted((part.answer.rounded for part in parts if part.answer), key=float)
            quartiles = tuple(numbers[(len(numbers) - 1) * i // 4] for i in range(5) if numbers)
            yield AnswerDistribution(name, len(key_counts), mode, count / len(parts), quartiles)

    def check_guessability(self) -> Iterator[str]:
        """Yield a message for each part whose key can be guessed over the variants."""
        exercise = self.exercise
        expects_zero = not _ZERO_KEY_CONDITIONS.isdisjoint(getattr(exercise.spec, "require", ()))
        for name, _, mode, share, quartiles in map(astuple, self.compute_distributions()):
            parts, is_numeric = self.parts[name], bool(quartiles)
            is_rare = 2 * len(parts) < self.problem_count or len(parts) < 4
            if exercise.is_fixed or is_rare or (expects_zero and is_numeric and not float(mode)):
                continue
            subject = f"The answer to '{name}'" if len(self.parts) > 1 else "The answer"
            max_share = _MAX_ANSWER_SHARE if is_numeric else _compute_max_name_share(parts)
            if share > max_share and not exercise.has_small_pool:
                yield (
                    f"{subject} is {mode[:60]} on {share:.0%} of variants, so it can be guessed. "
                    "Widen the ranges, rule that answer out, or ask for more places."
                )
            elif strategy := find_winning_strategy(parts):
                remedy = "Change the options or the ranges."
                if is_numeric:
                    remedy = "Keep it away from the ends of its range, or list other mistakes."
                yield (
                    f"{subject} is {strategy.description} on {strategy.success_rate:.0%} "
                    f"of variants, where chance gives {strategy.chance_rate:.0%}. {remedy}"
                )


def _format_key(part: Part) -> str:
    if part.answer:
        return part.answer.rounded
    if part.accepted:
        return "; ".join(", ".join(names) for names in part.accepted)
    return " + ".join(sorted(option.text for option in part.options if option.correct))


def _compute_max_name_share(parts: Sequence[Part]) -> float:
    """Return the share of `parts` on which one constant name or option may be correct."""
    if len(parts) < _MIN_VARIANTS_FOR_NAMES:
        return 1
    chance = fmean(1 / (len(part.options) or len(part.names) or 2) for part in parts)
    return max(_MAX_ANSWER_SHARE, _MAX_SHARE_OVER_CHANCE + chance)


def check_fixed_questions(parts: Sequence[Part]) -> str | None:
    """Return a message if the keys of `parts` follow a pattern, such as the longest option."""
    if not (strategy := find_winning_strategy(parts)):
        return None
    return (
        f"Over this and the other fixed choice questions ({len(parts)} in all), the answer is "
        f"{strategy.description} on {strategy.success_rate:.0%}, where chance gives "
        f"{strategy.chance_rate:.0%}. Reword or reorder the options."
    )


class HiddenMistakeTally:
    """Counts the variants on which a mistake is hidden: no part marks its result as wrong.

    A mistake that the author required is also hidden where it does not apply, or where it gives
    the correct one of a few names, as most wrong methods do.
    """

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        required = set(exercise.list_required_mistakes()).intersection(exercise.list_mistakes())
        self.required = required.difference(ROUNDING_MISTAKES)
        self.hidden_counts: Counter[str] = Counter()
        self.problem_count = 0

    def add_problem(self, data: Any, problem: Problem) -> None:
        self.problem_count += 1
        applicable, detected = set(self.required), set[str]()
        for part in problem.parts:
            if not (part.answer or self.required):
                continue
            is_accepted = build_acceptance_test(self.exercise, data, problem, part)
            for (mistake, *_), answer in self.exercise.slips(data, part):
                if mistake in ROUNDING_MISTAKES and self.required <= detected:
                    break  # these come last, in many forms, and are meant to lie near the key
                if mistake in detected:
                    continue
                if not is_accepted(answer):
                    detected.add(mistake)
                elif part.answer:
                    applicable.add(mistake)
        self.hidden_counts.update(applicable.difference(detected, ROUNDING_MISTAKES))

    def compute_rates(self) -> dict[str, float]:
        ranked = sorted(self.hidden_counts.items(), key=lambda item: (-item[1], item[0]))
        return {mistake: count / self.problem_count for mistake, count in ranked}

    def check_rates(self) -> Iterator[str]:
        """Yield a message for each mistake that is hidden too often.

        The author of a fixed exercise chose its numbers, so there only a required mistake counts.
        """
        for mistake, rate in self.compute_rates().items():
            is_required = mistake in self.required
            if rate > _MAX_HIDDEN_RATE and (is_required or not self.exercise.is_fixed):
                remedy = "Rule those draws out, or ask for more places."
                if rate == 1 and is_required:
                    remedy = "Check that it has a value here, which differs from the answer's."
                yield (
                    f"The mistake '{mistake}' cannot be told from the key on {rate:.0%} of "
                    f"variants. {remedy}"
                )
