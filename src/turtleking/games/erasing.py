"""Erases what has been deleted for long enough, and the records that nothing else refers to."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from turtleking.access.grants import leave_tombstone
from turtleking.formats.tournament import game_ids
from turtleking.games import players
from turtleking.games.storage import is_deleted
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.games.tournament_games import tournament_of
from turtleking.people.roster import Roster
from turtleking.store import (
    Between,
    Database,
    GameRow,
    Pairing,
    Played,
    Presence,
    Result,
    Table,
    Tournament,
    Transaction,
    long_work,
)
from turtleking.store.errors import Unavailable
from turtleking.store.records.access import Grant, Link
from turtleking.store.records.clubs import Change, Club, ClubPerson

AT_ONCE = 200  # So that no deal waits long behind them.
_EVERY_SECONDS = 30


async def erase(tx: Transaction, rows: Sequence[Played], on_purpose: bool = True) -> None:
    """Only what is erased `on_purpose` leaves a tombstone, and so goes from phones too."""
    await _remove(tx, rows, on_purpose)
    tables = {row.table for row in rows if isinstance(row, GameRow)}
    in_use = await tx.count(GameRow, "table", table=tables)
    await _erase_tables(tx, id=tables - set(in_use))
    for each in await tx.get_each(*{(Tournament, tournament_of(row)) for row in rows}):
        if each and not await tx.count(GameRow, "club", id=game_ids(each.rounds), club=each.club):
            await _erase_tables(tx, id=each.id)
    for club in await tx.find(Club, id={row.club for row in rows}):
        await sweep(tx, club, {row.id for row in rows})


async def erase_table(tx: Transaction, table: Table) -> None:
    tx.delete(*await tx.find(Grant, table=table.id), *await tx.find(Link, table=table.id), table)
    tx.delete(*await tx.find(Presence, id=table.id), *await tx.find(Tournament, id=table.id))


async def _erase_tables(tx: Transaction, **where: Any) -> None:
    for table in await tx.find(Table, **where):
        await erase_table(tx, table)


async def erase_club(tx: Transaction, club: Club, on_purpose: bool = True) -> None:
    """A large club takes several calls, and goes itself in the one that finds it empty."""
    if rows := await all_played(tx, limit=AT_ONCE, club=club.id):
        await _remove(tx, rows, on_purpose)
        return
    await _erase_tables(tx, club=club.id)
    for kind in (Grant, Link, Change, ClubPerson):
        tx.delete(*await tx.find(kind, club=club.id))
    tx.delete(club)
    if on_purpose and not tx.db.on_phone:
        await leave_tombstone(tx, club.id, club.revision)


async def all_played(tx: Transaction, **query: Any) -> list[Played]:
    """Reading many is long work. A server's own process reads just enough to find that out."""
    most = long_work.MOST_GAMES
    if long_work.must_be_short() and not 0 < (query.get("limit") or 0) <= 2 * most:
        rows = await all_played(tx, **query | {"limit": most + 1})
        long_work.begin(len(rows) > most)
        return rows
    games = await tx.find(GameRow, **query)
    query.pop("tournament", None)  # It is asked for only as None, which fits every result.
    return [*games, *await tx.find(Result, **query)]


async def erase_some_that_are_due(tx: Transaction) -> bool:
    due = Between(most=tx.now)
    rows = await all_played(tx, limit=AT_ONCE, erase_at=due)
    for on_purpose in {is_deleted(row) for row in rows}:
        await erase(tx, [row for row in rows if is_deleted(row) == on_purpose], on_purpose)
    tx.delete(*await tx.find(Pairing, erase_at=due))
    await _erase_tables(tx, erase_at=due)
    if not_begun := set(await tx.count(Tournament, "id", rounds=())):
        await _erase_tables(tx, id=not_begun, code_drawn=Between(most=tx.now - IDLE_SECONDS))
    for club in await tx.find(Club, limit=1, erase_at=due):
        await erase_club(tx, club)
    return bool(tx.writes)


async def erase_when_due(db: Database) -> None:
    """Runs for as long as the app does."""
    while True:
        with suppress(Unavailable):
            while await long_work.run(partial(db.run, erase_some_that_are_due)):
                pass
        await asyncio.sleep(_EVERY_SECONDS)


async def _remove(tx: Transaction, rows: Sequence[Played], on_purpose: bool) -> None:
    tx.delete(*rows)
    for row in rows if on_purpose and not tx.db.on_phone else ():
        await leave_tombstone(tx, row.id, row.revision)


async def sweep(tx: Transaction, club: Club, erased: set[str]) -> None:
    """Removes the people who have no games left, and takes the erased off the list of changes."""
    roster = await players.roster_of(tx, club)
    used = {person for row in await all_played(tx, club=club.id) for person in row.people.values()}
    kept = {roster.counted_as(x).id for x in roster.by_id.values() if x.added or x.id in used}
    unused = {x.id: x for x in roster.by_id.values() if roster.counted_as(x).id not in kept}
    if unused:
        tx.delete(*unused.values())
        tx.remember(tx.update(club), Roster(x for x in roster.by_id.values() if x.id not in unused))
    gone = erased | set(unused)
    for change in await tx.find(Change, club=club.id):
        edits = [replace(x, ids=tuple(i for i in x.ids if i not in gone)) for x in change.edits]
        if not (edits := [edit for edit in edits if edit.ids]):
            tx.delete(change)
        elif tuple(edits) != change.edits:
            tx.update(change, edits=tuple(edits))
