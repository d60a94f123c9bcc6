"""Evaluate one draw of a formula exercise: its keys, mistakes and carried errors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import combinations

from quizgen.errors import BankError, KeyPath
from quizgen.kinds.authored.program import CompiledPart, Program, format_reason
from quizgen.kinds.authored.variables import VariableValue, convert_value
from quizgen.kinds.kind import Locator, Rejected, Slip
from quizgen.kinds.mistakes import are_different
from quizgen.maths.formulas import numbers
from quizgen.maths.formulas.graph import GraphEvaluator, UndefinedError
from quizgen.maths.formulas.numbers import EXACT, FLOAT, FormulaValue, NumberSystem
from quizgen.maths.rounding import round_to_scaled_int

type NodeValues = dict[int, FormulaValue]

_MAX_KEY_DIGITS = 14  # answers are marked as floats
_MAX_PAIRED_MISTAKES = 12
_MAX_EXPRESSION_LENGTH = 2000
_EXPRESSION_TEMPLATES = {
    **{operator: f"(({{0}}) {operator} ({{1}}))" for operator in "+-*/^"},
    **{name: f"{name}({{0}})" for name in ("sqrt", "ln", "log2", "log10")},
    "negate": "(-({0}))",
    "exp": "(e ^ ({0}))",
    "abs": "sqrt(({0}) ^ 2)",
}


class FormulaEvaluation:
    """The value of each node of `program` for one draw of `variables`, as `floats` or `exact`."""

    def __init__(
        self, program: Program, variables: Mapping[str, VariableValue], locate: Locator
    ) -> None:
        self.program, self.variables, self._locate = program, variables, locate
        self._float_inputs = self._convert_inputs(FLOAT)
        self.floats = GraphEvaluator(program.graph, FLOAT, self._float_inputs)

    @cached_property
    def exact(self) -> GraphEvaluator:
        return GraphEvaluator(self.program.graph, EXACT, self._convert_inputs(EXACT))

    def _convert_inputs(self, system: NumberSystem) -> NodeValues:
        inputs = self.program.inputs.items()
        return {node: convert_value(self.variables[name], system) for name, node in inputs}

    def _make_error(self, path: KeyPath, message: str, code: str) -> BankError:
        location = self._locate(path)
        prefix = "" if str(location) else f"Exercise '{self.program.spec.id}': "
        return BankError(prefix + message, code=code, location=location)

    def _describe_inputs(self, node: int) -> str:
        names = self.program.graph.list_inputs(node)
        values = [f"{name} = {str(self.variables[name])[:60]}" for name in names]
        return f" when {', '.join(values)}" if values else ""

    @contextmanager
    def report_undefined(self) -> Iterator[None]:
        """Convert an `UndefinedError` to a `BankError` at the formula that raised it."""
        try:
            yield
        except UndefinedError as error:
            path, source = self.program.sources[error.node]
            reason = format_reason(source, f"{error}{self._describe_inputs(error.node)}")
            message = f"{reason} Correct the formula, or rule such draws out under 'require'."
            raise self._make_error(path, message, "undefined-value") from None

    def screen(self) -> None:
        """Raise `Rejected` at the first false condition, so that it can guard later ones."""
        with self.report_undefined():
            for source, node in self.program.conditions:
                if not self.floats.is_true(node):
                    raise Rejected(f"require: {source}")
        self.validate_values()

    def validate_values(self) -> None:
        """Raise `BankError` unless every key is valid and every slot has a value."""
        with self.report_undefined():
            for part in self.program.parts:
                if reason := self._find_key_error(part):
                    message = format_reason(part.spec.answer, reason)
                    raise self._make_error((*part.path, "answer"), message, "invalid-key")
            for slot in self.program.slots.values():
                if slot.node is not None:
                    self.floats[slot.node]

    def _find_key_error(self, part: CompiledPart) -> str | None:
        key = self.floats[part.node]
        if type(key) is tuple:
            return "the answer is a list. Pick one item, or use sum"
        if abs(key) >= 10 ** (_MAX_KEY_DIGITS - part.places):
            return (
                f"the answer has more than {_MAX_KEY_DIGITS} digits"
                f"{self._describe_inputs(part.node)}. Ask for fewer places, or for larger units"
            )
        low, high = self.compute_bounds(part)
        is_too_low = low is not None and numbers.subtract_numbers(key, low) < -1e-12
        if is_too_low or (high is not None and numbers.subtract_numbers(key, high) > 1e-12):
            return f"the answer is {key:g}{self._describe_inputs(part.node)}, beyond its min or max"
        return None

    def compute_bounds(self, part: CompiledPart) -> list[float | None]:
        """Return the values of the `min` and the `max` of `part`."""
        return [
            None if node is None else numbers.flatten_value(self.floats[node])[0]
            for node in part.bound_nodes
        ]

    def evaluate_with(self, node: int, overrides: NodeValues) -> float | None:
        """Return the value of `node` if other nodes had `overrides`, or None if not a number."""
        try:
            value = GraphEvaluator(self.program.graph, FLOAT, self._float_inputs | overrides)[node]
        except UndefinedError:
            return None
        return value if type(value) is float else None

    def does_change_key(self, overrides: NodeValues) -> bool:
        """Return whether `overrides` change the rounded answer of any part."""
        for part in self.program.parts:
            if (value := self.evaluate_with(part.node, overrides)) is not None:
                key = round_to_scaled_int(self.floats[part.node], part.places)
                if round_to_scaled_int(value, part.places) != key:
                    return True
        return False

    def _apply_mistakes(self, part: CompiledPart, *mistakes: str) -> float | None:
        """Return the answer to `part` if `mistakes` are made in it and in its dependencies."""
        overrides: NodeValues = {}
        for step in [*part.dependencies, part]:
            for mistake in mistakes:
                if mistake in step.mistake_nodes:
                    value = self.evaluate_with(step.mistake_nodes[mistake], overrides)
                    if value is None:
                        return None
                    overrides[step.node] = value
        return self.evaluate_with(part.node, overrides)

    def iter_slips(self, part: CompiledPart) -> Iterator[Slip]:
        """Yield the mistakes made in `part`, then those carried from its dependencies."""
        answers = [(id, self.evaluate_with(node, {})) for id, node in part.mistake_nodes.items()]
        if part.dependencies:
            answers += [(id, self._apply_mistakes(part, id)) for id in _list_mistakes(part)]
        slips: dict[tuple[str, float], Slip] = {}
        for mistake, value in answers:
            if value is not None and are_different(value, self.floats[part.node]):
                slips.setdefault((mistake, round(value, 11)), Slip((mistake,), value))
        return iter(slips.values())

    def iter_paired_slips(self, part: CompiledPart) -> Iterator[Slip]:
        """Yield the pairs in which one mistake is computed from the other's result."""
        answers = [self.floats[part.node]]
        answers += [slip.answer for slip in self.iter_slips(part)]
        for pair in combinations(_list_mistakes(part)[:_MAX_PAIRED_MISTAKES], 2):
            for order in (pair, pair[::-1]):
                value = self._apply_mistakes(part, *order)
                if value is not None and all(are_different(value, other) for other in answers):
                    answers.append(value)
                    yield Slip(tuple(sorted(pair)), value)

    def write_expression(self, node: int, sources: Sequence[int]) -> str:
        """Return `node` as an expression in which `{i}` is the value of the node `sources[i]`.

        Nodes that depend on no source are replaced by their values. The result is empty if a source
        passes through a list, a condition or a function that the practice page cannot evaluate.
        """
        if node in sources:
            return f"{{{sources.index(node)}}}"
        if self.program.graph.find_dependencies(node).isdisjoint(sources):
            try:
                return repr(value) if isinstance(value := self.floats[node], float) else ""
            except UndefinedError:
                return ""
        name, operands, _ = self.program.graph.nodes[node]
        if name not in _EXPRESSION_TEMPLATES:
            return ""
        texts = []
        for operand in operands:
            texts.append(self.write_expression(operand, sources))
            if not 0 < len(texts[-1]) <= _MAX_EXPRESSION_LENGTH:
                return ""
        return _EXPRESSION_TEMPLATES[name].format(*texts)


def _list_mistakes(part: CompiledPart) -> list[str]:
    """Return the mistakes of `part`, then those of its dependencies, latest first."""
    steps = [part, *reversed(part.dependencies)]
    return list(dict.fromkeys(mistake for step in steps for mistake in step.mistake_nodes))
