"""A practice session or a mock exam in the terminal."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from quizgen.drill.pacing import (
    MINUTES_PER_PART,
    build_hints,
    get_exercise_title,
    split_into_stages,
)
from quizgen.drill.problems import DrillProblem, ProblemSource
from quizgen.drill.terminal import PracticeProgress, Prompter, QuitRequested, parse_command
from quizgen.kinds.kind import Exercise
from quizgen.marking.marker import mark_problem, parse_response
from quizgen.maths.rounding import format_trimmed
from quizgen.model.blocks import Num
from quizgen.model.rules import Mark
from quizgen.model.views import PartView


@dataclass
class _Attempt:
    item: DrillProblem
    revealed_stages: set[int] = field(default_factory=set)
    reminded_parts: set[int] = field(default_factory=set)
    mistakes: list[str] = field(default_factory=list)
    is_unaided: bool = True  # free of errors and hints


class PracticeSession:
    """Asks problems one at a time, with immediate marks and hints."""

    def __init__(
        self, exercises: Sequence[Exercise], source: ProblemSource, prompter: Prompter
    ) -> None:
        self._exercises, self._source, self._prompter = list(exercises), source, prompter
        self._terminal, self._catalog = prompter.terminal, prompter.catalog
        self._progress = PracticeProgress()

    def run_drill(self, count: int | None) -> PracticeProgress:
        """Ask `count` problems, or continue until the student quits."""
        self._prompter.show_message("commands", "aside")
        item, number = self._source.sample_problem(self._exercises[0]), 1
        with suppress(QuitRequested):
            while True:
                self._prompter.show_problem(number, item, get_exercise_title(item.question))
                attempt = _Attempt(item)
                is_finished = self._run_attempt(attempt)
                if number == count:
                    break
                repeat_exercise = is_finished and self._prompt_repeat(attempt)
                item, number = self._select_next(attempt, repeat_exercise), number + 1
        self._terminal.print_heading(self._catalog("practice.summary"))
        self._prompter.show_progress(self._progress)
        return self._progress

    def _run_attempt(self, attempt: _Attempt) -> bool:
        """Return whether the problem was finished. An error or a hint is recorded either way."""
        is_finished = False
        try:
            part_indices = range(len(attempt.item.question.parts))
            is_finished = all(self._run_part(attempt, index) for index in part_indices)
        finally:
            if is_finished or not attempt.is_unaided:
                self._progress.record_attempt(attempt.item, attempt.is_unaided, attempt.mistakes)
        return is_finished

    def _run_part(self, attempt: _Attempt, part_index: int) -> bool:
        """Prompt until the part is correct or its answer is shown. Return False if skipped."""
        view = attempt.item.question.parts[part_index]
        self._prompter.prompt_part(view)
        while True:
            response_text = self._prompter.read_response(view=view)
            command = parse_command(response_text, view)
            if command == "skip":
                return False
            if command == "progress":
                self._prompter.show_progress(self._progress)
            elif command in ("help", "?") or not response_text:
                self._prompter.show_message("commands", "aside")
            elif command in ("hint", "show"):
                if command == "show" or self._show_hint(attempt, part_index):
                    attempt.is_unaided = False
                    self._prompter.show_answer(view)
                    return True
            elif self._mark_response(attempt, view, response_text):
                return True

    def _show_hint(self, attempt: _Attempt, part_index: int) -> bool:
        """Show the part's next hint, and return whether it gave the answer."""
        question = attempt.item.question
        reminder, stages = build_hints(question, self._catalog)[part_index]
        if reminder and part_index not in attempt.reminded_parts:
            self._terminal.print_line(reminder)
            attempt.reminded_parts.add(part_index)
            attempt.is_unaided = False
            return False
        remaining = [index for index in stages.indexes if index not in attempt.revealed_stages]
        if not remaining:
            self._prompter.show_message("no_steps")
            return False
        self._prompter.show_steps(split_into_stages(question)[remaining[0]])
        attempt.revealed_stages.add(remaining[0])
        attempt.is_unaided = False
        return stages.ends_with_answer and len(remaining) == 1

    def _mark_response(self, attempt: _Attempt, view: PartView, response_text: str) -> bool:
        """Show the response's mark, and return whether the part is finished."""
        item, part = attempt.item, view.part
        if part.traits.is_manual:
            attempt.is_unaided &= self._prompter.prompt_self_assessment(view)
            return True
        # The student has seen the earlier keys, so no earlier error is carried forward.
        mark = mark_problem(item.exercise, item.problem, {part.id: response_text})[part.id]
        self._prompter.show_mark(view, mark)
        if mark.verdict not in ("correct", "unreadable"):
            attempt.is_unaided = False
            self._prompter.show_message("retry", "aside")
        attempt.mistakes += mark.mistakes
        return mark.verdict == "correct"

    def _prompt_repeat(self, attempt: _Attempt) -> bool:
        """Return whether the student asks for another problem of the same exercise."""
        self._terminal.print_line()
        while True:
            self._prompter.show_message("after", "aside")
            command = parse_command(self._prompter.read_response())
            if command in ("", "next", "skip", "another"):
                return command == "another"
            if command in ("solution", "show", "hint"):
                self._prompter.show_steps(attempt.item.question.steps)
                self._terminal.print_line()
            elif command == "progress":
                self._prompter.show_progress(self._progress)

    def _select_next(self, attempt: _Attempt, repeat_exercise: bool) -> DrillProblem:
        """Return a problem that exposes the latest mistake, or one of an unmastered exercise."""
        previous, exercises = attempt.item, self._exercises
        index = exercises.index(previous.exercise)
        others = [] if repeat_exercise else exercises[index + 1 :] + exercises[:index]
        for mistake in dict.fromkeys(reversed(attempt.mistakes)):
            candidates = [previous.exercise, *others]
            if item := self._source.sample_for_mistake(candidates, mistake, previous):
                return item
        rotation = [*others, previous.exercise]
        unmastered = [each for each in rotation if not self._progress.is_mastered(each.spec.id)]
        return self._source.sample_problem((unmastered or rotation)[0])


