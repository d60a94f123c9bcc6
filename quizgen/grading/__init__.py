"""Grade a class in memory. A response goes through these modules, in this order:

1. `response_files` reads a sheet or a platform's download into a source of submissions.
2. `revisions` adds the source to the `store`, and supersedes the rows that it corrects.
3. `matching` finds each submission's student, version and parts. `attribution` has the lookups,
   and `key_fit` detects answers that fit another version, other columns or another set.
4. `papers` combines each student's submissions into one paper.
5. `scoring` marks each paper, with the teacher's `adjustments`.
6. `statistics` summarises the marks, and `gradebook` copies them into a platform's export.

`grade_sources` runs steps 2 to 5 and the statistics. Every run marks the whole store again. A step
that cannot be sure adds a `review` item, and an unsettled item keeps the score provisional.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from quizgen.errors import InputFileError
from quizgen.grading.adjustments import Adjustments, AdjustmentsResolver
from quizgen.grading.attribution import SetIndex
from quizgen.grading.key_fit import SetEvidence
from quizgen.grading.matching import identify_students, match_parts
from quizgen.grading.papers import AnsweredPaper, PaperBuilder
from quizgen.grading.review import list_skipped_items, sort_by_urgency
from quizgen.grading.revisions import add_sources
from quizgen.grading.scoring import Scorer
from quizgen.grading.statistics import compute_statistics
from quizgen.grading.store import GradingState, ResponseStore, find_changes
from quizgen.model.responses import ResponseSource
from quizgen.model.results import ClassResults, MarkedStudent, ReviewItem
from quizgen.model.stored import QuizSet
from quizgen.parallel import map_in_order
from quizgen.readers.sources import InputFile


def grade_sources(
    quizset: QuizSet,
    sources: Sequence[ResponseSource],
    state: GradingState,
    adjustments: InputFile | None = None,
    *,
    start_progress: Callable[[int], Callable[[int], None]] | None = None,
    workers: int | None = None,
) -> tuple[ClassResults, ResponseStore]:
    """Add `sources` to the store of `state`, and return the results and the new store.

    `start_progress` takes the total number of problems, and returns a function that is called with
    each number of problems marked. Raise InputFileError if `adjustments` is invalid, or if a new
    source belongs to another set.
    """
    resolver, index = AdjustmentsResolver(adjustments, quizset), SetIndex(quizset)
    store = add_sources(state.store, sources, index)
    students, submissions = identify_students(store.sources, index)
    row_adjustments = resolver.resolve_rows(list(students.values()))
    submissions, evidence = match_parts(submissions, row_adjustments, index)
    known_digests = {source.digest for source in state.store.sources}
    for source in sources:
        if not (source.has_set_id or source.digest in known_digests):
            _reject_other_set(source, evidence[source.digest], quizset.id)
    papers = [
        paper
        for id, rows in submissions.items()
        for paper in PaperBuilder(students[id], rows, index).build_papers()
    ]

    problem_count = len(quizset.versions[0].problems)
    advance = start_progress(problem_count * len(papers)) if start_progress else None
    marked, review = [], list_skipped_items(store.sources)
    for student, review_items in map_in_order(
        partial(_create_score_function, quizset, resolver.resolve_marks(papers), papers),
        range(len(papers)),  # an index is quicker to send to a worker than a paper
        problems_per_item=problem_count,
        workers=workers,
    ):
        marked.append(student)
        review += review_items
        if advance:
            advance(problem_count)
    changes = find_changes(state.record, marked) if state.record else None
    statistics = compute_statistics(marked, index.exercises)
    return ClassResults(marked, sort_by_urgency(review), changes, statistics), store


def _reject_other_set(source: ResponseSource, evidence: SetEvidence, set_id: str) -> None:
    if evidence.is_foreign and evidence.row_count > 1:
        raise InputFileError(
            f"These answers seem to belong to another set: its {evidence.precise_count} precise "
            f"numbers fit neither the keys nor the known mistakes of set {set_id}. Grade the file "
            f"against its own set. If it does belong to this one, add a column headed "
            f"'set {set_id}'.",
            code="different-set",
            location=source.path,
        )


def _create_score_function(
    quizset: QuizSet, adjustments: Adjustments, papers: Sequence[AnsweredPaper]
) -> Callable[[int], tuple[MarkedStudent, Iterable[ReviewItem]]]:
    scorer = Scorer(quizset, adjustments)
    return lambda index: scorer.score_paper(papers[index])
