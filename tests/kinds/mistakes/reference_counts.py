"""What each mistake gives on class counts, from its description and with none of quizgen's code.

A function returns, for each mistake id, the list of answers that the mistake can give.
"""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from math import e, log

BASES = {"2": 2, "e": e, "10": 10}
BASE_MISTAKES = {"log2": 2, "natural-log": e, "log10": 10}


def round_to(value, places, rounding=ROUND_HALF_UP):
    if places is None:
        return value
    return float(Decimal(f"{value:.13f}").quantize(Decimal(1).scaleb(-places), rounding))


def list_truncations(value, places):
    """Cut at `places`, and at each fewer that leaves two significant digits when rounded."""
    fewer = [count for count in range(places) if round_to(abs(value), count) * 10**count > 9.5]
    return [round_to(value, count, ROUND_DOWN) for count in (*fewer, places)]


def get_proportions(counts, total=None, places=None):
    return [
        proportion for n in counts if (proportion := round_to(n / (total or sum(counts)), places))
    ]


def compute_impurity(counts, measure="entropy", base=2, total=None, proportion_places=None):
    proportions = get_proportions(counts, total, proportion_places)
    if measure == "gini":
        return 1 - sum(proportion**2 for proportion in proportions)
    if measure == "error":
        return 1 - max(proportions)
    entropy = -sum(proportion * log(proportion, base) for proportion in proportions)
    return 2 * (total or sum(counts)) * entropy if measure == "deviance" else entropy


def get_parent(split):
    return [sum(column) for column in zip(*split, strict=True)]


def is_pure(counts):
    return max(counts) == sum(counts)


def compute_weighted_sum(weights, values):
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


def list_value_mistakes(split, quantity, measure, base, places):
    """`quantity` is the `entropy` of the parent, the children's `weighted` value or the `gain`."""
    is_ratio, is_deviance = measure == "gain-ratio", measure == "deviance"
    measure, base = "entropy" if is_ratio else measure, e if is_deviance else BASES[base]
    parent, sizes = get_parent(split), [sum(child) for child in split]
    by_size, ones = [size / sum(sizes) for size in sizes], [1] * len(split)
    default_weights = ones if is_deviance else by_size

    def score_node(counts, **changes):
        return compute_impurity(counts, **{"measure": measure, "base": base} | changes)

    def compute_answer(
        node=score_node, child=None, weights=default_weights, output=quantity, mean_places=None
    ):
        combined = compute_weighted_sum(weights, map(child or node, split))
        combined = combined if is_deviance else round_to(combined, mean_places)
        if output != "gain":
            return combined if output == "weighted" else node(parent)
        divisor = node(sizes) if is_ratio else 1
        return (node(parent) - combined) / divisor if divisor else 0

    def compute_with(**changes):
        return compute_answer(lambda counts: score_node(counts, **changes))

    def compute_rounded(node_places, proportion_places, mean_places):
        def score_rounded(counts):
            return round_to(score_node(counts, proportion_places=proportion_places), node_places)

        return compute_answer(score_rounded, mean_places=mean_places)

    values = {"sign": -compute_answer()}
    if measure in ("entropy", "deviance"):
        values |= {name: compute_with(base=other) for name, other in BASE_MISTAKES.items()}
    if is_deviance:
        values["deviance-halved"] = compute_answer() / 2
        values["entropy-as-deviance"] = compute_answer(
            lambda counts: score_node(counts, measure="entropy"), weights=by_size
        )
        values["weighted-deviance"] = compute_answer(weights=by_size)
    else:
        values["entropy"] = compute_with(measure="entropy")
        values["gini"] = compute_with(measure="gini")
        values["error-rate"] = compute_with(measure="error")
        values["pure-as-one"] = compute_answer(lambda c: 1 if is_pure(c) else score_node(c))
        values["unweighted-mean"] = compute_answer(weights=[1 / len(split)] * len(split))
        values["unweighted-sum"] = compute_answer(weights=ones)
        values["parent-proportions"] = compute_answer(child=lambda counts: score_node(parent))
        if len(split) == 2:
            values["swapped-weights"] = compute_answer(weights=by_size[::-1])
    values["parent-denominator"] = compute_answer(child=lambda c: score_node(c, total=sum(parent)))
    if measure == "gini":
        values["sum-of-squares"] = compute_answer(lambda counts: 1 - score_node(counts))
        values["gini-halved"] = compute_answer() / 2
    if measure == "error":
        values["accuracy"] = compute_answer(lambda counts: max(counts) / sum(counts))
    if quantity == "entropy" and measure == "entropy":
        surprises = [-log(proportion, base) for proportion in get_proportions(parent)]
        values["one-term"] = get_proportions(parent)[0] * surprises[0]
        values["summed-surprise"] = sum(surprises)
        values["unweighted-surprise"] = sum(surprises) / len(surprises)
    if quantity == "weighted":
        values["gain-as-remainder"] = score_node(parent) - compute_answer()
    if quantity == "gain":
        values["remainder-as-gain"] = compute_answer(output="weighted")
        values["parent-as-gain"] = score_node(parent)
        if pure_count := sum(map(is_pure, split)):
            values["pure-count"] = pure_count
        if is_ratio:
            values["gain-as-ratio"] = score_node(parent) - compute_answer(output="weighted")
            values["class-entropy-divisor"] = values["gain-as-ratio"] / score_node(parent)
    roundings = [
        compute_rounded(count, proportion_places, mean_places)
        for count in (2, 3, places)
        for proportion_places in (None, 2, count)
        for mean_places in (None, count)
    ]
    roundings += [compute_rounded(None, count, None) for count in (2, 3, places)]
    return {name: [value] for name, value in values.items()} | {
        "early-rounding": roundings,
        "truncation": list_truncations(compute_answer(), places),
    }


