"""The encoding and the sheet that a table is read from, in the API, the command and a bank."""

import pytest
import xlsxwriter

import quizgen
from quizgen.bank.loading import load_bank
from quizgen.errors import QuizgenError
from quizgen.readers.files import parse_grid, parse_grids
from quizgen.readers.sources import InputFile, read_input_file
from quizgen.text.printer import render_plain

TABLE = "Prénom,Été,Go\nZoë,tôt,oui\nZoë,tard,oui\nRenée,tôt,non\nRenée,tard,non\n"


def load_table_bank(directory, options):
    text = f"title: T\nexercises:\n- {{id: a, kind: root, {options}}}\n"
    (directory / "bank.yaml").write_text(text, encoding="utf-8")
    return load_bank(directory / "bank.yaml")


@pytest.fixture
def workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        for title in ("Hidden", "Spring", "Autumn"):
            sheet = book.add_worksheet(title)
            for index, line in enumerate(TABLE.replace("Go", title).splitlines()):
                sheet.write_row(index + 1, 1, line.split(","))
        book.add_worksheet("Empty").activate()
        book.get_worksheet_by_name("Hidden").hide()
    return tmp_path / "t.xlsx"


@pytest.mark.parametrize(
    ("encoding", "names"), [("cp1250", "Łukasz Wiśniewski\nŠárka Dvořáková"), ("gbk", "王明\n李华")]
)
def test_a_code_page_is_detected_and_named_with_a_sample(encoding, names):
    data = f"name\n{names}\n".encode(encoding)
    grid = parse_grid(InputFile("r.csv", data))
    assert [row.cells[0] for row in grid.rows[1:]] == names.split("\n")
    assert grid.text.encode(grid.encoding) == data
    (note,) = map(render_plain, grid.notes)
    assert all(
        part in note for part in ("r.csv", grid.encoding, names.split()[0], "`encoding=...`")
    )


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "name,id\nJosé García,1\nAnna Müller,2\nZoë Smith,3\nFrançois Dupont,4\n"),
        ("cp1252", "name\nZoë Smith\n"),
        ("cp1252", "name;email\r\nFrançois Dupont;s0@school.edu\r\nAnn Lee;s1@school.edu\r\n"),
        ("cp1254", "name,id\nAyşe Yılmaz,1\nİbrahim Şahin,2\n"),
    ],
)
def test_a_short_roster_in_a_windows_code_page_keeps_its_accents(encoding, text):
    assert parse_grid(InputFile("r.csv", text.encode(encoding))).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_needs_no_note(encoding):
    grid = parse_grid(InputFile("t", TABLE.encode(encoding)))
    assert (grid.text, grid.encoding, grid.notes) == (TABLE, encoding, ())


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("klingon", "not a known text encoding"), ("hex", "not a known"), ("utf-8", "t:2: the byte")],
)
def test_an_unusable_encoding_is_an_error(encoding, message):
    with pytest.raises(QuizgenError, match=message):
        parse_grid(InputFile("t", "name\nZoë\n".encode("cp1252")), encoding=encoding)


def test_tabs_and_line_breaks_in_a_quoted_field_do_not_decide_the_delimiter():
    field = "Split this:\n" + "sun\tcalm\tyes\n" * 300 + "end"
    grid = parse_grid(InputFile("t", f'name,question\nAda,"{field}"\nBo,"{field}"\n'.encode()))
    assert [row.cells for row in grid.rows[1:]] == [("Ada", field), ("Bo", field)]


def test_solve_takes_an_encoding(tmp_path):
    (tmp_path / "t.csv").write_bytes(TABLE.encode("mac-roman"))
    assert quizgen.solve(tmp_path / "t.csv", encoding="mac-roman").best == ["Prénom"]


def test_visible_sheets_with_content_are_read_and_one_can_be_chosen(workbook):
    assert [grid.sheet for grid in parse_grids(read_input_file(workbook))] == ["Spring", "Autumn"]
    assert quizgen.solve(workbook).target == "Spring"
    assert quizgen.solve(workbook, sheet="autumn").target == "Autumn"
    with pytest.raises(QuizgenError, match="Choose from: Spring, Autumn"):
        quizgen.solve(workbook, sheet="2019")


def test_a_bank_names_the_sheet_that_it_read_unless_it_chose_one(tmp_path, workbook):
    assert "Spring was read" in load_table_bank(tmp_path, "table: t.xlsx").notes[0]
    bank = load_table_bank(tmp_path, "table: t.xlsx, sheet: Autumn")
    assert (bank.exercises[0].spec.table.target.name, bank.notes) == ("Autumn", ())


def test_a_bank_table_in_windows_1252_is_read_with_a_note(tmp_path):
    (tmp_path / "t.csv").write_bytes(TABLE.encode("cp1252"))
    bank = load_table_bank(tmp_path, "table: t.csv")
    assert bank.exercises[0].spec.table.names == ("Prénom", "Été")
    assert "Prénom" in bank.notes[0]


def test_a_bank_table_in_another_code_page_needs_its_encoding(tmp_path):
    (tmp_path / "t.csv").write_bytes(TABLE.encode("mac-roman"))
    with pytest.raises(QuizgenError, match=r"bank\.yaml:3: .*`encoding: "):
        load_table_bank(tmp_path, "table: t.csv")
    bank = load_table_bank(tmp_path, "table: t.csv, encoding: mac-roman")
    assert (bank.exercises[0].spec.table.names, bank.notes) == (("Prénom", "Été"), ())


def test_inline_rows_of_a_bank_are_checked_like_a_file(tmp_path):
    rows = "table: ['x,z,y', '61,p,Y', '72,q,y', '68,p,N', '80,q,N']"
    assert load_table_bank(tmp_path, rows).exercises[0].spec.table.classes == ("Y", "N")
    with pytest.raises(QuizgenError, match="Row 4 has '8O'"):
        load_table_bank(tmp_path, rows.replace("80", "8O"))


def test_a_bank_that_is_not_unicode_is_refused_at_its_line(tmp_path):
    (tmp_path / "bank.yaml").write_bytes("places: 2\ntitle: Pièces\n".encode("cp1252"))
    with pytest.raises(QuizgenError, match=r"bank\.yaml:2: .*UTF-8"):
        load_bank(tmp_path / "bank.yaml")