class MockExam:
    """Asks all of `items` against a time limit, and marks them at the end."""

    def __init__(
        self,
        items: Sequence[DrillProblem],
        prompter: Prompter,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._items, self._prompter, self._clock = items, prompter, clock
        self._terminal, self._catalog = prompter.terminal, prompter.catalog
        self._responses: list[dict[str, str]] = [{} for _ in items]  # by part id
        self._reached_count = 0
        self._progress = PracticeProgress()

    def run_exam(self, minutes: float | None) -> PracticeProgress:
        items, prompter = self._items, self._prompter
        minutes = minutes or MINUTES_PER_PART * sum(len(item.question.parts) for item in items)
        duration = Num(format_trimmed(float(minutes)))
        prompter.show_message("exam_start", n=Num(str(len(items))), minutes=duration)
        prompter.show_message("exam_commands", "aside")
        deadline = self._clock() + 60 * minutes
        with suppress(QuitRequested):
            self._prompt_unanswered(deadline)
            if any(map(self._list_unanswered, range(len(items)))):
                self._terminal.print_line()
                prompter.show_message("skipped", "heading")
                self._prompt_unanswered(deadline)
        earned = sum(map(self._show_marks, range(self._reached_count)))
        available = sum(item.question.points for item in items)
        score, total = (Num(format_trimmed(float(points), 2)) for points in (earned, available))
        self._terminal.print_heading(self._catalog("practice.live.score", n=score, total=total))
        if unreached_count := len(items) - self._reached_count:
            prompter.show_message("not_reached", n=unreached_count)
        prompter.show_progress(self._progress)
        return self._progress

    def _list_unanswered(self, index: int) -> list[PartView]:
        views = self._items[index].question.parts
        return [view for view in views if view.part.id not in self._responses[index]]

    def _prompt_unanswered(self, deadline: float) -> None:
        for index, item in enumerate(self._items):
            if views := self._list_unanswered(index):
                self._reached_count = max(self._reached_count, index + 1)
                self._prompter.show_problem(index + 1, item)
            for view in views:
                self._prompter.prompt_part(view)
                if (response_text := self._read_response(item, view, deadline)) is not None:
                    self._responses[index][view.part.id] = response_text

    def _read_response(self, item: DrillProblem, view: PartView, deadline: float) -> str | None:
        """Return a readable response, or None if the part is skipped.

        An unreadable response is reported at once, since that reveals nothing about the key.
        """
        while True:
            minutes, seconds = divmod(max(0, math.ceil(deadline - self._clock())), 60)
            prompt = self._catalog("practice.live.time_left", time=f"{minutes}:{seconds:02}")
            response_text = self._prompter.read_response(prompt, view)
            if self._clock() > deadline:
                self._prompter.show_message("too_late")
                raise QuitRequested
            command = parse_command(response_text, view)
            if command == "skip":
                return None
            if not response_text or command in ("help", "?", "hint", "show", "progress"):
                self._prompter.show_message("exam_commands", "aside")
            elif parse_response(item.exercise, item.problem, view.part, response_text) is None:
                self._terminal.print_line(view.explain_unreadable())
            else:
                return response_text

    def _show_marks(self, index: int) -> float:
        """Show a problem's marks and return its points. Errors are carried forward, as on paper."""
        item, responses, prompter = self._items[index], self._responses[index], self._prompter
        marks = mark_problem(item.exercise, item.problem, responses)
        self._terminal.print_heading(self._catalog("practice.terminal.marks", n=index + 1))
        self._terminal.print_blocks(item.question.blocks)
        for view in item.question.parts:
            prompter.show_part(view)
            if (mark := marks.get(view.part.id)) is None:
                self._terminal.print_line(self._catalog("practice.live.verdict.blank"))
                prompter.show_answer(view)
                continue
            prompter.show_message("you_answered", typed=responses[view.part.id])
            if view.part.traits.is_manual:
                marks[view.part.id] = Mark("wrong", 0, "")
                with suppress(QuitRequested):
                    if prompter.prompt_self_assessment(view):
                        marks[view.part.id] = Mark("correct", 1, "")
            else:
                prompter.show_mark(view, mark)
                if mark.verdict != "correct" or mark.carried:
                    prompter.show_answer(view)
        parts = item.problem.parts
        is_correct = sum(mark.verdict == "correct" for mark in marks.values()) == len(parts)
        if marks:
            mistakes = [mistake for mark in marks.values() for mistake in mark.mistakes]
            self._progress.record_attempt(item, is_correct, mistakes)
        prompter.show_steps(() if is_correct else item.question.steps)
        return sum(part.points * marks[part.id].score for part in parts if part.id in marks)
