"""The readers alone: which cell is read as whose answer to which part."""

from itertools import permutations

import pytest

import quizgen
from quizgen.errors import QuizgenError
from quizgen.grading.response_files import read_responses
from quizgen.model.identity import Identity
from tests.grading.response_files.csv_files import build_grid

# The key of problem 1 is 7575, and that of problem 2 is 0.1245.
BANK = """
title: Layouts
exercises:
  - {id: large, kind: formula, prompt: Find 75 times 101., answer: 75 * 101, places: 0}
  - {id: gain, kind: gain, split: [[4, 1], [2, 3]]}
  - id: pick
    kind: choice
    prompt: Which are true?
    choices:
      - right: "One, (a) or two"
      - right: "Three; (b) four, (c) five"
      - wrong: "Six, (c) seven"
      - wrong: "Eight, (d) nine"
  - {id: steps, kind: gain-steps, split: [[4, 1], [2, 3]]}
"""
MOODLE = ["Last name", "First name", "Email address", "Status", "Started", "Completed", "Duration"]
MOODLE += ["Grade/10.00"]
SPANISH = ["Apellido(s)", "Nombre", "Dirección de correo", "Estado", "Comenzado el", "Finalizado"]
SPANISH += ["Tiempo requerido", "Calificación/10,00", "Pregunta 1", "Respuesta 1"]
DATE = "8 January 2027  12:08 PM"
CANVAS_DATE = "2027-01-05 10:00:00 UTC"


@pytest.fixture(scope="module")
def quizset(tmp_path_factory):
    directory = tmp_path_factory.mktemp("layouts")
    (directory / "bank.yaml").write_text(BANK, encoding="utf-8")
    options = {"seed": 1, "versions": 2, "formats": "html", "out": directory / "set"}
    return quizgen.generate(directory / "bank.yaml", **options).set


@pytest.fixture
def read(quizset):
    """Read `rows`, in which `[/A1]` stands for the code of problem A1."""

    def read_rows(*rows):
        coded = [[str(cell).replace("[/", f"[{quizset.id}/") for cell in row] for row in rows]
        return read_responses(build_grid(coded), quizset)

    return read_rows


def list_answers(responses):
    return [(answer.student, answer.part, answer.response_text) for answer in responses.answers]


def build_moodle_row(*cells, email="ann@x.edu", state="Finished", date=DATE):
    return ["Lee", "Ann", email, state, date, date, "now", "0.00", *cells]


@pytest.mark.parametrize("words", [("Question", "Response"), ("Frage", "Antwort")])
@pytest.mark.parametrize("numbers", [("1a", "1b"), ("A", "B"), ("Warm-up", "2.1"), ("1", "1")])
def test_moodle_questions_may_have_any_numbers(read, words, numbers):
    header = [*MOODLE, *(f"{word} {number}" for number in numbers for word in words)]
    responses = read(header, build_moodle_row("[/A1] Find", "5", "[/B2] Find", "0.3"))
    assert list_answers(responses) == [("ann@x.edu", "A1", "5"), ("ann@x.edu", "B2", "0.3")]


def test_a_code_quoted_in_a_response_and_a_foreign_question_are_not_questions(read):
    header = [*MOODLE, "Question 1", "Response 1", "Question 2", "Response 2"]
    responses = read(header, build_moodle_row("[/A1] Find", "see [/A2]", "Any comments?", "No"))
    assert [answer.part for answer in responses.answers] == ["A1"]
    assert [entry.location for entry in responses.skipped] == ["download.csv, column 11"]


def test_a_translated_report_without_responses_is_refused(read):
    with pytest.raises(QuizgenError, match="No responses follow 'Frage A'"):
        read([*MOODLE, "Frage A", "Frage B"], build_moodle_row("[/A1] Find", "[/A2] Find"))


def test_all_tries_are_one_attempt_in_any_order_of_rows(read):
    header = [*MOODLE, "Question 1", "Response 1", "Question 2", "Response 2"]
    tries = [
        build_moodle_row("[/A1]", "1", "[/A2]", "0.1", state=""),
        build_moodle_row("[/A1]", "2", "[/A2]", "0.2", state="", email=""),
        build_moodle_row("[/A1]", "3", "[/A2]", "-", email=""),
    ]
    for rows in permutations(tries):
        expected = [("ann@x.edu", "A1", "3"), ("ann@x.edu", "A2", "0.2")]
        assert list_answers(read(header, *rows)) == expected


def test_the_tries_of_namesakes_are_kept_apart_or_refused(read):
    header = [*MOODLE, "Question 1", "Response 1"]
    rows = [
        build_moodle_row("[/A1]", "1", state=""),
        build_moodle_row("[/A1]", "2", email=""),
        build_moodle_row("[/A1]", "3", state="", email="lee@x.edu"),
        build_moodle_row("[/A1]", "4", email=""),
    ]
    assert list_answers(read(header, *rows)) == [("ann@x.edu", "A1", "2"), ("lee@x.edu", "A1", "4")]
    with pytest.raises(QuizgenError, match="csv:3: This try fits several attempts"):
        read(header, rows[0], rows[2], rows[1], rows[3])


