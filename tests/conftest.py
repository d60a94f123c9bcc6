import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from quizgen.bank import load_bank
from quizgen.generation.sampling import ProblemSampler
from quizgen.generation.sets import generate_set
from quizgen.maths.seeded_random import SeededRandom

ROOT = Path(__file__).parent.parent

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_sessionfinish(session):
    """CI installs every program that the tests need, so a skip there hides something."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture(scope="session")
def axe():
    """The path of axe-core's script."""
    path = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not path.is_file():
        pytest.skip("axe-core is not installed: run npm install")
    return path


@pytest.fixture
def write_bank(tmp_path):
    """Writes a bank. A lone `{...}` exercise, or several, is given a title."""

    def write(*texts, name="bank.yaml"):
        text = textwrap.dedent(texts[0]).lstrip("\n")
        if text.startswith("{id"):
            text = "title: Test\nexercises:\n" + "".join(f"  - {line}\n" for line in texts)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def generate_quizset(write_bank):
    """Draws a set from a bank's text, without writing it."""

    def draw(*texts, versions=1, seed="1", style=None, **options):
        return generate_set(
            load_bank(write_bank(*texts), style), seed, [None] * versions, **options
        ).quizset

    return draw


@pytest.fixture
def write_course_bank(tmp_path, monkeypatch):
    """Writes bank.yaml in an empty working directory."""
    directory = tmp_path / "course"
    directory.mkdir()
    monkeypatch.chdir(directory)

    def write(text):
        (directory / "bank.yaml").write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return "bank.yaml"

    return write


@pytest.fixture
def write_exercise_bank(write_course_bank):
    """Writes a bank of one exercise, `x`, whose keys begin on line 5."""

    def write(keys, kind="formula"):
        body = textwrap.indent(textwrap.dedent(keys).lstrip("\n"), "    ")
        return write_course_bank(f"title: Test\nexercises:\n  - id: x\n    kind: {kind}\n{body}")

    return write


@pytest.fixture
def sample_exercise(write_exercise_bank):
    """Returns such an exercise, and `count` of its problems."""

    def sample(keys, kind="formula", count=1):
        (exercise,) = load_bank(write_exercise_bank(keys, kind)).exercises
        return exercise, *(
            ProblemSampler(exercise).sample_problem(SeededRandom(seed)) for seed in range(count)
        )

    return sample


@pytest.fixture
def run_quizgen(tmp_path):
    """Runs quizgen in a subprocess, in an empty directory."""

    def run_process(*arguments, env=None, wait=True, **options):
        command = [sys.executable, "-m", "quizgen", *map(str, arguments)]
        options |= {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})}
        options = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "encoding": "utf-8",
        } | options
        return subprocess.run(command, **options) if wait else subprocess.Popen(command, **options)

    return run_process
