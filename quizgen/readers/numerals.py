"""Parse columns of numbers as people write them: `1,5`, `72,000`, `$40`, `−3`, `12%` and `95K`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

type DecimalMark = Literal[".", ","]

_MAX_MAGNITUDE = 1e100  # squares of anything larger could overflow
BLANK_CELLS = frozenset(["", "?", "n/a", "#n/a", "nan", "null", "<na>"])
FORMULA_ERRORS = frozenset(["#n/a", "#ref!", "#value!", "#name?", "#div/0!", "#num!", "#null!"])
_PLACEHOLDERS = {"na", "none", "missing", "unknown", "-", "--", "–", "—", "."}
_MISSING_NUMBERS = BLANK_CELLS | FORMULA_ERRORS | _PLACEHOLDERS

_PLAIN = {
    mark: re.compile(
        rf"[+-]?(?:[0-9]+(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]{{1,3}})?"
    )
    for mark in ".,"
}
_CURRENCY = r"(?:R\$|[$€£¥₹])"
_FORMATTED = re.compile(
    rf"([+-]?)(?:{_CURRENCY} ?)?(-?[0-9.,][0-9.,'’ eE+-]*?) ?(?:%|{_CURRENCY})?"
)
_GROUPED = {
    mark: re.compile(
        rf"[+-]?(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other}'’ ][0-9]{{2,3}})*[{other}'’ ][0-9]{{3}})"
        rf"(?:[{mark}][0-9]*)?(?<=[0-9{mark}])(?:[eE][+-]?[0-9]{{1,3}})?"
    )
    for mark, other in (".,", ",.")
}
_WITH_UNIT = re.compile(r"""(.{0,40}[0-9]) ?([^\W\d_]{1,7}|°[CF]?|["”″'’′]|km/h|m/s)""")
_MIN_VALUES_WITH_UNIT = 5  # fewer values, such as 3G, 4G and 5G, are likelier to be names
_OPEN_RANGE = re.compile(r"[<>≤≥]=? ?[0-9.,]+|[0-9.,]+ ?(?:\+|(?:or )?more|plus)")
_MAX_CODE_COUNT = 10  # more distinct numbers than this are measurements, not category codes
_SAMPLE_SIZE = 300
_OTHER_MARK: dict[str, DecimalMark] = {".": ",", ",": "."}
MINUS_SIGNS = str.maketrans("−–", "--")


class ParsedColumn(NamedTuple):
    """The number in each distinct cell, and the `unit` that follows every number.

    If the column is also valid with the other decimal mark, `ambiguous_cell` is one that differs.
    """

    values: dict[str, float]
    ambiguous_cell: str = ""
    unit: str = ""


def is_missing_number(cell: str) -> bool:
    """Return whether a cell among numbers stands for a missing one."""
    return cell.lower() in _MISSING_NUMBERS


def _strip_number_format(cell: str, mark: DecimalMark) -> str:
    """Return `cell` without currency, percent sign or grouping, or "" if it is not a number."""
    is_wide = re.search("[０-９\u202f\u2009]", cell)  # full-width digits, and thin spaces
    cell = (unicodedata.normalize("NFKC", cell) if is_wide else cell).translate(MINUS_SIGNS)
    if cell.startswith("(") and cell.endswith(")"):  # the accounting format of a negative number
        cell = "-" + cell[1:-1]
    match = _FORMATTED.fullmatch(cell) if len(cell) < 60 else None
    if not match or not _GROUPED[mark].fullmatch(digits := match[1] + match[2]):
        return ""
    return re.sub(f"[^0-9eE+{mark}-]", "", digits)


def parse_cell_number(cell: str, mark: DecimalMark = ".") -> float | None:
    plain = _PLAIN[mark].fullmatch(cell) or _PLAIN[mark].fullmatch(_strip_number_format(cell, mark))
    if not plain:
        return None
    value = float(plain[0].replace(",", "."))
    return value + 0.0 if abs(value) < _MAX_MAGNITUDE else None  # adding 0 turns -0 into 0


def is_number(cell: str) -> bool:
    return parse_cell_number(cell) is not None or parse_cell_number(cell, ",") is not None


def detect_decimal_mark(cells: Iterable[str], default: DecimalMark) -> DecimalMark:
    """Return the mark of the first cell that can be read in one way only."""
    for cell in cells:
        if "," in cell or "." in cell:
            point, comma = parse_cell_number(cell), parse_cell_number(cell, ",")
            if (point is None) != (comma is None):
                return "." if comma is None else ","
    return default


def _parse_cells(cells: Collection[str], mark: DecimalMark) -> dict[str, float] | None:
    values = {}
    for cell in cells:
        if (value := parse_cell_number(cell, mark)) is not None:
            values[cell] = value
        elif not is_missing_number(cell):
            return None
    return values or None


def _parse_without_unit(cells: Collection[str], mark: DecimalMark) -> ParsedColumn | None:
    other = _OTHER_MARK[mark]
    if (values := _parse_cells(cells, mark)) is None:
        values = _parse_cells(cells, other)
        return None if values is None else ParsedColumn(values)
    # A point that is parsed as a decimal point needs no note.
    example = next((cell for cell in values if "," in cell or (mark == "," and "." in cell)), "")
    return ParsedColumn(values, example if example and _parse_cells(cells, other) else "")


def _parse_with_unit(cells: Collection[str], mark: DecimalMark) -> ParsedColumn | None:
    """Return the numbers in `cells` if they all have the same unit."""
    digits, units = {}, set()
    for cell in (cell for cell in cells if not is_missing_number(cell)):
        if not (match := _WITH_UNIT.fullmatch(cell)):
            return None
        digits[cell] = match[1]
        units.add(match[2].upper() if match[2] == "k" else match[2])
    if len(units) > 1 or len(digits) < _MIN_VALUES_WITH_UNIT:
        return None
    if not (parsed := _parse_without_unit(digits.values(), mark)):
        return None
    values = {cell: parsed.values[text] for cell, text in digits.items()}
    ambiguous = next((cell for cell, text in digits.items() if text == parsed.ambiguous_cell), "")
    return ParsedColumn(values, ambiguous, units.pop())


def parse_numeric_column(cells: Collection[str], mark: DecimalMark) -> ParsedColumn | None:
    """Return the numbers in `cells`, or None if one is other text. `mark` is tried first."""
    return _parse_without_unit(cells, mark) or _parse_with_unit(cells, mark)


def find_stray_text(cells: Sequence[str], mark: DecimalMark) -> int | None:
    """Return the index of the first non-numeric cell in a column that is mostly numbers.

    Return None for a column of categories, which may have numbers, as in `2`, `4`, `more`.
    """
    counts = Counter(cells)
    distinct = [cell for cell in counts if not is_missing_number(cell)]
    sample = distinct[:_SAMPLE_SIZE]
    if 2 * sum(bool(is_number(c) or _WITH_UNIT.fullmatch(c)) for c in sample) < len(sample):
        return None
    suffixes = {cell: match[2] for cell in distinct if (match := _WITH_UNIT.fullmatch(cell))}
    unit = max(tally := Counter(suffixes.values()), key=tally.__getitem__, default="")
    with_unit = [cell for cell, suffix in suffixes.items() if suffix == unit]
    numbers = max(
        [cell for cell in distinct if parse_cell_number(cell, mark) is not None],
        [cell for cell in distinct if parse_cell_number(cell, _OTHER_MARK[mark]) is not None],
        with_unit if len(with_unit) >= _MIN_VALUES_WITH_UNIT else [],
        key=len,
    )
    strays = set(distinct).difference(numbers)
    number_count, stray_count = (sum(counts[cell] for cell in part) for part in (numbers, strays))
    is_mostly_numeric = number_count >= 3 * stray_count or stray_count < 3 <= number_count
    has_categories = len(numbers) <= _MAX_CODE_COUNT and all(
        counts[cell] > 1 or _OPEN_RANGE.fullmatch(cell) for cell in strays
    )
    if strays and (all(map(is_number, strays)) or (is_mostly_numeric and not has_categories)):
        return next(index for index, cell in enumerate(cells) if cell in strays)
    return None
