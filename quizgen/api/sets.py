"""Generate a set from banks, in memory or in a directory, and add students to a set."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from msgspec.structs import replace

from quizgen.arguments import (
    DEFAULT_BANK,
    PathLike,
    ProgressCallback,
    make_progress_callback,
    resolve_seed,
    split_comma_list,
    validate_choice,
    validate_range,
    validate_style,
    validate_workers,
)
from quizgen.bank import Bank, join_banks, load_bank
from quizgen.errors import ArgumentError, QuizgenError, StorageError
from quizgen.generation import enrolment, sets
from quizgen.generation.sets import MAX_PROBLEMS, GeneratedSet, describe_problems, exclude_problems
from quizgen.model.encoding import SET_FILE
from quizgen.model.identity import Student
from quizgen.model.stored import PaperSize, QuizSet
from quizgen.readers.sources import InputFile, read_input_file
lazy from quizgen.api.integrity import load_set
lazy from quizgen.api.outputs import (
    GenerateResult,
    apply_print_options,
    check_answer_disclosure,
    resolve_formats,
    write_outputs,
)
lazy from quizgen.readers.roster import Roster, parse_roster
lazy from quizgen.rendering.formats import COPIES_PREFIX, FORMATS, find_format_of_file
lazy from quizgen.storage import (
    check_writable,
    choose_output_directory,
    find_set_file,
    has_same_set,
    lock_directory,
    read_manifest,
)

_PRACTICE_VERSION_COUNT = 20


def load_roster(
    content: bytes,
    *,
    name: str = "roster",
    encoding: str | None = None,
    sheet: str | None = None,
    name_column: str | None = None,
    id_column: str | None = None,
) -> Roster:
    """Return the students in a CSV or xlsx file's `content`, with the options of `generate`."""
    file = InputFile(name, content)
    return parse_roster(
        file, encoding=encoding, sheet=sheet, name_column=name_column, id_column=id_column
    )


def generate_set(
    *banks: Bank,
    count: int | None = None,
    versions: int | None = None,
    seed: str | int | None = None,
    only: str | Sequence[str] | None = None,
    students: Sequence[Student] = (),
    avoid: Sequence[QuizSet] = (),
    practice: bool = False,
    workers: int | None = None,
    progress: ProgressCallback | None = None,
) -> GeneratedSet:
    """Return the set that `generate` would store, and notes, without using the file system.

    A `practice` set draws other numbers than papers of the same seed, and 20 versions by default.
    """
    _validate_sizes(count, versions, workers)
    if not banks:
        raise ArgumentError("Give at least one bank.", code="missing-argument")
    if len({student.id for student in students}) < len(students):
        raise ArgumentError("Two of the students have the same id.", code="duplicate-id")
    bank = join_banks(banks, split_comma_list(only), interleave=bool(count))
    version_count = versions or len(students) or (_PRACTICE_VERSION_COUNT if practice else 1)
    paper_size = count or sum(exercise.spec.repeat for exercise in bank.exercises)
    avoided = [describe_problems(other) for other in avoid]
    quizset, notes = sets.generate_set(
        bank,
        resolve_seed(seed),
        enrolment.assign_students(students, version_count),
        count=count,
        avoid=avoided,
        practice=practice,
        advance=make_progress_callback(progress, "Drawing", paper_size * version_count),
        workers=workers,
    )
    quizset = enrolment.share_versions(quizset, students)
    return GeneratedSet(quizset if practice else exclude_problems(quizset, avoided), notes)


def add_students(
    quizset: QuizSet,
    students: Sequence[Student],
    *,
    versions: int | None = None,
    avoid: Sequence[QuizSet] = (),
    workers: int | None = None,
) -> GeneratedSet:
    """Return the set with a paper for each of `students` who has none. No other paper changes.

    `versions` adds spare versions up to that total. No new paper has a problem from `avoid`.
    """
    _validate_sizes(None, versions, workers)
    quizset = exclude_problems(quizset, map(describe_problems, avoid))
    return enrolment.add_students(quizset, students, versions, workers=workers)


def _validate_sizes(count: int | None, versions: int | None, workers: int | None) -> None:
    validate_range("count", count, 1, MAX_PROBLEMS)
    validate_range("versions", versions, 1, MAX_PROBLEMS)
    validate_workers(workers)


