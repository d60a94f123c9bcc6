import json

import pytest

from quizgen import QuizgenError, banks, check, generate, grade, render
from quizgen.api.integrity import load_set
from quizgen.kinds.counts.surprise import Surprise


@pytest.fixture
def directory(write_bank, tmp_path):
    bank = write_bank("{id: e, kind: entropy}", "{id: s, kind: surprise}")
    return generate(bank, seed=1, formats="html", out=tmp_path / "set").folder


@pytest.mark.parametrize(
    "load",
    [
        lambda directory: render(directory, "tex"),
        lambda directory: check(directory, "A2", "0.5"),
        lambda directory: grade(directory, directory.parent / "answers.csv"),
    ],
)
def test_impossible_data_is_named_as_damage(directory, load):
    stored = json.loads((directory / "set.json").read_text())
    stored["versions"][0]["problems"][1]["data"]["detail"] = "7"  # the node has no such class
    (directory / "set.json").write_text(json.dumps(stored))
    (directory.parent / "answers.csv").write_text("student,version,1,2\ns1,A,0.5,0.5\n")
    with pytest.raises(QuizgenError, match=r"set\.json: The set is damaged: problem A2"):
        load(directory)


def test_a_bug_is_not_blamed_on_an_untouched_set(directory, monkeypatch):
    monkeypatch.setattr(Surprise, "solution", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        render(directory, "tex")


def update_split(problem):
    problem["data"]["split"][0][0] += 40


def move_correct_option(problem):
    for option in problem["parts"][0]["options"]:
        option["correct"] = not option["correct"]


@pytest.mark.parametrize("change", [update_split, move_correct_option])
def test_a_set_whose_data_no_longer_gives_its_keys_is_refused(tmp_path, change):
    directory = generate("entropy", only="pure-child-gain", style="choice", out=tmp_path).folder
    stored = json.loads((directory / "set.json").read_text())
    change(stored["versions"][0]["problems"][0])
    (directory / "set.json").write_text(json.dumps(stored))
    with pytest.raises(QuizgenError, match="A1 no longer gives the key of A1"):
        render(directory, "html")


@pytest.mark.parametrize("style", ["numeric", "choice"])
def test_a_reformatted_copy_of_every_built_in_bank_is_accepted(tmp_path, style):
    for bank in banks():
        result = generate(bank.name, style=style, seed=1, formats="html", out=tmp_path / bank.name)
        file = result.folder / "set.json"
        file.write_text(json.dumps(json.loads(file.read_bytes()), indent=2))
        assert load_set(file).id == result.set.id
