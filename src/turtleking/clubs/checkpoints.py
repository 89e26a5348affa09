"""The totals of any period of a club, counted on from its last checkpoint.

A change to a game drops the checkpoints after it (`store/club_versions.py`), and whoever next
asks for the totals stores new ones. So the cost is that of the games since the earliest change.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from turtleking.clubs import history
from turtleking.clubs.seasons import season_of
from turtleking.clubs.totals import ALL_TIME, Period, Totals
from turtleking.formats.codec import values_of
from turtleking.games.erasing import all_played
from turtleking.games.players import roster_of
from turtleking.games.summary import in_order, summary_of
from turtleking.store import Between, Checkpoint, Club, ClubVersion, Played, Transaction, long_work
from turtleking.store.club_versions import from_moment, version_of
from turtleking.store.errors import Conflict, Unavailable
from turtleking.store.keys import digest
from turtleking.store.transaction import Remembered

# A checkpoint stays for every `FAR` games, and so do the last two of each `NEAR` distance.
# So a new result is counted with a few others, and a correction to a recent game with some more.
FAR, NEAR = 500, (50, 5)
FEWEST_GAMES = 20  # Fewer are counted as quickly as they are read from a checkpoint.


async def totals_of(tx: Transaction, club: Club, period: Period = ALL_TIME) -> Totals:
    """Of the games as they are stored, for a transaction that has changed none of them.

    They are shared with other askers. Only those that begin with the club's first game are rated.
    """
    version, roster = await version_of(tx, club.id), await roster_of(tx, club)
    key, state = (Totals, club.id, period), (version.stamp, club.revision)
    if (known := tx.db.cache.get(key)) and known.value[0] == state:
        totals: Totals = known.value[1]
        return totals
    empty = Totals(club, roster, is_rated=period._replace(last=None) == ALL_TIME)
    totals = await _counted(tx, empty, period, version)
    if club.revision:
        weight = 100 + len(totals.seated) ** 2 // 20
        tx.db.cache[key] = Remembered(0, (state, totals), min(weight, int(tx.db.cache.maxsize)))
    return totals


async def _counted(tx: Transaction, totals: Totals, period: Period, version: ClubVersion) -> Totals:
    club, start = totals.club, None
    if version.has_checkpoints:
        totals, start = await _resumed(tx, totals, period)
    rows = await history.counted(tx, club, await _played_after(tx, club, period, start))
    if start and not await tx.find(Checkpoint, id=start.id, revision=start.revision):
        raise Conflict  # A game may have moved from before the checkpoint to after it.
    is_kept, end = _is_worth_keeping(club, period), totals.games + len(rows)
    for row in long_work.steps(rows):
        totals.add(summary_of(row, totals.roster))
        if is_kept and (place := _place(totals.games, end)):
            checkpoint = _checkpoint(totals, period, place, row)
            with suppress(Unavailable):  # If the storage is full, the standings are still shown.
                await tx.db.run(partial(_keep, version, checkpoint))
    return totals


async def _resumed(
    tx: Transaction, empty: Totals, period: Period
) -> tuple[Totals, Checkpoint | None]:
    """From the last checkpoint within the period that still holds, if there is one."""
    where: dict[str, Any] = {"club": empty.club.id, "period": _name(period)}
    where["date"] = Between(most=period.last)
    while found := await tx.find(Checkpoint, ("date", "order", "games"), 1, **where):
        if totals := empty.resumed(found[0].totals):
            return totals, found[0]
        where["games"] = Between(most=found[0].games - 1)
    return empty, None


async def _played_after(
    tx: Transaction, club: Club, period: Period, start: Checkpoint | None
) -> list[Played]:
    """The oldest first."""
    rows = []
    for where in from_moment(start, period.last) if start else [{}]:
        rows += await all_played(tx, club=club.id, erase_at=None, **period.where | where)
    later = (x for x in rows if not start or in_order(x) > (start.date, start.order, start.last))
    return sorted(later, key=in_order)


def _is_worth_keeping(club: Club, period: Period) -> bool:
    """All time, a season or a group. A visitor could ask for any number of other periods."""
    days = period.first, period.last
    return days == (None, None) or bool(period.first and days == season_of(club, period.first))


def _name(period: Period) -> str:
    """Without its last day, since a period that ends earlier has the same first games."""
    return digest(str(period.first), repr(period.group and sorted(period.group)))


def _place(games: int, end: int) -> str | None:
    """Where to keep a checkpoint after so many games of `end`, if anywhere."""
    if games % FAR == 0:
        return str(games)
    due = (step for step in NEAR if games % step == 0 and games > end - 2 * step)
    step = next(due, None) if games >= FEWEST_GAMES else None
    return f"{step} {games // step % 2}" if step else None


def _checkpoint(totals: Totals, period: Period, place: str, last: Played) -> Checkpoint:
    club, name = totals.club.id, _name(period)
    return Checkpoint(
        id=digest(club, name, place),
        club=club,
        period=name,
        games=totals.games,
        date=last.date,
        order=last.order,
        last=last.id,
        totals=totals.to_json(),
    )


async def _keep(counted_at: ClubVersion, checkpoint: Checkpoint, tx: Transaction) -> None:
    """Only if no game has changed meanwhile. It writes the version, as such a change would."""
    version = await version_of(tx, checkpoint.club)
    if version.stamp == counted_at.stamp and await tx.get(Club, checkpoint.club):
        tx.update(version, has_checkpoints=True)
        if old := await tx.get(Checkpoint, checkpoint.id):
            tx.update(old, **values_of(checkpoint, Checkpoint))
        else:
            tx.add(checkpoint)
