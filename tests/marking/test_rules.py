"""The mistakes that the rules of a part identify."""

import json
from random import Random

import pytest

import quizgen
from quizgen.bank import load_banks
from quizgen.generation.sets import generate_set
from quizgen.kinds import load_exercises
from quizgen.marking.answer_types import build_rules, parse_answer
from quizgen.marking.marker import apply_rules, mark_problem
from quizgen.model.rules import Rounded
from quizgen.text.printer import render_plain


def mark_selection(quizset, names):
    problem = quizset.versions[0].problems[0]
    part = problem.parts[0]
    response_text = next((option.label for option in part.options if option.text == names), names)
    return mark_problem(load_exercises(quizset)["x"], problem, {part.id: response_text})[part.id]


@pytest.mark.parametrize("style", ["numeric", "choice"])
def test_the_only_wrong_answer_names_no_mistake(generate_quizset, style):
    quizset = generate_quizset(
        "{id: x, kind: compare, splits: ['4,1|2,5', '1,0|5,6']}", style=style
    )
    mark = mark_selection(quizset, "Split Q")
    assert (mark.verdict, mark.mistakes, render_plain(mark.feedback)) == (
        "wrong",
        (),
        "That is not right.",
    )


@pytest.mark.parametrize("style", ["numeric", "choice"])
@pytest.mark.parametrize("kind", ["compare, candidates: 3", "rank", "root", "grow-tree"])
def test_no_selection_is_counted_as_several_mistakes(generate_quizset, kind, style):
    quizset = generate_quizset(f"{{id: x, kind: {kind}}}", versions=8, style=style)
    exercise, mistake_counts = load_exercises(quizset)["x"], set()
    for problem in (version.problems[0] for version in quizset.versions):
        part = problem.parts[0]
        slips = exercise.slips(exercise.load_data(problem), part)
        for response_text in [o.label for o in part.options] or [
            ", ".join(s.answer) for s in slips
        ]:
            mark = mark_problem(exercise, problem, {part.id: response_text})[part.id]
            mistake_counts.add(len(mark.mistakes))
            assert "That is the" not in render_plain(mark.feedback)
    assert max(mistake_counts) == 1


@pytest.mark.parametrize("style", ["numeric", "choice"])
def test_a_selection_that_several_mistakes_give_lists_them_and_counts_none(generate_quizset, style):
    # Gains: 0.2781, 0.1080 and 0.0290. Only Q has a pure child, and it wins with equal weights.
    splits = "['4,1|1,4', '1,0|4,5', '3,2|2,3']"
    mark = mark_selection(
        generate_quizset(f"{{id: x, kind: compare, splits: {splits}}}", style=style), "Split Q"
    )
    assert (mark.verdict, mark.mistakes) == ("wrong", ())
    assert "equal weights” and “Pure children counted" in render_plain(mark.feedback)


def test_a_stored_partition_reports_its_own_mistake_under_the_new_id(write_bank, tmp_path):
    bank = write_bank("{id: x, kind: partition, options: 8, partial_credit: {wrong-side: 0.5}}")
    quizgen.generate(bank, seed="1", versions=3, out=tmp_path / "new")
    text = (tmp_path / "new" / "set.json").read_text("utf-8")
    text = text.replace("swapped-subtrees", "wrong-side")
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "set.json").write_text(text, "utf-8")
    problem, number = next(
        (problem, number)
        for version in json.loads(text)["versions"]
        for problem in version["problems"]
        for number, candidate in enumerate(problem["data"]["candidates"], 1)
        if candidate.get("mistakes") == ["wrong-side"]
    )
    result = quizgen.check(tmp_path / "old", problem["id"], str(number))
    assert (result.mistakes, result.score) == (["swapped-subtrees"], 0.5)
    assert "A whole branch" in result.feedback


def test_omitting_distant_mistakes_changes_no_mark():
    quizset, random = generate_set(load_banks(["entropy", "cart"]), "1").quizset, Random(1)
    exercises, diagnosed_count = load_exercises(quizset), 0
    for problem in quizset.versions[0].problems:
        exercise, part = exercises[problem.exercise], problem.parts[0]
        all_rules = list(build_rules(exercise, problem, part))
        for condition in (
            rule.condition for rule in all_rules if isinstance(rule.condition, Rounded)
        ):
            response_text = f"{condition.value:.{condition.places + random.randrange(2)}f}"
            mark = mark_problem(exercise, problem, {part.id: response_text})[part.id]
            assert mark == apply_rules(
                all_rules, parse_answer(part, response_text), response_text, exercise.say
            )
            diagnosed_count += bool(mark.mistakes)
    assert diagnosed_count > 100
