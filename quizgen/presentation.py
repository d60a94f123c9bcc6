"""Convert stored problems and versions to views that any format can print."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from quizgen.kinds.kind import Choice, Exercise
from quizgen.marking.answer_types import (
    build_acceptance_test,
    build_rules,
    explain_unreadable,
    get_written_places,
)
from quizgen.marking.carry_forward import build_carry
from quizgen.marking.notation import find_notation
from quizgen.maths.rounding import format_fixed, format_trimmed
from quizgen.model.blocks import Block, Inline, Num, Step, Table, Text
from quizgen.model.rules import AnswerValue
from quizgen.model.stored import Option, Part, Problem, Version
from quizgen.model.views import CommonWrongAnswer, Example, OptionView, Paper, PartView, Question
from quizgen.text.catalog import MessageCatalog, join_inlines

MAX_WRONG_ANSWERS = 3
MAX_PITFALLS = 7
_MIN_OPEN_SPACE = 5  # lines


def _format_answer(part: Part, answer: AnswerValue) -> Inline:
    if isinstance(answer, tuple):
        return join_inlines(answer, ", ")
    places = part.places if part.intervals else get_written_places(part, answer)
    is_trimmed = part.intervals or places != part.places
    return Num(format_trimmed(answer, places) if is_trimmed else format_fixed(answer, places))


def iter_wrong_answers(
    exercise: Exercise, data: Any, problem: Problem, part: Part
) -> Iterator[tuple[str, Inline]]:
    """Yield mistake ids with the distinct wrong answers that they give, likeliest first."""
    is_accepted = build_acceptance_test(exercise, data, problem, part)
    seen: set[object] = {part.answer.rounded} if part.answer else set()
    for (mistake, *_), answer in exercise.slips(data, part):
        text = _format_answer(part, answer)
        if text not in seen and mistake not in seen and not is_accepted(answer):
            seen |= {text, mistake}
            yield mistake, text


def _list_wrong_answers(
    exercise: Exercise, data: Any, problem: Problem, part: Part
) -> list[CommonWrongAnswer]:
    answers = islice(iter_wrong_answers(exercise, data, problem, part), MAX_WRONG_ANSWERS)
    return [CommonWrongAnswer(text, exercise.mistake_name(mistake)) for mistake, text in answers]


def _list_wrong_options(part: Part, views: Sequence[OptionView]) -> list[CommonWrongAnswer]:
    """Return single mistakes, then pairs of mistakes, then fillers."""
    wrong = [pair for pair in zip(part.options, views, strict=True) if not pair[0].correct]
    wrong.sort(key=lambda pair: len(pair[0].mistakes) or math.inf)
    return [CommonWrongAnswer(f"({v.label})", v.reveals) for _, v in wrong[:MAX_WRONG_ANSWERS]]


def _build_option_view(
    exercise: Exercise, part: Part, option: Option, choice: Choice | None
) -> OptionView:
    text: Inline = option.text
    if choice:
        text = choice.text
    elif part.answer and not option.ref:
        text = Num(option.text)
    reveals: Inline = ""
    if names := list(map(exercise.mistake_name, option.mistakes)):
        reveals = names[0] if len(names) == 1 else join_inlines(names, " + ")
    elif not option.correct:
        reveals = (choice and choice.feedback) or exercise.say("common.filler")
    return OptionView(option.label, text, option.correct, reveals)


def _build_part_view(
    exercise: Exercise, data: Any, problem: Problem, part: Part, prompt: Inline | None
) -> PartView:
    options: list[OptionView] = []
    answer: Inline
    if part.options:
        choices = {c.id: c for c in exercise.get_choices(data, part)} if part.options[0].ref else {}
        options = [_build_option_view(exercise, part, o, choices.get(o.ref)) for o in part.options]
        answer = join_inlines([(f"({o.label}) ", o.text) for o in options if o.correct], "; ")
        list_wrong_answers = partial(_list_wrong_options, part, options)
    else:
        answer = exercise.answer(data, part)
        list_wrong_answers = partial(_list_wrong_answers, exercise, data, problem, part)
    return PartView(
        part=part,
        letter=part.id.removeprefix(problem.id),
        prompt=prompt or exercise.prompt(data, part),
        instruction=exercise.get_instruction(data, part),
        options=options,
        answer=answer,
        list_wrong_answers=list_wrong_answers,
        build_rules=partial(build_rules, exercise, problem, part),
        get_mistake_name=exercise.mistake_name,
        find_notation=partial(find_notation, exercise, data, problem, part),
        tabulate_carry=partial(build_carry, exercise, data, problem, part),
        explain_unreadable=partial(explain_unreadable, part, exercise.say),
    )


def build_question(exercise: Exercise, problem: Problem, *, with_solution: bool = True) -> Question:
    """Return the view of `problem`. `with_solution=False` is faster, and leaves `steps` empty.

    An author's prompt replaces the prompt of a single part, and precedes several parts.
    """
    data, spec = exercise.load_data(problem), exercise.spec
    blocks, prompt = exercise.question(data), None
    steps = exercise.solution(data, problem.parts) if with_solution else ()
    if spec.prompt and not exercise.renders_prompt:
        prompt = Text(spec.prompt, exercise.get_slot_values(data))
        if len(problem.parts) > 1:
            blocks, prompt = [*blocks, prompt], None
    if spec.comment and with_solution:
        steps = [*steps, Step("", [Text(spec.comment)])]
    min_space = _MIN_OPEN_SPACE if problem.parts[-1].traits.is_manual else 0
    return Question(
        id=problem.id,
        exercise=spec.id,
        title=spec.title or "",
        blocks=blocks,
        parts=[_build_part_view(exercise, data, problem, part, prompt) for part in problem.parts],
        steps=steps,
        space=max(exercise.space, min_space) if spec.space is None else spec.space,
        is_fixed=exercise.is_fixed,
        kind=problem.kind,
    )


def _build_example(question: Question) -> Example:
    prompts = [
        Text("{{ prompt }} {{ how }}", {"prompt": view.prompt, "how": view.instruction})
        for view in question.parts
    ]
    return Example(question.title, [*question.blocks, *prompts], question.steps)


def _build_pitfalls(
    version: Version, exercises: Mapping[str, Exercise], catalog: MessageCatalog
) -> list[Block]:
    """Return a table of the likeliest mistakes, each on the first example that it gets wrong."""
    rows: dict[str, tuple[int, list[Inline]]] = {}
    for number, problem in enumerate(version.examples, 1):
        exercise, part = exercises[problem.exercise], problem.parts[-1]
        if part.answer:
            answers = iter_wrong_answers(exercise, exercise.load_data(problem), problem, part)
            for rank, (mistake, text) in enumerate(answers):
                row = [exercise.mistake_name(mistake), number, text, Num(part.answer.rounded)]
                rows.setdefault(mistake, (rank, row))
    header = [catalog(f"common.pitfalls.{key}") for key in ("mistake", "example", "gives", "right")]
    likeliest = sorted(rows.values(), key=lambda entry: entry[0])[:MAX_PITFALLS]
    return [Table(header, [row for _, row in likeliest])] if rows else []


def build_paper(
    version: Version, exercises: Mapping[str, Exercise], catalog: MessageCatalog
) -> Paper:
    """Return the view of `version`. `exercises` is keyed by exercise id."""
    questions = [build_question(exercises[p.exercise], p) for p in version.problems]
    examples = [_build_example(build_question(exercises[p.exercise], p)) for p in version.examples]
    pitfalls = _build_pitfalls(version, exercises, catalog) if examples else []
    return Paper(version.name, version.student, questions, examples, pitfalls)
