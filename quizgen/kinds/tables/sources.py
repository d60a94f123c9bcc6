"""An author's table: a file that the bank names, inline rows, or the copy that a set stores."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec
from pydantic import ValidationInfo

from quizgen.errors import InputFileError, QuizgenError, suggest_name
from quizgen.maths.dataset import CategoricalColumn, Column, Dataset, NumericColumn
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain
lazy from quizgen.readers.numerals import find_stray_text, parse_numeric_column
lazy from quizgen.readers.sources import InputFile
lazy from quizgen.readers.table import build_table, list_source_notes
lazy from quizgen.readers.table_columns import map_spellings
lazy from quizgen.readers.table_layout import parse_layout

MAX_SOURCE_ROWS, MAX_SOURCE_COLUMNS = 20_000, 100  # a set stores a copy of the table
_READER_OPTION = re.compile(r"`(categorical|encoding|ignore|sheet|target)=\.\.\.`")


def read_source(value: Any, info: ValidationInfo) -> Dataset:
    """Validate the option `table`. A file is read through `info.context["file"](key, name)`."""
    usage = "Name a file, or list the rows with the column names first."
    if isinstance(value, str):
        if not info.context or "file" not in info.context:
            raise ValueError("A table file can be named only in a bank file.")
        try:
            dataset, notes = _parse_table_file(info.context["file"]("table", value), info.data)
        except QuizgenError as error:
            causes = [replace(d, message=_to_bank_keys(d.message)) for d in error.diagnostics]
            raise type(error)(*causes) from None
        info.context.setdefault("notes", []).extend(map(_to_bank_keys, notes))
    elif isinstance(value, list):
        dataset = _parse_inline_table(value, info.data)
    else:
        try:
            dataset = msgspec.convert(value, Dataset)
        except msgspec.ValidationError:
            raise ValueError(usage) from None
    if not dataset.is_rectangular:
        raise ValueError(usage)
    if len(dataset.rows) > MAX_SOURCE_ROWS or len(dataset.attributes) > MAX_SOURCE_COLUMNS:
        raise ValueError(
            f"A bank's table may have at most {MAX_SOURCE_ROWS:,} rows and "
            f"{MAX_SOURCE_COLUMNS} attributes."
        )
    if len(dataset.classes) < 2:
        raise ValueError(
            f"'{dataset.target.name}' needs two classes or more. Name the class column in `target`."
        )
    if not dataset.is_splittable:
        raise ValueError("No attribute has two different values, so there is nothing to split on.")
    return dataset


def _to_bank_keys(message: str) -> str:
    """Replace the table reader's options in `message` with the bank keys of the same effect."""
    message = re.sub(r"`header=(True|False)`", lambda m: f"`header: {m[1].lower()}`", message)
    return _READER_OPTION.sub(r"`\1`", message)


def _parse_table_file(file: InputFile, options: Mapping[str, Any]) -> tuple[Dataset, list[str]]:
    """Return the table in `file`, and notes on any sheet or encoding that had to be detected."""
    catalog, encoding, sheet = MessageCatalog(), options.get("encoding"), options.get("sheet")
    layout = parse_layout(file, options.get("header"), encoding=encoding, sheet=sheet)
    grid = layout.grid
    # Detection is unreliable on a short file, and the text is printed on every student's paper.
    # So a detected encoding must agree with Windows-1252, the most common code page.
    if not encoding and grid.notes and grid.text != file.content.decode("cp1252", "replace"):
        remedy = f"If it looks right, add `encoding: {grid.encoding}`."
        raise InputFileError(f"{render_plain(grid.notes[0])} {remedy}", code="uncertain-encoding")
    roles = {key: options[key] for key in ("target", "ignore", "categorical") if key in options}
    table = build_table(layout, catalog, regression=False, **roles)
    notes = [] if (sheet if grid.sheet else encoding) else list_source_notes(grid, catalog)
    return table.dataset, list(map(render_plain, notes))


def _parse_inline_table(lines: list[Any], options: Mapping[str, Any]) -> Dataset:
    rows = [line.split(",") if isinstance(line, str) else line for line in lines]
    if len(rows) < 3:
        raise ValueError("Give the column names, and then at least two rows.")
    for index, row in enumerate(rows):
        label = f"Row {index}" if index else "The header"
        if not isinstance(row, list) or not all(isinstance(c, str) and c.strip() for c in row):
            raise ValueError(f"{label} must list one value for each column, with no blanks.")
        if len(row) != len(rows[0]):
            raise ValueError(f"{label} has {len(row)} values, and the header has {len(rows[0])}.")
    names, *body = [[cell.strip() for cell in row] for row in rows]
    if len(set(names)) < len(names):
        raise ValueError("Two columns have the same name. Rename one of them.")
    ignored, categorical = options.get("ignore", ()), options.get("categorical", ())
    target = options.get("target") or next((n for n in reversed(names) if n not in ignored), "")
    for name in (target, *ignored, *categorical):
        if name not in names:
            raise ValueError(f"The table has no column '{name}'. {suggest_name(name, names)}")
    columns = dict(zip(names, zip(*body, strict=True), strict=True))
    attributes = tuple(
        _parse_column(name, cells, is_categorical=name in categorical)
        for name, cells in columns.items()
        if name != target and name not in ignored
    )
    return Dataset(attributes, _parse_column(target, columns[target], is_categorical=True))


def _parse_column(name: str, cells: tuple[str, ...], *, is_categorical: bool) -> Column:
    if not is_categorical and (parsed := parse_numeric_column(dict.fromkeys(cells), ".")):
        return NumericColumn(name, tuple(map(parsed.values.get, cells)))
    if not is_categorical and (index := find_stray_text(cells, ".")) is not None:
        raise ValueError(
            f"Row {index + 1} has '{cells[index][:40]}' in the column '{name}', which is not a "
            "number like the others. Correct it, or name the column in `categorical`."
        )
    spellings = map_spellings(Counter(cells))
    return CategoricalColumn(name, tuple([spellings[cell] for cell in cells]))
