import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from quizgen.bank import load_bank

ROOT = Path(__file__).parents[2]


def test_a_teacher_generates_and_a_student_checks(run_quizgen, tmp_path):
    process = run_quizgen("generate")
    assert process.returncode == 0
    (directory,) = (tmp_path / "output").iterdir()
    stored = json.loads((directory / "set.json").read_text("utf-8"))
    assert len(stored["seed"]) >= 32
    assert stored["seed"] in process.stdout
    assert "Safe to hand out" in process.stdout
    for name in ("worksheet.html", "worksheet.tex"):
        assert stored["seed"] not in (directory / name).read_text("utf-8") + directory.name
    key = stored["versions"][0]["problems"][1]["parts"][0]["answer"]["rounded"]
    assert run_quizgen("check", directory, "a2", key).returncode == 0
    wrong = run_quizgen("check", directory, "A2", f"-{key}", "--json")
    assert wrong.returncode == 1
    assert (
        json.loads(wrong.stdout).items()
        >= {"verdict": "mistake", "score": 0, "mistakes": ["sign"]}.items()
    )


def test_solve_gives_each_figure_as_json(run_quizgen):
    solved = json.loads(run_quizgen("solve", "3,1|2,0|1,3", "--base", "10", "--json").stdout)
    assert solved["gain"]["rounded"] == "0.0969"
    assert [child["rounded"] for child in solved["children"]] == ["0.2442", "0.0000", "0.2442"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", "entrpy"], "'entropy'"),
        (["generate", "--format", "htm"], "'html'"),
        (["generate", "--count", "0"], "--count"),
        (["generate", "--versions", "100000", "--count", "99"], "too many"),
        (["generate", "--only", "suprise"], "'surprise'"),
        (["generate", "--style", "multiple"], "choice"),
        (["generate", "--format", "html,practice"], "--avoid"),
        (["solve", "4,1|2"], "differ in length"),
        (["solve", "4,1|2,3", "--base", "3"], "--base"),
        (["check", "nowhere", "A1", "0.5"], "not a set"),
        (["check", "--split", "4,1|2,3", "0.5", "--jsn"], "--jsn"),
    ],
)
def test_a_bad_call_is_explained_and_writes_nothing(run_quizgen, tmp_path, arguments, cause):
    process = run_quizgen(*arguments)
    assert (process.returncode, process.stdout) == (2, "")
    assert cause in process.stderr
    assert "Traceback" not in process.stderr
    assert not list(tmp_path.iterdir())


