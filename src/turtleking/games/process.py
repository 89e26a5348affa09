"""The process that runs a `Games`. A pour belongs to the one that started it."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from turtleking.games.keys import new_secret


@dataclass(slots=True)
class Process:
    started: float
    name: str = field(default_factory=new_secret)
    random: Random = field(default_factory=SystemRandom)
