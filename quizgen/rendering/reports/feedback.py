"""The feedback page of each student, which shows no other student's work."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from unicodedata import normalize

from msgspec.structs import replace

from quizgen.maths.rounding import format_trimmed
from quizgen.model.blocks import Inline, Num
from quizgen.model.results import MarkedPart, MarkedProblem, MarkedStudent
from quizgen.model.views import PartView, Question
from quizgen.rendering.templating import TemplateRenderer
from quizgen.text.catalog import MessageCatalog

_MAX_STEM_LENGTH = 50  # characters, which in any script fit a file name's 255 bytes
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)


def make_page_names(students: Iterable[MarkedStudent]) -> Iterator[str]:
    """Yield a safe file name for each student. The names differ even where case is ignored."""
    counts: Counter[str] = Counter()
    for student in students:
        stem = re.sub(r"[\W_]+", "-", normalize("NFC", student.id)).strip("-")[:_MAX_STEM_LENGTH]
        if not stem or _WINDOWS_DEVICE.fullmatch(stem):
            stem = f"student-{stem}"
        counts[stem.casefold()] += 1
        count = counts[stem.casefold()]
        yield f"{stem}.html" if count == 1 else f"{stem}_{count}.html"


def render_feedback_page(
    student: MarkedStudent,
    get_question: Callable[[str], Question],
    templates: TemplateRenderer,
    catalog: MessageCatalog,
    *,
    solutions: bool,
) -> str:
    """Render the page. `get_question` takes a problem's id, and `solutions` adds the keys."""

    def format_score(marked: MarkedStudent | MarkedProblem | MarkedPart) -> Inline:
        score = student.provisional_score if marked.score is None else marked.score
        out_of = _format_points(marked.out_of)
        return catalog("grading.feedback.score", score=_format_points(score or 0), out_of=out_of)

    def describe_part(
        part: MarkedPart, question: Question
    ) -> tuple[PartView, MarkedPart, str, Inline]:
        view = next(view for view in question.parts if view.part.id == part.id)
        verdict = catalog(f"grading.verdict.{'carried' if part.carried else part.verdict}")
        return view, part, _get_css_class(part), verdict

    if student.is_disputed:  # no template may show answers that could be another student's
        student = replace(student, problems=())
    work = []
    for problem in student.problems:
        question = get_question(problem.id)
        work.append((problem, question, [describe_part(part, question) for part in problem.parts]))
    return templates.render(
        "results/feedback.html",
        student=student,
        work=work,
        provisional=student.provisional_score is not None,
        plain_correct=(catalog("marking.correct"),),  # feedback that would only repeat the verdict
        points=format_score,
        solutions=solutions,
    )


@lru_cache(maxsize=1 << 10)
def _format_points(points: float) -> Num:
    return Num(format_trimmed(float(points), 3))


def _get_css_class(part: MarkedPart) -> str:
    if part.verdict in ("pending", "unreadable") or not part.out_of:
        return "open"
    return "full" if part.score >= part.out_of else "some" if part.score else "none"
