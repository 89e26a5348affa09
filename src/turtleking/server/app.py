"""Puts the server together."""

from functools import cache, partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.routing import Route

from turtleking.bundle.release import assets_path
from turtleking.rules import Refusal
from turtleking.server import api, club_api, engine, pages, sockets, sync
from turtleking.server.assets import Assets
from turtleking.server.description import describe
from turtleking.server.guard import Guard
from turtleking.server.lifespan import lifespan
from turtleking.server.problems import on_error
from turtleking.server.settings import Settings


def create_app(settings: Settings) -> FastAPI:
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
        *sockets.router.routes,
        *sync.routes(),
        Route("/service-worker.js", engine.service_worker),
        Route("/manifest.json", engine.app_manifest),
    ]
    app.openapi = cache(partial(describe, app.openapi))  # type: ignore[method-assign]
    app.mount(assets_path(), GZipMiddleware(Assets()))
    app.router.default = pages.app
    for kind in (Refusal, HTTPException, ClientDisconnect, RequestValidationError):
        app.add_exception_handler(kind, on_error)
    app.add_middleware(Guard, settings=settings)
    return app
