"""The preview's form. It carries the file's cells, so nothing is kept until the keeper agrees.

`grid` is the tab on the screen, and `grids` are the others. A cell's effect on its own tab is shown
without those, which keeps typing quick in a large workbook.
"""

import re
from contextlib import suppress
from itertools import count, takewhile
from typing import Any

from turtleking.access.rights import Right, require
from turtleking.clubs import clubs
from turtleking.formats.codec import load, wrong_value
from turtleking.formats.sheets import Answers, Grid
from turtleking.formats.sheets.answers import Dates, Numbers, Role, Rows
from turtleking.formats.sheets.files.grid import MOST_TABS
from turtleking.games.results import check_date
from turtleking.imports.plan import Choices, Plan
from turtleking.rules import Malformed
from turtleking.rules.errors import translatable
from turtleking.rules.house_rules import LIMITS
from turtleking.screens import forms
from turtleking.screens.request import Request
from turtleking.store import Club
from turtleking.store.keys import digest

_CELL = re.compile(r"cell-([0-9]{1,5})-([0-9]{1,5})")
_CHOICES: dict[str, Any] = {"rows": Rows, "numbers": Numbers, "dates": Dates}


def grids(request: Request) -> list[Grid]:
    tab, grid = request.number("tab"), request.json(Grid, "grid")
    others = request.json(tuple[Grid, ...] | None, "grids", "null")
    if not 0 <= tab <= (MOST_TABS if others is None else len(others)):
        raise wrong_value("tab")
    typed = filter(None, map(_CELL.fullmatch, request.fields))
    grid = grid.with_cells({(int(cell[1]), int(cell[2])): request.text(cell[0]) for cell in typed})
    return [*[Grid("", ())] * tab, grid] if others is None else [*others[:tab], grid, *others[tab:]]


async def choices(request: Request) -> Choices:
    """What is half typed is passed over here, and refused by `check`."""
    limit, dates = request.maybe_number("limit") or request.maybe_number("better_limit"), {}
    for spot in filled(request, "date"):
        with suppress(Malformed):
            dates[spot] = forms.day(request, f"date-{spot}") or forms.today(request)
    picks = filled(request, "pick")
    return Choices(
        today=forms.today(request),
        answers=_answers(request) if request.text("grid") else None,
        picks={key: load(Numbers, numbers, "numbers") for key, numbers in picks.items()},
        house_rules={"limit": limit} if limit in LIMITS else {},
        group=request.text("group").strip(),
        club=await _club(request),
        dates=dates,
        left_out=filled(request, "skip"),
        anyway=filled(request, "anyway"),
    )


def decisions(request: Request, plan: Plan) -> dict[str, bool]:
    """What has been said about stored games. Only those that were shown may be deleted."""
    said = {x: request.text(x) == "yes" for x in ("replace", "delete", "move") if request.text(x)}
    if has_unseen_games(request, plan):
        return {name: is_yes for name, is_yes in said.items() if name == "move" or not is_yes}
    return said


def earlier_games(plan: Plan) -> str:
    return digest(*sorted(each.game.id for each in plan.mended))


def has_unseen_games(request: Request, plan: Plan) -> bool:
    """A mended cell, or an import on another phone, can change which games would be replaced."""
    return bool(plan.mended) and request.text("earlier") != earlier_games(plan)


def filled(request: Request, kind: str) -> dict[str, str]:
    """The fields that are named `kind`, a hyphen and a key, by their keys."""
    names = (name for name in request.fields if name.startswith(f"{kind}-") and request.text(name))
    return {name.partition("-")[2]: request.text(name) for name in names}


def limit_problem(request: Request) -> Malformed | None:
    if request.text("limit").strip() and request.maybe_number("limit") not in LIMITS:
        return Malformed(translatable("The limit must be a whole number from 1 to 30."))
    return None


def check(request: Request) -> None:
    if problem := limit_problem(request):
        raise problem
    for spot in filled(request, "date"):  # A date in the sheet itself is listed as a doubt.
        if day := forms.day(request, f"date-{spot}"):
            check_date(day, forms.today(request))


async def _club(request: Request) -> Club | None:
    if not request.text("club"):
        return None
    club = await clubs.at_address(request.tx, request.text("club"))
    await require(request.tx, Right.MEMBER, club)
    return club


def _answers(request: Request) -> Answers:
    """A choice that is left at the guess is sent empty."""
    if request.text("afresh"):
        return Answers()
    chosen = {x: load(kind, request.text(x), x) for x, kind in _CHOICES.items() if request.text(x)}
    numbers = takewhile(lambda number: f"key-{number}" in request.fields, count())
    columns = {request.text(f"key-{number}"): request.text(f"role-{number}") for number in numbers}
    roles = {key: load(Role, role, "role") for key, role in columns.items() if role}
    return Answers(**chosen, columns=roles)
