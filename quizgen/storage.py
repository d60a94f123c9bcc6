"""Find and read a set's directory, and replace the files in a directory atomically.

Files are first written to a staging directory. The manifest, `.written.json`, holds a digest of
each file that quizgen wrote, so that a file that the user added or edited is never lost.
"""

import hashlib
import json
import os
import secrets
import shutil
import signal
import threading
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec
lazy import filelock

from quizgen.arguments import PathLike
from quizgen.errors import QuizgenError, StorageError
from quizgen.model.encoding import SET_FILE, parse_set
from quizgen.model.stored import QuizSet
from quizgen.parallel import STOP_SIGNALS

MANIFEST_FILE = ".written.json"
_LOCK_FILE = ".write.lock"
_LOCK_TIMEOUT_SECONDS = 600
_BACKUP_DIRECTORY = ".backup"
_JOURNAL_FILE = ".journal.json"
_STAGING_MAX_AGE_SECONDS = 24 * 3600

# By file name, the digests before and after a commit. None means that the file is absent.
type _Journal = dict[str, tuple[str | None, str | None]]


def find_set_file(path: PathLike) -> Path:
    """Return the JSON file of the set that `path` names: its directory, or a file in that."""
    file = Path(path)
    if not (file.suffix == ".json" and file.is_file()):
        file = (file.parent if file.is_file() else file) / SET_FILE
    if not file.is_file():
        raise StorageError(
            f"This is not a set: there is no {SET_FILE} there. Name a directory that "
            "`quizgen generate` wrote.",
            code="missing-set",
            location=str(path),
        )
    return file


def read_set(path: PathLike) -> QuizSet:
    file = find_set_file(path)
    return parse_set(file.read_bytes(), str(file))


