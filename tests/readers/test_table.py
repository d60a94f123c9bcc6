import pytest

from quizgen.errors import QuizgenError
from quizgen.readers.sources import InputFile
from quizgen.readers.table import parse_table
from quizgen.text.printer import render_plain

HEADER = "Queue,Wait,Stay\n"
BODY = "None,0-10,No\nLong,10-30,No\nShort,0-10,Yes\nShort,10-30,Yes\nLong,0-10,Yes\nNone,>30,No\n"


def load_text(text, **options):
    dataset, notes, _ = parse_table(InputFile.from_text("table.csv", text), **options)
    return dataset, " ".join(map(render_plain, notes))


def add_first_column(name, cells):
    lines = (HEADER + BODY).splitlines()
    return "\n".join(f"{cell},{line}" for cell, line in zip([name, *cells], lines, strict=True))


def build_table(cells, delimiter="\t"):
    return f"x{delimiter}y\n" + "".join(
        f"{c}{delimiter}{'ab'[n % 2]}\n" for n, c in enumerate(cells)
    )


def test_none_no_and_ranges_are_values():
    dataset, notes = load_text(HEADER + BODY)
    assert [c.values for c in dataset.attributes] == [
        ("None", "Long", "Short"),
        ("0-10", "10-30", ">30"),
    ]
    assert dataset.classes == ("Yes", "No")
    assert "The target is Stay, the last column" in notes


@pytest.mark.parametrize(
    "text",
    [
        "Cafe survey,,\nMarch\n\n" + HEADER + BODY,
        "# by hand, in March\n" + HEADER + BODY + "# end\n",
        HEADER + BODY + "Source: the till\n",
        HEADER + BODY + "Total,6,3\n",
        HEADER + BODY.replace("Short,0", HEADER + "Short,0"),
    ],
)
def test_titles_footnotes_and_repeated_headers_are_skipped_and_reported(text):
    dataset, notes = load_text(text)
    assert dataset == load_text(HEADER + BODY)[0]
    assert "skipped" in notes


def test_empty_columns_at_either_side_are_not_attributes():
    assert (
        load_text(add_first_column("", [""] * 6).replace("\n", ",\n"))[0]
        == load_text(HEADER + BODY)[0]
    )


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("S.No.", range(1, 7)),
        ("", range(6)),
        ("Visit", [f"V{n}" for n in range(1, 7)]),
        ("customer_id", [907, 12, 455, 31, 88, 640]),
        ("Guest", ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"]),
    ],
)
def test_an_id_column_is_left_out_unless_it_is_kept(name, cells):
    dataset, notes = load_text(add_first_column(name, cells))
    assert dataset.names == ("Queue", "Wait")
    assert "looks like a row number or an ID" in notes
    assert len(load_text(add_first_column(name, cells), keep="1")[0].names) == 3


@pytest.mark.parametrize(
    ("name", "cells"),
    [("Age", [41, 19, 33, 58, 27, 64]), ("x1", range(1, 7)), ("Age", range(20, 26))],
)
def test_a_measurement_with_no_value_twice_is_not_an_id(name, cells):
    assert load_text(add_first_column(name, cells))[0].names[0] == name


def test_a_counter_that_is_the_only_attribute_is_kept():
    assert load_text("Hours,Pass\n1,no\n2,no\n3,yes\n4,yes\n")[0].names == ("Hours",)


def test_row_names_without_a_heading_do_not_shift_the_columns():
    text = HEADER + add_first_column("", range(1, 7)).partition("\n")[2]
    assert load_text(text)[0] == load_text(HEADER + BODY)[0]


def test_rows_with_no_class_are_left_out_and_the_rest_keep_their_numbers():
    dataset, notes = load_text(HEADER + "Long,>30,?\nLong,>30,\n" + BODY + "Long,>30,NA\n")
    assert list(dataset.display_numbers) == [3, 4, 5, 6, 7, 8]
    assert "rows 1, 2 and 9" in notes


