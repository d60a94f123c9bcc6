import pickle

import pytest
from msgspec.structs import astuple

import quizgen
from quizgen import QuizgenError
from quizgen.bank import join_banks, load_bank, load_banks
from quizgen.errors import BankError, Location
from quizgen.readers.sources import InputFile
from quizgen.text.printer import render_plain


def list_errors(path):
    with pytest.raises(QuizgenError) as caught:
        load_bank(path)
    return [message.removeprefix(str(path.parent) + "/") for message in caught.value.messages]


def test_scalars_keep_their_text(write_bank):
    bank = load_bank(
        write_bank("""
        title: 2027
        tolerance: 1e-3
        stories: [{classes: [Yes, No, 08, 0.10, 3:10, null]}]
        exercises:
          - {id: 1, kind: Gain, base: E, counts: {min: 01, max: 9}}
    """)
    )
    spec = bank.exercises[0].spec
    assert spec.stories[0].classes == ("Yes", "No", "08", "0.10", "3:10", "null")
    assert (bank.look.title, spec.id, spec.base, spec.tolerance, spec.counts) == (
        "2027",
        "1",
        "e",
        0.001,
        (1, 9),
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bank_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "bank.yaml"
    path.write_bytes(
        "---\r\ntitle: Pièces\r\n\r\nexercises:\r\n- id: a\r\n  kind: gain\r\n".encode(encoding)
    )
    assert load_bank(path).look.title == "Pièces"


def test_a_pasted_no_break_space_is_named(write_bank):
    (message,) = list_errors(write_bank("title: T\nplaces:\xa02\nexercises: [{id: a, kind: gain}]"))
    assert message.startswith("bank.yaml:2: ")
    assert "no-break" in message


def test_all_errors_are_reported_with_line_and_nearest_name(write_bank):
    messages = list_errors(
        write_bank("""
        title: Faults
        plases: 3
        exercises:
          - id: a
            kind: gian
          - id: b
            kind: gain
            counts: 9..1
            require: [unequal-size]
            branches: 2
            branches: 3
          - id: b
            kind: gain
            mistakes: [unweighted]
    """)
    )
    expected = [
        (2, "'places'"),
        (5, "'gain'"),
        (8, "1..9"),
        (9, "'unequal-sizes'"),
        (11, "repeated"),
        (12, "repeated"),
        (14, "'unweighted-"),
    ]
    assert len(messages) == len(expected)
    for message, (line, hint) in zip(messages, expected, strict=True):
        assert message.startswith(f"bank.yaml:{line}: ")
        assert hint in message


@pytest.mark.parametrize(
    ("exercise", "cause"),
    [
        ("kind: gain, branches: 6", "between 2 and 5"),
        ("kind: gain, places: four", "a whole number"),
        ("kind: gain, split: '4,1'", "two branches"),
        ("kind: gain, split: [[4, 1], [2]]", "differ in length"),
        ("kind: gain, classes: 3, stories: [{classes: [a, b]}]", "no story names that many"),
        ("kind: gain, stories: [{classes: [a, a]}]", "twice"),
        ("kind: gain, stories: [{classes: [a, b], units: x}]", "'unit'"),
        ("kind: gain, prompt: '{{ totl }}'", "'total'"),
        ("kind: gain, prompt: '$\\frac{1}$'", "cannot be read"),
        ("kind: gain, partial_credit: {imprecis: 1}", "'imprecise'"),
        ("kind: rank, splits: ['1,2|3,4', '1,1|1,1']", "one node"),
        ("knd: gain", "'kind' is missing"),
    ],
)
def test_a_bad_exercise_names_its_cause(write_bank, exercise, cause):
    (message,) = list_errors(write_bank(f"{{id: x, {exercise}}}"))
    assert message.startswith("bank.yaml:3: ")
    assert cause in message


def test_exercises_inherit_settings_and_can_be_imported_from_another_bank(write_bank):
    write_bank(
        "title: Other\nplaces: 2\nexercises: [{id: a, kind: gain}, {id: b, kind: gain}]",
        name="other.yaml",
    )
    bank = load_bank(
        write_bank("""
        title: Mine
        base: 10
        exercises:
          - {from: other.yaml, only: b, points: 3}
          - {from: entropy, only: [surprise]}
          - {id: c, kind: gain, base: e}
    """)
    )
    specs = [(k.spec.id, k.spec.places, k.spec.base, k.spec.points) for k in bank.exercises]
    assert specs == [("b", 2, "10", 3), ("surprise", 4, "10", 1), ("c", 4, "e", 1)]


def test_banks_that_import_each_other_are_refused(write_bank):
    write_bank("title: B\nexercises: [{from: bank.yaml}]", name="other.yaml")
    assert "cycle" in list_errors(write_bank("title: A\nexercises: [{from: other.yaml}]"))[0]


def test_a_bank_replaces_wording_and_is_told_of_unknown_slots(write_bank):
    text = "title: T\nexercises: [{id: a, kind: gain}]\nwording:\n  marking:\n    correct: '%s'"
    assert (
        render_plain(load_bank(write_bank(text % "Spot on.")).catalog("marking.correct"))
        == "Spot on."
    )
    assert list_errors(write_bank(text % "It is {{ key }}"))[0].startswith(
        "bank.yaml:5: There is no value"
    )


def test_several_banks_join_and_duplicate_ids_are_numbered(write_bank):
    one, other = (
        write_bank("{id: a, kind: gain}"),
        write_bank("{id: a, kind: entropy}", name="b.yaml"),
    )
    assert [exercise.spec.id for exercise in load_banks([one, other]).exercises] == ["a", "a-2"]


@pytest.mark.parametrize(("layout", "display"), [("worksheet", "mixed"), ("check", "prose")])
def test_a_numbered_list_gives_counts_in_prose_unless_told_otherwise(tmp_path, layout, display):
    path = tmp_path / "bank.yaml"
    exercises = "[{id: a, kind: gain}, {id: b, kind: gain, display: table}]"
    path.write_text(f"title: T\nlayout: {layout}\nexercises: {exercises}")
    assert [exercise.spec.display for exercise in load_bank(path).exercises] == [display, "table"]


def test_a_duplicate_id_gets_the_first_free_number(write_bank):
    ids = ["a", *(f"a-{number}" for number in range(2, 20))]
    one = write_bank(*(f"{{id: {name}, kind: gain}}" for name in ids))
    other = write_bank("{id: a, kind: entropy}", name="b.yaml")
    assert load_banks([one, other]).exercises[-1].spec.id == "a-20"


def test_a_numbered_id_is_short_enough_for_a_stored_set(write_bank, tmp_path):
    path = write_bank(f"{{id: {'a' * 80}, kind: gain, split: '4,1|2,3'}}")
    result = quizgen.generate(path, path, formats="html", out=tmp_path / "set")
    assert quizgen.check(result.folder, "A2", "0.1245").verdict == "correct"


PNG = b"\x89PNG\r\n\x1a\nIEND"


def load_text(text, files=None):
    return load_bank(InputFile.from_text("draft.yaml", text, files))


def test_a_bank_in_memory_reads_the_files_that_it_names_from_a_mapping():
    files = {
        "crest.png": PNG,
        "words.yaml": b"marking: {correct: Spot on.}",
        "week/other.yaml": b"title: O\nexercises: [{id: a, kind: root, table: t.csv}]",
        "week/t.csv": "Été,Mer,Go\ntôt,a,oui\ntôt,b,oui\ntard,a,non\ntard,b,non".encode("cp1252"),
    }
    bank = load_text(
        "title: T\nlogo: crest.png\nwording: words.yaml\n"
        "exercises: [from: week/other.yaml, {from: entropy, only: surprise}]",
        files,
    )
    assert [exercise.spec.id for exercise in bank.exercises] == ["a", "surprise"]
    assert bank.exercises[0].spec.table.names == ("Été", "Mer")
    assert render_plain(bank.catalog("marking.correct")) == "Spot on."
    assert PNG in astuple(bank.look.logo)


def test_a_bank_in_memory_does_not_read_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "crest.png").write_bytes(PNG)
    with pytest.raises(BankError, match=r"no file 'crest\.png'"):
        load_text("title: T\nlogo: crest.png\nexercises: [{id: a, kind: gain}]")


