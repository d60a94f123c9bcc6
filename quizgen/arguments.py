"""Validate and convert the arguments that several public functions share."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAliasType, get_args

from quizgen.errors import ArgumentError, suggest_name

type PathLike = str | Path
# Called with a stage's name, the number of problems that it has finished, and their total.
type ProgressCallback = Callable[[str, int, int], None]

DEFAULT_BANK = "entropy"
_MAX_WORKERS = 61  # the limit of ProcessPoolExecutor on Windows


def split_comma_list(value: str | Sequence[str] | None) -> list[str]:
    """Return the distinct items of a string such as `a,b`, or of a list of such strings."""
    texts = [value] if isinstance(value, str) else value or []
    items = (item.strip() for text in texts for item in text.split(","))
    return list(dict.fromkeys(filter(None, items)))


def get_literal_values(annotation: Any) -> tuple[Any, ...]:
    """Return the values of a Literal type, which may be or may contain `type` aliases."""
    if isinstance(annotation, TypeAliasType):
        return get_literal_values(annotation.__value__)
    if arguments := get_args(annotation):
        return tuple(value for argument in arguments for value in get_literal_values(argument))
    return (annotation,)


def validate_choice(name: str, value: object, allowed: Any) -> Any:
    """Return `value` in lower case. Raise ArgumentError unless the Literal `allowed` has it."""
    text, valid = str(value).strip().lower(), get_literal_values(allowed)
    if text not in valid:
        raise ArgumentError(f"`{name}=...` cannot be '{value}'. {suggest_name(text, valid)}")
    return text


def resolve_seed(seed: str | int | None) -> str:
    """Return `seed` as a string, or a random seed that is too long to guess if it is None."""
    return secrets.token_hex(16) if seed is None else str(seed)


def validate_range[T: int | None](name: str, value: T, low: int, high: int) -> T:
    """Return `value`. Raise ArgumentError unless it is None or an integer from `low` to `high`."""
    if value is not None and not (isinstance(value, int) and low <= value <= high):
        raise ArgumentError(
            f"`{name}=...` must be a whole number from {low} to {high:,}, not {value}."
        )
    return value


def validate_workers(workers: int | None) -> int | None:
    return validate_range("workers", workers, 1, _MAX_WORKERS)


def validate_style(style: str | None) -> str | None:
    return style and validate_choice("style", style, Literal["numeric", "choice"])


def make_progress_callback(
    progress: ProgressCallback | None, stage: str, total: int
) -> Callable[[int], None]:
    """Return a function that takes each count of finished problems, and reports their sum."""
    finished_count = 0

    def add_problems(problem_count: int) -> None:
        nonlocal finished_count
        finished_count += problem_count
        if progress:
            progress(stage, finished_count, total)

    return add_problems
