"""Mistakes as changes to a method, and the mistakes in computing an impurity or a gain.

A method is an immutable record of how a value is computed. A mistake replaces some of its fields,
so two mistakes combine by making both replacements. Each method type registers its mistakes with
`register_mistakes`. Their names and feedback are the messages `mistakes.<id>.name` and
`mistakes.<id>.feedback`.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import replace
from functools import cached_property, lru_cache, partial
from itertools import combinations
from math import isclose
from typing import Any, NamedTuple, SupportsFloat

from quizgen.errors import suggest_name
from quizgen.kinds.kind import Fault, Slip
from quizgen.maths.exact import Base
from quizgen.maths.impurity import Method, Split, compute_answer, is_pure, normalize_split
from quizgen.maths.rounding import find_two_digit_places, truncate_float

# These give almost the key, each in several ways.
ROUNDING_MISTAKES = ("early-rounding", "truncation")

type WrongMethods[M] = Sequence[tuple[tuple[str, ...], M]]  # each with the ids of its mistakes
type Computation[M] = Callable[[M], SupportsFloat | None]  # None: not applicable to the data


class Mistake(NamedTuple):
    """A mistake's id, the fields that it replaces, and where it can be made.

    `when` maps a field of the correct method, or a `context` key of `get_mistakes`, to its allowed
    values. Unless `combines` is true, the mistake is never paired with another.
    """

    id: str
    change: Mapping[str, Any]
    when: Mapping[str, Container[object]] = {}
    combines: bool = True


def are_different(first: float, second: float) -> bool:
    """Return whether two floats differ by more than floating-point error."""
    return not isclose(first, second, rel_tol=1e-12, abs_tol=1e-12)


class MistakeSet[M]:
    """The mistakes that can be made in place of one correct `method`, likeliest first."""

    def __init__(self, method: M, mistakes: Iterable[Mistake]) -> None:
        self.method = method
        self.mistakes = [mistake for mistake in mistakes if self._apply_changes(mistake) != method]
        self.singles: WrongMethods[M] = [
            ((mistake.id,), self._apply_changes(mistake)) for mistake in self.mistakes
        ]

    def _apply_changes(self, *mistakes: Mistake) -> M:
        method: Any = self.method
        changes = {name: value for mistake in mistakes for name, value in mistake.change.items()}
        wrong_method: M = replace(method, **changes)
        return wrong_method

    @cached_property
    def _indexed_pairs(self) -> list[tuple[int, int, tuple[str, ...], M]]:
        candidates = [item for item in enumerate(self.mistakes) if item[1].combines]
        return [
            (i, j, tuple(sorted((first.id, second.id))), self._apply_changes(first, second))
            for (i, first), (j, second) in combinations(candidates, 2)
            if first.id != second.id and first.change.keys().isdisjoint(second.change)
        ]

    @cached_property
    def pairs(self) -> WrongMethods[M]:
        """The methods that make two mistakes, which replace different fields."""
        return [(ids, method) for _, _, ids, method in self._indexed_pairs]

    def iter_slips(self, compute: Computation[M]) -> Iterator[Slip]:
        """Yield the result of `compute` under each mistake that changes it."""
        key = float(compute(self.method) or 0)
        for ids, method in self.singles:
            if (value := compute(method)) is not None and are_different(float(value), key):
                yield Slip(ids, float(value))

    def iter_paired_slips(
        self, compute: Computation[M], *, require_each: bool = False
    ) -> Iterator[Slip]:
        """Yield the results of pairs that differ from the key and from both mistakes' own results.

        With `require_each`, a mistake that does not change the key by itself is not paired.
        """
        key = float(compute(self.method) or 0)
        single_values: dict[int, float] = {}
        for index, (_, method) in enumerate(self.singles):
            value = compute(method) if self.mistakes[index].combines else None
            if value is not None and (not require_each or are_different(float(value), key)):
                single_values[index] = float(value)
        for i, j, ids, method in self._indexed_pairs:
            if i in single_values and j in single_values and (value := compute(method)) is not None:
                answer, first, second = float(value), single_values[i], single_values[j]
                is_new = are_different(answer, first) and are_different(answer, second)
                if is_new and are_different(answer, key):
                    yield Slip(ids, answer)


_REGISTRY: dict[type, tuple[Mistake, ...]] = {}


def register_mistakes(method_type: type, *mistakes: Mistake) -> tuple[Mistake, ...]:
    """Register and return the mistakes of `method_type`, likeliest first. An id may repeat."""
    _REGISTRY[method_type] = mistakes
    return mistakes


@lru_cache(maxsize=1024, typed=True)
def get_mistakes(method: Hashable, **context: Hashable) -> MistakeSet[Any]:
    """Return the registered mistakes whose `when` holds for the correct `method` and `context`."""

    def is_applicable(mistake: Mistake) -> bool:
        return all(
            (context[name] if name in context else getattr(method, name)) in values
            for name, values in mistake.when.items()
        )

    return MistakeSet(method, filter(is_applicable, _REGISTRY[type(method)]))


def iter_truncation_slips(value: float, places: int) -> Iterator[Slip]:
    """Yield `value` truncated to `places`, and to fewer while two significant digits remain."""
    if are_different(value, 0):
        for digits in range(places, min(places, find_two_digit_places(value)) - 1, -1):
            yield Slip(("truncation",), truncate_float(value, digits))


def find_unknown_mistakes(
    listed_ids: Iterable[str] | None, known_ids: Sequence[str], ignored_ids: Container[str] = ()
) -> Iterator[Fault]:
    """Yield a fault for each id under `mistakes:` that is neither known nor ignored."""
    for index, mistake in enumerate(listed_ids or ()):
        if mistake not in known_ids and mistake not in ignored_ids:
            message = f"There is no mistake '{mistake}'. {suggest_name(mistake, known_ids)}"
            yield Fault(("mistakes", index), message, code="unknown-mistake")


# Mistakes in an impurity or a gain

_SPLIT = {"report": ("gain", "weighted")}
_MEAN = _SPLIT | {"weights": ("size",)}
_GAIN = {"report": ("gain",)}
_LOGS = {"formula": ("entropy", "deviance")}
_NODE_ENTROPY = {"formula": ("entropy",), "report": ("entropy",)}
_PROPORTIONS = {"formula": ("entropy", "gini", "error")}
_RATIO = _GAIN | {"divisor": ("split",)}
_GINI = {"formula": ("gini",)}
_DEVIANCE = {"formula": ("deviance",)}

WRONG_BASES: dict[str, Base] = {"natural-log": "e", "log2": "2", "log10": "10"}
IMPURITY_MISTAKES = register_mistakes(
    Method,
    Mistake("gain-as-ratio", {"divisor": "none"}, _RATIO),
    Mistake("class-entropy-divisor", {"divisor": "class"}, _RATIO),
    Mistake("unweighted-mean", {"weights": "equal"}, _MEAN),
    Mistake("remainder-as-gain", {"report": "weighted"}, _GAIN),
    Mistake("sum-of-squares", {"formula": "sum-of-squares"}, _GINI),
    Mistake("gini-halved", {"formula": "gini-halved"}, _GINI),
    Mistake("accuracy", {"formula": "accuracy"}, {"formula": ("error",)}),
    Mistake("entropy-as-deviance", {"formula": "entropy", "weights": "size"}, _DEVIANCE),
    Mistake("deviance-halved", {"formula": "deviance-halved"}, _DEVIANCE),
    Mistake("weighted-deviance", {"weights": "size"}, _DEVIANCE | _SPLIT),
    *(Mistake(mistake, {"base": base}, _LOGS) for mistake, base in WRONG_BASES.items()),
    Mistake("gain-as-remainder", {"report": "gain", "divisor": "none"}, {"report": ("weighted",)}),
    Mistake("unweighted-sum", {"weights": "none"}, _MEAN),
    Mistake("pure-as-one", {"pure_as_one": True}, _PROPORTIONS),
    Mistake("parent-denominator", {"child_counts": "over-parent"}, _SPLIT),
    Mistake("parent-as-gain", {"report": "entropy"}, _GAIN),
    Mistake("swapped-weights", {"weights": "swapped"}, _MEAN),
    Mistake("one-term", {"formula": "first-term"}, _NODE_ENTROPY),
    Mistake("unweighted-surprise", {"formula": "mean-surprise"}, _NODE_ENTROPY),
    Mistake("summed-surprise", {"formula": "summed-surprise"}, _NODE_ENTROPY),
    Mistake("error-rate", {"formula": "error"}, _PROPORTIONS),
    Mistake("gini", {"formula": "gini"}, _PROPORTIONS),
    Mistake("entropy", {"formula": "entropy"}, {"formula": ("gini", "error")}),
    Mistake("parent-proportions", {"child_counts": "parent"}, _MEAN),
    Mistake("pure-count", {"report": "pure-count"}, _GAIN, combines=False),
    Mistake("sign", {"sign": -1}),
)


def _iter_early_roundings(places: int) -> Iterator[Mistake]:
    """Yield the ways to round early. Pairs of all would match by chance, so only two combine."""
    for digits in dict.fromkeys((2, 3, places)):
        nodes, mean = {"round_nodes": digits}, {"round_mean": digits}
        yield Mistake("early-rounding", nodes, combines=digits in (2, 3))
        changes = [nodes | mean]
        for proportion_digits in dict.fromkeys((digits, 2)):
            proportions = {"round_proportions": proportion_digits}
            changes += [nodes | proportions, nodes | proportions | mean]
        changes.append({"round_proportions": digits})
        yield from (Mistake("early-rounding", change, combines=False) for change in changes)


@lru_cache(maxsize=256)
def _get_early_roundings(method: Method, places: int) -> MistakeSet[Method]:
    return MistakeSet(method, _iter_early_roundings(places))


@lru_cache(maxsize=256)
def get_impurity_mistakes(method: Method, places: int) -> MistakeSet[Method]:
    """Return the registered mistakes of `method`, then the early roundings for `places`."""
    return MistakeSet(method, [*get_mistakes(method).mistakes, *_iter_early_roundings(places)])


def list_mistake_ids(method: Hashable) -> list[str]:
    """Return the id of every mistake in place of the correct `method`, rounding included."""
    return [*(mistake.id for mistake in get_mistakes(method).mistakes), *ROUNDING_MISTAKES]


def is_method_applicable(split: Split, method: Method) -> bool:
    """Return whether `split` has the pure child or the two branches that `method` needs."""
    if method.weights == "swapped" and len(split) != 2:
        return False
    return not (method.pure_as_one or method.report == "pure-count") or any(map(is_pure, split))


def _compute_if_applicable(split: Split, method: Method) -> float | None:
    return compute_answer(split, method) if is_method_applicable(split, method) else None


@lru_cache(maxsize=1 << 11)
def _get_registered_slips(split: Split, method: Method) -> tuple[Slip, ...]:
    return tuple(get_mistakes(method).iter_slips(partial(_compute_if_applicable, split)))


def iter_single_slips(split: Split, method: Method, places: int) -> Iterator[Slip]:
    """Yield the wrong answer of each mistake on `split`, likeliest first."""
    # Only a single node has a mistake that depends on the order of the counts.
    yield from _get_registered_slips(normalize_split(split) if len(split) > 1 else split, method)
    yield from _get_early_roundings(method, places).iter_slips(partial(compute_answer, split))
    yield from iter_truncation_slips(compute_answer(split, method), places)


def iter_paired_slips(split: Split, method: Method, places: int) -> Iterator[Slip]:
    """Yield the wrong answer of each pair of mistakes on `split`."""
    compute = partial(_compute_if_applicable, split)
    return get_impurity_mistakes(method, places).iter_paired_slips(compute)
