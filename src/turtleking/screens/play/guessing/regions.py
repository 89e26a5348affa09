"""The regions of the guessing screen. Little is a guesser's own, so the rest is drawn once."""

from collections.abc import Sequence
from typing import NamedTuple

from turtleking.games.stored_game import StoredGame
from turtleking.screens.regions import Regions
from turtleking.screens.render import Draw
from turtleking.tables import seats
from turtleking.tables.dealing.deal_view import DealView
from turtleking.tables.guessing.guesses import guesser_of, may_guess, number_of
from turtleking.tables.guessing.scores import GuessScore, open_guess
from turtleking.tables.seats import Phone


class OwnGuess(NamedTuple):
    """`number` is their place among the row's guessers, and `player` whom they have guessed.

    A watcher has no `look` until their first guess, so that all such share one page.
    """

    number: int | None = None
    look: str | None = None
    player: int | None = None


def own_guess(stored: StoredGame, phone: Phone, view: str) -> OwnGuess | None:
    """None if the phone is not shown this screen. Away from a party, it may have come for the sheet
    or for a seat, and then has to ask.
    """
    is_plain = stored.mode.sheet_only or (seats.vacant(stored) and not stored.player_of(phone.key))
    is_wanted = view == "/guess" or (view == "" and (stored.party or not is_plain))
    if not (is_wanted and may_guess(stored, phone)):
        return None
    number, guesser = number_of(stored, phone), guesser_of(stored, phone)
    if number is None and not guesser.name:
        return OwnGuess()
    return OwnGuess(number, guesser.turtle.look, open_guess(stored, guesser))


def shared_regions(stored: StoredGame, deal: DealView | None) -> Regions:
    closed = " closed" if deal and deal.guesses_closed else ""
    return Regions(
        attributes={
            "guessing": {
                "class": f"stage guessing{closed}",
                "data-closes": deal and deal.guesses_close,
            },
            "guess-deal": {"value": len(stored.sheet.deals) + 1},
        }
    )


def own_regions(
    draw: Draw, stored: StoredGame, scores: Sequence[GuessScore], own: OwnGuess
) -> Regions:
    """The `scores` may be from before the first guess of this guesser, who then has none."""
    score = scores[own.number] if own.number is not None and own.number < len(scores) else None
    points, rank = (score.points, score.rank) if score else (0, 1)
    gained = score.gained if score and score.last and not stored.row.deal else None
    pressed: dict[str, dict[str, object]] = {
        f"guess-{x.id}": {"aria-pressed": str(x.id == own.player).lower()}
        for x in stored.sheet.still_in
    }
    elements = {
        "guess-points": draw("points", points, rank if points else None),
        "guess-result": draw("result", gained, len(stored.sheet.deals) if gained else 0),
        "guess-made": draw("made", stored.names.get(own.player or 0)),
        "reactions": draw("reactions", own.look),
    }
    return Regions(elements, pressed)
