import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

from quizgen import ArgumentError, generate

ROOT = Path(__file__).parents[2]
SCRIPT = """
import multiprocessing, os, sys
from pathlib import Path

import quizgen

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    workers, parallel_stages = int(sys.argv[2]), set()

    def record_stage(stage, done, total):
        if multiprocessing.active_children():
            parallel_stages.add(stage)

    options = {"workers": workers, "progress": record_stage}
    result = quizgen.generate(count=4, versions=60, seed=1, formats="html", out="set", **options)
    rows = (f"S{version.name},{version.name},1,0.5,0,1\\n" for version in result.set.versions)
    Path("answers.csv").write_text("student,version,1,2,3,4\\n" + "".join(rows))
    quizgen.grade("set", "answers.csv", **options)
    print(*sorted(parallel_stages), sep=",")
"""


def run_job(directory, start_method, workers):
    """Generate and grade a large set. Return the stages that had workers, and the files."""
    (directory / "job.py").write_text(SCRIPT)
    process = subprocess.run(
        [sys.executable, "-W", "error", "job.py", start_method, str(workers)],
        cwd=directory,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert (process.returncode, process.stderr) == (0, "")
    paths = (path for path in (directory / "set").rglob("[!.]*") if path.is_file())
    files = {
        path.relative_to(directory): path.read_bytes().replace(bytes(directory), b"")
        for path in paths
    }
    return process.stdout.strip(), files


@pytest.fixture(scope="module")
def expected_files(tmp_path_factory):
    parallel_stages, files = run_job(tmp_path_factory.mktemp("serial"), "spawn", 1)
    assert not parallel_stages
    return files


# Libraries that other tests import, such as joblib, register start methods of their own.
START_METHODS = {"fork", "forkserver", "spawn"} & set(multiprocessing.get_all_start_methods())


@pytest.mark.parametrize("start_method", sorted(START_METHODS))
def test_two_workers_write_the_same_files_as_one(expected_files, tmp_path, start_method):
    parallel_stages, files = run_job(tmp_path, start_method, 2)
    assert parallel_stages == "Drawing,Marking,Writing feedback,Writing html"
    assert files == expected_files


def test_a_worker_count_below_one_is_refused(tmp_path):
    with pytest.raises(ArgumentError, match=r"`workers=\.\.\.` must be"):
        generate(workers=0, out=tmp_path / "set")
