"""Mark each student's paper, with the teacher's adjustments."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from quizgen.grading.adjustments import Adjustments
from quizgen.grading.cells import is_date_response, parse_points
from quizgen.grading.papers import AnsweredPaper
from quizgen.grading.review import ReviewCause
from quizgen.kinds import load_catalog, load_exercises
from quizgen.kinds.kind import Exercise
from quizgen.marking.answer_types import parse_answer
from quizgen.marking.marker import mark_problem, parse_response
from quizgen.marking.numbers import normalize_answer
from quizgen.maths.rounding import round_float
from quizgen.model.labels import strip_version
from quizgen.model.responses import PartResponse
from quizgen.model.results import MarkedPart, MarkedProblem, MarkedStudent, PartVerdict, ReviewItem
from quizgen.model.rules import Mark, ParsedNumber
from quizgen.model.stored import Part, Problem, QuizSet

_SCORE_PLACES = 9  # so that sums of tenths compare as equal
_ABSENCE_NOTE = re.compile(r"(abs|absente?|ausente|excused|sick|dns|no[ -]?show)\.?", re.IGNORECASE)
_DASHES = "-–— "
# The reasons that concern one response, and leave the student's other responses trustworthy.
_PART_REASONS = {"unknown-problem", "doubtful", "date", "unreadable", "pending", "no-column"}


class Scorer:
    def __init__(self, quizset: QuizSet, adjustments: Adjustments) -> None:
        self._adjustments = adjustments
        self._catalog, self._exercises = load_catalog(quizset), load_exercises(quizset)
        self._problems = {p.id: p for version in quizset.versions for p in version.problems}
        self._first_problems = quizset.versions[0].problems  # all versions have the same exercises
        self._columns_by_exercise: defaultdict[str, list[str]] = defaultdict(list)
        for problem in self._first_problems:
            self._columns_by_exercise[problem.exercise].append(strip_version(problem.id))
        # Students with the same version give many of the same responses.
        self._get_marks = lru_cache(maxsize=1 << 12)(self._compute_marks)
        self._get_exercise = lru_cache(maxsize=256)(self._create_exercise)

    def score_paper(self, paper: AnsweredPaper) -> tuple[MarkedStudent, list[ReviewItem]]:
        paper = self._apply_corrections(paper)
        review, labels = list(paper.review_items), (paper.id, paper.name, paper.version)
        if paper.id not in self._adjustments.marks and _is_absent(paper):
            cause = ReviewCause("absent", is_unsettled=False)
            review.append(cause.create_item(self._catalog, paper.id, paper.location))
            out_of = sum(
                self._adjustments.get_points(problem, part)
                for problem in paper.problems or self._first_problems
                for part in paper.list_parts(problem)
            )
            return MarkedStudent(*labels, None, out_of, (), identity=paper.identity), review
        problems = []
        for problem, column in zip(paper.problems, self._iter_columns(paper), strict=True):
            parts = self._mark_parts(paper, problem, review)
            problems.append(MarkedProblem(problem.id, problem.exercise, column, parts))
        problems.sort(key=lambda problem: int(problem.column))
        score = round(sum(problem.score for problem in problems), _SCORE_PLACES)
        out_of = round(sum(problem.out_of for problem in problems), _SCORE_PLACES)
        reasons = {item.reason for item in review if item.is_unsettled}
        final, provisional = (None, score) if reasons else (score, None)
        is_disputed = not reasons <= _PART_REASONS
        return MarkedStudent(
            *labels, final, out_of, tuple(problems), provisional, paper.identity, is_disputed
        ), review

    def _apply_corrections(self, paper: AnsweredPaper) -> AnsweredPaper:
        """Apply the student's `confirm` and `answers` adjustments."""
        if paper.id in self._adjustments.confirmed:
            items = [item for item in paper.review_items if not item.is_unsettled]
            paper = replace(paper, review_items=items, conflicts={}, parts_without_column=set())
        if texts := self._adjustments.response_texts.get(paper.id):
            responses = {id: PartResponse(id, text, paper.location) for id, text in texts.items()}
            conflicts = {id: others for id, others in paper.conflicts.items() if id not in texts}
            paper = replace(paper, responses=paper.responses | responses, conflicts=conflicts)
        return paper

    def _iter_columns(self, paper: AnsweredPaper) -> Iterator[str]:
        """Yield each problem's column. Drawn problems fill their exercise's columns in turn."""
        draw_counts: Counter[tuple[str, str]] = Counter()
        for problem in paper.problems:
            if not paper.is_drawn:
                yield strip_version(problem.id)
                continue
            columns = self._columns_by_exercise[problem.exercise]
            pool = problem.exercise, paper.list_parts(problem)[0].ref
            yield columns[min(draw_counts[pool], len(columns) - 1)]
            draw_counts[pool] += 1

    def _mark_parts(
        self, paper: AnsweredPaper, problem: Problem, review: list[ReviewItem]
    ) -> tuple[MarkedPart, ...]:
        """Return the marked parts of `problem`, and append their review items to `review`."""
        parts = paper.list_parts(problem)
        texts = (
            (part.id, response.response_text)
            for part in parts
            if (response := paper.responses.get(part.id))
            and response.response_text
            and not (part.id in paper.conflicts or is_date_response(response, part))
        )
        marks = self._get_marks(problem.id, *texts)
        return tuple(self._mark_part(paper, problem, p, marks.get(p.id), review) for p in parts)

    def _mark_part(
        self,
        paper: AnsweredPaper,
        problem: Problem,
        part: Part,
        mark: Mark | None,
        review: list[ReviewItem],
    ) -> MarkedPart:
        """Combine the automatic `mark` with adjustments and doubts. The first that applies wins."""
        adjustments, catalog = self._adjustments, self._catalog
        response = paper.responses.get(part.id) or PartResponse(part.id, "", paper.location)
        points = adjustments.get_points(problem, part)
        text = "" if part.id in paper.conflicts else response.response_text
        create_part = partial(MarkedPart, part.id, text)

        def request_review(
            cause: ReviewCause, verdict: PartVerdict = "pending", feedback: str = "grading.later"
        ) -> MarkedPart:
            for subject in paper.conflicts.get(part.id, [response]):
                details = subject.location, part.id, subject.response_text
                review.append(cause.create_item(catalog, paper.id, *details))
            return create_part(verdict, 0, points, feedback and catalog(feedback))

        if adjustments.is_dropped(problem, part):
            return create_part("dropped", 0, 0, "")
        if override := adjustments.marks.get(paper.id, {}).get(part.id):
            mistakes = mark.mistakes if mark and override.score < points else ()
            return create_part("adjusted", override.score, points, override.comment, mistakes)
        if part.id in paper.conflicts:
            later = response.response_text or response.points
            values = {"later": later, "place": response.location}
            return request_review(ReviewCause("duplicate", "", values))
        if response.points:
            if (score := parse_points(response.points, points)) is not None:
                return create_part("adjusted", score, points, "")
            values = {"points": response.points, "maximum": f"{points:g}"}
            return request_review(ReviewCause("pending", "points", values))
        if response.doubt:
            return request_review(ReviewCause("doubtful", "", {"why": response.doubt}))
        if part.id not in paper.responses and part.id in paper.parts_without_column:
            return request_review(ReviewCause("no-column", is_unsettled=bool(points)))
        if _is_blank(text, mark):
            return request_review(ReviewCause("blank", is_unsettled=False), "blank", "")
        if (not mark or mark.score < 1) and self._is_accepted(problem, part, text):
            return create_part("correct", points, points, catalog("grading.accepted"))
        if not mark:
            return request_review(ReviewCause("date"), "unreadable", "grading.dated")
        if mark.verdict == "unreadable" and adjustments.is_unreadable_wrong:
            return create_part("wrong", 0, points, catalog("grading.unreadable"))
        if mark.verdict == "unreadable" or mark.verdict == "pending":
            # This feedback is for the teacher: how to write the answer, or the model answer.
            cause = ReviewCause(mark.verdict, "", {"why": mark.feedback}, bool(points))
            return request_review(cause, mark.verdict)
        score = round(mark.score * points, _SCORE_PLACES)
        return create_part(mark.verdict, score, points, mark.feedback, mark.mistakes, mark.carried)

    def _compute_marks(self, problem_id: str, *texts: tuple[str, str]) -> dict[str, Mark]:
        """Mark `texts`, pairs of part id and response, once for each tolerance that a part has."""
        problem, responses, marks = self._problems[problem_id], dict(texts), {}
        tolerances = {p.id: self._adjustments.get_tolerance(problem, p) for p in problem.parts}
        for tolerance in set(tolerances.values()):
            exercise = self._get_exercise(problem.exercise, tolerance)
            marks[tolerance] = mark_problem(exercise, problem, responses)
        return {id: marks[tolerances[id]][id] for id in responses}

    def _create_exercise(self, exercise_id: str, tolerance: float | None) -> Exercise:
        exercise = self._exercises[exercise_id]
        if tolerance is None:
            return exercise
        spec = exercise.spec.model_copy(update={"tolerance": tolerance})
        return type(exercise)(spec, exercise.say)

    def _is_accepted(self, problem: Problem, part: Part, response_text: str) -> bool:
        return any(
            _are_equivalent(self._exercises[problem.exercise], problem, part, response_text, text)
            for text in self._adjustments.list_accepted(problem, part)
        )


def _is_absent(paper: AnsweredPaper) -> bool:
    """Return whether every response is blank, or is a note such as `absent` and not an answer."""
    parts = {part.id: part for problem in paper.problems for part in problem.parts}
    return not paper.conflicts and all(
        _ABSENCE_NOTE.fullmatch(response.response_text)
        and not parse_answer(parts[id], response.response_text)
        for id, response in paper.responses.items()
        if response.is_filled
    )


def _is_blank(text: str, mark: Mark | None) -> bool:
    """Return whether `text` is empty, or is a dash that is not the name of a class."""
    return not text.strip(_DASHES) and (not mark or mark.verdict in ("unreadable", "pending"))


def _are_equivalent(exercise: Exercise, problem: Problem, part: Part, *texts: str) -> bool:
    """Return whether two `texts` are the same answer, however each is written."""
    first, second = (parse_response(exercise, problem, part, text) for text in texts)
    if isinstance(first, ParsedNumber) and isinstance(second, ParsedNumber):
        return round_float(first.value, part.places) == round_float(second.value, part.places)
    if first and second:
        return first == second if part.traits.is_ordered else set(first) == set(second)
    return len(set(map(normalize_answer, texts))) == 1
