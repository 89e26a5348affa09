"""Which of a club's games a list or the standings are asked about."""

from datetime import date
from typing import Any, NamedTuple
from urllib.parse import urlencode

from turtleking.access.rights import Right
from turtleking.clubs.history import groups_of
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.request import Request
from turtleking.store import Between, Club


class Period(NamedTuple):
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
    def where(self) -> dict[str, Any]:
        where: dict[str, Any] = {"date": Between(self.first, self.last)}
        if group := self.group:
            spellings = (x for name, x in self.groups.items() if name_key(name) == name_key(group))
            where["group"] = next(spellings, set())
        return where


async def period_of(request: Request, club: Club) -> Period:
    """A club's groups are for its members."""
    groups = await groups_of(request.tx, club) if Right.MEMBER in request.may else {}
    first, last = forms.day(request, "first"), forms.day(request, "last")
    return Period(first, last, request.text("group") or None, groups)
