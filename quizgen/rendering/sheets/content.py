"""The values that sheet templates are given, each rendered once however many sheets show it.

Custom templates rely on the field names. `RenderedProblem` and `RenderedPart` hold no answer, so no
template can put one in the students' copy.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from math import ceil

from markupsafe import Markup
from msgspec import Struct

from quizgen.model.blocks import Block, Inline, Num, Step, Text
from quizgen.model.views import Example, PartView, Question
from quizgen.rendering.blocks import BlockPrinter
from quizgen.rendering.templating import mark_safe
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

_EMPTY = Markup()
_MAX_INLINE_OPTION_LENGTH = 14  # characters; such options stand side by side
_MIN_WORKING_LINES = 2  # the height of the answer box
_MIN_ESSAY_LINES = 3
_MAX_WRONG_ANSWERS = 3
_ANSWER_BOXES = {"open": "lines", "names": "long", "order": "long"}


class RenderedPart(Struct, gc=False):
    id: str
    letter: str
    prompt: Markup
    instruction: Markup
    points: Markup
    options: list[tuple[str, Markup]]  # label, text
    in_a_row: bool
    box: str  # short, long or lines
    room: int  # lines


class RenderedProblem(Struct, gc=False):
    """`lead` is a last paragraph that the only part's prompt continues. `body` comes before it."""

    id: str
    title: str
    points: Markup
    body: Markup
    lead: Markup
    instruction: Markup  # shared by all of several parts, which then do not repeat it
    parts: list[RenderedPart]


class RenderedAnswer(Struct, gc=False):
    id: str
    letter: str
    text: Markup
    points: float
    likely: list[tuple[Markup, Markup]]  # answer, meaning
    options: list[tuple[str, Markup, bool, Markup]]  # label, text, correct, what it reveals


class RenderedStep(Struct, gc=False):
    label: Markup  # empty if the step has no title, or is the only one that has
    title: Markup
    body: Markup


class RenderedSolution(Struct, gc=False):
    problem: RenderedProblem
    steps: list[RenderedStep]
    answers: list[RenderedAnswer]


class RenderedExample(Struct, gc=False):
    label: Markup
    title: str
    body: Markup
    steps: list[RenderedStep]


def find_shared_instruction(questions: Sequence[Question]) -> tuple[Inline, bool]:
    """Return the commonest rounding instruction, and whether every numeric part has it."""
    views = (view for question in questions for view in question.parts)
    instructions = [view.instruction for view in views if _has_rounding_instruction(view)]
    counts = Counter(map(render_plain, instructions))
    commonest = max(instructions, key=lambda each: counts[render_plain(each)], default="")
    return commonest, len(counts) <= 1


def _is_short_option(text: Inline) -> bool:
    return len(text if type(text) is Num else render_plain(text)) <= _MAX_INLINE_OPTION_LENGTH


def _has_rounding_instruction(view: PartView) -> bool:
    is_numeric = view.part.type == "number" or view.part.answer is not None  # also with options
    return is_numeric and bool(view.instruction)


class ContentRenderer:
    """Converts questions to the values above, with the printer of one format."""

    def __init__(self, printer: BlockPrinter, catalog: MessageCatalog) -> None:
        self._printer = printer
        memoize = lru_cache(1 << 14, typed=True)
        self._render_atom = memoize(self._render_inline)
        self._render_source = memoize(lambda source: self._render_inline(Text(source)))
        self._render_label = memoize(lambda key, n: self._render_inline(catalog(key, n=n)))
        self._render_points = memoize(
            lambda n: self._render_inline(catalog.count("sheet.points", n, n=Num(f"{n:g}")))
        )

    def _render_inline(self, value: Inline) -> Markup:
        return mark_safe(self._printer.render_inline(value))

    def _render_blocks(self, blocks: Sequence[Block]) -> Markup:
        return mark_safe(self._printer.render_blocks(blocks))

    def render_text(self, value: Inline) -> Markup:
        """Render `value`, from a cache if it is a label, a number or a text without slots."""
        if type(value) is Text:
            return self._render_inline(value) if value.values else self._render_source(value.source)
        return self._render_inline(value) if type(value) is tuple else self._render_atom(value)

    def render_problem(self, question: Question, instruction: str | None = None) -> RenderedProblem:
        """Render `question` for a worksheet, or for a numbered list headed by `instruction`."""
        blocks, lead, views = question.blocks, _EMPTY, question.parts
        is_run_in = instruction is not None and len(views) == 1
        if is_run_in and blocks and isinstance(last := blocks[-1], Text):
            blocks, lead = blocks[:-1], self.render_text(last)
        line_count = ceil(question.space / max(1, len(views)))
        parts = [self._render_part(view, line_count, instruction) for view in views]
        shared = _EMPTY
        if len(parts) > 1 and len({part.instruction for part in parts}) == 1:
            shared = parts[0].instruction
            for part in parts:
                part.instruction = _EMPTY
        points, body = self._render_points(question.points), self._render_blocks(blocks)
        return RenderedProblem(question.id, question.title, points, body, lead, shared, parts)

    def _render_part(self, view: PartView, line_count: int, omitted: str | None) -> RenderedPart:
        """Render a part, without its rounding instruction if that is the plain text `omitted`."""
        part, instruction = view.part, view.instruction
        if omitted and _has_rounding_instruction(view) and render_plain(instruction) == omitted:
            instruction = ""
        return RenderedPart(
            part.id,
            view.letter,
            self.render_text(view.prompt),
            self.render_text(instruction),
            self._render_points(part.points),
            [(option.label, self.render_text(option.text)) for option in view.options],
            bool(view.options) and all(_is_short_option(option.text) for option in view.options),
            _ANSWER_BOXES.get(part.type, "short"),
            max(line_count, _MIN_ESSAY_LINES if part.traits.is_manual else _MIN_WORKING_LINES),
        )

    def render_solution(self, question: Question, problem: RenderedProblem) -> RenderedSolution:
        answers = list(map(self._render_answer, question.parts, problem.parts, strict=True))
        return RenderedSolution(problem, self.render_steps(question.steps), answers)

    def _render_answer(self, view: PartView, part: RenderedPart) -> RenderedAnswer:
        by_meaning: dict[Markup, list[str]] = {}
        for wrong in view.list_wrong_answers()[:_MAX_WRONG_ANSWERS]:
            answers = by_meaning.setdefault(self.render_text(wrong.meaning), [])
            answers.append(self._printer.render_inline(wrong.answer))
        likely = [(mark_safe("; ".join(texts)), meaning) for meaning, texts in by_meaning.items()]
        options = [
            (label, text, option.correct, self.render_text(option.reveals))
            for (label, text), option in zip(part.options, view.options, strict=True)
        ]
        answer = self.render_text(view.answer)
        return RenderedAnswer(part.id, part.letter, answer, view.part.points, likely, options)

    def render_steps(self, steps: Sequence[Step]) -> list[RenderedStep]:
        numbers, is_numbered = count(1), sum(1 for step in steps if step.title) > 1
        return [
            RenderedStep(
                self._render_label("sheet.step", next(numbers))
                if is_numbered and step.title
                else _EMPTY,
                self.render_text(step.title),
                self._render_blocks(step.blocks),
            )
            for step in steps
        ]

    def render_examples(self, examples: Sequence[Example]) -> list[RenderedExample]:
        return [
            RenderedExample(
                self._render_label("sheet.example", number),
                example.title,
                self._render_blocks(example.blocks),
                self.render_steps(example.steps),
            )
            for number, example in enumerate(examples, 1)
        ]
