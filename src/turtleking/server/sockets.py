"""The WebSockets: Sheets for programs, and HTML for the pages."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fastapi import APIRouter
from starlette.websockets import WebSocket, WebSocketDisconnect

from turtleking.formats.json_text import to_json
from turtleking.games import storage
from turtleking.games.errors import UnknownGame
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Refusal
from turtleking.screens.errors import status_of
from turtleking.screens.language import choose_language
from turtleking.screens.party.tv import screen as tv
from turtleking.screens.play.finish.score import with_score
from turtleking.screens.play.game import live
from turtleking.screens.regions import Page
from turtleking.screens.render_cache import RenderCache, records_of
from turtleking.screens.request import Request
from turtleking.screens.route import rights_to
from turtleking.screens.tournament import live as tournament_live
from turtleking.server.api import sheet_text
from turtleking.server.cookies import device_of
from turtleking.server.pages import request_of
from turtleking.server.rates import address_of
from turtleking.server.rooms import Room
from turtleking.server.services import services_of
from turtleking.store import Pairing, Transaction
from turtleking.tables.addresses import shown_at
from turtleking.tournaments import storage as tournaments
from turtleking.tournaments.stored_tournament import Live, StoredTournament

LARGEST_MESSAGE = 1024
_SHORTEST_PAUSE = 0.1  # Between messages from a watcher, which has nothing to say.
_NO_COOKIE = 4401

router = APIRouter()

# Gives the next message, or None if the watcher has nothing new to see.
NextMessage = Callable[[Room], Awaitable[str | None]]
Load = Callable[[Transaction, str], Awaitable[Live]]
# Gives the page for a view, or a message that sends the viewer elsewhere.
Draw = Callable[[Request, Live, str], Awaitable[Page | str]]


@router.websocket_route("/api/games/{id}/live")
async def sheets(socket: WebSocket) -> None:
    sent = ""

    async def next_message(room: Room) -> str | None:
        nonlocal sent
        stored = room.shown
        assert isinstance(stored, StoredGame)
        seen, sent = sent, room.cache.at(stored).until_change("sheet", partial(sheet_text, stored))
        return None if seen == sent else sent

    await _serve(socket, next_message, storage.get)


@router.websocket_route("/g/{id}/live")
async def game_pages(socket: WebSocket) -> None:
    async def draw(request: Request, shown: Live, view: str) -> Page | str:
        assert not isinstance(shown, StoredTournament)
        path = live.elsewhere(shown, view)
        if path:
            return _go(path)
        return live.without_frame(await with_score(request, shown), shown, view)

    services_of(socket).helpers.offer()  # For the running score of a large club.
    await _pages(socket, live.VIEWS, shown_at, draw)


@router.websocket_route("/t/{id}/live")
async def tournament_pages(socket: WebSocket) -> None:
    async def draw(request: Request, shown: Live, view: str) -> Page | str:
        assert isinstance(shown, StoredTournament)
        if path := tournament_live.elsewhere(request, shown, view):
            return _go(path, None if view else await _game_page(request, shown, path))
        return tournament_live.without_frame(request, shown, view)

    await _pages(socket, tournament_live.SCREENS, tournaments.get, draw)


def _go(path: str, page: str | None = None) -> str:
    return to_json({"go": path, "page": page})


async def _game_page(request: Request, stored: StoredTournament, path: str) -> str | None:
    """It comes along, since 200 phones that each fetch theirs take 1.6 s to start a round."""
    game_id, slash, view = path.removeprefix("/g/").partition("/")
    if (game := stored.games.get(game_id)) is None:
        return None
    may = await request.db.run(partial(rights_to, game), request.key, lock=request.key)
    cache = request.cache_of(stored).until_change(game_id, RenderCache)
    return live.without_frame(replace(request, may=may, cache_of=cache.at), game, slash + view).html


async def _pages(socket: WebSocket, views: Collection[str], load: Load, draw: Draw) -> None:
    """A page that names the tag that it `has` gets updates, and any other gets whole pages."""
    view, has = socket.query_params.get("view", ""), socket.query_params.get("has")
    if view not in views:
        await socket.close()
        return
    # Without its cookie, a keeper's page would turn into a watcher's.
    if "needs_cookie" in socket.query_params and not device_of(socket):
        await socket.accept()
        await socket.close(_NO_COOKIE)
        return
    language = choose_language(socket.query_params.get("language"), "")
    request, checked = replace(request_of(socket), language=language), list[int]()
    sent: Page | str | None = None

    async def next_message(room: Room) -> str | None:
        nonlocal request, sent, checked
        shown = room.shown
        # A right ends, or comes to a guest who takes over, with a write to the table or the club.
        revisions = [record.revision for record in records_of(shown)[:2]]
        if not checked or (checked != revisions and (request.may or _stands_in(request, shown))):
            may = await request.db.run(partial(rights_to, shown), request.key)
            request, checked = replace(request, may=may), revisions
        old, sent = sent, await draw(request, shown, view)
        if isinstance(sent, str):
            return None if isinstance(old, str) else sent
        return _news(room.cache, None if isinstance(old, str) else old, sent, has)

    socket.scope["answers_heartbeats"] = True  # See run.py.
    await _serve(socket, next_message, load, None if view in tv.VIEWS else request.key)


def _stands_in(request: Request, shown: Live) -> bool:
    party = None if isinstance(shown, Pairing) else shown.table.party
    return bool(party and party.run_by(request.key, request.db.now()))


def _news(cache: RenderCache, old: Page | None, new: Page, has: str | None) -> str | None:
    """Someone else's secret leaves a page as it was, and then not a byte is sent."""
    if old is None:
        return "" if new.tag == has else new.html
    if old.tag == new.tag:
        return None
    return cache.until_change((old, new), partial(new.update_from, old)) if has else new.html


async def _serve(
    socket: WebSocket, next_message: NextMessage, load: Load, phone: str | None = ""
) -> None:
    """A refusal closes the socket with 4000 plus its HTTP status."""
    services = services_of(socket)
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        await socket.accept()
        try:
            services.rates.count(socket)
            shown_id = socket.path_params["id"]
            shown = await services.db.run(lambda tx: load(tx, shown_id), lock=shown_id)
            address = address_of(socket) if services.rates.enabled else None
            with services.rooms.enter(shown, address, phone) as (room, changed):
                if len(room.watchers) == 1:
                    # Word of a change that came before the room was there has been passed over.
                    await services.db.run(room.reload)
                await _speak(socket, room, changed, next_message)
        except Refusal as refusal:
            await socket.close(4000 + status_of(refusal), refusal.code)


async def _speak(
    socket: WebSocket, room: Room, changed: asyncio.Event, next_message: NextMessage
) -> None:
    listener = asyncio.create_task(_listen(socket, changed))
    try:
        while not listener.done():
            if room.gone:
                raise UnknownGame
            changed.clear()
            if (message := await next_message(room)) is not None:
                await socket.send_text(message)
            await changed.wait()
    finally:
        listener.cancel()


async def _listen(socket: WebSocket, changed: asyncio.Event) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        await asyncio.sleep(_SHORTEST_PAUSE)
    changed.set()
