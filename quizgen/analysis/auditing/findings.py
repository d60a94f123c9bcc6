"""Findings on claims, and the checks of claimed counts, thresholds and roots."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from quizgen.analysis.auditing.diagnosis import ClaimVerdict
from quizgen.analysis.auditing.matching import AttributeEvidence, NodeCounts
from quizgen.analysis.problems import find_threshold_split
from quizgen.kinds.solutions.counts import get_gain_name
from quizgen.kinds.solutions.descriptions import format_number
from quizgen.maths import scoring
from quizgen.maths.dataset import ThresholdRule
from quizgen.maths.impurity import Counts, Method, format_split
from quizgen.maths.rounding import format_fixed
from quizgen.model.blocks import Inline, Num
from quizgen.readers.table import LoadedTable
from quizgen.readers.table_columns import describe_rows
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

_PLACES = 4


class ClaimFinding(Struct, frozen=True, kw_only=True):
    """One claim. `attribute` is empty for one about the whole table.

    `rows` gives the true rows of each miscounted branch, by class.
    """

    claim: str
    attribute: str = ""
    quantity: str
    claimed: str
    truth: str
    verdict: ClaimVerdict
    mistakes: tuple[str, ...] = ()
    follows_from: tuple[str, ...] = ()
    rows: dict[str, dict[str, list[int]]] = {}
    explanation: str = ""


def format_claim_name(attribute: str, subject: Inline, catalog: MessageCatalog) -> str:
    name = catalog("audit.claim.of", name=attribute, what=subject) if attribute else subject
    return render_plain(name)


def format_true_value(value: float, claimed_places: int = 0) -> Num:
    """Format a true value with at least as many places as the claim has."""
    return Num(format_fixed(value, max(claimed_places, _PLACES)))


def _describe_counts(
    counts: Counts, rows: Sequence[Sequence[int]], classes: Sequence[str], catalog: MessageCatalog
) -> Inline:
    items = [
        catalog("audit.count.in-rows", n=n, label=label, rows=describe_rows(rows[index], catalog))
        if rows and n
        else catalog("audit.count.bare", n=n, label=label)
        for index, (n, label) in enumerate(zip(counts, classes, strict=True))
        if n or len(counts) <= 3
    ]
    return catalog.join(items or [0])


def check_counts(
    attribute: str, nodes: Sequence[NodeCounts], classes: Sequence[str], catalog: MessageCatalog
) -> Iterator[ClaimFinding]:
    """Yield one finding for all of `nodes`, if any of their counts is claimed."""
    claimed = [(node, node.claimed) for node in nodes if node.claimed]
    if not claimed:
        return
    wrong = [(node, counts) for node, counts in claimed if counts != node.counts]
    lines = [
        catalog(
            "audit.count.branch" if node.label else "audit.count.parent",
            label=node.label,
            claimed=_describe_counts(counts, (), classes, catalog),
            truth=_describe_counts(node.counts, node.rows, classes, catalog),
        )
        for node, counts in wrong
    ]
    subject = catalog("audit.claim.counts" if nodes[0].label else "audit.claim.class-counts")
    yield ClaimFinding(
        claim=format_claim_name(attribute, subject, catalog),
        attribute=attribute,
        quantity="counts",
        claimed=format_split(tuple(counts for _, counts in claimed)),
        truth=format_split(tuple(node.counts for node, _ in claimed)),
        verdict="miscounted" if wrong else "right",
        rows={
            render_plain(node.label): dict(zip(classes, map(list, node.rows), strict=True))
            for node, _ in wrong
            if node.rows
        },
        explanation="\n".join(map(render_plain, lines)),
    )


class TableChecker:
    """Checks the claimed thresholds and root of `table`. `best` holds every optimal root."""

    def __init__(self, table: LoadedTable, method: Method, catalog: MessageCatalog) -> None:
        self.table, self.method, self.catalog = table, method, catalog
        self.scores, names = scoring.score_attributes(table.dataset, method), table.dataset.names
        self.best = [names[s.attribute] for s in scoring.find_best_scores(self.scores, method)]
        self._true_values = {
            names[s.attribute]: scoring.include_missing_rows(s, method).value for s in self.scores
        }

    def check_threshold(self, evidence: AttributeEvidence) -> Iterator[ClaimFinding]:
        """Yield a finding if a threshold is claimed. It is correct if its partition is optimal."""
        dataset, catalog = self.table.dataset, self.catalog
        score = self.scores[dataset.names.index(evidence.name)]
        if not (evidence.threshold and isinstance(score.rule, ThresholdRule)):
            return
        rule = find_threshold_split(dataset, score.attribute, evidence.threshold.value)
        assert rule
        claimed = scoring.score_rule(dataset, rule, self.method)
        is_best = claimed in scoring.find_best_candidates([score, claimed], self.method)
        gains = {"own": format_true_value(claimed.gain), "best": format_true_value(score.gain)}
        yield ClaimFinding(
            claim=format_claim_name(evidence.name, catalog("audit.claim.threshold"), catalog),
            attribute=evidence.name,
            quantity="threshold",
            claimed=evidence.threshold.text,
            truth=str(format_number((rule if is_best else score.rule).threshold)),
            verdict="right" if is_best else "mistake",
            mistakes=() if is_best else ("worse-threshold",),
            explanation="" if is_best else render_plain(catalog("audit.why.threshold", **gains)),
        )

    def check_root(
        self, root: str, claimed_values: dict[str, float], findings: Sequence[ClaimFinding]
    ) -> ClaimFinding:
        """Check `root`. `claimed_values` holds each attribute's score according to the claims."""
        catalog, best, values = self.catalog, self.best, self._true_values | claimed_values
        errors = [f for f in findings if f.verdict != "right" and f.attribute in (root, *best)]
        wrong_claims = tuple({f.attribute: f.claim for f in errors}.values())
        verdict: ClaimVerdict = "mistake"
        if root in best:
            verdict, reason = "right", ""
        elif root in self.table.identifiers:
            reason = "id-column"
        elif values[root] == max(values.values()):
            verdict = "follows" if wrong_claims else "mistake"
            reason = "follows" if wrong_claims else "wrong-comparison"
        elif values[root] == min(values.values()):
            reason = "lowest-gain"
        else:
            verdict, reason = "slip", "not-highest"
        text = reason and catalog(f"audit.why.root.{reason}", earlier=catalog.join(wrong_claims))
        return ClaimFinding(
            claim=render_plain(catalog("audit.claim.root")),
            quantity="root",
            claimed=root,
            truth=render_plain(catalog.join(best or ["–"], "or")),
            verdict=verdict,
            mistakes=(reason,) if verdict == "mistake" else (),
            follows_from=wrong_claims if verdict == "follows" else (),
            explanation=render_plain(text),
        )

    def describe_outcome(self, root: str) -> str:
        catalog, best, values = self.catalog, self.best, self._true_values
        if not best:
            return render_plain(catalog("audit.end.no-root"))
        key = "root-stands" if root in best else "root-falls" if root in values else "root-is-id"
        value, other = (format_true_value(values.get(name, 0.0)) for name in (best[0], root))
        gain = get_gain_name(self.method, catalog)
        slots = {"root": root, "best": catalog.join(best, "or"), "gain": gain}
        return render_plain(catalog(f"audit.end.{key}", value=value, other=other, **slots))
