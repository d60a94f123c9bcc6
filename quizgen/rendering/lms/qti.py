"""A QTI 2.1 package: an item for each problem, and a test that draws from each exercise."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from markupsafe import Markup

from quizgen.model.blocks import Inline, Table
from quizgen.model.rules import Anything, Includes, Named, Ordered, Rule
from quizgen.model.views import PartView, Question
from quizgen.rendering.blocks import split_formula
from quizgen.rendering.formats import OutputFile, RenderJob
from quizgen.rendering.lms.answers import build_ranges, format_decimal, get_choice_texts
from quizgen.rendering.lms.package import open_package
from quizgen.rendering.lms.questions import (
    PlatformItem,
    PlatformPrinter,
    PlatformRenderer,
    Pool,
    escape_plain_text,
)
from quizgen.rendering.output import Output
from quizgen.rendering.templating import mark_safe
from quizgen.text.latex import to_mathml

_MATH_START = '<math xmlns="http://www.w3.org/1998/Math/MathML">'
_BODY_AND_FOOTER = re.compile("(<tbody>.*</tbody>)(<tfoot>.*</tfoot>)")


class Interaction(NamedTuple):
    """A part as the item template is given it. `suffix` distinguishes the parts' variables."""

    form: str
    suffix: Markup
    cardinality: str
    base_type: str
    prompt: Markup
    choices: Sequence[tuple[str, Inline]] = ()
    key: Sequence[str] = ()
    branches: Sequence[tuple[Markup, Markup, Markup]] = ()  # condition, points, feedback's number
    feedback: Sequence[Markup] = ()


def build_conditions(
    view: PartView, response_id: str, choice_ids: Mapping[str, str], is_multiple: bool
) -> Iterator[tuple[str, Rule]]:
    """Yield each rule of a part with its QTI expression, in the order to try them.

    `choice_ids` gives the identifier of each name or option label.
    """
    variable = f'<variable identifier="{response_id}"/>'

    def format_choices(names: Iterable[str]) -> str:
        return "".join(_format_value("identifier", choice_ids[name]) for name in names)

    rules = list(view.build_rules(pairs=False))
    for span in build_ranges(rules, view.part.places):
        low, high = (_format_value("float", format_decimal(end)) for end in (span.low, span.high))
        yield f"<and><gte>{variable}{low}</gte><lte>{variable}{high}</lte></and>", span.rule
    for rule in rules:
        match rule.condition:
            case Anything():
                yield f"<not><isNull>{variable}</isNull></not>", rule
            case Includes(name=name):
                yield f"<member>{format_choices([name])}{variable}</member>", rule
            case Ordered(groups=groups):  # each position holds one of the names that tie for it
                ties = [format_choices(group) for group in groups for _ in group]
                members = "".join(
                    f'<member><index n="{n}">{variable}</index><multiple>{tie}</multiple></member>'
                    for n, tie in enumerate(ties, 1)
                )
                yield f"<and>{members}</and>", rule
            case Named(names=names) if names and is_multiple:
                yield f"<match>{variable}<multiple>{format_choices(names)}</multiple></match>", rule
            case Named(names=names) if len(names) == 1:
                yield f"<match>{variable}{format_choices(names)}</match>", rule


def _format_value(base_type: str, value: str) -> str:
    return f'<baseValue baseType="{base_type}">{value}</baseValue>'


class QtiPrinter(PlatformPrinter):
    """Prints QTI's subset of XHTML, with MathML."""

    ELEMENTS: ClassVar[Mapping[str, str]] = {**PlatformPrinter.ELEMENTS, "break": "<br/>"}

    def render_math(self, source: str, display: bool) -> str:
        row = "".join(map(to_mathml, split_formula(source)))
        if not display:  # some players refuse maths that is a direct child of an option
            return f"<span>{row.replace('<math>', _MATH_START)}</span>"
        row = row.replace("<math>", f'{_MATH_START}<mstyle displaystyle="true">')
        return f'<span class="display">{row.replace("</math>", "</mstyle></math>")}</span>'

    def render_table(self, table: Table) -> str:
        html = super().render_table(table).replace(' tabindex="0"', "")
        return _BODY_AND_FOOTER.sub(r"\2\1", html)


