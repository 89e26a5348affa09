"""A game's own address. It shows the lobby, the sheet, the dealt game, the crowning or a result."""

from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Pairing, Played
from turtleking.tables.addresses import Shown


async def play(request: Request, shown: Shown | Played) -> Response:
    if isinstance(shown, Played):
        return await request.played_page("club/results/result.html", shown)
    if isinstance(shown, Pairing):
        return redirect(f"/g/{shown.id}/pair")
    return await live.page(request, shown, "")


async def whole_sheet(request: Request, shown: Shown) -> Response:
    return await live.page(request, shown, "/sheet")
