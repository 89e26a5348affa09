"""Word of what other processes have done: LISTEN and NOTIFY, or on SQLite a regular look."""

import asyncio
import json
import logging
import secrets
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, Engine, text

from turtleking.sql.engines import POSTGRESQL_OPTIONS
from turtleking.store import Club, GameRow, Pairing, Table, Write
from turtleking.store.errors import Unavailable

log = logging.getLogger(__name__)

_SQLITE_SECONDS = 2
_IDS_PER_NOTICE = 150  # A notice holds under 8,000 bytes, and an id takes at most 44.
_NOTIFY = text("SELECT pg_notify('turtleking', :notice)")
_THIS_PROCESS = secrets.token_hex(8)


@dataclass
class Changes:
    """With `incomplete`, anything may have changed. `guessers` typed a wrong code elsewhere."""

    incomplete: bool = False
    ids: set[str] = field(default_factory=set)
    guessers: list[str] = field(default_factory=list)


def tell_of_writes(db: Connection, writes: Sequence[Write]) -> None:
    ids = [x.record.id for x in writes if isinstance(x.record, GameRow | Table | Pairing | Club)]
    for start in range(0, len(ids), _IDS_PER_NOTICE):
        some = ids[start : start + _IDS_PER_NOTICE]
        _notify(db, changed=some)


def tell_of_wrong_guess(db: Connection, address: str) -> None:
    _notify(db, guesser=address)


def _notify(db: Connection, **notice: object) -> None:
    """It is delivered if and when the transaction commits."""
    if db.dialect.name == "postgresql":
        db.execute(_NOTIFY, {"notice": json.dumps(notice | {"sender": _THIS_PROCESS})})


def listen(engine: Engine) -> AsyncGenerator[Changes, None]:
    """Goes on until the connection fails, and then raises `Unavailable`."""
    return _notices(engine) if engine.name == "postgresql" else _looks()


async def _looks() -> AsyncGenerator[Changes, None]:
    while True:
        await asyncio.sleep(_SQLITE_SECONDS)
        yield Changes(incomplete=True)


async def _notices(engine: Engine) -> AsyncGenerator[Changes, None]:
    import psycopg  # An extra, which a server on SQLite does without.

    _, options = engine.dialect.create_connect_args(engine.url)
    options = {**options, **POSTGRESQL_OPTIONS, "application_name": "turtleking listener"}
    try:
        async with await psycopg.AsyncConnection.connect(autocommit=True, **options) as connection:
            await connection.execute("LISTEN turtleking")
            # What was sent while nobody listened is lost.
            yield Changes(incomplete=True)
            while True:
                yield _merged([each.payload async for each in connection.notifies(stop_after=1)])
    except psycopg.Error as error:
        log.warning("Cannot listen to the database: %s", type(error).__name__)
        raise Unavailable from None


def _merged(payloads: list[str]) -> Changes:
    changes = Changes()
    for notice in map(json.loads, payloads):
        if notice["sender"] != _THIS_PROCESS:
            changes.ids.update(notice.get("changed", ()))
            changes.guessers += [notice["guesser"]] if "guesser" in notice else []
    return changes
