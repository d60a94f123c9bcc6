"""Single tasks that do not involve R/exams."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from inputs import write_noisy_table
from playwright.sync_api import sync_playwright
from timing import measure_command, measure_process, print_table

import quizgen

SCIKIT_LEARN_SCRIPT = """
import sys, pandas, sklearn.tree
rows = pandas.read_csv(sys.argv[1])
target = rows.pop("class")
sklearn.tree.DecisionTreeClassifier(criterion="entropy").fit(pandas.get_dummies(rows), target)
"""
TIME_AT_NEXT_FRAME = "new Promise(go => requestAnimationFrame(() => go(performance.now())))"
COMMANDS = ("--help", "banks", "schema", "solve 4,1/2,3", "check --split 4,1/2,3 0.3")


def _measure_page_load(path: Path, chromium: str) -> float:
    with sync_playwright() as playwright:
        page, milliseconds = playwright.chromium.launch(executable_path=chromium).new_page(), []
        for _ in range(5):
            page.goto(path.as_uri())
            page.wait_for_selector("#parts form")
            milliseconds.append(page.evaluate(TIME_AT_NEXT_FRAME))
    return median(milliseconds) / 1000


def _iter_rows(scratch: Path) -> Iterator[tuple[str, str]]:
    for command in COMMANDS:
        yield f"`{command}`", f"{measure_command(*command.split()).seconds:.2f} s"
    table = write_noisy_table(scratch, 10_000)
    yield "A tree on 10,000 × 20", f"{measure_command('solve', table, '--tree').seconds:.2f} s"
    seconds = measure_process(sys.executable, "-c", SCIKIT_LEARN_SCRIPT, table).seconds
    yield "The same with pandas and scikit-learn", f"{seconds:.2f} s"
    result = quizgen.generate(seed=1, formats="practice", out=scratch / "practice")
    path = result.folder / "practice.html"
    yield "Size of a practice page of 200 problems", f"{path.stat().st_size / 1e6:.2f} MB"
    if chromium := shutil.which("chromium"):
        yield "Time until that page is ready", f"{_measure_page_load(path, chromium):.2f} s"


def print_tasks(scratch: Path) -> None:
    print_table(["Task", "Result"], _iter_rows(scratch))
