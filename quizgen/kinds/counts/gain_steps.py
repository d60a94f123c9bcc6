"""The kind `gain-steps`: a gain with one part for each step of its calculation."""

from collections.abc import Iterable, Iterator, Sequence

from quizgen.kinds.counts.quantities import SplitData, SplitKind
from quizgen.kinds.counts.sampling import SplitOptions
from quizgen.kinds.kind import Fault, Slip
from quizgen.kinds.mistakes import list_mistake_ids
from quizgen.kinds.solutions.counts import get_measure_name
from quizgen.maths import impurity
from quizgen.maths.impurity import EXACT, Method, Quantity, Split
from quizgen.maths.rounding import round_to_scaled_int
from quizgen.model.blocks import Inline, Step
from quizgen.model.stored import Part


class GainSteps(SplitKind[SplitOptions]):
    """The refs of its parts are `parent`, `child-<index>`, `weighted`, `sizes` and `gain`."""

    Options = SplitOptions
    rules_version = 2
    part_count_sizes = ("branches",)
    space = 3

    def _get_method(self, quantity: Quantity) -> Method:
        return impurity.get_method(self.spec.measure, self.spec.base, quantity)

    def list_mistakes(self) -> Sequence[str]:
        methods = self.method, self._get_method("weighted"), self._get_method("entropy")
        return list(dict.fromkeys(id for method in methods for id in list_mistake_ids(method)))

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if not all(map(any, self.spec.split or ())):
            yield Fault(("split",), "An empty branch has no impurity to ask for. Leave it out.")

    def can_have_zero_key(self, data: SplitData) -> bool:
        steps = impurity.compute_gain_breakdown(data.split, self.method)
        keys = filter(None, (steps.parent, *steps.children, steps.weighted, steps.divisor))
        return not all(round_to_scaled_int(key, self.spec.places) for key in (*keys, steps.score))

    def parts(self, data: SplitData) -> Sequence[Part]:
        steps = impurity.compute_gain_breakdown(data.split, self.method, EXACT)
        children = {f"child-{index}": child for index, child in enumerate(steps.children)}
        sizes = {} if steps.divisor is None else {"sizes": steps.divisor}
        keys = {"parent": steps.parent, **children, "weighted": steps.weighted, **sizes}
        keys["gain"] = steps.score
        inputs = {"weighted": tuple(children), "gain": ("parent", "weighted", *sizes)}
        parts = []
        for ref, key in keys.items():
            quantity, after = ref if ref in inputs else "entropy", inputs.get(ref, ())
            parts.append(self.number(quantity, key, base=self.method.base, ref=ref, after=after))
        return parts

    def get_subject(self, data: SplitData, part: Part) -> tuple[Split, Method]:
        if part.ref in ("gain", "weighted"):
            return data.split, self.method if part.ref == "gain" else self._get_method("weighted")
        nodes = {f"child-{index}": counts for index, counts in enumerate(data.split)}
        nodes["parent"] = impurity.compute_parent_counts(data.split)
        nodes["sizes"] = tuple(map(sum, data.split))
        return (nodes[part.ref],), self._get_method("entropy")

    def prompt(self, data: SplitData, part: Part) -> Inline:
        if part.quantity != "entropy":
            return super().prompt(data, part)
        measure, labels = get_measure_name(self.method, self.say), self.get_labels(data)
        if not part.ref.startswith("child"):
            return self.say(f"counts.ask.{part.ref}", measure=measure)
        branch = labels.branches[int(part.ref.removeprefix("child-"))]
        key = "counts.ask.named-child" if labels.attribute else "counts.ask.child"
        return self.say(key, measure=measure, branch=branch)

    def solution(self, data: SplitData, parts: Sequence[Part]) -> Sequence[Step]:
        """Return the steps with one for each child, so that each part has its own hint."""
        steps = []
        for step in super().solution(data, parts):
            if step.part == "children":
                for index, line in enumerate(step.blocks):
                    steps.append(Step("" if index else step.title, [line], f"child-{index}"))
            else:
                steps.append(step)
        return steps

    def slips(self, data: SplitData, part: Part) -> Iterable[Slip]:
        if part.ref.startswith("child"):
            (counts,), method = self.get_subject(data, part)
            parent = impurity.compute_parent_counts(data.split)
            over_parent = impurity.compute_impurity(counts, method, total=sum(parent))
            yield Slip(("parent-denominator",), over_parent)
            yield Slip(("parent-proportions",), impurity.compute_impurity(parent, method))
        yield from super().slips(data, part)

    def follow(self, data: SplitData, part: Part, earlier: Sequence[float]) -> float | None:
        if part.ref == "weighted":
            sizes = tuple(map(sum, data.split))
            return float(impurity.compute_weighted_mean(earlier, sizes, self.method))
        parent, weighted, divisor = (*earlier, 1.0)[:3]
        return (parent - weighted) / divisor if divisor else None

    def get_follow_expression(self, data: SplitData, part: Part) -> str:
        if part.ref != "weighted":
            return "({0} - {1}) / {2}" if "sizes" in part.after else "{0} - {1}"
        indices = range(len(data.split))
        weights = (self.follow(data, part, [float(i == j) for j in indices]) for i in indices)
        return " + ".join(f"{weight} * {{{index}}}" for index, weight in enumerate(weights))
