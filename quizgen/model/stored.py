"""The stored set: what `set.json` holds."""

import re
from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from quizgen.maths import exact
from quizgen.model.identity import Student

SET_FORMAT = 1
MAX_STORED_PLACES = 12

type AnswerType = Literal["number", "interval", "names", "order", "choice", "choices", "open"]
type Layout = Literal["worksheet", "check", "lesson"]
type PaperSize = Literal["a4", "letter"]


class NumericValue(Struct, frozen=True, gc=False):
    """A number as a float, rounded half up, as text that sympy reads, and as LaTeX."""

    value: float
    rounded: str
    exact: str
    latex: str = ""


def make_numeric_value(value: exact.ExactValue, places: int) -> NumericValue:
    return NumericValue(*exact.compute_key(value, places))


class Option(Struct, frozen=True, omit_defaults=True, gc=False):
    """A printed option. Two mistakes are joined by `+`; a wrong option with none is a filler."""

    label: str
    text: str
    correct: bool
    mistake: str | None
    ref: str = ""  # the kind's own id for an option that is not a number

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(self.mistake.split("+")) if self.mistake else ()


class AnswerTraits(Struct, frozen=True):
    """What storage, formats and grading need to know about an answer type.

    `marking.answer_types` holds how a response of each type is parsed and marked.
    """

    has_key: Callable[[Part], bool]
    is_numeric: bool = False  # the response is a number
    has_names: bool = False  # the response is one or more of `Part.names`
    has_options: bool = False  # the response is one or more labels of `Part.options`
    is_multiple: bool = False  # several options may be correct
    is_ordered: bool = False  # the order of the names matters
    is_manual: bool = False  # a person marks the response


def _has_correct_option(part: Part) -> bool:
    return any(option.correct for option in part.options)


ANSWER_TRAITS: dict[AnswerType, AnswerTraits] = {
    "number": AnswerTraits(lambda part: bool(part.answer), is_numeric=True),
    # Any value in one of `intervals` is correct. `answer` is the one to print.
    "interval": AnswerTraits(lambda part: bool(part.intervals), is_numeric=True),
    # Any one of the sets in `accepted` is correct.
    "names": AnswerTraits(lambda part: bool(part.accepted), has_names=True),
    # `accepted` holds the groups of names that tie, in order.
    "order": AnswerTraits(lambda part: bool(part.accepted), has_names=True, is_ordered=True),
    # A part that was converted to a choice keeps the key fields of its original type.
    "choice": AnswerTraits(_has_correct_option, has_options=True),
    "choices": AnswerTraits(_has_correct_option, has_options=True, is_multiple=True),
    "open": AnswerTraits(lambda part: True, is_manual=True),
}


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One question to answer, with its key. `ANSWER_TRAITS` says which fields hold the key."""

    id: str = ""
    quantity: str
    type: AnswerType
    base: exact.Base
    places: int
    points: float
    ref: str = ""  # the kind's own name for the part, unique in its problem
    after: tuple[str, ...] = ()  # the refs of the earlier parts that it is calculated from
    answer: NumericValue | None = None
    intervals: tuple[tuple[float, float], ...] = ()
    names: tuple[str, ...] = ()
    accepted: tuple[tuple[str, ...], ...] = ()
    options: tuple[Option, ...] = ()

    @property
    def traits(self) -> AnswerTraits:
        return ANSWER_TRAITS[self.type]

    @property
    def has_valid_key(self) -> bool:
        if self.answer and not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", self.answer.rounded):
            return False
        return 0 <= self.places <= MAX_STORED_PLACES and self.traits.has_key(self)

    @property
    def numeric_key(self) -> float:
        """A correct number, or 0 if the part has none."""
        return self.answer.value if self.answer else self.intervals[0][0] if self.intervals else 0

    @property
    def key_names(self) -> tuple[str, ...]:
        """One correct response as option labels or names. It is empty for other answer types."""
        if self.options:
            return tuple(option.label for option in self.options if option.correct)
        groups = self.accepted if self.traits.is_ordered else self.accepted[:1]
        return tuple(name for group in groups for name in group)


class Problem(Struct, frozen=True, gc=False):
    id: str
    exercise: str
    kind: str
    data: dict[str, Any]
    parts: tuple[Part, ...]


class Version(Struct, frozen=True, omit_defaults=True):
    """`student` has this version alone; the students in `shared_by` get a named copy each."""

    name: str
    problems: tuple[Problem, ...]
    student: Student | None = None
    examples: tuple[Problem, ...] = ()  # a lesson's worked examples, which are never marked
    shared_by: tuple[Student, ...] = ()

    @property
    def students(self) -> tuple[Student, ...]:
        """Everyone who was assigned this version. A spare version has nobody."""
        return (self.student,) if self.student else self.shared_by


class StoredExercise(Struct, frozen=True):
    """An exercise's whole definition, and the version of its kind's rules that generated it."""

    id: str
    kind: str
    rules: int
    definition: dict[str, Any]


class Logo(Struct, frozen=True):
    type: Literal["png", "jpeg"]
    content: bytes


class SheetSettings(Struct, frozen=True, omit_defaults=True):
    """A bank's settings for its sheets. The title and course are plain text, the rest Markdown."""

    title: str
    course: str = ""
    instructions: str = ""
    introduction: str = ""
    summary: str = ""
    logo: Logo | None = None
    layout: Layout = "worksheet"
    paper: PaperSize = "a4"
    language: str = "en"
    decimal_comma: bool = False


class CustomTemplates(Struct, frozen=True):
    """The user's template sources by name. `directory` is where they were read, for messages."""

    directory: str
    sources: dict[str, str]


class ExcludedProblems(Struct, frozen=True):
    """The problems of another set, which no version added to this set may repeat."""

    set_id: str
    exercises: tuple[StoredExercise, ...]
    data: dict[str, list[dict[str, Any]]]  # by exercise id


class QuizSet(Struct, frozen=True, kw_only=True):
    """`id` is printed on every page. It stays the same when versions are added."""

    format: int = SET_FORMAT
    seed: str
    id: str
    look: SheetSettings
    exercises: tuple[StoredExercise, ...]
    wording: dict[str, str]
    templates: CustomTemplates | None = None
    excluded: tuple[ExcludedProblems, ...] = ()
    versions: tuple[Version, ...]

    def list_papers(self) -> list[tuple[int, Student | None]]:
        """Return each printed paper's version index and student, in printing order.

        Shared versions are assigned in rotation, so their papers come in roster order.
        """
        shared = [
            (rotation, index, student)
            for index, version in enumerate(self.versions)
            for rotation, student in enumerate(version.shared_by)
        ]
        shared.sort(key=lambda paper: paper[:2])
        return [(index, student) for _, index, student in shared] + [
            (index, version.student)
            for index, version in enumerate(self.versions)
            if not version.shared_by
        ]


def format_version_name(index: int) -> str:
    """Return A, B, ... Z, AA, AB, ... for the indices 0, 1, ..."""
    rest, last = divmod(index, 26)
    return (format_version_name(rest - 1) if rest else "") + chr(ord("A") + last)
