"""Which phone those with none play on at a tournament's table, where there may be no keeper."""

from turtleking.games.stored_game import StoredGame
from turtleking.rules import Status
from turtleking.rules.dealing.between_deals import COUNTDOWN, Countdown
from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.tables import seats


def for_next_deal(stored: StoredGame) -> str | None:
    """It stays the same while its owner is there. With no phone at the table, it is a lent one."""
    here = _phones_here(stored)
    if stored.dealer in here or not (here or stored.dealer in stored.seats):
        return stored.dealer
    return next(iter(here), None)


def after(stored: StoredGame, deal: OpenDeal) -> str | None:
    """One that nobody has had a turn on may be dark, and gives way to the next."""
    is_needed = stored.row.tournament and stored.sheet.rules.peek and seats.vacant(stored)
    if not is_needed or any(hand.shared for hand in deal.hands):
        return deal.shown_on
    here = _phones_here(stored)
    return dict(zip(here, here[1:] + here[:1], strict=True)).get(deal.shown_on or "")


def lacks_phone(stored: StoredGame) -> bool:
    """The table then waits, or its king would be drawn by lot."""
    is_dealt = stored.row.tournament and stored.row.countdown and stored.people
    return bool(is_dealt) and for_next_deal(stored) is None


def lend(stored: StoredGame, phone: str, now: float) -> StoredGame:
    """Of two who offer at once, the first counts."""
    if not lacks_phone(stored):
        return stored
    return stored.with_row(countdown=Countdown(now + COUNTDOWN, phone))


def _phones_here(stored: StoredGame) -> list[str]:
    players = {phone: stored.player_of(phone) for phone in stored.seats}
    return [phone for phone, x in players.items() if x and x.status is not Status.LEFT]
