"""Classify a table's columns of text, and convert them to categories or numbers."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress, count, pairwise
from typing import NamedTuple

from quizgen.maths.dataset import CategoricalColumn, Column, NumericColumn
from quizgen.model.blocks import Inline, Text
from quizgen.readers import numerals
from quizgen.readers.grid import Grid, normalize_keyword
from quizgen.text.catalog import MessageCatalog, join_truncated

MAX_CLASSES = 100
_MAX_CLASS_CODE = 10  # bounds both the size and the number of integers that are class codes
_POSITIVE_CLASSES = ("yes", "y", "true", "t", "+", "p", "positive", "sí", "si", "sim", "ja", "oui")

_ID_HEADING = re.compile(r"(?i:(^|[\W_])(id|uuid|rid|tid)$|^id[\W_])|[a-z](ID|Id)$")
_LABEL_HEADING = re.compile(
    r"|n|no|nr|num|number|sno|slno|srno|serial(no|number)?|roll(no|number)?|index|idx"
    r"|unnamed0|row(no|num|number|names?)?|(case|record|sample|example|instance|item|day"
    r"|obs|observation|patient|student|customer|person)(no|number)?|name"
)
_VARIABLE_HEADING = re.compile(r"[a-z][0-9]*")
_SERIAL = re.compile(r"(\D*)([0-9]{1,18})(?:[.,]0{0,2})?")
_FIRST_SERIAL = re.compile(r"0*1?(?:[.,]0*)?")
_MIN_ID_ROWS = 6  # in fewer rows, an ordinary attribute may have no value twice

_MAX_CODE_LENGTH = 2
_MIN_CODE_COUNT = 3
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")
# Abbreviations of ordinary words, in which letter case never carries meaning.
_ABBREVIATIONS = (
    {"y", "n", "s", "j", "o", "no", "si", "sí", "ja", "ok", "ko", "na"},
    {"t", "f", "v", "w"},
    {"m", "f", "w", "h", "d", "x"},
    {"h", "m", "l", "s", "hi", "lo", "xs", "xl"},
    {"p", "n", "f"},
)


class RawColumn(NamedTuple):
    """A column's cells. `is_declared` says that the file lists its values, so they are exact."""

    name: str
    cells: Sequence[str]
    parsed: numerals.ParsedColumn | None  # None unless the column is numeric
    is_declared: bool

    def flag_labelled_rows(self) -> list[bool]:
        """Return whether each row has a class. NA is one only among codes like it, such as EU."""
        if self.is_declared:
            return [cell not in ("", "?") for cell in self.cells]
        if self.parsed:
            return [not numerals.is_missing_number(cell) for cell in self.cells]
        values = {cell for cell in set(self.cells) if cell.lower() not in numerals.BLANK_CELLS}
        if not all(len(value) == 2 and value.isupper() for value in values):
            values.discard("NA")
        return [cell in values for cell in self.cells]

    def is_identifier(self, has_heading: bool, *, is_first: bool) -> bool:
        """Return whether the column only identifies the rows. `is_first` if it is leftmost."""
        heading, cells = self.name if has_heading else "", list(filter(None, self.cells))
        row_count, distinct_count = len(cells), len(set(cells))
        if row_count < 3 or distinct_count < 0.9 * row_count:
            return False
        if _ID_HEADING.search(heading):
            return True
        if is_identifier_heading(heading):
            return not self.parsed or (
                distinct_count == row_count
                and all(map(_SERIAL.fullmatch, cells))
                and (is_first or min(_find_steps(cells)) > 0)
            )
        is_counter = is_first and _find_steps(cells) == {1}
        if not self.parsed:
            return is_counter or row_count >= _MIN_ID_ROWS
        is_variable = _VARIABLE_HEADING.fullmatch(normalize_keyword(heading))
        has_id_start = not heading or bool(_FIRST_SERIAL.fullmatch(cells[0]))
        return is_counter and has_id_start and not is_variable