def choose_output_directory(name: str) -> Path:
    """Return `output/NAME`, with a number appended if that exists."""
    paths = (Path("output", name if number == 1 else f"{name}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists())


def _hash_file(path: Path) -> str | None:
    """Return the digest of the file at `path`, or None if there is no file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha1").hexdigest()


def _is_inside(path: Path, directory: Path) -> bool:
    return path.resolve().is_relative_to(directory.resolve())


def read_manifest(directory: Path) -> dict[str, str]:
    """Return the digest of each file that quizgen wrote in `directory`, by relative path."""
    with suppress(OSError, ValueError, AttributeError):
        entries = json.loads((directory / MANIFEST_FILE).read_bytes()).items()
        return {name: digest for name, digest in entries if _is_inside(directory / name, directory)}
    return {}


def is_unmodified(path: Path) -> bool:
    return read_manifest(path.parent).get(path.name) == _hash_file(path)


def check_writable(directory: Path) -> None:
    """Raise StorageError unless `directory` can be created or written to."""
    ancestor = next((path for path in (directory, *directory.parents) if path.exists()), directory)
    if not (ancestor.is_dir() and os.access(ancestor, os.W_OK)):
        cause = "read-only" if ancestor.is_dir() else "a file"
        raise StorageError(
            f"Cannot write to {directory}: {ancestor} is {cause}. Choose another `out=...`.",
            code="write-failed",
        )


def has_same_set(directory: Path, quizset: QuizSet, force: bool) -> bool:
    """Return whether `directory` holds `quizset` or its first versions.

    Raises StorageError if it holds a different set, unless `force` is true.
    """
    if not (directory / SET_FILE).exists():
        return False
    with suppress(QuizgenError):
        stored = read_set(directory)
        if stored.id == quizset.id and stored.versions == quizset.versions[: len(stored.versions)]:
            return True
    if not force:
        raise StorageError(
            f"{directory} holds a different set, which printed papers may depend on. Choose "
            "another `out=...`, or give `force=True` to replace it.",
            code="different-set",
        )
    return False


@contextmanager
def create_staging_directory(directory: Path) -> Iterator[Path]:
    """Yield an empty hidden directory on the same file system, and delete it afterwards."""
    parent = directory if directory.is_dir() else directory.parent
    stage = parent / f".partial-{secrets.token_hex(4)}"
    try:
        stage.mkdir(parents=True)
        _delete_abandoned_stages(parent)
        yield stage
    except OSError as error:
        raise _make_write_error(directory, error) from None
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _delete_abandoned_stages(parent: Path) -> None:
    """Delete the staging directories of killed processes, since they may hold keys."""
    for stage in parent.glob(f".partial-{'[0-9a-f]' * 8}"):
        with suppress(OSError):
            if time.time() - stage.stat().st_mtime > _STAGING_MAX_AGE_SECONDS:
                shutil.rmtree(stage)


def _make_write_error(path: Path, error: OSError) -> StorageError:
    is_in_use = isinstance(error, PermissionError) and path.is_file()
    remedy = " If it is open in another program, close it and try again." if is_in_use else ""
    return StorageError(
        f"Cannot write to {path}: {error.strerror or error}. Nothing was changed.{remedy}",
        code="write-failed",
    )


@contextmanager
def lock_directory(directory: Path) -> Iterator[None]:
    """Exclude other writers from `directory`, which is created if needed. The lock is re-entrant.

    A commit that a killed process left unfinished is rolled back first.
    """
    try:
        directory.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(directory.resolve() / _LOCK_FILE, is_singleton=True)
        lock.acquire(timeout=_LOCK_TIMEOUT_SECONDS)
    except filelock.Timeout:
        raise StorageError(
            f"Another run has been writing to {directory} for {_LOCK_TIMEOUT_SECONDS} seconds. "
            "Try again when it has finished.",
            code="lock-timeout",
        ) from None
    except OSError as error:
        raise _make_write_error(directory, error) from None
    try:
        _roll_back(directory)
        yield
    finally:
        if lock.lock_counter == 1:
            with suppress(OSError):  # Windows refuses, and filelock deletes it there
                Path(lock.lock_file).unlink()
        lock.release()


@contextmanager
def _ignore_stop_signals() -> Iterator[None]:
    is_main_thread = threading.current_thread() is threading.main_thread()
    handlers = {
        stop: signal.signal(stop, signal.SIG_IGN) for stop in STOP_SIGNALS if is_main_thread
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _delete_file(directory: Path, name: str) -> None:
    path = directory / name
    path.unlink(missing_ok=True)
    if path.parent != directory:
        with suppress(OSError):  # it still holds other files
            path.parent.rmdir()


def _move_file(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _roll_back(directory: Path) -> None:
    """Undo the commit that the journal describes, except in files that were edited since."""
    backup = directory / _BACKUP_DIRECTORY
    journal_path = backup / _JOURNAL_FILE
    if journal_path.is_file():
        try:
            journal = msgspec.json.decode(journal_path.read_bytes(), type=_Journal)
            for name, (old_digest, new_digest) in reversed(journal.items()):
                path = directory / name
                if not _is_inside(path, directory) or _hash_file(path) != new_digest:
                    continue
                if old_digest is None:
                    _delete_file(directory, name)
                else:
                    _move_file(backup / name, path)
            journal_path.unlink()
        except (OSError, msgspec.DecodeError) as error:
            raise StorageError(
                f"Cannot restore {directory} after an interrupted write: {error}. The earlier "
                f"files are in {backup}. Close any program that has them open, and try again.",
                code="rollback-failed",
            ) from None
    shutil.rmtree(backup, ignore_errors=True)


def _apply_journal(stage: Path, directory: Path, journal: _Journal) -> None:
    """Apply every change in `journal`, or none. Old files are copied, so none is ever absent."""
    path = backup = directory / _BACKUP_DIRECTORY
    try:
        backup.mkdir()
        for name, (old_digest, _) in journal.items():
            if old_digest is not None:
                (backup / name).parent.mkdir(parents=True, exist_ok=True)
                (path := directory / name).copy(backup / name, preserve_metadata=True)
        (stage / _JOURNAL_FILE).write_bytes(msgspec.json.encode(journal))
        (stage / _JOURNAL_FILE).replace(backup / _JOURNAL_FILE)
        for name, (_, new_digest) in journal.items():
            path = directory / name
            if new_digest is None:
                _delete_file(directory, name)
            else:
                _move_file(stage / name, path)
        (backup / _JOURNAL_FILE).unlink()
    except OSError as error:
        raise _make_write_error(path, error) from None
    finally:
        _roll_back(directory)


def _plan_changes(
    stage: Path, directory: Path, changes: Mapping[str, str | None], editable: Collection[str]
) -> tuple[_Journal, list[str]]:
    """Return the journal for `changes`, which holds each file's new digest, and notes.

    A file that the user edited is staged under a new name. If it is in `editable`, it stays.
    """
    manifest, notes = read_manifest(directory), []
    journal: _Journal = {}
    for name, new_digest in changes.items():
        path = directory / name
        old_digest = _hash_file(path)
        if old_digest and name != SET_FILE and old_digest not in (manifest.get(name), new_digest):
            if name in editable:
                continue
            candidates = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
            kept_path = next(candidate for candidate in candidates if not candidate.exists())
            kept_name = kept_path.relative_to(directory).as_posix()
            (stage / kept_name).parent.mkdir(parents=True, exist_ok=True)
            path.copy(stage / kept_name)
            journal[kept_name] = None, old_digest
            notes.append(f"{path} had changes of yours, so it is kept as {kept_path.name}.")
        if old_digest != new_digest:
            journal[name] = old_digest, new_digest
        if new_digest:
            manifest[name] = new_digest
        else:
            manifest.pop(name, None)
    (stage / MANIFEST_FILE).write_text(json.dumps(manifest, indent=0))
    old_digest, new_digest = (
        _hash_file(directory / MANIFEST_FILE),
        _hash_file(stage / MANIFEST_FILE),
    )
    if old_digest != new_digest:
        journal[MANIFEST_FILE] = old_digest, new_digest
    return journal, notes


def commit_staged_files(
    stage: Path,
    directory: Path,
    *,
    quizset: QuizSet | None = None,
    force: bool = False,
    editable: Collection[str] = (),
    remove: Collection[str] = (),
) -> list[str]:
    """Move the staged files into `directory` and delete the files in `remove`, all or nothing.

    If `quizset` is given, the set in `directory` must be an earlier state of it, unless `force` is
    true. A caller that has read the stored set under the lock does not give it.
    Returns notes on edited files, which are kept under new names.
    """
    paths = sorted(
        (path for path in stage.rglob("*") if path.is_file()),
        key=lambda path: (path.name == SET_FILE, path),
    )
    digests = {path.relative_to(stage).as_posix(): _hash_file(path) for path in paths}
    (stage / MANIFEST_FILE).write_text(json.dumps(digests, indent=0))
    if not directory.exists():
        with suppress(OSError):  # another run may have created it first
            stage.rename(directory)
            return []
    with lock_directory(directory), _ignore_stop_signals():
        if quizset and not has_same_set(directory, quizset, force):
            conflict = next((name for name in digests if (directory / name).exists()), None)
            if conflict and not force:
                raise StorageError(
                    f"{directory} already has a file {conflict}. Choose another `out=...`, or give "
                    "`force=True`.",
                    code="file-exists",
                )
            remove, editable = read_manifest(directory), ()
        changes = {name: None for name in remove if name not in digests} | digests
        journal, notes = _plan_changes(stage, directory, changes, editable)
        _apply_journal(stage, directory, journal)
    return notes
