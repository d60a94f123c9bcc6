"""The kind `regression-split`: the best threshold of one split, its RSS, and its prediction."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from statistics import median
from typing import Literal, NamedTuple

from msgspec.structs import replace

from quizgen.kinds.cart import regression_data, regression_steps
from quizgen.kinds.cart.base import CartKind, format_terminating, to_json_number, to_rational
from quizgen.kinds.cart.regression_data import (
    NodeResponses,
    RegressionData,
    RegressionOptions,
    SplitResponses,
    find_rules,
    list_rules,
    split_responses,
)
from quizgen.kinds.kind import Bounds, Choice, Fault, Rejected, Slip
from quizgen.kinds.mistakes import Mistake, MistakeSet, get_mistakes, register_mistakes
from quizgen.maths.dataset import ThresholdRule
from quizgen.maths.exact import find_maxima, find_minima
from quizgen.maths.rounding import format_fixed
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Step, Table, Text
from quizgen.model.rules import AnswerValue, Within
from quizgen.model.stored import Part, make_numeric_value
from quizgen.text.printer import render_plain
lazy from quizgen.kinds.tables.threshold import describe_open_interval, get_threshold_interval

_STORIES = "regression.stories"


class RegressionMethod(NamedTuple):
    """How a split is scored and a response is predicted. The defaults are correct."""

    report: str = "rss"  # or reduction, parent, imbalance
    loss: Literal["squares", "absolute", "variance", "sample-variance"] = "squares"
    weights: Literal["none", "size", "left", "right"] = "none"
    per_row: bool = False
    maximize: bool = False
    predict_from: Literal["leaf", "sibling", "parent"] = "leaf"
    use_median: bool = False
    round_means: int | None = None  # decimal places
    round_nodes: int | None = None

    def compute_node_loss(self, node: NodeResponses) -> Fraction:
        size, centre, loss = len(node.scaled), node.mean, node.rss
        if self.round_means is not None:
            centre = Fraction(format_fixed(node.mean, self.round_means))
            loss += size * (node.mean - centre) ** 2
        if self.loss == "absolute":
            loss = node.sum_absolute_residuals(centre)
        elif self.loss != "squares":
            loss /= size if self.loss == "variance" else max(size - 1, 1)
        return loss if self.round_nodes is None else Fraction(format_fixed(loss, self.round_nodes))

    def compute_score(self, split: SplitResponses) -> Fraction:
        left, right, parent, _ = split
        if self.report == "imbalance":
            return Fraction(abs(len(left.scaled) - len(right.scaled)))
        if self.weights == "none":
            score = self.compute_node_loss(left) + self.compute_node_loss(right)
        elif self.weights == "size":
            first, second = (self.compute_node_loss(n) * len(n.scaled) for n in (left, right))
            score = (first + second) / len(parent.scaled)
        else:
            score = self.compute_node_loss(left if self.weights == "left" else right)
        if self.report != "rss":
            parent_loss = self.compute_node_loss(parent)
            score = parent_loss if self.report == "parent" else parent_loss - score
        return score / len(parent.scaled) if self.per_row else score

    def predict_response(self, split: SplitResponses, goes_left: bool) -> Fraction:
        leaf, sibling = (split.left, split.right) if goes_left else (split.right, split.left)
        node = {"leaf": leaf, "sibling": sibling, "parent": split.parent}[self.predict_from]
        return median(node.values) if self.use_median else node.mean


_SUMS = {"ref": ("rss", "reduction")}
_SCORES = {"ref": ("rss", "reduction", "best")}
_BEST = {"ref": ("best",)}
_PREDICTION = {"ref": ("prediction",)}

REGRESSION_MISTAKES = register_mistakes(
    RegressionMethod,
    Mistake("variances-summed", {"loss": "variance"}, _SCORES),
    Mistake("rss-as-reduction", {"report": "rss"}, _SUMS),
    Mistake("weighted-rss", {"weights": "size"}, _SCORES),
    Mistake("mse-as-rss", {"per_row": True}, _SUMS),
    Mistake("absolute-residuals", {"loss": "absolute"}, _SCORES),
    Mistake("parent-rss", {"report": "parent"}, _SUMS),
    Mistake("reduction-as-rss", {"report": "reduction"}, _SUMS),
    Mistake("variances-summed", {"loss": "sample-variance"}, _SCORES),
    Mistake("one-child", {"weights": "left"}, _SUMS),
    Mistake("one-child", {"weights": "right"}, _SUMS),
    Mistake("highest-rss", {"maximize": True}, _BEST),
    Mistake("equal-halves", {"report": "imbalance"}, _BEST),
    Mistake("other-leaf", {"predict_from": "sibling"}, _PREDICTION),
    Mistake("overall-mean", {"predict_from": "parent"}, _PREDICTION),
    Mistake("median-as-mean", {"use_median": True}, _PREDICTION),
    *(Mistake("early-rounding", {"round_means": places}, _SUMS) for places in (1, 2)),
    *(Mistake("early-rounding", {"round_nodes": places}, _SUMS) for places in (1, 2)),
)


def _get_split(data: RegressionData) -> SplitResponses:
    """Return the split that the question gives, or else the first of the best ones."""
    return split_responses(data.columns, find_rules(data)[0])


def _is_case_left(data: RegressionData, rule: ThresholdRule) -> bool:
    return data.case[rule.attribute] < rule.high


def _predict_case(data: RegressionData, rule: ThresholdRule, method: RegressionMethod) -> Fraction:
    return method.predict_response(split_responses(data.columns, rule), _is_case_left(data, rule))


@lru_cache(maxsize=256)
def _list_wrong_rules(data: RegressionData) -> list[tuple[str, ThresholdRule]]:
    """Return each mistake with a rule that it chooses and that is not a best one."""
    splits = {rule: split_responses(data.columns, rule) for rule in list_rules(data.columns)}
    best, wrong_rules = find_rules(data), []
    for (mistake,), method in get_mistakes(RegressionMethod(), ref="best").singles:
        scores = {rule: method.compute_score(split) for rule, split in splits.items()}
        chosen = (find_maxima if method.maximize else find_minima)(scores, scores.__getitem__)
        wrong_rules += [(mistake, rule) for rule in chosen if rule not in best]
    return wrong_rules


class RegressionSplit(CartKind[RegressionOptions, RegressionData, RegressionMethod]):
    Options = RegressionOptions
    Data = RegressionData
    catalog_sections = ("regression",)
    registered_mistakes = REGRESSION_MISTAKES
    max_attempts = 600

    @property
    def is_fixed(self) -> bool:
        return self.spec.data is not None

    def validate_options(self) -> Iterator[Fault]:
        return regression_data.validate_regression_options(self.spec)

    def select_mistakes(self, ref: str) -> MistakeSet[RegressionMethod]:
        return get_mistakes(RegressionMethod("reduction" if ref == "reduction" else "rss"), ref=ref)

    def compute_value(self, data: RegressionData, ref: str, method: RegressionMethod) -> Fraction:
        if ref == "prediction":
            return _predict_case(data, find_rules(data)[0], method)
        return method.compute_score(_get_split(data))

    def draw(self, rng: SeededRandom) -> RegressionData:
        spec = self.spec
        if spec.data:
            columns = tuple(tuple(map(to_json_number, cells)) for cells in spec.data.values())
            data, rng = RegressionData(columns, threshold=spec.threshold), SeededRandom(spec.id)
        else:
            is_custom = spec.setting or spec.columns or spec.x or spec.y
            story = "" if is_custom else rng.choice(self.say.list_children(_STORIES))
            data = RegressionData(regression_data.draw_columns(rng, spec), story)
            if "best" not in spec.ask:  # give a split that leaves two rows or more on each side
                by_predictor = groupby(list_rules(data.columns), lambda rule: rule.attribute)
                rule = rng.choice([r for _, rules in by_predictor for r in list(rules)[1:-1]])
                data = replace(data, predictor=rule.attribute, threshold=float(rule.threshold))
        if "prediction" in spec.ask:
            data = replace(data, case=regression_data.draw_case(rng, data))
        return data

    def screen(self, data: RegressionData) -> None:
        spec, rules = self.spec, find_rules(data)
        if data.case and len({_predict_case(data, r, RegressionMethod()) for r in rules}) > 1:
            raise Rejected("splits that tie must make the same prediction")
        if self.is_fixed:
            return
        if (len(rules) > 1) != spec.ties:
            raise Rejected(f"ties: {str(spec.ties).lower()}")
        split = _get_split(data)
        if not 0 < split.rss <= split.parent.rss * 3 / 4:
            raise Rejected("the split must remove a quarter of the RSS, but not all", soft=True)
        has_options = spec.style == "choice" and data.threshold is None
        if has_options and len(list_rules(data.columns)) - len(rules) + 1 < spec.options:
            raise Rejected("there must be enough rows for the options", soft=True)

    def get_fingerprint(self, data: RegressionData) -> Hashable:
        return "regression", tuple(sorted(zip(*data.columns, strict=True)))

    def parts(self, data: RegressionData) -> Sequence[Part]:
        ask, parts = self.spec.ask, []
        prerequisites: tuple[str, ...] = ()
        if "best" in ask and len(data.columns) > 2:
            parts.append(self.part("split", "choice", ref="best"))
        elif "best" in ask:
            rules, prerequisites = find_rules(data), ("best",)
            threshold = Fraction(rules[0].threshold)
            places = len(format_terminating(threshold).partition(".")[2]) or 1
            intervals = tuple((float(rule.low), float(rule.high)) for rule in rules)
            key = {"intervals": intervals, "answer": make_numeric_value(threshold, places)}
            parts.append(self.part("threshold", "interval", ref="best", places=places, **key))
        for ref in filter(ask.__contains__, ("rss", "reduction", "prediction")):
            after = ("rss",) if ref == "reduction" and "rss" in ask else prerequisites
            parts.append(self.number(ref, self.compute_key(data, ref), ref=ref, after=after))
        return parts

    def _get_column_names(self, data: RegressionData) -> list[str]:
        if custom_names := self.spec.data or self.spec.columns:
            return list(custom_names)
        names = [*(f"x{number}" for number in range(1, len(data.columns))), "y"]
        if data.story:
            return [render_plain(self.say(f"{_STORIES}.{data.story}.{name}")) for name in names]
        return ["x", "y"] if len(names) == 2 else names

    def _describe_rule(self, data: RegressionData, rule: ThresholdRule, side: str = "left") -> Text:
        value = Fraction(rule.threshold) if data.threshold is None else to_rational(data.threshold)
        name = self._get_column_names(data)[rule.attribute]
        return self.say(f"regression.rule.{side}", name=name, threshold=format_terminating(value))

    def question(self, data: RegressionData) -> Sequence[Block]:
        catalog, names = self.say, self._get_column_names(data)
        key = f"{_STORIES}.{data.story}.setting" if data.story else "regression.setting"
        custom_setting = self.spec.setting and Text(self.spec.setting, self.get_slot_values(data))
        setting = custom_setting or catalog(key)
        columns = [map(format_terminating, map(to_rational, cells)) for cells in data.columns]
        model = catalog("regression.model", response=names[-1], predictors=catalog.join(names[:-1]))
        if data.threshold is not None:
            rule = self._describe_rule(data, find_rules(data)[0])
            model = catalog("regression.given", model=model, rule=rule)
        return [setting, Table(names, list(zip(*columns, strict=True)), row_headers=False), model]

    def get_slot_values(self, data: RegressionData) -> Mapping[str, Inline]:
        *predictors, response = self._get_column_names(data)
        row_count = len(data.columns[0])
        return {"predictors": self.say.join(predictors), "response": response, "rows": row_count}

    def prompt(self, data: RegressionData, part: Part) -> Inline:
        names = self._get_column_names(data)
        values = [
            self.say("regression.rule.equal", name=name, value=format_terminating(value))
            for name, value in zip(names, map(to_rational, data.case), strict=False)
        ]
        key = "split" if part.ref == "best" and part.type == "choice" else part.quantity
        case = self.say.join(values)
        return self.say(f"regression.ask.{key}", name=names[0], response=names[-1], case=case)

    def answer(self, data: RegressionData, part: Part) -> Inline:
        texts = []
        for ends in part.intervals:
            low, high = (format_terminating(to_rational(end)) for end in ends)
            text = describe_open_interval(self.get_interval(data, part, *ends), self.say)
            texts.append(text or self.say("regression.between", low=low, high=high))
        return self.say.join(texts, "or") if texts else super().answer(data, part)

    def solution(self, data: RegressionData, parts: Sequence[Part]) -> Sequence[Step]:
        catalog, parts_by_ref, steps = self.say, {part.ref: part for part in parts}, []
        rule, split = find_rules(data)[0], _get_split(data)
        leaves = {"left": split.left, "right": split.right}
        if "best" in parts_by_ref:
            candidates = [
                (self._describe_rule(data, candidate), split_responses(data.columns, candidate))
                for candidate in list_rules(data.columns)
            ]
            steps.append(regression_steps.build_search_step(candidates, catalog))
        if parts_by_ref.keys() != {"prediction"}:
            for side, leaf in leaves.items():
                title = catalog("regression.steps.leaf", rule=self._describe_rule(data, rule, side))
                steps.append(Step(title, regression_steps.describe_node(leaf, catalog)))
            steps.append(regression_steps.build_total_step(split, parts_by_ref.get("rss"), catalog))
        if part := parts_by_ref.get("reduction"):
            steps += regression_steps.build_reduction_steps(split, part, catalog)
        if part := parts_by_ref.get("prediction"):
            name = self._get_column_names(data)[rule.attribute]
            value = format_terminating(to_rational(data.case[rule.attribute]))
            side = "left" if _is_case_left(data, rule) else "right"
            text = self._describe_rule(data, rule, side)
            line = catalog("regression.steps.lands", name=name, value=value, rule=text)
            steps.append(regression_steps.build_prediction_step(line, leaves[side], part, catalog))
        return steps

    def slips(self, data: RegressionData, part: Part) -> Iterable[Slip]:
        if part.intervals:
            return (Slip((m,), float(rule.threshold)) for m, rule in _list_wrong_rules(data))
        return super().slips(data, part)

    def get_choices(self, data: RegressionData, part: Part) -> Sequence[Choice]:
        """Return one best split, then those that mistakes give, then the others by RSS."""
        if part.ref != "best":
            return ()
        best, rules = find_rules(data), list_rules(data.columns)
        mistakes = {best[0]: None, **self.map_distractors(_list_wrong_rules(data))}
        for rule in sorted(rules, key=lambda rule: split_responses(data.columns, rule).rss):
            if rule not in best:
                mistakes.setdefault(rule, None)
        return [
            Choice(str(rules.index(rule)), self._describe_rule(data, rule), rule in best, mistake)
            for rule, mistake in mistakes.items()
        ]

    def bounds(self, data: RegressionData, part: Part) -> Bounds:
        if part.ref in ("best", "prediction"):
            index, key = (0, "empty") if part.ref == "best" else (-1, "outside")
            feedback = self.say(f"regression.impossible.{key}")
            return Bounds(min(data.columns[index]), max(data.columns[index]), feedback, feedback)
        too_low, too_high = (self.say(f"regression.impossible.{k}") for k in ("negative", "above"))
        return Bounds(0, float(_get_split(data).parent.rss), too_low, too_high)

    def get_interval(self, data: RegressionData, part: Part, low: float, high: float) -> Within:
        """The author's `prompt` replaces the built-in one if the threshold is the only part."""
        custom_prompt = self.spec.prompt if set(self.spec.ask) == {"best"} else None
        prompt = custom_prompt or self.say("regression.ask.threshold").source
        return get_threshold_interval(prompt, low, high)

    def get_breakpoints(self, data: RegressionData, part: Part) -> Iterable[float]:
        return (*data.columns[0], *data.case)

    def follow(self, data: RegressionData, part: Part, earlier: Sequence[float]) -> float | None:
        return float(_get_split(data).parent.rss) - earlier[0] if part.after == ("rss",) else None

    def get_follow_expression(self, data: RegressionData, part: Part) -> str:
        return f"{float(_get_split(data).parent.rss)} - {{0}}" if part.after == ("rss",) else ""

    def carry_selections(
        self, data: RegressionData, part: Part, earlier: Mapping[str, AnswerValue]
    ) -> Iterator[AnswerValue]:
        threshold, rules = earlier.get("best"), list_rules(data.columns)
        if threshold is None:
            return
        if isinstance(threshold, tuple):  # an option, whose id is the rule's index
            rules = [rules[int(threshold[0])]]
            threshold = float(rules[0].threshold)
        method = self.select_mistakes(part.ref).method
        for rule in rules:
            if not self.get_interval(data, part, rule.low, rule.high).contains(threshold):
                continue
            split = split_responses(data.columns, rule)
            if part.ref != "prediction":
                yield float(method.compute_score(split))
                continue
            # The case may lie inside this gap, so the threshold itself decides its side.
            above_case = self.get_interval(data, part, data.case[rule.attribute], math.inf)
            yield float(method.predict_response(split, above_case.contains(threshold)))
