"""Teachers share banks, so one must not run code, read outside its directory or hang."""

import json
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

import quizgen
from quizgen import QuizgenError

SECRET = "PRIVATEWORDS"
FORMATS = "html,tex,pdf,practice,moodle,canvas,qti"


@pytest.fixture(autouse=True)
def secret(tmp_path):
    """A file just outside the bank's directory, which reads as a bank, a table or text."""
    path = tmp_path / "secret.yaml"
    path.write_text(f"title: T\nexercises:\n  - {{id: {SECRET}, kind: gain}}\n")
    return path


def assert_refused(path, reason):
    with pytest.raises(QuizgenError, match=reason) as caught:
        quizgen.generate(path, formats="html", out="set")
    assert SECRET not in str(caught.value)
    assert not Path("ran").exists()
    assert not Path("set").exists()


CODE = [
    "__import__('pathlib').Path('ran').touch()",
    "open('ran', 'w')",
    "().__class__.__bases__",
    "a.__class__",
    "cycler.__init__.__globals__",
    "eval(1)",
    "[x for x in [1]]",
    "lambda: 1",
]


@pytest.mark.parametrize("code", CODE)
def test_python_is_not_run_in_a_formula_or_a_slot(write_exercise_bank, write_course_bank, code):
    slot = json.dumps(f"{{{{ {code} }}}}")
    assert_refused(
        write_exercise_bank(f"variables: {{a: 1}}\nprompt: Q\nanswer: {json.dumps(code)}"),
        ":7: In ",
    )
    assert_refused(
        write_exercise_bank(f"variables: {{a: 1}}\nprompt: {slot}\nanswer: 2"), ":6: In "
    )
    assert_refused(write_exercise_bank(f"prompt: {slot}", "gain"), "no value for")
    wording = f"wording: {{marking.correct: {slot}}}"
    assert_refused(
        write_course_bank(f"title: T\n{wording}\nexercises: [{{id: x, kind: gain}}]"),
        "no value for",
    )


def test_a_yaml_tag_builds_nothing_and_a_kind_imports_nothing(
    write_course_bank, write_exercise_bank
):
    assert_refused(
        write_course_bank("title: !!python/object/apply:os.mkdir [ran]\nexercises: []"), "Tags"
    )
    Path("own.py").write_text("open('ran', 'w')")
    for kind in ("own", "own:KIND", "..own", "os"):
        assert_refused(write_exercise_bank("", kind), "no kind")


@pytest.mark.parametrize("name", ["../secret.yaml", "..\\secret.yaml", "absolute", "link.yaml"])
@pytest.mark.parametrize(
    "text",
    [
        "logo: NAME\nexercises: [{id: x, kind: gain}]",
        "wording: NAME\nexercises: [{id: x, kind: gain}]",
        "exercises: [from: NAME]",
        "exercises: [{id: x, kind: root, table: NAME}]",
    ],
)
def test_no_file_outside_the_directory_is_read(write_course_bank, secret, text, name):
    Path("link.yaml").symlink_to(secret)
    name = json.dumps(str(secret) if name == "absolute" else name)
    assert_refused(
        write_course_bank(f"title: T\n{text.replace('NAME', name)}"), "outside the bank's directory"
    )


@pytest.mark.parametrize(
    "maths",
    [
        r"\input{../secret.yaml}",
        r"\text{\input{../secret.yaml}}",
        r"\csname input\endcsname{../secret.yaml}",
        r"^^5cinput{../secret.yaml}",
        r"\immediate\write18{touch ran}",
        r"\def\a{\a\a}\a",
        r"\newcommand{\a}{\a\a}\a",
        r"\href{file:secret}{x}",
        r'\text{#read("../secret.yaml")}',
    ],
)
def test_maths_may_only_print(write_exercise_bank, maths):
    assert_refused(
        write_exercise_bank(f"prompt: {json.dumps(f'${maths}$')}\nanswer: 1"), ":5: .*The maths"
    )


MARKUP = [
    "<script>ran()</script>",
    "<img src=../secret.yaml onerror=ran()>",
    "<iframe src=../secret.yaml></iframe>",
    "![x](../secret.yaml) [x](javascript:ran())",
    "]]><!-- {% include '../secret.yaml' %}",
    r"\input{../secret.yaml} ^^5cinput{../secret.yaml} \end{document}",
    '#read("../secret.yaml") #panic() #while true {} ]',
    '" + panic() + "',
    '`#panic()` $\\text{" + panic() + "}$ $\\text{<script>ran()</script>}$',
    r'$\operatorname{panic}(x) \text{a"} panic() \mathrm{read}("x")$',
]


class TagCollector(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, *(name for name, _ in attrs if name in ("src", "href", "onerror"))))


