import base64
import re
from xml.etree import ElementTree

import pytest

from quizgen.rendering.lms import moodle
from tests.rendering.lms.exports import EVERY_BANK, export_bank, format_selection, strip_tags
from tests.rendering.lms.moodle_player import read_questions


def iter_fields(export):
    """Yield each problem and part with its Moodle field."""
    questions = {
        question.question_id: question
        for question in read_questions(export.directory / "moodle.xml")
    }
    for problem in export.list_problems():
        marked = [part for part in problem.parts if part.type != "open"]
        for part, field in zip(marked, questions[problem.id].fields if marked else (), strict=True):
            yield problem, part, field
        yield from (
            (problem, p, *questions[p.id].fields) for p in problem.parts if p.type == "open"
        )


def find_question(export, exercise):
    question_id = export.get_problem(exercise).id
    return next(
        q for q in read_questions(export.directory / "moodle.xml") if q.question_id == question_id
    )


@pytest.mark.parametrize("bank", EVERY_BANK)
def test_moodle_marks_every_part_as_quizgen_does(exported, bank):
    export = exported(bank)
    for problem, part, field in iter_fields(export):
        texts = [answer.text for answer in field.answers]
        assert (field.form == "essay") == (part.type == "open")
        if field.form == "NUMERICAL":
            assert texts[0] == part.answer.rounded
            for response_text in export.iter_numbers(problem, part):
                score = export.mark_response(problem, part, response_text).score
                assert field.grade(response_text) == pytest.approx(score, abs=0.01), (
                    part.id,
                    response_text,
                )
        elif field.form == "MCV":
            scores = [field.grade([index]) for index in range(len(texts))]
            response_text = [format_selection(part, [index], texts) for index in range(len(texts))]
            assert scores == [
                export.mark_response(problem, part, answer).score for answer in response_text
            ]
            assert min(scores) < max(scores) == 1
        elif field.form == "MR":
            correct = [index for index, answer in enumerate(field.answers) if answer.fraction > 0]
            assert (
                export.mark_response(problem, part, format_selection(part, correct, texts)).verdict
                == "correct"
            )
            assert field.grade(correct) == pytest.approx(1, abs=1e-5)
            for wrong in set(range(len(texts))) - set(correct):
                assert field.grade([*correct, wrong]) == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize(
    ("exercise", "response_text", "score"),
    [
        ("usual", "0.1245", 1),
        ("usual", "0.12445", 1),
        ("usual", "0.12454999", 1),
        ("usual", "0.12455", 0.5),  # rounded early
        ("usual", "0.12444999", 0),
        ("usual", "0.12", 0.5),
        ("usual", "0.121", 0),
        ("zero", "0", 1),
        ("zero", "0.00005", 0),
        ("one", "1", 1),
        ("one", "0.9999", 0),
        ("fine", "0.124511", 1),
        ("fine", "0.1245", 0.5),
        ("lenient", "0.1265", 1),
        ("lenient", "0.12651", 0),
        ("odd-credit", "0.12", 1 / 3),
    ],
)
def test_known_answers_get_known_marks(exported, exercise, response_text, score):
    (field,) = find_question(exported("edges.yaml"), exercise).fields
    assert field.grade(response_text) == pytest.approx(score, abs=1e-6)


def test_a_mistake_gets_its_own_feedback(exported):
    (field,) = find_question(exported("edges.yaml"), "usual").fields
    in_nats = "0.0863"  # 0.124511 ln 2
    assert "Natural" in field.find_answer(in_nats).feedback
    assert "Natural" not in field.find_answer("0.3").feedback


def test_each_exercise_has_a_category_of_its_variants(exported):
    export = exported("labels.yaml")
    questions = read_questions(export.directory / "moodle.xml")
    top = f"$course$/top/Q&A 1//2: &lt;b> at 100% _sure_ ({export.quizset.id})"
    assert [(q.category, q.question_id) for q in questions[:4]] == [
        (f"{top}/plain", "A1"),
        (f"{top}/plain", "B1"),
        (f"{top}/marks", "A2"),
        (f"{top}/marks", "B2"),
    ]


def test_labels_stay_text(exported):
    question = find_question(exported("labels.yaml"), "marks")
    before_gaps = question.text.partition(":NUMERICAL:")[0]
    assert "Size<Cap & Fee>5 (n)" in strip_tags(before_gaps)
    assert r"{1:MC:=a~b} #2 \(x\) $$" in strip_tags(before_gaps)
    for active in ("{1:MC:", r"\(x", "$$", "(n)"):
        assert active not in before_gaps


@pytest.mark.parametrize("bank", EVERY_BANK)
def test_questions_hold_their_code_pictures_and_solution(exported, bank):
    export = exported(bank)
    for question in read_questions(export.directory / "moodle.xml"):
        assert strip_tags(question.text).startswith(f"[{export.quizset.id}/{question.question_id}]")
        assert "Answer:" in question.solution
        for area in (question.element.find(name) for name in ("questiontext", "generalfeedback")):
            files = {file.get("name"): base64.b64decode(file.text) for file in area.findall("file")}
            assert set(re.findall(r'@@PLUGINFILE@@/([^"]+)', area.findtext("text"))) == set(files)
            assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in files.values())


def test_what_moodle_cannot_express_is_noted_once(exported):
    note = exported("edges.yaml").notes["moodle.xml"]
    assert note.count("Partial credit is rounded") == note.count("whole points") == 1
    assert "essay" not in note


def export_with_limit(tmp_path, monkeypatch, max_file_bytes):
    monkeypatch.setattr(moodle, "MAX_FILE_BYTES", max_file_bytes)
    directory = tmp_path / str(max_file_bytes)
    exported_set = export_bank("edges.yaml", directory, ("moodle",), versions=5, only="usual,steps")
    return sorted(directory.glob("moodle*.xml")), exported_set.notes


def test_a_large_export_is_split_with_each_question_in_its_category(tmp_path, monkeypatch):
    (single_path,), _ = export_with_limit(tmp_path, monkeypatch, 2_000_000)
    limit = single_path.stat().st_size // 3
    paths, notes = export_with_limit(tmp_path, monkeypatch, limit)
    assert single_path.name == "moodle.xml" and len(paths) > 3
    assert [path.name for path in paths] == [f"moodle-{n + 1}.xml" for n in range(len(paths))]
    assert all(path.stat().st_size <= limit for path in paths)
    actual = [(q.question_id, q.category, q.text) for path in paths for q in read_questions(path)]
    assert actual == [(q.question_id, q.category, q.text) for q in read_questions(single_path)]
    assert "Import every file" in notes["moodle-1.xml"]


def test_a_question_above_the_upload_limit_is_exported_and_reported(tmp_path, monkeypatch):
    paths, notes = export_with_limit(tmp_path, monkeypatch, 500)
    assert [len(read_questions(path)) for path in paths] == [1] * 10
    assert "needs a higher upload limit" in notes["moodle-1.xml"]
