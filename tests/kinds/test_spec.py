"""Exercise options, formula variables and table attributes share one range grammar."""

import pytest
from pydantic import TypeAdapter, ValidationError

from quizgen.kinds.authored.variables import Variable
from quizgen.kinds.spec import IntegerRange, NumberRange, parse_range
from quizgen.kinds.tables.options import TableOptions


def parse_option(option_type, source):
    return TypeAdapter(option_type).validate_python(source)


def parse_attribute(source):
    return TableOptions(id="x", kind="root", attributes={"a": source}).attributes["a"]


@pytest.mark.parametrize(
    "source",
    ["1..9", "1...9", "1…9", "1 to 9", "1-9", "1 - 9", "1–9", " 1 .. 9 ", {"min": "1", "max": "9"}],
)
def test_a_range_means_the_same_in_every_option(source):
    variable, scale = parse_option(Variable, source), parse_attribute(source)
    assert parse_option(IntegerRange, source) == (1, 9)
    assert (variable.low, variable.step, variable.value_count) == (1, 1, 9)
    assert tuple(scale) == (1, 9, 1)


@pytest.mark.parametrize(
    ("source", "step"), [("0.5..3", 0.1), ("0.50..3", 0.01), ("0.5 to 3 by 0.5", 0.5)]
)
def test_variables_and_attributes_get_the_same_step(source, step):
    assert float(parse_option(Variable, source).step) == step
    assert float(parse_attribute(source).step) == step


def test_a_list_gives_the_ends_only_where_no_list_of_values_is_accepted():
    assert parse_option(IntegerRange, ["1", "9"]) == (1, 9)
    assert parse_option(Variable, ["1", "9"]).items == (1, 9)
    assert parse_attribute(["1", "9"]) == ("1", "9")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0.5..3", (0.5, 3)),
        ("-5--1", (-5, -1)),
        ("−5..−1", (-5, -1)),
        ("1e-3..1_000", (0.001, 1000)),
        ("0....5", (0, 0.5)),
        ("1e-3", (0.001, 0.001)),
        ([0.1 + 0.2, 1], (0.1 + 0.2, 1)),
    ],
)
def test_an_interval_accepts_every_notation_for_its_ends(source, expected):
    assert parse_option(NumberRange, source) == expected


@pytest.mark.parametrize("source", ["1..9 step 2", "1..", "nan", ["1"], {"min": "1"}, True])
def test_an_interval_with_a_step_or_without_two_ends_is_refused(source):
    with pytest.raises(ValidationError, match="is not a range"):
        parse_option(NumberRange, source)


@pytest.mark.parametrize("source", ["3", "-3", "low-high", "1-9, 10-19", ["1..9"]])
def test_other_values_are_not_ranges(source):
    assert parse_range(source) is None