@pytest.mark.parametrize("text", [BODY, "5.1,3.5,a\n4.9,3.0,a\n6.2,2.9,b\n"])
def test_a_first_row_of_data_is_refused_until_the_user_says_which_it_is(text):
    with pytest.raises(QuizgenError, match=r"table.csv:1: .*header=False"):
        load_text(text)
    dataset, _ = load_text(text, header=False)
    assert (dataset.names, dataset.target.name) == (("1", "2"), "3")
    assert len(load_text(text, header=True)[0].rows) == len(dataset.rows) - 1


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,5", "−2", "1.234,5"], (1.5, -2, 1234.5)),
        (["$1,200.50", "$950", "($3)"], (1200.5, 950, -3)),
        (["12%", "7.5 %", "1e2"], (12, 7.5, 100)),
        (["１２．５", "#DIV/0!", "1\u202f200"], (12.5, None, 1200)),
        (["1 200", "NA", "?", "", "3"], (1200, None, None, None, 3)),
    ],
)
def test_numbers_are_read_in_common_formats(cells, values):
    assert load_text(build_table(cells))[0].attributes[0].cells == values


def test_a_number_that_could_be_read_two_ways_is_reported():
    dataset, notes = load_text(build_table(["1,250", "950"]))
    assert dataset.attributes[0].cells == (1250, 950)
    assert "“1,250” is read as 1250" in notes
    assert load_text(build_table(["1,250", "950"], ";"))[0].attributes[0].cells == (1.25, 950)


def test_blank_categories_and_spellings_are_reported():
    dataset, notes = load_text(
        build_table(["Sunny", "sunny", "Sunny", "", "?", "Aa", "aa", "Sunny."])
    )
    assert dataset.attributes[0].values == ("Sunny", "?", "Aa", "aa")
    assert "rows 4 and 5" in notes
    assert "“sunny” as “Sunny”" in notes


@pytest.mark.parametrize(
    ("values", "regression"),
    [
        ([0, 1, "1.0", 0, 1, 0], False),
        ([1, 2, 3, 1, 2, 3], False),
        ([25, 30, 46, 30, 25, 46], True),
    ],
)
def test_a_numeric_target_is_classes_only_if_it_is_a_few_small_codes(values, regression):
    text = "x,y\n" + "".join(f"{'ab'[n % 2]},{value}\n" for n, value in enumerate(values))
    assert load_text(text)[0].is_regression is regression
    assert load_text(text, regression=not regression)[0].is_regression is not regression


def test_columns_are_selected_by_name_in_any_case_or_by_number():
    dataset, _ = load_text(HEADER + BODY, target="queue", ignore="2")
    assert (dataset.names, dataset.target.name) == (("Stay",), "Queue")


