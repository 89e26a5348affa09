"""The kinds of bot that can fill a seat. How each plays is in `bots`."""

from enum import StrEnum

from turtleking.rules.errors import Malformed, translatable


class Temper(StrEnum):
    TIMID = "timid"
    BOLD = "bold"
    WISE = "wise"


def temper(text: str) -> Temper:
    if text not in tuple(Temper):
        raise Malformed(translatable("A bot is timid, bold or wise."))
    return Temper(text)
