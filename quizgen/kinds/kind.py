"""The interface of a question kind, from which options, marking and all formats are derived."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self

import msgspec

from quizgen.errors import KeyPath, Location, StorageError
from quizgen.kinds.spec import Spec
from quizgen.maths.exact import ExactValue
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Num, Step
from quizgen.model.rules import AnswerValue, Within
from quizgen.model.stored import AnswerType, Part, Problem, make_numeric_value
from quizgen.text.catalog import MessageCatalog, join_inlines

type Locator = Callable[[KeyPath], Location]


class Rejected(Exception):
    """A draw fails `condition`, which is named as the bank's author knows it.

    A `soft` condition is dropped if no draw can meet it.
    """

    def __init__(self, condition: str, *, soft: bool = False) -> None:
        self.condition, self.soft = condition, soft


class Slip(NamedTuple):
    """The answer that one mistake or a pair of mistakes gives: a number, or names in order."""

    mistakes: tuple[str, ...]
    answer: float | tuple[str, ...]


class Bounds(NamedTuple):
    """The range of possible answers, and the feedback for an answer beyond each end."""

    low: float | None = None
    high: float | None = None
    too_low: Inline = ""
    too_high: Inline = ""


class Choice(NamedTuple):
    """A text option. The problem stores its `id`, by which the text is looked up."""

    id: str
    text: Inline
    correct: bool = False
    mistake: str | None = None
    feedback: Inline = ""  # defaults to the feedback of `mistake`


class Fault(NamedTuple):
    """An error at a key path of an exercise. The bank reports it as a located `Diagnostic`."""

    path: KeyPath
    message: str
    unless_inherited: bool = False  # a bank-wide setting need not suit every exercise
    code: str = "invalid-option"


class MarkableKind[S: Spec, D]:
    """The part of a kind that the marker needs. By itself, it has no question to draw or print."""

    Data: ClassVar[type]  # the msgspec Struct of one problem's values
    catalog_sections: ClassVar[tuple[str, ...]] = ()  # the message sections that a set stores

    def __init__(self, spec: S, say: MessageCatalog):
        self.spec, self.say = spec, say
        # Maps a key path of `spec` to its location. A bank replaces it with one that has lines.
        self.locate: Locator = partial(Location, "", None)
        self._mistake_messages: dict[str, Inline] = {}

    # Mistakes

    def list_mistakes(self) -> Sequence[str]:
        """Return the id of every mistake that this exercise can diagnose."""
        return ()

    def slips(self, data: D, part: Part) -> Iterable[Slip]:
        """Return the answers of single mistakes, likeliest first. One mistake may give several."""
        return ()

    def get_paired_slips(self, data: D, part: Part) -> Iterable[Slip]:
        """Return the answers of pairs of mistakes."""
        return ()

    def mistake_name(self, mistake: str) -> Inline:
        """Return a short name for teachers. By default, the message `mistakes.<id>.name`."""
        return self._get_mistake_message(f"mistakes.{mistake}.name")

    def mistake_feedback(self, data: D, mistake: str) -> Inline:
        """Return the feedback for students, which must not state the key."""
        return self._get_mistake_message(f"mistakes.{mistake}.feedback")

    def _get_mistake_message(self, key: str) -> Inline:
        """Return the message under the first of `catalog_sections` that has `key`, or `key`."""
        if key not in self._mistake_messages:
            section_keys = (f"{section}.{key}" for section in self.catalog_sections)
            message = self.say(next(filter(self.say.find_message, section_keys), key))
            self._mistake_messages[key] = message
        return self._mistake_messages[key]

    # Marking

    rules_version: ClassVar[int] = 1  # increment it when stored problems would get other marks

    def answer(self, data: D, part: Part) -> Inline:
        """Return the key of a part that has no options, or the model answer of an open part."""
        if part.answer:
            return Num(part.answer.rounded)
        if part.traits.is_ordered:
            return join_inlines([join_inlines(group, " = ") for group in part.accepted], ", ")
        return self.say.join([join_inlines(names, ", ") for names in part.accepted], "or")

    def get_choices(self, data: D, part: Part) -> Sequence[Choice]:
        """Return text options, best distractors first, for a choice, choices or interval part.

        The options of number, names and order parts come from `slips`.
        """
        return ()

    def bounds(self, data: D, part: Part) -> Bounds:
        """Return the range of possible answers to `part`."""
        return Bounds()

    def is_count(self, data: D, part: Part) -> bool:
        """Return whether the answer is an integer by nature, so that 7.5 does not round to 8."""
        if part.answer is None or part.intervals or part.places:
            return False
        return part.answer.value.is_integer()

    def get_interval(self, data: D, part: Part, low: float, high: float) -> Within:
        """Return the answers to an interval part that are equivalent between `low` and `high`."""
        return Within(low, high)

    def compute_from_printed(self, data: D, part: Part) -> Iterable[float]:
        """Return the answers that follow from rounded values printed in the question."""
        return ()

    # Carrying an error forward

    def follow(self, data: D, part: Part, earlier: Sequence[float]) -> float | None:
        """Return the answer that follows from the `earlier` answers to `part.after`."""
        return None

    def get_follow_expression(self, data: D, part: Part) -> str:
        """Return `follow` as an expression for the practice page, such as `{0} - {1}`."""
        return ""

    def carry_selections(
        self, data: D, part: Part, earlier: Mapping[str, AnswerValue]
    ) -> Iterable[AnswerValue]:
        """Return the answers to `part` that follow from the student's choices in earlier parts.

        `earlier` holds those answers by ref. An option that is neither a number nor names arrives
        as `(Choice.id,)`. Return nothing for a choice that is impossible.
        """
        return ()

    def list_selections(self, data: D, part: Part) -> Iterable[tuple[str, ...]]:
        """Return the answers to a names part that `carry_selections` accepts."""
        return ((name,) for name in part.names)

    def get_breakpoints(self, data: D, part: Part) -> Iterable[float]:
        """Return the answers to an interval part at which `carry_selections` changes its result."""
        return ()

    # Constructors for subclasses and callers

    def part(self, quantity: str, type: AnswerType, **fields: Any) -> Part:
        """Return a part whose base, places and points default to the exercise's."""
        spec = self.spec
        defaults: dict[str, Any] = {"base": spec.base, "places": spec.places, "points": spec.points}
        return Part(quantity=quantity, type=type, **defaults | fields)

    def number(self, quantity: str, value: ExactValue, **fields: Any) -> Part:
        """Return a numeric part with the key `value`, which is a `Fraction` or a sympy value."""
        answer = make_numeric_value(value, fields.get("places", self.spec.places))
        return self.part(quantity, "number", answer=answer, **fields)

    def load_data(self, problem: Problem) -> D:
        """Return the stored data of `problem`. Raise `StorageError` if it is not valid `Data`."""
        try:
            data: D = msgspec.convert(problem.data, self.Data)
        except msgspec.ValidationError as error:
            raise make_corrupt_data_error(problem, str(error)) from None
        return data


