"""A whole installation's rows, out of one database and into another."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

from sqlalchemy import Engine, delete, insert, select
from sqlalchemy.exc import DataError, IntegrityError

from turtleking.rules import Refusal
from turtleking.rules.dealing.between_deals import Countdown
from turtleking.sql.backup_file import Row
from turtleking.sql.engines import take_time, writing
from turtleking.sql.failures import explained
from turtleking.sql.schema import TABLES, from_column, metadata, to_column
from turtleking.store import Club, GameRow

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
                yield Row(table.name, _without_deal(dict(row)))


def _without_deal(row: dict[str, Any]) -> dict[str, Any]:
    """A deal in progress holds secret cards. Losing it is a change, which pages must be shown."""
    if not row.get("deal"):
        return row
    if row["tournament"]:  # Its table may have no keeper to deal again.
        dealer = from_column(GameRow, "deal", row["deal"]).shown_on
        row["countdown"] = to_column(Countdown(row["touched"], dealer))
    return row | {"deal": None, "revision": row["revision"] + 1}


def restore(engine: Engine, rows: Iterable[Row]) -> None:
    """In one transaction, so that a fault in the last row leaves the database as it was."""
    with explained(), writing(engine) as db:
        take_time(db)
        if db.scalar(select(TABLES[Club].c.id).limit(1)):
            raise Refusal("The database already holds games. Restore into an empty one.")
        for table in reversed(metadata.sorted_tables):  # A server may have been started on it.
            db.execute(delete(table))
        for name, of_one_table in groupby(rows, lambda row: row.table):
            while some := [row.values for row in islice(of_one_table, _ROWS_AT_ONCE)]:
                try:
                    db.execute(insert(metadata.tables[name]), some)
                except (DataError, IntegrityError, OverflowError, UnicodeError):
                    raise Refusal(f"The backup is damaged: its {name} do not fit.") from None
