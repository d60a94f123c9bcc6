"""Decide where a value needs brackets when it fills a slot of a formula.

`${{ r }}^2$` must print (−7)², since −7² is another number. The text around a slot gives the least
precedence that the slot's value needs; a value with a lower precedence is bracketed.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from quizgen.model.blocks import Inline, Math, Num


class Precedence(IntEnum):
    SUM = 0
    PRODUCT = 1  # also a power, a function's value or a number in scientific notation
    FRACTION = 2
    ATOM = 3


class SlotContext(NamedTuple):
    """What a value must be to fill a slot without brackets."""

    min_precedence: Precedence = Precedence.SUM
    allows_minus: bool = True
    is_argument: bool = False  # of a command or a script, which takes one token or group


_SLOT = "\ue000"
_IGNORED = r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|limits)(?![A-Za-z])|\\[,;:! ]|[~\s]"
_TOKEN = re.compile(
    rf"{_IGNORED}|(\^\s*\{{?\s*\\circ\s*\}}?|\\(?:text[a-z]*|begin|end|operatorname)\s*\{{[^{{}}]*\}}"
    r"|\\[A-Za-z]+|\\.|.)",
    re.DOTALL,
)
_ARGUMENT_COUNTS = {
    **dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\cfrac", r"\binom"), 2),
    **dict.fromkeys((r"\sqrt", r"\bar", r"\hat", r"\overline", r"\boxed", "^", "_"), 1),
}
_FONTS = {r"\mathbf", r"\mathrm", r"\mathit", r"\mathsf", r"\boldsymbol"}
_MINUS_SIGNS = {"-", "−", r"\pm", r"\mp", "±"}
_TIMES_SIGNS = {"*", "×", "·", "⋅", r"\times", r"\cdot", r"\ast"}
_DIVISION_SIGNS = {"/", "÷", r"\div"}
_FUNCTION = re.compile(r"\\(?:log|ln|lg|exp|(?:arc)?(?:sin|cos|tan)h?|sum|prod|operatorname.*)")
_SYMBOL = (
    r"[^\W_]|\\(?i:(?:var)?(?:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi"
    r"|pi|rho|sigma|tau|phi|chi|psi|omega)|ell)"
)
_OPERAND_START = re.compile(rf"{_SYMBOL}|[(\[{_SLOT}]|\\(?:[dt]?frac|sqrt|bar|hat|binom)")
_OPERAND_END = re.compile(rf"{_SYMBOL}|[)\]!{_SLOT}]")
_POSTFIX_SIGNS = set("^!²³")
_PLAIN_NUMBER = re.compile(r"[0-9.]+")

# In prose, a hyphen or a slash is an operator only after an operand: "Temperature - 4" has a dash.
_PROSE_OPERAND = rf"(?:[0-9)²³{_SLOT}]|(?<!\w)[^\W\d_])"
_PROSE_PREVIOUS = re.compile(
    rf"(?:{_PROSE_OPERAND}\s*([-/*])\s*|([+−×÷·⋅±])\s*|(?<!\w)(-)|([0-9){_SLOT}]))$"
)
_PROSE_FOLLOWING = re.compile(r"\s*(?:\^|\*\*|(?P<sign>[×÷·⋅*/]))|[⁰¹²³⁴-⁹⁻ⁿ]")


def _tokenize_latex(source: str) -> list[str]:
    return [token for token in _TOKEN.findall(source) if token]


def _get_context(previous: str, following: str) -> SlotContext:
    """Return the context of a slot between the tokens `previous` and `following`."""
    if following in _POSTFIX_SIGNS:
        return SlotContext(Precedence.ATOM, False)
    if previous in _DIVISION_SIGNS:
        return SlotContext(Precedence.FRACTION, False)
    if previous.isdigit():  # a fraction after a digit would read as a mixed number
        return SlotContext(Precedence.ATOM, False)
    if (
        previous in _MINUS_SIGNS | _TIMES_SIGNS
        or _FUNCTION.fullmatch(previous)
        or _OPERAND_END.fullmatch(previous)
    ):
        return SlotContext(Precedence.PRODUCT, False)
    is_factor = (
        following in _TIMES_SIGNS | _DIVISION_SIGNS
        or _FUNCTION.fullmatch(following)
        or _OPERAND_START.fullmatch(following)
    )
    return SlotContext(Precedence.PRODUCT if is_factor else Precedence.SUM, previous != "+")


def _find_contexts(tokens: Sequence[str]) -> Iterator[SlotContext]:
    """Yield each slot's context. A command with its arguments counts as one operand."""
    previous, pending_arguments = "", 0
    enclosing: list[tuple[str, int]] = []
    index = 0
    while index < len(tokens):
        token, end = tokens[index], index + 1
        if token != _SLOT:  # slots inside \text{...}
            yield from [SlotContext()] * token.count(_SLOT)
        # Braces or a font around a lone slot print nothing, so they do not group it.
        start = index + (token in _FONTS)
        if list(tokens[start : start + 3]) == ["{", _SLOT, "}"]:
            token, end = _SLOT, start + 3
        if token == _SLOT:
            following = tokens[end] if end < len(tokens) else ""
            if pending_arguments:
                yield SlotContext(is_argument=True)
            else:
                yield _get_context(previous, following)
        if token == "{" or (token == "[" and pending_arguments):
            enclosing.append((previous, pending_arguments))
            previous, pending_arguments = "", 0
        elif token == "]" and enclosing and enclosing[-1][0] == r"\sqrt":
            previous, pending_arguments = ")", enclosing.pop()[1]
        elif token == "}" and enclosing:
            previous, pending_arguments = enclosing.pop()
            previous = previous if pending_arguments and previous != r"\sqrt" else ")"
            pending_arguments = max(pending_arguments - 1, 0)
        elif pending_arguments:
            pending_arguments -= 1
            previous = ")" if previous == r"\sqrt" else previous
        elif token in _ARGUMENT_COUNTS:
            pending_arguments = _ARGUMENT_COUNTS[token]
            if token not in ("^", "_"):  # a script leaves \log_2 a function
                previous = token if token == r"\sqrt" else ")"
        else:
            previous = token
        index = end


