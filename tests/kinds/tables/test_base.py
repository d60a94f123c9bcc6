"""What all table kinds share."""

import gc
import json
import weakref

import pytest

from quizgen import check, render
from quizgen.bank import load_bank
from quizgen.errors import QuizgenError
from quizgen.generation.sampling import ProblemSampler
from quizgen.maths.seeded_random import SeededRandom
from quizgen.presentation import build_question
from quizgen.readers.sources import InputFile

KINDS = [
    "root",
    "rank-attributes",
    "table-gain",
    "grow-tree",
    "trace",
    "training-error",
    "threshold",
]


@pytest.mark.parametrize("measure", ["entropy", "gini", "error", "gain-ratio", "deviance"])
@pytest.mark.parametrize("kind", KINDS)
def test_just_one_option_is_marked_correct(make_set, get_verdict, kind, measure):
    directory, problems = make_set(2, kind=kind, measure=measure, style="choice")
    for part in (part for problem in problems for part in problem["parts"]):
        marks = [
            get_verdict(directory, part["id"], o["label"]) == "correct" for o in part["options"]
        ]
        assert marks == [option["correct"] for option in part["options"]]
        assert sum(marks) == 1 < len(marks)


@pytest.mark.parametrize("kind", ["trace", "training-error"])
def test_a_set_that_does_not_store_its_trees_prints_the_same(make_set, kind):
    directory, _ = make_set(3, kind=kind)
    key, stored = (
        (directory / "key.html").read_bytes(),
        json.loads((directory / "set.json").read_bytes()),
    )
    for version in stored["versions"]:
        del version["problems"][0]["data"]["divisions"]
    (directory / "set.json").write_text(json.dumps(stored))
    (directory / "key.html").unlink()
    render(directory, formats="html")
    assert (directory / "key.html").read_bytes() == key


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data["divisions"].pop(),
        lambda data: data["divisions"][0].update(attribute=9),
        lambda data: data["table"]["attributes"][0]["cells"].pop(),
        lambda data: data["case"].pop(),
    ],
)
def test_a_damaged_table_or_tree_is_reported(make_set, damage):
    directory, _ = make_set(kind="trace")
    stored = json.loads((directory / "set.json").read_bytes())
    damage(stored["versions"][0]["problems"][0]["data"])
    (directory / "set.json").write_text(json.dumps(stored))
    with pytest.raises(QuizgenError, match="A1 is damaged"):
        check(directory, "A1a", "1")


@pytest.mark.parametrize("kind", ["root", "rank-attributes", "threshold"])
def test_a_question_with_a_tie_says_what_to_do_about_it(make_set, kind):
    for ties in True, False:
        directory, _ = make_set(kind=kind, ties=ties)
        assert ("Where there is a tie" in (directory / "worksheet.html").read_text("utf-8")) == ties


def test_a_gain_ratio_question_says_how_thresholds_are_chosen(make_set):
    directory, _ = make_set(kind="root", measure="gain-ratio", numeric=1)
    assert "made by information gain" in (directory / "worksheet.html").read_text("utf-8")


@pytest.mark.parametrize("kind", KINDS)
def test_no_cache_keeps_a_discarded_exercise_alive(kind):
    file = InputFile.from_text("bank.yaml", f"title: T\nexercises: [{{id: x, kind: {kind}}}]")
    (exercise,) = load_bank(file).exercises
    build_question(exercise, ProblemSampler(exercise).sample_problem(SeededRandom(1)))
    reference = weakref.ref(exercise)
    del exercise
    gc.collect()
    assert reference() is None
