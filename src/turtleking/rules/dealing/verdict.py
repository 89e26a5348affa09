"""What a shouter learns after the deal: how the showdown would have gone for them."""

from dataclasses import dataclass
from enum import StrEnum

from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.rules.dealing.showdown import Turned, lowest
from turtleking.rules.house_rules import HouseRules

HandWas = StrEnum("HandWas", "LOWEST TIED SAFE")


@dataclass(frozen=True, slots=True)
class Verdict:
    """On the `player`'s shout in the deal with that id. Only the `phone` is told."""

    deal: str
    player: int
    phone: str
    hand_was: HandWas


def hand_was(deal: OpenDeal, player: int, rules: HouseRules) -> HandWas:
    losing = lowest([Turned(hand.player, hand.cards) for hand in deal.hands], rules)
    if player not in losing:
        return HandWas.SAFE
    return HandWas.LOWEST if len(losing) == 1 else HandWas.TIED
