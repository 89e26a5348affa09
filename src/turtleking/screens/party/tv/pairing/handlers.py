"""Giving a TV a table to show, and moving it to another."""

from turtleking.access.rights import Right, allowed, require
from turtleking.clubs import clubs, history
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.screens.party.tv.screen import is_stage
from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Between, GameRow, Pairing, Role, Table, Tournament, Transaction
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
    is_open = isinstance(place, Lobby) and not place.tournament
    lobby_id = place.id if place and is_open and await _keeps(tx, place.table) else None
    tournaments = (await _tournaments_kept(tx, IDLE_SECONDS))[:_TABLES_OFFERED]
    return request.page(
        "party/tv/pairing/pair.html", lobby_id=lobby_id, tables=tables, tournaments=tournaments
    )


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
    tx, with_tv, lobby_id, tournaments = request.tx, [], None, []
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
        others = [x for x in await _tournaments_kept(tx, 2 * IDLE_SECONDS) if x.id != place.id]
        shown = await pairings.addresses_shown(tx, {x.id for x in others})
        tournaments = [x for x in others if x.id in shown]
    context = {
        "with_tv": with_tv,
        "lobby_with_tv": lobby_id,
        "tournaments_with_tv": tournaments,
        "is_stage": is_stage(request, place),
    }
    return request.place_page("party/tv/pairing/find_tv.html", place, None, **context)


async def _kept(tx: Transaction, address: str) -> Place:
    place = await place_at(tx, address)
    await require(tx, Right.KEEP, place.table if isinstance(place, Lobby) else place.row)
    return place


async def _kept_lately(tx: Transaction, seconds: float) -> list[GameRow]:
    """The latest first. A tournament is offered whole, and not table by table."""
    since, mine = tx.now - seconds, {club.id for club in await clubs.of_user(tx)}
    rows = await tx.find(GameRow, club=mine, touched=Between(least=since), erase_at=None)
    for row in await history.at_others_tables(tx, Role.PLAYER):
        if row.touched >= since and await _keeps(tx, row):
            rows.append(row)
    return sorted((row for row in rows if not row.tournament), key=lambda row: -row.touched)


async def _tournaments_kept(tx: Transaction, seconds: float) -> list[Tournament]:
    """The latest first. Each round that begins renews its lobby's code."""
    rows = await tx.find(Tournament, club={club.id for club in await clubs.of_user(tx)})
    place = await lobby.attended(tx)
    if isinstance(place, Lobby) and place.tournament and place.tournament not in rows:
        rows.append(place.tournament)
    lobbies = zip(rows, await tx.get_each(*((Table, row.id) for row in rows)), strict=True)
    lately = [(x, its) for x, its in lobbies if its and its.code_drawn >= tx.now - seconds]
    lately.sort(key=lambda pair: -pair[1].code_drawn)
    return [row for row, its_lobby in lately if await _keeps(tx, its_lobby)]


async def _keeps(tx: Transaction, thing: Table | GameRow) -> bool:
    return Right.KEEP in await allowed(tx, thing)
