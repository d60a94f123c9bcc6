"""The printers and the question text that the exports to all platforms share."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from html import escape
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from quizgen.model.blocks import Inline, Picture, Table, Text
from quizgen.model.labels import QuestionCode
from quizgen.model.views import Paper, PartView, Question
from quizgen.rendering.blocks import split_formula
from quizgen.rendering.formats import OutputFile, RenderJob
from quizgen.rendering.html import HtmlPrinter, render_svg
from quizgen.rendering.lms.answers import get_option_text
from quizgen.rendering.templating import TemplateRenderer, mark_safe
from quizgen.text.catalog import join_inlines
from quizgen.text.printer import render_plain

_WIDTH = re.compile(r' width="(\d+)"')
# MathJax looks for its delimiters within one run of text, so an element between them hides them.
_DELIMITER = re.compile(r"\\|\$(?=\$)")
_TEXT = re.compile(r"\\text\{(?:[^{}\\]|\\.)*\}")
_NOT_IN_TEXT = re.compile(r"(\\[&#%_{}$])")
_BRACES = {r"\{": r"\lbrace ", r"\}": r"\rbrace "}
_LESS_THAN = re.compile("&(?:lt|#60);(?! )")
_HIDDEN_SPACE = '<span style="display:none"> </span>'
_ESCAPED = re.compile(r"\\.")


def escape_plain_text(text: str) -> Markup:
    """Escape `text` for an XML name or attribute, which no platform reads as HTML."""
    return mark_safe(escape(render_plain(text)))


class PlatformPrinter(HtmlPrinter):
    """Prints a picture as a link, and keeps its SVG by name until `take_pictures`."""

    PICTURE_URL = "pictures/{}.png"

    def __init__(self, decimal_comma: bool = False) -> None:
        super().__init__(decimal_comma)
        self._pictures: dict[str, str] = {}

    def render_picture(self, picture: Picture) -> str:
        svg = render_svg(picture)
        name = sha256(svg.encode()).hexdigest()[:16]
        self._pictures[name] = svg
        alt = self.escape_attribute(render_plain(picture.alt))
        return (
            f'<p><img src="{self.PICTURE_URL.format(name)}" alt="{alt}"'
            f' width="{_WIDTH.findall(svg)[0]}" class="img-fluid"/></p>'
        )

    def escape_attribute(self, text: str) -> str:
        return escape(text)

    def take_pictures(self) -> dict[str, str]:
        pictures, self._pictures = self._pictures, {}
        return pictures


class MathJaxPrinter(PlatformPrinter):
    """For Moodle and Canvas, which typeset the LaTeX between `\\(` and `\\)`."""

    TABLE_START: ClassVar[str]  # replaces the tags whose classes need quizgen's style sheet
    RIGHT_ALIGNMENT: ClassVar[str]

    def render_table(self, table: Table) -> str:
        html = super().render_table(table).replace('class="number"', self.RIGHT_ALIGNMENT)
        return html.replace('<div class="table" tabindex="0"><table>', self.TABLE_START)

    def escape_text(self, text: str) -> str:
        return _DELIMITER.sub(lambda match: f"<span>{match[0]}</span>", self.escape_attribute(text))

    def render_option(self, text: Inline) -> Markup:
        """Render `text` with a space after each `<`, which a download would take for a tag."""
        return mark_safe(_LESS_THAN.sub(rf"\g<0>{_HIDDEN_SPACE}", self.render_inline(text)))

    def render_math(self, source: str, display: bool) -> str:
        """Render a long formula as several in a row, because MathJax breaks no lines."""
        source = source.replace("<", "< ")
        if "\\text{" in source:
            source = _TEXT.sub(_move_symbols_out_of_text, source)
        if r"\{" in source or r"\}" in source:  # Moodle takes any pair of braces for a group
            source = _ESCAPED.sub(lambda match: _BRACES.get(match[0], match[0]), source)
        start = r"\(\displaystyle " if display else r"\("
        row = start + escape(f"\\)\u200b{start}".join(split_formula(source)), quote=False) + r"\)"
        return f'<span style="display:block;margin:.5em 1em">{row}</span>' if display else row


def _move_symbols_out_of_text(match: re.Match[str]) -> str:
    r"""Close `\text` around each escaped symbol, or MathJax 2 would print the backslash."""
    text, count = _NOT_IN_TEXT.subn(r"}\1\\text{", match[0])
    return f"{{{text}}}" if count else text


class Pool(NamedTuple):
    """The variants that a platform draws a question from: an exercise, or one of its parts.

    Variants may differ in their parts, so a part is identified by the quantity that it asks for.
    """

    exercise: str
    quantity: str = ""
    occurrence: int = 1

    @property
    def title(self) -> str:
        number = f" {self.occurrence}" if self.occurrence > 1 else ""
        return f"{self.exercise}: {self.quantity}{number}" if self.quantity else self.exercise


class PlatformItem(NamedTuple):
    """One question in a platform's XML, with the SVGs and web pages that it links to, by name."""

    pool: Pool
    name: str
    xml: bytes
    points: float
    pictures: dict[str, str]
    pages: dict[str, bytes]


