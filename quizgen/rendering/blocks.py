"""The base class of the formats' printers, and the line breaking of long formulas."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from functools import lru_cache

from quizgen.model.blocks import Block, Picture, Table, Text
from quizgen.text.printer import Printer

_MAX_UNSPLIT_LENGTH = 30  # characters of LaTeX that fit a line on a phone
_MAX_LINE_LENGTH = 70  # characters of LaTeX that fit a line of a printed page
_ZEROS = str.maketrans("123456789", "000000000")
_OPERATOR = re.compile(r"(?<![\\^_])([=+-]|\\(?:approx|qquad|quad|[lg]eq?)(?![A-Za-z]))")
_UNARY_SIGN_PREFIXES = ("(", ",", r"\times", r"\cdot")
_PAIRED = re.compile(r"\\(?:left|begin|[{}])|\[")
_NESTING = re.compile(r"\\(?:(left|begin)|right|end)(?![A-Za-z])")
_INFIX = re.compile(r"\\(?:over|atop|choose|color|displaystyle|\\)(?![A-Za-z])|\\\\")


def _is_complete_formula(segment: str) -> bool:
    if segment.count("{") != segment.count("}") or segment.endswith(_UNARY_SIGN_PREFIXES):
        return False
    if not _PAIRED.search(segment):
        return True
    commands = _NESTING.findall(segment)
    return (
        2 * commands.count("") == len(commands)
        and segment.count(r"\{") == segment.count(r"\}")
        and segment.count("[") <= segment.count("]")
    )


@lru_cache(maxsize=4096)
def _find_segment_spans(pattern: str) -> list[tuple[str, int, int]]:
    """Return each segment's prefix, start and end, for a formula with its digits set to zero."""
    if _INFIX.search(pattern):
        return [("", 0, len(pattern))]
    spans, prefix, start, operand_start = [], "", 0, 0
    for operator in _OPERATOR.finditer(pattern):
        index = operator.start()
        if pattern[operand_start:index].strip() and _is_complete_formula(
            pattern[start:index].rstrip()
        ):
            spans.append((prefix, start, index))
            prefix, start = "" if operator[0].endswith("quad") else "{}", index
        operand_start = operator.end()
    return [*spans, (prefix, start, len(pattern))]


def split_formula(source: str) -> list[str]:
    """Return formulas that print as `source` when they are placed side by side.

    All but the first begin with an operator, after an empty group that keeps its usual spacing.
    """
    if len(source) <= _MAX_UNSPLIT_LENGTH:
        return [source]
    spans = _find_segment_spans(source.translate(_ZEROS))
    return [prefix + source[start:end] for prefix, start, end in spans]


def split_overlong_formula(source: str) -> list[tuple[str, bool]]:
    """Return the segments of `source`, each with whether it may have to shrink to fit a line.

    Typesetters break at operators themselves, so `source` stays whole unless a segment is too long.
    """
    segments = split_formula(source) if len(source) > _MAX_LINE_LENGTH else [source]
    if max(map(len, segments)) <= _MAX_LINE_LENGTH:
        return [(source, False)]
    return [(segment, len(segment) > _MAX_LINE_LENGTH) for segment in segments]


class BlockPrinter(Printer):
    """A printer of tables and pictures as well as text."""

    @abstractmethod
    def render_table(self, table: Table) -> str: ...

    @abstractmethod
    def render_picture(self, picture: Picture) -> str: ...

    def render_block(self, block: Block) -> str:
        if isinstance(block, Text):
            return self.render_paragraphs(block)
        return self.render_table(block) if isinstance(block, Table) else self.render_picture(block)

    def render_blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(self.render_block, blocks))
