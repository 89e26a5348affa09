"""Serves the scripts, styles and pictures, and the engine. Nothing else of the package."""

from functools import cache

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router

from turtleking.bundle.compression import IDENTITY, best_encoding, compressed, encoding_headers
from turtleking.bundle.release import assets_path
from turtleking.screens.assets import (
    ALL_STYLES,
    FIRST_STYLES,
    FOR_PAGES,
    media_type,
    static_files,
    stylesheet,
)
from turtleking.server.engine import built_file

_FILES = static_files(*FOR_PAGES)
_STYLES = (ALL_STYLES, FIRST_STYLES)
_COMPRESSED_ALREADY = (".png", ".woff2")


class Assets(Router):
    def __init__(self) -> None:
        super().__init__([Route("/{name:path}", _asset)])


async def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name in _FILES or name in _STYLES:
        accepted = request.headers.get("accept-encoding", "")
        encoding = IDENTITY if name.endswith(_COMPRESSED_ALREADY) else best_encoding(accepted)
        content = _content(name, encoding)
        response = Response(content, 200, encoding_headers(encoding), media_type(name))
    else:
        response = await built_file(f"{assets_path()[1:]}/{name}", request)
    # The address names the release, so no date or tag is needed to tell whether it has changed.
    response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


@cache
def _content(name: str, encoding: str) -> bytes:
    return compressed(stylesheet(name) if name in _STYLES else _FILES[name].read_bytes(), encoding)
