"""Which of a club's standings a page shows: a group's, a season's, all time's, or some dates'."""

from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from turtleking.clubs import scores
from turtleking.clubs.seasons import Season, season_of
from turtleking.clubs.series import Lead
from turtleking.clubs.standings import Ranked
from turtleking.clubs.totals import Period, Totals
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.frame.parts.period import period_of
from turtleking.screens.request import Request

_DAYS_IN_FRONT = 30  # For so long after its last game, a club opens on a group.


class Tab(NamedTuple):
    """With nothing given, it is all time. `first` and `last` are dates that someone has chosen."""

    group: str | None = None
    season: Season | None = None
    first: date | None = None
    last: date | None = None

    @property
    def query(self) -> str:
        chosen = self._asdict() | {"season": self.season and self.season.first}
        return urlencode({name: value for name, value in chosen.items() if value}) or "season=all"

    @property
    def list_query(self) -> str:
        """For the list of games and the spreadsheets, which know dates and not seasons."""
        return Tab(self.group, None, *self.season).query if self.season else self.query

    @property
    def whole_group(self) -> str | None:
        return None if self.first or self.last else self.group

    def period(self, totals: Totals) -> Period:
        key = self.group and name_key(self.group)
        spellings = frozenset(x for x in totals.groups if name_key(x) == key) if key else None
        return Period(*self.season or (self.first, self.last), spellings)

    def is_decided(self, totals: Totals, today: date) -> bool:
        if self.season:
            return self.season.last < today
        return bool(self.whole_group and totals.is_decided(self.whole_group))

    def order(self, totals: Totals, shown: Totals) -> tuple[list[Ranked], Lead | None]:
        """`shown` are this tab's totals. A tournament has an order of its own."""
        if tournament := totals.tournament(self.whole_group):
            return tournament.ranked(totals.roster), tournament.lead(totals.roster)
        return shown.standings.ranked(), shown.lead


class Tabs(NamedTuple):
    """The `chosen` is among those `in_front`."""

    chosen: Tab
    in_front: list[Tab]
    others: list[Tab]


async def tabs_of(request: Request, totals: Totals) -> Tabs:
    today = forms.today(request)
    groups = [Tab(name) for name in scores.group_names(totals)]
    # A season that has yet to begin comes last. It is there because of a mistyped date.
    seasons = [Tab(season=x) for x in sorted(totals.by_season, key=lambda x: (x.first <= today, x))]
    seasons.reverse()
    chosen = await asked_for(request, totals) or _usual(totals, groups, seasons, today)
    in_front = [*groups[:1], *seasons[:1], Tab()]
    if chosen not in in_front:
        alike = seasons[:1] if chosen.season else groups[:1]
        in_front = [x for x in in_front if x not in alike]
        in_front.insert(len(in_front) - 1 if chosen.season else 0, chosen)
    return Tabs(chosen, in_front, [x for x in groups + seasons if x not in in_front])


async def asked_for(request: Request, totals: Totals) -> Tab | None:
    if (asked := await period_of(request, totals.club, totals)).query:
        spelled = (x for x in asked.groups if name_key(x) == name_key(asked.group or ""))
        return Tab(next(spelled, asked.group), None, asked.first, asked.last)
    if request.text("season") in ("", "latest"):
        return None
    day = None if request.text("season") == "all" else forms.day(request, "season")
    return Tab(season=season_of(totals.club, day) if day else None)


def _usual(totals: Totals, groups: list[Tab], seasons: list[Tab], today: date) -> Tab:
    """The group of the last evening while it is fresh, or else the latest season with a game."""
    if totals.evening and groups:
        last = totals.by_group[name_key(groups[0].group or "")].last
        if last >= totals.evening.first and (today - last).days <= _DAYS_IN_FRONT:
            return groups[0]
    return seasons[0] if seasons else Tab()
