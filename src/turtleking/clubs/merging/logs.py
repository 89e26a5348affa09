"""Checks a log that has been sent, and joins it to the stored one."""

import re
from dataclasses import replace

from turtleking import rules
from turtleking.clubs.merging.fields import check_times
from turtleking.formats.codec import wrong_value
from turtleking.formats.document import SavedGame
from turtleking.formats.json_text import to_json
from turtleking.formats.log import dump_typed, load_event
from turtleking.games import errors
from turtleking.games.log import Log, entry_name, replayed, shared_length
from turtleking.games.stored_game import MOST_CHANGES, StoredGame
from turtleking.rules.audit import audit, check_next
from turtleking.rules.events import GameStarted
from turtleking.store import LogEntry

_DIGEST = re.compile(r"[A-Za-z0-9_+-]{0,50}")


def audited(saved: SavedGame) -> tuple[rules.Game, Log]:
    """A whole log that nobody has vouched for."""
    _check_entries(saved)
    start, *events = (load_event(entry.event) for entry in saved.log)
    changes = [event for event in events if not isinstance(event, GameStarted)]
    if len(changes) != len(events) or not isinstance(start, GameStarted):
        raise wrong_value("log")
    game = audit(start, changes)
    _ = game.sheet  # It is added up here, beside the event loop.
    texts = (to_json(dump_typed(event)) for event in (start, *events))
    return game, tuple(x._replace(event=t) for x, t in zip(entries(saved), texts, strict=True))


def as_sent(stored: StoredGame, saved: SavedGame) -> StoredGame | None:
    """The game with the server's log, or None if the phone lacks the part that is left out."""
    if entry_name(stored.log, saved.since) != saved.after:
        return None
    log = stored.log[: saved.since] + entries(saved)
    known = stored.game if log[: len(stored.log)] == stored.log else None
    return replace(stored, log=log, game=replayed(log, known))


def in_common(one: StoredGame, other: StoredGame) -> int:
    """The version up to which both logs have the very same commands. 0 if they are two games."""

    def commands(stored: StoredGame) -> list[object]:
        return [*zip((x.command_id for x in stored.log[1:]), stored.game.events, strict=True)]

    is_one = one.game.start == other.game.start
    return 1 + shared_length(commands(one), commands(other)) if is_one else 0


def pulled(stored: StoredGame, saved: SavedGame) -> StoredGame | None:
    """The game with the longer of the two logs, or None unless one is the start of the other."""
    if (theirs := as_sent(stored, saved)) is None:
        return None
    if (shared := in_common(stored, theirs)) == len(stored.log):
        return theirs
    is_ahead = shared == len(theirs.log)
    return replace(stored, log=theirs.log + stored.log[shared:]) if is_ahead else None


def pushed(stored: StoredGame, saved: SavedGame) -> StoredGame | None:
    """Like `pulled`, but each new event is checked by the rules."""
    _check_entries(saved)
    known = [entry.command_id for entry in stored.log[saved.since :]]
    differs = any(one != other.command_id for one, other in zip(known, saved.log, strict=False))
    if differs or entry_name(stored.log, saved.since) != saved.after:
        return None
    ids = {entry.command_id for entry in stored.log}
    for entry in saved.log[len(known) :]:
        if isinstance(event := load_event(entry.event), GameStarted):
            raise wrong_value("log")
        if entry.command_id and entry.command_id in ids:
            raise errors.ReusedId
        ids.add(entry.command_id)
        check_next(stored.game, event)
        stored = stored.append(event, entry.command_id, entry.at, entry.fingerprint)
    return stored


def entries(saved: SavedGame) -> Log:
    return tuple(
        LogEntry(version, entry.command_id, entry.fingerprint, entry.at, to_json(entry.event))
        for version, entry in enumerate(saved.log, saved.since + 1)
    )


def _check_entries(saved: SavedGame) -> None:
    if len(saved.log) > MOST_CHANGES + 1:
        raise errors.TooManyChanges(most=MOST_CHANGES)
    check_times(*(entry.at for entry in saved.log), *(x.chosen for x in saved.turtles if x))
    if not all(_DIGEST.fullmatch(entry.command_id + entry.fingerprint) for entry in saved.log):
        raise wrong_value("command_id")
