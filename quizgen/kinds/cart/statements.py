"""The kind `statements`: which of I, II and III are true, as in the actuarial exam SRM."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Annotated

from msgspec import Struct, field
from pydantic import Field

from quizgen.errors import suggest_name
from quizgen.kinds.authored.options import find_static_prose_faults
from quizgen.kinds.kind import Choice, Fault, Kind
from quizgen.kinds.spec import LabelList, Markdown, Spec, StrictModel
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Step, Text
from quizgen.model.stored import Part

_NUMERALS = ("I", "II", "III")
# The exam's two lists of options, each followed by "none of these". Together they list each of the
# eight sets of true statements once.
_OPTION_LISTS = (((), (0, 1), (0, 2), (1, 2)), ((0,), (1,), (2,), (0, 1, 2)))
_POOL = "statements.pool"


class Statement(StrictModel):
    text: Annotated[Markdown, Field(min_length=1)]
    correct: bool = Field(description="Whether the statement is true.")
    why: Markdown = Field("", description="The reason, for the worked solution.")


class StatementOptions(Spec):
    topics: LabelList = Field((), description="Topics of the built-in statements. By default, all.")
    statements: tuple[Statement, ...] = Field(
        (), max_length=1000, description="Your own, in place of the built-in ones."
    )


class StatementsData(Struct, frozen=True):
    facts: tuple[str, ...]  # each is `topic.name` in the pool, or an index into `statements`
    true_indices: tuple[int, ...] = field(name="true")
    option_list: int = field(name="menu")

    @property
    def is_key_listed(self) -> bool:
        return self.true_indices in _OPTION_LISTS[self.option_list]


class Statements(Kind[StatementOptions, StatementsData]):
    Options = StatementOptions
    Data = StatementsData
    catalog_sections = ("statements",)
    has_small_pool = True
    space = 0

    @cached_property
    def _facts(self) -> list[str]:
        """The author's statements and those of `topics`. Without either, the whole pool."""
        facts = [str(index) for index in range(len(self.spec.statements))]
        for topic in self.spec.topics or (() if facts else self.say.list_children(_POOL)):
            facts += [f"{topic}.{name}" for name in self.say.list_children(f"{_POOL}.{topic}")]
        return facts

    def faults(self) -> Iterator[Fault]:
        spec, topics = self.spec, self.say.list_children(_POOL)
        for index, topic in enumerate(spec.topics):
            if topic not in topics:
                message = f"There is no topic '{topic}'. {suggest_name(topic, topics)}"
                yield Fault(("topics", index), message, code="unknown-topic")
        texts = [statement.text for statement in spec.statements]
        for index, statement in enumerate(spec.statements):
            path = "statements", index
            if statement.text in texts[:index]:
                yield Fault(path, "This statement is there twice.")
            yield from find_static_prose_faults({path: f"{statement.text}\n\n{statement.why}"})
        if set(spec.topics) <= set(topics) and len(self._facts) < len(_NUMERALS):
            key = "statements" if spec.statements else "topics"
            yield Fault((key,), "A question needs three statements. Add more.")

    def list_mistakes(self) -> Sequence[str]:
        return "false-accepted", "true-rejected", "listed-answer-missed"

    def draw(self, rng: SeededRandom) -> StatementsData:
        facts = tuple(rng.shuffle_items(self._facts)[: len(_NUMERALS)])
        true_indices = tuple(
            index
            for index, fact in enumerate(facts)
            if (self.spec.statements[int(fact)].correct if fact.isdigit() else rng.randint(0, 1))
        )
        # The key is unlisted one time in five, so that each option is correct equally often.
        key_list = int(true_indices in _OPTION_LISTS[1])
        return StatementsData(facts, true_indices, key_list if rng.randint(0, 4) else 1 - key_list)

    def get_fingerprint(self, data: StatementsData) -> Hashable:
        claims = frozenset((fact, i in data.true_indices) for i, fact in enumerate(data.facts))
        return self.spec.id if self.spec.statements else _POOL, claims

    def parts(self, data: StatementsData) -> Sequence[Part]:
        return [self.part("statements", "choice")]

    def _get_texts(self, data: StatementsData, index: int) -> tuple[Text, Text]:
        """Return the statement at `index`, and its explanation."""
        fact = data.facts[index]
        if fact.isdigit():
            statement = self.spec.statements[int(fact)]
            return Text(statement.text), Text(statement.why)
        form = "right" if index in data.true_indices else "wrong"
        return self.say(f"{_POOL}.{fact}.{form}"), self.say(f"{_POOL}.{fact}.why")

    def question(self, data: StatementsData) -> Sequence[Block]:
        lines = [
            self.say("statements.line", numeral=numeral, text=self._get_texts(data, index)[0])
            for index, numeral in enumerate(_NUMERALS)
        ]
        return [self.say("statements.lead"), *lines]

    def prompt(self, data: StatementsData, part: Part) -> Inline:
        return self.say("statements.ask")

    def _describe_option(self, indices: tuple[int, ...]) -> Inline:
        form = {0: "none", len(_NUMERALS): "all"}.get(len(indices), "only")
        numerals = self.say.join([_NUMERALS[index] for index in indices])
        return self.say(f"statements.options.{form}", numerals=numerals)

    def get_choices(self, data: StatementsData, part: Part) -> Sequence[Choice]:
        choices = []
        for indices in _OPTION_LISTS[data.option_list]:
            wrong = "true-rejected" if set(indices) <= set(data.true_indices) else "false-accepted"
            mistake = None if indices == data.true_indices else wrong
            choice_id = "+".join(_NUMERALS[index] for index in indices) or "none"
            choices.append(Choice(choice_id, self._describe_option(indices), not mistake, mistake))
        mistake = "listed-answer-missed" if data.is_key_listed else None
        text = self.say("statements.options.unlisted")
        return [*choices, Choice("unlisted", text, not mistake, mistake)]

    def has_fixed_choice_order(self, part: Part) -> bool:
        return True

    def solution(self, data: StatementsData, parts: Sequence[Part]) -> Sequence[Step]:
        steps = []
        for index, numeral in enumerate(_NUMERALS):
            text, explanation = self._get_texts(data, index)
            key = "statements.holds" if index in data.true_indices else "statements.fails"
            title = self.say(key, numeral=numeral)
            steps.append(Step(title, [explanation if explanation.source else text]))
        key = f"statements.verdict.{'listed' if data.is_key_listed else 'unlisted'}"
        conclusion = self.say(key, answer=self._describe_option(data.true_indices))
        return [*steps, Step(self.say("statements.verdict.title"), [conclusion])]
