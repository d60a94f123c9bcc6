import pytest

from quizgen import QuizgenError
from quizgen.model.blocks import Math, Num, Text
from quizgen.text.printer import PlainPrinter, render_plain


@pytest.mark.parametrize(
    "source", ["Between $500 and $700.", "From $5-$7", "<b>raw</b> [a](b)", "a_b_c and 2 * 3 * 4"]
)
def test_money_and_markup_stay_text(source):
    assert render_plain(Text(source)) == source


def test_values_are_never_read_as_markdown_or_maths():
    values = {"a": "*x* $y$ {{ b }}", "b": 5}
    assert (
        render_plain(Text("**{{ a }}** costs ${{ b }} to ${{b}}", values))
        == "*x* $y$ {{ b }} costs $5 to $5"
    )


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"-\frac{1}{4}\log_2\frac{1}{4}", "−(1/4) log₂ (1/4)"),
        (r"\frac{a + b}{2}", "(a + b)/2"),
        (r"1 - \left(\frac{4}{49}\right)^2", "1 − (4/49)²"),
        (r"\bar y = \frac{7 + 19}{2} = 13", "y\u0304 = (7 + 19)/2 = 13"),
        (r"\frac{1}{3} - 2 \times \frac{1}{6}", "1/3 − 2 × (1/6)"),
        (r"\sqrt{x^2 + 1}", "√(x² + 1)"),
    ],
)
def test_maths_is_readable_in_a_terminal(latex, text):
    assert render_plain(Math(latex)) == text


@pytest.mark.parametrize("latex", [r"\input{x}", r"\def\a{b}", "^^5cinput", r"a % b", r"\frac{1}"])
def test_maths_that_is_broken_or_does_more_than_print_is_refused(latex):
    with pytest.raises(QuizgenError, match="The maths"):
        render_plain(Text(f"${latex}$"))


def test_the_decimal_comma_changes_numbers_and_not_labels():
    text = Text("{{ label }}: {{ n }} and $1.5$", {"label": "0.10", "n": Num("0.25")})
    assert PlainPrinter(decimal_comma=True).render_inline(text) == "0.10: 0,25 and 1,5"
