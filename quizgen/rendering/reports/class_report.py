"""The class report: one page of statistics, with a chart and a table for each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

from quizgen.maths.rounding import format_fixed
from quizgen.model.blocks import (
    Box,
    Dot,
    Inline,
    Label,
    Line,
    Num,
    Picture,
    Shape,
    Table,
    estimate_text_width,
)
from quizgen.model.results import ClassResults, ClassStatistics, ExerciseStatistics
from quizgen.rendering.templating import TemplateRenderer
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import PlainPrinter

_HARD_SHARE = 0.5  # an exercise with a lower share of its points earned is highlighted
_WEAK_DISCRIMINATION = 0.2
_MAX_CHARTED_MISTAKES = 10
_PERCENT_TICKS = {0: "0%", 0.25: "25%", 0.5: "50%", 0.75: "75%", 1: "100%"}

_CHART_WIDTH = 340
_MAX_LABEL_WIDTH = 150
_VALUE_WIDTH = 34
_LINE_HEIGHT = 10
_SHADE = 0.45
_HIGHLIGHT_SHADE = 0.8


class ReportSection(NamedTuple):
    id: str
    note: Inline  # explains the chart, or why there is none
    chart: Picture | None = None
    table: Table | None = None


class _Bar(NamedTuple):
    label: str
    value: float
    value_text: str
    is_highlighted: bool = False
    margin: float | None = None  # if given, a dot with whiskers is drawn in place of a bar


def render_report(
    results: ClassResults, templates: TemplateRenderer, catalog: MessageCatalog
) -> str:
    students = results.students
    builder = _ReportBuilder(results.statistics, catalog, templates.printer.decimal_comma)
    provisional_count = sum(student.provisional_score is not None for student in students)
    return templates.render(
        "results/report.html",
        figures=results.statistics,
        headlines=builder.build_headlines(len(students), provisional_count),
        sections=builder.build_sections(),
        provisional_count=provisional_count,
        names={s.id: s.id if s.id.startswith(s.name) else f"{s.name} ({s.id})" for s in students},
        commonest=_MAX_CHARTED_MISTAKES,
        queries=Counter(item.reason for item in results.review),
    )


class _ReportBuilder:
    def __init__(
        self, statistics: ClassStatistics, catalog: MessageCatalog, decimal_comma: bool
    ) -> None:
        self._statistics, self._catalog = statistics, catalog
        self._render_text = PlainPrinter(decimal_comma).render_inline

    def build_headlines(
        self, student_count: int, provisional_count: int
    ) -> list[tuple[Inline, Inline]]:
        """Return the label and value of each number at the top of the page."""
        statistics = self._statistics
        values = {"marked": self._get_message("of", part=statistics.marked, whole=student_count)}
        if provisional_count:
            values["provisional"] = provisional_count
        for key in ("mean", "median", "deviation"):
            if (share := getattr(statistics, key)) is not None:
                values[key] = _format_percent(share)
        if statistics.reliability is not None:
            values["reliability"] = Num(format_fixed(statistics.reliability, 2))
        return [(self._get_message(key), value) for key, value in values.items()]

    def build_sections(self) -> list[ReportSection]:
        if not self._statistics.marked:
            return [self._build_mistakes()] if self._statistics.diagnosed_count else []
        return [
            self._build_mistakes(),
            self._build_scores(),
            self._build_difficulty(),
            self._build_discrimination(),
            self._build_versions(),
        ]

    def _build_mistakes(self) -> ReportSection:
        mistakes, bars = self._statistics.mistakes, []
        for mistake in mistakes[:_MAX_CHARTED_MISTAKES]:
            share = len(mistake.students) / self._statistics.diagnosed_count
            bars.append(_Bar(self._render_text(mistake.name), share, _format_percent(share)))
        rows = [(mistake.name, len(mistake.students), mistake.answers) for mistake in mistakes]
        return self._build_bar_section("mistakes", bars, "mistake students answers", rows)

    def _build_scores(self) -> ReportSection:
        bands = self._statistics.bands
        edges = [_format_percent(index / len(bands)) for index in range(len(bands) + 1)]
        rows = [
            (self._render_text(self._get_message("band", low=low, high=high)), count)
            for low, high, count in zip(edges, edges[1:], bands, strict=False)
        ]
        axis_label = self._render_text(self._get_message("scores.axis"))
        chart = _draw_histogram(bands, edges, axis_label, self._format_alt_text("scores", rows))
        table = self._build_table("band students", rows)
        return ReportSection("scores", self._get_message("scores.note"), chart, table)

    def _build_difficulty(self) -> ReportSection:
        bars, rows = [], []
        for exercise in self._statistics.exercises:
            share, text = exercise.share, _format_percent(exercise.share)
            bars.append(_Bar(_format_label(exercise), share, text, share < _HARD_SHARE))
            rows.append((exercise.title, ", ".join(exercise.columns), text))
        return self._build_bar_section("difficulty", bars, "exercise problems earned", rows)

    def _build_discrimination(self) -> ReportSection:
        bars, rows = [], []
        for exercise in self._statistics.exercises:
            if (value := exercise.discrimination) is not None:
                text, is_weak = Num(format_fixed(value, 2)), value < _WEAK_DISCRIMINATION
                bars.append(_Bar(_format_label(exercise), value, self._render_text(text), is_weak))
                rows.append((exercise.title, ", ".join(exercise.columns), text))
        minimum = min((bar.value for bar in bars), default=0)
        positions = (0, *(tick for tick in (-1, -0.5, 0.5, 1) if tick > minimum - 0.5))
        ticks = {tick: self._render_text(Num(f"{tick:g}")) for tick in positions}
        headings = "exercise problems discrimination"
        return self._build_bar_section("discrimination", bars, headings, rows, ticks)

    def _build_versions(self) -> ReportSection:
        bars, rows = [], []
        for version in self._statistics.versions:
            mean, margin = _format_percent(version.mean), _format_percent(version.margin)
            bars.append(_Bar(version.name, version.mean, mean, version.stands_out, version.margin))
            rows.append((version.name, version.students, mean, Num(f"±{margin}")))
        section = self._build_bar_section("versions", bars, "version students mean margin", rows)
        if not bars:
            return section
        outliers = ", ".join(bar.label for bar in bars if bar.is_highlighted)
        key = "versions.differ" if outliers else "versions.alike"
        return section._replace(note=(self._get_message(key, names=outliers), " ", section.note))

    def _build_bar_section(
        self,
        id: str,
        bars: Sequence[_Bar],
        headings: str,
        rows: Sequence[Sequence[Inline]],
        ticks: Mapping[float, str] = _PERCENT_TICKS,
    ) -> ReportSection:
        if not bars:
            return ReportSection(id, self._get_message(f"{id}.none"))
        alt_text = self._format_alt_text(id, [(bar.label, bar.value_text) for bar in bars])
        chart, table = _draw_bar_chart(bars, ticks, alt_text), self._build_table(headings, rows)
        return ReportSection(id, self._get_message(f"{id}.note"), chart, table)

    def _build_table(self, headings: str, rows: Sequence[Sequence[Inline]]) -> Table:
        """Return a table. `headings` holds the columns' message keys, separated by spaces."""
        return Table([self._get_message(f"column.{key}") for key in headings.split()], rows)

    def _format_alt_text(self, id: str, values: Sequence[tuple[str, object]]) -> str:
        title = self._render_text(self._get_message(f"{id}.title"))
        return f"{title}. " + "; ".join(f"{label}: {value}" for label, value in values)

    def _get_message(self, key: str, **values: Inline) -> Inline:
        return self._catalog(f"grading.report.{key}", **values)


