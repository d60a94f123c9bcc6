"""Decide whether one claimed value is correct and, if it is not, which mistakes give it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from quizgen.kinds.mistakes import ROUNDING_MISTAKES, get_impurity_mistakes
from quizgen.maths import impurity
from quizgen.maths.impurity import Counts, Method, Number, Split
from quizgen.maths.rounding import truncate_float

type ClaimVerdict = Literal["right", "miscounted", "follows", "mistake", "slip"]
# A position in the calculation: a quantity's name, or a child's index for that child's impurity.
type Slot = Literal["entropy", "weighted", "gain", "split_information", "gain_ratio"] | int
type Explanations = tuple[tuple[str, ...], ...]  # each is a mistake, or two together

_MIN_PLACES = 2  # a bare 1 or 0.5 is taken to be exact
_PAIR_PLACES = 3  # with fewer, some pair of mistakes would fit by chance


class ClaimedValue(NamedTuple):
    """A number from the claims file. It matches any value that rounds to it."""

    text: str
    value: float
    places: int

    def is_near(self, value: float, min_places: int = _MIN_PLACES) -> bool:
        return abs(self.value - value) <= 0.5 / 10.0 ** max(self.places, min_places) + 1e-12


class Operands(NamedTuple):
    """The counts and earlier claims that a value may be computed from, and the wrong ones."""

    parent: Counts
    split: Split
    claimed_values: Mapping[Slot, ClaimedValue] = {}
    wrong_claims: tuple[str, ...] = ()


class ClaimDiagnosis(NamedTuple):
    """`carried_value` follows from the earlier claims. Each of `mistakes` explains the claim."""

    verdict: ClaimVerdict
    carried_value: float
    mistakes: Explanations = ()
    wrong_claims: tuple[str, ...] = ()


def get_quantity_method(slot: Slot, method: Method) -> Method:
    """Return the correct method for the value in `slot`."""
    if slot == "gain_ratio":
        return replace(method, divisor="split")
    if slot == "gain" or slot == "weighted":
        return replace(method, divisor="none", report=slot)
    return replace(method, divisor="none", report="entropy")


def compute_quantity(slot: Slot, method: Method, operands: Operands) -> float:
    """Return the value in `slot` under `method`, using claimed values for the earlier steps."""
    sizes = tuple(map(sum, operands.split))
    if slot == "entropy" or slot == "split_information":
        return float(
            impurity.compute_answer((operands.parent if slot == "entropy" else sizes,), method)
        )
    if method.report == "pure-count":
        return float(impurity.compute_answer(operands.split, method))
    breakdown = impurity.compute_gain_breakdown(operands.split, replace(method, divisor="none"))
    if isinstance(slot, int):
        return float(method.sign * breakdown.children[slot])
    values: dict[Slot, Number] = {key: item.value for key, item in operands.claimed_values.items()}
    parent: Number = values.get("entropy", impurity.compute_impurity(operands.parent, method))
    children = [values.get(index, child) for index, child in enumerate(breakdown.children)]
    weighted: Number = values.get(
        "weighted", impurity.compute_weighted_mean(children, sizes, method)
    )
    gain: Number = values.get("gain", parent - weighted)
    if method.divisor != "none":
        split_entropy = values.get("split_information", impurity.compute_impurity(sizes, method))
        divisor = split_entropy if method.divisor == "split" else parent
        gain = gain / divisor if divisor else 0
    reported = {"entropy": parent, "weighted": weighted, "gain": gain}
    return float(method.sign * reported[method.report])


def _find_mistakes(
    slot: Slot, claimed: ClaimedValue, correct: Method, operands: Operands
) -> list[tuple[str, ...]]:
    """Return the single mistakes that give `claimed`, or else the pairs that do."""
    places = max(claimed.places, _MIN_PLACES)

    def select_matching(methods: Iterable[tuple[tuple[str, ...], Method]]) -> list[tuple[str, ...]]:
        return [ids for ids, m in methods if claimed.is_near(compute_quantity(slot, m, operands))]

    mistakes = get_impurity_mistakes(correct, places)
    singles = list(mistakes.singles)
    if isinstance(slot, int):
        singles.append((("parent-denominator",), replace(correct, child_counts="over-parent")))
    matches = select_matching(singles)
    if claimed.is_near(truncate_float(compute_quantity(slot, correct, operands), places)):
        matches.append(("truncation",))
    if not matches and places >= _PAIR_PLACES:
        matches = select_matching(mistakes.pairs)
    return [tuple(sorted(ids, key=ROUNDING_MISTAKES.count)) for ids in dict.fromkeys(matches)]


def _has_early_rounding(operands: Operands, claimed: ClaimedValue, method: Method) -> bool:
    """Return whether an operand was rounded to fewer places than `claimed` has."""
    exact = Operands(operands.parent, operands.split)
    return any(
        earlier.places < claimed.places
        and abs(earlier.value - compute_quantity(slot, get_quantity_method(slot, method), exact))
        > 1e-12
        for slot, earlier in operands.claimed_values.items()
    )


def diagnose_claim(
    slot: Slot,
    claimed: ClaimedValue,
    method: Method,
    truth: Operands,
    candidates: Sequence[Operands],
) -> ClaimDiagnosis:
    """Diagnose `claimed`. Mistakes are searched for in the first of `candidates`."""
    correct, likeliest = get_quantity_method(slot, method), candidates[0]
    expected, carried = (compute_quantity(slot, correct, item) for item in (truth, likeliest))
    if claimed.is_near(expected):
        return ClaimDiagnosis("right", expected)
    for operands in candidates:
        if claimed.is_near(value := compute_quantity(slot, correct, operands)):
            if operands.wrong_claims:
                return ClaimDiagnosis("follows", value, wrong_claims=operands.wrong_claims)
            if _has_early_rounding(operands, claimed, method):
                return ClaimDiagnosis("mistake", value, (("early-rounding",),))
            return ClaimDiagnosis("right", value)
    if claimed.places == 1 and claimed.is_near(expected, 1):
        return ClaimDiagnosis("right", expected)
    mistakes = _find_mistakes(slot, claimed, correct, likeliest)
    if likeliest.wrong_claims and ("early-rounding",) in mistakes:  # the earlier error matters more
        return ClaimDiagnosis("follows", carried, wrong_claims=likeliest.wrong_claims)
    verdict: ClaimVerdict = "mistake" if mistakes else "slip"
    return ClaimDiagnosis(verdict, carried, tuple(mistakes), likeliest.wrong_claims)
