"""The dates of a typed file, where the year and the order of day and month may be unsaid."""

import re
from collections.abc import Iterable
from datetime import date

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Dates
from turtleking.formats.sheets.dates import Written, written
from turtleking.formats.sheets.entries import Entry
from turtleking.formats.sheets.faults import BAD_DATE, BadSheet
from turtleking.formats.sheets.files.grid import Cell
from turtleking.rules.errors import translatable

_GUESSED_DATE = translatable("“%(text)s” was read as %(date)s.")
_TIME = re.compile(r"(?:kl\.? ?|t)?[0-9]{1,2}[:.][0-9]{2}(?:[:.][0-9]{2})?(?:.*gmt.*)?")
# Beside a date, these suggest that it may not be the day of the game.
_OTHER_DAY = re.compile("[0-9]|export|eksport|print|udskr|updat|opdat|saved|gemt")


class Calendar:
    """A file's dates are all day first or all month first. They are read in the file's order."""

    def __init__(self, texts: Iterable[str], order: Dates | None, today: date) -> None:
        days = [written(marks.plain(text)) for text in texts]
        either = [day for day in days if day.either_way]
        day_first, month_first = any(x.day > 12 for x in either), any(x.month > 12 for x in either)
        likeliest = Dates.MONTH_FIRST if month_first and not day_first else Dates.DAY_FIRST
        self.order = order or likeliest
        self.is_unclear = bool(either) and day_first == month_first
        self.in_doubt: Cell | None = None
        self.next_year: int | None = None  # It stands alone in a row, above the next date.
        self._is_answered, self._today = bool(order), today
        self._year = next((day.year for day in days if day.year), None)
        self._last: date | None = None

    def read(self, entry: Entry, doubts: list[BadSheet]) -> date:
        found = written(marks.plain(entry.value))
        try:
            day, is_guess = self._dated(found)
        except ValueError:
            raise BadSheet(BAD_DATE, entry.cell) from None
        # Only with two slashes is it likely to be month first.
        is_either = found.either_way and day.day != day.month and entry.value.count("/") > 1
        if is_either and self.is_unclear and not self.in_doubt:
            self.in_doubt, is_guess = entry.cell, is_guess or not self._is_answered
        if is_guess or day > self._today or _OTHER_DAY.search(_TIME.sub("", found.rest)):
            doubts.append(BadSheet(_GUESSED_DATE, entry.cell, date=str(day)))
        self._last, self.next_year = day, None
        return day

    def _dated(self, found: Written) -> tuple[date, bool]:
        """A missing year is that of the date before, unless New Year seems to lie between."""
        year = self._last.year if self._last else self._year or self._today.year
        day = found.as_date(self.order is Dates.MONTH_FIRST, self.next_year or year)
        if found.year or self.next_year:
            return day, False
        if not self._last:
            return (day.replace(year=year - 1) if day > self._today else day), True
        return (day.replace(year=year + 1), True) if (self._last - day).days > 180 else (day, False)
