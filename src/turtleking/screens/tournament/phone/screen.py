"""The phone's screen."""

from collections.abc import Hashable
from typing import Any

from turtleking.screens.regions import Page, Regions
from turtleking.screens.request import Request
from turtleking.tournaments import whereabouts
from turtleking.tournaments.stored_tournament import StoredTournament


def elsewhere(request: Request, stored: StoredTournament, view: str) -> str | None:
    game = whereabouts.own_game(stored, request.key)
    game = game or whereabouts.game_to_guess_at(stored, request.key)
    return f"/g/{game.id}" if game and not view else None


def kind(request: Request, stored: StoredTournament, view: str) -> Hashable:
    return None


def draw(
    request: Request, stored: StoredTournament, context: dict[str, Any], regions: Regions
) -> Page:
    return request.draw("tournament/first.html", context, regions)
