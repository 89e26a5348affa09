"""Turns the rows of an older dump, which has the schema of its version's number, into today's."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from sqlalchemy import Column, MetaData, Table

from turtleking.migrations import records
from turtleking.migrations.old_rows import OldRow
from turtleking.sql.backup_file import Row
from turtleking.sql.migrations import schema_0001
from turtleking.sql.migrations.progress import with_progress
from turtleking.sql.schema import TABLES, metadata, to_row
from turtleking.store import GameRow, LogEntry
from turtleking.store.records.origin import origin

_ValueFor = Callable[[dict[str, Any]], str | None]
# The columns that each version has added to a table, and how an older row gets their values.
_ADDED: dict[int, dict[str, dict[str, _ValueFor]]] = {
    3: {table: {"origin": lambda row: origin(row["id"])} for table in ("games", "results")},
    4: {"clubs": {"closed_groups": lambda _: "[]", "language": lambda _: ""}},
    5: {"games": dict.fromkeys(("guessers", "reactions", "verdicts"), lambda _: "[]")},
    6: {
        "games": dict.fromkeys(("tournament", "first_ended"), lambda _: None),
        "tables": dict.fromkeys(("heats", "tournament_limit"), lambda _: None),
    },
}


def schema_of(version: int) -> MetaData:
    old = MetaData()
    for name, table in metadata.tables.items():
        kept = (x for x in table.columns if x.name not in _added_since(version, name))
        Table(name, old, *(Column(x.name, x.type, nullable=x.nullable) for x in kept))
    return old


def with_added_columns(rows: Iterable[Row], version: int) -> Iterator[Row]:
    for table, values in rows:
        added = _added_since(version, table).items()
        yield Row(table, values | {name: value_for(values) for name, value_for in added})


@cache
def _added_since(version: int, table: str) -> dict[str, _ValueFor]:
    later = (tables.get(table, {}) for number, tables in _ADDED.items() if number > version)
    return {name: value_for for columns in later for name, value_for in columns.items()}


def upgraded(rows: Iterable[Row]) -> Iterator[Row]:
    games, notes, logs = [], {}, defaultdict(list)
    for table, values in rows:
        if table == "games":
            games.append([values[column.name] for column in schema_0001.games.columns])
        elif table == "events":
            logs[values["game_id"]].append(LogEntry(*(values[name] for name in LogEntry._fields)))
        elif table == "notes":
            notes[values["key"]] = values["text"]
    old = (OldRow(row, len(logs[row[0]]), logs[row[0]]) for row in games)
    new = records.upgraded(with_progress("read", old, len(games)), notes, time.time())
    yield from (Row(TABLES[type(record)].name, to_row(record)) for record in new)
    ids = [record.id for record in new if isinstance(record, GameRow)]
    for game_id in with_progress("stored", ids, len(ids)):
        yield from (Row("events", {"game_id": game_id, **x._asdict()}) for x in logs.pop(game_id))
