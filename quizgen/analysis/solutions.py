"""The exact values and the worked solution of a user's split or table."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quizgen.kinds.counts.quantities import SplitData
from quizgen.kinds.kind import Exercise
from quizgen.kinds.solutions import descriptions
from quizgen.kinds.solutions.scores import compute_node_impurity
from quizgen.kinds.solutions.tree_picture import build_diagram, format_outline
from quizgen.kinds.solutions.trees import TreeExplainer
from quizgen.maths import scoring
from quizgen.maths.dataset import Dataset, ThresholdRule
from quizgen.maths.impurity import (
    EXACT,
    Method,
    Split,
    compute_gain_breakdown,
    format_split,
    get_method,
)
from quizgen.maths.scoring import SplitScore
from quizgen.maths.trees import TreeNode, compute_depth, count_training_errors, list_leaves
from quizgen.model.blocks import Block, Inline, Picture, Step, Text
from quizgen.model.stored import NumericValue, Problem, make_numeric_value
from quizgen.model.views import Document
from quizgen.readers.table import LoadedTable
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain


@dataclass(frozen=True)
class SolvedSplit:
    """For a gain ratio, `gain` is the ratio and `split_information` its divisor."""

    parent: NumericValue
    children: list[NumericValue]
    weighted: NumericValue
    gain: NumericValue
    split_information: NumericValue | None
    document: Document = field(repr=False)
    files: list[Path] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        names = ("parent", "children", "weighted", "gain", "split_information")
        return {
            name: msgspec.to_builtins(value) for name in names if (value := getattr(self, name))
        }


def solve_split(split: Split, exercise: Exercise, problem: Problem) -> SolvedSplit:
    """`problem` asks for the split's gain, or for the impurity of a lone node."""
    spec, data, part = exercise.spec, SplitData(split, table=True), problem.parts[0]
    prompt = descriptions.build_paragraph(
        exercise.prompt(data, part), exercise.get_instruction(data, part)
    )
    title = exercise.say("counts.solved", split=format_split(split))
    document = Document(title, [*exercise.question(data), prompt], exercise.solution(data, [part]))
    exact = compute_gain_breakdown(split, get_method(spec.measure, spec.base), EXACT)
    convert = partial(make_numeric_value, places=spec.places)
    parent, weighted, gain = map(convert, (exact.parent, exact.weighted, exact.score))
    divisor = None if exact.divisor is None else convert(exact.divisor)
    children = list(map(convert, exact.children))
    return SolvedSplit(parent, children, weighted, gain, divisor, document)


_MAX_PRINTED_ROWS, _MAX_PRINTED_COLUMNS = 40, 12  # a larger table is not printed with its solution


class SolvedBranch(Struct, frozen=True, omit_defaults=True):
    """`counts` follows the order of the classes. A numeric target has a `mean` instead."""

    label: str
    rows: int
    impurity: NumericValue
    counts: tuple[int, ...] = ()
    mean: float | None = None


class SolvedAttribute(Struct, frozen=True, omit_defaults=True):
    """For a gain ratio, `gain` is the ratio of `information_gain` to `split_information`.

    `rows` excludes missing numeric values. `thresholds` holds `threshold` and any that tie with it.
    """

    name: str
    gain: NumericValue
    weighted: NumericValue
    rows: int
    branches: list[SolvedBranch]
    threshold: float | None = None
    thresholds: tuple[float, ...] = ()
    information_gain: NumericValue | None = None
    split_information: NumericValue | None = None


