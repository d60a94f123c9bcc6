"""A class with planted mistakes, worked out here without any of quizgen's arithmetic."""

import csv
import re
from collections import Counter, defaultdict
from math import log
from random import Random

import numpy as np
import pytest

from quizgen import grade

BANK = """
title: A simulated class
exercises:
  - {id: two, kind: gain, counts: 1..40, answer: 0.1..0.9, require: [unequal-sizes], repeat: 2}
  - {id: three, kind: gain, classes: 3, counts: 1..20, answer: 0.1..0.9, require: [unequal-sizes]}
  - {id: wide, kind: gain, branches: 3, counts: 1..20, answer: 0.1..0.9, require: [unequal-sizes]}
"""
STUDENT_COUNT = 160
PLANTED = {"unweighted-mean": 0.5, "natural-log": 0.3, "remainder-as-gain": 0.2}
STYLES = [
    str,
    lambda text: text.replace(".", ","),
    lambda text: text.replace("0.", ".", 1),
    lambda text: f" {text} bits",
    lambda text: f"IG = {text}\u202c",
    lambda text: f"≈ {text}".replace("-", "−"),
    lambda text: f"{float(text):.3e}" if abs(float(text)) < 1 else text,
]


def compute_entropy(counts, base):
    return -sum(n / sum(counts) * log(n / sum(counts), base) for n in counts if n)


def compute_gain(split, mistake=None):
    base = np.e if mistake == "natural-log" else 2
    weights = None if mistake == "unweighted-mean" else [sum(child) for child in split]
    mean = np.average([compute_entropy(child, base) for child in split], weights=weights)
    return (
        mean if mistake == "remainder-as-gain" else compute_entropy(np.sum(split, 0), base) - mean
    )


@pytest.fixture(scope="module")
def graded_class(generate_exam):
    roster = "name,id\n" + "\n".join(f"Student {n % 140},s{n}" for n in range(STUDENT_COUNT))
    exam, random, planted = generate_exam(BANK, roster=roster), Random(4), {}
    rows = [["Student", "Q1", "Q2", "Q3", "Q4"]]
    for version in exam.set.versions:
        error_rate = random.random() * 2 / 3
        rows.append([version.student.id.upper()])
        for problem in version.problems:
            split, (mistake,) = problem.data["split"], random.choices([*PLANTED], PLANTED.values())
            # A mistake that happens to give nearly the key cannot be seen by anyone.
            if (
                random.random() > error_rate
                or abs(compute_gain(split, mistake) - compute_gain(split)) < 0.006
            ):
                mistake = None
            planted[version.student.id, problem.id] = mistake
            rows[-1].append(random.choice(STYLES)(f"{compute_gain(split, mistake):.4f}"))
    with (exam.directory / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return exam, grade(exam.set_directory, exam.directory / "answers.csv"), planted


def test_no_mark_is_wrong(graded_class):
    exam, results, planted = graded_class
    marks = {(row["student"], row["problem"]): row for row in exam.read_rows("marks.csv")}
    assert {key: row["score"] for key, row in marks.items()} == {
        key: "0" if mistake else "1" for key, mistake in planted.items()
    }
    assert all(m in marks[key]["mistakes"].split() for key, m in planted.items() if m)
    correct_counts = Counter(student for (student, _), mistake in planted.items() if not mistake)
    assert exam.read_scores() == {
        f"s{n}": str(correct_counts[f"s{n}"]) for n in range(STUDENT_COUNT)
    }
    assert results.review == []


def test_the_report_recovers_the_planted_mistakes(graded_class):
    exam, results, planted = graded_class
    by_mistake = defaultdict(list)
    for (student, _), mistake in planted.items():
        by_mistake[mistake].append(student)
    page = exam.read_text("report.html")
    most_common, others = results.statistics.mistakes[:3], results.statistics.mistakes[3:]
    assert [mistake.id for mistake in most_common] == [*PLANTED]
    for mistake in most_common:
        assert mistake.answers == len(by_mistake[mistake.id])
        section = re.search(f'id="mistake-{mistake.id}">(.*?)</details>', page, re.DOTALL)[1]
        assert set(re.findall(r"\((s[0-9]+)\)", section)) == set(by_mistake[mistake.id])
    assert sum(mistake.answers for mistake in others) <= 5  # they fit an answer by chance


def test_the_statistics_agree_with_numpy(graded_class):
    _, results, planted = graded_class
    table = np.array([not mistake for mistake in planted.values()], float).reshape(STUDENT_COUNT, 4)
    totals, statistics = table.sum(1), results.statistics
    assert statistics.mean == pytest.approx(table.mean())
    assert statistics.median == pytest.approx(np.median(totals) / 4)
    assert statistics.deviation == pytest.approx(totals.std(ddof=1) / 4)
    assert statistics.reliability == pytest.approx(4 / 3 * (1 - table.var(0).sum() / totals.var()))
    assert list(statistics.bands) == list(np.histogram(totals * 25, range(0, 101, 10))[0])
    for exercise, columns in zip(statistics.exercises, ([0, 1], [2], [3]), strict=True):
        scores = table[:, columns].sum(1)
        assert exercise.share == pytest.approx(table[:, columns].mean())
        assert exercise.discrimination == pytest.approx(np.corrcoef(scores, totals - scores)[0, 1])
    assert statistics.versions == []  # each has one student
