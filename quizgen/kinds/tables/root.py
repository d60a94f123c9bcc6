"""The kinds that compare a table's attributes: `root` and `rank-attributes`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from quizgen.kinds.kind import Rejected, Slip
from quizgen.kinds.solutions.scores import find_distinguishing_places
from quizgen.kinds.spec import CaseInsensitive
from quizgen.kinds.tables.base import TableData, TableKind
from quizgen.kinds.tables.gain import TableGainKind
from quizgen.kinds.tables.options import TableOptions
from quizgen.maths import scoring
from quizgen.maths.impurity import compute_answer, is_pure
from quizgen.maths.scoring import SplitScore
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Inline, Step
from quizgen.model.rules import AnswerValue
from quizgen.model.stored import Part
from quizgen.text.printer import render_plain

_MIN_GAIN_GAP = 0.01  # between neighbours in a ranking


class RootOptions(TableOptions):
    gains: Annotated[Literal["none", "best", "all"], CaseInsensitive] = Field(
        "none", description="Whose gain to ask for as well: the root's, or every attribute's."
    )


class Root(TableGainKind[RootOptions]):
    """Choose the attribute at the root of a tree, from a table of rows."""

    Options = RootOptions
    rules_version = 2
    part_count_sizes = ("columns",)
    min_column_count = 2

    def _find_best(self, data: TableData) -> list[SplitScore]:
        return scoring.find_best_scores(self.get_scores(data), self.method)

    def get_part_score(self, data: TableData, ref: str = "best") -> SplitScore:
        if ref == "best":
            return self.get_scores(data)[self._find_best(data)[0].attribute]
        return self.get_scores(data)[int(ref.removeprefix("gain-"))]

    def compute_from_printed(self, data: TableData, part: Part) -> Iterable[float]:
        """Also accept the gain of each tied attribute, which can differ if it has blank cells."""
        tied = self._find_best(data)[1:] if part.ref == "best" else []
        gains = [self.get_scores(data)[score.attribute].value for score in tied]
        return [*super().compute_from_printed(data, part), *gains]

    def list_mistakes(self) -> Sequence[str]:
        ids = [*self.list_ranking_mistakes(), "id-column"]
        if self.method.divisor != "none":
            ids.append("below-average-gain")
        if self.spec.gains != "none":
            ids += super().list_mistakes()
        return list(dict.fromkeys(ids))

    def check_requirements(self, data: TableData) -> None:
        best_count = len(self._find_best(data))
        if self.spec.ties and not 1 < best_count < max(len(data.table.attributes), 3):
            raise Rejected("ties: true")
        if best_count > 1 and not self.spec.ties:
            raise Rejected("one best attribute (set `ties: true` to allow a tie)")

    def check_preferences(self, data: TableData) -> None:
        if not self.spec.ties:
            eligible = scoring.filter_eligible(self.get_scores(data), self.method)
            self.check_margin([score.value for score in eligible], "a clear best attribute")
            if len(eligible) == 1 and len(data.table.attributes) > 2:
                raise Rejected("two attributes to choose between", soft=True)
        if not self.spec.depth and all(map(is_pure, self._find_best(data)[0].split)):
            raise Rejected("no attribute that settles every row", soft=True)
        if self.spec.style == "choice" and self.method.divisor != "none":
            self._check_branch_count(data)

    def _check_branch_count(self, data: TableData) -> None:
        """Reject half of the tables whose root has the fewest branches, as a gain ratio favours."""
        branch_counts = [len(score.split) for score in self.get_scores(data)]
        has_fewest = len(self._find_best(data)[0].split) == min(branch_counts) < max(branch_counts)
        if has_fewest and SeededRandom(self.get_fingerprint(data)).randint(0, 1):
            raise Rejected("no attribute that is a good guess for the root", soft=True)

    def _get_id_column(self, data: TableData) -> tuple[str, ...]:
        """Return the row-number column as a wrong answer, unless it would be a printed option."""
        name = render_plain(self.say("trees.row"))
        is_attribute = name.casefold() in map(str.casefold, data.table.names)
        return () if is_attribute or self.spec.style == "choice" else (name,)

    def parts(self, data: TableData) -> Sequence[Part]:
        names = data.table.names
        accepted = tuple([(names[score.attribute],) for score in self._find_best(data)])
        answers = (*names, *self._get_id_column(data))
        root = self.part("root", "names", ref="root", names=answers, accepted=accepted)
        if self.spec.gains == "all":
            return [*(self.build_gain_part(data, f"gain-{i}") for i in range(len(names))), root]
        if self.spec.gains == "best":
            return [root, self.build_gain_part(data, "best", after=("root",))]
        return [root]

    def list_conventions(self, data: TableData) -> list[Inline]:
        applies = {"ratio": self.method.divisor != "none", "tie": len(self._find_best(data)) > 1}
        return [*super().list_conventions(data), *self.describe_conventions(applies)]

    def prompt(self, data: TableData, part: Part) -> Inline:
        if part.ref in ("root", "best"):
            return self.say(f"table-kinds.ask.{part.ref}", gain=self.gain_name)
        name = data.table.names[self.get_part_score(data, part.ref).attribute]
        return self.say("table-kinds.ask.gain", gain=self.gain_name, name=name)

    def solution(self, data: TableData, parts: Sequence[Part]) -> Sequence[Step]:
        steps = self.make_explainer(data).build_root_steps(self.get_scores(data))
        for part in parts:
            if part.ref == "best":
                title = self.say("table-kinds.step.best", gain=self.gain_name)
                steps.append(self.build_gain_step(part, title))
            elif part.answer:
                index = 1 + self.get_part_score(data, part.ref).attribute  # after the parent step
                blocks = [*steps[index].blocks, *self.build_gain_step(part, "").blocks]
                steps[index] = Step(steps[index].title, blocks, part.ref)
        return steps

    def slips(self, data: TableData, part: Part) -> Iterable[Slip]:
        if part.ref != "root":
            return super().slips(data, part)
        return [slip for slip in self._iter_root_slips(data) if slip.answer not in part.accepted]

    def _iter_root_slips(self, data: TableData) -> Iterator[Slip]:
        scores, names = self.get_scores(data), data.table.names
        if self.method.divisor != "none":
            for score in scoring.rank_scores(scores, self.method)[0]:
                yield Slip(("below-average-gain",), (names[score.attribute],))
        if len(names) > 2:  # with two attributes, every mistake gives the same wrong answer
            for mistake, score in self.iter_mistaken_choices(scores, self.method):
                yield Slip((mistake,), (names[score.attribute],))
        if id_column := self._get_id_column(data):
            yield Slip(("id-column",), id_column)

    def carry_selections(
        self, data: TableData, part: Part, earlier: Mapping[str, AnswerValue]
    ) -> Iterable[AnswerValue]:
        if part.ref == "best":
            return self._iter_gains(data, earlier["root"])
        return self._choose_root(data, earlier) if part.ref == "root" else ()

    def _iter_gains(self, data: TableData, root: AnswerValue) -> Iterator[float]:
        """Yield the gain of the attribute named by `root`, for each of its best rules."""
        table = data.table
        if root == self._get_id_column(data):
            split = tuple(table.count_classes([row]) for row in table.rows)
            yield compute_answer(split, self.method)
        for score in self.get_scores(data):
            if score.rule and root == (table.names[score.attribute],):
                for rule in (score.rule, *score.ties):
                    yield scoring.score_rule(table, rule, self.method).value

    def _choose_root(self, data: TableData, gains: Mapping[str, AnswerValue]) -> list[AnswerValue]:
        """Return the attribute with the highest of the student's `gains`, unless several tie."""
        scores, values = self.get_scores(data), {}
        for score in scoring.filter_eligible(scores, self.method):
            gain = gains.get(f"gain-{score.attribute}")
            # With blank cells, the gain that is asked for is not the one that is compared.
            if scores[score.attribute].missing_tally is not None or not isinstance(gain, float):
                gain = score.value
            values[data.table.names[score.attribute]] = gain
        best = tuple(name for name, value in values.items() if value == max(values.values()))
        return [best] if len(best) == 1 else []