def check_value(spec, data, part):
    """The kinds entropy, weighted, gain and gain-steps."""
    split, parent = data.split, get_parent(data.split)
    nodes = {"parent": parent, "sizes": [sum(child) for child in split]}
    nodes |= {f"child-{index}": child for index, child in enumerate(split)}
    subject = [nodes[part.ref]] if part.ref in nodes else split
    expected = list_value_mistakes(subject, part.quantity, spec.measure, spec.base, part.places)
    if part.ref.startswith("child"):
        expected["parent-denominator"] = [compute_impurity(nodes[part.ref], total=sum(parent))]
        expected["parent-proportions"] = [compute_impurity(parent)]
    return expected


def check_surprise(spec, data, part):
    (counts,), base = data.split, BASES[spec.base]
    count, total = counts[int(data.detail)], sum(counts)
    surprise = log(total / count, base)
    return {name: [log(total / count, other)] for name, other in BASE_MISTAKES.items()} | {
        "probability-as-surprise": [count / total],
        "weighted-surprise": [surprise * count / total],
        "entropy-as-surprise": [compute_impurity(counts, base=base)],
        "other-classes": [log(total / (total - count), base)],
        "odds": [log((total - count) / count, base)],
        "sign": [-surprise],
        "early-rounding": [-log(round_to(count / total, n), base) for n in (2, 3, part.places)],
        "truncation": list_truncations(surprise, part.places),
    }


def compute_gain(split, measure="entropy"):
    return -list_value_mistakes(split, "gain", measure, "2", 4)["sign"][0]


def sort_names(scores, count):
    """The `count` names with the highest `scores`, unless a tie leaves their order open."""
    order = sorted(scores, key=scores.get, reverse=True)
    leading = [round(scores[name], 9) for name in order[: count + 1]]
    return [tuple(order[:count])] if len(set(leading)) == len(leading) else []


def check_comparison(spec, data, part):
    """The kinds compare and rank."""
    splits = dict(zip(part.names, data.splits, strict=True))
    answers = {
        name: list_value_mistakes(split, "gain", spec.measure, spec.base, 4)
        for name, split in splits.items()
    }
    expected = {}
    for mistake, source in {
        **{name: name for name in ("unweighted-mean", "pure-as-one", "parent-denominator")},
        **{name: name for name in ("gini", "error-rate", "pure-count")},
        "lowest-gain": "sign",
    }.items():
        scores = {name: values.get(source, [0])[0] for name, values in answers.items()}
        expected[mistake] = sort_names(scores, len(splits) if part.type == "order" else 1)
    return expected
