"""Find the identity columns of a header, and read a row's identifiers from them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from quizgen.model.identity import Identity
from quizgen.readers import roster_vocabulary as vocabulary
from quizgen.readers.grid import normalize_keyword
from quizgen.readers.numerals import FORMULA_ERRORS

ID_FIELDS = ("school_id", "identifier", "platform_id", "username", "email")
NAME_PARTS = ("first_name", "middle_name", "surname_prefix", "last_name", "second_surname")
_MAX_HEADING_LENGTH = 80
_DECIMAL_ID = re.compile(r"^([0-9]+)[.,]0+$")  # an id that was saved as a decimal
_GROUPED_ID = re.compile(r"[0-9]{1,3}(?:[,. '][0-9]{3})+")
_ID_WRAPPER = re.compile(r"""^[#']|^="(.*)"$""")  # Brightspace's prefix; ways to force Excel text
_SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]+)E\+?|E\+)([0-9]{1,2})", re.IGNORECASE)
_EMPTY_VALUES = FORMULA_ERRORS | {"", "-", "--", "\u2013", "\u2014", "?", "n/a", "anonymous"}
_PARENTHESES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# Canvas gives its test student a hash as login, and Blackboard adds a suffix to the teacher's.
_TEST_USERNAME = re.compile(r"[0-9a-f]{40}|.*_previewuser")
_PERSONAL_ID = re.compile(r"[A-Za-z]*[0-9]{4,}[A-Za-z]*|[a-z][a-z0-9._]+")  # not a count or a mean
_UNDECOMPOSED_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "\u0131": "i", "æ": "ae"})
_FIELD_BY_HEADING = {
    normalize_keyword(heading): (field, priority)
    for field, headings in vocabulary.HEADINGS.items()
    for priority, heading in enumerate(headings.split(","))
}
_PREFIXES = ("", *map(normalize_keyword, vocabulary.HEADING_PREFIXES.split(",")))
_SUFFIXES = ("", *map(normalize_keyword, vocabulary.HEADING_SUFFIXES.split(",")))


def normalize_label(label: str) -> str:
    """Return a name or id without differences of case, spacing or Unicode form. Accents remain."""
    return " ".join(unicodedata.normalize("NFKC", label).replace("’", "'").casefold().split())


def split_name(name: str) -> list[str]:
    """Return the words of `name` without case or accents, and `Last, First` as `First Last`."""
    text = normalize_label(name)
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
        text = text.translate(_UNDECOMPOSED_LETTERS)
    last, _, first = text.rpartition(",")
    return re.findall(r"[^\s,.-]+", f"{first} {last}")


def normalize_student_name(name: str, *, keep_order: bool = False) -> str:
    """Return the words of `split_name`, joined by spaces, and sorted unless `keep_order`."""
    return " ".join(split_name(name) if keep_order else sorted(split_name(name)))


def clean_id(value: str) -> str:
    """Return `value` without the prefix or number format that a platform or spreadsheet added."""
    if value.isdigit():
        return value
    if (match := _SCIENTIFIC.fullmatch(value)) and len(match[2] or "") == int(match[3]):
        return match[1] + (match[2] or "")  # no digit was rounded off
    return _DECIMAL_ID.sub(r"\1", _ID_WRAPPER.sub(r"\1", value))


def normalize_student_id(value: str) -> str:
    """Return a key that is equal before and after a spreadsheet converts the id to a number."""
    key = normalize_label(value)
    key = re.sub(r"\D", "", key) if _GROUPED_ID.fullmatch(key) else clean_id(key)
    return key.lstrip("0") or key[:1]


def is_rounded_id(value: str) -> bool:
    """Return whether a spreadsheet has rounded the id to a form such as `2.02301E+11`."""
    return bool(_SCIENTIFIC.fullmatch(value))


def is_non_person(identity: Identity) -> bool:
    """Return whether a row is a summary, such as `Points Possible`, or a test student."""
    if _TEST_USERNAME.fullmatch(identity.username) and not identity.school_id:
        return True
    text = identity.name or identity.label
    keyword = normalize_keyword("".join(split_name(text)))
    if keyword in vocabulary.TEST_STUDENT_NAMES or normalize_keyword(text) == "studenttest":
        return True
    labels = [text, identity.school_id or identity.identifier]
    if not (identity.name and any(_PERSONAL_ID.fullmatch(getattr(identity, f)) for f in ID_FIELDS)):
        labels.append(text.partition(" ")[0])  # `Total enrolled`, but not the student `Razem Ali`
    keywords = map(normalize_keyword, labels)
    return not identity.email and not vocabulary.SUMMARY_LABELS.isdisjoint(keywords)


def is_filler(cells: Sequence[str], header: Sequence[str]) -> bool:
    """Return whether a row repeats the header, or is a rule drawn with punctuation."""
    return cells == header or not "".join(cells).strip("-=_`~*")


