"""Moodle XML, with a category of variants for each exercise."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice
from math import lcm

from markupsafe import Markup
from msgspec import Struct

from quizgen.model.blocks import Inline
from quizgen.model.rules import Anything
from quizgen.model.views import PartView, Question
from quizgen.rendering.formats import OutputFile, RenderJob
from quizgen.rendering.lms.answers import (
    MarkedRange,
    build_choice_list,
    build_ranges,
    format_decimal,
    get_open_end_offset,
)
from quizgen.rendering.lms.questions import (
    MathJaxPrinter,
    PlatformItem,
    PlatformRenderer,
    Pool,
    escape_plain_text,
)
from quizgen.rendering.output import GroupedSpool, Output
from quizgen.rendering.templating import mark_safe

MAX_FILE_BYTES = 2_000_000  # PHP's default upload_max_filesize is 2 MiB
_MAX_TITLE_LENGTH = 100  # of the 255 characters that Moodle stores for a category
_PROLOGUE = b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
_EPILOGUE = b"</quiz>\n"
# Moodle refuses a whole file that has a fraction other than these.
_ALLOWED_FRACTIONS = sorted(
    {count / total for total in (5, 6, 4, 10) for count in range(total + 1)}
    | {1 / total for total in (7, 8, 9, 20)}
)
# A gap's text is decoded once as HTML, and then `\}` and `\#` lose their backslash.
_GAP_ESCAPES = str.maketrans({"&": "&amp;", "}": "&#125;", "#": "&#35;", "~": "&#126;"})
_DROPPED_BACKSLASH = re.compile(r"\\(?=[}#])")
# Braces would open a cloze gap, and the rest would become emoticons: `(n)`, `:-P`.
_SPECIAL = re.compile(r"[{})]|:(?=\S)|(?<=[8;|])-")
_GAP_IN_MATHS = re.compile(r"(?<=[{0-9]):")


class MoodleAnswer(Struct, frozen=True, gc=False):
    text: str  # HTML, or a number that has a `tolerance`, or `*` for any number
    score: float
    feedback: Inline
    tolerance: str = "0"


@lru_cache(maxsize=64)
def round_to_allowed_fraction(score: float) -> float:
    nearest = min(_ALLOWED_FRACTIONS, key=lambda fraction: abs(fraction - score))
    return nearest if 0 < score < 1 else score


@lru_cache(maxsize=64)
def format_percentage(score: float) -> str:
    return f"{100 * score:.7g}"


def build_numerical_answers(view: PartView) -> Iterator[MoodleAnswer]:
    """Yield the answers in order. Moodle displays the first, so that is centred on the key."""
    rules = list(view.build_rules(pairs=False))
    ranges = build_ranges(rules, view.part.places)
    assert view.part.answer
    key = Decimal(key_text := view.part.answer.rounded)
    if span := next((span for span in ranges if span.low <= key <= span.high), None):
        below, above = key - span.low, span.high - key
        tolerance = format_decimal(min(below, above))
        yield MoodleAnswer(key_text, span.rule.score, span.rule.feedback, tolerance)
        if abs(below - above) <= get_open_end_offset(span.high):  # only the closed end remains
            end = span.low if below > above else span.high
            ranges[ranges.index(span)] = MarkedRange(end, end, span.rule)
    for span in ranges:
        centre = format_decimal((span.low + span.high) / 2)
        tolerance = format_decimal((span.high - span.low) / 2)
        yield MoodleAnswer(centre, span.rule.score, span.rule.feedback, tolerance)
    last = rules[-1]
    yield MoodleAnswer("*", 0, last.feedback if isinstance(last.condition, Anything) else "")


def _escape_gap_text(html: str) -> str:
    return _DROPPED_BACKSLASH.sub(r"\\\\", html).translate(_GAP_ESCAPES).replace("\\&", "&#92;&")


class MoodlePrinter(MathJaxPrinter):
    PICTURE_URL = "@@PLUGINFILE@@/{}.svg"
    TABLE_START = (
        '<div class="table-responsive"><table class="table table-sm table-bordered w-auto">'
    )
    RIGHT_ALIGNMENT = 'style="text-align:right"'

    def escape_attribute(self, text: str) -> str:
        return _SPECIAL.sub(lambda match: f"&#{ord(match[0])};", super().escape_attribute(text))

    def render_math(self, source: str, display: bool) -> str:
        source = _GAP_IN_MATHS.sub(" :", source) if ":" in source else source
        return super().render_math(source, display)


class MoodleRenderer(PlatformRenderer[MoodlePrinter]):
    PRINTER = MoodlePrinter

    def render_category(self, pool: Pool) -> bytes:
        """Render a category. Moodle strips tags from its name, and reads `//` as a slash in it."""
        names = [f"{self.job.settings.title[:_MAX_TITLE_LENGTH]} ({self.job.set_id})", pool.title]
        path = "/".join(name.replace("<", "&lt;").strip("/").replace("/", "//") for name in names)
        return self.render_template("moodle/category.xml", path=escape_plain_text(path))

    def render_items(self, question: Question) -> Iterator[PlatformItem]:
        """Yield the marked parts together, then each open part, which a cloze cannot contain."""
        pool = Pool(question.exercise)
        if marked := [view for view in question.parts if not view.part.traits.is_manual]:
            yield self._render_item(pool, question, question.id, marked)
        essays = (view for view in question.parts if view.part.traits.is_manual)
        for number, view in enumerate(essays, 1):
            if len(question.parts) > 1:
                self.note_keys.add("essay-apart")
                pool = Pool(f"{question.exercise} (essay {number})")
            yield self._render_item(pool, question, view.part.id, [view])

    def _render_item(
        self, pool: Pool, question: Question, name: str, views: Sequence[PartView]
    ) -> PlatformItem:
        text, view = self.render_stem(question, name), views[0]
        answers: list[MoodleAnswer] = []
        field_type, points = "", sum(each.part.points for each in views)
        if len(views) > 1:
            form = "cloze"
            text += "".join(map(self._render_gap, views, self._compute_weights(views), strict=True))
            if any(each.part.traits.is_numeric for each in views):
                text += self.render_paragraph(self.catalog("platforms.points"))
        elif view.part.traits.is_manual:
            form = "essay"
            text += self.render_prerequisites(question, view) + self.render_prompt(view)
        else:
            prompt, field_type, answers = self._render_field(view, "platforms.point")
            form = "numerical" if field_type == "NUMERICAL" else "multichoice"
            text += prompt
        text_files, answer_values = self._take_files(), []
        for answer in answers:
            score = round_to_allowed_fraction(answer.score)
            if abs(score - answer.score) > 1e-6:
                self.note_keys.add("credit")
            escaped = map(mark_safe, (format_percentage(score), answer.text, answer.tolerance))
            answer_values.append((*escaped, answer.feedback))
        xml = self.render_template(
            "moodle/question.xml",
            form=mark_safe(form),
            name=escape_plain_text(f"{name} {question.exercise}"),
            points=mark_safe(f"{points:g}"),
            text=mark_safe(text),
            text_files=text_files,
            solution=self.render_solution(question, views),
            solution_files=self._take_files(),
            several=field_type == "MR",
            model_answer=view.answer,
            answers=answer_values,
        )
        return PlatformItem(pool, name, xml, points, {}, {})

    def _render_field(self, view: PartView, number_key: str) -> tuple[str, str, list[MoodleAnswer]]:
        """Return a part's prompt, its type in cloze syntax, and its answers.

        `number_key` is the key of the instruction for a number. Correct checkboxes share the mark,
        and one wrong checkbox loses all of it.
        """
        if view.part.traits.is_numeric:
            return (
                self.render_prompt(view, number_key),
                "NUMERICAL",
                [*build_numerical_answers(view)],
            )
        choices, answers = build_choice_list(view), []
        self.note_keys |= choices.note_keys
        for text, is_correct, score, feedback in choices.entries:
            if choices.is_multiple:
                score = 1 / sum(entry.right for entry in choices.entries) if is_correct else -1
            answers.append(MoodleAnswer(self.printer.render_option(text), score, feedback))
        field_type = "MR" if choices.is_multiple else "MCV"
        return self.render_prompt(view, choices.instruction_key), field_type, answers

    def _render_gap(self, view: PartView, weight: int) -> str:
        """Render a part of a cloze question: its prompt, and a gap of `weight` marks."""
        prompt, field_type, answers = self._render_field(view, "")
        alternatives = []
        for answer in answers:
            score = "=" if answer.score == 1 else f"%{format_percentage(answer.score)}%"
            has_tolerance = field_type == "NUMERICAL" and answer.text != "*"
            text = f"{answer.text}:{answer.tolerance}" if has_tolerance else str(answer.text)
            feedback = _escape_gap_text(self.printer.render_inline(answer.feedback))
            alternatives.append(score + _escape_gap_text(text) + (feedback and f"#{feedback}"))
        return f'{prompt}<div class="mb-3">{{{weight}:{field_type}:{"~".join(alternatives)}}}</div>'

    def _compute_weights(self, views: Sequence[PartView]) -> list[int]:
        """Return integers in the proportion of the parts' points."""
        points = [Fraction(view.part.points).limit_denominator(100) for view in views]
        scale = lcm(*(fraction.denominator for fraction in points))
        if scale > 1:
            self.note_keys.add("weights")
        return [int(fraction * scale) for fraction in points]

    def _take_files(self) -> list[tuple[Markup, Markup]]:
        return [
            (mark_safe(name), mark_safe(b64encode(svg.encode()).decode()))
            for name, svg in self.printer.take_pictures().items()
        ]


