"""Notes each change to a club's games, and drops the checkpoints that the change makes untrue.

Every commit comes through here, whatever made it, so kept standings cannot fall behind.
"""

from collections import defaultdict
from datetime import date, timedelta
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from turtleking.store.keys import new_id
from turtleking.store.protocol import Between, Query, Write
from turtleking.store.records.clubs import Checkpoint, Club, ClubVersion
from turtleking.store.records.games import GameRow, Played, Result

if TYPE_CHECKING:
    from turtleking.store.transaction import Transaction

_FILED = attrgetter("club", "date", "order", "group", "copy", "erase_at", "people")
_moment = attrgetter("date", "order")


async def version_of(tx: "Transaction", club_id: str) -> ClubVersion:
    blank = _blank(club_id)
    return await tx.get(ClubVersion, blank.id) or blank


async def sizes(tx: "Transaction") -> dict[str, int]:
    """For each club whose games the transaction changes, how many it then has.

    Results are counted too, and the deleted are not.
    """
    founded, found = _clubs_without(tx, "before"), {}
    for club_id, writes in _by_club(tx).items():
        stored = 0 if club_id in founded else (await version_of(tx, club_id)).games
        if stored is None:
            queries = (Query(x, {"club": club_id, "erase_at": None}) for x in (GameRow, Result))
            stored = sum([(await tx.db.store.count(x, "club")).total() for x in queries])
        found[club_id] = stored + sum(_growth(write, club_id) for write in writes)
    return found


async def note(tx: "Transaction") -> None:
    erased = _clubs_without(tx, "after")
    if by_club := _by_club(tx):
        founded, games = _clubs_without(tx, "before"), await sizes(tx)
        for club_id in by_club.keys() - erased:
            version = _blank(club_id) if club_id in founded else await version_of(tx, club_id)
            if version.has_checkpoints:
                rows = [x for write in by_club[club_id] for x in _rows(write) if x.club == club_id]
                await _drop_checkpoints(tx, club_id, rows)
            tx.update(version, stamp=new_id(), games=games[club_id])
    for club_id in erased:
        tx.delete(await version_of(tx, club_id), *await tx.find(Checkpoint, club=club_id))


def from_moment(row: Played | Checkpoint, last: date | None = None) -> list[dict[str, Any]]:
    """Two searches, which together find all from that one's date and order on, up to `last`."""
    same_day = {"date": row.date, "order": Between(least=row.order)}
    if row.date == date.max:
        return [same_day]
    return [same_day, {"date": Between(row.date + timedelta(days=1), last)}]


async def _drop_checkpoints(tx: "Transaction", club_id: str, rows: list[Played]) -> None:
    """A change to a game may also decide whether its restored twin counts."""
    earliest = min(rows, key=_moment)
    origins = sorted({row.origin for row in rows})
    for start in range(0, len(origins), 1000):
        some = set(origins[start : start + 1000])
        twins = await tx.find(GameRow, origin=some) + await tx.find(Result, origin=some)
        earliest = min([earliest, *(x for x in twins if x.club == club_id)], key=_moment)
    for where in from_moment(earliest):
        tx.delete(*await tx.find(Checkpoint, club=club_id, **where))


def _blank(club_id: str) -> ClubVersion:
    return ClubVersion(id=f"{club_id}:version", club=club_id)


def _clubs_without(tx: "Transaction", side: str) -> set[str]:
    """Those that the transaction founds have no "before", and those that it erases no "after"."""
    return {x.record.id for x in tx.writes if not getattr(x, side) and isinstance(x.record, Club)}


def _by_club(tx: "Transaction") -> dict[str, list[Write]]:
    by_club = defaultdict(list)
    for write in tx.writes:
        if isinstance(write.record, Played) and not _is_only_play(write):
            for club_id in {row.club for row in _rows(write)}:
                by_club[club_id].append(write)
    return by_club


def _is_only_play(write: Write) -> bool:
    """A deal in a game that goes on changes nothing in its club."""
    before, after = write.before, write.after
    return (
        isinstance(before, GameRow)
        and isinstance(after, GameRow)
        and not (before.over or after.over)
        and _FILED(before) == _FILED(after)
        and [x.name for x in before.scores] == [x.name for x in after.scores]
    )


def _rows(write: Write) -> list[Played]:
    return [row for row in (write.before, write.after) if isinstance(row, Played)]


def _growth(write: Write, club_id: str) -> int:
    def is_in(row: object) -> bool:
        return isinstance(row, Played) and row.club == club_id and row.erase_at is None

    return is_in(write.after) - is_in(write.before)
