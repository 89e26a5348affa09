"""The bottom row: those who are out or on their way in, and watchers who have guessed."""

from collections.abc import Sequence

from turtleking.games.stored_game import StoredGame
from turtleking.rules import Player
from turtleking.screens.frame.parts.short_names import shortened
from turtleking.screens.regions import Regions
from turtleking.screens.render import Draw
from turtleking.store import Guesser
from turtleking.tables.guessing.scores import GuessScore, is_settled, open_guess

_FEW, _MOST_IN_ONE_ROW, _MOST_IN_TWO_ROWS = 10, 20, 32


def onlookers(
    draw: Draw, stored: StoredGame, shown_large: Sequence[Player], scores: Sequence[GuessScore]
) -> Regions:
    """Between deals, each has what their guess gained."""
    sheet, arriving = stored.sheet, stored.party.arriving if stored.party else ()
    short, is_between = shortened([*sheet.players, *arriving]), stored.row.deal is None
    gained = {x.guesser.name: x.gained for x in scores if is_between}
    named = [
        (f"out-{x.id}", x.name, stored.turtles[x.id].look, str(x.status))
        for x in sheet.players
        if x not in shown_large
    ]
    named += [(f"arrival-{x.turtle.look}", x.name, x.turtle.look, "arriving") for x in arriving]
    row = {
        id: draw("onlooker", id, short[name], look, status, gained.get(name, 0))
        for id, name, look, status in named
    }
    # There is a second row only once most are out, and the players need less room.
    most = _MOST_IN_ONE_ROW if len(row) <= _MOST_IN_ONE_ROW else _MOST_IN_TWO_ROWS
    for number, score in enumerate(scores):
        guesser = score.guesser
        if len(row) < most and not guesser.name and _is_known(stored, guesser):
            id, look = f"watcher-{number}", guesser.turtle.look
            row[id] = draw("onlooker", id, "", look, "watching", score.gained * is_between)
    crowd = "many" if len(row) > _MOST_IN_ONE_ROW else "some" if len(row) > _FEW else "few"
    return Regions(row, {"room": {"data-onlookers": crowd}}, {"onlookers": list(row)})


def _is_known(stored: StoredGame, guesser: Guesser) -> bool:
    """A first guess is a secret until the guesses close."""
    if stored.row.deal and stored.row.deal.guesses_closed and open_guess(stored, guesser):
        return True
    return any(is_settled(stored, guess) for guess in guesser.guesses)
