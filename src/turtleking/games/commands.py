"""Runs commands on a game, each exactly once."""

from collections.abc import Sequence

from turtleking import rules
from turtleking.games import storage
from turtleking.games.arrivals import after_keeper
from turtleking.games.stored_game import StoredGame
from turtleking.people.turtles import Turtle, chosen_after
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Transaction
from turtleking.store.keys import digest


async def run(
    tx: Transaction, before: StoredGame, command: rules.Command, command_id: str, version: int
) -> StoredGame:
    """On the version that its sender saw."""
    if (stored := before.run(command, digest(command_id), version, tx.now)) is not before:
        before.check_name(command)
    return await storage.save(tx, stored.changed_by(tx.device, before))


async def save_form(
    tx: Transaction, before: StoredGame, commands: Sequence[rules.Command], version: int
) -> StoredGame:
    """Runs a form's commands. The same form sent twice counts once.

    A command that would leave the sheet as it is stays out of the log, and so spares redo.
    """
    stored, expected = before, version
    for command in commands:
        after = stored.run(command, digest(f"{tx.device} {version} {command}"), expected, tx.now)
        moves_in_log = after is not stored and isinstance(command, rules.Undo | rules.Redo)
        if moves_in_log or after.game.sheet != stored.game.sheet:
            stored.check_name(command)
            stored, expected = after, after.game.version
    stored = stored.changed_by(tx.device, before)
    return await storage.save(tx, after_keeper(before, stored, tx.now))


def with_turtle(stored: StoredGame, player: int, turtle: Turtle, now: float) -> StoredGame:
    """It is no change to the sheet, so undo leaves it alone."""
    turtles = dict(stored.turtles)
    for other in stored.sheet.players:
        if other.id != player and turtles[other.id].look == turtle.look:
            text = translatable(
                "%(name)s has that very turtle. Change the colour, the shell or the hat."
            )
            raise Refusal(text, name=other.name)
    turtles[player] = chosen_after(turtle, turtles[player], now)
    # The others' are stored too, or those that the app gave would shift around this one.
    return stored.with_turtles(tuple(turtles.values()))
