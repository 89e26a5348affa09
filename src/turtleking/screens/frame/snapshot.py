"""A keeper's page carries its game, so that the engine has what was shown if the signal goes."""

from typing import NamedTuple

from turtleking.formats.codec import dump
from turtleking.formats.json_text import to_json
from turtleking.games.log import Log, entry_name
from turtleking.games.stored_game import StoredGame
from turtleking.sync.server import for_phone

_RECENT = 5


class Snapshot(NamedTuple):
    """A `SavedGame` in parts, so that a deal sends one entry. `game` is the rest, as JSON."""

    game: str
    revision: int
    since: int
    after: str
    log: Log


def snapshot_of(stored: StoredGame, is_member: bool) -> Snapshot:
    game = dump(for_phone(stored, len(stored.log), is_member))
    rest = to_json({name: value for name, value in game.items() if name not in Snapshot._fields})
    since = max(0, len(stored.log) - _RECENT)
    after = entry_name(stored.log, since) or ""
    return Snapshot(rest, game["revision"], since, after, stored.log[since:])
