"""Changing the house rules of a game that has begun."""

from dataclasses import asdict

from turtleking.games.stored_game import StoredGame
from turtleking.screens.frame.parts import edits
from turtleking.screens.request import Request, Response


async def form(request: Request, stored: StoredGame) -> Response:
    filled = edits.filled_in(request, asdict(stored.sheet.rules))
    return filled.game_page("setup/house_rules/house_rules.html", stored)
