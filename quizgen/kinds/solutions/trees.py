"""Solution steps for choosing the root attribute of a dataset, and for growing its whole tree."""

from collections.abc import Sequence
from copy import replace
from itertools import islice

from quizgen.kinds.solutions import descriptions, tree_picture
from quizgen.kinds.solutions.counts import SYMBOLS, build_node_line
from quizgen.kinds.solutions.scores import (
    MAX_FORMULA_CLASSES,
    ScoreExplainer,
    compute_node_impurity,
    find_distinguishing_places,
)
from quizgen.maths import scoring, trees
from quizgen.maths.dataset import Rows, ValueRule
from quizgen.maths.rounding import format_fixed, format_trimmed
from quizgen.maths.scoring import SplitScore
from quizgen.maths.trees import NodePath, TreeNode
from quizgen.model.blocks import Block, Inline, Num, Step
from quizgen.text.catalog import MAX_LISTED_ITEMS, join_inlines, join_truncated

_MAX_EXPLAINED_ATTRIBUTES = 20  # the others appear only in the comparison table
_MAX_GROUPED_VALUES = 4  # more values have too many groupings to list
# If more nodes than the maximum lie below the root, only the top ones are explained.
_MAX_EXPLAINED_NODES, _TOP_NODE_COUNT = 30, 6


def get_node_ref(path: NodePath) -> str:
    """Return the ref that links the part about the node at `path` to its solution step."""
    return "-".join(["root", *map(str, path)])


