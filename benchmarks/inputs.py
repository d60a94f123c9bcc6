"""Seeded inputs for the benchmark: tables, sets and a class's answers."""

import csv
from pathlib import Path
from random import Random

import quizgen

BANKS = Path(__file__).parent / "banks"
PEER, KINDS, CLASS = (BANKS / f"{name}.yaml" for name in ("peer", "kinds", "class"))


def get_size_options(problems: int) -> dict[str, int]:
    """Return the options for `problems` in all, in versions of ten."""
    return {"count": min(problems, 10), "versions": max(problems // 10, 1)}


def format_options(options: dict[str, object]) -> list[object]:
    return [
        argument
        for name, value in options.items()
        for argument in (f"--{name.replace('formats', 'format').replace('_', '-')}", value)
    ]


def write_noisy_table(directory: Path, rows: int) -> Path:
    """Ten numeric and ten categorical attributes. Four set the class; a tenth is noise."""
    rng, path = Random(rows), directory / f"table-{rows}.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(f"x{n}" for n in range(10)), *(f"c{n}" for n in range(10)), "class"])
        for _ in range(rows):
            numbers = [round(rng.gauss(50, 15), 1) for _ in range(10)]
            words = [rng.choice(["red", "green", "blue", "grey"]) for _ in range(10)]
            score = numbers[0] - numbers[1] + 20 * (words[0] == "red") - 20 * (words[1] == "blue")
            writer.writerow(
                [*numbers, *words, "yes" if (score > 0) != (rng.random() < 0.1) else "no"]
            )
    return path


def write_answered_set(directory: Path, problems: int) -> tuple[Path, Path]:
    """Write a set and its responses. A third are wrong, by a known mistake or at random."""
    out, path = directory / f"class-{problems}", directory / f"answers-{problems}.csv"
    if not path.exists():
        result = quizgen.generate(
            CLASS, seed=1, formats="html", out=out, **get_size_options(problems)
        )
        rng = Random(problems)
        with path.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["student", "version", *range(1, min(problems, 10) + 1)])
            for number, version in enumerate(result.set.versions):
                keys = [problem.parts[0].answer.value for problem in version.problems]
                responses = [
                    rng.choices([k, k * 0.69314718056, rng.random()], [4, 1, 1])[0] for k in keys
                ]
                writer.writerow(
                    [f"s{number}", version.name, *(f"{value:.4f}" for value in responses)]
                )
    return out, path
