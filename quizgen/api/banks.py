"""Load, list, create, preview, lint and practise banks."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from quizgen.arguments import (
    DEFAULT_BANK,
    PathLike,
    resolve_seed,
    split_comma_list,
    validate_range,
    validate_style,
    validate_workers,
)
from quizgen.errors import ArgumentError, QuizgenError, StorageError
from quizgen.readers.sources import InputFile, read_input_file
from quizgen.resources import TEMPLATES_DIRECTORY
lazy from quizgen.api.outputs import GenerateResult
lazy from quizgen.api.sets import generate
lazy from quizgen.bank import Bank, filter_exercises, loading
lazy from quizgen.bank.entries import ExerciseResolver, find_bank, list_builtin_banks
lazy from quizgen.bank.linting import lint_exercises
lazy from quizgen.bank.linting.findings import LintReport
lazy from quizgen.bank.schema import SCHEMA_TITLE, schema
lazy from quizgen.drill.problems import ProblemSource
lazy from quizgen.drill.session import MockExam, PracticeSession
lazy from quizgen.drill.terminal import PracticeProgress, Prompter, Terminal
lazy from quizgen.model.encoding import SET_FILE
lazy from quizgen.readers.documents import parse_yaml, read_yaml
lazy from quizgen.storage import choose_output_directory

PREVIEW_FILE = "preview.html"
_SCHEMA_FILE = "quizgen.schema.json"
_AUTHORING_DIRECTORY = TEMPLATES_DIRECTORY / "authoring"
_POLL_INTERVAL_SECONDS = 0.25
_MAX_VARIANTS = 100_000
_MAX_PRACTICE_COUNT = 1000
_MAX_MINUTES = 24 * 60


def load_bank(
    text: str,
    *,
    name: str = "bank.yaml",
    files: Mapping[str, bytes] | None = None,
    style: str | None = None,
) -> Bank:
    """Return the bank whose YAML is `text`, or raise BankError with a diagnostic for each error.

    `name` is the file in diagnostics. `files` holds the tables, images and other banks that it
    names, by relative path. It can name nothing else, apart from the built-in banks.
    """
    return loading.load_bank(InputFile.from_text(name, text, files), validate_style(style))


class BuiltinBank(NamedTuple):
    name: str
    title: str
    description: str
    exercises: list[str]
    path: Path


def banks() -> list[BuiltinBank]:
    """Return the banks that `generate` accepts by name."""
    return [_describe_bank(name, path) for name, path in list_builtin_banks().items()]


def _describe_bank(name: str, path: Path) -> BuiltinBank:
    document = parse_yaml(file := read_input_file(path))
    ids = [entry.get_text("id") for entry in ExerciseResolver().list_entries(file, document)]
    return BuiltinBank(
        name, document.data["title"], document.data.get("description", ""), ids, path
    )


def new(name: PathLike) -> Path:
    """Write a starter bank to NAME.yaml, and its schema beside it. No bank is ever replaced."""
    path = Path(name)
    if not path.name.strip(". "):
        raise ArgumentError(f"'{name}' is not a name for a bank. Try: quizgen new week-3")
    if path.suffix.lower() not in (".yaml", ".yml"):
        path = path.with_name(f"{path.name}.yaml")
    words = " ".join(path.stem.replace("-", " ").replace("_", " ").split())[:200] or "My bank"
    title = json.dumps(words[0].upper() + words[1:], ensure_ascii=False)
    starter = (_AUTHORING_DIRECTORY / "starter.yaml").read_text(encoding="utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter.replace("title: TITLE", f"title: {title}"))
    except FileExistsError:
        message = f"{path} exists already. Choose another name."
        raise StorageError(message, code="file-exists") from None
    schema_path = path.with_name(_SCHEMA_FILE)
    if not schema_path.exists() or SCHEMA_TITLE.encode() in schema_path.read_bytes():
        schema_path.write_text(json.dumps(schema(), indent=1), encoding="utf-8")
    return path


def lint(
    *banks: PathLike | Bank,
    variants: int = 1000,
    only: str | Sequence[str] | None = None,
    workers: int | None = None,
) -> LintReport:
    """Report on each exercise. A bank that cannot be loaded is an error, not a finding."""
    validate_range("variants", variants, 1, _MAX_VARIANTS)
    if not banks:
        message = "Name a bank to lint: a file, or one from `quizgen banks`."
        raise ArgumentError(message, code="missing-argument")
    loaded = [bank if isinstance(bank, Bank) else loading.load_bank(bank) for bank in banks]
    exercises = [exercise for bank in loaded for exercise in (*bank.exercises, *bank.examples)]
    selected = filter_exercises(exercises, split_comma_list(only))
    return LintReport(lint_exercises(selected, variants, validate_workers(workers)))


def practice(
    *banks: PathLike,
    only: str | Sequence[str] | None = None,
    style: str | None = None,
    seed: str | int | None = None,
    count: int | None = None,
    exam: bool = False,
    minutes: float | None = None,
    answers: TextIO | None = None,
    output: TextIO | None = None,
) -> PracticeProgress:
    """Run a drill, or with `exam` or `minutes` a timed mock exam, and return the progress made.

    `answers` and `output` are standard input and output by default.
    """
    validate_range("count", count, 1, _MAX_PRACTICE_COUNT)
    if minutes is not None and not 0 < minutes <= _MAX_MINUTES:
        raise ArgumentError(
            f"`minutes=...` must be above 0 and at most {_MAX_MINUTES}, not {minutes:g}."
        )
    sources, ids = banks or (DEFAULT_BANK,), split_comma_list(only)
    bank = loading.load_banks(sources, validate_style(style), ids, interleave=bool(count))
    problems = ProblemSource(resolve_seed(seed))
    terminal = Terminal(answers or sys.stdin, output or sys.stdout, bank.look.decimal_comma)
    prompter = Prompter(terminal, bank.catalog)
    terminal.print_line(bank.look.title, "heading")
    if not exam and minutes is None:
        return PracticeSession(bank.exercises, problems, prompter).run_drill(count)
    return MockExam(problems.sample_exam(bank.exercises, count), prompter).run_exam(minutes)


def watch(
    *banks: PathLike,
    out: PathLike | None = None,
    seed: str | int | None = None,
    force: bool = False,
    pause: Callable[[float], None] = time.sleep,
    **options: Any,
) -> Iterator[GenerateResult | QuizgenError]:
    """Yield the result or the error of `generate`, now and each time that a bank is saved.

    The options are those of `generate`. The seed is constant, so only what was edited changes.
    """
    if options.get("roster"):
        raise ArgumentError("A preview takes no roster. Give `roster=...` once the bank is ready.")
    paths = [find_bank(bank) for bank in banks or (DEFAULT_BANK,)]
    directory = choose_output_directory(f"{paths[0].stem}-preview") if out is None else Path(out)
    if (directory / SET_FILE).exists() and not force:
        raise StorageError(
            f"{directory} holds a set, which the preview would replace at every save. Choose "
            "another `out=...`, or give `force=True`.",
            code="different-set",
        )
    seed, result, timestamp, templates = resolve_seed(seed), None, 0, options.get("templates")
    while True:
        files = _find_source_files(paths)
        latest = initial = _read_file_states(files, templates)
        try:
            result = generate(
                *paths, out=directory, seed=seed, force=force or bool(result), **options
            )
        except QuizgenError as error:
            if result:
                _write_preview(result, timestamp, error.messages)
            yield error
        else:
            _write_preview(result, timestamp := time.time_ns())
            yield result
        # Wait until a file has changed, and has then been stable for one interval.
        while latest == initial or latest != _read_file_states(files, templates):
            latest = _read_file_states(files, templates)
            pause(_POLL_INTERVAL_SECONDS)


def _iter_file_names(data: object) -> Iterator[str]:
    """Yield the strings in the YAML `data` that have a file extension."""
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _iter_file_names(item)
    elif isinstance(data, str) and len(data) < 200 and Path(data).suffix[1:].isalpha():
        yield data


def _find_source_files(banks: Sequence[Path]) -> set[Path]:
    """Return the banks and the files that they name, whether or not those exist yet."""
    files, pending = set(), [bank.resolve() for bank in banks]
    while pending:
        files.add(path := pending.pop())
        with suppress(ValueError, OSError):  # an invalid bank is still watched
            if path.suffix in (".yaml", ".yml"):
                names = _iter_file_names(read_yaml(path).data)
                referenced = {(path.parent / name).resolve() for name in names}
                pending += [file for file in referenced - files if file.is_relative_to(path.parent)]
    return files


def _read_file_states(files: set[Path], templates: PathLike | None) -> dict[Path, tuple[int, int]]:
    """Return the modification time and size of each file, and of each under `templates`."""
    states = {}
    for path in [*files, *(Path(templates).rglob("*") if templates else ())]:
        with suppress(OSError):  # editors save by removing the file and writing another
            status = path.stat()
            states[path] = status.st_mtime_ns, status.st_size
    return states


def _write_preview(result: GenerateResult, timestamp: int, errors: Sequence[str] = ()) -> None:
    """Write the state that the preview page polls. It shows `errors` above the last good pages."""
    pages = [file.name for file in result.files if file.name.endswith(".html")]
    pages = pages or [file.name for file in result.files if file.name.endswith(".pdf")]
    state = json.dumps({"stamp": timestamp, "pages": pages[:2], "errors": errors})
    result.folder.mkdir(parents=True, exist_ok=True)
    (result.folder / "preview.js").write_text(f"show({state});\n", encoding="ascii")
    if not (page := result.folder / PREVIEW_FILE).exists():
        page.write_bytes((_AUTHORING_DIRECTORY / PREVIEW_FILE).read_bytes())
