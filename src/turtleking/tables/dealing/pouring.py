"""The pour as a clock: how it starts, and what time does to it."""

from dataclasses import replace

from turtleking import rules
from turtleking.games.stored_game import StoredGame
from turtleking.rules.dealing.between_deals import COUNTDOWN, Countdown, LastDeal
from turtleking.rules.dealing.open_deal import Due, OpenDeal, Pour, deal_out, due, next_moment
from turtleking.rules.dealing.showdown import Showdown, Turned, turn
from turtleking.rules.events import DealRecorded
from turtleking.store import Database, Transaction
from turtleking.tables.dealing.deal_view import goes_round
from turtleking.tables.dealing.scenes import scenes_of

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
    """The pour waits for a tap with a real jug, a phone that goes round, or a coach to read."""
    mode = stored.mode
    needs_tap = not mode.app_pours or goes_round(stored) or (mode.coached and stored.people)
    if deal.pour or deal.waiting or (mode.app_deals and needs_tap):
        return stored.with_row(deal=deal)
    return poured(stored, deal, tx)


def all_hold(stored: StoredGame, deal: OpenDeal) -> bool:
    """Bots are not asked, since that would tell of their cards. One may still shout in the rush."""
    leaving = stored.party.leaving if stored.party else ()
    hands = [deal.hand(player.id) for player in stored.people if player.id not in leaving]
    return bool(hands) and all(hand and hand.holds for hand in hands)


def with_holds(stored: StoredGame, deal: OpenDeal, now: float) -> StoredGame:
    """The game with this deal. If all hold, its glass runs on from its level to the brim."""
    pour, now = deal.pour, max(now, deal.pour.began) if deal.pour else now
    if pour and all_hold(stored, deal) and (pour.deadline is None or pour.deadline > now + _RUSH):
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
    return stored.with_row(deal=replace(deal, again=True, shown_on=stored.row.deal.shown_on))


def recorded(
    stored: StoredGame, deal: OpenDeal, drinker: int, turned: Showdown | None, now: float
) -> StoredGame:
    """The log entry carries the deal's id, so that a late shout can be told what happened."""
    outcome = rules.Outcome.SHOWDOWN if turned else rules.Outcome.TURTLE
    event = DealRecorded(len(stored.game.sheet.deals) + 1, drinker, outcome, turned)
    after = stored.append(event, deal.id, now)
    countdown = None
    if _goes_on(after, deal, event) and (scenes := scenes_of(after)):
        countdown = Countdown(now + scenes.ends + COUNTDOWN, deal.shown_on)
    return after.with_row(last_deal=_last_deal(stored, deal, now), countdown=countdown)


def _goes_on(after: StoredGame, deal: OpenDeal, event: DealRecorded) -> bool:
    """With no peek, a table that has walked away would have its whole game played for it."""
    sheet, mode = after.game.sheet, after.row.mode
    if sheet.over or not mode.app_deals or mode.coached:
        return False
    person_shouted = not (event.turned or sheet.player(event.player).bot)
    was_attended = sheet.rules.peek or person_shouted or (deal.pour and deal.pour.rushed)
    return bool(was_attended or not deal.automatic or not after.people)


def _last_deal(stored: StoredGame, deal: OpenDeal, now: float) -> LastDeal:
    level = round(deal.pour.level(now), 2) if deal.pour and stored.mode.app_pours else None
    learner = deal.hand(stored.people[0].id) if stored.mode.coached and stored.people else None
    seen = learner.cards[learner.peeked].rank if learner and learner.peeked is not None else None
    return LastDeal(deal.id, level, seen, len(deal.hands))
