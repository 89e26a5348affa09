"""A form that sends one command to a game."""

from turtleking.games import commands
from turtleking.games.stored_game import StoredGame
from turtleking.screens import forms
from turtleking.screens.request import Request, Response, redirect


async def run_command(request: Request, stored: StoredGame, then: str = "") -> Response:
    """`then` follows /g/ID in the address that it leads to."""
    await commands.save_form(
        request.tx, stored, [forms.command(request)], request.number("version")
    )
    return redirect(f"/g/{stored.id}{then}")