def generate(
    *banks: PathLike,
    count: int | None = None,
    versions: int | None = None,
    seed: str | int | None = None,
    only: str | Sequence[str] | None = None,
    style: str | None = None,
    formats: str | Sequence[str] | None = None,
    roster: PathLike | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    name_column: str | None = None,
    id_column: str | None = None,
    avoid: PathLike | Sequence[PathLike] = (),
    out: PathLike | None = None,
    force: bool = False,
    reveal: bool = False,
    each: bool = False,
    paper: str | None = None,
    templates: PathLike | None = None,
    workers: int | None = None,
    progress: ProgressCallback | None = None,
) -> GenerateResult:
    """Draw problems from the banks and write them as a set. The arguments are the command's.

    With a roster and an `out` that holds a set, students who have no paper yet are added to it.
    """
    selected, sources = resolve_formats(formats), banks or (DEFAULT_BANK,)
    is_practice = all(format.reveals_answers for format in selected)
    _validate_sizes(count, versions, workers)
    if paper:
        validate_choice("paper", paper, PaperSize)
    if out is not None:
        check_writable(Path(out))
    if not reveal:
        check_answer_disclosure(selected, (), out)
    avoided_paths = [avoid] if isinstance(avoid, str | Path) else avoid
    avoided = [load_set(path, workers=workers) for path in avoided_paths]
    students, roster_notes = _read_roster(
        roster, encoding=encoding, sheet=sheet, name_column=name_column, id_column=id_column
    )

    def load_banks() -> list[Bank]:
        return [load_bank(source, validate_style(style)) for source in sources]

    existing = Path(out) if out and (Path(out) / SET_FILE).is_file() else None
    with lock_directory(existing) if existing else nullcontext():
        is_update = bool(existing and students) and not force
        if existing and is_update:
            stored = load_set(existing, workers=workers)
            if banks or count or only or style or seed is not None:
                bank = join_banks(load_banks(), split_comma_list(only), interleave=bool(count))
                _check_same_set(existing, stored, bank, seed, count, avoided, is_practice)
            quizset, notes = add_students(
                stored, students, versions=versions, avoid=avoided, workers=workers
            )
            # Every format in the directory is written again, or it would lack the new papers.
            manifest = read_manifest(existing)
            present = set(map(find_format_of_file, manifest))
            kept = [format for format in FORMATS.values() if format in present]
            selected = list(dict.fromkeys([*kept, *selected])) if formats else kept or selected
            each = each or any(name.startswith(COPIES_PREFIX) for name in manifest)
        else:
            quizset, notes = generate_set(
                *load_banks(),
                count=count,
                versions=versions,
                seed=seed,
                only=only,
                students=students,
                avoid=avoided,
                practice=is_practice,
                workers=workers,
                progress=progress,
            )
            if existing:
                quizset = _merge_stored_set(existing, quizset, is_practice, workers)
        quizset = apply_print_options(quizset, paper, templates)
        directory = Path(out or choose_output_directory(f"{Path(sources[0]).stem}-{quizset.id}"))
        if (is_update or has_same_set(directory, quizset, force)) and not reveal:
            check_answer_disclosure(selected, read_manifest(directory), directory)
        files, output_notes = write_outputs(
            quizset,
            directory,
            selected,
            is_update=is_update,
            force=force,
            optional=() if formats else resolve_formats(None)[1:],
            each=each,
            workers=workers,
            progress=progress,
        )
    for path in avoided_paths:
        output_notes += _record_exclusion(path, quizset, workers)
    return GenerateResult(quizset, directory, files, [*roster_notes, *notes, *output_notes])


def _read_roster(path: PathLike | None, **options: str | None) -> tuple[list[Student], list[str]]:
    if path:
        return parse_roster(read_input_file(path), **options)
    if name := next(filter(options.get, options), None):
        raise ArgumentError(f"`{name}=...` applies only with `roster=...`.")
    return [], []


def _check_same_set(
    directory: Path,
    stored: QuizSet,
    bank: Bank,
    seed: str | int | None,
    count: int | None,
    avoided: Sequence[QuizSet],
    is_practice: bool,
) -> None:
    """Raise StorageError unless the arguments give the set `stored`, which is in `directory`."""
    seed = stored.seed if seed is None else str(seed)
    first_student = stored.versions[0].students[:1] or (None,)
    # The set may have been drawn with an `avoid` that is not given again.
    for avoid in ([describe_problems(other) for other in avoided], stored.excluded):
        quizset, _ = sets.generate_set(
            bank, seed, first_student, count=count, avoid=avoid, practice=is_practice
        )
        if quizset.id == stored.id:
            return
    raise StorageError(
        f"{directory} holds a different set, which printed papers may depend on. To add latecomers "
        "to it, give only `roster=...` and `out=...`. For a new set, choose another `out=...`, or "
        "give `force=True` to replace it.",
        code="different-set",
    )


def _merge_stored_set(
    directory: Path, quizset: QuizSet, is_practice: bool, workers: int | None
) -> QuizSet:
    """If `directory` holds `quizset`, return it with the templates and exclusions stored there."""
    try:
        stored = load_set(directory, workers=workers)
    except QuizgenError:
        return quizset
    if stored.id != quizset.id:
        return quizset
    merged = replace(quizset, templates=stored.templates, excluded=stored.excluded)
    merged = exclude_problems(merged, quizset.excluded)
    if not stored.excluded:
        return merged
    # The stored problems stay, and further versions are drawn again to avoid the exclusions.
    kept = _copy_problems(merged, stored)
    added = [
        next(iter(version.students), None) for version in merged.versions[len(kept.versions) :]
    ]
    redrawn, _ = sets.add_versions(kept, added, practice=is_practice, workers=workers)
    return _copy_problems(merged, redrawn)


def _copy_problems(target: QuizSet, source: QuizSet) -> QuizSet:
    """Return `target` with the problems of `source`, and only the versions that both have."""
    versions = (
        replace(version, problems=other.problems, examples=other.examples)
        for version, other in zip(target.versions, source.versions, strict=False)
    )
    return replace(target, versions=tuple(versions))


def _record_exclusion(avoided_path: PathLike, quizset: QuizSet, workers: int | None) -> list[str]:
    """Store the problems of `quizset` in the set that it avoided, whose latecomers must not get
    them. Return a note if that set is read-only, in which case it can take no latecomers."""
    file = find_set_file(avoided_path)
    if file.name != SET_FILE or not os.access(file.parent, os.W_OK):
        return [f"{file} cannot record this set. To add latecomers to a copy, give `avoid=...`."]
    with lock_directory(file.parent):
        avoided = exclude_problems(load_set(file, workers=workers), [describe_problems(quizset)])
        write_outputs(avoided, file.parent)
    return []
