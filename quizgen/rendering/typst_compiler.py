"""Compile Typst sources on threads, with no temporary file, and merge the resulting PDFs."""

import json
import re
import shutil
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from hashlib import sha256
from io import SEEK_END, BytesIO
from itertools import batched, chain
from threading import Lock
from typing import IO, Any

import typst
lazy import pypdfium2  # type: ignore[import-untyped]

from quizgen.errors import InputFileError, UnprintableError
from quizgen.parallel import count_cores
from quizgen.rendering.output import Output
from quizgen.resources import TEMPLATES_DIRECTORY

_MAX_THREADS = 4  # Typst's memory grows with each
_ROOT_DIRECTORY = TEMPLATES_DIRECTORY / "pdf"  # the only one that a custom template can read
_PICTURES_PER_BATCH = 20  # Typst keeps its last few batches in memory
_PIXELS_PER_INCH = 144  # 1.5 times a screen's, for sharp text
_BEYOND_LATIN_1 = re.compile("[^\x00-\xff]")
_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH")
# Typst accepts only UTF-8 files from memory. So an image's file holds its bytes as a JSON array,
# which a module loads (Typst caches modules), and this rule substitutes wherever it is displayed.
_IMAGE_RULE = (
    '#import "{name}.typ": _data; #show image.where(source: "{name}"): it => '
    "{{ let (source, ..fields) = it.fields(); image(_data, ..fields) }};"
)
_PDFS_PER_REVISION = 100
_PDFIUM_LOCK = Lock()  # PDFium is not thread-safe, even for different documents


class _FontResolver:
    """Starts with Typst's embedded fonts, because a search for the system's is slow."""

    def __init__(self) -> None:
        self._fonts = typst.Fonts(include_system_fonts=False)
        self._has_system_fonts = False
        self._covered: set[str] = set()

    def resolve_fonts(self, source: str) -> typst.Fonts:
        """Return fonts that have every character of `source`, or raise UnprintableError."""
        unchecked = set(_BEYOND_LATIN_1.findall(source)) - self._covered
        # Joiners and direction marks have no glyph.
        chars = sorted(char for char in unchecked if unicodedata.category(char) != "Cf")
        while chars and not self._can_print(chars):
            if self._has_system_fonts:
                raise _make_missing_glyph_error(self._find_missing_glyph(chars), source)
            self._fonts, self._has_system_fonts = typst.Fonts(), True
        self._covered |= unchecked
        return self._fonts

    def _can_print(self, chars: list[str]) -> bool:
        """Compile `chars` as PDF/A, which refuses a missing glyph where plain PDF prints a box."""
        try:
            compiler = typst.Compiler(font_paths=self._fonts, sys_inputs={"text": " ".join(chars)})
            compiler.compile(b"#sys.inputs.text", pdf_standards="a-2b", timestamp=0, pdf_tags=False)
        except typst.TypstError:
            return False
        return True

    def _find_missing_glyph(self, chars: list[str]) -> str:
        while len(chars) > 1:
            half = len(chars) // 2
            chars = chars[half:] if self._can_print(chars[:half]) else chars[:half]
        return chars[0]


def _make_missing_glyph_error(char: str, source: str) -> UnprintableError:
    name, category = unicodedata.name(char, ""), unicodedata.category(char)
    script = re.split(r" (?:SMALL|CAPITAL|LETTER|SYLLAB|VOWEL|SIGN|CHARACTER|DIGIT|HIERO)", name)[0]
    if name.startswith(_CJK):
        family = "Noto Sans CJK"
    elif category == "So":
        family = "Noto Emoji" if ord(char) >= 0x1F300 else "Noto Sans Symbols 2"
    else:
        is_script = script != name and category[0] in "LMN"
        family = f"Noto Sans {script.title()}" if is_script else "Noto Sans"
    font = f"the font {family}" if name else "a font that has it"
    word = re.findall(rf"\w{{0,20}}{re.escape(char)}\w{{0,20}}", source)[0]
    return UnprintableError(
        f"No font on this computer has the character {char} (U+{ord(char):04X}) in '{word}'. "
        f'Install {font}, or use `formats="html"`.',
        code="missing-glyph",
    )


def _map_on_threads[Task, Result](
    function: Callable[[Task], list[Result]], tasks: Iterable[Task], workers: int | None
) -> Iterator[Result]:
    """Chain the results of `function` in order. Typst releases the GIL, but cannot be forked."""
    thread_count = min(workers or count_cores(), _MAX_THREADS)
    with ThreadPoolExecutor(thread_count) as executor:
        yield from chain.from_iterable(executor.map(function, tasks, buffersize=2 * thread_count))


