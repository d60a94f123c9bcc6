"""Parse delimited text, aligned text, and Markdown and LaTeX tables, with a line for each row.

No conversion adds or removes a line, so that messages give the file's line numbers.
"""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from quizgen.errors import InputFileError, Location
from quizgen.readers.grid import SAMPLE_ROWS, Grid, GridRow, check_cell_count, find_mode

_LATEX_TABLE = re.compile(r"\\begin\{(tabular|longtable|array)\}[^\n]*(.*?)\\end\{\1\}", re.DOTALL)
_LATEX_MARKUP = re.compile(
    r"(?<!\\)%.*|\\\\(\[[^\]\n]{0,20}\])?|\\(hline|toprule|midrule|bottomrule|endhead)\b"
    r"|\\(text[a-z]{0,2}|math[a-z]{2}|emph)(?=\{)|\\bf(series)?\b|(?<!\\)[{}$]"
)
_LATEX_INEQUALITY = re.compile(r"\\([lg]e)q?(?![a-z]) ?")
_COLUMN_GAP = re.compile(" {2,}")
_RULE = re.compile("[-= ]{5,}")
# In a tie the earlier wins: commas inside cells are common, and tabs inside cells are not.
_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\x1f"  # a delimiter that no text holds
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n"])"?[ \t,;]*(?=[\r\n])')
_PADDING = re.compile("(?<=[;,|]) | (?=[;,|])")  # a space beside another delimiter
_QUOTED_FIELD = re.compile(r"""(?<![^\s;,|])"(?:[^"]++|"")*+(?:"(?![^\s;,|])|\Z)""")
_SAMPLE_CHARACTERS = 1_000_000
_SENTINEL = "\0"  # a line put after the text: a record of its own, unless a quotation mark is open


def parse_delimited(text: str, name: str, *, allow_spaces: bool = False) -> Grid:
    """Return the grid in `text`. With `allow_spaces`, white space may be the delimiter."""
    if hint := _EXCEL_HINT.match(text):
        delimiter, text = hint[1], text[hint.end() :]
    elif latex := _convert_latex(text):
        delimiter, text = "\t", latex
    elif allow_spaces and (sample := _sample_lines(text)) and _is_aligned(sample):
        delimiter, text = "\t", _convert_aligned(text)
    else:
        delimiter = _detect_delimiter(text, allow_spaces)
    rows = list(_parse_rows(text, delimiter, name))
    rows = _remove_markdown_frame(rows) if delimiter == "|" else _remove_rules(rows)
    if not rows:
        raise InputFileError("is empty.", code="empty-file", location=name)
    return Grid(name, rows, delimiter.replace(_ONE_COLUMN, ""))


def _parse_rows(text: str, delimiter: str, name: str) -> Iterator[GridRow]:
    lines = list(io.StringIO(text, newline=None))
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    reader = csv.reader([*lines, _SENTINEL], delimiter=delimiter, skipinitialspace=True)
    line, cell_count = 1, 0
    try:
        for record in reader:
            if record == [_SENTINEL]:
                return
            if record and record[-1].endswith(_SENTINEL):
                raise csv.Error
            if any(row := tuple(map(str.strip, record))):
                check_cell_count(name, cell_count := cell_count + len(row))
                yield GridRow(line, row)
            line = reader.line_num + 1
    except csv.Error:
        limit = f"{csv.field_size_limit():,} characters"
        message = f"a quotation mark is never closed, or a cell is longer than {limit}."
        raise InputFileError(message, code="invalid-csv", location=Location(name, line)) from None


def _sample_lines(text: str) -> list[str]:
    """Return the first non-blank lines of `text`, without surrounding spaces."""
    lines = (match[0].strip(" ") for match in re.finditer("[^\r\n]+", text))
    return list(islice(filter(None, lines), SAMPLE_ROWS))


def _score_delimiter(lines: list[str], delimiter: str) -> float:
    """Return the share of records that `delimiter` splits into the usual number of fields.

    Unlike csv.Sniffer, this tolerates titles and short rows.
    """
    try:
        widths = list(map(len, csv.reader(lines, delimiter=delimiter, skipinitialspace=True)))
    except csv.Error:
        return 0
    split_widths = [width for width in widths if width > 1]
    if not split_widths or (2 * len(split_widths) < len(widths) and widths[0] == 1):
        return 0
    return split_widths.count(find_mode(split_widths)) / len(widths)


def _is_aligned(sample: list[str]) -> bool:
    """Return whether runs of spaces split the rows more evenly than single spaces do."""
    if "  " not in sample[0] or set(sample[0]) & set(_DELIMITERS):
        return False
    score = _score_delimiter(_sample_lines(_convert_aligned("\n".join(sample))), "\t")
    has_rule = not sample[min(1, len(sample) - 1)].strip("-= ")
    return score == 1 and (has_rule or _score_delimiter(sample, " ") < 1)


def _detect_delimiter(text: str, allow_spaces: bool) -> str:
    """Return the delimiter that splits the records most evenly."""
    # Quoted fields are masked first: under a wrong delimiter, their lines would count as records.
    lines = _sample_lines(_QUOTED_FIELD.sub("q", text[:_SAMPLE_CHARACTERS]))
    sample = [line for line in lines if not GridRow(0, (line,)).is_rule()]
    scores = {delimiter: _score_delimiter(sample, delimiter) for delimiter in _DELIMITERS}
    if allow_spaces and sample and not (any(scores.values()) and set(sample[0]) & set(";,|")):
        spaced = [_PADDING.sub("", " ".join(line.split())) for line in sample]
        score = _score_delimiter(spaced, " ")
        scores[" "] = score if score == 1 or not scores["\t"] else 0  # a tab is a space too
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else _ONE_COLUMN


def _convert_latex_row(line: str) -> str:
    line = _LATEX_MARKUP.sub("", line)
    line = _LATEX_INEQUALITY.sub(lambda match: "≤" if match[1] == "le" else "≥", line)
    cells = re.split(r"(?<!\\)&", line.replace("\t", " "))
    return re.sub(r"\\([&%$#_{}])", r"\1", "\t".join(cells))


def _convert_latex(text: str) -> str | None:
    """Return the first table of a LaTeX file, as tab-separated text."""
    start = re.search(r"\\begin\{(tabular|longtable|array)\}", text)
    if not (table := start and _LATEX_TABLE.match(text, start.start())):
        return None
    blank_lines = "\n" * text.count("\n", 0, table.start())
    return blank_lines + "\n".join(map(_convert_latex_row, table[2].splitlines()))


def _convert_aligned(text: str) -> str:
    """Return `text` with a tab for each run of two or more spaces."""
    lines = (line.strip() for line in text.splitlines())
    return "\n".join("" if _RULE.fullmatch(line) else _COLUMN_GAP.sub("\t", line) for line in lines)


def _remove_rules(rows: list[GridRow]) -> list[GridRow]:
    return [row for row in rows if not row.is_rule()]


def _remove_markdown_frame(rows: list[GridRow]) -> list[GridRow]:
    """Remove the alignment row under a Markdown table's header, and the bars at its edges."""
    header_index = next((index for index, row in enumerate(rows) if len(row.cells) > 1), 0)
    for row in rows[header_index + 1 : header_index + 2]:
        if not "".join(row.cells).strip("-:"):
            rows = [other for other in rows if other is not row]
    rows = _remove_rules(rows)
    if any(row.cells[0] for row in rows if len(row.cells) > 1):
        return rows
    return [
        row._replace(cells=row.cells[1 : None if row.cells[-1] else -1] or row.cells)
        for row in rows
    ]
