"""What every request passes first: known host, same site, bounded body, strict headers."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turtleking.access.rights import NotAllowed
from turtleking.rules.errors import translatable
from turtleking.screens.errors import TooLarge
from turtleking.server.network import as_ip, host_name, is_local
from turtleking.server.problems import problem
from turtleking.server.services import services_of
from turtleking.server.settings import Settings

LARGEST_BODY = 64_000

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "font-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'; connect-src 'self'"
)
# A script's own policy counts only when it runs as a worker, and those run Python.
_SCRIPTS_POLICY = (
    b"content-security-policy",
    b"default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; "
    b"frame-ancestors 'none'",
)
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
# With no-referrer, a browser would send `Origin: null` with our own forms.
_HEADERS = [(b"referrer-policy", b"same-origin"), (b"x-content-type-options", b"nosniff")]


class UnknownHost(NotAllowed):
    code = "unknown_host"
    text = translatable("The server does not go by this name. Start it with --allow-host NAME.")


class CrossSite(NotAllowed):
    code = "cross_site"
    text = translatable("Another site may not do this.")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public_url = settings.public_url
        names = [*settings.allowed_hosts, settings.host, urlsplit(self._public_url or "").netloc]
        self._names = frozenset(filter(None, map(host_name, names)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                host = HTTPConnection(scope).headers.get("host", "")
                policy = _SCRIPTS_POLICY if scope["path"].endswith(".js") else _policy(host)
                message["headers"] = [*message["headers"], policy, *_HEADERS]
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._objection(HTTPConnection(scope))
        if scope["type"] == "http":
            connection = HTTPConnection(scope)
            app = problem(connection, refusal) if refusal else self._app
            with services_of(connection).rates.storing(connection):
                await app(scope, receive, send_strictly)
        elif refusal:
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    def _objection(self, connection: HTTPConnection) -> NotAllowed | None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not _is_known(host, self._names):
            return UnknownHost()
        if origin is None or connection.scope.get("method") in ("GET", "HEAD"):
            return None
        own = (f"http://{host}", f"https://{host}", self._public_url)
        return None if origin in own else CrossSite()


@lru_cache(64)
def _policy(host: str) -> tuple[bytes, bytes]:
    """Before iOS 15.4, 'self' does not cover a page's own WebSockets."""
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    return b"content-security-policy", f"{_POLICY}{sockets}".encode()


@lru_cache(64)
def _is_known(host: str, names: frozenset[str]) -> bool:
    """Any other name may be a stranger's, pointed at this machine (DNS rebinding)."""
    name = host_name(host)
    return name in names or is_local(name) or as_ip(name) is not None


async def read_body(scope: Scope, receive: Receive, most: int = LARGEST_BODY) -> bytes:
    announced = HTTPConnection(scope).headers.get("content-length", "")
    size, body = int(announced) if announced.isdecimal() else 0, bytearray()
    while max(size, len(body)) <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= most:
            return bytes(body)
    raise TooLarge(most=most // 1000)
