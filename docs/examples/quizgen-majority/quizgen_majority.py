from fractions import Fraction

from msgspec import Struct

from quizgen.kinds.kind import Kind, Rejected, Slip
from quizgen.kinds.spec import CountRange, Span, Spec
from quizgen.model.blocks import Step, Text


class MajorityOptions(Spec):
    counts: CountRange = Span(1, 30)


class Leaf(Struct):
    counts: tuple[int, ...]


class Majority(Kind[MajorityOptions, Leaf]):
    Options, Data = MajorityOptions, Leaf

    def draw(self, dice):
        return Leaf(dice.wholes(*self.spec.counts, 3))

    def screen(self, data):
        if data.counts.count(max(data.counts)) > 1 or 2 * max(data.counts) == sum(data.counts):
            raise Rejected("a clear majority")

    def parts(self, data):
        return [self.number("accuracy", Fraction(max(data.counts), sum(data.counts)))]

    def question(self, data):
        return [Text("A leaf has class counts {{ c }}.", {"c": self.say.join(data.counts)})]

    def prompt(self, data, part):
        return "How accurate is it to predict the commonest class?"

    def solution(self, data, parts):
        values = {"m": max(data.counts), "n": sum(data.counts), "key": self.answer(data, parts[0])}
        return [Step("Divide", [Text(r"$\frac{ {{ m }} }{ {{ n }} } \approx {{ key }}$", values)])]

    def slips(self, data, part):
        return [Slip(("share-wrong",), 1 - part.answer.value)]

    def mistake_name(self, mistake):
        return "Gave the error rate"

    def mistake_feedback(self, data, mistake):
        return "That is the share of cases that the leaf gets wrong."
