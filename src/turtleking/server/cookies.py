"""A phone is known by a secret in its cookies. No single request can cost it that.

Safari sometimes leaves the cookies off a request, which then looks like a new phone's. So a new
secret goes into one cookie only, and is copied to a second when the phone has sent it back.
The second one counts, and a request without cookies never writes it.
"""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from turtleking.server.services import services_of
from turtleking.store.keys import new_secret

_FIRST, _KEPT = "device", "kept-device"
_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Each visit renews it.


def device_of(connection: HTTPConnection) -> str:
    return connection.cookies.get(_KEPT) or connection.cookies.get(_FIRST, "")


def is_secure(connection: HTTPConnection) -> bool:
    return connection.scope["scheme"] in ("https", "wss")


def set_cookies(
    http: HTTPConnection, response: Response, is_visit: bool, language: str | None
) -> None:
    """A page's own request gets no new secret. It is told that it had none, and asks again."""
    cookies, device = {"language": language}, device_of(http)
    if device and (is_visit or http.cookies.get(_FIRST) != http.cookies.get(_KEPT)):
        cookies |= {_FIRST: device, _KEPT: device}
    elif not device and is_visit:
        cookies[_FIRST] = new_secret()
    elif not device:
        response.headers["Turtleking-No-Cookie"] = "1"
    public_url = services_of(http).settings.public_url or ""
    secure = is_secure(http) or public_url == f"https://{http.headers['host']}"
    for name, value in cookies.items():
        if value:
            response.set_cookie(name, value, _SECONDS, secure=secure, httponly=True)
