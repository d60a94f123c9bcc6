"""Load and validate the banks that teachers write."""

from quizgen.bank.entries import list_builtin_banks
from quizgen.bank.loading import BankSource, join_banks, load_bank, load_banks
from quizgen.generation.sets import Bank, filter_exercises

__all__ = [
    "Bank",
    "BankSource",
    "filter_exercises",
    "join_banks",
    "list_builtin_banks",
    "load_bank",
    "load_banks",
]
