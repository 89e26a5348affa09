"""Users, clubs, people, tables and results get tables of their own, and `notes` goes."""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    PrimaryKeyConstraint,
    Table,
    Text,
    text,
)

from turtleking.migrations.old_rows import OldRow
from turtleking.migrations.records import upgraded
from turtleking.sql.migrations.progress import with_progress
from turtleking.sql.schema import to_row
from turtleking.store import KINDS, LogEntry, Record

revision = "0002"
down_revision = "0001"

_ROWS_AT_ONCE = 1000
_ENTRY = "version, command_id, fingerprint, at, event"
_TYPES = {"text": Text, "int": BigInteger, "real": Double, "bool": Boolean}
# Each column is name:type, with ? if it may be null, and >table if it refers to one.
_TABLES = {
    "users": "id:text revision:int since:real answers:text",
    "devices": "id:text revision:int user:text>users since:real",
    "clubs": """
        id:text revision:int erase_at:real? changed_at:text origin:text look:text name:text
        season_start:text season_months:int used_at:real renewals:int replica:text?
    """,
    "people": """
        id:text revision:int name:text turtle:text former_names:text merged_into:text?
        retired:bool added:bool changed_at:text club:text>clubs
    """,
    "tables": """
        id:text revision:int club:text>clubs host:text game:text? code:text? code_drawn:real
        seats:text party:text? rules:text mode:text has_chosen_club:bool erase_at:real?
    """,
    "pairings": "id:text revision:int code:text erase_at:real show:text?",
    "games": """
        id:text revision:int date:text order:real group:text? note:text copy:bool
        erase_at:real? changed_at:text club:text>clubs people:text import_id:text? table:text
        rematch_of:text? turtles:text counted_once:text? unlogged_taps:text added_by:text
        added_at:real touched:real replica:text? version:int began:real scores:text deals:int
        over:bool king:text? has_been_over:bool mode:text deal:text? last_deal:text?
        countdown:text? last_keeper:text? secret_writes:int
    """,
    "results": """
        id:text revision:int date:text order:real group:text? note:text copy:bool
        erase_at:real? changed_at:text club:text>clubs people:text import_id:text?
        added_by:text added_at:real touched:real replica:text? result:text is_another:bool
        fingerprint:text
    """,
    "links": """
        id:text revision:int role:int club:text?>clubs table:text?>tables user:text?>users
    """,
    "grants": """
        id:text revision:int user:text>users role:int club:text?>clubs table:text?>tables
        link:text? person:text? since:real
    """,
    "changes": """
        id:text revision:int club:text>clubs at:real user:text person:text? edits:text
        is_import:bool undone:bool
    """,
    "tombstones": "id:text revision:int last_revision:int",
    "installation": "id:text revision:int address:text",
}
_INDEXES = {
    "devices": ["user"],
    "clubs": ["erase_at", "look", "origin"],
    "tables": ["club", "code", "erase_at", "host"],
    "pairings": ["code", "erase_at"],
    "games": ["club date order", "erase_at", "table"],
    "results": ["club date order", "erase_at"],
    "links": ["club", "table", "user"],
    "grants": ["club", "table", "user"],
    "changes": ["club at", "user"],
}


def upgrade() -> None:
    """It runs in one transaction, so the old tables stay whole until all of it is done."""
    db = op.get_bind()
    if db.dialect.name == "postgresql":  # A server of the old release may still be writing.
        op.execute("LOCK TABLE games, events, keepers, notes")
    records = defaultdict(list)
    for record in _upgraded(db):
        records[KINDS[type(record)].name].append(record)
    op.drop_table("keepers")
    op.drop_table("notes")
    op.rename_table("events", "old_events")
    op.rename_table("games", "old_games")
    for name in _TABLES:
        _store(_create(name), records[name])
    op.create_table(
        "events",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("command_id", Text, nullable=False),
        Column("fingerprint", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("event", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    # The one entry that a lobby or a result had was only there to make it look like a game.
    op.execute(
        f"INSERT INTO events (game_id, {_ENTRY}) SELECT game_id, {_ENTRY} FROM old_events "
        "WHERE game_id IN (SELECT id FROM games)"
    )
    op.drop_table("old_events")
    op.drop_table("old_games")


def _upgraded(db: Connection) -> list[Record]:
    def all_of(query: str) -> list[Any]:
        return list(db.execute(text(query)))

    versions = dict(all_of("SELECT game_id, count(*) FROM events GROUP BY game_id"))
    logs = defaultdict(list)
    for game_id, *entry in all_of(
        f"SELECT game_id, {_ENTRY} FROM events JOIN games ON id = game_id "
        "WHERE summary = '' ORDER BY version"
    ):
        logs[game_id].append(LogEntry(*entry))
    games = all_of("SELECT id, revision, touched, code, erase_at, summary, state FROM games")
    rows = (OldRow(row, versions[row[0]], logs.get(row[0], ())) for row in games)
    notes = dict(all_of("SELECT key, text FROM notes"))
    return upgraded(with_progress("read", rows, len(games)), notes, time.time())


def _store(table: Table, records: list[Record]) -> None:
    rows: Iterator[dict[str, Any]] = map(to_row, records)
    if table.name == "games":
        rows = with_progress("stored", rows, len(records))
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        # A record may have fields that a later migration adds.
        op.bulk_insert(table, [{x.name: row[x.name] for x in table.columns} for row in some])


def _create(name: str) -> Table:
    columns: list[Column[Any]] = []
    for column in _TABLES[name].split():
        column, _, refers_to = column.partition(">")
        field, kind = column.rstrip("?").split(":")
        references = [ForeignKey(f"{refers_to}.id")] if refers_to else []
        columns.append(Column(field, _TYPES[kind], *references, nullable=column.endswith("?")))
    key = ("club", "id") if name in ("people", "changes") else ("id",)
    table = op.create_table(name, *columns, PrimaryKeyConstraint(*key))
    for fields in map(str.split, _INDEXES.get(name, ())):
        op.create_index(
            f"{name}_by_{fields[0]}", name, fields, unique=fields[0] in ("code", "look")
        )
    return table
