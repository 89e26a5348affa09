"""Who plays the final."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from turtleking.rules.dealing.cards import DECK, hand_worth
from turtleking.rules.dealing.showdown import Turned
from turtleking.rules.house_rules import HouseRules
from turtleking.rules.tournament.sizes import FINALISTS
from turtleking.rules.tournament.standings import Standing

# The cards that each has cut. Those who tie cut again, and so have several.
Cut = tuple[Turned, ...]


class Leaders(NamedTuple):
    """Those who are `ahead` have a seat. Those who are `level` must cut for the seats left."""

    ahead: list[int]
    level: list[int]

    @property
    def seats_left(self) -> int:
        return FINALISTS - len(self.ahead)


def leaders(standings: Sequence[Standing]) -> Leaders:
    """From the standings of those who are still here."""
    keys = {each.person: each.order for each in standings}
    in_order = sorted(keys.values())
    if len(keys) <= FINALISTS or in_order[FINALISTS - 1] != in_order[FINALISTS]:
        return Leaders(list(keys)[:FINALISTS], [])
    last = in_order[FINALISTS - 1]
    return Leaders([x for x in keys if keys[x] < last], [x for x in keys if keys[x] == last])


def finalists(
    standings: Sequence[Standing], earlier: Cut, rules: HouseRules, random: Random
) -> tuple[tuple[int, ...], Cut]:
    """The highest cards win a cut. Those of an `earlier` cut stand, so none gets a second try."""
    seated, level = leaders(standings)
    cards = {hand.player: hand.cards for hand in earlier}
    turn = 0
    while level:
        deck = random.sample(DECK * (1 + len(level) // len(DECK)), len(level))
        for person, card in zip(level, deck, strict=True):
            if len(cards.get(person, ())) == turn:
                cards[person] = (*cards.get(person, ()), card)
        worth = {x: hand_worth(cards[x][turn : turn + 1], rules) for x in level}
        highest_first = sorted(level, key=worth.__getitem__, reverse=True)
        first_out = worth[highest_first[FINALISTS - len(seated)]]
        seated += [person for person in highest_first if worth[person] > first_out]
        level = [x for x in level if worth[x] == first_out and len(seated) < FINALISTS]
        turn += 1
    return tuple(seated), tuple(Turned(*pair) for pair in cards.items())
