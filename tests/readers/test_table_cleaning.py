"""Rows that are not cases, inconsistent labels, stray words, and ARFF as Weka reads it."""

import pytest

from quizgen.errors import QuizgenError
from quizgen.readers.sources import InputFile
from quizgen.readers.table import parse_table
from quizgen.text.printer import render_plain

HEADER = "Sky,Temp,Go\n"
BODY = "sun,21,yes\nsun,25,no\nrain,12,yes\nrain,15,no\nsnow,-3,no\nsnow,0,yes\nsun,19,yes\n"
ARFF = (
    "@relation t\n@attribute a {x,'p}q',\"r s\"}\n@attribute n real\n@attribute c {yes,NA}\n@data\n"
)


def load_text(text, **options):
    return parse_table(InputFile.from_text("t.csv", text), **options)


def build_table(cells):
    return "x;y\n" + "".join(f"{cell};{'ab'[index % 2]}\n" for index, cell in enumerate(cells))


@pytest.mark.parametrize(
    "rows",
    [
        "-------------",
        "===,===,===",
        "discrete,continuous,discrete\n,,class",
        "d,c,d\n,,c",
        "sun rain snow,c,yes no\n,,class",
        "<chr>,<dbl>,<fct>",
        "object,int64,object",
        "polynominal,integer,binominal\ninput,input,output",
        ",°C,",
        "-,(deg C),yes/no",
        "string,float,string\n,m/s2,\n---,---,---",
    ],
)
def test_types_roles_units_and_rules_are_not_cases(rows):
    dataset = load_text(f"{HEADER}{rows}\n{BODY}").dataset
    assert list(dataset.display_numbers) == [1, 2, 3, 4, 5, 6, 7]
    assert dataset.attributes[1].cells == (21, 25, 12, 15, -3, 0, 19)
    assert dataset.count_classes(dataset.rows) == (4, 3)


@pytest.mark.parametrize(
    "text",
    [
        "Sky  Wind Go\n-------------\nsun  calm yes\nsun  gale yes\nrain calm no\n",
        "+-----+------+\n| Sky | Wind | Go |\n+-----+------+\n|sun|calm|yes|\n|sun|gale|yes|\n"
        "|rain|calm|no|\n+-----+------+\n",
        "|Sky|Wind|Go|\n|-|-|-|\n|+|-|+|\n|-|-|-|\n|+|+|-|\n",
    ],
)
def test_a_rule_is_dropped_and_a_row_of_signs_is_kept(text):
    dataset = load_text(text).dataset
    assert (dataset.names, list(dataset.display_numbers)) == (("Sky", "Wind"), [1, 2, 3])


@pytest.mark.parametrize(
    "body",
    [
        "text,real,no\nimage,fake,yes\ntext,real,no\nimage,fake,no\n",
        "c,d,s\na,b,e\nb,a,f\na,a,e\nb,b,f\n",
    ],
)
def test_data_that_resembles_type_names_is_kept(body):
    assert len(load_text("Kind,Truth,Go\n" + body).dataset.rows) == body.count("\n")


def test_declared_roles_and_types_are_used():
    text = "Go\tDoors\tMake\nd\td\ts\nclass\t\tmeta\nyes\t2\tab\nno\t4\tab\nno\t2\tcd\n"
    dataset = load_text(text).dataset
    assert (dataset.target.name, dataset.names) == ("Go", ("Doors",))
    assert dataset.attributes[0].cells == ("2", "4", "2")
    assert load_text(text, keep="Make").dataset.names == ("Doors", "Make")


def test_a_declared_weight_counts_the_cases():
    dataset = load_text("Sky,N,Go\n,weight,class\nsun,3,yes\nrain,1,no\nsun,2,no\n").dataset
    assert (dataset.names, dataset.count_classes(dataset.rows)) == (("Sky",), (3, 3))


