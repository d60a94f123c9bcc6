import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

import quizgen
from quizgen import QuizgenError
from quizgen.bank import list_builtin_banks, load_bank
from quizgen.bank.schema import schema
from quizgen.cli import run_command


@pytest.fixture(scope="module")
def validator():
    Draft202012Validator.check_schema(schema())
    return Draft202012Validator(schema())


def list_schema_errors(validator, text):
    return [error.message for error in validator.iter_errors(yaml.safe_load(text))]


@pytest.mark.usefixtures("write_course_bank")
def test_the_starter_generates_and_passes_lint_as_it_is(validator):
    assert run_command(["new", "week-3"]) == 0
    assert run_command(["generate", "week-3.yaml", "--format", "html"]) == 0
    assert run_command(["lint", "week-3.yaml"]) == 0
    text = Path("week-3.yaml").read_text(encoding="utf-8")
    assert json.loads(Path(text.splitlines()[0].split("=")[1]).read_bytes()) == validator.schema
    assert not list_schema_errors(validator, text)


def test_the_starters_commented_settings_work_too(write_course_bank):
    text = quizgen.new("a").read_text(encoding="utf-8")
    for key in ("course:", "instructions:", "style:", "- from:", "  only:"):
        text = text.replace(f"# {key}", key)
    assert load_bank(write_course_bank(text)).exercises[-1].spec.id == "cross-entropy"


@pytest.mark.usefixtures("write_course_bank")
def test_any_name_makes_a_title_and_no_file_is_replaced():
    Path("quizgen.schema.json").write_text("mine")
    path = quizgen.new("r&d #2 v1.5")
    assert load_bank(path).look.title == "R&d #2 v1.5"
    path.write_text("edited")
    with pytest.raises(QuizgenError, match="exists already"):
        quizgen.new(path)
    assert (path.read_text(), Path("quizgen.schema.json").read_text()) == ("edited", "mine")


@pytest.mark.parametrize("name", list_builtin_banks())
def test_the_schema_accepts_every_built_in_bank(validator, name):
    assert not list_schema_errors(validator, list_builtin_banks()[name].read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("exercise", "expected"),
    [
        ("{id: a, kind: gain, cuonts: 1..9}", "cuonts"),
        ("{id: a, kind: gian}", "gian"),
        ("{id: a, kind: formula, counts: 1..9}", "counts"),
        ("{id: a, kind: choice, prompt: Q}", "choices"),
    ],
)
def test_the_schema_knows_each_kinds_keys(validator, exercise, expected):
    (message,) = list_schema_errors(validator, f"{{title: T, exercises: [{exercise}]}}")
    assert expected in message


KEYS = "variables: {{a: 1..999}}\nprompt: {}\nanswer: a"


def simulate_saves(*saves):
    """Return a `pause` that calls each of `saves`, four polls apart, and then interrupts."""
    actions = iter([action for save in saves for action in (save, None, None, None, None)])

    def pause(seconds):
        if save := next(actions, False):
            save()
        elif save is False:
            raise KeyboardInterrupt

    return pause


def test_each_save_refreshes_the_preview_and_an_error_keeps_the_last_one(write_exercise_bank):
    edits = [
        lambda p=p: write_exercise_bank(KEYS.format(p)) for p in ("Oh {{ b }}", "Second wording")
    ]
    outcomes = quizgen.watch(
        write_exercise_bank(KEYS.format("First")), formats="html", pause=simulate_saves(*edits)
    )
    first, error = next(outcomes), next(outcomes)
    sheet, state = first.folder / "worksheet.html", first.folder / "preview.js"
    assert "no variable 'b'" in str(error)
    assert "no variable 'b'" in state.read_text()
    assert "First" in sheet.read_text(encoding="utf-8")
    second = next(outcomes)
    assert "Second wording" in sheet.read_text(encoding="utf-8")
    assert '"errors": []' in state.read_text()
    assert second.set.versions[0].problems[0].data == first.set.versions[0].problems[0].data
    with pytest.raises(KeyboardInterrupt):
        next(outcomes)


def test_a_file_that_the_bank_names_is_watched_before_it_exists(write_course_bank):
    other = "{title: O, exercises: [{id: imported, kind: gain}]}"
    pause = simulate_saves(lambda: Path("other.yaml").write_text(other))
    path = write_course_bank("{title: T, exercises: [from: other.yaml]}")
    outcomes = quizgen.watch(path, formats="html", pause=pause)
    assert isinstance(next(outcomes), QuizgenError)
    assert next(outcomes).set.exercises[0].id == "imported"


def test_a_directory_that_holds_a_set_is_not_watched_over(write_exercise_bank):
    path = write_exercise_bank(KEYS.format("Q"))
    quizgen.generate(path, seed=1, formats="html", out="printed")
    with pytest.raises(QuizgenError, match="`force=True`"):
        next(quizgen.watch(path, seed=1, out="printed"))


def test_the_command_names_the_preview_and_stops_quietly(write_exercise_bank, monkeypatch, capsys):
    monkeypatch.setitem(quizgen.watch.__kwdefaults__, "pause", simulate_saves())
    assert run_command(["generate", write_exercise_bank(KEYS.format("Q")), "--watch"]) == 0
    assert Path(capsys.readouterr().out.split()[1].rstrip(",")).is_file()
