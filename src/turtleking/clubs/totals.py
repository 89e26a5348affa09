"""What a club's games add up to, one game after another, and how that is written down."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any, NamedTuple

from turtleking.clubs import ratings
from turtleking.clubs.seasons import Season, season_of
from turtleking.clubs.standings import Reign, Standings, Tally, places_in
from turtleking.games.summary import Summary
from turtleking.people.person import Person
from turtleking.people.roster import Roster
from turtleking.rules.names import name_key
from turtleking.store import Between, Club, ClubPerson

KEPT_REIGNS = 200
# Raise this when anything is counted in another way. What is written down is then counted anew.
_VERSION = 1
_FIGURES = [each.name for each in fields(Tally)][1:]


class Period(NamedTuple):
    """Both days are included, and may be left open. `group` has all spellings of its name."""

    first: date | None = None
    last: date | None = None
    group: frozenset[str] | None = None

    @property
    def where(self) -> dict[str, Any]:
        days = {"date": Between(self.first, self.last)}
        return days if self.group is None else {**days, "group": set(self.group)}


ALL_TIME = Period()


@dataclass
class Totals:
    """`games` counts unfinished games and copies too, and those also give `seated` and `groups`.

    `seasons` are those with a finished game, the newest first. There are `skills` if it `is_rated`.
    `linked` has the ids that the games give for their people, before any merging.
    """

    club: Club
    roster: Roster[ClubPerson]
    is_rated: bool = True
    games: int = 0
    standings: Standings = field(default_factory=Standings)
    skills: ratings.Skills = field(default_factory=dict)
    seasons: list[Season] = field(default_factory=list)
    groups: set[str] = field(default_factory=set)
    seated: set[str] = field(default_factory=set)
    linked: set[str] = field(default_factory=set)

    @property
    def people(self) -> list[ClubPerson]:
        """Those who have a game, or were added by hand."""
        by_id = self.roster.by_id
        ids = self.seated | {self.roster.counted_as(x).id for x in by_id.values() if x.added}
        return sorted((by_id[each] for each in ids), key=lambda x: (name_key(x.name), x.id))

    def rating(self, person: Person) -> int:
        return ratings.rating(self.skills, person.id)

    def add(self, game: Summary) -> None:
        """In a user's own club, a game that was stopped before its first deal does not count."""
        row = game.row
        self.games += 1
        self.linked.update(row.people.values())
        self.seated.update(player.person.id for player in game.players if player.person)
        if row.group:
            self.groups.add(row.group)
        if game.over and not (self.seasons and row.date <= self.seasons[0].last):
            self.seasons.insert(0, season_of(self.club, row.date))
        if game.over and not row.copy and (self.club.name or game.deals or game.only_result):
            self.standings.add(game)
            if self.is_rated:
                ratings.rate(self.skills, places_in(game))

    def to_json(self) -> str:
        standings, reigns = self.standings, self.standings.reigns[-KEPT_REIGNS:]
        tallies = standings.tallies.items()
        data = {
            "given": self._given(),
            "linked": sorted(self.linked),
            "seated": sorted(self.seated),
            "groups": sorted(self.groups),
            "seasons": self.seasons,
            "skills": self.skills,
            "games": [self.games, standings.games],
            "tallies": {key: [getattr(each, x) for x in _FIGURES] for key, each in tallies},
            "reigns": [(reign.king.id, *reign[1:]) for reign in reigns],
            "earlier_reigns": standings.reign_count - len(reigns),
            "above": standings.above,
            "level": standings.level,
        }
        return json.dumps(data, default=date.isoformat, separators=(",", ":"))

    def resumed(self, written: str) -> "Totals | None":
        """None if they were counted with other merges or seasons than the club now has."""
        data, people, day = json.loads(written), self.roster.by_id, date.fromisoformat
        totals = Totals(self.club, self.roster, self.is_rated, linked=set(data["linked"]))
        if data["given"] != totals._given():
            return None
        totals.seated, totals.groups = set(data["seated"]), set(data["groups"])
        totals.seasons = [Season(day(first), day(last)) for first, last in data["seasons"]]
        totals.skills = {key: tuple(skill) for key, skill in data["skills"].items()}
        standings = totals.standings
        totals.games, standings.games = data["games"]
        standings.tallies = {key: Tally(people[key], *x) for key, x in data["tallies"].items()}
        standings.reigns = [Reign(people[x], game, day(at), n) for x, game, at, n in data["reigns"]]
        standings.earlier_reigns = data["earlier_reigns"]
        standings.above |= {key: Counter(each) for key, each in data["above"].items()}
        standings.level |= {key: Counter(each) for key, each in data["level"].items()}
        return totals

    def _given(self) -> list[object]:
        """All that the totals depend on, besides the games."""
        club, people = self.club, map(self.roster.counted_as_id, sorted(self.linked))
        seasons = [str(club.season_start), club.season_months]
        return [_VERSION, bool(club.name), *seasons, *(each and each.id for each in people)]


def recount(club: Club, roster: Roster[ClubPerson], played: Iterable[Summary]) -> Totals:
    """With no ratings, which take most of the time. `played` has the oldest first."""
    totals = Totals(club, roster, is_rated=False)
    for game in played:
        totals.add(game)
    return totals