@lru_cache(maxsize=4096)
def find_math_contexts(parts: tuple[str, ...]) -> tuple[SlotContext, ...]:
    """Return the context of each slot in `parts`, which alternates LaTeX and slot names."""
    return tuple(_find_contexts(_tokenize_latex(_SLOT.join(parts[::2]))))


def find_prose_contexts(parts: tuple[str, ...]) -> Iterator[SlotContext]:
    """Yield the context of each slot in `parts`, which alternates plain text and slot names."""
    for index in range(1, len(parts), 2):
        before = _PROSE_PREVIOUS.search((_SLOT * (index > 1) + parts[index - 1])[-20:])
        after = _PROSE_FOLLOWING.match(parts[index + 1])
        previous = "".join(before.groups("")) if before else ""
        yield _get_context(previous, (after["sign"] or "^") if after else "")


@lru_cache(maxsize=4096)
def _get_precedence(latex: str) -> Precedence | None:
    """Return the precedence of `latex` without its leading minus, or None for an equation."""
    depth, outer_tokens = 0, []
    for token in _tokenize_latex(latex.removeprefix("-")):
        depth -= token in ("}", ")")
        if not depth:
            outer_tokens.append(token)
        depth += token in ("{", "(")
    outline = "".join(outer_tokens)
    if "=" in outer_tokens or r"\approx" in outer_tokens:
        return None
    if re.search(r"(?<![0-9]e)[-+]", outline):
        return Precedence.SUM
    if re.fullmatch(r"\\[dt]?frac\{\}\{\}", outline):
        return Precedence.FRACTION
    is_atom = re.fullmatch(rf"[0-9.]+|{_SYMBOL}|\(\)|\\sqrt\{{\}}", outline)
    return Precedence.ATOM if is_atom else Precedence.PRODUCT


def needs_brackets(value: Inline, context: SlotContext) -> bool:
    """Return whether `value` needs brackets in `context`. Labels and lists never do."""
    if isinstance(value, int):
        return value < 0 and not context.allows_minus
    if not isinstance(value, Num | Math) or _PLAIN_NUMBER.fullmatch(value):
        return False
    precedence = _get_precedence(value)
    return precedence is not None and (
        precedence < context.min_precedence or (value.startswith("-") and not context.allows_minus)
    )
