"""Ids such as `AB12c`: version, problem number and part letter."""

import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from quizgen.errors import ArgumentError
from quizgen.model.stored import Part, Problem, QuizSet, Version

_CODE = re.compile(r"\[([^\s/\[\]]{1,40})/([A-Z]{1,6}[0-9]{1,7}[a-z]{0,3})\]")


class QuestionCode(NamedTuple):
    """`question_id` is a problem's id, or a part's if that part is exported as a question."""

    set_id: str
    question_id: str

    def __str__(self) -> str:
        return f"[{self.set_id}/{self.question_id}]"


def find_code(text: str) -> QuestionCode | None:
    match = _CODE.search(text)
    return QuestionCode(match[1], match[2]) if match else None


def strip_version(full_id: str) -> str:
    """Return `12c` for `AB12c`."""
    return full_id.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


def sort_numbers(numbers: Iterable[str]) -> list[str]:
    """Return the distinct `numbers` in the order of a paper: 2, 3a, 3b, 10."""

    def get_sort_key(number: str) -> tuple[int, int, str]:
        digits, letters = re.findall(r"([0-9]+)(.*)", number)[0]
        return int(digits), len(letters), letters

    return sorted(set(numbers), key=get_sort_key)


def list_part_numbers(version: Version) -> list[str]:
    return [strip_version(part.id) for problem in version.problems for part in problem.parts]


def find_part(quizset: QuizSet, name: str) -> tuple[Problem, Part]:
    """Return the part with `name`, such as `A3` or `a3b`. With one version, `3b` is enough."""
    make_error = partial(ArgumentError, code="unknown-part")
    match = re.fullmatch(r"([A-Za-z]*)0*([0-9]+)\(?([A-Za-z]*)\)?", name.replace(" ", ""))
    if not match:
        raise make_error(f"'{name}' is not a problem's name, such as A3, or a part's (A3b).")
    versions = quizset.versions
    letters = match[1].upper() or (versions[0].name if len(versions) == 1 else "")
    version = next((version for version in versions if version.name == letters), None)
    if not version:
        names = f"{versions[0].name} to {versions[-1].name}" if len(versions) > 1 else "A alone"
        raise make_error(f"'{name}' names no version of this set, which has {names}.")
    problem = next((p for p in version.problems if p.id == letters + match[2]), None)
    if not problem:
        last_id = version.problems[-1].id
        raise make_error(f"There is no problem {name}. Version {letters} ends at {last_id}.")
    part = next((p for p in problem.parts if p.id == problem.id + match[3].lower()), None)
    if not part:
        ids = ", ".join(part.id for part in problem.parts)
        raise make_error(f"'{name}' is not one of the parts of {problem.id}. Name one of: {ids}.")
    return problem, part
