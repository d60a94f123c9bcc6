"""Render a set's worksheet and key in one pass over its papers, in constant memory."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any, ClassVar, NamedTuple, Self

from msgspec.structs import replace

from quizgen.errors import InputFileError
from quizgen.model.blocks import Inline
from quizgen.model.identity import Student
from quizgen.model.stored import CustomTemplates, SheetSettings, format_version_name
from quizgen.model.views import Document, Paper
from quizgen.rendering.blocks import BlockPrinter
from quizgen.rendering.formats import COPIES_PREFIX, OutputFile, RenderJob
from quizgen.rendering.output import GroupedSpool, Output
from quizgen.rendering.sheets.content import (
    ContentRenderer,
    RenderedSolution,
    find_shared_instruction,
)
from quizgen.rendering.templating import TemplateRenderer, mark_safe
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

_BODY_PLACEHOLDER = "\0"  # printers remove control characters, so no text can contain it
_MAX_FILE_STEM_LENGTH = 50  # characters, of up to four bytes each


class PaperSections(NamedTuple):
    """One paper's source for the worksheet, and for each part of the key, in UTF-8."""

    file_stem: str  # of the student's separate file
    worksheet: bytes
    key: list[bytes]


# A file name, a rank and source. A file has all its sections of one rank before those of the next.
type Section = tuple[str, int, bytes]


class PageFrame(NamedTuple):
    """The source before and after a file's sections."""

    head: bytes
    tail: bytes

    def wrap_body(self, body: bytes) -> bytes:
        return self.head + body + self.tail


