"""Danish and English."""

import gettext
import re
from datetime import date
from functools import cache
from pathlib import Path

from turtleking.formats.separators import Separators, separators_of
from turtleking.rules import BreaksLaterSteps, Refusal
from turtleking.rules.corrections import STEP_TEXTS
from turtleking.rules.dealing.cards import RANK_NAMES
from turtleking.rules.errors import translatable
from turtleking.rules.rounding import percentage, rounded

LANGUAGES = {"en": "English", "da": "Dansk"}

_NOT_KNOWN = "–"
_DATE = translatable("%(day)s %(month)s %(year)s")
_DAYS = translatable("%(first)s–%(last)s")
_MONTHS = translatable(
    "January February March April May June July August September October November December"
)
_WISH = re.compile(
    r"\s*([a-z]+)(?:-[a-z]{4})?(?:-([a-z]{2})\b)?[^;]*(?:;\s*q=([01](?:\.[0-9]*)?))?"
)


def choose_language(remembered: str | None, accepted: str) -> str:
    """The phone's own choice, or else the best in an Accept-Language list."""
    if remembered in LANGUAGES:
        return remembered
    return next((language for language, _ in _wishes(accepted) if language in LANGUAGES), "en")


def choose_separators(accepted: str, language: str) -> Separators:
    """By the first in an Accept-Language list that tells of a region. Bare English tells none."""
    telling = (wish for wish in _wishes(accepted) if wish != ("en", ""))
    return separators_of(*next(telling, (language, "")))


def _wishes(accepted: str) -> list[tuple[str, str]]:
    """Each language with its region, the most wanted first."""
    found = filter(None, map(_WISH.match, accepted.lower().split(",")))
    wishes = sorted(found, key=lambda wish: -float(wish[3] or 1))
    return [(wish[1], wish[2] or "") for wish in wishes if float(wish[3] or 1)]


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("messages", Path(__file__).parent / "locale", [language])


def decimals(number: float | None, places: int, language: str) -> str:
    if number is None:
        return _NOT_KNOWN
    return str(rounded(number, places)).replace(".", "," if language == "da" else ".")


def percent(share: float | None, language: str) -> str:
    if share is None:
        return _NOT_KNOWN
    return str(percentage(share)) + ("\N{NO-BREAK SPACE}%" if language == "da" else "%")


def written_out(day: date | str, language: str) -> str:
    """Such as 24 December 2026."""
    day, translate = date.fromisoformat(str(day)), catalogue(language).gettext
    month = translate(_MONTHS).split()[day.month - 1]
    return translate(_DATE) % {"day": day.day, "month": month, "year": day.year}


def span(first: date, last: date, language: str, short: bool = False) -> str:
    """From one date to another. If `short`, whole months go without days: July 2026, or 2026."""
    translate = catalogue(language).gettext
    start, end = (translate(_MONTHS).split()[day.month - 1] for day in (first, last))
    is_one_year = first.year == last.year
    if short and first.day == 1:
        if not is_one_year:
            return f"{start} {first.year} – {end} {last.year}"
        months = (
            "" if last.month - first.month == 11 else start if start == end else f"{start}–{end}"
        )
        return f"{months} {last.year}".strip()
    whole = written_out(last, language)
    if is_one_year and start == end:
        days = translate(_DAYS) % {"first": first.day, "last": whole}
        return whole if first == last else days
    beginning = written_out(first, language)
    return f"{beginning.removesuffix(f' {first.year}') if is_one_year else beginning} – {whole}"


def rank_names(language: str) -> dict[int, str]:
    """What stands in a card's corner."""
    letters = catalogue(language).gettext(translatable("J Q K A")).split()
    return {**RANK_NAMES, **dict(enumerate(letters, 11))}


def explain(refusal: Refusal, language: str) -> str:
    translate = catalogue(language).gettext
    values = dict(refusal.values)
    if isinstance(refusal, BreaksLaterSteps):
        values["steps"] = ", ".join(
            translate(STEP_TEXTS[each.step.kind]) % {"deal": each.step.deal, "name": each.name}
            for each in refusal.obstacles
        )
    hints = (explain(hint, language) for hint in refusal.hints)
    return " ".join([translate(refusal.text) % values, *hints])
