"""A whole installation's rows, out of one database and into another."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

from sqlalchemy import Connection, Engine, insert, select
from sqlalchemy.exc import DataError, IntegrityError

from turtleking.sql import queries
from turtleking.sql.backup_file import BadBackup, Row
from turtleking.sql.engines import take_time, writing
from turtleking.sql.failures import explained
from turtleking.sql.schema import games, metadata, notes

_ROWS_AT_ONCE = 1000


def all_rows(engine: Engine) -> Iterator[Row]:
    """As of one moment, while servers go on writing."""
    with explained(), engine.connect() as db:
        snapshot = "" if engine.name == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
        db.exec_driver_sql(f"BEGIN {snapshot}")
        take_time(db)
        for table in metadata.sorted_tables:
            query = select(table).order_by(*table.primary_key)
            for row in db.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)).mappings():
                yield Row(table.name, _without_deal(dict(row)) if table is games else dict(row))


def _without_deal(game: dict[str, Any]) -> dict[str, Any]:
    """A deal in progress holds secret cards. Losing it is a change, which pages must be shown."""
    state = json.loads(game["state"])
    if state.pop("deal", None) is None:
        return game
    return game | {"state": json.dumps(state), "revision": game["revision"] + 1}


def restore(engine: Engine, rows: Iterable[Row]) -> None:
    """In one transaction, so that a fault in the last row leaves the database as it was."""
    with explained(), writing(engine) as db:
        take_time(db)
        if db.scalar(select(games.c.id).limit(1)):
            raise BadBackup("The database already holds games. Restore into an empty one.")
        for name, of_one_table in groupby(rows, lambda row: row.table):
            while some := [row.values for row in islice(of_one_table, _ROWS_AT_ONCE)]:
                try:
                    _insert(db, name, some)
                except (DataError, IntegrityError, OverflowError, UnicodeError):
                    raise BadBackup(f"The backup is damaged: its {name} do not fit.") from None


def _insert(db: Connection, name: str, some: list[dict[str, Any]]) -> None:
    if name == notes.name:  # A server that has been started on the database has left one.
        for note in some:
            queries.put_note(db, note["key"], note["text"])
    else:
        db.execute(insert(metadata.tables[name]), some)
