"""The options of `kind: formula`, and the syntax of an author's prose and tables."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from quizgen.errors import KeyPath
from quizgen.kinds.authored.variables import Variable
from quizgen.kinds.kind import Fault
from quizgen.kinds.spec import LabelText, Markdown, Spec, StrictModel
from quizgen.model.blocks import Inline, Num, Table, Text
from quizgen.text import markup

type Texts = dict[KeyPath, str | None]

_ESCAPED = re.compile(r"\\[\\${}]")
_BRACKETED_MATHS = re.compile(r"\\\(.{1,200}?\\\)")
_DELIMITER_ERRORS = [
    (re.compile(r"\{\{|\}\}"), "A slot is not closed. Give it two braces each side: {{ a }}."),
    (re.compile(r"\$\$\s*[^\s$]"), "Some maths is not closed. Put $$ at both of its ends."),
    (
        re.compile(r"\$[^$]*(?:\\[A-Za-z]|\^)[^$]*\$"),
        "Some maths would be printed as text. Leave no space just inside its $ signs, and no "
        "digit just outside them.",
    ),
]


def find_prose_faults(texts: Mapping[KeyPath, str | None]) -> Iterator[Fault]:
    """Yield a fault for each text in which maths or a slot is wrongly delimited."""
    for path, text in texts.items():
        source = _ESCAPED.sub("", text or "")
        if _BRACKETED_MATHS.search(source):
            message = r"Maths goes between $ signs. Write $x$ in place of \(x\)."
            yield Fault(path, message, code="invalid-markup")
        words = ["0".join(p.parts[::2]) for p in markup.parse_markup(source) if p.kind == "text"]
        for pattern, message in _DELIMITER_ERRORS:
            if any(map(pattern.search, words)):
                yield Fault(path, message, code="invalid-markup")
                break


def find_static_prose_faults(texts: Mapping[KeyPath, str | None]) -> Iterator[Fault]:
    """Yield the prose faults of an exercise with no variables, where any slot is a fault too."""
    yield from find_prose_faults(texts)
    for path, text in texts.items():
        if slots := markup.list_slots(text or ""):
            cause = f"There are no variables here to fill {{{{ {slots[0]} }}}}."
            yield Fault(path, f"{cause} Use kind: formula.", code="invalid-markup")


# A bar inside maths or a slot, as in $P(A|B)$, does not separate cells.
_CELL = re.compile(r"(?:\{\{[^{}]*\}\}|\$(?=[^\s$])[^$]*(?<=\S)\$(?![0-9{])|\\.|[^|])*")


def parse_table_rows(source: str) -> list[list[str]]:
    """Return the cells of a Markdown table, whose outer bars and line of dashes are optional."""
    rows = []
    for line in map(str.strip, source.splitlines()):
        if not line.strip("|-: "):
            continue
        cells, position = [], 0
        while position <= len(line) and (match := _CELL.match(line, position)):
            cells.append(match[0].strip())
            position = match.end() + 1
        rows.append(cells[1:-1] if not cells[0] and not cells[-1] else cells)
    return rows


def build_table(source: str, values: Mapping[str, Inline]) -> Table:
    """Return the Markdown table `source`, with `values` in its slots."""

    def build_cell(text: str) -> Inline:
        if match := markup.SLOT.fullmatch(text):
            return values[match[1]]
        if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
            return Num(text)
        return text and Text(text, values)

    header, *body = ([build_cell(text) for text in row] for row in parse_table_rows(source))
    return Table(header, body, row_headers=not any(isinstance(row[0], Num) for row in body))


SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴-⁹]+")


def _validate_name(text: str) -> str:
    is_reserved = text in ("and", "or", "not") or SUPERSCRIPT.search(text)
    if not re.fullmatch(r"[^\W\d_]\w{0,39}", text) or is_reserved:
        raise ValueError(
            f"'{text[:40]}' cannot be used in a formula. "
            "Begin a name with a letter, and go on with letters, digits or _."
        )
    return text


def _to_formula_text(value: Any) -> Any:
    """Return `value` as formula text. YAML has parsed `[a, b]` as a list."""
    if isinstance(value, list):
        return f"[{', '.join(str(_to_formula_text(item)) for item in value)}]"
    return str(value) if isinstance(value, int | float) else value


def _wrap_string(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Name = Annotated[str, AfterValidator(_validate_name)]
Expression = Annotated[
    str,
    BeforeValidator(_to_formula_text),
    WithJsonSchema({"type": ["string", "number", "array"]}),
]
MistakeId = Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=60)]
_ONE_OR_MORE = WithJsonSchema({"type": ["string", "array"], "items": {"type": "string"}})
Paragraphs = Annotated[
    tuple[Markdown, ...], Field(max_length=50), BeforeValidator(_wrap_string), _ONE_OR_MORE
]
Conditions = Annotated[
    tuple[Expression, ...], Field(max_length=50), BeforeValidator(_wrap_string), _ONE_OR_MORE
]


class MistakeSpec(StrictModel):
    """A wrong way to calculate the answer."""

    answer: Expression = Field(description="What someone who makes the mistake calculates.")
    feedback: Markdown | None = Field(None, description="What that student is told.")
    name: LabelText | None = Field(None, description="A few words for the teacher's key.")


_FORMULA_SHORTHAND = BeforeValidator(
    lambda value: {"answer": value} if isinstance(value, str) else value,
    json_schema_input_type=MistakeSpec | str,
)
Mistakes = Annotated[
    dict[MistakeId, Annotated[MistakeSpec, _FORMULA_SHORTHAND]], Field(max_length=20)
]


class AnswerOptions(StrictModel):
    """The options of an answer, in a part or in an exercise with no parts."""

    mistakes: Mistakes = Field({}, description="Wrong answers by id, likeliest first.")
    steps: Paragraphs = Field((), description="The worked solution, a paragraph for each step.")
    min: Expression | None = Field(None, description="No answer below this is possible.")
    max: Expression | None = Field(None, description="No answer above this is possible.")


class FormulaPart(AnswerOptions):
    """One thing to answer."""

    id: Name = Field(description="Later formulas can use it as a variable.")
    prompt: Markdown = Field(description="What is asked.")
    answer: Expression = Field(description="The formula for the key.")
    places: int | None = Field(None, ge=0, le=8, description="Decimal places asked for.")
    points: float | None = Field(None, ge=0, le=1000, description="Points for this part.")


class FormulaSpec(AnswerOptions, Spec):
    """A calculated question of your own."""

    variables: dict[Name, Variable] = Field(
        {}, max_length=100, description="Drawn for each problem: 1..9, 2..6 step 0.5, [2, 5, 10]."
    )
    derived: dict[Name, Expression] = Field(
        {}, max_length=200, description="Values calculated from the variables."
    )
    require: Conditions = Field((), description="Conditions that every draw must meet.")
    table: Markdown | None = Field(
        None, description="Printed under the prompt: a line per row, with | between cells."
    )
    answer: Expression | None = Field(None, description="The formula for the key.")
    parts: tuple[FormulaPart, ...] = Field(
        (), max_length=26, description="Several things to answer, in place of `answer`."
    )

    @model_validator(mode="after")
    def _validate_answer_or_parts(self) -> FormulaSpec:
        if self.parts and (self.answer or self.mistakes or self.min or self.max):
            raise ValueError("With 'parts', put answer, mistakes, min and max inside each part.")
        if not self.parts and not (self.answer and self.prompt):
            raise ValueError("A formula needs a 'prompt' and an 'answer', or a list of 'parts'.")
        return self

    def list_parts(self) -> list[tuple[KeyPath, FormulaPart]]:
        """Return each part with its key path. Without `parts`, there is one named `answer`."""
        if self.parts:
            return [(("parts", index), part) for index, part in enumerate(self.parts)]
        fields = {key: getattr(self, key) for key in ("answer", *AnswerOptions.model_fields)}
        return [((), FormulaPart.model_construct(id="answer", prompt="", **fields))]

    def collect_texts(self) -> tuple[Texts, Texts, Texts]:
        """Return the texts of the question, of the feedback and of the solution, by key path."""
        question: Texts = {("prompt",): self.prompt, ("table",): self.table}
        feedback: Texts = {}
        steps: Texts = {("steps", index): step for index, step in enumerate(self.steps)}
        for path, part in self.list_parts():
            question.setdefault((*path, "prompt"), part.prompt)
            steps |= {(*path, "steps", index): step for index, step in enumerate(part.steps)}
            for name, mistake in part.mistakes.items():
                feedback[(*path, "mistakes", name, "feedback")] = mistake.feedback
        return question, feedback, steps