class TreeExplainer(ScoreExplainer):
    """Explains how the attributes of `dataset` are compared, at the root and at lower nodes."""

    def build_parent_step(self) -> Step:
        """Return the step that computes the impurity of the whole dataset."""
        dataset, method, catalog, rows = self.dataset, self.method, self.catalog, self.dataset.rows
        measure, value = self.impurity_name, self._format_impurity(rows)
        title = catalog("trees.step.parent", measure=measure)
        if dataset.is_regression:
            mean = self.format_intermediate(float(dataset.compute_moments(rows).mean))
            line = catalog("trees.spread", n=len(rows), mean=mean, measure=measure, value=value)
            return Step(title, [line])
        counts = dataset.count_classes(rows)
        if len(counts) > MAX_FORMULA_CLASSES:
            line = catalog("trees.impurity-is", measure=measure, value=value)
        else:
            name, symbol = catalog("trees.all-rows"), SYMBOLS[method.formula]
            line = build_node_line(name, symbol, counts, value, method, catalog)
        description = descriptions.describe_class_counts(dataset, counts, catalog)
        return Step(title, [catalog("trees.holds", n=len(rows), counts=description), line])

    def build_attribute_steps(self, scores: Sequence[SplitScore]) -> list[Step]:
        """Return the parent step, then a step that computes each attribute's gain at the root."""
        catalog, steps = self.catalog, [self.build_parent_step()]
        highest = sorted(scores, key=lambda score: -score.value)[:_MAX_EXPLAINED_ATTRIBUTES]
        for score in sorted(highest, key=lambda score: score.attribute):
            blocks: list[Block] = [catalog("trees.one-value")]
            if score.rule:
                blocks = self.build_threshold_blocks(score) + self._build_grouping_blocks(score)
                blocks += self.build_score_blocks(score)
            if score.missing_tally is not None:
                overall = scoring.include_missing_rows(score, self.method)
                value, n = Num(format_fixed(overall.value, self.places)), len(self.dataset.rows)
                blocks.append(catalog("trees.with-blanks", gain=self.score_name, n=n, value=value))
            name = self.dataset.attributes[score.attribute].name
            steps.append(Step(catalog("trees.step.attribute", name=name), blocks))
        return steps

    def build_root_steps(self, scores: Sequence[SplitScore]) -> list[Step]:
        """Return the attribute steps, then the step that chooses the root."""
        choice = Step(self.catalog("trees.step.compare"), self._compare_attributes(scores), "root")
        return [*self.build_attribute_steps(scores), choice]

    def build_tree_steps(self, root: TreeNode, *, two_way: bool = False) -> list[Step]:
        """Return the root steps, a step for each lower node, and a step that draws the tree."""
        dataset, method, catalog = self.dataset, self.method, self.catalog
        scores = scoring.get_node_scores(dataset, method, tuple(root.rows), two_way)
        *steps, choice = self.build_root_steps(scores)
        steps.append(replace(choice, blocks=[*choice.blocks, *self._describe_tie_break(scores)]))
        nodes = list(islice(trees.walk_tree(root), 1, _MAX_EXPLAINED_NODES + 2))
        is_complete = len(nodes) <= _MAX_EXPLAINED_NODES
        for path, node in sorted(nodes) if is_complete else nodes[:_TOP_NODE_COUNT]:
            title = catalog("trees.step.node", way=self.describe_path(root, path))
            if node.rule:
                scores = scoring.get_node_scores(dataset, method, tuple(node.rows), two_way)
                blocks = self._describe_split(node, [score for score in scores if score.rule])
            else:
                blocks = [self._describe_leaf(node)]
            steps.append(Step(title, blocks, get_node_ref(path)))
        omission = [] if is_complete else [catalog("trees.and-so-on")]
        return [*steps, Step(catalog("trees.step.tree"), [*omission, *self._describe_tree(root)])]

    def build_threshold_blocks(self, score: SplitScore) -> list[Block]:
        """Return the search for a numeric attribute's threshold, or nothing for other columns."""
        if not score.threshold_rules:
            return []
        catalog = self.catalog
        threshold_count = len(set(self.dataset.attributes[score.attribute].cells) - {None}) - 1
        blocks: list[Block] = [catalog.count("trees.thresholds", threshold_count)]
        if 1 < threshold_count <= MAX_LISTED_ITEMS:
            candidates = scoring.score_candidates(self.dataset, score.attribute, self.method)
            blocks.append(self.build_comparison_table(candidates, by_threshold=True))
        best = [descriptions.format_number(rule.threshold) for rule in score.threshold_rules]
        listing = join_truncated(best, catalog)
        blocks.append(catalog.count("trees.best-threshold", len(best), all=listing, first=best[0]))
        return blocks

    def describe_path(self, root: TreeNode, path: NodePath) -> Inline:
        """Return the conditions that lead from `root` to the node at `path`."""
        conditions, node = [], root
        for index in path:
            assert node.rule
            conditions.append(
                descriptions.describe_condition(self.dataset, node.rule, index, self.catalog)
            )
            node = node.children[index]
        return join_inlines(conditions, ", ")

    def _format_impurity(self, rows: Rows) -> Num:
        return self.format_intermediate(compute_node_impurity(self.dataset, rows, self.method))

    def _get_names(self, scores: Sequence[SplitScore]) -> list[str]:
        return [self.dataset.attributes[score.attribute].name for score in scores]

    def _build_grouping_blocks(self, score: SplitScore) -> list[Block]:
        """Return the search for two groups of an attribute's values, if there was a choice."""
        value_count = sum(map(len, score.rule.groups)) if isinstance(score.rule, ValueRule) else 0
        if value_count <= len(score.split):
            return []
        sentence = self.catalog("trees.groupings", n=value_count)
        if value_count > _MAX_GROUPED_VALUES:
            return [sentence]
        method = replace(self.method, divisor="none")
        candidates = scoring.score_candidates(self.dataset, score.attribute, method, two_way=True)
        return [sentence, replace(self, method=method).build_comparison_table(candidates)]

    def _compare_attributes(self, scores: Sequence[SplitScore]) -> list[Block]:
        """Return a comparison table that distinguishes the best two scores, and the conclusion."""
        scores = [scoring.include_missing_rows(score, self.method) for score in scores]
        best_two = sorted(scores, key=lambda score: -score.value)[:2]
        places = find_distinguishing_places(best_two, self.places)
        precise = TreeExplainer(self.dataset, self.method, places, self.catalog)
        return [precise.build_comparison_table(scores), *precise._describe_best_attribute(scores)]

    def _describe_best_attribute(self, scores: Sequence[SplitScore]) -> list[Block]:
        catalog, best = self.catalog, self._get_names(scoring.find_best_scores(scores, self.method))
        if not best:
            return [catalog("trees.none-divides")]
        gains = [score.gain for score in scores if score.rule]
        if len(gains) == 1:
            return [catalog("trees.only-divides", name=best[0])]
        key = "trees.best-eligible" if self.uses_gain_ratio else "trees.best"
        names = join_truncated(best, catalog)
        conclusion = catalog.count(key, len(best), names=names, gain=self.score_name)
        if not self.uses_gain_ratio:
            return [conclusion]
        eligible = self._get_names(scoring.filter_eligible(scores, self.method))
        mean = Num(format_fixed(sum(gains) / len(gains), self.places))
        names = join_truncated(eligible, catalog)
        eligibility = catalog.count("trees.average-gain", len(eligible), mean=mean, names=names)
        return [eligibility] if len(eligible) == 1 else [eligibility, conclusion]

    def _describe_tie_break(self, scores: Sequence[SplitScore]) -> list[Block]:
        best = self._get_names(scoring.find_best_scores(scores, self.method))
        return [self.catalog("trees.takes", name=best[0])] if len(best) > 1 else []

    def _describe_split(self, node: TreeNode, scores: Sequence[SplitScore]) -> list[Block]:
        introduction = self.catalog(
            "trees.node.spread" if self.dataset.is_regression else "trees.node.mixed",
            rows=descriptions.describe_rows(self.dataset, node.rows, self.catalog),
            counts=descriptions.describe_class_counts(self.dataset, node.counts, self.catalog),
            measure=self.impurity_name,
            value=self._format_impurity(node.rows),
        )
        return [introduction, *self._compare_attributes(scores), *self._describe_tie_break(scores)]

    def _describe_leaf(self, node: TreeNode) -> Block:
        dataset, catalog = self.dataset, self.catalog
        rows = descriptions.describe_rows(dataset, node.rows, catalog)
        if dataset.is_regression:
            mean = Num(format_trimmed(dataset.compute_moments(node.rows).mean, self.places))
            return catalog("trees.leaf.mean", rows=rows, mean=mean)
        label = dataset.classes[node.majority]
        if not node.error_count:
            return catalog("trees.leaf.pure", rows=rows, label=label)
        key = "tied" if node.counts.count(max(node.counts)) > 1 else "majority"
        counts = descriptions.describe_class_counts(dataset, node.counts, catalog)
        reason = catalog(f"trees.leaf.{node.stop_reason or 'depth'}")
        return catalog(f"trees.leaf.{key}", rows=rows, counts=counts, why=reason, label=label)

    def _describe_tree(self, root: TreeNode) -> list[Block]:
        """Return the tree's picture, and a paragraph with its size, training error and legend."""
        dataset, catalog, depth = self.dataset, self.catalog, trees.compute_depth(root)
        diagram = tree_picture.build_diagram(dataset, root, catalog)
        truncated = tree_picture.truncate_diagram(diagram, catalog)
        notes = [catalog.count("trees.size", len(trees.list_leaves(root)), depth=depth)]
        if not dataset.is_regression:
            error_count = trees.count_training_errors(root)
            notes.append(catalog.count("trees.errors", error_count, total=len(root.rows)))
        if depth == trees.MAX_DEPTH:
            notes.append(catalog("trees.deepest", n=depth))
        if truncated is not diagram:
            notes.append(catalog("trees.picture.cut"))
        if tree_picture.can_show_class_counts(dataset):
            notes.append(catalog("trees.picture.legend", classes=" : ".join(dataset.classes)))
        picture = tree_picture.draw_tree_picture(truncated, catalog)
        return [picture, descriptions.build_paragraph(*notes)]
