"""A game's log and its row, and a result without deals."""

from dataclasses import dataclass, field
from typing import NamedTuple

from turtleking.formats.document import GameFields, InClub, Label
from turtleking.rules.dealing.between_deals import Countdown, LastDeal
from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.dealing.verdict import Verdict
from turtleking.rules.game_result import GameResult
from turtleking.store.records.guesses import Guesser, Reaction
from turtleking.store.records.origin import origin
from turtleking.store.records.record import Record, Replica


class LogEntry(NamedTuple):
    """One entry in a game's log. `fingerprint` tells a repeated command from a reused id."""

    version: int
    command_id: str
    fingerprint: str
    at: float
    event: str


class Score(NamedTuple):
    """How one player did, under the name that the log has."""

    name: str
    place: int
    deals: int = 0
    shouts: int = 0
    showdowns: int = 0
    bot: bool = False


@dataclass(frozen=True, slots=True)
class LastKeeper:
    """The phone that has recorded the deals `after` that version."""

    phone: str
    after: int


@dataclass(frozen=True, kw_only=True)
class Played(InClub, Label, Record):
    """A game or a result. It was brought into its club by the user `added_by`, at `added_at`.

    `origin` follows from the id, and is the same for a game and its restored twins.
    """

    added_by: str = ""
    added_at: float = 0
    touched: float = 0
    replica: Replica | None = None
    origin: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", origin(self.id))


@dataclass(frozen=True, kw_only=True)
class GameRow(Played, GameFields):
    """What is kept beside a game's log. `version` counts the log's entries.

    `scores` to `king` are read from the log, so that lists need not replay it.
    A tournament's game notes when it `first_ended`, since its players keep it for a while after.
    `secret_writes` counts the revisions that other phones must not notice, such as a guess.
    """

    version: int = 0
    began: float = 0
    scores: tuple[Score, ...] = ()
    deals: int = 0
    over: bool = False
    king: str | None = None
    has_been_over: bool = False
    first_ended: float | None = None
    mode: PlayMode = field(default_factory=PlayMode)
    deal: OpenDeal | None = None
    last_deal: LastDeal | None = None
    countdown: Countdown | None = None
    last_keeper: LastKeeper | None = None
    guessers: tuple[Guesser, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    secret_writes: int = 0

    @property
    def public_revision(self) -> int:
        return self.revision - self.secret_writes

    @property
    def dealer(self) -> str | None:
        """The phone that those with none play on, while the app deals."""
        if self.deal:
            return self.deal.shown_on
        return self.countdown.dealer if self.countdown else None


@dataclass(frozen=True, kw_only=True)
class Result(Played):
    """A night of which only the result is known. `fingerprint` is of the API request for it."""

    result: GameResult
    is_another: bool = False
    fingerprint: str = ""
