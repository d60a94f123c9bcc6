"""The views of a set, which are all that an output format receives."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from msgspec import Struct

from quizgen.model.blocks import Block, Inline, Step
from quizgen.model.identity import Student
from quizgen.model.rules import Carry, Notation, Rule
from quizgen.model.stored import Part


class OptionView(Struct, frozen=True, gc=False):
    """`reveals` tells the teacher, in a few words, what choosing a wrong option means."""

    label: str
    text: Inline
    correct: bool
    reveals: Inline


class CommonWrongAnswer(Struct, frozen=True, gc=False):
    """A likely wrong answer, and the name of the mistake that gives it."""

    answer: Inline
    meaning: Inline


class RuleBuilder(Protocol):
    """Yields a part's rules. Pairs of mistakes come after single mistakes."""

    def __call__(self, *, pairs: bool = True) -> Iterator[Rule]: ...


class PartView(Struct, frozen=True):
    """A part with its text. The callables are slow, so a format calls only those that it needs.

    A students' copy may show only `letter`, `prompt`, `instruction`, and each option's label and
    text.
    """

    part: Part
    letter: str  # empty where the problem has one part
    prompt: Inline
    instruction: Inline  # the form of the answer: its base and places, or how to write names
    options: Sequence[OptionView]
    answer: Inline  # the key as it is printed, or an open part's model answer
    list_wrong_answers: Callable[[], Sequence[CommonWrongAnswer]]  # likeliest first
    build_rules: RuleBuilder
    get_mistake_name: Callable[[str], Inline] = str  # a few words for a mistake's id
    find_notation: Callable[[], Notation] = Notation
    tabulate_carry: Callable[[], Carry | None] = lambda: None
    explain_unreadable: Callable[[], Inline] = str


class Question(Struct, frozen=True):
    """A problem with its text and its solution."""

    id: str
    exercise: str
    title: str  # the exercise's heading, if the bank gave it one
    blocks: Sequence[Block]
    parts: Sequence[PartView]
    steps: Sequence[Step]
    space: int  # blank lines for the student's work
    is_fixed: bool = False  # whether every version has the same numbers
    kind: str = ""  # the name of the exercise's kind

    @property
    def points(self) -> float:
        return sum(view.part.points for view in self.parts)


class Example(Struct, frozen=True):
    """A lesson's worked example, which students see with its solution."""

    title: str
    blocks: Sequence[Block]
    steps: Sequence[Step]


class Paper(Struct, frozen=True):
    """A version with its text."""

    name: str
    student: Student | None
    questions: Sequence[Question]
    examples: Sequence[Example] = ()
    pitfalls: Sequence[Block] = ()  # a lesson's common mistakes, shown on numbers

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


class Document(Struct, frozen=True):
    """A sheet that is not a set, such as the worked solution of a user's own table."""

    title: Inline
    blocks: Sequence[Block]
    steps: Sequence[Step]
