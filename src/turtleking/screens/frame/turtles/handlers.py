"""Choosing a player's turtle."""

from turtleking.games import commands, storage
from turtleking.games.stored_game import StoredGame
from turtleking.screens import forms
from turtleking.screens.request import Request, Response, redirect


async def picker(request: Request, stored: StoredGame) -> Response:
    player = stored.sheet.player(request.number("player"))
    turtle = forms.picked_turtle(request) if request.posted else stored.turtles[player.id]
    back = _back(request, stored)
    return request.game_page(
        "frame/turtles/choose.html", stored, player=player, look=turtle.look, back=back
    )


async def choose(request: Request, stored: StoredGame) -> Response:
    player, turtle = stored.sheet.player(request.number("player")), forms.picked_turtle(request)
    await storage.save(request.tx, commands.with_turtle(stored, player.id, turtle, request.tx.now))
    return redirect(_back(request, stored))


def _back(request: Request, stored: StoredGame) -> str:
    return f"/g/{stored.id}{'/players' if request.text('from') == 'players' else ''}"
