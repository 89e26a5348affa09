"""Who leads a group, an evening or a season, and who has become its champion."""

from datetime import date
from typing import NamedTuple

from turtleking.clubs.history import by_spelling
from turtleking.clubs.seasons import Season, season_of
from turtleking.clubs.series import Lead, Series, lead_in
from turtleking.clubs.totals import Totals
from turtleking.games.stored_game import IDLE_SECONDS, local_day
from turtleking.rules.names import name_key
from turtleking.store import Played


class RunningScore(NamedTuple):
    """Of a `group`, or of a `season`, or with neither, of an evening.

    Once it `is_decided`, its leaders are its champions.
    """

    lead: Lead
    first: date
    last: date
    group: str | None = None
    season: Season | None = None
    is_decided: bool = False


def score_for(totals: Totals, row: Played, now: float) -> RunningScore | None:
    """Of the game's group if it has one, else of its evening while that lasts, else of its season.

    An evening of one game has no score to speak of.
    """
    if row.group and name_key(row.group) in totals.by_group:
        return of_group(totals, row.group)
    evening = None if totals.moment and totals.moment.tournament else totals.evening
    is_tonight = evening and evening.last >= local_day(now - IDLE_SECONDS)
    if evening and is_tonight and evening.games > 1 and evening.first <= row.date <= evening.last:
        return _score(totals, evening)
    season = season_of(totals.club, row.date)
    return of_season(totals, season, local_day(now)) if season in totals.by_season else None


def of_group(totals: Totals, name: str) -> RunningScore:
    score = _score(totals, totals.by_group[name_key(name)])
    if tournament := totals.tournament(name):
        score = score._replace(lead=tournament.lead(totals.roster))
    return score._replace(group=name, is_decided=totals.is_decided(name))


def of_season(totals: Totals, season: Season, today: date) -> RunningScore:
    score = _score(totals, totals.by_season[season])
    return score._replace(season=season, is_decided=season.last < today)


def group_names(totals: Totals) -> list[str]:
    """Of those with a game that counts, the last played first."""
    names = {name_key(name): name for name in by_spelling(totals.groups)}
    return [names[key] for key in reversed(totals.by_group)]


def champions(totals: Totals, today: date) -> list[RunningScore]:
    """Of the closed groups, the tournaments and the ended seasons, the latest first."""
    groups = [of_group(totals, x) for x in group_names(totals) if totals.is_decided(x)]
    seasons = [of_season(totals, x, today) for x in totals.by_season if x.last < today]
    seasons = [x for x in seasons if x.lead.leaders]  # One may have had only a hall of strangers.
    return sorted(seasons + groups, key=lambda x: (x.season or x).last, reverse=True)


def _score(totals: Totals, series: Series) -> RunningScore:
    return RunningScore(lead_in(series.points, totals.roster.by_id), series.first, series.last)
