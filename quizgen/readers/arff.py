"""Parse Weka's ARFF format, dense or sparse, into rows of text cells.

Tokens follow Weka's `ArffLoader`: commas and white space both separate values, braces are tokens,
and a value that is not valid for its attribute is an error.
"""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from quizgen.errors import InputFileError, Location
from quizgen.readers.grid import Grid, GridRow, check_cell_count
from quizgen.readers.limits import TABLE_LIMITS

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_TOKEN = re.compile(rf"""{_QUOTED.pattern}|["'%].*|[{{}}]|[^\s,{{}}%"']+""")
_NUMBER = re.compile(r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]{1,3})?|NaN")
_SIGNATURE = re.compile(r"(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_NUMERIC_TYPES = ("numeric", "real", "integer")
_QUOTING_ADVICE = "Put quotation marks around a value that holds a space, a comma or a brace."


class _LineError(Exception):
    """The message for an invalid line, to which `parse_arff` adds the location."""


class _ArffAttribute(NamedTuple):
    name: str
    is_numeric: bool
    labels: dict[str, None]  # the declared values of a nominal attribute, in order

    def get_default(self) -> str | None:
        """Return the value that a sparse row omits. A string or date attribute has none."""
        return "0" if self.is_numeric else next(iter(self.labels), None)


def is_arff(text: str) -> bool:
    return _SIGNATURE.match(text) is not None


def parse_arff(text: str, name: str) -> Grid:
    """Return the grid in `text`, whose first row holds the names of the attributes."""
    lines = _iterate_lines(text)
    attributes, rows, line_number = [], [], 0
    try:
        for line_number, line in lines:  # noqa: B007
            if line.lower().startswith("@data"):
                break
            if line.lower().startswith("@attribute"):
                attributes.append(_parse_attribute(line))
        else:
            raise InputFileError("has no @data line.", code="invalid-arff", location=name)
        if not attributes:
            raise InputFileError("has no @attribute lines.", code="invalid-arff", location=name)
        data_lines = list(lines)
        TABLE_LIMITS.check_shape(name, len(data_lines), len(attributes))
        check_cell_count(name, len(data_lines) * len(attributes))
        for line_number, line in data_lines:
            if tokens := _tokenize_line(line):
                rows.append(GridRow(line_number, _parse_row(tokens, attributes)))
    except _LineError as error:
        location = Location(name, line_number)
        raise InputFileError(str(error), code="invalid-arff", location=location) from None
    header = GridRow(1, tuple(attribute.name for attribute in attributes))
    nominal = (index for index, attribute in enumerate(attributes) if not attribute.is_numeric)
    return Grid(name, [header, *rows], ",", nominal_columns=frozenset(nominal))


def _iterate_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the number and the text of each line that is neither blank nor a comment."""
    lines = enumerate(map(str.strip, io.StringIO(text, newline=None)), 1)
    return ((number, line) for number, line in lines if line and not line.startswith("%"))


def _tokenize_line(line: str) -> list[str]:
    """Return the tokens of `line` without its comment. A quoted token keeps its quotes."""
    tokens: list[str] = _TOKEN.findall(line)
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    if tokens and tokens[-1][0] in "'\"" and not _QUOTED.fullmatch(tokens[-1]):
        raise _LineError("a quotation mark is never closed.")
    return tokens


def _strip_quotes(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda m: " " if m[1] in "nrt" else m[1], token[1:-1]).strip()


def _parse_attribute(line: str) -> _ArffAttribute:
    match _tokenize_line(line):
        case [_, name, "{", *rest] if "}" in rest:
            labels = list(map(_strip_quotes, rest[: rest.index("}")]))
            if len(set(labels)) == len(labels) > 0:
                return _ArffAttribute(_strip_quotes(name), False, dict.fromkeys(labels))
            raise _LineError(f"the list of values is empty or has a duplicate. {_QUOTING_ADVICE}")
        case [_, name, type_name, *_] if type_name.lower() in (*_NUMERIC_TYPES, "string", "date"):
            return _ArffAttribute(_strip_quotes(name), type_name.lower() in _NUMERIC_TYPES, {})
    raise _LineError(
        "an attribute needs a name and then a type: "
        "numeric, string, date or a list such as {yes, no}."
    )


def _parse_row(tokens: list[str], attributes: list[_ArffAttribute]) -> tuple[str, ...]:
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        if not (_NUMBER.fullmatch(tokens[-2]) and float(tokens[-2]) == 1):
            raise _LineError(
                "rows with weights are not supported. "
                "Put the weights in an attribute, and name it with `frequency=...`."
            )
        tokens = tokens[:-3]
    if tokens[0] == "{":
        return _parse_sparse_row(tokens, attributes)
    if len(tokens) != len(attributes):
        raise _LineError(
            f"has {len(tokens)} values for {len(attributes)} attributes. "
            f"Write ? for a missing value. {_QUOTING_ADVICE}"
        )
    pairs = zip(tokens, attributes, strict=True)
    return tuple(_parse_value(token, attribute) for token, attribute in pairs)


def _parse_sparse_row(tokens: list[str], attributes: list[_ArffAttribute]) -> tuple[str, ...]:
    if tokens[-1] != "}" or len(tokens) % 2:
        raise _LineError(
            f"a sparse row needs pairs of an index and a value between braces. {_QUOTING_ADVICE}"
        )
    values: dict[int, str] = {}
    index = -1
    for index_text, token in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
        is_integer = re.fullmatch("[0-9]{1,9}", index_text)
        if not (is_integer and index < int(index_text) < len(attributes)):
            raise _LineError(
                f"'{index_text[:40]}' is not a valid index. "
                f"Indexes must increase, from 0 to at most {len(attributes) - 1}."
            )
        index = int(index_text)
        values[index] = _parse_value(token, attributes[index])
    cells = []
    for index, attribute in enumerate(attributes):
        if (cell := values.get(index, attribute.get_default())) is None:
            raise _LineError(f"has no value for the attribute '{attribute.name}'.")
        cells.append(cell)
    return tuple(cells)


def _parse_value(token: str, attribute: _ArffAttribute) -> str:
    value = _strip_quotes(token)
    if token == "?":
        return value
    if attribute.is_numeric and not _NUMBER.fullmatch(value):
        cause = f"is not a number, and '{attribute.name}' is numeric"
    elif token in ("{", "}") or (attribute.labels and value not in attribute.labels):
        cause = f"is not a declared value of '{attribute.name}'"
    else:
        return value
    raise _LineError(f"'{value[:40]}' {cause}.")
