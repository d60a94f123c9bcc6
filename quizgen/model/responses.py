"""Students' responses as a file gives them, before they are matched to a set.

A reader returns `Responses`. They are grouped into a `ResponseSource`, which is stored.
"""

from collections.abc import Sequence

from msgspec import Struct

from quizgen.model.identity import Identity

# The fields that have another name in responses.json.
_STORED_NAMES = {
    "response_text": "typed",
    "location": "place",
    "is_date": "dated",
    "is_shifted": "shifted",
    "is_drawn": "drawn",
    "has_set_id": "names_set",
    "skipped": "remarks",
}


class Response(Struct, frozen=True, gc=False):
    """One student's response to one part."""

    student: str  # distinguishes students within the file: an id, an email address or a name
    part: str  # an id such as `A3b`, or a number such as `3b` if the version is known otherwise
    response_text: str  # empty for no answer; an option's label for a choice
    location: str  # for messages, such as `marks.csv, row 7`
    version: str = ""
    name: str = ""  # the student's name, if `student` is something else
    is_date: bool = False  # the spreadsheet stored the cell as a date
    is_shifted: bool = False  # the row is longer than the header, so this may be another part's
    identity: Identity | None = None  # every identifier in the row
    submitted: str = ""  # the attempt's date and time in ISO form, if the file has one
    doubt: str = ""  # why a person must check this response; it makes the response unsettled
    points: str = ""  # the points that the teacher entered for this response


class SkippedEntry(Struct, frozen=True, gc=False, rename=_STORED_NAMES):
    """A row, column or cell that was not marked, such as an earlier attempt, with the reason."""

    student: str
    location: str
    message: str
    response_text: str = ""


class Responses(Struct, frozen=True):
    """The content of one file.

    `is_drawn` means that a platform drew each question from any version, so that a student's paper
    consists of the problems that they have a response for, blank or not.
    """

    answers: Sequence[Response]
    skipped: Sequence[SkippedEntry] = ()
    is_drawn: bool = False
    has_set_id: bool = False  # the file states the set's id, so it cannot be another set's
    columns: tuple[str, ...] = ()  # the part numbers in the header, given a row per student


class PartResponse(Struct, frozen=True, gc=False, omit_defaults=True, rename=_STORED_NAMES):
    """The fields of a `Response` that differ between the parts of one submission."""

    part: str
    response_text: str
    location: str
    is_date: bool = False
    doubt: str = ""
    points: str = ""

    @property
    def is_filled(self) -> bool:
        return bool(self.response_text or self.points or self.doubt)


class Submission(Struct, frozen=True, gc=False, omit_defaults=True, rename=_STORED_NAMES):
    """One student's row or attempt in one file. `answers` includes blanks only if `is_drawn`."""

    identity: Identity
    location: str
    answers: tuple[PartResponse, ...]
    version: str = ""
    submitted: str = ""
    is_shifted: bool = False
    is_drawn: bool = False


class ResponseSource(Struct, frozen=True, omit_defaults=True, rename=_STORED_NAMES):
    """The submissions of one file."""

    path: str  # equal for each edit of the file
    digest: str  # identifies the content
    submissions: tuple[Submission, ...]
    skipped: tuple[SkippedEntry, ...] = ()
    has_set_id: bool = False
    columns: tuple[str, ...] = ()
