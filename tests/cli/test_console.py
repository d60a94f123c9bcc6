import ast
import re
from pathlib import Path

import pytest

import quizgen
from quizgen.cli import list_parameters
from quizgen.cli.console import convert_parameters

PACKAGE = Path(quizgen.__file__).parent


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Give `force=True` or another `out=...`.", "Give --force or another --out."),
        ("`header=False`", "--no-header"),
        ('`formats="html"`, `versions=30`', "--format html, --versions 30"),
        ('`name_column="Full name"`', "--name-column 'Full name'"),
        ("The prompt has `rate=5` and `header: false`.",) * 2,
    ],
)
def test_parameters_are_printed_as_options(message, expected):
    assert convert_parameters(message) == expected


def iter_library_strings():
    """Yield the file name and value of each string and message outside the command-line package."""
    for path in PACKAGE.rglob("*.py"):
        if path.parent != PACKAGE / "cli":
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield path.name, node.value
    for path in (PACKAGE.parent / "templates" / "wording").rglob("*.yaml"):
        yield path.name, path.read_text("utf-8")


def test_no_message_outside_the_cli_names_a_flag():
    names = {name.replace("_", "-") for name in list_parameters()} | {"format", "json"}
    flag = re.compile(rf"--(no-)?({'|'.join(names)})\b")
    assert [(name, text) for name, text in iter_library_strings() if flag.search(text)] == []


def test_the_notes_of_a_solution_name_options_in_every_output(run_quizgen, tmp_path):
    (tmp_path / "t.csv").write_text("Sky,Go\nsun,yes\nsun,yes\nrain,no\nrain,yes\n")
    assert "--target names another" in run_quizgen("solve", "t.csv").stdout
    assert "--target names another" in run_quizgen("solve", "t.csv", "--json").stdout
    run_quizgen("solve", "t.csv", "--format", "html", "--out", "sheets")
    assert "<code>--target</code>" in (tmp_path / "sheets" / "solution.html").read_text("utf-8")
