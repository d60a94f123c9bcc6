"""The formatting of intermediate values in an author's steps."""

import pytest

from quizgen.kinds.authored.slots import format_intermediate


@pytest.mark.parametrize(
    ("value", "expected"),
    [(2.5405497, "2.5405497"), (-2.5405497, "-2.5405497"), (2.5405412, "2.540541"), (0.5, "0.5")],
)
def test_an_intermediate_value_rounds_to_the_key(value, expected):
    assert format_intermediate(value, 4) == expected
