import io

import pytest
from xlsxwriter import Workbook

from quizgen.errors import QuizgenError
from quizgen.model.identity import Identity
from quizgen.readers.identity_columns import IdentityColumns
from quizgen.readers.roster import parse_roster
from quizgen.readers.sources import InputFile

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (55)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lee, Ann",4101,S001,alee,CS1,
"Lee, Ann",4102,,alee2,CS2,
"Student, Test",4199,,3f1c,CS1,
"""


def load_text(text, file_encoding="utf-8", **options):
    return parse_roster(InputFile("list.csv", text.encode(file_encoding)), **options)


def load_sheets(sheets, **options):
    with Workbook(content := io.BytesIO()) as workbook:
        for name, rows in sheets.items():
            worksheet = workbook.add_worksheet(name)
            for index, row in enumerate(rows):
                worksheet.write_row(index, 0, row)
    return parse_roster(InputFile("list.xlsx", content.getvalue()), **options)


def get_ids_and_names(roster):
    return [(student.id, student.name) for student in roster.students]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee\n李雷", [("Ann Lee", "Ann Lee"), ("李雷", "李雷")]),
        ("name\nAnn\nAnn", [("Ann", "Ann"), ("Ann (2)", "Ann")]),
        ("Class 3\n\nSurname;First name;ID number\nLee;Ann;007", [("007", "Ann Lee")]),
        ("Nia\nSid\nSuma\nMel", [("Nia", "Nia"), ("Sid", "Sid"), ("Suma", "Suma"), ("Mel", "Mel")]),
        ("name,id\nAnn,12.0", [("12", "Ann")]),
        ("name,id\nAnn,1.001E+03\nBo,#REF!", [("1001", "Ann"), ("Bo", "Bo")]),
        ("*Ann\nBo", [("*Ann", "*Ann"), ("Bo", "Bo")]),
        ("Student,ID,Section\nAnn,1,A\nBo,,A", [("1", "Ann"), ("Bo", "Bo")]),
        ("student,name\ns1,Ann", [("s1", "Ann")]),
        ("id\n1\n2", [("1", "1"), ("2", "2")]),
        ("Name,E-mail\nAnn,a@x.org\nAnn,b@x.org", [("a@x.org", "Ann"), ("b@x.org", "Ann")]),
        ("name,email\nAnn,home@x.org\nBo,home@x.org", [("Ann", "Ann"), ("Bo", "Bo")]),
        ("name,id\nAnn,1\nBo Ray,", [("1", "Ann"), ("Bo Ray", "Bo Ray")]),
        ("name,id\nAnn,1\nid,name\n2,Bo", [("1", "Ann"), ("2", "Bo")]),
        ("Lee, Ann\nRay, Bo", [("Lee, Ann", "Lee, Ann"), ("Ray, Bo", "Ray, Bo")]),
        ("name\nLee, Ann\nRay, Bo", [("Lee, Ann", "Lee, Ann"), ("Ray, Bo", "Ray, Bo")]),
        (
            "Last Name,First Name,Username,Student ID\nLee,Ann,alee,\nLee,Ann,alee2,",
            [("alee", "Ann Lee"), ("alee2", "Ann Lee")],
        ),
    ],
)
def test_each_student_gets_a_name_and_a_unique_id(text, expected):
    assert get_ids_and_names(load_text(text)) == expected


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Student Last Name,Student First Name,Student ID", "de Gil,Ana,17"),
        ("Student Name,Student Surname,Student No.", "Ana,de Gil,17"),
        ("Name,Surname,Reg. No", "Ana de Gil,de Gil,17"),
        ("Student,Last name,First name,ID", '"de Gil, Ana",de Gil,Ana,17'),
        ("Nombre;Apellido 1;Apellido 2;DNI", "Ana;de;Gil;17"),
        ("Nombre,Apellido(s),Número de ID", "Ana,de Gil,17"),
        ("N° étudiant;Nom;Prénom;Nom d'usage", "17;de Gil;Ana;"),
        ("Prénom,Nom de famille,Numéro d’identification", "Ana,de Gil,17"),
        ("Matr.-Nr.;Name;Vorname", "17;de Gil;Ana"),
        ("Matricola;Cognome;Nome", "17;de Gil;Ana"),
        ("Nome,Sobrenome,Número de identificação", "Ana,de Gil,17"),
        ("Studentnummer;Achternaam;Tussenvoegsel;Roepnaam", "17;Gil;de;Ana"),
        ("Lp.;Nazwisko;Imię;Nr albumu", "1;de Gil;Ana;17"),
        ("Förnamn,Efternamn,ID-nummer", "Ana,de Gil,17"),
        ("Etternavn;Fornavn;Kandidatnummer", "de Gil;Ana;17"),
        ("Sukunimi;Etunimi;Opiskelijanumero", "de Gil;Ana;17"),
    ],
)
def test_headings_are_recognised_in_each_language(header, row):
    assert get_ids_and_names(load_text(f"{header}\n{row}")) == [("17", "Ana de Gil")]


def test_a_canvas_roster_keeps_every_identifier_and_reports_how_it_was_read():
    roster = load_text(CANVAS)
    assert [student.id for student in roster.students] == ["S001", "4102"]
    assert roster.students[0].identity == Identity(
        name="Lee, Ann", school_id="S001", platform_id="4101", username="alee", section="CS1"
    )
    columns_note, rows_note = roster.notes
    assert "names from 'Student' and ids from 'SIS User ID'" in columns_note
    assert "The first student is Lee, Ann (S001)" in columns_note
    expected = "'Manual Posting' (line 2), 'Points Possible' (line 3), 'Student, Test' (line 6)."
    assert rows_note.endswith(expected)


def test_brightspace_ids_lose_their_prefix():
    text = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#014,#alee,Lee,Ann,#"
    (student,) = load_text(text).students
    assert (student.id, student.username) == ("014", "alee")


def test_the_response_counter_of_microsoft_forms_is_not_an_id():
    columns = IdentityColumns(["ID", "Start time", "Completion time", "Email", "Name", "Name2"])
    assert columns.read_identity(["1", "", "", "anonymous", "", "Ann"]) == Identity(name="Ann")


@pytest.mark.parametrize(
    ("text", "omitted"),
    [
        ("name,id\nAnn Lee,1\nTotal students: 1,", "'Total students: 1' (line 3)"),
        ("id,name\n1,Ann Lee\nPrinted 8 January,", "'Printed 8 January' (line 3)"),
        ("name,id\nAnn Lee,1\nTotal,1", "'Total' (line 3)"),
        ("name,id\nSection B,\nAnn Lee,1", "'Section B' (line 2)"),
        ("Liste des étudiants\nAnn Lee", "'Liste des étudiants' (line 1)"),
        ("CS101 Spring\nAnn Lee\n---", "'CS101 Spring' (line 1)"),
        ("Teacher:,Bo Ray\nname,id\nAnn Lee,1", "'Teacher:' (line 1)"),
        ("name,id,role\nBo Ray,2,Teacher\nAnn Lee,1,Student", "'Bo Ray' (line 2)"),
        ("name,id,group\nAnn Lee,1,A\nAnn Lee,1,B", "'Ann Lee' (line 3)"),
        ("Student;ID;Section\nAnn Lee;1;A\nTeststudierende*r;2;A", "'Teststudierende*r' (line 3)"),
        ("Student,ID,Section\nMožné body,,\nAnn Lee,1,A", "'Možné body' (line 2)"),
        ("name,username\nAnn Lee,alee\nBo Ray,bray_previewuser", "'Bo Ray' (line 3)"),
        (
            "Last Name,First Name,Email Address,Quiz\nDate,,,8 Jan\nPoints,,,10\nLee,Ann,a@x.org,7",
            "'Date' (line 2), 'Points' (line 3)",
        ),
    ],
)
def test_rows_that_are_not_students_are_left_out_and_named(text, omitted):
    roster = load_text(text)
    assert [student.name for student in roster.students] == ["Ann Lee"]
    assert roster.notes[-1].endswith(f": {omitted}.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,id\nAnn,1\nBo,1", ":3: the id '1' is also on line 2"),
        ("name,group\nAnn,1\n,2", ":3: has no name"),
        ("name,id\nAnn,1\nRay, Bo,2", ":3: has more cells"),
        ("name,id", "no students"),
        ("name,id\nAnn,2.02301E+11", r":2: a spreadsheet has turned the id into 2.02301E\+11"),
        ("name;id\nAnn;2,02301E+11", ":2: a spreadsheet has turned the id"),
        (f"name\n{'a' * 201}", ":2: a name or id is longer"),
    ],
)
def test_an_invalid_roster_is_refused_with_its_line(text, message):
    with pytest.raises(QuizgenError, match=message):
        load_text(text)


@pytest.mark.parametrize(
    ("text", "option", "value", "expected"),
    [
        ("Ann,1\nBo,2", "name_column", "1", [("Ann", "Ann"), ("Bo", "Bo")]),
        ("Hallgató,ID\nAnn Lee,1", "name_column", "hallgató", [("1", "Ann Lee")]),
        ("First name,Priimek,ID\nAnn,Lee,1", "name_column", "First name+2", [("1", "Ann Lee")]),
        ("Name,Father's name,ID\nAnn,Lee,1", "name_column", "Name", [("1", "Ann")]),
        ("Name,Name,ID\nLee,Ann,1", "name_column", "2+1", [("1", "Ann Lee")]),
        ("name,Kód\nAnn,1001\nAnn,1002", "id_column", "Kód", [("1001", "Ann"), ("1002", "Ann")]),
        ("id,name,id\n1,Ann,1001", "id_column", "3", [("1001", "Ann")]),
        ("name,id,login\nAnn,2.0E+11,alee", "id_column", "login", [("alee", "Ann")]),
    ],
)
def test_an_ambiguous_roster_names_the_option_that_resolves_it(text, option, value, expected):
    with pytest.raises(QuizgenError, match=f"`{option}="):
        load_text(text)
    assert get_ids_and_names(load_text(text, **{option: value})) == expected


def test_a_misspelt_column_option_suggests_the_heading():
    with pytest.raises(QuizgenError, match=r"""id_column="Cod".*Did you mean 'Code'"""):
        load_text("name,Code\nAnn,1", id_column="Cod")


def test_a_code_page_is_named_with_a_sample():
    roster = load_text("name,id\nŁukasz Wiśniewski,1", "cp1250", encoding="cp1250")
    assert get_ids_and_names(roster) == [("1", "Łukasz Wiśniewski")]
    assert "cp1250" in roster.notes[0]


def test_several_sheets_of_students_need_the_sheet_option():
    sheets = {"Fall": [["name", "id"], ["Ann", 1]], "Spring": [["id", "name"], [2, "Bo"]]}
    with pytest.raises(QuizgenError, match=r"'Fall', 'Spring'.*sheet=.all"):
        load_sheets(sheets)
    assert get_ids_and_names(load_sheets(sheets, sheet="spring")) == [("2", "Bo")]
    assert get_ids_and_names(load_sheets(sheets, sheet="all")) == [("1", "Ann"), ("2", "Bo")]


def test_a_cover_sheet_is_left_out_and_named():
    roster = load_sheets({"Cover": [["Read me"], ["Some text"]], "List": [["name"], ["Ann"]]})
    assert get_ids_and_names(roster) == [("Ann", "Ann")]
    assert "'Cover'" in roster.notes[-1]


@pytest.mark.parametrize(("heading", "student_id"), [("id", "S1002"), ("username", "rali")])
def test_a_first_name_that_is_a_summary_label_does_not_exclude_a_student(heading, student_id):
    roster = load_text(f"name,{heading}\nRazem Ali,{student_id}\nTotal enrolled,1")
    assert [student.name for student in roster.students] == ["Razem Ali"]


def test_an_oversized_roster_is_refused_before_it_is_decoded():
    with pytest.raises(QuizgenError, match="limit of 110,000 rows"):
        load_text("name,id\n" + "Zoë Lee,1\n" * 110_001, "cp1252", encoding="utf-8")
