"""What a game's row holds of those who only look on: their guesses and their reactions."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from turtleking.people.turtles import Turtle

Mood = StrEnum("Mood", "CALM WORRIED HIDING OUT")


class Guess(NamedTuple):
    """It is for the first deal with this `number` that is recorded after the game's `version`."""

    version: int
    number: int
    player: int


@dataclass(frozen=True, slots=True)
class Guesser:
    """One who is on the sheet is known as that `player`, on any phone. A watcher has no `name`.

    In a tournament they are that `entrant`, and came with the points that they had `elsewhere`.
    """

    phone: str
    turtle: Turtle
    name: str = ""
    player: int | None = None
    guesses: tuple[Guess, ...] = ()
    entrant: int | None = None
    elsewhere: int = 0


@dataclass(frozen=True, slots=True)
class Reaction:
    """A guesser's turtle in a mood, for the TV."""

    at: float
    phone: str
    turtle: Turtle
    name: str
    mood: Mood
