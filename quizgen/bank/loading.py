"""Load banks, and report all their errors together."""

from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import msgspec

from quizgen.bank.entries import ExerciseEntry, ExerciseResolver, find_bank, locate_diagnostics
from quizgen.bank.exercises import build_exercise
from quizgen.bank.schema import MAX_EXERCISES, BankFile
from quizgen.errors import BankError, Diagnostic, KeyPath, Location, QuizgenError, suggest_name
from quizgen.generation.sets import Bank
from quizgen.kinds.kind import Exercise
from quizgen.kinds.spec import MAX_TEXT_LENGTH
from quizgen.model.blocks import Text
from quizgen.model.stored import Logo, SheetSettings
from quizgen.readers.documents import MAX_YAML_BYTES, YamlDocument, parse_yaml, validate_model
from quizgen.readers.sources import InputFile, read_input_file
from quizgen.text import markup
from quizgen.text.catalog import (
    WORDING_DIRECTORY,
    MessageCatalog,
    flatten_mapping,
    list_languages,
    load_section,
)
from quizgen.text.printer import render_plain

# A bank's content, its path, or the name of a built-in bank.
type BankSource = InputFile | Path | str

MAX_DIAGNOSTICS = 50
MAX_LOGO_BYTES = 1_000_000
_MAX_ID_STEM_LENGTH = 75  # so that an id with a number appended is still valid
_PLURAL_FORMS = ("zero", "one", "other")


def load_bank(source: BankSource, style: str | None = None) -> Bank:
    """Return the bank at `source`, or raise BankError with a diagnostic for each of its errors.

    `style` overrides the bank's. No file is read for an `InputFile` whose source is a mapping,
    apart from the built-in banks that it imports.
    """
    try:
        if not isinstance(source, InputFile):
            source = read_input_file(find_bank(source), MAX_YAML_BYTES)
        return _BankLoader(source).build_bank(style)
    except QuizgenError as error:
        raise BankError(*_sort_diagnostics(error.diagnostics)) from None


def load_banks(
    sources: Sequence[BankSource],
    style: str | None = None,
    only: Sequence[str] = (),
    *,
    interleave: bool = False,
) -> Bank:
    return join_banks([load_bank(source, style) for source in sources], only, interleave=interleave)


def join_banks(
    banks: Sequence[Bank], only: Sequence[str] = (), *, interleave: bool = False
) -> Bank:
    """Return `banks` as one, with the settings, catalog and examples of the first.

    A duplicate id gets a number. `only` selects exercises by id. `interleave` takes one exercise
    from each bank in turn, so that a short paper has some of each. No bank is modified.
    """
    first, *others = banks
    groups = [[*first.exercises, *first.examples]]
    used_ids = {exercise.spec.id for exercise in groups[0]}
    for bank in others:
        groups.append([])
        for exercise in bank.exercises:
            used_ids.add(exercise_id := _allocate_id(exercise.spec.id, used_ids))
            spec = exercise.spec.model_copy(update={"id": exercise_id})
            copy = type(exercise)(spec, first.catalog)
            copy.locate = exercise.locate
            groups[-1].append(copy)
    title = "; ".join(dict.fromkeys(bank.look.title for bank in banks))
    joined = replace(
        first,
        look=msgspec.structs.replace(first.look, title=title),
        exercises=list(chain(first.exercises, *groups[1:])),
        notes=tuple(note for bank in banks for note in bank.notes),
    ).select_exercises_by_id(only)
    if not interleave:
        return joined
    selected = set(joined.exercises)
    ranks = {
        exercise: rank
        for group in groups
        for rank, exercise in enumerate(filter(selected.__contains__, group))
    }
    return replace(joined, exercises=sorted(joined.exercises, key=ranks.__getitem__))


def _allocate_id(base_id: str, used_ids: Set[str]) -> str:
    if base_id not in used_ids:
        return base_id
    candidates = (f"{base_id[:_MAX_ID_STEM_LENGTH]}-{number}" for number in count(2))
    return next(candidate for candidate in candidates if candidate not in used_ids)


