"""Stores a large import in short commits, since on SQLite no table can write during one."""

import asyncio
from functools import partial

from turtleking.games.errors import UnknownClub
from turtleking.games.players import roster_of
from turtleking.store import (
    Club,
    ClubPerson,
    GameRow,
    Played,
    Result,
    Transaction,
    Write,
    allowance,
    changes,
    long_work,
)

GAMES_AT_ONCE = 40
# SQLite has no queue for its lock, so a writer that waits gets in only when it finds a gap.
_GAP_SECONDS = 0.005
CHECKED = 0.6  # So much of an import's time has gone when all its games are checked.


async def commit(tx: Transaction) -> None:
    """All is checked first, so a refusal leaves nothing.

    The first commit has all but the new games, and lists those in the import's change. So if it is
    cut off, undoing takes back the games that have come, and importing again brings the rest.
    """
    new = [write for write in tx.writes if isinstance(write.after, Played) and not write.before]
    if len(new) <= GAMES_AT_ONCE or tx.db.on_phone:
        return
    await tx.run_checks()
    await changes.note(tx)
    allowance.check_room_for(tx.writes)
    people = {}
    for club in await tx.get_each(*{(Club, _row(write).club) for write in new}):
        people[club.id] = (await roster_of(tx, club)).by_id
    tx.is_listed = False
    tx.delete(*(write.record for write in new))
    await tx.commit()
    for start in long_work.steps(range(0, len(new), GAMES_AT_ONCE), CHECKED):
        await tx.db.run(partial(_add, new[start : start + GAMES_AT_ONCE], people))
        await asyncio.sleep(_GAP_SECONDS)


async def _add(new: list[Write], people: dict[str, dict[str, ClubPerson]], tx: Transaction) -> None:
    """Since the first commit, people with no game yet may have been tidied away."""
    rows = list(map(_row, new))
    for club_id in {row.club for row in rows}:
        if (club := await tx.get(Club, club_id)) is None:
            raise UnknownClub
        roster = await roster_of(tx, club)
        missing = [x for x in people[club_id].values() if x.id not in roster.by_id]
        tx.remember(tx.update(club), None if missing else roster, 10 + len(roster.by_id))
        for person in missing:
            tx.add(person)
    for kind in (GameRow, Result):
        await tx.read_ahead(kind, [row.id for row in rows if isinstance(row, kind)])
    for row, write in zip(rows, new, strict=True):
        if await tx.get(type(row), row.id) is None:  # Another import may have brought it.
            added = tx.add(row)
            if isinstance(added, GameRow):
                tx.write_log(added, write.entries, 0)


def _row(write: Write) -> Played:
    assert isinstance(write.after, Played)
    return write.after