class QtiRenderer(PlatformRenderer[QtiPrinter]):
    PRINTER = QtiPrinter

    def render_items(self, question: Question) -> Iterator[PlatformItem]:
        name = f"item_{self.job.set_id}_{question.id}"
        xml = self.render_template(
            "qti/item.xml",
            identifier=name,
            title=escape_plain_text(f"{question.id} {question.title}".strip()),
            points=mark_safe(f"{question.points:g}"),
            data=mark_safe(self.render_stem(question, question.id)),
            parts=list(map(self._build_interaction, question.parts)),
            solution=self.render_solution(question, question.parts),
        )
        pictures = self.printer.take_pictures()
        yield PlatformItem(Pool(question.exercise), name, xml, question.points, pictures, {})

    def _build_interaction(self, view: PartView) -> Interaction:
        part, suffix = view.part, mark_safe(f"_{view.letter}" if view.letter else "")
        if part.traits.is_manual:
            prompt = mark_safe(self.render_prompt(view))
            return Interaction("essay", suffix, "single", "string", prompt)
        texts = get_choice_texts(view)
        choice_ids = {name: f"choice{suffix}_{number}" for number, name in enumerate(texts, 1)}
        is_multiple = part.traits.is_multiple or (
            part.type == "names" and any(len(names) > 1 for names in part.accepted)
        )
        key = [choice_ids[name] for name in part.key_names] if texts else []
        if part.traits.is_numeric:
            assert part.answer
            form, cardinality, instruction_key = "number", "single", "platforms.point"
            key = [part.answer.rounded]
        elif part.traits.is_ordered:
            form, cardinality, instruction_key = "order", "ordered", "platforms.ordering"
        else:
            form, cardinality = "choice", "multiple" if is_multiple else "single"
            instruction_key = "common.how.choices" if is_multiple else "common.how.choice"
        feedback: dict[str, int] = {}  # the number of each distinct text
        branches = []
        for condition, rule in build_conditions(view, f"RESPONSE{suffix}", choice_ids, is_multiple):
            number = feedback.setdefault(
                self.printer.render_inline(rule.feedback), len(feedback) + 1
            )
            points = mark_safe(f"{rule.score * part.points:g}")
            branches.append((mark_safe(condition), points, mark_safe(str(number))))
        return Interaction(
            form,
            suffix,
            cardinality,
            "float" if form == "number" else "identifier",
            mark_safe(self.render_prompt(view, instruction_key)),
            [(choice_ids[name], text) for name, text in texts.items()],
            key,
            branches,
            [mark_safe(f"({view.letter}) {text}" if view.letter else text) for text in feedback],
        )


def write_set(job: RenderJob, output: Output) -> list[OutputFile]:
    renderer = QtiRenderer(job)
    item_names: dict[Pool, list[str]] = {}
    picture_names: dict[str, list[str]] = {}
    with open_package(output, "qti.zip", job.workers) as package:
        for item in renderer.iter_items():
            package.add_member(f"{item.name}.xml", [item.xml])
            package.add_pictures(item.pictures)
            item_names.setdefault(item.pool, []).append(item.name)
            picture_names[item.name] = list(item.pictures)
        values = {
            "test": f"test_{job.set_id}",
            "title": escape_plain_text(job.settings.title),
            "instructions": job.settings.instructions,
            "sections": [
                (escape_plain_text(pool.title), renderer.draw_counts[pool], names)
                for pool, names in item_names.items()
            ],
            "items": picture_names,
        }
        for name in ("imsmanifest.xml", "test.xml", "style.css"):
            package.add_member(name, [renderer.render_template(f"qti/{name}", **values)])
    return renderer.describe_files("qti", ["qti.zip"])
