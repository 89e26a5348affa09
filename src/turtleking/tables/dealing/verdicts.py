"""A shout's verdict: who is told it, and what the crowning makes of them all."""

from collections import Counter
from typing import NamedTuple

from turtleking.games.recorded_deals import recorded_deals
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Outcome
from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.rules.dealing.verdict import HandWas, Verdict, hand_was
from turtleking.tables import seats
from turtleking.tables.seats import Phone


class Told(NamedTuple):
    """It `is_covered` on a phone that others look at too."""

    player: int
    hand_was: HandWas
    is_covered: bool


def with_verdict(stored: StoredGame, deal: OpenDeal, player: int, phone: Phone) -> StoredGame:
    """A keeper may shout for anyone, but a player's own phone is the one that is told."""
    if not stored.row.mode.app_deals:
        return stored
    told = stored.phone_of(player) or phone.key
    verdict = Verdict(deal.id, player, told, hand_was(deal, player, stored.game.sheet.rules))
    return stored.with_row(verdicts=(*stored.row.verdicts, verdict))


def told_to(stored: StoredGame, phone: Phone) -> Told | None:
    """Until the next deal, or any other change."""
    last = stored.row.verdicts[-1] if stored.row.verdicts and not stored.row.deal else None
    if last is None or last.phone != phone.key or last.deal != stored.log[-1].command_id:
        return None
    is_alone = sum(not each.bot for each in stored.game.sheet.players) == 1
    is_lent = phone.keeps and (not stored.row.mode.own_phones or seats.vacant(stored))
    is_own = stored.seats.get(phone.key) == last.player and not is_lent
    return Told(last.player, last.hand_was, is_covered=not (is_alone or is_own))


def right_shouts(stored: StoredGame) -> Counter[int]:
    """How often each player shouted with the lowest hand, in deals that stand as they were."""
    right = {(x.deal, x.player) for x in stored.row.verdicts if x.hand_was is HandWas.LOWEST}
    return Counter(
        deal.player
        for version, deal in (recorded_deals(stored.game) if right else {}).items()
        if deal and deal.outcome is Outcome.TURTLE
        if (stored.log[version - 1].command_id, deal.player) in right
    )
