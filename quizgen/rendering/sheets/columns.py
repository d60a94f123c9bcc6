"""Fit a table to a printed page: wrap its columns, then split it into panels, then shrink it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quizgen.model.blocks import Table, estimate_text_width
from quizgen.text.printer import render_plain

_PAGE_WIDTH = 42  # ems of table text
_SAFE_WIDTH = 38  # ems, which fit even an indented line
_MAX_PANEL_WIDTH = 60  # ems; a wider table would be too small to read once shrunk
COLUMN_PADDING = 1.2  # ems between columns
_MIN_WRAPPED_WIDTH = 9  # ems; wrapping a column narrower than this makes it hard to read
_BOLD_FACTOR = 1.14  # the width of bold text over that of regular text
_LINES_PER_PAGE = 44  # of table text


class TablePanel(NamedTuple):
    """A part of a table that fits one page, with a copy of the header."""

    table: Table
    widths: Sequence[float]  # in ems, generously estimated
    wrapped: Sequence[bool]  # which columns are narrower than their text
    right_aligned: Sequence[bool]
    may_overflow: bool  # whether it may be wider than the line


def split_into_panels(table: Table) -> Iterator[TablePanel]:
    rows = [row for row in (table.header, *table.rows, table.footer) if row]
    columns = [[render_plain(cell) for cell in column] for column in zip(*rows, strict=True)]
    full_widths = [
        max(_BOLD_FACTOR * _measure_max_width(column[:1]), _measure_max_width(column[1:]))
        for column in columns
    ]
    numeric, total = table.numeric_columns, sum(full_widths) + COLUMN_PADDING * len(columns)
    if total <= _PAGE_WIDTH and len(rows) <= _LINES_PER_PAGE:
        yield TablePanel(table, full_widths, [False] * len(columns), numeric, total > _SAFE_WIDTH)
        return
    min_widths = list(map(_compute_min_width, columns, full_widths, strict=True))
    for group in _group_columns(min_widths, table.row_headers):
        group_widths = _select_columns(full_widths, group)
        widths = _allocate_widths(_select_columns(min_widths, group), group_widths)
        line_counts = [
            full / (width or 1) for full, width in zip(group_widths, widths, strict=True)
        ]
        wrapped = [line_count > 1 for line_count in line_counts]
        step = max(1, int(_LINES_PER_PAGE / 1.5 / max(1, *line_counts)))
        for start in range(0, max(1, len(table.rows)), step):
            body = [_select_columns(row, group) for row in table.rows[start : start + step]]
            footer = _select_columns(table.footer, group) if start + step >= len(table.rows) else []
            panel = Table(_select_columns(table.header, group), body, table.row_headers, footer)
            yield TablePanel(panel, widths, wrapped, _select_columns(numeric, group), True)


def _select_columns[Cell](row: Sequence[Cell], indexes: list[int]) -> list[Cell]:
    return [row[index] for index in indexes] if row else []


def _compute_min_width(column: list[str], full_width: float) -> float:
    word_width = _BOLD_FACTOR * _measure_max_width(" ".join(column).split())
    return min(full_width, max(word_width, min(_measure_max_width(column[1:]), _MIN_WRAPPED_WIDTH)))


def _measure_max_width(texts: list[str]) -> float:
    return max([estimate_text_width(text, 1) for text in texts], default=0)


def _group_columns(min_widths: list[float], repeat_first: bool) -> list[list[int]]:
    """Return the column indexes of each panel. With `repeat_first`, each begins with column 0."""
    groups = [[0]]
    for index in range(1, len(min_widths)):
        width = sum(min_widths[each] + COLUMN_PADDING for each in [*groups[-1], index])
        if len(groups[-1]) > 1 and width > _MAX_PANEL_WIDTH:
            groups.append([0] if repeat_first else [])
        groups[-1].append(index)
    return groups


def _allocate_widths(lows: list[float], highs: list[float]) -> list[float]:
    """Return a width between each low and high, sharing the page's spare width in proportion."""
    spare, demand = _PAGE_WIDTH - COLUMN_PADDING * len(lows) - sum(lows), sum(highs) - sum(lows)
    ratio = max(0, spare) / demand if demand else 1
    return [min(high, low + ratio * (high - low)) for low, high in zip(lows, highs, strict=True)]
