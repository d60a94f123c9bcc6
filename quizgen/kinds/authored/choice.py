"""The kind `choice`: an author's question with text options, one or more of them correct."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from pydantic import Field, model_validator

from quizgen.kinds.authored.options import MistakeId, Texts, find_static_prose_faults
from quizgen.kinds.kind import Choice, Fault, Kind
from quizgen.kinds.spec import Markdown, Spec, StrictModel
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Step, Text
from quizgen.model.stored import Part
from quizgen.text.option_text import has_label_reference, is_catch_all

_MAX_CHOICES = 26


class ChoiceOption(StrictModel):
    """One option: `right: its text`, or `wrong: its text`."""

    right: Markdown | None = Field(None, description="The text of a right option.")
    wrong: Markdown | None = Field(None, description="The text of a wrong option.")
    feedback: Markdown | None = Field(None, description="For a student who picks this wrong one.")
    mistake: MistakeId | None = Field(None, description="An id to count it under in reports.")

    @model_validator(mode="before")
    @classmethod
    def _validate_label(cls, data: Any) -> Any:
        if not isinstance(data, dict) or bool(data.get("right")) == bool(data.get("wrong")):
            raise ValueError("Begin each option with '- right:' or '- wrong:', then its text.")
        return data

    @model_validator(mode="after")
    def _validate_feedback(self) -> ChoiceOption:
        if self.right and (self.feedback or self.mistake):
            raise ValueError("Only a wrong option has feedback. Put this under 'explanation'.")
        return self

    @property
    def text(self) -> str:
        return self.right or self.wrong or ""


class ChoiceSpec(Spec):
    """A question in words, with options of your own."""

    prompt: Markdown = Field(description="The question.")
    choices: tuple[ChoiceOption, ...] = Field(min_length=2, max_length=_MAX_CHOICES)
    options: int = Field(
        _MAX_CHOICES, ge=2, le=_MAX_CHOICES, description="The most options to print."
    )
    shuffle: bool = Field(True, description="Whether each version has its own order.")
    several: bool = Field(
        False, description="Say 'choose all that apply' even where one option is right."
    )
    explanation: Markdown | None = Field(None, description="Printed in the key.")


class ChoiceData(Struct, frozen=True):
    order: tuple[int, ...]


class AuthoredChoice(Kind[ChoiceSpec, ChoiceData]):
    Options = ChoiceSpec
    Data = ChoiceData
    renders_prompt = True
    is_fixed = True
    space = 0

    def faults(self) -> Iterator[Fault]:
        spec = self.spec
        if not any(choice.right for choice in spec.choices):
            yield Fault(("choices",), "No option is right. Begin one with '- right:'.")
        texts: Texts = {("prompt",): spec.prompt, ("explanation",): spec.explanation}
        for index, choice in enumerate(spec.choices):
            texts[("choices", index)] = f"{choice.text}\n\n{choice.feedback or ''}"
            if any(choice.text == other.text for other in spec.choices[:index]):
                yield Fault(("choices", index), "This option is there twice. Take one out.")
        yield from find_static_prose_faults(texts)

    def list_mistakes(self) -> Sequence[str]:
        return list(dict.fromkeys(choice.mistake for choice in self.spec.choices if choice.mistake))

    def draw(self, rng: SeededRandom) -> ChoiceData:
        """Return the order of every right option, and of as many wrong ones as `options` allows.

        A catch-all option is printed even if it is wrong, or its presence would mark it as right.
        """
        spec = self.spec
        indices = range(len(spec.choices))
        if any(has_label_reference(choice.text) for choice in spec.choices):
            return ChoiceData(tuple(indices))
        last = [index for index in indices if is_catch_all(spec.choices[index].text)]
        right = [index for index in indices if spec.choices[index].right]
        wrong = rng.shuffle_items(index for index in indices if spec.choices[index].wrong)
        wrong.sort(key=lambda index: index not in last)
        order = sorted(right + wrong[: max(spec.options - len(right), 1)])
        if spec.shuffle:
            shuffled = rng.shuffle_items(index for index in order if index not in last)
            order = shuffled + [index for index in order if index in last]
        return ChoiceData(tuple(order))

    def get_fingerprint(self, data: ChoiceData) -> Hashable:
        return self.spec.id, self.spec.prompt

    def parts(self, data: ChoiceData) -> Sequence[Part]:
        is_multiple = self.spec.several or sum(bool(c.right) for c in self.spec.choices) > 1
        return [self.part("choice", "choices" if is_multiple else "choice")]

    def question(self, data: ChoiceData) -> Sequence[Block]:
        return [Text(self.spec.prompt)]

    def prompt(self, data: ChoiceData, part: Part) -> Inline:
        return ""

    def get_choices(self, data: ChoiceData, part: Part) -> Sequence[Choice]:
        choices = []
        for index in data.order:
            option = self.spec.choices[index]
            text, feedback = Text(option.text), Text(option.feedback) if option.feedback else ""
            choices.append(Choice(str(index), text, bool(option.right), option.mistake, feedback))
        return choices

    def has_fixed_choice_order(self, part: Part) -> bool:
        return True

    def solution(self, data: ChoiceData, parts: Sequence[Part]) -> Sequence[Step]:
        return [Step("", [Text(self.spec.explanation)])] if self.spec.explanation else []

    def mistake_name(self, mistake: str) -> Inline:
        return mistake.replace("-", " ").capitalize()

    def mistake_feedback(self, data: ChoiceData, mistake: str) -> Inline:
        sources = (c.feedback for c in self.spec.choices if c.mistake == mistake and c.feedback)
        return next(map(Text, sources), None) or self.say("marking.wrong-choice")
