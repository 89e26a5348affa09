"""The standings, added up from the summaries of finished games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import permutations
from typing import NamedTuple

from turtleking.games.summary import Seated, Summary
from turtleking.people.person import Person
from turtleking.rules import Outcome, ranking
from turtleking.rules.names import name_key
from turtleking.rules.ranking import Points


@dataclass(slots=True)
class Tally:
    """One person's games. A streak is of crowns; a game with no king neither adds nor ends it.

    `parts` are those of `Points`. `placed` counts the games that gave places.
    An average of nothing is None.
    """

    person: Person
    games: int = 0
    crowns: int = 0
    parts: int = 0
    placed: int = 0
    places: int = 0
    deals: int = 0
    shouts: int = 0
    showdowns: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def points(self) -> Points:
        return Points(self.games, self.crowns, self.parts)

    @property
    def beaten(self) -> float | None:
        return self.points.beaten if self.games else None

    @property
    def average_place(self) -> float | None:
        return self.places / self.placed if self.placed else None

    @property
    def sips_per_deal(self) -> float | None:
        sips = self.shouts * Outcome.TURTLE.sips + self.showdowns * Outcome.SHOWDOWN.sips
        return sips / self.deals if self.deals else None

    @property
    def shouts_per_deal(self) -> float | None:
        return self.shouts / self.deals if self.deals else None

    def add(self, game: Summary, player: Seated, points: Points) -> None:
        score = player.score
        self.games += 1
        self.parts += points.parts
        if game.has_places:
            self.placed += 1
            self.places += score.place
        self.deals += score.deals
        self.shouts += score.shouts
        self.showdowns += score.showdowns
        if game.king is player:
            self.crowns += 1
            self.streak += 1
            self.best_streak = max(self.streak, self.best_streak)
        elif game.king:
            self.streak = 0


class Ranked(NamedTuple):
    rank: int
    tally: Tally


class Rivalry(NamedTuple):
    """How often someone placed above and below this rival."""

    person: Person
    games: int
    above: int
    below: int


class Reign(NamedTuple):
    """One person's crowns in a row. The `game` and the `date` are of the last of them."""

    king: Person
    game: str
    date: date
    crowns: int


@dataclass(slots=True)
class Standings:
    """`games` counts those that gave places. `reigns` has the oldest first, and may lack the
    `earlier_reigns`. For two people's ids, `above` and `level` count how the first has placed.
    """

    games: int = 0
    reigns: list[Reign] = field(default_factory=list)
    earlier_reigns: int = 0
    tallies: dict[str, Tally] = field(default_factory=dict)
    above: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    level: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def ranked(self, people: Iterable[Person] | None = None) -> list[Ranked]:
        """Those `people`, or else all who have played. Those who are level go by name."""
        tallies = self.tallies.values() if people is None else map(self.tally, people)
        by_name = sorted(tallies, key=lambda tally: (not tally.games, name_key(tally.name)))
        ranks = ranking.ranks(dict(enumerate(tally.points for tally in by_name)))
        return [Ranked(rank, by_name[index]) for index, rank in ranks.items()]

    @property
    def points(self) -> dict[str, Points]:
        return {key: tally.points for key, tally in self.tallies.items()}

    @property
    def reign_count(self) -> int:
        return self.earlier_reigns + len(self.reigns)

    def tally(self, person: Person) -> Tally:
        return self.tallies.get(person.id) or Tally(person)

    def head_to_head(self, person: Person) -> list[Rivalry]:
        def times(counts: dict[str, Counter[str]], one: str, other: str) -> int:
            return counts[one][other] if one in counts else 0

        rivals = []
        for other, tally in self.tallies.items():
            above, below = times(self.above, person.id, other), times(self.above, other, person.id)
            if games := above + below + times(self.level, person.id, other):
                rivals.append(Rivalry(tally.person, games, above, below))
        return sorted(rivals, key=lambda rival: (-rival.games, rival.person.name))

    def add(self, game: Summary, points: Mapping[str, Points]) -> None:
        """Games come in the order in which they were played. Bots are left out."""
        self.games += bool(game.deals or game.king)
        for (one, place), (other, theirs) in permutations(places_in(game).items(), 2):
            if place <= theirs:
                (self.above if place < theirs else self.level)[one][other] += 1
        for player in game.players:
            if person := player.person:
                tally = self.tallies[person.id] = self.tally(person)
                tally.add(game, player, points[person.id])
                if game.king is player:
                    goes_on = tally.streak > 1 and self.reigns[-1].king.id == person.id
                    earlier = self.reigns.pop().crowns if goes_on else 0
                    self.reigns.append(Reign(person, game.id, game.row.date, earlier + 1))


def places_in(game: Summary) -> dict[str, int]:
    """By people's ids. A false start is a game, but nobody placed in it."""
    seated = game.players if game.deals or game.king else ()
    return {player.person.id: player.score.place for player in seated if player.person}
