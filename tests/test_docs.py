"""Runs the examples of the README and the manual, in order, in one empty directory for each page.

A fenced block whose first line is `# name.ext` is written to that file. In a `console` block each
`$ quizgen` line is run, and the lines below it must be in its output. A `python` block is run.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def collapse_whitespace(text):
    return " ".join(text.split())


def run_console(run_quizgen, session):
    for line, documented in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session.replace("\\\n", ""), re.MULTILINE
    ):
        program, *arguments = shlex.split(line, comments=True)
        assert program == "quizgen", line
        run = run_quizgen(*arguments)
        output = collapse_whitespace(run.stdout + run.stderr)
        assert run.returncode in (0, 1) or "error:" in documented, output
        assert "Traceback" not in output
        for expected in re.split(r"\n|\.\.\.", documented):
            assert collapse_whitespace(expected) in output, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_the_links_resolve(page, run_quizgen, tmp_path):
    text = page.read_text("utf-8")
    for language, body in BLOCK.findall(text):
        if named := re.match(r"# ([\w./-]+\.\w+)\n", body):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(body[named.end() :], encoding="utf-8")
        elif language == "console":
            run_console(run_quizgen, body)
        elif language == "python":
            run = subprocess.run(
                [sys.executable, "-c", body],
                cwd=tmp_path,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
                capture_output=True,
                text=True,
            )
            assert run.returncode == 0, run.stderr
    for target in re.findall(r"\]\((?!http)([^)#]+)", BLOCK.sub("", text)):
        assert (page.parent / target).exists(), target
