"""An evening's table, and a TV that waits for one."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from turtleking.people.turtles import Turtle
from turtleking.rules import HouseRules, Temper
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store.records.record import Record

_MOST_TURNED_AWAY = 100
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
class StandIn:
    """A phone that runs the table with no right of its own to it, `until` the evening is over.

    It has no say in the table's games that began before `games_from`.
    """

    phone: str
    games_from: float
    until: float

    def lasts(self, now: float) -> bool:
        return now < self.until


class Why(StrEnum):
    REMOVED = "removed"
    MOVED = "moved"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class TurnedAway:
    """A phone whose guest was removed, whose seat moved to another, or that asked and got a no."""

    phone: str
    name: str
    why: Why
    is_told: bool = False


@dataclass(frozen=True, slots=True)
class Party:
    """The door of a table where guests come and go on their own phones.

    Those `arriving` wait for the start, the next deal or the rematch. In a tournament they stay
    on that list, from which each round is seated. The players who are `leaving` do so before the
    next deal, or if they are out, before the rematch. Those who have `left` a tournament have
    results in it, which only their own phone gets back unasked.
    Those `asking` wait for a yes. The `stand_in` is a guest who has taken over, and the
    `moved_host` is the host in another browser.
    `stage` is the keeper's device whose screen the whole room sees.
    """

    locked: bool = False
    arriving: tuple[Arrival, ...] = ()
    leaving: tuple[int, ...] = ()
    left: tuple[Arrival, ...] = ()
    asking: tuple[Arrival, ...] = ()
    turned_away: tuple[TurnedAway, ...] = ()
    host_is_away: bool = False
    stand_in: StandIn | None = None
    moved_host: StandIn | None = None
    stage: str | None = None

    def arrival_of(self, phone: str) -> Arrival | None:
        return next((each for each in self.arriving if each.phone == phone), None)

    def asking_on(self, phone: str) -> Arrival | None:
        return next((each for each in self.asking if each.phone == phone), None)

    def run_by(self, phone: str, now: float) -> StandIn | None:
        both = filter(None, (self.moved_host, self.stand_in))
        return next((each for each in both if each.phone == phone and each.lasts(now)), None)

    def not_asking(self, phone: str) -> "Party":
        return replace(self, asking=tuple(each for each in self.asking if each.phone != phone))

    def welcoming(self, phone: str) -> "Party":
        others = tuple(each for each in self.turned_away if each.phone != phone)
        return replace(self.not_asking(phone), turned_away=others)

    def turning_away(self, phone: str, name: str, why: Why) -> "Party":
        """In a full list the removed are the last to be forgotten, since they need a yes."""
        listed = [each for each in self.turned_away if (each.phone, each.why) != (phone, why)]
        if len(listed) >= _MOST_TURNED_AWAY:
            listed.remove(min(listed, key=lambda each: each.why is Why.REMOVED))
        return replace(self, turned_away=(*listed, TurnedAway(phone, name, why)))

    def not_run_by(self, phone: str) -> "Party":
        return (
            replace(self, stand_in=None) if self.stand_in and self.stand_in.phone == phone else self
        )


@dataclass(frozen=True, kw_only=True)
class Table(Record):
    """It outlives its games, and is stored once it has a code, a keeper, a seat or a rematch.

    `host` is the user who opened it. `seats` gives, for a phone, its player in the current `game`.
    With no game yet it is a lobby, which has agreed on `rules` and a `mode`. Its club goes by who
    has come, unless it `has_chosen_club`. `heats` and `tournament_limit` are for small tables, and
    None leaves each as usual. A tournament's lobby never gets a game.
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
    heats: int | None = None
    tournament_limit: int | None = None
    erase_at: float | None = None


@dataclass(frozen=True, kw_only=True)
class Presence(Record):
    """When a keeper was last `seen` at the party whose table has this id.

    `host_seen` leaves out a guest who has taken over, and the host in another browser.
    It is apart from the table, since a write to that is sent to every phone.
    """

    seen: float = 0
    host_seen: float = 0


@dataclass(frozen=True, kw_only=True)
class Pairing(Record):
    """A TV that shows its code, until a keeper gives it the id of a game or a lobby to `show`."""

    code: str
    erase_at: float
    show: str | None = None
