"""The destinations that formats write to: a directory, or memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import IO
lazy from tempfile import TemporaryFile


class Output(ABC):
    """A destination for files. Their names are relative, with `/` between components."""

    @abstractmethod
    def open_file(self, name: str) -> AbstractContextManager[IO[bytes]]:
        """Create the file `name`, and return a seekable stream that writes it."""

    @abstractmethod
    def open_scratch(self) -> IO[bytes]:
        """Return a stream for intermediate data, which is discarded when it is closed."""

    def write_file(self, name: str, content: bytes) -> None:
        with self.open_file(name) as file:
            file.write(content)


@dataclass(frozen=True)
class DirectoryOutput(Output):
    """Streams files to an existing directory, so that memory does not grow with their size."""

    directory: Path

    def open_file(self, name: str) -> IO[bytes]:
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("wb")

    def open_scratch(self) -> IO[bytes]:
        return TemporaryFile(dir=self.directory)


@dataclass(frozen=True)
class MemoryOutput(Output):
    """Collects files in `files`, without using the file system."""

    files: dict[str, bytes] = field(default_factory=dict)

    @contextmanager
    def open_file(self, name: str) -> Iterator[IO[bytes]]:
        with BytesIO() as file:
            yield file
            self.files[name] = file.getvalue()

    def open_scratch(self) -> IO[bytes]:
        return BytesIO()


class GroupedSpool[Group]:
    """Collects byte strings in a `scratch` stream, to be read back by group once all are added."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self.size = 0
        self.groups: dict[Group, list[tuple[int, int, int]]] = {}  # rank, offset and length

    def add_content(self, group: Group, content: bytes, rank: int = 0) -> None:
        self.groups.setdefault(group, []).append((rank, self.size, len(content)))
        self.size += self._scratch.write(content)

    def read_group(self, group: Group) -> Iterator[bytes]:
        """Yield the contents of `group` by rank, and then in the order that they were added."""
        for _, offset, length in sorted(self.groups[group]):
            self._scratch.seek(offset)
            yield self._scratch.read(length)
