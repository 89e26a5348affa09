"""Where keepers' phones push their tails and pull their games. See docs/sync.md."""

from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from turtleking.formats.codec import dump
from turtleking.formats.json_text import parse_json, to_json
from turtleking.screens.errors import CookiesNeeded
from turtleking.screens.language import explain
from turtleking.screens.route import Rate
from turtleking.server.cookies import device_of
from turtleking.server.guard import read_body
from turtleking.server.helpers.waiting import in_chunks
from turtleking.server.problems import language_of
from turtleking.server.services import services_of
from turtleking.store import Database, Transaction, load_stored, long_work
from turtleking.store.keys import key_of
from turtleking.sync import server
from turtleking.sync.messages import Exchange, Known

LARGEST_PUSH = 2_000_000


def routes() -> list[Route]:
    gzip = [Middleware(GZipMiddleware, compresslevel=4)]
    handlers = {"news": news, "listing": listing, "exchange": exchange, "games": older_tail}
    return [Route(f"/sync/{x}", handlers[x], methods=["POST"], middleware=gzip) for x in handlers]


async def news(http: Request) -> Response:
    key = _key(http)
    return await _listed(http, key, partial(server.news, load_stored(Known, await _body(http))))


async def listing(http: Request) -> Response:
    return await _listed(http, _key(http), server.listing)


async def _listed(http: Request, key: str, read: Callable[[Transaction], Any]) -> Response:
    services_of(http).helpers.offer()
    work = partial(_as_json, services_of(http).db, key, read)
    return in_chunks(await long_work.run(work, in_turn=True))


async def _as_json(db: Database, key: str, read: Callable[[Transaction], Any]) -> Response:
    return _json(await db.run(read, key))


async def exchange(http: Request) -> Response:
    key, asked = _key(http), load_stored(Exchange, await _body(http))
    revisions = [x.revision for x in (*asked.pushed.clubs, *asked.pushed.results)]
    if not all([*revisions, *(game.since for game in asked.pushed.games)]):  # Something is new.
        services_of(http).rates.count(http, Rate.NEW_GAMES)
    explained = partial(explain, language=language_of(http))
    return _json(await server.exchange(services_of(http).db, key, asked, explained))


async def older_tail(http: Request) -> Response:
    from turtleking.migrations.tails import take  # Only a phone that has slept needs it.

    key = _key(http)
    services_of(http).rates.count(http, Rate.NEW_GAMES)
    return _json(await take(services_of(http).db, key, await _body(http)))


def _key(http: Request) -> str:
    services_of(http).rates.count(http)
    if not (device := device_of(http)):
        raise CookiesNeeded
    return key_of(device)


async def _body(http: Request) -> Any:
    return parse_json(await read_body(http.scope, http.receive, LARGEST_PUSH))


def _json(value: object) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(to_json(dump(value)), headers=headers, media_type="application/json")
