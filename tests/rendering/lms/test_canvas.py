import re
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from quizgen import QuizgenError
from quizgen.rendering.lms import canvas as canvas_export
from tests.rendering.lms.canvas_player import read_groups, read_items, to_fixed
from tests.rendering.lms.exports import EVERY_BANK, export_bank, format_selection, strip_tags


@pytest.mark.parametrize("bank", EVERY_BANK)
def test_canvas_accepts_right_answers_and_refuses_mistakes(exported, bank):
    export = exported(bank)
    items = read_items(export.directory / "canvas.zip")
    assert set(items) == {part.id for _, part in export.list_parts()}
    for problem, part in export.list_parts():
        item = items[part.id]
        texts = list(item.options.values())
        assert (item.form == "essay_question") == (part.type == "open")
        assert len(item.text) < 16_384 and "Answer:" in item.feedback["general_fb"]
        if item.form in ("numerical_question", "short_answer_question"):
            assert item.grade(part.answer.rounded) == 1
            for response_text in export.iter_numbers(problem, part):
                is_correct = export.mark_response(problem, part, response_text).verdict == "correct"
                if item.form == "short_answer_question":
                    assert is_correct or not item.grade(response_text), (part.id, response_text)
                elif to_fixed(response_text) == Decimal(response_text):
                    assert item.grade(response_text) == is_correct, (part.id, response_text)
            for extra in range(1, 5) if part.type == "number" else ():
                finer = Decimal(repr(part.answer.value)).quantize(
                    Decimal(1).scaleb(-part.places - extra), ROUND_HALF_UP
                )
                assert item.grade(f"{finer:f}") == 1, (part.id, finer)
        elif item.form == "multiple_choice_question":
            for index, ident in enumerate(item.options):
                mark = export.mark_response(problem, part, format_selection(part, [index], texts))
                assert item.grade([index]) == (mark.verdict == "correct")
                assert strip_tags(item.feedback[f"{ident}_fb"])
        elif item.form == "multiple_answers_question":
            indexes = [index for index, ident in enumerate(item.options) if ident in item.correct]
            assert (
                export.mark_response(problem, part, format_selection(part, indexes, texts)).verdict
                == "correct"
            )


@pytest.mark.parametrize(
    ("exercise", "response_text", "score"),
    [
        ("usual", "0.1245", 1),
        ("usual", "0.124511", 1),
        ("usual", "0.1244", 0),
        ("usual", "0.1246", 0),
        ("usual", "0.0863", 0),
        ("zero", "0", 1),
        ("zero", "0.0001", 0),
        ("zero", "-0.0001", 0),
        ("one", "1", 1),
        ("one", "0.9999", 0),
        ("tiny", "0.0002", 1),
        ("tiny", "0", 0),
        ("below-four-places", "0.000011", 1),
        ("below-four-places", "0", 0),
        ("below-four-places", "0.000012", 0),
        ("coarse", "0.12", 1),
        ("coarse", "0.1245", 1),
        ("coarse", "0.126", 0),
        ("coarse", "0.13", 0),
        ("fine", "0.124511", 1),
        ("fine", "0.124512", 0),
        ("fine", "0.1245", 0),
    ],
)
def test_known_answers_get_known_marks(exported, exercise, response_text, score):
    export = exported("edges.yaml")
    assert (
        read_items(export.directory / "canvas.zip")[export.get_problem(exercise).id].grade(
            response_text
        )
        == score
    )


def test_a_group_picks_one_variant_of_each_exercise_or_part(exported):
    groups = read_groups(exported("edges.yaml").directory / "canvas.zip")
    usual = next(group for group in groups if group.title == "usual")
    assert (usual.pick, usual.points, [item.question_id for item in usual.items]) == (
        1,
        2,
        ["A5", "B5"],
    )
    steps = [group for group in groups if group.title.startswith("steps")]
    assert [group.items[0].question_id for group in steps] == [f"A11{letter}" for letter in "abcde"]


def test_an_exercise_asked_twice_is_drawn_twice(exported):
    groups = read_groups(exported("labels.yaml", only="plain", count=2).directory / "canvas.zip")
    assert [(group.pick, len(group.items)) for group in groups] == [(2, 4)]


@pytest.mark.parametrize("bank", EVERY_BANK)
def test_pictures_are_png_files_in_the_manifest(exported, bank):
    path = exported(bank).directory / "canvas.zip"
    texts = [t for item in read_items(path).values() for t in (item.text, *item.feedback.values())]
    used = set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', "".join(texts)))
    with ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        manifest_files = {file.get("href") for file in manifest.findall(".//{*}file")}
        assert manifest_files == set(package.namelist()) - {"imsmanifest.xml"}
        assert used == {name for name in manifest_files if name.endswith(".png")}
        assert all(package.read(name).startswith(b"\x89PNG") for name in used)
    assert not any("<svg" in text or "data:image" in text for text in texts)


