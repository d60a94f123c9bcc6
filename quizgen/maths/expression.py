"""A bounded parser for the expressions in students' responses and authors' formulas.

It builds a tree and executes nothing. The evaluator of the tree defines its names and functions.
"""

import re
from typing import NamedTuple

from quizgen.errors import QuizgenError

MAX_LENGTH = 1000
MAX_DEPTH = 40

_TOKEN = re.compile(
    r"\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?)(?![0-9._])"
    r"|(?P<name>[^\W\d_]\w*)|(?P<sign>\*\*|[<>=!]=|[-+*/^()\[\],<>]))"
)
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_PRECEDENCES = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "^": 8}
_PRECEDENCES |= dict.fromkeys(_COMPARISONS, 4)
_NOT_PRECEDENCE, _NEGATE_PRECEDENCE = 3, 7
# These may be written without brackets, as in `ln 2`.
_BARE_FUNCTIONS = {"ln", "log", "log2", "log10", "sqrt"}


class ExpressionError(QuizgenError):
    """An expression is invalid. The message is a clause, for a sentence that quotes the source."""

    default_code = "invalid-expression"


class ExpressionLimitError(ExpressionError):
    default_code = "expression-too-large"


class ExpressionNode(NamedTuple):
    """`kind` is number, name, call, list, index, negate, not, or a binary operator's sign."""

    kind: str
    text: str = ""
    operands: tuple[ExpressionNode, ...] = ()


def _tokenize_expression(source: str) -> list[tuple[str, str]]:
    """Return the kind (number, name or sign) and the text of each token of `source`."""
    tokens, offset = [], 0
    while offset < len(source):
        if not (match := _TOKEN.match(source, offset)):
            raise ExpressionError(f"cannot read '{source[offset:].strip()[:12]}'")
        kind = str(match.lastgroup)
        text = "^" if match[kind] == "**" else match[kind]
        tokens.append(("sign" if text in ("and", "or", "not") else kind, text))
        offset = match.end()
    return tokens


class _Parser:
    """A precedence-climbing parser. The next token is the last of `tokens`."""

    def __init__(self, source: str) -> None:
        self.tokens = [("end", ""), *reversed(_tokenize_expression(source))]

    def accept_sign(self, sign: str) -> bool:
        is_next = self.tokens[-1] == ("sign", sign)
        if is_next:
            self.tokens.pop()
        return is_next

    def parse_items(self, closing_sign: str, depth: int) -> tuple[ExpressionNode, ...]:
        items = [self.parse_operations(0, depth)]
        while self.accept_sign(","):
            items.append(self.parse_operations(0, depth))
        if not self.accept_sign(closing_sign):
            raise ExpressionError(f"a closing '{closing_sign}' is missing")
        return tuple(items)

    def parse_operations(self, outer_precedence: int, depth: int) -> ExpressionNode:
        """Parse an operand and the following operations that exceed `outer_precedence`."""
        left = self.parse_operand(depth + 1)
        chained = None  # the p of `0 < p`, which a following `< 1` also compares
        while True:
            kind, text = self.tokens[-1]
            is_implicit_product = kind == "name" or text == "("  # as in 2 log2(3) and 3(1 - p)
            sign = "*" if is_implicit_product else text
            if _PRECEDENCES.get(sign, 0) <= outer_precedence:
                return left
            if not is_implicit_product:
                self.tokens.pop()
            right = self.parse_operations(_PRECEDENCES[sign] - (sign == "^"), depth + 1)
            if chained and sign in _COMPARISONS:
                comparison = ExpressionNode(sign, operands=(chained, right))
                left = ExpressionNode("and", operands=(left, comparison))
            else:
                left = ExpressionNode(sign, operands=(left, right))
            chained = right if sign in _COMPARISONS else None

    def parse_operand(self, depth: int) -> ExpressionNode:
        if depth > 2 * MAX_DEPTH:
            raise ExpressionLimitError(f"it is nested more than {MAX_DEPTH} deep")
        kind, text = self.tokens.pop()
        if kind == "number":
            return ExpressionNode("number", text)
        if text in ("-", "+"):
            operand = self.parse_operations(_NEGATE_PRECEDENCE, depth)
            return ExpressionNode("negate", operands=(operand,)) if text == "-" else operand
        if text == "not":
            return ExpressionNode("not", operands=(self.parse_operations(_NOT_PRECEDENCE, depth),))
        if text == "(":
            node, *other_items = self.parse_items(")", depth)
            if other_items:
                raise ExpressionError("a list goes in square brackets")
        elif text == "[":
            node = ExpressionNode("list", operands=self.parse_items("]", depth))
        elif kind != "name":
            raise ExpressionError(f"'{text}' is out of place" if text else "it ends too soon")
        elif self.accept_sign("("):
            node = ExpressionNode("call", text, self.parse_items(")", depth))
        elif text in _BARE_FUNCTIONS and self.tokens[-1][0] == "number":
            node = ExpressionNode("call", text, (ExpressionNode(*self.tokens.pop()),))
        else:
            node = ExpressionNode("name", text)
        while self.accept_sign("["):
            node = ExpressionNode("index", operands=(node, *self.parse_items("]", depth)))
        return node


def parse_expression(source: str) -> ExpressionNode:
    """Return the tree of `source`. Raise ExpressionError if it is malformed or too large."""
    if len(source) > MAX_LENGTH:
        raise ExpressionLimitError(f"it is longer than {MAX_LENGTH} characters")
    parser = _Parser(source.strip())
    tree = parser.parse_operations(0, 0)
    if len(parser.tokens) > 1:
        raise ExpressionError(f"'{parser.tokens[-1][1]}' is out of place")
    return tree
