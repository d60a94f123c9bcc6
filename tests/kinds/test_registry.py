"""The lookup of built-in kinds, and of the example plug-in through its entry point."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from quizgen.errors import BankError
from quizgen.kinds import find_kind

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "docs" / "examples" / "quizgen-majority"


def test_finding_a_kind_imports_no_other_kind():
    program = "import sys, quizgen.kinds as k; k.find_kind('gain'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert "quizgen.kinds.counts.quantities" in modules
    others = "tables", "cart", "authored", "counts.comparison", "counts.surprise"
    assert not {f"quizgen.kinds.{name}" for name in others} & set(modules)


def test_an_unknown_kind_gets_the_nearest_name():
    with pytest.raises(BankError, match="Did you mean 'entropy'") as raised:
        find_kind("entrpy")
    assert raised.value.diagnostics[0].code == "unknown-kind"


def test_the_manual_shows_the_whole_example_in_under_fifty_lines():
    source = (PACKAGE / "quizgen_majority.py").read_text(encoding="utf-8")
    assert len(source.splitlines()) < 50
    assert source in (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")


def test_an_installed_kind_is_generated_marked_linted_and_in_the_schema(
    write_exercise_bank, tmp_path
):
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path / "site"]
    subprocess.run([*install, PACKAGE], check=True)

    def run_quizgen(*arguments, site="site"):
        path = os.pathsep.join(map(str, [ROOT, tmp_path / site]))
        command = [sys.executable, "-m", "quizgen", *arguments]
        environment = os.environ | {"PYTHONPATH": path}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    path = write_exercise_bank("counts: 1..20", "majority")
    assert run_quizgen("generate", path, "--seed", "1", "--out", "set").returncode == 0
    (problem,) = json.loads(Path("set/set.json").read_bytes())["versions"][0]["problems"]
    largest, total = max(problem["data"]["counts"]), sum(problem["data"]["counts"])
    assert problem["parts"][0]["answer"]["value"] == largest / total
    result = run_quizgen("check", "set", "A1", f"{total - largest}/{total}", "--json")
    assert json.loads(result.stdout)["mistakes"] == ["share-wrong"]
    assert run_quizgen("lint", path, "--variants", "100").returncode == 0
    assert "MajorityOptions" in run_quizgen("schema").stdout
    assert "no kind 'majority'" in run_quizgen("check", "set", "A1", "1", site="elsewhere").stderr