def test_a_seed_gives_the_same_files_whatever_the_hash_seed(run_quizgen, tmp_path):
    for name in ("1", "2"):
        arguments = ["--seed", 7, "--versions", 3, "--style", "choice", "--out", name]
        run_quizgen("generate", *arguments, env={"PYTHONHASHSEED": name})
    for name in ("set.json", "key.html", "key.tex"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_run_leaves_nothing_behind(run_quizgen, tmp_path, stop_signal):
    process = run_quizgen(
        "generate",
        "--versions",
        300,
        "--out",
        "set",
        wait=False,
        preexec_fn=lambda: signal.signal(stop_signal, signal.SIG_DFL),
    )
    while not list(tmp_path.glob(".partial-*/*")):
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(stop_signal)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


def test_of_two_runs_into_one_directory_exactly_one_is_committed(run_quizgen, tmp_path):
    processes = [
        run_quizgen("generate", "--seed", seed, "--out", "set", wait=False) for seed in (1, 2)
    ]
    outputs = [process.communicate() for process in processes]
    assert sorted(process.returncode for process in processes) == [0, 2]
    assert "different set" in outputs[0][1] + outputs[1][1]
    stored = json.loads((tmp_path / "set" / "set.json").read_text("utf-8"))
    assert stored["id"] in (tmp_path / "set" / "key.html").read_text("utf-8")
    assert [path.name for path in tmp_path.iterdir()] == ["set"]


def test_a_disk_that_fills_up_leaves_the_earlier_set_untouched(run_quizgen, tmp_path):
    import resource

    run_quizgen("generate", "--seed", 1, "--out", "set")
    before = {path: path.read_bytes() for path in (tmp_path / "set").iterdir()}
    process = run_quizgen(
        "generate",
        "--out",
        "set",
        "--force",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert process.returncode == 2
    assert "Cannot write to set" in process.stderr
    assert {path: path.read_bytes() for path in (tmp_path / "set").iterdir()} == before


def test_a_closed_pipe_ends_quietly(run_quizgen):
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    process = run_quizgen("solve", "4,1|2,3", stdout=write_descriptor)
    os.close(write_descriptor)
    assert process.stderr == ""


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor between fork and exec")
def test_a_command_started_with_no_output_still_gives_its_verdict(run_quizgen):
    process = run_quizgen("check", "--split", "4,1|2,3", "0.1245", preexec_fn=lambda: os.close(1))
    assert (process.returncode, process.stderr) == (0, "")


def test_an_ascii_console_and_an_accented_path_both_work(run_quizgen, tmp_path):
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    assert "-(4/5) log2" in run_quizgen("solve", "4,1|2,3", env=ascii_only).stdout
    assert run_quizgen("generate", "--out", "mon dossier/été", env=ascii_only).returncode == 0
    assert run_quizgen("check", "mon dossier/été", "A1", "9", env=ascii_only).returncode == 1


@pytest.mark.parametrize(
    ("arguments", "unused_packages"),
    [
        (["--help"], "sympy numpy typst jinja2 pydantic"),
        (["check", "set", "A5e", "0.5"], "sympy numpy typst jinja2 filelock xlsxwriter"),
        (["banks"], "sympy numpy typst jinja2"),
        (["render", "set", "--format", "html"], "numpy typst"),
    ],
)
def test_a_command_imports_no_package_that_it_does_not_use(run_quizgen, arguments, unused_packages):
    run_quizgen("generate", "--out", "set")
    process = run_quizgen(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert process.returncode in (0, 1)
    assert "quizgen.cli" in imported
    assert imported.isdisjoint(unused_packages.split())


def test_the_command_works_with_spawned_workers(run_quizgen, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import multiprocessing\nmultiprocessing.set_start_method('spawn', force=True)"
    )
    arguments = ["--count", 3, "--versions", 50, "--format", "html", "--workers", 2]
    python_path = os.pathsep.join(map(str, [ROOT, tmp_path]))
    process = run_quizgen("generate", *arguments, env={"PYTHONPATH": python_path})
    assert (process.returncode, process.stdout.count("Wrote 50 versions")) == (0, 1)


def test_a_run_under_nohup_outlives_its_terminal(run_quizgen, tmp_path):
    process = run_quizgen(
        *("generate", "--versions", 100, "--out", "set"),
        wait=False,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    )
    while process.poll() is None:
        process.send_signal(signal.SIGHUP)
        time.sleep(0.05)
    process.communicate()
    assert process.returncode == 0
    assert (tmp_path / "set" / "set.json").is_file()


def test_a_count_is_shared_among_several_banks(run_quizgen, tmp_path):
    run_quizgen("generate", "entropy", "id3", "cart", "--count", 4, "--out", "set")
    stored = json.loads((tmp_path / "set" / "set.json").read_bytes())
    banks = [
        [exercise.spec.id for exercise in load_bank(b).exercises]
        for b in ("entropy", "id3", "cart")
    ]
    exercise_ids = [problem["exercise"] for problem in stored["versions"][0]["problems"]]
    assert exercise_ids == [banks[0][0], banks[1][0], banks[2][0], banks[0][1]]


def test_a_set_is_finished_though_nobody_reads_its_progress(tmp_path):
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    script = "from quizgen.cli import console, main; console._PROGRESS_DELAY_SECONDS = 0; main()"
    argv = [
        sys.executable,
        "-c",
        script,
        "generate",
        "--versions",
        "20",
        "--out",
        tmp_path / "set",
    ]
    process = subprocess.run(argv, cwd=ROOT, stdout=subprocess.PIPE, stderr=write_descriptor)
    os.close(write_descriptor)
    assert (process.returncode, process.stdout[:17]) == (0, b"Wrote 20 versions")
    assert (tmp_path / "set" / "set.json").is_file()


def test_a_path_that_the_locale_cannot_decode_is_printed_unchanged(run_quizgen):
    c_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Open été/worksheet.html" in run_quizgen("generate", "--out", "été", env=c_locale).stdout


def test_first_marks_do_not_hide_the_marks_that_changed(run_quizgen, write_bank, tmp_path):
    run_quizgen("generate", write_bank("{id: a, kind: gain, split: '4,1|2,3'}"), "--out", "set")
    for rows in ("one,0.9", "two,0.1245\none,0.1245"):
        (tmp_path / "answers.csv").write_text(f"student,1\n{rows}\n")
        output = run_quizgen("grade", "set", "answers.csv").stdout
    assert "marked for the first time: 1." in output
    assert "one, A1: 0/1 -> 1/1" in output
    assert "two, A1" not in output


def test_two_rows_of_headings_are_not_taken_for_data(run_quizgen, tmp_path):
    (tmp_path / "t.csv").write_text("Weather,,Result\nSky,Wind,Go\nsun,calm,yes\nsun,gale,no\n")
    assert "t.csv:2: this looks like a second row" in run_quizgen("solve", "t.csv").stderr
    assert run_quizgen("solve", "t.csv", "--header").returncode == 0
