"""Who is on the way to the final."""

from collections.abc import Hashable

from turtleking.rules.tournament.final import leaders
from turtleking.screens.tournament.tv.people import people
from turtleking.tournaments.stored_tournament import StoredTournament

# Those who are level stand two in a row. With more rows than this, a few turtles stand for them.
_MOST_ROWS, _MOST_TURTLES = 5, 6


def on_the_way(stored: StoredTournament, only_kings: bool = False) -> tuple[Hashable, ...]:
    """The values for leaders.html. Those who have beaten nobody are not on the way."""
    hopeful = [x for x in stored.contenders if (x.points.crowns if only_kings else x.points.parts)]
    found = leaders(hopeful)
    is_named = len(found.ahead) + len(found.level) / 2 <= _MOST_ROWS
    level = found.level if is_named else found.level[:_MOST_TURTLES]
    known = people(stored, found.ahead + level)
    ahead, shown = (tuple(known[id] for id in ids) for ids in (found.ahead, level))
    return ahead, shown, is_named, len(found.level), found.seats_left
