"""Every format, kind and command at each size, through the command and through the library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from inputs import (
    CLASS,
    KINDS,
    format_options,
    get_size_options,
    write_answered_set,
    write_noisy_table,
)
from timing import measure_call, measure_command, print_table

from quizgen.kinds import list_builtin_kinds
from quizgen.rendering.formats import FORMATS

# For a size: the function's name, its positional arguments and its options.
type Job = Callable[[int], tuple[str, list[object], dict[str, object]]]


def _make_generate_job(bank: Path, **options: object) -> Job:
    def get_arguments(size: int) -> tuple[str, list[object], dict[str, object]]:
        sizes = get_size_options(size)
        if options.get("only") == "choice":  # a version holds a fixed question only once
            sizes = {"count": 1, "versions": size}
        return "generate", [bank], {"seed": 1, **options, **sizes}

    return get_arguments


def _list_command_jobs(scratch: Path) -> dict[str, Job]:
    claims = scratch / "claims.yaml"
    claims.write_text("entropy: 0.99\nattributes: {c0: {gain: 0.04}}\nroot: c0\n")
    get_set, get_table = partial(write_answered_set, scratch), partial(write_noisy_table, scratch)
    return {
        "render": lambda size: ("render", [get_set(size)[0]], {"formats": "tex"}),
        "check": lambda size: ("check", [get_set(size)[0], "A1", "0.4321"], {}),
        "grade": lambda size: ("grade", [*get_set(size)], {"out": f"results-{size}"}),
        "lint": lambda size: ("lint", [CLASS], {"only": "three-way", "variants": size}),
        "solve (rows)": lambda size: ("solve", [get_table(max(size, 12))], {"max_depth": 300}),
        "audit (rows)": lambda size: ("audit", [get_table(max(size, 12)), claims], {}),
    }


def _format_call(name: str, arguments: list[object], options: dict[str, object]) -> str:
    return f"{name}(*{list(map(str, arguments))!r}, **{options!r})"


def _measure_row(label: str, job: Job, sizes: list[int]) -> list[str]:
    cells, seconds_each = [label], []
    for size in sizes:
        name, arguments, options = job(size)
        command = measure_command(name, *arguments, *format_options(options), run_count=1)
        call = measure_call(_format_call(name, arguments, options), _format_call(*job(1)))
        megabytes = max(command.megabytes, call.megabytes)
        cells.append(f"{command.seconds:.2f} / {call.seconds:.2f} / {megabytes:.0f}")
        seconds_each.append(command.seconds / size)
    return [*cells, f"{seconds_each[-1] / seconds_each[-2]:.2f}" if len(sizes) > 1 else ""]


def print_scaling(scratch: Path, sizes: list[int], group: str) -> None:
    """Print a table whose cells are: command seconds / library seconds / peak megabytes."""
    jobs = {
        "formats": {name: _make_generate_job(CLASS, formats=name) for name in FORMATS},
        "kinds": {
            name: _make_generate_job(KINDS, only=name, formats="html")
            for name in list_builtin_kinds()
        },
        "commands": _list_command_jobs(scratch),
    }[group]
    header = [group.title()[:-1], *(f"{size:,}" for size in sizes), "Growth"]
    print_table(header, (_measure_row(label, job, sizes) for label, job in jobs.items()))
