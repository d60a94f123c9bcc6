"""Detect responses that fit another version's key, other columns, or no key of this set.

The fit of a row to a key is a log-likelihood ratio in bits: a student who answered that key's
paper, against one whose responses match it by chance.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import log2, sqrt
from operator import add
from typing import Literal, NamedTuple

from quizgen.kinds.kind import Exercise
from quizgen.marking.answer_types import parse_answer
from quizgen.marking.marker import mark_problem
from quizgen.maths.rounding import round_to_scaled_int
from quizgen.model.labels import strip_version
from quizgen.model.responses import PartResponse
from quizgen.model.rules import ParsedNumber
from quizgen.model.stored import Part, Problem, Version

_CORRECT_PROBABILITY = 0.7
_MIN_BITS = 6  # a row of guesses passes this with a probability below 1 in 64
_CHANCE_BY_DIGITS = (0.3, 0.2, 0.04, 0.005, 0.001)  # of matching a key with 0, 1, ... digits
_MAX_VERSIONS_PER_KEY = 200  # a key that more versions share identifies none of them
_PRECISE_DIGITS = 3
_MAX_EXPLAINED_SHARE = 0.1
_MIN_PRECISE_ANSWERS = 6
_MIN_CHOICES = 30
_MIN_CHOICES_AT_CHANCE = 10  # fewer suffice if the score is within one of a guesser's mean
_INTEGER = re.compile(r"[-+]?[0-9]+")

type _PartResponses = Mapping[str, PartResponse]  # by part id


class KeyMismatch(NamedTuple):
    reason: Literal["other-key", "shifted"]
    version_name: str = ""  # the version whose key fits


@dataclass(frozen=True)
class SetEvidence:
    """Counts that show whether some responses were given to this set's questions."""

    row_count: int = 0  # rows with a precise number
    precise_count: int = 0  # distinct numbers with too many digits to match by chance
    explained_count: float = 0  # of those, the ones that match a key or a known mistake
    choice_count: int = 0
    correct_choice_count: int = 0
    expected_choice_count: float = 0  # correct by guessing

    def __add__(self, other: SetEvidence) -> SetEvidence:
        return SetEvidence(*map(add, vars(self).values(), vars(other).values(), strict=True))

    @property
    def is_unexplained(self) -> bool:
        return self.explained_count <= _MAX_EXPLAINED_SHARE * self.precise_count

    @property
    def is_foreign(self) -> bool:
        """Whether enough precise numbers are unexplained to suggest another set."""
        return self.precise_count >= _MIN_PRECISE_ANSWERS and self.is_unexplained

    @property
    def is_unsupported(self) -> bool:
        """Whether there is some evidence against this set, and none for it."""
        correct, expected = self.correct_choice_count, self.expected_choice_count
        min_choices = _MIN_CHOICES_AT_CHANCE if correct <= expected + 1 else _MIN_CHOICES
        has_evidence = self.precise_count >= 2 or self.choice_count >= min_choices
        return has_evidence and correct <= expected + 2 * sqrt(expected) and self.is_unexplained


class KeyIndex:
    """Compares responses with the keys of a set's versions."""

    def __init__(self, versions: Sequence[Version], exercises: Mapping[str, Exercise]) -> None:
        self._versions, self._exercises = versions, exercises

    def find_mismatch(self, version: Version, responses: _PartResponses) -> KeyMismatch | None:
        """Return what explains `responses` far better than the key of `version` does."""
        parts = _list_parts(version)
        texts = [responses[part.id].response_text if part.id in responses else "" for part in parts]
        fits = list(map(_compute_fit, parts, texts, strict=True))
        if min(fits) >= 0:
            return None
        if (
            _has_split_decimal(parts, texts)
            or _is_offset(parts, texts, fits)
            or _has_transposition(version, responses)
        ):
            return KeyMismatch("shifted")
        name = self._find_better_version(version, parts, texts, sum(fits))
        return KeyMismatch("other-key", name) if name else None

    def measure_evidence(self, version: Version, responses: _PartResponses) -> SetEvidence:
        precise: dict[int, tuple[Problem, Part, str]] = {}
        choices: list[tuple[Part, Hashable]] = []
        for problem in version.problems:
            for part in (part for part in problem.parts if part.id in responses):
                text = responses[part.id].response_text
                value = _parse_value(part, text)
                if isinstance(value, frozenset):
                    choices.append((part, value))
                elif isinstance(value, int) and _is_precise(value, text):
                    precise[value] = problem, part, text
        explained: float = sum(value == _get_key(part) for value, (_, part, _) in precise.items())
        if not explained:
            for problem, part, text in precise.values():
                exercise = self._exercises[problem.exercise]
                mark = mark_problem(exercise, problem, {part.id: text})[part.id]
                # A mistake has many more chances to match than the key has.
                explained += 1 if mark.score else 0.5 * (mark.verdict != "wrong")
        return SetEvidence(
            row_count=int(bool(precise)),
            precise_count=len(precise),
            explained_count=explained,
            choice_count=len(choices),
            correct_choice_count=sum(value == _get_key(part) for part, value in choices),
            expected_choice_count=sum(_get_guess_chance(part) for part, _ in choices),
        )

    @cached_property
    def _names_by_key(self) -> dict[tuple[str, Hashable], list[str]]:
        """The names of the versions that have each key, by part number and key."""
        names = defaultdict(list)
        for version in self._versions:
            for part in _list_parts(version):
                names[strip_version(part.id), _get_key(part)].append(version.name)
        return names

    def _find_better_version(
        self, version: Version, parts: Sequence[Part], texts: Sequence[str], current_fit: float
    ) -> str | None:
        gains: defaultdict[str, float] = defaultdict(float)  # over a version that matches nothing
        match_counts: Counter[str] = Counter()
        base_fit, response_count = 0.0, 0
        for part, text in zip(parts, texts, strict=True):
            if (value := _parse_value(part, text)) is None:
                continue
            names = self._names_by_key.get((strip_version(part.id), value), ())
            miss_bits = _compute_bits(part, value, is_match=False)
            gain = _compute_bits(part, value, is_match=True) - miss_bits
            base_fit += miss_bits
            response_count += 1
            if len(names) > _MAX_VERSIONS_PER_KEY:
                base_fit += gain if value == _get_key(part) else 0
                continue
            for name in names:
                gains[name] += gain
                match_counts[name] += 1
        gains.pop(version.name, None)
        if not gains:
            return None
        name = max(gains, key=gains.__getitem__)
        margin = _MIN_BITS + log2(len(self._versions) - 1)
        is_better = base_fit + gains[name] - max(current_fit, 0) >= margin
        return name if is_better and 3 * match_counts[name] >= response_count else None


