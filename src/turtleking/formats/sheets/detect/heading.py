"""Reads what a typed sheet says of itself: its date, limit, group, players and winner."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Dates
from turtleking.formats.sheets.dates import Written, written
from turtleking.formats.sheets.detect.lines import Statement
from turtleking.formats.sheets.faults import BAD_DATE, BadSheet, Doubts
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.record import Heading, group_in
from turtleking.rules.errors import translatable
from turtleking.rules.house_rules import LIMITS

_BAD_LIMIT = translatable(
    "Row %(row)s: “%(text)s” is not one clear limit. It must be a whole number from 1 to 30."
)
_GUESSED_DATE = translatable("“%(text)s” was read as %(date)s.")
_TIME = re.compile(r"(?:kl\.? ?|t)?[0-9]{1,2}[:.][0-9]{2}(?:[:.][0-9]{2})?(?:.*gmt.*)?")
# Beside a date, these suggest that it may not be the day of the game.
_OTHER_DAY = re.compile("[0-9]|export|eksport|print|udskr|updat|opdat|saved|gemt")
_BETWEEN_NAMES = re.compile(r"[,;/&+\n]| (?:og|and) ")


class Calendar:
    """A file's dates are all day first or all month first. They are read in the file's order."""

    def __init__(self, texts: Iterable[str], order: Dates | None, today: date) -> None:
        days = [written(marks.plain(text)) for text in texts]
        either = [day for day in days if day.either_way]
        day_first, month_first = any(x.day > 12 for x in either), any(x.month > 12 for x in either)
        self.order = order or (Dates.MONTH_FIRST if month_first > day_first else Dates.DAY_FIRST)
        self.is_unclear = bool(either) and day_first == month_first
        self._asks, self._today = self.is_unclear and not order, today
        self._year = next((day.year for day in days if day.year), None)
        self._last: date | None = None

    def read(self, cell: Cell, doubts: Doubts) -> date:
        found = written(marks.plain(cell.text))
        try:
            day, is_guess = self._dated(found)
        except ValueError:
            raise BadSheet(BAD_DATE, cell) from None
        # Only with two slashes is it likely to be month first.
        asks = self._asks and found.either_way and day.day != day.month and cell.text.count("/") > 1
        if is_guess or asks or day > self._today or _OTHER_DAY.search(_TIME.sub("", found.rest)):
            doubts.append(BadSheet(_GUESSED_DATE, cell, date=str(day)))
        doubts.use(cell)
        self._asks, self._last = self._asks and not asks, day
        return day

    def _dated(self, found: Written) -> tuple[date, bool]:
        """A missing year is that of the date before, unless New Year seems to lie between."""
        year = self._last.year if self._last else self._year or self._today.year
        day = found.as_date(self.order is Dates.MONTH_FIRST, year)
        if found.year is None and self._last and (self._last - day).days > 180:
            return day.replace(year=year + 1), True
        if found.year is None and not self._last:
            return day.replace(year=year - (day > self._today)), True
        return day, False


def fill_heading(heading: Heading, stated: list[Statement], doubts: Doubts, strict: bool) -> None:
    """An unclear limit is a fault if `strict`. Otherwise it is left out, and listed as a doubt."""
    for topic, value, cells, rest in stated:
        cell = cells[-1]
        if topic == "limit":
            if (limit := marks.count(value)) not in LIMITS or heading.limit not in (None, limit):
                if strict:
                    raise BadSheet(_BAD_LIMIT, cell)
                doubts.leave_out(cells)
                continue
            heading.limit, heading.limit_cell = limit, cell
        elif topic == "group":
            heading.group = group_in(cell, value)
        elif topic == "winner":
            heading.winners += (cell._replace(label=value),)
        elif topic == "players":
            heading.players += tuple(names_in(cell._replace(text=value)))
        doubts.use(*(cells[:-1] if re.search("[0-9]", rest) else cells))


def names_in(cell: Cell) -> list[Cell]:
    """Each name of a list, as the cell's label."""
    names = (name.strip() for name in _BETWEEN_NAMES.split(cell.text))
    return [cell._replace(label=name) for name in names if marks.count(name) != 0]


def mentions(text: str, names: Sequence[str]) -> list[str]:
    seen = marks.plain(text)
    exact = [name for name in names if marks.plain(name) == seen]
    return exact or [
        x for x in names if re.search(rf"(?<!\w){re.escape(marks.plain(x))}(?!\w)", seen)
    ]
