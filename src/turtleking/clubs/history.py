"""A club's games and results: a page of them, or all of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from turtleking.games import storage
from turtleking.games.erasing import all_played
from turtleking.games.players import roster_of
from turtleking.games.summary import Summary, in_order, once_each, summary_of
from turtleking.people.roster import Roster
from turtleking.rules.names import name_key
from turtleking.store import Between, Club, ClubPerson, GameRow, Played, Result, Transaction
from turtleking.store.records.access import Grant, Role

_AT_ONCE = 5000


async def every_game(tx: Transaction, club: Club) -> list[Summary]:
    """The oldest first."""
    played = await latest(tx, club=club.id)
    ids = once_each(game.row for game in played)
    return [game for game in reversed(played) if game.id in ids]


async def page(tx: Transaction, club: Club, skip: int, size: int) -> list[Summary]:
    """A part of `every_game`, the newest first."""
    limit = skip + size
    while True:
        rows = await _latest_rows(tx, limit, club=club.id)
        kept = await counted(tx, club, rows)
        if len(rows) < limit or len(kept) >= skip + size:
            return await summaries(tx, kept[skip : skip + size])
        limit += max(size, 2 * (len(rows) - len(kept)))


async def counted(tx: Transaction, club: Club, rows: Sequence[Played]) -> list[Played]:
    """Without those of the club's `rows` that give way to a twin."""
    origins, twins = sorted({row.origin for row in rows}), list[Played]()
    for start in range(0, len(origins), _AT_ONCE):
        # By origin alone, since a database might otherwise go through the whole club.
        some = set(origins[start : start + _AT_ONCE])
        found = await tx.count(GameRow, "origin", origin=some)
        found += await tx.count(Result, "origin", origin=some)
        if repeated := {origin for origin, times in found.items() if times > 1}:
            twins += await all_played(tx, origin=repeated, club=club.id, erase_at=None)
    left_out = {row.id for row in twins} - once_each(twins)
    return [row for row in rows if row.id not in left_out]


async def latest(tx: Transaction, limit: int | None = None, **where: Any) -> list[Summary]:
    """The games and results that were played last. The deleted are left out unless asked for."""
    return await summaries(tx, await _latest_rows(tx, limit, **where))


async def _latest_rows(tx: Transaction, limit: int | None, **where: Any) -> list[Played]:
    rows = await all_played(
        tx, latest_by=("date", "order"), limit=limit, **{"erase_at": None} | where
    )
    return sorted(rows, key=in_order, reverse=True)[:limit]


async def at_others_tables(tx: Transaction, least: Role = Role.KEEPER) -> list[GameRow]:
    """The games that the asker keeps, or has sat at, outside their own clubs."""
    held = await tx.find(Grant, user=await tx.user(), role=Between(least=least))
    tables, clubs = {x.table: x for x in held if x.table}, {x.club for x in held}
    where: dict[str, Any] = {} if tx.db.on_phone else {"table": set(tables)}
    rows = await tx.find(GameRow, erase_at=None, **where) if tables or tx.db.on_phone else []
    found = []
    for row in (each for each in rows if each.club not in clubs):
        grant = tables.get(row.table)
        was_there = grant is None or grant.role > Role.PLAYER or row.touched >= grant.since
        if was_there and (await storage.club_of(tx, row)).erase_at is None:
            found.append(row)
    return sorted(found, key=in_order, reverse=True)


async def summaries(tx: Transaction, rows: Iterable[Played]) -> list[Summary]:
    rosters: dict[str, Roster[ClubPerson]] = {}
    found = []
    for row in rows:
        if row.club not in rosters:
            rosters[row.club] = await roster_of(tx, await storage.club_of(tx, row))
        found.append(summary_of(row, rosters[row.club]))
    return found


async def count(tx: Transaction, by: str = "club", **where: Any) -> Counter[Any]:
    where = {"erase_at": None} | where
    return await tx.count(GameRow, by, **where) + await tx.count(Result, by, **where)


async def groups_of(tx: Transaction, club: Club) -> dict[str, set[str]]:
    """Each group's name, with all the ways in which it has been spelled."""
    return by_spelling(filter(None, await count(tx, "group", club=club.id)))


def by_spelling(groups: Iterable[str]) -> dict[str, set[str]]:
    spellings: dict[str, set[str]] = {}
    for name in groups:
        spellings.setdefault(name_key(name), set()).add(name)
    return {min(spellings[key]): spellings[key] for key in sorted(spellings)}


async def of_day(tx: Transaction, club_id: str, day: date) -> list[Summary]:
    """The first first. A tournament's games keep the order of its rounds, and are left out."""
    return (await latest(tx, club=club_id, date=day, tournament=None))[::-1]
