"""The worksheet and key as LaTeX, for plain pdflatex."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from quizgen.model.blocks import Box, Dot, Inline, Line, Picture, Shape, Table
from quizgen.model.views import Document
from quizgen.rendering.blocks import BlockPrinter, split_overlong_formula
from quizgen.rendering.formats import COPIES_PREFIX, OutputFile, RenderJob
from quizgen.rendering.output import Output
from quizgen.rendering.sheets import tex_characters
from quizgen.rendering.sheets.columns import split_into_panels
from quizgen.rendering.sheets.renderer import SheetRenderer

_ANCHORS = {"start": "l", "middle": "c", "end": "r"}


class TexPrinter(BlockPrinter):
    ELEMENTS: ClassVar[Mapping[str, str]] = {
        "paragraph_open": "",
        "paragraph_close": "\\par\n",
        "heading_open": r"\heading{",
        "heading_close": "}\n",
        "em_open": r"\emph{",
        "em_close": "}",
        "strong_open": r"\textbf{",
        "strong_close": "}",
        "code_open": r"\texttt{",
        "code_close": "}",
        "bullet_list_open": "\\begin{itemize}\\tight\n",
        "bullet_list_close": "\\end{itemize}\n",
        "ordered_list_open": "\\begin{enumerate}\\tight\n",
        "ordered_list_close": "\\end{enumerate}\n",
        "list_item_open": r"\item ",
        "list_item_close": "\n",
        "break": r"\nextline{}",
    }

    def escape_text(self, text: str) -> str:
        return tex_characters.escape_text(text)

    def render_math(self, source: str, display: bool) -> str:
        style = r"\displaystyle " if display else ""
        formulas = []
        for segment, is_wide in split_overlong_formula(source.replace("\n", " ")):
            formula = rf"\({style}{tex_characters.escape_maths(segment)}\)"
            formulas.append(rf"\fit{{{formula}}}" if is_wide else formula)
        row = r"\allowbreak".join(formulas)
        return f"\\shown{{{row}}}\n" if display else row

    def render_picture(self, picture: Picture) -> str:
        # LaTeX measures from the bottom left, so the origin is moved and every y is negated.
        shapes = "%\n".join(map(_render_shape, picture.shapes))
        size = f"({picture.width:.1f},{picture.height:.1f})(0,-{picture.height:.1f})"
        return f"\\centred{{\\begin{{picture}}{size}\n{shapes}\\end{{picture}}}}\n"

    def render_table(self, table: Table) -> str:
        def render_row(cells: Sequence[Inline], style: str = "") -> str:
            row = " & ".join([style + self.render_inline(cell) for cell in cells])
            return row + "\\tabularnewline\n"

        output = ""
        for panel, widths, wrapped, right_aligned, _ in split_into_panels(table):
            columns = "".join(
                f"{'R' if is_right else 'L'}{{{width:.1f}em}}"
                if is_wrapped
                else "r"
                if is_right
                else "l"
                for width, is_wrapped, is_right in zip(widths, wrapped, right_aligned, strict=True)
            )
            output += (
                f"\\centred{{\\begin{{tabular}}{{{columns}}}\\toprule\n"
                + (render_row(panel.header, r"\bfseries ") + "\\midrule\n" if panel.header else "")
                + "".join(map(render_row, panel.rows))
                + ("\\midrule\n" + render_row(panel.footer) if panel.footer else "")
                + "\\bottomrule\\end{tabular}}\n"
            )
        return output


@lru_cache(maxsize=1 << 14)
def _render_shape(shape: Shape) -> str:
    if isinstance(shape, Line):
        ends = f"({shape.x1:.1f},{-shape.y1:.1f})({shape.x2:.1f},{-shape.y2:.1f})"
        return rf"\linethickness{{{shape.width:g}pt}}\Line{ends}"
    position = f"({shape.x:.1f},{-shape.y:.1f})"
    if isinstance(shape, Box):
        size = f"{{{shape.width:.1f}}}{{{shape.height:.1f}}}"
        outline = rf"\outline{size}" if shape.outline else ""
        return rf"\put{position}{{\area{{{1 - shape.shade:.2f}}}{size}{outline}}}"
    if isinstance(shape, Dot):
        return rf"\put{position}{{\spot{{{1 - shape.shade:.2f}}}{{{2 * shape.radius:g}}}}}"
    text = r"\bfseries " * shape.bold + tex_characters.escape_text(" ".join(shape.text.split()))
    return rf"\put{position}{{\words{{{_ANCHORS[shape.anchor]}}}{{{shape.size:g}}}{{{text}}}}}"


class TexSheetRenderer(SheetRenderer):
    FORMAT, TEMPLATE_SUFFIX, PRINTER = "tex", "tex", TexPrinter


def write_set(job: RenderJob, output: Output) -> list[OutputFile]:
    renderer = TexSheetRenderer.from_job(job)
    files = renderer.write_sources(job, output)
    for name, content in renderer.assets.items():
        output.write_file(name, content)
        if job.per_student:
            output.write_file(f"{COPIES_PREFIX}tex/{name}", content)
        files.append(OutputFile(name, "students", "the logo, for LaTeX"))
    return files


def write_solution(document: Document, output: Output) -> None:
    output.write_file("solution.tex", TexSheetRenderer.render_document(document))
