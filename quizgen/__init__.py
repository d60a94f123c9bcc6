"""Generate, print and mark exact exercises on decision-tree splits.

Each command is a function here, such as `generate`, `check` and `grade`. The functions with a noun
in their name, such as `generate_set`, do the same work in memory and write no file.
"""

from quizgen.errors import (
    ArgumentError,
    BankError,
    Diagnostic,
    InputFileError,
    Location,
    QuizgenError,
    StorageError,
    UnprintableError,
)
lazy from quizgen.api.analysis import audit, check, solve
lazy from quizgen.api.banks import banks, lint, load_bank, new, practice, watch
lazy from quizgen.api.grading import grade
lazy from quizgen.api.integrity import decode_set
lazy from quizgen.api.outputs import render, render_set
lazy from quizgen.api.results import grade_responses
lazy from quizgen.api.sets import add_students, generate, generate_set, load_roster
lazy from quizgen.bank import Bank
lazy from quizgen.bank.schema import schema
lazy from quizgen.model.encoding import encode_set
lazy from quizgen.model.identity import Student
lazy from quizgen.model.stored import QuizSet

__version__ = "0.2.0"
__all__ = [
    "ArgumentError",
    "Bank",
    "BankError",
    "Diagnostic",
    "InputFileError",
    "Location",
    "QuizSet",
    "QuizgenError",
    "StorageError",
    "Student",
    "UnprintableError",
    "add_students",
    "audit",
    "banks",
    "check",
    "decode_set",
    "encode_set",
    "generate",
    "generate_set",
    "grade",
    "grade_responses",
    "lint",
    "load_bank",
    "load_roster",
    "new",
    "practice",
    "render",
    "render_set",
    "schema",
    "solve",
    "watch",
]