class SheetRenderer:
    """Renders sheets as source text. Each paper format has a subclass."""

    FORMAT: ClassVar[str]  # the name of the format, of its files' suffix and of its templates
    TEMPLATE_SUFFIX: ClassVar[str]
    PRINTER: ClassVar[type[BlockPrinter]]

    def __init__(
        self,
        settings: SheetSettings,
        catalog: MessageCatalog,
        templates: CustomTemplates | None = None,
        set_id: str = "",
    ) -> None:
        self._settings, self._catalog = settings, catalog
        printer = self.PRINTER(settings.decimal_comma)
        self._content = content = ContentRenderer(printer, catalog)
        words = {
            word: content.render_text(catalog(f"sheet.words.{word}"))
            for word in catalog.list_children("sheet.words")
        }
        logo = settings.logo
        self.assets = {f"logo.{logo.type}": logo.content} if logo else {}  # files that it refers to
        self._templates = TemplateRenderer(
            printer,
            templates,
            angle_delimiters=self.TEMPLATE_SUFFIX != "html",
            look=settings,
            say=catalog,
            words=SimpleNamespace(**words),
            set_name=content.render_text(catalog("sheet.set", id=set_id) if set_id else ""),
            **self._build_globals(),
        )

    @classmethod
    def from_job(cls, job: RenderJob) -> Self:
        return cls(job.settings, job.catalog, job.templates, job.set_id)

    @classmethod
    def render_document(cls, document: Document) -> bytes:
        """Return the whole source of a worked solution that belongs to no set."""
        renderer = cls(SheetSettings(render_plain(document.title)), MessageCatalog())
        steps = renderer._content.render_steps(document.steps)
        body = renderer._render_template(
            "document", title=document.title, blocks=document.blocks, steps=steps
        )
        return renderer._render_frame("solution", 1).wrap_body(body)

    def _build_globals(self) -> dict[str, Any]:
        """Return the template variables that depend on the format."""
        return {"logo": next(iter(self.assets), "")}

    def _render_template(self, name: str, **values: Any) -> bytes:
        name = f"{self.FORMAT}/{name}.{self.TEMPLATE_SUFFIX}"
        return self._templates.render(name, **values).encode()

    def _render_frame(self, sheet: str, paper_count: int) -> PageFrame:
        """Render the `page` template. Only a file of several papers needs duplex padding."""
        body, kind = mark_safe(_BODY_PLACEHOLDER), self._catalog(f"sheet.words.{sheet}")
        page = self._render_template(
            "page", body=body, sheet=sheet, kind=kind, duplex=paper_count > 1
        )
        if page.count(body.encode()) != 1:
            name = f"{self.FORMAT}/page.{self.TEMPLATE_SUFFIX}"
            message = f"The template {name} must print `body` exactly once."
            raise InputFileError(message, code="invalid-template")
        return PageFrame(*page.split(body.encode()))

    def render_frames(self, job: RenderJob) -> defaultdict[str, PageFrame]:
        """Return the frame of each file by name. The default is that of a student's file."""
        frames = defaultdict[str, PageFrame](cache(lambda: self._render_frame("worksheet", 1)))
        worksheet_count = len(job.copies) or job.version_count
        frames[f"worksheet.{self.FORMAT}"] = self._render_frame("worksheet", worksheet_count)
        frames[f"key.{self.FORMAT}"] = self._render_frame("key", job.version_count)
        return frames

    def render_paper(self, paper: Paper, *, with_key: bool = True) -> PaperSections:
        content, catalog, layout = self._content, self._catalog, self._settings.layout
        values: dict[str, Any] = {
            "version": content.render_text(catalog("sheet.version", name=paper.name)),
            "student": content.render_text(self._format_student(paper.student)),
            "total": paper.points,
        }
        if layout == "worksheet":
            problems = list(map(content.render_problem, paper.questions))
        else:
            shared, is_universal = find_shared_instruction(paper.questions)
            instruction = render_plain(shared)
            problems = [content.render_problem(each, instruction) for each in paper.questions]
            values |= {
                "rounding": shared if is_universal else catalog("sheet.unless", instruction=shared),
                "examples": content.render_examples(paper.examples),
                "pitfalls": paper.pitfalls,
            }
        worksheet = self._render_template(layout, problems=problems, solutions=None, **values)
        key = []
        if with_key:
            solutions = list(map(content.render_solution, paper.questions, problems, strict=True))
            values["solutions"] = solutions
            if layout != "worksheet":
                key.append(self._render_template(layout, problems=problems, **values))
            key.append(self._render_template("answers", **values))
            note = catalog("sheet.change-of-base") if _needs_base_note(paper, solutions) else ""
            key.append(self._render_template("solutions", note=note, **values))
        return PaperSections(_make_file_stem(paper), worksheet, key)

    def _format_student(self, student: Student | None) -> Inline:
        if student is None:
            return ""
        if student.id.startswith(student.name):  # the name itself, or a namesake's numbered name
            return student.id
        return self._catalog("sheet.student", name=student.name, id=student.id)

    def iter_sections(self, job: RenderJob) -> Iterator[Section]:
        """Yield the sections of all the files of `job`.

        Where students share versions, the key has each version once, and the worksheet has a
        named copy for each student.
        """
        worksheet_name, key_name = f"worksheet.{self.FORMAT}", f"key.{self.FORMAT}"

        def iter_copies(file_stem: str, source: bytes) -> Iterator[Section]:
            yield worksheet_name, 0, source
            if job.per_student:
                yield f"{COPIES_PREFIX}{self.FORMAT}/{file_stem}.{self.FORMAT}", 0, source

        for file_stem, worksheet, key in job.map_papers(self.from_job):
            if not job.copies:
                yield from iter_copies(file_stem, worksheet)
            for rank, source in enumerate(key):
                yield key_name, rank, source
        get_paper = lru_cache(maxsize=64)(job.build_paper)
        stem_counts = Counter[str]()
        for index, student in job.copies:
            paper = replace(get_paper(index), student=student)
            file_stem, worksheet, _ = self.render_paper(paper, with_key=False)
            stem_counts[file_stem.casefold()] += 1
            number = stem_counts[file_stem.casefold()]
            yield from iter_copies(f"{file_stem}_{number}" if number > 1 else file_stem, worksheet)

    def list_files(self, job: RenderJob) -> list[OutputFile]:
        files = [
            OutputFile(f"worksheet.{self.FORMAT}", "students", "the students' copy"),
            OutputFile(f"key.{self.FORMAT}", "teacher", "answers and worked solutions"),
            OutputFile(COPIES_PREFIX + self.FORMAT, "students", "one paper per student"),
        ]
        return files if job.per_student else files[:-1]

    def write_sources(self, job: RenderJob, output: Output) -> list[OutputFile]:
        """Write the files of a format whose output is its source text."""
        frames = self.render_frames(job)
        with output.open_scratch() as scratch:
            spool = GroupedSpool[str](scratch)
            for name, rank, source in self.iter_sections(job):
                spool.add_content(name, source, rank)
            for name in spool.groups:
                with output.open_file(name) as file:
                    file.write(frames[name].head)
                    file.writelines(spool.read_group(name))
                    file.write(frames[name].tail)
        return self.list_files(job)


def _needs_base_note(paper: Paper, solutions: list[RenderedSolution]) -> bool:
    """Return whether `paper` is the first version, and its solutions take logarithms to base 2."""
    return paper.name == format_version_name(0) and any(
        any(view.part.base == "2" for view in question.parts)
        and any("log" in step.body for step in solution.steps)
        for question, solution in zip(paper.questions, solutions, strict=True)
    )


def _make_file_stem(paper: Paper) -> str:
    """Return the stem of a student's file. Its prefix avoids the names that Windows reserves."""
    name = paper.student.name if paper.student else ""
    words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in name)
    return "-".join(["paper", paper.name, *words.split()])[:_MAX_FILE_STEM_LENGTH]
