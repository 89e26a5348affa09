"""What a phone and the server tell each other.

A phone may sleep for a year, so these are stored formats: add fields with defaults, never rename.
"""

from dataclasses import dataclass, field

from turtleking.formats.document import Document
from turtleking.games.storage import find_played
from turtleking.store import Club, GameRow, Played, Refused, Transaction
from turtleking.store.keys import key_of

# Whoever holds the phone is one user to it, whose device has this secret.
DEVICE = "pocket"
KEY = key_of(DEVICE)
MOST_WANTED = 50  # In one request.
LONGEST_TAIL = 1000


@dataclass(frozen=True, slots=True)
class Wanted:
    """A club, a game or a result. `moved_at` is its last move that the phone has been told of.

    Its `club` is sent along unless the phone has the present revision.
    The phone has the first `since` entries of a game's log, and `after` names the last of those.
    """

    id: str
    club: str = ""
    club_revision: int = 0
    moved_at: float = 0
    since: int = 0
    after: str = ""


@dataclass(frozen=True, slots=True)
class Exchange:
    """Pushes one club, game or result, or none, and pulls what is `wanted`.

    A phone of an earlier release cannot read a tournament's games, and gets them after its update.
    """

    wanted: tuple[Wanted, ...]
    pushed: Document = field(default_factory=Document)
    knows_tournaments: bool = False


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


@dataclass(frozen=True, slots=True)
class Known:
    """For each club, the stamp at which the phone has had its finished games listed."""

    stamps: dict[str, str]
    knows_tournaments: bool = False


@dataclass(frozen=True, slots=True)
class News:
    """The `listing` lacks the clubs' finished games and results.

    Those are in `finished`, by club, unless the phone has them at the club's present stamp.
    """

    listing: Listing
    stamps: dict[str, str]
    finished: dict[str, dict[str, str]]


async def find(tx: Transaction, key: str) -> Club | Played | None:
    return await find_played(tx, key) or await tx.get(Club, key)


def mark(record: Club | Played, revision: int, club: str = "") -> str:
    """The time is in it since a server that is restored from a dump counts its revisions again."""
    played_at = record.touched if isinstance(record, GameRow) else 0
    return f"{revision} {max([played_at, *record.changed_at.values()]):.3f} {club}"
