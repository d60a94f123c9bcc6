"""Render the results of a class: its spreadsheets, its report and each student's feedback page."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from quizgen.model.results import ClassResults, MarkedStudent
from quizgen.model.stored import CustomTemplates, QuizSet
from quizgen.model.views import Question
from quizgen.parallel import map_in_order
from quizgen.rendering.output import Output
from quizgen.text.catalog import MessageCatalog
lazy from quizgen.rendering.html import HtmlPrinter
lazy from quizgen.rendering.reports.class_report import render_report
lazy from quizgen.rendering.reports.feedback import make_page_names, render_feedback_page
lazy from quizgen.rendering.reports.spreadsheets import render_csv_files
lazy from quizgen.rendering.templating import TemplateRenderer

REPORT_FILE = "report.html"
FEEDBACK_DIRECTORY = "feedback"


class ReportJob(NamedTuple):
    """What the reports need besides the results. Every field must be picklable."""

    quizset: QuizSet
    catalog: MessageCatalog
    create_presenter: Callable[[], Callable[[str], Question]]  # the presenter takes a problem's id
    templates: CustomTemplates | None
    solutions: bool  # whether feedback pages show keys and worked solutions

    def create_renderer(self) -> TemplateRenderer:
        settings = self.quizset.look
        variables: dict[str, Any] = {
            "say": self.catalog,
            "look": settings,
            "set_id": self.quizset.id,
        }
        return TemplateRenderer(HtmlPrinter(settings.decimal_comma), self.templates, **variables)


def write_reports(
    results: ClassResults,
    job: ReportJob,
    output: Output,
    *,
    start_progress: Callable[[int], Callable[[int], None]],
    workers: int | None,
) -> None:
    """Write the CSV files, the class report and the feedback pages to `output`.

    `start_progress` takes the total number of problems, and returns a function that is called with
    the number of problems on each page written.
    """
    for name, content in render_csv_files(results, job.quizset.look.decimal_comma).items():
        output.write_file(name, content)
    report = render_report(results, job.create_renderer(), job.catalog)
    output.write_file(REPORT_FILE, report.encode())
    students = [student for student in results.students if student.problems]
    advance = start_progress(sum(len(student.problems) for student in students))
    pages = map_in_order(
        partial(_create_page_function, job, students),
        range(len(students)),  # an index is quicker to send to a worker than a student
        problems_per_item=len(job.quizset.versions[0].problems),
        workers=workers,
    )
    for page, student, name in zip(pages, students, make_page_names(students), strict=True):
        output.write_file(f"{FEEDBACK_DIRECTORY}/{name}", page)
        advance(len(student.problems))


def _create_page_function(
    job: ReportJob, students: Sequence[MarkedStudent]
) -> Callable[[int], bytes]:
    get_question = lru_cache(maxsize=512)(job.create_presenter())  # students may share a version
    renderer = job.create_renderer()
    return lambda index: render_feedback_page(
        students[index], get_question, renderer, job.catalog, solutions=job.solutions
    ).encode()