def test_the_latest_moodle_attempt_is_found_by_its_translated_date(read):
    dates = [
        "30 de diciembre de 2026 18:00",
        "2 de enero de 2027 09:00",
        "10 de enero de 2027 8:00",
    ]
    attempts = [build_moodle_row("[/A1]", text, date=date) for text, date in enumerate(dates)]
    for rows in permutations(attempts):
        (answer,) = read(SPANISH, *rows).answers
        assert (answer.response_text, answer.submitted, answer.doubt) == (
            "2",
            "2027-01-10T08:00:00",
            "",
        )
        assert answer.identity == Identity(name="Ann Lee", email="ann@x.edu")


def test_different_attempts_with_one_date_are_doubted(read):
    rows = [build_moodle_row("[/A1]", text) for text in (1, 2)]
    assert "row 2 or row 3" in read(SPANISH, *rows).answers[0].doubt
    assert not read(SPANISH, rows[0], rows[0]).answers[0].doubt


def test_identifiers_under_unknown_headings_are_found_by_their_content(read):
    header = ["Фамилия", "Имя", "Номер", "Отдел", "Адрес", "Состояние", "Начат", "Завершён"]
    header += ["Время", "Оценка/10,00", "Вопрос 1", "Ответ 1"]
    row = build_moodle_row("[/A1]", "5", date="8 января 2027 12:08")
    (answer,) = read(header, [*row[:2], "007", "Физика", *row[2:]]).answers
    assert answer.identity == Identity(name="Ann Lee", identifier="007", email="ann@x.edu")
    assert answer.submitted == "2027-01-08T12:08:00"


@pytest.mark.parametrize("indexes", [(0,), (1,), (2,), (3,), (0, 1), (1, 3), (3, 2, 1, 0)])
def test_a_label_inside_an_option_is_not_a_tick(read, quizset, indexes):
    options = [quizset.versions[0].problems[2].parts[0].options[index] for index in indexes]
    cell = "; ".join(f"({option.label}) {option.text}" for option in options)
    (answer,) = read(SPANISH, build_moodle_row("[/A3]", cell)).answers
    assert answer.response_text == ", ".join(option.label for option in options)


@pytest.mark.parametrize(
    "headings",
    [
        "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt",
        "Jméno,id,id_sis,oddíl,id_oddílu,id_sis_oddílu,odevzdáno,pokus",
    ],
)
def test_a_canvas_row_gives_every_identifier_and_its_date(read, headings):
    header = [*headings.split(","), "900: [/A1]Find", "1.0", "n correct", "n incorrect", "score"]
    (answer,) = read(header, ["Ann Lee", 41, "S01", "", 7, "", CANVAS_DATE, 1, 5, "0.0"]).answers
    assert answer.identity == Identity(name="Ann Lee", platform_id="41", school_id="S01")
    assert answer.submitted == "2027-01-05T10:00:00"


def test_the_latest_canvas_attempt_is_found_by_its_date(read):
    header = ["name", "id", "section", "section_id", "submitted", "900: [/A1]Find", "1.0"]
    attempts = [["Ann Lee", 41, "", 7, f"2027-01-0{day} 10:00:00 UTC", day, 0] for day in (1, 2, 3)]
    for rows in permutations(attempts):
        assert list_answers(read(header, *rows)) == [("41", "A1", "3")]


def test_the_rows_of_an_anonymous_canvas_survey_are_separate_students(read):
    header = ["section", "section_id", "submitted", "900: [/A1]Find", "1.0"]
    responses = read(header, ["CS1", 7, CANVAS_DATE, 1, 0], ["CS1", 7, CANVAS_DATE, 2, 0])
    assert list_answers(responses) == [("row 2", "A1", "1"), ("row 3", "A1", "2")]


@pytest.mark.parametrize(
    ("text", "points", "expected"),
    [
        ("7.575", "1.0", "7575"),
        ("7,575", "1.0", "7575"),
        ("7 575", "1.0", "7575"),
        ("7.575", "0.0", "7.575"),
        ("7.576", "0.0", "7576"),
        ("7.575,5", "0.0", "7575.5"),
        ("1,234,567", "0.0", "1234567"),
        ("0.575", "0.0", "0.575"),
    ],
)
def test_canvas_digit_grouping_is_removed_in_any_locale(read, text, points, expected):
    header = ["name", "id", "section", "section_id", "submitted", "900: [/A1]Find", "1.0"]
    (answer,) = read(header, ["Ann Lee", 41, "", 7, CANVAS_DATE, text, points]).answers
    assert answer.response_text == expected


