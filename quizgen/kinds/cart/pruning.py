"""The kind `pruning`: the weakest link, its alpha, and the best subtree for a given alpha."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, NamedTuple, get_args

from msgspec.structs import replace

from quizgen.kinds.cart import pruning_data, pruning_steps
from quizgen.kinds.cart.base import CartKind, format_terminating, is_terminating, to_rational
from quizgen.kinds.cart.pruning_data import (
    PruningData,
    PruningNode,
    PruningOptions,
    build_cost_tree,
)
from quizgen.kinds.cart.pruning_steps import get_leaf_names
from quizgen.kinds.kind import Bounds, Choice, Fault, Rejected, Slip
from quizgen.kinds.mistakes import Mistake, MistakeSet, get_mistakes, register_mistakes
from quizgen.maths.exact import find_maxima, find_minima
from quizgen.maths.pruning import Subtree, iter_pruning_stages
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Picture, Step, Text
from quizgen.model.rules import AnswerValue
from quizgen.model.stored import Part
from quizgen.text.catalog import join_inlines
from quizgen.text.printer import render_plain

type _Names = tuple[str, ...]
_NAME_PARTS = ("link", "subtree")  # the other parts are numbers


class PruningMethod(NamedTuple):
    """How links and subtrees are compared. The defaults are correct for the first stage."""

    scale: pruning_data.CostScale
    stage: int = 0
    recompute: bool = True
    divisor: Literal["leaves-saved", "leaves", "none"] = "leaves-saved"
    candidates: Literal["all", "lowest-nodes", "whole-tree"] = "all"
    size: Literal["leaves", "splits", "nodes", "none", "one"] = "leaves"
    select: Callable[..., list[Subtree]] = find_minima

    def compute_strength(self, node: Subtree) -> Fraction:
        if self.divisor == "leaves-saved":
            return node.link_strength
        return node.cost_increase / (node.leaf_count if self.divisor == "leaves" else 1)

    def find_links(self, data: PruningData) -> list[Subtree]:
        """Return the nodes that collapse at `stage`, or at the first if it is the only one."""
        tree = build_cost_tree(data.tree, data.cases, self.scale)
        nodes = tree.list_internal_nodes()
        remaining = self.stage and next(iter_pruning_stages(tree)).after.list_internal_nodes()
        if remaining:
            names = {node.name for node in remaining}
            nodes = remaining if self.recompute else [node for node in nodes if node.name in names]
        if self.candidates == "lowest-nodes":
            min_leaf_count = min(node.leaf_count for node in nodes)
            nodes = [node for node in nodes if node.leaf_count == min_leaf_count]
        return self.select(nodes, self.compute_strength)

    def compute_score(self, tree: Subtree, alpha: Fraction) -> Fraction:
        n = tree.leaf_count
        sizes = {"leaves": n, "splits": n - 1, "nodes": 2 * n - 1, "none": 0, "one": 1}
        return tree.leaf_cost + alpha * sizes[self.size]

    def find_subtrees(self, data: PruningData) -> list[Subtree]:
        """Return the subtrees that tie for the best score at `data.alpha`, smallest first."""
        tree, alpha = build_cost_tree(data.tree, data.cases, self.scale), _get_alpha(data)
        subtrees = [tree] if self.candidates == "whole-tree" else tree.subtrees
        best = self.select(subtrees, lambda subtree: self.compute_score(subtree, alpha))
        return sorted(best, key=lambda subtree: subtree.leaf_count)

    def find_names(self, data: PruningData, ref: str) -> list[_Names]:
        """Return the tied answers to the part `ref`: weakest links, or best subtrees' leaves."""
        if ref == "link":
            return [(node.name,) for node in self.find_links(data)]
        return list(map(get_leaf_names, self.find_subtrees(data)))


_LINKS = {"ref": ("link", "alpha", "next-alpha")}
_SUBTREES = {"ref": ("subtree", "score")}
_SCORE = {"ref": ("score",)}
_NEXT_ALPHA = {"ref": ("next-alpha",)}

