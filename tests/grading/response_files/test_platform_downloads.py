"""Downloads are built from the exported files, as each platform would write them."""

import csv
import re

import pytest

import quizgen
from quizgen.errors import QuizgenError
from quizgen.grading.response_files import read_responses
from tests.grading.response_files.csv_files import build_grid
from tests.rendering.lms.canvas_player import read_items
from tests.rendering.lms.exports import export_bank, strip_tags
from tests.rendering.lms.moodle_player import read_questions

NATS = "0.0863"  # the gain of 4,1|2,3 is 0.124511 bits
STEPS = ["0.971", "0.7219", "0.971", "0.8464", "0.1245"]
ENGLISH = "Last name,First name,Email address,Status,Started,Completed,Duration,Grade/10.00"
GERMAN = "Nachname;Vorname;Abteilung;Status;Begonnen;Beendet;Dauer;Bewertung/10,00"


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    directory = tmp_path_factory.mktemp("downloads") / "set"
    only = "usual,picked,steps,fine"
    return export_bank("edges.yaml", directory, ("moodle", "canvas"), versions=2, only=only)


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    directory = tmp_path_factory.mktemp("downloads") / "set"
    return export_bank("labels.yaml", directory, ("moodle", "canvas"), only="names,order,words")


def grade_rows(exported, tmp_path, rows):
    path = tmp_path / "download.csv"
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    return quizgen.grade(exported.directory, path, out=tmp_path / "results")


def read_rows(exported, rows):
    return read_responses(build_grid(rows), exported.quizset)


def get_marks(results, student_id):
    (student,) = (each for each in results.students if each.id == student_id)
    return {part.id: part for problem in student.problems for part in problem.parts}


def convert_to_text(markup):
    """Both platforms make plain text of an option, then strip what looks like a tag again."""
    return re.sub(r"<(?! )[^>]*>?", "", strip_tags(markup))


def get_problem_id(exported, exercise, version="A"):
    return version + exported.get_problem(exercise).id[1:]


def build_moodle_header(count, start=ENGLISH, words=("Question", "Response")):
    columns = [f"{word} {number}" for number in range(1, count + 1) for word in words]
    return [*re.split(";" if ";" in start else ",", start), *columns]


def build_moodle_row(exported, name, answers, identity=None, finished="4 May 2026 10:00 AM"):
    texts = {
        q.question_id: strip_tags(q.text) for q in read_questions(exported.directory / "moodle.xml")
    }
    cells = [cell for code, text in answers.items() for cell in (texts[code], text)]
    return ["Lee", name, identity or f"{name}@example.org", "", "", finished, "", "0.00", *cells]


def test_moodle_answers_are_marked_on_the_variant_that_was_drawn(exported, tmp_path):
    usual, steps = get_problem_id(exported, "usual", "B"), get_problem_id(exported, "steps")
    cloze = "; ".join(f"part {n}: {text}" for n, text in enumerate(STEPS, 1))
    rows = [
        build_moodle_header(2),
        build_moodle_row(exported, "ann", {usual: NATS, steps: cloze}),
        build_moodle_row(exported, "bo", {usual: "'-0.1245", steps: "-"}),
    ]
    results = grade_rows(exported, tmp_path, rows)
    ann, bo = get_marks(results, "ann@example.org"), get_marks(results, "bo@example.org")
    assert ann[usual].mistakes == ("natural-log",) and bo[usual].mistakes == ("sign",)
    assert [ann[steps + letter].verdict for letter in "abcde"] == ["correct"] * 5
    assert bo[f"{steps}a"].verdict == "blank"
    assert [(s.name, s.score, s.out_of) for s in results.students] == [
        ("ann Lee", 2.5, 4.5),
        ("bo Lee", 0, 4.5),
    ]


def test_a_translated_report_without_addresses_keeps_students_apart(exported, tmp_path):
    steps = get_problem_id(exported, "steps")
    cloze = "Teil 1: 0,971; Teil 2: ; Teil 3: ; Teil 4: ; Teil 5:"
    rows = [build_moodle_header(1, GERMAN, ("Frage", "Antwort"))]
    rows += [build_moodle_row(exported, name, {steps: cloze}, "Physik") for name in ("ann", "bo")]
    results = grade_rows(exported, tmp_path, rows)
    assert [(s.id, s.score) for s in results.students] == [("ann Lee", 0.5), ("bo Lee", 0.5)]


