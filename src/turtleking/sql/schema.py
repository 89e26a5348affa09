"""A table for each kind of record, with a column for each field. A change needs a migration."""

import json
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

import sqlalchemy as sql
from sqlalchemy import Column, ForeignKey, Index, MetaData

from turtleking.formats.json_text import to_json
from turtleking.store import (
    KINDS,
    Change,
    Checkpoint,
    ClubPerson,
    GameRow,
    Result,
    Role,
    load_stored,
)

metadata = MetaData()

_PLAIN = {str: sql.Text, int: sql.BigInteger, float: sql.Double, bool: sql.Boolean}
# A game's table may not be stored, and a change outlasts its user.
_REFERS_TO = {"club": "clubs", "table": "tables", "user": "users"}
_REFERS_TO_NOTHING = {(GameRow, "table"), (Change, "user")}
# So that a club's games can be paged, and a day's found.
_SORTED_BY = dict.fromkeys((GameRow, Result, Checkpoint), ("date", "order")) | {Change: ("at",)}


@cache
def _types(kind: type) -> dict[str, tuple[Any, bool]]:
    """Each field's type, and whether it may be None."""
    hints = get_type_hints(kind).items()
    return {
        name: (get_args(hint)[0], NoneType in get_args(hint))
        if get_origin(hint) is UnionType
        else (hint, False)
        for name, hint in hints
    }


def _table(kind: Any) -> sql.Table:
    name, indexes = KINDS[kind]
    key = ("club", "id") if kind in (ClubPerson, Change) else ("id",)
    columns: list[Column[Any]] = []
    for field, (hint, is_optional) in _types(kind).items():
        is_reference = field in _REFERS_TO and (kind, field) not in _REFERS_TO_NOTHING
        references = [ForeignKey(f"{_REFERS_TO[field]}.id")] if is_reference else []
        as_sql = _PLAIN.get(int if hint is Role else hint, sql.Text)
        columns.append(Column(field, as_sql, *references, nullable=is_optional))
    table = sql.Table(name, metadata, *columns, sql.PrimaryKeyConstraint(*key))
    for field in indexes:
        fields = (field, *(_SORTED_BY.get(kind, ()) if field == "club" else ()))
        if fields != key[:1]:
            Index(f"{name}_by_{field}", *table.c[fields], unique=field in ("code", "look"))
    return table


TABLES = {kind: _table(kind) for kind in KINDS}
# So that a club's games in play are found among thousands that are over.
Index("games_by_over", *TABLES[GameRow].c["over", "club", "date", "order"])

events = sql.Table(
    "events",
    metadata,
    Column("game_id", ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("version", sql.Integer, primary_key=True),
    Column("command_id", sql.Text, nullable=False),
    Column("fingerprint", sql.Text, nullable=False),
    Column("at", sql.Double, nullable=False),
    Column("event", sql.Text, nullable=False),
    sqlite_with_rowid=False,
)


def to_column(value: Any) -> Any:
    """What is not plain is stored as JSON."""
    if value is None or isinstance(value, str | int | float):
        return int(value) if isinstance(value, Role) else value
    return value.isoformat() if isinstance(value, date) else to_json(value)


def to_row(record: Any) -> dict[str, Any]:
    return {name: to_column(getattr(record, name)) for name in record.__dataclass_fields__}


def from_column(kind: type, field: str, value: Any) -> Any:
    read = _readers(kind).get(field)
    return read(value) if read and value is not None else value


def from_row(kind: Any, row: Sequence[Any]) -> Any:
    values = dict(zip(_types(kind), row, strict=True))
    for field, read in _readers(kind).items():
        if values[field] is not None:
            values[field] = read(values[field])
    return kind(**values)


@cache
def _readers(kind: type) -> dict[str, Callable[[Any], Any]]:
    """For the fields that are not plain."""
    return {name: _reader(hint) for name, (hint, _) in _types(kind).items() if hint not in _PLAIN}


def _reader(hint: Any) -> Callable[[Any], Any]:
    if hint in (Role, date):
        return Role if hint is Role else date.fromisoformat
    # Most rows share their play mode, turtles and people. A list is read in a third of the time.
    return lru_cache(256)(lambda text: load_stored(hint, json.loads(text)))
