"""The registry of question kinds, and the conversion of exercises to and from their stored form."""

from functools import cache
from pkgutil import resolve_name
from typing import cast
lazy from importlib.metadata import entry_points

from pydantic import ValidationError

from quizgen.errors import BankError, StorageError, suggest_name
from quizgen.kinds.kind import Exercise
from quizgen.model.stored import QuizSet, StoredExercise
from quizgen.text.catalog import MessageCatalog

ENTRY_POINT_GROUP = "quizgen.kinds"

# Each kind's `module:class` in this package. The module is imported when the kind is first used.
_BUILTIN_KINDS = {
    "choice": "authored.choice:AuthoredChoice",
    "compare": "counts.comparison:Compare",
    "concept": "counts.concept:Concept",
    "entropy": "counts.quantities:Entropy",
    "find-error": "counts.find_error:FindError",
    "formula": "authored.formula:FormulaKind",
    "gain": "counts.quantities:Gain",
    "gain-steps": "counts.gain_steps:GainSteps",
    "grow-tree": "tables.grow_tree:GrowTree",
    "partition": "cart.partition:Partition",
    "pruning": "cart.pruning:Pruning",
    "rank": "counts.comparison:Rank",
    "rank-attributes": "tables.root:RankAttributes",
    "regression-split": "cart.regression_split:RegressionSplit",
    "root": "tables.root:Root",
    "statements": "cart.statements:Statements",
    "surprise": "counts.surprise:Surprise",
    "table-gain": "tables.gain:TableGain",
    "threshold": "tables.threshold:Threshold",
    "trace": "tables.trace:Trace",
    "training-error": "tables.training_error:TrainingError",
    "weighted": "counts.quantities:Weighted",
}


def list_builtin_kinds() -> list[str]:
    return list(_BUILTIN_KINDS)


def list_kinds() -> list[str]:
    """Return the names of the built-in and the installed kinds, sorted."""
    return sorted({*_BUILTIN_KINDS, *entry_points(group=ENTRY_POINT_GROUP).names})


@cache  # bounded, because an unknown name raises
def find_kind(name: str) -> type[Exercise]:
    """Return the built-in kind `name`, or else the installed one, or raise `BankError`."""
    if name in _BUILTIN_KINDS:
        return cast(type[Exercise], resolve_name(f"{__name__}.{_BUILTIN_KINDS[name]}"))
    if plugins := entry_points(group=ENTRY_POINT_GROUP, name=name):
        return cast(type[Exercise], plugins[name].load())
    message = f"There is no kind '{name}'. {suggest_name(name, list_kinds())}"
    raise BankError(message, code="unknown-kind")


def store_exercise(exercise: Exercise) -> StoredExercise:
    """Return the stored form. It includes defaults, so that a changed default alters no set."""
    spec = exercise.spec
    definition = spec.model_dump(mode="json", by_alias=True)
    return StoredExercise(spec.id, spec.kind, exercise.rules_version, definition)


def load_catalog(quizset: QuizSet) -> MessageCatalog:
    return MessageCatalog(quizset.look.language, quizset.wording, quizset.look.decimal_comma)


def load_exercise(stored: StoredExercise, catalog: MessageCatalog) -> Exercise:
    """Return the exercise that `stored` defines. Raise `StorageError` if it is not valid."""
    kind = find_kind(stored.kind)
    try:
        return kind(kind.Options.model_validate(stored.definition), catalog)
    except ValidationError as error:
        first_error = error.errors()[0]
        raise StorageError(
            f"In set.json, exercise '{stored.id}' is damaged, or is from a newer quizgen: "
            f"{'.'.join(map(str, first_error['loc']))}: {first_error['msg']}.",
            code="corrupt-set",
        ) from None


def load_exercises(quizset: QuizSet) -> dict[str, Exercise]:
    """Return the exercises of `quizset` by id."""
    catalog = load_catalog(quizset)
    return {stored.id: load_exercise(stored, catalog) for stored in quizset.exercises}


def describe_rule_changes(quizset: QuizSet, kind_name: str | None = None) -> list[str]:
    """Return a note for each kind, or for `kind_name`, whose `rules_version` has changed."""
    stored_versions = {
        (stored.kind, stored.rules)
        for stored in quizset.exercises
        if kind_name in (None, stored.kind)
    }
    return [
        f"This set was made with version {version} of the rules for '{name}', and version "
        f"{find_kind(name).rules_version} is installed. Its stored keys are used, but mistakes may "
        "be named differently."
        for name, version in sorted(stored_versions)
        if version != find_kind(name).rules_version
    ]
