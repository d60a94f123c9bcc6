"""Parse the number in a response: a decimal, fraction, percentage or expression, with a unit."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal

from quizgen.errors import QuizgenError
from quizgen.maths.exact import Base
from quizgen.maths.expression import ExpressionNode, parse_expression
from quizgen.maths.impurity import FLOAT
from quizgen.model.rules import Notation, ParsedNumber

MAX_LENGTH = 400
MAX_PLACES = 10  # digits beyond these are calculator noise
MAX_MAGNITUDE = 1e15
DEFAULT_NOTATION = Notation()

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("×⋅∗·", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≈≃≅~", "=")
    | {"√": " sqrt ", "٫": "."}
)
_SUPERSCRIPT = re.compile("(?<![A-Za-df-z⁻⁰¹²³⁴-⁹])[⁻⁰¹²³⁴-⁹]+")
_MIDDLE_DOT_DECIMAL = re.compile(r"(?<![0-9.])([0-9]+)·([0-9]+)(?![0-9.])")
_VULGAR_FRACTION = re.compile("([0-9]+) ?([¼-¾⅐-⅞])")
_MIXED_NUMBER = re.compile(r"([+-]?) ?([0-9]+) (?:and |y )?([1-9][0-9]*) ?/ ?([0-9]+)")
_PERCENT_WORD = re.compile(r"(?:per ?cent|por ciento)$")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?")
_DOTTED_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:\.[0-9]{3})+,[0-9]+")
_SPACED_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?")
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "sqrt": math.sqrt,
}
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
}


def normalize_answer(text: str) -> str:
    """Return `text` in lower-case NFKC form, with single spaces and no invisible characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(text.lower().split())


def strip_accents(text: str) -> str:
    return re.sub(r"(?<=[^\W\d_])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))


def _strip_unit(text: str, units: Sequence[str]) -> str:
    """Remove the longest of `units` that ends `text` as whole words, in brackets or not."""
    for unit in sorted(units, key=len, reverse=True):
        for suffix in (f"({unit})", unit):
            number = text.removesuffix(suffix)
            if number != text and not re.search("[a-z]$", number):
                return number.strip()
    return text


def parse_decimal(text: str, shift: int = 0) -> ParsedNumber:
    """Parse a plain decimal number, and move its point `shift` places to the left."""
    number = Decimal(text).scaleb(-shift).normalize()
    places = min(max(-int(number.as_tuple().exponent), 0), MAX_PLACES)
    return ParsedNumber(float(number) + 0.0, places)


def _evaluate_node(node: ExpressionNode, base: Base) -> float:
    """Evaluate arithmetic, logarithms and roots. A bare `log` has the given `base`."""
    values = [_evaluate_node(operand, base) for operand in node.operands]
    call = (node.text, len(values)) if node.kind == "call" else None
    if -math.inf in values:  # log(0), which is defined only in the product 0 log(0) = 0
        if node.kind == "*" and 0 in values:
            return 0.0
        raise ValueError("log(0) is undefined")
    if call and call[0] in ("ln", "log", "log2", "log10") and values == [0]:
        return -math.inf
    if (node.kind, node.text) == ("name", "e"):
        value = math.e
    elif node.kind == "number":
        value = float(node.text)
    elif node.kind == "negate":
        value = -values[0]
    elif node.kind in _OPERATORS:
        value = _OPERATORS[node.kind](*values)
    elif call == ("log", 1):
        value = FLOAT.log(values[0], base)
    elif call == ("log", 2):
        value = math.log(values[0]) / math.log(values[1])
    elif call and call[0] in _FUNCTIONS and call[1] == 1:
        value = _FUNCTIONS[call[0]](values[0])
    else:
        raise ValueError(node.kind)
    if not abs(value) < 1e100:
        raise OverflowError
    return value


def _extract_number_text(text: str, units: Sequence[str]) -> str | None:
    """Return `text` without a prefix such as `IG =`, a unit, a currency sign or a full stop."""
    if not text.isascii():
        text = _VULGAR_FRACTION.sub(r"(\1+\2)", _SUPERSCRIPT.sub(r"^(\g<0>)", text))
        text = _MIDDLE_DOT_DECIMAL.sub(r"\1.\2", re.sub("[₀-₉]+", r"\g<0> ", text))
    *prefixes, text = strip_accents(normalize_answer(text)).translate(_SIGNS).split("=")
    if any(re.search(r"\b(?:or|and)\b|;|[<>!]$", prefix) for prefix in prefixes):
        return None
    text = re.sub(r"^ ?(?:[a-z ]+: ?|about |approx\.? ?|')", "", text).strip()
    text = re.sub(r"(?<=[0-9a-z)%])(?:\.|\.\.\.)$", "", text)
    text = _strip_unit(_PERCENT_WORD.sub("%", text), units)
    text = re.sub(r"^([+-]?) ?[$€£¥₹]|[$€£¥₹]$", r"\1", text).strip()
    return text.replace(" ", "") if _SPACED_THOUSANDS.fullmatch(text) else text


def _parse_number_text(text: str, shift: int, key: float, places: int, base: Base) -> ParsedNumber:
    text = re.sub(r"^([+-]) ", r"\1", text)
    if (mixed := _MIXED_NUMBER.fullmatch(text)) and float(mixed[3]) < float(mixed[4]):
        text = mixed.expand(r"\1(\2+\3/\4)")
    if _DOTTED_THOUSANDS.fullmatch(text):
        text = text.replace(".", "")
    elif _THOUSANDS.fullmatch(text):
        grouped = parse_decimal(text.replace(",", ""), shift)
        if text.count(",") > 1 or "." in text:
            return grouped
        candidates = parse_decimal(text.replace(",", "."), shift), grouped
        return min(candidates, key=lambda n: abs(n.value - key))._replace(is_ambiguous=True)
    if "log(" not in text:
        text = re.sub(r",(?=[0-9])", ".", text)
    if _DECIMAL.fullmatch(text):
        return parse_decimal(text, shift)
    text = re.sub(r"ln(?=[0-9])", "ln ", re.sub(r"log_\{?(2|10)\}?", r"log\1 ", text))
    value = _evaluate_node(parse_expression(re.sub(r" x |(?<=[1-9])x(?=10\^)", "*", text)), base)
    if value == -math.inf:
        raise ValueError("log(0) is undefined")
    number = parse_decimal(f"{value:.12e}" if abs(value) > 1e-14 else "0", shift)
    return number._replace(places=max(number.places, places))


def parse_number(
    response_text: str,
    key: float,
    places: int,
    base: Base = "2",
    notation: Notation = DEFAULT_NOTATION,
) -> ParsedNumber | None:
    """Return the number, or None if `response_text` is unreadable.

    `1,250` is parsed as whichever value is nearer `key`. An expression counts as having `places`.
    """
    if len(response_text) > MAX_LENGTH:
        return None
    is_plain = _DECIMAL.fullmatch(response_text)
    text = response_text if is_plain else _extract_number_text(response_text, notation.units)
    if not text:
        return None
    shift = 2 if text.endswith("%") and not notation.percent else 0
    try:
        number = _parse_number_text(text.removesuffix("%").strip(), shift, key, places, base)
    except QuizgenError, ValueError, ArithmeticError, RecursionError:
        return None
    return number if abs(number.value) < MAX_MAGNITUDE else None
