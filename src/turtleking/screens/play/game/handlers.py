"""A game's own address. It shows the lobby, the sheet, the dealt game, the crowning or a result."""

from dataclasses import replace

from turtleking.games import storage
from turtleking.games.errors import HasNoSheet
from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response, redirect
from turtleking.screens.route import rights_to
from turtleking.store import Pairing
from turtleking.tables.addresses import shown_at


async def play(request: Request, address: str) -> Response:
    tx = request.tx
    try:
        shown = await shown_at(tx, address)
    except HasNoSheet:
        row = await storage.get_played(tx, address)
        return await replace(request, may=await rights_to(row, tx)).played_page(
            "club/results/result.html", row
        )
    if isinstance(shown, Pairing):
        return redirect(f"/g/{address}/pair")
    return live.page(replace(request, may=await rights_to(shown, tx)), shown, "")
