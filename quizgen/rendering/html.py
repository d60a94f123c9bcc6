"""Blocks as HTML, with MathML and SVG. `templates/html/blocks.css` styles what is html here."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import ClassVar

from quizgen.model.blocks import Box, Dot, Inline, Line, Picture, Shape, Step, Table
from quizgen.rendering.blocks import BlockPrinter, split_formula
from quizgen.text.latex import to_mathml
from quizgen.text.printer import render_plain

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_PIXELS_PER_POINT = 4 / 3
_TAGS = {
    "paragraph": "p",
    "heading": "h3",
    "em": "em",
    "strong": "strong",
    "code": "code",
    "bullet_list": "ul",
    "ordered_list": "ol",
    "list_item": "li",
}
_MAX_UNSCROLLED_LENGTH = 60  # characters of LaTeX in a segment that cannot be broken


def render_svg(picture: Picture) -> str:
    """Render `picture` on a white background for dark pages, with a margin for its outlines."""
    width, height, label = picture.width + 2, picture.height + 2, _escape_xml(picture.alt)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{label}"'
        f' width="{width * _PIXELS_PER_POINT:.0f}" height="{height * _PIXELS_PER_POINT:.0f}"'
        f' viewBox="-1 -1 {width:.5g} {height:.5g}" font-family="sans-serif" stroke-width=".6">'
        '<rect x="-1" y="-1" width="100%" height="100%" fill="#fff"/>'
        f"{''.join(map(_render_shape, picture.shapes))}</svg>"
    )


def _escape_xml(text: str) -> str:
    return escape(text if text.isprintable() else _NOT_XML.sub(" ", text))


def _format_grey(shade: float) -> str:
    return "#" + f"{round(255 * (1 - shade)):02x}" * 3


@lru_cache(maxsize=1 << 14)
def _render_shape(shape: Shape) -> str:
    if isinstance(shape, Line):
        return (
            f'<path d="M{shape.x1:.4g} {shape.y1:.4g}L{shape.x2:.4g} {shape.y2:.4g}"'
            f' stroke="#000" stroke-width="{shape.width:g}"/>'
        )
    if isinstance(shape, Box):
        outline = ' stroke="#000"' if shape.outline else ""
        return (
            f'<rect x="{shape.x:.4g}" y="{shape.y:.4g}" width="{shape.width:.4g}"'
            f' height="{shape.height:.4g}" fill="{_format_grey(shape.shade)}"{outline}/>'
        )
    if isinstance(shape, Dot):
        return (
            f'<circle cx="{shape.x:.4g}" cy="{shape.y:.4g}" r="{shape.radius:g}"'
            f' fill="{_format_grey(shape.shade)}" stroke="#000"/>'
        )
    anchor = "" if shape.anchor == "start" else f' text-anchor="{shape.anchor}"'
    weight = ' font-weight="bold"' if shape.bold else ""
    return (
        f'<text x="{shape.x:.4g}" y="{shape.y:.4g}" font-size="{shape.size:g}"{anchor}{weight}>'
        f"{_escape_xml(shape.text)}</text>"
    )


class HtmlPrinter(BlockPrinter):
    """Subclasses override `render_math` or `render_picture` where MathML or SVG is not allowed."""

    ELEMENTS: ClassVar[Mapping[str, str]] = {
        **{f"{element}_open": f"<{tag}>" for element, tag in _TAGS.items()},
        **{f"{element}_close": f"</{tag}>" for element, tag in _TAGS.items()},
        "break": "<br>",
    }

    def escape_text(self, text: str) -> str:
        return escape(text)

    def render_math(self, source: str, display: bool) -> str:
        """Render a long formula as several in a row, because browsers break no lines in MathML."""
        segments = split_formula(source)
        row = "<wbr>".join(map(to_mathml, segments))
        if display:
            row = row.replace("<math>", '<math displaystyle="true">')
        # An element that scrolls must be focusable, for keyboard users.
        is_wide = max(map(len, segments)) > _MAX_UNSCROLLED_LENGTH
        if not (display or is_wide):
            return row
        focus = ' tabindex="0"' if is_wide else ""
        return f'<span class="{"display" if display else "wide"}"{focus}>{row}</span>'

    def render_picture(self, picture: Picture) -> str:
        return f'<div class="picture">{render_svg(picture)}</div>'

    def render_step(self, step: Step) -> str:
        """Render `step` under its title in bold, with no number."""
        title = f"<p><strong>{self.render_inline(step.title)}</strong></p>" if step.title else ""
        return title + self.render_blocks(step.blocks)

    def _render_header_cell(self, cell: Inline) -> str:
        """Render `cell`, with a label for screen readers if it begins with maths."""
        html = self.render_inline(cell)
        if not html.startswith("<math>"):
            return html
        return html.replace("<math>", f'<math aria-label="{escape(render_plain(cell))}">', 1)

    def render_table(self, table: Table) -> str:
        aligns = [' class="number"' if is_numeric else "" for is_numeric in table.numeric_columns]

        def render_row(row: Sequence[Inline]) -> str:
            contents = zip(map(self.render_inline, row), aligns, strict=True)
            cells = [f"<td{align}>{html}</td>" for html, align in contents]
            if table.row_headers and row[0] != "":
                cells[0] = f'<th scope="row"{aligns[0]}>{self._render_header_cell(row[0])}</th>'
            return f"<tr>{''.join(cells)}</tr>"

        headers = zip(map(self._render_header_cell, table.header), aligns, strict=False)
        head = "".join(
            f'<th scope="col"{align}>{html}</th>' if html else "<td></td>"
            for html, align in headers
        )
        return (
            '<div class="table" tabindex="0"><table>'
            + (f"<thead><tr>{head}</tr></thead>" if head else "")
            + f"<tbody>{''.join(map(render_row, table.rows))}</tbody>"
            + (f"<tfoot>{render_row(table.footer)}</tfoot>" if table.footer else "")
            + "</table></div>"
        )