def find_column(header: Sequence[str], names: str) -> int | None:
    """Return the index in `header` of the first space-separated keyword of `names` that it has."""
    keywords = [normalize_keyword(cell) for cell in header]
    return next((keywords.index(name) for name in names.split() if name in keywords), None)


def _classify_heading(heading: str) -> tuple[str, int] | None:
    """Return the field of a column and its priority in that field, where lower is better."""
    if len(heading) > _MAX_HEADING_LENGTH:
        return None
    keys = dict.fromkeys(map(normalize_keyword, (heading, _PARENTHESES.sub("", heading))))
    stems = (
        key.removeprefix(prefix).removesuffix(suffix)
        for key in keys
        for prefix in _PREFIXES
        if key.startswith(prefix)
        for suffix in _SUFFIXES
    )
    return next(filter(None, map(_FIELD_BY_HEADING.get, stems)), None)


def _find_columns(header: Sequence[str]) -> dict[str, list[int]]:
    """Return the column indexes of each field of `vocabulary.HEADINGS`, in order of priority."""
    keys = [normalize_keyword(heading[:_MAX_HEADING_LENGTH]) for heading in header]
    is_canvas = keys[:3] == ["student", "id", "section"] or vocabulary.CANVAS_HEADINGS & set(keys)
    is_forms = not vocabulary.START_TIME_HEADINGS.isdisjoint(keys[1:2])
    matches = []
    for index, heading in enumerate(header):
        if is_forms:  # it numbers a question whose title repeats a heading: `Name2`
            heading = heading.rstrip("0123456789")
        if is_canvas and keys[index] == "id":
            matches.append(("platform_id", 0, index))
        elif (match := _classify_heading(heading)) and not (is_forms and index == 0):
            matches.append((*match, index))
    columns = defaultdict(list)
    for field, _, index in sorted(matches):
        columns[field].append(index)
    return dict(columns)


class IdentityColumns:
    """The columns of `header` that identify a person. It is false if there are none.

    `columns` maps each field to its column indexes, of which the first filled cell is read.
    `name_indexes`, whose cells are joined, and `id_index` override the headings.
    """

    def __init__(
        self,
        header: Sequence[str],
        *,
        name_indexes: Sequence[int] = (),
        id_index: int | None = None,
    ) -> None:
        overridden = {*name_indexes, id_index}
        columns = {
            field: remaining
            for field, indexes in _find_columns(header).items()
            if not (name_indexes and field in ("full_name", "name", "student", *NAME_PARTS))
            if (remaining := [index for index in indexes if index not in overridden])
        }
        columns |= {part: [index] for part, index in zip(NAME_PARTS, name_indexes, strict=False)}
        if id_index is not None:
            columns["school_id"] = [id_index, *columns.get("school_id", [])]
        has_name_part = "first_name" in columns or "last_name" in columns
        self._may_repeat_name = has_name_part and "name" in columns
        if self._may_repeat_name:
            part = "last_name" if "first_name" in columns else "first_name"
            columns.setdefault(part, []).extend(columns.pop("name"))
        if names := [*columns.pop("full_name", []), *columns.pop("name", [])]:
            columns["name"] = names
        if students := columns.pop("student", None):
            field = "identifier" if names or has_name_part else "name"
            columns.setdefault(field, []).extend(students)
        if len(columns.get("school_id", ())) > 1 and "identifier" not in columns:
            columns["identifier"] = [columns["school_id"].pop(1)]
        self.columns = columns
        self.indexes = frozenset(index for indexes in columns.values() for index in indexes)

    def __bool__(self) -> bool:
        return not self.columns.keys() <= {"section", "role"}

    def read_field(self, cells: Sequence[str], field: str) -> str:
        """Return the first filled cell among the columns of `field`, or an empty string."""
        for index in self.columns.get(field, ()):
            if index < len(cells) and cells[index].lower() not in _EMPTY_VALUES:
                return " ".join(cells[index].split())
        return ""

    def read_identity(self, cells: Sequence[str]) -> Identity:
        values = {field: self.read_field(cells, field) for field in self.columns}
        parts = [values[part] for part in NAME_PARTS if values.get(part)]
        if self._may_repeat_name and parts:  # `Name` beside `Surname` may hold the full name
            longest = max(parts, key=len)
            if set(split_name(" ".join(parts))) == set(split_name(longest)) and " " in longest:
                parts = [longest]
        name = values.get("name") or " ".join(parts)
        ids = {field: clean_id(values[field]) for field in ID_FIELDS if field in values}
        identifier = ids.get("identifier", "")
        if " " in identifier and normalize_student_name(identifier) == normalize_student_name(name):
            del ids["identifier"]  # a column headed `Student` that repeats the name
        return Identity(name=name, section=values.get("section", ""), **ids)
