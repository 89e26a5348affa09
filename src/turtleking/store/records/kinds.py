"""Every kind of record. Each has a table of its own, with a column for each field."""

from typing import NamedTuple

from turtleking.store.records.access import Device, Grant, Link, User
from turtleking.store.records.clubs import Change, Checkpoint, Club, ClubPerson, ClubVersion
from turtleking.store.records.games import GameRow, Result
from turtleking.store.records.record import Installation, Record, Tombstone
from turtleking.store.records.tables import Pairing, Presence, Table
from turtleking.store.records.tournaments import Tournament


class Kind(NamedTuple):
    """`name` is that of its table. Records can be looked up quickly by the `indexes`."""

    name: str
    indexes: tuple[str, ...] = ()


# A record refers only to kinds that come before its own.
KINDS: dict[type[Record], Kind] = {
    User: Kind("users"),
    Device: Kind("devices", ("user",)),
    Club: Kind("clubs", ("look", "origin", "erase_at")),
    ClubPerson: Kind("people", ("club",)),
    Table: Kind("tables", ("code", "club", "host", "erase_at")),
    Tournament: Kind("tournaments", ("club",)),
    Presence: Kind("presences"),
    Pairing: Kind("pairings", ("code", "erase_at")),
    GameRow: Kind("games", ("table", "club", "erase_at", "origin")),
    Result: Kind("results", ("club", "erase_at", "origin")),
    Link: Kind("links", ("user", "club", "table")),
    Grant: Kind("grants", ("user", "club", "table")),
    Change: Kind("changes", ("club", "user")),
    ClubVersion: Kind("club_versions", ("club",)),
    Checkpoint: Kind("checkpoints", ("club",)),
    Tombstone: Kind("tombstones"),
    Installation: Kind("installation"),
}
