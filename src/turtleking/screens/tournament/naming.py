"""What a tournament is called until someone gives it a name."""

from datetime import date

from turtleking.rules.errors import translatable
from turtleking.screens.language import catalogue, written_out

_USUAL = translatable("Tournament on %(date)s")


def usual_name(day: date, language: str) -> str:
    return catalogue(language).gettext(_USUAL) % {"date": written_out(day, language)}