class Kind[S: Spec, D](MarkableKind[S, D], ABC):
    """A question kind, whose instances are exercises. `S` is `Options`, and `D` is `Data`.

    A subclass defines `Data` and the members under "Required", and overrides others as needed. A
    set stores only the data and the parts, so each method must return the same result for the same
    data. Use floats outside `parts`, so that marking does not import sympy.
    """

    def __reduce__(self) -> tuple[type[Self], tuple[S, MessageCatalog], dict[str, Locator]]:
        """Pickle only the arguments and `locate`, so that instance caches may hold anything."""
        return type(self), (self.spec, self.say), {"locate": self.locate}

    # Required

    Options: ClassVar[type[Spec]] = Spec  # the pydantic model of the exercise's keys

    @abstractmethod
    def draw(self, rng: SeededRandom, /) -> D:
        """Return random data, or raise `Rejected`. It is called often, so it must be fast."""

    @abstractmethod
    def parts(self, data: D) -> Sequence[Part]:
        """Return the parts to answer with their exact keys, as built by `number` and `part`."""

    @abstractmethod
    def question(self, data: D) -> Sequence[Block]:
        """Return the setting and the data that all parts share."""

    @abstractmethod
    def prompt(self, data: D, part: Part) -> Inline:
        """Return the text that asks for `part`."""

    @abstractmethod
    def solution(self, data: D, parts: Sequence[Part]) -> Sequence[Step]:
        """Return the worked solution, which ends with the keys stored in `parts`."""

    # Validation and lint

    def faults(self) -> Iterator[Fault]:
        """Yield the errors in `spec` that its field types cannot detect."""
        return iter(())

    def check_fixed_data(self, path: KeyPath) -> Iterator[Fault]:
        """Yield a fault at `path` if the exercise is fixed, and `screen` rejects its numbers."""
        try:
            if self.is_fixed:
                self.screen(self.draw(SeededRandom()))
        except Rejected as rejection:
            message = f"The fixed numbers do not meet '{rejection.condition}'. Change one."
            yield Fault(path, message, code="unmet-condition")

    def find_warnings(self) -> Iterator[Fault]:
        """Yield the defects that `lint` reports, and that do not stop the bank from loading."""
        return iter(())

    def list_required_mistakes(self) -> Sequence[str]:
        """Return the mistakes that the author named. `lint` expects each to give a wrong answer."""
        return self.get_distractor_mistakes() or ()

    def count_combinations(self) -> int | None:
        """Return the number of distinct draws before `screen` rejects any, if it is known."""
        return None

    # Sampling

    max_attempts: int = 12_000  # rejected draws per search; together they must take under 1 s
    screens_by_fingerprint: ClassVar[bool] = False  # whether the fingerprint decides `screen`
    part_count_sizes: tuple[str, ...] = ()  # the `rng.draw_size` names that set the part count

    @property
    def is_fixed(self) -> bool:
        """Whether every version is meant to have the same numbers."""
        return False

    @property
    def has_small_pool(self) -> bool:
        """Whether problems come from a short list, so that versions are expected to repeat."""
        return False

    def screen(self, data: D) -> None:
        """Raise `Rejected` unless `data` meets the conditions. Duplicates are not screened."""
        return

    def can_have_zero_key(self, data: D) -> bool:
        """Return False if floats show that no numeric key of `data` rounds to zero.

        Otherwise `parts` is called, and `data` is rejected if a nonzero key rounds to zero.
        Override it only to save that call.
        """
        return True

    def estimate_key(self, data: D) -> tuple[float, Bounds] | None:
        """Return the main key as a float with its bounds, if that is fast.

        `data` is then rejected if the bounds leave too few values for the distractors.
        """
        return None

    def add_scenario(self, data: D, rng: SeededRandom, /) -> D:
        """Return accepted `data` with the fields that no condition reads, such as a story."""
        return data

    def recover_sizes(self, problem: Problem) -> Mapping[str, int]:
        """Return the sizes of a stored `problem` that repeating its draw would not reproduce."""
        return {}

    def get_fingerprint(self, data: D) -> Hashable:
        """Return a value that is equal for problems with the same numbers, in any exercise."""
        return self.spec.id, msgspec.json.encode(data)

    def get_revealed_fingerprints(self, data: D) -> Iterable[Hashable]:
        """Return the fingerprints of `data` and of the simpler problems in its solution."""
        return (self.get_fingerprint(data),)

    # Text

    space: ClassVar[int] = 6  # blank lines for the student's work
    renders_prompt: ClassVar[bool] = False  # whether `question` includes the author's prompt

    def get_slot_values(self, data: D) -> Mapping[str, Inline]:
        """Return the values for `{{ slots }}` in the author's prompt. Never include an answer."""
        return {}

    def get_instruction(self, data: D, part: Part) -> Inline:
        """Return the text that says how to write the answer to `part`."""
        if part.type == "number":
            return self.say.count("common.places", part.places)
        return self.say(f"common.how.{part.type}")

    # Options

    def get_distractor_mistakes(self) -> Sequence[str] | None:
        """Return the mistakes that the author listed for distractors, or None to allow all."""
        return None

    def is_distractor_mistake(self, mistake: str) -> bool:
        allowed_mistakes = self.get_distractor_mistakes()
        return allowed_mistakes is None or mistake in allowed_mistakes

    def map_distractors[A](self, mistaken: Iterable[tuple[str, A]]) -> dict[A, str | None]:
        """Map each answer in the `(mistake, answer)` pairs to its first allowed mistake."""
        mistakes: dict[A, str | None] = {}
        for mistake, answer in mistaken:
            if self.is_distractor_mistake(mistake):
                mistakes.setdefault(answer, mistake)
        return mistakes

    def has_fixed_choice_order(self, part: Part) -> bool:
        """Return whether all choices are printed in order, rather than sampled and shuffled."""
        return False


type Markable = MarkableKind[Any, Any]
type Exercise = Kind[Any, Any]


def make_corrupt_data_error(problem: Problem, reason: str) -> StorageError:
    message = f"The data of problem {problem.id} is damaged: {reason}."
    return StorageError(message, code="corrupt-set")
