"""The base of `regression-split` and `pruning`, and the formatting of their rational numbers."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Annotated, ClassVar

from pydantic import Field

from quizgen.kinds.kind import Fault, Kind, Slip
from quizgen.kinds.mistakes import Mistake, MistakeSet, find_unknown_mistakes, iter_truncation_slips
from quizgen.kinds.spec import DistractorMistakes, Markdown, Spec
from quizgen.maths.dataset import to_decimal
from quizgen.maths.rounding import format_trimmed
from quizgen.model.blocks import Inline, Math, Num
from quizgen.model.stored import Part

MAX_DECIMALS = 6
BoundedFloat = Annotated[float, Field(gt=-1e9, lt=1e9)]


@lru_cache(maxsize=4096)
def to_rational(number: float) -> Fraction:
    """Return the value of `number`'s decimal representation: 1/10 for 0.1."""
    return Fraction(to_decimal(number))


def to_json_number(value: float | Fraction) -> int | float:
    return int(value) if value == int(value) else float(value)


def is_terminating(value: Fraction) -> bool:
    """Return whether `value` has at most `MAX_DECIMALS` decimal places."""
    return not 10**MAX_DECIMALS % value.denominator


def format_terminating(value: Fraction) -> Num:
    return Num(value if value.denominator == 1 else format_trimmed(value))


def format_rational(value: Fraction) -> Math:
    """Return `value` as a decimal if it terminates, and otherwise as a fraction with a slash."""
    return Math(format_terminating(value) if is_terminating(value) else str(value))


def format_operand(value: Fraction) -> Math:
    """Return `value`, in parentheses if it is negative."""
    return Math(f"({format_rational(value)})") if value.numerator < 0 else format_rational(value)


def format_sum(values: Iterable[Fraction]) -> Math:
    first, *others = values
    return Math(" + ".join([format_rational(first), *map(format_operand, others)]))


def format_with_approximation(value: Fraction, places: int) -> Math:
    """Return `value`, followed by its rounding to `places` if it does not terminate."""
    suffix = "" if is_terminating(value) else rf" \approx {format_trimmed(value, places)}"
    return Math(format_rational(value) + suffix)


def format_with_key(value: Fraction, part: Part) -> Math:
    """Return the stored key of `part`, preceded by `value` if rounding changed it."""
    assert part.answer
    key = part.answer.rounded
    return Math(key if Fraction(key) == value else rf"{format_rational(value)} \approx {key}")


class CartOptions(Spec):
    setting: Markdown | None = Field(None, description="A sentence or two that set the scene.")
    ties: bool = Field(False, description="Draw problems in which the best answers tie.")
    mistakes: DistractorMistakes = None


class CartKind[S: CartOptions, D, M](Kind[S, D]):
    """Derives each numeric part's key and slips from a method of type `M` and its mistakes."""

    registered_mistakes: ClassVar[Sequence[Mistake]]
    rules_version = 2
    space = 8

    @abstractmethod
    def select_mistakes(self, ref: str) -> MistakeSet[M]:
        """Return the correct method of the part `ref`, with the mistakes that apply to it."""

    @abstractmethod
    def compute_value(self, data: D, ref: str, method: M) -> Fraction:
        """Return the answer that `method` gives to the numeric part `ref`."""

    @abstractmethod
    def validate_options(self) -> Iterator[Fault]:
        """Yield the faults that prevent drawing."""

    def compute_key(self, data: D, ref: str) -> Fraction:
        return self.compute_value(data, ref, self.select_mistakes(ref).method)

    def faults(self) -> Iterator[Fault]:
        yield from find_unknown_mistakes(self.spec.mistakes, self.list_mistakes())
        yield from list(self.validate_options()) or self.check_fixed_data(("ask",))

    def is_count(self, data: D, part: Part) -> bool:
        return False  # even with `places: 0`

    def get_instruction(self, data: D, part: Part) -> Inline:
        if part.answer and not part.intervals:
            return self.say.count("common.places", part.places)
        return super().get_instruction(data, part)

    def list_mistakes(self) -> Sequence[str]:
        return [*dict.fromkeys(mistake.id for mistake in self.registered_mistakes), "truncation"]

    def get_distractor_mistakes(self) -> Sequence[str] | None:
        return self.spec.mistakes

    def slips(self, data: D, part: Part) -> Iterable[Slip]:
        if part.answer and not part.intervals:
            compute = partial(self.compute_value, data, part.ref)
            yield from self.select_mistakes(part.ref).iter_slips(compute)
            yield from iter_truncation_slips(part.answer.value, part.places)

    def get_paired_slips(self, data: D, part: Part) -> Iterable[Slip]:
        if part.answer and not part.intervals:
            compute = partial(self.compute_value, data, part.ref)
            yield from self.select_mistakes(part.ref).iter_paired_slips(compute, require_each=True)
