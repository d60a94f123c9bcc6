"""One page that marks answers in the browser, with no server and no network."""

import re
import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from hashlib import sha256
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from quizgen.drill.pacing import (
    MASTERY_STREAK,
    MINUTES_PER_PART,
    Hints,
    build_hints,
    get_exercise_title,
    measure_exposure,
    split_into_stages,
)
from quizgen.marking.names import list_spellings
from quizgen.model.blocks import Block, Picture
from quizgen.model.rules import Rule
from quizgen.model.views import Paper, PartView, Question
from quizgen.rendering.formats import OutputFile, RenderJob
from quizgen.rendering.html import HtmlPrinter
from quizgen.rendering.output import Output
from quizgen.rendering.templating import TemplateRenderer, mark_safe
from quizgen.text.catalog import MessageCatalog
from quizgen.text.markup import list_slots

_MARKING_MESSAGES = ("carried", "follows", "either", "looks-like", "read-as", "wrong-choice")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile("^export ", re.MULTILINE)


class _RuleOutcome(msgspec.Struct, frozen=True, gc=False):
    verdict: str
    score: float
    feedback: str
    mistakes: tuple[str, ...]


class _PracticeProblem(NamedTuple):
    data: dict[str, Any]  # for the script
    digest: bytes
    title: str
    is_fixed: bool
    mistake_names: dict[str, str]


class PracticeRenderer:
    """Renders problems as the data that `templates/practice/script/types.d.ts` describes."""

    def __init__(self, job: RenderJob) -> None:
        self._catalog = job.catalog
        self.printer = HtmlPrinter(job.settings.decimal_comma)

    def render_paper(self, paper: Paper) -> list[_PracticeProblem]:
        return list(map(self._render_problem, paper.questions))

    def _render_problem(self, question: Question) -> _PracticeProblem:
        printer, views = self.printer, question.parts
        rules = [list(_iter_reachable_rules(view)) for view in views]
        hints = build_hints(question, self._catalog)
        parts = list(map(self._render_part, views, rules, hints, strict=True))
        mistake_names = {
            mistake: printer.render_inline(view.get_mistake_name(mistake))
            for view, part_rules in zip(views, rules, strict=True)
            for mistake in sorted({each for rule in part_rules for each in rule.mistakes})
        }
        stages = split_into_stages(question)
        data = {
            "id": question.id,
            "exercise": question.exercise,
            "body": self._render_body(question.blocks),
            "parts": parts,
            "steps": ["".join(map(printer.render_step, stage)) for stage in stages],
            "exposes": measure_exposure(question, rules),
        }
        # Saved attempts stay valid while the digests do, so they ignore option order and panels.
        texts = [question.exercise, printer.render_blocks(question.blocks)]
        for part in parts:
            texts += [part["prompt"], *sorted(option["text"] for option in part["options"])]
        digest, title = sha256(msgspec.json.encode(texts)).digest(), get_exercise_title(question)
        return _PracticeProblem(data, digest, title, question.is_fixed, mistake_names)

    def _render_body(self, blocks: Sequence[Block]) -> str:
        """Render `blocks`, with adjacent pictures' panels in one container that wraps."""
        html, render_blocks = "", self.printer.render_blocks
        for has_panels, group in groupby(blocks, lambda block: bool(_get_panels(block))):
            if has_panels:
                panels = [panel for block in group for panel in _get_panels(block)]
                html += f'<div class="panels">{render_blocks(panels)}</div>'
            else:
                html += render_blocks(group)
        return html

    def _render_part(self, view: PartView, rules: Iterable[Rule], hints: Hints) -> dict[str, Any]:
        part, render, catalog = view.part, self.printer.render_inline, self._catalog
        unreadable = catalog("practice.pick") if part.options else view.explain_unreadable()
        # A subtree is asked for as a list even when it has one leaf, which must not show.
        is_list = part.traits.is_ordered or part.quantity == "subtree"
        return {
            "id": part.id,
            "type": part.type,
            "points": part.points,
            "letter": view.letter,
            "prompt": render(view.prompt),
            "instruction": render(view.instruction),
            "answer": render(view.answer),
            "unreadable": render(unreadable),
            "key": part.numeric_key,
            "places": part.places,
            "base": part.base,
            "names": part.names,
            "accepted": part.accepted,
            "spellings": list_spellings(part.names),
            "options": [{"label": each.label, "text": render(each.text)} for each in view.options],
            "rules": list(map(self._encode_rule, rules)),
            "notation": view.find_notation(),
            "carry": view.tabulate_carry(),
            "allowsSeveralNames": is_list or any(len(names) > 1 for names in part.accepted),
            "reminder": render(hints.reminder),
            "steps": hints.stages.indexes,
            "endsWithAnswer": hints.stages.ends_with_answer,
        }

    def _encode_rule(self, rule: Rule) -> tuple[tuple[Any, ...], _RuleOutcome]:
        condition = rule.condition.__struct_config__.tag, *msgspec.structs.astuple(rule.condition)
        feedback = self.printer.render_inline(rule.feedback)
        return condition, _RuleOutcome(rule.verdict, rule.score, feedback, rule.mistakes)

    def render_messages(self) -> dict[str, str]:
        """Render the script's messages, with each slot left as `{name}` for it to fill."""
        catalog, messages = self._catalog, {}
        marking_keys = (f"marking.{name}" for name in _MARKING_MESSAGES)
        for key in (*_iter_message_keys(catalog, "practice.live"), *marking_keys):
            slots = {slot: f"{{{slot}}}" for slot in list_slots(catalog(key).source)}
            name = key.removeprefix("practice.live.").removeprefix("marking.")
            messages[name] = self.printer.render_inline(catalog(key, **slots))
        return messages


