"""The `Store` on a SQL database. Statements run in threads, so the event loop never waits."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from turtleking.games.store import Head, Line, Write
from turtleking.sql import queries
from turtleking.sql.engines import READERS, BadDatabase, connect, writing
from turtleking.sql.failures import explained
from turtleking.sql.migrate import migrate

T = TypeVar("T")


def open_store(url: str) -> "SqlStore":
    """Connect and migrate. Raises `BadDatabase` or `NewerRelease`."""
    engine = connect(url)
    try:
        migrate(engine)
        if engine.name == "sqlite":
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise BadDatabase(f"Cannot use the database {engine.url.database}: {cause}") from None
    finally:
        engine.dispose()
    return SqlStore(engine)


class SqlStore:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._readers = ThreadPoolExecutor(READERS)
        self._writer = ThreadPoolExecutor(1)

    async def read(self, game_id: str, known: int | None = None) -> tuple[Head, list[Line]] | None:
        return await self._reading(lambda db: queries.read(db, game_id, known))

    async def write(self, writes: Sequence[Write]) -> None:
        await self._writing(lambda db: queries.write(db, writes))

    async def heads(self, keeper: str | None) -> list[Head]:
        return await self._reading(lambda db: queries.heads(db, keeper))

    async def find(self, code: str) -> list[str]:
        return await self._reading(lambda db: queries.find(db, code))

    async def erase(self, now: float) -> None:
        if await self._writing(lambda db: queries.erase(db, now)) and self.engine.name == "sqlite":
            # The write-ahead log would go on holding the erased rows.
            await self._reading(lambda db: db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def note(self, key: str) -> str | None:
        return await self._reading(lambda db: queries.note(db, key))

    async def put_note(self, key: str, text: str | None) -> None:
        await self._writing(lambda db: queries.put_note(db, key, text))

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    async def _reading(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with explained(), self.engine.connect() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def _writing(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with explained(), writing(self.engine) as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._writer, run)
