"""An exercise's formulas as one graph of operations, and its evaluator.

Equal subexpressions share a node, whether they are named or repeated. So each is evaluated once,
and a value substituted at a node affects everything that depends on it, which is how an error is
carried forward.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from quizgen.errors import suggest_name
from quizgen.maths.exact import Base
from quizgen.maths.expression import ExpressionError, ExpressionLimitError, ExpressionNode
from quizgen.maths.formulas.functions import OPERATORS, FormulaFunction, build_functions
from quizgen.maths.formulas.numbers import (
    MAX_SIZE,
    FormulaValue,
    NumberSystem,
    check_lengths,
    flatten_value,
)

MAX_NODES = 3000
MAX_CHAIN = 150  # the longest path of dependent operations
MAX_OPERATION_COUNT = 5000  # operations and list items in one evaluation
CONSTANTS = ("e", "pi")
LOGICAL_OPERATORS = ("and", "or", "not")

# The position of an item: for each dimension, its index and the length of that dimension.
type ItemPath = tuple[tuple[int, int], ...]


class Operation(NamedTuple):
    """`name` is an operator or a function; or input, number or constant, with a `leaf`."""

    name: str
    operands: tuple[int, ...] = ()
    leaf: str | Fraction = ""


class UndefinedError(ExpressionError):
    """The operation at `node` has no value for the given inputs."""

    default_code = "undefined-value"

    def __init__(self, reason: str, node: int) -> None:
        super().__init__(reason)
        self.node = node


class FormulaGraph:
    """A node is an index of `nodes`. `base` is that of the functions `log` and `entropy`."""

    def __init__(self, base: Base = "2") -> None:
        self.nodes: list[Operation] = []
        # The evaluator implements `if`, because only one of its branches may be evaluated.
        self.named_functions = build_functions(base) | {"if": FormulaFunction(lambda: None, 3, 3)}
        self.functions = self.named_functions | OPERATORS
        self._node_by_operation: dict[Operation, int] = {}
        self._depths: list[int] = []
        self._itemwise: dict[int, int] = {}
        self.placeholder = self.add_input("")  # the node of any expression that is invalid

    def _add_operation(self, operation: Operation) -> int:
        if operation not in self._node_by_operation:
            depth = 1 + max((self._depths[operand] for operand in operation.operands), default=0)
            _check_depth(depth)
            if len(self.nodes) >= MAX_NODES:
                raise ExpressionLimitError(f"the exercise has more than {MAX_NODES:,} operations")
            self._node_by_operation[operation] = len(self.nodes)
            self.nodes.append(operation)
            self._depths.append(depth)
        return self._node_by_operation[operation]

    def add_input(self, name: str) -> int:
        return self._add_operation(Operation("input", leaf=name))

    def add_expression(self, tree: ExpressionNode, names: Mapping[str, int], depth: int = 0) -> int:
        """Add `tree` and return its node. `names` gives the node of each variable."""
        _check_depth(depth)
        if tree.kind == "number":
            return self._add_operation(Operation("number", leaf=_parse_literal(tree.text)))
        if tree.kind == "name":
            return self._resolve_name(tree.text, names)
        if tree.kind == "call":
            self._check_call(tree, names)
        operands = [self.add_expression(operand, names, depth + 1) for operand in tree.operands]
        if tree.text == "where":
            operands[0] = self._make_itemwise(operands[0])
        return self._add_operation(Operation(tree.text or tree.kind, tuple(operands)))

    def _make_itemwise(self, condition: int) -> int:
        """Return the node of `condition` with its `and` and `or` applied item by item."""
        name, operands, _ = self.nodes[condition]
        if name not in LOGICAL_OPERATORS:
            return condition
        if condition not in self._itemwise:
            name = name if name == "not" else f"itemwise {name}"
            operation = Operation(name, tuple(map(self._make_itemwise, operands)))
            self._itemwise[condition] = self._add_operation(operation)
        return self._itemwise[condition]

    def _resolve_name(self, name: str, names: Mapping[str, int]) -> int:
        if name in names:
            return names[name]
        if name in CONSTANTS:
            return self._add_operation(Operation("constant", leaf=name))
        if name in self.named_functions:
            raise ExpressionError(f"'{name}' is a function. Write {name}(...)")
        is_product = names.keys() >= set(name)
        hint = f"To multiply, write {' * '.join(name)}" if is_product else suggest_name(name, names)
        raise ExpressionError(f"there is no variable '{name}'. {hint}", code="unknown-variable")

    def _check_call(self, call: ExpressionNode, names: Mapping[str, int]) -> None:
        name = call.text
        if name not in self.named_functions:
            hint = f"To multiply, write {name} * (...)" if name in names else ""
            hint = hint or suggest_name(name, self.named_functions)
            raise ExpressionError(f"there is no function '{name}'. {hint}", code="unknown-function")
        _, low, high, *_ = self.named_functions[name]
        if not low <= len(call.operands) <= high:
            expected = str(low) if low == high else f"{low} to {high}"
            noun = "values" if high > 1 else "value"
            raise ExpressionError(f"{name} takes {expected} {noun}, not {len(call.operands)}")

    def find_dependencies(self, node: int, stops: Iterable[int] = ()) -> set[int]:
        """Return `node` and every node that it depends on, without searching beyond `stops`."""
        stop_nodes, visited, stack = set(stops), {node}, [node]
        while stack:
            if (current := stack.pop()) not in stop_nodes:
                unvisited = set(self.nodes[current].operands) - visited
                visited |= unvisited
                stack += unvisited
        return visited

    def list_inputs(self, node: int, stops: Iterable[int] = ()) -> list[str]:
        """Return the names of the inputs among `find_dependencies(node, stops)`."""
        operations = (self.nodes[index] for index in sorted(self.find_dependencies(node, stops)))
        return [str(operation.leaf) for operation in operations if operation.name == "input"]


def _check_depth(depth: int) -> None:
    if depth > MAX_CHAIN:
        raise ExpressionLimitError(f"it has more than {MAX_CHAIN} operations in a row")


def _parse_literal(text: str) -> Fraction:
    value = Fraction(text)
    if value > MAX_SIZE or value.denominator > MAX_SIZE:
        raise ExpressionLimitError(f"the number {text[:20]} has more than 100 digits")
    return value


def _convert_error(error: Exception, node: int) -> UndefinedError:
    if isinstance(error, UndefinedError):
        return error
    if isinstance(error, ZeroDivisionError):
        return UndefinedError("it divides by zero", node)
    if isinstance(error, OverflowError):
        return UndefinedError(f"it gives a number beyond {MAX_SIZE:g}", node)
    return UndefinedError(str(error), node)


class GraphEvaluator:
    """Evaluates nodes on demand, from the `given` values of the inputs and of any other nodes."""

    def __init__(
        self, graph: FormulaGraph, numbers: NumberSystem, given: Mapping[int, FormulaValue]
    ) -> None:
        self.graph, self.numbers, self.operation_count = graph, numbers, 0
        self._values = dict(given)
        self._errors: dict[int, UndefinedError] = {}

    def __getitem__(self, node: int) -> FormulaValue:
        """Return the value of `node`, or raise UndefinedError."""
        value = self._values.get(node)
        if value is None:
            if node in self._errors:
                raise self._errors[node]
            try:
                value = self._values[node] = self._evaluate_operation(self.graph.nodes[node])
            except (ZeroDivisionError, OverflowError, ExpressionError) as error:
                self._errors[node] = _convert_error(error, node)
                raise self._errors[node] from None
        return value

    def is_true(self, node: int) -> bool:
        """Return whether the condition at `node` is true, for every item if it is a list."""
        return all(flatten_value(self[node]))

    def _evaluate_operation(self, operation: Operation) -> FormulaValue:
        name, operands, leaf = operation
        self.operation_count += 1
        if isinstance(leaf, Fraction):
            return self.numbers.from_rational(leaf)
        if name == "constant":
            return self.numbers.get_constant(leaf)
        if name == "if":
            return self[operands[1] if self.is_true(operands[0]) else operands[2]]
        if name in ("and", "or"):
            combine = all if name == "and" else any
            return self.numbers.from_rational(combine(map(self.is_true, operands)))
        try:
            values = [self[operand] for operand in operands]
        except UndefinedError:
            if name != "where":
                raise
            return self._select_items(operands, ())
        return self._apply_function(name, values)

    def _select_items(self, operands: tuple[int, ...], path: ItemPath) -> FormulaValue:
        """Evaluate `where` at `path` from the selected branches only, so that
        `where(p > 0, log2(p), 0)` has a value although `log2(p)` has none."""
        condition = self._evaluate_item(operands[0], path)
        if type(condition) is not tuple:
            return self._evaluate_item(operands[1 if condition else 2], path)
        length = len(condition)
        items = [self._select_items(operands, (*path, (index, length))) for index in range(length)]
        return self._apply_function("list", items)

    def _evaluate_item(self, node: int, path: ItemPath) -> FormulaValue:
        """Return the item of `node` at `path`, which may be defined where other items are not."""
        self.operation_count += 1
        name, operands, _ = self.graph.nodes[node]
        try:
            value = self[node]
        except UndefinedError:
            function = self.graph.functions.get(name)
            is_itemwise = path and function and function.itemwise
            if not is_itemwise or self.operation_count > MAX_OPERATION_COUNT:
                raise
            if name == "where":
                return self._select_items(operands, path)
            items = [self._evaluate_item(operand, path) for operand in operands]
            return self._apply_function(name, items)
        for index, length in path:
            if type(value) is tuple:
                check_lengths([length, len(value)])
                value = value[index]
        return value

    def _apply_function(self, name: str, values: list[FormulaValue]) -> FormulaValue:
        if name != "index":
            sizes = [len(flatten_value(value)) for value in values if type(value) is tuple]
            self.operation_count += sum(sizes)
        if self.operation_count > MAX_OPERATION_COUNT:
            raise ExpressionLimitError(f"it takes more than {MAX_OPERATION_COUNT:,} operations")
        result = self.graph.functions[name].apply(self.numbers, *values)
        for cell in flatten_value(result):
            if not abs(float(cell)) <= MAX_SIZE:
                raise OverflowError
        return result
