"""A club's games and results: a page of them, or all of them and what they add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from turtleking.clubs import ratings
from turtleking.clubs.seasons import Season, season_of
from turtleking.clubs.standings import Standings, standings_of
from turtleking.games import storage
from turtleking.games.erasing import all_played
from turtleking.games.origins import once_each
from turtleking.games.players import roster_of
from turtleking.games.summary import Summary, in_order, summary_of
from turtleking.people.person import Person
from turtleking.people.roster import Roster
from turtleking.rules.names import name_key
from turtleking.store import Between, Club, ClubPerson, GameRow, Played, Query, Result, Transaction
from turtleking.store.records.access import Grant, Role


@dataclass(frozen=True)
class ClubHistory:
    """`played` has the oldest first. Nothing here is stored, so a correction corrects it all."""

    club: Club
    roster: Roster[ClubPerson]
    played: list[Summary]

    @cached_property
    def people(self) -> list[ClubPerson]:
        """Those who have a game, or were added by hand."""
        ids = {x.person.id for game in self.played for x in game.players if x.person}
        ids |= {self.roster.counted_as(x).id for x in self.roster.by_id.values() if x.added}
        return sorted((self.roster.by_id[each] for each in ids), key=lambda x: name_key(x.name))

    @cached_property
    def standings(self) -> Standings:
        return self.standings_for({})

    @cached_property
    def seasons(self) -> list[Season]:
        """Those with a finished game, the newest first."""
        seasons: list[Season] = []
        for day in dict.fromkeys(game.row.date for game in reversed(self.played) if game.over):
            if not seasons or day < seasons[-1].first:
                seasons.append(season_of(self.club, day))
        return seasons

    @cached_property
    def _ratings(self) -> Mapping[str, int]:
        return ratings.ratings(self.standings)

    def standings_for(self, where: Mapping[str, Any]) -> Standings:
        """In a user's own club, a game that was stopped before its first deal does not count."""
        query = Query(Played, where)
        found = (game for game in self.played if query.matches(game.row))
        return standings_of(x for x in found if self.club.name or x.deals or x.only_result)

    def rating(self, person: Person) -> int:
        return self._ratings.get(person.id, ratings.START)


async def history_of(tx: Transaction, club: Club) -> ClubHistory:
    played = once_each(reversed(await latest(tx, club=club.id)))
    return ClubHistory(club, await roster_of(tx, club), played)


async def latest(tx: Transaction, limit: int | None = None, **where: Any) -> list[Summary]:
    """The games and results that were played last. The deleted are left out unless asked for."""
    rows = await all_played(
        tx, latest_by=("date", "order"), limit=limit, **{"erase_at": None} | where
    )
    return await summaries(tx, sorted(rows, key=in_order, reverse=True)[:limit])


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
    spellings: dict[str, set[str]] = {}
    for name in filter(None, await count(tx, "group", club=club.id)):
        spellings.setdefault(name_key(name), set()).add(name)
    return {min(spellings[key]): spellings[key] for key in sorted(spellings)}


async def of_day(tx: Transaction, club_id: str, day: date) -> list[Summary]:
    return (await latest(tx, club=club_id, date=day))[::-1]