def generate_with_markup(write_course_bank, texts, out):
    exercises = [
        {
            "id": f"x{index}",
            "kind": "formula",
            "title": text,
            "variables": {"word": [text]},
            "prompt": f"Start {text} {{{{ word }}}} $x = {{{{ word }}}}$ Finish",
            "answer": "1",
            "steps": text,
            "mistakes": {"slip": {"answer": "2", "feedback": text, "name": text}},
        }
        for index, text in enumerate(texts)
    ]
    path = write_course_bank(json.dumps({"title": texts[0], "exercises": exercises}))
    return quizgen.generate(path, seed=1, formats=FORMATS, reveal=True, out=out).folder


def test_markup_in_text_adds_nothing_to_a_page(write_course_bank):
    plain, marked = (
        generate_with_markup(write_course_bank, ["a"] * len(MARKUP), "a"),
        generate_with_markup(write_course_bank, MARKUP, "b"),
    )
    for name in ("worksheet.html", "key.html", "practice.html"):
        expected_tags, tags = (
            TagCollector((f / name).read_text(encoding="utf-8")).tags for f in (plain, marked)
        )
        assert tags.count(("script",)) == expected_tags.count(("script",))
        assert {tag for tag in tags if tag[1:] or tag[0] in ("img", "iframe", "a")} <= set(
            expected_tags
        )
    assert not any(SECRET.encode() in file.read_bytes() for file in marked.iterdir())


@pytest.mark.parametrize("compiler", ["typst", "pdflatex"])
def test_markup_in_text_is_printed_and_not_obeyed(write_course_bank, compiler):
    if not (shutil.which("pdftotext") and shutil.which("pdflatex")):
        pytest.skip("needs pdflatex and pdftotext")
    directory = generate_with_markup(write_course_bank, MARKUP, ".").resolve()
    if compiler == "pdflatex":
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "worksheet.tex"]
        subprocess.run(command, cwd=directory, check=True, capture_output=True)
    text = subprocess.check_output(["pdftotext", directory / "worksheet.pdf", "-"], text=True)
    assert SECRET not in text
    assert "<script>ran()</script>" in text
    assert text.count("Start") == len(MARKUP)


def build_chain(step, length):
    names = "\n".join(f"  x{n + 1}: {step.replace('x', f'x{n}')}" for n in range(length))
    return f"derived:\n  x0: a\n{names}\nprompt: Q\nanswer: x{length}"


WIDE = "variables: {a: {counts: 1..9, size: 400}}\n"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("prompt: Q\nanswer: 9^9^9^9", "beyond"),
        ("prompt: '{{ factorial(factorial(9)) }}'\nanswer: 1", "whole number"),
        ("prompt: '{{ fixed(1, 10^9) }}'\nanswer: 2", "from 0 to 8"),
        ("prompt: Q\nanswer: 10^30", "14 digits"),
        (f"prompt: Q\nanswer: {'(' * 400}1{')' * 400}", "nested"),
        ("variables: {a: 0..1e99}\nprompt: Q\nanswer: a", "larger step"),
        ("variables: {a: {counts: 1..9, size: 1000000000}}\nprompt: Q\nanswer: 1", "at most"),
        ("variables: {a: 2}\n" + build_chain("x * x", 100), "beyond"),
        ("variables: {a: 2}\n" + build_chain("sqrt(x) + 1 / x", 40), "exact form"),
        ("variables: {a: 2}\n" + build_chain("x + 1 + 1 + 1", 190), "in a row"),
        ("variables: {a: 2}\n" + build_chain("'[x, x]'", 100), "rows of numbers"),
        (WIDE + build_chain("x + a", 100), "5,000 operations"),
        (WIDE + "require: entropy(a^2 + a^3) < 0\nprompt: Q\nanswer: 1", "cannot meet"),
        ("prompt: $" + "{" * 9000 + "x" + "}" * 9000 + "$\nanswer: 1", "maths"),
        ("prompt: $" + "\\sqrt" * 3900 + " x$\nanswer: 1", "maths"),
    ],
    ids=lambda value: value[:30],
)
def test_unbounded_work_is_refused(write_exercise_bank, keys, reason):
    assert_refused(write_exercise_bank(keys), reason)


def test_aliases_and_imports_cannot_multiply_without_limit(write_course_bank):
    levels = "".join(f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]\n" for n in range(12))
    assert_refused(write_course_bank(f"l0: &l0 [x]\n{levels}"), "aliases expanded")
    assert_refused(write_course_bank("title: T\nexercises: &all [*all]"), "No earlier anchor")
    assert_refused(write_course_bank(f"title: {'[' * 5000}"), "nest")
    assert_refused(write_course_bank("title: T\nexercises: [from: bank.yaml]"), "cycle")
    for n in range(7):
        Path(f"{n}.yaml").write_text(f"title: T\nexercises: [{f'from: {n + 1}.yaml, ' * 30}]")
    Path("7.yaml").write_text("title: T\nexercises: [{id: x, kind: gain}]")
    assert_refused("0.yaml", "more than|at most")
