"""Parse YAML with line numbers, and validate it against a pydantic model."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import pairwise
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from quizgen.errors import Diagnostic, InputFileError, KeyPath, Location, QuizgenError, suggest_name
from quizgen.readers.decoding import decode_text
from quizgen.readers.sources import InputFile, check_byte_count, read_input_file

MAX_YAML_BYTES = 2_000_000
MAX_VALUES = 200_000  # counted after aliases are expanded
MAX_DEPTH = 30

_PROSE_KEYS = {"title", "course", "instructions", "prompt", "feedback", "right", "wrong"}
_NUMBER_SIGN = re.compile(r"\s+(#[0-9]+)")
_NO_BREAK_SPACE = re.compile(rb"(^[ -]*|:)\xc2\xa0", re.MULTILINE)  # where YAML needs a space

# Keyed by a part of libyaml's message.
_REMEDIES = {
    "cannot start any token": (
        "Indent with spaces, not tabs, and put quotes round text that starts with @, % or `."
    ),
    "tab character": "Indent with spaces, not tabs.",
    "mapping values are not allowed": (
        "Check the indentation, and put quotes round text that contains ': '."
    ),
    "escape": "For text with backslashes, use 'single quotes' or none.",
    "expected ':'": "Each key needs a colon and a space after it.",
    "expected ','": "Close the bracket, or put quotes round text that starts with one.",
    "end of stream": "Close the quotation marks.",
}
_DEFAULT_REMEDY = (
    "Check that the line is indented like its neighbours, and put quotes round text that starts "
    "with a bracket or a brace."
)
_EXPECTED_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text (put quotes round text that starts with a bracket or contains ': ')",
    "tuple": "a list, such as [a, b], or lines that start with '- '",
    "list": "a list, such as [a, b], or lines that start with '- '",
    "dict": "`key: value` lines",
    "model": "`key: value` lines",
}
_ACTUAL_TYPES = {type(None): "nothing", list: "a list", dict: "`key: value` lines"}


class YamlDocument(NamedTuple):
    """Parsed YAML, in which every scalar is a string or None.

    `diagnostics` holds the errors that did not stop parsing. The caller must report them.
    """

    name: str
    data: Any
    lines: dict[KeyPath, int]
    diagnostics: list[Diagnostic]

    def locate(self, key_path: KeyPath = ()) -> Location:
        """Return the location of `key_path`, or of its longest prefix that the file has."""
        while key_path and key_path not in self.lines:
            key_path = key_path[:-1]
        return Location(self.name, self.lines.get(key_path, 1), key_path)


def read_yaml(path: str | Path) -> YamlDocument:
    return parse_yaml(read_input_file(path, MAX_YAML_BYTES))


def parse_yaml(file: InputFile) -> YamlDocument:
    """Parse `file`. Raise InputFileError if it is not valid YAML or exceeds a limit."""
    check_byte_count(file.name, len(file.content), MAX_YAML_BYTES)
    # YAML is UTF-8 unless it has a UTF-16 byte order mark, so there is nothing to detect.
    encoding = "utf-16" if file.content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    advice = "Save the file as UTF-8 text."
    content = decode_text(file, encoding, advice=advice).text.encode()
    parser = _YamlParser(file.name, content)
    try:
        return parser.parse_document()
    except yaml.MarkedYAMLError as error:
        line, cause = _explain_syntax_error(error, content)
        message = f"This is not valid YAML: {cause}"
    except yaml.reader.ReaderError as error:
        line = _find_line(content, error.position)
        message = f"A character cannot be read ({error.reason}). {advice}"
    raise InputFileError(message, code="invalid-yaml", location=parser.locate_line(line))


class _YamlParser:
    """Builds values from libyaml's events, so that no tag can construct an object."""

    def __init__(self, name: str, content: bytes) -> None:
        self.document = YamlDocument(name, None, {}, [])
        self.events = yaml.parse(content, yaml.CSafeLoader)
        self.text_lines = content.decode().splitlines()
        self.anchors: dict[str, tuple[Any, int]] = {}  # each value, and its value count
        self.value_count = 0
        self.key_path: KeyPath = ()  # of the value that was begun last

    def locate_line(self, line: int) -> Location:
        return Location(self.document.name, line, self.key_path)

    def create_error(self, event: Any, code: str, message: str) -> InputFileError:
        return InputFileError(message, code=code, location=self.locate_line(_get_line(event)))

    def add_diagnostic(self, event: Any, code: str, message: str) -> None:
        self.document.diagnostics.extend(self.create_error(event, code, message).diagnostics)

    def parse_document(self) -> YamlDocument:
        data = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.parse_value(event, ())
                if data is not None and value is not None:
                    message = "A second document starts here. Remove the --- line above it."
                    raise self.create_error(event, "invalid-yaml", message)
                data = data if value is None else value
        return self.document._replace(data=data)

    def parse_value(self, event: Any, key_path: KeyPath) -> Any:
        self.key_path, initial_count = key_path, self.value_count
        self.value_count += 1
        self.document.lines.setdefault(key_path, _get_line(event))
        if len(key_path) > MAX_DEPTH:
            message = f"This is nested more than {MAX_DEPTH} deep."
            raise self.create_error(event, "limit-exceeded", message)
        if isinstance(event, yaml.AliasEvent):
            value = self.resolve_alias(event)
        elif event.tag not in (None, "!") and not event.tag.endswith((":str", ":int", ":float")):
            message = "Tags are not supported. Put quotes round text that starts with !."
            raise self.create_error(event, "invalid-yaml", message)
        elif isinstance(event, yaml.ScalarEvent):
            value = self.parse_scalar(event, key_path)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.parse_sequence(key_path)
        else:
            value = self.parse_mapping(key_path)
        if self.value_count > MAX_VALUES:
            message = f"With its aliases expanded, the file has over {MAX_VALUES:,} values."
            raise self.create_error(event, "limit-exceeded", message)
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.value_count - initial_count
        return value

    def resolve_alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            cause = f"No earlier anchor is named '{event.anchor}'."
            message = f"{cause} Put quotes round text that starts with *."
            raise self.create_error(event, "invalid-yaml", message)
        value, value_count = self.anchors[event.anchor]
        self.value_count += value_count
        return value

    def parse_scalar(self, event: Any, key_path: KeyPath) -> str | None:
        """Return the scalar's text. Report `Quiz #3`, which YAML truncates to `Quiz`."""
        self.value_count += len(event.value) // 100
        end = event.end_mark
        is_prose = key_path and key_path[-1] in _PROSE_KEYS and not event.style
        line = self.text_lines[end.line] if is_prose and end.line < len(self.text_lines) else ""
        if comment := _NUMBER_SIGN.match(line, end.column):
            message = f"'{comment[1]}' would be read as a comment. Put quotes round the text."
            self.add_diagnostic(event, "ambiguous-value", message)
        return event.value if event.value or event.style else None

    def parse_sequence(self, key_path: KeyPath) -> list[Any]:
        """Return the items. Report `[1,5, 2,5]`, which YAML reads as four numbers."""
        items: list[Any] = []
        events: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.parse_value(event, (*key_path, len(items))))
            events.append(event)
        if all(isinstance(item, str) and item.lstrip("-").isdigit() for item in items):
            gaps = (
                right.start_mark.index - left.end_mark.index for left, right in pairwise(events)
            )
            separators = "".join("," if gap == 1 else " " for gap in gaps)
            if set(separators) == {",", " "} and ",," not in separators:
                remedy = "Write 1.5 for 1,5, and put a space after every comma."
                message = f"A comma separates list items. {remedy}"
                self.add_diagnostic(events[-1], "ambiguous-value", message)
        return items

    def parse_mapping(self, key_path: KeyPath) -> dict[str, Any]:
        explicit: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        lines = self.document.lines
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                message = "A key must be plain text. Put quotes round text that starts with {{."
                raise self.create_error(event, "invalid-yaml", message)
            key = event.value
            self.key_path = child_path = (*key_path, key)
            if key in explicit:
                message = f"'{key}' is repeated; it is also on line {lines[child_path]}. Keep one."
                self.add_diagnostic(event, "duplicate-key", message)
            lines[child_path] = _get_line(event)
            value = self.parse_value(next(self.events), child_path)
            sources = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(source, dict) for source in sources):
                for source in sources:
                    merged = source | merged
            else:
                explicit[key] = value
        return merged | explicit


