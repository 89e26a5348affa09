"""Dates as Danish and English speakers write them. A date without a year is not one."""

import re
from collections.abc import Iterator
from datetime import date

_NAMES = (
    "january januar jan|february februar feb|march marts mar|april apr|may maj|june juni jun|"
    "july juli jul|august aug|september sept sep|october oktober oct okt|november nov|december dec"
)
_MONTHS = {name: at for at, names in enumerate(_NAMES.split("|"), 1) for name in names.split()}
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_ANY_YEAR = r"(?P<year>(?:19|20)?[0-9]{2})"
_YEAR_FIRST = (
    rf"{_YEAR}[-/. ](?P<month>[0-9]{{1,2}})[-/. ]{_DAY}",
    rf"{_YEAR}(?P<month>0[1-9]|1[0-2])(?P<day>[0-3][0-9])",
)
_DAY_FIRST = (
    rf"{_DAY}[-/.] ?(?P<month>[0-9]{{1,2}})(?:[-/.] ?| (?=[0-9]{{4}})){_ANY_YEAR}",
    rf"{_DAY}[-/. ]{{0,2}}(?:of )?{_MONTH}[-/., ]{{0,2}}{_ANY_YEAR}",
    rf"{_MONTH}\.? {_DAY},? {_YEAR}",
)
_FORMS = [
    re.compile(rf"(?<![0-9]){form}(?![0-9]|:[0-9])", re.IGNORECASE)
    for form in (*_YEAR_FIRST, *_DAY_FIRST)
]
_DIGITS = re.compile("[0-9]{2}")


def has_date(text: str) -> bool:
    return any(_matches(text))


def dates_in(text: str) -> Iterator[date]:
    """Day first, unless that cannot be. Raises `ValueError` for a day that no calendar has."""
    for found in _matches(text):
        year, day = int(found["year"]), int(found["day"])
        month = _MONTHS.get(found["month"].lower()) or int(found["month"])
        if month > 12 and found.start("day") == found.start():
            day, month = month, day
        yield date(year if year > 99 else year + (2000 if year < 70 else 1900), month, day)


def _matches(text: str) -> Iterator[re.Match[str]]:
    for form in _FORMS if _DIGITS.search(text) else ():
        yield from form.finditer(text)
        text = form.sub("|", text)