@dataclass(frozen=True)
class SolvedTable:
    """The solution of a table. Each value is computed on first access."""

    name: str
    table: LoadedTable = field(repr=False)
    method: Method
    places: int
    catalog: MessageCatalog = field(repr=False)
    two_way: bool = False
    tree: TreeNode | None = field(default=None, repr=False)
    files: list[Path] = field(default_factory=list)

    @property
    def dataset(self) -> Dataset:
        return self.table.dataset

    @property
    def rows(self) -> int:
        return len(self.dataset.rows)

    @property
    def target(self) -> str:
        return self.dataset.target.name

    @property
    def notes(self) -> list[str]:
        """Notes on how the file was read, and on why no split helps, if none does."""
        notes = (*self.table.notes, self._no_split_reason or self._zero_gain_note)
        return [render_plain(note) for note in notes if note]

    @cached_property
    def _scores(self) -> list[SplitScore]:
        if not self.dataset.attributes:
            return []
        return scoring.score_attributes(self.dataset, self.method, two_way=self.two_way)

    @cached_property
    def _explainer(self) -> TreeExplainer:
        return TreeExplainer(self.dataset, self.method, self.places, self.catalog)

    @cached_property
    def parent(self) -> NumericValue:
        root = (scoring.compute_tally(self.dataset, self.dataset.rows),)
        exact = scoring.compute_split_breakdown(root, self.method, EXACT)
        return make_numeric_value(exact.parent, self.places)

    @cached_property
    def attributes(self) -> list[SolvedAttribute]:
        return [self._solve_attribute(score) for score in self._scores]

    @cached_property
    def best(self) -> list[str]:
        """Every attribute that ties for the root. Empty if no split is possible or needed."""
        scores = (
            [] if self._no_split_reason else scoring.find_best_scores(self._scores, self.method)
        )
        return [self.dataset.attributes[score.attribute].name for score in scores]

    def _solve_attribute(self, score: SplitScore) -> SolvedAttribute:
        exact = scoring.compute_split_breakdown(score.split, self.method, EXACT)
        convert = partial(make_numeric_value, places=self.places)
        labels = descriptions.get_branch_labels(score.rule, self.catalog) if score.rule else [""]
        branches, is_regression = [], self.dataset.is_regression
        nodes = zip(labels, score.sizes, exact.children, score.split, strict=True)
        for label, size, child, tally in nodes:
            detail = {"mean": float(tally.mean)} if is_regression else {"counts": tally}
            branches.append(SolvedBranch(render_plain(label), size, convert(child), **detail))
        thresholds = tuple(float(rule.threshold) for rule in score.threshold_rules)
        return SolvedAttribute(
            self.dataset.names[score.attribute],
            convert(exact.score),
            convert(exact.weighted),
            sum(score.sizes),
            branches,
            thresholds[0] if thresholds else None,
            thresholds,
            None if exact.divisor is None else convert(exact.gain),
            None if exact.divisor is None else convert(exact.divisor),
        )

    @cached_property
    def _no_split_reason(self) -> Text | None:
        """The message for a table that is pure or has no attribute that varies, or None."""
        if not compute_node_impurity(self.dataset, self.dataset.rows, self.method):
            value = self.dataset.target.cells[0]
            text = descriptions.format_number(value) if isinstance(value, float) else str(value)
            return self.catalog("solve.nothing.pure", target=self.target, value=text)
        if not any(score.rule for score in self._scores):
            return self.catalog(f"solve.nothing.{'alike' if self._scores else 'no-attributes'}")
        return None

    @cached_property
    def _zero_gain_note(self) -> Text | None:
        """The message for a table in which every split has zero gain, or None."""
        best_score = max(self._scores, key=lambda score: score.gain)
        if scoring.compute_split_breakdown(best_score.split, self.method, EXACT).gain:
            return None
        return self.catalog("solve.nothing.level", gain=self._explainer.score_name)

    def _serialize_node(self, node: TreeNode, label: Inline = "") -> dict[str, Any]:
        dataset = self.dataset
        fields: dict[str, Any] = {"branch": render_plain(label)} if label else {}
        fields["rows"] = len(node.rows)
        if dataset.is_regression:
            fields["prediction"] = float(dataset.compute_moments(node.rows).mean)
        else:
            fields |= {"counts": list(node.counts), "prediction": dataset.classes[node.majority]}
        if node.rule:
            fields["attribute"] = dataset.attributes[node.rule.attribute].name
            if isinstance(node.rule, ThresholdRule):
                fields["threshold"] = float(node.rule.threshold)
            labels = descriptions.get_branch_labels(node.rule, self.catalog)
            fields["children"] = list(map(self._serialize_node, node.children, labels, strict=True))
        return fields

    def as_json(self) -> dict[str, Any]:
        names = ("rows", "target", "parent", "attributes", "best", "notes")
        fields = {name: msgspec.to_builtins(getattr(self, name)) for name in names}
        fields["impurity"] = render_plain(self._explainer.impurity_name)
        if not self.dataset.is_regression:
            fields["classes"] = list(self.dataset.classes)
        if tree := self.tree:
            fields |= {"leaves": len(list_leaves(tree)), "depth": compute_depth(tree)}
            if not self.dataset.is_regression:
                fields["training_errors"] = count_training_errors(tree)
            fields["tree"] = self._serialize_node(tree)
        return fields

    @cached_property
    def document(self) -> Document:
        dataset, method, catalog = self.dataset, self.method, self.catalog
        explainer, rows = self._explainer, catalog.count("trees.row-count", self.rows)
        attributes = catalog.count("solve.attributes", len(dataset.attributes))
        gain_name = explainer.score_name
        opening = [catalog("solve.size", rows=rows, attributes=attributes, gain=gain_name)]
        if method.formula in ("entropy", "deviance"):
            opening.append(catalog(f"solve.base.{method.base}"))
        blocks: list[Block] = [descriptions.build_paragraph(*opening), *self.table.notes]
        if self.rows <= _MAX_PRINTED_ROWS and len(dataset.attributes) < _MAX_PRINTED_COLUMNS:
            blocks.append(descriptions.build_data_table(dataset, catalog))
        if self._no_split_reason:
            ending = Step(catalog("solve.nothing.step"), [self._no_split_reason])
            steps = [explainer.build_parent_step(), ending]
        elif self.tree:
            steps = explainer.build_tree_steps(self.tree, two_way=self.two_way)
        else:
            steps = explainer.build_root_steps(self._scores)
        if not self._no_split_reason and self._zero_gain_note:
            steps.append(Step(catalog("solve.nothing.level-step"), [self._zero_gain_note]))
        return Document(catalog("solve.title", name=self.name), blocks, steps)

    @property
    def terminal_document(self) -> Document:
        """The document for a terminal, where a picture's text is the tree as indented lines."""
        if not self.tree:
            return self.document
        diagram = build_diagram(self.dataset, self.tree, self.catalog)
        outline = "\n".join(format_outline(diagram, self.catalog))

        def replace_picture_text(block: Block) -> Block:
            return replace(block, alt=outline) if isinstance(block, Picture) else block

        steps = self.document.steps
        steps = [replace(step, blocks=[*map(replace_picture_text, step.blocks)]) for step in steps]
        return replace(self.document, steps=steps)
