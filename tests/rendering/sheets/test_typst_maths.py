import pytest

from quizgen.rendering.sheets.typst_maths import convert_to_typst


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{a; b}{(c}", r"frac(a \; b, \( c)"),
        (r"\left(\frac12\right)^2", r"attach(lr(\( frac(1, 2) \)), t: 2)"),
        (r"3/4", r"3 \/ 4"),
        (r'\text{@a"b}', r'"@a”b"'),
    ],
)
def test_maths_keeps_its_structure_in_typst(latex, expected):
    assert convert_to_typst(latex).replace('\\"', "”") == expected
