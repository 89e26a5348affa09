"""What a phone and the server tell each other.

A phone may sleep for a year, so these are stored formats: add fields with defaults, never rename.
"""

from dataclasses import dataclass, field
from typing import Any

from turtleking.formats.document import Document
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Refused
from turtleking.store.keys import key_of

# Whoever holds the phone is one user to it, whose device has this secret.
DEVICE = "pocket"
KEY = key_of(DEVICE)
MOST_WANTED = 50  # In one request.
LONGEST_TAIL = 1000


class TailTooLong(Refusal):
    code = "tail_too_long"
    text = translatable("A phone can send at most %(most)s changes to a game at once.")


@dataclass(frozen=True, slots=True)
class Wanted:
    """A club, a game or a result, and the `club` that the phone has it in.

    The phone has the first `since` entries of a game's log, and `after` names the last of those.
    """

    id: str
    club: str = ""
    since: int = 0
    after: str = ""


@dataclass(frozen=True, slots=True)
class Exchange:
    """Pushes one club, game or result, or none, and pulls what is `wanted`.

    `known_clubs` gives the revision of each club that the phone has, so that it is not sent again.
    """

    wanted: tuple[Wanted, ...]
    pushed: Document = field(default_factory=Document)
    known_clubs: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Answer:
    """By id, `erased` gives the revision up to which a phone's copy has been taken away."""

    document: Document = field(default_factory=Document)
    refused: dict[str, Refused] = field(default_factory=dict)
    erased: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Listing:
    """The `mark` of each of a user's clubs, and of each game and result that they keep."""

    own_club: str
    clubs: dict[str, str]
    played: dict[str, str]


def mark(record: Any, revision: int, club: str = "") -> str:
    """A server that is restored from an older dump counts the same revisions again."""
    changed = max(
        [getattr(record, "touched", 0) * hasattr(record, "version"), *record.changed_at.values()]
    )
    return f"{revision} {changed:.3f} {club}"