def test_a_table_too_long_for_a_question_becomes_a_linked_page(tmp_path, monkeypatch):
    monkeypatch.setattr(canvas_export, "MAX_TEXT_LENGTH", 2000)
    export = export_bank("id3", tmp_path / "set", ("canvas",), only="weather")
    item = next(iter(read_items(export.directory / "canvas.zip").values()))
    (page,) = re.findall(r'href="%24IMS-CC-FILEBASE%24/([^"]+)"', item.text)
    with ZipFile(export.directory / "canvas.zip") as package:
        assert b"<table" in package.read(page) and "<table" not in item.text
    assert "linked file" in export.notes["canvas.zip"]


def test_labels_stay_text(exported):
    text = read_items(exported("labels.yaml").directory / "canvas.zip")["A2a"].text
    assert "Size<Cap & Fee>5 (n)" in strip_tags(text) and "pièces]]>" in strip_tags(text)
    assert r"\(x" not in re.sub("<img[^>]*>", "", text)


def export_exercise(tmp_path, keys, settings=""):
    bank = tmp_path / "bank.yaml"
    bank.write_text(f"title: Test\n{settings}\nexercises:\n  - {{id: x, {keys}}}\n")
    export = export_bank(bank, tmp_path / "set", ("canvas",))
    return read_items(export.directory / "canvas.zip")["A1"], export.notes["canvas.zip"]


@pytest.mark.parametrize(
    ("counts", "key", "finer", "form"),
    [
        ([1, 4], "0.7219", "0.72193", "numerical_question"),
        ([2, 3], "0.9710", "0.97095", "short_answer_question"),  # toFixed gives 0.9709
        ([3, 10], "0.7793", "0.77935", "numerical_question"),  # toFixed gives the key
    ],
)
def test_a_neighbour_of_the_key_never_passes(tmp_path, counts, key, finer, form):
    item, note = export_exercise(tmp_path, f"kind: entropy, split: [{counts}]")
    neighbours = [str(Decimal(key) + step * Decimal("0.0001")) for step in (-1, 0, 1)]
    assert (item.form, item.grade(finer)) == (form, 1)
    assert [response_text for response_text in neighbours if item.grade(response_text)] == [key]
    assert ("four places" in note) == (form == "short_answer_question")


def test_listed_answers_include_the_usual_spellings(tmp_path):
    item, _ = export_exercise(tmp_path, "kind: entropy, split: [[2, 3]]", "decimal_comma: true")
    assert {"0.9710", "0.971", ".971", "0,9710", "0.97096", "0.970950594"} <= item.correct


def test_a_tolerance_admits_no_number_beyond_it(tmp_path):
    item, _ = export_exercise(tmp_path, "kind: gain, split: '4,1|2,3', tolerance: 0.00025")
    assert [item.grade(t) for t in ("0.1242", "0.1243", "0.1247", "0.1248")] == [0, 1, 1, 0]


def test_a_wide_tolerance_at_six_places_admits_no_number_beyond_it(tmp_path):
    item, _ = export_exercise(tmp_path, "kind: gain, split: '4,1|2,3', tolerance: 0.001, places: 6")
    response_text = ("0.123510", "0.123700", "0.124511", "0.125300", "0.125512")
    assert [item.grade(number) for number in response_text] == [0, 1, 1, 1, 0]


def test_a_question_that_canvas_cannot_mark_is_refused(tmp_path):
    with pytest.raises(QuizgenError, match=r"Canvas cannot mark part A1.*fewer places"):
        export_exercise(tmp_path, "kind: gain, split: '4,1|2,3', tolerance: 0.00001, places: 8")


def test_the_open_end_of_a_threshold_interval_is_refused(tmp_path):
    keys = "kind: regression-split, ask: best, data: {Age: [1, 3, 5, 7], Cost: [2, 3, 10, 11]}"
    item, _ = export_exercise(tmp_path, keys)
    assert item.ranges == [(Decimal("3.0001"), 5)]


def test_a_count_must_be_exact(tmp_path):
    item, _ = export_exercise(tmp_path, "kind: formula, prompt: Count., answer: 2^3, places: 0")
    assert [item.grade(response_text) for response_text in ("7.5", "8", "8.0", "8.4")] == [
        0,
        1,
        1,
        0,
    ]
