"""Oversized files are refused from their bytes, without being parsed."""

import io
import zipfile

import pytest
import xlsxwriter

from quizgen.errors import QuizgenError
from quizgen.readers.files import parse_grid
from quizgen.readers.limits import GridLimits, check_archive_size, check_text_size
from quizgen.readers.sources import InputFile

LIMITS = GridLimits(row_count=3, column_count=4)


def build_workbook(cells, blank=None):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for reference, value in cells.items():
            sheet.write(reference, value)
        if blank:
            sheet.write_blank(blank, None, book.add_format({"bold": True}))
    return file.getvalue()


def build_archive(path, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(path, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "row", [b"1,2\n", b"1 2\r", b'"x\ny,,,,,","say ""a""\n"\r\n', b'5",2\n\n,,,\n', b"1;2;;;;;;\n"]
)
@pytest.mark.parametrize("header", [b"a,b;c d\n", b"# a comment\na,b;c d\n"])
def test_the_row_limit_counts_only_records_of_data(header, row):
    header = header.replace(b",b;c", b"") if b" 2" in row else header
    check_text_size(header + row * 3, "t", LIMITS)
    with pytest.raises(QuizgenError, match="limit of 3 rows"):
        check_text_size(header + row * 4, "t", LIMITS)


@pytest.mark.parametrize("text", [b"a,b,c,d,e\n", b"a b c d e\n"])
def test_too_many_columns_are_refused(text):
    with pytest.raises(QuizgenError, match="limit of 4 columns"):
        check_text_size(text, "t", LIMITS)


def test_a_sheet_has_the_same_row_limit():
    cells = {"A1": "Title"} | {f"{column}{row}": 1 for column in "AB" for row in range(3, 7)}
    check_archive_size(build_workbook(cells), "t", LIMITS)
    with pytest.raises(QuizgenError, match="limit of 3 rows"):
        check_archive_size(build_workbook(cells | {"A7": 1}), "t", LIMITS)


def test_a_distant_value_is_refused_with_its_position():
    with pytest.raises(QuizgenError, match=r"cells.* row 1,048,576 and column 16,384"):
        parse_grid(InputFile("t", build_workbook({"A1": "a", "XFD1048576": 1})))


@pytest.mark.parametrize("reference", ["XFD999", "T1048576"])
def test_a_distant_value_is_found_in_a_later_chunk(monkeypatch, reference):
    monkeypatch.setattr("quizgen.readers.limits._CHUNK_BYTES", 1000)
    cells = {f"{column}{row}": row for column in "AT" for row in range(1, 1000)}
    assert len(parse_grid(InputFile("t", build_workbook(cells))).rows) == 999
    with pytest.raises(QuizgenError, match="limit of 10,000,000 cells"):
        parse_grid(InputFile("t", build_workbook(cells | {reference: 1})))


def test_a_distant_cell_with_only_a_format_is_ignored():
    grid = parse_grid(InputFile("t", build_workbook({"A1": "a"}, blank="XFD1048576")))
    assert [row.cells for row in grid.rows] == [("a",)]


def test_a_string_that_many_cells_share_counts_once_for_each():
    text = "x" * 32_000
    with pytest.raises(QuizgenError, match="expands to more than"):
        parse_grid(InputFile("t", build_workbook({f"A{row}": text for row in range(1, 10_000)})))


def test_an_archive_that_expands_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("quizgen.readers.limits.MAX_EXPANDED_BYTES", 2**20)
    with pytest.raises(QuizgenError, match="expands to more than the limit of 1 MB"):
        parse_grid(InputFile("t", build_archive("xl/styles.xml", " " * 2**21)))


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (
            "content.xml",
            '<table:table><table:table-row table:number-rows-repeated="100000"><table:table-cell '
            'table:number-columns-repeated="1000" office:value-type="float"/></table:table-row>',
        ),
        (
            "xl/worksheets/sheet1.xml",
            f'<row r="1">{"<c><v>1</v></c>" * 100}</row><row r="999999"><c><v>1</v></c></row>',
        ),
    ],
)
def test_repeated_cells_and_cells_without_references_are_counted(path, content):
    with pytest.raises(QuizgenError, match="limit of 10,000,000 cells"):
        parse_grid(InputFile("t", build_archive(path, content)))
