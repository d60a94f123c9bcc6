"""What each mistake gives in a regression split, in pruning and in a partition of the plane."""

from fractions import Fraction
from itertools import pairwise, product
from statistics import mean, median, pvariance, variance

from tests.kinds.mistakes.reference_counts import list_truncations, round_to


def list_lowest(scores):
    return [name for name, score in scores.items() if score < min(scores.values()) + 1e-9]


def compute_rss(values, mean_places=None, places=None):
    centre = round_to(mean(values), mean_places)
    return round_to(sum((value - centre) ** 2 for value in values), places)


def check_regression(spec, data, part):
    xs, ys = data.columns
    cuts = {
        (low + high) / 2: [
            [y for x, y in zip(xs, ys, strict=True) if (x <= low) == is_left]
            for is_left in (True, False)
        ]
        for low, high in pairwise(sorted(set(xs)))
    }

    def sum_absolute_residuals(values):
        return sum(abs(value - mean(values)) for value in values)

    def compute_sample_variance(values):
        return variance(values) if len(values) > 1 else 0

    def add_leaves(spread, cut):
        return sum(map(spread, cuts[cut]))

    def weight_leaves(cut):
        return sum(compute_rss(leaf) * len(leaf) / len(ys) for leaf in cuts[cut])

    def pick_lowest(score):
        return list_lowest({cut: score(cut) for cut in cuts})

    if part.ref == "best":
        return {
            "variances-summed": pick_lowest(lambda cut: add_leaves(pvariance, cut))
            + pick_lowest(lambda cut: add_leaves(compute_sample_variance, cut)),
            "weighted-rss": pick_lowest(weight_leaves),
            "absolute-residuals": pick_lowest(lambda cut: add_leaves(sum_absolute_residuals, cut)),
            "highest-rss": pick_lowest(lambda cut: -add_leaves(compute_rss, cut)),
            "equal-halves": pick_lowest(lambda cut: abs(len(cuts[cut][0]) - len(cuts[cut][1]))),
        }
    cut = data.threshold or pick_lowest(lambda cut: add_leaves(compute_rss, cut))[0]
    truncations = {"truncation": list_truncations(part.answer.value, part.places)}
    if part.ref == "prediction":
        selected, other = cuts[cut] if data.case[0] < cut else cuts[cut][::-1]
        means = {
            "other-leaf": mean(other),
            "overall-mean": mean(ys),
            "median-as-mean": median(selected),
        }
        return truncations | {name: [value] for name, value in means.items()}

    def compute_answer(spread=compute_rss, after=None):
        after = add_leaves(spread, cut) if after is None else after
        return after if part.ref == "rss" else spread(ys) - after

    roundings = [(1, None), (2, None), (None, 1), (None, 2)]
    return truncations | {
        "variances-summed": [compute_answer(pvariance), compute_answer(compute_sample_variance)],
        "weighted-rss": [compute_answer(after=weight_leaves(cut))],
        "mse-as-rss": [compute_answer() / len(ys)],
        "absolute-residuals": [compute_answer(sum_absolute_residuals)],
        "parent-rss": [compute_rss(ys)],
        "one-child": [compute_answer(after=compute_rss(leaf)) for leaf in cuts[cut]],
        "rss-as-reduction": [add_leaves(compute_rss, cut)],
        "reduction-as-rss": [compute_rss(ys) - add_leaves(compute_rss, cut)],
        "early-rounding": [compute_answer(lambda v, r=r: compute_rss(v, *r)) for r in roundings],
    }


