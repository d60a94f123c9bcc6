"""The teacher's adjustments file: parse it, and resolve its names against the set and the class.

A selector names parts: a part's or a problem's id or number, `#` and an exercise's id, or `all`.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from string import ascii_lowercase
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from quizgen.errors import Diagnostic, InputFileError, KeyPath, suggest_name
from quizgen.grading.cells import parse_reference
from quizgen.grading.matching import RowAdjustments
from quizgen.grading.papers import AnsweredPaper
from quizgen.kinds.spec import CommaSeparated, StrictModel
from quizgen.marking.answer_types import parse_answer
from quizgen.model.identity import Identity, Student, create_student
from quizgen.model.labels import strip_version
from quizgen.model.stored import Part, Problem, QuizSet
from quizgen.readers.documents import parse_yaml, validate_model
from quizgen.readers.roster_index import RosterIndex
from quizgen.readers.sources import InputFile

_ALL_PARTS = "all"


def _replace_decimal_comma(value: Any) -> Any:
    return value.replace(",", ".") if isinstance(value, str) else value


def _normalize_zero(value: Any) -> Any:
    return "wrong" if str(value).casefold() in ("0", "zero", "wrong") else value


def _wrap_in_mapping(key: str) -> BeforeValidator:
    """Return a validator that reads a lone value as a mapping with the one `key`."""
    return BeforeValidator(lambda value: value if isinstance(value, dict) else {key: value})


_Amount = Annotated[float, BeforeValidator(_replace_decimal_comma), Field(ge=0, le=1000)]
_Amounts = Annotated[dict[str, _Amount], _wrap_in_mapping(_ALL_PARTS)]
_Texts = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class MarkOverride(StrictModel):
    score: _Amount  # in points
    comment: str = Field("", max_length=5000)


class _AdjustmentsFile(StrictModel):
    drop: Annotated[list[str], CommaSeparated] = Field([])
    points: _Amounts = Field({})
    tolerance: _Amounts = Field({})
    accept: dict[str, _Texts] = Field({})
    marks: dict[str, dict[str, Annotated[MarkOverride, _wrap_in_mapping("score")]]] = Field({})
    answers: dict[str, dict[str, str]] = Field({})
    unreadable: Annotated[Literal["wrong", "review"], BeforeValidator(_normalize_zero)] = "review"
    confirm: _Texts = Field([])
    remove: _Texts = Field([])
    reassign: dict[str, str] = Field({})
    version: dict[str, str] = Field({})


class Adjustments(NamedTuple):
    """The changes to marks, with every name resolved."""

    dropped: Mapping[str, bool]  # by selector, as the next three are
    points: Mapping[str, float]
    tolerances: Mapping[str, float]
    accepted: Mapping[str, Sequence[str]]
    is_unreadable_wrong: bool
    marks: Mapping[str, Mapping[str, MarkOverride]] = {}  # by student id and part id
    response_texts: Mapping[str, Mapping[str, str]] = {}  # by student id and part id
    confirmed: Collection[str] = ()  # student ids

    def is_dropped(self, problem: Problem, part: Part) -> bool:
        return any(_select_values(self.dropped, problem, part))

    def get_points(self, problem: Problem, part: Part) -> float:
        if self.is_dropped(problem, part):
            return 0
        return next(iter(_select_values(self.points, problem, part)), part.points)

    def get_tolerance(self, problem: Problem, part: Part) -> float | None:
        return next(iter(_select_values(self.tolerances, problem, part)), None)

    def list_accepted(self, problem: Problem, part: Part) -> list[str]:
        return [text for texts in _select_values(self.accepted, problem, part) for text in texts]


def _list_selectors(problem: Problem, part: Part) -> tuple[str, ...]:
    """Return every selector that includes `part`, the most specific first."""
    ids = part.id, problem.id
    return *ids, *map(strip_version, ids), f"#{problem.exercise}", _ALL_PARTS


def _select_values[Value](values: Mapping[str, Value], problem: Problem, part: Part) -> list[Value]:
    """Return the `values` whose selectors include `part`, the most specific first."""
    selectors = _list_selectors(problem, part) if values else ()
    return [values[selector] for selector in selectors if selector in values]


class AdjustmentsResolver:
    """Resolves the names in an adjustments file.

    Call `resolve_rows`, and then `resolve_marks`, which raises InputFileError with the diagnostics
    of both.
    """

    def __init__(self, file: InputFile | None, quizset: QuizSet) -> None:
        self._quizset, self._document = quizset, parse_yaml(file or InputFile("", b""))
        self._diagnostics = list(self._document.diagnostics)
        self._students: dict[str, Student] = {}  # by id; the rows in one step, and then the papers
        self._roster_index: RosterIndex | None = None
        data = self._document.data or {}
        if isinstance(data, dict):  # a heading may be left with nothing under it
            data = {key: value for key, value in data.items() if value not in ("", None)}
        self._file = validate_model(_AdjustmentsFile, data, self._document.locate)

    def resolve_rows(self, students: Sequence[Student]) -> RowAdjustments:
        self._students = {student.id: student for student in students}
        removed = self._resolve_students("remove", self._file.remove)
        reassigned, versions = {}, {}
        for label, target in self._file.reassign.items():
            id = self._resolve_student(label, ("reassign", label))
            if id and (target_id := self._resolve_student(target, ("reassign", label))):
                reassigned[id] = target_id
        names = [version.name for version in self._quizset.versions]
        for label, name in self._file.version.items():
            if name.upper() not in names:
                message = f"There is no version '{name}'. {suggest_name(name, names)}"
                self._add_diagnostic("unknown-version", message, ("version", label))
            elif id := self._resolve_student(label, ("version", label)):
                versions[id] = name.upper()
        return RowAdjustments(removed, reassigned, versions)

    def resolve_marks(self, papers: Sequence[AnsweredPaper]) -> Adjustments:
        file = self._file
        adjustments = Adjustments(
            {self._resolve_selector(name, ("drop", i)): True for i, name in enumerate(file.drop)},
            self._resolve_keys("points", file.points),
            self._resolve_keys("tolerance", file.tolerance),
            self._resolve_keys("accept", file.accept),
            file.unreadable == "wrong",
        )
        for name, texts in file.accept.items():
            self._check_accepted(name, texts)
        if file.marks or file.answers or file.confirm:
            adjustments = self._add_student_changes(adjustments, papers)
        if self._diagnostics:
            raise InputFileError(*self._diagnostics)
        return adjustments

    def _add_student_changes(
        self, adjustments: Adjustments, papers: Sequence[AnsweredPaper]
    ) -> Adjustments:
        file, papers_by_id = self._file, {paper.id: paper for paper in papers}
        self._students = {paper.id: create_student(paper.identity, paper.id) for paper in papers}
        self._roster_index = None
        marks: dict[str, dict[str, MarkOverride]] = {}
        entries = self._iter_entries("marks", file.marks, papers_by_id)
        for id, problem, part, mark, key_path in entries:
            points = adjustments.get_points(problem, part)
            if mark.score > points and not adjustments.is_dropped(problem, part):
                message = f"{mark.score:g} is more than the part is worth, which is {points:g}."
                self._add_diagnostic("out-of-range", message, key_path)
            marks.setdefault(id, {})[part.id] = mark
        texts: dict[str, dict[str, str]] = {}
        for id, _, part, text, _ in self._iter_entries("answers", file.answers, papers_by_id):
            texts.setdefault(id, {})[part.id] = text
        confirmed = self._resolve_students("confirm", file.confirm)
        return adjustments._replace(marks=marks, response_texts=texts, confirmed=confirmed)

    def _iter_entries[Value](
        self,
        section: str,
        values: Mapping[str, Mapping[str, Value]],
        papers: Mapping[str, AnsweredPaper],
    ) -> Iterator[tuple[str, Problem, Part, Value, KeyPath]]:
        """Yield the student id, problem, part, value and key path of each entry of `section`."""
        seen_ids = set()
        for label, part_values in values.items():
            if (id := self._resolve_student(label, (section, label))) is None:
                continue
            if id in seen_ids:
                message = f"'{id}' is here twice. Join their {section}."
                self._add_diagnostic("duplicate-key", message, (section, label))
            seen_ids.add(id)
            paper = papers[id]
            pairs = [(problem, p) for problem in paper.problems for p in paper.list_parts(problem)]
            for name, value in part_values.items():
                selector, key_path = self._find_selector(name), (section, label, name)
                matches = [pair for pair in pairs if selector in _list_selectors(*pair)]
                if len(matches) == 1:
                    yield id, *matches[0], value, key_path
                    continue
                choices = ", ".join(part.id for _, part in matches or pairs) or "none is known"
                message = f"'{name}' must name one part of this student's paper: {choices}."
                code = "ambiguous-part" if matches else "unknown-part"
                self._add_diagnostic(code, message, key_path)

    def _check_accepted(self, name: str, texts: Sequence[str]) -> None:
        """Check that `name` is one part of each problem, and that `texts` are answers to it."""
        parts, key_path = self._parts.get(self._find_selector(name) or "", []), ("accept", name)
        if len({part.id.rstrip(ascii_lowercase) for part in parts}) < len({p.id for p in parts}):
            message = f"'{name}' has several parts. Name one, such as {parts[0].id}."
            self._add_diagnostic("ambiguous-part", message, key_path)
            return
        for text in texts:
            if parts and all(parse_answer(part, text) is None for part in parts):
                message = f"'{text}' cannot be read as an answer to '{name}'."
                self._add_diagnostic("invalid-value", message, key_path)
            elif len({_get_option_texts(part, text) for part in parts}) > 1:
                message = (
                    f"'{text}' is another option in each version. Name one, as in {parts[0].id}."
                )
                self._add_diagnostic("ambiguous-value", message, key_path)

    def _resolve_students(self, section: str, labels: Sequence[str]) -> set[str]:
        ids = (self._resolve_student(label, (section, i)) for i, label in enumerate(labels))
        return set(filter(None, ids))

    def _resolve_student(self, label: str, key_path: KeyPath) -> str | None:
        """Return the id of the student whose id, or else any other identifier, is `label`."""
        if label in self._students:
            return label
        self._roster_index = self._roster_index or RosterIndex(self._students.values())
        ids = [s.id for s in self._roster_index.match_identity(Identity(name=label)).candidates]
        if len(ids) == 1:
            return ids[0]
        if ids:
            message = f"Several students have that name. Use an id: {', '.join(ids)}."
        else:
            names = (name for s in self._students.values() for name in (s.id, s.name))
            message = f"There is no student '{label}'. {suggest_name(label, names)}"
        self._add_diagnostic("ambiguous-student" if ids else "unknown-student", message, key_path)
        return None

    @cached_property
    def _parts(self) -> dict[str, list[Part]]:
        """The parts that each selector includes."""
        parts: dict[str, list[Part]] = {}
        for problem in (p for version in self._quizset.versions for p in version.problems):
            for part in problem.parts:
                for selector in _list_selectors(problem, part):
                    parts.setdefault(selector, []).append(part)
        return parts

    def _find_selector(self, name: str) -> str | None:
        candidates = f"#{name}", "".join(parse_reference(name) or ()), name
        return next((selector for selector in candidates if selector in self._parts), None)

    def _resolve_selector(self, name: str, key_path: KeyPath) -> str:
        if selector := self._find_selector(name):
            return selector
        names = [exercise.id for exercise in self._quizset.exercises]
        names += [strip_version(problem.id) for problem in self._quizset.versions[0].problems]
        message = f"The set has no exercise, problem or part '{name}'. {suggest_name(name, names)}"
        self._add_diagnostic("unknown-part", message, key_path)
        return name

    def _resolve_keys[Value](self, section: str, values: Mapping[str, Value]) -> dict[str, Value]:
        return {self._resolve_selector(name, (section, name)): v for name, v in values.items()}

    def _add_diagnostic(self, code: str, message: str, key_path: KeyPath) -> None:
        self._diagnostics.append(Diagnostic(code, message, self._document.locate(key_path)))


def _get_option_texts(part: Part, response_text: str) -> frozenset[str]:
    labels = parse_answer(part, response_text) if part.options else None
    return frozenset(option.text for option in part.options if option.label in (labels or ()))
