"""Cards, and what they are worth in a showdown."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from turtleking.rules.house_rules import Ace, Compare, HouseRules

ACE = 14
RANKS = range(2, ACE + 1)
RANK_NAMES = dict(zip(RANKS, (*map(str, range(2, 11)), "J", "Q", "K", "A"), strict=True))

Suit = StrEnum("Suit", "SPADES HEARTS DIAMONDS CLUBS")


@dataclass(frozen=True, slots=True)
class Card:
    """An ace has rank 14, whatever it is worth."""

    rank: int
    suit: Suit


DECK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)


def worth(rank: int, rules: HouseRules) -> int:
    return 1 if rank == ACE and rules.ace is Ace.LOW else rank


def hand_worth(hand: Iterable[Card], rules: HouseRules) -> int:
    values = [worth(card.rank, rules) for card in hand]
    return sum(values) if rules.compare is Compare.SUM else max(values)
