"""Erases what has been left alone for the operator's retention period. Phones keep their copies."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from turtleking.clubs import history
from turtleking.games import erasing
from turtleking.store import Between, Club, Database, GameRow, Table, Tombstone, Transaction
from turtleking.store.errors import Unavailable
from turtleking.store.records.access import Device, Grant, Link, User

_HOUR = 3600


async def erase_idle_games(db: Database, days: int) -> None:
    while True:
        with suppress(Unavailable):
            await erase_idle(db, since=db.now() - days * 24 * _HOUR)
        await asyncio.sleep(_HOUR)


async def erase_idle(db: Database, since: float) -> None:
    old = Between(most=since)

    async def clubs(tx: Transaction) -> set[str]:
        with_old_games = await history.count(tx, touched=old, added_at=old)
        return {*with_old_games, *await tx.count(Club, "id", used_at=old, erase_at=None)}

    for club_id in await db.run(clubs):
        while await db.run(partial(_erase_some, club_id, since)):
            pass
    while await _erase_users(db, since) or await db.run(partial(_erase_tombstones, since)):
        pass


async def _erase_some(club_id: str, since: float, tx: Transaction) -> bool:
    """A named club keeps its whole line of kings for as long as it plays."""
    club, old = await tx.get(Club, club_id), Between(most=since)
    if club is None or club.erase_at:  # What is deleted has its own time, and leaves a tombstone.
        return False
    is_in_use = (
        club.used_at > since
        or await history.count(tx, club=club_id, touched=Between(least=since))
        or await history.count(tx, club=club_id, erase_at=Between())
        or await tx.find(Table, club=club_id, game=None, code_drawn=Between(least=since))
    )
    if not is_in_use:
        await erasing.erase_club(tx, club, on_purpose=False)
    elif not club.name:
        idle = {"club": club_id, "touched": old, "added_at": old, "erase_at": None}
        rows = await erasing.all_played(tx, limit=erasing.AT_ONCE, tournament=None, **idle)
        await erasing.erase(tx, rows or await _idle_tournament(tx, idle), on_purpose=False)
    return bool(tx.writes)


async def _idle_tournament(tx: Transaction, idle: dict[str, Any]) -> list[GameRow]:
    """The games of one, since none of them goes while another is in use."""
    tables = await tx.count(GameRow, "tournament", club=idle["club"], erase_at=None)
    in_use = {x.id for x in tables - await tx.count(GameRow, "tournament", **idle) if x}
    first = next((x.id for x in tables if x and x.id not in in_use), None)
    return await tx.find(GameRow, tournament={x for x in tables if x and x.id == first}, **idle)


async def _erase_users(db: Database, since: float) -> bool:
    """Those who have nothing left."""

    async def idle(tx: Transaction) -> list[str]:
        old = await tx.count(User, "id", since=Between(most=since))
        return list(old.keys() - await tx.count(Grant, "user"))

    async def erase(users: set[str], tx: Transaction) -> bool:
        # A phone that is forgotten becomes the user who has its id, even if it was signed out.
        moved = {x.id: x.user for x in await tx.find(Device, user=users) if x.id != x.user}
        users = users - {moved[first.id] for first in await tx.find(User, id=set(moved))}
        tx.delete(*await tx.find(Device, user=users), *await tx.find(Link, user=users))
        tx.delete(*await tx.find(User, id=users))
        return bool(users)

    users, size = await db.run(idle), erasing.AT_ONCE
    batches = (set(users[start : start + size]) for start in range(0, len(users), size))
    return any([await db.run(partial(erase, batch)) for batch in batches])


async def _erase_tombstones(since: float, tx: Transaction) -> bool:
    """A revision counts from when its record was made."""
    old = Between(most=int(since * 1000))
    tx.delete(*await tx.find(Tombstone, limit=erasing.AT_ONCE, revision=old))
    return bool(tx.writes)
