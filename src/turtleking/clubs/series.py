"""The score of a run of games: an evening, a group or a season."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from turtleking.games.summary import Summary
from turtleking.games.tournament_games import tournament_of
from turtleking.people.person import Person
from turtleking.rules import ranking
from turtleking.rules.names import name_key
from turtleking.rules.ranking import Points
from turtleking.store import GameRow, Played

_LONGEST_PAUSE = 6 * 3600  # Between the starts of two games in one evening.


class Leader(NamedTuple):
    id: str
    name: str
    look: str


class Lead(NamedTuple):
    """Who is first, with their `crowns`, and the crowns of the best of the rest."""

    leaders: tuple[Leader, ...]
    crowns: int
    next_crowns: int


class Moment(NamedTuple):
    """When and where a game was played, and the date on which its `evening` began.

    A result has no `table`, and its time is not known.
    """

    day: date
    evening: date
    table: str = ""
    began: float = 0
    tournament: str | None = None

    @staticmethod
    def of(row: Played, before: "Moment | None") -> "Moment":
        """An evening is the games of one date, but a table may play on past midnight."""
        if not isinstance(row, GameRow):
            return Moment(row.date, row.date)
        evening = row.date
        if before and before.table and row.began - before.began < _LONGEST_PAUSE:
            is_next = before.day == row.date or before.table == row.table
            if is_next and (row.date - before.evening).days <= 1:
                evening = before.evening
        return Moment(row.date, evening, row.table, row.began, tournament_of(row))


@dataclass(slots=True)
class Series:
    """`points` go by people's ids."""

    first: date
    last: date
    games: int = 0
    points: dict[str, Points] = field(default_factory=dict)

    def add(self, day: date, points: Mapping[str, Points]) -> None:
        self.last, self.games = day, self.games + 1
        ranking.add_to(self.points, points.items())

    def to_data(self) -> list[Any]:
        return [self.first, self.last, self.games, self.points]

    @staticmethod
    def from_data(data: list[Any]) -> "Series":
        first, last = map(date.fromisoformat, data[:2])
        return Series(first, last, data[2], {key: Points(*each) for key, each in data[3].items()})


def game_points(game: Summary) -> list[Points]:
    """For each of its players."""
    places = [player.score.place for player in game.players]
    return [ranking.points_for(x.score.place, places, x is game.king) for x in game.players]


def points_in(game: Summary) -> dict[str, Points]:
    """By people's ids. A bot is an opponent, but gets no points."""
    pairs = zip(game.players, game_points(game), strict=True)
    return {player.person.id: points for player, points in pairs if player.person}


def lead_in(points: Mapping[str, Points], people: Mapping[str, Person]) -> Lead:
    ranks = ranking.ranks(points)
    first = (people[key] for key, rank in ranks.items() if rank == 1)
    by_name = sorted(first, key=lambda person: name_key(person.name))
    leaders = tuple(Leader(person.id, person.name, person.turtle.look) for person in by_name)
    crowns = [*(points[key].crowns for key in ranks), 0]
    return Lead(leaders, crowns[0], crowns[len(leaders)])
