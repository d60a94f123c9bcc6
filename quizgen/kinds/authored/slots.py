"""Format the values of the `{{ slots }}` in a formula exercise."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from quizgen.errors import QuizgenError
from quizgen.kinds.authored.evaluation import FormulaEvaluation, NodeValues
from quizgen.kinds.mistakes import are_different
from quizgen.maths.formulas import numbers
from quizgen.maths.formulas.graph import UndefinedError
from quizgen.maths.formulas.numbers import FormulaValue, Number, flatten_value
from quizgen.maths.rounding import find_two_digit_places, format_fixed, format_trimmed
from quizgen.model.blocks import Inline, Math, Num
from quizgen.text.catalog import join_inlines

_EXTRA_PLACES = 2
_MAX_INTERMEDIATE_PLACES = 10
_MIN_EXACT_MAGNITUDE = 1e6  # from here on, a value's digits come from its exact form


def format_intermediate(value: float | Fraction, places: int) -> Num:
    """Return `value` with more than `places` places, enough to round to the same result."""
    digits, rounded = places, format_fixed(value, places)
    if abs(float(value)) > 1e-12:
        digits = max(places + _EXTRA_PLACES, find_two_digit_places(float(value)) + 3)
    while format_fixed(Fraction(format_trimmed(value, digits)), places) != rounded and digits < 15:
        digits += 1
    return Num(format_trimmed(value, digits))


def _format_variable(value: object) -> Inline:
    """Return a stored number in full. A string holds a fraction."""
    if isinstance(value, str):
        numerator, denominator = Fraction(value).as_integer_ratio()
        return Math(rf"{'-' if numerator < 0 else ''}\frac{{{abs(numerator)}}}{{{denominator}}}")
    return Num(format_trimmed(Fraction(str(value)), 30))


def _format_cells(value: FormulaValue, format: Callable[[Number], Inline], comma: Inline) -> Inline:
    """Return a number, a list with `comma` between its items, or a table with bracketed rows."""
    if not isinstance(value, tuple | list):
        return format(value)
    if isinstance(value[0], tuple | list):
        return join_inlines([("(", _format_cells(row, format, comma), ")") for row in value], comma)
    return join_inlines(map(format, value), comma)


def _choose_places(evaluation: FormulaEvaluation, source: str, node: int) -> int:
    """Return the places of the keys, or more if a key is sensitive, as to 1.00333…^108."""
    program, value = evaluation.program, evaluation.floats[node]
    key_places = max(part.places for part in program.parts)
    if type(value) is not tuple and all(source != slot for _, slot in program.student_slots):
        for places in range(key_places, _MAX_INTERMEDIATE_PLACES):
            rounded = float(format_intermediate(value, places))
            if rounded == value or not evaluation.does_change_key({node: rounded}):
                return places
    return key_places


def _format_slot(evaluation: FormulaEvaluation, source: str, comma: Inline) -> Inline:
    node, style, places_node = evaluation.program.slots[source]
    if node is None:
        return str(evaluation.variables[source])
    if style == "exact":
        return _format_cells(evaluation.exact[node], lambda cell: Math(cell.form.latex), comma)
    operation, floats = evaluation.program.graph.nodes[node], evaluation.floats
    if operation.name == "input" and not style:
        return _format_cells(evaluation.variables[str(operation.leaf)], _format_variable, comma)
    is_large = any(abs(cell) >= _MIN_EXACT_MAGNITUDE for cell in flatten_value(floats[node]))
    evaluator = evaluation.exact if is_large else floats
    value = numbers.map_cells(evaluator.numbers.to_roundable, evaluator[node])
    if places_node is None:
        places = _choose_places(evaluation, source, node)
        return _format_cells(value, lambda cell: format_intermediate(cell, places), comma)
    try:
        places = numbers.to_integer(numbers.FLOAT, flatten_value(floats[places_node])[0], 0, 8)
    except QuizgenError as error:
        raise UndefinedError(str(error), places_node) from None
    return _format_cells(value, lambda cell: Num(format_fixed(cell, places)), comma)


def format_slots(
    evaluation: FormulaEvaluation, sources: Iterable[str], comma: Inline
) -> dict[str, Inline]:
    """Return the text of each slot in `sources`, with `comma` between the items of a list."""
    with evaluation.report_undefined():
        return {source: _format_slot(evaluation, source, comma) for source in sources}


def _iter_decimals(text: Inline) -> Iterator[float]:
    if isinstance(text, Num):
        yield float(text)
    elif isinstance(text, tuple):
        for item in text:
            yield from _iter_decimals(item)


def _replace_item(value: FormulaValue, indices: list[int], item: FormulaValue) -> FormulaValue:
    if not indices:
        return item
    index, *inner = indices
    return (*value[:index], _replace_item(value[index], inner, item), *value[index + 1 :])


def find_rounded_values(evaluation: FormulaEvaluation) -> NodeValues:
    """Return, by node, the values that the question prints with fewer digits than they have."""
    program, floats = evaluation.program, evaluation.floats
    values: NodeValues = {}
    for source, text in format_slots(evaluation, program.question_slots, "").items():
        if (node := program.slots[source].node) is None:
            continue
        decimals, cells = list(_iter_decimals(text)), flatten_value(floats[node])
        if len(decimals) == len(cells) and any(map(are_different, decimals, cells, strict=True)):
            printed = dict(zip(cells, decimals, strict=True))
            values[node] = numbers.map_cells(printed.__getitem__, floats[node])
            # For a student, the value printed for `p[0]` is also the first item of `p`.
            while program.graph.nodes[node].name == "index":
                item = values[node]
                node, *index_nodes = program.graph.nodes[node].operands
                indices = [round(floats[index]) for index in index_nodes]
                values[node] = _replace_item(values.get(node, floats[node]), indices, item)
    return values
