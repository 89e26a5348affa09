"""What a server process starts before its first request, and stops after its last."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from functools import partial

from fastapi import FastAPI

from turtleking.games.erasing import erase_when_due
from turtleking.server import interpreter
from turtleking.server.absences import watch_hosts
from turtleking.server.follower import follow
from turtleking.server.helpers.waiting import Helpers
from turtleking.server.network import url_of
from turtleking.server.rates import Rates
from turtleking.server.retention import erase_idle_games
from turtleking.server.rooms import Rooms
from turtleking.server.services import Services
from turtleking.server.settings import Settings
from turtleking.server.tournament_timer import time_rounds
from turtleking.sql.store import open_store
from turtleking.store import Database, Installation, Transaction
from turtleking.store.errors import Unavailable
from turtleking.tables.dealing.timers import Timers


@asynccontextmanager
async def lifespan(settings: Settings, app: FastAPI) -> AsyncIterator[None]:
    with closing(open_store(settings.database)) as store:
        tasks: set[asyncio.Future[None]] = set()

        def in_background(work: Awaitable[None]) -> None:
            tasks.add(task := asyncio.ensure_future(work))
            task.add_done_callback(tasks.discard)

        db, rooms = Database(store, thread=ThreadPoolExecutor(1)), Rooms()
        db.listeners.append(rooms.hear)
        rates = Rates(settings.rate_limits, lambda used: in_background(store.tell_of_use(used)))
        helpers = Helpers(db, settings.database)
        app.state.services = services = Services(settings, db, rooms, rates, helpers)
        with suppress(Unavailable):
            await db.run(partial(_note_address, settings))
        interpreter.collect_less_often()
        in_background(interpreter.collect_new_objects_often())
        in_background(follow(store, services))
        in_background(watch_hosts(db, rooms))
        in_background(time_rounds(db, rooms))
        in_background(_erase_when_due(db, helpers))
        if settings.retention_days:
            in_background(erase_idle_games(db, settings.retention_days))
        with closing(Timers(db)), closing(helpers):
            yield
        for task in tasks:
            task.cancel()


async def _erase_when_due(db: Database, helpers: Helpers) -> None:
    helpers.offer(is_file=True)  # Erasing a game reads all of its club's.
    await erase_when_due(db)


async def _note_address(settings: Settings, tx: Transaction) -> None:
    """`turtleking games` makes its links from this."""
    address = settings.public_url or settings.lan_url or url_of(settings.host, settings.port)
    tx.update(await tx.get(Installation, Installation.id) or Installation(), address=address)
