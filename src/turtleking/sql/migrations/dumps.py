"""Turns the rows of a dump of version 1 or 2, which has the schema of that number, into today's."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator

from sqlalchemy import Column, MetaData, Table

from turtleking.migrations import records
from turtleking.migrations.old_rows import OldRow
from turtleking.sql.backup_file import Row
from turtleking.sql.migrations import schema_0001
from turtleking.sql.migrations.progress import with_progress
from turtleking.sql.schema import TABLES, metadata, to_row
from turtleking.store import GameRow, LogEntry
from turtleking.store.records.origin import origin

_PLAYED = ("games", "results")


def schema_0002() -> MetaData:
    old = MetaData()
    for name, table in metadata.tables.items():
        kept = (x for x in table.columns if not (name in _PLAYED and x.name == "origin"))
        Table(name, old, *(Column(x.name, x.type, nullable=x.nullable) for x in kept))
    return old


def with_origins(rows: Iterable[Row]) -> Iterator[Row]:
    for table, values in rows:
        yield Row(table, values | {"origin": origin(values["id"])} if table in _PLAYED else values)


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
