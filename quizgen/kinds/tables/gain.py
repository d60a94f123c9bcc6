"""The kind `table-gain`, and the base of all kinds that ask for a gain on a table."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace
from pydantic import Field

from quizgen.errors import suggest_name
from quizgen.kinds import mistakes
from quizgen.kinds.counts.quantities import compute_bounds, write_instruction
from quizgen.kinds.counts.sampling import screen_answer
from quizgen.kinds.kind import Bounds, Fault, Rejected, Slip
from quizgen.kinds.solutions.counts import build_conclusion
from quizgen.kinds.spec import LabelText, NumberRange
from quizgen.kinds.tables.base import TableData, TableKind
from quizgen.kinds.tables.options import TableOptions
from quizgen.kinds.tables.themes import Theme
from quizgen.maths.impurity import EXACT, compute_answer, is_pure, normalize_split
from quizgen.maths.rounding import round_to_scaled_int
from quizgen.maths.scoring import SplitScore, score_rule
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Inline, Step
from quizgen.model.stored import Part

_MIN_GAIN = 0.02


class TableGainKind[S: TableOptions](TableKind[S]):
    """Provides the key, mistakes and bounds of each part whose quantity is `gain`."""

    def get_part_score(self, data: TableData, ref: str = "gain") -> SplitScore:
        """Return the split whose gain the part `ref` asks for."""
        return self.get_scores(data)[data.attribute]

    def validate_attribute(self, name: str | None) -> Iterator[Fault]:
        """Yield a fault if the option `attribute` has a `name` that is not usable."""
        names = self.list_usable_attributes(self.first_theme)
        if name and not self.has_custom_columns:
            yield Fault(("attribute",), "`attribute` needs `attributes` or `table` to choose from.")
        elif name and name not in names:
            noun = "numeric attribute" if self.needs_numeric else "attribute"
            message = f"There is no {noun} '{name}'. {suggest_name(name, names)}"
            yield Fault(("attribute",), message, code="unknown-column")

    def screen(self, data: TableData) -> None:
        super().screen(data)
        asks_best_gain = getattr(self.spec, "gains", None) == "best"
        if self.spec.style != "choice" or not asks_best_gain or self.uses_all_rows:
            return
        if len(set(self.get_part_score(data, "best").sizes)) == 1:
            raise Rejected("the unweighted mean must differ from the key", soft=True)

    def build_gain_part(self, data: TableData, ref: str, after: tuple[str, ...] = ()) -> Part:
        gain = compute_answer(self.get_part_score(data, ref).split, self.method, EXACT)
        return self.number("gain", gain, base=self.method.base, ref=ref, after=after)

    def build_gain_step(self, part: Part, title: Inline) -> Step:
        assert part.answer
        return Step(title, [build_conclusion(part.answer, self.say, part.places)], part.ref)

    def is_count(self, data: TableData, part: Part) -> bool:
        return False  # even with `places: 0`

    def list_mistakes(self) -> Sequence[str]:
        return mistakes.list_mistake_ids(self.method)

    def get_instruction(self, data: TableData, part: Part) -> Inline:
        if part.quantity == "gain":
            return write_instruction(self.method, part.places, self.say)
        return super().get_instruction(data, part)

    def slips(self, data: TableData, part: Part) -> Iterable[Slip]:
        split = self.get_part_score(data, part.ref).split
        return mistakes.iter_single_slips(split, self.method, part.places)

    def get_paired_slips(self, data: TableData, part: Part) -> Iterable[Slip]:
        if part.quantity != "gain":
            return ()
        split = self.get_part_score(data, part.ref).split
        return mistakes.iter_paired_slips(split, self.method, part.places)

    def bounds(self, data: TableData, part: Part) -> Bounds:
        if part.quantity != "gain":
            return Bounds()
        return compute_bounds(self.get_part_score(data, part.ref).split, self.method, self.say)

    def compute_from_printed(self, data: TableData, part: Part) -> Iterable[float]:
        """Accept the gain ratio of every threshold that ties on gain."""
        ties = self.get_part_score(data, part.ref).ties if self.method.divisor != "none" else ()
        return [score_rule(data.table, rule, self.method).value for rule in ties]


class TableGainOptions(TableOptions):
    attribute: LabelText | None = Field(None, description="The one asked about. By default, any.")
    answer: NumberRange | None = Field(None, description="Keep draws whose gain lies here.")


class TableGain(TableGainKind[TableGainOptions]):
    """Count one attribute's branches in a table of rows, and find its gain."""

    Options = TableGainOptions
    space = 7

    @property
    def is_fixed(self) -> bool:
        return super().is_fixed and self.spec.attribute is not None

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.validate_attribute(self.spec.attribute)
        if self.spec.ties:
            yield Fault(("ties",), "One attribute's gain cannot tie. Use `kind: root`.")

    def pick_columns(self, rng: SeededRandom, theme: Theme) -> set[str]:
        names, required = super().pick_columns(rng, theme), self.spec.attribute
        if required and required not in names:
            names ^= {required, rng.choice(sorted(names))}
        return names

    def draw(self, rng: SeededRandom) -> TableData:
        data = super().draw(rng)
        table = data.table
        if self.spec.attribute:
            return replace(data, attribute=table.names.index(self.spec.attribute))
        indices = [i for i in range(len(table.attributes)) if table.can_split(i, table.rows)]
        return replace(data, attribute=rng.choice(indices))

    def screen(self, data: TableData) -> None:
        screen_answer(self.get_part_score(data).value, self.spec.answer, self.spec.places)
        super().screen(data)

    def check_preferences(self, data: TableData) -> None:
        score, places = self.get_part_score(data), self.spec.places
        if not self.spec.answer and (score.value < _MIN_GAIN or all(map(is_pure, score.split))):
            raise Rejected("a gain that is neither tiny nor complete", soft=True)
        unweighted = compute_answer(score.split, replace(self.method, weights="equal"))
        if round_to_scaled_int(unweighted, places) == round_to_scaled_int(score.value, places):
            raise Rejected("the unweighted mean must differ from the key", soft=True)

    def get_fingerprint(self, data: TableData) -> Hashable:
        if self.uses_all_rows:
            return super().get_fingerprint(data)
        return normalize_split(self.get_part_score(data).split)

    def estimate_key(self, data: TableData) -> tuple[float, Bounds]:
        score = self.get_part_score(data)
        return score.value, compute_bounds(score.split, self.method, self.say)

    def parts(self, data: TableData) -> Sequence[Part]:
        return [self.build_gain_part(data, "gain")]

    def get_slot_values(self, data: TableData) -> Mapping[str, Inline]:
        return {**super().get_slot_values(data), "attribute": data.table.names[data.attribute]}

    def prompt(self, data: TableData, part: Part) -> Inline:
        name = data.table.names[data.attribute]
        return self.say("table-kinds.ask.gain", gain=self.gain_name, name=name)

    def solution(self, data: TableData, parts: Sequence[Part]) -> Sequence[Step]:
        steps = self.make_explainer(data).build_attribute_steps([self.get_part_score(data)])
        return [*steps, self.build_gain_step(parts[-1], self.say("working.round-step"))]
