"""The store's statements. Each function runs on a connection that the caller holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from turtleking.sql.schema import TABLES, events, from_column, from_row, to_column, to_row
from turtleking.store import Between, GameRow, LogEntry, Query, Record, Write
from turtleking.store.errors import Conflict

_games = TABLES[GameRow]
_LOG = (
    select(*(events.c[name] for name in LogEntry._fields))
    .join(_games)
    .where(_games.c.id == bindparam("game"), _games.c.revision == bindparam("revision"))
    .order_by(events.c.version)
)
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
    counted = select(column, func.count()).where(*_where(query)).group_by(column)
    return Counter({from_column(query.kind, by, value): n for value, n in db.execute(counted)})


def revisions(db: Connection, kind: type[Record], ids: set[str]) -> dict[str, int]:
    table = TABLES[kind].c
    return dict(db.execute(select(table.id, table.revision).where(table.id.in_(ids))).all())


def log(db: Connection, game: GameRow) -> list[LogEntry]:
    if entries := db.execute(_LOG, {"game": game.id, "revision": game.revision}).all():
        return [LogEntry._make(entry) for entry in entries]
    raise Conflict


def commit(db: Connection, writes: Sequence[Write]) -> None:
    """Kinds and records are written in one order everywhere, so that two cannot deadlock."""
    by_kind = defaultdict(list)
    for write in sorted(writes, key=lambda write: write.record.key):
        by_kind[type(write.record)].append(write)
    try:
        for kind in (each for each in TABLES if each in by_kind):
            _update(db, kind, [write for write in by_kind[kind] if write.before and write.after])
            if new := [to_row(write.record) for write in by_kind[kind] if not write.before]:
                db.execute(insert(TABLES[kind]), new)
        _write_logs(db, by_kind[GameRow])
        for kind in (each for each in reversed(TABLES) if each in by_kind):
            gone = [_expected(write.record) for write in by_kind[kind] if not write.after]
            _change_each(db, delete(TABLES[kind]).where(*_as_expected(kind)), gone)
    except IntegrityError:
        raise Conflict from None


def _update(db: Connection, kind: Any, writes: list[Write]) -> None:
    """Only the columns that differ."""
    by_columns = defaultdict(list)
    for before, after, *_ in writes:
        assert before
        changed = {x: to_column(new) for x, new in vars(after).items() if new != getattr(before, x)}
        by_columns[tuple(changed)].append(changed | _expected(before))
    for rows in by_columns.values():
        _change_each(db, _update_of(kind), rows)


def _write_logs(db: Connection, writes: list[Write]) -> None:
    for write in writes:
        if (
            isinstance(write.before, GameRow)
            and write.kept is not None
            and write.kept < write.before.version
        ):
            db.execute(_CUT_LOG, {"game": write.before.id, "kept": write.kept})
    if rows := [{"game_id": x.record.id, **entry._asdict()} for x in writes for entry in x.entries]:
        db.execute(insert(events), rows)


def _change_each(db: Connection, statement: Any, rows: list[dict[str, Any]]) -> None:
    if rows and db.execute(statement, rows).rowcount != len(rows):
        raise Conflict


def _expected(record: Record) -> dict[str, Any]:
    return {f"old_{name}": getattr(record, name) for name in _identity(type(record))}


def _identity(kind: Any) -> list[str]:
    return [*TABLES[kind].primary_key.columns.keys(), "revision"]


def _as_expected(kind: type[Record]) -> Iterator[ColumnElement[bool]]:
    return (TABLES[kind].c[name] == bindparam(f"old_{name}") for name in _identity(kind))


@cache
def _update_of(kind: Any) -> Any:
    return update(TABLES[kind]).where(*_as_expected(kind))


@cache
def _by_id(kind: Any) -> Select[Any]:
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
