"""Parse Markdown with maths and slots into a flat sequence of tokens."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

lazy from markdown_it import MarkdownIt
lazy from mdit_py_plugins.dollarmath import dollarmath_plugin

SLOT = re.compile(r"\{\{\s*([^{}\s][^{}\n]*?)\s*\}\}")
# Private-use characters stand for slots during parsing. Their leading digit makes the dollar sign
# of `${{ price }}` a currency sign.
_PLACEHOLDER = re.compile("0\ue000([0-9]+)\ue001")
_MARKDOWN_SYNTAX = re.compile(r"[*_$`\\&\n\[<]|^\s|\s$|^[-+#>~]|^[0-9]+[.)]")
ELEMENTS = (
    "paragraph",
    "heading",
    "em",
    "strong",
    "code",
    "bullet_list",
    "ordered_list",
    "list_item",
)
_RULES = ["emphasis", "backticks", "escape", "entity", "newline", "list", "heading"]


class MarkupToken(NamedTuple):
    """`kind` is text, code, math, display, break, or an element followed by _open or _close.

    `parts` alternates text and slot names, beginning with text.
    """

    kind: str
    parts: tuple[str, ...] = ()


@cache
def get_parser() -> MarkdownIt:
    """Return the shared parser. It leaves HTML, links and images as text, so they load nothing."""
    parser = MarkdownIt("zero").enable(_RULES)
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
    parser.parse("text")  # The first call builds the rule tables, which is not thread-safe.
    return parser


def list_slots(source: str) -> list[str]:
    return SLOT.findall(source)


@lru_cache(maxsize=4096)
def parse_markup(source: str) -> tuple[MarkupToken, ...]:
    names: list[str] = []

    def make_placeholder(match: re.Match[str]) -> str:
        names.append(match[1])
        return f"0\ue000{len(names) - 1}\ue001"

    def make_token(kind: str, content: str) -> MarkupToken:
        parts = _PLACEHOLDER.split(content)
        parts[1::2] = [
            names[index] if index < len(names) else "" for index in map(int, parts[1::2])
        ]
        return MarkupToken(kind, tuple(parts))

    markdown = SLOT.sub(make_placeholder, source.replace("\ue000", ""))
    if not _MARKDOWN_SYNTAX.search(markdown):  # Most feedback is plain, and skips the import.
        text = make_token("text", markdown)
        return MarkupToken("paragraph_open"), text, MarkupToken("paragraph_close")
    tokens = []
    for block in get_parser().parse(markdown):
        for child in block.children or [block]:
            if child.hidden or child.type == "inline":
                continue
            if child.type in ("text", "softbreak"):
                tokens.append(make_token("text", child.content if child.type == "text" else " "))
            elif child.type == "code_inline":
                tokens.append(make_token("code", child.content))
            elif child.type.startswith("math"):
                kind = "math" if child.type == "math_inline" else "display"
                tokens.append(make_token(kind, child.content.strip()))
            else:
                tokens.append(MarkupToken("break" if child.type == "hardbreak" else child.type))
    return tuple(tokens)
