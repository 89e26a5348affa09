"""What all records have, and those that are about the store itself."""

from dataclasses import dataclass

from turtleking.formats.document import SavedGame


@dataclass(frozen=True, kw_only=True)
class Record:
    """`revision` rises with every write. It is 0 until the record is first stored."""

    id: str
    revision: int = 0

    @property
    def key(self) -> str:
        """Unique among the records of its kind."""
        return self.id


@dataclass(frozen=True, kw_only=True)
class Tombstone(Record):
    """Left when something is taken away on purpose. Only this takes it off a phone."""

    last_revision: int


@dataclass(frozen=True, kw_only=True)
class Installation(Record):
    """There is one. `address` is where the server was last reached, for the commands' links."""

    id: str = "this"
    address: str = "http://127.0.0.1:8000"


@dataclass(frozen=True, slots=True)
class Refused:
    """The code of the server's refusal, and what it said."""

    code: str
    cause: str = ""


@dataclass(frozen=True, slots=True)
class Replica:
    """On a phone: what the server last confirmed of a club, a game or a result.

    Changes that wait for a person have either the server's `unmerged` game, or were `refused`.
    """

    revision: int = 0
    version: int = 0
    changed_at: dict[str, float] | None = None
    unmerged: SavedGame | None = None
    refused: Refused | None = None
