"""The `Store` on a SQL database. Statements run in threads, so the event loop never waits."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from turtleking.sql import notifications, queries
from turtleking.sql.capacity import Capacity
from turtleking.sql.engines import READERS, BadDatabase, connect, writing
from turtleking.sql.failures import explained
from turtleking.sql.migrate import migrate
from turtleking.sql.writer import Writer
from turtleking.store import Club, GameRow, LogEntry, Played, Query, Record, Write
from turtleking.store.errors import Unavailable

T = TypeVar("T")


def open_store(url: str) -> "SqlStore":
    """Connect and migrate. Raises `BadDatabase` or `NewerRelease`."""
    engine = connect(url)
    try:
        migrate(engine)
        if engine.name == "sqlite":
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    except (DBAPIError, ValueError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise BadDatabase(f"Cannot use the database {engine.url.database}: {cause}") from None
    finally:
        engine.dispose()
    return SqlStore(engine)


class SqlStore:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._read_threads, self._read_capacity = ThreadPoolExecutor(READERS), Capacity()
        self._write_thread, self._write_capacity = ThreadPoolExecutor(1), Capacity()
        self._writer = Writer(self._commit)

    async def find(self, wanted: Sequence[Query]) -> list[list[Any]]:
        return await self._reading(lambda db: [queries.find(db, query) for query in wanted])

    async def count(self, query: Query, by: str) -> Counter[Any]:
        return await self._reading(lambda db: queries.count(db, query, by))

    async def log(self, game: GameRow) -> list[LogEntry]:
        return await self._reading(lambda db: queries.log(db, game))

    async def commit(self, writes: Sequence[Write]) -> None:
        with self._write_capacity:
            await self._writer.write(writes)
        is_erasure = any(not x.after and isinstance(x.before, Played | Club) for x in writes)
        if is_erasure and self.engine.name == "sqlite":
            # The write-ahead log would go on holding the erased rows.
            checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
            with suppress(Unavailable):
                await self._reading(lambda db: db.exec_driver_sql(checkpoint).all())

    async def revisions(self, kind: type[Record], ids: set[str]) -> dict[str, int]:
        """Of those records that are stored."""
        return await self._reading(lambda db: queries.revisions(db, kind, ids))

    async def tell_of_wrong_guess(self, address: str) -> None:
        if self.engine.name == "postgresql":
            with self._write_capacity:
                await self._writing(lambda db: notifications.tell_of_wrong_guess(db, address))

    def close(self) -> None:
        self._write_thread.shutdown()
        self._read_threads.shutdown()
        self.engine.dispose()

    async def _commit(self, writes: Sequence[Write]) -> None:
        def write_and_tell(db: Connection) -> None:
            queries.commit(db, writes)
            notifications.tell_of_writes(db, writes)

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
