"""Compile the expressions of a formula exercise into one graph, and collect their faults."""

import re
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple
from unicodedata import normalize

from quizgen.errors import KeyPath, QuizgenError
from quizgen.kinds.authored.options import SUPERSCRIPT, FormulaPart, FormulaSpec
from quizgen.kinds.authored.variables import DECIMAL_POINT_HINT, LabelVariable
from quizgen.kinds.kind import Fault
from quizgen.maths.expression import ExpressionNode, parse_expression
from quizgen.maths.formulas.graph import MAX_OPERATION_COUNT, FormulaGraph
from quizgen.text import markup

_MAX_CELL_COUNT = 1000  # in all variables together
_STYLE_EXAMPLES = {"fixed": "fixed(x, 2)", "exact": "exact(x)"}
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="})
# A syntax error gets the hint of the first pattern that its formula contains.
_HINTS = {
    r"\\": "A formula is not LaTeX: write a / b and sqrt(x)",
    r"[{$]": "A formula needs no {{ }} or $",
    r"^=": "Leave out the = at the start",
    r"(?<![<>=!])=(?!=)": "To compare, write ==",
    r"[·⋅]": "To multiply, write *",
    r"%": "Write 5/100 for 5%, and mod(a, b) for a remainder",
    r"!(?!=)": "For n!, write factorial(n)",
    r"[0-9],[0-9]": DECIMAL_POINT_HINT,
}


class CompiledSlot(NamedTuple):
    """The content of a `{{ slot }}`. `node` is None for a label."""

    node: int | None
    style: str = ""
    places_node: int | None = None  # the second argument of `fixed`


class CompiledPart(NamedTuple):
    """A part and its graph nodes. The node of a mistake may depend on the part's `node`."""

    spec: FormulaPart
    path: KeyPath
    places: int
    node: int
    mistake_nodes: dict[str, int]
    bound_nodes: tuple[int | None, ...]  # of `min` and `max`
    dependencies: list[CompiledPart]  # the earlier parts that it uses, directly or not
    after: tuple[str, ...]  # the ids of those that it uses directly


def format_reason(source: str, reason: object) -> str:
    """Return a sentence that gives `reason` as the error in the formula `source`."""
    text = f"In '{source[:80]}', {reason}"
    return text if text.endswith((".", "?")) else f"{text}."


def _iter_names(tree: ExpressionNode | None) -> Iterator[str]:
    stack = [tree] if tree else []
    while stack:
        node = stack.pop()
        stack += node.operands
        if node.kind == "name":
            yield node.text


