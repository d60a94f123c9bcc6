"""Find the unit that a printed question asks for, so that an answer may include it."""

import re
from collections.abc import Iterator
from typing import Any

from quizgen.kinds.kind import Kind, Markable
from quizgen.marking.numbers import normalize_answer, strip_accents
from quizgen.model.blocks import Text
from quizgen.model.rules import INFORMATION_UNITS, Notation
from quizgen.model.stored import Part, Problem
from quizgen.text.printer import render_plain

# The patterns match lower-case English and Spanish without accents.
_STOP_WORDS = (
    "a|an|the|this|that|these|those|each|every|all|its|it|their|of|in|on|at|to|for|by|per|from|"
    "with|and|or|is|are|was|were|has|have|had|do|does|did|will|would|can|must|should|"
    "el|la|los|las|un|una|de|del|en|por|para|con|y|o|que|se|es|son|hay|tiene|tienen|decimal|decimales"
)
_WORD = rf"(?!(?:{_STOP_WORDS})\b)(?:[^\W\d]|°)[\w/]*"
_PHRASE = rf"({_WORD}(?: (?:of |de )?{_WORD}){{0,2}})"
_COUNTED_UNIT = re.compile(
    rf"\b(?:how many|(?:find|give|calculate|is) the (?:\w+ )?number of|cuant[oa]s"
    rf"|(?:halla|calcula|da|es) el numero (?:\w+ )?de) (?:more |of the |de l[ao]s )?{_PHRASE}"
)
_STATED_UNIT = re.compile(rf"\b(?:in|en) {_PHRASE}(?=[.,;:?)]| to \d| con \d|$)")
_UNIT_AFTER_NUMBER = re.compile(rf"\d ({_WORD})")
_PERCENT = r"(?:per ?cent(?:ages?)?\b|porcentajes?\b|(?:tanto )?por ciento|%)"
_PERCENT_WORD = re.compile(rf"(?<!\d)(?<!\d ){_PERCENT}")
_PROPORTION = "(?:decimal|fraction|proportion|share|probability|fraccion|proporcion|probabilidad)"
_REQUESTED_SCALE = re.compile(
    rf"\b(?:not|no) (?:as |in |como |en )?(?:an? |un )?{_PERCENT}"
    rf"|(?<!of )(?<!de )\b(?:as a|what|the|como|que|la) {_PROPORTION}\b"
    rf"|(?P<percent>(?:\b(?:what|as|as a|in|how many|(?:find|give|calculate|is) the"
    rf"|que|en|como|(?:halla|calcula|da|es) el) |\(){_PERCENT})"
)
_PLURAL_ENDINGS = (("ves", "f"), ("ies", "y"), ("es", ""), ("s", ""))


def _is_percentage_requested(text: str, key: float) -> bool:
    """Return whether the last request in `text` is for a percentage.

    A `key` above 1 cannot be a proportion, so for it any mention of a percentage counts.
    """
    if abs(key) > 1:
        return bool(_PERCENT_WORD.search(text))
    requests = list(_REQUESTED_SCALE.finditer(text))
    return bool(requests and requests[-1]["percent"])


def _list_spellings(unit: str) -> Iterator[str]:
    """Yield `unit` and its first and last words, each in the singular and the plural."""
    words = unit.split()
    for form in (unit, words[0], *([] if {"of", "de"} & set(words) else words[-1:])):
        yield from (form, f"{form}s")
        for plural, singular in _PLURAL_ENDINGS:
            if form.endswith(plural) and len(form) > len(plural) + 1:
                yield form.removesuffix(plural) + singular


def _find_units(stem: str, prompt: str, *, authored: bool) -> set[str]:
    """Return the units of the answer to `prompt`, which follows the shared text `stem`.

    In `authored` text that states no unit, the only word that follows numbers is the unit. Units
    of information are accepted unless the text names one, and then only that one is.
    """
    text = f"{stem} {prompt}"
    mentioned = set(re.findall(r"\w+", text)).intersection(INFORMATION_UNITS)
    information = {form for unit in mentioned for form in _list_spellings(unit)}
    stated = _STATED_UNIT.findall(prompt) or _STATED_UNIT.findall(stem)
    if not stated and authored and len(units := set(_UNIT_AFTER_NUMBER.findall(text))) == 1:
        stated = list(units)
    spellings = _list_spellings(stated[-1]) if stated else ()
    return {*spellings, *(information or INFORMATION_UNITS)}


def _normalize_text(text: str) -> str:
    return strip_accents(normalize_answer(text))


def find_notation(exercise: Markable, data: Any, problem: Problem, part: Part) -> Notation:
    """Return the notation that the printed question asks for in `part`."""
    if not part.answer:
        return Notation()
    if not isinstance(exercise, Kind):  # no printed question states a unit or a scale
        return Notation(False, tuple(sorted(INFORMATION_UNITS)))
    paragraphs = [block for block in exercise.question(data) if isinstance(block, Text)]
    request = exercise.prompt(data, part)
    if exercise.spec.prompt and not exercise.renders_prompt:
        paragraphs.append(Text(exercise.spec.prompt, exercise.get_slot_values(data)))
        if len(problem.parts) == 1:
            request = paragraphs.pop()
    instruction = exercise.get_instruction(data, part)
    stem = _normalize_text(" ".join(map(render_plain, [*paragraphs, instruction])))
    prompt = _normalize_text(render_plain(request))
    counted = _COUNTED_UNIT.findall(prompt or stem)
    if counted and not _PERCENT_WORD.match(counted[-1]):
        return Notation(False, tuple(sorted(set(_list_spellings(counted[-1])))))
    is_percent = _is_percentage_requested(f"{stem} {prompt}", part.answer.value)
    authored = exercise.renders_prompt or bool(exercise.spec.prompt)
    return Notation(is_percent, tuple(sorted(_find_units(stem, prompt, authored=authored))))
