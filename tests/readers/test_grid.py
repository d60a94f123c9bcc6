import pytest

from quizgen.readers.grid import find_name, normalize_keyword

NAMES = ["Wind speed", "Aa", "aa"]


@pytest.mark.parametrize(
    ("name", "expected_index"),
    [("wind_SPEED", 0), ("Aa", 1), ("aa", 2), ("AA", None), ("Wind", None)],
)
def test_a_name_matches_without_case_or_spacing_unless_it_is_ambiguous(name, expected_index):
    assert find_name(name, NAMES) == expected_index


def test_headings_are_compared_without_accents_or_punctuation():
    assert normalize_keyword("Correo electrónico:") == "correoelectronico"
