"""Mark one answer, solve a split or a table, and audit a worked solution."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from msgspec import Struct

from quizgen.arguments import PathLike, split_comma_list, validate_choice, validate_range
from quizgen.errors import ArgumentError, InputFileError, StorageError
from quizgen.maths.exact import Base
from quizgen.maths.impurity import Measure, get_method, parse_split
from quizgen.model.rules import Verdict
from quizgen.model.stored import Part, Problem, QuizSet
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import PlainPrinter, render_plain
lazy from quizgen.analysis.auditing import AuditResult, audit_split, audit_table
lazy from quizgen.analysis.auditing.claims import Claims, read_claims
lazy from quizgen.analysis.auditing.matching import ClaimResolver
lazy from quizgen.analysis.problems import (
    SplitLike,
    TableOptions,
    build_split_problem,
    build_table_problem,
    load_table_and_method,
    reject_table_options,
    resolve_source,
)
lazy from quizgen.analysis.solutions import SolvedSplit, SolvedTable, solve_split
lazy from quizgen.api.integrity import load_set
lazy from quizgen.kinds import describe_rule_changes, load_catalog, load_exercise
lazy from quizgen.kinds.kind import Markable
lazy from quizgen.marking.marker import mark_problem
lazy from quizgen.maths.trees import MAX_DEPTH, grow_tree
lazy from quizgen.model.labels import find_part
lazy from quizgen.model.views import Document
lazy from quizgen.rendering.formats import get_format, list_solution_formats
lazy from quizgen.rendering.output import DirectoryOutput
lazy from quizgen.storage import choose_output_directory, create_staging_directory


class CheckResult(Struct, frozen=True, omit_defaults=True):
    """The mark of one answer. `score` is a share of the part's points, from 0 to 1."""

    verdict: Verdict
    score: float
    mistakes: list[str]
    feedback: str
    notes: list[str] = []


def check(
    set: PathLike | QuizSet | None = None,
    problem: str | None = None,
    answer: str | float | None = None,
    *,
    earlier: Mapping[str, str | float] | None = None,
    split: SplitLike | None = None,
    table: PathLike | None = None,
    attribute: str | None = None,
    threshold: float | None = None,
    quantity: str | None = None,
    measure: str | None = None,
    base: str | int = "2",
    places: int = 4,
    **options: Unpack[TableOptions],
) -> CheckResult:
    """Mark an answer to a set's problem, or about a split, or about an attribute of a table.

        check("output/quiz", "A3", "0.1245")
        check(split="4,1|2,3", answer="0.1245")
        check(table="golf.csv", attribute="Outlook", answer="0.2467")

    `earlier` holds the student's answers to the problem's earlier parts, such as {"a": "0.97"}.
    A numeric attribute is split at its best threshold, unless `threshold` gives another.
    """
    if earlier and set is None:
        raise ArgumentError("Only a set's problem has earlier parts. Omit `earlier=...`.")
    if table is not None:
        if answer is None or set is not None or split is not None:
            raise ArgumentError(
                "Give a table with an attribute and an answer, and no set or split."
            )
        loaded, method = load_table_and_method(table, measure, base, options)
        exercise, built = build_table_problem(
            loaded, method, attribute, threshold, quantity, places
        )
        notes = [render_plain(note) for note in loaded.notes]
        return _mark_part(exercise, built, built.parts[0], {"": str(answer)}, notes)
    if options or attribute is not None or threshold is not None:
        reject_table_options(attribute=attribute, threshold=threshold, **options)
    if answer is not None and split is not None and set is None:
        counts = parse_split(split)
        exercise, built = build_split_problem(counts, quantity, measure or "entropy", base, places)
        return _mark_part(exercise, built, built.parts[0], {"": str(answer)}, [])
    if answer is None or set is None or problem is None or split is not None:
        raise ArgumentError("Give a set, a problem and an answer; or a split and an answer.")
    quizset = set if isinstance(set, QuizSet) else load_set(set, part_id=problem)
    return _check_stored_part(quizset, problem, str(answer), earlier or {})


def _check_stored_part(
    quizset: QuizSet, part_id: str, answer: str, earlier: Mapping[str, str | float]
) -> CheckResult:
    problem, part = find_part(quizset, part_id)
    responses = {}
    for label, response_text in earlier.items():
        owner, earlier_part = find_part(quizset, problem.id + label if label.isalpha() else label)
        if owner is not problem:
            raise ArgumentError(f"{label} is not a part of {problem.id}.", code="unknown-part")
        responses[earlier_part.id] = str(response_text)
    responses[part.id] = answer
    stored = next(exercise for exercise in quizset.exercises if exercise.id == problem.exercise)
    exercise = load_exercise(stored, load_catalog(quizset))
    notes = describe_rule_changes(quizset, stored.kind)
    return _mark_part(exercise, problem, part, responses, notes, quizset.look.decimal_comma)


