"""Who is who, and what each has been given."""

from dataclasses import dataclass, field
from enum import IntEnum

from turtleking.formats.sheets.answers import Answers
from turtleking.store.records.record import Record


class Role(IntEnum):
    """A table has players, keepers and hosts. A club has members and owners."""

    NONE = 0
    PLAYER = 1
    KEEPER = 2
    HOST = 3
    MEMBER = 4
    OWNER = 5


@dataclass(frozen=True, kw_only=True)
class User(Record):
    """One person's phones. `answers` are what they have said about files, by a file's outline."""

    since: float = 0
    answers: dict[str, Answers] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Device(Record):
    """A phone, or a program with a keeper token. The id is the hash of its secret."""

    user: str
    since: float = 0


@dataclass(frozen=True, kw_only=True)
class Link(Record):
    """It gives a role in a `club` or at a `table`, or makes a phone one of a `user`'s.

    The id is the hash of its secret.
    """

    role: Role = Role.NONE
    club: str | None = None
    table: str | None = None
    user: str | None = None


@dataclass(frozen=True, kw_only=True)
class Grant(Record):
    """A user's role in a `club` or at a `table`. It ends with the `link` that it came by.

    `person` is who a member has said that they are.
    """

    user: str
    role: Role
    club: str | None = None
    table: str | None = None
    link: str | None = None
    person: str | None = None
    since: float = 0


def grant_id(user: str, club_or_table: str) -> str:
    return f"{user}:{club_or_table}"
