import re
import struct
import zlib

import pytest

from quizgen.model.blocks import Step, Table, Text
from quizgen.model.stored import Logo
from quizgen.model.views import Document
from quizgen.rendering.formats import get_format
from quizgen.rendering.output import DirectoryOutput

paper_formats = pytest.mark.parametrize("format", ["html", "tex", "pdf"])
typeset_formats = pytest.mark.parametrize("format", ["tex", "pdf"])


@paper_formats
@pytest.mark.parametrize("layout", ["worksheet", "check", "lesson"])
def test_labels_print_verbatim_and_only_the_key_has_answers(
    write_sheets, read_pages, labels, format, layout
):
    directory = write_sheets(format, layout=layout)
    sheet, key = (
        " ".join(read_pages(directory / f"{name}.{format}")) for name in ("worksheet", "key")
    )
    for label in [*labels, "R&D quiz #2: 100% _real_"]:
        assert label.replace(" ", "") in sheet.replace(" ", "")
    for answer_text in ("0.7319", "0.5073", "natural logs", "Forgot the weights", "purer"):
        assert answer_text in key
        assert answer_text not in sheet
        assert answer_text.encode() not in (directory / f"worksheet.{format}").read_bytes()
    assert ("[Answer: 0.7319]" in key) == (layout != "worksheet")
    assert ("Example 1" in sheet) == (layout == "lesson")


@paper_formats
def test_the_key_has_every_short_list_before_any_working(write_sheets, read_pages, format):
    key = " ".join(read_pages(write_sheets(format, versions=2) / f"key.{format}"))
    assert re.findall(r"(Answers|Worked solutions) · Version (\w)", key) == [
        (part, version) for part in ("Answers", "Worked solutions") for version in "AB"
    ]
    assert key.count("On a calculator") == 1


def test_a_key_without_logs_has_no_note_on_them(write_sheets, read_pages, make_question):
    assert (
        "calculator"
        not in read_pages(write_sheets("html", questions=[make_question()]) / "key.html")[0]
    )


def test_a_shared_instruction_is_printed_once_and_another_stays_with_its_part(
    write_sheets, read_pages, make_question
):
    questions = [make_question(number=n) for n in (1, 2)]
    [text] = read_pages(
        write_sheets("html", questions=questions, layout="check") / "worksheet.html"
    )
    assert text.count("Give four places.") == 1
    assert "Unless" not in text
    questions.append(make_question(number=3, instruction="Give two places."))
    [text] = read_pages(
        write_sheets("html", questions=questions, layout="check") / "worksheet.html"
    )
    assert re.search("otherwise: Give four places.*A1.*A3.*Give two places", text)


@typeset_formats
def test_each_version_begins_a_sheet_and_each_page_names_it(
    write_sheets, read_pages, make_question, format
):
    pages = read_pages(
        write_sheets(format, versions=3, questions=[make_question()]) / f"worksheet.{format}"
    )
    footers = [re.search(r"Set k7m2 · Version (\w) Page (\d)$", page).groups() for page in pages]
    assert footers[:5] == [("A", "1"), ("A", "2"), ("B", "1"), ("B", "2"), ("C", "1")]


@typeset_formats
def test_no_problem_is_cut_across_pages(write_sheets, read_pages, make_question, format):
    questions = [make_question([Text(f"start{n} " + "words " * 130)], n) for n in range(1, 10)]
    pages = read_pages(write_sheets(format, questions=questions) / f"worksheet.{format}")
    assert len(pages) > 1
    assert all(page.count("start") == page.count("Find it.") for page in pages)


@typeset_formats
def test_a_problem_taller_than_a_page_loses_nothing(
    write_sheets, read_pages, make_question, format
):
    table = Table(["Row", "Class"], [[f"row{n}", "yes"] for n in range(90)])
    pages = read_pages(
        write_sheets(format, questions=[make_question([table])]) / f"worksheet.{format}"
    )
    assert re.findall(r"row(\d+)", " ".join(pages)) == [str(n) for n in range(90)]


@pytest.mark.parametrize(
    "block",
    [
        lambda n: Text("- x\n" * n),
        lambda n: Text("word " * 16 * n),
        lambda n: Text("$$\\frac{1}{2}$$\n\n" * n),
        lambda n: Table(["a", "b", "c"], [["x", "some words " * 9, "more words " * 9]] * (n // 3)),
    ],
)
def test_a_problem_of_about_a_page_keeps_off_the_footer(
    write_sheets, run_program, make_question, block
):
    questions = [make_question([block(n)], n) for n in range(12, 60, 3)]
    directory = write_sheets("pdf", questions=questions, paper="letter")
    for name in ("worksheet.pdf", "key.pdf"):
        boxes = run_program("pdftotext", "-bbox", str(directory / name), "-")
        low = {round(float(y)) for y in re.findall(r'yMax="([\d.]+)"', boxes) if float(y) > 732}
        assert len(low) == 1


@typeset_formats
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_nothing_enters_the_margins(write_sheets, read_pages, run_program, format, paper, width):
    directory = write_sheets(format, paper=paper)
    read_pages(directory / f"key.{format}")
    pdf = directory / ("key.pdf" if format == "pdf" else "latex.pdf")
    boxes = run_program("pdftotext", "-bbox", str(pdf), "-")
    assert f'<page width="{width}.' in boxes
    assert max(map(float, re.findall(r'xMax="([\d.]+)"', boxes))) < width - 58
    assert min(map(float, re.findall(r'xMin="(-?[\d.]+)"', boxes))) > 58


@paper_formats
def test_each_student_gets_a_file_with_only_their_paper(write_sheets, read_pages, format):
    directory = write_sheets(format, names=["Zoë O'Neil", "../x/y", "Zoë O'Neil"], each=True)
    files = sorted((directory / f"papers-{format}").iterdir())
    assert [file.stem for file in files] == [
        "paper-A-Zoë-O-Neil",
        "paper-B-x-y",
        "paper-C-Zoë-O-Neil",
    ]
    text = " ".join(read_pages(files[2]))
    assert "Zoë O'Neil" in text
    assert set(re.findall(r"Version (\w)", text)) == {"C"}


def build_png():
    def build_chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 40, 2, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress((b"\0" + b"\x80" * 40) * 2)
    return b"\x89PNG\r\n\x1a\n" + build_chunk(header) + build_chunk(pixels) + build_chunk(b"IEND")


@paper_formats
def test_course_instructions_logo_and_decimal_comma_are_shown(write_sheets, read_pages, format):
    settings = {"course": "STAT 101", "instructions": "Show **all** work.", "decimal_comma": True}
    directory = write_sheets(format, logo=Logo("png", build_png()), **settings)
    text = " ".join(read_pages(directory / f"worksheet.{format}"))
    assert all(words in text for words in ("STAT 101", "Show all work.", "0,1111", "1,5 points"))
    content = (directory / ("latex.pdf" if format == "tex" else f"worksheet.{format}")).read_bytes()
    assert re.search(rb"data:image/png;base64,iVBOR|/Subtype ?/Image", content)


@paper_formats
def test_a_lone_solution_numbers_its_titled_steps(tmp_path, read_pages, format):
    steps = [Step("", [Text("Plain.")]), Step("Count", []), Step("Weigh", [Text("Done.")])]
    document = Document("Golf & rain", [Text("Given.")], steps)
    get_format(format).write_solution(document, DirectoryOutput(tmp_path))
    [path] = tmp_path.iterdir()
    assert path.name == f"solution.{format}"
    [text] = read_pages(path)
    assert "Golf & rain Given. Plain. Step 1. Count Step 2. Weigh Done." in text
