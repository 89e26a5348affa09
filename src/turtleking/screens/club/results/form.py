"""A result to and from its form."""

from collections.abc import Mapping
from datetime import date
from itertools import zip_longest

from turtleking.rules.game_result import GameResult, game_result
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.request import Request
from turtleking.store.keys import digest

MOST_ROWS = 30  # More than a table seats, so that the rules get to say so.


def total_field(name: str) -> str:
    """By the name, so that a total stays with its player when the rows change."""
    return f"total-{digest(name_key(name))}"


def read(request: Request, spelled: Mapping[str, str]) -> GameResult:
    """`spelled` gives, for a typed name, the one to store."""

    def number(field: str) -> int:
        typed = request.maybe_number(field)
        return -1 if typed is None else typed  # The rules refuse that, and say what they take.

    names, king = forms.names(request), request.text("king")
    totals = [number(field) for field in map(total_field, names) if request.text(field).strip()]
    limit = number("limit") if request.text("limit").strip() else None
    return game_result([spelled.get(x, x) for x in names], spelled.get(king, king), totals, limit)


def fields(result: GameResult, day: date) -> dict[str, object]:
    totals = dict(zip_longest(map(total_field, result.players), result.totals))
    return dict(totals, name=result.players, date=day, king=result.king, limit=result.limit)