@pytest.mark.parametrize(
    ("keys", "code", "line", "key_path"),
    [
        ("id: a\n  kind: gian", "unknown-kind", 4, ("kind",)),
        ("id: a", "missing-key", 3, ()),
        ("id: a\n  kind: gain\n  plases: 2", "unknown-key", 5, ("plases",)),
        ("id: a\n  kind: gain\n  places: two", "invalid-type", 5, ("places",)),
        ("id: a\n  kind: gain\n  kind: gain", "duplicate-key", 5, ("kind",)),
        ("id: a\n  kind: gain\n  prompt: '{{ x }}'", "unknown-slot", 5, ("prompt",)),
        ("id: a\n  kind: root\n  table: none.csv", "file-not-found", 5, ("table",)),
        ("id: a\n  kind: a: b", "invalid-yaml", 4, ("kind",)),
        ("from: none.yaml", "file-not-found", 3, ("from",)),
        ("from: entropy\n  only: [surprise, none]", "unknown-exercise", 4, ("only", 1)),
    ],
)
def test_an_error_has_a_code_and_a_location(keys, code, line, key_path):
    with pytest.raises(BankError) as caught:
        load_text(f"title: T\nexercises:\n- {keys}")
    (diagnostic,) = caught.value.diagnostics
    assert diagnostic.code == code
    assert diagnostic.location == Location("draft.yaml", line, ("exercises", 0, *key_path))


