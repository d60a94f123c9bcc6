"""Add a file to the store. If it is an edited copy of an earlier file, correct that file's rows.

A row is superseded only on evidence that the new row is an edit of it. Any other row is kept, and
`papers` reports two rows that disagree.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
lazy from difflib import SequenceMatcher

from msgspec.structs import replace

from quizgen.grading.attribution import Attribution, SetIndex, match_identities
from quizgen.grading.cells import normalize_cell, parse_reference
from quizgen.grading.store import ResponseStore
from quizgen.model.identity import Identity
from quizgen.model.responses import PartResponse, ResponseSource, Submission
from quizgen.readers.identity_columns import normalize_label

_MIN_LABEL_SIMILARITY = 0.75
_MAX_LABEL_LENGTH = 80  # bounds the cost of a comparison
_MIN_ROWS_FOR_UNIQUENESS = 5  # in fewer rows, even a row of correct answers may be unique


@dataclass(eq=False)
class _Row:
    submission: Submission
    index: int  # in its source
    attribution: Attribution

    @cached_property
    def owner(self) -> tuple[object, str]:
        """A key that is equal for two rows of one student's attempt."""
        student, submission = self.attribution.match.student, self.submission
        return student.id if student else submission.identity, submission.submitted

    @cached_property
    def cells(self) -> dict[str, tuple[str, str]]:
        """The normalised response text and the points of each filled column."""
        return {
            self.get_column(response): (normalize_cell(response.response_text), response.points)
            for response in self.submission.answers
            if response.is_filled
        }

    @cached_property
    def content(self) -> tuple[object, ...]:
        return frozenset(self.cells.items()), self.submission.submitted

    def get_column(self, response: PartResponse) -> str:
        reference = None if self.submission.is_drawn else parse_reference(response.part)
        return reference.number if reference else response.part


def add_sources(
    store: ResponseStore, sources: Sequence[ResponseSource], set_index: SetIndex
) -> ResponseStore:
    """Return `store` with each of `sources` that it has not already read."""
    if len(store.sources) + len(sources) <= 1:
        return replace(store, sources=(*store.sources, *sources))
    identities = (row.identity for s in (*store.sources, *sources) for row in s.submissions)
    attributions = match_identities(identities, set_index.roster)

    def create_rows(source: ResponseSource) -> list[_Row]:
        return [
            _Row(submission, index, attributions[submission.identity])
            for index, submission in enumerate(source.submissions)
        ]

    def is_misaligned(row: _Row) -> bool:
        submission, student = row.submission, row.attribution.match.student
        if submission.is_drawn or submission.is_shifted:
            return submission.is_shifted
        version = set_index.find_version(submission.version, student.id if student else "")
        located, _ = set_index.locate_responses(submission, version)
        first = next((set_index.parts[part_id] for part_id in located), None)
        return bool(first and set_index.keys.find_mismatch(first.version, located))

    stored = [(source, create_rows(source)) for source in store.sources]
    superseded = list(store.superseded)
    for source in sources:
        if _is_known(source, [old for old, _ in stored]):
            continue
        new_rows = create_rows(source)
        for index, (old, old_rows) in enumerate(stored):
            revision = _Revision(old_rows, new_rows, old.path == source.path, is_misaligned)
            if corrected := revision.find_corrected_rows():
                superseded += revision.apply_corrections(corrected)
                kept = [row for row in old_rows if row not in corrected]
                stored[index] = replace(old, skipped=()), kept
        stored.append((source, new_rows))
    merged = (replace(s, submissions=tuple(row.submission for row in rows)) for s, rows in stored)
    return replace(store, sources=tuple(merged), superseded=tuple(superseded))


def _is_known(source: ResponseSource, stored: Sequence[ResponseSource]) -> bool:
    """Return whether `source` was read before, unless it undoes a later edit at the same path."""
    digests = [old.digest for old in stored if old.path == source.path]
    if digests:
        return digests[-1] == source.digest
    return any(old.digest == source.digest for old in stored)


