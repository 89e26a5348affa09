"""The store's statements. Each function runs on a connection that the caller holds.

Those of a commit go straight to the driver, which halves the writer's time for a deal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import sqlalchemy as sql
from sqlalchemy import ColumnElement, Connection, bindparam, select

from turtleking.sql.driver import Driver, placeholder
from turtleking.sql.schema import TABLES, events, from_column, from_row, to_column, to_row
from turtleking.store import Between, GameRow, LogEntry, Query, Record, Seen, Write
from turtleking.store.errors import Conflict
from turtleking.store.protocol import differences

_IDS_AT_ONCE = 10_000  # SQLite takes 32,766 parameters.
_IDENTITY = {kind: (*x.primary_key.columns.keys(), "revision") for kind, x in TABLES.items()}
_games = TABLES[GameRow]
_LOG = (
    select(*(events.c[name] for name in LogEntry._fields))
    .join(_games)
    .where(_games.c.id == bindparam("game"), _games.c.revision == bindparam("revision"))
    .order_by(events.c.version)
)


def find(db: Connection, query: Query) -> list[Record]:
    table = TABLES[query.kind]
    if query.where.keys() == {"id"} and isinstance(query.where["id"], str):
        rows = db.execute(_by_id(query.kind), query.where)
    else:
        order = [table.c[name].desc() for name in (*query.latest_by, "id") if query.latest_by]
        rows = db.execute(select(table).where(*_where(query)).order_by(*order).limit(query.limit))
    return [from_row(query.kind, row) for row in rows]


def count(db: Connection, query: Query, by: str) -> Counter[Any]:
    column = TABLES[query.kind].c[by]
    counted = select(column, sql.func.count()).where(*_where(query)).group_by(column)
    return Counter({from_column(query.kind, by, value): n for value, n in db.execute(counted)})


def stale(db: Driver, seen: Sequence[Seen]) -> list[Seen]:
    stored: dict[tuple[str, str], int] = {}
    for start in range(0, len(seen), _IDS_AT_ONCE):
        ids = defaultdict(list)
        for kind, record_id, _ in seen[start : start + _IDS_AT_ONCE]:
            ids[TABLES[kind].name].append(record_id)
        statement = " UNION ALL ".join(
            f"SELECT '{name}', id, revision FROM {name} WHERE id IN ({_marks(len(of_table))})"
            for name, of_table in ids.items()
        )
        values = [each for of_table in ids.values() for each in of_table]
        rows = db.execute(statement.replace("?", placeholder(db)), values)
        stored |= {(name, record_id): revision for name, record_id, revision in rows}
    return [x for x in seen if stored.get((TABLES[x.kind].name, x.id), 0) != x.revision]


def log(db: Connection, game: GameRow) -> list[LogEntry]:
    if entries := db.execute(_LOG, {"game": game.id, "revision": game.revision}).all():
        return [LogEntry._make(entry) for entry in entries]
    raise Conflict


def commit(db: Driver, writes: Sequence[Write]) -> None:
    """Kinds and records are written in one order everywhere, so that two cannot deadlock."""
    by_kind = defaultdict(list)
    for write in sorted(writes, key=lambda write: write.record.key):
        by_kind[type(write.record)].append(write)
    kinds = [kind for kind in TABLES if kind in by_kind]
    try:
        for kind in kinds:
            _update(db, kind, by_kind[kind])
            if new := [to_row(write.record) for write in by_kind[kind] if not write.before]:
                rows = [tuple(row.values()) for row in new]
                _change_each(db, _insert_into(TABLES[kind].name, *new[0]), rows)
        _write_logs(db, by_kind[GameRow])
        for kind in reversed(kinds):
            if gone := [_identity(write.record) for write in by_kind[kind] if not write.after]:
                _change_each(db, f"DELETE FROM {TABLES[kind].name} {_as_expected(kind)}", gone)
    except db.IntegrityError:
        raise Conflict from None


def _update(db: Driver, kind: Any, writes: list[Write]) -> None:
    """Only the columns that differ. Neighbours that differ in the same share a statement."""
    changes = ((differences(old, new), old) for old, new, *_ in writes if old and new)
    for names, alike in groupby(changes, lambda change: tuple(change[0])):
        rows = [(*map(to_column, fields.values()), *_identity(old)) for fields, old in alike]
        _change_each(db, _update_of(kind, names), rows)


def _write_logs(db: Driver, writes: list[Write]) -> None:
    for before, _, kept, _ in writes:
        if isinstance(before, GameRow) and kept is not None and kept < before.version:
            cut = "DELETE FROM events WHERE game_id = ? AND version > ?"
            db.execute(cut.replace("?", placeholder(db)), (before.id, kept))
    if rows := [(write.record.id, *entry) for write in writes for entry in write.entries]:
        _change_each(db, _insert_into(events.name, "game_id", *LogEntry._fields), rows)


def _change_each(db: Driver, statement: str, rows: Sequence[Sequence[Any]]) -> None:
    statement, cursor = statement.replace("?", placeholder(db)), db.cursor()
    if len(rows) == 1:  # psycopg's `executemany` ends in a way that stops the idle time-out.
        cursor.execute(statement, rows[0])
    else:
        cursor.executemany(statement, rows)
    if cursor.rowcount != len(rows):
        raise Conflict


def _identity(record: Record) -> list[Any]:
    return [getattr(record, name) for name in _IDENTITY[type(record)]]


def _as_expected(kind: type[Record]) -> str:
    return "WHERE " + " AND ".join(f'"{name}" = ?' for name in _IDENTITY[kind])


def _marks(count: int) -> str:
    return ",".join("?" * count)


@cache
def _insert_into(table: str, *names: str) -> str:
    columns = ", ".join(f'"{name}"' for name in names)
    return f"INSERT INTO {table} ({columns}) VALUES ({_marks(len(names))})"


@lru_cache(1024)
def _update_of(kind: Any, names: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{name}" = ?' for name in names)
    return f"UPDATE {TABLES[kind].name} SET {columns} {_as_expected(kind)}"


@cache
def _by_id(kind: Any) -> sql.Select[Any]:
    """Building it anew would make a read take four times as long."""
    return select(TABLES[kind]).where(TABLES[kind].c.id == bindparam("id"))


def _where(query: Query) -> Iterator[ColumnElement[bool]]:
    for name, wanted in query.where.items():
        column = TABLES[query.kind].c[name]
        if isinstance(wanted, Between):
            least, most = map(to_column, wanted)
            yield column.is_not(None) if least is None else column >= least
            if most is not None:
                yield column <= most
        elif isinstance(wanted, set):
            yield column.in_([to_column(value) for value in wanted])
        else:
            yield column == to_column(wanted)
