"""What the readers of downloads share: select each student's attempt, and collect its responses."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from quizgen.model.identity import Identity
from quizgen.model.labels import QuestionCode, strip_version
from quizgen.model.responses import Response, Responses, SkippedEntry
from quizgen.model.stored import Part, Problem, QuizSet
from quizgen.readers.grid import Grid, GridRow
from quizgen.readers.identity_columns import is_filler, is_non_person
from quizgen.readers.roster_index import IdAllocator

NO_ATTEMPT = "There is no attempt."
_FOREIGN_QUESTION = "The question is not one of quizgen's, so it was not marked."
_OPTION_LABEL = re.compile(r"""(?:^|[;,\n])[\s"\[]*\(([a-z])\)(?=[\s;,]|$)""")


class Attempt(NamedTuple):
    """One row of a download."""

    student_key: Hashable  # equal for the attempts of one student
    student: str  # the label for messages and for `Response.student`
    identity: Identity
    row: GridRow
    submitted: str = ""  # in ISO form
    sequence: str = ""  # orders attempts with equal dates, such as a zero-padded attempt number
    is_finished: bool = True
    doubt: str = ""  # why the attempt's responses are unsettled


class ResponseCell(NamedTuple):
    attempt: Attempt
    column: int
    text: str
    heading: str = ""  # if given, a location names it in place of the column's number


class _Question(NamedTuple):
    """What a platform's question asks: a problem, or one of its parts."""

    version_name: str
    problem: Problem
    parts: Sequence[Part]


def get_data_rows(grid: Grid, header: GridRow) -> list[GridRow]:
    """Return the rows below `header`, without repeated headers and rules."""
    return [row for row in grid.get_rows_below(header) if not is_filler(row.cells, header.cells)]


