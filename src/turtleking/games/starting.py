"""The one way to start a game, and how a table goes on to its next."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from turtleking import rules
from turtleking.access.rights import host_is_member, role_in
from turtleking.games import players, storage
from turtleking.games.arrivals import let_in, turned_away
from turtleking.games.log import Log, log_of
from turtleking.games.stored_game import IDLE_SECONDS, StoredGame, live_code, local_day
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import name_key
from turtleking.store import Arrival, Club, GameRow, Role, Table, Transaction
from turtleking.store.keys import new_id


async def start(
    tx: Transaction,
    club: Club,
    game: rules.Game,
    game_id: str | None = None,
    log: Log | None = None,
    table: Table | None = None,
    **fields: Any,
) -> StoredGame:
    """`fields` are those of its row. Without a `table`, it gets one of its own."""
    log, club = log or log_of(game, tx.now), await players.add_to(tx, club)
    fields.setdefault("added_by", await tx.user())
    fields.setdefault("order", log[0].at)
    fields |= {"id": game_id or new_id(), "club": club.id, "table": table.id if table else new_id()}
    fields["date"] = fields.get("date") or local_day(log[0].at)
    row = GameRow(added_at=tx.now, **fields)
    if row.mode.coached:
        row = replace(row, erase_at=tx.now + IDLE_SECONDS)
    roster = await players.roster_of(tx, club)
    stored = StoredGame(row, log, game, table or storage.blank_table(row), club, roster)
    return await storage.save(tx, stored)


async def may_go_on(tx: Transaction, old: StoredGame) -> bool:
    """A keeper link must not lead on into a club once the table's host has been shut out."""
    if tx.db.on_phone or await role_in(tx, old.club.id) >= Role.MEMBER:
        return True
    return await host_is_member(tx, old.table)


async def start_after(
    tx: Transaction,
    old: StoredGame,
    game: rules.Game,
    game_id: str,
    log: Log,
    renamed: Mapping[str, str] = {},
    **fields: Any,
) -> StoredGame:
    """The rematch. If another has got there first, that stays the table's current game."""
    if old.row.tournament:
        raise Refusal(translatable("A tournament’s table has no rematch."))
    if await role_in(tx, old.club.id) < Role.MEMBER:
        fields["added_by"] = old.table.host
    fields = {"group": old.club.open_group(old.row.group)} | fields | {"rematch_of": old.id}
    table = tx.update(old.table)
    tx.remember(table, None)
    new = await start(tx, old.club, game, game_id, log, table, **fields)
    return (
        new
        if old.rematch
        else await storage.save(tx, let_in(_moved(tx, old, new, renamed), tx.now))
    )


async def follow_latest(tx: Transaction, table_id: str) -> None:
    """After a game is deleted or brought back, the table's current one is the latest it has."""
    if table := await tx.get(Table, table_id):
        tx.remember(table := tx.update(table), None)
        latest = await tx.find(GameRow, ("began",), table=table_id, erase_at=None)
        current = await tx.get(GameRow, table.game)
        if latest and latest[0].id != table.game:
            new = await storage.load(tx, latest[0])
            if current and current.table == table_id:
                old = _with_guests_at_door(await storage.load(tx, current))
                await storage.save(tx, _moved(tx, old, new))
            else:
                tx.update(table, game=new.id, seats={})


def _with_guests_at_door(old: StoredGame) -> StoredGame:
    """So that a guest who is only in this game is still at the party when the table leaves it."""
    if (party := old.party) is None:
        return old
    guests = [
        Arrival(player.name, old.turtles[player.id], phone)
        for phone in old.seats
        if (player := old.player_of(phone)) and player in old.staying
    ]
    return old.with_table(party=replace(party, arriving=(*guests, *party.arriving)))


def _moved(
    tx: Transaction, old: StoredGame, new: StoredGame, renamed: Mapping[str, str] = {}
) -> StoredGame:
    """Each phone keeps its player. Those at the door who are on the new sheet sit down."""
    seated = (*new.game.sheet.players, *new.sheet.players)
    ids = {name_key(player.name): player.id for player in seated if not player.bot}
    ids |= {name_key(was): ids[name_key(x)] for was, x in renamed.items() if name_key(x) in ids}
    names = {phone: player.name for phone in old.seats if (player := old.player_of(phone))}
    if party := old.party:
        names |= {each.phone: each.name for each in party.arriving if each.phone}
        waiting = tuple(each for each in party.arriving if name_key(each.name) not in ids)
        party = replace(party, arriving=waiting, leaving=(), turned_away=turned_away(old))
    seats = {phone: ids[name_key(name)] for phone, name in names.items() if name_key(name) in ids}
    code = live_code(old.table, old.touched, tx.now)
    return new.with_table(game=new.id, seats=seats, party=party, code=code, code_drawn=tx.now)
