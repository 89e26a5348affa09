"""Work that goes straight to the database's driver, on connections that SQLAlchemy opens."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, PoolProxiedConnection

from turtleking.sql.engines import LOCK_SECONDS

# A connection of sqlite3 or of psycopg. They are used alike, but for their `placeholder`.
Driver = Any


def driver_of(connection: Connection) -> Driver:
    return connection.connection.driver_connection


def placeholder(db: Driver) -> str:
    return "?" if isinstance(db, sqlite3.Connection) else "%s"


def empty_write_ahead_log(db: sqlite3.Connection) -> None:
    """It must wait for readers, and holds up writers meanwhile. So it waits in short tries."""
    deadline = time.monotonic() + LOCK_SECONDS
    db.execute("PRAGMA busy_timeout = 10")
    try:
        while db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]:
            if time.monotonic() > deadline:
                break
            time.sleep(0.1)
    finally:
        db.execute(f"PRAGMA busy_timeout = {1000 * LOCK_SECONDS}")


class WriteConnection:
    """For one thread. It is opened when first needed, and again after it has been lost."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._error = engine, engine.dialect.loaded_dbapi.Error
        self._pooled: PoolProxiedConnection | None = None

    @contextmanager
    def transaction(self) -> Iterator[Driver]:
        db = self._begin_on_sqlite() if self._engine.name == "sqlite" else self._begin()
        try:
            yield db
            db.commit()
        except BaseException:
            try:
                db.rollback()
            except self._error:
                self.close()
            raise

    def close(self) -> None:
        if self._pooled:
            self._pooled.invalidate()
            self._pooled = None

    def _begin(self) -> Driver:
        """The server may have dropped the connection since the last write."""
        db = self._driver()
        try:
            db.execute("BEGIN")
        except self._error:
            self.close()
            (db := self._driver()).execute("BEGIN")
        return db

    def _begin_on_sqlite(self) -> Driver:
        """SQLite's own wait looks only every 100 ms, and would miss an import's short pauses."""
        db, deadline = self._driver(), time.monotonic() + LOCK_SECONDS
        while True:
            try:
                db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise
            else:
                return db

    def _driver(self) -> Driver:
        if self._pooled is None:
            self._pooled = self._engine.raw_connection()
            if self._engine.name == "sqlite":
                self._pooled.cursor().execute("PRAGMA busy_timeout = 3")
        return self._pooled.driver_connection
