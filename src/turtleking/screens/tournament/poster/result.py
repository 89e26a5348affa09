"""How a tournament ended, as its poster and its podium tell it."""

import datetime
from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from turtleking.formats.tournament import Entrant
from turtleking.rules.tournament.sizes import FINALISTS
from turtleking.screens.render import render
from turtleking.screens.request import Request
from turtleking.tournaments.guessing import best_guessers, guess_points
from turtleking.tournaments.stored_tournament import StoredTournament


class Result(NamedTuple):
    """The `podium` has each one's place. The best `guessers` share their `guess_points`."""

    name: str
    date: datetime.date
    people: int
    champion: Entrant | None
    podium: list[tuple[int, Entrant]]
    guessers: list[Entrant]
    guess_points: int


def result_of(stored: StoredTournament) -> Result:
    """Those who share a place are on the podium together, or not at all."""
    entrants, sharing = stored.entrants, Counter(stored.places.values())
    guessers = best_guessers(points := guess_points(stored))
    podium = [
        (place, entrants[id])
        for id, place in stored.places.items()
        if stored.tables and place + sharing[place] - 1 <= FINALISTS
    ]
    return Result(
        name=stored.row.name,
        date=stored.row.date,
        people=len(entrants),
        champion=stored.champion,
        podium=podium,
        guessers=[entrants[id] for id in guessers],
        guess_points=max(points.values(), default=0),
    )


def poster(request: Request, stored: StoredTournament) -> Markup:
    """An `svg#poster`, for frame/parts/poster.js to share."""

    def draw() -> Markup:
        context = {"result": result_of(stored)}
        return Markup(render("tournament/poster/poster.html", request.language, context))

    return request.cache_of(stored).until_change((poster, request.language), draw)
