"""Find a bank's file, and list its exercise entries, following `from:` into other banks."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from quizgen import errors
from quizgen.bank.schema import MAX_EXERCISES, ExerciseImport
from quizgen.errors import BankError, Diagnostic, InputFileError, KeyPath, Location, QuizgenError
from quizgen.kinds.kind import Locator
from quizgen.kinds.spec import Defaults
from quizgen.readers.documents import MAX_YAML_BYTES, YamlDocument, parse_yaml, validate_model
from quizgen.readers.sources import InputFile, read_input_file
from quizgen.resources import BANKS_DIRECTORY

MAX_IMPORT_DEPTH = 8
MAX_IMPORT_COUNT = 200


def list_builtin_banks() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BANKS_DIRECTORY.glob("*.yaml"))}


def find_bank(source: str | Path) -> Path:
    """Return `source` if it is a file, or else the path of the built-in bank of that name."""
    if (path := Path(source)).is_file():
        return path
    builtin_banks = list_builtin_banks()
    if builtin_path := builtin_banks.get(str(source).lower()):
        return builtin_path
    nearby_paths = sorted(path.parent.glob("*.y*ml"))[:200]
    hint = errors.suggest_name(str(source), [*builtin_banks, *map(str, nearby_paths)])
    raise BankError(
        f"{source} is not a bank file or the name of a built-in bank. {hint}", code="unknown-bank"
    )


def locate_diagnostics(error: QuizgenError, location: Location) -> list[Diagnostic]:
    """Return the diagnostics of `error`, with those that have no line moved to `location`."""
    return [
        diagnostic if diagnostic.line else Diagnostic(diagnostic.code, str(diagnostic), location)
        for diagnostic in error.diagnostics
    ]


class Setting(NamedTuple):
    """The value of one key of an exercise, and its position in the document that sets it."""

    value: Any
    document: YamlDocument
    key_path: KeyPath

    @property
    def is_bank_wide(self) -> bool:
        return len(self.key_path) == 1


class ExerciseEntry(NamedTuple):
    """An unvalidated exercise in `file`, with the settings that it inherits.

    `importers` maps each key that was set beside a `from:` to the bank that set it.
    """

    settings: dict[str, Setting]
    file: InputFile
    location: Location
    importers: Mapping[str, InputFile] = {}

    def read_file(self, key: str, name: str) -> InputFile:
        """Return the file `name` beside the bank that sets `key`, or else beside `file`."""
        try:
            return self.importers.get(key, self.file).read_referenced_file(name)
        except InputFileError as error:
            if error.diagnostics[0].code == "file-not-found":
                with suppress(InputFileError):
                    return self.file.read_referenced_file(name)
            raise

    def get_text(self, key: str) -> str:
        return str(self.settings[key].value) if key in self.settings else ""

    @property
    def locate(self) -> Locator:
        """The function that locates a key path of the exercise. It does not retain `file`."""
        return partial(_locate_setting, self.settings, self.location)


def _locate_setting(settings: dict[str, Setting], default: Location, key_path: KeyPath) -> Location:
    if key_path and (setting := settings.get(str(key_path[0]))):
        return setting.document.locate((*setting.key_path, *key_path[1:]))
    return default


class ExerciseResolver:
    """Lists the entries of a bank, and collects their errors in `diagnostics`."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._import_count = 0

    def list_entries(
        self,
        file: InputFile,
        document: YamlDocument,
        group: str = "exercises",
        importers: tuple[InputFile, ...] = (),
    ) -> list[ExerciseEntry]:
        """Return the entries under the key `group`, but no more than one over the limit.

        `document` is the parsed `file`, and `importers` are the banks that led to it by `from:`.
        """
        entries = self._iterate_entries(file, document, group, (*importers, file))
        return list(islice(entries, MAX_EXERCISES + 1))

    def _iterate_entries(
        self, file: InputFile, document: YamlDocument, group: str, chain: tuple[InputFile, ...]
    ) -> Iterator[ExerciseEntry]:
        if not isinstance(document.data, dict) or not isinstance(document.data.get(group), list):
            return
        top_level = _collect_settings(document, (), document.data)
        inherited = {key: value for key, value in top_level.items() if key in Defaults.model_fields}
        for index, data in enumerate(document.data[group][:MAX_EXERCISES]):
            location = document.locate((group, index))
            if not isinstance(data, dict):
                message = "An exercise needs `id:` and `kind:` lines."
                self.diagnostics.append(Diagnostic("invalid-type", message, location))
                continue
            entry = ExerciseEntry(_collect_settings(document, (group, index), data), file, location)
            try:
                for resolved in self._import_entries(entry, chain) if "from" in data else [entry]:
                    yield resolved._replace(settings=inherited | resolved.settings)
            except QuizgenError as error:
                self.diagnostics += locate_diagnostics(error, entry.locate(("from",)))

    def _import_entries(
        self, entry: ExerciseEntry, chain: tuple[InputFile, ...]
    ) -> list[ExerciseEntry]:
        """Return the entries that `entry` names in `from:`, with its other keys as overrides."""
        overrides = dict(entry.settings)
        data = {key: overrides.pop(key).value for key in ("from", "only") if key in overrides}
        request = validate_model(ExerciseImport, data, entry.locate)
        file = _read_imported_bank(entry.file, request.source)
        self._import_count += 1
        if any((file.name, file.content) == (other.name, other.content) for other in chain):
            message = "These banks import each other in a cycle. Remove one `from`."
            raise BankError(message, code="import-cycle")
        if len(chain) > MAX_IMPORT_DEPTH or self._import_count > MAX_IMPORT_COUNT:
            limits = f"{MAX_IMPORT_DEPTH} banks deep, or {MAX_IMPORT_COUNT} times"
            raise BankError(f"`from` is used more than {limits}.", code="limit-exceeded")
        document = parse_yaml(file)
        self.diagnostics += document.diagnostics
        entries = self.list_entries(file, document, importers=chain)
        if not entries and not self.diagnostics:
            raise BankError(f"{request.source} has no exercises to import.", code="no-exercises")
        entries_by_id = {imported.get_text("id"): imported for imported in entries}
        for index, name in enumerate(request.only):
            if name not in entries_by_id:
                raise BankError(
                    f"{request.source} has no exercise '{name}'. "
                    f"{errors.suggest_name(name, entries_by_id)}",
                    code="unknown-exercise",
                    location=entry.locate(("only", index)),
                )
        selected = [entries_by_id[name] for name in request.only] or entries
        files = dict.fromkeys(overrides, entry.file)
        return [
            item._replace(settings=item.settings | overrides, importers={**item.importers, **files})
            for item in selected
        ]


def _collect_settings(
    document: YamlDocument, key_path: KeyPath, data: dict[str, Any]
) -> dict[str, Setting]:
    return {
        key: Setting(value, document, (*key_path, key))
        for key, value in data.items()
        if value is not None
    }


def _read_imported_bank(importer: InputFile, name: str) -> InputFile:
    """Return the built-in bank `name`, or else the file `name` beside `importer`."""
    builtin_banks = list_builtin_banks()
    if name in builtin_banks:
        return read_input_file(builtin_banks[name])
    try:
        return importer.read_referenced_file(name, MAX_YAML_BYTES)
    except QuizgenError:
        if Path(name).suffix:
            raise
    hint = errors.suggest_name(name, builtin_banks)
    raise BankError(
        f"There is no built-in bank '{name}'. {hint} For a file, add .yaml.", code="unknown-bank"
    )
