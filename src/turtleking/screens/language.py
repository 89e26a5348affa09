"""Danish and English."""

import gettext
import re
from functools import cache
from pathlib import Path

from turtleking.rules import BreaksLaterSteps, Refusal
from turtleking.rules.corrections import STEP_TEXTS

LANGUAGES = {"en": "English", "da": "Dansk"}

_WISH = re.compile(r"\s*([a-z]+)[^;]*(?:;\s*q=([01](?:\.[0-9]*)?))?")


def choose_language(remembered: str | None, accepted: str) -> str:
    """The phone's own choice, or else the best in an Accept-Language list."""
    if remembered in LANGUAGES:
        return remembered
    wishes = filter(None, map(_WISH.match, accepted.lower().split(",")))
    known = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish[1] in LANGUAGES]
    language, weight = max(known, key=lambda wish: wish[1], default=("en", 1))
    return language if weight else "en"


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("messages", Path(__file__).parent / "locale", [language])


def decimals(number: float, places: int, language: str) -> str:
    return f"{number:.{places}f}".replace(".", "," if language == "da" else ".")


def percent(share: float, language: str) -> str:
    return f"{share:.0%}".replace("%", "\N{NO-BREAK SPACE}%" if language == "da" else "%")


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
