"""What each mistake gives on a table of rows. A printed tree is read from the problem's data."""

from collections import Counter
from itertools import pairwise
from statistics import mean, pstdev, pvariance, variance

from quizgen.maths.trees import rebuild_tree
from tests.kinds.mistakes.reference_counts import (
    compute_gain,
    is_pure,
    list_truncations,
    list_value_mistakes,
    sort_names,
)


def count_classes(table, rows):
    return [sum(table.target.cells[row] == label for row in rows) for label in table.classes]


def group_rows(column, rows):
    values = dict.fromkeys(column.cells[row] for row in rows)
    return [[row for row in rows if column.cells[row] == value] for value in values]


def get_splits(table, rows):
    """The split of `rows` by each categorical attribute that divides them."""
    groups = {column.name: group_rows(column, rows) for column in table.attributes}
    return {
        name: [count_classes(table, group) for group in children]
        for name, children in groups.items()
        if len(children) > 1
    }


def list_highest(scores):
    return [(name,) for name, score in scores.items() if score > max(scores.values()) - 1e-9]


def score_wrongly(splits, measure):
    """For each mistake that can change a choice, the score that it gives to each split."""
    answers = {n: list_value_mistakes(s, "gain", measure, "2", 4) for n, s in splits.items()}
    scores = {
        mistake: {name: values[mistake][0] for name, values in answers.items()}
        for mistake in ("unweighted-mean", "gain-as-ratio", "weighted-deviance")
        if all(mistake in values for values in answers.values())
    }
    return scores | {
        "pure-count": {name: sum(map(is_pure, split)) for name, split in splits.items()},
        "lowest-gain": {name: -compute_gain(split, measure) for name, split in splits.items()},
    }


def list_wrong_selections(splits, measure):
    scores = score_wrongly(splits, measure)
    selections = {mistake: sort_names(values, 1) for mistake, values in scores.items()}
    lowest = list_highest(scores["lowest-gain"])
    return selections | {"lowest-gain": lowest if len(lowest) < len(splits) else []}


def check_table_gain(spec, data, part):
    split = get_splits(data.table, data.table.rows)[data.table.names[data.attribute]]
    return list_value_mistakes(split, "gain", spec.measure, spec.base, part.places)


def check_root(spec, data, part):
    splits = get_splits(data.table, data.table.rows)
    scores = {name: compute_gain(split, spec.measure) for name, split in splits.items()}
    return list_wrong_selections(splits, spec.measure) | {
        "id-column": [("Row",)],
        "below-average-gain": list_highest(scores),
    }


def check_ranking(spec, data, part):
    splits = get_splits(data.table, data.table.rows)
    scores = score_wrongly(splits, spec.measure)
    return {mistake: sort_names(values, len(splits)) for mistake, values in scores.items()}


def check_threshold(spec, data, part):
    table, cells = data.table, data.table.attributes[0].cells
    splits = {
        (low + high) / 2: [
            count_classes(table, [row for row in table.rows if (cells[row] <= low) == is_left])
            for is_left in (True, False)
        ]
        for low, high in pairwise(sorted(set(cells)))
    }
    balance = {cut: -abs(sum(left) - sum(correct)) for cut, (left, correct) in splits.items()}
    selections = list_wrong_selections(splits, spec.measure) | {"median": list_highest(balance)[:1]}
    return {mistake: [cut for (cut,) in cuts] for mistake, cuts in selections.items()}


def check_grown_node(spec, data, part, row, depth):
    """The node that `row` reaches after `depth` splits, in a tree with no ties."""
    table, rows = data.table, list(data.table.rows)
    for _ in range(depth):
        gains = {name: compute_gain(split) for name, split in get_splits(table, rows).items()}
        column = table.attributes[table.names.index(max(gains, key=gains.get))]
        rows = next(group for group in group_rows(column, rows) if row in group)
    splits, counts = get_splits(table, rows), count_classes(table, rows)
    if is_pure(counts):
        return {"needless-split": [(name,) for name in splits]}
    expected = list_wrong_selections(splits, "entropy")
    if depth:
        root_splits = get_splits(table, table.rows)
        expected["root-ranking"] = list_highest({n: compute_gain(root_splits[n]) for n in splits})
        expected["early-leaf"] = [(table.classes[counts.index(max(counts))],)]
    return expected


