"""A QTI 1.2 package for Canvas: a quiz with a group of variants for each exercise.

A numerical question rounds a response to four places before it tests the ranges. Where that
would pass a wrong answer or fail a right one, the right answers are listed as text instead.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import chain, islice, takewhile
from math import ceil, floor
from typing import NamedTuple

from msgspec.structs import replace

from quizgen.errors import QuizgenError
from quizgen.maths.rounding import CANVAS_PLACES, format_fixed, format_scaled_int, round_like_canvas
from quizgen.model.blocks import Table
from quizgen.model.rules import Rounded, Rule
from quizgen.model.stored import Part
from quizgen.model.views import PartView, Question
from quizgen.rendering.formats import OutputFile, RenderJob
from quizgen.rendering.lms.answers import (
    ChoiceList,
    build_choice_list,
    convert_to_ranges,
    format_decimal,
    get_open_end_offset,
)
from quizgen.rendering.lms.package import open_package
from quizgen.rendering.lms.questions import (
    MathJaxPrinter,
    PlatformItem,
    PlatformRenderer,
    Pool,
    escape_plain_text,
)
from quizgen.rendering.output import GroupedSpool, Output
from quizgen.rendering.templating import mark_safe

type ClosedRange = tuple[Decimal, Decimal]

MAX_LISTED_NUMBERS = 100  # at the places asked
_EXTRA_PLACES = 8  # a calculator's display
_LAST_PLACE = Decimal(1).scaleb(-CANVAS_PLACES)
MAX_TEXT_LENGTH = 15_500  # Canvas allows 16,384 characters, and lengthens URLs on import
_FILE_BASE_URL = "%24IMS-CC-FILEBASE%24/"
_ITEMS_PLACEHOLDER = "<!-- items -->"


class AcceptedAnswers(NamedTuple):
    """The `ranges` of a numerical question, or else the `texts` of a fill-in-the-blank one."""

    ranges: Sequence[tuple[str, str]] = ()
    texts: Sequence[str] = ()


def _merge_ranges(ranges: list[ClosedRange]) -> list[ClosedRange]:
    merged: list[ClosedRange] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1] + 2 * get_open_end_offset(low):
            merged[-1] = merged[-1][0], max(merged[-1][1], high)
        else:
            merged.append((low, high))
    return merged


def _is_in_ranges(ranges: Sequence[ClosedRange], number: Decimal) -> bool:
    return any(low <= number <= high for low, high in ranges)


def _list_roundings(rules: Sequence[Rule]) -> Iterator[str]:
    """Yield each exact value that `rules` accept, rounded to more places than were asked."""
    for rule in rules:
        if isinstance(condition := rule.condition, Rounded):
            for places in range(condition.places, condition.places + _EXTRA_PLACES):
                yield format_fixed(condition.value, places)


def _list_numbers(ranges: Sequence[ClosedRange], places: int) -> Iterator[str]:
    """Yield every number in `ranges` that has `places` decimal places."""
    for low, high in ranges:
        for count in range(ceil(low.scaleb(places)), floor(high.scaleb(places)) + 1):
            yield format_scaled_int(count, places)


def _list_spellings(number: str, decimal_comma: bool) -> Iterator[str]:
    """Yield `number` with and without its leading zero and its trailing zeros."""
    for text in (number, format_decimal(Decimal(number))):
        yield text
        if text.lstrip("-").startswith("0."):
            yield text.replace("0.", ".", 1)
        if decimal_comma:
            yield text.replace(".", ",")


def _get_significant_places(part: Part) -> int:
    """Return the number of places at which a right answer to `part` differs from a wrong one."""
    ends = (format_decimal(Decimal(str(end))) for interval in part.intervals for end in interval)
    return max([part.places, *(len(end.partition(".")[2]) for end in ends)])


def build_accepted_answers(view: PartView, decimal_comma: bool) -> AcceptedAnswers:
    """Return only right answers, because Canvas gives full marks for any that it imports."""
    part = view.part
    assert part.answer
    key, places = part.answer.rounded, _get_significant_places(part)
    rules = list(takewhile(lambda rule: rule.verdict == "correct", view.build_rules()))
    ranges = _merge_ranges(
        [(span.low, span.high) for rule in rules for span in convert_to_ranges(rule, part.places)]
    )
    ranges.sort(key=lambda span: not _is_in_ranges([span], Decimal(key)))
    required = [key, *_list_roundings(rules)]
    numbers = list(islice(_list_numbers(ranges, places), MAX_LISTED_NUMBERS + 1))
    can_list = len(numbers) <= MAX_LISTED_NUMBERS
    safe_ranges = ranges
    if places > CANVAS_PLACES:  # no wrong answer may be rounded into a range
        margin = _LAST_PLACE / 2 + Decimal(1).scaleb(-places)
        narrowed = ((low + margin, high - margin) for low, high in ranges)
        safe_ranges = [] if can_list else [(low, high) for low, high in narrowed if low <= high]
    elif part.intervals:  # an open end must stay outside, however Canvas stores the range
        safe_ranges = [
            (low.quantize(_LAST_PLACE, ROUND_CEILING), high.quantize(_LAST_PLACE, ROUND_FLOOR))
            for low, high in ranges
        ]
    if all(_is_in_ranges(safe_ranges, round_like_canvas(Decimal(number))) for number in required):
        return AcceptedAnswers(
            [(format_decimal(low), format_decimal(high)) for low, high in safe_ranges]
        )
    if not can_list:
        raise QuizgenError(
            f"Canvas cannot mark part {part.id}: it rounds a response to {CANVAS_PLACES} "
            f"places, and more than {MAX_LISTED_NUMBERS} answers with {places} places are right. "
            "Ask for fewer places, or change `tolerance`.",
            code="platform-limit",
        )
    if len(numbers) * 10 <= MAX_LISTED_NUMBERS:
        numbers += _list_numbers(ranges, places + 1)
    spellings = (_list_spellings(number, decimal_comma) for number in (*required, *numbers))
    return AcceptedAnswers(texts=list(dict.fromkeys(text for texts in spellings for text in texts)))


class CanvasPrinter(MathJaxPrinter):
    PICTURE_URL = _FILE_BASE_URL + "pictures/{}.png"
    TABLE_START = (
        '<div style="overflow-x:auto">'
        '<table border="1" cellpadding="5" style="border-collapse:collapse">'
    )
    RIGHT_ALIGNMENT = 'align="right"'

    def escape_attribute(self, text: str) -> str:
        """Escape with numeric entities, because Canvas drops named ones from its reports."""
        html = super().escape_attribute(text).replace("&amp;", "&#38;").replace("&quot;", "&#34;")
        return html.replace("&lt;", "&#60;").replace("&gt;", "&#62;").replace("&#x27;", "&#39;")


class CanvasRenderer(PlatformRenderer[CanvasPrinter]):
    PRINTER = CanvasPrinter

    def render_items(self, question: Question) -> Iterator[PlatformItem]:
        """Yield an item for each part, because a Canvas question takes one response."""
        pool, occurrences = Pool(question.exercise), Counter[str]()
        for view in question.parts:
            if len(question.parts) > 1:
                self.note_keys.add("parts-apart")
                occurrences[view.part.quantity] += 1
                pool = Pool(question.exercise, view.part.quantity, occurrences[view.part.quantity])
            yield self._render_item(pool, question, view)

    def _render_item(self, pool: Pool, question: Question, view: PartView) -> PlatformItem:
        part, choices, accepted = view.part, ChoiceList(()), AcceptedAnswers()
        if part.traits.is_numeric:
            form, instruction_key = "numerical", "platforms.decimal"
            accepted = build_accepted_answers(view, self.job.settings.decimal_comma)
            if accepted.texts:
                form, instruction_key = "short_answer", "platforms.exact-digits"
                self.note_keys.add("text-match")
        elif part.traits.is_manual:
            form, instruction_key = "essay", ""
        else:
            choices = build_choice_list(view)
            form = "multiple_answers" if choices.is_multiple else "multiple_choice"
            instruction_key = choices.instruction_key
            self.note_keys |= choices.note_keys
        text, pages = self._render_text(question, view, instruction_key)
        xml = self.render_template(
            "canvas/item.xml",
            ident=mark_safe(f"q_{self.job.set_id}_{part.id}"),
            name=escape_plain_text(f"{part.id} {question.exercise}"),
            form=mark_safe(f"{form}_question"),
            points=mark_safe(f"{part.points:g}"),
            text=mark_safe(text),
            solution=self.render_solution(question, [view]),
            ranges=accepted.ranges,
            accepted_texts=accepted.texts,
            entries=[
                (number, entry._replace(text=self.printer.render_option(entry.text)))
                for number, entry in enumerate(choices.entries, 1)
            ],
            several=choices.is_multiple,
        )
        return PlatformItem(pool, part.id, xml, part.points, self.printer.take_pictures(), pages)

    def _render_text(
        self, question: Question, view: PartView, instruction_key: str
    ) -> tuple[str, dict[str, bytes]]:
        """Return an item's HTML, and the page that its tables move to if Canvas would drop it."""
        prompt = self.render_prerequisites(question, view) + self.render_prompt(
            view, instruction_key
        )
        text = self.render_stem(question, view.part.id) + prompt
        if len(text) <= MAX_TEXT_LENGTH:
            return text, {}
        name = f"data/{self.job.set_id}-{question.id}.html"
        tables = [block for block in question.blocks if isinstance(block, Table)]
        others = [block for block in question.blocks if not isinstance(block, Table)]
        label = self.printer.render_inline(self.catalog("platforms.attached"))
        text = self.render_stem(replace(question, blocks=others), view.part.id)
        text += f'<p><a href="{_FILE_BASE_URL}{name}">{label}</a></p>{prompt}'
        if len(text) > MAX_TEXT_LENGTH:
            raise QuizgenError(
                f"Problem {question.id} ({question.exercise}) has {len(text):,} characters of "
                f"HTML, and Canvas takes {MAX_TEXT_LENGTH:,}. Shorten it, or leave it out with "
                "`only=...`.",
                code="platform-limit",
            )
        self.note_keys.add("attached")
        values = {"name": question.id, "language": self.job.settings.language, "tables": tables}
        return text, {name: self.render_template("canvas/data.html", **values)}


