"""Whole commands beside R/exams."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from inputs import PEER, format_options, get_size_options, write_answered_set
from timing import measure_command, measure_process, print_table

# Each of the peer's jobs, and quizgen's options for the same output.
JOBS = {
    "html1": {"formats": "html", **get_size_options(1)},
    "html100": {"formats": "html", **get_size_options(100)},
    "moodle500": {"formats": "moodle", "versions": 500},
    "pdf30x10": {"formats": "pdf", **get_size_options(300)},
}


def _format_row(name: str, time: float, peer_time: float | None, unit: str = "s") -> list[str]:
    if peer_time is None:
        return [name, f"{time:.2f} {unit}", "not run", ""]
    return [name, f"{time:.2f} {unit}", f"{peer_time:.2f} {unit}", f"{peer_time / time:.3g}"]


def _iter_rows(scratch: Path, script: Path | None) -> Iterator[list[str]]:
    peer_seconds = {}
    for name, options in JOBS.items():
        if script:
            peer_seconds[name] = measure_process(
                "Rscript", script, name, "out", run_count=3
            ).seconds
        seconds = measure_command("generate", PEER, *format_options(options), run_count=7).seconds
        yield _format_row(name, seconds, peer_seconds.get(name))
    peer_each = (peer_seconds["html100"] - peer_seconds["html1"]) / 99 * 1000 if script else None
    wide = scratch / "wide.yaml"
    wide.write_text(PEER.read_text().replace("1..9", "0..40"))
    arguments = format_options({"formats": "html", **get_size_options(3000)})
    for name, bank in (("each of 3,000 problems", PEER), ("the same, from counts 0..40", wide)):
        seconds = measure_command("generate", bank, *arguments).seconds
        yield _format_row(name, seconds / 3, peer_each, "ms")
    seconds = measure_command("check", write_answered_set(scratch, 300)[0], "B5", "0.4321").seconds
    yield _format_row("`check SET`, against html1", seconds, peer_seconds.get("html1"))


def print_comparison(scratch: Path, peer_directory: Path | None) -> None:
    script = peer_directory.resolve() / "run.R" if peer_directory else None
    if not (script and script.is_file() and shutil.which("Rscript")):
        print("R/exams was not run: it needs Rscript, and --peer with the directory of its run.R.")
        script = None
    print_table(["Job", "quizgen", "R/exams", "Times faster"], _iter_rows(scratch, script))
