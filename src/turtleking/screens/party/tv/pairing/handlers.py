"""Giving a TV a table to show, and moving it to another."""

from turtleking.access.rights import Right, allowed, require
from turtleking.clubs import clubs, history
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.screens.party.tv.screen import is_stage
from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Between, GameRow, Pairing, Role, Transaction
from turtleking.tables import lobby, pairings
from turtleking.tables.addresses import Lobby, Place, Shown, place_at

_TABLES_OFFERED = 3


async def wait_for_table(request: Request) -> Response:
    return await live.page(request, await pairings.new(request.tx), "/tv")


async def choices(request: Request, shown: Shown) -> Response:
    """At a TV's address, it offers this phone's tables. At a table's, it asks which TV."""
    tx = request.tx
    if not isinstance(shown, Pairing):
        return await _find_tv(request, shown)
    if shown.show:
        return redirect(f"/g/{shown.show}")
    rows = await _kept_lately(tx, IDLE_SECONDS)
    tonight = [row for row in rows if not row.over or row is rows[0]][:_TABLES_OFFERED]
    tables, place = await history.summaries(tx, tonight), await lobby.attended(tx)
    runs_lobby = isinstance(place, Lobby) and Right.KEEP in await allowed(tx, place.table)
    lobby_id = place.id if place and runs_lobby else None
    return request.page("party/tv/pairing/pair.html", lobby_id=lobby_id, tables=tables)


async def pair(request: Request, shown: Shown) -> Response:
    """The first claim holds. At a table's address, it takes the TVs that show `instead_of`."""
    tx, chosen = request.tx, request.text("table")
    if not isinstance(shown, Pairing):
        if old := request.text("instead_of"):
            await pairings.move(tx, await _kept(tx, old), await _kept(tx, shown.id))
        return redirect(f"/g/{shown.id}")
    if not shown.show:
        address = (await _kept(tx, chosen) if chosen else await lobby.open_table(tx, None)).id
        shown = pairings.show(tx, shown, address)
    return redirect(f"/g/{shown.show}")


async def _find_tv(request: Request, place: Place) -> Response:
    tx, with_tv, lobby_id = request.tx, [], None
    if request.phone.keeps:
        # A TV is paired for so long, with a table that may have been idle for as long before.
        rows = await _kept_lately(tx, 2 * IDLE_SECONDS)
        shown = await pairings.addresses_shown(tx, {x.id for x in rows} | {x.table for x in rows})
        tables = {x.table for x in rows if {x.id, x.table} & shown} - {place.table.id}
        latest = {x.table: x for x in reversed(rows) if x.table in tables}
        with_tv = await history.summaries(tx, [x for x in rows if x is latest.get(x.table)])
        hosted = await lobby.hosted(tx)
        if hosted and hosted.id != place.id and await pairings.addresses_shown(tx, {hosted.id}):
            lobby_id = hosted.id
    context = {"with_tv": with_tv, "lobby_with_tv": lobby_id, "is_stage": is_stage(request, place)}
    return request.place_page("party/tv/pairing/find_tv.html", place, None, **context)


async def _kept(tx: Transaction, address: str) -> Place:
    place = await place_at(tx, address)
    await require(tx, Right.KEEP, place.table if isinstance(place, Lobby) else place.row)
    return place


async def _kept_lately(tx: Transaction, seconds: float) -> list[GameRow]:
    """The latest first."""
    since, mine = tx.now - seconds, {club.id for club in await clubs.of_user(tx)}
    rows = await tx.find(GameRow, club=mine, touched=Between(least=since), erase_at=None)
    for row in await history.at_others_tables(tx, Role.PLAYER):
        if row.touched >= since and Right.KEEP in await allowed(tx, row):
            rows.append(row)
    return sorted(rows, key=lambda row: -row.touched)
