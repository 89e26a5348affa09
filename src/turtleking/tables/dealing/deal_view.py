"""What one viewer may know of the deal in progress. Screens get this, and never the deal."""

from typing import NamedTuple

from turtleking.games.stored_game import StoredGame
from turtleking.rules import Player
from turtleking.rules.dealing.cards import Card
from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.tables import seats
from turtleking.tables.dealing.verdicts import Told, told_to
from turtleking.tables.guessing.guesses import may_guess
from turtleking.tables.seats import Phone


class Viewer(NamedTuple):
    """The `dealer` began the deal. `holder` is the player whose cards lie on this screen.

    At a party or a tournament, the phone is that of the player `me`, or of one who is `arriving`.
    It has all the secrets that are the viewer's own, since pages are kept by it: whether the
    phone's player `holds`, and the `verdict` on their shout.
    """

    keeper: bool = False
    seat: int | None = None
    dealer: bool = False
    holder: int | None = None
    me: int | None = None
    arriving: str | None = None
    holds: bool | None = None
    verdict: Told | None = None
    may_guess: bool = False


class DealView(NamedTuple):
    """`seen` is the holder's card that has been peeked at. `passing`: this phone goes round.

    `holds` is the viewer's own word, or None if they have none to give.
    """

    id: str
    again: bool
    waiting: tuple[int, ...]
    pouring: bool
    full: bool
    began: float | None
    deadline: float | None
    passing: bool
    holder: int | None
    peeked: int | None
    seen: Card | None
    holds: bool | None
    rushed: bool
    peek_ends: float | None
    guesses_close: float | None
    guesses_closed: bool


def viewer_of(stored: StoredGame, phone: Phone) -> Viewer:
    deal, mode, player = stored.row.deal, stored.row.mode, stored.player_of(phone.key)
    own_phones = mode.own_phones and not mode.sheet_only
    viewer = Viewer(phone.keeps, seat=player.id if player and own_phones else None)
    viewer = viewer._replace(verdict=told_to(stored, phone), may_guess=may_guess(stored, phone))
    if party := stored.party:
        arrival = party.arrival_of(phone.key)
        me, arriving = player.id if player else None, arrival.name if arrival else None
        viewer = viewer._replace(me=me, arriving=arriving)
    elif stored.row.tournament and player:
        viewer = viewer._replace(me=player.id)
    if deal is None:
        return viewer
    viewer = viewer._replace(dealer=_is_dealer(stored, deal, phone))
    viewer = viewer._replace(holder=_holder(stored, deal, viewer, phone.key))
    own = deal.hand(may_hold(stored, viewer))
    return viewer._replace(holds=own.holds if own else None)


def _is_dealer(stored: StoredGame, deal: OpenDeal, phone: Phone) -> bool:
    """A deal that names no phone is any keeper's until its next peek.

    At a tournament's table it takes no keeper to lend a phone to those with none.
    """
    if stored.row.tournament and (phone.key in stored.seats or not phone.keeps):
        return deal.shown_on == phone.key
    return phone.keeps and deal.shown_on in (phone.key, None)


def players_on(stored: StoredGame, viewer: Viewer) -> list[Player]:
    """Who plays on this phone: its owner, and on the dealer's whoever has no phone."""
    if not stored.row.mode.own_phones:
        return stored.people if viewer.keeper else []
    owner = [player for player in stored.people if player.id == viewer.seat]
    return owner + (seats.vacant(stored) if viewer.dealer else [])


def goes_round(stored: StoredGame) -> bool:
    """Whether others look at the dealer's phone. If they have in this deal, they may again."""
    if not stored.row.mode.own_phones:
        return len(stored.people) > 1
    deal = stored.row.deal
    lent = deal is not None and (deal.unseated or any(hand.shared for hand in deal.hands))
    return bool(lent or seats.vacant(stored))


def may_hold(stored: StoredGame, viewer: Viewer) -> int | None:
    """The player who can say "I hold" on this phone with nobody else looking.

    On a phone that goes round it is said in the peek. Without one, all could never hold.
    """
    if goes_round(stored) and not (stored.row.mode.app_deals and stored.game.sheet.rules.peek):
        return None
    players = [player.id for player in players_on(stored, viewer)]
    has_the_cards = viewer.holder in players or not stored.row.mode.app_deals
    return players[0] if len(players) == 1 and has_the_cards else None


def _holder(stored: StoredGame, deal: OpenDeal, viewer: Viewer, key: str) -> int | None:
    players = [player.id for player in players_on(stored, viewer)]
    if not stored.row.mode.app_deals or not (viewer.dealer or viewer.seat):
        return None
    if not (viewer.dealer and goes_round(stored)):
        return next((player for player in players if deal.may_show(player, key)), None)
    if deal.pour:
        return None
    # A turn that has begun is finished first, whoever has changed seats meanwhile.
    begun = [hand.player for hand in deal.hands if hand.shared]
    return next((player for player in begun + players if player in deal.waiting), None)


def view_of_deal(stored: StoredGame, viewer: Viewer) -> DealView | None:
    deal = stored.row.deal
    if deal is None:
        return None
    hand = deal.hand(viewer.holder)
    peeked = hand.peeked if hand else None
    return DealView(
        id=deal.id,
        again=deal.again,
        waiting=deal.waiting,
        pouring=deal.pouring,
        full=deal.full,
        began=deal.pour.began if deal.pour else None,
        deadline=deal.pour.deadline if deal.pour else None,
        passing=viewer.dealer and goes_round(stored),
        holder=viewer.holder,
        peeked=peeked,
        seen=hand.cards[peeked] if hand and peeked is not None else None,
        holds=viewer.holds,
        rushed=deal.pour is not None and deal.pour.rushed,
        peek_ends=None if deal.pour else deal.peek_ends,
        guesses_close=deal.pour.half_done if deal.pour else None,
        guesses_closed=deal.guesses_closed or deal.full,
    )
