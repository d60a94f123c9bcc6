"""The kind `surprise`: -log p for one class at a node."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from pydantic import Field

from quizgen.kinds import mistakes
from quizgen.kinds.counts.quantities import SplitData, SplitKind
from quizgen.kinds.counts.sampling import NodeOptions
from quizgen.kinds.kind import Bounds, Fault, Rejected, Slip
from quizgen.kinds.mistakes import Mistake, get_mistakes
from quizgen.kinds.solutions import counts as solutions
from quizgen.maths.exact import Base, format_log_latex
from quizgen.maths.impurity import EXACT, FLOAT, Arithmetic, Number, compute_impurity, get_method
from quizgen.maths.rounding import round_float
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Inline, Step
from quizgen.model.stored import Part


def compute_surprise(count: int, total: int, base: Base, arithmetic: Arithmetic = FLOAT) -> Number:
    return -arithmetic.log(arithmetic.ratio(count, total), base)


def _get_class_ratio(data: SplitData) -> tuple[int, int]:
    """Return the count of the class in question, and the size of the node."""
    return data.split[0][int(data.detail)], sum(data.split[0])


class SurpriseMethod(NamedTuple):
    base: Base
    formula: str = "surprise"

    def compute_answer(self, data: SplitData) -> float | None:
        """Return the value of `formula`, or None if it needs a class that the node lacks."""
        count, total = _get_class_ratio(data)
        if self.formula == "probability":
            return count / total
        if self.formula == "entropy":
            return float(compute_impurity(data.split[0], get_method("entropy", self.base)))
        ratios = {"complement": (total - count, total), "odds": (count, total - count)}
        ratio = ratios.get(self.formula, (count, total))
        factor = {"weighted": count / total, "negated": -1}.get(self.formula, 1)
        return factor * compute_surprise(*ratio, self.base) if all(ratio) else None


mistakes.register_mistakes(
    SurpriseMethod,
    Mistake("weighted-surprise", {"formula": "weighted"}),
    *(Mistake(mistake, {"base": base}) for mistake, base in mistakes.WRONG_BASES.items()),
    Mistake("probability-as-surprise", {"formula": "probability"}, combines=False),
    Mistake("other-classes", {"formula": "complement"}),
    Mistake("odds", {"formula": "odds"}),
    Mistake("entropy-as-surprise", {"formula": "entropy"}),
    Mistake("sign", {"formula": "negated"}),
)


class SurpriseOptions(NodeOptions):
    of: int | None = Field(None, ge=1, description="Which class to ask about, counted from 1.")


class Surprise(SplitKind[SurpriseOptions]):
    Options = SurpriseOptions
    quantity = "entropy"
    space = 2
    screens_by_fingerprint = False  # the key also depends on the class in question

    def list_mistakes(self) -> Sequence[str]:
        return mistakes.list_mistake_ids(SurpriseMethod(self.spec.base))

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        spec = self.spec
        if spec.measure != "entropy":
            yield Fault(("measure",), "Surprise has no other measure. Remove `measure`.")
        if spec.split and spec.of and not any(spec.split[0][spec.of - 1 : spec.of]):
            yield Fault(("of",), "Name a class that has cases, counting from 1.")

    def draw(self, rng: SeededRandom) -> SplitData:
        data = super().draw(rng)
        counts = enumerate(data.split[0])
        indices = [index for index, count in counts if count and self.spec.of in (None, index + 1)]
        if not indices:
            raise Rejected("of (the class must have cases)")
        return replace(data, detail=str(indices[0] if self.is_fixed else rng.choice(indices)))

    def compute_key(self, data: SplitData) -> float:
        return float(compute_surprise(*_get_class_ratio(data), self.spec.base))

    def estimate_key(self, data: SplitData) -> tuple[float, Bounds]:
        return self.compute_key(data), Bounds(0, too_low=self.say("counts.impossible.negative"))

    def bounds(self, data: SplitData, part: Part) -> Bounds:
        return self.estimate_key(data)[1]

    def parts(self, data: SplitData) -> Sequence[Part]:
        key = compute_surprise(*_get_class_ratio(data), self.spec.base, EXACT)
        return [self.number("surprise", key)]

    def get_slot_values(self, data: SplitData) -> Mapping[str, Inline]:
        label = self.get_labels(data).classes[int(data.detail)]
        return {**super().get_slot_values(data), "class": label}

    def prompt(self, data: SplitData, part: Part) -> Inline:
        labels = self.get_labels(data)
        label = labels.classes[int(data.detail)]
        return self.say("counts.ask.surprise", unit=labels.unit, label=label)

    def solution(self, data: SplitData, parts: Sequence[Part]) -> Sequence[Step]:
        (count, total), (part,) = _get_class_ratio(data), parts
        assert part.answer
        probability = rf"\frac{{{count}}}{{{total}}}"
        value = solutions.format_intermediate_value(self.compute_key(data), part.places)
        logarithm = f"-{format_log_latex(part.base)} {probability} = {value}"
        lines = {
            "count": self.say("working.count", count=count, n=total),
            "probability": solutions.build_math_line(f"p = {probability}"),
            "surprise": solutions.build_math_line(logarithm),
            "round": solutions.build_conclusion(part.answer, self.say, part.places),
        }
        steps = [Step(self.say(f"working.{name}-step"), [line]) for name, line in lines.items()]
        return [self.build_picture_step(data), *steps]

    def slips(self, data: SplitData, part: Part) -> Iterable[Slip]:
        for ids, method in get_mistakes(SurpriseMethod(part.base)).singles:
            if (value := method.compute_answer(data)) is not None:
                yield Slip(ids, value)
        count, total = _get_class_ratio(data)
        for digits in (2, 3, part.places):
            if probability := round_float(count / total, digits):
                yield Slip(("early-rounding",), -FLOAT.log(probability, part.base))
        yield from mistakes.iter_truncation_slips(self.compute_key(data), part.places)

    def get_paired_slips(self, data: SplitData, part: Part) -> Iterable[Slip]:
        """Yield each wrong base with each wrong formula, the base first."""
        pairs = get_mistakes(SurpriseMethod(part.base)).pairs
        for base_id in mistakes.WRONG_BASES:
            for ids, method in pairs:
                if base_id in ids and (value := method.compute_answer(data)) is not None:
                    yield Slip((base_id, *set(ids) - {base_id}), value)
