"""The worksheet and key as PDF, by way of Typst markup that calls `templates/pdf/style.typ`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, ClassVar, override

from quizgen.model.blocks import PAGE_WIDTH, Block, Box, Dot, Line, Picture, Shape, Table, Text
from quizgen.model.views import Document
from quizgen.rendering.blocks import BlockPrinter, split_overlong_formula
from quizgen.rendering.formats import COPIES_PREFIX, OutputFile, RenderJob
from quizgen.rendering.output import GroupedSpool, Output
from quizgen.rendering.sheets.columns import COLUMN_PADDING, split_into_panels
from quizgen.rendering.sheets.renderer import Section, SheetRenderer
from quizgen.rendering.sheets.typst_maths import convert_to_typst, quote_string
from quizgen.rendering.typst_compiler import compile_pdfs, merge_pdfs

type _Target = tuple[str, int]  # a file name and a rank

_BATCH_BYTES = 100_000  # of source. Typst keeps the layouts of its last ten batches in memory
_MAX_SECTION_BYTES = 250_000  # a longer section is split into chunks that each begin a page
_CUT_MARKER = b"\n// cut\n"  # where a template allows a split. Users' slashes are escaped
_SHORT_PAGE_HEIGHT = 620  # points; the text of a Letter page has 667
_EXPLICIT_HEIGHT = re.compile(
    r"#centred\((?:fit\()?drawing\([0-9.]+pt, ([0-9.]+)pt|#(?:room|ruled-lines)\(([0-9]+)"
)
_MATHS_SYNTAX = re.compile(r'(?:frac|attach|op|lr|display)\(|, [bt]: | (?=\\)|\\|["()]')
# A full stop is markup only where it could end a list's number or be part of an ellipsis.
_MARKUP = re.compile(r"""[\\#$*_`<>@\[\]~=+/'"-]|(?:^|(?<=[0-9.]))\.(?![0-9])""")
_ANCHORS = {"start": ("left", 0), "middle": ("center", 0.5), "end": ("right", 1)}
# Maths, markup, and scripts whose width is not known well enough to be sure of one line.
_MAY_BE_TALL = re.compile("[$#]|[^\x00-\u024f−]")


class TypstPrinter(BlockPrinter):
    # A semicolon ends a call, so that the text after it cannot continue the code.
    ELEMENTS: ClassVar[Mapping[str, str]] = {
        "paragraph_open": "",
        "paragraph_close": "\n\n",
        "heading_open": "#section[",
        "heading_close": "]\n",
        "em_open": "#emph[",
        "em_close": "];",
        "strong_open": "#strong[",
        "strong_close": "];",
        "code_open": "#mono[",
        "code_close": "];",
        "bullet_list_open": "#list(",
        "bullet_list_close": ")\n",
        "ordered_list_open": "#enum(",
        "ordered_list_close": ")\n",
        "list_item_open": "[",
        "list_item_close": "],\n",
        "break": "#linebreak()\n",
    }

    def escape_text(self, text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text)

    def render_math(self, source: str, display: bool) -> str:
        style = "$display({})$" if display else "${}$"
        formulas = []
        for segment, is_wide in split_overlong_formula(source):
            formula = style.format(convert_to_typst(segment))
            formulas.append(f"#box(fit({formula}));" if is_wide else formula)
        row = "#sym.zws;".join(formulas)
        return f"#shown[{row}];" if display else row

    def render_blocks(self, blocks: Iterable[Block]) -> str:
        """Render `blocks`, keeping a paragraph with the table or picture that follows it."""
        return "".join(
            f"#lead[{self.render_paragraphs(block)}]\n"
            if isinstance(block, Text) and isinstance(following, Table | Picture)
            else self.render_block(block)
            for block, following in pairwise([*blocks, None])
            if block is not None
        )

    def render_picture(self, picture: Picture) -> str:
        shapes = "".join([_render_shape(shape, picture.width) for shape in picture.shapes])
        call = f"drawing({picture.width:.1f}pt, {picture.height:.1f}pt, {{{shapes}}})"
        return _render_centred(call, may_overflow=picture.width > 0.9 * PAGE_WIDTH)

    def render_table(self, table: Table) -> str:
        """Render `table` with explicit sizes, because measuring doubles Typst's work."""
        output = ""
        for panel, widths, wrapped, right_aligned, may_overflow in split_into_panels(table):
            columns = "".join(f"{width + COLUMN_PADDING:.1f}em," for width in widths)
            aligns = "".join("right," if is_right else "left," for is_right in right_aligned)
            header, *body, footer = (
                "".join([f"[{self.render_inline(cell)}]," for cell in row])
                for row in (panel.header, *panel.rows, panel.footer)
            )
            rows = header, "\n".join(body), footer
            level = "" if any(wrapped) or any(map(_MAY_BE_TALL.search, rows)) else ", level: true"
            call = f"ruled(({'), ('.join([columns, aligns, *rows])}){level})"
            output += _render_centred(call, may_overflow=may_overflow)
        return output


def _render_centred(call: str, *, may_overflow: bool) -> str:
    return f"#centred(fit({call}))\n" if may_overflow else f"#centred({call})\n"


def _format_grey(shade: float) -> str:
    return f"luma({round(255 * (1 - shade))})"


@lru_cache(maxsize=1 << 14)
def _render_shape(shape: Shape, picture_width: float) -> str:
    if isinstance(shape, Line):
        start, end = f"({shape.x1:.1f}pt,{shape.y1:.1f}pt)", f"({shape.x2:.1f}pt,{shape.y2:.1f}pt)"
        return f"place(line(start:{start},end:{end},stroke:{shape.width:g}pt));"
    if isinstance(shape, Box):
        return (
            f"place(dx:{shape.x:.1f}pt,dy:{shape.y:.1f}pt,rect(width:{shape.width:.1f}pt,"
            f"height:{shape.height:.1f}pt,fill:{_format_grey(shape.shade)}"
            f"{'' if shape.outline else ',stroke:none'}));"
        )
    if isinstance(shape, Dot):
        return (
            f"place(dx:{shape.x - shape.radius:.1f}pt,dy:{shape.y - shape.radius:.1f}pt,"
            f"circle(radius:{shape.radius:g}pt,fill:{_format_grey(shape.shade)},stroke:.6pt));"
        )
    text = quote_string(" ".join(shape.text.split()))
    side, fraction = _ANCHORS[shape.anchor]
    x, y = shape.x - fraction * picture_width, shape.y - shape.size
    return (
        f"place({side},dx:{x:.1f}pt,dy:{y:.1f}pt,"
        f"{'bold' if shape.bold else 'text'}({shape.size:g}pt,{text}));"
    )


def is_short(source: str) -> bool:
    """Return whether the markup `source` surely fits a page. Measuring would double Typst's work.

    Every paragraph, list item, option and table row must be on a separate line of `source`.
    """
    height = 0.0
    for line in filter(None, str(source).split("\n")):
        if match := _EXPLICIT_HEIGHT.match(line):
            height += 12 + (float(match[1]) if match[1] else 20 * int(match[2]))
        elif len(line) > 1:
            line_length = 45 if line.startswith(("[", "#centred")) else 85  # a cell may be narrow
            visible = _MATHS_SYNTAX.sub("", line) if "$" in line else line
            height += 18 + 14 * (len(visible.encode()) // line_length)
            height += 24 * (line.count("#shown") + line.count("#centred") + line.count("; "))
    return height < _SHORT_PAGE_HEIGHT


class TypstSheetRenderer(SheetRenderer):
    FORMAT, TEMPLATE_SUFFIX, PRINTER = "pdf", "typ", TypstPrinter

    @override
    def _build_globals(self) -> dict[str, Any]:
        return super()._build_globals() | {"is_short": is_short}


def _split_section(source: bytes) -> list[bytes]:
    """Split a long `#sheet[...]` at its cut markers, into chunks that each open and close it."""
    opening = source[: source.find(b"\n") + 1]
    if not (opening.startswith(b"#sheet") and opening.endswith(b"[\n")):
        return [source]
    chunks, start, head = [], 0, b""
    while (end := source.find(_CUT_MARKER, start + _BATCH_BYTES)) > 0:
        chunks.append(head + source[start:end] + b"\n]\n")
        start, head = end, opening
    return [*chunks, head + source[start:]]


def _group_into_batches(sections: Iterable[Section]) -> Iterator[tuple[_Target, list[bytes]]]:
    """Yield a target with one batch of short sections, or the chunks of a long one.

    Typst needs memory in proportion to a document's length, and time for each new document.
    """
    pending = defaultdict[_Target, bytes](bytes)
    for file_name, rank, source in sections:
        target = file_name, rank
        if len(source) > _MAX_SECTION_BYTES:
            if target in pending:
                yield target, [pending.pop(target)]
            yield target, _split_section(source)
            continue
        pending[target] += source
        if len(pending[target]) >= _BATCH_BYTES or file_name.startswith(COPIES_PREFIX):
            yield target, [pending.pop(target)]
    yield from ((target, [source]) for target, source in pending.items())


def write_set(job: RenderJob, output: Output) -> list[OutputFile]:
    renderer = TypstSheetRenderer.from_job(job)
    frames = renderer.render_frames(job)
    # Typst's threads occupy every core, so worker processes would only take memory.
    batches = _group_into_batches(renderer.iter_sections(replace(job, workers=1)))
    tasks = ((target, list(map(frames[target[0]].wrap_body, chunks))) for target, chunks in batches)
    with output.open_scratch() as scratch:
        spool = GroupedSpool[str](scratch)
        for (name, rank), pdf in compile_pdfs(tasks, renderer.assets, job.workers):
            spool.add_content(name, pdf, rank)
        for name in spool.groups:
            merge_pdfs(spool.read_group(name), output, name)
    return renderer.list_files(job)


def write_solution(document: Document, output: Output) -> None:
    source = TypstSheetRenderer.render_document(document)
    [(name, pdf)] = compile_pdfs([("solution.pdf", [source])], {}, workers=1)
    output.write_file(name, pdf)
