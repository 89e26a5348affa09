"""The game for the whole room. It follows the table from rematch to rematch."""

from turtleking.access.rights import Right, require
from turtleking.clubs import clubs, history
from turtleking.games import storage
from turtleking.games.stored_game import IDLE_SECONDS, StoredGame
from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Between, GameRow, Pairing
from turtleking.store.keys import new_id
from turtleking.tables import codes, lobby
from turtleking.tables.addresses import Shown, current_at

_TABLES_OFFERED = 3


async def tv(request: Request, shown: Shown) -> Response:
    address = shown.show if isinstance(shown, Pairing) else shown.id
    if address and (current := await current_at(request.tx, address)).id != shown.id:
        return redirect(f"/g/{current.id}/tv")
    if request.site.address and isinstance(shown, StoredGame):
        shown = await codes.with_code(request.tx, shown)
    return await live.page(request, shown, "/tv")


async def wait_for_table(request: Request) -> Response:
    tx = request.tx
    pairing = Pairing(id=new_id(), code=await codes.unused(tx), erase_at=tx.now + IDLE_SECONDS)
    return await live.page(request, tx.add(pairing), "/tv")


async def choices(request: Request, shown: Shown) -> Response:
    """At a TV's address, it offers this phone's tables. At a table's, it asks for the TV's code."""
    tx = request.tx
    if not isinstance(shown, Pairing):
        return request.place_page("party/tv/find_tv.html", shown)
    if shown.show:
        return redirect(f"/g/{shown.show}")
    since, mine = tx.now - IDLE_SECONDS, {club.id for club in await clubs.of_user(tx)}
    rows = await tx.find(GameRow, club=mine, touched=Between(least=since), erase_at=None)
    rows += [row for row in await history.at_others_tables(tx) if row.touched >= since]
    rows.sort(key=lambda row: -row.touched)
    tonight = [row for row in rows if not row.over or row is rows[0]][:_TABLES_OFFERED]
    tables, has_lobby = await history.summaries(tx, tonight), bool(await lobby.hosted(tx))
    return request.page("party/tv/pair.html", has_lobby=has_lobby, tables=tables)


async def pair(request: Request, shown: Shown) -> Response:
    """The first claim holds."""
    tx, chosen = request.tx, request.text("table")
    if isinstance(shown, Pairing) and not shown.show:
        if chosen:
            await require(tx, Right.KEEP, (await storage.get(tx, chosen)).row)
        shown = tx.update(shown, show=chosen or (await lobby.open_table(tx, None)).id)
    return redirect(f"/g/{shown.show if isinstance(shown, Pairing) else shown.id}")
