"""The standings, added up from the summaries of finished games."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

from turtleking.games.summary import Seated, Summary
from turtleking.people.person import Person
from turtleking.rules import Outcome


@dataclass(slots=True)
class Tally:
    """One person's games. A streak is of crowns; a game with no king neither adds nor ends it.

    `placed` counts the games that gave places. An average of nothing is None.
    """

    person: Person
    games: int = 0
    crowns: int = 0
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
    def average_place(self) -> float | None:
        return self.places / self.placed if self.placed else None

    @property
    def sips_per_deal(self) -> float | None:
        sips = self.shouts * Outcome.TURTLE.sips + self.showdowns * Outcome.SHOWDOWN.sips
        return sips / self.deals if self.deals else None

    @property
    def shouts_per_deal(self) -> float | None:
        return self.shouts / self.deals if self.deals else None

    @property
    def rank(self) -> tuple[float, ...]:
        """Lower is better, and equal is level."""
        averages = (self.average_place, self.sips_per_deal)
        return (-self.crowns, *(inf if each is None else each for each in averages))

    def add(self, game: Summary, player: Seated) -> None:
        score = player.score
        self.games += 1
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


@dataclass(slots=True)
class Rivalry:
    """How often someone placed above and below this rival."""

    person: Person
    games: int = 0
    above: int = 0
    below: int = 0


@dataclass(slots=True)
class Reign:
    """One person's crowns in a row, and the last of those games."""

    king: Person
    game: Summary
    crowns: int


@dataclass(slots=True)
class Standings:
    """`reigns` has the oldest first. `games` has each one's places, by people's ids."""

    reigns: list[Reign] = field(default_factory=list)
    games: list[dict[str, int]] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)

    @property
    def ranked(self) -> list[Tally]:
        return sorted(self.tallies.values(), key=lambda tally: (tally.rank, tally.name))

    def tally(self, person: Person) -> Tally:
        return self.tallies.get(person.id) or Tally(person)

    def head_to_head(self, person: Person) -> list[Rivalry]:
        rivals: dict[str, Rivalry] = {}
        for places in (each for each in self.games if person.id in each):
            for other in places.keys() - {person.id}:
                rival = rivals.setdefault(other, Rivalry(self.tallies[other].person))
                rival.games += 1
                rival.above += places[person.id] < places[other]
                rival.below += places[person.id] > places[other]
        return sorted(rivals.values(), key=lambda rival: (-rival.games, rival.person.name))

    def add(self, game: Summary) -> None:
        people = [(player.person, player) for player in game.players if player.person]
        if game.deals or game.king:  # A false start is a game, but nobody placed in it.
            self.games.append({person.id: player.score.place for person, player in people})
        for person, player in people:
            tally = self.tallies[person.id] = self.tally(person)
            tally.add(game, player)
            if game.king is player:
                goes_on = tally.streak > 1 and self.reigns[-1].king is person
                earlier = self.reigns.pop().crowns if goes_on else 0
                self.reigns.append(Reign(person, game, earlier + 1))


def standings_of(played: Iterable[Summary]) -> Standings:
    """`played` has the oldest first. Bots, copies and unfinished games are left out."""
    standings = Standings()
    for game in played:
        if game.over and not game.row.copy:
            standings.add(game)
    return standings
