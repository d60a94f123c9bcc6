"""Compare a worked solution with the exact values, claim by claim."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from quizgen.analysis.auditing.evidence import collect_split_evidence, collect_table_evidence
from quizgen.analysis.auditing.findings import ClaimFinding, TableChecker
from quizgen.analysis.auditing.matching import ClaimResolver
from quizgen.analysis.auditing.value_checks import ValueChecker
from quizgen.kinds.solutions.descriptions import build_paragraph
from quizgen.maths.impurity import Method, Split
from quizgen.model.blocks import Block, Step, Table
from quizgen.model.views import Document
from quizgen.readers.table import LoadedTable
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain


class AuditResult(Struct, frozen=True):
    """`best` holds every optimal root of a table. `survives` is whether the claimed root is one of
    them or, with no root, whether the last claim about each attribute is correct."""

    claims: Sequence[ClaimFinding]
    best: Sequence[str]
    survives: bool
    conclusion: str
    notes: Sequence[str] = ()

    @property
    def faults(self) -> list[ClaimFinding]:
        return [claim for claim in self.claims if claim.verdict != "right"]


def _summarize_final_claims(
    findings: Sequence[ClaimFinding], resolver: ClaimResolver, catalog: MessageCatalog
) -> tuple[bool, str]:
    """Return whether the last claim about each attribute is correct, and a conclusion."""
    if not findings:
        message = "There is nothing to audit. Add a claim, such as `entropy: 0.94`."
        raise resolver.make_error((), message)
    final = list({finding.attribute: finding for finding in findings}.values())
    final = [finding for finding in final if finding.attribute] or final
    errors = [
        catalog("audit.end.figure", claim=item.claim, truth=item.truth, claimed=item.claimed)
        for item in final
        if item.verdict != "right"
    ]
    key = "audit.end.figures-fall" if errors else "audit.end.figures-stand"
    items = catalog.join(errors or [finding.claim for finding in final])
    return not errors, render_plain(catalog(key, list=items))


def audit_split(split: Split, resolver: ClaimResolver, method: Method) -> AuditResult:
    evidence, catalog = collect_split_evidence(split, resolver), MessageCatalog()
    checker = ValueChecker(evidence, method, catalog)
    findings = checker.findings + checker.check_attribute(evidence.attributes[0])[0]
    return AuditResult(findings, (), *_summarize_final_claims(findings, resolver, catalog))


def audit_table(table: LoadedTable, resolver: ClaimResolver, method: Method) -> AuditResult:
    claims, catalog = resolver.claims, MessageCatalog()
    dataset, table_checker = table.dataset, TableChecker(table, method, catalog)
    evidence = collect_table_evidence(dataset, table_checker.scores, resolver, catalog)
    checker, best = ValueChecker(evidence, method, catalog), table_checker.best
    findings, claimed = list(checker.findings), dict[str, float]()
    for attribute in evidence.attributes:
        value_findings, claimed[attribute.name] = checker.check_attribute(attribute)
        findings += [*table_checker.check_threshold(attribute), *value_findings]
    notes = [render_plain(note) for note in table.notes]
    if order := evidence.assumed_class_order:
        notes.append(render_plain(catalog("audit.assumed-order", classes=", ".join(order))))
    if claims.root:
        columns = [*dataset.names, *table.identifiers]
        root = columns[resolver.find_index(claims.root, columns, "attribute", ("root",))]
        findings.append(table_checker.check_root(root, claimed, findings))
    elif not findings or len(claimed) < max(2, len(dataset.names)):
        summary = _summarize_final_claims(findings, resolver, catalog)
        return AuditResult(findings, best, *summary, notes)
    else:
        root = max(claimed, key=lambda name: (claimed[name], name in best))
        notes.append(render_plain(catalog("audit.implied-root", root=root)))
    return AuditResult(findings, best, root in best, table_checker.describe_outcome(root), notes)


def _build_verdict_blocks(findings: Iterable[ClaimFinding], catalog: MessageCatalog) -> list[Block]:
    """Return a table of verdicts, followed by their explanations."""
    header = [catalog(f"audit.column.{name}") for name in ("claim", "claimed", "truth", "verdict")]
    rows, explanations = [], list[Block]()
    for finding in findings:
        name = finding.claim.removeprefix(finding.attribute).strip()
        verdict = catalog(f"audit.verdict.{finding.verdict}")
        rows.append((name, finding.claimed, finding.truth, verdict))
        if lines := finding.explanation.splitlines():
            heading = catalog("audit.reason", claim=name[:1].upper() + name[1:], why=lines[0])
            explanations += [heading, *map(build_paragraph, lines[1:])]
    return [Table(header, rows), *explanations]


def build_audit_report(audit: AuditResult) -> Document:
    """Return a document with a step for each attribute, and then the conclusion."""
    catalog, steps = MessageCatalog(), []
    groups = groupby(audit.claims, lambda claim: (claim.attribute, claim.quantity == "root"))
    for (attribute, is_root), findings in groups:
        subject = "root" if is_root else "table" if audit.notes else "split"
        title = attribute or catalog(f"audit.step.{subject}")
        steps.append(Step(title, _build_verdict_blocks(findings, catalog)))
    verdicts = Counter(claim.verdict for claim in audit.claims)
    counts = [catalog.count(f"audit.tally.{verdict}", n) for verdict, n in verdicts.items()]
    key = "audit.summary" if audit.faults else "audit.all-right"
    summary = catalog.count(key, verdicts.total(), list=catalog.join(counts))
    conclusion = build_paragraph(audit.conclusion)
    steps.append(Step(catalog("audit.step.conclusion"), [summary, conclusion]))
    return Document(catalog("audit.title"), [build_paragraph(note) for note in audit.notes], steps)
