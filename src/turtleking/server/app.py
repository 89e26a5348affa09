"""Puts the server together."""

from collections.abc import Awaitable, Callable
from functools import cache, partial
from importlib.metadata import version
from typing import cast

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.routing import Match, Route, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from turtleking.bundle.release import assets_path
from turtleking.rules import Refusal
from turtleking.server import api, club_api, engine, pages, sockets, sync, tournament_api
from turtleking.server.assets import Assets
from turtleking.server.description import describe
from turtleking.server.guard import Guard, with_strict_headers
from turtleking.server.lifespan import lifespan
from turtleking.server.problems import on_error
from turtleking.server.settings import Settings

_EXPECTED = (Refusal, HTTPException, ClientDisconnect, RequestValidationError)


class App:
    """Pages, sockets and commands are most of the work, so they go past FastAPI's layers."""

    def __init__(self, settings: Settings) -> None:
        self._guard, self._rest = Guard(settings), _rest(settings)
        self._not_pages = {getattr(x, "path", "/").split("/")[1] for x in self._rest.routes}
        self.state = self._rest.state

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self
        if scope["type"] == "lifespan":
            await self._rest(scope, receive, send)
        elif scope["type"] == "http":
            await self._answer(Request(scope, receive), with_strict_headers(scope, send))
        elif not self._guard.objection(scope) and (serve := _socket_handler(scope)):
            await serve(WebSocket(scope, receive, send))
        else:
            await send({"type": "websocket.close"})

    async def _answer(self, http: Request, send: Send) -> None:
        scope, path = http.scope, http.scope["path"]
        try:
            if objection := self._guard.objection(scope):
                raise objection
            with self.state.services.rates.storing(http):
                if http.method == "POST" and (match := api.COMMANDS.fullmatch(path)):
                    response = await api.run_command(match[1], http)
                    await response(scope, http.receive, send)
                elif path[1:].partition("/")[0] in self._not_pages:
                    await self._rest(scope, http.receive, send)
                else:
                    await pages.app(scope, http.receive, send)
        except _EXPECTED as error:
            await (await on_error(http, error))(scope, http.receive, send)


def _socket_handler(scope: Scope) -> Callable[[WebSocket], Awaitable[None]] | None:
    """Starlette's router would stay in the socket's stack, which every message resumes."""
    for route in sockets.router.routes:
        match, found = route.matches(scope)
        if match is Match.FULL:
            scope.update(found)
            return cast("WebSocketRoute", route).endpoint
    return None


def _rest(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="Turtle King",
        version=version("turtleking"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=partial(lifespan, settings),
        # Traces would hold the games' addresses.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.router.routes += [
        *api.router.routes,
        *club_api.router.routes,
        *tournament_api.router.routes,
        *sync.routes(),
        Route("/service-worker.js", engine.service_worker),
        Route("/manifest.json", engine.app_manifest),
    ]
    app.openapi = cache(partial(describe, app.openapi))  # type: ignore[method-assign]
    app.mount(assets_path(), Assets())
    app.router.default = pages.app
    for kind in _EXPECTED:
        app.add_exception_handler(kind, on_error)
    return app
