"""From what version 1 of a phone's IndexedDB held, as store.js reads it, to today's records."""

import time
from typing import Any

from turtleking.migrations import records
from turtleking.migrations.old_rows import OldRow
from turtleking.store import GameRow, LogEntry, Record


def upgraded(old: dict[str, Any]) -> tuple[list[Record], list[str]]:
    """Also gives the ids whose entries are no game's log, such as a result's."""
    rows = [
        OldRow(game["row"], len(game["log"]), [LogEntry(*entry) for entry in game["log"]])
        for game in old["games"]
    ]
    notes = dict(zip(old["keys"], old["texts"], strict=True))
    new = records.upgraded(rows, notes, time.time(), on_phone=True)
    games = {record.id for record in new if isinstance(record, GameRow)}
    return new, [row.id for row in rows if row.id not in games]
