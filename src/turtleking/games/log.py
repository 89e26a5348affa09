"""A game's log: writing an event as an entry, and replaying entries."""

import json
from collections.abc import Sequence
from typing import cast

from turtleking import rules
from turtleking.formats.document import SavedEntry
from turtleking.formats.json_text import to_json
from turtleking.formats.log import MadeByNewerVersion, dump_typed, load_event
from turtleking.rules.events import Event, GameStarted
from turtleking.store import LogEntry
from turtleking.store.errors import NewerRelease

Log = tuple[LogEntry, ...]


def log_of(game: rules.Game, at: float, command_id: str = "") -> Log:
    """For a game that is new, or that was read from a sheet. The id is that of its start."""
    events: list[GameStarted | Event] = [game.start, *game.events]
    return tuple(
        LogEntry(version, command_id if version == 1 else "", "", at, to_json(dump_typed(event)))
        for version, event in enumerate(events, 1)
    )


def replayed(log: Sequence[LogEntry], known: rules.Game | None = None) -> rules.Game:
    """`known` is the game that the start of this log has already been replayed to."""
    try:
        game = known or rules.Game(cast(GameStarted, load_event(json.loads(log[0].event))))
        for entry in log[game.version :]:
            game = rules.evolve(game, cast(Event, load_event(json.loads(entry.event))))
    except MadeByNewerVersion:
        raise NewerRelease from None
    return game


def saved(log: Sequence[LogEntry]) -> tuple[SavedEntry, ...]:
    return tuple(SavedEntry(x.at, json.loads(x.event), x.command_id, x.fingerprint) for x in log)


def entry_name(log: Sequence[LogEntry], version: int) -> str | None:
    """Tells the entry at a version from the one that another log may have there."""
    if not 0 <= version <= len(log):
        return None
    return f"{log[version - 1].command_id}@{log[version - 1].at:.6f}" if version else ""


def shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    """For how long two sequences begin alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
