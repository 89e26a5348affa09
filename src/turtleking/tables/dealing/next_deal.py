"""How the next deal comes: by a tap, by the countdown, or for bots alone, all at once."""

from dataclasses import replace

from turtleking.access.rights import NotAllowed
from turtleking.games.arrivals import let_in
from turtleking.games.errors import StaleVersion
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Status
from turtleking.rules.dealing.between_deals import COUNTDOWN, Countdown
from turtleking.rules.dealing.open_deal import PATIENCE, deal_out
from turtleking.rules.dealing.showdown import Turned, turn
from turtleking.rules.errors import GameIsOver, translatable
from turtleking.store import Transaction
from turtleking.tables.dealing import pouring, shared_phone
from turtleking.tables.seats import Phone

# Deals among bots in one write. The largest table's 500 would hold up every other table for 3 s.
_SKIPPED_AT_ONCE = 20


def deal(stored: StoredGame, phone: Phone, version: int, tx: Transaction) -> StoredGame:
    if stored.row.deal and version <= stored.game.version:
        return stored
    if version != stored.game.version or stored.row.mode.sheet_only:
        raise StaleVersion
    if stored.game.sheet.over:
        raise GameIsOver
    dealer = (stored.row.tournament and shared_phone.for_next_deal(stored)) or phone.key
    return _dealt(_ready(stored, tx.now), tx, dealer)


def pause(stored: StoredGame, phone: Phone, paused: bool, now: float) -> StoredGame:
    """Those who are out cannot stop the countdown, but they can start it again."""
    player = stored.player_of(phone.key)
    may = (Status.IN,) if paused else (Status.IN, Status.OUT)
    if not (phone.keeps or (player and player.status in may)):
        raise NotAllowed(translatable("Only those who are still in can pause the game."))
    countdown = stored.row.countdown
    if countdown is None or paused == (countdown.ends is None):
        return stored
    ends = None if paused else now + COUNTDOWN
    return stored.with_row(countdown=Countdown(ends, countdown.dealer))


def skip_to_end(stored: StoredGame, tx: Transaction) -> StoredGame:
    if stored.people or not stored.mode.app_deals:
        raise StaleVersion
    return _played_out(_ready(stored, tx.now), tx)


def counted_down(stored: StoredGame, tx: Transaction) -> StoredGame:
    """If the end was slept through, as by a stopped server, nobody may be looking. So it pauses.

    In a tournament it starts again instead.
    """
    countdown = stored.row.countdown
    if countdown is None or countdown.ends is None or tx.now < countdown.ends:
        return stored
    if tx.now > countdown.ends + PATIENCE:
        ends = tx.now + COUNTDOWN if stored.row.tournament else None
        return stored.with_row(countdown=replace(countdown, ends=ends))
    if shared_phone.lacks_phone(stored):
        return stored.with_row(countdown=Countdown(None, None))
    shared = shared_phone.for_next_deal(stored) if stored.row.tournament else None
    stored = _played_out(_ready(stored, tx.now), tx)
    if stored.row.countdown:
        return stored
    # If the phone that dealt last has gone home, any keeper's can take over.
    dealer = shared or (None if _has_left(stored, countdown.dealer or "") else countdown.dealer)
    return _dealt(stored, tx, dealer, automatic=True)


def _has_left(stored: StoredGame, key: str) -> bool:
    player = stored.player_of(key)
    return player is not None and player.status is Status.LEFT


def _ready(stored: StoredGame, now: float) -> StoredGame:
    return let_in(stored.with_row(countdown=None), now)


def _dealt(
    stored: StoredGame, tx: Transaction, dealer: str | None, automatic: bool = False
) -> StoredGame:
    if stored.game.sheet.over:
        return stored
    dealt = deal_out(stored.game.sheet, stored.row.mode.app_deals, tx.db.random)
    dealt = replace(dealt, shown_on=dealer, automatic=automatic)
    return pouring.if_all_are_set(stored, dealt, tx)


def _played_out(stored: StoredGame, tx: Transaction) -> StoredGame:
    """While only bots are left, they play as they would have, with no glass to wait for."""
    stop_after, random = stored.game.version + _SKIPPED_AT_ONCE, tx.db.random
    while not (stored.people or (sheet := stored.game.sheet).over):
        if stored.game.version == stop_after:
            return stored.with_row(countdown=Countdown(tx.now, None))
        dealt = deal_out(sheet, True, random)
        shouts = [(x.shouts_at, x.player) for x in dealt.hands if x.shouts_at is not None]
        hands = [Turned(hand.player, hand.cards) for hand in dealt.hands]
        drinker, turned = (min(shouts)[1], None) if shouts else turn(hands, sheet.rules, random)
        stored = pouring.recorded(stored, dealt, drinker, turned, tx.now)
    return stored
