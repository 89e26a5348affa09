"""What the preview's pictures are drawn from."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from turtleking.formats.sheets import Cell, Reading
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.marks import plain
from turtleking.imports.facts import Played, Typed
from turtleking.people.roster import Roster
from turtleking.rules import Status
from turtleking.rules.names import name_key
from turtleking.screens.frame.parts.short_names import shortened
from turtleking.screens.language import written_out
from turtleking.store import ClubPerson

_MOST_DISTINCT = (
    100  # A file may name thousands, and a turtle unlike all others takes time to find.
)


class Reign(NamedTuple):
    name: str
    crowns: int


class Player(NamedTuple):
    name: str
    total: int | None
    place: int | None
    has_left: bool = False


class Outcome(NamedTuple):
    """How a sheet or a result ended."""

    players: list[Player]
    king: str | None
    is_over: bool


class Looks:
    """Each name's turtle, the same all over the page."""

    def __init__(self, roster: Roster[ClubPerson], names: list[str]) -> None:
        names, self._roster = names[:_MOST_DISTINCT], roster
        self._turtles = dict(zip(map(name_key, names), roster.turtles_for(names), strict=True))

    def __call__(self, name: str) -> str:
        return (self._turtles.get(name_key(name)) or self._roster.turtles_for([name])[0]).look


def reigns(games: Sequence[Typed]) -> list[Reign]:
    """The line of kings, the oldest first."""
    in_order = sorted(games, key=lambda game: game.date or date.max)
    kings = (king for game in in_order if (king := game.king))
    return [Reign(king, len(list(crowns))) for king, crowns in groupby(kings)]


def kings(games: Sequence[Played]) -> list[str]:
    return [king for played in games if (king := Typed(played, None, None).king)]


def day_and_month(cell: Cell) -> tuple[int, int]:
    """As they are if the day comes first."""
    return written(plain(cell.text))[:2]


def short(names: Iterable[str]) -> dict[str, Markup]:
    return shortened(Reign(name, 0) for name in dict.fromkeys(names))


def month_name(month: int, language: str) -> str:
    return written_out(date(2000, month, 1), language).split()[1]


def outcome(reading: Reading) -> Outcome:
    if result := reading.result:
        totals, places = (x or [None] * len(result.players) for x in (result.totals, result.order))
        players = list(map(Player, result.players, totals, places))
        return Outcome(sorted(players, key=lambda each: each.place or 0), result.king, True)
    assert reading.game
    sheet = reading.game.sheet
    players = [Player(x.name, x.total, None, x.status is Status.LEFT) for x in sheet.players]
    return Outcome(players, reading.king, sheet.over)