def test_arff_is_read_with_quotes_comments_sparse_rows_and_declared_types():
    dataset, _ = load_text(
        "% a note\n@RELATION r\n@attribute 'sky now' {'a, b', clear}\n@attribute size REAL\n"
        "@attribute doors {2,4}\n@attribute y {p,q}\n@data\n"
        "'a, b',1.5,2,p % first\nclear, ?, 4, q\n{1 7, 3 q}\nclear 2 4 p\n"
    )
    assert dataset.names == ("sky now", "size", "doors")
    assert [c.cells for c in dataset.attributes] == [
        ("a, b", "clear", "a, b", "clear"),
        (1.5, None, 7, 2),
        ("2", "4", "2", "4"),
    ]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (HEADER, {}, "no rows"),
        ("Stay\nYes\nNo\n", {}, "only one column"),
        (HEADER + BODY + "Long,1,5,No\n", {}, ":8: has 4 cells"),
        (HEADER + BODY, {"target": "Stai"}, "Did you mean 'Stay'"),
        (HEADER + BODY, {"target": "Stay", "ignore": "Stay"}, "cannot also be ignored"),
        (HEADER + BODY, {"regression": True}, "not numeric"),
        ("a,b,c\nx,y,?\nx,z,?\n", {}, "blank in every row"),
        ("a,b\n" + "".join(f"x,c{n}\n" for n in range(101)), {}, "limit is 100 classes"),
        ("@relation r\n@attribute a real\n@attribute b real\n@data\n1\n", {}, ":5: has 1 values"),
        ("@relation r\n@attribute a real\n", {}, "no @data"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_with_the_cause(text, options, message):
    with pytest.raises(QuizgenError, match=message):
        load_text(text, **options)


@pytest.mark.parametrize("unit", ["K", " kg", '"', "°C"])
def test_numbers_with_one_unit_are_numeric_and_no_id(unit):
    dataset, notes = load_text(build_table([f"{n}{unit}" for n in (125, 100, 70, 120, 95, 60)]))
    assert dataset.attributes[0].cells == (125, 100, 70, 120, 95, 60)
    assert f"without the unit {unit.strip()}." in notes


@pytest.mark.parametrize("cells", [["3G", "4G", "5G"] * 2, ["1m", "2m", "3m", "4m", "5km"] * 2])
def test_a_few_codes_or_mixed_units_stay_text(cells):
    assert load_text(build_table(cells))[0].attributes[0].cells == tuple(cells)


def test_aligned_columns_may_hold_single_spaces():
    dataset, _ = load_text(
        "Past record  Pay         Risk\n"
        "-----------  ----------  ----\n"
        "bad          $0 to $15k  high\n"
        "not known    over $35k   low\n"
        "bad          over $35k   high\n"
    )
    assert dataset.names == ("Past record", "Pay")
    assert dataset.get_case(1) == ("not known", "over $35k")


def test_a_latex_table_is_read_without_its_markup():
    dataset, _ = load_text(
        r"""Some prose, with commas, above it.
\begin{tabular}{|l|l|c|} \hline
\textbf{Age} & \textbf{Unit} & Buys \\ \hline
$\leq 30$ & R\&D & no \\ % a comment
$>30$ & sales & yes \\
$>30$ & R\&D & yes \\ \hline
\end{tabular}"""
    )
    assert dataset.names == ("Age", "Unit")
    assert dataset.get_case(0) == ("≤30", "R&D")
    assert dataset.count_classes(dataset.rows) == (2, 1)


def test_a_minus_sign_and_a_hyphen_are_one_class():
    assert load_text("a,y\np,−\nq,+\np,-\nq,−\n")[0].classes == ("+", "−")


def test_row_numbers_saved_with_a_decimal_point_are_left_out():
    assert load_text(add_first_column("S.No.", [f"{n}.0" for n in range(1, 7)]))[0].names == (
        "Queue",
        "Wait",
    )


def test_a_last_column_of_remarks_is_not_the_target():
    dataset, notes = load_text("a,y,Remarks\np,no,seen\nq,yes,\np,no,\n")
    assert dataset.target.name == "y"
    assert "`ignore=...` leaves it out" in notes


WITH_COUNTS = "a,y,Count\np,yes,3\np,no,1\nq,yes,0\nq,no,2\n"


def test_a_frequency_column_repeats_its_rows():
    dataset, _ = load_text(WITH_COUNTS, frequency="count")
    assert dataset.names == ("a",)
    assert dataset.attributes[0].cells == tuple("ppppqq")
    assert dataset.target.cells == ("yes",) * 3 + ("no",) * 3
    assert "`frequency=...`" in load_text(WITH_COUNTS)[1]


@pytest.mark.parametrize(
    ("count", "cause"), [("1.5", "csv:2: '1.5'"), ("-3", "csv:2: '-3'"), ("1e9", "200,000")]
)
def test_a_frequency_must_be_a_bounded_integer(count, cause):
    with pytest.raises(QuizgenError, match=cause):
        load_text(WITH_COUNTS.replace("3", count), frequency="Count")


def test_a_frequency_is_read_with_the_files_own_decimal_mark():
    dataset, _ = load_text("a;y;Count\np;yes;1.200\nq;no;3,0\n", frequency="Count")
    assert dataset.count_classes(dataset.rows) == (1200, 3)


def test_a_very_long_run_of_digits_with_a_letter_is_text():
    long = "1" * 100_000 + "x"
    assert load_text(build_table([long, "2"]))[0].attributes[0].cells == (long, "2")
