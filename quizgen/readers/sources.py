"""Input files as named bytes, and the sources of the other files that they name.

This is the only reader that touches the file system. The others parse an `InputFile`.
"""

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from quizgen.errors import InputFileError, suggest_name

MAX_FILE_BYTES = 100 * 2**20
_MAX_NAME_BYTES = 255


class DirectorySource(NamedTuple):
    """The files in `directory` and its subdirectories. No symbolic link may lead outside it."""

    directory: Path

    def read_file(self, name: str, max_bytes: int) -> InputFile | None:
        """Return the file at the relative path `name`, or None if there is none."""
        root = self.directory.resolve()
        path = root / name
        if "\0" in name or not path.resolve().is_relative_to(root):
            raise _create_outside_error(name)
        if not path.is_file():
            return None
        return read_input_file(self.directory / path.relative_to(root, walk_up=True), max_bytes)

    def list_names(self) -> list[str]:
        return [path.name for path in self.directory.iterdir()]


class MappingSource(NamedTuple):
    """The `files` whose names, such as `data/iris.csv`, start with `prefix`."""

    files: Mapping[str, bytes]
    prefix: str = ""

    def read_file(self, name: str, max_bytes: int) -> InputFile | None:
        """Return the file at the relative path `name`, or None if there is none."""
        relative_name = posixpath.normpath(name)
        if relative_name.partition("/")[0] in ("", ".."):
            raise _create_outside_error(name)
        if (key := self.prefix + relative_name) not in self.files:
            return None
        check_byte_count(key, len(self.files[key]), max_bytes)
        source = MappingSource(self.files, key.removesuffix(posixpath.basename(key)))
        return InputFile(key, self.files[key], source)

    def list_names(self) -> list[str]:
        return [key.removeprefix(self.prefix) for key in self.files if key.startswith(self.prefix)]


class InputFile(NamedTuple):
    """A file's `content`, its `name` for messages, and the `source` of the files that it names."""

    name: str
    content: bytes
    source: DirectorySource | MappingSource = MappingSource({})

    @classmethod
    def from_text(cls, name: str, text: str, files: Mapping[str, bytes] | None = None) -> InputFile:
        """Return a UTF-8 file that holds `text`, and that may name any of `files`."""
        return cls(name, text.encode(errors="surrogatepass"), MappingSource(files or {}))

    def read_referenced_file(self, name: str, max_bytes: int = MAX_FILE_BYTES) -> InputFile:
        """Return the file `name` from `source`.

        Raise InputFileError if it is missing, outside `source` or larger than `max_bytes`.
        """
        if len(name.encode(errors="replace")) > _MAX_NAME_BYTES:
            message = f"The file name '{name[:40]}...' is longer than {_MAX_NAME_BYTES} bytes."
            raise InputFileError(message, code="invalid-file-name")
        if file := self.source.read_file(name.replace("\\", "/"), max_bytes):
            return file
        candidates = [
            other
            for other in sorted(self.source.list_names())
            if other != Path(self.name).name
            if Path(other).suffix.lower() == Path(name).suffix.lower()
        ]
        hint = suggest_name(name, candidates) if candidates else "Add it, or correct its name."
        raise InputFileError(
            f"There is no file '{name}' in the bank's directory. {hint}", code="file-not-found"
        )


def read_input_file(path: str | Path, max_bytes: int = MAX_FILE_BYTES) -> InputFile:
    """Return the file at `path`. Raise InputFileError if it is unreadable or over `max_bytes`."""
    name, path = str(path), Path(path)
    try:
        with path.open("rb") as file:
            check_byte_count(name, os.fstat(file.fileno()).st_size, max_bytes)
            content = file.read(max_bytes + 1)  # a pipe reports a size of 0
    except FileNotFoundError:
        message = "There is no such file."
        raise InputFileError(message, code="file-not-found", location=name) from None
    except OSError as error:
        message = f"cannot be read: {error.strerror}."
        raise InputFileError(message, code="unreadable-file", location=name) from None
    check_byte_count(name, len(content), max_bytes)
    directory = path.resolve().parent if path.is_symlink() else path.parent
    return InputFile(name, content, DirectorySource(directory))


def check_byte_count(name: str, byte_count: int, max_bytes: int = MAX_FILE_BYTES) -> None:
    if byte_count > max_bytes:
        message = f"is larger than the limit of {max_bytes / 2**20:.0f} MB."
        raise InputFileError(message, code="file-too-large", location=name)


def _create_outside_error(name: str) -> InputFileError:
    message = f"'{name}' is outside the bank's directory. Copy the file into that directory."
    return InputFileError(message, code="file-outside-directory")
