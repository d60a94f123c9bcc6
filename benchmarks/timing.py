"""Measure a process, or one call of the library."""

import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

QUIZGEN = str(Path(sys.executable).with_name("quizgen"))
MAX_REPEATED_SECONDS = 5  # a longer run is not repeated
# A child's peak memory includes its parent's at the time of the spawn, so the parent must be small.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""


class Measurement(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def _run_once(arguments: Iterable[object]) -> tuple[Measurement, str]:
    command = list(map(str, arguments))
    with tempfile.TemporaryDirectory() as directory:
        output = subprocess.check_output(
            [sys.executable, "-S", "-c", _LAUNCHER, *command],
            cwd=directory,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            text=True,
        )
    output, status, seconds, kilobytes = f"_ {output}".rsplit(maxsplit=3)
    if status not in ("0", "1") or "Traceback" in output or "Execution halted" in output:
        raise RuntimeError(f"{' '.join(command)} failed:\n{output[-2000:]}")
    return Measurement(float(seconds), int(kilobytes) / 1024), output


def measure_process(*arguments: object, run_count: int = 5) -> Measurement:
    """Return the median of `run_count` runs, each in an empty directory."""
    measurements = [_run_once(arguments)[0]]
    if measurements[0].seconds < MAX_REPEATED_SECONDS:
        measurements += [_run_once(arguments)[0] for _ in range(run_count - 1)]
    return sorted(measurements)[len(measurements) // 2]


def measure_command(*arguments: object, run_count: int = 5) -> Measurement:
    return measure_process(QUIZGEN, *arguments, run_count=run_count)


def measure_call(call: str, warm_up_call: str) -> Measurement:
    """Measure `call` in a new process, after `warm_up_call` has imported what it needs."""
    script = (
        f"import time, quizgen\nquizgen.{warm_up_call}\nstart = time.perf_counter()\n"
        f"quizgen.{call}\nprint('', time.perf_counter() - start)"
    )
    measurement, output = _run_once([sys.executable, "-c", script])
    return measurement._replace(seconds=float(output.split()[-1]))


def print_table(header: list[str], rows: Iterable[Iterable[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("", "| " + " | ".join(header) + " |", "|" + "---|" * len(header), sep="\n")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
