"""Counts, rows and branches as prose or as tables."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from quizgen.maths.impurity import Counts, Split
from quizgen.model.blocks import Block, Inline, Num, Table, Text
from quizgen.text.catalog import MAX_LISTED_ITEMS, MessageCatalog, join_inlines, join_truncated
lazy from quizgen.maths.dataset import (
    CategoricalColumn,
    Column,
    Dataset,
    Rows,
    SplitRule,
    ThresholdRule,
    to_decimal,
)


class ScenarioLabels(NamedTuple):
    """The labels of one problem. `singular` is empty unless the classes are adjectives."""

    setting: Text | None
    unit: str
    singular: str
    classes: tuple[str, ...]
    attribute: str
    branches: tuple[str, ...]


def build_paragraph(*sentences: Inline | None) -> Text:
    return Text("{{ text }}", {"text": join_inlines(filter(None, sentences), " ")})


def build_introduction(setting: Text | None, *sentences: Inline) -> list[Block]:
    """Return `setting` and `sentences` as one paragraph, unless `setting` has several lines."""
    if setting and ("\n" in setting.source.strip() or "$$" in setting.source):
        return [setting, build_paragraph(*sentences)]
    return [build_paragraph(setting, *sentences)]


def _describe_counts(counts: Counts, labels: ScenarioLabels, catalog: MessageCatalog) -> Inline:
    """Return text such as `4 urgent claims and no routine claims`."""
    key = "counts.described" if labels.singular else "counts.labelled"
    phrases = [
        catalog.count(key, count, label=label, unit=labels.unit, singular=labels.singular)
        for count, label in zip(counts, labels.classes, strict=True)
    ]
    return catalog.join(phrases)


def describe_branches(split: Split, labels: ScenarioLabels, catalog: MessageCatalog) -> list[Text]:
    """Return one sentence for each branch, with its class counts."""
    key = "counts.named-branch-holds" if labels.attribute else "counts.branch-holds"
    return [
        catalog(key, branch=name, holdings=_describe_counts(counts, labels, catalog))
        for counts, name in zip(split, labels.branches, strict=True)
    ]


def describe_split(
    split: Split, labels: ScenarioLabels, as_table: bool, catalog: MessageCatalog
) -> list[Block]:
    """Return the setting and the counts of a split, or of a single node."""
    setting, unit, attribute = labels.setting, labels.unit, labels.attribute
    if len(split) == 1 and as_table:
        header: list[Inline] = [catalog("counts.class-column"), *labels.classes]
        table = Table(header, [[catalog("counts.count-row"), *split[0]]])
        return [*build_introduction(setting, catalog("counts.node-table", unit=unit)), table]
    if len(split) == 1:
        key = "counts.node-holds" if labels.singular else "counts.node-of-unit-holds"
        counts_text = _describe_counts(split[0], labels, catalog)
        return build_introduction(setting, catalog(key, unit=unit, holdings=counts_text))
    branch_count = catalog(f"counts.number.{len(split)}") if len(split) <= 5 else len(split)
    key = "counts.split-by" if attribute else "counts.split"
    sentence = catalog(key, unit=unit, attribute=attribute, branches=branch_count)
    if not as_table:
        return build_introduction(setting, sentence, *describe_branches(split, labels, catalog))
    heading = attribute[:1].upper() + attribute[1:] or catalog("counts.branch-column")
    rows: list[list[Inline]] = [
        [name, *counts] for name, counts in zip(labels.branches, split, strict=True)
    ]
    table = Table([heading, *labels.classes], rows)
    return [*build_introduction(setting, sentence, catalog("counts.split-table")), table]


def format_number(value: float | Decimal) -> Num:
    """Return the shortest decimal form of `value`, with no exponent."""
    decimal = value if isinstance(value, Decimal) else to_decimal(value + 0.0)
    return Num(f"{decimal.normalize():f}")


def _format_cells(column: Column) -> Sequence[Inline]:
    """Return the cells of `column`. All its numbers get the same number of places."""
    if isinstance(column, CategoricalColumn):
        return column.cells
    places = max(len(format_number(cell or 0).partition(".")[2]) for cell in column.cells)
    return ["?" if c is None else Num(f"{to_decimal(c + 0.0):.{places}f}") for c in column.cells]


def build_data_table(dataset: Dataset, catalog: MessageCatalog) -> Table:
    """Return a table of every row, with its number first and its class last."""
    columns = [*dataset.attributes, dataset.target]
    rows = list(zip(dataset.display_numbers, *map(_format_cells, columns), strict=True))
    return Table((catalog("trees.row"), *(column.name for column in columns)), rows)


def describe_rows(dataset: Dataset, rows: Rows, catalog: MessageCatalog) -> Inline:
    """Return text such as `rows 1, 4 and 7`, or only the row count if `rows` is long."""
    if len(rows) > MAX_LISTED_ITEMS:
        return catalog.count("trees.row-count", len(rows))
    numbers = dataset.display_numbers
    return catalog.count("trees.rows", len(rows), rows=catalog.join([numbers[row] for row in rows]))


def _join_alternatives(values: Sequence[str], catalog: MessageCatalog) -> Inline:
    if len(values) == 1:
        return values[0]
    return catalog.join(values, "or") if len(values) < 5 else join_truncated(values, catalog, 3)


def get_branch_labels(rule: SplitRule, catalog: MessageCatalog) -> list[Inline]:
    """Return a label for each branch of `rule`, such as `sunny or rain` or `≤ 2.5`."""
    if isinstance(rule, ThresholdRule):
        value = format_number(rule.threshold)
        return [catalog("trees.up-to", value=value), catalog("trees.above", value=value)]
    return [_join_alternatives(group, catalog) for group in rule.groups]


def describe_condition(
    dataset: Dataset, rule: SplitRule, branch: int, catalog: MessageCatalog
) -> Inline:
    """Return text such as `Outlook = sunny` or `Age ≤ 2.5`."""
    key = "trees.compared" if isinstance(rule, ThresholdRule) else "trees.equals"
    name = dataset.attributes[rule.attribute].name
    return catalog(key, name=name, branch=get_branch_labels(rule, catalog)[branch])


def describe_class_counts(
    dataset: Dataset, counts: Sequence[int], catalog: MessageCatalog
) -> Inline:
    """Return text such as `9 “yes” and 5 “no”`."""
    pairs = zip(counts, dataset.classes, strict=True)
    phrases = [catalog("trees.of-class", n=count, label=label) for count, label in pairs if count]
    return join_truncated(phrases, catalog)
