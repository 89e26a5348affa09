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
from turtleking.sql.driver import Driver, WriteConnection, driver_of, empty_write_ahead_log
from turtleking.sql.engines import READERS, connect
from turtleking.sql.failures import explained
from turtleking.sql.migrate import migrate
from turtleking.sql.writer import Writer, Writes
from turtleking.store import Change, Club, GameRow, LogEntry, Played, Query, Seen, Write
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
        self._error, self._connection = engine.dialect.loaded_dbapi.Error, WriteConnection(engine)
        self._quick_reads, self._long_reads = (ThreadPoolExecutor(READERS) for _ in range(2))
        self._write_thread, self._writer = ThreadPoolExecutor(1), Writer(self._commit)
        self._read_capacity, self._write_capacity = Capacity(), Capacity()

    async def find(self, wanted: Sequence[Query]) -> list[list[Any]]:
        is_long = any(map(_may_be_long, wanted))
        return await self._reading(lambda db: [queries.find(db, x) for x in wanted], is_long)

    async def count(self, query: Query, by: str) -> Counter[Any]:
        return await self._reading(lambda db: queries.count(db, query, by), _may_be_long(query))

    async def log(self, game: GameRow) -> list[LogEntry]:
        return await self._reading(lambda db: queries.log(db, game))

    async def commit(self, writes: Writes) -> None:
        with self._write_capacity:
            await self._writer.write(writes)
        erased = (write.before for write in writes if isinstance(write, Write) and not write.after)
        if self.engine.name == "sqlite" and any(isinstance(x, Played | Club) for x in erased):
            # The write-ahead log would go on holding the erased rows.
            with suppress(Unavailable):
                await self._reading(lambda db: empty_write_ahead_log(driver_of(db)), is_long=True)

    async def stale(self, seen: Sequence[Seen]) -> list[Seen]:
        return await self._reading(lambda db: queries.stale(driver_of(db), seen))

    async def tell_of_use(self, used: notifications.Used) -> None:
        """The other processes hear of it, if they can."""
        if self.engine.name == "postgresql":
            with suppress(Unavailable), self._write_capacity:
                await self._writing(partial(notifications.tell, self.name, used=[used]))

    def close(self) -> None:
        self._write_thread.shutdown()
        self._quick_reads.shutdown()
        self._long_reads.shutdown()
        self._connection.close()
        self.engine.dispose()

    async def _commit(self, group: Writes) -> None:
        def write_and_tell(db: Driver) -> None:
            if queries.stale(db, [each for each in group if isinstance(each, Seen)]):
                raise Conflict
            queries.commit(db, writes := [each for each in group if isinstance(each, Write)])
            if self.engine.name == "postgresql":
                notifications.tell_of_writes(self.name, db, writes)

        await self._writing(write_and_tell)

    async def _reading(self, work: Callable[[Connection], T], is_long: bool = False) -> T:
        """Long reads have threads of their own, so that a table's never wait behind them."""

        def run() -> T:
            with explained(self._error), self.engine.connect() as connection:
                try:
                    return work(connection)
                except self._error:  # SQLAlchemy has not seen it, and would reuse the connection.
                    connection.invalidate()
                    raise

        threads = self._long_reads if is_long else self._quick_reads
        with self._read_capacity:
            return await asyncio.get_running_loop().run_in_executor(threads, run)

    async def _writing(self, work: Callable[[Driver], T]) -> T:
        def run() -> T:
            with explained(self._error), self._connection.transaction() as db:
                return work(db)

        return await asyncio.get_running_loop().run_in_executor(self._write_thread, run)


def _may_be_long(query: Query) -> bool:
    """Only a club's games, results and changes run to thousands."""
    is_few = any(isinstance(query.where.get(name), str) for name in ("id", "table"))
    return issubclass(query.kind, Played | Change) and not is_few
