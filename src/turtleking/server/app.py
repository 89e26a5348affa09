"""Puts the server together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import request_response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from turtleking.games.chores import Chores
from turtleking.games.errors import Unavailable
from turtleking.games.games import Games
from turtleking.rules import Refusal
from turtleking.screens.render import ASSETS
from turtleking.server import api, pages, sockets
from turtleking.server.description import describe
from turtleking.server.guard import Guard
from turtleking.server.network import url_of
from turtleking.server.problems import on_error
from turtleking.server.rates import Rates
from turtleking.server.rooms import Rooms
from turtleking.server.services import Services
from turtleking.server.settings import Settings
from turtleking.sql.store import open_store


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if path.endswith(".js"):  # Windows may have another type in its registry.
            response.headers["Content-Type"] = "text/javascript"
        return response


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        store = open_store(settings.database)
        games, rooms = Games(store), Rooms()
        games.listeners.append(rooms.hear)
        app.state.services = Services(settings, games, rooms, Rates(settings.rate_limits))
        with suppress(Unavailable):  # `turtleking games` makes its links from this.
            here = settings.public_url or settings.lan_url or url_of(settings.host, settings.port)
            await store.put_note("address", here)
        chores = Chores(games)
        chores.start()
        yield
        chores.stop()
        store.close()

    app = FastAPI(
        title="Turtle King",
        version=version("turtleking"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        routes=[*api.router.routes, *sockets.router.routes],
    )
    app.openapi = cache(lambda: describe(app))  # type: ignore[method-assign]
    app.mount(pages.assets_path(), GZipMiddleware(_Assets(directory=ASSETS)))
    app.router.default = _screens
    for kind in (Refusal, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, on_error)
    app.add_middleware(Guard, settings=settings)
    return app


_pages = GZipMiddleware(request_response(pages.page), compresslevel=4)


async def _screens(scope: Scope, receive: Receive, send: Send) -> None:
    """Whatever no route takes is for the screens, which have their own table of routes."""
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    elif scope["method"] in ("GET", "HEAD", "POST"):
        await _pages(scope, receive, send)
    else:
        raise HTTPException(405, headers={"Allow": "GET, HEAD, POST"})