PRUNING_MISTAKES = register_mistakes(
    PruningMethod,
    Mistake("not-recomputed", {"recompute": False}, _NEXT_ALPHA),
    Mistake("no-leaf-division", {"divisor": "none"}, _LINKS),
    Mistake("divided-by-leaves", {"divisor": "leaves"}, _LINKS),
    Mistake("counted-splits", {"size": "splits"}, _SCORE),
    Mistake("no-penalty", {"size": "none"}, _SUBTREES),
    Mistake("counted-nodes", {"size": "nodes"}, _SUBTREES),
    Mistake("total-for-mean", {"scale": "total"}),
    Mistake("mean-for-total", {"scale": "mean"}, {"cost": ("errors",)}),
    Mistake("own-size-rate", {"scale": "node-mean"}, {"cost": ("error-rate",)}),
    Mistake("lowest-nodes-only", {"candidates": "lowest-nodes"}, _LINKS),
    Mistake("strongest-link", {"select": find_maxima}, _LINKS),
    Mistake("first-alpha", {"stage": 0}, _NEXT_ALPHA),
    Mistake("unpruned-score", {"candidates": "whole-tree"}, _SCORE),
    Mistake("highest-score", {"select": find_maxima}, _SUBTREES),
    Mistake("penalty-once", {"size": "one"}, _SCORE),
)


def _get_alpha(data: PruningData) -> Fraction:
    return to_rational(data.alpha or 0)


