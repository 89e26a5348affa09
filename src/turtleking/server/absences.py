"""Tells the guests of each party that is being watched when its host has gone away."""

import asyncio
from contextlib import suppress
from functools import partial

from turtleking.server.rooms import Rooms
from turtleking.store import Database, Presence, Table, Transaction
from turtleking.store.errors import Unavailable
from turtleking.tables import presence

_EVERY_SECONDS = 1


async def watch_hosts(db: Database, rooms: Rooms) -> None:
    """A table is looked up only when its host may have been away for long enough."""
    due: dict[str, float] = {}
    while True:
        await asyncio.sleep(_EVERY_SECONDS)
        tables = (each for each in rooms.records() if isinstance(each, Table))
        due = {x.id: due.get(x.id, 0) for x in tables if x.party and not x.party.host_is_away}
        with suppress(Unavailable):
            if ids := [table for table, moment in due.items() if moment <= db.now()]:
                due |= await db.run(partial(_away_from, ids))
            for table in (each for each in ids if due[each] <= db.now()):
                await db.run(partial(presence.tell_if_away, table_id=table))


async def _away_from(ids: list[str], tx: Transaction) -> dict[str, float]:
    await tx.read_ahead(Presence, ids)
    return {table: await presence.away_from(tx, table) for table in ids}