def write_set(job: RenderJob, output: Output) -> list[OutputFile]:
    renderer, quiz = CanvasRenderer(job), f"quiz_{job.set_id}"
    renderer.note_keys.add("right-or-wrong")
    page_names: list[str] = []
    points: dict[Pool, float] = {}
    with (
        output.open_scratch() as scratch,
        open_package(output, "canvas.zip", job.workers) as package,
    ):
        spool = GroupedSpool[Pool](scratch)
        for item in renderer.iter_items():
            spool.add_content(item.pool, item.xml)
            points.setdefault(item.pool, item.points)
            package.add_pictures(item.pictures)
            for name, page in item.pages.items():
                if name not in page_names[-1:]:  # the parts of a problem share its page
                    package.add_member(name, [page])
                    page_names.append(name)
        exercises = [pool.exercise for pool in points]
        pools = sorted(points, key=lambda pool: exercises.index(pool.exercise))
        counts = renderer.draw_counts
        values = {
            "quiz": quiz,
            "title": escape_plain_text(job.settings.title),
            "instructions": job.settings.instructions,
            "points": mark_safe(f"{sum(points[pool] * counts[pool] for pool in pools):g}"),
            "groups": [
                (escape_plain_text(pool.title), counts[pool], mark_safe(f"{points[pool]:g}"))
                for pool in pools
            ],
            "files": [*page_names, *package.svgs.groups],
            "items": mark_safe(_ITEMS_PLACEHOLDER),
        }
        manifest, metadata, assessment = (
            renderer.render_template(f"canvas/{name}.xml", **values)
            for name in ("imsmanifest", "assessment_meta", "assessment")
        )
        package.add_member("imsmanifest.xml", [manifest])
        package.add_member(f"{quiz}/assessment_meta.xml", [metadata])
        head, *tails = assessment.split(_ITEMS_PLACEHOLDER.encode())
        groups = (
            chain(spool.read_group(pool), [tail]) for pool, tail in zip(pools, tails, strict=True)
        )
        package.add_member(f"{quiz}/{quiz}.xml", chain([head], *groups), spool.size)
    return renderer.describe_files("canvas", ["canvas.zip"])