def compile_pdfs[Key](
    tasks: Iterable[tuple[Key, list[bytes]]], images: Mapping[str, bytes], workers: int | None
) -> Iterator[tuple[Key, bytes]]:
    """Yield each task's key with the PDF of each of its sources, in order.

    The pages of one task's sources are numbered consecutively. `images` are the image files that
    the sources refer to, by name.
    """
    prelude = "".join(_IMAGE_RULE.format(name=name) for name in images).encode()
    image_files = {}
    for name, data in images.items():
        image_files[name] = json.dumps(list(data), separators=(",", ":")).encode()
        image_files[f"{name}.typ"] = f'#let _data = bytes(json("{name}"))'.encode()

    def compile_source(source: bytes, fonts: typst.Fonts, **inputs: str) -> bytes:
        files: Any = {"main.typ": prelude + source, **image_files}  # the stubs omit this form
        try:
            return typst.compile(
                files, root=_ROOT_DIRECTORY, font_paths=fonts, sys_inputs=inputs, pdf_tags=False
            )
        except typst.TypstError as error:
            message = f"Typst cannot compile the sheet. {error.diagnostic[:600]}"
            raise InputFileError(message, code="invalid-template") from None

    def compile_task(task: tuple[Key, list[bytes], typst.Fonts]) -> list[tuple[Key, bytes]]:
        key, (*sources, last), fonts = task
        pdfs, page_count = [], 0
        for source in sources:
            pdfs.append(compile_source(source, fonts, before=str(page_count), more=""))
            with _PDFIUM_LOCK, pypdfium2.PdfDocument(pdfs[-1]) as document:
                page_count += len(document)
        pdfs.append(compile_source(last, fonts, before=str(page_count)))
        return [(key, pdf) for pdf in pdfs]

    resolve_fonts = _FontResolver().resolve_fonts
    resolved = ((key, sources, resolve_fonts(b"".join(sources).decode())) for key, sources in tasks)
    return _map_on_threads(compile_task, resolved, workers)


def rasterize_svgs(svgs: Iterable[str], workers: int | None) -> Iterator[bytes]:
    """Yield each SVG as a PNG. Typst embeds fonts, so labels appear on a machine that has none."""
    source, fonts = (TEMPLATES_DIRECTORY / "platforms/pictures.typ").read_bytes(), typst.Fonts()

    def rasterize_batch(batch: tuple[str, ...]) -> list[bytes]:
        inputs = {"drawings": json.dumps(batch)}
        pages = typst.compile(
            source, font_paths=fonts, format="png", ppi=_PIXELS_PER_INCH, sys_inputs=inputs
        )
        return pages if isinstance(pages, list) else [pages]

    batches = batched(svgs, _PICTURES_PER_BATCH, strict=False)
    return _map_on_threads(rasterize_batch, batches, workers)


def merge_pdfs(pdfs: Iterator[bytes], output: Output, name: str) -> None:
    """Write the pages of `pdfs` as the file `name`, with the title and language of the first.

    PDFium holds imported pages in memory until it saves, so they are added to the document in
    incremental revisions of bounded size.
    """
    merged: IO[bytes] = BytesIO(next(pdfs))
    with ExitStack() as stack:
        for batch in batched(pdfs, _PDFS_PER_REVISION, strict=False):
            previous, merged = merged, stack.enter_context(output.open_scratch())
            with previous, _PDFIUM_LOCK, pypdfium2.PdfDocument(previous) as document:
                for pdf in batch:
                    with pypdfium2.PdfDocument(pdf) as source:
                        document.import_pages(source)
                document.save(merged, flags=pypdfium2.raw.FPDF_INCREMENTAL)
            _set_revision_id(merged, sha256(b"".join(batch)).hexdigest()[:32])
        merged.seek(0)
        with output.open_file(name) as file:
            shutil.copyfileobj(merged, file)


def _set_revision_id(pdf: IO[bytes], revision_id: str) -> None:
    """Overwrite the 32 random digits that end the trailer's `/ID`, for reproducible bytes."""
    tail_offset = pdf.seek(-128, SEEK_END)
    pdf.seek(tail_offset + pdf.read().rindex(b">]") - len(revision_id))
    pdf.write(revision_id.encode())
