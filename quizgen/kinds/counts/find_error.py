"""The kind `find-error`: identify the one mistake in a worked solution, and correct it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from quizgen.kinds.counts.quantities import SplitData, SplitKind, write_instruction
from quizgen.kinds.counts.sampling import SplitOptions
from quizgen.kinds.kind import Choice, Fault, Rejected
from quizgen.kinds.mistakes import get_mistakes, is_method_applicable
from quizgen.kinds.solutions import counts as solutions
from quizgen.maths.impurity import Method, compute_answer
from quizgen.maths.rounding import format_fixed
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Block, Inline, Num, Step, Text
from quizgen.model.stored import Part

# The mistakes that show in the printed steps.
_VISIBLE_MISTAKES = (
    *("unweighted-mean", "unweighted-sum", "swapped-weights", "remainder-as-gain"),
    *("parent-as-gain", "natural-log", "log10", "log2", "error-rate", "gini", "entropy"),
    *("parent-denominator", "parent-proportions", "pure-as-one", "sign", "weighted-deviance"),
)


class FindError(SplitKind[SplitOptions]):
    """The `detail` of a problem's data is the id of the mistake in its printed solution."""

    Options = SplitOptions
    space = 3

    @cached_property
    def _wrong_methods(self) -> dict[str, Method]:
        singles = get_mistakes(self.method).singles
        return {mistake: method for (mistake,), method in singles if mistake in _VISIBLE_MISTAKES}

    def get_distractor_mistakes(self) -> None:
        """Return None, because `spec.mistakes` lists what the printed solution may contain."""

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.spec.measure == "gain-ratio":
            yield Fault(("measure",), "This kind cannot use a gain ratio. Choose another measure.")
        for index, mistake in enumerate(self.spec.mistakes or ()):
            if mistake not in self._wrong_methods:
                message = f"'{mistake}' cannot be planted. Use: {', '.join(self._wrong_methods)}."
                yield Fault(("mistakes", index), message)

    def draw(self, rng: SeededRandom) -> SplitData:
        data = super().draw(rng)
        mistake = rng.choice(self.spec.mistakes or list(self._wrong_methods))
        method = self._wrong_methods[mistake]
        if not (is_method_applicable(data.split, method) and self.is_distinguishable(data, method)):
            raise Rejected("mistakes (the planted one must change the answer)")
        return replace(data, detail=mistake)

    def parts(self, data: SplitData) -> Sequence[Part]:
        (gain,) = super().parts(data)
        return [self.part("error", "choice", ref="error"), replace(gain, ref="gain")]

    def _write_wrong_lines(self, data: SplitData) -> list[Inline]:
        """Return the lines of the solution that contains the mistake, up to its final claim."""
        places, method = self.spec.places, self._wrong_methods[data.detail]
        gain_method = replace(method, report="gain", sign=1)
        branches = self.get_labels(data).branches
        steps = solutions.build_split_steps(data.split, gain_method, places, branches, self.say)
        lines: list[Inline] = [
            line for step in steps for line in step.blocks if isinstance(line, Text)
        ]
        if method.report != "gain":
            lines.pop()
        elif method.sign < 0:
            texts = solutions.format_breakdown(data.split, gain_method, places)
            difference = f"{texts.weighted} - {texts.parent} = -{texts.gain}"
            lines[-1] = solutions.build_math_line(difference)
        claim = Num(format_fixed(compute_answer(data.split, method), places))
        gain_name = solutions.get_gain_name(self.method, self.say)
        return [*lines, self.say("counts.flawed-claim", gain=gain_name, claim=claim)]

    def question(self, data: SplitData) -> Sequence[Block]:
        gain_name = solutions.get_gain_name(self.method, self.say)
        instruction = write_instruction(self.method, self.spec.places, self.say)
        task = self.say("counts.flawed", gain=gain_name, instruction=instruction)
        lines = {f"line{index}": line for index, line in enumerate(self._write_wrong_lines(data))}
        numbered_list = Text("\n".join(f"1. {{{{ {name} }}}}" for name in lines), lines)
        return [*super().question(data), task, numbered_list]

    def prompt(self, data: SplitData, part: Part) -> Inline:
        key = "counts.ask.error" if part.ref == "error" else "counts.ask.mended"
        return self.say(key, gain=solutions.get_gain_name(self.method, self.say))

    def get_choices(self, data: SplitData, part: Part) -> Sequence[Choice]:
        """Return the mistakes that are possible on these counts."""
        if part.ref != "error":
            return ()
        # An unweighted sum has equal weights too, so it is no distractor for the unweighted mean.
        mistakes = [
            mistake
            for mistake, method in self._wrong_methods.items()
            if is_method_applicable(data.split, method)
            and {mistake, data.detail} != {"unweighted-mean", "unweighted-sum"}
        ]
        feedback = self.say("counts.not-that")
        return [
            Choice(mistake, self.mistake_name(mistake), mistake == data.detail, feedback=feedback)
            for mistake in SeededRandom(data.split).shuffle_items(mistakes)
        ]

    def solution(self, data: SplitData, parts: Sequence[Part]) -> Sequence[Step]:
        name, feedback = self.mistake_name(data.detail), self.mistake_feedback(data, data.detail)
        diagnosis = self.say("working.error", name=name, why=feedback)
        steps = [replace(step, part="gain") for step in super().solution(data, parts)]
        return [Step(self.say("working.error-step"), [diagnosis], "error"), *steps]
