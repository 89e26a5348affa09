"""What the TV's templates are told of a person."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from turtleking.screens.frame.parts.short_names import shortened
from turtleking.tournaments.stored_tournament import StoredTournament


class Person(NamedTuple):
    """One who `has_won` is a king of the last heat."""

    name: Markup
    look: str
    crowns: int
    has_won: bool


def people(stored: StoredTournament, ids: Sequence[int]) -> dict[int, Person]:
    """Those who are shown together, so that their shortened names differ."""
    entrants = [stored.entrants[id] for id in ids]
    short = shortened(entrants)
    crowns = {each.person: each.points.crowns for each in stored.standings}
    kings = {x.entrant(king.id) for x in stored.latest_tables if (king := x.game.game.sheet.king)}
    return {
        x.id: Person(short[x.name], x.turtle.look, crowns[x.id], x.id in kings) for x in entrants
    }
