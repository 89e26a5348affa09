"""Correcting a deal, and the list of all changes."""

import re

from turtleking.games.stored_game import StoredGame
from turtleking.screens.errors import UnknownPage
from turtleking.screens.frame.parts import edits
from turtleking.screens.frame.parts.changes import logged_changes
from turtleking.screens.frame.parts.command_form import run_command
from turtleking.screens.request import Request, Response


async def deal(request: Request, stored: StoredGame, number: str) -> Response:
    if not re.fullmatch("[0-9]{1,9}", number):
        raise UnknownPage
    found = stored.sheet.deal(int(number))
    # For an inserted deal, the fields are about that deal and not this one.
    fields = (
        {}
        if "insert" in request.text("type")
        else {"player": found.player, "outcome": found.outcome}
    )
    return edits.filled_in(request, fields).game_page(
        "play/corrections/deal.html", stored, deal=found
    )


async def correct(request: Request, stored: StoredGame, _: str) -> Response:
    return await run_command(request, stored)


async def changes(request: Request, stored: StoredGame) -> Response:
    return request.game_page(
        "play/corrections/changes.html", stored, entries=logged_changes(stored)
    )
