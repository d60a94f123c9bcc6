import pypdfium2
import pytest
import typst

from quizgen.errors import QuizgenError, UnprintableError
from quizgen.rendering import typst_compiler
from quizgen.rendering.output import MemoryOutput


def test_names_in_other_scripts_print(write_sheets, read_pages, run_program):
    if not all(run_program("fc-list", f":lang={language}") for language in ("zh", "hi", "th")):
        pytest.skip("the Noto fonts are not installed")
    names = ["李明", "Иван Петров", "Nguyễn Thị Hương", "कमल", "สมชาย"]
    text = " ".join(read_pages(write_sheets("pdf", names=names) / "worksheet.pdf"))
    assert [name for name in names if name not in text] == []


@pytest.mark.parametrize(("name", "font"), [("Li 李明", "CJK"), ("ลชม", "Thai")])
def test_a_missing_font_is_named(write_sheets, monkeypatch, name, font):
    embedded = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda **_: embedded)
    with pytest.raises(UnprintableError, match=f"in '{name[-3:].strip()}'.*Noto Sans {font}"):
        write_sheets("pdf", names=["Ann", name])


def merge_numbered_pages(page_count):
    preamble = '#set document(title: "Año", date: none)\n#set text(lang: "es")\n'
    tasks = [(index, [f"{preamble}page {index}".encode()]) for index in range(page_count)]
    pdfs = (pdf for _, pdf in typst_compiler.compile_pdfs(tasks, {}, workers=2))
    output = MemoryOutput()
    typst_compiler.merge_pdfs(pdfs, output, "merged.pdf")
    return output.files["merged.pdf"]


@pytest.mark.parametrize("page_count", [1, 2, 6])
def test_a_merged_pdf_keeps_its_order_title_and_language_and_is_reproducible(
    monkeypatch, tmp_path, read_pages, page_count
):
    monkeypatch.setattr(typst_compiler, "_PDFS_PER_REVISION", 2)
    content = merge_numbered_pages(page_count)
    (tmp_path / "merged.pdf").write_bytes(content)
    assert read_pages(tmp_path / "merged.pdf") == [f"page {index}" for index in range(page_count)]
    with pypdfium2.PdfDocument(content) as document:
        assert document.get_metadata_value("Title") == "Año"
    assert b"/Lang(es)" in content
    assert merge_numbered_pages(page_count) == content


def test_a_template_cannot_read_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("private")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(QuizgenError, match="file not found"):
        list(typst_compiler.compile_pdfs([("sheet", [b'#read("notes.txt")'])], {}, workers=1))


def test_an_image_from_memory_is_displayed_as_one_from_a_file(tmp_path):
    source = b'#set image(fit: "contain")\n#let name = "logo.png"\n#image(name, width: 3cm)'
    png = typst.compile(b"#set page(width: 20pt, height: 9pt, fill: red)", format="png")
    (tmp_path / "logo.png").write_bytes(png)
    expected = typst.compile(source, root=tmp_path, pdf_tags=False)
    [(_, actual)] = typst_compiler.compile_pdfs([("", [source])], {"logo.png": png}, workers=1)
    assert rasterize_first_page(actual) == rasterize_first_page(expected)


def rasterize_first_page(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return bytes(document[0].render().buffer)
