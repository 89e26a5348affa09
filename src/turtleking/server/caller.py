"""What the API's routes share: who is calling, and writing JSON."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import orjson
from fastapi import Request, Response
from fastapi.security.utils import get_authorization_scheme_param

from turtleking.access.rights import Guarded, Right, require
from turtleking.clubs import clubs
from turtleking.screens.route import Rate
from turtleking.server.guard import header, read_body
from turtleking.server.problems import NoToken
from turtleking.server.services import services_of
from turtleking.store import Club, Transaction
from turtleking.store.keys import key_of

T = TypeVar("T")


class Caller:
    """Making one counts the request towards its address's `rate`."""

    def __init__(self, request: Request, rate: Rate | None = None) -> None:
        self._request, self.services = request, services_of(request)
        self.services.rates.count(request, rate)
        scheme, token = get_authorization_scheme_param(header(request.scope, b"authorization"))
        self.key = key_of(token) if token and scheme.lower() == "bearer" else ""

    async def body(self) -> bytes:
        return await read_body(self._request.scope, self._request.receive)

    async def run(self, work: Callable[[Transaction], Awaitable[T]], lock: str = "") -> T:
        async def with_token(tx: Transaction) -> T:
            tx.has_token = True
            return await work(tx)

        return await self.services.db.run(with_token, self.key, lock)

    async def require(self, tx: Transaction, right: Right, thing: Guarded) -> None:
        if not self.key:
            raise NoToken
        await require(tx, right, thing)

    async def club_to_play_in(self, tx: Transaction, address: str | None, new_key: str) -> Club:
        """From here on the asker is the new keeper token, so what is started is its own."""
        club = None if address is None else await clubs.at_address(tx, address)
        if club:
            await self.require(tx, Right.MEMBER, club)
        tx.device = new_key
        return club or await clubs.found(tx)


def json_response(data: Any, status: int = 200, location: str | None = None) -> Response:
    """With the standard encoder, this would be a seventh of a deal's time."""
    headers = {"Cache-Control": "no-store"} | ({"Location": location} if location else {})
    body = data if isinstance(data, str) else orjson.dumps(data)
    return Response(body, status, headers, "application/json")
