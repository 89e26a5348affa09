"""A rematch is the table's next game. Two keepers who both start it start one game."""

from collections.abc import Mapping, Sequence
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
from turtleking.store import Party, Transaction, Why
from turtleking.store.keys import digest
from turtleking.tables.guests import seated_phones
from turtleking.tables.seats import at_party


async def start(
    tx: Transaction,
    old: StoredGame,
    game: rules.Game,
    form_id: str,
    offered: Sequence[str] = (),
    renamed: Mapping[str, str] = {},
    **fields: Any,
) -> StoredGame:
    """If another keeper has started it, that one is given, and both are told.

    Guests whom the form `offered`, and the keeper removed from it, are not seated.
    Those who are `renamed` keep their phones.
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
        removed = set(map(name_key, offered)) - set(map(name_key, (*game.start.names, *renamed)))
        old = await storage.save(tx, _without(old, party, removed, tx.device))
        fields["mode"] = at_party(fields["mode"])
    log = log_of(game, max(tx.now, old.began + 0.001), form_id)
    new = await starting.start_after(tx, old, game, game_id, log, renamed, **fields)
    if party and new.mode.app_deals:
        new = new.with_row(countdown=Countdown(tx.now + COUNTDOWN, tx.device))
    return await storage.save(tx, new)


def _without(old: StoredGame, party: Party, removed: set[str], keeper: str) -> StoredGame:
    guests = seated_phones(old) | {each.phone: each.name for each in party.arriving if each.phone}
    gone = {x: name for x, name in guests.items() if name_key(name) in removed and x != keeper}
    for phone, name in gone.items():
        party = party.turning_away(phone, name, Why.REMOVED).not_run_by(phone)
    arriving = tuple(each for each in party.arriving if name_key(each.name) not in removed)
    seats = {phone: seat for phone, seat in old.seats.items() if phone not in gone}
    return old.with_table(party=replace(party, arriving=arriving), seats=seats)


def new_names(old: StoredGame, rows: Sequence[str], typed: Sequence[str]) -> dict[str, str]:
    """The new names of those with a phone. The form's `rows` began with those names."""
    arriving = old.party.arriving if old.party else ()
    phones = {x.name for x in old.sheet.players if x.id in old.seats.values()}
    phones |= {each.name for each in arriving if each.phone}
    before, now = set(map(name_key, rows)), set(map(name_key, typed))
    return {
        was: name
        for was, name in zip(rows, typed, strict=False)
        if was in phones
        and name.strip()
        and name_key(was) not in now
        and name_key(name) not in before
    }


def still_here(
    old: StoredGame, typed: Sequence[str], offered: Sequence[str], renamed: Mapping[str, str]
) -> list[str]:
    """The form's names, as guests have left and come back since it `offered` its own."""
    if not (old.party and offered):
        return list(typed)
    seated = [player.name for player in old.staying if not player.bot]
    here = {name_key(name) for name in (*seated, *(x.name for x in old.party.arriving))}
    gone, known = set(map(name_key, offered)) - here, set(map(name_key, (*typed, *offered)))
    gone |= {name_key(name) for was, name in renamed.items() if name_key(was) in gone}
    back = [name for name in seated if name_key(name) not in known]
    return [name for name in typed if name_key(name) not in gone] + back


def is_awaited(old: StoredGame, now: float) -> bool:
    """Whether guests or a TV may still be at this finished game's table, and follow a rematch."""
    is_shared = old.table.party or old.table.code
    return bool(is_shared) and old.sheet.over and now < old.touched + IDLE_SECONDS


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
