"""What a sheet claims, with the cell that each claim came from. The rules have not seen it yet."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.faults import NOT_SIPS, BadSheet, because, shown
from turtleking.formats.sheets.files.grid import Cell
from turtleking.rules import StepKind, Temper
from turtleking.rules.errors import BadName, translatable
from turtleking.rules.names import clean_name

_TWO_DRINKERS = translatable(
    "Row %(row)s, column %(column)s: %(others)s and %(name)s drink in the same deal. "
    "A deal has one drinker."
)


@dataclass(slots=True)
class Heading:
    """What a sheet says of itself. `winners` are the cells that name one, as their label."""

    title: str = ""
    date: datetime.date | None = None
    group: str | None = None
    limit: int | None = None
    limit_cell: Cell | None = None
    winners: tuple[Cell, ...] = ()
    players: tuple[Cell, ...] = ()


class Entry(NamedTuple):
    """One step. `seat` counts the names from 0."""

    kind: StepKind
    seat: int
    number: int
    cell: Cell


@dataclass(slots=True)
class Record:
    """A name is its cell's label. `out` has who is said to be out, and after how many deals."""

    corner: Cell
    names: list[Cell]
    bots: dict[int, Temper] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    out: dict[int, tuple[int, Cell]] = field(default_factory=dict)
    totals: Sequence[Cell] = ()


def deal_in(cells: Sequence[Cell], so_far: Sequence[int] = ()) -> Entry | None:
    """The one drinker among a row's cells, if anyone drinks. Running totals need those `so_far`."""
    drinks = []
    for seat, cell in enumerate(cells):
        sips = marks.count(cell.text)
        if so_far and sips is not None and (sips or "0" in cell.text):
            sips -= so_far[seat]
        if sips not in (0, 1, 2):
            raise BadSheet(NOT_SIPS, cell)
        if sips:
            drinks.append(Entry(StepKind.DEAL, seat, sips, cell))
    if len(drinks) > 1:
        *others, last = (drink.cell for drink in drinks)
        names = ", ".join(shown(cell.label) for cell in others[:26])
        raise BadSheet(_TWO_DRINKERS, last, *others, others=names)
    return drinks[0] if drinks else None


def group_in(cell: Cell, text: str) -> str | None:
    try:
        return clean_name(text) if text.strip() else None
    except BadName as cause:
        raise because(cause, cell) from None