def _get_line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _find_line(content: bytes, offset: int) -> int:
    return content.count(b"\n", 0, offset) + 1


def _explain_syntax_error(error: yaml.MarkedYAMLError, content: bytes) -> tuple[int, str]:
    """Return the line that caused `error`, and the cause with its remedy."""
    problem = str(error.problem)
    is_unclosed = any(text in problem for text in ("expected ','", "end of stream", "expected ':'"))
    mark = (error.context_mark if is_unclosed else None) or error.problem_mark
    line = mark.line + 1 if mark else 1
    if (match := _NO_BREAK_SPACE.search(content)) and _find_line(content, match.end()) <= line:
        cause = "the line has a no-break space, as pasted text may. Type the space again."
        return _find_line(content, match.end()), cause
    remedy = next((remedy for text, remedy in _REMEDIES.items() if text in problem), None)
    return line, f"{problem}. {remedy or _DEFAULT_REMEDY}"


def validate_model[Model: BaseModel](
    model: type[Model],
    data: Any,
    locate: Callable[[KeyPath], Location],
    context: dict[str, Any] | None = None,
) -> Model:
    """Return `data` as a `model`, or raise InputFileError with a diagnostic for every error."""
    try:
        return model.model_validate(data, context=context)
    except ValidationError as validation_error:
        errors = validation_error.errors()
    # A list whose only item is invalid is also reported as too short, which would mislead.
    parents = {error["loc"][:length] for error in errors for length in range(len(error["loc"]))}
    diagnostics = (
        Diagnostic(*_describe_error(model, data, error), locate(error["loc"]))
        for error in errors
        if error["type"] != "too_short" or error["loc"] not in parents
    )
    raise InputFileError(*{str(diagnostic): diagnostic for diagnostic in diagnostics}.values())


