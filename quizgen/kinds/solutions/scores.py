"""Solution blocks that compute one split's score, and tables that compare several splits."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.kinds.solutions import counts, descriptions
from quizgen.maths import scoring
from quizgen.maths.dataset import Dataset, Moments, Rows, ThresholdRule, partition_rows
from quizgen.maths.impurity import GainBreakdown, Method
from quizgen.maths.rounding import format_fixed, format_trimmed
from quizgen.maths.scoring import SplitScore, Tally, compute_split_breakdown
from quizgen.model.blocks import Block, Inline, Num, Table
from quizgen.text.catalog import MAX_LISTED_ITEMS, MessageCatalog, join_inlines

# A formula with more terms than these, or a table cell with more counts, overflows its line.
MAX_FORMULA_BRANCHES = MAX_FORMULA_CLASSES = 6
_MAX_LISTED_COUNTS = 16


def compute_node_impurity(dataset: Dataset, rows: Rows, method: Method) -> float:
    return float(compute_split_breakdown((scoring.compute_tally(dataset, rows),), method).parent)


def find_distinguishing_places(scores: Sequence[SplitScore], places: int) -> int:
    """Return the fewest decimal places, from `places` to 10, that keep unequal scores unequal."""

    def count_distinct(digits: int) -> int:
        return len({format_fixed(score.value, digits) for score in scores})

    distinct_count = count_distinct(10)
    return next((n for n in range(places, 10) if count_distinct(n) == distinct_count), 10)


@dataclass(frozen=True)
class ScoreExplainer:
    """Explains the splits of `dataset` under `method`, with results to `places` decimal places."""

    dataset: Dataset
    method: Method
    places: int
    catalog: MessageCatalog

    @property
    def impurity_name(self) -> Inline:
        if self.dataset.is_regression:
            return self.catalog(f"trees.measure.{self._dispersion_key}")
        return counts.get_measure_name(self.method, self.catalog)

    @property
    def score_name(self) -> Inline:
        if self.dataset.is_regression:
            return self.catalog(f"trees.gain.{self._dispersion_key}")
        return counts.get_gain_name(self.method, self.catalog)

    @property
    def uses_gain_ratio(self) -> bool:
        return self.method.divisor != "none" and not self.dataset.is_regression

    @property
    def _dispersion_key(self) -> str:
        return "rss" if self.method.weights == "none" else "variance"

    @property
    def _aggregate_key(self) -> str:
        return "summed" if self.method.weights == "none" else "weighted"

    def format_intermediate(self, value: float) -> Num:
        return Num(counts.format_intermediate_value(float(value), self.places))

    def build_score_blocks(self, score: SplitScore) -> list[Block]:
        """Return the calculation from the branches of a root split to its gain."""
        assert score.rule
        method, places, catalog = self.method, self.places, self.catalog
        known_count = sum(score.sizes)
        has_missing = known_count < len(self.dataset.rows)
        blocks: list[Block] = [catalog("trees.known-rows", n=known_count)] if has_missing else []
        if self._can_print_formula(score):
            blocks.append(self._build_branch_table(score))
            labels = descriptions.get_branch_labels(score.rule, catalog)
            for step in counts.build_split_steps(score.split, method, places, labels, catalog):
                if has_missing or step.part != "parent":
                    blocks += step.blocks
            return blocks
        breakdown = compute_split_breakdown(score.split, method)
        sentence = catalog(
            f"trees.{self._aggregate_key}",
            measure=self.impurity_name,
            parent=Num(format_fixed(breakdown.parent, places + 2)),
            weighted=Num(format_fixed(breakdown.weighted, places + 2)),
            gain=Num(format_fixed(breakdown.gain, places)),
        )
        return [*blocks, self._build_branch_table(score, breakdown.children), sentence]

    def _can_print_formula(self, score: SplitScore) -> bool:
        class_count = len(self.dataset.classes)
        return 0 < class_count <= MAX_FORMULA_CLASSES and len(score.split) <= MAX_FORMULA_BRANCHES

    def _build_branch_table(self, score: SplitScore, impurities: Sequence[float] = ()) -> Table:
        """Return a table of each branch's rows and tally, and of its impurity if that is given."""
        assert score.rule
        dataset, catalog = self.dataset, self.catalog
        labels = descriptions.get_branch_labels(score.rule, catalog)
        columns: list[tuple[Inline, Sequence[Inline]]] = [(dataset.names[score.attribute], labels)]

        def add_column(key: str, cells: Sequence[Inline]) -> None:
            columns.append((catalog(f"trees.column.{key}"), cells))

        if len(dataset.rows) <= MAX_LISTED_ITEMS:
            numbers = list(map(str, dataset.display_numbers))
            branches = partition_rows(dataset, dataset.rows, score.rule)
            add_column("rows", [", ".join([numbers[row] for row in rows]) for rows in branches])
        if 0 < len(dataset.classes) <= MAX_FORMULA_CLASSES:
            columns += zip(dataset.classes, zip(*score.split, strict=True), strict=True)
        add_column("size", score.sizes)
        if dataset.is_regression:
            add_column("mean", [Num(format_fixed(t.mean, self.places)) for t in score.split])
        if impurities:
            key = self._dispersion_key if dataset.is_regression else "impurity"
            add_column(key, [Num(format_fixed(value, self.places + 2)) for value in impurities])
        header, cells = zip(*columns, strict=True)
        rows = list(zip(*cells, strict=True))
        if len(rows) > MAX_LISTED_ITEMS:
            note = catalog.count("trees.picture.more-branches", len(rows) - MAX_LISTED_ITEMS)
            rows[MAX_LISTED_ITEMS:] = [(note, *[Num("")] * (len(header) - 1))]
        return Table(header, rows)

    def build_comparison_table(
        self, scores: Sequence[SplitScore], *, by_threshold: bool = False
    ) -> Table:
        """Return a table with a row for each attribute, or for each threshold of one attribute."""
        dataset = self.dataset
        show_ratio = self.uses_gain_ratio and not by_threshold
        tally_width = max(len(dataset.classes), 2)
        show_tallies = all(len(score.split) * tally_width <= _MAX_LISTED_COUNTS for score in scores)
        columns = [
            "threshold" if by_threshold else "attribute",
            *["means" if dataset.is_regression else "counts"] * show_tallies,
            self._aggregate_key,
            "gain",
            *["split-information", "ratio"] * show_ratio,
        ]
        scores = [scoring.include_missing_rows(score, self.method) for score in scores]
        # Only the root's attributes are calculated in full, and only logarithms are rounded there.
        from_rounded = (
            not by_threshold
            and self.method.formula in ("entropy", "deviance")
            and all(sum(score.sizes) == len(dataset.rows) for score in scores)
            and all(map(self._can_print_formula, scores))
        )
        summaries = self._format_summaries(scores, show_ratio, from_rounded)
        rows = []
        for score, summary in zip(scores, summaries, strict=True):
            tallies = [self._format_tallies(score.split)] if show_tallies else []
            rows.append([self._get_split_name(score, by_threshold), *tallies, *map(Num, summary)])
        classes = ", ".join(dataset.classes)
        header = [self.catalog(f"trees.column.{column}", classes=classes) for column in columns]
        return Table(header, rows)

    def _get_split_name(self, score: SplitScore, by_threshold: bool) -> Inline:
        """Return the attribute's name, with the condition if it could be split in another way."""
        rule = score.rule
        if by_threshold:
            return descriptions.format_number(score.threshold_rules[0].threshold)
        if rule and (isinstance(rule, ThresholdRule) or max(map(len, rule.groups)) > 1):
            return descriptions.describe_condition(self.dataset, rule, 0, self.catalog)
        return self.dataset.attributes[score.attribute].name

    def _format_tallies(self, split: Sequence[Tally]) -> Inline:
        """Return the branches' class counts, as in `3, 1 | 0, 4`, or their means."""
        if isinstance(split[0], Moments):
            return join_inlines([Num(format_trimmed(t.mean, self.places)) for t in split], " | ")
        return " | ".join([", ".join(map(str, tally)) for tally in split])

    def _format_summaries(
        self, scores: Sequence[SplitScore], show_ratio: bool, from_rounded: bool
    ) -> list[list[str]]:
        """Return the intermediate values and the result of each score.

        Intermediate values have two more decimal places than the result, or up to four more if
        the result could not be reproduced from them. With `from_rounded`, they are computed from
        rounded impurities, to equal those in the full calculation.
        """
        method, places = self.method, self.places
        breakdowns = [compute_split_breakdown(score.split, method) for score in scores]

        def format_summary(exact: GainBreakdown, score: SplitScore, digits: int) -> list[str]:
            printed = exact
            if from_rounded:
                printed = counts.compute_rounded_breakdown(exact, score.sizes, method, digits)
            values = [printed.weighted, *[printed.gain, printed.divisor or 0] * show_ratio]
            result = format_fixed(exact.score if show_ratio else exact.gain, places)
            return [*(format_fixed(value, digits) for value in values), result]

        def is_reproducible(exact: GainBreakdown, summary: Sequence[str]) -> bool:
            if show_ratio:
                gain, divisor = map(float, summary[1:3])
                recomputed = gain / divisor if divisor else 0.0
            else:
                recomputed = float(self.format_intermediate(exact.parent)) - float(summary[0])
            return format_fixed(recomputed, places) == summary[-1]

        pairs = list(zip(breakdowns, scores, strict=True))
        for digits in range(places + 2, places + 5):
            summaries = [format_summary(*pair, digits) for pair in pairs]
            if all(map(is_reproducible, breakdowns, summaries, strict=True)):
                return summaries
        return [format_summary(*pair, places + 2) for pair in pairs]
