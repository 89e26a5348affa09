"""A club, its people, and its list of changes."""

import datetime
from dataclasses import dataclass
from typing import Any

from turtleking.formats.document import ClubFields
from turtleking.people.person import Person
from turtleking.store.records.record import Record, Replica


@dataclass(frozen=True, kw_only=True)
class Club(ClubFields, Record):
    """It is written whenever its people or its members change, or it gets a game.

    `renewals` counts how often the link to join has been renewed.
    """

    used_at: float = 0
    renewals: int = 0
    replica: Replica | None = None


@dataclass(frozen=True, kw_only=True)
class ClubPerson(Person, Record):
    club: str

    @property
    def key(self) -> str:
        return f"{self.club}:{self.id}"


@dataclass(frozen=True, slots=True)
class Edit:
    """The same fields changed in the same way, in some records of one kind.

    The values are plain data. With no `before`, the records are new.
    """

    kind: str
    ids: tuple[str, ...]
    before: dict[str, Any] | None
    after: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Change(Record):
    """What one transaction did to a club, and who made it. The id is the transaction's."""

    club: str
    at: float
    user: str
    person: str | None = None
    edits: tuple[Edit, ...] = ()
    is_import: bool = False
    undone: bool = False

    @property
    def key(self) -> str:
        return f"{self.club}:{self.id}"


@dataclass(frozen=True, kw_only=True)
class ClubVersion(Record):
    """`stamp` is new after each change to the club's games, other than a deal in an unfinished one.

    `games` counts those that are not deleted, results too. It is None until they are first counted.
    """

    club: str
    stamp: str = ""
    games: int | None = None
    has_checkpoints: bool = False


@dataclass(frozen=True, kw_only=True)
class Checkpoint(Record):
    """The `totals`, as JSON, of the first `games` of a `period`. It can always be made again.

    The last of those has the id `last`, and this `date` and `order`.
    """

    club: str
    period: str
    games: int
    date: datetime.date
    order: float
    last: str
    totals: str
