"""What is wrong with a sheet, or doubtful, and where."""

from collections.abc import Iterable

from turtleking.formats.sheets.files.grid import Cell, column_name
from turtleking.rules.errors import Refusal, translatable

BAD_DATE = translatable(
    "Row %(row)s: “%(text)s” is not one clear date. Write it as 2026-12-24, or leave it out."
)
NO_DRINKER = translatable("Row %(row)s, column %(column)s: nobody drinks in deal %(deal)s.")
OUT_OF_ORDER = translatable(
    "Row %(row)s, column %(column)s should be deal number %(deal)s, but says “%(text)s”."
)
NOT_SIPS = translatable(
    "Row %(row)s, column %(column)s: %(name)s has “%(text)s”, but a deal gives 1 or 2 sips."
)
_LEFT_OUT = translatable("This was left out: %(texts)s.")
_QUOTED_AT_ONCE = 30


class BadSheet(Refusal):
    """Raised, it is a fault. Listed, it is a doubt. `hints` say more."""

    def __init__(self, text: str, at: Cell, /, *others: Cell, **values: str | int) -> None:
        where = {"name": shown(at.label), "text": shown(at.text), "column": column_name(at.column)}
        super().__init__(text, row=at.row + 1, **where | values)
        self.cells = (at, *others)
        self.place = f"{where['column']}{at.row + 1}" if at.row >= 0 else None  # Or the tab's name.


class Doubts(list[BadSheet]):
    """One tab's. It also knows the cells that were used, so that all the others can be listed."""

    def __init__(self) -> None:
        self._used: set[tuple[int, int]] = set()

    def use(self, *cells: Cell) -> None:
        self._used.update((cell.row, cell.column) for cell in cells)

    def leave_out(self, cells: Iterable[Cell]) -> None:
        left = [x for x in cells if x.text and (x.row, x.column) not in self._used]
        self.use(*left)
        for first in range(0, len(left), _QUOTED_AT_ONCE):
            some = left[first : first + _QUOTED_AT_ONCE]
            texts = ", ".join(f"“{shown(cell.text, 120)}”" for cell in some)
            self.append(BadSheet(_LEFT_OUT, *some, texts=texts))


def because(cause: Refusal, at: Cell) -> BadSheet:
    """A fault that the rules have their own words for."""
    fault = BadSheet(translatable("Row %(row)s, column %(column)s cannot be right."), at)
    fault.hints = (cause,)
    return fault


def shown(text: str, most: int = 40) -> str:
    """A cell's text as one short line, fit to stand in a message."""
    line = " ".join(text[: 2 * most].split())
    line = "".join(each if each.isprintable() or each == "\u200d" else "�" for each in line)
    return line if len(line) <= most else f"{line[: most - 1]}…"
