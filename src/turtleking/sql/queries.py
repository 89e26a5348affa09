"""The store's statements. Each function runs on a connection that the caller holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import sqlalchemy as sql
from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from turtleking.sql.schema import TABLES, events, from_column, from_row, to_column, to_row
from turtleking.store import Between, GameRow, LogEntry, Query, Record, Seen, Write
from turtleking.store.errors import Conflict

_IDS_AT_ONCE = 10_000  # SQLite takes 32,766 parameters.
_IDENTITY = {kind: [*x.primary_key.columns.keys(), "revision"] for kind, x in TABLES.items()}
_games = TABLES[GameRow]
_LOG = (
    select(*(events.c[name] for name in LogEntry._fields))
    .join(_games)
    .where(_games.c.id == bindparam("game"), _games.c.revision == bindparam("revision"))
    .order_by(events.c.version)
)
_ADD_TO_LOG = insert(events)
_CUT_LOG = delete(events).where(
    events.c.game_id == bindparam("game"), events.c.version > bindparam("kept")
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


def stale(db: Connection, seen: Sequence[Seen]) -> list[Seen]:
    stored: dict[tuple[str, str], int] = {}
    for start in range(0, len(seen), _IDS_AT_ONCE):
        ids = defaultdict(list)
        for kind, record_id, _ in seen[start : start + _IDS_AT_ONCE]:
            ids[TABLES[kind].name].append(record_id)
        rows = db.execute(_revisions_in(frozenset(ids)), ids)
        stored |= {(name, record_id): revision for name, record_id, revision in rows}
    return [x for x in seen if stored.get((TABLES[x.kind].name, x.id), 0) != x.revision]


def log(db: Connection, game: GameRow) -> list[LogEntry]:
    if entries := db.execute(_LOG, {"game": game.id, "revision": game.revision}).all():
        return [LogEntry._make(entry) for entry in entries]
    raise Conflict


def commit(db: Connection, writes: Sequence[Write]) -> None:
    """Kinds and records are written in one order everywhere, so that two cannot deadlock."""
    by_kind = defaultdict(list)
    for write in sorted(writes, key=lambda write: write.record.key):
        by_kind[type(write.record)].append(write)
    kinds = [kind for kind in TABLES if kind in by_kind]
    try:
        for kind in kinds:
            _update(db, kind, by_kind[kind])
            if new := [to_row(write.record) for write in by_kind[kind] if not write.before]:
                db.execute(insert(TABLES[kind]), new)
        _write_logs(db, by_kind[GameRow])
        for kind in reversed(kinds):
            if gone := [_expected(write.record) for write in by_kind[kind] if not write.after]:
                _change_each(db, delete(TABLES[kind]).where(*_as_expected(kind)), gone)
    except IntegrityError:
        raise Conflict from None


def _update(db: Connection, kind: Any, writes: list[Write]) -> None:
    """Only the columns that differ. Neighbours that differ in the same share a statement."""
    rows = (_changed(old, new) | _expected(old) for old, new, *_ in writes if old and new)
    for _, alike in groupby(rows, dict.keys):
        _change_each(db, _update_of(kind), list(alike))


def _changed(before: Record, after: Record) -> dict[str, Any]:
    values = ((name, getattr(after, name)) for name in after.__dataclass_fields__)
    return {name: to_column(value) for name, value in values if value != getattr(before, name)}


def _write_logs(db: Connection, writes: list[Write]) -> None:
    for before, _, kept, _ in writes:
        if isinstance(before, GameRow) and kept is not None and kept < before.version:
            db.execute(_CUT_LOG, {"game": before.id, "kept": kept})
    if rows := [{"game_id": x.record.id, **entry._asdict()} for x in writes for entry in x.entries]:
        db.execute(_ADD_TO_LOG, rows)


def _change_each(db: Connection, statement: Any, rows: list[dict[str, Any]]) -> None:
    if db.execute(statement, rows).rowcount != len(rows):
        raise Conflict


def _expected(record: Record) -> dict[str, Any]:
    return {f"old_{name}": getattr(record, name) for name in _IDENTITY[type(record)]}


def _as_expected(kind: type[Record]) -> Iterator[ColumnElement[bool]]:
    return (TABLES[kind].c[name] == bindparam(f"old_{name}") for name in _IDENTITY[kind])


@cache
def _update_of(kind: Any) -> Any:
    return update(TABLES[kind]).where(*_as_expected(kind))


@cache
def _by_id(kind: Any) -> sql.Select[Any]:
    """Building it anew would make a read take four times as long."""
    return select(TABLES[kind]).where(TABLES[kind].c.id == bindparam("id"))


@cache
def _revisions_in(names: frozenset[str]) -> sql.Executable:
    """One statement for several tables. It takes each table's ids by that table's name."""
    return sql.union_all(
        *(
            select(sql.literal(x.name), x.c.id, x.c.revision).where(x.c.id.in_(bindparam(x.name)))
            for x in TABLES.values()
            if x.name in names
        )
    )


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
