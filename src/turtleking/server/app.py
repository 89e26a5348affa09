"""Puts the server together."""

from functools import cache, partial
from importlib.metadata import version

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import Route, request_response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from turtleking.rules import Refusal
from turtleking.screens.render import ASSETS
from turtleking.server import api, pages, sockets
from turtleking.server.description import describe
from turtleking.server.guard import Guard
from turtleking.server.lifespan import lifespan
from turtleking.server.problems import on_error
from turtleking.server.settings import Settings

_API = [route for route in api.router.routes if isinstance(route, Route)]


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if path.endswith(".js"):  # Windows may have another type in its registry.
            response.headers["Content-Type"] = "text/javascript"
        return response


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="Turtle King",
        version=version("turtleking"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=partial(lifespan, settings),
        # The API reads its own bodies. Plain routes spare it FastAPI's search for parameters.
        routes=[
            *(Route(each.path, each.endpoint, methods=each.methods) for each in _API),
            *sockets.router.routes,
        ],
        # Traces would hold the games' addresses.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.openapi = cache(lambda: describe(app, _API))  # type: ignore[method-assign]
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
