"""Measure the installed quizgen, and print Markdown tables. It needs the dev extra, and Linux."""

import argparse
import tempfile
from pathlib import Path

from peer import print_comparison
from scale import print_scaling
from tasks import print_tasks

GROUPS = ("peer", "tasks", "formats", "kinds", "commands")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--peer", type=Path, help="the directory that holds R/exams' run.R")
    parser.add_argument("--sizes", nargs="+", type=int, default=[300, 3000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for group in arguments.only:
            if group == "peer":
                print_comparison(Path(scratch), arguments.peer)
            elif group == "tasks":
                print_tasks(Path(scratch))
            else:
                print_scaling(Path(scratch), arguments.sizes, group)


if __name__ == "__main__":
    main()
