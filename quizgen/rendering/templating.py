"""Load and render Jinja templates. The format's printer escapes each value that they output."""

import traceback
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup
lazy from jinja2.sandbox import SandboxedEnvironment

from quizgen.errors import InputFileError, Location, QuizgenError, suggest_name
from quizgen.model.blocks import Num, Picture, Table, Text
from quizgen.model.stored import CustomTemplates
from quizgen.rendering.blocks import BlockPrinter
from quizgen.resources import TEMPLATES_DIRECTORY

BUILTIN_PREFIX = "builtin"
MAX_TOTAL_BYTES = 10 * 2**20


def read_custom_templates(directory: str | Path) -> CustomTemplates:
    """Return the files that have a built-in template's name, and those that they may include."""
    directory = Path(directory)
    if not directory.is_dir():
        message = "There is no such directory of templates."
        raise InputFileError(message, code="file-not-found", location=str(directory))
    builtin_names = [
        name
        for name in jinja2.FileSystemLoader(TEMPLATES_DIRECTORY).list_templates()
        if not name.startswith("wording/")
    ]
    pending = [directory / name for name in builtin_names if (directory / name).is_file()]
    if not pending:
        raise _make_no_override_error(directory, builtin_names)
    overrides, unreferenced = set(pending), sorted(directory.iterdir())
    sources: dict[str, str] = {}
    total_bytes = 0
    for path in pending:
        name = path.relative_to(directory).as_posix()
        if name in sources:
            continue
        try:
            source = sources[name] = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            if path in overrides:
                message = "is not UTF-8 text. Save it as UTF-8."
                raise InputFileError(message, code="invalid-encoding", location=str(path)) from None
            continue
        if (total_bytes := total_bytes + len(source)) > MAX_TOTAL_BYTES:
            message = f"The templates exceed the limit of {MAX_TOTAL_BYTES // 2**20} MB."
            raise InputFileError(message, code="file-too-large", location=str(directory))
        for entry in [entry for entry in unreferenced if _is_referenced(entry, source)]:
            unreferenced.remove(entry)
            pending += filter(Path.is_file, [entry, *sorted(entry.rglob("*"))])
    return CustomTemplates(str(directory), sources)


def _is_referenced(entry: Path, source: str) -> bool:
    """Return whether `source` quotes a prefix of `entry`. An include may compute the rest."""
    prefix = f"{entry.name}/" if entry.is_dir() else entry.name.partition(".")[0] or entry.name
    return any(f"{quote}{start}{prefix}" in source for quote in "'\"" for start in ("", "./"))


def _make_no_override_error(directory: Path, builtin_names: list[str]) -> QuizgenError:
    file_names = {path.name for path in directory.iterdir() if path.is_file()}
    intended = next((name for name in builtin_names if Path(name).name in file_names), None)
    hint = f"Move it to {directory / intended}." if intended else suggest_name("", builtin_names)
    message = f"No file here has the name of a built-in template. {hint}"
    return InputFileError(message, code="invalid-template", location=str(directory))


def update_custom_templates(
    stored: CustomTemplates | None, directory: str | Path | None
) -> CustomTemplates | None:
    """Return the templates to use: those in `directory`, and `stored` ones for other formats.

    The name `builtin` discards the stored templates, unless a directory has that name.
    """
    if directory is None:
        return stored
    if str(directory) == BUILTIN_PREFIX and not Path(directory).is_dir():
        return None
    new = read_custom_templates(directory)
    if stored is None or stored.directory == new.directory:
        return new
    replaced = {name.partition("/")[0] for name in new.sources}
    kept = {
        name: source
        for name, source in stored.sources.items()
        if name.partition("/")[0] not in replaced
    }
    return CustomTemplates(new.directory, kept | new.sources)


# Marks a printer's output, so that a template does not escape it again. Markup's constructor gives
# the same result at several times the cost.
mark_safe: Callable[[str], Markup] = partial(str.__new__, Markup)

# For LaTeX and Typst, in which braces, percent signs and hashes are syntax.
_ANGLE_DELIMITERS: dict[str, Any] = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


class _MemoryBytecodeCache(jinja2.BytecodeCache):
    """Holds immutable bytecode by template name, so threads can share it without a lock."""

    def __init__(self) -> None:
        self._bytecode: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._bytecode.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._bytecode[bucket.key] = bucket.bytecode_to_string()


