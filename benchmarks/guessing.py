"""Print how well blind guessing does on each built-in bank, as the table in docs/options.md."""

from collections import defaultdict
from statistics import fmean

from quizgen.bank import list_builtin_banks, load_bank
from quizgen.bank.linting.strategies import measure_strategies
from quizgen.generation.sets import generate_set
from quizgen.model.stored import Part

VERSION_COUNT = 1000
COMMONEST_MISTAKE = "unweighted-mean"


def draw_choice_parts(bank_name: str) -> dict[tuple[str, int], list[Part]]:
    """The drawn choice parts by exercise and index, if at least half of the versions have one."""
    bank = load_bank(bank_name, "choice")
    fixed_ids = {exercise.spec.id for exercise in bank.exercises if exercise.is_fixed}
    groups = defaultdict(list)
    for version in generate_set(bank, "1", [None] * VERSION_COUNT).quizset.versions:
        for problem in version.problems:
            for index, part in enumerate(problem.parts):
                if part.type == "choice" and problem.exercise not in fixed_ids:
                    groups[problem.exercise, index].append(part)
    return {key: parts for key, parts in groups.items() if 2 * len(parts) >= VERSION_COUNT}


def format_row(bank_name: str, groups: dict[tuple[str, int], list[Part]]) -> str:
    strategies = [measure_strategies(parts)[0] for parts in groups.values()]
    advantage = max(strategy.success_rate - strategy.chance_rate for strategy in strategies)
    numeric = [parts for parts in groups.values() if parts[0].answer]
    wrong = [o for parts in numeric for part in parts for o in part.options if not o.correct]
    named_share = fmean(bool(option.mistake) for option in wrong)
    offer_rates = [
        fmean(any(option.mistake == COMMONEST_MISTAKE for option in p.options) for p in parts)
        for parts in numeric
        if parts[0].quantity == "gain"
    ]
    # Where the children are always equal in size, the unweighted mean is no mistake.
    offer_rate = min(filter(None, offer_rates), default=None)
    offered = f"{offer_rate:.0%}" if offer_rate else "No gain problems"
    figures = f"{len(groups)} | {100 * advantage:.1f} | {named_share:.0%} | {offered}"
    return f"| `{bank_name}` | {figures} |"


if __name__ == "__main__":
    for name in list_builtin_banks():
        print(format_row(name, draw_choice_parts(name)), flush=True)
