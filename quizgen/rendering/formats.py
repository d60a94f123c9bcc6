"""The registry of output formats, and the job that a format is given."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import ModuleType
from typing import Literal, NamedTuple, Protocol

from quizgen.errors import ArgumentError, suggest_name
from quizgen.model.identity import Student
from quizgen.model.stored import CustomTemplates, SheetSettings
from quizgen.model.views import Document, Paper
from quizgen.parallel import map_in_order
from quizgen.rendering.output import Output
from quizgen.text.catalog import MessageCatalog
lazy from quizgen.rendering import practice
lazy from quizgen.rendering.lms import canvas, moodle, qti
lazy from quizgen.rendering.sheets import html, pdf, tex

DEFAULT_FORMATS = ("html", "tex")
COPIES_PREFIX = "papers-"  # with a format's name, the directory that has a file per student


class OutputFile(NamedTuple):
    """A file or directory that a format wrote, by its name in the output."""

    name: str
    audience: Literal["students", "teacher", "platform"]
    description: str
    note: str = ""  # for the teacher, such as what a platform could not express
    is_editable: bool = False  # the teacher fills it in, so an edited copy is not replaced


class PaperRenderer[Result](Protocol):
    def render_paper(self, paper: Paper) -> Result: ...


type RendererFactory[Result] = Callable[[RenderJob], PaperRenderer[Result]]


@dataclass(frozen=True)
class RenderJob:
    """A set to render. Papers are built on demand, so that memory does not grow with the class.

    Every field but `report_progress` must be picklable.
    """

    set_id: str
    settings: SheetSettings
    catalog: MessageCatalog
    version_count: int
    problem_count: int
    build_paper: Callable[[int], Paper]  # from a version's index
    templates: CustomTemplates | None = None
    per_student: bool = False  # whether to write a file for each student as well
    report_progress: Callable[[int], None] | None = None  # with the problems just rendered
    # Where students share versions, each printed paper's version index and student.
    copies: Sequence[tuple[int, Student | None]] = ()
    workers: int | None = None

    def map_papers[Result](self, create_renderer: RendererFactory[Result]) -> Iterator[Result]:
        """Yield each version's paper as rendered by `create_renderer(job)`, in order.

        A large job has a renderer in each worker process, so the factory and the results must be
        picklable.
        """
        paper_size = self.problem_count // self.version_count
        for result in map_in_order(
            partial(_bind_renderer, replace(self, report_progress=None), create_renderer),
            range(self.version_count),
            problems_per_item=paper_size,
            workers=self.workers,
        ):
            if self.report_progress:
                self.report_progress(paper_size)
            yield result


def _bind_renderer[Result](
    job: RenderJob, create_renderer: RendererFactory[Result]
) -> Callable[[int], Result]:
    renderer = create_renderer(job)
    return lambda index: renderer.render_paper(job.build_paper(index))


@dataclass(frozen=True)
class Format:
    """All that the rest of the package knows of an output format."""

    name: str
    file_pattern: str  # a regular expression for the names of the files of a set
    write_set: Callable[[RenderJob, Output], list[OutputFile]]
    write_solution: Callable[[Document, Output], None] | None = None
    is_paper: bool = False  # whether responses are written by hand, and entered in a sheet
    reveals_answers: bool = False  # whether the students' files contain the answers
    starts_threads: bool = False  # whether it leaves native threads, which prevent later forks


def _define_format(
    name: str, load_module: Callable[[], ModuleType], file_pattern: str = "", **flags: bool
) -> Format:
    """Return a format whose module is imported only when it is written.

    The module defines `write_set`, and with `is_paper` also `write_solution`. The default
    `file_pattern` matches the sheets that have `name` as their suffix.
    """
    is_paper = flags.get("is_paper")
    return Format(
        name,
        file_pattern or rf"(worksheet|key)\.{name}|{COPIES_PREFIX}{name}/.*",
        lambda *arguments: load_module().write_set(*arguments),
        (lambda *arguments: load_module().write_solution(*arguments)) if is_paper else None,
        **flags,
    )


FORMATS = {
    format.name: format
    for format in (
        _define_format("canvas", lambda: canvas, r"canvas\.zip", starts_threads=True),
        _define_format("html", lambda: html, is_paper=True),
        _define_format("moodle", lambda: moodle, r"moodle(-\d+)?\.xml"),
        _define_format("pdf", lambda: pdf, is_paper=True, starts_threads=True),
        _define_format("practice", lambda: practice, r"practice\.html", reveals_answers=True),
        _define_format("qti", lambda: qti, r"qti\.zip", starts_threads=True),
        _define_format("tex", lambda: tex, is_paper=True),
    )
}


def get_format(name: str) -> Format:
    if name not in FORMATS:
        message = f"There is no format '{name}'. {suggest_name(name, FORMATS)}"
        raise ArgumentError(message, code="unknown-format")
    return FORMATS[name]


def find_format_of_file(name: str) -> Format | None:
    """Return the format that writes the file `name`, given relative to the set's directory."""
    return next((each for each in FORMATS.values() if re.fullmatch(each.file_pattern, name)), None)


def list_solution_formats() -> list[str]:
    return [name for name, format in FORMATS.items() if format.write_solution]
