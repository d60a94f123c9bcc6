"""The worksheet and key as self-contained web pages."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any, ClassVar, override

from quizgen.model.views import Document
from quizgen.rendering.formats import OutputFile, RenderJob
from quizgen.rendering.html import HtmlPrinter
from quizgen.rendering.output import Output
from quizgen.rendering.sheets.renderer import SheetRenderer


class _SheetPrinter(HtmlPrinter):
    """Prints an author's headings at the level of a sheet's sections."""

    ELEMENTS: ClassVar[Mapping[str, str]] = {
        **HtmlPrinter.ELEMENTS,
        "heading_open": "<h2>",
        "heading_close": "</h2>",
    }


class HtmlSheetRenderer(SheetRenderer):
    FORMAT, TEMPLATE_SUFFIX, PRINTER = "html", "html", _SheetPrinter

    @override
    def _build_globals(self) -> dict[str, Any]:
        logo = self._settings.logo
        return {
            "logo": logo and f"data:image/{logo.type};base64,{b64encode(logo.content).decode()}"
        }


def write_set(job: RenderJob, output: Output) -> list[OutputFile]:
    return HtmlSheetRenderer.from_job(job).write_sources(job, output)


def write_solution(document: Document, output: Output) -> None:
    output.write_file("solution.html", HtmlSheetRenderer.render_document(document))
