"""Each typical authoring error is reported with its file, its line and a remedy."""

from pathlib import Path

import pytest

from quizgen.cli import run_command

VALID_BANK = """\
title: Areas
exercises:
  - id: area
    kind: formula
    variables:
      a: 1..9
      b: 2..9
    derived:
      half: a / 2
      area: half * b
    require: [a != b]
    prompt: Find $A$ for a base of {{ a }} and a height of {{ b }}.
    answer: area
    mistakes:
      not-halved:
        answer: a * b
        feedback: Halve it.
"""
ERROR_CASES = {
    "misspelt key": ("variables:", "varaibles:", 5, "Did you mean 'variables'?"),
    "bad indent": ("    answer: area", "   answer: area", 13, "indented like its neighbours"),
    "tab": ("      b: 2", "\tb: 2", 7, "spaces, not tabs"),
    "reversed range": ("2..9", "9..2", 7, "Write 2..9"),
    "unknown variable": ("half * b", "hlaf * b", 10, "Did you mean 'half'?"),
    "circular definition": ("a / 2", "area / b", 9, "half needs area needs half"),
    "division by zero on some draws": (
        "a / 2",
        "1 / (a - 3)",
        9,
        "when a = 3. Correct the formula",
    ),
    "bad LaTeX": ("$A$", r"$\frca{A}{2}$", 12, r"Correct the LaTeX"),
    "impossible condition": ("a != b", "a > 9 * b", 11, "Widen the ranges"),
    "missing file": ("exercises:", "logo: crest.png\nexercises:", 2, "no file 'crest.png'"),
    "unknown variable in a slot": ("{{ b }}", "{{ heigth }}", 12, "Choose from: a, b"),
    "misspelt key in a mistake": ("feedback:", "feedbak:", 17, "Did you mean 'feedback'?"),
    "fractions with no step": ("1..9", "1/3..2", 6, "1/3..2 step 1/3"),
    "formula under variables": ("2..9", "2 * a", 7, "goes under 'derived'"),
    "one equals sign": ("a != b", "a = b", 11, "write =="),
    "braces in a formula": ("answer: area", "answer: 2 * {{ half }}", 13, "needs no {{ }}"),
    "variable as a function": ("half * b", "half(b)", 10, "write half * (...)"),
    "unclosed bracket": ("a / 2", "(a / 2", 9, "closing ')'"),
    "name used twice": ("half: a", "b: 1\n      half: a", 9, "Choose another"),
    "no feedback": ("        feedback: Halve it.\n", "", 15, "needs 'feedback'"),
    "no answer": ("    answer: area\n", "", 3, "needs a 'prompt' and an 'answer'"),
    "key indented too little": (
        "      b: 2",
        "    b: 2",
        7,
        "under 'variables', indent it further",
    ),
    "key indented too far": ("2..9\n", "2..9\n      title: Q\n", 8, "indent it less"),
    "decimal comma in a range": ("2..9", "1,5..3 step 0,5", 7, "decimal point"),
    "decimal comma in a list": ("2..9", "[1,5, 2,5]", 7, "Write 1.5 for 1,5"),
    "decimal comma in a formula": ("a / 2", "0,5 * a", 9, "decimal point"),
    "number sign in a title": ("Areas", "Quiz #3", 1, "Put quotes round"),
    "product with no sign": ("a * b", "ab", 16, "write a * b"),
    "spreadsheet formula": ("a / 2", "=a / 2", 9, "Leave out the ="),
    "percentage": ("a / 2", "a * 50%", 9, "5/100"),
    "LaTeX as a formula": ("a / 2", r"\frac{a}{2}", 9, "not LaTeX"),
    "unclosed slot": ("{{ b }}", "{{ b }", 12, "two braces each side"),
    "unclosed maths": ("$A$", "$$A", 12, "both of its ends"),
    "maths in brackets": ("$A$", r"\(A\)", 12, "between $ signs"),
    "spaced maths": ("$A$", r"$ \alpha $", 12, "no space just inside"),
    "misspelt built-in bank": ("exercises:", "exercises:\n  - from: entrpy", 3, "'entropy'?"),
    "endless file name": (
        "exercises:",
        f"logo: {'x' * 300}\nexercises:",
        2,
        "longer than 255 bytes",
    ),
    "wording at the wrong level": (
        "exercises:",
        "wording: {sheet: {name: Pupil}}\nexercises:",
        2,
        "Did you mean 'sheet.words.name'?",
    ),
    "answer is a list": ("answer: area", "answer: [a, area]", 13, "Pick one item"),
}


def run_generate(write_course_bank, capsys, text):
    status = run_command(
        ["generate", write_course_bank(text), "--versions", "60", "--seed", "1", "--format", "html"]
    )
    return status, [line for line in capsys.readouterr().err.splitlines() if "error:" in line]


def test_the_bank_without_errors_works(write_course_bank, capsys):
    assert run_generate(write_course_bank, capsys, VALID_BANK) == (0, [])


@pytest.mark.parametrize("case", ERROR_CASES)
def test_an_error_gets_file_line_and_remedy(write_course_bank, capsys, case):
    original, replacement, line, remedy = ERROR_CASES[case]
    status, (message,) = run_generate(
        write_course_bank, capsys, VALID_BANK.replace(original, replacement)
    )
    assert status == 2
    assert message.startswith(f"error: bank.yaml:{line}: ")
    assert remedy in message


def test_a_logo_that_is_truncated_is_refused_at_its_line(write_course_bank, capsys):
    Path("crest.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    status, (message,) = run_generate(write_course_bank, capsys, f"logo: crest.png\n{VALID_BANK}")
    assert status == 2
    assert "bank.yaml:1: 'crest.png' is not a complete PNG" in message


@pytest.mark.parametrize("text", ["Areas # 3 of them", "'Quiz #3'", "Areas #todo"])
def test_real_comments_and_quoted_text_are_not_errors(write_course_bank, capsys, text):
    assert run_generate(write_course_bank, capsys, VALID_BANK.replace("Areas", text)) == (0, [])


def test_faults_in_several_formulas_are_reported_together(write_course_bank, capsys):
    text = VALID_BANK.replace("a / 2", "c / 2").replace("a != b", "a <").replace("a * b", "sqr(a)")
    _, messages = run_generate(write_course_bank, capsys, text)
    assert [message.split(":")[2] for message in messages] == ["9", "11", "16"]