# Compiling a format's templates takes longer than rendering a hundred problems. Sandboxed
# environments must not use this cache, because its code omits their checks.
_BUILTIN_BYTECODE = _MemoryBytecodeCache()


class TemplateRenderer:
    """Renders templates by names such as `html/page.html`, `custom` ones before built-in ones.

    `{{ value }}` escapes and prints any Inline, float, Table or Picture, and leaves Markup as it
    is. The filter `blocks` prints a list of blocks, and `flow` prints a Text or a Markdown string
    as paragraphs. `angle_delimiters` selects `<< >>` and `<% %>`.

    Jinja's autoescaping would only inspect each escaped value again, which is slow, so built-in
    templates run without it. They must mark a macro's result or a `set` block as `safe`, or it is
    escaped twice.
    """

    def __init__(
        self,
        printer: BlockPrinter,
        custom: CustomTemplates | None = None,
        *,
        angle_delimiters: bool = False,
        **template_globals: Any,
    ) -> None:
        self.printer, self._custom = printer, custom
        builtin = jinja2.FileSystemLoader(TEMPLATES_DIRECTORY)
        loaders = [
            jinja2.PrefixLoader({BUILTIN_PREFIX: builtin}),
            jinja2.FunctionLoader(self._load_custom_source),
            builtin,
        ]
        self._loader = jinja2.ChoiceLoader(loaders) if custom else builtin
        self._environment = (SandboxedEnvironment if custom else jinja2.Environment)(
            loader=self._loader,
            autoescape=lambda name: bool(name and self._load_custom_source(name)),
            finalize=self._format_value,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            optimized=False,
            bytecode_cache=None if custom else _BUILTIN_BYTECODE,
            **(_ANGLE_DELIMITERS if angle_delimiters else {}),
        )
        self._environment.globals.update(template_globals)
        self._render_label = lru_cache(4096)(lambda text: mark_safe(printer.render_label(text)))
        self._environment.filters.update(
            blocks=lambda blocks: mark_safe(printer.render_blocks(blocks)), flow=self._render_flow
        )

    def render(self, name: str, /, **values: Any) -> str:
        """Render the template `name`. A fault in a custom template raises InputFileError."""
        try:
            return self._environment.get_template(name).render(values)
        except Exception as error:
            if isinstance(error, jinja2.TemplateNotFound):
                reason = f"There is no template '{error.name}'"
            elif isinstance(error, QuizgenError | OSError):
                raise
            else:
                reason = (
                    str(error.message) if isinstance(error, jinja2.TemplateError) else repr(error)
                )
            if self._custom is None:
                raise
            raise _make_template_error(self._custom, error, reason) from None

    def read_source(self, name: str) -> str:
        return self._loader.get_source(self._environment, name)[0]

    def _load_custom_source(self, name: str) -> tuple[str, str, None] | None:
        name = name.removeprefix("./")
        if self._custom is None or name not in self._custom.sources:
            return None
        return self._custom.sources[name], str(Path(self._custom.directory, name)), None

    @jinja2.pass_eval_context  # otherwise Jinja formats constants once, when it compiles them
    def _format_value(self, _: object, value: Any) -> Markup:
        if isinstance(value, Markup):
            return value
        if type(value) is str:
            return self._render_label(value)
        if isinstance(value, Table | Picture):
            return mark_safe(self.printer.render_block(value))
        if isinstance(value, float):
            value = Num(f"{value:g}")
        elif not isinstance(value, str | Text | int | tuple):
            value = "" if value is None else str(value)
        return mark_safe(self.printer.render_inline(value))

    def _render_flow(self, text: Text | str) -> Markup:
        source = text if isinstance(text, Text) else Text(text)
        return mark_safe(self.printer.render_paragraphs(source) if text else "")


def _make_template_error(custom: CustomTemplates, error: Exception, reason: str) -> InputFileError:
    """Locate `error` at the last custom template line that Jinja put in its traceback."""
    file_names = {str(Path(custom.directory, name)) for name in custom.sources}
    location = Location(custom.directory)
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename in file_names:
            location = Location(frame.filename, frame.lineno)
    return InputFileError(f"{reason.rstrip('.')}.", code="invalid-template", location=location)
