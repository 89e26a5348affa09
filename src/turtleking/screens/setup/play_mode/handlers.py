"""Whether the app deals or pours, and on how many phones."""

from dataclasses import asdict

from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.screens import forms
from turtleking.screens.frame.parts import edits
from turtleking.screens.request import Request, Response
from turtleking.tables import seats


async def form(request: Request, stored: StoredGame) -> Response:
    filled = edits.filled_in(request, asdict(stored.row.mode))
    return filled.game_page("setup/play_mode/way.html", stored)


async def choose(request: Request, stored: StoredGame) -> None:
    mode = forms.play_mode(edits.filled_in(request, asdict(stored.row.mode)))
    await storage.save(request.tx, seats.with_play_mode(stored, mode, request.tx.now))
