import re

import pytest

from quizgen.model.blocks import Text
from quizgen.rendering.sheets import pdf


def test_batches_merge_into_the_same_pages(write_sheets, read_pages, monkeypatch, run_program):
    title = "Odd (7 0 R) :) stream"
    expected = read_pages(write_sheets("pdf", versions=3, title=title) / "worksheet.pdf")
    monkeypatch.setattr(pdf, "_BATCH_BYTES", 1)
    directory = write_sheets("pdf", versions=3, title=title)
    assert read_pages(directory / "worksheet.pdf") == expected
    assert title in run_program("pdfinfo", str(directory / "worksheet.pdf"))
    first_pages = [
        index
        for index, page in enumerate(read_pages(directory / "key.pdf"))
        if page.endswith("Page 1")
    ]
    assert [index % 2 for index in first_pages] == [0] * 6
    assert sorted(path.name for path in directory.iterdir()) == ["key.pdf", "worksheet.pdf"]


@pytest.mark.parametrize("layout", ["worksheet", "check", "lesson"])
def test_a_long_sheet_is_compiled_in_chunks_with_consecutive_page_numbers(
    write_sheets, read_pages, make_question, monkeypatch, layout
):
    monkeypatch.setattr(pdf, "_BATCH_BYTES", 1)
    monkeypatch.setattr(pdf, "_MAX_SECTION_BYTES", 1)
    questions = [make_question([Text(f"start{n}")], n) for n in range(1, 5)]
    directory = write_sheets("pdf", versions=2, questions=questions, layout=layout)
    pages = read_pages(directory / "worksheet.pdf")
    assert re.findall(r"start(\d)", " ".join(pages)) == list("12341234")
    assert max(page.count("start") for page in pages) == 1
    numbers = [int(page.rpartition("Page ")[2]) for page in pages if page]
    second = numbers.index(1, 1)
    assert numbers[:second] == list(range(1, second + 1))
    assert [index % 2 for index, page in enumerate(pages) if page.endswith("Page 1")] == [0, 0]
    assert (
        " ".join(read_pages(directory / "key.pdf")).count("Worked solutions · Version B Set") == 1
    )


def test_the_answers_headings_come_once_on_every_page(write_sheets, read_pages, make_question):
    questions = [make_question(number=n) for n in range(1, 61)]
    pages = read_pages(write_sheets("pdf", versions=3, questions=questions) / "key.pdf")
    answers = [page for page in pages if re.search(r"· Answers Page \d+$", page)]
    assert len(answers) > 3
    assert [page.count("Likely wrong answers") for page in answers] == [1] * len(answers)