def _format_percent(share: float) -> Num:
    return Num(f"{format_fixed(100.0 * share, 0)}%")


def _format_label(exercise: ExerciseStatistics) -> str:
    columns = exercise.columns
    numbers = ", ".join(columns) if len(columns) <= 2 else f"{columns[0]}, …"
    return f"{numbers}. {exercise.title}"


def _draw_histogram(
    counts: Sequence[int], edges: Sequence[str], axis_label: str, alt_text: str
) -> Picture:
    """Draw a column for each of `counts`. `edges` labels both ends of every column."""
    left, bottom, max_height = 14, 125, 110
    step = (_CHART_WIDTH - 2 * left) / len(counts)
    shapes: list[Shape] = []
    for index, count in enumerate(counts):
        if count:
            x, height = left + index * step, max_height * count / max(counts)
            shapes.append(Box(x + 1, bottom - height, step - 2, height, _SHADE, outline=False))
            shapes.append(Label(x + step / 2, bottom - height - 4, str(count)))
    shapes.append(Line(left, bottom, _CHART_WIDTH - left, bottom))
    for index, edge in enumerate(edges):
        x = left + index * step
        shapes += [Line(x, bottom, x, bottom + 3), Label(x, bottom + 13, edge, size=8)]
    shapes.append(Label(_CHART_WIDTH / 2, bottom + 28, axis_label))
    return Picture(_CHART_WIDTH, bottom + 33, shapes, alt_text)


def _draw_bar_chart(bars: Sequence[_Bar], ticks: Mapping[float, str], alt_text: str) -> Picture:
    """Draw horizontal bars from 0, on a scale from the least of `ticks` to the greatest."""
    labels = [_wrap_label(bar.label) for bar in bars]
    left = max(estimate_text_width(line) for label in labels for line in label) + 10
    row_height = _LINE_HEIGHT * max(map(len, labels)) + 7
    low, high, bottom = min(ticks), max(ticks), len(bars) * row_height + 2

    def to_x(value: float) -> float:
        fraction = (min(max(value, low), high) - low) / (high - low)
        return left + fraction * (_CHART_WIDTH - _VALUE_WIDTH - left)

    shapes: list[Shape] = []
    for tick, text in ticks.items():
        shapes.append(Box(to_x(tick) - 0.3, 0, 0.6, bottom, 0.15, outline=False))
        shapes.append(Label(to_x(tick), bottom + 11, text, size=8))
    for index, (bar, label) in enumerate(zip(bars, labels, strict=True)):
        y, bold = (index + 0.5) * row_height, bar.is_highlighted
        if bar.margin is None:
            start, end = sorted((to_x(0), to_x(bar.value)))
            shade = _HIGHLIGHT_SHADE if bold else _SHADE
            shapes.append(Box(start, y - 5.5, end - start, 11, shade, outline=False))
        else:
            start, end = to_x(bar.value - bar.margin), to_x(bar.value + bar.margin)
            shapes += [Line(start, y, end, y, 1.2), Dot(to_x(bar.value), y, 3, float(bold))]
        for line_index, line in enumerate(label):
            baseline = y + 3 + (line_index - (len(label) - 1) / 2) * _LINE_HEIGHT
            shapes.append(Label(left - 6, baseline, line, "end", bold=bold))
        shapes.append(Label(end + 5, y + 3, bar.value_text, "start", bold=bold))
    shapes.append(Line(to_x(0), 0, to_x(0), bottom))
    return Picture(_CHART_WIDTH, bottom + 15, shapes, alt_text)


def _wrap_label(label: str) -> list[str]:
    """Return at most two lines. The table under each chart has the labels in full."""
    line_length = int(_MAX_LABEL_WIDTH * len(label) / (estimate_text_width(label) or 1))
    return wrap(label, max(line_length, 2), max_lines=2, placeholder="…") or [""]