def _sort_diagnostics(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Return the distinct `diagnostics` by file and line, truncated to `MAX_DIAGNOSTICS`."""
    distinct = {str(diagnostic): diagnostic for diagnostic in diagnostics}.values()
    ordered = sorted(distinct, key=lambda diagnostic: (diagnostic.file, diagnostic.line or 0))
    if omitted := ordered[MAX_DIAGNOSTICS:]:
        message = f"... and {len(omitted):,} more."
        ordered[MAX_DIAGNOSTICS:] = [Diagnostic("too-many-errors", message, omitted[0].location)]
    return ordered


class _BankLoader:
    """Builds the bank in `file`. It continues after an error, to report as many as it can."""

    def __init__(self, file: InputFile) -> None:
        self.file, self.document = file, parse_yaml(file)
        self.diagnostics = list(self.document.diagnostics)
        self.notes: list[str] = []

    def add_diagnostic(self, key: str, code: str, message: str) -> None:
        self.diagnostics.append(Diagnostic(code, message, self.document.locate((key,))))

    @contextmanager
    def collect_errors(self, location: Location) -> Iterator[None]:
        """Record a QuizgenError in place of raising it. `location` is for causes with no line."""
        try:
            yield
        except QuizgenError as error:
            self.diagnostics += locate_diagnostics(error, location)

    def build_bank(self, style: str | None) -> Bank:
        document = self.document
        if not isinstance(document.data, dict):
            raise BankError(
                "A bank needs `title:` and `exercises:` lines. "
                "`quizgen new NAME` writes one to start from.",
                code="invalid-type",
                location=Location(document.name, 1),
            )
        # If the top level is invalid, the exercises are checked with these defaults.
        settings, catalog = SheetSettings(""), MessageCatalog()
        with self.collect_errors(document.locate()):
            data = {key: value for key, value in document.data.items() if value is not None}
            top_level = validate_model(BankFile, data, document.locate)
            settings, catalog = self.build_settings(top_level), self.build_catalog(top_level)
        defaults = {} if settings.layout == "worksheet" else {"display": "prose"}

        resolver = ExerciseResolver()
        entries = self.list_entries(resolver, "exercises")
        example_entries = self.list_entries(resolver, "examples")
        self.diagnostics += _find_duplicate_ids([*entries, *example_entries])
        exercises = list(self.build_exercises(entries, catalog, defaults, style))
        examples = list(self.build_exercises(example_entries, catalog, defaults, "numeric"))
        if diagnostics := self.diagnostics + resolver.diagnostics:
            raise BankError(*diagnostics)
        return Bank(settings, exercises, examples, catalog, tuple(dict.fromkeys(self.notes)))

    def list_entries(self, resolver: ExerciseResolver, group: str) -> list[ExerciseEntry]:
        entries = resolver.list_entries(self.file, self.document, group)
        if len(entries) > MAX_EXERCISES:
            message = f"A bank may have at most {MAX_EXERCISES:,} exercises."
            raise BankError(message, code="limit-exceeded", location=self.document.locate((group,)))
        return entries

    def build_exercises(
        self,
        entries: Sequence[ExerciseEntry],
        catalog: MessageCatalog,
        defaults: dict[str, str],
        style: str | None,
    ) -> Iterator[Exercise]:
        overrides = {"style": style} if style else {}
        for entry in entries:
            with self.collect_errors(entry.location):
                yield build_exercise(entry, catalog, defaults, overrides, self.notes)

    def build_settings(self, top_level: BankFile) -> SheetSettings:
        logo = None
        if top_level.logo:
            with self.collect_errors(self.document.locate(("logo",))):
                logo = _parse_logo(self.file.read_referenced_file(top_level.logo, MAX_LOGO_BYTES))
        for key in ("instructions", "introduction", "summary"):
            if markup.list_slots(getattr(top_level, key)):
                message = "{{ values }} can be used only in a prompt."
                self.add_diagnostic(key, "unexpected-slot", message)
        for key in ("examples", "introduction", "summary"):
            if top_level.layout != "lesson" and getattr(top_level, key):
                message = f"Only a lesson prints '{key}'. Add `layout: lesson`."
                self.add_diagnostic(key, "conflicting-keys", message)
        values = {key: getattr(top_level, key) for key in SheetSettings.__struct_fields__}
        values |= {"course": top_level.course or "", "logo": logo}
        return SheetSettings(**values)

    def build_catalog(self, top_level: BankFile) -> MessageCatalog:
        language, messages = top_level.language, {}
        if language not in (languages := list_languages()):
            message = f"There is no wording in '{language}'. {suggest_name(language, languages)}"
            self.add_diagnostic("language", "unknown-language", message)
            language = "en"
        if isinstance(top_level.wording, dict):
            messages = self.parse_messages(self.document, ("wording",), top_level.wording)
        else:
            with self.collect_errors(self.document.locate(("wording",))):
                file = self.file.read_referenced_file(top_level.wording, MAX_YAML_BYTES)
                document = parse_yaml(file)
                self.diagnostics += document.diagnostics
                messages = self.parse_messages(document, (), document.data)
        return MessageCatalog(language, messages, top_level.decimal_comma)

    def parse_messages(
        self, document: YamlDocument, key_path: KeyPath, tree: object
    ) -> dict[str, str]:
        """Return the valid messages of `tree`, which is at `key_path`, by their dotted keys."""
        messages = {}
        for message_path, message in flatten_mapping(tree, key_path):
            key = ".".join(map(str, message_path[len(key_path) :]))
            with self.collect_errors(document.locate(message_path)):
                messages[key] = _validate_message(key, message)
        return messages


def _validate_message(key: str, message: object) -> str:
    """Return `message` if `key` exists, and it uses only the slots of the built-in message."""
    section = load_section(key.partition(".")[0])
    if key not in section:
        keys = [*section] or [path.stem for path in sorted((WORDING_DIRECTORY / "en").iterdir())]
        suffix = f".{key.rpartition('.')[2]}"
        hint = suggest_name(key, [other for other in keys if other.endswith(suffix)] or keys)
        raise BankError(f"There is no message '{key}'. {hint}", code="unknown-key")
    if not isinstance(message, str) or len(message) > MAX_TEXT_LENGTH:
        raise BankError(
            f"'{key}' must be text, in quotes if it starts with a brace.", code="invalid-type"
        )
    stem, _, form = key.rpartition(".")
    sources = [section[key]]
    if form in _PLURAL_FORMS:  # all the forms of a message receive the same values
        sources = [*(section.get(f"{stem}.{other}", "") for other in _PLURAL_FORMS), "{{ n }}"]
    render_plain(Text(message, dict.fromkeys(markup.list_slots(" ".join(sources)), 1)))
    return message


def _parse_logo(file: InputFile) -> Logo:
    if file.content.startswith(b"\x89PNG\r\n\x1a\n") and b"IEND" in file.content:
        return Logo("png", file.content)
    if file.content.startswith(b"\xff\xd8\xff") and b"\xff\xd9" in file.content:
        return Logo("jpeg", file.content)
    raise BankError(
        f"'{Path(file.name).name}' is not a complete PNG or JPEG image. Save the logo as one.",
        code="unsupported-format",
    )


def _find_duplicate_ids(entries: Sequence[ExerciseEntry]) -> Iterator[Diagnostic]:
    first_entries: dict[str, ExerciseEntry] = {}
    for entry in entries:
        exercise_id = entry.get_text("id")
        if exercise_id and (first := first_entries.setdefault(exercise_id, entry)) is not entry:
            message = f"The id '{exercise_id}' is repeated; it is also at {first.location}."
            yield Diagnostic("duplicate-id", f"{message} Rename one.", entry.locate(("id",)))
