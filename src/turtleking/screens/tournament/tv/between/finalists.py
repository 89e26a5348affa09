"""The break before the final: the cut for its last seats, and then those who play it."""

from turtleking.rules.dealing.cards import hand_worth
from turtleking.rules.tournament.final import leaders
from turtleking.rules.tournament.length import CUT_SECONDS, break_seconds
from turtleking.screens.tournament.tv.drawing import Drawing
from turtleking.screens.tournament.tv.people import people
from turtleking.store import NextRound
from turtleking.tournaments.next_round import shown_until
from turtleking.tournaments.stored_tournament import StoredTournament

_MOST_IN_THE_CUT = 24
# As shares of the cut's time: the first cards are turned, and the winners are marked.
_FIRST_CARDS, _JUDGED = 0.2, 0.65


def before_final(draw: Drawing, stored: StoredTournament, coming: NextRound) -> dict[str, str]:
    seated, leading = coming.seating[0], leaders(stored.contenders)
    cards = {hand.player: hand.cards for hand in coming.cut if hand.player in leading.level}
    began, regions = _began(stored, coming), {}
    ends = began + CUT_SECONDS if cards else 0
    if cards:
        worth = {id: hand_worth(cut[:1], stored.row.rules) for id, cut in cards.items()}
        highest = sorted(cards, key=lambda id: (id not in seated, -worth[id]))[:_MOST_IN_THE_CUT]
        # In the order of their ids, which gives nothing away.
        known = people(stored, sorted(highest))
        cutting = tuple((person, cards[id], id in seated) for id, person in known.items())
        turns = max(map(len, cards.values()))
        step = (_JUDGED - _FIRST_CARDS) / turns
        moments = tuple(began + CUT_SECONDS * (_FIRST_CARDS + step * x) for x in range(turns + 1))
        regions["cut"] = draw("cut", cutting, len(cards), leading.seats_left, moments, ends)
    finalists = tuple((person, id in cards) for id, person in people(stored, seated).items())
    return regions | {"finalists": draw("finalists", finalists, ends)}


def _began(stored: StoredTournament, coming: NextRound) -> float:
    """A break that nobody watched the start of has begun again."""
    seconds = break_seconds(len(stored.here), stored.row.mode) + CUT_SECONDS
    return max(shown_until(stored), (coming.begins or 0) - seconds)