def _group_rows[Key](rows: Iterable[_Row], get_key: Callable[[_Row], Key]) -> dict[Key, list[_Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[get_key(row)].append(row)
    return groups


class _Revision:
    """Compares the rows of a stored file with those of a new one."""

    def __init__(
        self,
        old_rows: Sequence[_Row],
        new_rows: Sequence[_Row],
        is_same_path: bool,
        is_misaligned: Callable[[_Row], bool],
    ) -> None:
        self._old_blanks = [row for row in old_rows if not row.submission.answers]
        self._old = [row for row in old_rows if row.submission.answers]
        self._new = [row for row in new_rows if row.submission.answers]
        self._new_by_owner = _group_rows(self._new, lambda row: row.owner)
        self._is_same_path, self._is_misaligned = is_same_path, is_misaligned
        self._unchanged: dict[_Row, _Row] = {}
        self._edited: dict[_Row, _Row] = {}
        self._moved: dict[_Row, _Row] = {}  # the same answers, under another student

    @cached_property
    def _cell_counts(self) -> Counter[tuple[str, tuple[str, str]]]:
        return Counter(cell for row in self._old for cell in row.cells.items())

    def find_corrected_rows(self) -> dict[_Row, None]:
        """Return the old rows that are superseded: none, unless the new file is an edited copy."""
        self._pair_rows()
        swapped = [old for old in self._moved if self._find_replacements(old)]
        similar = [old for old, new in self._edited.items() if self._is_similar(old, new)]
        evidence_count = len(self._unchanged) + len(swapped) + len(similar)
        is_copy = 0 < min(len(self._old), len(self._new)) <= 2 * evidence_count
        is_complete = len(self._unchanged) + len(self._edited) + len(self._moved) == len(self._old)
        renamed = [
            old
            for old, new in self._moved.items()
            if (is_copy or is_complete) and self._is_renamed(old, new, is_copy, is_complete)
        ]
        if not (is_copy or (renamed and len(renamed) == len(self._moved))):
            return {}
        blanks = self._old_blanks if self._is_same_path else ()
        return dict.fromkeys([*self._unchanged, *self._edited, *swapped, *renamed, *blanks])

    def _pair_rows(self) -> None:
        for old in self._old:
            for new in self._new_by_owner.get(old.owner, ()):
                if new.cells == old.cells:
                    self._unchanged[old] = new
        paired = set(self._unchanged.values())
        changed = _group_rows((new for new in self._new if new not in paired), lambda r: r.content)
        for old in self._old:
            if old in self._unchanged:
                continue
            replacements, copies = self._find_replacements(old), changed.get(old.content)
            is_gone = old.owner not in self._new_by_owner or _has_changed_answer(old, replacements)
            if copies and is_gone:
                self._moved[old] = min(copies, key=lambda new: new.index != old.index)
            elif replacements:
                self._edited[old] = min(replacements, key=lambda new: new in paired)

    def _find_replacements(self, old: _Row) -> list[_Row]:
        """Return the student's new rows that could replace `old`.

        A row that answers only other parts adds to it. A row that fits another key or other columns
        replaces no aligned row, since it may be a classmate's under a mistyped id.
        """
        return [
            new
            for new in self._new_by_owner.get(old.owner, ())
            if _can_replace(old, new)
            and (
                (not old.cells.keys().isdisjoint(new.cells) and not self._is_misaligned(new))
                or self._is_misaligned(old)
            )
        ]

    def _is_similar(self, old: _Row, new: _Row) -> bool:
        """Return whether the rows share most responses, including one that no classmate gave."""
        shared = old.cells.items() & new.cells.items()
        is_mostly_equal = 2 * len(shared) >= len(old.cells.keys() & new.cells.keys())
        return self._is_same_path or (is_mostly_equal and self._has_unique(shared))

    def _has_unique(self, cells: Iterable[tuple[str, tuple[str, str]]]) -> bool:
        return any(self._cell_counts[cell] == 1 for cell in cells)

    def _is_renamed(self, old: _Row, new: _Row, is_copy: bool, is_complete: bool) -> bool:
        """Return whether `new` is `old` with a corrected id, and not a classmate's equal row."""
        identities = old.submission.identity, new.submission.identity
        is_related = is_copy or self._is_same_path
        if old.attribution.is_doubtful or self._is_misaligned(old):
            return is_related or _are_similar(*identities)
        if not (is_related and is_complete):
            return False
        if not old.attribution.is_enrolled and _is_misspelling(*identities):
            return True
        cells = old.cells.items()
        is_unique = len(self._old) >= _MIN_ROWS_FOR_UNIQUENESS and self._has_unique(cells)
        has_same_index = old.index == new.index and (self._is_same_path or len(self._unchanged) > 1)
        return is_copy and (has_same_index or is_unique)

    def apply_corrections(self, corrected: Mapping[_Row, None]) -> list[Submission]:
        """Copy the answers that an edited row leaves blank, and return the rows to archive."""
        archived = [row.submission for row in corrected if row.cells and row not in self._unchanged]
        moved_rows = (new for old, new in self._moved.items() if old in corrected)
        # A second row that contradicts an unchanged one was deleted on purpose.
        unchanged, complete = set(self._unchanged.values()), set(moved_rows)
        for old, new in self._edited.items():
            missing = old.cells.keys() - new.cells.keys()
            is_deleted = new in complete or (new in unchanged and _has_changed_answer(old, [new]))
            if missing and not (is_deleted or self._is_misaligned(old)):
                # An answer that now stands in another column was moved, not erased.
                moved = {cell for _, cell in new.cells.items() - old.cells.items()}
                _copy_answers(old, new, {key for key in missing if old.cells[key] not in moved})
        return archived


def _copy_answers(old: _Row, new: _Row, columns: set[str]) -> None:
    responses = {new.get_column(response): response for response in new.submission.answers}
    for response in old.submission.answers:
        column = new.get_column(response)
        if column in columns and (column in responses or not new.submission.is_drawn):
            responses[column] = response
    new.submission = replace(new.submission, answers=tuple(responses.values()))


def _has_changed_answer(old: _Row, new_rows: Iterable[_Row]) -> bool:
    return any(
        new.cells.get(key, cell) != cell for new in new_rows for key, cell in old.cells.items()
    )


def _can_replace(old: _Row, new: _Row) -> bool:
    """Return False if the rows are different attempts, or namesakes with different versions."""
    first, second = old.submission, new.submission
    if first.is_drawn or second.is_drawn:
        return first.is_drawn == second.is_drawn
    if old.attribution.is_enrolled or first.is_shifted or not (first.version and second.version):
        return True
    has_common_answer = not set(old.cells.values()).isdisjoint(new.cells.values())
    return first.version == second.version or has_common_answer


def _are_similar(first: Identity, second: Identity) -> bool:
    for one, other in ((first.label, second.label), (first.name, second.name)):
        texts = normalize_label(one[:_MAX_LABEL_LENGTH]), normalize_label(other[:_MAX_LABEL_LENGTH])
        if one and SequenceMatcher(None, *texts).ratio() >= _MIN_LABEL_SIMILARITY:
            return True
    return False


def _is_misspelling(first: Identity, second: Identity) -> bool:
    """Return whether they are similar, and do not differ in a number, as in `Student 1`."""
    return _are_similar(first, second) and any(
        one and re.findall(r"\d+", one) == re.findall(r"\d+", other)
        for one, other in ((first.label, second.label), (first.name, second.name))
    )
