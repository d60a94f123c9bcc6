"""A marked class, from which the spreadsheets, feedback pages and class report are rendered.

Custom templates read the fields of the marked students and of the statistics.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from quizgen.model.blocks import Inline
from quizgen.model.identity import Identity
from quizgen.model.rules import Verdict

type PartVerdict = Verdict | Literal["blank", "dropped", "adjusted"]
# The most urgent reason is first.
type ReviewReason = Literal[
    "unknown-student",
    "unknown-version",
    "unknown-problem",
    "other-set",
    "other-key",
    "other-version",
    "namesake",
    "duplicate",
    "shifted",
    "doubtful",
    "date",
    "unreadable",
    "pending",
    "no-column",
    "not-read",
    "absent",
    "blank",
]


class MarkedPart(Struct, frozen=True, gc=False):
    id: str
    typed: str  # the response text
    verdict: PartVerdict
    score: float  # in points, as `out_of` is
    out_of: float
    feedback: Inline
    mistakes: tuple[str, ...] = ()
    carried: bool = False  # the answer follows from an earlier wrong answer


class MarkedProblem(Struct, frozen=True, gc=False):
    id: str
    exercise: str
    column: str  # its heading in grades.csv
    parts: tuple[MarkedPart, ...]

    @property
    def score(self) -> float:
        return sum(part.score for part in self.parts)

    @property
    def out_of(self) -> float:
        return sum(part.out_of for part in self.parts)


class MarkedStudent(Struct, frozen=True, gc=False):
    id: str
    name: str
    version: str  # empty if it is unknown, or if the problems come from several versions
    score: float | None  # None if the student was absent, or while a response is unsettled
    out_of: float
    problems: tuple[MarkedProblem, ...]
    provisional_score: float | None = None  # the points so far, while a response is unsettled
    identity: Identity = Identity()  # every known identifier, from the roster and the responses
    is_disputed: bool = False  # the answers may be another student's, or in the wrong columns

    def list_parts(self) -> list[MarkedPart]:
        return [part for problem in self.problems for part in problem.parts]

    def sum_by_column(self) -> dict[str, float]:
        """Return the score in each column that counts. A column may have several drawn problems."""
        scores: dict[str, float] = {}
        for problem in self.problems:
            if problem.out_of:
                scores[problem.column] = scores.get(problem.column, 0) + problem.score
        return scores


class ReviewItem(Struct, frozen=True, gc=False):
    """A row or response that the teacher should check."""

    reason: ReviewReason
    student: str
    problem: str  # empty for a whole row
    response_text: str
    location: str
    message: str
    is_unsettled: bool = False  # the student has no final score until it is settled


class MarkChange(Struct, frozen=True, gc=False):
    """A mark that differs from the last run's. A mark is (score, out of), or None if absent."""

    student: str
    part: str
    before: tuple[float, float] | None
    after: tuple[float, float] | None
    verdict: str


class ExerciseStatistics(Struct, frozen=True):
    id: str
    title: str
    columns: tuple[str, ...]
    share: float  # the points earned, divided by the points available
    discrimination: float | None  # the correlation with the rest of the paper


class VersionStatistics(Struct, frozen=True):
    name: str
    students: int
    mean: float  # as a share of the points
    margin: float  # of the 95% confidence interval
    stands_out: bool  # `mean` differs significantly from that of the other versions


class MistakeStatistics(Struct, frozen=True):
    id: str
    name: Inline
    answers: int
    students: tuple[str, ...]  # ids
    exercises: tuple[str, ...]


class ClassStatistics(Struct, frozen=True):
    """Scores are shares from 0 to 1. A statistic is None or empty if the class is too small."""

    marked: int  # the number of students with a final score
    bands: tuple[int, ...]  # the number of students in each tenth of the range of scores
    mean: float | None
    median: float | None
    deviation: float | None
    reliability: float | None  # Cronbach's alpha
    exercises: Sequence[ExerciseStatistics]
    versions: Sequence[VersionStatistics]
    mistakes: Sequence[MistakeStatistics]  # the most common first
    diagnosed_count: int = 0  # students whose mistakes are counted, some with provisional scores


class ClassResults(Struct, frozen=True):
    students: Sequence[MarkedStudent]
    review: Sequence[ReviewItem]
    changes: Sequence[MarkChange] | None  # None the first time that a class is graded
    statistics: ClassStatistics
    notes: Sequence[str] = ()


class GradeResult(ClassResults, frozen=True, kw_only=True):
    """The results of a class, with the paths of their files."""

    folder: Path
    adjustments: Path
    gradebook: Path | None = None
