"""A break: who sits where in the next heat, or who plays the final."""

from itertools import chain
from math import ceil
from unicodedata import normalize

from turtleking.rules.tournament.length import break_seconds
from turtleking.rules.tournament.seating import Seating
from turtleking.screens.regions import Regions
from turtleking.screens.tournament.tv.between.finalists import before_final
from turtleking.screens.tournament.tv.drawing import Drawing
from turtleking.screens.tournament.tv.leaders import on_the_way
from turtleking.screens.tournament.tv.people import people
from turtleking.tournaments.next_round import shown_until
from turtleking.tournaments.stored_tournament import Stage, StoredTournament

# With more tables than fit at once, a name is easier to find in an alphabetical list.
_MOST_TABLES = 9
_NAMES_ON_A_PAGE = 40
_LONGEST_TURN = 8.0
# The Danish letters come last, in their own order.
_AFTER_Z = str.maketrans("æäøöå", "{{||}")


def between_rounds(draw: Drawing, stored: StoredTournament) -> Regions:
    coming, seats = stored.next_round, dict[str, str]()
    since = shown_until(stored) if stored.stage is Stage.BREAK else None
    attributes: dict[str, object] = {"data-turn-seconds": None}
    if coming and coming.is_final:
        seats = before_final(draw, stored, coming)
    elif coming:
        is_small = len(coming.seating) <= _MOST_TABLES
        seats = (_by_table if is_small else _by_name)(draw, stored, coming.seating)
        seconds = break_seconds(len(stored.here), stored.row.mode) / len(seats)
        attributes = {"data-turn-seconds": None if is_small else min(seconds, _LONGEST_TURN)}
        seats["leaders"] = draw("leaders", "leaders", 0, None, *on_the_way(stored))
    regions = Regions.of_list("seating", seats)
    regions.attributes = {"break": {"data-from": since, "hidden": "" if since is None else None}}
    regions.attributes["seating"] = attributes
    return regions


def _by_table(draw: Drawing, stored: StoredTournament, seating: Seating) -> dict[str, str]:
    known = people(stored, list(chain(*seating)))
    return {
        f"seats-{number}": draw("seats", number, tuple(known[id] for id in table))
        for number, table in enumerate(seating, 1)
    }


def _by_name(draw: Drawing, stored: StoredTournament, seating: Seating) -> dict[str, str]:
    table_of = {id: number for number, table in enumerate(seating, 1) for id in table}
    names = {id: stored.entrants[id].name for id in table_of}
    in_order = sorted(names, key=lambda id: _alphabetical(names[id]))
    size = ceil(len(in_order) / ceil(len(in_order) / _NAMES_ON_A_PAGE))
    pages = [in_order[at : at + size] for at in range(0, len(in_order), size)]
    letters = tuple((names[page[0]][:2], names[page[-1]][:2]) for page in pages)
    rows = (tuple((x, table_of[id]) for id, x in people(stored, page).items()) for page in pages)
    return {f"names-{at}": draw("names", at, letters, page) for at, page in enumerate(rows)}


def _alphabetical(name: str) -> str:
    return normalize("NFD", name.casefold().translate(_AFTER_Z))
