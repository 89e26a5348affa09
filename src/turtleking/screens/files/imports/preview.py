"""A file as it has been read, set against the games that are here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs
from turtleking.formats.codec import dump
from turtleking.formats.json_text import to_json
from turtleking.formats.sheets import Answers, Found, Grid, Reading, read_sheets
from turtleking.formats.sheets.reading import NO_SHEET
from turtleking.games.summary import Summary
from turtleking.imports import duplicates, sheets
from turtleking.rules import Malformed
from turtleking.rules.errors import translatable
from turtleking.rules.house_rules import LIMITS
from turtleking.screens import forms
from turtleking.screens.files.imports import form, wording
from turtleking.screens.files.imports.window import window_of
from turtleking.screens.frame.parts.roster import ClubChoice, chosen_club
from turtleking.screens.request import Request, Response
from turtleking.store.keys import new_secret

_BAD_LIMIT = translatable("The limit must be a whole number from 1 to 30.")
_MEND_FIRST = translatable("Mend the marked cell first, or leave that game out.")
_CHOICES = ("skip", "anyway", "date")


class Sound(NamedTuple):
    """A game that has no fault."""

    reading: Reading
    typed: duplicates.Typed
    is_known: bool


@dataclass
class Preview:
    request: Request
    grids: list[Grid]
    found: Found
    answers: Answers
    outline: str
    is_remembered: bool
    sound: list[Sound]
    earlier: list[Summary]
    is_sure: bool
    may_replace: bool
    club: ClubChoice

    @cached_property
    def faulty(self) -> list[Reading]:
        return [x for x in self.found.readings if x.fault and not self.choice("skip", x)]

    @cached_property
    def wanted(self) -> list[Sound]:
        return [x for x in self.sound if not x.is_known or self.choice("anyway", x.reading)]

    def choice(self, kind: str, reading: Reading) -> str:
        return self.request.text(field_of(kind, reading))

    def check(self) -> None:
        if _has_bad_limit(self.request):
            raise Malformed(_BAD_LIMIT)
        if self.faulty or not self.sound:
            raise Malformed(_MEND_FIRST if self.found.readings else NO_SHEET)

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
            known={field_of("game", each.reading) for each in self.sound if each.is_known},
            form_id=request.text("id") or new_secret(),
            field_of=field_of,
            wording=wording,
            **context,
        )


def field_of(kind: str, reading: Reading) -> str:
    """By where the game begins, so that a choice stays with it when others come and go."""
    return f"{kind}-{reading.grid}-{reading.at.row}-{reading.at.column}"


async def preview_of(request: Request, grids: list[Grid]) -> Preview:
    tx, today = request.tx, forms.today(request)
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

    def typed_as(reading: Reading) -> duplicates.Typed:
        day = forms.day(request, field_of("date", reading)) or reading.date
        return duplicates.typed_as(reading, day, request.text("group").strip() or reading.group)

    readings = [x for x in found.readings if not (x.fault or request.text(field_of("skip", x)))]
    typed = [typed_as(each) for each in readings]
    seen = await duplicates.compare(tx, typed, await clubs.of_user(tx))
    # Games that replace others go where those were.
    names, likely = (
        list({x for each in typed for x in each.names}),
        seen.earlier[0].row.club if seen.earlier else "",
    )
    club = await chosen_club(request, names, likely)
    sound = [Sound(x, typed[at], at in seen.known) for at, x in enumerate(readings)]
    may_replace = all([Right.REMOVE in await allowed(tx, game.row) for game in seen.earlier])
    read_as = (found, answers, outline, bool(remembered))
    return Preview(request, grids, *read_as, sound, seen.earlier, seen.is_sure, may_replace, club)


def _has_bad_limit(request: Request) -> bool:
    return bool(request.text("limit").strip()) and request.maybe_number("limit") not in LIMITS
