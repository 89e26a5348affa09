"""What is wrong with a sheet, or doubtful, and where."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from turtleking.formats.sheets.files.grid import Cell, column_name
from turtleking.rules.errors import Refusal, translatable

BAD_DATE = translatable(
    "Row %(row)s: “%(text)s” is not one clear date. Write it as 2026-12-24, or leave it out."
)
OUT_OF_ORDER = translatable(
    "Row %(row)s, column %(column)s should be deal number %(deal)s, but says “%(text)s”."
)
NOT_LISTED = translatable("“%(name)s” is not among that game’s players, and was added to them.")
_LEFT_OUT = translatable("This was left out: %(texts)s.")
_QUOTED_AT_ONCE = 30


class BadSheet(Refusal):
    """Raised, it is a fault. Listed, it is a doubt. `hints` say more."""

    weight = 1  # How much it speaks against a reading: more if the game has further faults.

    def __init__(self, text: str, at: Cell, /, *others: Cell, **values: str | int) -> None:
        where = {"name": shown(at.label), "text": shown(at.text), "column": column_name(at.column)}
        super().__init__(text, row=at.row + 1, **where | values)
        self.cells = (at, *others)
        self.place = f"{where['column']}{at.row + 1}" if at.row >= 0 else None  # Or the tab's name.


class Guess(BadSheet):
    weight = 0  # It is a doubt, but does not speak against the reading.


def raise_first(faults: Sequence[BadSheet]) -> None:
    if faults:
        faults[0].weight = len(faults)
        raise faults[0]


def left_out(cells: Sequence[Cell]) -> Iterator[BadSheet]:
    for first in range(0, len(cells), _QUOTED_AT_ONCE):
        some = cells[first : first + _QUOTED_AT_ONCE]
        yield BadSheet(_LEFT_OUT, *some, texts=", ".join(f"“{shown(x.text, 120)}”" for x in some))


def because(cause: Refusal, at: Cell) -> BadSheet:
    """A fault that the rules have their own words for."""
    fault = BadSheet(translatable("Row %(row)s, column %(column)s cannot be right."), at)
    fault.hints = (cause,)
    return fault


@contextmanager
def refused_at(cell: Cell) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        raise because(cause, cell) from None


def shown(text: str, most: int = 40) -> str:
    """A cell's text as one short line, fit to stand in a message."""
    line = " ".join(text[: 2 * most].split())
    line = "".join(each if each.isprintable() or each == "\u200d" else "�" for each in line)
    return line if len(line) <= most else f"{line[: most - 1]}…"
