"""A value in a slot gets brackets where it needs them, and nowhere else."""

import pytest

import quizgen
from quizgen.model.blocks import Math, Num, Text
from quizgen.text.printer import PlainPrinter, render_plain

VALUES = {
    "n": Num("-7"),
    "i": -4,
    "p": Num("4"),
    "f": Math(r"\frac{1}{3}"),
    "g": Math(r"-\frac{1}{3}"),
    "s": Math(r"2 + \log_2 3"),
    "e": Math(r"2 \times 10^{-5}"),
    "w": Math("2^{100}"),
}


class LatexPrinter(PlainPrinter):
    def render_math(self, source, display):
        return source


def make_text(source):
    """`<n>` stands for the slot of `n`."""
    return Text(source.replace("<", "{{ ").replace(">", " }}"), VALUES)


def count_added_brackets(source):
    return LatexPrinter().render_inline(make_text(f"${source}$")).count("(") - source.count("(")


@pytest.mark.parametrize(
    "source",
    [
        *("<n>^2", "<n> ^{2}", "{ <n> }^2", r"\mathbf{ <n> }^2", "<n>!", "(<n>^2)", "<n>²"),
        *("<p> - <n>", "<p> + <i>", "-<n>", r"3 \times <n>", r"3 \cdot\, <n>", "3 / <n>"),
        *("3<n>", "x <n>", "<p><n>", r"\alpha <n>", "(a + b) <n>", "x^2 <n>", "x_{1} <n>"),
        *(r"\frac{1}{2} <n>", r"\sqrt{2} <n>", r"\sqrt[3]{2} <n>", r"\log_2 <n>", r"1 \pm <n>"),
        *(r"\frac{1 - <n>}{2}", r"\sqrt{ <n>^2 }", "e^{ -<n> }", r"\text{gain} - <n>"),
        *("<f>^2", "<g>^2", "1 - <g>", "2 <f>", "<e>^2", "1 / <e>", "<w>^2"),
        *("1 - <s>", "2 <s>", r"<s> \times 2", "<s> x", "<s>^2", r"\text{at <p>} + <n>"),
    ],
)
def test_maths_brackets_a_value_that_needs_it(source):
    assert count_added_brackets(source) == 1


@pytest.mark.parametrize(
    "source",
    [
        *("<n>", "x = <n>", "<n> + 1", "<n> x", r"<n> \times 2", "(<n>)^2", "f(1, <n>)"),
        *(r"\left( <n> \right)^2", "|<n>|", "[<n>, <i>]", r"x \le <n>", r"x \approx <n>"),
        *("x^<n>", "x^{ <n> }", "x^<g>", r"\frac{ <n> }{ <i> }", r"\frac<n><i>", r"\sqrt{ <n> }"),
        *(r"\frac{1}{ <n> }^2", r"<n>^\circ", r"<n>^{\circ}", r"\text{ if } <n>", r"a \quad <n>"),
        *(r"\begin{pmatrix} <n> & <i> \\ <n> & 1 \end{pmatrix}", r"\{ <n> \}", r"\sum_{i=<n>}^{3}"),
        *("<p>^2", "1 - <p>", "1 - <f>", r"2 \times <f>", "1 + <s>", "<s> - 1", "1 - <e>"),
    ],
)
def test_maths_adds_no_needless_brackets(source):
    assert count_added_brackets(source) == 0


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("$<n>^2 + <i>^2$", "(−7)² + (−4)²"),
        ("$<p> - <i>$", "4 − (−4)"),
        ("$<f>^2$", "(1/3)²"),
        ("Find <p> - <i> + <n>.", "Find 4 - (-4) + (-7)."),
        ("Find <n>² and <i>^2 and x × <n>.", "Find (-7)² and (-4)^2 and x × (-7)."),
        ("Temperature - <n>, or <i>!", "Temperature - -7, or -4!"),
        ("Find 3<n>, -<i> and <s> × 2.", "Find 3(-7), -(-4) and (2 + log₂ 3) × 2."),
        ("From <n> to <i>, <n>.", "From -7 to -4, -7."),
    ],
)
def test_terminal_text_has_the_brackets(source, expected):
    assert render_plain(make_text(source)) == expected


def test_every_format_prints_the_brackets(write_exercise_bank, tmp_path):
    bank = write_exercise_bank("""
        variables: {r: -7}
        prompt: Evaluate ${{ r }}^2$.
        answer: r^2
    """)
    quizgen.generate(bank, formats="html,tex,moodle", out=tmp_path / "set")
    for name in ("worksheet.tex", "moodle.xml"):
        assert "(-7)^2" in (tmp_path / "set" / name).read_text("utf-8")
    html = (tmp_path / "set" / "worksheet.html").read_text("utf-8")
    assert "<mn>7</mn><msup><mo" in html or "<mn>7</mn><mo" in html


def test_a_regression_solution_brackets_only_the_terms_after_an_operator(write_bank, tmp_path):
    rows = "data: {x: [1, 2, 3, 4], y: [-9, -1, 4, -12]}, threshold: 2.5"
    bank = write_bank(f"{{id: x, kind: regression-split, {rows}}}")
    quizgen.generate(bank, formats="tex", out=tmp_path / "set")
    key = (tmp_path / "set" / "key.tex").read_text("utf-8")
    assert "(-9 + (-1))" in key and "(4 - (-4))^2" in key
