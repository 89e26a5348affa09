"""Mounts the screens' routes, and says which phone is asking."""

from dataclasses import replace
from functools import partial
from urllib.parse import parse_qs

from starlette import requests, responses, routing
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from turtleking.bundle.release import assets_path, release
from turtleking.rules import Refusal
from turtleking.screens.errors import TooLarge, UnknownPage
from turtleking.screens.request import Request, Response, Site
from turtleking.screens.route import Rate, Route
from turtleking.screens.routes import ROUTES, answer
from turtleking.server import cookies, rates
from turtleking.server.guard import LARGEST_BODY, read_body
from turtleking.server.network import host_name, is_local
from turtleking.server.problems import language_of, retry_after
from turtleking.server.services import services_of
from turtleking.server.uploads import read_upload

_MOST_FIELDS = 2000
_METHODS = ["GET", "HEAD", "POST"]


def routes() -> list[routing.Route]:
    """Each takes all the methods, so that a wrong one gets a page and not JSON."""
    gzip = [Middleware(GZipMiddleware, compresslevel=4)]
    return [
        routing.Route(route.path, partial(_page, route), methods=_METHODS, middleware=gzip)
        for route in ROUTES
    ]


async def not_found(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    elif scope["method"] not in _METHODS:
        raise HTTPException(405, headers={"Allow": ", ".join(_METHODS)})
    elif scope["path"].startswith("/api/"):
        raise UnknownPage
    else:
        await routing.request_response(partial(_page, None))(scope, receive, send)


def request_of(connection: HTTPConnection) -> Request:
    services = services_of(connection)
    return Request(
        db=services.db,
        method="POST" if connection.scope.get("method") == "POST" else "GET",
        path=connection.scope["path"],
        device=cookies.device_of(connection),
        language=language_of(connection),
        fields=parse_qs(connection.url.query, keep_blank_values=True),
        site=Site(assets=assets_path(), address=_address(connection)),
        follow="turtleking-shell" in connection.headers,
        accepted=connection.headers.get("accept-language", ""),
        page_cache=services.rooms.rendered,
    )


def _address(connection: HTTPConnection) -> str | None:
    settings, host = services_of(connection).settings, connection.headers["host"]
    if settings.public_url or is_local(host_name(host)):
        return settings.public_url or settings.lan_url
    return f"{'https' if connection.url.is_secure else 'http'}://{host}"


async def _page(route: Route | None, http: requests.Request) -> responses.Response:
    limiter, request = services_of(http).rates, request_of(http)
    try:
        limiter.count(http)
        if route is None:
            raise UnknownPage
        if route.rate is Rate.CODES:
            limiter.check(http, rates.WRONG_CODES)
        if route.rate and (request.posted or route.act is None):
            limiter.count(http, rates.OF_ROUTES[route.rate])
        if request.posted:
            request = await _with_form(http, request, route)
        page = await answer(request, route, http.path_params)
        if route.rate is Rate.CODES and page.status == 404:
            limiter.count(http, rates.WRONG_CODES)
    except Refusal as refusal:
        response = _response(http, request, request.problem_page(refusal))
        response.headers.update(retry_after(refusal))
        return response
    return _response(http, request, page)


async def _with_form(http: requests.Request, request: Request, route: Route) -> Request:
    if route.takes_file:
        fields, upload = await read_upload(http)
        return replace(request, fields=fields, upload=upload)
    body = (await read_body(http.scope, http.receive)).decode(errors="replace")
    try:
        form = parse_qs(body, keep_blank_values=True, max_num_fields=_MOST_FIELDS)
    except ValueError:
        raise TooLarge(most=LARGEST_BODY // 1000) from None
    return replace(request, fields={**request.fields, **form})


def _response(http: requests.Request, request: Request, page: Response) -> responses.Response:
    headers = {"Cache-Control": "no-store", "Turtleking-Release": release()}
    if page.location:
        headers["Location"] = page.location
    if page.filename:
        headers["Content-Disposition"] = f'attachment; filename="{page.filename}"'
    response = responses.Response(page.body, page.status, headers, page.media_type)
    cookies.set_cookies(http, response, is_visit=not request.follow, language=page.language)
    return response
