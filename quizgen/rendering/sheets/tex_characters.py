"""Encode text and maths for plain pdflatex, or raise UnprintableError.

`tex_commands.txt` lists the commands that LaTeX, amsmath and amssymb define, of those that
pylatexenc may encode a character with or that math-core lets a bank use.
"""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

lazy from pylatexenc.latexencode import get_builtin_uni2latex_dict

from quizgen.errors import QuizgenError, UnprintableError
from quizgen.text.latex import to_plain_text

_ASCII = {
    **{char: "\\" + char for char in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "[": "{[}",
    "]": "{]}",
    "-": "-{}",
    ",": ",{}",
}
# Two hyphens or two commas would be joined into another character.
_SPECIAL = re.compile(r"[#$%&_{}\\~^<>`'\[\]]|-(?![\w ])|,(?=,)|[^\x00-\x7f]")
_BROKEN = re.compile(r"^\\acute|\\mathbb\{[^A-Z]|\\mathcal\{[a-z]")  # in pylatexenc's table
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_IN_MATHS = re.compile(r"\\(?:begin|end)\s*\{[^}]*\}|\\[A-Za-z]+|\\.|-(?=-)|[^\x00-\x7f]")
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328"
_ACCENTS = dict(zip(_MARKS, "`'^~=u.\"rHvdck", strict=True))
_ENCODINGS = {
    "−": r"\ensuremath{-}",
    **{
        unicodedata.normalize("NFC", f"{base}\u0326"): rf"\textcommabelow{{{base}}}"
        for base in "sStT"
    },
    "ɛ": r"\ensuremath{\varepsilon}",
    "ϒ": r"\ensuremath{\Upsilon}",
    "♭": r"\ensuremath{\flat}",
    "♮": r"\ensuremath{\natural}",
    "♯": r"\ensuremath{\sharp}",
    "ˆ": _ASCII["^"],
    "˜": _ASCII["~"],
    **{chr(0x2080 + digit): rf"\textsubscript{{{digit}}}" for digit in range(10)},
}
# Every formula is set inline, where these environments have other names.
_ENVIRONMENTS = {
    "align": "aligned",
    "gather": "gathered",
    "equation": "gathered",
    "multline": "gathered",
    "split": "aligned",
    "dcases": "cases",
    "darray": "array",
}
_ADVICE = 'Use `formats="pdf"` or `formats="html"`.'


@cache
def _load_known_commands() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("tex_commands.txt").read_text("ascii").split())


@lru_cache(maxsize=4096)
def encode_character(char: str) -> str | None:
    """Return the LaTeX for a non-ASCII character in text, or None if there is none."""
    if char in _ENCODINGS:
        return _ENCODINGS[char]
    if char.isalpha() and "À" <= char <= "ÿ":
        return char
    if unicodedata.category(char) in ("Cf", "Zs", "Zl", "Zp"):
        return "" if unicodedata.category(char) == "Cf" else " " if char > "\u202f" else "~"
    latex = get_builtin_uni2latex_dict().get(ord(char))
    is_usable = latex and not (unicodedata.combining(char) or _BROKEN.search(latex))
    if is_usable and _load_known_commands() >= set(_COMMAND.findall(latex)):
        return f"{{{latex}}}"
    base, *marks = [*unicodedata.normalize("NFD", char)]
    if not (marks and base.isascii() and base.isalpha() and _ACCENTS.keys() >= set(marks)):
        return None
    for mark in sorted(marks, key=lambda mark: mark in "\u0323\u0327\u0328"):  # those below last
        base = f"\\{_ACCENTS[mark]}{{{base}}}"
    return base


def _require_encoding(char: str, text: str) -> str:
    latex = encode_character(char)
    if latex is None:
        message = (
            f"pdflatex cannot print the character {char} (U+{ord(char):04X}) in '{text[:60]}'."
        )
        raise UnprintableError(f"{message} {_ADVICE}", code="missing-glyph")
    return latex


def escape_text(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return _SPECIAL.sub(
        lambda match: _ASCII.get(match[0]) or _require_encoding(match[0], text), text
    )


def escape_maths(source: str) -> str:
    def encode_token(match: re.Match[str]) -> str:
        token = match[0]
        if token == "-":
            return "-{}"
        if len(token) == 1:
            return _embed_in_maths(_require_encoding(token, source), match)
        if token.endswith("}") and len(token) > 2:
            command, name = token[:-1].split("{")
            name = _ENVIRONMENTS.get(name.rstrip("*"), name)
            if name in _load_known_commands():
                return f"{command}{{{name}}}"
        elif token[1:] in _load_known_commands() or token[1:].isspace():
            return token
        elif symbol := _encode_symbol(token):
            return _embed_in_maths(symbol, match)
        message = f"pdflatex does not know {token}, in ${source[:60]}$. {_ADVICE}"
        raise UnprintableError(message, code="unknown-latex-command")

    return _IN_MATHS.sub(encode_token, unicodedata.normalize("NFC", source))


def _embed_in_maths(text: str, match: re.Match[str]) -> str:
    """Return `text` for use in maths, unbraced if possible, which keeps a relation's spacing."""
    if text in (_ASCII["<"], _ASCII[">"]):
        return "<" if text == _ASCII["<"] else ">"
    is_script = match.string[: match.start()].rstrip().endswith(("^", "_"))
    if text.startswith(r"{\ensuremath") and not is_script:
        return text[1:-1]
    return rf"{{\text{{{text}}}}}"


def _encode_symbol(command: str) -> str:
    r"""Return the LaTeX for a command of web maths, such as `\lt` or `\R`, if there is any."""
    try:
        return escape_text(to_plain_text(command))
    except QuizgenError:
        return ""
