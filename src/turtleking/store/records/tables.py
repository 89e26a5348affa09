"""An evening's table, and a TV that waits for one."""

from dataclasses import dataclass, field

from turtleking.people.turtles import Turtle
from turtleking.rules import HouseRules, Temper
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store.records.record import Record

_USUAL_RULES = HouseRules()


@dataclass(frozen=True, slots=True)
class Arrival:
    """Someone who is not on the sheet yet. `phone` is their own, if they have one."""

    name: str
    turtle: Turtle
    phone: str | None = None
    bot: Temper | None = None
    came: float = 0


@dataclass(frozen=True, slots=True)
class Party:
    """The door of a table where guests come and go on their own phones.

    Those `arriving` wait for the start, the next deal or the rematch. The players who are
    `leaving` do so before the next deal, or if they are out, before the rematch.
    """

    locked: bool = False
    arriving: tuple[Arrival, ...] = ()
    leaving: tuple[int, ...] = ()

    def arrival_of(self, phone: str) -> Arrival | None:
        return next((each for each in self.arriving if each.phone == phone), None)


@dataclass(frozen=True, kw_only=True)
class Table(Record):
    """It outlives its games, and is stored once it has a code, a keeper, a seat or a rematch.

    `host` is the user who opened it. `seats` gives, for a phone, its player in the current `game`.
    With no game yet it is a lobby, which has agreed on `rules` and a `mode`. Its club goes by who
    has come, unless it `has_chosen_club`.
    """

    club: str
    host: str
    game: str | None = None
    code: str | None = None
    code_drawn: float = 0
    seats: dict[str, int] = field(default_factory=dict)
    party: Party | None = None
    rules: HouseRules = _USUAL_RULES
    mode: PlayMode = field(default_factory=PlayMode)
    has_chosen_club: bool = False
    erase_at: float | None = None


@dataclass(frozen=True, kw_only=True)
class Pairing(Record):
    """A TV that shows its code, until a keeper gives it the id of a game or a lobby to `show`."""

    code: str
    erase_at: float
    show: str | None = None
