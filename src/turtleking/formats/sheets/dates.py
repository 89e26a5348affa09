"""Dates as Danish and English speakers write them."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

_NAMES = (
    "january januar jan|february februar feb|march marts mar|april apr|may maj|june juni jun|"
    "july juli jul|august aug|september sept sep|october oktober oct okt|november nov|december dec"
)
_MONTHS = {name: at for at, names in enumerate(_NAMES.split("|"), 1) for name in names.split()}
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_ANY_YEAR = r"(?P<year>(?:19|20)?[0-9]{2})"
_SMALL = r"(?:[0-2]?[0-9]|3[01])"
_FORMS = [
    re.compile(rf"(?<![0-9]){form}(?![0-9]|:[0-9])", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-/. ](?P<month>[0-9]{{1,2}})[-/. ]{_DAY}",
        rf"{_YEAR}(?P<month>0[1-9]|1[0-2])(?P<day>[0-3][0-9])",
        rf"{_DAY}[-/.] ?(?P<either>[0-9]{{1,2}})(?:[-/.] ?| (?=[0-9]{{4}})){_ANY_YEAR}",
        rf"{_DAY}[-/. ]{{0,2}}(?:of )?{_MONTH}\b(?:[-/., ]{{0,2}}{_ANY_YEAR})?",
        rf"\b{_MONTH}\.? {_DAY}(?:,? {_YEAR})?",
        rf"(?P<day>{_SMALL})/(?P<either>{_SMALL})",
        rf"^(?P<day>{_SMALL})[-.](?P<either>{_SMALL})\.?$",
    )
]


class Written(NamedTuple):
    """Read day first. If it is `either_way`, the two may be swapped. `rest` is the other text."""

    day: int
    month: int
    year: int | None
    either_way: bool
    rest: str

    def as_date(self, month_first: bool, year: int = 0) -> date:
        """Raises `ValueError` for a day that no calendar has."""
        day, month = (self.month, self.day) if month_first and self.either_way else self[:2]
        return date(self.year or year, month, day)


@lru_cache(1024)
def written(text: str) -> Written:
    """The first date in a text. With none, its `day` is 0."""
    matches = filter(None, (form.search(text) for form in _FORMS))
    if (found := min(matches, key=re.Match.start, default=None)) is None:
        return Written(0, 0, None, False, text)
    parts, rest = found.groupdict(), f"{text[: found.start()]} {text[found.end() :]}"
    month = (parts.get("either") or parts["month"]).lower()
    year = int(parts["year"]) if parts.get("year") else None
    year = year if year is None or year > 99 else year + (2000 if year < 70 else 1900)
    day, either_way = int(parts["day"]), "either" in parts
    return Written(day, _MONTHS.get(month) or int(month), year, either_way, rest)