def _list_parts(version: Version) -> list[Part]:
    return [part for problem in version.problems for part in problem.parts]


def _get_key(part: Part) -> Hashable:
    """Return the value that `_parse_value` gives for a correct answer, or None for an open part."""
    if part.answer and not part.options:
        return round_to_scaled_int(part.answer.value, part.places)
    if not (part.options or part.accepted):
        return None
    return tuple(part.key_names) if part.traits.is_ordered else frozenset(part.key_names)


def _parse_value(part: Part, text: str) -> Hashable:
    """Return the response in a form that can be compared with keys, or None if it is unreadable."""
    if part.answer and not part.options and text == part.answer.rounded:
        return _get_key(part)
    answer = parse_answer(part, text) if text else None
    if isinstance(answer, ParsedNumber):
        return round_to_scaled_int(answer.value, part.places)
    if not answer:
        return None
    return tuple(answer) if part.traits.is_ordered else frozenset(answer)


def _is_correct(part: Part, text: str) -> bool:
    value = _parse_value(part, text)
    return value is not None and value == _get_key(part)


def _count_digits(value: int) -> int:
    return len(str(abs(value)).strip("0"))


def _is_precise(value: int, text: str) -> bool:
    """Return whether `text` has enough significant digits, of which one may be a trailing zero."""
    has_digits = _count_digits(value) >= _PRECISE_DIGITS - 1
    return has_digits and len(re.sub(r"\D", "", text).lstrip("0")) >= _PRECISE_DIGITS


def _get_guess_chance(part: Part) -> float:
    return 1 / max(len(part.options or part.names), 2)


def _compute_bits(part: Part, value: Hashable, is_match: bool) -> float:
    """Return the evidence that `value`, a response to `part`, gives for a key."""
    if isinstance(value, int):
        chance = _CHANCE_BY_DIGITS[min(_count_digits(value), len(_CHANCE_BY_DIGITS) - 1)]
    else:
        chance = _get_guess_chance(part)
    if is_match:
        return log2(_CORRECT_PROBABILITY / chance)
    return log2((1 - _CORRECT_PROBABILITY) / (1 - chance))


def _compute_fit(part: Part, text: str) -> float:
    if not text or part.traits.is_manual:
        return 0
    value = _parse_value(part, text)
    return _compute_bits(part, value, is_match=value is not None and value == _get_key(part))


def _has_split_decimal(parts: Sequence[Part], texts: Sequence[str]) -> bool:
    """Return whether an unquoted decimal comma has split a number between two columns."""
    for (part, integer), (next_part, fraction) in pairwise(zip(parts, texts, strict=True)):
        if part.type == "number" and _INTEGER.fullmatch(integer) and fraction.isdecimal():
            is_decimal = len(fraction) == part.places >= _PRECISE_DIGITS
            has_correct_cell = _is_correct(part, integer) or _is_correct(next_part, fraction)
            if not has_correct_cell and (is_decimal or _is_correct(part, f"{integer}.{fraction}")):
                return True
    return False


def _has_transposition(version: Version, responses: _PartResponses) -> bool:
    """Return whether two problems hold each other's precise keys.

    Within one problem, that is a mistake that a student can make.
    """
    problem_ids: dict[tuple[Hashable, Hashable], str] = {}  # by key and wrong answer
    for problem in version.problems:
        for part in problem.parts:
            if part.id not in responses or part.type != "number":
                continue
            key, value = _get_key(part), _parse_value(part, responses[part.id].response_text)
            if value != key and isinstance(key, int) and _count_digits(key) >= _PRECISE_DIGITS - 1:
                if problem_ids.get((value, key), problem.id) != problem.id:
                    return True
                problem_ids[key, value] = problem.id
    return False


def _is_offset(parts: Sequence[Part], texts: Sequence[str], fits: Sequence[float]) -> bool:
    """Return whether the responses from some column on fit the keys of the adjacent columns."""
    for offset in (-1, 1):
        indexes = [index for index in range(len(parts)) if 0 <= index + offset < len(parts)][::-1]
        offset_fits = [_compute_fit(parts[index + offset], texts[index]) for index in indexes]
        matches = [i for i, fit in zip(indexes, offset_fits, strict=True) if fit > 0 > fits[i]]
        # One match may be a mistake that gives another part's key, unless that part is blank.
        if len(matches) >= 2 or any(not texts[index + offset] for index in matches):
            totals = zip(accumulate(offset_fits), accumulate(fits[i] for i in indexes), strict=True)
            if max(new - max(old, 0) for new, old in totals) >= _MIN_BITS + 1:
                return True
    return False
