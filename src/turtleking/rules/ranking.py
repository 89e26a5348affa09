"""The one order of all standings: most crowns, and then the greatest share of opponents beaten."""

from collections.abc import Iterable, Mapping, Sequence
from math import lcm
from typing import NamedTuple, TypeVar

K = TypeVar("K")

# Shares are counted in so many parts that every table's are whole, and equal ones are equal.
_PARTS = 2 * lcm(*range(1, 26))


class Points(NamedTuple):
    """What some games give one person. `parts` is the sum of their shares of opponents beaten."""

    games: int = 0
    crowns: int = 0
    parts: int = 0

    @property
    def beaten(self) -> float:
        """The share of opponents beaten, averaged over the games."""
        return self.parts / (self.games * _PARTS) if self.games else 0.0

    def plus(self, other: "Points", times: int = 1) -> "Points":
        games, crowns, parts = other
        return Points(self[0] + times * games, self[1] + times * crowns, self[2] + times * parts)


def points_for(place: int, places: Sequence[int], is_king: bool) -> Points:
    """For one game, whose `places` include the person's own. An opponent on it counts as half."""
    halves = sum(2 * (other > place) + (other == place) for other in places) - 1
    return Points(1, int(is_king), halves * _PARTS // (2 * max(1, len(places) - 1)))


def ranks(points: Mapping[K, Points]) -> dict[K, int]:
    """The best first. Those who are level share a rank (1, 1, 3), and keep their order."""
    keys = {key: (-each.crowns, -each.beaten) for key, each in points.items()}
    first_with: dict[tuple[int, float], int] = {}
    in_order = enumerate(sorted(keys, key=keys.__getitem__), 1)
    return {key: first_with.setdefault(keys[key], number) for number, key in in_order}


def add_to(points: dict[K, Points], more: Iterable[tuple[K, Points]]) -> None:
    for key, each in more:
        points[key] = points[key].plus(each) if key in points else each
