"""Validate LaTeX maths, and convert it to MathML or to plain text."""

import re
from functools import lru_cache
from itertools import accumulate
lazy from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from quizgen.errors import BankError

# The converters recurse, and math-core ends the whole process if its stack runs out.
MAX_LENGTH, MAX_DEPTH = 2000, 30

_CONVERTER = LatexToMathML(fancy_error=False)
# math-core refuses commands that it does not know, \input among them. It does know ways to define
# commands, and TeX has ways to spell or hide them that math-core would not see.
_UNSAFE = re.compile(
    r"\\(?:[a-z]*def|[a-z]*command|let|global|futurelet|Declare[A-Za-z]*|href|url|label|ref|eqref"
    r"|tag|style|class|css[A-Za-z]*|html[A-Za-z]*)(?![A-Za-z])|\^\^|(?<!\\)(?:\\\\)*[%#$]"
)
_TEXT_ESCAPES = {ord(char): f"\\{char}{{}}" for char in "{}$&#%_"} | {92: "/", 94: "ˆ", 126: "˜"}
_SUBSCRIPTS = str.maketrans("0123456789+−aeijkn", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑᵢⱼₖₙ")
_LOW_PRECEDENCE_SIGNS = set("+−=≈<>≤≥≠,")
_ACCENTS = {"¯": "\u0304", "ˆ": "\u0302", "^": "\u0302"}
_SUPERSCRIPTS = str.maketrans("0123456789+−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ")


def _make_error(latex: str, reason: str) -> BankError:
    return BankError(f"The maths ${latex[:80]}$ {reason}", code="invalid-latex")


@lru_cache(maxsize=1 << 14)
def to_mathml(latex: str, display: bool = False) -> str:
    try:
        converted = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
        # XML has no such entities.
        return converted.replace("&ApplyFunction;", "\u2061").replace("&nbsp;", "\xa0")
    except LatexError as error:
        reason = re.sub(r"^\d+(?:\.\.\d+)?: ", "", str(error)).rstrip(".")
        raise _make_error(latex, f"cannot be read: {reason}. Correct the LaTeX.") from None


def _measure_depth(latex: str) -> int:
    """Return the nesting depth. Consecutive commands count, as each may take the next one."""
    signs = re.findall(r"[{}]|\\left\b|\\right\b|\\begin\b|\\end\b", latex)
    levels = accumulate(-1 if sign in ("}", r"\right", r"\end") else 1 for sign in signs)
    runs = re.findall(r"(?:\\[A-Za-z]+\s*)+", latex)
    return max(levels, default=0) + max((run.count("\\") for run in runs), default=0)


def validate_latex(latex: str) -> None:
    """Raise BankError unless `latex` is well-formed maths with no command that has side effects."""
    if len(latex) > MAX_LENGTH or _measure_depth(latex) > MAX_DEPTH:
        limits = f"is over {MAX_LENGTH:,} characters long, or nested more than {MAX_DEPTH} deep"
        raise _make_error(latex, f"{limits}. Split it up.")
    if unsafe := _UNSAFE.search(latex):
        hint = f"Write \\{unsafe[0][-1]} instead." if unsafe[0][-1] in "%#$" else "Remove it."
        raise _make_error(latex, f"may not contain {unsafe[0]}. {hint}")
    to_mathml(latex)


def wrap_in_text_command(label: str) -> str:
    """Return the LaTeX that prints the plain text `label` inside maths."""
    return rf"\text{{{label.translate(_TEXT_ESCAPES)}}}"


@lru_cache(maxsize=4096)
def to_plain_text(latex: str) -> str:
    """Return `latex` as text for a terminal, such as `−(3/4) log₂(3/4)`."""
    root = fromstring(to_mathml(latex.replace("{,}", r"\text{,}")))
    text = _format_element(root)
    text = re.sub(r" +([,)])|(\() +", r"\1\2", re.sub(r"[ \xa0]+", " ", text))
    return re.sub(r"(^|[=(≈] ?|^ )− ", r"\1−", text.strip().replace("( − ", "(−"))


def _add_brackets(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\w.,]+|\([^()]*\)", text) else f"({text})"


def _format_script(text: str, table: dict[int, int], sign: str) -> str:
    """Return `text` in the script characters of `table` if it has them, or else after `sign`."""
    if all(ord(character) in table for character in text if character != " "):
        return text.replace(" ", "").translate(table)
    return sign + _add_brackets(text)


def _strip_fraction_brackets(node: Element, texts: list[str]) -> list[str]:
    """Return `texts`, those of the children of `node`, without needless brackets on fractions."""
    edge = "=" if node.tag == "math" else ""
    signs = [edge, *(text.strip() for text in texts), edge]
    return [
        text[1:-1]
        if child.tag == "mfrac"
        and text.startswith("(")
        and signs[index] in {"(", *_LOW_PRECEDENCE_SIGNS}
        and signs[index + 2] in {")", *_LOW_PRECEDENCE_SIGNS}
        else text
        for index, (child, text) in enumerate(zip(node, texts, strict=True))
    ]


def _format_element(node: Element) -> str:
    tag, text = node.tag, (node.text or "").strip("\u2061\u2062\ufe00")
    if tag == "mo":
        return f" {text} " if text and text in "+−=≈×⋅·<>≤≥≠→∣÷" else text + " " * (text == ",")
    if tag == "mi" and len(text) > 1:
        return f" {text} " if text in ("log", "ln", "max", "min", "exp") else text
    if tag == "mspace":
        return "" if node.get("width", "").startswith("-") else " "
    texts = [_format_element(child) for child in node]
    if tag == "mfrac":
        if node.get("linethickness", "").startswith("0"):
            return f"{texts[0]} choose {texts[1]}"
        return f"({_add_brackets(texts[0])}/{_add_brackets(texts[1])})"
    if tag in ("msub", "munder", "msup", "msubsup", "munderover"):
        subscript = "" if tag == "msup" else _format_script(texts[1], _SUBSCRIPTS, "_")
        has_superscript = tag not in ("msub", "munder")
        superscript = _format_script(texts[-1], _SUPERSCRIPTS, "^") if has_superscript else ""
        return texts[0].rstrip() + subscript + superscript + " " * (texts[0][-1:] in " ∑∏")
    if tag in ("msqrt", "mroot"):
        index = _format_script(texts.pop(), _SUPERSCRIPTS, "^") if tag == "mroot" else ""
        return f"{index}√{_add_brackets(''.join(texts))}"
    if tag == "mover" and texts[1] in _ACCENTS:
        return texts[0] + _ACCENTS[texts[1]]
    return text + ("; " if tag == "mtable" else "").join(_strip_fraction_brackets(node, texts))
