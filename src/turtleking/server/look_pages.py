"""Lets browsers and proxies keep the pages that anyone with a club's link to look can see."""

from hashlib import sha256

from starlette.requests import Request
from starlette.responses import Response


def cacheable(http: Request, response: Response) -> Response:
    """For a page that has set no cookie, and was drawn for someone who is no member.

    A cache must ask each time, so a new result shows at once and a renewed link stops working.
    Since the tag is of the very bytes, even a cache that ignores `Vary` never gives the wrong page.
    """
    tag = f'"{sha256(response.body).hexdigest()[:32]}"'
    if tag in http.headers.get("if-none-match", ""):
        headers = {x: value for x, value in response.headers.items() if x.startswith("turtleking")}
        response = Response(status_code=304, headers=headers)
    response.headers["ETag"] = f"W/{tag}"  # Weak, as the page may be compressed.
    response.headers["Cache-Control"] = "public, no-cache"
    response.headers["Vary"] = "Accept-Language, Cookie, Turtleking-Shell"
    return response
