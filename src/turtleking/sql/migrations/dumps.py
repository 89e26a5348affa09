"""Turns the rows of schema 0001 into today's, for its migration and for dumps of version 1."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator

from turtleking.migrations import records
from turtleking.migrations.old_rows import OldRow
from turtleking.sql.backup_file import Row
from turtleking.sql.migrations import schema_0001
from turtleking.sql.schema import TABLES, to_row
from turtleking.store import GameRow, LogEntry, Record

_PROGRESS_STEP = 1000


def upgraded(rows: Iterable[Row]) -> Iterator[Row]:
    games, notes, logs = [], {}, defaultdict(list)
    for table, values in rows:
        if table == "games":
            games.append([values[name] for name in schema_0001.games.columns.keys()])  # noqa: SIM118
        elif table == "events":
            logs[values["game_id"]].append(LogEntry(*(values[name] for name in LogEntry._fields)))
        elif table == "notes":
            notes[values["key"]] = values["text"]
    new = new_records((OldRow(row, len(logs[row[0]]), logs[row[0]]) for row in games), notes)
    yield from (Row(TABLES[type(record)].name, to_row(record)) for record in new)
    for game in (record for record in new if isinstance(record, GameRow)):
        yield from (Row("events", {"game_id": game.id, **x._asdict()}) for x in logs[game.id])


def new_records(rows: Iterable[OldRow], notes: dict[str, str]) -> list[Record]:
    return records.upgraded(rows, notes, time.time(), progress=show_progress)


def show_progress(done: int, total: int) -> None:
    if total >= _PROGRESS_STEP and (done % _PROGRESS_STEP == 0 or done == total):
        ending = " Storing them." if done == total else ""
        print(f"Upgraded {done} of {total} games.{ending}", file=sys.stderr, flush=True)
