"""The WebSockets: Sheets for programs, and HTML for the pages."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from fastapi import APIRouter
from starlette.websockets import WebSocket, WebSocketDisconnect

from turtleking.rules import Refusal
from turtleking.screens.language import choose_language
from turtleking.screens.messages import status_of
from turtleking.screens.pages import play
from turtleking.screens.visit import Visit
from turtleking.server.api import sheet_text
from turtleking.server.pages import request_of
from turtleking.server.rates import address_of
from turtleking.server.rooms import Room
from turtleking.server.services import services_of

LARGEST_MESSAGE = 1024
_SHORTEST_PAUSE = 0.1  # Between messages from a watcher. A page sends one every ten seconds.
_GAME_IS_GONE = 4404

router = APIRouter()

# Gives the next message, or None if the watcher has nothing new to see.
Painter = Callable[[Room], str | None]


@router.websocket_route("/api/games/{id}/live")
async def sheets(socket: WebSocket) -> None:
    sent = 0

    def paint(room: Room) -> str | None:
        nonlocal sent
        seen, sent = sent, room.table.game.version
        return None if seen == sent else room.picture("sheet", sheet_text)

    await _serve(socket, paint)


@router.websocket_route("/g/{id}/live")
async def pages(socket: WebSocket) -> None:
    """An empty message is a sign of life."""
    view, sent = socket.query_params.get("view", ""), socket.query_params.get("revision")
    if view not in play.VIEWS:
        await socket.close()
        return
    language = choose_language(socket.query_params.get("language"), "")
    services, request = services_of(socket), replace(request_of(socket), language=language)
    visit = Visit(request, services.games, services.rooms.picture)

    def paint(room: Room) -> str:
        nonlocal sent
        seen, sent = sent, str(room.table.revision)
        return "" if seen == sent else play.update(visit, room.table, view)

    await _serve(socket, paint)


async def _serve(socket: WebSocket, paint: Painter) -> None:
    """A refusal closes the socket with 4000 plus its HTTP status."""
    services = services_of(socket)
    with suppress(WebSocketDisconnect, OSError):
        await socket.accept()
        try:
            services.rates.count(socket)
            table = await services.games.table(socket.path_params["id"])
            address = address_of(socket) if services.rates.enabled else None
            with services.rooms.enter(table, address) as (room, bell):
                if len(room.bells) == 1:
                    # Word of a change that came before the room was there has been passed over.
                    await services.games.table(table.id)
                speaker = asyncio.create_task(_speak(socket, room, bell, paint))
                try:
                    await _listen(socket, bell)
                finally:
                    speaker.cancel()
        except Refusal as refusal:
            await socket.close(4000 + status_of(refusal), refusal.code)


async def _speak(socket: WebSocket, room: Room, bell: asyncio.Event, paint: Painter) -> None:
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        while not room.gone:
            bell.clear()
            if (message := paint(room)) is not None:
                await socket.send_text(message)
            await bell.wait()
        await socket.close(_GAME_IS_GONE, "unknown_game")


async def _listen(socket: WebSocket, bell: asyncio.Event) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        bell.set()
        await asyncio.sleep(_SHORTEST_PAUSE)
