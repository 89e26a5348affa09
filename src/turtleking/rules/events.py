"""What has happened to a game. Each event says enough to be read alone in the list of changes."""

from dataclasses import dataclass

from turtleking.rules.dealing.showdown import Showdown
from turtleking.rules.house_rules import HouseRules
from turtleking.rules.steps import Outcome, StepKind
from turtleking.rules.temper import Temper


@dataclass(frozen=True, slots=True)
class Struck:
    """A step that a correction made impossible.

    `position` counts all steps from 0, after the correction. `deal` is the step's number on
    the sheet before the correction, or that of the deal which it followed.
    """

    position: int
    kind: StepKind
    deal: int
    player: int | None


@dataclass(frozen=True, slots=True)
class GameStarted:
    """The players get the ids 1, 2, 3… in this order. `bots` goes with `names`, or is empty."""

    names: tuple[str, ...]
    rules: HouseRules
    bots: tuple[Temper | None, ...] = ()


@dataclass(frozen=True, slots=True)
class DealRecorded:
    """`turned` holds the cards of a showdown that the app dealt."""

    deal: int
    player: int
    outcome: Outcome
    turned: Showdown | None = None


@dataclass(frozen=True, slots=True)
class DealCorrected:
    deal: int
    player: int
    outcome: Outcome
    old_player: int
    old_outcome: Outcome
    struck: tuple[Struck, ...] = ()


@dataclass(frozen=True, slots=True)
class DealInserted:
    """It has `turned` only if the app dealt it, and a merge put it before another deal."""

    deal: int
    player: int
    outcome: Outcome
    struck: tuple[Struck, ...] = ()
    turned: Showdown | None = None


@dataclass(frozen=True, slots=True)
class DealDeleted:
    deal: int
    player: int
    outcome: Outcome
    struck: tuple[Struck, ...] = ()


@dataclass(frozen=True, slots=True)
class RulesChanged:
    rules: HouseRules
    old_rules: HouseRules
    struck: tuple[Struck, ...] = ()


@dataclass(frozen=True, slots=True)
class PlayerAdded:
    player: int
    name: str
    start: int
    bot: Temper | None = None


@dataclass(frozen=True, slots=True)
class PlayerRenamed:
    player: int
    name: str
    old_name: str


@dataclass(frozen=True, slots=True)
class PlayerWithdrew:
    player: int


@dataclass(frozen=True, slots=True)
class PlayerReinstated:
    player: int


@dataclass(frozen=True, slots=True)
class PlayerMoved:
    player: int
    seat: int


@dataclass(frozen=True, slots=True)
class PlayerRemoved:
    player: int
    struck: tuple[Struck, ...] = ()


@dataclass(frozen=True, slots=True)
class GameEnded: ...


@dataclass(frozen=True, slots=True)
class Undone: ...


@dataclass(frozen=True, slots=True)
class Redone: ...


Correction = DealCorrected | DealInserted | DealDeleted | RulesChanged | PlayerRemoved
Seating = PlayerAdded | PlayerRenamed | PlayerWithdrew | PlayerReinstated | PlayerMoved
Change = DealRecorded | Correction | Seating | GameEnded
Event = Change | Undone | Redone
