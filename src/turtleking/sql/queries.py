"""The store's statements. Each function runs on a connection that the caller holds."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, text, update
from sqlalchemy.exc import IntegrityError

from turtleking.games.store import Conflict, Head, Line, Write
from turtleking.sql.schema import events, games, keepers, notes

ERASED_AT_ONCE = 200

_HEAD = select(games).where(games.c.id == bindparam("game"))
_LINES = (
    select(*(events.c[name] for name in Line._fields))
    .join(games)
    .where(games.c.id == bindparam("game"), games.c.revision == bindparam("revision"))
    .order_by(events.c.version)
)
_REPLACE_HEAD = update(games).where(
    games.c.id == bindparam("game"), games.c.revision == bindparam("expected")
)
_PUT_NOTE = text(
    "INSERT INTO notes (key, text) VALUES (:key, :text) "
    "ON CONFLICT (key) DO UPDATE SET text = excluded.text"
)
# The only notes that hold names. They go with their keeper's last game.
_ERASE_UNUSED_SPELLINGS = text(
    "DELETE FROM notes WHERE key LIKE 'merged:%' "
    "AND NOT EXISTS (SELECT 1 FROM keepers WHERE keepers.key = substr(notes.key, 8))"
)


def read(db: Connection, game_id: str, known: int | None) -> tuple[Head, list[Line]] | None:
    while row := db.execute(_HEAD, {"game": game_id}).first():
        if row.revision == known:
            return Head._make(row), []
        # No lines come if the game has moved on since its head was read. Then it is read again.
        known = row.revision
        if lines := db.execute(_LINES, {"game": game_id, "revision": known}).all():
            return Head._make(row), [Line._make(line) for line in lines]
    return None


def write(db: Connection, writes: Sequence[Write]) -> None:
    # In one order everywhere, so that two processes cannot deadlock.
    writes = sorted(writes, key=lambda each: each.head.id)
    new = [each.head._asdict() for each in writes if each.expected is None]
    old = [_replacement(each) for each in writes if each.expected is not None]
    lines = [{"game_id": each.head.id, **line._asdict()} for each in writes for line in each.lines]
    try:
        if new:
            db.execute(insert(games), new)
        if old and db.execute(_REPLACE_HEAD, old).rowcount != len(old):
            raise Conflict
        if lines:
            db.execute(insert(events), lines)
    except IntegrityError:
        raise Conflict from None
    _write_keepers(db, [each for each in writes if each.keepers is not None])


def _replacement(each: Write) -> dict[str, object]:
    values = each.head._asdict()
    return {"game": values.pop("id"), "expected": each.expected, **values}


def _write_keepers(db: Connection, writes: list[Write]) -> None:
    if old := [{"game": each.head.id} for each in writes if each.expected is not None]:
        db.execute(delete(keepers).where(keepers.c.game_id == bindparam("game")), old)
    if new := [{"game_id": w.head.id, "key": key} for w in writes for key in w.keepers or ()]:
        db.execute(insert(keepers), new)


def heads(db: Connection, keeper: str | None) -> list[Head]:
    query = select(games).order_by(games.c.touched.desc(), games.c.id)
    if keeper is not None:
        query = query.join(keepers).where(keepers.c.key == keeper)
    return [Head._make(row) for row in db.execute(query)]


def find(db: Connection, code: str) -> list[str]:
    return list(db.scalars(select(games.c.id).where(games.c.code == code)))


def revisions(db: Connection, game_ids: Sequence[str]) -> dict[str, int]:
    query = select(games.c.id, games.c.revision).where(games.c.id.in_(game_ids))
    return {row.id: row.revision for row in db.execute(query)}


def erase(db: Connection, now: float) -> int:
    return _erase(db, games.c.erase_at <= now)


def erase_idle(db: Connection, since: float) -> int:
    # Revisions count from the millisecond of first storing, which spares an old game just imported.
    idle = _erase(db, (games.c.touched < since) & (games.c.revision < int(since * 1000)))
    return idle or db.execute(_ERASE_UNUSED_SPELLINGS).rowcount


def _erase(db: Connection, due: ColumnElement[bool]) -> int:
    """Only some at a time, so that no deal waits long behind them."""
    some = select(games.c.id).where(due).limit(ERASED_AT_ONCE).with_for_update(skip_locked=True)
    return db.execute(delete(games).where(games.c.id.in_(some))).rowcount


def note(db: Connection, key: str) -> str | None:
    text: str | None = db.scalar(select(notes.c.text).where(notes.c.key == key))
    return text


def put_note(db: Connection, key: str, text: str | None) -> None:
    if text is None:
        db.execute(delete(notes).where(notes.c.key == key))
    else:
        db.execute(_PUT_NOTE, {"key": key, "text": text})
