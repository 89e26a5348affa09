"""What the API's routes share: who is calling, and reading and writing JSON."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import orjson
from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import TypeAdapter

from turtleking.access.rights import Guarded, Right, require
from turtleking.screens.route import Rate
from turtleking.server import bodies, rates
from turtleking.server.guard import read_body
from turtleking.server.problems import NoToken
from turtleking.server.services import services_of
from turtleking.store import Transaction
from turtleking.store.keys import key_of

T = TypeVar("T")

_BEARER = HTTPBearer(auto_error=False, scheme_name="keeper_token")


@dataclass(frozen=True)
class Caller:
    """`key` is that of the bearer token, or empty."""

    request: Request
    key: str = ""

    def count(self, rate: Rate | None = None) -> None:
        limit = rates.OF_ROUTES[rate] if rate else rates.REQUESTS
        services_of(self.request).rates.count(self.request, limit)

    async def body(self, shape: TypeAdapter[T]) -> Callable[[], T]:
        """It is parsed when that is called, so that a missing right is what a caller hears of."""
        raw = await read_body(self.request.scope, self.request.receive)
        return lambda: bodies.parse(shape, raw)

    async def run(self, work: Callable[[Transaction], Awaitable[T]], lock: str = "") -> T:
        async def with_token(tx: Transaction) -> T:
            tx.has_token = True
            return await work(tx)

        return await services_of(self.request).db.run(with_token, self.key, lock)

    async def require(self, tx: Transaction, right: Right, thing: Guarded) -> None:
        if not self.key:
            raise NoToken
        await require(tx, right, thing)


async def _with_token(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> Caller:
    token = bearer.credentials.strip() if bearer else ""
    return Caller(request, token and key_of(token))


WithToken = Annotated[Caller, Depends(_with_token)]


def json_response(data: Any, status: int = 200, location: str | None = None) -> Response:
    """With the standard encoder, this would be a seventh of a deal's time."""
    headers = {"Cache-Control": "no-store"} | ({"Location": location} if location else {})
    body = data if isinstance(data, str) else orjson.dumps(data)
    return Response(body, status, headers, "application/json")
