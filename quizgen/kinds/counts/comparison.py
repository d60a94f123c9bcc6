"""The kinds that compare several splits of one node: `compare` and `rank`."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from quizgen.kinds.counts import sampling
from quizgen.kinds.counts.base import CountsKind
from quizgen.kinds.counts.sampling import CountOptions, SizeRange
from quizgen.kinds.kind import Fault, Rejected, Slip
from quizgen.kinds.mistakes import get_mistakes
from quizgen.kinds.solutions import descriptions
from quizgen.kinds.solutions.counts import build_split_steps, draw_split_picture, get_gain_name
from quizgen.kinds.solutions.descriptions import ScenarioLabels, build_paragraph, describe_branches
from quizgen.kinds.spec import FixedSplit, Span
from quizgen.maths.exact import compute_sort_key
from quizgen.maths.impurity import (
    EXACT,
    Split,
    compute_answer,
    compute_parent_counts,
    normalize_split,
)
from quizgen.maths.rounding import format_fixed
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Num, Step, Table
from quizgen.model.stored import Part
from quizgen.text.catalog import join_inlines
from quizgen.text.printer import render_plain

type _Names = tuple[str, ...]

_LETTERS = "PQRST"
_MIN_GAIN_GAP = 0.01  # between drawn gains, so that rounding cannot reorder them
_UNDIAGNOSABLE_MISTAKES = (
    "swapped-weights",  # fits almost any wrong order
    "unweighted-sum",  # orders splits of equal branch count as `unweighted-mean` does
    *("sign", "remainder-as-gain", "sum-of-squares", "accuracy"),  # give the `lowest-gain` order
)


class ComparisonOptions(CountOptions):
    branches: SizeRange = Field(Span(2, 2), description="A number or a range, for each split.")
    candidates: SizeRange = Field(Span(2, 2), description="How many splits there are.")
    splits: tuple[FixedSplit, ...] = Field(
        (), max_length=len(_LETTERS), description="Fixed splits of one node, in place of ranges."
    )


class ComparisonData(Struct, frozen=True, omit_defaults=True):
    splits: tuple[Split, ...]
    story: str = ""
    table: bool = False


class SplitComparisonKind[S: ComparisonOptions](CountsKind[S, ComparisonData]):
    """One of the splits meets `require`, and the highest gain lies within `answer`."""

    Data = ComparisonData
    max_attempts = 4000
    space = 9

    @property
    def fixed_split(self) -> Split | None:
        return self.spec.splits[0] if self.spec.splits else None

    @property
    def _has_logarithm(self) -> bool:
        return self.method.formula in ("entropy", "deviance")

    def list_mistakes(self) -> Sequence[str]:
        return [*super().list_mistakes(), "lowest-gain"]

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        totals = [list(compute_parent_counts(split)) for split in self.spec.splits]
        if len(totals) == 1:
            yield Fault(("splits",), "List at least two splits.")
        for index, split in enumerate(self.spec.splits):
            if len(split) == 1:
                message = "A split needs two branches or more. In a list, quote it: '4,1|2,3'."
                yield Fault(("splits", index), message)
            elif totals[index] != totals[0]:
                message = f"This has totals {totals[index]}, and the first has {totals[0]}."
                yield Fault(("splits", index), f"All must split one node. {message}")

    def draw(self, rng: SeededRandom) -> ComparisonData:
        spec = self.spec
        if spec.splits:
            return ComparisonData(spec.splits)
        shape = rng.draw_size("branches", *spec.branches), self.draw_class_count(rng)
        splits = [sampling.draw_split(rng, *shape, spec.counts, spec.require)]
        sampling.screen_split(splits[0], spec.require)
        totals = compute_parent_counts(splits[0])
        for index in range(1, rng.draw_size("candidates", *spec.candidates)):
            branch_count = rng.draw_size(f"branches {index}", *spec.branches)
            columns = [sampling.distribute_total(rng, n, branch_count, spec.counts) for n in totals]
            splits.append(tuple(zip(*columns, strict=True)))
        return ComparisonData(tuple(rng.shuffle_items(splits)))

    def add_scenario(self, data: ComparisonData, rng: SeededRandom) -> ComparisonData:
        class_count = len(data.splits[0][0])
        as_table = self.draw_table_display(rng, sum(map(len, data.splits)) * class_count - 2)
        return ComparisonData(data.splits, rng.choice(self.stories.list_ids(class_count)), as_table)

    def screen(self, data: ComparisonData) -> None:
        for split in data.splits:
            sampling.screen_split(split, ())
        gains = sorted(compute_answer(split, self.method) for split in data.splits)
        sampling.screen_answer(gains[-1], self.spec.answer, self.spec.places)
        min_gap = min(max(_MIN_GAIN_GAP, 2 / 10**self.spec.places), 0.05)
        if any(high - low < min_gap for low, high in pairwise(gains)):
            raise Rejected(f"the gains must differ by {min_gap:g}")

    def can_have_zero_key(self, data: ComparisonData) -> bool:
        return False

    def get_fingerprint(self, data: ComparisonData) -> Hashable:
        return tuple(sorted(map(normalize_split, data.splits)))

    def get_revealed_fingerprints(self, data: ComparisonData) -> Iterable[Hashable]:
        return self.get_fingerprint(data), *map(normalize_split, data.splits)

    def _get_named_splits(self, data: ComparisonData) -> list[tuple[str, Split]]:
        names = (render_plain(self.say("counts.candidate", letter=letter)) for letter in _LETTERS)
        return [(name, split) for split, name in zip(data.splits, names, strict=False)]

    def rank_splits(self, data: ComparisonData) -> tuple[_Names, tuple[_Names, ...]]:
        """Return the names of the splits, and the names grouped by exact gain, highest first."""
        splits = self._get_named_splits(data)
        keys = [compute_sort_key(compute_answer(split, self.method, EXACT)) for _, split in splits]
        names = tuple(name for name, _ in splits)
        return names, tuple(
            tuple(name for name, key in zip(names, keys, strict=True) if key == level)
            for level in sorted(set(keys), reverse=True)
        )

    def slips(self, data: ComparisonData, part: Part) -> Iterable[Slip]:
        """Yield the answer of each mistake that does not lead to a tie."""
        splits = self._get_named_splits(data)
        name_count = len(splits) if part.quantity == "ranking" else 1
        first, *others = get_mistakes(self.method).singles
        for ids, method in [first, (("lowest-gain",), replace(self.method, sign=-1)), *others]:
            if ids[0] not in _UNDIAGNOSABLE_MISTAKES:
                gains = ((round(compute_answer(split, method), 10), name) for name, split in splits)
                scores = sorted(gains, reverse=True)
                if all(high > low for (high, _), (low, _) in pairwise(scores[: name_count + 1])):
                    yield Slip(ids, tuple(name for _, name in scores[:name_count]))

    def _get_labels(self, data: ComparisonData, split: Split) -> ScenarioLabels:
        return self.stories.get_labels(data.story, "", len(split), len(split[0]))

    def get_slot_values(self, data: ComparisonData) -> Mapping[str, Inline]:
        labels, total = self._get_labels(data, data.splits[0]), sum(map(sum, data.splits[0]))
        return {"unit": labels.unit, "classes": self.say.join(labels.classes), "total": total}

    def question(self, data: ComparisonData) -> Sequence[Block]:
        catalog, splits = self.say, self._get_named_splits(data)
        labels = self._get_labels(data, max(data.splits, key=len))
        split_count = catalog(f"counts.number.{len(splits)}")
        sentences = [catalog("counts.contest", count=split_count, unit=labels.unit)]
        blocks: list[Block] = []
        if data.table:
            sentences.append(catalog("counts.contest-table", classes=", ".join(labels.classes)))
            rows = []
            for name, split in splits:
                cells = [f"({', '.join(map(str, counts))})" for counts in split]
                rows.append([name, *cells, *[""] * (len(labels.branches) - len(cells))])
            blocks.append(Table([catalog("counts.split-column"), *labels.branches], rows))
        else:
            for name, split in splits:
                heading = catalog("counts.candidate-lead", name=name)
                branches = describe_branches(split, self._get_labels(data, split), catalog)
                blocks.append(build_paragraph(heading, *branches))
        return [*descriptions.build_introduction(labels.setting, *sentences), *blocks]

    def _format_gains(self, data: ComparisonData) -> list[tuple[str, Num]]:
        return [
            (name, Num(format_fixed(compute_answer(split, self.method), self.spec.places)))
            for name, split in self._get_named_splits(data)
        ]

    def answer(self, data: ComparisonData, part: Part) -> Inline:
        """Return the key, followed by the gain of every split."""
        gains = join_inlines([(name, " ", gain) for name, gain in self._format_gains(data)], "; ")
        has_unit = self._has_logarithm and self.method.divisor == "none"
        key = f"counts.with-gains-in.{self.method.base}" if has_unit else "counts.with-gains"
        return self.say(key, answer=super().answer(data, part), gains=gains)

    def solution(self, data: ComparisonData, parts: Sequence[Part]) -> Sequence[Step]:
        catalog, method, steps = self.say, self.method, []
        for name, split in self._get_named_splits(data):
            labels = self._get_labels(data, split)
            substeps = build_split_steps(split, method, self.spec.places, labels.branches, catalog)
            lines = [block for step in substeps for block in step.blocks]
            steps.append(Step(name, [draw_split_picture(split, labels, catalog), *lines]))
        gain_name = render_plain(get_gain_name(method, catalog))
        header = catalog("counts.split-column"), gain_name[:1].upper() + gain_name[1:]
        conclusion = build_paragraph(
            catalog(f"working.in-base.{method.base}") if self._has_logarithm else None,
            catalog("working.highest-wins", answer=super().answer(data, parts[0])),
        )
        table = Table(header, self._format_gains(data))
        return [*steps, Step(catalog("working.compare-step"), [table, conclusion])]


class Compare(SplitComparisonKind[ComparisonOptions]):
    Options = ComparisonOptions

    def parts(self, data: ComparisonData) -> Sequence[Part]:
        names, (best, *_) = self.rank_splits(data)
        return [self.part("best", "names", names=names, accepted=tuple((name,) for name in best))]

    def prompt(self, data: ComparisonData, part: Part) -> Inline:
        key = "counts.ask.better" if len(data.splits) == 2 else "counts.ask.best"
        return self.say(key, gain=get_gain_name(self.method, self.say))

    def get_instruction(self, data: ComparisonData, part: Part) -> Inline:
        return ""


class RankOptions(ComparisonOptions):
    candidates: SizeRange = Field(Span(3, 3), description="How many splits there are.")


class Rank(SplitComparisonKind[RankOptions]):
    Options = RankOptions
    space = 12

    def parts(self, data: ComparisonData) -> Sequence[Part]:
        names, ranking = self.rank_splits(data)
        return [self.part("ranking", "order", names=names, accepted=ranking)]

    def prompt(self, data: ComparisonData, part: Part) -> Inline:
        return self.say("counts.ask.rank", gain=get_gain_name(self.method, self.say))
