"""Sets exported to every platform, and responses to compare with quizgen's marks."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import quizgen
from quizgen.kinds import load_exercises
from quizgen.kinds.kind import Exercise
from quizgen.marking.answer_types import build_rules
from quizgen.marking.marker import mark_problem
from quizgen.model.rules import Mark, Rounded
from quizgen.model.stored import Part, Problem, QuizSet
from quizgen.resources import BANKS_DIRECTORY
from quizgen.storage import read_set

BANK_DIRECTORY = Path(__file__).parent
BUILT_IN = sorted(path.stem for path in BANKS_DIRECTORY.glob("*.yaml"))
EVERY_BANK = [*BUILT_IN, "edges.yaml", "labels.yaml"]


@dataclass
class Export:
    directory: Path
    quizset: QuizSet
    exercises: dict[str, Exercise]
    notes: dict[str, str]

    def list_problems(self) -> list[Problem]:
        return [problem for version in self.quizset.versions for problem in version.problems]

    def list_parts(self) -> list[tuple[Problem, Part]]:
        return [(problem, part) for problem in self.list_problems() for part in problem.parts]

    def get_problem(self, exercise: str) -> Problem:
        return next(problem for problem in self.list_problems() if problem.exercise == exercise)

    def mark_response(self, problem: Problem, part: Part, response_text: str) -> Mark:
        return mark_problem(self.exercises[problem.exercise], problem, {part.id: response_text})[
            part.id
        ]

    def iter_numbers(self, problem: Problem, part: Part) -> Iterator[str]:
        """Yield the key, finer roundings, numbers at and beside each end, and each mistake."""
        key, epsilon = Decimal(part.answer.rounded), Decimal("1e-9")
        half = Decimal(5).scaleb(-part.places - 1)
        yield part.answer.rounded
        yield from (f"{part.answer.value:.{part.places + extra}f}" for extra in (1, 2, 6))
        ends = [Decimal(repr(end)) for pair in part.intervals for end in pair]
        for end in ends or (key - half, key + half):
            yield from (f"{end + step:f}" for step in (0, -epsilon, epsilon))
        for rule in build_rules(self.exercises[problem.exercise], problem, part):
            if isinstance(rule.condition, Rounded) and len(rule.mistakes) < 2:
                for places in sorted(
                    {rule.condition.places, max(rule.condition.places, part.places)}
                ):
                    yield f"{rule.condition.value:.{places}f}"


def export_bank(bank: str, directory: Path, formats: tuple[str, ...], **options: object) -> Export:
    source = bank if bank in BUILT_IN else BANK_DIRECTORY / bank
    result = quizgen.generate(source, seed="7", formats=list(formats), out=directory, **options)
    quizset = read_set(directory)
    return Export(
        directory, quizset, load_exercises(quizset), {f.name: f.note for f in result.files}
    )


def strip_tags(markup: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", markup))


def format_selection(part: Part, indexes: list[int], texts: list[str]) -> str:
    """Return the response that selects the entries at `indexes` of a platform's list."""
    return ", ".join(
        part.options[index].label if part.options else strip_tags(texts[index]) for index in indexes
    )
