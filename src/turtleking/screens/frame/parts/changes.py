"""A game's log as a person reads it."""

from typing import NamedTuple

from turtleking.games.stored_game import StoredGame
from turtleking.rules.events import Change, Event, Redone, Undone


class LoggedChange(NamedTuple):
    """For an undo or a redo, `change` is what it took back or brought back."""

    event: Event
    change: Change
    at: float


def logged_changes(stored: StoredGame) -> list[LoggedChange]:
    in_force: list[Change] = []
    undone: list[Change] = []
    found = []
    for event, entry in zip(stored.game.events, stored.log[1:], strict=True):
        if isinstance(event, Undone):
            undone.append(change := in_force.pop())
        else:
            in_force.append(change := undone.pop() if isinstance(event, Redone) else event)
        found.append(LoggedChange(event, change, entry.at))
    return found


def last_change(stored: StoredGame) -> LoggedChange | None:
    game = stored.game
    if not game.events:
        return None
    event = game.events[-1]
    change = game.undone[-1] if isinstance(event, Undone) else game.in_force[-1]
    return LoggedChange(event, change, stored.touched)
