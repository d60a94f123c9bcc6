"""The real banks on paper, against the keys in set.json."""

import json
import re

import pytest

from quizgen import generate
from quizgen.bank import list_builtin_banks

SPECIAL_CHARACTERS_BANK = """
title: "Q&A #3: 50% {draft}"
stories:
  - setting: Loans between $200 and $900 are sorted.
    unit: dossiers
    classes: ["Debt<Cap & Age>21", "Fee_paid ≥ $5 (2%)", 007]
exercises:
  - {id: prose, kind: gain, classes: 3}
  - {id: steps, kind: gain-steps, classes: 3, style: choice}
"""


@pytest.mark.parametrize("bank", list_builtin_banks())
def test_a_built_in_bank_prints_its_stored_keys_in_the_key_alone(tmp_path, read_pages, bank):
    out = tmp_path / "set"
    generate(bank, seed="3", formats=["tex", "pdf"], out=out)
    [version] = json.loads((out / "set.json").read_bytes())["versions"]
    sheet = " ".join(read_pages(out / "worksheet.pdf"))
    parts = [part for problem in version["problems"] for part in problem["parts"]]
    numbers = {p["id"]: p["answer"]["rounded"] for p in parts if p["type"] == "number"}
    assert all(problem["id"] in sheet for problem in version["problems"])
    assert "Answer:" not in sheet
    for format in ("pdf", "tex"):
        key = " ".join(read_pages(out / f"key.{format}")).replace("−", "-")
        assert all(part["id"] in key for part in parts)
        assert {id: value for id, value in numbers.items() if f"{id} {value}" not in key} == {}


def test_a_check_with_options_says_how_to_round_once(tmp_path, read_pages):
    generate("check-your-understanding", style="choice", seed="4", formats=["html"], out=tmp_path)
    [text] = read_pages(tmp_path / "worksheet.html")
    assert text.count("4 decimal places") == 1
    assert text.index("4 decimal places") < text.index("A1")


@pytest.mark.parametrize("format", ["html", "tex", "pdf"])
def test_a_banks_labels_print_verbatim(tmp_path, read_pages, format):
    (tmp_path / "bank.yaml").write_text(SPECIAL_CHARACTERS_BANK, "utf-8")
    generate(tmp_path / "bank.yaml", seed="3", formats=[format], out=tmp_path / "set")
    text = re.sub(r"\s", "", "".join(read_pages(tmp_path / "set" / f"key.{format}")))
    labels = ["Q&A#3:50%{draft}", "$200and$900", "Debt<Cap&Age>21", "Fee_paid≥$5(2%)", "007"]
    assert [label for label in labels if label not in text] == []
