"""Interpret the text of a cell: a part's reference, points, or a number that became a date."""

import re
from functools import lru_cache
from typing import NamedTuple

from quizgen.model.responses import PartResponse
from quizgen.model.stored import Part
from quizgen.readers.identity_columns import normalize_label

POINTS_WORD = r"(?:points?|pts?|marks?|puntos?)"
_AMOUNT = r"([0-9]{0,4}[.,]?[0-9]{1,12})"
POINTS = re.compile(rf"{_AMOUNT}(?: ?/ ?{_AMOUNT})?(?: ?{POINTS_WORD})?", re.IGNORECASE)
_DECIMAL = re.compile(r"[-+]?[0-9]*[.,][0-9]+")
_REFERENCE = re.compile(
    r"(?:(?:question|problem|answer|response|exercise|problema|pregunta)[ ._]*|#)?"
    r"(?P<version>[a-z]{0,4}?)[ ._-]*0*(?P<number>[0-9]{1,5})(?:[.,]0+)?"
    r"(?:[ ._-]*\(?(?P<letter>[a-z]{1,2})\)?)?"
    r"(?: ?[(\[][0-9.,]+ ?(?:pts?|points?|marks?)[)\]])?"
    r"(?:[.:)]|[.:)] .*(?<!\[score\])(?<!\[feedback\]))?",
    re.DOTALL,
)
_MONTH = (
    r"(?:jan|ene|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[iy]|ju[nli]|aug|ago|ao[uû]|sep|o[ck]t|nov|d[eéi][cz])"
    r"[a-zéû]{0,6}\.?"
)
_DATE = re.compile(
    r"(?:[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}"
    r"|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:[0-9]{2}){1,2}"
    rf"|[0-9]{{1,2}}[-/. ]+{_MONTH}(?:[-/ ]*[0-9]{{2,4}})?"
    rf"|{_MONTH}[-/ ]+[0-9]{{1,4}}(?:, [0-9]{{4}})?)"
    r"(?:[ T]0?0:00(?::00)?)?",
    re.IGNORECASE,
)
# A date whose cell is then formatted as text shows its days since 1900. These are 2000 to 2050.
_SERIAL_DATES = range(36_526, 54_790)


class PartReference(NamedTuple):
    version: str  # may be empty
    number: str  # with the part's letter


@lru_cache(maxsize=1 << 12)
def parse_reference(text: str) -> PartReference | None:
    """Parse text such as `A3b`, `3b`, `3 (b)`, `3b (2 pts)` or `Question 3b: Find the gain`."""
    if match := _REFERENCE.fullmatch(normalize_label(text)):
        return PartReference(match["version"].upper(), match["number"] + (match["letter"] or ""))
    return None


def parse_points(text: str, maximum: float) -> float | None:
    """Parse `2`, `1,5`, `2 points` or `2/3`. Return None unless it is from 0 to `maximum`."""
    if not (match := POINTS.fullmatch(text)):
        return None
    points, out_of = (float((group or "0").replace(",", ".")) for group in match.groups())
    return points if points <= maximum and out_of in (0, maximum) else None


def is_date_response(response: PartResponse, part: Part) -> bool:
    """Return whether the cell was stored as a date, or resembles one where a number is expected."""
    if response.is_date or part.answer is None:
        return response.is_date
    if re.fullmatch("[0-9]{5}", response.response_text):
        return int(response.response_text) in _SERIAL_DATES and abs(part.answer.value) < 1000
    return bool(_DATE.fullmatch(response.response_text))


def normalize_cell(text: str) -> str:
    """Return a string that is equal before and after a spreadsheet saves `text` as a number."""
    if _DECIMAL.fullmatch(text):
        return f"{float(text.replace(',', '.')):.15g}"
    return normalize_label(text)
