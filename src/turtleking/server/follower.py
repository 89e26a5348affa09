"""Keeps this process's watchers up to date with what other processes write."""

import asyncio
import logging
from contextlib import aclosing, suppress
from functools import partial

from turtleking.server.services import Services
from turtleking.sql import notifications
from turtleking.sql.store import SqlStore
from turtleking.store import Seen
from turtleking.store.errors import NewerRelease, Unavailable

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_READ_AT_ONCE = 50  # Far below the store's capacity, which requests need too.


async def follow(store: SqlStore, services: Services) -> None:
    """After any failure it listens anew, which begins with reading what was missed."""
    while True:
        with suppress(Unavailable):
            async with aclosing(notifications.listen(store.engine, store.name)) as feed:
                async for latest in feed:
                    await _hear(latest, store, services)
        await asyncio.sleep(_RETRY_SECONDS)


async def _hear(latest: notifications.Notice, store: SqlStore, services: Services) -> None:
    for used in latest.used:
        services.rates.count_elsewhere(used)
    changed = latest.ids
    if latest.incomplete and (watched := services.rooms.records()):
        stale = await store.stale([Seen(type(x), x.id, x.revision) for x in watched])
        changed = [each.id for each in stale]
    behind = list(services.rooms.showing(changed))
    for start in range(0, len(behind), _READ_AT_ONCE):
        reloads = (
            services.db.run(partial(room.reload, changed=changed))
            for room in behind[start : start + _READ_AT_ONCE]
        )
        for error in filter(None, await asyncio.gather(*reloads, return_exceptions=True)):
            if isinstance(error, Unavailable) and not isinstance(error, NewerRelease):
                raise error
            # One game that cannot be read must not cut off the watchers of all the others.
            log.error("A changed game could not be read.", exc_info=error)
