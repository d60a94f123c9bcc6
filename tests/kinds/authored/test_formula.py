from decimal import ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path

import pytest

import quizgen
from quizgen import QuizgenError
from quizgen.bank import load_bank
from quizgen.marking.marker import mark_problem
from quizgen.presentation import build_question
from quizgen.text.printer import render_plain

MANUAL = Path(__file__).parents[3] / "docs" / "authoring.md"
INTEREST = MANUAL.read_text(encoding="utf-8").split("# interest.yaml\n")[1].split("```")[0]
TWO_PARTS = """
    variables: {{a: 3, b: 8}}
    derived: {{share: a / b}}
    parts:
      - id: p
        prompt: Share?
        answer: share
        mistakes:
          odds: {{answer: a / (b - a), feedback: Odds.}}
      - id: q
        prompt: Squared?
        answer: {}
        mistakes:
          sign: -q
"""


def mark_responses(exercise, problem, *response_texts):
    responses = {
        part.id: text for part, text in zip(problem.parts, response_texts, strict=True) if text
    }
    return list(mark_problem(exercise, problem, responses).values())


def test_the_manuals_compound_interest_is_short_and_exact(write_course_bank):
    assert len(INTEREST.splitlines()) < 25
    result = quizgen.generate(
        write_course_bank(INTEREST), versions=40, seed=1, formats="html", out="set"
    )
    for version in result.set.versions:
        (problem,) = version.problems
        values = problem.data["values"]
        with localcontext(prec=60):
            balance = (
                values["deposit"] * (1 + Decimal(str(values["rate"])) / 100) ** values["years"]
            )
            expected = balance.quantize(Decimal("0.01"), ROUND_HALF_UP)
        assert problem.parts[0].answer.rounded == str(expected)


@pytest.mark.parametrize("style", ["numeric", "choice"])
def test_compound_interest_works_in_every_format_and_after_its_bank_has_gone(
    write_course_bank, style
):
    result = quizgen.generate(
        write_course_bank(INTEREST), seed=1, style=style, formats="html", out="set"
    )
    Path("bank.yaml").unlink()
    rendered = quizgen.render("set", formats="tex,pdf,practice,moodle,canvas,qti", reveal=True)
    assert all((rendered.folder / file.name).stat().st_size for file in rendered.files)
    (part,) = result.set.versions[0].problems[0].parts
    for name in ("key.html", "key.tex", "moodle.xml"):
        assert part.answer.rounded in Path("set", name).read_text(encoding="utf-8")
    if style == "numeric":
        for name in ("worksheet.html", "worksheet.tex"):
            assert part.answer.rounded not in Path("set", name).read_text(encoding="utf-8")
    assert quizgen.check("set", "A1", part.answer.rounded).verdict == "correct"


def test_a_mistake_gets_the_authors_feedback(write_course_bank):
    result = quizgen.generate(write_course_bank(INTEREST), seed=1, formats="html", out="set")
    values = result.set.versions[0].problems[0].data["values"]
    simple = values["deposit"] * (1 + values["years"] * values["rate"] / 100)
    check_result = quizgen.check("set", "A1", f"{simple:.2f}")
    assert check_result.mistakes == ["simple-interest"]
    assert "earns interest too" in check_result.feedback


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("-1..2", {-1, 0, 1, 2}),
        ("0.1..0.3 step 0.1", {0.1, 0.2, 0.3}),
        ("0.8..1", {0.8, 0.9, 1}),
        ("1.0 to 3.0", {1, 2, 3}),
        ("[0000000011111111, 1]", {"0000000011111111", "1"}),
        ("{min: 10, max: 35, step: 10}", {10, 20, 30}),
        ("[2, 1e-3, 1/3]", {2, 0.001, "1/3"}),
        ("[Yes, No, 08]", {"Yes", "No", "08"}),
        ("[[1, 2], [3]]", {(1, 2), (3,)}),
        ("{counts: 0..1, size: 2}", {(0, 0), (0, 1), (1, 0), (1, 1)}),
        ("{counts: 1..3, size: 3, total: 8}", {(2, 3, 3), (3, 2, 3), (3, 3, 2)}),
        ("{counts: 1..2, size: 3, total: 5}", {(1, 2, 2), (2, 1, 2), (2, 2, 1)}),
    ],
)
def test_a_variable_takes_just_the_values_written(sample_exercise, source, expected):
    keys = f"variables:\n  v: {source}\n  w: 1..2\nprompt: Q\nanswer: w"
    exercise, *problems = sample_exercise(keys, count=60)
    values = [problem.data["values"]["v"] for problem in problems]
    assert {tuple(v) if isinstance(v, list) else v for v in values} == expected
    assert exercise.spec.variables["v"].value_count == len(expected)


