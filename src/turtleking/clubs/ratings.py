"""Ratings, by openskill's Bradley-Terry model with full pairing. See docs/clubs.md.

It takes a game as a duel with each opponent, so a better place can only gain more. The model
adds the duels up. Here they are averaged, or one lucky game of 26 would be worth 25 games of two.
"""

from collections.abc import Mapping
from functools import cache
from math import sqrt
from typing import Any

START = 1000
_POINTS = 20  # For one of openskill's units.
_START_SKILL = 25.0

# By a person's id, the estimate and its uncertainty. One who has met only bots has none.
Skills = dict[str, tuple[float, float]]


def rate(skills: Skills, places: Mapping[str, int]) -> None:
    """Updates the skills of those who have just played a game."""
    if (opponents := len(places) - 1) > 0:
        before = [[_model().rating(*skills.get(person, ()))] for person in places]
        after = _model().rate(before, ranks=list(places.values()))
        for person, (old,), (new,) in zip(places, before, after, strict=True):
            skills[person] = old.mu + (new.mu - old.mu) / opponents, new.sigma


def rating(skills: Skills, person_id: str) -> int:
    """The estimate itself. The usual cautious one would rank people by how often they come."""
    if person_id not in skills:
        return START
    return START + round(_POINTS * (skills[person_id][0] - _START_SKILL))


def _duel_weight(spread: float, players: int, _mu: float, variance: float, *_: object) -> float:
    """How much one duel lessens the uncertainty: openskill's usual gamma, over the opponents."""
    return sqrt(variance) / spread / (players - 1)


@cache
def _model() -> Any:
    # Imported here, so that a phone's engine starts without it.
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull(mu=_START_SKILL, gamma=_duel_weight)
