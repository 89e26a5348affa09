"""The pour as a clock: how it starts, and what time does to it."""

from dataclasses import replace

from turtleking import rules
from turtleking.games.stored_game import StoredGame
from turtleking.rules.dealing.between_deals import COUNTDOWN, Countdown, LastDeal
from turtleking.rules.dealing.open_deal import (
    PATIENCE,
    Due,
    OpenDeal,
    Pour,
    deal_out,
    due,
    next_moment,
)
from turtleking.rules.dealing.showdown import Showdown, Turned, turn
from turtleking.rules.events import DealRecorded
from turtleking.store import Database, Transaction
from turtleking.tables.dealing import shared_phone
from turtleking.tables.dealing.deal_view import goes_round
from turtleking.tables.dealing.peeking import with_countdown
from turtleking.tables.dealing.scenes import scenes_of
from turtleking.tables.guessing.scores import open_guess

LEAD_IN = 2.5  # Seconds to get a thumb over the turtle before the app pours.
_AMONG_BOTS = 3.0  # Nobody wants to watch bots think for half a minute.
_RUSH = 1.2  # Seconds to the brim, once all hold.


def poured(stored: StoredGame, deal: OpenDeal, tx: Transaction) -> StoredGame:
    mode = stored.mode
    seconds = mode.seconds(stored.game.sheet.next_glass) if stored.people else _AMONG_BOTS
    began = tx.now + LEAD_IN if mode.app_pours else tx.now
    pour = Pour(tx.now, began, seconds, began + seconds if mode.app_pours else None, tx.db.name)
    return with_holds(stored, replace(deal, pour=pour), tx.now)


def if_all_are_set(stored: StoredGame, deal: OpenDeal, tx: Transaction) -> StoredGame:
    """With a real jug, a phone that goes round or a coach, it waits for a tap or the countdown."""
    mode = stored.mode
    needs_tap = not mode.app_pours or goes_round(stored) or (mode.coached and stored.people)
    if deal.pour or deal.waiting or (mode.app_deals and needs_tap):
        is_counting = deal.pour or deal.peek_ends
        return stored.with_row(deal=deal if is_counting else with_countdown(stored, deal, tx.now))
    return poured(stored, deal, tx)


def after_peek(stored: StoredGame, tx: Transaction) -> StoredGame:
    """If the end was slept through, as by a stopped server, the countdown starts again."""
    deal = stored.row.deal
    if deal is None or deal.pour or deal.peek_ends is None or tx.now < deal.peek_ends:
        return stored
    if tx.now > deal.peek_ends + PATIENCE:
        return stored.with_row(deal=with_countdown(stored, deal, tx.now))
    return poured(stored, deal, tx)


def all_hold(stored: StoredGame, deal: OpenDeal, now: float) -> bool:
    """Bots are not asked, since that would tell of their cards. One may still shout in the rush."""
    leaving = stored.party.leaving if stored.party else ()
    hands = [deal.hand(player.id) for player in stored.people if player.id not in leaving]
    here = [hand for hand in hands if not (hand and deal.is_gone(hand, now))]
    return bool(here) and all(hand and hand.holds for hand in here)


def with_holds(stored: StoredGame, deal: OpenDeal, now: float) -> StoredGame:
    """The game with this deal. If all hold, its glass runs on from its level to the brim."""
    is_held = all_hold(stored, deal, now)
    pour, now = deal.pour, max(now, deal.pour.began) if deal.pour else now
    if pour and is_held and (pour.deadline is None or pour.deadline > now + _RUSH):
        level = min(pour.level(now), 0.99)
        seconds = _RUSH / (1 - level)
        began, deadline = now - level * seconds, now + _RUSH
        pour = replace(pour, began=began, seconds=seconds, deadline=deadline, rushed=True)
    return stored.with_row(deal=replace(deal, pour=pour))


def what_is_due(deal: OpenDeal | None, db: Database, now: float) -> Due:
    """Only the pour's own process may end it: if that has stopped, shouts may have been lost."""
    if deal is None or deal.pour is None or deal.full:
        return Due.NOTHING
    task = due(deal, now)
    if deal.pour.by == db.name or task is Due.DEAL_AGAIN:
        return task
    # A process that is younger than the pour has probably replaced its owner.
    return Due.DEAL_AGAIN if deal.pour.asked < db.started else Due.NOTHING


def settled(stored: StoredGame, tx: Transaction) -> StoredGame:
    """The game after whatever is due."""
    deal = stored.row.deal
    task = what_is_due(deal, tx.db, tx.now)
    if deal is None or task is Due.NOTHING:
        return stored
    if task is Due.DEAL_AGAIN:
        return interrupted(stored, tx)
    if bot := next_moment(deal)[1]:
        return recorded(stored, deal, bot, None, tx.now)
    if not stored.row.mode.app_deals:
        return stored.with_row(deal=replace(deal, full=True))
    hands = [Turned(hand.player, hand.cards) for hand in deal.hands]
    return recorded(stored, deal, *turn(hands, stored.game.sheet.rules, tx.db.random), tx.now)


def interrupted(stored: StoredGame, tx: Transaction) -> StoredGame:
    if stored.row.deal is None or not stored.row.deal.pouring:
        return stored
    deal = deal_out(stored.game.sheet, stored.row.mode.app_deals, tx.db.random)
    deal = replace(deal, again=True, shown_on=stored.row.deal.shown_on, automatic=True)
    return stored.with_row(deal=with_countdown(stored, deal, tx.now))


def recorded(
    stored: StoredGame, deal: OpenDeal, drinker: int, turned: Showdown | None, now: float
) -> StoredGame:
    """The log entry carries the deal's id, so that a late shout can be told what happened."""
    outcome = rules.Outcome.SHOWDOWN if turned else rules.Outcome.TURTLE
    event = DealRecorded(len(stored.game.sheet.deals) + 1, drinker, outcome, turned)
    after = stored.append(event, deal.id, now)
    countdown = None
    goes_on = after.row.mode.app_deals and not (after.game.sheet.over or after.row.mode.coached)
    last = replace(_last_deal(stored, deal, now), was_idle=_was_idle(stored, deal, event))
    # In a tournament the whole room would have to wait, so there the table plays on.
    if goes_on and after.people and last.was_idle and not stored.row.tournament:
        countdown = Countdown(None, deal.shown_on, is_idle=True)
    elif goes_on and (scenes := scenes_of(after)):
        countdown = Countdown(now + scenes.ends + COUNTDOWN, shared_phone.after(stored, deal))
    return after.with_row(last_deal=last, countdown=countdown)


def _was_idle(stored: StoredGame, deal: OpenDeal, event: DealRecorded) -> bool:
    """A table that has walked away must not have its whole game played for it."""
    was_tapped = not (deal.automatic and stored.mode.app_pours)
    has_shouted = not (event.turned or stored.game.player(event.player).bot)
    has_played = any(x.peeked is not None or x.shared or x.holds for x in deal.hands)
    has_guessed = any(x.player and open_guess(stored, x) for x in stored.row.guessers)
    return not (was_tapped or has_shouted or has_played or has_guessed)


def _last_deal(stored: StoredGame, deal: OpenDeal, now: float) -> LastDeal:
    level = round(deal.pour.level(now), 2) if deal.pour and stored.mode.app_pours else None
    learner = deal.hand(stored.people[0].id) if stored.mode.coached and stored.people else None
    seen = learner.cards[learner.peeked].rank if learner and learner.peeked is not None else None
    return LastDeal(deal.id, level, seen, len(deal.hands))
