"""The kinds that ask for one value of a node or a split: `entropy`, `weighted` and `gain`."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from quizgen.kinds.counts import sampling
from quizgen.kinds.counts.base import CountsKind
from quizgen.kinds.counts.sampling import NodeOptions, SplitOptions
from quizgen.kinds.kind import Bounds, Fault, Rejected, Slip, make_corrupt_data_error
from quizgen.kinds.mistakes import iter_paired_slips, iter_single_slips
from quizgen.kinds.solutions import counts as solutions
from quizgen.kinds.solutions.counts import get_gain_name, get_measure_name
from quizgen.kinds.solutions.descriptions import ScenarioLabels, describe_split
from quizgen.maths import impurity
from quizgen.maths.impurity import Method, Split
from quizgen.maths.rounding import format_fixed, round_to_scaled_int
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Num, Step, Table
from quizgen.model.stored import Part, Problem
from quizgen.text.catalog import MessageCatalog

# Under these conditions, the weighted and the unweighted mean are always equal.
_EQUAL_MEAN_CONDITIONS = frozenset({"equal-sizes", "mirrored", "zero-gain"})


def compute_bounds(split: Split, method: Method, catalog: MessageCatalog) -> Bounds:
    """Return the range of the impurity, weighted impurity or gain that `method` reports."""
    parent, report = impurity.compute_parent_counts(split), str(method.report)
    if report == "gain" and method.divisor != "none":
        report, maximum = "ratio", 1.0
    elif report != "entropy":
        maximum = impurity.compute_impurity(parent, method)
    elif method.formula == "deviance":
        report, maximum = "node", 2 * sum(parent) * math.log(len(parent))
    else:
        report, maximum = "node", impurity.compute_impurity((1,) * len(parent), method)
    too_high = catalog(f"counts.impossible.{report}", measure=get_measure_name(method, catalog))
    return Bounds(0, maximum, catalog("counts.impossible.negative"), too_high)


def write_instruction(method: Method, places: int, catalog: MessageCatalog) -> Inline:
    """Return the instruction that states `places` and, for a logarithm, its base."""
    rounding = catalog.count("common.places", places)
    if method.formula not in ("entropy", "deviance"):
        return rounding
    has_unit = method.formula == "entropy" and (method.divisor == "none" or method.report != "gain")
    return catalog(f"counts.{'base-and-unit' if has_unit else 'base'}.{method.base}"), " ", rounding


class SplitData(Struct, frozen=True, omit_defaults=True, gc=False):
    split: Split
    story: str = ""
    attribute: str = ""
    table: bool = False
    detail: str = ""  # specific to the kind, such as the index of the class in question


class SplitKind[S: NodeOptions](CountsKind[S, SplitData]):
    """A kind that asks for `quantity` of a split, or of a single node if that is `entropy`."""

    Data = SplitData
    screens_by_fingerprint = True

    @property
    def fixed_split(self) -> Split | None:
        return self.spec.split

    @cached_property
    def _branch_range(self) -> tuple[int, int]:
        return self.spec.branches if isinstance(self.spec, SplitOptions) else (1, 1)

    @cached_property
    def unweighted_method(self) -> Method:
        return replace(self.method, weights="equal")

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if not (split := self.spec.split):
            return
        if self.quantity == "entropy":
            if len(split) > 1:
                yield Fault(("split",), "This kind asks about one node. Give counts such as 6,2.")
        elif len(split) == 1:
            yield Fault(("split",), "A split needs two branches or more, such as 4,1|2,3.")
        elif self.method.divisor != "none" and sum(map(any, split)) < 2:
            message = "With every case in one branch, a gain ratio is 0/0. Change it."
            yield Fault(("split",), message)
        if self.spec.answer:
            message = "`answer` picks among draws, and these counts are fixed. Remove it."
            yield Fault(("answer",), message)

    def draw(self, rng: SeededRandom) -> SplitData:
        spec = self.spec
        if spec.split:
            return SplitData(spec.split)
        shape = rng.draw_size("branches", *self._branch_range), self.draw_class_count(rng)
        return SplitData(sampling.draw_split(rng, *shape, spec.counts, spec.require))

    def add_scenario(self, data: SplitData, rng: SeededRandom) -> SplitData:
        branch_count, class_count = len(data.split), len(data.split[0])
        story_id = rng.choice(self.stories.list_ids(class_count))
        attributes = self.stories.get_story(story_id).attributes.items()
        names = [name for name, values in attributes if len(values) == branch_count]
        attribute = rng.choice(names or [""])
        as_table = self.draw_table_display(rng, branch_count * class_count)
        return replace(data, story=story_id, attribute=attribute, table=as_table)

    def compute_key(self, data: SplitData) -> float:
        return float(impurity.compute_answer(data.split, self.method))

    def is_distinguishable(self, data: SplitData, wrong_method: Method) -> bool:
        """Return whether `wrong_method` misses the key by more than a rounding error would."""
        places = self.spec.places
        key = round_to_scaled_int(self.compute_key(data), places)
        wrong_answer = round_to_scaled_int(
            impurity.compute_answer(data.split, wrong_method), places
        )
        return abs(key - wrong_answer) >= (10 if places > 2 else 1)

    def screen(self, data: SplitData) -> None:
        split, spec = data.split, self.spec
        sampling.screen_split(split, spec.require)
        if spec.answer:
            sampling.screen_answer(self.compute_key(data), spec.answer, spec.places)
        if len(split) == 1:
            if impurity.is_pure(split[0]) and not {"pure-child", "empty-class"} & set(spec.require):
                raise Rejected("a mixed node", soft=True)
        elif (
            self.method.weights == "size"
            and _EQUAL_MEAN_CONDITIONS.isdisjoint(spec.require)
            and not self.is_distinguishable(data, self.unweighted_method)
        ):
            raise Rejected("the unweighted mean must differ from the key", soft=True)

    def can_have_zero_key(self, data: SplitData) -> bool:
        return not round_to_scaled_int(self.compute_key(data), self.spec.places)

    def estimate_key(self, data: SplitData) -> tuple[float, Bounds] | None:
        if "zero-gain" in self.spec.require:
            return None
        return self.compute_key(data), compute_bounds(data.split, self.method, self.say)

    def get_fingerprint(self, data: SplitData) -> Hashable:
        return impurity.normalize_split(data.split)

    def load_data(self, problem: Problem) -> SplitData:
        data = super().load_data(problem)
        widths = set(map(len, data.split))
        if len(widths) != 1 or min(widths) < 2 or min(map(min, data.split)) < 0:
            raise make_corrupt_data_error(problem, "it is not a split")
        return data

    def get_labels(self, data: SplitData) -> ScenarioLabels:
        split = data.split
        return self.stories.get_labels(data.story, data.attribute, len(split), len(split[0]))

    def get_subject(self, data: SplitData, part: Part) -> tuple[Split, Method]:
        """Return the counts that `part` asks about, and its correct method."""
        return data.split, self.method

    def parts(self, data: SplitData) -> Sequence[Part]:
        return [self._get_key_part(impurity.normalize_split(data.split))]

    @cached_property
    def _get_key_part(self) -> Callable[[Split], Part]:
        @lru_cache(maxsize=1 << 12)
        def build_part(split: Split) -> Part:
            key = impurity.compute_answer(split, self.method, impurity.EXACT)
            return self.number(self.quantity, key, base=self.method.base)

        return build_part

    def question(self, data: SplitData) -> Sequence[Block]:
        return describe_split(data.split, self.get_labels(data), data.table, self.say)

    def prompt(self, data: SplitData, part: Part) -> Inline:
        method = self.method
        key = "summed" if (part.quantity, method.weights) == ("weighted", "none") else part.quantity
        measure, gain = get_measure_name(method, self.say), get_gain_name(method, self.say)
        return self.say(f"counts.ask.{key}", measure=measure, gain=gain)

    def get_instruction(self, data: SplitData, part: Part) -> Inline:
        if not part.answer:
            return super().get_instruction(data, part)
        return write_instruction(self.get_subject(data, part)[1], part.places, self.say)

    def get_slot_values(self, data: SplitData) -> Mapping[str, Inline]:
        labels, split = self.get_labels(data), data.split
        values: dict[str, Inline] = {
            "unit": labels.unit,
            "total": sum(map(sum, split)),
            "base": self.method.base,
            "places": self.spec.places,
            "split": " | ".join(", ".join(map(str, counts)) for counts in split),
        }
        lists: dict[str, Sequence[Inline]] = {
            "classes": labels.classes,
            "branches": labels.branches,
            "parent": impurity.compute_parent_counts(split),
            "sizes": [sum(counts) for counts in split],
            **{f"split[{index}]": counts for index, counts in enumerate(split)},
        }
        values |= {name: self.say.join(items) for name, items in lists.items()}
        for name, items in lists.items():
            values |= {f"{name}[{index}]": item for index, item in enumerate(items)}
        return values

    def build_picture_step(self, data: SplitData) -> Step:
        return Step("", [solutions.draw_split_picture(data.split, self.get_labels(data), self.say)])

    def solution(self, data: SplitData, parts: Sequence[Part]) -> Sequence[Step]:
        split, branches = data.split, self.get_labels(data).branches
        key, places = parts[-1].answer, parts[-1].places
        steps = solutions.build_split_steps(split, self.method, places, branches, self.say, key)
        if self.quantity == "gain" and key and not key.value and sampling.has_zero_gain(split):
            steps.append(Step("", [self.say("working.zero-gain")], "gain"))
        return [self.build_picture_step(data), *steps]

    def slips(self, data: SplitData, part: Part) -> Iterable[Slip]:
        return iter_single_slips(*self.get_subject(data, part), part.places) if part.answer else ()

    def get_paired_slips(self, data: SplitData, part: Part) -> Iterable[Slip]:
        return iter_paired_slips(*self.get_subject(data, part), part.places) if part.answer else ()

    def bounds(self, data: SplitData, part: Part) -> Bounds:
        return compute_bounds(*self.get_subject(data, part), self.say)


class Entropy(SplitKind[NodeOptions]):
    Options = NodeOptions
    quantity = "entropy"
    space = 3

    def solution(self, data: SplitData, parts: Sequence[Part]) -> Sequence[Step]:
        key, places = parts[0].answer, parts[0].places
        steps = solutions.build_node_steps(data.split[0], self.method, places, self.say, key)
        return [self.build_picture_step(data), *steps]


class Weighted(SplitKind[SplitOptions]):
    Options = SplitOptions
    quantity = "weighted"
    space = 5


class GainOptions(SplitOptions):
    compare_means: bool = Field(
        False, description="End the solution with the weighted and unweighted means side by side."
    )


class Gain(SplitKind[GainOptions]):
    Options = GainOptions

    def solution(self, data: SplitData, parts: Sequence[Part]) -> Sequence[Step]:
        steps = super().solution(data, parts)
        if not self.spec.compare_means:
            return steps
        rows: list[list[Inline]] = []
        for name, method in (("weighted", self.method), ("unweighted", self.unweighted_method)):
            breakdown = impurity.compute_gain_breakdown(data.split, method)
            values = breakdown.weighted, breakdown.score
            cells = [Num(format_fixed(value, parts[0].places)) for value in values]
            rows.append([self.say(f"working.means.{name}"), *cells])
        header = [self.say(f"working.means.{column}") for column in ("method", "mean", "gain")]
        return [*steps, Step("", [Table(header, rows)])]
