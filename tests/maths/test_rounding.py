from fractions import Fraction

import pytest

from quizgen.maths.rounding import find_two_digit_places, format_fixed


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        (Fraction(1, 32), 4, "0.0313"),
        (0.12455, 4, "0.1246"),
        (-0.00001, 4, "0.0000"),
        (2.5, 0, "3"),
        (-0.125, 2, "-0.13"),
        (1.005, 2, "1.01"),
    ],
)
def test_halves_round_away_from_zero_and_zero_has_no_sign(value, places, text):
    assert format_fixed(value, places) == text


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        (20000.0, 10, "20000.0000000000"),
        (1e6 + 0.1 + 0.2, 10, "1000000.3000000000"),
        (-25e9, 4, "-25000000000.0000"),
        (123456789012.345, 2, "123456789012.35"),
    ],
)
def test_a_large_float_gains_no_stray_digits(value, places, text):
    assert format_fixed(value, places) == text


@pytest.mark.parametrize(
    ("value", "places"), [(0.1245, 2), (0.0527, 3), (0.0996, 2), (1.38, 1), (12.5, 0)]
)
def test_two_significant_digits_are_counted_after_rounding(value, places):
    assert find_two_digit_places(value) == places
