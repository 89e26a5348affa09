"""A game's play mode, and which phone holds whose cards."""

from dataclasses import replace
from typing import NamedTuple

from turtleking.access.rights import NotAllowed, NotKeeper
from turtleking.games.arrivals import let_in, turned_away
from turtleking.games.errors import SeatsAreKept
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Player
from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Why


class Phone(NamedTuple):
    """A device at a table, and whether its user keeps the game. Seats go by the device."""

    key: str
    keeps: bool = False


class DoorIsLocked(NotAllowed):
    text = translatable("The host has locked this table. Ask them to open it.")


class NotAtTable(NotAllowed):
    text = translatable("This phone has no seat at the table.")


class BotsNeedCards(Refusal):
    text = translatable("Bots only play when the app deals. Let them leave first, under Players.")


def _has_seats(stored: StoredGame) -> bool:
    """At a party, phones have seats with real cards too."""
    is_open = not (stored.rematch or stored.row.tournament)
    return is_open and (stored.row.mode.own_phones or stored.party is not None)


def at_party(mode: PlayMode) -> PlayMode:
    return replace(mode, own_phones=not mode.sheet_only)


def vacant(stored: StoredGame) -> list[Player]:
    """The people still in who lack a phone, where each should have one."""
    if not (stored.row.mode.own_phones or stored.party):
        return []
    return [player for player in stored.people if player.id not in stored.seats.values()]


def may_free(stored: StoredGame, phone: Phone) -> list[Player]:
    seats = stored.seats if _has_seats(stored) else {}
    taken = seats.values() if phone.keeps else [seats.get(phone.key)]
    return [player for player in stored.sheet.players if player.id in taken]


def with_play_mode(stored: StoredGame, mode: PlayMode, now: float) -> StoredGame:
    """A deal in progress is called off, unplayed."""
    if not mode.app_deals and any(player.bot for player in stored.game.sheet.still_in):
        raise BotsNeedCards
    mode = at_party(mode) if stored.party or stored.row.tournament else mode
    mode = replace(mode, coached=stored.mode.coached)
    if mode == stored.row.mode:
        return stored
    return let_in(stored.with_row(mode=mode, deal=None, countdown=None), now)


def take(stored: StoredGame, phone: Phone, player: int) -> StoredGame:
    if stored.seats.get(phone.key) == player:
        return stored
    if player in stored.seats.values() or stored.game.player(player).bot or stored.rematch:
        raise Refusal(translatable("That seat is taken. The keeper can give it to a new phone."))
    if stored.row.tournament:
        raise SeatsAreKept
    if not (phone.keeps or _has_seats(stored)):
        raise NotKeeper
    if stored.party and stored.party.locked and not phone.keeps:
        raise DoorIsLocked
    removed = {each.phone for each in turned_away(stored) if each.why is Why.REMOVED}
    if phone.key in removed and not phone.keeps:
        raise NotAtTable
    return moved(stored, player, phone.key)


def moved(stored: StoredGame, player: int, phone: str) -> StoredGame:
    """The seat goes to this phone. A card that has been seen stays with the phone that saw it."""
    for holder in [key for key, seat in stored.seats.items() if key == phone or seat == player]:
        stored = _unseat(stored, holder, willingly=True)
    deal = stored.row.deal
    if deal and not deal.may_show(player, phone):
        deal = not_waiting_for(deal, player)
    if stored.party:
        stored = stored.with_table(party=stored.party.welcoming(phone))
    return stored.with_table(seats=stored.seats | {phone: player}).with_row(deal=deal)


def with_dealer(stored: StoredGame, phone: str | None) -> StoredGame:
    """Those with no phone go on with this one. A turn that began on the old one is over."""
    deal, countdown = stored.row.deal, stored.row.countdown
    if deal and deal.shown_on != phone:
        hands = tuple(replace(hand, ready=hand.ready or hand.shared) for hand in deal.hands)
        deal = replace(deal, hands=hands, shown_on=phone)
    return stored.with_row(deal=deal, countdown=countdown and replace(countdown, dealer=phone))


def free(stored: StoredGame, phone: Phone, player: int) -> StoredGame:
    """The keeper frees any seat, and a player their own."""
    if not (phone.keeps or stored.seats.get(phone.key) == player):
        raise NotKeeper
    if stored.row.tournament:
        raise SeatsAreKept
    holder = stored.phone_of(player)
    return _unseat(stored, holder, willingly=holder == phone.key) if holder else stored


def _unseat(stored: StoredGame, phone: str, willingly: bool) -> StoredGame:
    """The cards stay with the phone, unless it gives them up unseen, as from a wrong seat."""
    seats, deal = dict(stored.seats), stored.row.deal
    player = seats.pop(phone)
    if deal and (hand := deal.hand(player)) and deal.may_show(player, phone):
        given_up = willingly and hand.peeked is None
        if not given_up:
            deal = replace(not_waiting_for(deal, player), unseated=deal.unseated | {phone: player})
    return stored.with_table(seats=seats).with_row(deal=deal)


def not_waiting_for(deal: OpenDeal, player: int) -> OpenDeal:
    hand = deal.hand(player)
    return deal.with_hand(replace(hand, ready=True)) if hand else deal
