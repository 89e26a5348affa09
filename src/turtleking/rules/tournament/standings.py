"""The standings of the heats, and everyone's place in the end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from turtleking.rules import ranking
from turtleking.rules.ranking import Points
from turtleking.rules.sheet import Sheet


class Standing(NamedTuple):
    person: int
    rank: int
    points: Points
    sips: int

    @property
    def order(self) -> tuple[int, bool, int]:
        """Of those who share a rank, fewest sips come first, but not for having played no heat."""
        return self.rank, not self.points.games, self.sips


class Played(NamedTuple):
    """A game that is over. `people` are its first players, in the order of their ids."""

    people: Sequence[int]
    sheet: Sheet

    @property
    def places(self) -> dict[int, int]:
        places = {player.id: player.place for player in self.sheet.players}
        return {person: places[id] for id, person in enumerate(self.people, 1) if id in places}


def standings(people: Iterable[int], heats: Iterable[Played]) -> list[Standing]:
    """The best first."""
    points, sips = dict.fromkeys(people, Points()), Counter[int]()
    for seated, sheet in heats:
        places = [player.place for player in sheet.players]
        for player in (each for each in sheet.players if each.id <= len(seated)):
            person, is_king = seated[player.id - 1], player == sheet.king
            points[person] = points[person].plus(ranking.points_for(player.place, places, is_king))
            sips[person] += player.total
    ranked = (Standing(x, rank, points[x], sips[x]) for x, rank in ranking.ranks(points).items())
    return sorted(ranked, key=lambda each: each.order)


def places(heats: Sequence[Standing], final: Played | None) -> dict[int, int]:
    """The first place first. The final gives its own, and the standings give the rest."""
    found = dict(sorted(final.places.items(), key=lambda pair: pair[1])) if final else {}
    first_with: dict[int, int] = {}
    rest = [standing for standing in heats if standing.person not in found]
    for place, standing in enumerate(rest, len(found) + 1):
        found[standing.person] = first_with.setdefault(standing.rank, place)
    return found