def write_set(job: RenderJob, output: Output) -> list[OutputFile]:
    """Write `moodle.xml` or, above MAX_FILE_BYTES, `moodle-1.xml`, `moodle-2.xml` and so on."""
    renderer, names = MoodleRenderer(job), []
    with output.open_scratch() as scratch:
        spool = GroupedSpool[Pool](scratch)
        for item in renderer.iter_items():
            spool.add_content(item.pool, item.xml)
        documents = _build_documents(
            (renderer.render_category(pool), spool.read_group(pool)) for pool in spool.groups
        )
        head = list(islice(documents, 2))
        for number, document in enumerate(chain(head, documents), 1):
            names.append(f"moodle-{number}.xml" if len(head) > 1 else "moodle.xml")
            output.write_file(names[-1], document)
            if number > 1:
                renderer.note_keys.add("several-files")
            if len(document) > MAX_FILE_BYTES:
                renderer.note_keys.add("oversized")
    return renderer.describe_files("moodle", names)


def _build_documents(pools: Iterable[tuple[bytes, Iterable[bytes]]]) -> Iterator[bytes]:
    """Pack each pool's category element and questions into XML documents of limited size.

    A pool that continues in the next document repeats its category, so the documents can be
    imported in any order. A question larger than MAX_FILE_BYTES gets a separate document.
    """
    capacity = MAX_FILE_BYTES - len(_PROLOGUE) - len(_EPILOGUE)
    body = bytearray()
    for category, questions in pools:
        pending_category = category
        for question in questions:
            if body and len(body) + len(pending_category) + len(question) > capacity:
                yield _PROLOGUE + body + _EPILOGUE
                body.clear()
                pending_category = category
            body += pending_category + question
            pending_category = b""
    yield _PROLOGUE + body + _EPILOGUE
