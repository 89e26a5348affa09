"""How each player stands, as plain values. A region is drawn again only when its values change."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from turtleking.rules import Sheet, Status
from turtleking.screens.frame.parts.short_names import shortened
from turtleking.screens.frame.turtles.moods import mood


class Column(NamedTuple):
    """The head of a player's column on the sheet."""

    id: int
    name: str
    short_name: Markup
    look: str
    mood: str
    total: int
    status: Status
    is_bot: bool


class Note(NamedTuple):
    """The word under a name. Nobody has a `place` while all, or many, are level."""

    status: Status
    is_bot: bool
    out_on_deal: int | None
    place: int | None
    at_risk: bool


class Standing(NamedTuple):
    player: Column
    note: Note
    limit: int
    just_drank: bool


def standings_of(sheet: Sheet, looks: Mapping[int, str]) -> list[Standing]:
    is_ranked = len(sheet.leaders) < min(len(sheet.still_in), 4)
    drinker, short = sheet.deals[-1].player if sheet.deals else None, shortened(sheet.players)
    standings = []
    for x in sheet.players:
        is_bot, place = bool(x.bot), x.place if is_ranked and x.status is Status.IN else None
        column = Column(
            x.id, x.name, short[x.name], looks[x.id], mood(sheet, x), x.total, x.status, is_bot
        )
        note = Note(x.status, is_bot, x.out_on_deal, place, x.at_risk)
        standings.append(Standing(column, note, sheet.rules.limit, x.id == drinker))
    return standings
