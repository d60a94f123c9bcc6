"""Single and paired mistakes are derived from the declared changes to any method type."""

from typing import NamedTuple

from quizgen.kinds.mistakes import Mistake, get_mistakes, register_mistakes


class AreaMethod(NamedTuple):
    factor: float = 0.5
    height: str = "perpendicular"


register_mistakes(
    AreaMethod,
    Mistake("not-halved", {"factor": 1}),
    Mistake("doubled", {"factor": 2}, combines=False),
    Mistake("slant-height", {"height": "slant"}, {"shape": ("triangle",)}),
    Mistake("halved", {"factor": 0.5}, {"height": ("perpendicular",)}),
)


def make_computation(**heights):
    def compute_area(method):
        return method.factor * 6 * heights[method.height] if method.height in heights else None

    return compute_area


def test_a_mistake_applies_if_its_condition_holds_and_it_changes_the_method():
    singles = get_mistakes(AreaMethod(), shape="square").singles
    assert singles == [(("not-halved",), AreaMethod(1)), (("doubled",), AreaMethod(2))]
    assert (("halved",), AreaMethod()) in get_mistakes(AreaMethod(1), shape="square").singles


def test_mistakes_that_replace_different_fields_are_paired():
    mistakes = get_mistakes(AreaMethod(), shape="triangle")
    compute_area = make_computation(perpendicular=4, slant=5)
    assert [slip.answer for slip in mistakes.iter_slips(compute_area)] == [24, 48, 15]
    assert list(mistakes.iter_paired_slips(compute_area)) == [(("not-halved", "slant-height"), 30)]


def test_a_mistake_that_gives_the_key_or_no_value_is_left_out():
    mistakes = get_mistakes(AreaMethod(), shape="triangle")
    for compute_area in (
        make_computation(perpendicular=4, slant=4),
        make_computation(perpendicular=4),
    ):
        assert [slip.answer for slip in mistakes.iter_slips(compute_area)] == [24, 48]
        assert not list(mistakes.iter_paired_slips(compute_area))
