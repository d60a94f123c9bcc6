import random
import re
import string

import pytest

from quizgen.model.blocks import Table, Text
from quizgen.rendering.blocks import split_formula

FORMULAS = [
    r"\tfrac34 \left(1 - \bigl(\frac12\bigr)^2\right. + \frac{a, b}{(c}",
    r"\mathrm{IG}(Y \mid X) = \operatorname{Gini}_{jk} \Delta \alpha f' \times {-3}",
    r"\sum_{k=1}^{K} \max_k p_k \log_{10}(p) \, \ln 2 \quad 3/4 \! [0; 1)",
    r"\begin{aligned} a &= b + \frac12 \\ &= c \end{aligned}",
    r"\begin{align*} a &= b \\ &= c \end{align*}",
    r"\binom52 \sqrt[3]{x} \sqrt{2} \hat{y} \bar y \overline{AB} |T| 5\% \mathbf{0.25} \boxed{3}",
    r"\begin{cases} 1 & x \lt 0 \\ 2 & x \in \R \end{cases} \begin{pmatrix} 1 & 2 \end{pmatrix}",
    r"\textbf{a} ≥ é \underbrace{a}_{b} \vec x \phantom{0} D(p \| q) \{1\} \$3 {}",
]


@pytest.mark.parametrize("format", ["tex", "pdf"])
def test_an_authors_maths_is_set(write_sheets, read_pages, make_question, format):
    questions = [make_question([Text(f"${source}$ and $${source}$$") for source in FORMULAS])]
    text = " ".join(read_pages(write_sheets(format, questions=questions) / f"worksheet.{format}"))
    assert (text.count("Gini"), text.count("5%"), text.count("max")) == (2, 2, 2)


@pytest.mark.parametrize("format", ["tex", "pdf"])
def test_any_punctuation_stays_text(write_sheets, read_pages, make_question, format):
    rng = random.Random(1)
    words = ["".join(rng.choices(string.punctuation + "a1", k=6)) for _ in range(150)]
    blocks = [Text("{{ w }} *{{ w }}*{{ w }}", {"w": word}) for word in words]
    blocks.append(Table([], [[word, "|"] for word in words[:40]]))
    pages = read_pages(
        write_sheets(format, questions=[make_question(blocks)]) / f"worksheet.{format}"
    )
    text = "".join(pages).replace(" ", "")
    assert [word for word in words if word * 3 not in text] == []
    assert [word for word in words[:40] if word + "|" not in text] == []


def test_a_formula_is_split_only_between_terms():
    source = r"H = -\frac{1 - p}{2} \times -1 + \left(a + b\right)^{-1} - \text{x-y} \approx 10^-1"
    assert [re.sub(r"^\{\}", "", piece).strip() for piece in split_formula(source)] == [
        "H",
        r"= -\frac{1 - p}{2} \times -1",
        r"+ \left(a + b\right)^{-1}",
        r"- \text{x-y}",
        r"\approx 10^-1",
    ]
