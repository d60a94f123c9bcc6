"""Convert a table file to a Dataset, with a note on every decision about its rows and columns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

from msgspec.structs import replace

from quizgen.errors import ArgumentError, suggest_name
from quizgen.maths.dataset import Dataset, NumericColumn
from quizgen.model.blocks import Text
from quizgen.readers import numerals, table_columns
from quizgen.readers.grid import Grid, GridRow, check_cell_count, find_name, normalize_column_name
from quizgen.readers.limits import TABLE_LIMITS
from quizgen.readers.numerals import DecimalMark, parse_numeric_column
from quizgen.readers.sources import InputFile
from quizgen.readers.table_columns import ColumnBuilder, RawColumn
from quizgen.readers.table_layout import TableLayout, parse_layout
from quizgen.text.catalog import MessageCatalog, join_truncated

_TARGET_NAMES = ("class", "target", "label", "outcome", "decision", "diagnosis", "survived")
_REMARK_NAMES = ("notes", "comment", "comments", "remark", "remarks")
_FREQUENCY_NAMES = ("count", "counts", "freq", "frequency", "numberofinstances", "numberofcases")


class LoadedTable(NamedTuple):
    """Rows are numbered from 1 under the header, and keep their numbers if others are omitted."""

    dataset: Dataset
    notes: Sequence[Text]
    identifiers: tuple[str, ...]  # the columns omitted because they only identify the rows

    def find_attribute(self, name: str) -> int:
        """Return the index of the attribute `name`, ignoring case and spacing."""
        if (index := find_name(name, self.dataset.names)) is not None:
            return index
        key = normalize_column_name(name)
        if key in map(normalize_column_name, self.identifiers):
            message = f"'{name}' is left out, because it looks like an ID. See `keep=...`."
        elif key == normalize_column_name(self.dataset.target.name):
            message = f"'{name}' is the target, not an attribute. See `target=...`."
        else:
            message = f"There is no attribute '{name}'. {suggest_name(name, self.dataset.names)}"
        raise ArgumentError(message, code="unknown-column")


def parse_table(
    file: InputFile,
    target: str | None = None,
    ignore: str | Iterable[str] = (),
    header: bool | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    catalog: MessageCatalog | None = None,
    **options: Any,
) -> LoadedTable:
    """Apply `parse_layout` and then `build_table` to `file`. `options` are for `build_table`."""
    catalog = catalog or MessageCatalog()
    layout = parse_layout(file, header, encoding=encoding, sheet=sheet, catalog=catalog)
    return build_table(layout, catalog, target, ignore, **options)


def build_table(
    layout: TableLayout,
    catalog: MessageCatalog,
    target: str | None = None,
    ignore: str | Iterable[str] = (),
    *,
    categorical: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    frequency: str | None = None,
    regression: bool | None = None,
) -> LoadedTable:
    """Convert the cells of `layout` to a dataset. Columns are given by name or by number.

    `target` is by default the last column. `categorical` columns are not parsed as numbers, and
    those in `keep` are used even if they look like an ID. The column `frequency` holds the number
    of cases that each row stands for. If `regression` is None, the target's values decide it.
    """
    grid, names, metadata = layout.grid, layout.names, layout.metadata
    first_cells = (cell for row in grid.rows[:50] for cell in row.cells)
    mark = numerals.detect_decimal_mark(first_cells, "," if grid.delimiter == ";" else ".")
    requested_text = layout.find_columns(categorical)
    text_columns = requested_text | metadata.categorical | (grid.nominal_columns or set())
    ignored, forced = layout.find_columns(ignore), layout.find_columns(keep) | requested_text
    weights = {layout.find_column(frequency)} if frequency else metadata.weights - ignored - forced
    frequency_index = min(weights, default=None)
    if not target and len(declared := metadata.targets - ignored - {frequency_index}) == 1:
        target = names[min(declared)]
    requested_target = layout.find_column(target) if target else None
    excluded = metadata.excluded - forced - ignored - {frequency_index, requested_target}
    used = sorted(set(range(len(names))) - ignored - excluded - {frequency_index})

    columns = _split_columns(layout, grid.rows, text_columns, mark)
    target_index, id_indexes = _find_roles(layout, columns, requested_target, used, forced)
    kept = [index for index in used if index not in id_indexes]
    is_labelled = columns[target_index].flag_labelled_rows()
    if not (rows := list(compress(grid.rows, is_labelled))):
        cause = f"the target '{names[target_index]}' is blank in every row."
        raise grid.create_error("invalid-target", f"{cause} Name the class column in `target=...`.")
    builder = ColumnBuilder(grid._replace(rows=rows), is_labelled, catalog)
    notes = builder.notes
    kept_names = [names[index] for index in kept]
    notes += _build_role_notes(kept_names, names[target_index], bool(target), catalog)
    notes += list_source_notes(grid, catalog)
    builder.add_list_note("skipped", layout.skipped_lines)
    builder.add_list_note("short", layout.short_lines)
    notes += _build_date_notes(layout, kept, catalog)
    if unlabelled := [number for number, flag in enumerate(is_labelled, 1) if not flag]:
        description = table_columns.describe_rows(unlabelled, catalog)
        notes.append(catalog.count("datafile.unlabelled", len(unlabelled), rows=description))
        columns = _split_columns(layout, rows, text_columns, mark)
    for key, indexes in (("ignored", ignored), ("excluded", excluded), ("identifier", id_indexes)):
        builder.add_list_note(key, [names[index] for index in sorted(indexes)])
    for index in used:
        is_named_id = index in id_indexes and table_columns.is_identifier_heading(names[index])
        if index not in text_columns and not is_named_id:
            builder.check_stray_text(columns[index], mark)

    target_column = builder.build_target(columns[target_index], regression)
    attributes = tuple(builder.build_attribute(columns[i]) for i in kept if i != target_index)
    builder.add_list_note("numeric", [a.name for a in attributes if isinstance(a, NumericColumn)])
    dataset = Dataset(attributes, target_column, builder.row_numbers if unlabelled else ())
    if frequency_index is not None:
        dataset = _repeat_rows(dataset, layout, frequency_index, mark)
        name, row_count = names[frequency_index], len(dataset.rows)
        notes.append(catalog("datafile.frequency.used", name=name, n=row_count))
    return LoadedTable(dataset, notes, tuple(names[index] for index in id_indexes))


def _split_columns(
    layout: TableLayout, rows: Iterable[GridRow], text_columns: set[int], mark: DecimalMark
) -> list[RawColumn]:
    columns = []
    for index, cells in enumerate(zip(*(row.cells for row in rows), strict=True)):
        parsed = None if index in text_columns else parse_numeric_column(dict.fromkeys(cells), mark)
        is_declared = index in (layout.grid.nominal_columns or ())
        columns.append(RawColumn(layout.names[index], cells, parsed, is_declared))
    return columns


def _find_roles(
    layout: TableLayout,
    columns: Sequence[RawColumn],
    target: int | None,
    used: list[int],
    forced: set[int],
) -> tuple[int, list[int]]:
    """Return the indexes of the target and of the ID columns, among the `used` columns.

    The target is detected if `target` is None. No column in `forced` is an ID.
    """
    names = layout.names
    if target is not None and target not in used:
        message = f"the target '{names[target]}' cannot also be ignored, or count the cases."
        raise layout.grid.create_error("invalid-target", message)
    if len(used) < 2:
        message = "needs a target and an attribute that are not ignored."
        raise layout.grid.create_error("too-few-columns", message)
    ids = [
        index
        for index in used
        if index not in forced
        if columns[index].is_identifier(index not in layout.unnamed_columns, is_first=index == 0)
    ]
    named_ids = {index for index in ids if table_columns.is_identifier_heading(names[index])}
    if target is None:
        remarks = {i for i in used if i > 1 and normalize_column_name(names[i]) in _REMARK_NAMES}
        target = max(set(used) - named_ids - remarks or used)
    ids = [index for index in ids if index != target]
    if len(ids) == len(used) - 1:  # hours 1, 2, 3 are not an ID if no other attribute remains
        ids = [index for index in ids if not columns[index].parsed or index in named_ids]
    return target, ids


def _repeat_rows(dataset: Dataset, layout: TableLayout, column: int, mark: DecimalMark) -> Dataset:
    """Return `dataset` with each row repeated as often as its cell in `column` says, renumbered."""
    grid, counts = layout.grid, []
    for row in (grid.rows[number - 1] for number in dataset.display_numbers):
        count = numerals.parse_cell_number(cell := row.cells[column], mark)
        if count is None or count < 0 or not count.is_integer():
            message = f"'{cell[:40]}' in {layout.names[column]} is not a number of cases."
            raise grid.create_error("invalid-frequency", message, row)
        counts.append(int(count))
    if not 0 < sum(counts) <= TABLE_LIMITS.row_count:
        message = f"the cases must add up to between 1 and {TABLE_LIMITS.row_count:,}."
        raise grid.create_error("invalid-frequency", message)
    check_cell_count(grid.name, sum(counts) * len(dataset.attributes))
    indexes = [index for index, count in enumerate(counts) for _ in range(count)]
    return replace(dataset.select_rows(indexes), row_numbers=())


def list_source_notes(grid: Grid, catalog: MessageCatalog) -> list[Text]:
    """Return the notes on the encoding or the sheet that `grid` was read from."""
    if not grid.other_sheets:
        return list(grid.notes)
    others = join_truncated(grid.other_sheets, catalog)
    return [catalog("datafile.sheet", name=grid.sheet, others=others)]


def _build_role_notes(
    names: Sequence[str], target: str, is_target_named: bool, catalog: MessageCatalog
) -> Iterator[Text]:
    """Yield a note on the target, and one on each of `names` that suggests another role."""
    reason = "named" if is_target_named else "last" if target == names[-1] else "likeliest"
    yield catalog(f"datafile.target.{reason}", name=target)
    is_uncertain = not is_target_named and normalize_column_name(target) not in _TARGET_NAMES
    for name in names:
        key = normalize_column_name(name)
        if is_uncertain and key in _TARGET_NAMES:
            yield catalog("datafile.target.other", name=name)
        elif key in _FREQUENCY_NAMES and not (is_target_named and name == target):
            yield catalog("datafile.frequency.unused", name=name)
        elif key in _REMARK_NAMES and name != target:
            yield catalog("datafile.remarks", name=name)


def _build_date_notes(
    layout: TableLayout, used: Iterable[int], catalog: MessageCatalog
) -> Iterator[Text]:
    rows = layout.grid.rows
    for index in sorted({index for row in rows for index in row.date_columns}.intersection(used)):
        numbers = [number for number, row in enumerate(rows, 1) if index in row.date_columns]
        description = table_columns.describe_rows(numbers, catalog)
        yield catalog("datafile.dates", name=layout.names[index], rows=description)
