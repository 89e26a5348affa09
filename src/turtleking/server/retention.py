"""Erases what the server should no longer hold."""

import asyncio
import time
from contextlib import suppress

from turtleking.games.errors import Unavailable
from turtleking.sql.store import SqlStore

_DAY = 24 * 3600
_PAUSE_SECONDS = 600


async def tidy(store: SqlStore, retention_days: int | None) -> None:
    while True:
        with suppress(Unavailable):
            # The process in which a game was deleted may have died before it could erase it.
            await store.erase(time.time())
            if retention_days:
                await store.erase_idle(since=time.time() - retention_days * _DAY)
        await asyncio.sleep(_PAUSE_SECONDS)