class RankAttributes(TableKind[TableOptions]):
    """Rank the attributes of a table by their gain at the root."""

    min_column_count = 2

    def _rank_scores(self, data: TableData) -> list[list[SplitScore]]:
        return scoring.rank_scores(self.get_scores(data), self.method)

    def list_mistakes(self) -> Sequence[str]:
        return self.list_ranking_mistakes()

    def check_requirements(self, data: TableData) -> None:
        rank_count, attribute_count = len(self._rank_scores(data)), len(data.table.attributes)
        if self.spec.ties and not min(2, attribute_count - 1) <= rank_count < attribute_count:
            raise Rejected("ties: true")
        if rank_count == 1 and not self.spec.ties:
            raise Rejected("attributes that differ in gain")

    def check_preferences(self, data: TableData) -> None:
        values = [group[0].value for group in self._rank_scores(data)]
        if not self.spec.ties and len(values) < len(data.table.attributes):
            raise Rejected("no tied attributes", soft=True)
        if any(higher - lower < _MIN_GAIN_GAP for higher, lower in pairwise(values)):
            raise Rejected("gains that are clearly apart", soft=True)

    def parts(self, data: TableData) -> Sequence[Part]:
        names, groups = data.table.names, self._rank_scores(data)
        order = tuple(tuple(names[score.attribute] for score in group) for group in groups)
        return [self.part("ranking", "order", ref="ranking", names=names, accepted=order)]

    def list_conventions(self, data: TableData) -> list[Inline]:
        has_tie = any(len(group) > 1 for group in self._rank_scores(data))
        return [*super().list_conventions(data), *self.describe_conventions({"tie": has_tie})]

    def prompt(self, data: TableData, part: Part) -> Inline:
        return self.say("table-kinds.ask.ranking", gain=self.gain_name)

    def solution(self, data: TableData, parts: Sequence[Part]) -> Sequence[Step]:
        scores, explainer = self.get_scores(data), self.make_explainer(data)
        ranked = [score for group in self._rank_scores(data) for score in group]
        places = find_distinguishing_places(scores, self.spec.places)
        table = replace(explainer, places=places).build_comparison_table(ranked)
        order = self.say("table-kinds.ranked", order=self.answer(data, self.parts(data)[0]))
        comparison = Step(self.say("trees.step.compare"), [table, order], "ranking")
        return [*explainer.build_attribute_steps(scores), comparison]

    def slips(self, data: TableData, part: Part) -> Iterator[Slip]:
        ranks = {name: rank for rank, group in enumerate(part.accepted) for name in group}
        for mistake, values in self.iter_mistaken_values(self.get_scores(data), self.method):
            value_by_name = dict(zip(data.table.names, values, strict=True))
            order = tuple(sorted(value_by_name, key=value_by_name.__getitem__, reverse=True))
            is_determined = mistake == "lowest-gain" or len(set(values)) == len(values)
            if is_determined and any(ranks[a] > ranks[b] for a, b in pairwise(order)):
                yield Slip((mistake,), order)
