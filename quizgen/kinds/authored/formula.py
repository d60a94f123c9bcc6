"""The kind `formula`: a calculated question that an author writes in a bank, with no Python."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from string import ascii_lowercase
from typing import Any

import msgspec

from quizgen.errors import QuizgenError, StorageError
from quizgen.kinds.authored import slots
from quizgen.kinds.authored.evaluation import FormulaEvaluation
from quizgen.kinds.authored.options import FormulaSpec, MistakeSpec, build_table
from quizgen.kinds.authored.program import CompiledPart, Program
from quizgen.kinds.kind import Bounds, Fault, Kind, Rejected, Slip
from quizgen.kinds.mistakes import are_different
from quizgen.maths.rounding import round_to_scaled_int
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Num, Step, Text
from quizgen.model.stored import Part
from quizgen.text import markup
lazy from quizgen.kinds.authored import checks

_MAX_SEARCH_OPERATIONS = 250_000
_MAX_TRIAL_OPERATIONS = 100_000
_MAX_TRIAL_DRAWS = 100
_TRIAL_COUNT = 16


class FormulaData(msgspec.Struct, frozen=True):
    values: dict[str, Any]


class FormulaKind(Kind[FormulaSpec, FormulaData]):
    Options = FormulaSpec
    Data = FormulaData
    rules_version = 3
    catalog_sections = ("formula",)
    renders_prompt = True

    _last_evaluation: FormulaEvaluation | None = None

    @cached_property
    def _unchecked_program(self) -> Program:
        return Program(self.spec)

    @cached_property
    def _program(self) -> Program:
        if faults := self._unchecked_program.faults:  # a bank has already been checked
            message = f"Exercise '{self.spec.id}' is damaged. {faults[0].message}"
            raise StorageError(message, code="corrupt-set")
        return self._unchecked_program

    @cached_property
    def _parts(self) -> dict[str, CompiledPart]:
        return {part.spec.id: part for part in self._program.parts}

    def _get_evaluation(self, data: FormulaData) -> FormulaEvaluation:
        """Return the evaluation of `data`, cached because calls for one problem are consecutive."""
        evaluation, program = self._last_evaluation, self._program
        if evaluation is None or evaluation.variables is not data.values:
            try:
                evaluation = FormulaEvaluation(program, data.values, self.locate)
            except (KeyError, ValueError, ArithmeticError) as error:
                message = f"The data of '{self.spec.id}' is damaged: {error}"
                raise StorageError(message, code="corrupt-set") from None
            self._last_evaluation = evaluation
        return evaluation

    # Validation and lint

    def _draw_trials(self) -> list[FormulaEvaluation]:
        """Return a few draws that meet the conditions, fewer if they are expensive."""
        rng, trials = SeededRandom("trial"), []
        operation_count = self._program.estimate_operation_count(self._program.sources)
        for _ in range(min(_MAX_TRIAL_DRAWS, _MAX_TRIAL_OPERATIONS // operation_count)):
            with suppress(Rejected, QuizgenError):  # generation reports a draw that raises
                evaluation = self._get_evaluation(self.draw(rng))
                evaluation.screen()
                trials.append(evaluation)
            if len(trials) == _TRIAL_COUNT:
                break
        return trials

    def faults(self) -> Iterator[Fault]:
        program = self._unchecked_program
        faults = [*program.faults, *checks.find_static_faults(program, self.say)]
        yield from faults or checks.find_disclosed_answers(program, self._draw_trials())
        if not faults:
            yield from self.check_fixed_data(("require",))

    def find_warnings(self) -> Iterator[Fault]:
        return checks.find_unstated_variables(self._program, self._draw_trials())

    def list_required_mistakes(self) -> Sequence[str]:
        return self.list_mistakes()

    def count_combinations(self) -> int:
        return math.prod(self.spec.variables[name].value_count for name in self._program.inputs)

    # Sampling

    @cached_property
    def max_attempts(self) -> int:  # type: ignore[override]
        """Fewer for expensive conditions, so that a failing search takes about constant time."""
        nodes = (node for _, node in self._program.conditions)
        attempt_count = _MAX_SEARCH_OPERATIONS // self._program.estimate_operation_count(nodes)
        return min(max(attempt_count, 100), Kind.max_attempts)

    @cached_property
    def is_fixed(self) -> bool:
        return self.count_combinations() == 1

    def draw(self, rng: SeededRandom) -> FormulaData:
        variables = self.spec.variables.items()
        return FormulaData({name: variable.draw(rng) for name, variable in variables})

    def screen(self, data: FormulaData) -> None:
        self._get_evaluation(data).screen()

    def can_have_zero_key(self, data: FormulaData) -> bool:
        evaluation = self._get_evaluation(data)
        evaluation.validate_values()  # fixed numbers are never screened
        floats, parts = evaluation.floats, self._program.parts
        return not all(round_to_scaled_int(floats[part.node], part.places) for part in parts)

    def get_fingerprint(self, data: FormulaData) -> Hashable:
        numbers = [data.values[name] for name in sorted(self._program.inputs)]
        return self.spec.id, msgspec.json.encode(numbers)

    def parts(self, data: FormulaData) -> Sequence[Part]:
        evaluation, parts = self._get_evaluation(data), []
        evaluation.validate_values()  # fixed numbers are never screened
        for ref, part in self._parts.items():
            with evaluation.report_undefined():
                key = evaluation.exact[part.node].value
            points = self.spec.points if part.spec.points is None else part.spec.points
            fields = {"ref": ref, "after": part.after, "places": part.places, "points": points}
            parts.append(self.number(ref, key, **fields))
        return parts

    # Text

    @cached_property
    def _list_separator(self) -> Inline:
        has_decimal_comma = "," in self.say.render_plain(Num("0.5"))
        return self.say("formula.semicolon" if has_decimal_comma else "formula.comma"), " "

    def _fill_slots(self, data: FormulaData, source: str) -> Text:
        evaluation, sources = self._get_evaluation(data), markup.list_slots(source)
        return Text(source, slots.format_slots(evaluation, sources, self._list_separator))

    def question(self, data: FormulaData) -> Sequence[Block]:
        spec = self.spec
        blocks: list[Block] = [self._fill_slots(data, spec.prompt)] if spec.prompt else []
        if spec.table:
            blocks.append(build_table(spec.table, self._fill_slots(data, spec.table).values))
        return blocks

    def prompt(self, data: FormulaData, part: Part) -> Inline:
        source = self._parts[part.ref].spec.prompt
        return source and self._fill_slots(data, source)

    def solution(self, data: FormulaData, parts: Sequence[Part]) -> Sequence[Step]:
        steps = []
        if self.spec.parts and self.spec.steps:
            texts = [self._fill_slots(data, source) for source in self.spec.steps]
            steps.append(Step(self.say("formula.first"), texts))
        for letter, part in zip(ascii_lowercase, parts, strict=False):
            if sources := self._parts[part.ref].spec.steps:
                texts = [self._fill_slots(data, source) for source in sources]
                key = self.say.count("formula.rounded", part.places, answer=self.answer(data, part))
                title = self.say("formula.part", letter=letter) if len(parts) > 1 else ""
                steps.append(Step(title, [*texts, key], part.ref))
        return steps

    # Mistakes

    @cached_property
    def _mistakes(self) -> dict[str, MistakeSpec]:
        """For each id, the first definition that has feedback, or else the last."""
        mistakes: dict[str, MistakeSpec] = {}
        for _, part in self.spec.list_parts():
            for name, mistake in part.mistakes.items():
                if name not in mistakes or not mistakes[name].feedback:
                    mistakes[name] = mistake
        return mistakes

    def list_mistakes(self) -> Sequence[str]:
        return list(self._mistakes)

    def mistake_name(self, mistake: str) -> Inline:
        if (custom := self._mistakes.get(mistake)) and (custom.name or custom.feedback):
            return custom.name or mistake.replace("-", " ").capitalize()
        return super().mistake_name(mistake)

    def mistake_feedback(self, data: FormulaData, mistake: str) -> Inline:
        if (custom := self._mistakes.get(mistake)) and custom.feedback:
            return self._fill_slots(data, custom.feedback)
        return super().mistake_feedback(data, mistake)

    def slips(self, data: FormulaData, part: Part) -> Iterable[Slip]:
        return self._get_evaluation(data).iter_slips(self._parts[part.ref])

    def get_paired_slips(self, data: FormulaData, part: Part) -> Iterable[Slip]:
        return self._get_evaluation(data).iter_paired_slips(self._parts[part.ref])

    # Marking

    @cached_property
    def _integer_refs(self) -> set[str]:
        """The refs of the parts whose key is an integer in every trial draw."""
        trials, refs = self._draw_trials(), set()
        for ref, part in self._parts.items():
            keys = (trial.floats[part.node] for trial in trials)
            if not any(are_different(key, round(key)) for key in keys):
                refs.add(ref)
        return refs

    def is_count(self, data: FormulaData, part: Part) -> bool:
        return super().is_count(data, part) and part.ref in self._integer_refs

    def bounds(self, data: FormulaData, part: Part) -> Bounds:
        low, high = self._get_evaluation(data).compute_bounds(self._parts[part.ref])
        return Bounds(low, high, self.say("formula.too-low"), self.say("formula.too-high"))

    def follow(self, data: FormulaData, part: Part, earlier: Sequence[float]) -> float | None:
        nodes = (self._parts[ref].node for ref in part.after)
        overrides = dict(zip(nodes, map(float, earlier), strict=True))
        return self._get_evaluation(data).evaluate_with(self._parts[part.ref].node, overrides)

    def get_follow_expression(self, data: FormulaData, part: Part) -> str:
        sources = [self._parts[ref].node for ref in part.after]
        return self._get_evaluation(data).write_expression(self._parts[part.ref].node, sources)

    def compute_from_printed(self, data: FormulaData, part: Part) -> Iterable[float]:
        evaluation, node = self._get_evaluation(data), self._parts[part.ref].node
        overrides = slots.find_rounded_values(evaluation)
        value = evaluation.evaluate_with(node, overrides) if overrides else None
        return () if value is None else (value,)
