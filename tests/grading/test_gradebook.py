import io

import pytest
import xlsxwriter

from quizgen.errors import QuizgenError
from quizgen.grading.gradebook import GradebookOptions, fill_gradebook
from quizgen.model.identity import Identity
from quizgen.model.results import MarkedStudent
from quizgen.readers.sources import InputFile


def create_student(id, identity, score):
    return MarkedStudent(id, identity.name, "A", score, 3, (), identity=identity)


ANN = Identity(name="Ann Lee", school_id="0140001", email="ann@x.edu", username="alee")
BOB = Identity(name="Bob Roy", school_id="0140002", email="bob@x.edu", username="broy")
STUDENTS = [create_student("ann", ANN, 2), create_student("bob", BOB, None)]
# In each export, `{}` is Ann's cell in the column of Quiz 1.
MOODLE = (
    '"First name","Last name","ID number",Institution,"Email address","Quiz: Quiz 1 (Real)",'
    '"Quiz: Quiz 1 (Percentage)","Quiz: Quiz 1 (Feedback)","Course total (Real)",'
    '"Last downloaded from this course"\n'
    'Bob,Roy,0140002,,bob@x.edu,1.50,50 %,"Two\nlines, ""quoted""",1.50,1799410120\n'
    "Ann,Lee,0140001,,ann@x.edu,{},-,,-,1799410120\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Name (54),Quiz 1 (55),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,5.00,10.00,(read only)\r\n"
    '"Lee, Ann",4101,0140001,alee,CS1,4.00,{},80.00\r\n'
    '"Roy, Bob",4102,0140002,broy,CS1,,EX,\r\n'
    '"Student, Test",4199,,3f1c,CS1,,,\r\n'
)
CANVAS_GERMAN = (
    "Student;ID;SIS User ID;SIS Login ID;Section;Quiz 1 (55)\n"
    "    Mögliche Punkte;;;;;10,00\nLee, Ann;4101;0140001;alee;CS1;{}\nRoy, Bob;4102;0140002;;;2,5"
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Quiz 1 Points Grade <Numeric MaxPoints:10 Weight:5 Category:Quizzes>,"
    "Quiz 1 Scheme Symbol,Calculated Final Grade Numerator,End-of-Line Indicator\r\n"
    "#0140001,#alee,{},,0,#\r\n#0140002,#broy,7,C,7,#\r\n"
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Availability"\t'
    '"Total [Total Pts: up to 10 Score] |11"\t"Quiz 1 [Total Pts: 10 Score] |12"\r\n'
    '"Lee"\t"Ann"\t"alee"\t""\t"Yes"\t""\t"{}"\r\n"Roy"\t"Bob"\t"broy"\t""\t"Yes"\t"7.00"\t"7.00"\r\n'
)


def fill_export(content, name="grades.csv", students=STUDENTS, column="Quiz 1", maximum=None):
    return fill_gradebook(
        InputFile(name, content), GradebookOptions(name, column, maximum), students
    )


def fill_template(text, students=STUDENTS, **options):
    return fill_export(text.format("").encode(), students=students, **options)


@pytest.mark.parametrize(
    ("template", "encoding", "expected"),
    [
        (MOODLE, "utf-8", "2"),
        (CANVAS, "utf-8-sig", "6.67"),
        (CANVAS_GERMAN, "cp1252", "6,67"),
        (BRIGHTSPACE, "utf-8-sig", "6.67"),
        (BLACKBOARD, "utf-16", "6.67"),
        ("sep=,\rGrades\r\r" + BRIGHTSPACE.replace("\r\n", "\r"), "utf-8", "6.67"),
    ],
    ids=["moodle", "canvas", "canvas-german", "brightspace", "blackboard", "titled"],
)
def test_only_the_cell_of_a_marked_student_changes(template, encoding, expected):
    filled = fill_export(template.format("1").encode(encoding), "grades.xls", column="quiz 1")
    assert filled.content == template.format(expected).encode(encoding)
    assert (filled.filled, filled.unchanged, filled.suffix) == (["ann"], ["bob"], ".xls")
    assert not filled.missing_from_gradebook and not filled.missing_from_results


def test_a_row_without_its_trailing_empty_cells_is_extended():
    filled = fill_template("Username,Lab,Quiz 1\nalee\nbroy,1,2")
    assert filled.content == b"Username,Lab,Quiz 1\nalee,,2\nbroy,1,2"


