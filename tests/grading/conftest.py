import csv
import shutil
from functools import cache

import pytest

from quizgen import generate, grade
from quizgen.model.labels import list_part_numbers

# Worked by hand. 1: the gain is 0.1245, and 0.0863 in nats. 2: the gain is 0.4200, and 0.5118 with
# an unweighted mean. 3: the entropies are 0.9710, 0.7219 and 0.9710, their mean is 0.8464.
BANK = """
title: Splits
exercises:
  - {id: first, kind: gain, split: [[4, 1], [2, 3]]}
  - {id: second, kind: gain, split: [[2, 0], [1, 2]], points: 2}
  - {id: steps, kind: gain-steps, split: [[4, 1], [2, 3]]}
"""


class Exam:
    """A set in `directory`, with methods that grade it and read its results."""

    header = "student,version,1,2,3a,3b,3c,3d,3e"
    correct_cells = "0.1245,0.4200,0.9710,0.7219,0.9710,0.8464,0.1245"

    def __init__(self, directory, quizset):
        self.directory, self.set = directory, quizset
        self.set_directory = directory / "set"
        self.results_directory = self.set_directory / "results"

    def write_file(self, name, *lines):
        (self.directory / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return self.directory / name

    def grade(self, *lines, name="answers.csv", **options):
        """Grade a file of `lines`, or regrade if there are none."""
        paths = [self.write_file(name, *self.add_blank_columns(*lines))] if lines else []
        return grade(self.set_directory, *paths, **options)

    def add_blank_columns(self, header, *rows):
        """Prepend a blank column for each part that a header such as `student,1,2` omits."""
        headings = header.split(",")
        if "1" not in headings:
            return [header, *rows]
        missing = [n for n in list_part_numbers(self.set.versions[0]) if n not in headings]
        return [",".join([*missing, header]), *("," * len(missing) + row for row in rows)]

    def write_adjustments(self, text):
        self.results_directory.mkdir(exist_ok=True)
        (self.results_directory / "adjustments.yaml").write_text(text, encoding="utf-8")

    def read_text(self, name):
        return (self.results_directory / name).read_text("utf-8")

    def read_rows(self, name, **dialect):
        with (self.results_directory / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, **dialect))

    def read_scores(self):
        """Return each student's score. A provisional one ends in a question mark."""
        return {
            row["student"]: row["score"]
            + (row["provisional_score"] and f"{row['provisional_score']}?")
            for row in self.read_rows("grades.csv")
        }

    def list_pages(self):
        return sorted(path.stem for path in self.results_directory.glob("feedback/*"))

    def read_page(self, name):
        return self.read_text(f"feedback/{name}.html")

    def read_review(self):
        """Return the review list without its blanks."""
        rows = self.read_rows("review.csv")
        return [(r["student"], r["problem"], r["reason"]) for r in rows if r["reason"] != "blank"]


@pytest.fixture(scope="session")
def generate_exam(tmp_path_factory):
    """Generates each distinct set once. A test that shares the exam must not change it."""

    @cache
    def generate_once(bank=BANK, roster=None, **options):
        exam = Exam(tmp_path_factory.mktemp("exam"), None)
        options |= {"roster": exam.write_file("roster.csv", roster)} if roster else {}
        bank_path = exam.write_file("bank.yaml", bank)
        exam.set = generate(
            bank_path, seed=1, formats="html", out=exam.set_directory, **options
        ).set
        return exam

    return generate_once


@pytest.fixture
def make_exam(generate_exam, tmp_path):
    """Returns a private copy of an exam."""

    def copy_exam(*bank, **options):
        original = generate_exam(*bank, **options)
        shutil.copytree(original.directory, tmp_path, dirs_exist_ok=True)
        return Exam(tmp_path, original.set)

    return copy_exam


@pytest.fixture
def exam(make_exam):
    return make_exam(versions=2)
