"""A deal in progress: the hands, the peeks and the pour. It is secret, and never in the log."""

from dataclasses import dataclass, field, replace
from enum import Enum
from random import Random

from turtleking.rules.dealing.bots import moment_to_shout
from turtleking.rules.dealing.cards import DECK, Card
from turtleking.rules.sheet import Sheet

GRACE = 0.3  # A shout may be this long on its way when the glass is full.
PATIENCE = 3.0  # A pour that nobody has tended for this long was interrupted.


@dataclass(frozen=True, slots=True)
class Hand:
    """`peeked` counts the cards from 0. A bot shouts at `shouts_at`, a share of the pour.

    A `shared` hand has had its turn on the phone that is passed round. Whoever `holds` needs
    no more time to think, but may still shout until everyone does.
    """

    player: int
    cards: tuple[Card, ...] = ()
    peeked: int | None = None
    ready: bool = True
    shouts_at: float | None = None
    shared: bool = False
    holds: bool = False


@dataclass(frozen=True, slots=True)
class Pour:
    """A real jug has no `deadline` until the glass is said to be full. `by` names a process.

    It is `rushed` once all hold, and `began` and `seconds` then describe the quicker flow.
    """

    asked: float
    began: float
    seconds: float
    deadline: float | None
    by: str
    rushed: bool = False

    @property
    def half_done(self) -> float:
        return self.began + self.seconds / 2

    def level(self, now: float) -> float:
        return min(max((now - self.began) / self.seconds, 0), 1)


@dataclass(frozen=True, slots=True)
class OpenDeal:
    """`shown_on` is the phone that dealt, which those without their own use.

    `unseated` gives, for a phone that lost its seat during the deal, the player whose cards
    stay with it. `full` waits for real cards. An `automatic` deal was neither dealt nor poured
    by a tap. With own phones, the pour starts by itself when the `peek_ends`.
    """

    id: str
    hands: tuple[Hand, ...]
    again: bool = False
    shown_on: str | None = None
    pour: Pour | None = None
    full: bool = False
    unseated: dict[str, int] = field(default_factory=dict)
    automatic: bool = False
    peek_ends: float | None = None
    guesses_closed: bool = False

    @property
    def pouring(self) -> bool:
        return self.pour is not None and not self.full

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(hand.player for hand in self.hands if not hand.ready)

    def is_gone(self, hand: Hand, now: float) -> bool:
        """A phone that has let the peek's countdown run out is not waited for, until it acts."""
        is_silent = not (hand.ready or hand.holds)
        return is_silent and self.peek_ends is not None and now >= self.peek_ends

    def takes_guesses(self, now: float) -> bool:
        pour = self.pour
        return not (self.guesses_closed or self.full or (pour and now >= pour.half_done))

    def hand(self, player: int | None) -> Hand | None:
        return next((hand for hand in self.hands if hand.player == player), None)

    def may_show(self, player: int, phone: str) -> bool:
        """Whether a phone in this seat gets its cards: one phone to a hand, one hand to a phone."""
        hand = self.hand(player)
        if hand is None or hand.shared:
            return False
        return all((other == phone) == (seat == player) for other, seat in self.unseated.items())

    def with_hand(self, new: Hand) -> "OpenDeal":
        hands = tuple(new if hand.player == new.player else hand for hand in self.hands)
        return replace(self, hands=hands)


def deal_out(sheet: Sheet, with_cards: bool, random: Random) -> OpenDeal:
    name, rules, players = f"{random.getrandbits(64):016x}", sheet.rules, sheet.still_in
    if not with_cards:
        return OpenDeal(name, tuple(Hand(player.id) for player in players))
    deck, hands = random.sample(DECK, len(DECK)), []
    for player in players:
        cards = tuple(deck.pop() for _ in range(rules.cards))
        if player.bot:
            seen = cards[0].rank if rules.peek else None
            moment = moment_to_shout(player.bot, sheet, player.id, seen, len(players), random)
            hands.append(Hand(player.id, cards, shouts_at=moment))
        else:
            hands.append(Hand(player.id, cards, ready=not rules.peek))
    return OpenDeal(name, tuple(hands))


Due = Enum("Due", "NOTHING BOT_SHOUTS BRIM DEAL_AGAIN")


def next_moment(deal: OpenDeal) -> tuple[float, int | None]:
    """When the pour ends if no person shouts, and the bot that ends it, if one does."""
    pour, never = deal.pour, float("inf")
    if pour is None or deal.full:
        return never, None
    deadline = never if pour.deadline is None else pour.deadline
    shouts = [
        (pour.began + hand.shouts_at * pour.seconds, hand.player)
        for hand in deal.hands
        if hand.shouts_at is not None
    ]
    first = min(shouts, default=(never, None))
    return first if first[0] < deadline else (deadline + GRACE, None)


def due(deal: OpenDeal, now: float) -> Due:
    moment, bot = next_moment(deal)
    if now <= moment:
        return Due.NOTHING
    if now > moment + PATIENCE:
        return Due.DEAL_AGAIN
    return Due.BRIM if bot is None else Due.BOT_SHOUTS
