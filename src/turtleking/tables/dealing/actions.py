"""What people do in a deal that the app runs. Each action names its deal, so none hits the next."""

from dataclasses import replace

from turtleking.access.rights import NotAllowed, NotKeeper
from turtleking.games.stored_game import StoredGame
from turtleking.rules.dealing.open_deal import GRACE, Hand, OpenDeal, next_moment
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.events import DealRecorded
from turtleking.store import Transaction
from turtleking.tables.dealing import pouring
from turtleking.tables.dealing.deal_view import goes_round, may_hold, viewer_of
from turtleking.tables.dealing.peeking import with_countdown
from turtleking.tables.dealing.verdicts import with_verdict
from turtleking.tables.seats import Phone


class TooLate(Refusal):
    text = translatable("Too late: that deal is over.")


class NotYourCards(NotAllowed):
    text = translatable("This phone cannot do that for this player now.")


def peek(
    stored: StoredGame, deal: OpenDeal, phone: Phone, player: int, card: int, tx: Transaction
) -> StoredGame:
    """Whichever card is asked for a second time, it is the first one that shows."""
    hand, viewer = _hand(stored, deal, player), viewer_of(stored, phone)
    if viewer.holder != player or not stored.sheet.rules.peek or card not in range(len(hand.cards)):
        raise NotYourCards
    peeked = card if hand.peeked is None else hand.peeked
    shared = viewer.dealer and goes_round(stored)
    deal = deal.with_hand(replace(hand, peeked=peeked, ready=not shared, shared=shared))
    deal = replace(deal, shown_on=phone.key) if viewer.dealer else deal
    return pouring.if_all_are_set(stored, deal, tx)


def pass_on(
    stored: StoredGame, deal: OpenDeal, phone: Phone, player: int, holds: bool, now: float
) -> StoredGame:
    """On a shared phone: cover the card, for good. It is the one private moment to hold in."""
    viewer = viewer_of(stored, phone)
    if not viewer.dealer:
        raise NotYourCards
    if viewer.holder != player or not goes_round(stored):
        return stored
    hand = replace(_hand(stored, deal, player), ready=True, shared=True, holds=holds)
    return stored.with_row(deal=with_countdown(stored, deal.with_hand(hand), now))


def pour(stored: StoredGame, deal: OpenDeal, phone: Phone, tx: Transaction) -> StoredGame:
    """A keeper need not wait for those who have not looked. Their hands still count."""
    if not (phone.keeps or (viewer_of(stored, phone).dealer and not deal.waiting)):
        raise NotKeeper
    return stored if deal.pour else pouring.poured(stored, replace(deal, automatic=False), tx)


def hold(stored: StoredGame, deal: OpenDeal, phone: Phone, now: float) -> StoredGame:
    """No other phone hears of it, unless it was the last that was missing."""
    if (player := may_hold(stored, viewer_of(stored, phone))) is None:
        raise NotYourCards
    hand = _hand(stored, deal, player)
    if hand.holds or deal.full:
        return stored
    held = pouring.with_holds(stored, deal.with_hand(replace(hand, holds=True)), now)
    is_secret = held.row.deal is not None and held.row.deal.pour == deal.pour
    return stored.with_secret(deal=held.row.deal) if is_secret else held


def without_leaver(stored: StoredGame, tx: Transaction) -> StoredGame:
    """The deal goes on if the leaver was the last who had yet to peek, or to hold."""
    if (deal := stored.row.deal) is None or deal.full:
        return stored
    if deal.pour:
        return pouring.with_holds(stored, deal, tx.now)
    return pouring.if_all_are_set(stored, deal, tx)


def glass_is_full(stored: StoredGame, deal: OpenDeal, tx: Transaction) -> StoredGame:
    stored = pouring.settled(stored, tx)
    if stored.row.deal != deal or deal.pour is None or deal.pour.deadline is not None:
        return stored
    pour = replace(deal.pour, deadline=tx.now, by=tx.db.name)
    return stored.with_row(deal=replace(deal, pour=pour))


def shout(
    stored: StoredGame, deal_id: str, phone: Phone, player: int, tx: Transaction
) -> StoredGame:
    """Raises a refusal that says why, for every shout but the one that counts."""
    is_lent = stored.row.tournament and phone.key == stored.dealer and not stored.phone_of(player)
    if not (phone.keeps or is_lent or stored.seats.get(phone.key) == player):
        raise NotYourCards
    stored = pouring.settled(stored, tx)
    deal = stored.row.deal
    if deal and deal.id == deal_id and not deal.full and tx.now <= next_moment(deal)[0]:
        if deal.pour is None or tx.now < deal.pour.began - GRACE:
            raise Refusal(translatable("Too soon: wait for the pour."))
        if deal.pour.rushed:
            raise TooLate(translatable("Too late: everyone has said that they hold."))
        stored = with_verdict(stored, deal, _hand(stored, deal, player).player, phone)
        return pouring.recorded(stored, deal, player, None, tx.now)
    for event, entry in zip(stored.game.events, stored.log[1:], strict=True):
        if entry.command_id == deal_id and isinstance(event, DealRecorded) and not event.turned:
            if event.player == player:
                return stored
            raise Refusal(translatable("%(name)s was first."), name=stored.names[event.player])
    raise TooLate


def _hand(stored: StoredGame, deal: OpenDeal, player: int) -> Hand:
    hand = deal.hand(player)
    if hand is None or stored.game.player(player).bot:
        raise NotYourCards
    return hand
