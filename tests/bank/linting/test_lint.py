import json
import shlex
from itertools import product

import pytest

import quizgen
from quizgen.bank import list_builtin_banks
from quizgen.cli import run_command


def lint_exercise(path, **options):
    (report,) = quizgen.lint(path, **options).exercises
    return report


@pytest.mark.parametrize("name", list_builtin_banks())
def test_every_built_in_bank_passes(name):
    """On a sample, to keep the suite quick. CI also runs the command with its full 1,000."""
    assert [finding.message for finding in quizgen.lint(name, variants=100).findings] == []


def test_a_small_exercise_is_checked_in_full(write_exercise_bank):
    keys = "variables: {a: 1..10, b: 1..10}\nrequire: a < b\nprompt: Q {{ [a, b] }}\n"
    keys += "answer: a + b\nplaces: 0"
    report = lint_exercise(write_exercise_bank(keys))
    assert (report.variants, report.distinct, report.counted) == (45, 45, "exactly")
    assert report.rejected == {"require: a < b": pytest.approx(0.55, abs=0.04)}
    (distribution,) = report.answers
    assert (distribution.different, distribution.commonest, distribution.commonest_share) == (
        17,
        "11",
        5 / 45,
    )
    assert distribution.quartiles[::2] == ("3", "11", "19")
    assert not report.findings


def test_reordered_counts_are_one_problem(write_exercise_bank):
    splits = {
        min((a, b, c, d), (b, a, d, c), (c, d, a, b), (d, c, b, a))
        for a, b, c, d in product(range(1, 5), repeat=4)
        if a + b == c + d
    }
    report = lint_exercise(write_exercise_bank("counts: 1..4\nrequire: [equal-sizes]", "gain"))
    assert (report.distinct, report.counted) == (len(splits), "exactly")


def test_a_large_exercise_is_sampled_and_its_size_estimated(write_exercise_bank):
    report = lint_exercise(write_exercise_bank("counts: 1..60", "entropy"))
    assert (report.variants, report.counted) == (1000, "about")
    assert report.distinct == pytest.approx(60 * 61 / 2, rel=0.15)


def test_a_failing_draw_comes_with_a_command_that_shows_it(write_exercise_bank, capsys):
    path = write_exercise_bank("variables: {a: 1..40, b: 40..60}\nprompt: Q\nanswer: 1 / (b - a)")
    assert run_command(["lint", path]) == 1
    output = capsys.readouterr().out
    command = output.split("To see it: quizgen ")[1].splitlines()[0]
    assert run_command(shlex.split(command)) == 2
    message = "bank.yaml:7: In '1 / (b - a)', it divides by zero when a = 40, b = 40."
    assert message in output
    assert message in capsys.readouterr().err


def test_an_impossible_condition_is_a_finding(write_exercise_bank):
    report = lint_exercise(
        write_exercise_bank("variables: {a: 1..9}\nrequire: a > 9\nprompt: Q\nanswer: a")
    )
    assert [finding.check for finding in report.findings] == ["fails"]
    assert report.findings[0].location.file == "bank.yaml"
    assert "cannot meet 'require: a > 9'" in report.findings[0].message


def test_a_mistake_that_often_gives_the_key_is_a_finding(write_exercise_bank):
    mistakes = "mistakes: {doubled: {answer: 2 * a, feedback: F}, sign: -answer}"
    report = lint_exercise(
        write_exercise_bank("variables: {a: 1..5}\nprompt: Q {{ a }}\nanswer: a^2\n" + mistakes)
    )
    assert report.hidden == {"doubled": 1 / 5}
    assert [finding.check for finding in report.findings] == ["hidden-mistake"]


def test_too_few_places_hide_a_built_in_kinds_mistakes(write_exercise_bank):
    report = lint_exercise(write_exercise_bank("places: 1", "gain"), variants=200)
    assert any("'natural-log'" in finding.message for finding in report.findings)


def test_an_answer_that_is_usually_the_same_can_be_guessed(write_exercise_bank):
    report = lint_exercise(
        write_exercise_bank("variables: {a: 1..100}\nprompt: Q {{ a }}\nanswer: min(a, 21)")
    )
    (finding,) = report.findings
    assert "is 21.0000 on 80% of variants" in finding.message


def test_a_key_that_is_always_the_smallest_option_can_be_guessed(write_exercise_bank):
    keys = "variables: {a: 1..100}\nprompt: Q {{ 2a }}\nanswer: a\nmin: a\nstyle: choice"
    (finding,) = lint_exercise(write_exercise_bank(keys)).findings
    assert "number 1 of the options by size on 100%" in finding.message


def test_a_zero_that_the_author_asked_for_is_no_finding(write_exercise_bank):
    report = lint_exercise(write_exercise_bank("require: [zero-gain]", "gain"), variants=100)
    assert "guessable" not in [finding.check for finding in report.findings]


def test_json_holds_the_report_and_a_clean_bank_exits_with_zero(write_exercise_bank, capsys):
    path = write_exercise_bank("variables: {a: 1..5}\nprompt: Halve {{ 2a }}.\nanswer: a")
    assert run_command(["lint", path, "--json"]) == 0
    (report,) = json.loads(capsys.readouterr().out)["exercises"]
    assert (report["place"], report["distinct"], report["findings"]) == ("bank.yaml:3", 5, [])
    assert "repeat after the first 5" in report["notes"][0]["message"]


@pytest.mark.parametrize(("answer", "checks"), [("a * b", ["unstated"]), ("2 * a * b / b", [])])
def test_a_variable_that_students_need_must_be_printed(write_exercise_bank, answer, checks):
    keys = "variables: {a: 1..9, b: 1..9}\nprompt: Use {{ a }} and {b}.\nanswer: " + answer
    findings = lint_exercise(write_exercise_bank(keys)).findings
    assert [finding.check for finding in findings] == checks
    assert all("Put {{ b }} in the prompt" in finding.message for finding in findings)


def test_only_picks_from_all_the_banks(write_exercise_bank):
    report = quizgen.lint(
        "entropy", write_exercise_bank("counts: 1..3", "gain"), only="x,surprise", variants=5
    )
    assert [exercise.id for exercise in report.exercises] == ["surprise", "x"]


def test_the_command_that_shows_a_failure_works_for_a_lessons_example(write_course_bank, capsys):
    path = write_course_bank("""
        title: Lesson
        layout: lesson
        examples: [{id: shown, kind: formula, variables: {a: 0..9}, prompt: Q, answer: 1/a}]
        exercises: [{id: asked, kind: gain}]
    """)
    assert run_command(["lint", path, "--variants", "20"]) == 1
    command = capsys.readouterr().out.split("To see it: quizgen ")[1].splitlines()[0]
    assert run_command(shlex.split(command)) == 2
    assert "divides by zero when a = 0" in capsys.readouterr().err


def test_a_count_of_thousands_of_digits_is_not_printed(write_exercise_bank, capsys):
    counts = "variables: {a: {counts: 1..999999999999, size: 400}}"
    run_command(
        [
            "lint",
            write_exercise_bank(f"{counts}\nprompt: Q\nanswer: a[0] / 1000"),
            "--variants",
            "2",
        ]
    )
    assert "x: over 1,000,000,000,000,000 distinct problems" in capsys.readouterr().out
