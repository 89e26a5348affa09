"""A result to and from its form."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import zip_longest
from math import inf

from turtleking.rules.errors import translatable
from turtleking.rules.game_result import GameResult, NoKing, places_of, well_formed
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.request import Request
from turtleking.store.keys import digest

MOST_ROWS = 30  # More than a table seats, so that the rules get to say so.


def total_field(name: str) -> str:
    """By the name, so that a total stays with its player when the rows change."""
    return f"total-{digest(name_key(name))}"


def place_field(name: str) -> str:
    """It is empty for the king, and for someone who has not been tapped."""
    return f"place-{digest(name_key(name))}"


def read(request: Request, spelled: Mapping[str, str]) -> GameResult:
    """`spelled` gives, for a typed name, the one to store."""

    def number(field: str) -> int:
        typed = request.maybe_number(field)
        return -1 if typed is None else typed  # The rules refuse that, and say what they take.

    names, king = forms.names(request), request.text("king")
    if names[1:] and name_key(king) not in map(name_key, names):
        raise NoKing(translatable("Tap the one who became king."))
    totals = tuple(number(x) for x in map(total_field, names) if request.text(x).strip())
    limit = number("limit") if request.text("limit").strip() else None
    players, order = tuple(spelled.get(x, x) for x in names), _order(request, names[:MOST_ROWS])
    return well_formed(GameResult(players, spelled.get(king, king), totals, limit, order))


def fields(result: GameResult, day: date) -> dict[str, object]:
    totals = dict(zip_longest(map(total_field, result.players), result.totals))
    after_king = [place if place > 1 else None for place in result.order]
    places = dict(zip_longest(map(place_field, result.players), after_king))
    return dict(
        totals, **places, name=result.players, date=day, king=result.king, limit=result.limit
    )


def _order(request: Request, names: Sequence[str]) -> tuple[int, ...]:
    """Those who were not tapped come last, by any totals. A king alone makes no order."""

    def rank(name: str) -> tuple[float, int]:
        if name_key(name) == name_key(request.text("king")):
            return -inf, 0
        if place := request.maybe_number(place_field(name)):
            return place, 0
        return inf, request.maybe_number(total_field(name)) or 0

    ranks = list(map(rank, names))
    return tuple(places_of(ranks)) if any(-inf < place < inf for place, _ in ranks) else ()