def _describe_error(model: type[BaseModel], data: Any, error: ErrorDetails) -> tuple[str, str]:
    """Return the diagnostic code and the message for a pydantic `error`."""
    key_path, value, context = error["loc"], error["input"], error.get("ctx", {})
    name = next((key for key in reversed(key_path) if isinstance(key, str) and key != "[key]"), "")
    actual = f"'{value[:60]}'" if isinstance(value, str) else _ACTUAL_TYPES.get(type(value), "this")
    code = "invalid-value"
    match error["type"].split("_"):
        case ["extra", "forbidden"]:
            return "unknown-key", _describe_unknown_key(model, data, error)
        case ["missing"]:
            return "missing-key", f"The key '{name}' is missing. Add it."
        case ["literal", "error"]:
            choices = re.findall(r"'([^']*)'", context["expected"])
            message = f"{actual} is not allowed. {suggest_name(str(value), choices)}"
        case ["value", "error"]:
            message = str(cause := context["error"])
            code = cause.diagnostics[0].code if isinstance(cause, QuizgenError) else code
            if key_path == ("variables", name) and name in model.model_fields:
                message += " If it does not belong under 'variables', indent it less."
        case ["string", "pattern", "mismatch"]:
            message = f"{actual} is not allowed. Use letters, digits and hyphens."
        case ["too", "short"]:
            message = f"List at least {context['min_length']}."
        case ["too", "long"]:
            message = f"List at most {context['max_length']}."
        case [type_name, *words] if type_name in _EXPECTED_TYPES and "too" not in words:
            code = "invalid-type"
            message = f"Expected {_EXPECTED_TYPES[type_name]}, and found {actual}."
        case _:
            message = f"{error['msg'].replace('Input', 'It').replace('String', 'It')}."
    return code, f"{name}: {message}" if name else message


def _describe_unknown_key(model: type[BaseModel], data: Any, error: ErrorDetails) -> str:
    *parent_path, key = error["loc"]
    message = f"There is no key '{key}' here."
    if error["input"] is None and " " in str(key):
        return f"{message} Inside {{ }}, put quotes round text that holds a comma."
    for parent in parent_path:
        if field := model.model_fields.get(str(parent)):
            model = next(_iterate_models(field.annotation), model)
    valid_keys = [field.alias or name for name, field in model.model_fields.items()]
    section = _find_section_above(data, error["loc"])
    hint = f" If it belongs under '{section}', indent it further." if section else ""
    return f"{message} {suggest_name(str(key), valid_keys)}{hint}"


def _iterate_models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(getattr(annotation, "__value__", annotation)):  # a `type` alias too
        yield from _iterate_models(argument)


def _find_section_above(data: Any, key_path: KeyPath) -> str | None:
    """Return the key before the last key of `key_path`, if its value ends with a mapping."""
    try:
        siblings = reduce(getitem, key_path[:-1], data)
        previous_key = next(key for key, next_key in pairwise(siblings) if next_key == key_path[-1])
    except LookupError, TypeError, StopIteration:  # a validator may have reshaped the data
        return None
    value = siblings[previous_key]
    last_value = value[-1] if isinstance(value, list) and value else value
    return previous_key if isinstance(last_value, dict) else None