def _mark_part(
    exercise: Markable,
    problem: Problem,
    part: Part,
    responses: Mapping[str, str],
    notes: list[str],
    decimal_comma: bool = False,
) -> CheckResult:
    mark = mark_problem(exercise, problem, responses)[part.id]
    feedback = PlainPrinter(decimal_comma).render_inline(mark.feedback)
    return CheckResult(mark.verdict, mark.score, list(mark.mistakes), feedback, notes)


def solve(
    source: PathLike | SplitLike,
    *,
    measure: str | None = None,
    base: str | int = "2",
    places: int = 4,
    tree: bool = False,
    two_way: bool = False,
    max_depth: int | None = None,
    formats: str | Sequence[str] | None = None,
    out: PathLike | None = None,
    **options: Unpack[TableOptions],
) -> SolvedSplit | SolvedTable:
    """Return the exact values and worked solution of a split such as "4,1|2,3", or a table file.

    `measure` defaults to entropy, or to variance for a numeric target. `tree` grows the whole
    tree, and `max_depth` that many levels. `two_way` splits categories in two, as CART does.
    """
    solution: SolvedSplit | SolvedTable
    source = resolve_source(source)
    if isinstance(source, Path):
        validate_range("places", places, 0, 8)
        depth = validate_range("max_depth", max_depth, 1, MAX_DEPTH) or MAX_DEPTH
        table, method = load_table_and_method(source, measure, base, options)
        root = None
        if tree or max_depth:
            root = grow_tree(table.dataset, method, two_way=two_way, max_depth=depth)
        solution = SolvedTable(source.name, table, method, places, MessageCatalog(), two_way, root)
    else:
        reject_table_options(tree=tree, two_way=two_way, max_depth=max_depth, **options)
        exercise, problem = build_split_problem(source, None, measure or "entropy", base, places)
        solution = solve_split(source, exercise, problem)
    if formats:
        solution.files.extend(write_solution(solution.document, formats, out))
    return solution


def write_solution(
    document: Document, formats: str | Sequence[str], out: PathLike | None
) -> list[Path]:
    """Write `document` in each format, and return the paths. No existing file is replaced."""
    directory = choose_output_directory("solution") if out is None else Path(out)
    with create_staging_directory(directory) as stage:
        for name in split_comma_list(formats):
            if not (write_format := get_format(name.lower()).write_solution):
                choices = ", ".join(list_solution_formats())
                raise ArgumentError(f"A solution cannot be written as {name}. Use {choices}.")
            write_format(document, DirectoryOutput(stage))
        paths = [directory / path.name for path in sorted(stage.iterdir())]
        if conflict := next(filter(Path.exists, paths), None):
            message = f"{conflict} exists already. Choose another `out=...`."
            raise StorageError(message, code="file-exists")
        directory.mkdir(exist_ok=True)
        return [(stage / path.name).replace(path) for path in paths]


def audit(
    source: PathLike | SplitLike,
    claims: PathLike,
    *,
    measure: str | None = None,
    base: str | int | None = None,
    **options: Unpack[TableOptions],
) -> AuditResult:
    """Judge each claim in a YAML file against a table file, or a split such as "3,1|2,0|1,3".

    An argument overrides the setting of the same name in the claims.
    """
    claimed, document = read_claims(Path(claims))
    measure = measure or claimed.measure
    log_base = validate_choice("base", base or claimed.base or "2", Base)
    method = get_method(validate_choice("measure", measure or "entropy", Measure), log_base)
    source, resolver = resolve_source(source), ClaimResolver(claimed, document)
    if not isinstance(source, Path):
        reject_table_options(**options)
        return audit_split(source, resolver, method)
    table, _ = load_table_and_method(source, measure, log_base, _merge_options(options, claimed))
    if table.dataset.is_regression:
        raise InputFileError(
            f"The target '{table.dataset.target.name}' is numeric, and an audit needs classes. "
            'If its values are classes, give `measure="entropy"`.',
            code="numeric-target",
            location=str(source),
        )
    return audit_table(table, resolver, method)


def _merge_options(options: TableOptions, claims: Claims) -> TableOptions:
    """Return `options`, with the settings of `claims` in place of those that are not given."""
    categorical = options.get("categorical") or claims.categorical
    coded = [
        name
        for name, attribute in (claims.attributes or {}).items()
        if attribute and attribute.has_numeric_branch_names
    ]
    return options | {
        "target": options.get("target") or claims.target,
        "ignore": options.get("ignore") or claims.ignore,
        "frequency": options.get("frequency") or claims.frequency,
        "categorical": [*([categorical] if isinstance(categorical, str) else categorical), *coded],
    }
