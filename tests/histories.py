"""All of a club's games, and their totals counted from nothing."""

from dataclasses import dataclass, field

from turtleking.clubs import history
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.totals import ALL_TIME, Totals
from turtleking.games.players import roster_of
from turtleking.store import Played, Query


@dataclass
class History(Totals):
    """`played` has the oldest first."""

    played: list = field(default_factory=list)


async def history_of(tx, club, period=ALL_TIME):
    """Whenever a test looks, the totals that the app keeps must equal this recount."""
    kept = await totals_of(tx, club, period)
    counted = History(club, await roster_of(tx, club), kept.is_rated)
    for game in await history.every_game(tx, club):
        if Query(Played, period.where).matches(game.row):
            counted.played.append(game)
            counted.add(game)
    assert _shown(kept) == _shown(counted)
    return counted


def _shown(totals):
    standings = totals.standings
    rivals = [standings.head_to_head(person) for person in totals.people]
    kings = standings.reign_count, standings.reigns[-100:]
    about = totals.games, totals.people, totals.groups, totals.skills
    series = [*totals.by_season.items(), *totals.by_group.items()], totals.evening, totals.moment
    return about, series, standings.games, standings.ranked(), rivals, kings
