"""The whole sheet, from the first deal."""

from turtleking.games.stored_game import StoredGame
from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response


async def whole_sheet(request: Request, stored: StoredGame) -> Response:
    return live.page(request, stored, "/sheet")