class Pruning(CartKind[PruningOptions, PruningData, PruningMethod]):
    Options = PruningOptions
    Data = PruningData
    catalog_sections = ("pruning", "trees")
    registered_mistakes = PRUNING_MISTAKES
    max_attempts = 1000

    @property
    def is_fixed(self) -> bool:
        return self.spec.tree is not None

    @property
    def _method(self) -> PruningMethod:
        return PruningMethod(self.spec.scale)

    def _get_tree(self, data: PruningData) -> Subtree:
        return build_cost_tree(data.tree, data.cases, self.spec.scale)

    def validate_options(self) -> Iterator[Fault]:
        return pruning_data.validate_pruning_options(self.spec)

    def select_mistakes(self, ref: str) -> MistakeSet[PruningMethod]:
        method = PruningMethod(self.spec.scale, stage=int(ref == "next-alpha"))
        return get_mistakes(method, ref=ref, cost=self.spec.cost)

    def compute_value(self, data: PruningData, ref: str, method: PruningMethod) -> Fraction:
        if ref == "score":
            return method.compute_score(method.find_subtrees(data)[0], _get_alpha(data))
        return method.compute_strength(method.find_links(data)[0])

    def _list_answers(self, data: PruningData, ref: str) -> list[_Names]:
        """Return every possible answer to the part `ref`: a link, or a subtree's leaves."""
        if ref == "link":
            return [(node.name,) for node in self._get_tree(data).list_internal_nodes()]
        return list(map(get_leaf_names, self._get_tree(data).subtrees))

    def draw(self, rng: SeededRandom) -> PruningData:
        spec = self.spec
        if spec.tree:
            tree, rng = pruning_data.build_tree(spec.tree), SeededRandom(spec.id)
            case_count = spec.cases or sum(tree.counts) or 1
        else:
            leaf_count = rng.draw_size("leaves", *spec.leaves)
            case_count = spec.cases or rng.choice((50, 100, 200))
            if spec.is_regression:
                tree = pruning_data.draw_regression_tree(rng, leaf_count)
            else:
                tree = pruning_data.draw_classification_tree(rng, leaf_count, case_count)
        data = PruningData(tree, case_count, spec.alpha)
        if spec.alpha is None and spec.needs_alpha:
            return replace(data, alpha=float(self._draw_alpha(rng, self._get_tree(data))))
        return data

    def _draw_alpha(self, rng: SeededRandom, tree: Subtree) -> Fraction:
        alphas = sorted({stage.alpha for stage in iter_pruning_stages(tree)} - {0})
        if not alphas:
            raise Rejected("some split of the tree must lower its cost")
        tie = alphas[rng.randint(0, len(alphas) - 1)]
        if self.spec.ties and is_terminating(tie):
            return tie
        # An interval between two stages is twice as likely as one before or after all stages.
        ends = [alphas[0] / 2, *alphas, alphas[-1] * 3 / 2]
        index = rng.choice([*range(len(ends) - 1), *range(1, len(ends) - 2)])
        return pruning_data.draw_round_decimal(rng, ends[index], ends[index + 1])

    def screen(self, data: PruningData) -> None:
        spec, first_stage = self.spec, next(iter_pruning_stages(self._get_tree(data)))
        if "next-alpha" in spec.ask and first_stage.is_last:
            raise Rejected("next-alpha needs a tree that is pruned in two steps or more")
        if self.is_fixed:
            return
        has_tie = len(first_stage.weakest) > 1
        if data.alpha is not None:  # `ties` then asks for tied subtrees
            has_tie = len(self._method.find_subtrees(data)) > 1 or (has_tie and not spec.ties)
        if has_tie != spec.ties:
            raise Rejected(f"ties: {str(spec.ties).lower()}")
        if first_stage.is_last:
            raise Rejected("the weakest link must not be the root", soft=True)
        choice_refs = [ref for ref in _NAME_PARTS if ref in spec.ask and spec.style == "choice"]
        if any(len(self._list_answers(data, ref)) < spec.options for ref in choice_refs):
            raise Rejected("the tree must be large enough for the options", soft=True)

    def get_fingerprint(self, data: PruningData) -> Hashable:
        def normalize_node(node: PruningNode) -> tuple[Any, ...]:
            return sorted(node.counts), node.rss, sorted(map(normalize_node, node.children))

        return "pruning", repr(normalize_node(data.tree))

    def parts(self, data: PruningData) -> Sequence[Part]:
        parts, names = [], tuple(pruning_data.label_nodes(data.tree))
        for ref in filter(self.spec.ask.__contains__, get_args(pruning_data.PruningPart)):
            if ref in _NAME_PARTS:
                accepted = tuple(self._method.find_names(data, ref))
                parts.append(self.part(ref, "names", ref=ref, names=names, accepted=accepted))
            else:
                parts.append(self.number(ref, self.compute_key(data, ref), ref=ref))
        return parts

    def _draw_picture(self, data: PruningData, subtree: Subtree) -> Picture:
        class_count = len(data.tree.counts)
        if class_count == 2:
            defaults = [self.say(f"pruning.classes.{key}") for key in ("first", "second")]
        else:
            defaults = [self.say("pruning.classes.numbered", n=n + 1) for n in range(class_count)]
        classes = self.spec.classes[:class_count] or list(map(render_plain, defaults))
        return pruning_steps.draw_pruning_tree(data.tree, subtree, classes, self.say)

    def question(self, data: PruningData) -> Sequence[Block]:
        spec = self.spec
        return [
            *([Text(spec.setting, self.get_slot_values(data))] if spec.setting else []),
            self.say(f"pruning.intro.{'regression' if spec.is_regression else 'classification'}"),
            self._draw_picture(data, self._get_tree(data)),
            self.say("pruning.rule", cost=self.say(f"pruning.cost.{spec.cost}", cases=data.cases)),
        ]

    def get_slot_values(self, data: PruningData) -> Mapping[str, Inline]:
        alpha = {} if data.alpha is None else {"alpha": format_terminating(_get_alpha(data))}
        return {"cases": data.cases, **alpha}

    def prompt(self, data: PruningData, part: Part) -> Inline:
        return self.say(f"pruning.ask.{part.ref}", **self.get_slot_values(data))

    def get_instruction(self, data: PruningData, part: Part) -> Inline:
        if part.type == "names":
            return self.say(f"pruning.how.{part.ref}")
        return super().get_instruction(data, part)

    def answer(self, data: PruningData, part: Part) -> Inline:
        if part.ref == "subtree" and len(part.accepted) > 1:
            return self.say.join([f"({', '.join(names)})" for names in part.accepted], "or")
        return super().answer(data, part)

    def solution(self, data: PruningData, parts: Sequence[Part]) -> Sequence[Step]:
        catalog, tree, steps = self.say, self._get_tree(data), []
        by_ref, places = {part.ref: part for part in parts}, parts[0].places
        if self.spec.cost != "rss":
            steps.append(pruning_steps.build_cost_step(data, tree, self.spec.cost, catalog))
        stage_count = 2 if "next-alpha" in by_ref else int("link" in by_ref or "alpha" in by_ref)
        for index, stage in enumerate(islice(iter_pruning_stages(tree), stage_count)):
            key, ref = ("second", "next-alpha") if index else ("first", "alpha")
            part = by_ref.get(ref)
            steps.append(pruning_steps.build_stage_step(stage, key, part, places, catalog))
        if data.alpha is not None:
            best, alpha = self._method.find_subtrees(data), _get_alpha(data)
            steps.append(pruning_steps.build_subtree_step(tree, best, alpha, by_ref, catalog))
            steps.append(Step("", [self._draw_picture(data, best[0])]))
        return steps

    def slips(self, data: PruningData, part: Part) -> Iterable[Slip]:
        if part.answer:
            return super().slips(data, part)
        return (
            Slip(ids, names)
            for ids, method in self.select_mistakes(part.ref).singles
            for names in method.find_names(data, part.ref)
            if names not in part.accepted
        )

    def get_choices(self, data: PruningData, part: Part) -> Sequence[Choice]:
        """Return the answers that mistakes give, then all other possible links or subtrees."""
        if part.answer:
            return ()
        pairs: list[tuple[str, Any]] = [(id, answer) for (id,), answer in self.slips(data, part)]
        mistakes = self.map_distractors(pairs)
        for names in self._list_answers(data, part.ref):
            mistakes.setdefault(names, None)
        root = (self._get_tree(data).name,)
        is_drawn_link = part.ref == "link" and not self.is_fixed
        if is_drawn_link and root not in part.accepted and len(mistakes) > 2:
            del mistakes[root]  # `screen` prevents the root from being the weakest link
        return [
            Choice(",".join(names), join_inlines(names, ", "), names in part.accepted, mistake)
            for names, mistake in mistakes.items()
        ]

    def bounds(self, data: PruningData, part: Part) -> Bounds:
        return Bounds(0, None, self.say("pruning.negative")) if part.answer else Bounds()

    def list_selections(self, data: PruningData, part: Part) -> Iterable[_Names]:
        return self._list_answers(data, part.ref)

    def carry_selections(
        self, data: PruningData, part: Part, earlier: Mapping[str, AnswerValue]
    ) -> Iterable[AnswerValue]:
        """A link must be an internal node, and a subtree must be one that pruning can leave."""
        tree, link, leaves = self._get_tree(data), earlier.get("link"), earlier.get("subtree")
        if part.ref == "score" and isinstance(leaves, tuple):
            subtrees = (t for t in tree.subtrees if set(get_leaf_names(t)) == set(leaves))
            return [float(subtree.compute_score(_get_alpha(data))) for subtree in subtrees]
        node = next((node for node in tree.list_internal_nodes() if (node.name,) == link), None)
        if node is None or link in self._method.find_names(data, "link"):
            return ()
        if part.ref == "next-alpha":
            stages = islice(iter_pruning_stages(tree.collapse_nodes([node.name])), 1)
            return [float(stage.alpha) for stage in stages]
        return [float(node.link_strength)] if part.ref == "alpha" else ()
