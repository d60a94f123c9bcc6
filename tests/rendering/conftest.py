"""Hand-built papers with every edge case that a kind could pass to a format, and readers."""

import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

from quizgen.model.blocks import Box, Dot, Label, Line, Math, Num, Picture, Step, Table, Text
from quizgen.model.identity import Student
from quizgen.model.stored import Part, SheetSettings, format_version_name
from quizgen.model.views import CommonWrongAnswer, Example, OptionView, Paper, PartView, Question
from quizgen.rendering.formats import RenderJob, get_format
from quizgen.rendering.output import DirectoryOutput
from quizgen.rendering.templating import read_custom_templates
from quizgen.text.catalog import MessageCatalog

LABELS = [
    "Age<Limit & Pay>50",
    "Claim_size > $500 (10%)",
    "#1 {a} [b] \\c ^d ~e",
    "*x* `y` @z // --- ... = + 'q' \"r\"",
    "<<x>> {{y}} </p> 1. a,,b",
    "pièces ≥9",
]
ROUNDING = Text("Give four places.")
LONG_FORMULA = " + ".join(rf"\frac{{{n}}}{{97}} \log_2 \frac{{{n}}}{{97}}" for n in range(1, 15))


def build_picture(width=200):
    shapes = [
        Line(20, 10, width - 20, 40),
        Box(0, 0, 60, 20, shade=0.3),
        Dot(width - 20, 40, shade=0),
        Label(0, 34, "a<b & $c", "start"),
        Label(width, 58, "edge", "end", bold=True),
    ]
    return Picture(width, 62, shapes, 'A "box" & a dot')


def build_part_view(
    id, type="number", letter="", prompt="Find it.", instruction=ROUNDING, options=()
):
    part = Part(id=id + letter, quantity="gain", type=type, base="2", places=4, points=1.5)
    answer = Text("Because *purer*.") if type == "open" else Num("0.7319")
    wrong_answers = (
        [] if type == "open" else [CommonWrongAnswer(Num("0.5073"), "Took natural logs")]
    )
    return PartView(
        part, letter, prompt, instruction, options, answer, lambda: wrong_answers, lambda: iter(())
    )


def build_questions(name):
    steps = [
        Step("", [build_picture()]),
        Step("Parent", [Text("$$H = {{ sum }} = 0.7319$$", {"sum": Math(LONG_FORMULA)})]),
        Step("Children", [Text("So:\n\n- one\n- two\n\n$$\\left(" + LONG_FORMULA + "\\right)$$")]),
    ]
    labels = [Text("{{ label }}", {"label": label}) for label in LABELS]
    counts = Table(
        ["", "Yes", Math("n_2")], [["left", 4, 1], ["right", 2, 13]], footer=["All", 6, 14]
    )
    wide = Table([f"Measurement{n}" for n in range(14)], [[f"value{n}" for n in range(14)]] * 2)
    wordy = Table(["Name", "Why"], [["first", "a long explanation " * 12]])
    options = [
        OptionView("a", Num("0.1111"), False, "Forgot the weights"),
        OptionView("b", Num("0.2222"), True, ""),
    ]
    parts = [
        build_part_view(f"{name}2", letter="a"),
        build_part_view(f"{name}2", "choice", "b", "", "", options),
        build_part_view(f"{name}2", "open", "c", "Why?", ""),
    ]
    return [
        Question(f"{name}1", "one", "", labels, [build_part_view(f"{name}1")], steps, 4),
        Question(
            f"{name}2", "two", "Parts", [counts, wide, wordy, build_picture(700)], parts, [], 6
        ),
    ]


@pytest.fixture
def labels():
    return LABELS


@pytest.fixture
def make_question():
    def build_question(blocks=(), number=1, **fields):
        return Question(
            f"A{number}", "custom", "", blocks, [build_part_view(f"A{number}", **fields)], [], 4
        )

    return build_question


@pytest.fixture
def write_sheets(tmp_path):
    """A function that writes a format, and returns the output directory."""

    def write_format(
        format, versions=1, names=(), questions=None, templates=None, each=False, **settings
    ):
        def build_paper(index):
            name = format_version_name(index)
            student = Student(names[index], names[index]) if names else None
            example = Example("Pure child", [Text("Look.")], [Step("Parent", [Text("$H = 1$")])])
            return Paper(
                name, student, questions or build_questions(name), [example], [Text("A pitfall.")]
            )

        count = len(names) or versions
        sheet_settings = SheetSettings(**{"title": "R&D quiz #2: 100% _real_", **settings})
        templates = templates and read_custom_templates(templates)
        job = RenderJob(
            "k7m2", sheet_settings, MessageCatalog(), count, 2 * count, build_paper, templates, each
        )
        files = get_format(format).write_set(job, DirectoryOutput(tmp_path))
        assert all((tmp_path / file.name).exists() for file in files)
        return tmp_path

    return write_format


def run_checked(run_program, *arguments, cwd=None):
    if not shutil.which(run_program):
        pytest.skip(f"{run_program} is not installed")
    process = subprocess.run([run_program, *arguments], cwd=cwd, capture_output=True, check=False)
    output = process.stdout.decode(errors="replace")
    assert (process.returncode, process.stderr) == (0, b""), output[-1500:]
    return output


@pytest.fixture
def run_program():
    return run_checked


class TextExtractor(HTMLParser):
    text = ""

    def handle_data(self, data):
        self.text += "" if self.lasttag == "style" else data

    def handle_endtag(self, tag):
        self.text += " " * (tag in ("p", "td", "th", "div"))


@pytest.fixture
def read_pages():
    """A function that returns the text of each page of a file. LaTeX must keep to the margins."""

    def read_file(path: Path) -> list[str]:
        if path.suffix == ".html":
            parser = TextExtractor()
            parser.feed(path.read_text("utf-8"))
            return [" ".join(parser.text.split())]
        if path.suffix == ".tex":
            options = ["-interaction=nonstopmode", "-halt-on-error", "-jobname=latex"]
            log = run_checked("pdflatex", *options, path.name, cwd=path.parent)
            assert "Overfull" not in log, log[log.index("Overfull") :][:400]
            path = path.with_name("latex.pdf")
        text = run_checked("pdftotext", "-layout", str(path), "-")
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    return read_file
