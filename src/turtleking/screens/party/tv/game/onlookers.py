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
    watchers, room = _watchers(stored, scores), most - len(row)
    shown = watchers if len(watchers) <= room else watchers[: max(room - 1, 0)]
    for number, score in enumerate(shown):
        id, look = f"watcher-{number}", score.guesser.turtle.look
        row[id] = draw("onlooker", id, "", look, "watching", score.gained * is_between)
    if more := len(watchers) - len(shown):
        row["more-watchers"] = draw("more_watchers", more)
    crowd = "many" if len(row) > _MOST_IN_ONE_ROW else "some" if len(row) > _FEW else "few"
    return Regions(row, {"room": {"data-onlookers": crowd}}, {"onlookers": list(row)})


def _watchers(stored: StoredGame, scores: Sequence[GuessScore]) -> list[GuessScore]:
    """A final has the whole room from the start, and those who have guessed best come first."""
    if (where := stored.row.tournament) and where.is_final:
        room = (x for x in scores if x.guesser.entrant or _is_known(stored, x.guesser))
        return sorted((x for x in room if not x.guesser.player), key=lambda x: x.rank)
    visitors = (x for x in scores if not x.guesser.name or (where and not x.guesser.player))
    return [score for score in visitors if _is_known(stored, score.guesser)]


def _is_known(stored: StoredGame, guesser: Guesser) -> bool:
    """A first guess is a secret until the guesses close."""
    if stored.row.deal and stored.row.deal.guesses_closed and open_guess(stored, guesser):
        return True
    return any(is_settled(stored, guess) for guess in guesser.guesses)
