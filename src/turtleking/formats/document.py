"""The document: clubs with their people, games and results, as a push, a pull and a backup hold it.

A phone may sleep for a year, so this is a stored format. Add fields with defaults, never rename.
"""

import datetime
from dataclasses import dataclass, field
from typing import Any

from turtleking.formats.codec import ONLY_IF_SET
from turtleking.formats.tournament import InTournament, SavedTournament
from turtleking.people.person import Person
from turtleking.people.turtles import Turtles
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.game_result import GameResult
from turtleking.rules.names import name_key


@dataclass(frozen=True, kw_only=True)
class Shared:
    """Something that several phones may edit while they are apart.

    `changed_at` says when each field was last edited, and the later edit of a field holds.
    It is deleted if it has an `erase_at`, and can be brought back until then.
    """

    id: str
    revision: int = 0
    erase_at: float | None = None
    changed_at: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class ClubFields(Shared):
    """A club with no name is a user's own, and nobody else can look at it.

    `look` is its address. `origin` is random and tells that a backup is of this club.
    `closed_groups` go by their `name_key`. The `language` is that of its links' previews.
    """

    origin: str
    look: str = ""
    name: str = ""
    season_start: datetime.date = datetime.date(2000, 1, 1)
    season_months: int = 12
    closed_groups: tuple[str, ...] = ()
    language: str = ""

    def open_group(self, name: str | None) -> str | None:
        """The name, unless that group is closed."""
        return name if name and name_key(name) not in self.closed_groups else None


@dataclass(frozen=True, kw_only=True)
class Label:
    """What is written about a game or a result. A `copy` does not count in the standings.

    `order` sorts the games of one day. It is the moment of the start, until someone changes it.
    """

    date: datetime.date
    order: float = 0
    group: str | None = None
    note: str = ""
    copy: bool = False


@dataclass(frozen=True, kw_only=True)
class InClub(Shared):
    """A game or a result. `people` gives a person's id for each name in it, by its `name_key`."""

    club: str
    people: dict[str, str] = field(default_factory=dict)
    import_id: str | None = None


@dataclass(frozen=True, slots=True)
class CountedOnce:
    """Two phones recorded the same. That is said for as long as the game stays at `version`.

    `taps` are the ids of the second phone's taps. With none, it was the rematch that both started.
    """

    version: int
    taps: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class GameFields(InClub):
    """`unlogged_taps` gives, for a tap that got no log entry of its own, the version it meant."""

    table: str = ""
    rematch_of: str | None = None
    tournament: InTournament | None = field(default=None, metadata=ONLY_IF_SET)
    turtles: Turtles = ()
    counted_once: CountedOnce | None = None
    unlogged_taps: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SavedEntry:
    at: float
    event: dict[str, Any]
    command_id: str = ""
    fingerprint: str = ""


@dataclass(frozen=True, kw_only=True)
class SavedClub(ClubFields):
    """In a pull, `role` is the phone's."""

    people: tuple[Person, ...] = ()
    role: int = 0


@dataclass(frozen=True, kw_only=True)
class SavedGame(GameFields):
    """The `log` leaves out the first `since` entries, and `after` names the last of those.

    `way` is the play mode. A pull also tells the table's `current` game, and whether the phone
    `may_remove` this one.
    """

    label: Label
    log: tuple[SavedEntry, ...] = ()
    since: int = 0
    after: str = ""
    way: PlayMode = field(default_factory=PlayMode)
    current: str | None = None
    may_remove: bool = False


@dataclass(frozen=True, kw_only=True)
class SavedResult(InClub):
    """`is_another`: its enterer has said that it is not one that the club already has."""

    label: Label
    result: GameResult
    is_another: bool = False
    may_remove: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    """Only a backup has `tournaments`."""

    clubs: tuple[SavedClub, ...] = ()
    games: tuple[SavedGame, ...] = ()
    results: tuple[SavedResult, ...] = ()
    tournaments: tuple[SavedTournament, ...] = field(default=(), metadata=ONLY_IF_SET)

    @property
    def played(self) -> tuple[SavedGame | SavedResult, ...]:
        return (*self.games, *self.results)