class PlatformRenderer[Printer: PlatformPrinter](ABC):
    """Renders papers as items, and collects the keys of the `platforms.notes` that they need."""

    PRINTER: type[Printer]

    def __init__(self, job: RenderJob) -> None:
        self.job, self.catalog = job, job.catalog
        self.printer = self.PRINTER(job.settings.decimal_comma)
        self._templates = TemplateRenderer(self.printer, job.templates)
        self.note_keys = {"one-version"} if job.version_count == 1 else set()
        self.draw_counts = Counter[Pool]()  # how many items a student gets from each pool

    @abstractmethod
    def render_items(self, question: Question) -> Iterator[PlatformItem]: ...

    def render_paper(self, paper: Paper) -> tuple[list[PlatformItem], set[str]]:
        parts = [view.part for question in paper.questions for view in question.parts]
        if paper.examples:
            self.note_keys.add("lesson")
        self.note_keys.update("open" for part in parts if part.traits.is_manual)
        self.note_keys.update("carried" for part in parts if part.after)
        items = [item for question in paper.questions for item in self.render_items(question)]
        return items, self.note_keys

    def iter_items(self) -> Iterator[PlatformItem]:
        """Yield the items of the whole job, and fill in `note_keys` and `draw_counts`."""
        for items, note_keys in self.job.map_papers(type(self)):
            self.note_keys |= note_keys
            pools = [item.pool for item in items]
            # The problems of a lone version are variants, of which a student gets one.
            self.draw_counts |= Counter(pools if self.job.version_count > 1 else set(pools))
            yield from items

    def describe_files(self, format_name: str, names: Sequence[str]) -> list[OutputFile]:
        """Return the files `names`, with the collected notes in the catalog's order."""
        catalog = self.catalog
        keys = [key for key in catalog.list_children("platforms.notes") if key in self.note_keys]
        text = " ".join(render_plain(catalog(f"platforms.notes.{key}")) for key in keys)
        subject = f"{names[0]} to {names[-1]}" if len(names) > 1 else names[0]
        note = text and f"{subject}: {text}"
        description = render_plain(catalog(f"platforms.files.{format_name}"))
        return [OutputFile(name, "platform", description, note) for name in names]

    def render_template(self, name: str, /, **values: Any) -> bytes:
        return self._templates.render(name, **values).encode()

    def render_paragraph(self, *values: Inline) -> str:
        html = self.printer.render_inline(values)
        return f"<div>{html}</div>" if "</li>" in html or "</h3>" in html else f"<p>{html}</p>"

    def render_stem(self, question: Question, question_id: str) -> str:
        """Render the code of `question_id`, then the title and data that the parts share."""
        render = self.printer.render_inline
        code = render(str(QuestionCode(self.job.set_id, question_id)))
        title = f" <strong>{render(question.title)}</strong>" if question.title else ""
        return f"<p><small>{code}</small>{title}</p>{self.printer.render_blocks(question.blocks)}"

    def render_prompt(self, view: PartView, instruction_key: str = "") -> str:
        """Render a prompt with the platform's instruction, which replaces a general one."""
        instruction = view.instruction
        if instruction_key:
            is_general = (
                not view.part.traits.is_numeric
                and isinstance(instruction, Text)
                and instruction.source == self.catalog(f"common.how.{view.part.type}").source
            )
            specific = self.catalog(instruction_key)
            instruction = specific if is_general else (instruction, " ", specific)
        return self.render_paragraph(_format_letter(view), view.prompt, " ", instruction)

    def render_prerequisites(self, question: Question, view: PartView) -> str:
        """Render the prompts of the parts that `view` depends on, for when it is asked alone."""
        refs, prompts = set(view.part.after), ""
        for other in reversed(question.parts):
            if other.part.ref in refs:
                refs.update(other.part.after)
                prompts = self.render_paragraph(_format_letter(other), other.prompt) + prompts
        note = self.catalog("platforms.alone", letter=view.letter)
        return prompts and self.render_paragraph(note) + prompts

    def render_solution(self, question: Question, views: Sequence[PartView]) -> Markup:
        """Render the steps, then the answers to `views`, with options as they were displayed."""
        html = "".join(map(self.printer.render_step, question.steps))
        for view in views:
            correct = [get_option_text(option) for option in view.options if option.correct]
            answer = join_inlines(correct, "; ") if correct else view.answer
            message = self.catalog("platforms.answer", answer=answer)
            html += self.render_paragraph(_format_letter(view), message)
        return mark_safe(html)


def _format_letter(view: PartView) -> str:
    return f"({view.letter}) " if view.letter else ""
