"""The models of a bank's top level and of its imports, and the JSON Schema built from them."""

from typing import Annotated, Any

from pydantic import BaseModel, Field
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from quizgen.kinds import find_kind, list_kinds
from quizgen.kinds.spec import (
    CaseInsensitive,
    CommaSeparated,
    Defaults,
    LabelText,
    Markdown,
    StrictModel,
)
from quizgen.model.stored import Layout, PaperSize

MAX_EXERCISES = 1000
SCHEMA_TITLE = "quizgen bank"


class ExerciseImport(StrictModel):
    """Exercises taken from another bank. Any other key beside these replaces theirs."""

    source: str = Field(alias="from", description="A built-in bank, or a file in this folder.")
    only: Annotated[tuple[str, ...], CommaSeparated] = Field((), description="The ids to take.")


class BankFile(Defaults):
    format: int = Field(1, ge=1, le=1, description="The version of the bank format.")
    title: LabelText
    description: str = Field("", description="One line about the bank, never printed on a sheet.")
    course: LabelText | None = None
    instructions: Markdown = Field("", description="Printed at the head of each paper.")
    logo: str | None = Field(None, description="A PNG or JPEG file in the bank's folder.")
    layout: Annotated[Layout, CaseInsensitive] = "worksheet"
    paper: Annotated[PaperSize, CaseInsensitive] = "a4"
    language: Annotated[str, CaseInsensitive] = "en"
    decimal_comma: bool = Field(False, description="Print 0,5 in place of 0.5.")
    wording: dict[str, Any] | str = Field(
        {}, description="Messages to replace, or a file in the bank's folder that holds them."
    )
    introduction: Markdown = Field("", description="A lesson's text before its examples.")
    summary: Markdown = Field("", description="A lesson's closing text.")
    examples: tuple[Any, ...] = Field((), max_length=50, description="A lesson's worked examples.")
    exercises: tuple[Any, ...] = Field(min_length=1, max_length=MAX_EXERCISES)


class _BankSchemaGenerator(GenerateJsonSchema):
    """Allows any scalar for a string, since an editor parses `08` and `Yes` as other types."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def function_before_schema(
        self, schema: core_schema.BeforeValidatorFunctionSchema
    ) -> JsonSchemaValue:
        inner = super().function_before_schema(schema)
        if schema["function"]["function"] is CommaSeparated.func:
            return inner | {"type": ["array", "string"]}
        return inner

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema() -> dict[str, Any]:
    """Return the JSON Schema of a bank, with the keys of every built-in and installed kind."""
    options = {name: find_kind(name).Options for name in list_kinds()}
    models: list[type[BaseModel]] = [BankFile, ExerciseImport, *options.values()]
    refs, document = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_BankSchemaGenerator
    )
    definitions = document["$defs"]
    by_kind = [
        {
            "if": {"properties": {"kind": {"const": name}}, "required": ["kind"]},
            "then": refs[model, "validation"],
        }
        for name, model in options.items()
    ]
    definitions["ExerciseImport"].pop("additionalProperties")
    definitions["Exercise"] = {
        "type": "object",
        "if": {"required": ["from"]},
        "then": refs[ExerciseImport, "validation"],
        "else": {
            "required": ["id", "kind"],
            "properties": {"id": {}, "kind": {"enum": list(options)}},
            "allOf": by_kind,
        },
    }
    bank = definitions.pop("BankFile")
    for group in ("exercises", "examples"):
        bank["properties"][group]["items"] = {"$ref": "#/$defs/Exercise"}
    dialect = _BankSchemaGenerator.schema_dialect
    return {"$schema": dialect, **bank, "title": SCHEMA_TITLE, "$defs": definitions}
