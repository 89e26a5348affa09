"""A stacked deck. Run as a script, this is the `turtleking` command dealing from one."""

from random import Random

from turtleking.rules.dealing.cards import DECK

# Hands of two in seat order: the first two players tie on 7.
TIE = (2, 5, 3, 4, 13, 14)


class Stacked(Random):
    """In a cut, the first of the tied players draws the lowest card."""

    def stack(self, *ranks):
        rest, self._top = Random(3).sample(DECK, len(DECK)), []
        for rank in ranks:
            self._top.append(next(card for card in rest if card.rank == rank))
            rest.remove(self._top[-1])
        self._rest = rest
        return self

    def sample(self, cards, k):
        return self._rest + self._top[::-1] if k == len(DECK) else list(cards[:k])


if __name__ == "__main__":
    from turtleking.cli import main
    from turtleking.store import database

    database.SystemRandom = lambda: Stacked().stack(*TIE, 9, 10, 11, 12, 10, 11)
    main()
