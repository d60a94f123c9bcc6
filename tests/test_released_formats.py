"""Banks and sets of every released format open, whole, in this release."""

import shutil
from pathlib import Path

import pytest

from quizgen import check, generate, render

DIRECTORIES = sorted((Path(__file__).parent / "fixtures").glob("format-*"))


def format_key(part):
    if part.options:
        return ",".join(option.label for option in part.options if option.correct)
    if part.type == "order":
        return ", ".join(name for group in part.accepted for name in group)
    return part.answer.rounded if part.answer else ", ".join(part.accepted[0])


@pytest.mark.parametrize("directory", DIRECTORIES, ids=lambda directory: directory.name)
def test_a_stored_set_renders_and_marks(directory, tmp_path):
    shutil.copy(directory / "set.json", tmp_path)
    quizset = render(tmp_path, "html,tex,moodle").set
    key = (tmp_path / "key.html").read_text("utf-8")
    assert len({problem.kind for problem in quizset.versions[0].problems}) == 22
    for part in (part for problem in quizset.versions[0].problems for part in problem.parts):
        assert part.id in key
        assert part.type == "open" or check(quizset, part.id, format_key(part)).verdict == "correct"
    assert check(tmp_path, "A1", "0.5118").mistakes == ["unweighted-mean"]


@pytest.mark.parametrize("directory", DIRECTORIES, ids=lambda directory: directory.name)
def test_a_bank_generates(directory, tmp_path):
    (version,) = generate(directory / "bank.yaml", out=tmp_path / "set").set.versions
    assert len(version.problems) == 24
    assert version.problems[0].parts[0].answer.rounded == "0.4200"
