"""Recognise options whose meaning depends on their position, in English and Spanish."""

import re
import unicodedata

_QUANTIFIER = (
    "none|all|both|neither|either|any|ningun[ao]?|tod[ao]s?|amb[ao]s|cualquiera|l[ao]s dos"
)
# Words that refer to the other options, and not to the subject.
_REFERENCE = (
    "of|the|these|those|them|above|others?|previous|preceding|foregoing|listed|given|mentioned"
    "|options?|answers?|choices?|statements?|alternatives?|two|three|four|is|are|correct|true|right"
    "|false|wrong|incorrect|appl(?:y|ies)|de|l[ao]s?|est[ao]s|es[ao]s|ell[ao]s|anterior(?:es)?"
    "|otr[ao]s?|demas|arriba|opcion(?:es)?|respuestas?|afirmacion(?:es)?|alternativas?|dos|tres"
    "|cuatro|es|son|(?:in)?correct[ao]s?|verdader[ao]s?|ciert[ao]s?|fals[ao]s?"
)
_CATCH_ALL = re.compile(
    rf"^(?:{_QUANTIFIER})(?: (?:{_REFERENCE}))*$"
    r"|\b(?:of|among) the (?:above|foregoing)\b"
    r"|\b(?:options?|answers?|choices?) above\b"
    r"|^(?:none|all) of these\b"
    r"|\b(?:de|entre|tod[ao]s) l[ao]s (?:opciones |respuestas )?anteriores\b"
    r"|^(?:something else|other|otra(?: respuesta)?|not (?:listed|enough information))$"
)
_CITATION = re.compile(
    r"(?:(?:both|neither|either|only|options?|answers?|ambas|tanto|solo|ni|opciones|respuestas) )*"
    r"(?:[a-h] )+(?:and|or|nor|y|o|ni|como) [a-h]"
    rf"(?: (?:only|both|{_REFERENCE}))*"
)


def _normalize_text(text: str) -> str:
    """Return lower-case words separated by spaces, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("&", " and "))
    unaccented = "".join([letter for letter in letters if not unicodedata.combining(letter)])
    return " ".join(re.findall(r"[^\W_]+", unaccented))


def is_catch_all(text: str) -> bool:
    """Return whether `text` refers to all the other options, as "None of the above" does."""
    return bool(_CATCH_ALL.search(_normalize_text(text)))


def has_label_reference(text: str) -> bool:
    """Return whether `text` refers to options by their letters, as "Both (a) and (b)" does."""
    return "$" not in text and bool(_CITATION.fullmatch(_normalize_text(text)))
