"""A rematch is the table's next game. Two keepers who both start it start one game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from turtleking import rules
from turtleking.clubs.series import game_points
from turtleking.formats.document import CountedOnce
from turtleking.games import starting, storage
from turtleking.games.log import log_of
from turtleking.games.stored_game import IDLE_SECONDS, StoredGame
from turtleking.games.summary import Seated, summary_of
from turtleking.rules import ranking
from turtleking.rules.dealing.between_deals import COUNTDOWN, Countdown
from turtleking.rules.names import name_key
from turtleking.store import Transaction
from turtleking.store.keys import digest
from turtleking.tables.seats import at_party


async def start(
    tx: Transaction,
    old: StoredGame,
    game: rules.Game,
    form_id: str,
    offered: Sequence[str] = (),
    **fields: Any,
) -> StoredGame:
    """If another keeper has started it, that one is given, and both are told.

    Waiting guests whom the form `offered`, and the keeper removed from it, are not seated.
    """
    if old.rematch:
        new = await storage.get(tx, old.rematch)
        if new.log[0].command_id == form_id:
            return new
        return await storage.save(tx, new.with_row(counted_once=CountedOnce(new.game.version)))
    # The id is the same on every phone, so that two with no server start one game.
    game_id = digest(old.id, repr(game.start))
    while await storage.find_played(tx, game_id):  # That rematch has been deleted.
        game_id = digest(game_id)
    if party := old.party:
        removed = set(map(name_key, offered)) - set(map(name_key, game.start.names))
        arriving = tuple(each for each in party.arriving if name_key(each.name) not in removed)
        old = await storage.save(tx, old.with_table(party=replace(party, arriving=arriving)))
        fields["mode"] = at_party(fields["mode"])
    log = log_of(game, max(tx.now, old.began + 0.001), form_id)
    new = await starting.start_after(tx, old, game, game_id, log, **fields)
    if party and new.mode.app_deals:
        new = new.with_row(countdown=Countdown(tx.now + COUNTDOWN, tx.device))
    return await storage.save(tx, new)


def still_here(old: StoredGame, typed: Sequence[str], offered: Sequence[str]) -> list[str]:
    """The form's names, as guests have left and come back since it `offered` its own."""
    if not (old.party and offered):
        return list(typed)
    seated = [player.name for player in old.staying if not player.bot]
    here = {name_key(name) for name in (*seated, *(x.name for x in old.party.arriving))}
    gone, known = set(map(name_key, offered)) - here, set(map(name_key, (*typed, *offered)))
    back = [name for name in seated if name_key(name) not in known]
    return [name for name in typed if name_key(name) not in gone] + back


def crowns_tonight(stored: StoredGame) -> list[tuple[Seated, int]]:
    """From the table's second game of the evening on: its kings, in the order of the standings."""
    rows, followed = [stored.row] if stored.row.over else [], stored.began
    for row in (each for each in stored.table_games if each.began < stored.began):
        if followed > row.touched + IDLE_SECONDS:
            break
        rows += [row] if row.over else []
        followed = row.began
    points, players = dict[str, ranking.Points](), dict[str, Seated]()
    for game in (summary_of(row, stored.roster) for row in rows if followed < stored.began):
        players |= {player.name: player for player in game.players}
        ranking.add_to(points, zip((x.name for x in game.players), game_points(game), strict=True))
    return [(players[x], points[x].crowns) for x in ranking.ranks(points) if points[x].crowns]
