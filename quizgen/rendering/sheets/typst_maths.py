"""LaTeX maths as Typst maths, by way of the MathML that the web pages show.

MathML has few elements and no commands, so nothing in a formula can become Typst code.
"""

import re
from functools import lru_cache
from itertools import zip_longest
from xml.etree.ElementTree import Element, fromstring

from quizgen.text.latex import to_mathml

_EMPTY = '""'  # prints nothing, but is spaced as a letter is
_APPLY = "\u2061"
_INVISIBLE = "\u2061\u2062\u2063\u2064\ufe00\ufe01"
_OPENING, _CLOSING = "([{|‖⟨⌊⌈\u2063", ")]}|‖⟩⌋⌉\u2063"
_ACCENTS = {"ˆ": "hat", "¯": "macron", "˜": "tilde", "~": "tilde", "˙": "dot", "¨": "dot.double"}
_OVER = {"\u0332": "overline", "‾": "overline", "⏞": "overbrace"}
_UNDER = {"\u0332": "underline", "_": "underline", "⏟": "underbrace"}
_SCRIPTS = {
    "msub": "b",
    "munder": "b",
    "msup": "t",
    "mover": "t",
    "msubsup": "bt",
    "munderover": "bt",
}
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_LENGTH = re.compile(r"(-?[0-9.]+)em")


def convert_to_typst(latex: str) -> str:
    return _convert_row(list(fromstring(to_mathml(latex)))) or _EMPTY


def quote_string(text: str) -> str:
    """Return `text` as a Typst string literal."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _convert_row(nodes: list[Element]) -> str:
    """Convert `nodes`, without a thin space before a function name, where Typst adds one."""
    kept = [
        node
        for node, following in zip_longest(nodes, nodes[1:])
        if not (node.tag == "mspace" and node.get("width") == "0.1667em" and _is_call(following))
    ]
    return " ".join(filter(None, map(_convert_node, kept)))


def _is_call(node: Element | None) -> bool:
    return node is not None and len(node) > 1 and node[1].text == _APPLY


def _convert_argument(node: Element) -> str:
    return _convert_node(node) or _EMPTY


@lru_cache(maxsize=1024)
def _escape_symbols(text: str) -> str:
    return " ".join(char if char.isalnum() else "\\" + char for char in text)


def _convert_token(node: Element) -> str:
    if node.tag == "mn" and _NUMBER.fullmatch(node.text or ""):
        return node.text or ""
    text = "".join(node.itertext()).strip(_INVISIBLE)
    if not text:
        return ""
    if node.tag == "mtext" and text.isspace():  # Typst would put more space around a string
        return f"#h({0.33 * len(text):g}em)"
    if node.tag == "mtext":
        content = quote_string(text.replace("\xa0", " "))
        style = {"b": "bold", "i": "italic"}.get(node[0].tag) if len(node) else None
        return f"{style}({content})" if style else content
    if node.tag == "mn":
        return quote_string(text)
    if node.tag == "mi" and len(text) > 1:
        return f"op({quote_string(text)})"
    symbol = _escape_symbols(text)
    if node.tag == "mi":
        return f"upright({symbol})" if node.get("mathvariant") else symbol
    if size := _LENGTH.fullmatch(node.get("minsize", "")):
        return f"stretch({symbol}, size: #{size[1]}em)"
    is_tight = node.get("rspace") == "0" and text in ",|‖"
    return f'class("normal", {symbol})' if is_tight else symbol


def _is_fence(node: Element, fences: str) -> bool:
    is_stretchy = node.get("stretchy") != "false" and not node.get("minsize")
    return node.tag == "mo" and is_stretchy and (node.text or " ") in fences


def _convert_group(node: Element) -> str:
    nodes = list(node)
    if not nodes:
        return _EMPTY
    row = _convert_row(nodes)
    if len(nodes) > 1 and _is_fence(nodes[0], _OPENING) and _is_fence(nodes[-1], _CLOSING):
        return f"lr({row})"
    return row


def _convert_scripts(node: Element) -> str:
    base, *scripts = node
    core = _convert_argument(base)
    if node.get("accent") or node.get("accentunder"):
        mark = scripts[0].text or ""
        if function := (_OVER if node.tag == "mover" else _UNDER).get(mark):
            return f"{function}({core})"
        if node.tag == "mover" and len(mark) == 1:
            return f"accent({core}, {_ACCENTS.get(mark) or quote_string(mark)})"
    if node.tag.startswith(("munder", "mover")) and (base.text or " ") not in "∑∏":
        core = f"limits({core})"
    pairs = zip(_SCRIPTS[node.tag], map(_convert_argument, scripts), strict=True)
    return f"attach({core}, {', '.join(f'{position}: {script}' for position, script in pairs)})"


def _convert_table(node: Element) -> str:
    """Convert aligned equations, or else a matrix with gaps between its columns."""
    style = node[0][0].get("style", "") if len(node) and len(node[0]) else ""
    if node.get("displaystyle") == "true":
        rows = [" & ".join(f"display({_convert_argument(cell)})" for cell in row) for row in node]
        return f"mat(delim: #none, row-gap: #0.6em, {'; '.join(rows)})"
    rows = [", ".join(map(_convert_argument, row)) or _EMPTY for row in node]
    align = "left" if "left" in style else "center"
    return f"mat(delim: #none, align: #{align}, column-gap: #1em, {'; '.join(rows)})"


def _convert_node(node: Element) -> str:
    tag = node.tag
    if tag in ("mi", "mn", "mo", "mtext"):
        return _convert_token(node)
    if tag == "mspace":
        width = _LENGTH.search(node.get("width") or node.get("style") or "")
        return f"#h({width[1]}em)" if width else ""
    if tag in _SCRIPTS:
        return _convert_scripts(node)
    if tag == "mtable":
        return _convert_table(node)
    if tag == "mfrac":
        operands = ", ".join(map(_convert_argument, node))
        has_bar = not node.get("linethickness", "").startswith("0")
        result = f"frac({operands})" if has_bar else f"vec(delim: #none, {operands})"
    elif tag == "mroot":
        result = f"root({_convert_argument(node[1])}, {_convert_argument(node[0])})"
    elif tag == "msqrt":
        result = f"sqrt({_convert_group(node)})"
    elif tag == "mphantom":
        result = f"#hide(${_convert_group(node)}$)"
    elif tag == "menclose" and "strike" in node.get("notation", ""):
        result = f"cancel({_convert_group(node)})"
    elif tag == "menclose":
        result = f"#box(stroke: 0.4pt, inset: (x: 3pt), outset: (y: 3pt), ${_convert_group(node)}$)"
    else:
        result = _convert_group(node)
    size = {"true": "display", "false": "inline"}.get(node.get("displaystyle", ""))
    return f"{size}({result})" if size and result else result
