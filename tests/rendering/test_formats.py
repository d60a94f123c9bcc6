import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest

from quizgen import parallel
from quizgen.errors import ArgumentError
from quizgen.kinds import load_exercises
from quizgen.presentation import build_paper
from quizgen.rendering.formats import FORMATS, RenderJob, find_format_of_file, get_format
from quizgen.rendering.output import DirectoryOutput, MemoryOutput
from quizgen.rendering.sheets import pdf
from quizgen.text.catalog import MessageCatalog

every_format = pytest.mark.parametrize("name", FORMATS)


def build_indexed_paper(versions, exercises, index):
    return build_paper(versions[index], exercises, MessageCatalog())


@pytest.fixture
def job(generate_quizset, monkeypatch):
    """Four papers with pictures, each of which is a separate batch of the PDF."""
    monkeypatch.setattr(pdf, "_BATCH_BYTES", 1)
    quizset = generate_quizset("{id: gain, kind: gain}", versions=4)
    build = partial(build_indexed_paper, quizset.versions, load_exercises(quizset))
    return RenderJob(quizset.id, quizset.look, MessageCatalog(), 4, 4, build, per_student=True)


def render_files(name, job):
    output = MemoryOutput()
    FORMATS[name].write_set(job, output)
    return output.files


def test_listing_the_registry_imports_no_format():
    script = (
        "import sys; from quizgen.rendering.formats import FORMATS; repr(FORMATS);"
        "print(*sorted(name for name in sys.modules if name.startswith('quizgen.rendering.')))"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert modules == ["quizgen.rendering.formats", "quizgen.rendering.output"]


def test_an_unknown_format_gets_a_suggestion():
    with pytest.raises(ArgumentError, match=r"no format 'modle'.*Did you mean 'moodle'"):
        get_format("modle")


@every_format
def test_a_format_is_found_from_each_of_its_files(job, name):
    assert {find_format_of_file(file).name for file in render_files(name, job)} == {name}


@pytest.mark.parametrize("file_name", ["set.json", "responses.xlsx", "moodle.txt", "my-key.pdf"])
def test_other_files_belong_to_no_format(file_name):
    assert find_format_of_file(file_name) is None


@every_format
def test_memory_and_a_directory_get_the_same_files(job, name, tmp_path_factory):
    directory = tmp_path_factory.mktemp("output")
    FORMATS[name].write_set(job, DirectoryOutput(directory))
    paths = [path for path in directory.rglob("*") if path.is_file()]
    expected = {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}
    assert render_files(name, job) == expected


def test_rendering_to_memory_opens_no_file_for_writing(job, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    written_paths, is_recording = [], True

    def record_write(event, arguments):
        if is_recording and event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            written_paths.append(arguments[0])

    sys.addaudithook(record_write)
    try:
        assert all(render_files(name, job) for name in FORMATS)
    finally:
        is_recording = False
    assert written_paths == []


@every_format
def test_spawned_workers_give_the_same_files(job, name, monkeypatch):
    expected, progress = render_files(name, job), []
    monkeypatch.setattr(parallel, "MIN_PROBLEMS", 1)
    monkeypatch.setattr("multiprocessing.get_start_method", lambda allow_none: "spawn")
    job = replace(job, workers=2, report_progress=lambda count: progress.append(count))
    assert render_files(name, job) == expected
    assert sum(progress) == 4


def test_concurrent_renders_give_the_same_files_as_single_ones(job):
    expected = [render_files(name, job) for name in FORMATS]
    with ThreadPoolExecutor(4) as executor:
        actual = list(executor.map(partial(render_files, job=job), [*FORMATS] * 3))
    assert actual == expected * 3
