"""The chance of losing a showdown: one deck, ties cut, nobody shouting. See docs/odds.md."""

from dataclasses import dataclass
from functools import cache
from math import comb, sqrt

from turtleking.rules.dealing.cards import RANKS, worth
from turtleking.rules.dealing.hands import Hands, Ranks, hands_by_worth, ways
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.game import USUAL_RULES, check_table_size
from turtleking.rules.house_rules import DECK_SIZE, Ace, Compare, HouseRules

# A player's luck in a cut is the share of tied rivals who cut lower, anywhere from 0 to 1.
# Three well-chosen shares with these weights average over it (Gauss-Legendre quadrature).
_CUTS = ((0.5 - sqrt(0.15), 5 / 18), (0.5, 8 / 18), (0.5 + sqrt(0.15), 5 / 18))


def chance_of_losing(players: int, rank: int | None, rules: HouseRules = USUAL_RULES) -> float:
    """For a player who saw this rank (2 to 14, where 14 is the ace), or no card at all."""
    if rank is None:
        _check_players(players, rules)
        return 1 / players
    if type(rank) is not int or rank not in RANKS:
        raise Malformed(translatable("A card's rank is a whole number from 2 to 14."))
    return chances_of_losing(players, rules)[rank]


def chances_of_losing(players: int, rules: HouseRules = USUAL_RULES) -> dict[int, float]:
    """The chance for each rank that a player can see, the lowest first."""
    _check_players(players, rules)
    chances = _chances(players, rules.compare, rules.ace, rules.cards)
    return {rank: chances[rank] for rank in sorted(chances, key=lambda rank: worth(rank, rules))}


def _check_players(players: int, rules: HouseRules) -> None:
    if type(players) is not int:
        raise Malformed(translatable("The number of players must be a whole number."))
    check_table_size(players, rules)


@dataclass(frozen=True, slots=True)
class _Prospect:
    """A hand and its luck in a cut. Any one rival ends up below it with the chance `rescue`."""

    hand: Ranks
    weight: float
    rescue: float
    pile: float

    def chance_of_losing(self, rivals: int) -> float:
        """The rivals draw from a pile of hands, and each miss leaves the rescuers in it."""
        rescuers, chance = self.rescue * self.pile, 1.0
        for drawn in range(rivals):
            if rescuers >= self.pile - drawn:
                return 0.0
            chance *= 1 - rescuers / (self.pile - drawn)
        return chance


@cache
def _chances(players: int, compare: Compare, ace: Ace, cards: int) -> dict[int, float]:
    lost = dict.fromkeys(RANKS, 0.0)
    for prospect in _prospects(compare, ace, cards):
        chance = prospect.weight * prospect.chance_of_losing(rivals=players - 1)
        for rank in prospect.hand:
            lost[rank] += chance
    sightings = comb(DECK_SIZE, cards) * cards / len(RANKS)
    return {rank: lost[rank] / sightings for rank in RANKS}


@cache
def _prospects(compare: Compare, ace: Ace, cards: int) -> tuple[_Prospect, ...]:
    rivals_hands = comb(DECK_SIZE - cards, cards)
    prospects = []
    for cut_lower, weight in _CUTS:
        lower = Hands()
        for tied in hands_by_worth(HouseRules(compare=compare, ace=ace, cards=cards)):
            lower.add(tied, share=cut_lower)
            pile = _pile(lower, cards) - 1  # The player's own hand came from it too.
            for hand in tied:
                rescue = lower.count_beside(hand) / rivals_hands
                prospects.append(_Prospect(hand, weight * ways(hand), rescue, pile))
            lower.add(tied, share=1 - cut_lower)
    return tuple(prospects)


def _pile(lower: Hands, cards: int) -> float:
    """The size of a pile of whole hands that gives two `lower` ones as seldom as the deck does.

    Hands are not independent: the first low one takes the cards that a second would need.
    """
    first = lower.count / comb(DECK_SIZE, cards)
    second = lower.count_pairs() / lower.count / comb(DECK_SIZE - cards, cards)
    return (1 - second) / (first - second)