class Program:
    """The compiled form of `spec`. It can be evaluated only if `faults` is empty."""

    def __init__(self, spec: FormulaSpec) -> None:
        self.spec, self.graph = spec, FormulaGraph(spec.base)
        self.faults: list[Fault] = []
        self.sources: dict[int, tuple[KeyPath, str]] = {}  # the first formula that has each node
        self.inputs = {
            name: self.graph.add_input(name)
            for name, variable in spec.variables.items()
            if not isinstance(variable, LabelVariable)
        }
        self._labels, self._nodes = spec.variables.keys() - self.inputs, dict(self.inputs)
        self._cell_counts = [spec.variables[name].cell_count for name in self.inputs]
        if sum(self._cell_counts) > _MAX_CELL_COUNT:
            self.faults.append(Fault(("variables",), f"Draw at most {_MAX_CELL_COUNT:,} numbers."))

        parts = spec.list_parts()
        self.references = self._compile_definitions(
            [(("derived", name), name, source) for name, source in spec.derived.items()]
            + [((*path, "answer"), part.id, part.answer) for path, part in parts]
        )
        self.conditions = [
            (source, self._compile_formula(("require", index), source))
            for index, source in enumerate(spec.require)
        ]
        self.parts: list[CompiledPart] = []
        for path, part in parts:
            self.parts.append(self._compile_part(path, part))

        question, feedback, steps = spec.collect_texts()
        self.texts = question | feedback | steps
        self.slots: dict[str, CompiledSlot] = {}
        question_slots = self._compile_slots(question)
        self.question_slots = list(dict.fromkeys(source for _, source in question_slots))
        self.student_slots = question_slots + self._compile_slots(feedback)
        self._compile_slots(steps)

    def estimate_operation_count(self, nodes: Iterable[int]) -> int:
        """Return an upper bound on the operations that draw the variables and evaluate `nodes`."""
        dependencies = set().union(*map(self.graph.find_dependencies, nodes))
        max_width = max(self._cell_counts, default=1)
        for node in dependencies:
            if self.graph.nodes[node].name == "list":
                max_width *= len(self.graph.nodes[node].operands)
        return sum(self._cell_counts) + min(len(dependencies) * max_width, MAX_OPERATION_COUNT) + 1

    def _add_fault(self, path: KeyPath, source: str, reason: object) -> None:
        self.faults.append(Fault(path, format_reason(source, reason), code="invalid-formula"))

    def _parse_formula(self, path: KeyPath, source: str) -> ExpressionNode | None:
        """Return the syntax tree of `source`, which may have Unicode operators as in `3 × r²`."""
        text = SUPERSCRIPT.sub(lambda power: f"^({normalize('NFKC', power[0])})", source)
        try:
            return parse_expression(text.translate(_SIGNS))
        except QuizgenError as error:
            hints = (f". {hint}" for pattern, hint in _HINTS.items() if re.search(pattern, source))
            self._add_fault(path, source, f"{error}{next(hints, '')}")
            return None

    def _add_tree(self, path: KeyPath, source: str, tree: ExpressionNode | None) -> int:
        """Return the node of `tree`. After a fault, a placeholder prevents follow-on faults."""
        node, first_new_node = self.graph.placeholder, len(self.graph.nodes)
        if labels := self._labels.intersection(_iter_names(tree)):
            reason = f"'{min(labels)}' is a list of words, so it can only be printed"
            self._add_fault(path, source, reason)
        elif tree:
            try:
                node = self.graph.add_expression(tree, self._nodes)
            except QuizgenError as error:
                self._add_fault(path, source, error)
        self.sources |= dict.fromkeys(range(first_new_node, len(self.graph.nodes)), (path, source))
        return node

    def _compile_formula(self, path: KeyPath, source: str) -> int:
        return self._add_tree(path, source, self._parse_formula(path, source))

    def _compile_definitions(self, items: list[tuple[KeyPath, str, str]]) -> dict[str, list[str]]:
        """Compile each `(path, name, source)` in dependency order. Return the names each uses."""
        definitions: dict[str, tuple[KeyPath, str, ExpressionNode | None]] = {}
        for path, name, source in items:
            if name in definitions or name in self.spec.variables:
                message = f"The name '{name}' is taken. Choose another."
                self.faults.append(Fault(path, message, code="duplicate-name"))
            else:
                definitions[name] = path, source, self._parse_formula(path, source)
        self._nodes |= dict.fromkeys(definitions, self.graph.placeholder)
        references = {
            name: [other for other in _iter_names(tree) if other in definitions]
            for name, (_, _, tree) in definitions.items()
        }
        try:
            order = list(TopologicalSorter(references).static_order())
        except CycleError as error:
            cycle, order = error.args[1][::-1], list(definitions)
            message = (
                f"The definition is circular: {' needs '.join(cycle)}. "
                "Define one of them from the variables alone."
            )
            self.faults.append(Fault(definitions[cycle[0]][0], message, code="invalid-formula"))
        for name in order:
            self._nodes[name] = self._add_tree(*definitions[name])
        return references

    def _compile_part(self, path: KeyPath, part: FormulaPart) -> CompiledPart:
        mistake_nodes = {
            name: self._compile_formula((*path, "mistakes", name, "answer"), mistake.answer)
            for name, mistake in part.mistakes.items()
        }
        bound_nodes = tuple(
            None if source is None else self._compile_formula((*path, key), source)
            for key, source in (("min", part.min), ("max", part.max))
        )
        node = self._nodes.get(part.id, self.graph.placeholder)
        # Equal literals share a node, so a part whose answer is a literal is never a dependency.
        earlier = [other for other in self.parts if self.graph.nodes[other.node].name != "number"]
        all_nodes = self.graph.find_dependencies(node)
        direct_nodes = self.graph.find_dependencies(node, (other.node for other in earlier))
        used = [other for other in earlier if other.node in all_nodes]
        after = tuple(other.spec.id for other in used if other.node in direct_nodes)
        places = self.spec.places if part.places is None else part.places
        return CompiledPart(part, path, places, node, mistake_nodes, bound_nodes, used, after)

    def _compile_slots(self, texts: Mapping[KeyPath, str | None]) -> list[tuple[KeyPath, str]]:
        """Add the slots of `texts` to `slots`, and return each one's path and source."""
        occurrences = {
            (path, source): None
            for path, text in texts.items()
            for source in markup.list_slots(text or "")
        }
        for path, source in occurrences:
            if source not in self.slots:
                self.slots[source] = self._compile_slot(path, source)
        return list(occurrences)

    def _compile_slot(self, path: KeyPath, source: str) -> CompiledSlot:
        if source in self._labels:
            return CompiledSlot(None)
        tree = self._parse_formula(path, source)
        if tree is None or tree.kind != "call" or tree.text not in _STYLE_EXAMPLES:
            return CompiledSlot(self._add_tree(path, source, tree))
        node, *arguments = (self._add_tree(path, source, operand) for operand in tree.operands)
        if len(arguments) != (1 if tree.text == "fixed" else 0):
            self._add_fault(path, source, f"write {_STYLE_EXAMPLES[tree.text]}")
        return CompiledSlot(node, tree.text, *arguments[:1])
