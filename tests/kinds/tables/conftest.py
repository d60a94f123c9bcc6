import json

import pytest

from quizgen import check, generate


@pytest.fixture
def make_set(tmp_path):
    """Generate a set from one exercise, and return its directory and its stored problems."""

    def generate_set(versions=1, files=None, **exercise):
        for name, text in (files or {}).items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        bank, out = tmp_path / "bank.yaml", tmp_path / "set"
        bank.write_text(json.dumps({"title": "T", "exercises": [{"id": "x", **exercise}]}))
        generate(bank, versions=versions, seed=1, out=out, formats="html", force=True)
        stored = json.loads((out / "set.json").read_bytes())
        return out, [p for version in stored["versions"] for p in version["problems"]]

    return generate_set


@pytest.fixture
def get_verdict():
    """Mark a response, and return its first mistake or else its verdict."""

    def mark_response(directory, part_id, response_text):
        mark = check(directory, part_id, response_text)
        return mark.mistakes[0] if mark.verdict == "mistake" else mark.verdict

    return mark_response


@pytest.fixture
def picnics():
    """A table whose root is Sky, and whose rainy rows are separated by Wind."""
    return [
        "Sky, Wind, Day, Go",
        "sun, calm, mon, yes",
        "sun, calm, tue, yes",
        "sun, gale, wed, yes",
        "rain, calm, mon, yes",
        "rain, gale, mon, no",
        "rain, gale, tue, no",
        "snow, gale, wed, no",
        "snow, calm, mon, no",
    ]


@pytest.fixture
def doses():
    """A table whose best threshold lies between 1 and 2.5."""
    return ["Dose, Well", "4, no", "0.5, yes", "1, yes", "2.5, no", "8, yes", "6, no", "7, no"]
