"""A file as it has been read, set against the games that are here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs
from turtleking.formats.codec import dump
from turtleking.formats.json_text import to_json
from turtleking.formats.sheets import Answers, Found, Grid, Reading, read_sheets
from turtleking.formats.sheets.answers import NUMBERS_IN
from turtleking.formats.sheets.reading import NO_SHEET
from turtleking.games.results import check_date
from turtleking.imports import sheets
from turtleking.imports.duplicates import Plan, plan_for, typed_as
from turtleking.rules import Malformed
from turtleking.rules.errors import translatable
from turtleking.rules.house_rules import LIMITS
from turtleking.screens import forms
from turtleking.screens.files.imports import form
from turtleking.screens.files.imports.window import window_of
from turtleking.screens.frame.parts.roster import ClubChoice, chosen_club
from turtleking.screens.request import Request, Response
from turtleking.store.keys import new_secret

_BAD_LIMIT = translatable("The limit must be a whole number from 1 to 30.")
_MEND_FIRST = translatable("Mend the marked cell first, or leave that game out.")
_CHOICES = ("skip", "anyway", "date")


@dataclass
class Preview:
    """`readings` are those of the plan's games: without a fault, and not left out."""

    request: Request
    grids: list[Grid]
    found: Found
    answers: Answers
    outline: str
    is_remembered: bool
    readings: list[Reading]
    plan: Plan
    may_replace: bool
    club: ClubChoice

    @cached_property
    def faulty(self) -> list[Reading]:
        return [x for x in self.found.readings if x.fault and not self.choice("skip", x)]

    @cached_property
    def anyway(self) -> set[int]:
        return {at for at in self.plan.known if self.choice("anyway", self.readings[at])}

    @property
    def wanted(self) -> int:
        return len(self.readings) - len(self.plan.known - self.anyway)

    def choice(self, kind: str, reading: Reading) -> str:
        return self.request.text(field_of(kind, reading))

    def check(self) -> None:
        if _has_bad_limit(self.request):
            raise Malformed(_BAD_LIMIT)
        if self.faulty or not self.readings:
            raise Malformed(_MEND_FIRST if self.found.readings else NO_SHEET)
        for reading in self.readings:  # A date in the sheet itself is listed as a doubt.
            if day := forms.day(self.request, field_of("date", reading)):
                check_date(day, forms.today(self.request))

    def page(self, **context: Any) -> Response:
        request = self.request
        window = window_of(request, self.grids, self.found, self.faulty)
        on_screen = {field_of(kind, each) for each in window.readings for kind in _CHOICES}
        chosen = (x for x in request.fields if x.partition("-")[0] in _CHOICES and request.text(x))
        others = self.grids[: window.tab] + self.grids[window.tab + 1 :]
        return request.page(
            "files/imports/preview.html",
            Malformed(_BAD_LIMIT) if _has_bad_limit(request) else None,
            path="/files",
            preview=self,
            window=window,
            is_whole=bool(request.text("grids")) or not request.text("grid"),
            carried=None if context else [to_json(dump(x)) for x in (window.grid, others)],
            off_screen=[name for name in chosen if name not in on_screen],
            known={field_of("game", self.readings[at]) for at in self.plan.known},
            form_id=request.text("id") or new_secret(),
            field_of=field_of,
            numbers_in=NUMBERS_IN,
            **context,
        )


def field_of(kind: str, reading: Reading) -> str:
    """By where the game begins, so that a choice stays with it when others come and go."""
    return f"{kind}-{reading.grid}-{reading.at.row}-{reading.at.column}"


async def preview_of(request: Request, grids: list[Grid]) -> Preview:
    tx, today, group = request.tx, forms.today(request), request.text("group").strip()
    limit = request.maybe_number("limit")
    asked = {"limit": limit} if limit in LIMITS else {}

    async def read(answers: Answers) -> Found:
        return await request.db.in_thread(lambda: read_sheets(grids, answers, today, **asked))

    found, remembered = await read(answers := form.answers(request)), None
    outline = request.text("outline")[:40] or found.outline
    if not request.text("grid"):
        if not any(found.shapes) and not found.readings:
            raise Malformed(NO_SHEET)
        if remembered := await sheets.answers_for(tx, outline):
            found = await read(answers := remembered)

    readings = [x for x in found.readings if not (x.fault or request.text(field_of("skip", x)))]
    games = [typed_as(x, forms.day(request, field_of("date", x)), group) for x in readings]
    plan = await plan_for(tx, games, await clubs.of_user(tx))
    names = list({name for game in games for name in game.names})
    # Games that replace others go where those were.
    club = await chosen_club(request, names, plan.earlier[0].row.club if plan.earlier else "")
    may_replace = all([Right.REMOVE in await allowed(tx, game.row) for game in plan.earlier])
    read_as = (found, answers, outline, bool(remembered))
    return Preview(request, grids, *read_as, readings, plan, may_replace, club)


def _has_bad_limit(request: Request) -> bool:
    return bool(request.text("limit").strip()) and request.maybe_number("limit") not in LIMITS
