"""Read the claims file, which lists the values in a worked solution."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator, model_validator

from quizgen.analysis.auditing.diagnosis import ClaimedValue
from quizgen.errors import InputFileError
from quizgen.kinds.spec import CaseInsensitive, CommaSeparated, LabelText, StrictModel
from quizgen.marking.numbers import parse_number
from quizgen.maths.exact import Base
from quizgen.maths.impurity import Measure
from quizgen.readers.documents import YamlDocument, read_yaml, validate_model
from quizgen.readers.grid import normalize_keyword
from quizgen.readers.numerals import is_number

_SYNONYMS = {
    "gain": ("information gain", "info gain", "ig", "gini gain"),
    "weighted": (
        *("weighted entropy", "weighted gini", "weighted mean", "weighted average"),
        *("conditional entropy", "expected entropy", "average entropy", "remainder"),
    ),
    "split_information": ("split info", "split entropy", "intrinsic value"),
    "children": ("entropies", "child entropies"),
    "entropy": ("parent", "parent entropy", "impurity", "info", "gini", "gini index"),
    "root": ("root node", "best", "best attribute"),
}
_BY_ATTRIBUTE = {"gains": "gain", "informationgains": "gain", "gainratios": "gain_ratio"}


def _normalize_keys(data: Mapping[Any, Any], known: Collection[str]) -> dict[Any, Any]:
    """Replace synonyms by the keys in `known`. An unknown key is kept for validation to report."""
    aliases = {
        normalize_keyword(name): key for key in known for name in (key, *_SYNONYMS.get(key, ()))
    }
    claims: dict[Any, Any] = {}
    for spelling, value in data.items():
        if (key := aliases.get(normalize_keyword(spelling), spelling)) in claims:
            raise ValueError(f"'{spelling}' gives `{key}` a second time.")
        claims[key] = value
    return claims


def _normalize_attribute_claims(data: Any, known: Collection[str]) -> Any:
    """Read a bare number as the gain, and `entropy` as the children's values or their mean."""
    if isinstance(data, str):
        return {"gain": data}
    if not isinstance(data, dict):
        return data
    claims = _normalize_keys(data, [*known, "entropy"])
    key = "weighted" if isinstance(claims.get("entropy"), str) else "children"
    if "entropy" in claims and key not in claims:
        claims[key] = claims.pop("entropy")
    return claims


def _normalize_solution_claims(data: Any, known: Collection[str]) -> Any:
    """Move `gains: {Sky: 0.2}` under `attributes`, and infer the measure from a `gini` key."""
    if not isinstance(data, dict):
        return data
    claims = _normalize_keys(data, known)
    attributes = claims.get("attributes") or {}
    if not isinstance(attributes, dict):
        return claims
    nested_keys = [key for entry in attributes.values() if isinstance(entry, dict) for key in entry]
    if any("gini" in normalize_keyword(key) for key in (*data, *nested_keys)):
        claims.setdefault("measure", "gini")
    for key in list(claims):
        slot = _BY_ATTRIBUTE.get(normalize_keyword(key), key)
        if slot in ("gain", "gain_ratio", "weighted") and isinstance(claims[key], dict):
            for name, item in claims.pop(key).items():
                entry = _normalize_attribute_claims(attributes.get(name) or {}, ())
                if not isinstance(entry, dict) or slot in entry:
                    raise ValueError(f"'{key}' gives `{slot}` of {name} a second time.")
                claims["attributes"] = attributes = {**attributes, name: {**entry, slot: item}}
    return claims


_MAX_PLACES = 10
_DECIMAL = re.compile(r"(?:.*[=≈])?[^0-9.,]*[0-9]*(?:[.,]([0-9]*))?[^0-9%]*")


def _parse_claimed_value(value: Any) -> ClaimedValue:
    """Parse a number with its precision: 0.210 has three places, and an expression has all."""
    parsed = parse_number(value, 0.5, 4, "2") if isinstance(value, str) else None
    if parsed is None:
        raise ValueError(f"Expected a number such as 0.971, and found '{str(value)[:40]}'.")
    match = _DECIMAL.fullmatch(value)
    places = len(match[1] or "") if match else parsed.places
    return ClaimedValue(value.strip(), parsed.value, min(places, _MAX_PLACES))


def _parse_child_values(value: Any) -> dict[str | int, ClaimedValue]:
    if not isinstance(value, dict | list):
        raise ValueError("Give each child's value, as {sunny: 0.971, rain: 0} or [0.971, 0].")
    pairs = value.items() if isinstance(value, dict) else enumerate(value)
    return {key: _parse_claimed_value(item) for key, item in pairs if item is not None}


_OptionalValue = Annotated[ClaimedValue, PlainValidator(_parse_claimed_value)] | None
_OptionalChildValues = (
    Annotated[dict[str | int, ClaimedValue], PlainValidator(_parse_child_values)] | None
)


class SplitClaims(StrictModel):
    """The claims about one attribute."""

    threshold: _OptionalValue = None
    counts: Any = None
    children: _OptionalChildValues = None
    weighted: _OptionalValue = None
    gain: _OptionalValue = None
    split_information: _OptionalValue = None
    gain_ratio: _OptionalValue = None

    @model_validator(mode="before")
    @classmethod
    def _normalize_input(cls, data: Any) -> Any:
        return _normalize_attribute_claims(data, cls.model_fields)

    @property
    def has_numeric_branch_names(self) -> bool:
        """Whether the branches are named by numbers, such as 0 and 1, with no threshold."""
        mappings = [data for data in (self.counts, self.children) if isinstance(data, dict)]
        names = [name for data in mappings for name in data if isinstance(name, str)]
        return bool(names) and not self.threshold and all(map(is_number, names))


class Claims(SplitClaims):
    """All claims. If there is a single split, its claims may be at the top level."""

    target: LabelText | None = None
    ignore: Annotated[tuple[LabelText, ...], CommaSeparated] = ()
    categorical: Annotated[tuple[LabelText, ...], CommaSeparated] = ()
    frequency: LabelText | None = None
    measure: Annotated[Measure, CaseInsensitive] | None = None
    base: Annotated[Base, CaseInsensitive] | None = None
    classes: Annotated[tuple[LabelText, ...], CommaSeparated] = ()
    entropy: _OptionalValue = None
    attributes: dict[LabelText, SplitClaims | None] | None = None
    root: LabelText | None = None

    @model_validator(mode="before")
    @classmethod
    def _normalize_input(cls, data: Any) -> Any:
        return _normalize_solution_claims(data, cls.model_fields)


def read_claims(path: Path) -> tuple[Claims, YamlDocument]:
    document = read_yaml(path)
    if document.diagnostics:
        raise InputFileError(*document.diagnostics)
    return validate_model(Claims, document.data or {}, document.locate), document
