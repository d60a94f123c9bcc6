import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from quizgen import QuizgenError, check, generate, render
from quizgen.storage import create_staging_directory, lock_directory


def read_files(directory):
    files = (path for path in directory.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def directory(tmp_path):
    return generate(seed=1, out=tmp_path / "set").folder


def test_a_different_set_is_never_replaced_without_force(directory):
    before = read_files(directory)
    with pytest.raises(QuizgenError, match="`force=True`"):
        generate(seed=2, out=directory)
    assert read_files(directory) == before
    assert len(generate(seed=1, versions=2, out=directory).set.versions) == 2


def test_force_removes_the_old_sets_files_and_keeps_the_users(directory):
    (directory / "notes.txt").write_text("mine")
    (directory / "worksheet.tex").write_text("edited")
    result = generate(seed=2, out=directory, force=True, formats="html")
    files = read_files(directory)
    assert "key.tex" not in files
    assert (files["notes.txt"], files["worksheet-kept-1.tex"]) == (b"mine", b"edited")
    assert "worksheet-kept-1.tex" in " ".join(result.notes)


def test_a_file_in_the_way_is_left_alone(tmp_path):
    (tmp_path / "key.html").write_text("mine")
    for out in (tmp_path, tmp_path / "key.html", tmp_path / "key.html" / "below"):
        with pytest.raises(QuizgenError, match=r"key\.html"):
            generate(out=out)
    assert read_files(tmp_path) == {"key.html": b"mine"}


def test_a_directory_that_cannot_be_written_is_explained(tmp_path, monkeypatch):
    def raise_permission_error(*arguments, **options):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", raise_permission_error)
    with pytest.raises(QuizgenError, match=r"Cannot write to .*Permission denied"):
        generate(out=tmp_path / "set")


def test_a_set_renders_the_same_after_its_bank_has_gone(write_bank, tmp_path):
    bank = write_bank(
        "title: T\nwording: {counts.ask.gain: Work it out.}\nexercises: [{id: a, kind: gain}]"
    )
    directory = generate(bank, out=tmp_path / "set").folder
    bank.unlink()
    (tmp_path / "copy").mkdir()
    shutil.copy(directory / "set.json", tmp_path / "copy")
    render(tmp_path / "copy", "html")
    assert (tmp_path / "copy" / "key.html").read_bytes() == (directory / "key.html").read_bytes()
    assert "Work it out." in (directory / "key.html").read_text("utf-8")


def test_the_practice_page_shares_no_set_with_papers_unless_revealed(directory, tmp_path):
    with pytest.raises(QuizgenError, match=f'`avoid="{directory}"`'):
        render(directory, "practice")
    practice = generate(only="surprise", formats="practice", out=tmp_path / "practice")
    assert len(practice.set.versions) == 20
    with pytest.raises(QuizgenError, match="`reveal=True`"):
        render(practice.folder, "html")
    assert render(directory, "practice", reveal=True).files[0].name == "practice.html"


def update_set(directory, change):
    stored = json.loads((directory / "set.json").read_bytes())
    change(stored)
    (directory / "set.json").write_text(json.dumps(stored))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda s: s.update(format=2, versions="other"), "newer quizgen"),
        (lambda s: s.pop("versions"), "damaged"),
        (lambda s: s["exercises"].pop(0), "exercise of problem A1 is missing"),
        (lambda s: s["versions"][0]["problems"][0]["parts"][0].pop("answer"), "key of problem A1"),
        (lambda s: s["versions"][0]["problems"][0].update(data={}), "A1 is damaged"),
        (lambda s: s["versions"][0]["problems"][0]["data"].update(split=[[1]]), "not a split"),
        (lambda s: s["versions"][0]["problems"][0]["parts"][0].update(id="?"), "A1 is misnamed"),
        (lambda s: s["exercises"][0]["definition"].update(places="x"), "damaged"),
    ],
)
def test_a_damaged_or_newer_set_is_refused(directory, change, cause):
    update_set(directory, change)
    with pytest.raises(QuizgenError, match=cause):
        check(directory, "A1", "0.5")


def test_a_set_made_under_other_rules_is_marked_with_a_note(directory):
    update_set(directory, lambda stored: stored["exercises"][0].update(rules=0))
    assert "version 0 of the rules" in check(directory, "A1", "7.7").notes[0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("B1", "no version"), ("A99", "ends at A10"), ("A5", "A5a, A5b"), ("?", "such as A3")],
)
def test_an_unknown_problem_is_explained(directory, name, cause):
    with pytest.raises(QuizgenError, match=cause):
        check(directory, name, "0.5")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_responses_workbook_is_an_ordinary_failure(tmp_path, monkeypatch):
    open_path = Path.open

    def open_on_full_disk(path, *arguments, **options):
        target = Path("/dev/full") if path.name == "responses.xlsx" else path
        return open_path(target, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_on_full_disk)
    with pytest.raises(QuizgenError, match="No space left"):
        generate(count=1, formats="html", out=tmp_path / "set")


def test_a_read_only_directory_is_refused_before_anything_is_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: path != tmp_path)
    stages = []
    with pytest.raises(QuizgenError, match="is read-only"):
        generate(out=tmp_path / "set", progress=lambda *stage: stages.append(stage))
    assert stages == []


@pytest.mark.parametrize("name", ["key.html", "responses.xlsx", "set.json", ".written.json"])
def test_a_file_that_cannot_be_replaced_leaves_every_old_file_whole(directory, monkeypatch, name):
    (directory / "key.tex").write_text("edited")
    before, replace = read_files(directory), os.replace

    def replace_unless_open(source, target):
        if Path(target) == directory / name:
            raise PermissionError(13, "Permission denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_open)
    with pytest.raises(QuizgenError, match=f"{name}: Permission denied. Nothing was changed. If"):
        generate(seed=2, count=3, out=directory, force=True, formats="html", each=True)
    assert read_files(directory) == before


KILLED_RUN = """
import os, sys, quizgen
replace = os.replace
def replace_or_exit(source, target):
    if str(target).endswith("worksheet.html"):
        os._exit(9)
    replace(source, target)
os.replace = replace_or_exit
quizgen.generate(seed=2, out=sys.argv[1], force=True, formats="html")
"""


def test_the_next_run_undoes_a_commit_that_was_killed_and_keeps_later_edits(directory):
    before = read_files(directory)
    assert subprocess.run([sys.executable, "-c", KILLED_RUN, directory]).returncode == 9
    assert read_files(directory)["key.html"] != before["key.html"]
    (directory / "responses.xlsx").write_text("typed after the crash")
    (stage,) = directory.glob(".partial-*")
    os.utime(stage, (0, 0))
    with lock_directory(directory), create_staging_directory(directory):
        pass
    assert read_files(directory) == before | {"responses.xlsx": b"typed after the crash"}
