"""Erases the games that have been left alone for the operator's retention period."""

import asyncio
import time
from contextlib import suppress

from turtleking.games.errors import Unavailable
from turtleking.sql.store import SqlStore

_HOUR = 3600


async def erase_idle_games(store: SqlStore, days: int) -> None:
    while True:
        with suppress(Unavailable):
            await store.erase_idle(since=time.time() - days * 24 * _HOUR)
        await asyncio.sleep(_HOUR)