def is_identifier_heading(name: str) -> bool:
    keyword = normalize_keyword(name)
    return bool(name and (_ID_HEADING.search(name) or _LABEL_HEADING.fullmatch(keyword)))


def _find_steps(cells: Sequence[str]) -> set[int]:
    """Return the differences of consecutive serials, such as D1 and D2. Other pairs give 0."""
    pairs = pairwise(map(_SERIAL.fullmatch, cells))
    return {int(b[2]) - int(a[2]) if a and b and a[1] == b[1] else 0 for a, b in pairs}


def describe_rows(row_numbers: Sequence[int], catalog: MessageCatalog) -> Text:
    listed = join_truncated(row_numbers, catalog)
    return catalog.count("datafile.rows", len(row_numbers), list=listed)


class ColumnBuilder:
    """Builds a dataset's columns, and collects `notes` on how their cells were interpreted.

    `grid` has only the rows that are used, and `is_used` flags those among all the table's rows.
    """

    def __init__(self, grid: Grid, is_used: Sequence[bool], catalog: MessageCatalog) -> None:
        self.grid, self.catalog = grid, catalog
        self.row_numbers = tuple(compress(count(1), is_used))
        self.notes: list[Text] = []

    def add_note(self, key: str, /, **values: Inline) -> None:
        self.notes.append(self.catalog(f"datafile.{key}", **values))

    def add_list_note(self, key: str, items: Sequence[str | int]) -> None:
        if items:
            listed = join_truncated(items, self.catalog)
            self.notes.append(self.catalog.count(f"datafile.{key}", len(items), list=listed))

    def check_stray_text(self, column: RawColumn, mark: numerals.DecimalMark) -> None:
        """Raise InputFileError if `column` is numeric but for a few cells."""
        if column.parsed or (index := numerals.find_stray_text(column.cells, mark)) is None:
            return
        message = (
            f"'{column.cells[index][:40]}' in the column '{column.name}' is not a number like the "
            "others. Correct it, or leave it blank if it is unknown. If the column holds "
            "categories, name it in `categorical=...`; to leave it out, name it in `ignore=...`."
        )
        raise self.grid.create_error("invalid-number", message, self.grid.rows[index])

    def build_attribute(self, column: RawColumn) -> Column:
        if column.parsed:
            return self._build_numeric(column, column.parsed)
        return self._build_categorical(column)

    def build_target(self, column: RawColumn, regression: bool | None) -> Column:
        """Return the target. If `regression` is None, it is numeric unless it holds class codes."""
        name, cells, parsed, _ = column
        if parsed:
            values = [parsed.values[cell] for cell in cells]
            if _is_measurement(values) if regression is None else regression:
                self.add_note("regression", name=name)
                return self._build_numeric(column, parsed)
            spellings = dict(zip(reversed(values), reversed(cells), strict=True))  # 1.0 is 1
            column = column._replace(cells=[spellings[value] for value in values])
            if len(spellings) > 2:
                self.add_note("coded", name=name)
        elif regression:
            message = f"the target '{name}' is not numeric, so it has no variance."
            raise self.grid.create_error("invalid-target", message)
        target = self._build_categorical(column)
        if len(classes := target.values) > MAX_CLASSES:
            examples = (f", such as '{c[:40]}'" for c in classes if not numerals.is_number(c))
            raise self.grid.create_error(
                "invalid-target",
                f"the target '{name}' has {len(classes):,} different values{next(examples, '')}, "
                f"and the limit is {MAX_CLASSES} classes. Name the class column in `target=...`.",
            )
        # Textbooks count yes before no, whichever the first row has.
        positive = tuple(value for value in classes if value.casefold() in _POSITIVE_CLASSES)
        return CategoricalColumn(name, target.cells, positive) if len(classes) == 2 else target

    def _build_numeric(self, column: RawColumn, parsed: numerals.ParsedColumn) -> NumericColumn:
        name, values = column.name, tuple(map(parsed.values.get, column.cells))
        if parsed.unit:
            self.add_note("unit", name=name, unit=parsed.unit)
        if text := parsed.ambiguous_cell:
            self.add_note("doubtful", name=name, text=text, value=f"{parsed.values[text]:.15g}")
        if blank_count := values.count(None):
            rows = self._describe_matching_rows(values, None)
            self.add_note("blank-number", name=name, rows=rows, n=len(values) - blank_count)
        return NumericColumn(name, values)

    def _build_categorical(self, column: RawColumn) -> CategoricalColumn:
        name, counts, catalog = column.name, Counter(column.cells), self.catalog
        spellings = {cell: cell for cell in counts} if column.is_declared else map_spellings(counts)
        case_counts = Counter(value.casefold() for value in set(spellings.values()))
        case_sensitive = [cell for cell in counts if case_counts[cell.casefold()] > 1]
        if case_sensitive and not column.is_declared:
            self.add_note("cased", name=name, list=join_truncated(case_sensitive, catalog))
        if merged := [cell for cell in counts if spellings[cell] != cell]:
            pairs = [catalog("datafile.read-as", typed=c, value=spellings[c]) for c in merged]
            self.add_note("merged", name=name, list=join_truncated(pairs, catalog))
        spellings[""] = "?"
        values = tuple(map(spellings.__getitem__, column.cells))
        if "" in counts or "?" in counts:
            self.add_note("blank-text", name=name, rows=self._describe_matching_rows(values, "?"))
        return CategoricalColumn(name, values)

    def _describe_matching_rows(self, values: Sequence[object], expected: object) -> Text:
        row_numbers = compress(self.row_numbers, (value == expected for value in values))
        return describe_rows(list(row_numbers), self.catalog)


