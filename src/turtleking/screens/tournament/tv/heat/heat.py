"""A heat: every table as it plays, and who leads.

A showdown is recorded some seconds before its table has seen the cards. So whatever would give
it away is drawn twice, and directing.js changes from one to the other by the clock.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from turtleking.screens.regions import Regions
from turtleking.screens.tournament.tv.drawing import Drawing
from turtleking.screens.tournament.tv.heat.tables import during_showdown, revealed_at, table_view
from turtleking.screens.tournament.tv.leaders import on_the_way
from turtleking.tournaments.next_round import shown_until
from turtleking.tournaments.stored_tournament import RoundTable, Stage, StoredTournament

# So long does a table that has finished keep its place among those that play.
_WINNER_SECONDS = 8


class _Drawn(NamedTuple):
    id: str
    html: str
    revealed: float


def heat(draw: Drawing, stored: StoredTournament) -> Regions:
    """In a break it stays until the last crowning has been shown."""
    until = None if stored.stage is Stage.HEAT else shown_until(stored)
    regions = Regions({}, {"heat": {"data-until": until}}, {"tables": [], "playing": []})
    if until is not None and draw.now > until:
        return regions
    reopened = [table for table in stored.unfinished if table.round < len(stored.row.rounds)]
    ending: dict[str, float] = {}
    for table in (*reopened, *stored.latest_tables):
        is_reopened = table.round < len(stored.row.rounds)
        key = table.game.id, table.game.revision, stored.club.revision, is_reopened
        drawn = draw.kept(key, partial(_table, draw, table, is_reopened))
        regions.elements[drawn.id] = drawn.html
        regions.lists["tables"].append(drawn.id)
        if table.game.row.over and drawn.revealed > draw.now:
            ending[table.game.id] = drawn.revealed
    revealed, playing = max(ending.values(), default=0), len(stored.unfinished)
    _add(regions, draw, stored, "now", playing, revealed, None)
    if ending:
        games = {id: game for id, game in stored.games.items() if id not in ending}
        before = replace(stored, games=games)
        _add(regions, draw, before, "before", playing + len(ending), 0, revealed)
    return regions


def _table(draw: Drawing, table: RoundTable, is_reopened: bool) -> _Drawn:
    game, id = table.game, f"table-{table.round}-{table.number}"
    view, revealed = table_view(game), revealed_at(game)
    before = during_showdown(game, view) if revealed else None
    rests = max(revealed, game.touched) + _WINNER_SECONDS if view.is_over else None
    name = table.number, table.round if is_reopened else None
    return _Drawn(id, draw("table", id, *name, view, before, revealed, rests), revealed)


def _add(
    regions: Regions,
    draw: Drawing,
    stored: StoredTournament,
    name: str,
    playing: int,
    since: float,
    until: float | None,
) -> None:
    """The leaders, and how many tables play."""
    over = tuple((id, game.row.version) for id, game in stored.games.items() if game.row.over)
    key = over, stored.revision, stored.club.revision
    # While the first heat plays, a second place leads only because others have not finished.
    leading = draw.kept(key, partial(on_the_way, stored, only_kings=len(stored.row.rounds) == 1))
    for parent, macro, values in (
        ("tables", "leaders", leading),
        ("playing", "playing", [playing]),
    ):
        id = f"{macro}-{name}"
        regions.elements[id] = draw(macro, id, since, until, *values)
        regions.lists[parent].append(id)
