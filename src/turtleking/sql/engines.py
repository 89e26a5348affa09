"""From a database URL to an engine whose commits survive a power cut."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from turtleking.rules import Refusal

READERS = 2  # For quick reads, and as many for long ones.
LOCK_SECONDS = 10
# A machine that vanishes in the middle of a write must not keep its games locked.
ABANDONED_MS = 15_000
# Without these, a database that vanishes without a word is waited for for hours.
POSTGRESQL_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 2,
    "tcp_user_timeout": 20_000,
}


def connect(address: str) -> Engine:
    try:
        url = make_url(address)
        if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            if url.query:  # Options could undo what makes a commit last.
                raise Refusal("A SQLite database URL takes no options after a question mark.")
            return _sqlite(url)
        if url.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
            return _postgresql(url)
    except (ArgumentError, ValueError):
        pass
    raise Refusal("The database URL must be sqlite:///FILE or postgresql://USER@HOST/NAME.")


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    with engine.begin() as connection:
        # The drivers begin nothing by themselves, which spares each read two round trips.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if engine.name == "sqlite" else "BEGIN")
        yield connection


def _sqlite(url: URL) -> Engine:
    options = {"isolation_level": None, "timeout": LOCK_SECONDS}
    engine = create_engine(url, connect_args=options, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: URL) -> Engine:
    if not find_spec("psycopg"):
        raise Refusal("PostgreSQL needs an extra: install turtleking[postgres].")
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args=POSTGRESQL_OPTIONS | {"autocommit": True},
        pool_size=2 * READERS + 1,
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute(f"SET idle_in_transaction_session_timeout = {ABANDONED_MS}")

    return engine


def take_time(connection: Connection) -> None:
    """For a transaction that may have to wait for a pipe."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
