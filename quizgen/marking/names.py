"""Parse the names and option labels in a response."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from quizgen.marking.numbers import (
    DEFAULT_NOTATION,
    MAX_LENGTH,
    normalize_answer,
    parse_number,
    strip_accents,
)
from quizgen.model.rules import Notation
from quizgen.model.stored import Part

_SEPARATOR = re.compile(r"""[,;>=<&/|+.:()\[\]"'“”‘’→-]|and|then|y""")
_REMARK = re.compile(r"(?:is(?:the)?(?:better|best)(?:split|one)?|\([0-9.,]+\))\.?$")
_ALL_EQUAL = re.compile(r"(?:a?tied?|equal|both|neither|(?:the)?same|empate|iguales)\.?")
_LETTER = re.compile(r"(?:option |answer:? ?)?[(\[]?([a-z])[)\].]*")
_SIGNS = str.maketrans({" ": "", "_": "", "≥": ">=", "≤": "<=", "−": "-"})

type _Tokens = tuple[tuple[str, bool], ...]  # names and separators, with whether each is a name


class _NameList(NamedTuple):
    groups: tuple[tuple[str, ...], ...]  # the names in a group were joined by `=`
    is_ranked: bool = False  # whether `>` or `<` ordered the groups

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for group in self.groups for name in group)


def normalize_choice_name(text: str) -> str:
    """Return `text` in a form that ignores case and spacing."""
    return normalize_answer(text).translate(_SIGNS)


@lru_cache(maxsize=1024)
def list_spellings(names: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Return each accepted spelling with its name, longest first.

    A first word that all names share is optional, so `P` is enough for `Split P`. So are accents,
    unless only they distinguish two names.
    """
    spellings = {normalize_choice_name(name): name for name in names}
    words = [name.split() for name in names]
    if len(names) > 1 and all(len(w) > 1 and w[0] == words[0][0] for w in words):
        suffixes = (normalize_choice_name("".join(name_words[1:])) for name_words in words)
        spellings = dict(zip(suffixes, names, strict=True)) | spellings
    unaccented = [(strip_accents(form), name) for form, name in spellings.items()]
    spellings = {
        form: name
        for form, name in unaccented
        if all(f != form or n == name for f, n in unaccented)
    } | spellings
    spellings.pop("", None)
    return tuple(sorted(spellings.items(), key=lambda item: -len(item[0])))


def _tokenize_names(text: str, names: Sequence[str]) -> _Tokens:
    """Return the tokens of the whole of `text`, or none if it has anything else."""
    spellings = list_spellings(tuple(names))
    # Filled from the end, so that each index knows whether the rest of the text can be parsed.
    suffixes: dict[int, _Tokens] = {len(text): ()}
    for index in reversed(range(len(text))):
        for spelling, name in spellings:
            if text.startswith(spelling, index) and index + len(spelling) in suffixes:
                suffixes[index] = ((name, True), *suffixes[index + len(spelling)])
                break
        else:
            if (separator := _SEPARATOR.match(text, index)) and separator.end() in suffixes:
                suffixes[index] = ((separator[0], False), *suffixes[separator.end()])
    return suffixes.get(0, ())


def _parse_name_list(response_text: str, names: Sequence[str]) -> _NameList | None:
    """Parse a list of distinct `names`. `c < b < a` equals `a > b > c`, and `tie` joins all."""
    if response_text.strip() in names:
        return _NameList(((response_text.strip(),),))
    text = normalize_choice_name(response_text[: MAX_LENGTH * 2])
    tokens = _tokenize_names(text, names) or _tokenize_names(_REMARK.sub("", text), names)
    if not tokens and _ALL_EQUAL.fullmatch(text):
        return _NameList((tuple(names),))
    groups: list[tuple[str, ...]] = []
    last_separator = separators = ""
    for token, is_name in tokens:
        if is_name:
            tied_names = groups.pop() if groups and last_separator == "=" else ()
            groups.append((*tied_names, token))
            last_separator = ""
        else:
            last_separator += token
            separators += token
    ascending, descending = "<" in separators, ">" in separators
    name_list = _NameList(tuple(groups[::-1] if ascending else groups), ascending or descending)
    if not groups or len(set(name_list.names)) < len(name_list.names) or (ascending and descending):
        return None
    return name_list


def parse_names(response_text: str, names: Sequence[str]) -> tuple[str, ...] | None:
    """Return the selected `names`, or None if unreadable. A ranking selects its first group."""
    name_list = _parse_name_list(response_text, names)
    return name_list and (name_list.groups[0] if name_list.is_ranked else name_list.names)


def parse_order(response_text: str, part: Part) -> tuple[str, ...] | None:
    """Return all the names in order, or None if unreadable. A false tie gives an empty order."""
    name_list = _parse_name_list(response_text, part.names)
    if not name_list or len(name_list.names) != len(part.names):
        return None
    ties = list(map(set, part.accepted))
    are_ties_true = all(any(set(group) <= tie for tie in ties) for group in name_list.groups)
    return name_list.names if are_ties_true else ()


def _parse_option(response_text: str, part: Part, notation: Notation) -> str | None:
    """Return the label of the option that is given by its label, its text, both, or its value."""
    text = normalize_answer(response_text)
    if (letter := _LETTER.fullmatch(text)) and letter[1] in [o.label for o in part.options]:
        return letter[1]
    text = normalize_choice_name(text).rstrip(".")
    for option in part.options:
        option_text, label = normalize_choice_name(option.text).rstrip("."), option.label
        if text in [
            prefix + option_text for prefix in ("", f"{label})", f"({label})", f"{label}.")
        ]:
            return label
    if part.answer and (
        number := parse_number(response_text, part.answer.value, part.places, part.base, notation)
    ):
        for option in part.options:
            if not option.ref and float(option.text) == number.value:
                return option.label
    if not part.names:
        return None
    is_order = any(len(option.text.split(", ")) == len(part.names) for option in part.options)
    names = parse_order(response_text, part) if is_order else parse_names(response_text, part.names)
    return next((o.label for o in part.options if names and o.text == ", ".join(names)), None)


def parse_options(
    response_text: str, part: Part, notation: Notation = DEFAULT_NOTATION
) -> tuple[str, ...] | None:
    """Return the labels of the selected options, or None if unreadable."""
    if label := _parse_option(response_text[: MAX_LENGTH * 10], part, notation):
        return (label,)
    labels = [option.label for option in part.options]
    return parse_names(response_text, labels) if part.traits.is_multiple else None
