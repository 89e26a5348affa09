"""A club's seasons follow one another from the day that it has named, backwards too."""

from calendar import monthrange
from datetime import date, timedelta
from typing import NamedTuple

from turtleking.formats.codec import wrong_value
from turtleking.store import Club

LENGTHS = (12, 6, 3, 1)  # In months.


class Season(NamedTuple):
    first: date
    last: date

    @property
    def is_a_year(self) -> bool:
        return self == (date(self.first.year, 1, 1), date(self.first.year, 12, 31))


def season_of(club: Club, day: date) -> Season:
    start, length = club.season_start, club.season_months
    months = (day.year - start.year) * 12 + day.month - start.month
    months -= months % length
    if _months_after(start, months) > day:
        months -= length
    following = _months_after(start, months + length)
    last = following if following == date.max else following - timedelta(days=1)
    return Season(_months_after(start, months), last)


def check_length(months: int) -> None:
    if months not in LENGTHS:
        raise wrong_value("season_months")


def _months_after(day: date, months: int) -> date:
    """The 31st of a shorter month is its last day."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    if not date.min.year <= year <= date.max.year:
        return date.min if months < 0 else date.max
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
