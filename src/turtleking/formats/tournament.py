"""The parts of a tournament that are stored. Add fields with defaults, never rename."""

import datetime
from dataclasses import dataclass

from turtleking.people.turtles import Turtle
from turtleking.rules import HouseRules, Temper
from turtleking.rules.tournament.final import Cut


@dataclass(frozen=True, slots=True)
class Entrant:
    """`name` is the one that they gave at the door."""

    id: int
    name: str
    turtle: Turtle
    bot: Temper | None = None


@dataclass(frozen=True, slots=True)
class Seats:
    """A table in a round. The `entrants` are its `game`'s players, in the order of their ids."""

    game: str
    entrants: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Round:
    """A heat, or the final. Once it has begun it keeps its seats."""

    tables: tuple[Seats, ...]
    is_final: bool = False
    cut: Cut = ()


@dataclass(frozen=True, slots=True)
class InTournament:
    """Where a game is played. Rounds and tables are counted from 1."""

    id: str
    round: int
    table: int
    is_final: bool = False


@dataclass(frozen=True, kw_only=True)
class SavedTournament:
    """As a backup has it. Those `present` are the entrants who had not left the room."""

    id: str
    club: str
    name: str
    date: datetime.date
    heats: int
    rules: HouseRules
    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...]
    present: tuple[int, ...] = ()


def game_ids(rounds: tuple[Round, ...]) -> set[str]:
    return {seats.game for each in rounds for seats in each.tables}
