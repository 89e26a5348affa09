"""What a keeper can ask for. Players are given by id or name, and deals by their number.

`strike=True` accepts that whatever a correction makes impossible is struck (ruling 8).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from turtleking.rules.steps import Outcome
from turtleking.rules.temper import Temper


@dataclass(frozen=True, slots=True)
class RecordDeal:
    player: int | str
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class CorrectDeal:
    deal: int
    player: int | str
    outcome: Outcome
    strike: bool = False


@dataclass(frozen=True, slots=True)
class InsertDeal:
    """The new deal gets the number `deal`."""

    deal: int
    player: int | str
    outcome: Outcome
    strike: bool = False


@dataclass(frozen=True, slots=True)
class DeleteDeal:
    deal: int
    strike: bool = False


@dataclass(frozen=True, slots=True)
class ChangeRules:
    """`rules` holds only the house rules that change."""

    rules: Mapping[str, Any]
    strike: bool = False


@dataclass(frozen=True, slots=True)
class AddPlayer:
    """Without `start`, the player enters on the highest total among those still in."""

    name: str
    start: int | None = None
    bot: Temper | None = None


@dataclass(frozen=True, slots=True)
class RenamePlayer:
    player: int | str
    name: str


@dataclass(frozen=True, slots=True)
class WithdrawPlayer:
    player: int | str


@dataclass(frozen=True, slots=True)
class ReinstatePlayer:
    player: int | str


@dataclass(frozen=True, slots=True)
class MovePlayer:
    """Seats count from 1."""

    player: int | str
    seat: int


@dataclass(frozen=True, slots=True)
class RemovePlayer:
    """As if the player had never been there."""

    player: int | str
    strike: bool = False


@dataclass(frozen=True, slots=True)
class EndGame: ...


@dataclass(frozen=True, slots=True)
class Undo: ...


@dataclass(frozen=True, slots=True)
class Redo: ...


Correction = CorrectDeal | InsertDeal | DeleteDeal | ChangeRules | RemovePlayer
Seating = AddPlayer | RenamePlayer | WithdrawPlayer | ReinstatePlayer | MovePlayer
Command = RecordDeal | Correction | Seating | EndGame | Undo | Redo