def test_a_row_of_descriptions_is_refused_until_the_user_says_it_is_data():
    text = (
        "Q1,Q2,Q3\nHow is the sky?,Is it windy?,Do you go?\n" + "sun,calm,yes\nrain,gale,no\n" * 3
    )
    with pytest.raises(QuizgenError, match=r"t\.csv:2: .*header=True"):
        load_text(text)
    assert len(load_text(text, header=True).dataset.rows) == 7


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("Y y Y N n N", "Y Y Y N N N"),
        ("M m F f " * 4, "M M F F " * 4),
        ("A a A B B b", "A A A B B B"),
        ("UK uk UK US", "UK UK UK US"),
        ("High high HIGH low", "High High High low"),
        ("AA Aa aa Aa", "AA Aa aa Aa"),
        ("AaBb aabb AABB", "AaBb aabb AABB"),
        ("R r R r", "R r R r"),
        ("K k Q q " * 3, "K k Q q " * 3),
    ],
)
def test_letter_case_separates_values_only_where_the_file_uses_it_as_a_code(cells, expected):
    assert load_text(build_table(cells.split())).dataset.attributes[0].cells == tuple(
        expected.split()
    )


@pytest.mark.parametrize(
    ("cells", "line"),
    [
        ("61 72 68 8O 85 90 83 64", 5),
        ("8O 72 68 72", 2),
        ("1 0 1 O 0 1", 5),
        ("1.5 2.25 3,5 4.75", 4),
        ("95K 60K 12OK 70K 85K 90K", 4),
        (" ".join(map(str, range(20, 40))) + " absent absent", 22),
    ],
)
def test_a_stray_word_among_numbers_is_an_error_with_its_line(cells, line):
    text = build_table(cells.split())
    with pytest.raises(QuizgenError, match=rf"t\.csv:{line}: .* 'x' is not a number"):
        load_text(text)
    assert load_text(text, categorical="x").dataset.attributes[0].cells == tuple(cells.split())


def test_a_stray_word_in_a_numeric_target_is_an_error():
    with pytest.raises(QuizgenError, match=r"t\.csv:4: '4b'"):
        load_text("x,y\na,25\nb,30\na,4b\nb,45\n")


@pytest.mark.parametrize("cells", ["2 3 4 5more", "0 0 1 2 0 1 3+", "2 4 more 2 4 2 4 more"])
def test_categories_that_include_numbers_are_not_errors(cells):
    assert load_text(build_table(cells.split())).dataset.attributes[0].cells == tuple(cells.split())


def test_the_notes_name_skipped_lines_and_codes_that_are_kept_apart():
    notes = " ".join(
        map(render_plain, load_text("Gene,Go\nnominal,nominal\nAa,p\naa,q\nAa,q\n").notes)
    )
    assert "Line 2 of the file is not a row of data" in notes
    assert "the codes Aa and aa are kept apart" in notes


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ('{0 "p}q", 2 NA}', ("p}q", 0, "NA")),
        ("{0 'r s' 1 2.5 2 NA}", ("r s", 2.5, "NA")),
        ("{}", ("x", 0, "yes")),
        ("x 3,yes {1} % a comment", ("x", 3, "yes")),
        ("?,?,yes,", ("?", None, "yes")),
    ],
)
def test_arff_rows_are_read_as_weka_reads_them(row, expected):
    dataset = load_text(f"{ARFF}{row}\nx,1,yes\n").dataset
    assert (*dataset.get_case(0), dataset.target.cells[0]) == expected


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("x,1,yes {2}", "weights"),
        ("{1 4},{0.5}", "weights"),
        ("x,,yes", "has 2 values"),
        ("r s,1,yes", "has 4 values"),
        ("X,1,yes", "'X' is not a declared value of 'a'"),
        ("x,8O,yes", "'8O' is not a number"),
        ("{1 4, 0 x}", "Indexes must increase"),
        ("{3 x}", "Indexes must increase"),
        ("{0 x", "between braces"),
        ("'r s,1,yes", "never closed"),
    ],
)
def test_an_arff_row_that_is_invalid_or_weighted_is_refused(row, cause):
    with pytest.raises(QuizgenError, match=rf"t\.csv:6: .*{cause}"):
        load_text(f"{ARFF}{row}\n")