@pytest.mark.parametrize("unseen", [[""] * 5, [901, "numeric", "", "", "Not Attempted"]])
def test_new_quizzes_gives_the_drawn_variants_whether_answered_or_skipped(read, unseen):
    header = "Name,ID,SISID,SectionIDs,SectionNames,SectionSISIDs,Submitted,ElapsedTime,Attempt"
    header = header.split(",")
    for text in ("[/A1]Find", "[/B1]Find", "[/B2]Find", "Any comments?"):
        header += ["ItemID", "ItemType", text, "EarnedPoints", "Status"]
    row = ["Ann Lee", 41, "S01", 7, "CS1", "", CANVAS_DATE, "00:10:00", 1, *unseen]
    row += [902, "numeric", "7575", "1.0", "Graded", 903, "numeric", "", "", "Not Attempted"]
    responses = read(header, row)
    assert list_answers(responses) == [("41", "B1", "7575"), ("41", "B2", "")]
    assert responses.answers[0].identity.school_id == "S01"
    assert [entry.location for entry in responses.skipped] == ["download.csv, column 27"]


def test_a_coded_google_quiz_gives_the_latest_submission_of_the_version_taken(read):
    header = ["Timestamp", "Username", "Total score"]
    for title in ("[/A1] Product", "[/A2] Gain", "[/B1] Product", "[/B2] Gain"):
        header += [title, f"{title} [Score]", f"{title} [Feedback]"]
    rows = [
        [f"2027/01/08 {time} GMT+1", "ann@x.edu", "0 / 2", *[""] * 6, text, "0 / 1"]
        for time, text in (("1:00:00 PM", "7575"), ("11:00:00 AM", "7"))
    ]
    responses = read(header, *rows)
    assert list_answers(responses) == [("ann@x.edu", "B1", "7575"), ("ann@x.edu", "B2", "")]
    assert responses.answers[0].identity == Identity(email="ann@x.edu")


def test_a_coded_microsoft_quiz_lists_each_column_that_it_cannot_mark(read):
    header = ["Id", "Startzeit", "Fertigstellungszeit", "E-Mail", "Name", "Name2"]
    header += ["Punkte – [/A1]", "[/A1]", "[/A4]", "[OTHER/A1]", "Comments"]
    row = [1, "08.01.27 10:00", "08.01.27 10:05", "anonymous", "", "Ann Lee", 0, 5, 6, 7, "Hi"]
    responses = read(header, row)
    assert list_answers(responses) == [("Ann Lee", "A1", "5")]
    messages = " ".join(entry.message for entry in responses.skipped)
    assert all(text in messages for text in ("not one of quizgen's", "5 parts", "another set"))


def test_an_uncoded_form_is_read_as_a_sheet_of_the_latest_submissions(read):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Q1", "Points - Q1"]
    rows = [
        [3, "1/13/27 9:00", "1/13/27 9:05", "ann@x.edu", "Ann Lee", "new", 1],
        [1, "1/8/27 9:00", "1/8/27 9:05", "ann@x.edu", "Ann Lee", "old", 0],
        [2, "1/8/27 9:00", "1/8/27 9:06", "lee@x.edu", "Ann Lee", "other", 0],
    ]
    responses = read(header, *rows)
    assert list_answers(responses) == [("ann@x.edu", "Q1", "new"), ("lee@x.edu", "Q1", "other")]
    assert [(answer.name, answer.submitted) for answer in responses.answers] == [
        ("Ann Lee", "2027-01-13T09:05:00"),
        ("Ann Lee", "2027-01-08T09:06:00"),
    ]
    assert [entry.location for entry in responses.skipped] == ["download.csv, row 3"]


@pytest.mark.parametrize("heading", ["Problem", "Question ID"])
def test_a_form_with_a_submission_per_answer_keeps_every_answer(read, heading):
    rows = [[f"2027-01-05 10:0{number}:00", "Ann", f"A{number}", "5"] for number in (1, 2)]
    responses = read(["Timestamp", "Name", heading, "Answer"], *rows)
    assert list_answers(responses) == [("Ann", "A1", "5"), ("Ann", "A2", "5")]


def test_a_plain_sheet_is_neither_a_download_nor_a_form(read):
    rows = [["student", "Response 1", "Response 2"], ["Ann", "1/8/27", "see [/A1]"]]
    responses = read(*rows)
    assert not responses.is_drawn
    assert [(a.part, a.submitted) for a in responses.answers] == [
        ("Response 1", ""),
        ("Response 2", ""),
    ]


def test_a_canvas_report_with_moved_columns_is_refused(read):
    header = ["1.0", "900: [/A1]Find", "submitted", "section_id", "section", "id", "name"]
    with pytest.raises(QuizgenError, match="columns have been moved"):
        read(header, ["0.0", 5, CANVAS_DATE, 7, "CS1", 41, "Ann Lee"])


@pytest.mark.parametrize("step", [1, -1])
def test_neither_a_response_number_nor_a_total_is_a_student(read, step):
    header = ["ID", "Start time", "Completion time", "Email", "[/A1]"]
    rows = [header, [1, DATE, DATE, "ann@x.edu", 5], *[["Total", "", "", "", 5]] * (step > 0)]
    assert list_answers(read(*(row[::step] for row in rows))) == [("ann@x.edu", "A1", "5")]
