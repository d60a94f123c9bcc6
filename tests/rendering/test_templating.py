import pytest

from quizgen.errors import InputFileError, QuizgenError
from quizgen.resources import TEMPLATES_DIRECTORY


def write_template(directory, name, source):
    path = directory / "custom" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source, "utf-8-sig")
    return directory / "custom"


@pytest.mark.parametrize(
    ("format", "name", "source"),
    [
        ("html", "html/heading.html", "<h1>Mine: {{ look.title }}</h1>"),
        ("tex", "tex/heading.tex", "Mine: << look.title >>\\par\n"),
        (
            "pdf",
            "pdf/heading.typ",
            'Mine: << look.title >>\n<% include "builtin/pdf/heading.typ" %>',
        ),
    ],
)
def test_one_template_can_be_replaced(write_sheets, read_pages, tmp_path, format, name, source):
    directory = write_sheets(format, templates=write_template(tmp_path, name, source))
    text = " ".join(read_pages(directory / f"worksheet.{format}"))
    assert "Mine: R&D quiz #2" in text
    assert "Find it." in text


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("html/heading.html", "\n{{ titel }}", r"heading.html:2: 'titel' is undefined"),
        ("html/heading.html", "\n\n{% if %}", r"heading.html:3: Expected an expression"),
        ("html/heading.html", "{{ look.__class__.__mro__ }}", r"heading.html:1: .*unsafe"),
        ("html/heading.html", "{% include '../x' %}", r"heading.html:1: There is no template"),
        ("html/worksheet.html", "{{ problems[0].parts[0].answer }}", "no attribute 'answer'"),
        ("html/page.html", "<p>Nothing</p>", "must print `body` exactly once"),
        ("heading.html", "", r"Move it to .*html.heading.html"),
        ("pdf/heading.typ", "#nonsense()", "unknown variable: nonsense"),
    ],
)
def test_a_faulty_template_is_named(write_sheets, tmp_path, name, source, message):
    with pytest.raises(QuizgenError, match=message):
        write_sheets(
            "pdf" if "pdf" in name else "html", templates=write_template(tmp_path, name, source)
        )


def test_a_template_error_has_a_code_and_a_location(write_sheets, tmp_path):
    directory = write_template(tmp_path, "html/heading.html", "\n{{ titel }}")
    with pytest.raises(InputFileError) as raised:
        write_sheets("html", templates=directory)
    [diagnostic] = raised.value.diagnostics
    assert (diagnostic.code, diagnostic.line) == ("invalid-template", 2)
    assert diagnostic.file == str(directory / "html" / "heading.html")


@pytest.mark.parametrize("layout", ["worksheet", "check", "lesson"])
@pytest.mark.parametrize(("format", "suffix"), [("html", "html"), ("tex", "tex"), ("pdf", "typ")])
def test_copies_of_the_built_in_templates_give_the_same_files(
    write_sheets, tmp_path, format, suffix, layout
):
    """Custom templates run with Jinja's autoescaping, and built-in ones without it."""
    paths = [tmp_path / f"{name}.{format}" for name in ("worksheet", "key")]
    write_sheets(format, layout=layout)
    expected = [path.read_bytes() for path in paths]
    for path in (TEMPLATES_DIRECTORY / format).glob(f"*.{suffix}"):
        source = path.read_text("utf-8").replace("|safe", "")
        directory = write_template(tmp_path, f"{format}/{path.name}", source)
    write_sheets(format, layout=layout, templates=directory)
    assert [path.read_bytes() for path in paths] == expected


def test_a_custom_macro_is_escaped_once_in_a_built_in_template(write_sheets, tmp_path):
    source = "{% macro working(steps) %}<hr>{{ look.title }}{% endmacro %}"
    write_sheets("html", templates=write_template(tmp_path, "html/steps.html", source))
    assert "<hr>R&amp;D quiz" in (tmp_path / "key.html").read_text("utf-8")
