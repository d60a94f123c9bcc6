import datetime
from functools import partial

import pytest
import xlsxwriter

from quizgen.errors import Location, QuizgenError
from quizgen.readers.delimited import parse_delimited
from quizgen.readers.files import parse_grid, parse_grids
from quizgen.readers.sources import InputFile, read_input_file

ROWS = [("Preço", "Céu", "Joga"), ("1,5", "sol forte", "Não"), ("2", "chuva", "Sim")]


def parse_cells(content):
    file = InputFile("table", content if isinstance(content, bytes) else content.encode())
    return [row.cells for row in parse_grid(file).rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", [";", "\t", " | "])
def test_encoding_line_ends_and_delimiter_change_nothing(encoding, end, delimiter):
    text = end.join(delimiter.join(row) for row in ROWS)
    assert parse_cells(text.encode(encoding)) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        'Preço, Céu, Joga\n\n"1,5", sol forte ,Não\n,,\n2,chuva,Sim\n',
        "sep=;\nPreço;Céu;Joga\n1,5;sol\xa0forte;Na\u0303o\n2;chuva\u200b;Sim",
        "| Preço | Céu | Joga |\n|---|:-:|---|\n| 1,5 | sol forte | Não |\n| 2 | chuva | Sim |",
        'Preço  Céu  Joga\n 1,5  "sol forte"  Não\n 2\tchuva  Sim ',
    ],
)
def test_irregular_and_pasted_tables_read_like_clean_ones(text):
    parse_text = partial(parse_delimited, allow_spaces=True)
    (grid,) = parse_grids(InputFile.from_text("table", text), parse_text=parse_text)
    assert [row.cells for row in grid.rows] == ROWS


@pytest.mark.parametrize("title", ["Week 3", "Cafe survey March", "Title"])
@pytest.mark.parametrize("delimiter", [", ", "; ", " | ", "\t"])
def test_a_title_does_not_make_spaces_the_delimiter(title, delimiter):
    rows = [("Sky", "Wind", "Play"), ("sun", "3", "no"), ("rain", "12", "yes")]
    grid = parse_delimited(
        "\n".join([title, *map(delimiter.join, rows)]), "table", allow_spaces=True
    )
    assert [row.cells for row in grid.rows[1:]] == rows


def test_decimal_commas_between_spaces_are_not_delimiters():
    grid = parse_delimited(
        "Survey\nSize Play\n1,5 no\n2,25 yes\n3,5 no", "table", allow_spaces=True
    )
    assert [row.cells for row in grid.rows[1:3]] == [("Size", "Play"), ("1,5", "no")]


@pytest.mark.parametrize("symbols", ["≤30,✓\n√2,✗", "−,×\n½,€", "栏疯,αβ"])
def test_a_utf8_table_of_symbols_is_not_taken_for_a_windows_file(symbols):
    assert parse_cells(symbols) == [tuple(line.split(",")) for line in symbols.split("\n")]


@pytest.mark.parametrize("name", ["José", "Renée", "Âge Été", "Bjørn Ås"])
@pytest.mark.parametrize("header", ["n", "id"])
def test_a_very_short_windows_file_keeps_its_accents(header, name):
    assert parse_cells(f"{header}\n{name}".encode("cp1252")) == [(header,), (name,)]


def test_a_list_of_names_is_one_column():
    assert parse_cells("Ann Lee\nBo Chen\n") == [("Ann Lee",), ("Bo Chen",)]


def test_rows_keep_their_lines_past_blank_lines_and_line_breaks_in_cells():
    file = InputFile.from_text("t.csv", 'a,b\n\n"x\ny",1\nz,2\n')
    assert [row.line for row in parse_grid(file).rows] == [1, 3, 5]


def test_a_workbook_gives_the_first_table_with_its_dates_marked(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet("Cover").write(0, 0, "Week 3")
        sheet = book.add_worksheet("Data")
        sheet.write_row(2, 1, ["size", "windy", "wait"])
        sheet.write_row(3, 1, [0.1 + 0.2, True])
        sheet.write(3, 3, datetime.date(2020, 10, 30), book.add_format({"num_format": "d-mmm"}))
    grid = parse_grid(read_input_file(tmp_path / "t.xlsx"))
    assert grid.rows[1] == (4, ("0.3", "TRUE", "2020-10-30"), {2})
    assert grid.get_location(grid.rows[1]) == Location(grid.name, 4, sheet="Data")
    assert (grid.sheet, grid.other_sheets) == ("Data", ("Cover",))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n\n", "is empty"),
        ('a,b\n1,2\n"3,4\n5,6\n', ":3: a quotation mark is never closed"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\x81", "neither text nor a spreadsheet"),
        (b"PK\x03\x04broken", "cannot be read as a spreadsheet"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(content, message):
    with pytest.raises(QuizgenError, match=message):
        parse_cells(content)


def test_a_file_over_the_cell_limit_is_refused(monkeypatch):
    monkeypatch.setattr("quizgen.readers.grid.MAX_CELLS", 5)
    with pytest.raises(QuizgenError, match="limit"):
        parse_cells("a,b\n1,2\n3,4\n")


def test_a_stray_nul_is_refused_and_not_taken_for_a_wide_encoding():
    with pytest.raises(QuizgenError, match=r"roster\.csv"):
        parse_grid(InputFile("roster.csv", b"name,id\nFirst\0,1\nSecond,2\n"))
