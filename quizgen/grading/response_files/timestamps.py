"""Parse the timestamps in a download, which may be in any language and date format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache

lazy from babel import Locale

from quizgen.readers.grid import SAMPLE_ROWS, GridRow

_LANGUAGES = (
    "en es de fr pt it nl ca pl cs sv da nb nn fi tr ru uk el hu ro bg hr sk sl sr sr_Latn bs et "
    "lv lt eu gl is ga cy sq mk id ms vi th he ar fa hi bn ur kk ka hy az af sw fil"
)
_TIME = re.compile(r"(?<!\d)(\d{1,2})[:h](\d\d)(?::(\d\d)(?:\.\d+)?)?")
_DOTTED_TIME = re.compile(r"(?<=\s)(\d{1,2})\.(\d\d)(?:\.(\d\d))?(?![\d.])")  # Finnish, Danish
_UTC_OFFSET = re.compile(r"(?:gmt|utc|(?<=\d\d:\d\d) ?)[+-]\d\d?(?::?\d\d)?$")
_AM = re.compile(r"(?<![^\W\d])(?:a\.? ?m|π\.?μ|ص|sa)\b|上午|午前|오전")
_PM = re.compile(r"(?<![^\W\d])(?:p\.? ?m|μ\.?μ|م|ch)\b|下午|午後|오후")
_SERIAL = re.compile(r"[3-5]\d{4}(?:[.,]\d+)?")  # a spreadsheet's days since _SERIAL_EPOCH
_SERIAL_EPOCH = datetime(1899, 12, 30)
_TIMESTAMP_SHAPE = re.compile(r"\d{1,4}([-/.]) ?\d\d?\1 ?\d{1,4}|\d{4}.*\d[:.h]\d\d")
_MAX_TEXT_LENGTH = 80
_PROBE_COUNT = 20  # cells on which another language is tried before the whole file


def is_timestamp_column(rows: Sequence[GridRow], column: int) -> bool:
    """Return whether most of the first `rows` have text that resembles a date in `column`."""
    cells = [row.get_cell(column)[:_MAX_TEXT_LENGTH] for row in rows[:SAMPLE_ROWS]]
    return 2 * sum(bool(_TIMESTAMP_SHAPE.search(cell)) for cell in cells) > len(cells)


def parse_timestamps(cells: Iterable[str]) -> dict[str, str]:
    """Map each of a file's date `cells` to ISO form, omitting the cells that hold no date.

    All cells are read in one language and one order of day and month. If both orders are valid,
    the one with the shorter time span is used, since the attempts at a quiz are close together.
    """
    texts = [c for c in dict.fromkeys(cells) if len(c) <= _MAX_TEXT_LENGTH and re.search(r"\d", c)]
    best: dict[str, datetime] = {}
    for language in _LANGUAGES.split():
        unparsed = [text for text in texts if text not in best][:_PROBE_COUNT]
        if not any(_parse_texts(unparsed, language, order) for order in (False, True)):
            continue
        candidates = (_parse_texts(texts, language, day_first) for day_first in (False, True))
        best = max(best, *candidates, key=_rank_timestamps)
        if len(best) == len(texts):
            break
    return {text: timestamp.isoformat() for text, timestamp in best.items()}


def _rank_timestamps(parsed: Mapping[str, datetime]) -> tuple[int, timedelta]:
    timestamps = parsed.values()
    return len(parsed), min(timestamps) - max(timestamps) if parsed else timedelta()


def _parse_texts(texts: Iterable[str], language: str, day_first: bool) -> dict[str, datetime]:
    timestamps = {}
    for text in texts:
        with suppress(ValueError, OverflowError):
            timestamps[text] = _parse_timestamp(text.casefold(), language, day_first)
    return timestamps


def _parse_timestamp(text: str, language: str, day_first: bool) -> datetime:
    """Parse `text`, or raise ValueError. The time zone is ignored, since a file has only one."""
    if _SERIAL.fullmatch(text):
        return _SERIAL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    text = _UTC_OFFSET.sub("", " ".join(text.split()))
    hour = minute = second = 0
    if time := _TIME.search(text) or _DOTTED_TIME.search(text):
        hour, minute, second = (int(group or 0) for group in time.groups())
        if (is_pm := bool(_PM.search(text))) or _AM.search(text):
            hour = hour % 12 + 12 * is_pm
        text = f"{text[: time.start()]} {text[time.end() :]}"
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        month = str(_find_month(text, language))
    elif len(numbers) == 3 and len(numbers[0]) == 4:
        year, month, day = numbers
    elif day_first or re.search(r"\d\. ?\d", text):
        day, month, year = numbers
    else:
        month, day, year = numbers
    full_year = int(year) + (2000 if len(year) <= 2 else 0)
    return datetime(full_year, int(month), int(day), hour, minute, second)


def _find_month(text: str, language: str) -> int:
    months, pattern = _load_months(language)
    # The longest name is the month: in Spanish, `mar` is also short for Tuesday.
    return months[max(pattern.findall(text), key=len)]


@cache
def _load_months(language: str) -> tuple[dict[str, int], re.Pattern[str]]:
    """Return the number of each month name in `language`, and a pattern that finds the names."""
    months = {
        re.sub("^(?:de |d’)", "", name.casefold().rstrip(".")): month
        for context in Locale.parse(language).months.values()
        for width in ("wide", "abbreviated")
        for month, name in context[width].items()
    }
    names = "|".join(map(re.escape, sorted(months, key=len, reverse=True)))
    return months, re.compile(rf"(?<![^\W\d])(?:{names})(?![^\W\d])")
