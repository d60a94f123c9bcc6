"""The identifiers of a student, as a set stores them and as one row of a file gives them."""

import re

from msgspec import Struct

_NAMESAKE_SUFFIX = re.compile(r" \([0-9]+\)$")


class Identity(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The identifiers in one row of a roster, responses file or gradebook. Any may be empty."""

    name: str = ""
    school_id: str = ""
    platform_id: str = ""
    username: str = ""
    email: str = ""
    section: str = ""
    identifier: str = ""  # of unknown type, such as the value of a column headed `id`

    @property
    def primary_id(self) -> str:
        """The id that a teacher is likeliest to recognise, or an empty string."""
        return self.school_id or self.identifier or self.platform_id or self.username

    @property
    def label(self) -> str:
        """The most specific identifier. It is empty if the row identifies nobody."""
        return self.primary_id or self.email or self.name


class Student(Struct, frozen=True, omit_defaults=True):
    """`id` is unique in a set. It is the name itself, unless the roster has ids or namesakes.

    `former_ids` holds the values that `id` had before a roster was corrected, which answer sheets
    may still contain.
    """

    id: str
    name: str
    email: str = ""
    school_id: str = ""
    platform_id: str = ""
    username: str = ""
    section: str = ""
    identifier: str = ""  # empty where it equals `id`
    former_ids: tuple[str, ...] = ()

    @property
    def has_roster_id(self) -> bool:
        """Whether `id` came from an id column, and was not derived from `name` or `email`."""
        return bool(self.identity.primary_id)

    @property
    def identity(self) -> Identity:
        """Every identifier. An `id` that equals no other field is an identifier of unknown type."""
        values = (self.name, self.email, self.school_id, self.platform_id, self.username)
        is_derived = self.id in values or remove_namesake_suffix(self.id) in values
        return Identity(
            name=self.name,
            school_id=self.school_id,
            platform_id=self.platform_id,
            username=self.username,
            email=self.email,
            section=self.section,
            identifier=self.identifier or ("" if is_derived else self.id),
        )


def remove_namesake_suffix(student_id: str) -> str:
    """Return `Ann Lee` for `Ann Lee (2)`, the id of the second student with that name."""
    return _NAMESAKE_SUFFIX.sub("", student_id)


def create_student(identity: Identity, student_id: str) -> Student:
    """Return a student with every identifier of `identity`. The name defaults to `student_id`."""
    name = identity.name or student_id
    is_implied = identity.identifier == student_id != name
    return Student(
        student_id,
        name,
        identity.email,
        identity.school_id,
        identity.platform_id,
        identity.username,
        identity.section,
        "" if is_implied else identity.identifier,
    )
