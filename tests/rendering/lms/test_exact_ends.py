"""Every export keeps an open end of a threshold's interval, and the exactness of a count."""

import pytest

from tests.rendering.lms.canvas_player import read_items
from tests.rendering.lms.exports import export_bank
from tests.rendering.lms.moodle_player import read_questions
from tests.rendering.lms.test_qti import grade_response, load_item

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pyslet")

EXERCISES = (
    "{id: less, kind: regression-split, ask: best, data: {x: [1, 3, 5, 8], y: [1, 2, 9, 9]}}",
    "{id: at-most, kind: threshold, gains: none, table: ['X,Y', '1,a', '3,a', '5,b', '8,b']}",
    "{id: count, kind: formula, places: 0, prompt: Count the leaves., answer: 2^3}",
)
EXPECTED_SCORES = {
    "less": {"3": 0, "3.001": 1, "4": 1, "5": 1, "5.001": 0},
    "at-most": {"2.999": 0, "3": 1, "4": 1, "4.999": 1, "5": 0},
    "count": {"7.5": 0, "7.999": 0, "8": 1, "8.04": 0},
}


@pytest.mark.parametrize("platform", ["moodle", "canvas", "qti"])
def test_open_ends_and_fractional_counts_earn_nothing(write_bank, tmp_path, platform):
    export = export_bank(write_bank(*EXERCISES), tmp_path / "set", (platform,))
    for exercise, expected in EXPECTED_SCORES.items():
        problem = export.get_problem(exercise)
        if platform == "qti":
            item = load_item(export, problem)
            scores = [grade_response(item, "RESPONSE", float(t))["SCORE"].value for t in expected]
        elif platform == "canvas":
            scores = map(read_items(export.directory / "canvas.zip")[problem.id].grade, expected)
        else:
            questions = {q.question_id: q for q in read_questions(export.directory / "moodle.xml")}
            scores = map(questions[problem.id].fields[0].grade, expected)
        assert dict(zip(expected, scores, strict=True)) == expected
