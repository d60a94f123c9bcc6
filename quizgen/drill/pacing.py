"""The hints, mastery rule and choice of problems that the practice page and the terminal share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from quizgen.marking.numbers import parse_decimal
from quizgen.maths.rounding import format_fixed, round_to_scaled_int
from quizgen.model.blocks import Inline, Step, Text
from quizgen.model.rules import (
    Includes,
    Named,
    Ordered,
    ParsedAnswer,
    ParsedNumber,
    Rounded,
    Rule,
    find_matching_rules,
)
from quizgen.model.stored import Part
from quizgen.model.views import Question
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import PlainPrinter

MASTERY_STREAK = 3  # consecutive problems that are correct first time
MINUTES_PER_PART = 3  # in a mock exam
MIN_VISIBLE_DIFFERENCE = 10  # in units of the last decimal place
# How well a problem exposes a mistake: its result differs from the key, is far from the key, or is
# far from it and also the result of no other mistake.
DIFFERENT, FAR, UNIQUE = 1, 2, 3


def _get_mistaken_answer(rule: Rule, places: int) -> ParsedAnswer | None:
    """Return the answer of a student who makes the mistake of `rule`."""
    match rule.condition:
        case Rounded(value):
            return parse_decimal(format_fixed(value, places))
        case Named(names):
            return names
        case Includes(name):
            return (name,)
        case Ordered(groups):
            return tuple(name for group in groups for name in group)
    return None


def _iter_exposure_levels(part: Part, part_rules: Iterable[Rule]) -> Iterator[tuple[str, int]]:
    rules = [rule for rule in part_rules if len(rule.mistakes) < 2]
    likeliest = {rule.mistakes: rule for rule in reversed(rules) if rule.mistakes}
    for rule in likeliest.values():  # one mistake may give several answers
        if (answer := _get_mistaken_answer(rule, part.places)) is None:
            continue
        diagnoses = [match.mistakes for match in find_matching_rules(rules, answer)]
        if rule.mistakes not in diagnoses:  # the answer is marked correct, or only imprecise
            continue
        level = FAR if len(diagnoses) > 1 else UNIQUE
        if isinstance(answer, ParsedNumber) and part.answer:
            difference = round_to_scaled_int(answer.value - part.answer.value, part.places)
            level = DIFFERENT if abs(difference) < MIN_VISIBLE_DIFFERENCE else level
        yield rule.mistakes[0], level


def measure_exposure(question: Question, rules: Sequence[Iterable[Rule]] = ()) -> dict[str, int]:
    """Return the exposure level of each mistake that marking would detect in `question`.

    Pass each part's `rules` if they are already built.
    """
    rules = rules or [view.build_rules(pairs=False) for view in question.parts]
    levels: dict[str, int] = {}
    for view, part_rules in zip(question.parts, rules, strict=True):
        for mistake, level in _iter_exposure_levels(view.part, part_rules):
            levels[mistake] = max(level, levels.get(mistake, 0))
    return levels


class _SourcePrinter(PlainPrinter):
    """Leaves maths as LaTeX, which has the same digits and is much faster to print."""

    def render_math(self, source: str, display: bool) -> str:
        return f"{source}\n" if display else source


_SOURCE_PRINTER = _SourcePrinter()


class PartStages(NamedTuple):
    """The indexes of the stages that lead to a part's answer, and whether the last one gives it."""

    indexes: list[int]
    ends_with_answer: bool


class Hints(NamedTuple):
    """A part's hints: the `reminder` of the method, if there is one, then the `stages`."""

    reminder: Inline
    stages: PartStages


def split_into_stages(question: Question) -> list[list[Step]]:
    """Group the solution's steps into stages, each of which is revealed at once.

    An untitled step is a remark, so it joins the preceding step or, at the start, the next one.
    """
    stages: list[list[Step]] = []
    for step in question.steps:
        if not stages or ((step.title or step.part) and any(s.title or s.part for s in stages[-1])):
            stages.append([])
        stages[-1].append(step)
    return [piece for stage in stages for piece in _split_off_opening(stage, len(stages) == 1)]


def _split_off_opening(stage: list[Step], is_only_stage: bool) -> list[list[Step]]:
    """Split a stage that gives an answer after its opening sentence, if that has no decimal."""
    first, *others = stage
    if not (first.part or is_only_stage) or len(first.blocks) < 2:
        return [stage]
    opening, *rest = first.blocks
    text = _SOURCE_PRINTER.render_inline(opening) if isinstance(opening, Text) else ""
    if not re.match(r".*[.:]$", text, re.MULTILINE) or re.search(r"[0-9]\.[0-9]", text):
        return [stage]
    return [[Step(first.title, [opening])], [Step("", rest, first.part), *others]]


def assign_stages(question: Question) -> list[PartStages]:
    """Assign stages to each part, up to the one that answers it.

    Stages that answer other parts are skipped, since a solution need not take the parts in order.
    A part with no stage of its own stops before the stages of later parts.
    """
    refs = [view.part.ref for view in question.parts]
    answered_refs = [max(step.part for step in stage) for stage in split_into_stages(question)]
    stage_count = len(answered_refs)
    assignments = []
    assigned: set[int] = set()
    for part_index, ref in enumerate(refs):
        later_refs = set(refs[part_index + 1 :]) - {""}
        answering = [index for index, other in enumerate(answered_refs) if ref and other == ref]
        later = [index for index, other in enumerate(answered_refs) if other in later_refs]
        is_last_part = part_index == len(refs) - 1
        if answering:
            end = answering[-1] + 1
        else:
            end = stage_count if is_last_part else min(later, default=stage_count - 1)
        indexes = [index for index in range(end) if index not in assigned and index not in later]
        assigned.update(indexes)
        assignments.append(PartStages(indexes, bool(answering) or is_last_part))
    return assignments


def _find_reminder(kind_name: str, part: Part, catalog: MessageCatalog) -> Inline:
    """Return the catalog's reminder for the part's `ref`, else for its `quantity`, else ""."""
    keys = (f"practice.reminders.{kind_name}.{name}" for name in (part.ref, part.quantity))
    return next((catalog(key) for key in keys if catalog.find_message(key)), "")


def build_hints(question: Question, catalog: MessageCatalog) -> list[Hints]:
    """Build each part's hints. A part whose first hint would be its answer gets none."""
    hints = []
    for view, stages in zip(question.parts, assign_stages(question), strict=True):
        reminder = _find_reminder(question.kind, view.part, catalog)
        starts_with_answer = not reminder and stages.ends_with_answer and len(stages.indexes) == 1
        has_stages = stages.indexes and not starts_with_answer
        hints.append(Hints(reminder, stages if has_stages else PartStages([], False)))
    return hints


def get_exercise_title(question: Question) -> str:
    """Return the bank's heading, or else the exercise's id written as words."""
    words = question.exercise.replace("-", " ").replace("_", " ")
    return question.title or words[0].upper() + words[1:]
