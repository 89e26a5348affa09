"""Ratings, by openskill's Plackett-Luce model. See docs/clubs.md."""

from collections.abc import Mapping
from functools import cache
from typing import Any

START = 1000
_POINTS = 20  # For one of openskill's units.
_START_SKILL = 25.0

# By a person's id, the estimate and its uncertainty. One who has met only bots has none.
Skills = dict[str, tuple[float, float]]


def rate(skills: Skills, places: Mapping[str, int]) -> None:
    """Updates the skills of those who have just played a game."""
    if len(places) > 1:
        before = [[_model().rating(*skills.get(person, ()))] for person in places]
        after = _model().rate(before, ranks=list(places.values()))
        skills |= {key: (x.mu, x.sigma) for key, (x,) in zip(places, after, strict=True)}


def rating(skills: Skills, person_id: str) -> int:
    """The estimate itself. The usual cautious one would rank people by how often they come."""
    if person_id not in skills:
        return START
    return START + round(_POINTS * (skills[person_id][0] - _START_SKILL))


@cache
def _model() -> Any:
    # Imported here, so that a phone's engine starts without it.
    from openskill.models import PlackettLuce

    return PlackettLuce(mu=_START_SKILL)
