"""The `Store` on a SQL database. Statements run in threads, so the event loop never waits."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from turtleking.rules import Refusal
from turtleking.sql import notifications, queries
from turtleking.sql.capacity import Capacity
from turtleking.sql.engines import READERS, connect, writing
from turtleking.sql.failures import explained
from turtleking.sql.migrate import migrate
from turtleking.sql.writer import Writer, Writes
from turtleking.store import Club, GameRow, LogEntry, Played, Query, Seen, Write
from turtleking.store.errors import Conflict, Unavailable

T = TypeVar("T")


def open_store(url: str) -> "SqlStore":
    """Connects and migrates. A refusal is one line, with no password in it."""
    engine = connect(url)
    try:
        migrate(engine)
        if engine.name == "sqlite":
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    except (DBAPIError, ValueError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise Refusal(f"Cannot use the database {engine.url.database}: {cause}") from None
    finally:
        engine.dispose()
    return SqlStore(engine)


class SqlStore:
    """By its `name` it tells its own notices from those of other processes."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.name = engine, secrets.token_hex(8)
        self._read_threads, self._read_capacity = ThreadPoolExecutor(READERS), Capacity()
        self._write_thread, self._write_capacity = ThreadPoolExecutor(1), Capacity()
        self._writer = Writer(self._commit)

    async def find(self, wanted: Sequence[Query]) -> list[list[Any]]:
        return await self._reading(lambda db: [queries.find(db, query) for query in wanted])

    async def count(self, query: Query, by: str) -> Counter[Any]:
        return await self._reading(lambda db: queries.count(db, query, by))

    async def log(self, game: GameRow) -> list[LogEntry]:
        return await self._reading(lambda db: queries.log(db, game))

    async def commit(self, writes: Writes) -> None:
        with self._write_capacity:
            await self._writer.write(writes)
        erased = (write.before for write in writes if isinstance(write, Write) and not write.after)
        if self.engine.name == "sqlite" and any(isinstance(x, Played | Club) for x in erased):
            # The write-ahead log would go on holding the erased rows.
            checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
            with suppress(Unavailable):
                await self._reading(lambda db: db.exec_driver_sql(checkpoint).all())

    async def stale(self, seen: Sequence[Seen]) -> list[Seen]:
        return await self._reading(lambda db: queries.stale(db, seen))

    async def tell_of_use(self, used: notifications.Used) -> None:
        """The other processes hear of it, if they can."""
        if self.engine.name == "postgresql":
            with suppress(Unavailable), self._write_capacity:
                await self._writing(partial(notifications.tell, self.name, used=[used]))

    def close(self) -> None:
        self._write_thread.shutdown()
        self._read_threads.shutdown()
        self.engine.dispose()

    async def _commit(self, group: Writes) -> None:
        def write_and_tell(db: Connection) -> None:
            if queries.stale(db, [each for each in group if isinstance(each, Seen)]):
                raise Conflict
            queries.commit(db, writes := [each for each in group if isinstance(each, Write)])
            if self.engine.name == "postgresql":
                notifications.tell_of_writes(self.name, db, writes)

        await self._writing(write_and_tell)

    async def _reading(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with explained(), self.engine.connect() as connection:
                return work(connection)

        with self._read_capacity:
            return await asyncio.get_running_loop().run_in_executor(self._read_threads, run)

    async def _writing(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with explained(), writing(self.engine) as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._write_thread, run)
