"""Serves the screens, and says which phone is asking."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import parse_qs

from starlette import requests, responses
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from turtleking.bundle.release import assets_path, release
from turtleking.rules import Refusal
from turtleking.screens.errors import TooLarge, UnknownPage
from turtleking.screens.request import Request, Response, Site
from turtleking.screens.route import Rate, Route
from turtleking.screens.routes import answer, route_at
from turtleking.server import cookies
from turtleking.server.guard import LARGEST_BODY, read_body
from turtleking.server.helpers.waiting import ProgressLines, in_chunks
from turtleking.server.look_pages import cacheable, compiled
from turtleking.server.network import host_name, is_local
from turtleking.server.problems import language_of, retry_after
from turtleking.server.services import services_of
from turtleking.server.uploads import read_upload

_MOST_FIELDS = 2000
_FILES = (".csv", ".json", ".xlsx")
_READY = 202
_WORTH_COMPRESSING = 1000
_METHODS = ["GET", "HEAD", "POST"]


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    """Takes every address that nothing else has. A wrong one gets a page, except in the API."""
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    elif scope["method"] not in _METHODS:
        raise HTTPException(405, headers={"Allow": ", ".join(_METHODS)})
    elif scope["path"].startswith("/api/"):
        raise UnknownPage
    else:
        lines = ProgressLines(send)
        response = await _page(requests.Request(scope, receive), lines)
        if lines.has_begun:
            await lines.end(response)
        elif len(response.body) > _WORTH_COMPRESSING:
            await GZipMiddleware(in_chunks(response), compresslevel=4)(scope, receive, send)
        else:
            await response(scope, receive, send)


def request_of(connection: HTTPConnection) -> Request:
    services = services_of(connection)
    return Request(
        db=services.db,
        method="POST" if connection.scope.get("method") == "POST" else "GET",
        path=connection.scope["path"],
        device=cookies.device_of(connection),
        language=language_of(connection),
        fields=parse_qs(connection.scope["query_string"].decode("latin-1"), keep_blank_values=True),
        site=Site(assets=assets_path(), address=_address(connection)),
        follow="turtleking-shell" in connection.headers,
        accepted=connection.headers.get("accept-language", ""),
        cache_of=services.rooms.cache_of,
    )


def _address(connection: HTTPConnection) -> str | None:
    settings, host = services_of(connection).settings, connection.headers["host"]
    if settings.public_url or is_local(host_name(host)):
        return settings.public_url or settings.lan_url
    return f"{'https' if cookies.is_secure(connection) else 'http'}://{host}"


async def _page(http: requests.Request, lines: ProgressLines) -> responses.Response:
    limiter, request = services_of(http).rates, request_of(http)
    route, in_path = route_at(request.path)
    try:
        limiter.count(http)
        is_guess = route.rate is Rate.WRONG_CODES and bool(in_path or request.text("code"))
        if is_guess:
            limiter.check_guess(http)
        elif route.rate not in (None, Rate.WRONG_CODES) and (request.posted or not route.act):
            limiter.count(http, route.rate)
        if request.posted and route.act:
            request = await _with_form(http, request, route)
        page = await _answer(http, request, route, in_path, lines)
        if is_guess:
            limiter.count_guess(http, is_wrong=page.status == 404)
    except Refusal as refusal:
        response = _response(http, request, request.problem_page(refusal))
        response.headers.update(retry_after(refusal))
        return response
    if route.is_look and page.is_public and page.status == 200 and not request.posted:
        return cacheable(http, _without_cookies(page))
    return _response(http, request, page)


async def _answer(
    http: requests.Request,
    request: Request,
    route: Route,
    in_path: Mapping[str, str],
    lines: ProgressLines,
) -> Response:
    """A page that shows progress has a file made, and then lets its browser fetch that."""
    helpers, is_file = services_of(http).helpers, request.path.endswith(_FILES)
    shows_progress = "turtleking-progress" in http.headers
    is_file_work = is_file or request.path.startswith("/files")
    helpers.offer(is_file_work, lines.tell if shows_progress else None)
    if request.path == "/files" and not request.posted:
        helpers.expect_file()
    file = request.device, request.path, http.scope["query_string"]
    if is_file and (ready := helpers.ready_files.pop(file, None)) and not shows_progress:
        return ready
    if route.is_look:
        await asyncio.shield(compiled(request.language))
    page = await answer(request, route, in_path)
    if not (page.filename and shows_progress):
        return page
    helpers.ready_files[file] = page
    return Response(status=_READY)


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
    response = _without_cookies(page)
    cookies.set_cookies(http, response, is_visit=not request.follow, language=page.language)
    return response


def _without_cookies(page: Response) -> responses.Response:
    headers = {"Cache-Control": "no-store", "Turtleking-Release": release()}
    if page.location:
        headers["Location"] = page.location
    if page.filename:
        headers["Content-Disposition"] = f'attachment; filename="{page.filename}"'
    return responses.Response(page.body, page.status, headers, page.media_type)