def test_an_earlier_condition_guards_a_later_one(sample_exercise):
    keys = "variables: {a: 0..4}\nrequire: [a != 0, 6 / a > 2]\nprompt: Q\nanswer: 1 / a"
    _, *problems = sample_exercise(keys, count=30)
    assert {problem.parts[0].answer.rounded for problem in problems} == {"1.0000", "0.5000"}


@pytest.mark.parametrize("second", ["p^2", "share^2", "(a/b)^2"])
def test_an_error_is_carried_forward_however_the_earlier_part_is_written(sample_exercise, second):
    first, later = mark_responses(*sample_exercise(TWO_PARTS.format(second)), "0.7", "0.49")
    assert (first.verdict, later.verdict, later.carried) == ("wrong", "correct", True)


def test_mistakes_are_recognised_in_later_parts_and_in_pairs(sample_exercise):
    sample = sample_exercise(TWO_PARTS.format("p^2"))
    assert mark_responses(*sample, "", "0.36")[0].mistakes == ("odds",)
    assert mark_responses(*sample, "", "-0.36")[0].mistakes == ("odds", "sign")


def test_a_constant_answer_is_not_carried_into_an_unrelated_constant(sample_exercise):
    parts = "parts: [{id: p, prompt: P, answer: 2}, {id: q, prompt: Q, answer: 2 * 7}]"
    assert mark_responses(*sample_exercise(parts), "3", "21")[1].verdict == "wrong"


def test_working_from_a_value_that_the_question_rounded_is_correct(sample_exercise):
    sample = sample_exercise(
        "variables: {n: 30, p: 1/3}\nprompt: Take {{ fixed(p, 2) }}.\nanswer: n * p"
    )
    verdicts = [mark_responses(*sample, text)[0].verdict for text in ("10", "9.9", "9.8")]
    assert verdicts == ["correct", "correct", "wrong"]


@pytest.mark.parametrize(
    ("counts", "slots"),
    [
        ("[1, 6]", ["p[0]", "p[1]"]),
        ("[1, 6]", ["p"]),
        ("[[1, 6]]", ["p[0][0]", "p[0][1]"]),
        ("[[1, 6]]", ["p[0, 0]", "p[0, 1]"]),
        ("[[1, 6]]", ["p"]),
    ],
)
def test_working_from_the_rounded_items_of_a_list_is_correct(sample_exercise, counts, slots):
    """1/7 and 6/7 have an entropy of 0.5917, and 0.14 and 0.86 one of 0.5842."""
    prompt = " ".join(f"{{{{ fixed({slot}, 2) }}}}" for slot in slots)
    keys = f"variables: {{c: [{counts}]}}\nderived: {{p: shares(c)}}\nanswer: entropy(p)"
    sample = sample_exercise(f"{keys}\nprompt: Take {prompt}.")
    verdicts = [mark_responses(*sample, text)[0].verdict for text in ("0.5917", "0.5842", "0.5880")]
    assert verdicts == ["correct", "correct", "wrong"]


def test_a_list_with_typeset_minus_signs_holds_numbers(sample_exercise):
    _, problem = sample_exercise("variables: {a: [−2]}\nprompt: Cube {{ a }}.\nanswer: a^3")
    assert problem.parts[0].answer.value == -8


def test_an_answer_beyond_max_is_called_impossible(sample_exercise):
    (mark,) = mark_responses(*sample_exercise("prompt: Q\nanswer: 1/3\nmax: 1"), "7")
    assert "higher than" in render_plain(mark.feedback)


