"""The countdown to the pour, so that a table with own phones waits for none of them."""

from dataclasses import replace

from turtleking.games.stored_game import StoredGame
from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.tables.dealing.deal_view import goes_round

PEEK = 10.0  # Seconds.
PEEK_ON_SHARED_PHONE = 20.0  # For each turn, since the phone must be passed on as well.


def with_countdown(stored: StoredGame, deal: OpenDeal, now: float) -> OpenDeal:
    """It starts anew. One phone for the whole table goes at the table's own pace, and has none."""
    if not stored.mode.own_phones:
        return deal
    return replace(deal, peek_ends=now + (PEEK_ON_SHARED_PHONE if goes_round(stored) else PEEK))