@pytest.mark.parametrize(
    ("override", "paths", "expected_path"),
    [
        (", table: mine.csv", ["mine.csv"], "mine.csv"),
        (", table: mine.csv", ["mine.csv", "shared/mine.csv"], "mine.csv"),
        (", table: mine.csv", ["shared/mine.csv"], "shared/mine.csv"),
        ("", ["theirs.csv", "shared/theirs.csv"], "shared/theirs.csv"),
    ],
)
def test_a_table_is_read_from_beside_the_bank_that_names_it(override, paths, expected_path):
    files = {path: f"Sky,{path}\nsun,yes\nsun,yes\nrain,no\nrain,no\n".encode() for path in paths}
    files["shared/other.yaml"] = b"exercises: [{id: a, kind: table-gain, table: theirs.csv}]"
    text = f"title: T\nexercises: [{{from: shared/other.yaml{override}}}]"
    (exercise,) = load_text(text, files).exercises
    assert exercise.spec.table.target.name == expected_path


def test_an_error_in_an_imported_bank_is_located_there():
    files = {"other.yaml": b"title: O\nplaces: two\nexercises: [{id: a, kind: gain}]"}
    with pytest.raises(BankError) as caught:
        load_text("title: T\nexercises: [from: other.yaml]", files)
    assert caught.value.diagnostics[0].location == Location("other.yaml", 2, ("places",))


def test_joining_leaves_the_banks_unchanged():
    bank = load_text("title: T\nexercises: [{id: a, kind: gain}]")
    assert [exercise.spec.id for exercise in join_banks([bank, bank]).exercises] == ["a", "a-2"]
    assert [exercise.spec.id for exercise in bank.exercises] == ["a"]


def test_a_pickled_exercise_keeps_its_location_but_not_the_files_of_its_bank():
    bank = load_text("title: T\nexercises:\n- id: a\n  kind: gain", {"unused": b"file content"})
    content = pickle.dumps(bank.exercises[0])
    assert pickle.loads(content).locate(("kind",)).line == 4
    assert b"file content" not in content
