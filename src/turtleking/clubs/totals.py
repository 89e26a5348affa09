"""What a club's games add up to, one game after another, and how that is written down."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any, NamedTuple

from turtleking.clubs import ratings
from turtleking.clubs.seasons import Season, season_of
from turtleking.clubs.series import Lead, Moment, Series, lead_in, points_in
from turtleking.clubs.standings import Reign, Standings, Tally, places_in
from turtleking.clubs.tournament_score import TournamentScore
from turtleking.games.summary import Summary
from turtleking.games.tournament_games import tournament_of
from turtleking.people.person import Person
from turtleking.people.roster import Roster
from turtleking.rules import ranking
from turtleking.rules.names import name_key
from turtleking.rules.ranking import Points
from turtleking.store import Between, Club, ClubPerson, GameRow, Played
from turtleking.store.records.origin import origin

KEPT_REIGNS = 200
# Raise this when anything is counted in another way. What is written down is then counted anew.
_VERSION = 3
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

    The games that count are in `by_season` and `by_group` (by its `name_key`), which have
    the last played last. The latest of them was at `moment`, and ends the `evening`.
    The groups that are `tournaments` are there too, by the same key.
    There are `skills` if it `is_rated`.
    `linked` has the ids that the games give for their people, before any merging.
    """

    club: Club
    roster: Roster[ClubPerson]
    is_rated: bool = True
    games: int = 0
    standings: Standings = field(default_factory=Standings)
    skills: ratings.Skills = field(default_factory=dict)
    by_season: dict[Season, Series] = field(default_factory=dict)
    by_group: dict[str, Series] = field(default_factory=dict)
    tournaments: dict[str, TournamentScore] = field(default_factory=dict)
    evening: Series | None = None
    moment: Moment | None = None
    groups: set[str] = field(default_factory=set)
    seated: set[str] = field(default_factory=set)
    linked: set[str] = field(default_factory=set)

    @property
    def people(self) -> list[ClubPerson]:
        """Those who have a game, or were added by hand."""
        by_id = self.roster.by_id
        ids = self.seated | {self.roster.counted_as(x).id for x in by_id.values() if x.added}
        return sorted((by_id[each] for each in ids), key=lambda x: (name_key(x.name), x.id))

    @property
    def games_counted(self) -> int:
        return sum(season.games for season in self.by_season.values())

    @property
    def lead(self) -> Lead | None:
        points = self.standings.points
        return lead_in(points, self.roster.by_id) if points else None

    @property
    def moves(self) -> dict[str, int]:
        """How many ranks each has risen in the last evening. A newcomer has not moved."""
        now = self.standings.points
        evening = self.evening.points if self.evening else {}
        before = {key: each.plus(evening.get(key, Points()), -1) for key, each in now.items()}
        old = ranking.ranks({key: each for key, each in before.items() if each.games})
        return {key: old.get(key, rank) - rank for key, rank in ranking.ranks(now).items()}

    def rating(self, person: Person) -> int:
        return ratings.rating(self.skills, person.id)

    def add(self, game: Summary) -> None:
        """In a user's own club, a game that was stopped before its first deal does not count."""
        row = game.row
        self.games += 1
        self.linked.update(row.people.values())
        self.seated.update(game.person_ids)
        if row.group:
            self.groups.add(row.group)
        if game.over and not row.copy and (self.club.name or game.deals or game.only_result):
            self.standings.add(game, points := points_in(game))
            if isinstance(row, GameRow):
                self._add_to_tournament(row, game)
            for series in self._series_of(row) if points or tournament_of(row) else ():
                series.add(row.date, points)
            if self.is_rated:
                ratings.rate(self.skills, places_in(game))

    def tournament(self, group: str | None) -> TournamentScore | None:
        return self.tournaments.get(name_key(group or ""))

    def is_decided(self, group: str) -> bool:
        """A tournament needs no closing."""
        score = self.tournament(group)
        return bool(score.king) if score else not self.club.open_group(group)

    def _add_to_tournament(self, row: GameRow, game: Summary) -> None:
        """A group is a tournament if it begins with one, and has no other."""
        if not (row.tournament and (key := name_key(row.group or ""))):
            return
        if key not in self.by_group:
            self.tournaments[key] = TournamentScore(row.tournament.id)
        if (score := self.tournaments.get(key)) and origin(score.id) == origin(row.tournament.id):
            score.add(game, row.tournament.is_final)
        elif score:
            del self.tournaments[key]

    def _series_of(self, row: Played) -> Iterator[Series]:
        """Its evening, season and group, which are begun if it is their first game."""
        day, before = row.date, self.moment
        self.moment = Moment.of(row, before)
        # A tournament is an evening by itself, or its crowns would swamp those of a table.
        goes_on = before and before.tournament == self.moment.tournament
        if not (goes_on and self.evening and self.evening.first == self.moment.evening):
            self.evening = Series(day, day)
        yield self.evening
        season = next(reversed(self.by_season), None)
        if season is None or day > season.last:
            self.by_season[season := season_of(self.club, day)] = Series(day, day)
        yield self.by_season[season]
        if key := name_key(row.group or ""):
            self.by_group[key] = self.by_group.pop(key, Series(day, day))
            yield self.by_group[key]

    def to_json(self) -> str:
        standings, reigns = self.standings, self.standings.reigns[-KEPT_REIGNS:]
        tallies = standings.tallies.items()
        data = {
            "given": self._given(),
            "linked": sorted(self.linked),
            "seated": sorted(self.seated),
            "groups": sorted(self.groups),
            "by_season": [each.to_data() for each in self.by_season.values()],
            "by_group": {key: each.to_data() for key, each in self.by_group.items()},
            "tournaments": {key: each.to_data() for key, each in self.tournaments.items()},
            "evening": self.evening and [self.evening.to_data(), self.moment],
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
        seasons = map(Series.from_data, data["by_season"])
        totals.by_season = {season_of(self.club, each.first): each for each in seasons}
        totals.by_group = {key: Series.from_data(each) for key, each in data["by_group"].items()}
        totals.tournaments = {
            key: TournamentScore.from_data(each) for key, each in data["tournaments"].items()
        }
        if data["evening"]:
            evening, (last_day, first_day, *rest) = data["evening"]
            totals.evening = Series.from_data(evening)
            totals.moment = Moment(day(last_day), day(first_day), *rest)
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
