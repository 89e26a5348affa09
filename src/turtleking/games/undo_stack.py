"""Which changes stand and which are undone. A change is known by the version that it made."""

from typing import NamedTuple

from turtleking.rules import Game
from turtleking.rules.events import Change, Redone, Undone


class UndoStack(NamedTuple):
    """`since` gives, for each change, the version at which it was last made, undone or redone."""

    in_force: list[int]
    undone: list[int]
    since: dict[int, int]


def undo_stack(game: Game, version: int) -> UndoStack:
    """As it was at that version."""
    in_force, undone, since = stack = UndoStack([], [], {})
    for at, event in enumerate(game.events[: version - 1], 2):
        if isinstance(event, Undone):
            undone.append(change := in_force.pop())
        elif isinstance(event, Redone):
            in_force.append(change := undone.pop())
        else:
            in_force.append(change := at)
            undone.clear()
        since[change] = at
    return stack


def in_force_by_version(game: Game) -> dict[int, Change]:
    return dict(zip(undo_stack(game, game.version).in_force, game.in_force, strict=True))


def change_at(game: Game, version: int) -> Change:
    change = game.events[version - 2]
    assert not isinstance(change, Undone | Redone)
    return change
