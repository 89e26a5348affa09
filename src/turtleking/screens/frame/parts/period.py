"""Which of a club's games a list or the standings are asked about."""

from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from turtleking.clubs.history import by_spelling, groups_of
from turtleking.clubs.totals import Period, Totals
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.request import Request
from turtleking.store import Club


class PeriodChoice(NamedTuple):
    """`groups` are all that the club has, with their spellings."""

    first: date | None
    last: date | None
    group: str | None
    groups: dict[str, set[str]]

    @property
    def query(self) -> str:
        chosen = {"first": self.first, "last": self.last, "group": self.group}
        return urlencode({name: value for name, value in chosen.items() if value})

    @property
    def chosen(self) -> Period:
        if not (group := self.group):
            return Period(self.first, self.last)
        spellings = (x for name, x in self.groups.items() if name_key(name) == name_key(group))
        return Period(self.first, self.last, frozenset(next(spellings, ())))


async def period_of(request: Request, club: Club, totals: Totals | None = None) -> PeriodChoice:
    """The club's `totals` spare a search for its groups."""
    groups = by_spelling(totals.groups) if totals else await groups_of(request.tx, club)
    first, last = forms.day(request, "first"), forms.day(request, "last")
    return PeriodChoice(first, last, request.text("group") or None, groups)
