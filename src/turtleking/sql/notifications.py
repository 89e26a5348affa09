"""Word of what other processes have done: LISTEN and NOTIFY, or on SQLite a regular look."""

import asyncio
import json
import logging
from collections.abc import AsyncGenerator, Sequence
from typing import NamedTuple

from sqlalchemy import Engine

from turtleking.sql.driver import Driver
from turtleking.sql.engines import POSTGRESQL_OPTIONS
from turtleking.store import Club, GameRow, Pairing, Table, Tournament, Write
from turtleking.store.errors import Unavailable

log = logging.getLogger(__name__)

_SQLITE_SECONDS = 2
_WATCHED = (GameRow, Table, Tournament, Pairing, Club)
_IDS_PER_NOTICE = 150  # A notice holds under 8,000 bytes, and an id takes at most 44.


class Used(NamedTuple):
    """What an address has used of the limits that processes share. `stored` is in bytes."""

    address: str
    wrong_codes: int = 0
    stored: int = 0


class Notice(NamedTuple):
    """The `ids` have changed, or with `incomplete` anything may have."""

    incomplete: bool = False
    ids: Sequence[str] = ()
    used: Sequence[Used] = ()


def tell_of_writes(sender: str, db: Driver, writes: Sequence[Write]) -> None:
    ids = [x.record.id for x in writes if isinstance(x.record, _WATCHED)]
    for start in range(0, len(ids), _IDS_PER_NOTICE):
        tell(sender, db, ids=ids[start : start + _IDS_PER_NOTICE])


def tell(sender: str, db: Driver, **notice: Sequence[str | Used]) -> None:
    """On PostgreSQL. It is delivered if and when the transaction commits."""
    db.execute("SELECT pg_notify('turtleking', %s)", [json.dumps({"sender": sender, **notice})])


def listen(engine: Engine, own_name: str) -> AsyncGenerator[Notice, None]:
    """Goes on until the connection fails, and then raises `Unavailable`."""
    return _notices(engine, own_name) if engine.name == "postgresql" else _looks()


async def _looks() -> AsyncGenerator[Notice, None]:
    while True:
        await asyncio.sleep(_SQLITE_SECONDS)
        yield Notice(incomplete=True)


async def _notices(engine: Engine, own_name: str) -> AsyncGenerator[Notice, None]:
    import psycopg  # An extra, which a server on SQLite does without.

    _, options = engine.dialect.create_connect_args(engine.url)
    options = {**options, **POSTGRESQL_OPTIONS, "application_name": "turtleking listener"}
    try:
        async with await psycopg.AsyncConnection.connect(autocommit=True, **options) as connection:
            await connection.execute("LISTEN turtleking")
            # What was sent while nobody listened is lost.
            yield Notice(incomplete=True)
            while True:
                sent = [json.loads(x.payload) async for x in connection.notifies(stop_after=1)]
                others = [notice for notice in sent if notice["sender"] != own_name]
                yield Notice(
                    ids=[each for notice in others for each in notice.get("ids", ())],
                    used=[Used(*each) for notice in others for each in notice.get("used", ())],
                )
    except psycopg.Error as error:
        log.warning("Cannot listen to the database: %s", type(error).__name__)
        raise Unavailable from None