def test_the_last_finished_moodle_attempt_counts(exported, tmp_path):
    usual = get_problem_id(exported, "usual")
    attempts = [("0.1245", "4 May 2026 1:00 PM"), (NATS, "4 May 2026 10:00 AM")]
    rows = [build_moodle_header(1)]
    rows += [
        build_moodle_row(exported, "ann", {usual: text}, finished=date) for text, date in attempts
    ]
    results = grade_rows(
        exported, tmp_path, [*rows, build_moodle_row(exported, "ann", {usual: "-"}, finished="-")]
    )
    assert [student.score for student in results.students] == [2]
    assert sum("Another attempt" in str(item) for item in results.review) == 2


def test_the_parts_missing_from_a_cloze_cell_are_doubted(exported):
    row = build_moodle_row(
        exported, "ann", {get_problem_id(exported, "steps"): "part 1: 0.971; part 2: "}
    )
    answers = read_rows(exported, [build_moodle_header(1), row]).answers
    assert [answer.response_text for answer in answers[:2]] == ["0.971", ""]
    assert ["2 of the 5 parts" in answer.doubt for answer in answers] == [False] * 2 + [True] * 3


def test_picked_names_orders_and_boxes_come_back_from_moodle(labelled, tmp_path):
    answers = {}
    for question in read_questions(labelled.directory / "moodle.xml"):
        cells = [
            "; ".join(convert_to_text(a.text) for a in reversed(field.answers) if a.fraction > 0)
            if field.form != "NUMERICAL"
            else field.answers[0].text
            for field in question.fields
        ]
        cloze = "; ".join(f"part {number}: {cell}" for number, cell in enumerate(cells, 1))
        answers[question.question_id] = cloze if len(cells) > 1 else cells[0]
    results = grade_rows(
        labelled, tmp_path, [build_moodle_header(3), build_moodle_row(labelled, "ann", answers)]
    )
    assert [p.verdict for p in get_marks(results, "ann@example.org").values()] == ["correct"] * 4


@pytest.mark.parametrize("words", [("Response",), ("Question", "Right answer"), ("Question",)])
def test_a_report_that_lacks_a_column_names_the_box_to_tick(exported, tmp_path, words):
    row = build_moodle_row(exported, "ann", {get_problem_id(exported, "usual"): "0.1245"})
    row = row[:8] + {"Response": row[9:], "Question": row[8:9], "Right answer": row[8:]}[words[-1]]
    with pytest.raises(QuizgenError, match="tick 'question text' and 'response'"):
        grade_rows(exported, tmp_path, [build_moodle_header(1, words=words), row])


@pytest.mark.parametrize("columns", [range(9, -1, -1), (0, 1, 2, 8, 9)])
def test_a_report_with_moved_or_deleted_columns_is_marked(exported, tmp_path, columns):
    rows = [
        build_moodle_header(1),
        build_moodle_row(exported, "ann", {get_problem_id(exported, "usual"): "0.1245"}),
    ]
    results = grade_rows(exported, tmp_path, [[row[index] for index in columns] for row in rows])
    assert [(s.id, s.name, s.score) for s in results.students] == [
        ("ann@example.org", "ann Lee", 2)
    ]


def build_german_report(exported, words, grades):
    """Every cell after a question holds its key, written as a German Moodle writes it."""
    cloze = "; ".join(f"Teil {n}: {key.replace('.', ',')}" for n, key in enumerate(STEPS, 1))
    keys = {
        get_problem_id(exported, "usual"): "0,1245",
        get_problem_id(exported, "picked"): "0.1245",
    }
    keys[get_problem_id(exported, "steps")] = cloze
    rows = [build_moodle_header(3, GERMAN, words)]
    for name, grade in zip(("ann", "bo"), grades, strict=True):
        row = build_moodle_row(exported, name, keys)
        pairs = zip(row[8::2], row[9::2], strict=True)
        cells = [cell for text, key in pairs for cell in (text, *[key] * (len(words) - 1))]
        rows.append([*row[:7], grade, *cells])
    return rows


@pytest.mark.parametrize("grade", ["4,50", "-", "Bisher nicht bewertet"])
def test_translated_right_answers_are_not_taken_for_responses(exported, tmp_path, grade):
    rows = build_german_report(exported, ("Frage", "Richtige Antwort"), ["10,00", grade])
    with pytest.raises(QuizgenError, match=r"'Richtige Antwort 1' seems to hold.*tick 'question"):
        grade_rows(exported, tmp_path, rows)