def _is_measurement(values: Sequence[float]) -> bool:
    distinct = set(values)
    are_codes = all(value.is_integer() and abs(value) <= _MAX_CLASS_CODE for value in distinct)
    return len(distinct) > max(2, min(_MAX_CLASS_CODE, len(values) / 2) if are_codes else 0)


def map_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Map each cell in `counts` to the most frequent spelling of its value."""
    normalized = {cell: _normalize_cell(cell) for cell, _ in Counter(counts).most_common()}
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cell, text in normalized.items():
        groups[text.casefold()][text] += counts[cell]
    codes = _find_case_sensitive_groups(groups)
    preferred: dict[str, str] = {}
    return {
        cell: preferred.setdefault(text if text.casefold() in codes else text.casefold(), cell)
        for cell, text in normalized.items()
    }


def _normalize_cell(cell: str) -> str:
    words = " ".join(unicodedata.normalize("NFKC", cell).translate(numerals.MINUS_SIGNS).split())
    return words.removesuffix(".") if words[:-1].isalpha() else words


def _find_case_sensitive_groups(groups: Mapping[str, Counter[str]]) -> set[str]:
    """Return the keys of the `groups` whose spellings are distinct codes, not typos."""
    varied = {key: spellings for key, spellings in groups.items() if len(spellings) > 1}
    genotypes = {key for key in varied if _GENOTYPE.fullmatch(key)}
    if any(not (text.islower() or text.isupper()) for key in genotypes for text in varied[key]):
        return genotypes  # such as Aa beside AA or aa
    codes = {key for key in varied if len(key) <= _MAX_CODE_LENGTH}
    short_keys = {key for key in groups if key.isalpha() and len(key) <= _MAX_CODE_LENGTH}
    if any(short_keys <= words for words in _ABBREVIATIONS):
        return set()
    is_only_value = len(groups.keys() - {"", "?"}) == 1
    for key in codes:
        (_, first_count), (_, second_count) = varied[key].most_common(2)
        if is_only_value or second_count >= max(_MIN_CODE_COUNT, first_count / 3):
            return codes
    return set()
