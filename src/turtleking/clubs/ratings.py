"""Ratings, by openskill's Plackett-Luce model. They are never stored. See docs/clubs.md."""

from collections.abc import Mapping
from functools import lru_cache

from turtleking.clubs.standings import Standings

START = 1000
_POINTS = 20  # For one of openskill's units.

_Table = tuple[tuple[str, int], ...]


def ratings(standings: Standings) -> Mapping[str, int]:
    """By a person's id. One who has met only bots has none."""
    tables = (tuple(places.items()) for places in standings.games)
    return _rated(tuple(table for table in tables if len(table) > 1))


@lru_cache(8)
def _rated(tables: tuple[_Table, ...]) -> dict[str, int]:
    """Remembered, since it takes as long as all the rest of a club's page."""
    # Imported here, so that a phone's engine starts without it.
    from openskill.models import PlackettLuce, PlackettLuceRating

    model, rated = PlackettLuce(), dict[str, PlackettLuceRating]()
    for table in tables:
        before = [[rated.get(key) or model.rating()] for key, _ in table]
        after = model.rate(before, ranks=[place for _, place in table])
        rated |= {key: team[0] for (key, _), team in zip(table, after, strict=True)}
    # The estimate itself. The usual cautious one would rank people by how often they come.
    return {key: START + round(_POINTS * (each.mu - model.mu)) for key, each in rated.items()}