def list_leaves(node):
    return [leaf for child in node.children for leaf in list_leaves(child)] or [node]


def check_training_error(spec, data, part):
    def count_errors(rows):
        labels = Counter(data.table.target.cells[row] for row in rows)
        return len(rows) - max(labels.values())

    leaves = list_leaves(rebuild_tree(data.table, data.rules))
    errors, total = [count_errors(leaf.rows) for leaf in leaves], len(data.table.rows)
    wrong, majority, mixed = sum(errors), count_errors(data.table.rows), sum(map(bool, errors))
    if spec.ask == "count":
        counts = {"rows-right": total - wrong, "majority-error": majority, "mixed-leaves": mixed}
        return {name: [count] for name, count in counts.items()} | {
            "rate-as-count": [wrong / total]
        }
    return {
        "rows-right": [1 - wrong / total],
        "majority-error": [majority / total],
        "mixed-leaves": [mixed / len(leaves)],
        "unweighted-leaves": [mean(count_errors(leaf.rows) / len(leaf.rows) for leaf in leaves)],
        "wrong-over-right": [wrong / (total - wrong)],
        "count-as-rate": [wrong],
        "truncation": list_truncations(wrong / total, part.places),
    }


def check_trace(spec, data, part):
    root = rebuild_tree(data.table, data.rules)

    def list_routes(node):
        """Each leaf with its wrong turns. A turn is True if the value equals the threshold."""
        if not node.children:
            return [(node, [])]
        value, is_equal = data.case[node.rule.attribute], False
        if hasattr(node.rule, "groups"):
            taken = [value in group for group in node.rule.groups]
        else:
            threshold = float(node.rule.threshold)
            taken, is_equal = [value <= threshold, value > threshold], value == threshold
        return [
            (leaf, turns if is_taken else [is_equal, *turns])
            for child, is_taken in zip(node.children, taken, strict=True)
            for leaf, turns in list_routes(child)
            if is_taken or not turns
        ]

    answers = {(True,): [], (False,): [], (): []}
    for leaf, turns in list_routes(root):
        number = list_leaves(root).index(leaf) + 1
        label = data.table.classes[leaf.counts.index(max(leaf.counts))]
        answers[tuple(turns)].append((f"Leaf {number}" if part.ref == "leaf" else label,))
    other_turns = [answer for answer in answers[False,] if answer not in answers[True,]]
    return {"wrong-side": answers[True,], "wrong-branch": other_turns}


def check_variance(groups, measure, quantity, places):
    """The split of a numeric target into `groups`, by `variance` or `rss`."""
    all_values = [value for group in groups for value in group]
    by_size, ones = [len(group) / len(all_values) for group in groups], [1] * len(groups)

    def compute_rss(values):
        return sum((value - mean(values)) ** 2 for value in values)

    def compute_answer(spread, weights, ask=quantity):
        combined = sum(w * spread(group) for w, group in zip(weights, groups, strict=True))
        parent = spread(all_values)
        return {"entropy": parent, "weighted": combined, "gain": parent - combined}[ask]

    if measure == "rss":
        correct = compute_rss, ones
        values = {"variance-as-rss": compute_answer(pvariance, by_size)}
        if quantity != "entropy":
            values["variances-summed"] = compute_answer(pvariance, ones)
    else:
        correct = pvariance, by_size
        values = {
            "unweighted-mean": compute_answer(pvariance, [1 / len(groups)] * len(groups)),
            "unweighted-sum": compute_answer(pvariance, ones),
            "sample-variance": compute_answer(variance, by_size),
            "standard-deviation": compute_answer(pstdev, by_size),
            "rss-as-variance": compute_answer(compute_rss, ones),
        }
    if quantity == "gain":
        values["remainder-as-gain"] = compute_answer(*correct, "weighted")
        values["parent-as-gain"] = compute_answer(*correct, "entropy")
        values["sign"] = -compute_answer(*correct)
    truncations = list_truncations(compute_answer(*correct), places)
    return {name: [value] for name, value in values.items()} | {"truncation": truncations}