class ResponseCollector:
    """Accumulates the responses in one file, and the entries that were not marked."""

    def __init__(self, grid: Grid, quizset: QuizSet) -> None:
        self.skipped: list[SkippedEntry] = []
        self._grid, self._file_name, self._set_id = grid, PurePath(grid.name).name, quizset.id
        self._responses: list[Response] = []
        self._other_set_ids: dict[str, None] = {}
        self._draw_counts = Counter(problem.exercise for problem in quizset.versions[0].problems)
        self._questions: dict[str, _Question] = {}  # by the id in a question's code
        for version in quizset.versions:
            for problem in version.problems:
                # An open part of a longer problem is a separate question on every platform.
                parts = [part for part in problem.parts if not part.traits.is_manual]
                self._questions[problem.id] = _Question(version.name, problem, parts)
                for part in problem.parts:
                    self._questions[part.id] = _Question(version.name, problem, [part])

    def select_attempts(self, attempts: Iterable[Attempt]) -> list[Attempt]:
        """Return each student's latest finished attempt, in row order, and skip the others.

        An unfinished attempt is selected only if the student finished none. Of attempts that the
        file does not order, the last in `attempts` is selected, with a `doubt`.
        """
        by_student: defaultdict[Hashable, list[Attempt]] = defaultdict(list)
        for attempt in attempts:
            if is_non_person(attempt.identity):
                message = "The row is a summary or a test student, so it was not marked."
                self.skip_row(attempt.student, attempt.row, message)
            else:
                by_student[attempt.student_key].append(attempt)
        selected = sorted(map(self._select_latest, by_student.values()), key=lambda a: a.row.line)
        labels = IdAllocator()  # namesakes need distinct values of `Response.student`
        return [a._replace(student=a.student and labels.allocate_id(a.student)) for a in selected]

    def _select_latest(self, attempts: Sequence[Attempt]) -> Attempt:
        is_dated = all(attempt.submitted for attempt in attempts if attempt.is_finished)

        def get_rank(attempt: Attempt) -> tuple[bool, str, str]:
            return attempt.is_finished, attempt.submitted if is_dated else "", attempt.sequence

        *others, latest = sorted(attempts, key=get_rank)
        if not latest.is_finished:
            message = "The attempt was never submitted. It was marked as it stands."
            self.skip_row(latest.student, latest.row, message)
        for other in others:
            self.skip_row(other.student, other.row, _describe_superseded(other, latest))
            if get_rank(other) == get_rank(latest) and other.row.cells != latest.row.cells:
                latest = latest._replace(
                    doubt=f"The file does not show whether row {other.row.line} or row "
                    f"{latest.row.line} is the later attempt. Delete the row that should not count."
                )
        return latest

    def select_columns(
        self, codes: Mapping[int, QuestionCode], answered: Collection[int], blank: Iterable[int]
    ) -> list[int]:
        """Return `answered` plus the `blank` columns that the student was given and left blank.

        Any other blank column is a variant that the student never saw. `codes` is by column.
        """
        questions = {
            column: self._questions[code.question_id]
            for column in (*answered, *blank)
            if (code := codes[column]).set_id == self._set_id
            and code.question_id in self._questions
        }
        version_counts = Counter(questions[c].version_name for c in answered if c in questions)
        answered_columns, columns = set(answered), set(answered)
        numbers: set[str] = set()
        draw_counts: Counter[tuple[str, str]] = Counter()

        def get_priority(column: int) -> tuple[bool, int]:
            return column not in answered_columns, -version_counts[questions[column].version_name]

        for column in sorted(questions, key=get_priority):
            id, problem = codes[column].question_id, questions[column].problem
            number, pool = strip_version(id), (problem.exercise, id.removeprefix(problem.id))
            has_room = draw_counts[pool] < self._draw_counts[problem.exercise]
            if column in answered_columns or (has_room and number not in numbers):
                columns.add(column)
                numbers.add(number)
                draw_counts[pool] += 1
        return sorted(columns)

    def find_parts(self, code: QuestionCode | None, cell: ResponseCell) -> Sequence[Part]:
        """Return the parts that `code` names. If the set has none, skip `cell`."""
        if code is None:
            self._skip_cell(cell, _FOREIGN_QUESTION)
        elif code.set_id != self._set_id:
            self._other_set_ids[code.set_id] = None
            self._skip_cell(cell, f"Question {code} is from another set, so it was not marked.")
        elif (question := self._questions.get(code.question_id)) and question.parts:
            return question.parts
        else:
            message = f"The set has no problem {code.question_id}, so it was not marked."
            self._skip_cell(cell, message)
        return ()

    def find_part(self, code: QuestionCode, cell: ResponseCell) -> Part | None:
        """Return the one part that `code` names. If it names none or several, skip `cell`."""
        parts = self.find_parts(code, cell)
        if len(parts) > 1:
            example = code._replace(question_id=parts[0].id)
            message = (
                f"Problem {code.question_id} has {len(parts)} parts, so the cell was not marked. "
                f"Head the column with one part's code, such as {example}."
            )
            self._skip_cell(cell, message)
        return parts[0] if len(parts) == 1 else None

    def add_response(self, cell: ResponseCell, part: Part, doubt: str = "") -> None:
        attempt, text = cell.attempt, cell.text
        if part.options and (labels := _find_option_labels(text, part)):
            text = ", ".join(labels if part.traits.is_multiple else labels[:1])
        response = Response(
            attempt.student,
            part.id,
            text,
            self._format_location(cell),
            name=attempt.identity.name,
            is_date=cell.column in attempt.row.date_columns,
            identity=attempt.identity,
            submitted=attempt.submitted,
            doubt=attempt.doubt or doubt,
        )
        self._responses.append(response)

    def skip_row(self, student: str, row: GridRow, message: str) -> None:
        self.skipped.append(SkippedEntry(student, f"{self._file_name}, row {row.line}", message))

    def skip_foreign_column(self, column: int) -> None:
        location = f"{self._file_name}, column {column + 1}"
        self.skipped.append(SkippedEntry("", location, _FOREIGN_QUESTION))

    def _skip_cell(self, cell: ResponseCell, message: str) -> None:
        location = self._format_location(cell)
        self.skipped.append(SkippedEntry(cell.attempt.student, location, message, cell.text))

    def _format_location(self, cell: ResponseCell) -> str:
        column = cell.heading or f"column {cell.column + 1}"
        return f"{self._file_name}, row {cell.attempt.row.line}, {column}"

    def build_responses(self) -> Responses:
        """Return the responses. Raise InputFileError if none is to a question of the set."""
        if self._responses:
            return Responses(self._responses, self.skipped, is_drawn=True)
        if self._other_set_ids:
            message = (
                f"Its questions are from set {', '.join(self._other_set_ids)}, and this is set "
                f"{self._set_id}. Grade it against the set that the quiz came from."
            )
            raise self._grid.create_error("different-set", message)
        reason = self.skipped[0].message if self.skipped else "It holds no attempt at the quiz."
        raise self._grid.create_error("no-responses", f"There is nothing to mark. {reason}")


def _describe_superseded(attempt: Attempt, latest: Attempt) -> str:
    date, latest_date = (
        f" ({a.submitted[:16].replace('T', ' ')})" if a.submitted else "" for a in (attempt, latest)
    )
    message = f"Another attempt{date}, which was not marked."
    message += f" Row {latest.row.line}{latest_date} was marked."
    if attempt.identity.label == attempt.identity.name:
        message += " The rows have a name but no id, so check that they are from one student."
    return message


def _find_option_labels(text: str, part: Part) -> list[str]:
    """Return the labels that begin the chosen options, without those within an option's text.

    Platforms alter the rest of `text`, so it cannot be compared with the options.
    """
    option_texts = {option.label: option.text for option in part.options}
    labels: list[str] = []
    embedded: list[str] = []
    for label in _OPTION_LABEL.findall(text):
        if embedded[:1] == [label]:
            del embedded[0]
        else:
            labels.append(label)
            embedded = _OPTION_LABEL.findall(f"_{option_texts.get(label, '')}")
    return labels
