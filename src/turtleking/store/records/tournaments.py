"""A tournament: who has entered it, its rounds, and the one that comes next."""

import datetime
from dataclasses import dataclass

from turtleking.formats.tournament import Entrant, Round
from turtleking.rules import HouseRules
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.tournament.final import Cut
from turtleking.rules.tournament.seating import Seating
from turtleking.store.records.record import Record


@dataclass(frozen=True, slots=True)
class NextRound:
    """It has seats but no games yet, and `begins` by itself unless the tournament is paused.

    It was seated when those were the `kings`, each listed once for each crown.
    """

    seating: Seating
    is_final: bool = False
    kings: tuple[int, ...] = ()
    cut: Cut = ()
    begins: float | None = None


@dataclass(frozen=True, kw_only=True)
class Tournament(Record):
    """It has the id of its lobby's table, which keeps the code, the door and who is in the room.

    Its games are in the group with its `name`. If it `is_idle`, it paused by itself.
    """

    club: str
    name: str
    date: datetime.date
    heats: int
    rules: HouseRules
    mode: PlayMode
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    next_round: NextRound | None = None
    is_paused: bool = False
    is_idle: bool = False

    @property
    def seated(self) -> set[int]:
        """The entrants who have had a seat in a round."""
        return {id for each in self.rounds for table in each.tables for id in table.entrants}
