"""The kind `partition`: match a tree on two predictors to its partition of the plane."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace
from pydantic import Field, field_validator

from quizgen.kinds.cart.partition_picture import SMALL_PLOT_SIZE, Plane, build_gallery
from quizgen.kinds.kind import Choice, Fault, Kind, Rejected, Slip
from quizgen.kinds.mistakes import Mistake, get_mistakes, register_mistakes
from quizgen.kinds.spec import CaseInsensitive, IntegerRange, LabelList, Span, Spec, require_between
from quizgen.maths import partition
from quizgen.maths.partition import PartitionTree, Region, SplitNode, compute_regions, find_leaf
from quizgen.maths.rounding import format_trimmed
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Num, Step, Table
from quizgen.model.stored import Part
from quizgen.text.printer import render_plain

_SIDE = 100  # both predictors run from 0 to this
_MIN_REGION_WIDTH = 18  # leaves room for a region's label
_MIN_THRESHOLD_GAP = 12  # leaves room for the tick labels on an axis
_MAX_AXIS_NAME_LENGTH = 24
# Ids that stored sets and banks may hold. `wrong-side` now belongs to the kind `trace` alone.
_RENAMED_MISTAKES = {"wrong-side": "swapped-subtrees"}


class PartitionMethod(NamedTuple):
    """How a node is turned into a line of the partition. The defaults are correct."""

    swap_children: bool = False
    before_parent: bool = False  # its line crosses the parent's region, and the parent's stops
    swap_axes: bool = False


# The last must stay last: mistakes are applied in this order, and find their node by its axis.
PARTITION_MISTAKES = register_mistakes(
    PartitionMethod,
    Mistake("swapped-branches", {"swap_children": True}, {"scope": ("lowest",)}),
    Mistake("swapped-subtrees", {"swap_children": True}, {"scope": ("root", "middle")}),
    Mistake("wrong-order", {"before_parent": True}, {"scope": ("middle", "lowest")}),
    Mistake("swapped-axes", {"swap_axes": True}, {"scope": ("tree",)}),
)
_MISTAKE_IDS = [mistake.id for mistake in PARTITION_MISTAKES]


class _Misreading(NamedTuple):
    """A mistake at the node that has this axis and threshold, or in the whole tree."""

    mistake: str
    method: PartitionMethod
    target: tuple[int, int] | None = None

    def apply_to(self, node: PartitionTree) -> PartitionTree:
        if isinstance(node, str):
            return node
        left, right = node.left, node.right
        if self.method.swap_children and (node.axis, node.threshold) == self.target:
            return replace(node, left=right, right=left)
        if self.method.before_parent and self.target and self.target[0] != node.axis:
            if isinstance(left, SplitNode) and (left.axis, left.threshold) == self.target:
                return replace(left, right=replace(node, left=left.right))
            if isinstance(right, SplitNode) and (right.axis, right.threshold) == self.target:
                return replace(right, left=replace(node, right=right.left))
        axis = 1 - node.axis if self.method.swap_axes else node.axis
        return SplitNode(axis, node.threshold, self.apply_to(left), self.apply_to(right))


def _walk_splits(tree: PartitionTree, side: int) -> list[tuple[SplitNode, Region]]:
    nodes = partition.walk_partition(tree, partition.make_square(side))
    return [(node, region) for node, region in nodes if isinstance(node, SplitNode)]


def _iter_misreadings(tree: PartitionTree) -> Iterator[_Misreading]:
    scopes: list[tuple[str, tuple[int, int] | None]] = []
    for node, _ in _walk_splits(tree, _SIDE):
        is_lowest = isinstance(node.left, str) and isinstance(node.right, str)
        scope = "root" if node is tree else "lowest" if is_lowest else "middle"
        scopes.append((scope, (node.axis, node.threshold)))
    for scope, target in (*scopes, ("tree", None)):
        for (mistake,), method in get_mistakes(PartitionMethod(), scope=scope).singles:
            yield _Misreading(mistake, method, target)


class PartitionCandidate(Struct, frozen=True, omit_defaults=True):
    tree: PartitionTree = field(name="plan")
    mistakes: tuple[str, ...] = ()


class PartitionData(Struct, frozen=True, omit_defaults=True):
    tree: PartitionTree = field(name="plan")
    candidates: tuple[PartitionCandidate, ...] = ()
    shaded: str = ""  # the leaf to name, in a question without candidates
    side: int = 10  # the default is that of sets which do not store it


def _draw_tree(rng: SeededRandom, leaf_names: Sequence[str]) -> PartitionTree:
    """Return a tree that uses both predictors, and usually alternates between them."""
    thresholds: tuple[list[int], list[int]] = [], []

    def draw_node(names: Sequence[str], region: Region, last_axis: int | None) -> PartitionTree:
        if len(names) == 1:
            return names[0]
        alternates = last_axis is not None and rng.randint(0, 4)
        axis = int(not last_axis) if alternates else rng.randint(0, 1)
        low, high = region.spans[axis]
        allowed = set(range(low + _MIN_REGION_WIDTH, high - _MIN_REGION_WIDTH + 1))
        for used in thresholds[axis]:
            allowed -= set(range(used - _MIN_THRESHOLD_GAP + 1, used + _MIN_THRESHOLD_GAP))
        if not allowed:
            raise Rejected("leaves")
        threshold, left_count = rng.choice(sorted(allowed)), rng.randint(1, len(names) - 1)
        thresholds[axis].append(threshold)
        below, above = region.split_at(axis, threshold)
        left = draw_node(names[:left_count], below, axis)
        return SplitNode(axis, threshold, left, draw_node(names[left_count:], above, axis))

    tree = draw_node(leaf_names, partition.make_square(_SIDE), None)
    if not all(thresholds):
        raise Rejected("leaves")
    return tree


def _draw_candidates(
    rng: SeededRandom, tree: PartitionTree, count: int
) -> list[PartitionCandidate]:
    """Return `tree` and `count - 1` distractors, shuffled.

    The first four are `tree` with every subset of two mistakes, and later ones add a third. If each
    distractor had one mistake, the key would be the candidate most similar to the others.
    """
    by_id = {item.mistake: item for item in rng.shuffle_items(_iter_misreadings(tree))}
    first, second, third = (by_id[mistake] for mistake in rng.shuffle_items(by_id)[:3])
    subsets = [subset for size in range(3) for subset in combinations((first, second), size)]
    with_third = [(*subset, third) for subset in subsets]
    subsets = [(), *rng.shuffle_items(subsets[1:]), *rng.shuffle_items(with_third)]
    candidates, partitions = [], set()
    for subset in subsets[:count]:
        candidate = tree
        for misreading in sorted(subset, key=lambda item: _MISTAKE_IDS.index(item.mistake)):
            candidate = misreading.apply_to(candidate)
        regions = tuple(compute_regions(candidate, _SIDE).values())
        if regions in partitions or any(region.min_side < _MIN_REGION_WIDTH for region in regions):
            raise Rejected("options")
        partitions.add(regions)
        candidates.append(PartitionCandidate(candidate, tuple(sorted(m.mistake for m in subset))))
    return rng.shuffle_items(candidates)


class PartitionOptions(Spec):
    ask: Annotated[Literal["partition", "tree", "leaf"], CaseInsensitive] = Field(
        "partition", description="Pick the partition, pick the tree, or name a region's leaf."
    )
    leaves: Annotated[IntegerRange, require_between(3, 6)] = Span(4, 5)
    axes: LabelList = Field(("X1", "X2"), description="The names of the two predictors.")

    @field_validator("partial_credit")
    @classmethod
    def _rename_mistakes(cls, credit: dict[str, float]) -> dict[str, float]:
        return {_RENAMED_MISTAKES.get(name, name): share for name, share in credit.items()}


class Partition(Kind[PartitionOptions, PartitionData]):
    Options = PartitionOptions
    Data = PartitionData
    catalog_sections = ("partition", "trees")
    max_attempts = 3000
    space = 0

    def faults(self) -> Iterator[Fault]:
        if len(self.spec.axes) != 2:
            yield Fault(("axes",), "Give two names: the horizontal axis, then the vertical.")
        if any(len(name) > _MAX_AXIS_NAME_LENGTH for name in self.spec.axes):
            yield Fault(("axes",), f"A name may have {_MAX_AXIS_NAME_LENGTH} characters at most.")

    def list_mistakes(self) -> Sequence[str]:
        return _MISTAKE_IDS

    def draw(self, rng: SeededRandom) -> PartitionData:
        leaf_count = rng.draw_size("leaves", *self.spec.leaves)
        names = rng.shuffle_items(f"R{index + 1}" for index in range(leaf_count))
        tree = _draw_tree(rng, names)
        if self.spec.ask == "leaf":
            return PartitionData(tree, shaded=rng.choice(names), side=_SIDE)
        candidates = _draw_candidates(rng, tree, self.spec.options)
        return PartitionData(tree, tuple(candidates), side=_SIDE)

    def can_have_zero_key(self, data: PartitionData) -> bool:
        return False

    def get_fingerprint(self, data: PartitionData) -> Hashable:
        regions = compute_regions(data.tree, data.side).values()
        return "partition", repr(sorted([region.spans for region in regions]))

    def _list_answers(self, data: PartitionData) -> tuple[str, ...]:
        """Return the names of the leaves, or of the candidates if there are any."""
        if data.shaded:
            return tuple(compute_regions(data.tree, data.side))
        key = f"partition.caption.{self.spec.ask}"
        return tuple(render_plain(self.say(key, n=n + 1)) for n in range(len(data.candidates)))

    def _get_key(self, data: PartitionData) -> str:
        correct = PartitionCandidate(data.tree)
        return data.shaded or self._list_answers(data)[data.candidates.index(correct)]

    def parts(self, data: PartitionData) -> Sequence[Part]:
        names, key = self._list_answers(data), self._get_key(data)
        return [self.part(self.spec.ask, "names", names=names, accepted=((key,),))]

    def question(self, data: PartitionData) -> Sequence[Block]:
        plane, ask = Plane(self.spec.axes, data.side, self.say), self.spec.ask
        introduction = self.say(f"partition.intro.{ask}", **self.get_slot_values(data))
        if ask == "leaf":
            picture = plane.draw_partition(data.tree, shaded=data.shaded)
            panels = [plane.draw_tree(data.tree), picture]
            captions = [self.say(f"partition.caption.{key}") for key in ("the-tree", "its-own")]
            return [introduction, *build_gallery(panels, list(map(render_plain, captions)))]
        if ask == "partition":
            picture = plane.draw_tree(data.tree)
            panels = [plane.draw_partition(c.tree, SMALL_PLOT_SIZE) for c in data.candidates]
        else:
            picture = plane.draw_partition(data.tree)
            panels = [plane.draw_tree(candidate.tree) for candidate in data.candidates]
        return [introduction, picture, *build_gallery(panels, self._list_answers(data))]

    def get_slot_values(self, data: PartitionData) -> Mapping[str, Inline]:
        return {"across": self.spec.axes[0], "up": self.spec.axes[1], "side": data.side}

    def prompt(self, data: PartitionData, part: Part) -> Inline:
        return self.say(f"partition.ask.{part.quantity}")

    def get_instruction(self, data: PartitionData, part: Part) -> Inline:
        if part.options:
            return super().get_instruction(data, part)
        return self.say(f"partition.how.{'label' if data.shaded else 'number'}")

    def _build_error_table(self, data: PartitionData) -> Table:
        """Return a table with a point that each distractor assigns to the wrong leaf."""
        rows = []
        for name, candidate in zip(self._list_answers(data), data.candidates, strict=True):
            if candidate.mistakes:
                point = partition.find_disagreement(data.tree, candidate.tree, data.side)
                leaves = find_leaf(candidate.tree, point), find_leaf(data.tree, point)
                rows.append((name, *(Num(format_trimmed(value)) for value in point), *leaves))
        first, *last = (self.say(f"partition.columns.{key}") for key in ("rival", "gives", "right"))
        return Table([first, *self.spec.axes, *last], rows)

    def solution(self, data: PartitionData, parts: Sequence[Part]) -> Sequence[Step]:
        catalog, plane, ask = self.say, Plane(self.spec.axes, data.side, self.say), self.spec.ask
        lines = [catalog("partition.steps.read-lines")] if ask == "tree" else []
        lines += [
            catalog(
                f"partition.steps.{'root' if node is data.tree else 'node'}",
                rule=plane.describe_split(node),
                line=catalog(f"partition.steps.{'horizontal' if node.axis else 'vertical'}"),
                where=plane.describe_region(region),
            )
            for node, region in _walk_splits(data.tree, data.side)
        ]
        regions = compute_regions(data.tree, data.side)
        limits = {name: plane.describe_region(region) for name, region in regions.items()}
        header = [catalog("partition.columns.leaf"), catalog("partition.columns.region")]
        key, key_limits = self._get_key(data), limits.get(data.shaded, "")
        conclusion = catalog(f"partition.steps.answer.{ask}", key=key, where=key_limits)
        proof = plane.draw_partition(data.tree) if data.shaded else self._build_error_table(data)
        return [
            Step(catalog("partition.steps.cut"), [*lines, Table(header, list(limits.items()))]),
            Step(catalog("partition.steps.match"), [conclusion, proof]),
        ]

    def _list_candidates(self, data: PartitionData) -> list[tuple[tuple[str, ...], str]]:
        """Return each candidate's mistake ids and its name."""
        return [
            (tuple(_RENAMED_MISTAKES.get(m, m) for m in candidate.mistakes), name)
            for candidate, name in zip(data.candidates, self._list_answers(data), strict=False)
        ]

    def slips(self, data: PartitionData, part: Part) -> Iterable[Slip]:
        if not data.shaded:
            return [
                Slip(ids, (name,)) for ids, name in self._list_candidates(data) if len(ids) == 1
            ]
        x, y = (sum(span) / 2 for span in compute_regions(data.tree, data.side)[data.shaded].spans)
        slips = [
            Slip((misreading.mistake,), (find_leaf(misreading.apply_to(data.tree), (x, y)),))
            for misreading in _iter_misreadings(data.tree)
            if not misreading.method.before_parent
        ]
        return [slip for slip in slips if slip.answer != (data.shaded,)]

    def get_paired_slips(self, data: PartitionData, part: Part) -> Iterable[Slip]:
        return [Slip(ids, (name,)) for ids, name in self._list_candidates(data) if len(ids) == 2]

    def get_choices(self, data: PartitionData, part: Part) -> Sequence[Choice]:
        """Return every candidate. One with three mistakes is not attributed to them."""
        return [
            Choice(str(index), name, not ids, "+".join(ids) if 0 < len(ids) < 3 else None)
            for index, (ids, name) in enumerate(self._list_candidates(data))
        ]

    def has_fixed_choice_order(self, part: Part) -> bool:
        return True