@pytest.mark.parametrize(
    ("slot", "expected"),
    [
        ("r", "0.123456789"),
        ("w", "<b>*x*</b>"),
        ("1 + 5.5/100", "1.055"),
        ("2/3", "0.666667"),
        ("1/30000", "0.000033333"),
        ("fixed(2.5, 2)", "2.50"),
        ("exact(2/6)", "1/3"),
        ("[1, 2] * 2", "2, 4"),
        ("2^70", "1180591620717411303424"),
    ],
)
def test_a_slot_prints_its_value(sample_exercise, slot, expected):
    variables = "variables: {r: 0.123456789, w: ['<b>*x*</b>']}"
    exercise, problem = sample_exercise(f"{variables}\nprompt: Is {{{{ {slot} }}}}\nanswer: 7")
    assert render_plain(build_question(exercise, problem).blocks[0]) == f"Is {expected}"


def test_a_table_keeps_bars_inside_maths_and_reads_markdowns_own_form(sample_exercise):
    exercise, problem = sample_exercise("""
        variables: {a: 5}
        prompt: Q
        answer: 1
        table: |
          | Price | $P(A|B)$ | Cost |
          |---|---|---|
          | $3 | {{ a }} | $4 |
    """)
    table = build_question(exercise, problem).blocks[1]
    assert [render_plain(cell) for cell in (*table.header, *table.rows[0])] == [
        *("Price", "P(A|B)", "Cost"),
        *("$3", "5", "$4"),
    ]


@pytest.mark.parametrize(
    "leak",
    [
        "prompt: Is it {{ answer }}?",
        "prompt: Is it {{ b * a }}?",
        "prompt: Is it {{ fixed(area, 1) }}?",
        "prompt: Is it {{ 100 * answer }}%?",
        "prompt: Is it {{ [a, b * a] }}?",
        "table: |\n  A | B\n  1 | {{ area }}\nprompt: Q",
        "mistakes: {m: {answer: a, feedback: 'It is {{ answer }}.'}}\nprompt: Q",
    ],
)
def test_an_answer_cannot_reach_students_through_a_slot(write_exercise_bank, leak):
    path = write_exercise_bank(
        f"{leak}\nvariables: {{a: 2..9, b: 2..9}}\nderived: {{area: a*b}}\nanswer: area"
    )
    with pytest.raises(QuizgenError, match=r"bank\.yaml:5: .* would show students the answer"):
        load_bank(path)


def test_a_later_prompt_cannot_show_an_earlier_answer(write_exercise_bank):
    parts = "[{id: p, prompt: P, answer: a + 1}, {id: q, prompt: 'Use {{ p }}', answer: 2 * p}]"
    with pytest.raises(QuizgenError, match="show students the answer to 'p'"):
        load_bank(write_exercise_bank(f"variables: {{a: 1..9}}\nparts: {parts}"))


def test_students_may_work_back_to_a_variable(sample_exercise):
    exercise, problem = sample_exercise(
        "variables: {n: 3..9}\nprompt: Find the log of {{ 2^n }}\nanswer: n"
    )
    last_word = render_plain(build_question(exercise, problem).blocks[0]).split()[-1]
    assert int(last_word) == 2 ** problem.parts[0].answer.value


def test_students_may_read_a_drawn_number_out_of_the_table(sample_exercise):
    table = "table: |\n  A | B\n  {{ c[0] }} | {{ c[1] }}"
    _, problem = sample_exercise(
        f"variables: {{c: {{counts: 1..9, size: 2}}}}\nprompt: B?\nanswer: c[1]\n{table}"
    )
    assert problem.parts[0].answer.value == problem.data["values"]["c"][1]


def test_fixed_numbers_must_meet_their_conditions(sample_exercise):
    with pytest.raises(QuizgenError, match=r"bank\.yaml:6: The fixed numbers do not meet"):
        sample_exercise("variables: {a: 1}\nrequire: a > 1\nprompt: Q\nanswer: a")
