"""Find the faults of a compiled formula exercise, statically or on trial draws.

Only a bank is checked. A stored set is not, so its formulas keep their values.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from quizgen.kinds.authored.evaluation import FormulaEvaluation
from quizgen.kinds.authored.options import find_prose_faults, parse_table_rows
from quizgen.kinds.authored.program import Program, format_reason
from quizgen.kinds.kind import Fault
from quizgen.maths.formulas.graph import LOGICAL_OPERATORS, FormulaGraph, Operation
from quizgen.maths.formulas.numbers import flatten_value, subtract_numbers
from quizgen.text.catalog import MessageCatalog

_IF_REASON = (
    "the condition of 'if' is a list, and 'if' makes one choice for all its items. To choose item "
    "by item, write where(condition, a, b). To choose once, put all(...) or any(...) around the "
    "comparison"
)
_EXTREME_REASON = (
    "'{name}' would reduce a list and the other values to one number. To compare item by item, "
    "write {name}imum(a, b), or choose with where(condition, a, b). For one number, write "
    "{name}({name}(a), b)"
)
_LOGIC_REASON = (
    "'and', 'or' and chains such as 0 < x < 1 test whole lists and give one value. To test item by "
    "item, write where(condition, 1, 0). To test once, put all(...) or any(...) around each "
    "comparison"
)


def find_static_faults(program: Program, catalog: MessageCatalog) -> Iterator[Fault]:
    """Yield the faults that need no draw, other than `program.faults`."""
    if program.spec.table is not None:
        yield from _find_table_faults(program.spec.table)
    yield from find_prose_faults(program.texts)
    feedback: dict[str, str] = {}
    for index, part in enumerate(program.parts):
        for name, mistake in part.spec.mistakes.items():
            path = (*part.path, "mistakes", name)
            if mistake.feedback and feedback.setdefault(name, mistake.feedback) != mistake.feedback:
                yield Fault(path, f"'{name}' has other feedback in an earlier part. Use a new id.")
            elif name not in feedback and not catalog.find_message(f"mistakes.{name}.feedback"):
                yield Fault(path, f"'{name}' needs 'feedback': what is the student to be told?")
        for later in program.parts[index + 1 :]:
            if later.spec.id in program.references.get(part.spec.id, ()):
                message = f"It uses '{later.spec.id}', which is asked later. Swap the parts."
                yield Fault((*part.path, "answer"), message, code="invalid-formula")
    yield from _find_collapsed_lists(program)


def _find_table_faults(source: str) -> Iterator[Fault]:
    rows = parse_table_rows(source)
    if len(rows) < 2:
        yield Fault(("table",), "Write 'table: |', then a line of headings and a line per row.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            message = f"Row {number} has {len(row)} cells, but the first row has {len(rows[0])}."
            yield Fault(("table",), f"{message} Put | between cells.")


def _infer_rank(program: Program, operation: Operation, ranks: list[int]) -> int:
    """Return the number of dimensions of the result of `operation`, from its operands' `ranks`."""
    name = operation.name
    if name == "input":
        variable = program.spec.variables.get(str(operation.leaf))
        return variable.rank if variable else 0
    if name in ("number", "constant", "and", "or"):
        return 0
    if name == "list":
        return max(ranks) + 1
    if name == "index":
        return max(ranks[0] - len(ranks[1:]), 0)
    rank = program.graph.functions[name].rank
    return max(ranks) if rank is None else rank


def _find_collapsed_lists(program: Program) -> Iterator[Fault]:
    """Yield a fault at each formula of `program` that collapses a list."""
    nodes = program.graph.nodes
    ranks: list[int] = []
    collapsed_conditions: set[int] = set()
    for node, operation in enumerate(nodes):  # operands come before the nodes that use them
        name, operands, _ = operation
        operand_ranks = [ranks[operand] for operand in operands]
        ranks.append(_infer_rank(program, operation, operand_ranks))
        collapsed = [nodes[operand].name for operand in operands if operand in collapsed_conditions]
        if name in LOGICAL_OPERATORS:
            if collapsed or (name != "not" and any(operand_ranks)):
                collapsed_conditions.add(node)
            continue
        if name == "if" and (operand_ranks[0] or operands[0] in collapsed_conditions):
            reason = _IF_REASON
        elif name in ("min", "max") and len(operands) > 1 and any(operand_ranks):
            reason = _EXTREME_REASON.format(name=name)
        elif collapsed and (name, set(collapsed)) != ("all", {"and"}):  # that is the same by item
            reason = _LOGIC_REASON
        else:
            continue
        path, source = program.sources[node]
        yield Fault(path, format_reason(source, reason), code="invalid-formula")


def find_unstated_variables(program: Program, trials: list[FormulaEvaluation]) -> Iterator[Fault]:
    """Yield a fault for each variable that changes a key, and that no slot of the question uses."""
    nodes = {program.slots[source].node for source in program.question_slots}
    stated = {name for n in nodes if n is not None for name in program.graph.list_inputs(n)}
    for name, node in program.inputs.items():
        if name not in stated and any(
            trial.does_change_key({node: other.floats[node]}) for trial, other in pairwise(trials)
        ):
            message = f"The answer depends on '{name}', which students are never told."
            remedy = f"Put {{{{ {name} }}}} in the prompt or the table."
            yield Fault(("variables", name), f"{message} {remedy}", code="unstated")


def find_disclosed_answers(program: Program, trials: list[FormulaEvaluation]) -> Iterator[Fault]:
    """Yield a fault for each slot that shows students an answer, under any expression."""
    for path, source in program.student_slots:
        node = program.slots[source].node
        if node is None or (path == ("table",) and _is_variable(program.graph, node)):
            continue  # the question may be to read a variable from the table
        for part in program.parts:
            is_derived = _is_derived_from(program.graph, node, part.node)
            if is_derived or _is_always_equal(trials, node, part.node):
                suffix = f" to '{part.spec.id}'" if part.path else ""
                message = f"{{{{ {source} }}}} would show students the answer{suffix}."
                remedy = "Print it under 'steps' instead."
                yield Fault(path, f"{message} {remedy}", code="disclosed-answer")


def _is_variable(graph: FormulaGraph, node: int) -> bool:
    """Return whether `node` is a variable or an item of one."""
    name, operands, _ = graph.nodes[node]
    return _is_variable(graph, operands[0]) if name == "index" else name == "input"


def _is_derived_from(graph: FormulaGraph, node: int, key_node: int) -> bool:
    """Return whether `node` is the key, or a function of the key and constants alone."""
    name, operands, _ = graph.nodes[node]
    if node == key_node or (name == "round" and operands[0] == key_node):
        return True
    if not graph.nodes[key_node].operands:
        return False  # the key is a variable, which students are meant to solve for
    return key_node in graph.find_dependencies(node) and not graph.list_inputs(node, [key_node])


def _is_always_equal(trials: list[FormulaEvaluation], node: int, key_node: int) -> bool:
    """Return whether the key varies, and one cell of `node` equals it in all `trials`."""
    if len({trial.floats[key_node] for trial in trials}) < 3:
        return False
    match_counts = Counter(
        index
        for trial in trials
        for index, cell in enumerate(flatten_value(trial.floats[node]))
        if not subtract_numbers(cell, trial.floats[key_node])
    )
    return len(trials) in match_counts.values()
