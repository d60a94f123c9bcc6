"""The questions, keys and solutions of the kinds on class counts."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from quizgen import check
from quizgen.kinds import load_exercises
from quizgen.model.blocks import Picture, Text
from quizgen.presentation import build_question
from quizgen.text.printer import render_plain


def build_questions(quizset):
    exercises = load_exercises(quizset)
    return [
        (p, build_question(exercises[p.exercise], p)) for v in quizset.versions for p in v.problems
    ]


def render_lines(blocks):
    return [render_plain(block) for block in blocks if isinstance(block, Text)]


def round_half_up(value, places):
    value = Decimal(value.numerator) / value.denominator
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


@pytest.mark.parametrize("measure", ["entropy", "gini", "error"])
def test_a_reader_who_redoes_the_printed_arithmetic_gets_the_printed_results(
    generate_quizset, measure
):
    exercise = (
        f"{{id: x, kind: gain, branches: 2..4, classes: 2..3, counts: 0..12, measure: {measure}}}"
    )
    for problem, question in build_questions(generate_quizset(exercise, count=300)):
        picture, *steps = question.steps
        assert isinstance(picture.blocks[0], Picture)
        assert len([step for step in steps if step.title]) == 4
        _, terms, mean = re.sub("[()]", "", render_lines(steps[2].blocks)[0]).split(" = ")
        products = re.findall(r"(\d+/\d+) × ([\d./]+)", terms)
        digits = max(len(n.partition(".")[2]) for n in [mean, *(value for _, value in products)])
        recomputed = sum(Fraction(w) * Fraction(v) for w, v in products)
        assert Fraction(round_half_up(recomputed, digits) if digits else recomputed) == Fraction(
            mean
        )
        _, difference, gain = re.sub("[()]", "", render_lines(steps[3].blocks)[0]).split(" = ")
        parent, weighted = map(Fraction, difference.split(" − "))
        assert parent - weighted == Fraction(gain)
        assert str(round_half_up(Fraction(gain), 4)) == problem.parts[0].answer.rounded


def test_prose_is_grammatical_for_every_count(generate_quizset):
    quizset = generate_quizset(
        "{id: x, kind: gain, classes: 2..5, counts: 0..2, display: prose}", count=30, versions=8
    )
    text = " ".join(
        line for _, question in build_questions(quizset) for line in render_lines(question.blocks)
    )
    assert not re.search(r"\b0 |\b1 [\w-]+ \w+s\b", text.replace("Branch 1 holds", ""))
    assert not re.search(r"\b(no|2) (?!holds|fever)[\w-]+ \w+[^s\W]\b", text)
    assert re.search(r"\b1 [\w-]+ (claim|loan|policy)\b", text)
    assert len({problem.data["story"] for problem, _ in build_questions(quizset)}) >= 12


def test_labels_that_are_not_adjectives_are_quoted_as_typed(generate_quizset):
    story = "stories: [{unit: pièces, classes: [08, 0.10, ≥9]}]"
    ((_, question),) = build_questions(
        generate_quizset(f"{{id: x, kind: entropy, split: '1,0,3', display: prose, {story}}}")
    )
    assert (
        "1 labelled “08”, none labelled “0.10” and 3 labelled “≥9”"
        in render_lines(question.blocks)[0]
    )


def test_surprise_is_minus_the_log_of_the_class_asked_about(generate_quizset):
    quizset = generate_quizset("{id: x, kind: surprise, split: '6,2,1', of: 2}")
    assert quizset.versions[0].problems[0].parts[0].answer.value == pytest.approx(-math.log2(2 / 9))
    assert check(quizset, "A1", f"{-2 / 9 * math.log2(2 / 9):.4f}").mistakes == [
        "weighted-surprise"
    ]


def test_the_flawed_working_ends_on_what_its_mistake_gives(generate_quizset):
    quizset = generate_quizset(
        "{id: x, kind: find-error, counts: 0..9, answer: 0.05..0.9}", count=150
    )
    mistake_ids = set()
    for problem, question in build_questions(quizset):
        claim = re.search(r"So the information gain is (\S+)\.", render_lines(question.blocks)[-1])[
            1
        ]
        (correct_option,) = [option for option in problem.parts[0].options if option.correct]
        assert correct_option.ref in check(split=problem.data["split"], answer=claim).mistakes
        mistake_ids.add(correct_option.ref)
    assert len(mistake_ids) == 13


@pytest.mark.parametrize("form", ["choice", "why"])
def test_all_eight_ideas_are_asked_with_every_option_explained(generate_quizset, form):
    quizset = generate_quizset(
        f"{{id: x, kind: concept, form: {form}, options: 5}}", count=7, versions=4
    )
    assert (
        len({problem.data["question"].split(".")[1] for problem, _ in build_questions(quizset)})
        == 8
    )
    for problem, question in build_questions(quizset):
        (part_view,) = question.parts
        assert render_plain(part_view.answer)
        assert len(part_view.options) == (5 if form == "choice" else 0)
        for option in part_view.options:
            assert check(quizset, problem.id, option.label).verdict == (
                "correct" if option.correct else "mistake"
            )


def test_an_authors_prompt_replaces_the_question_and_shows_values(generate_quizset):
    prompt = "prompt: 'Of {{ total }} cases, {{ split[0][0] }} cost $500. Find $G$.'"
    ((_, question),) = build_questions(
        generate_quizset(f"{{id: x, kind: gain, split: '4,1|2,3', {prompt}}}")
    )
    assert render_plain(question.parts[0].prompt) == "Of 10 cases, 4 cost $500. Find G."


def test_the_key_lists_the_three_likeliest_wrong_values(generate_quizset):
    ((_, question),) = build_questions(generate_quizset("{id: x, kind: gain, split: '2,0|1,2'}"))
    assert [wrong_answer.answer for wrong_answer in question.parts[0].list_wrong_answers()] == [
        "0.5118",
        "0.5510",
        "0.2911",
    ]


def test_a_draw_with_no_cases_is_rejected_like_any_other(generate_quizset):
    quizset = generate_quizset("{id: x, kind: find-error, counts: 0..1}", versions=40)
    assert all(any(map(any, problem.data["split"])) for problem, _ in build_questions(quizset))


def test_the_advice_on_a_wrong_sign_suits_a_measure_with_no_logarithm():
    result = check(split="7,3|2,3", answer="-0.0400", measure="gini")
    assert "sign" in result.mistakes
    assert "logarithm" not in result.feedback


def test_both_headings_of_a_comparison_begin_with_a_capital(generate_quizset):
    ((_, question),) = build_questions(generate_quizset("{id: x, kind: compare}", count=1))
    assert [*map(render_plain, question.steps[-1].blocks[0].header)] == [
        "Split",
        "Information gain",
    ]
