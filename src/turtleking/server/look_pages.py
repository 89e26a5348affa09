"""The pages that anyone with a club's link to look can see, and that a crowd may open at once."""

import asyncio
from functools import cache
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import Response

from turtleking.screens.render import environment

_TEMPLATES = ("frame/", "club/standings/")
_GAP_SECONDS = 0.003


@cache
def compiled(language: str) -> asyncio.Future[None]:
    """Compiles their templates one by one. All at once, that stopped the tables for 100 ms."""

    async def compile_each() -> None:
        jinja = environment(language)
        for name in jinja.list_templates(extensions=["html"]):
            if name.startswith(_TEMPLATES):
                jinja.get_template(name)
                await asyncio.sleep(_GAP_SECONDS)

    return asyncio.ensure_future(compile_each())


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
