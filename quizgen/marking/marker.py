"""Mark a problem, given all of a student's responses to it."""

import re
from collections.abc import Iterable, Mapping

from quizgen.kinds.kind import Markable
from quizgen.marking.answer_types import build_rules, explain_unreadable, parse_answer
from quizgen.marking.carry_forward import EarlierAnswer, get_option_value
from quizgen.marking.notation import find_notation
from quizgen.maths.rounding import format_trimmed
from quizgen.model.blocks import Inline, Num
from quizgen.model.rules import (
    AnswerValue,
    Mark,
    ParsedAnswer,
    ParsedNumber,
    Rule,
    find_matching_rules,
)
from quizgen.model.stored import Part, Problem
from quizgen.text.catalog import MessageCatalog, join_inlines

SHORT_PLACES = 2  # a number with no more places often matches a mistake by chance
_BARE_ANSWER = re.compile(r"[-+0-9.,/ ]*|[A-Za-z]")  # a number without a unit, or an option label


def apply_rules(
    rules: Iterable[Rule], answer: ParsedAnswer, response_text: str, catalog: MessageCatalog
) -> Mark:
    """Return the mark that `rules` give to `answer`, which was parsed from `response_text`."""
    matching_rules = first, *others = find_matching_rules(rules, answer)
    feedback: list[Inline] = [first.feedback]
    feedback += [catalog("marking.either", slip=rule.feedback) for rule in others]
    if isinstance(answer, ParsedNumber):
        if first.mistakes and answer.places <= SHORT_PLACES:
            feedback[0] = catalog("marking.looks-like", slip=first.feedback)
        if answer.is_ambiguous:
            value = Num(format_trimmed(answer.value))
            feedback.append(catalog("marking.read-as", typed=response_text.strip(), value=value))
    mistakes = tuple(mistake for rule in matching_rules for mistake in rule.mistakes)
    return Mark(first.verdict, first.score, join_inlines(feedback, " "), mistakes, first.carried)


def parse_response(
    exercise: Markable, problem: Problem, part: Part, response_text: str
) -> ParsedAnswer | None:
    """Parse `response_text` in the notation of the printed question. None means unreadable."""
    if not part.answer or _BARE_ANSWER.fullmatch(response_text):  # avoids rendering the question
        return parse_answer(part, response_text)
    notation = find_notation(exercise, exercise.load_data(problem), problem, part)
    return parse_answer(part, response_text, notation)


def _get_value(part: Part, answer: ParsedAnswer) -> AnswerValue:
    if isinstance(answer, ParsedNumber):
        return answer.value
    selected = [option for option in part.options if option.label in answer]
    return get_option_value(part, selected[0]) if len(selected) == 1 else answer


def _is_constant(problem: Problem, part: Part, values: Mapping[str, AnswerValue]) -> bool:
    """Return whether `part` and all other parts of its type, number or not, have one answer."""
    similar = [values.get(p.id) for p in problem.parts if bool(p.answer) == bool(part.answer)]
    return len(similar) > 1 and len(set(similar)) == 1


def mark_problem(
    exercise: Markable, problem: Problem, responses: Mapping[str, str]
) -> dict[str, Mark]:
    """Return a mark for each part that has a response. Both are keyed by the part's id.

    A later part that follows from the student's earlier answers earns carried credit, unless every
    part has the same answer.
    """
    parts = [part for part in problem.parts if part.id in responses]
    answers = {p.id: parse_response(exercise, problem, p, responses[p.id]) for p in parts}
    values = {p.id: _get_value(p, answer) for p in parts if (answer := answers[p.id]) is not None}
    marks = {}
    earlier_answers: dict[str, EarlierAnswer] = {}
    for part in parts:
        if (answer := answers[part.id]) is None:
            marks[part.id] = Mark("unreadable", 0, explain_unreadable(part, exercise.say))
            continue
        near = answer.value if isinstance(answer, ParsedNumber) else None
        sources = {} if _is_constant(problem, part, values) else earlier_answers
        rules = build_rules(exercise, problem, part, sources, near)
        mark = marks[part.id] = apply_rules(rules, answer, responses[part.id], exercise.say)
        is_correct = mark.verdict == "correct"
        earlier_answers[part.ref] = EarlierAnswer(
            values[part.id], is_correct and not mark.carried, is_correct or bool(mark.mistakes)
        )
    return marks
