"""Check claimed values, and distinguish new errors from those that follow from earlier claims."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from quizgen.analysis.auditing.diagnosis import (
    ClaimDiagnosis,
    ClaimedValue,
    Explanations,
    Operands,
    Slot,
    compute_quantity,
    diagnose_claim,
    get_quantity_method,
)
from quizgen.analysis.auditing.evidence import Evidence
from quizgen.analysis.auditing.findings import (
    ClaimFinding,
    check_counts,
    format_claim_name,
    format_true_value,
)
from quizgen.analysis.auditing.matching import AttributeEvidence
from quizgen.kinds.mistakes import ROUNDING_MISTAKES, WRONG_BASES
from quizgen.kinds.solutions.counts import get_gain_name, get_measure_name
from quizgen.maths.impurity import Method, compute_parent_counts
from quizgen.model.blocks import Inline
from quizgen.text.catalog import MessageCatalog, join_inlines
from quizgen.text.printer import render_plain


class ValueChecker:
    """Checks claimed counts and values in the order of calculation.

    The constructor checks the claims about the parent, because every gain depends on them.
    """

    def __init__(self, evidence: Evidence, method: Method, catalog: MessageCatalog) -> None:
        self.classes, self.parent = evidence.classes, evidence.parent
        self.entropy, self.method, self.catalog = evidence.entropy, method, catalog
        self._named_mistakes: set[str] = set()
        self.findings = list(check_counts("", [self.parent], self.classes, catalog))
        if self.entropy:
            counts = self.parent.claimed or self.parent.counts
            operands = Operands(counts, (counts,), {}, _list_wrong_claims(self.findings))
            root = AttributeEvidence("", [self.parent], {"entropy": self.entropy})
            self.findings.append(self._check_value(root, "entropy", [operands]))

    def check_attribute(self, attribute: AttributeEvidence) -> tuple[list[ClaimFinding], float]:
        """Return the attribute's findings, and its score according to the claims."""
        counts = check_counts(attribute.name, attribute.branches, self.classes, self.catalog)
        findings: dict[object, ClaimFinding] = {finding.quantity: finding for finding in counts}
        for slot in attribute.claimed_values:
            candidates = self._list_operands(attribute, slot, findings)
            findings[slot] = self._check_value(attribute, slot, candidates)
        last: Slot = "gain" if self.method.divisor == "none" else "gain_ratio"
        if last in attribute.claimed_values:
            return list(findings.values()), attribute.claimed_values[last].value
        operands = self._list_operands(attribute, last, findings)[0]
        return list(findings.values()), self._compute_expected(last, operands)

    def _compute_expected(self, slot: Slot, operands: Operands) -> float:
        return compute_quantity(slot, get_quantity_method(slot, self.method), operands)

    def _describe_quantity(self, attribute: AttributeEvidence, slot: Slot) -> Inline:
        catalog, measure = self.catalog, get_measure_name(self.method, self.catalog)
        if isinstance(slot, int):
            label = attribute.branches[slot].label
            return catalog("audit.claim.child", measure=measure, label=label)
        if slot in ("gain", "gain_ratio"):
            return get_gain_name(get_quantity_method(slot, self.method), catalog)
        return catalog(f"audit.claim.{slot}", measure=measure)

    def _describe_mistakes(
        self, slot: Slot, claimed: ClaimedValue, mistakes: Explanations, truth: Operands
    ) -> Iterator[Inline]:
        """Yield the mistakes' names, and the value that a wrong base gives with no other error."""
        catalog, method = self.catalog, get_quantity_method(slot, self.method)
        names = [catalog.join([catalog(f"mistakes.{id}.name") for id in ids]) for ids in mistakes]
        is_certain = claimed.places >= 2 + len(mistakes[0]) and len(mistakes) == 1
        key = "audit.why.mistake" if is_certain else "audit.why.likely"
        yield catalog(key, names=join_inlines(names, catalog("audit.or")))
        for base in (WRONG_BASES[id] for id in mistakes[0] if id in WRONG_BASES):
            value = compute_quantity(slot, replace(method, base=base), truth)
            yield catalog(f"audit.why.base.{base}", value=format_true_value(value, claimed.places))

    def _explain_diagnosis(
        self, slot: Slot, claimed: ClaimedValue, diagnosis: ClaimDiagnosis, truth: Operands
    ) -> Iterator[Inline]:
        catalog, (verdict, carried_value, mistakes, wrong_claims) = self.catalog, diagnosis
        key = "audit.why.own" if wrong_claims else "audit.why.should"
        expected = catalog(key, value=format_true_value(carried_value, claimed.places))
        if verdict == "right":
            if not claimed.is_near(self._compute_expected(slot, truth), 1):
                yield catalog("audit.why.rounded")
        elif verdict == "follows":
            yield catalog("audit.why.follows", earlier=catalog.join(wrong_claims))
            overall = diagnose_claim(slot, claimed, self.method, truth, [truth]).mistakes
            if known := tuple(ids for ids in overall if self._named_mistakes.intersection(ids)):
                yield from self._describe_mistakes(slot, claimed, known, truth)
        elif verdict == "slip":
            yield from (expected, catalog("audit.why.slip"))
        else:
            yield from self._describe_mistakes(slot, claimed, mistakes, truth)
            if wrong_claims:
                yield expected

    def _check_value(
        self, attribute: AttributeEvidence, slot: Slot, candidates: Sequence[Operands]
    ) -> ClaimFinding:
        name, claimed, truth = attribute.name, attribute.claimed_values[slot], attribute.truth
        diagnosis = diagnose_claim(slot, claimed, self.method, truth, candidates)
        mistakes = tuple(dict.fromkeys(id for ids in diagnosis.mistakes for id in ids))
        self._named_mistakes.update(set(mistakes) - set(ROUNDING_MISTAKES))
        sentences = self._explain_diagnosis(slot, claimed, diagnosis, truth)
        return ClaimFinding(
            claim=format_claim_name(name, self._describe_quantity(attribute, slot), self.catalog),
            attribute=name,
            quantity="child" if isinstance(slot, int) else slot,
            claimed=claimed.text,
            truth=str(format_true_value(self._compute_expected(slot, truth), claimed.places)),
            verdict=diagnosis.verdict,
            mistakes=mistakes,
            follows_from=diagnosis.wrong_claims if diagnosis.verdict == "follows" else (),
            explanation=" ".join(map(render_plain, sentences)),
        )

    def _list_operands(
        self, attribute: AttributeEvidence, slot: Slot, findings: dict[object, ClaimFinding]
    ) -> list[Operands]:
        """Return what `slot` may be computed from: the preceding claims, then counts alone."""
        split, dependencies = attribute.claimed_split, _list_dependencies(attribute, slot)
        branches = [attribute.branches[slot]] if isinstance(slot, int) else attribute.branches
        is_miscounted = any(branch.claimed not in (None, branch.counts) for branch in branches)
        counts = [findings["counts"]] if is_miscounted else []
        claimed = attribute.claimed_values
        values = {name: claimed[name] for name in dependencies if name in claimed}
        earlier = [findings[name] for name in values]
        true_parent = attribute.truth.parent
        # With missing values, an attribute has fewer rows than the parent's claims describe.
        uses_parent = "entropy" in dependencies and true_parent == self.parent.counts
        uses_parent_claims = uses_parent and (self.parent.claimed or self.entropy)
        # A difference of two claimed values does not depend on the branches' counts.
        is_difference = slot != "gain_ratio" and values.keys() & {"weighted", "gain"}
        if not (uses_parent_claims and is_difference):
            earlier = counts + earlier
        parent, parent_counts = compute_parent_counts(split), []
        if uses_parent_claims:
            parent = self.parent.claimed or self.parent.counts
            parent_counts = self.findings[:1] if self.parent.claimed else []
            earlier = self.findings[-1:] + earlier
            values |= {"entropy": self.entropy} if self.entropy else {}
        return [
            Operands(parent, split, values, _list_wrong_claims(earlier)),
            Operands(parent, split, {}, _list_wrong_claims(parent_counts + counts)),
            Operands(true_parent, split, {}, _list_wrong_claims(counts)),
        ]


def _list_wrong_claims(findings: Sequence[ClaimFinding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f.claim for f in findings if f.verdict != "right"))


def _list_dependencies(attribute: AttributeEvidence, slot: Slot) -> list[Slot]:
    """Return the slots that `slot` is computed from, recursing into those with no claim."""
    steps: dict[Slot, Sequence[Slot]] = {
        "gain_ratio": ("gain", "split_information"),
        "gain": ("entropy", "weighted"),
        "weighted": range(len(attribute.branches)),
    }
    dependencies = []
    for step in steps.get(slot, ()):
        dependencies.append(step)
        if step not in attribute.claimed_values:
            dependencies += _list_dependencies(attribute, step)
    return dependencies
