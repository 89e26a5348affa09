"""What a server process starts before its first request, and stops after its last."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from functools import partial

from fastapi import FastAPI

from turtleking.games.erasing import erase_when_due
from turtleking.server import interpreter
from turtleking.server.follower import follow
from turtleking.server.network import url_of
from turtleking.server.rates import Rates
from turtleking.server.retention import erase_idle_games
from turtleking.server.rooms import Rooms
from turtleking.server.services import Services
from turtleking.server.settings import Settings
from turtleking.sql.store import open_store
from turtleking.store import Database, Installation, Transaction
from turtleking.store.errors import Unavailable
from turtleking.tables.dealing.timers import Timers


@asynccontextmanager
async def lifespan(settings: Settings, app: FastAPI) -> AsyncIterator[None]:
    with closing(open_store(settings.database)) as store, closing(_Background()) as background:
        # One file at a time, which bounds the memory.
        db, rooms = Database(store, thread=ThreadPoolExecutor(1)), Rooms()
        db.listeners.append(rooms.hear)
        rates = Rates(
            settings.rate_limits, lambda address: background.run(store.tell_of_wrong_guess(address))
        )
        app.state.services = services = Services(settings, db, rooms, rates)
        with suppress(Unavailable):  # `turtleking games` makes its links from this.
            here = settings.public_url or settings.lan_url or url_of(settings.host, settings.port)
            await db.run(partial(_note_address, here))
        interpreter.collect_less_often()
        background.run(interpreter.collect_new_objects_often())
        background.run(follow(store, services))
        if settings.retention_days:
            background.run(erase_idle_games(db, settings.retention_days))
        background.run(erase_when_due(db))
        with closing(Timers(db)):
            yield


async def _note_address(address: str, tx: Transaction) -> None:
    tx.update(await tx.get(Installation, Installation.id) or Installation(), address=address)


class _Background:
    """Work that no request waits for."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, work: Awaitable[None]) -> None:
        async def attempt() -> None:
            with suppress(Unavailable):  # The store has logged it.
                await work

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