def test_a_workbook_comes_back_as_csv_in_which_text_stays_text():
    content = io.BytesIO()
    rows = [["ID number", "Quiz 1 (Real)", "Notes"], ["0140001", "-", "=1+1"], ["0140002", -1.5]]
    with xlsxwriter.Workbook(content, {"strings_to_formulas": False}) as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    filled = fill_export(content.getvalue(), "grades.xlsx")
    expected = ["ID number,Quiz 1 (Real),Notes", "0140001,2,'=1+1", "0140002,-1.5,"]
    assert filled.content.decode("utf-8-sig").splitlines() == expected
    assert filled.suffix == ".csv"


@pytest.mark.parametrize(
    ("score", "maximum", "expected"),
    [
        (3.5, 10, "10"),
        (3, 3.335, "3.335"),
        (2.999, 3.337, "3.337"),
        (0, 10, "0"),
        (1, 100, "33.33"),
    ],
)
def test_a_grade_is_scaled_and_never_exceeds_the_maximum(score, maximum, expected):
    filled = fill_template(MOODLE, [create_student("ann", ANN, score)], maximum=maximum)
    assert filled.content.decode() == MOODLE.format(expected)
    assert any("capped" in note for note in filled.notes) == (score > 3)


def test_a_file_without_a_maximum_is_reported():
    assert "out of 3" in fill_template(MOODLE).notes[0]


def test_a_grading_worksheet_of_moodle_states_its_maximum():
    text = "Full name,Email address,Status,Grade,Maximum Grade\nAnn Lee,ann@x.edu,,{},30.00\n"
    assert fill_template(text, column="Grade").content.decode() == text.format("20")


@pytest.mark.parametrize(
    ("text", "maximum", "message"),
    [
        (CANVAS, 20, "is 10, but `column_max=...` is 20"),
        (CANVAS.replace("10.00", "0.00"), None, "maximum above 0"),
        (MOODLE, 0, "must be a number above 0"),
    ],
    ids=["contradicted", "stated-zero", "requested-zero"],
)
def test_an_unusable_maximum_is_refused(text, maximum, message):
    with pytest.raises(QuizgenError, match=message):
        fill_template(text, maximum=maximum)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, "Quiz 2", "has no column 'Quiz 2'"),
        (CANVAS, "SIS User ID", "identifies the students"),
        (CANVAS, "Current Score", "read-only"),
        (CANVAS.replace("Name (54)", "Quiz 1 (54)"), "Quiz 1", "has 2 columns"),
        (MOODLE, "Course total", "read-only"),
        (MOODLE, "Quiz: Quiz 1 (Percentage)", "does not hold points"),
        (MOODLE, "Institution", "not a column of grades"),
        (BRIGHTSPACE, "Calculated Final Grade Numerator", "read-only"),
        (BRIGHTSPACE, "End-of-Line Indicator", "not a column of grades"),
        (BLACKBOARD, "Total", "read-only"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unusable_column_is_refused_with_the_choices(text, column, cause):
    with pytest.raises(QuizgenError, match=f"{cause}.*Give `column=...` one of: .*Quiz 1") as error:
        fill_template(text, column=column)
    assert "Current Score" not in str(error.value).partition("one of")[2]


def test_students_on_one_side_only_are_listed():
    filled = fill_template(CANVAS, [STUDENTS[0], create_student("cy", Identity(name="Cy Day"), 1)])
    assert filled.missing_from_gradebook == ["cy"]
    assert filled.missing_from_results == ["Roy, Bob (0140002)"]


@pytest.mark.parametrize(
    ("rows", "identities"),
    [
        ("Ann Lee,1,,\nAnn Lee,2,,", [Identity(name="Ann Lee")]),
        ("Ann Lee,,,\nAnn Lee,,,", [ANN]),
        ("Ann Lee,,,", [ANN, Identity(name="Ann Lee", school_id="7")]),
        ("Ann Lee,0140001,bob@x.edu,", [ANN, BOB]),
    ],
    ids=["two-rows-with-ids", "two-rows", "two-students", "conflict"],
)
def test_an_uncertain_match_is_never_filled(rows, identities):
    text = f"Name,ID number,Email,Quiz 1\n{rows}\n"
    students = [create_student(str(index), each, 1) for index, each in enumerate(identities)]
    filled = fill_template(text, students)
    assert filled.content.decode() == text
    assert filled.unchanged == [student.id for student in students] and filled.notes


def test_a_file_without_identity_headings_is_refused():
    with pytest.raises(QuizgenError, match="no heading names a student"):
        fill_template("Outlook,Play\nsunny,no\n")