def check_pruning(spec, data, part):
    nodes, children = [data.tree], {}  # node t1 has index 0, and numbering goes level by level
    for index, node in enumerate(nodes):
        if node.children:
            children[index] = len(nodes), len(nodes) + 1
            nodes += node.children
    losses = [Fraction(sum(n.counts) - max(n.counts) if n.counts else n.rss) for n in nodes]
    rates = [loss / data.cases for loss in losses]
    correct_costs = rates if spec.cost in ("error-rate", "mse") else losses
    scales = {"total-for-mean": losses}
    if spec.cost.startswith("error"):
        scales["mean-for-total"] = rates
    if spec.cost == "error-rate":
        scales["own-size-rate"] = [x / sum(n.counts) for x, n in zip(losses, nodes, strict=True)]

    def list_leaves(index, pruned):
        if index in pruned or index not in children:
            return [index]
        return [leaf for child in children[index] for leaf in list_leaves(child, pruned)]

    def list_internal_nodes(index, pruned):
        if index in pruned or index not in children:
            return []
        return [
            index,
            *(
                internal
                for child in children[index]
                for internal in list_internal_nodes(child, pruned)
            ),
        ]

    def list_subtrees(index):
        pairs = product(*map(list_subtrees, children[index])) if index in children else ()
        return [(index,), *(left + right for left, right in pairs)]

    def get_ratios(costs, pruned=(), divisor=lambda size: size - 1):
        leaves = {
            internal: list_leaves(internal, pruned) for internal in list_internal_nodes(0, pruned)
        }
        return {
            internal: (costs[internal] - sum(costs[leaf] for leaf in below)) / divisor(len(below))
            for internal, below in leaves.items()
        }

    def get_answers(scores, pick=min):
        best = pick(scores.values())
        if part.answer:
            return [float(best)]
        chosen = [key if part.ref == "subtree" else (key,) for key in scores if scores[key] == best]
        return [tuple(f"t{index + 1}" for index in indices) for indices in chosen]

    truncations = list_truncations(part.answer.value, part.places) if part.answer else []
    if part.ref in ("subtree", "score"):

        def get_scores(costs=correct_costs, size=lambda count: count):
            return {
                leaves: sum(costs[leaf] for leaf in leaves)
                + Fraction(str(data.alpha)) * size(len(leaves))
                for leaves in list_subtrees(0)
            }

        expected = {name: get_answers(get_scores(costs)) for name, costs in scales.items()} | {
            "no-penalty": get_answers(get_scores(size=lambda count: 0)),
            "counted-nodes": get_answers(get_scores(size=lambda count: 2 * count - 1)),
            "highest-score": get_answers(get_scores(), max),
        }
        if part.answer:
            expected["counted-splits"] = get_answers(get_scores(size=lambda count: count - 1))
            expected["penalty-once"] = get_answers(get_scores(size=lambda count: 1))
            expected["unpruned-score"] = [float(get_scores()[tuple(list_leaves(0, ()))])]
        return expected | {"truncation": truncations}

    def get_pruned(costs):
        """The nodes collapsed before the step asked about, unless no split would remain."""
        weakest = list_lowest(get_ratios(costs)) if part.ref == "next-alpha" else []
        return [] if 0 in weakest else weakest

    pruned, first = get_pruned(correct_costs), get_ratios(correct_costs)
    ratios = get_ratios(correct_costs, pruned)
    lowest_nodes = {
        internal: x for internal, x in ratios.items() if len(list_leaves(internal, pruned)) == 2
    }
    return {name: get_answers(get_ratios(c, get_pruned(c))) for name, c in scales.items()} | {
        "no-leaf-division": get_answers(get_ratios(correct_costs, pruned, lambda size: 1)),
        "divided-by-leaves": get_answers(get_ratios(correct_costs, pruned, lambda size: size)),
        "lowest-nodes-only": get_answers(lowest_nodes),
        "strongest-link": get_answers(ratios, max),
        "not-recomputed": get_answers({internal: first[internal] for internal in ratios}),
        "first-alpha": get_answers(first),
        "truncation": truncations,
    }


def convert_tree(tree):
    """A leaf's name, or the tuple (axis, threshold, yes, no)."""
    if isinstance(tree, str):
        return tree
    return tree.axis, tree.threshold, convert_tree(tree.left), convert_tree(tree.right)


def swap_axes(tree):
    return tree if isinstance(tree, str) else (1 - tree[0], tree[1], *map(swap_axes, tree[2:]))


def list_local_misreadings(tree):
    """Yield each mistake at one node of `tree`, with the tree that it gives."""
    if isinstance(tree, str):
        return
    *test, yes, no = tree
    is_last_split = isinstance(yes, str) and isinstance(no, str)
    yield "swapped-branches" if is_last_split else "swapped-subtrees", (*test, no, yes)
    if not isinstance(yes, str) and yes[0] != test[0]:
        yield "wrong-order", (*yes[:3], (*test, yes[3], no))
    if not isinstance(no, str) and no[0] != test[0]:
        yield "wrong-order", (*no[:2], (*test, yes, no[2]), no[3])
    yield from ((name, (*test, other, no)) for name, other in list_local_misreadings(yes))
    yield from ((name, (*test, yes, other)) for name, other in list_local_misreadings(no))


def find_leaf(tree, point):
    return (
        tree if isinstance(tree, str) else find_leaf(tree[2 + (point[tree[0]] >= tree[1])], point)
    )


def check_partition(spec, data, part):
    tree, expected = convert_tree(data.tree), {}
    grid = product([index + 0.5 for index in range(data.side)], repeat=2) if data.shaded else ()
    shaded = [point for point in grid if find_leaf(tree, point) == data.shaded]
    centre = [mean(coordinates) for coordinates in zip(*shaded, strict=True)]
    for mistake, misread in [*list_local_misreadings(tree), ("swapped-axes", swap_axes(tree))]:
        answers = expected.setdefault(mistake, [])
        if not data.shaded:
            candidates = zip(part.names, data.candidates, strict=True)
            answers += [(name,) for name, c in candidates if convert_tree(c.tree) == misread]
        elif mistake != "wrong-order":
            answers.append((find_leaf(misread, centre),))
    return expected