@pytest.mark.parametrize(
    ("words", "grade"),
    [(("Frage", "Antwort"), "10"), (("Frage", "Antwort", "Richtige Antwort"), "9,00")],
)
def test_a_class_that_has_everything_right_is_still_marked(exported, tmp_path, words, grade):
    results = grade_rows(exported, tmp_path, build_german_report(exported, words, ["10,00", grade]))
    assert [(s.score, s.out_of) for s in results.students] == [(5.5, 5.5)] * 2


def build_canvas_rows(exported, students):
    """`students` holds each row's name, id, attempt and answers by part."""
    items = read_items(exported.directory / "canvas.zip")
    header = ["name", "id", "section", "section_id", "submitted", "attempt"]
    for number, item in enumerate(items.values(), 700):
        header += [f"{number}: {strip_tags(item.text)}", "1.0"]
    rows = [[*header, "n correct", "n incorrect", "score"]]
    for name, number, attempt, answers in students:
        pairs = [(answers[part], "0.0") if part in answers else ("", "") for part in items]
        cells = [cell for pair in pairs for cell in pair]
        rows.append([name, number, "Stats", "3", "2026-05-04 UTC", attempt, *cells, 0, 0, 0])
    return rows


def test_canvas_parts_from_different_variants_are_each_marked(exported, tmp_path):
    usual, picked = get_problem_id(exported, "usual"), get_problem_id(exported, "picked", "B")
    first, last = (
        get_problem_id(exported, "steps") + "a",
        get_problem_id(exported, "steps", "B") + "e",
    )
    answers = {usual: NATS, picked: "0.1245", first: "0.971", last: ""}
    results = grade_rows(
        exported, tmp_path, build_canvas_rows(exported, [("Ann Lee", "41", 1, answers)])
    )
    verdicts = {part.id: part.verdict for part in get_marks(results, "41").values()}
    assert verdicts == {usual: "mistake", picked: "correct", first: "correct", last: "blank"}
    assert (results.students[0].score, results.students[0].out_of) == (1.5, 4)


def test_the_last_canvas_attempt_counts_and_namesakes_stay_apart(exported, tmp_path):
    usual = get_problem_id(exported, "usual")
    tries = [("41", 1, NATS), ("41", 2, "0.1245"), ("42", 1, NATS)]
    rows = build_canvas_rows(
        exported, [("Ann Lee", n, attempt, {usual: text}) for n, attempt, text in tries]
    )
    assert {s.id: s.score for s in grade_rows(exported, tmp_path, rows).students} == {
        "41": 2,
        "42": 0,
    }


@pytest.mark.parametrize(("points", "is_doubted"), [("1.0", True), ("0.0", False)])
def test_an_answer_that_canvas_rounded_and_accepted_is_doubted(exported, points, is_doubted):
    header, row = build_canvas_rows(
        exported, [("Ann Lee", "41", 1, {get_problem_id(exported, "fine"): "0.1245"})]
    )
    row[row.index("0.0")] = points
    (answer,) = read_rows(exported, [header, row]).answers
    assert (answer.response_text, bool(answer.doubt)) == ("0.1245", is_doubted)


def test_picked_names_orders_and_boxes_come_back_from_canvas(labelled, tmp_path):
    answers = {}
    for part, item in read_items(labelled.directory / "canvas.zip").items():
        texts = [
            convert_to_text(item.options[ident]) for ident in sorted(item.correct, reverse=True)
        ]
        if item.form == "multiple_answers_question":
            texts = [text.replace(",", r"\,") for text in texts]
        answers[part] = ",".join(texts) or f"{sum(item.ranges[0]) / 2:.4f}"
    results = grade_rows(
        labelled, tmp_path, build_canvas_rows(labelled, [("Ann Lee", "41", 1, answers)])
    )
    assert [part.verdict for part in get_marks(results, "41").values()] == ["correct"] * 4


def test_a_download_from_another_set_is_refused(exported, labelled, tmp_path):
    usual = {get_problem_id(exported, "usual"): "0.1245"}
    moodle = [build_moodle_header(1), build_moodle_row(exported, "ann", usual)]
    for rows in (moodle, build_canvas_rows(exported, [("Ann Lee", "41", 1, usual)])):
        with pytest.raises(QuizgenError, match=f"from set {exported.quizset.id}, and this is set"):
            grade_rows(labelled, tmp_path, rows)
