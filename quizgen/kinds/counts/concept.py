"""The kind `concept`: choice or open questions from the message section `concept`."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Struct
from pydantic import Field

from quizgen.kinds.kind import Choice, Fault, Kind
from quizgen.kinds.spec import CaseInsensitive, CommaSeparated, Spec
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Step
from quizgen.model.stored import Part

Idea = Literal[
    "average-surprise",
    "extremes",
    "proportions",
    "weights",
    "mutual-information",
    "base",
    "not-error-rate",
    "overfitting",
]


class ConceptOptions(Spec):
    ideas: Annotated[tuple[Idea, ...], CommaSeparated] = Field(
        get_args(Idea), min_length=1, description="The ideas to ask about."
    )
    form: Annotated[Literal["choice", "why"], CaseInsensitive] = Field(
        "choice", description="Options to pick from, or an open question that a person marks."
    )


class ConceptData(Struct, frozen=True):
    question: str  # its message key


class Concept(Kind[ConceptOptions, ConceptData]):
    Options = ConceptOptions
    Data = ConceptData
    catalog_sections = ("concept",)
    has_small_pool = True
    space = 0

    @cached_property
    def question_keys(self) -> list[str]:
        keys = [f"concept.{idea}.{self.spec.form}" for idea in self.spec.ideas]
        return [f"{key}.{name}" for key in keys for name in self.say.list_children(key)]

    def faults(self) -> Iterator[Fault]:
        if self.spec.prompt:
            message = "These questions have their own wording. For yours, use `kind: choice`."
            yield Fault(("prompt",), message)

    def list_mistakes(self) -> Sequence[str]:
        return self.say.list_children("concept.mistakes")

    def draw(self, rng: SeededRandom) -> ConceptData:
        return ConceptData(rng.choice(self.question_keys))

    def get_fingerprint(self, data: ConceptData) -> Hashable:
        return data.question

    def parts(self, data: ConceptData) -> Sequence[Part]:
        return [self.part("concept", "choice" if self.spec.form == "choice" else "open")]

    def question(self, data: ConceptData) -> Sequence[Block]:
        return ()

    def prompt(self, data: ConceptData, part: Part) -> Inline:
        return self.say(f"{data.question}.ask")

    def get_choices(self, data: ConceptData, part: Part) -> Sequence[Choice]:
        choices = [Choice("right", self.say(f"{data.question}.right"), correct=True)]
        for mistake in self.say.list_children(f"{data.question}.wrong"):
            text = self.say(f"{data.question}.wrong.{mistake}")
            choices.append(Choice(mistake, text, mistake=mistake))
        return choices

    def answer(self, data: ConceptData, part: Part) -> Inline:
        return self.say(f"{data.question}.because")

    def solution(self, data: ConceptData, parts: Sequence[Part]) -> Sequence[Step]:
        return [] if parts[0].type == "open" else [Step("", [self.say(f"{data.question}.because")])]
