"""What every request passes first: known host, same site, bounded body, strict headers."""

import re
from collections.abc import Awaitable
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from turtleking.access.rights import NotAllowed
from turtleking.rules.errors import translatable
from turtleking.screens.errors import TooLarge
from turtleking.server.network import as_ip, host_name, is_local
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
_REFERRER_POLICY = b"referrer-policy", b"same-origin"
_NO_SNIFFING = b"x-content-type-options", b"nosniff"
_SCRIPT_OR_FONT = re.compile(r"/assets/.*\.(js|woff2)")


class UnknownHost(NotAllowed):
    code = "unknown_host"
    text = translatable("The server does not go by this name. Start it with --allow-host NAME.")


class CrossSite(NotAllowed):
    code = "cross_site"
    text = translatable("Another site may not do this.")


class Guard:
    def __init__(self, settings: Settings) -> None:
        self._public_url = settings.public_url
        names = [*settings.allowed_hosts, settings.host, urlsplit(self._public_url or "").netloc]
        self._names = frozenset(filter(None, map(host_name, names)))

    def objection(self, scope: Scope) -> NotAllowed | None:
        host = header(scope, b"host") or ""
        if not _is_known(host, self._names):
            return UnknownHost()
        if scope.get("method") in ("GET", "HEAD") or (origin := header(scope, b"origin")) is None:
            return None
        own = (f"http://{host}", f"https://{host}", self._public_url)
        return None if origin in own else CrossSite()


def with_strict_headers(scope: Scope, send: Send) -> Send:
    def send_strictly(message: Message) -> Awaitable[None]:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *_strict_headers(scope, message["status"])]
        return send(message)

    return send_strictly


def _strict_headers(scope: Scope, status: int) -> list[tuple[bytes, bytes]]:
    """Policies do nothing on a page's script or a font. A first visit fetches 26 of those."""
    path = scope["path"]
    if status == 200 and _SCRIPT_OR_FONT.fullmatch(path) and "worker" not in path:
        return [_NO_SNIFFING]
    policy = _SCRIPTS_POLICY if path.endswith(".js") else _policy(header(scope, b"host") or "")
    return [policy, _REFERRER_POLICY, _NO_SNIFFING]


def header(scope: Scope, name: bytes) -> str | None:
    """Starlette's `Headers` would copy them all first."""
    for key, value in scope["headers"]:
        if key == name:
            return str(value, "latin-1")
    return None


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
    announced = header(scope, b"content-length") or ""
    size, body = int(announced) if announced.isdecimal() else 0, bytearray()
    while max(size, len(body)) <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= most:
            return bytes(body)
    raise TooLarge(most=most // 1000)
