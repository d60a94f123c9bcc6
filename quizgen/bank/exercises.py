"""Build an exercise from its entry in a bank, and validate it."""

from collections.abc import Iterator
lazy from difflib import get_close_matches

from quizgen.bank.entries import ExerciseEntry, locate_diagnostics
from quizgen.errors import BankError, Diagnostic, QuizgenError, suggest_name
from quizgen.kinds import find_kind
from quizgen.kinds.kind import Exercise, Fault, Rejected
from quizgen.maths.seeded_random import SeededRandom
from quizgen.readers.documents import validate_model
from quizgen.text import markup
from quizgen.text.catalog import MessageCatalog

_PROMPT_TRIALS = 40


def build_exercise(
    entry: ExerciseEntry,
    catalog: MessageCatalog,
    defaults: dict[str, str],
    overrides: dict[str, str],
    notes: list[str],
) -> Exercise:
    """Return the exercise of `entry`, or raise a QuizgenError with all its diagnostics.

    The entry's settings take priority over `defaults`, and `overrides` over both. Notes on how its
    table file was read are appended to `notes`.
    """
    if not (kind_name := entry.get_text("kind").strip().lower()):
        raise _create_missing_kind_error(entry)
    try:
        kind = find_kind(kind_name)
    except QuizgenError as error:
        raise BankError(*locate_diagnostics(error, entry.locate(("kind",)))) from None
    values = {key: setting.value for key, setting in entry.settings.items()}
    data = defaults | values | overrides | {"kind": kind_name}
    context = {"file": entry.read_file, "notes": notes}
    spec = validate_model(kind.Options, data, entry.locate, context)
    exercise = kind(spec, catalog)
    exercise.locate = entry.locate
    faults = [*exercise.faults(), *_check_common_options(exercise)]
    faults = [fault for fault in faults if not _is_excused(fault, entry)]
    if faults := faults or list(_check_prompt_slots(exercise)):
        raise BankError(
            *(Diagnostic(fault.code, fault.message, entry.locate(fault.path)) for fault in faults)
        )
    return exercise


def _create_missing_kind_error(entry: ExerciseEntry) -> BankError:
    keys = [key for key in entry.settings if key != "id"]
    typo = next((key for key in keys if get_close_matches(key.lower(), ["kind"])), "")
    hint = f"Is '{typo}' a typo for it?" if typo else "Add one, such as `kind: gain`."
    message = f"The key 'kind' is missing. {hint}"
    return BankError(message, code="missing-key", location=entry.locate((typo,)))


def _is_excused(fault: Fault, entry: ExerciseEntry) -> bool:
    """Return whether `fault` is in a bank-wide setting that need not suit every exercise."""
    setting = entry.settings.get(str(fault.path[0])) if fault.path else None
    return fault.unless_inherited and setting is not None and setting.is_bank_wide


def _check_common_options(exercise: Exercise) -> Iterator[Fault]:
    spec = exercise.spec
    texts = [(("stories", i, "setting"), story.setting) for i, story in enumerate(spec.stories)]
    for key_path, text in [*texts, (("comment",), spec.comment or "")]:
        if markup.list_slots(text):
            yield Fault(
                key_path,
                "{{ values }} can be used only in a prompt. Remove it.",
                code="unexpected-slot",
            )
    reasons = ["imprecise", "carried", *exercise.list_mistakes()]
    for reason in spec.partial_credit:
        if reason not in reasons:
            yield Fault(
                ("partial_credit", reason),
                f"partial_credit: There is no '{reason}' here. {suggest_name(reason, reasons)}",
                unless_inherited=bool(exercise.say.find_message(f"mistakes.{reason}.name")),
            )


def _check_prompt_slots(exercise: Exercise) -> Iterator[Fault]:
    """Yield a fault for the first slot of the prompt that a trial draw gives no value."""
    slots = markup.list_slots(exercise.spec.prompt or "")
    if not slots or exercise.renders_prompt:
        return
    rng = SeededRandom()
    for _ in range(_PROMPT_TRIALS):
        try:
            values = exercise.get_slot_values(exercise.add_scenario(exercise.draw(rng), rng))
        except Rejected:
            continue
        for slot in slots:
            if slot not in values:
                message = f"There is no value for {{{{ {slot} }}}}. {suggest_name(slot, values)}"
                yield Fault(("prompt",), message, code="unknown-slot")
                return