def _get_panels(block: Block) -> Sequence[Picture]:
    return block.panels if isinstance(block, Picture) else ()


def _iter_reachable_rules(view: PartView) -> Iterator[Rule]:
    """Yield a part's rules, except one for a pair of mistakes that repeats an earlier condition."""
    conditions = set()
    for rule in view.build_rules():
        if len(rule.mistakes) < 2 or rule.condition not in conditions:
            yield rule
        conditions.add(rule.condition)


def _iter_message_keys(catalog: MessageCatalog, prefix: str) -> Iterator[str]:
    for key in (f"{prefix}.{name}" for name in catalog.list_children(prefix)):
        yield from [key] if catalog.find_message(key) else _iter_message_keys(catalog, key)


def _compress_data(job: RenderJob, messages: dict[str, str]) -> tuple[bytes, int]:
    """Return the script's data as deflated JSON, and the number of distinct problems in it.

    MathML and rules repeat so much that deflating makes the page a tenth of the size.
    """
    encode, compressor, edition = msgspec.json.encode, zlib.compressobj(), sha256()
    deflated = bytearray(compressor.compress(b'{"problems":['))
    digests: set[bytes] = set()
    outcomes: dict[_RuleOutcome, int] = {}  # each is listed once, and rules have its index
    titles: dict[str, str] = {}
    mistakes: dict[str, str] = {}
    repeats, variant_counts = Counter[str](), Counter[str]()
    for problems in job.map_papers(PracticeRenderer):
        repeats |= Counter(problem.data["exercise"] for problem in problems)
        for data, digest, title, is_fixed, mistake_names in problems:
            # A fixed exercise has the same numbers in every version, though its story may differ.
            if digest in digests or (is_fixed and data["exercise"] in titles):
                continue
            for part in data["parts"]:
                part["rules"] = [
                    (condition, outcomes.setdefault(outcome, len(outcomes)))
                    for condition, outcome in part["rules"]
                ]
            deflated += compressor.compress(b"," * bool(digests) + encode(data))
            digests.add(digest)
            edition.update(encode([data["id"], digest, len(data["steps"])]))
            titles[data["exercise"]] = title
            variant_counts[data["exercise"]] += 1
            mistakes |= mistake_names
    summary = {
        "id": job.set_id,
        "edition": edition.hexdigest()[:12],
        "decimalComma": job.settings.decimal_comma,
        "minutesPerPart": MINUTES_PER_PART,
        "words": messages,
        "mistakes": mistakes,
        "marks": list(outcomes),
        "exercises": [
            {
                "id": id,
                "title": titles[id],
                "goal": min(MASTERY_STREAK, count),
                "repeat": repeats[id],
            }
            for id, count in variant_counts.items()
        ],
    }
    deflated += compressor.compress(b"]," + encode(summary).removeprefix(b"{"))
    return bytes(deflated + compressor.flush()), len(digests)


def _bundle_scripts(templates: TemplateRenderer) -> str:
    """Concatenate the modules into one scope, each after those that it imports."""
    sources: dict[str, str] = {}
    pending = ["main.js"]
    for name in pending:
        if name not in sources:
            sources[name] = templates.read_source(f"practice/script/{name}")
            pending += _IMPORT.findall(sources[name])
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in sources.items()})
    return "\n".join(_EXPORT.sub("", _IMPORT.sub("", sources[n])) for n in order.static_order())


def write_set(job: RenderJob, output: Output) -> list[OutputFile]:
    renderer = PracticeRenderer(job)
    templates = TemplateRenderer(
        renderer.printer, job.templates, say=job.catalog, look=job.settings
    )
    data, problem_count = _compress_data(job, renderer.render_messages())
    page = templates.render(
        "practice/page.html",
        problems=mark_safe(b64encode(data).decode()),
        script=mark_safe(_bundle_scripts(templates)),
    )
    output.write_file("practice.html", page.encode())
    description = f"{problem_count:,} problems to practise on, with their answers"
    return [OutputFile("practice.html", "students", description)]
