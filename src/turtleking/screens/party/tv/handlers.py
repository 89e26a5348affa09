"""The game for the whole room. It follows the table from rematch to rematch."""

from dataclasses import replace

from turtleking.games.stored_game import StoredGame
from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Pairing
from turtleking.tables import codes
from turtleking.tables.addresses import Place, Shown, current_at


async def tv(request: Request, shown: Shown) -> Response:
    return await _page(request, shown, "/tv")


async def stage(request: Request, place: Place) -> Response:
    if not request.phone.keeps:
        return redirect(f"/g/{place.id}/tv")
    return await _page(request, place, "/stage")


async def choose_stage(request: Request, place: Place) -> None:
    """Makes the asker's device the party's stage, or an ordinary screen again."""
    party, is_wanted = place.table.party, bool(request.text("stage"))
    if party and (is_wanted or party.stage == request.key):
        party = replace(party, stage=request.key if is_wanted else None)
        request.tx.update(place.table, party=party)


async def _page(request: Request, shown: Shown, view: str) -> Response:
    address = shown.show if isinstance(shown, Pairing) else shown.id
    if address and (current := await current_at(request.tx, address)).id != shown.id:
        return redirect(f"/g/{current.id}{view}")
    if request.site.address and isinstance(shown, StoredGame) and not shown.row.tournament:
        shown = await codes.with_code(request.tx, shown)
    return await live.page(request, shown, view)
