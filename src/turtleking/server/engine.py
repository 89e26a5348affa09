"""Serves the engine that keepers' phones fetch. It is built when the first of them asks."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import PurePath

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from turtleking.bundle.build import SERVICE_WORKER, engine_files, manifest
from turtleking.bundle.release import assets_path
from turtleking.screens.request import Site

_BUILDER = ThreadPoolExecutor(1)  # So that phones that ask together wait for one build.
_MEDIA_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


async def service_worker(request: Request) -> Response:
    response = await built_file(SERVICE_WORKER, request.headers)
    response.headers["Cache-Control"] = "no-cache"
    return response


async def app_manifest(request: Request) -> Response:
    """Every page links to it, so it does not wait for the engine to be built."""
    content, headers = manifest(Site(assets=assets_path())), {"Cache-Control": "no-cache"}
    return Response(content, headers=headers, media_type="application/manifest+json")


async def built_file(address: str, asked: Headers) -> Response:
    files = await asyncio.get_running_loop().run_in_executor(_BUILDER, _compressed)
    if address not in files:
        raise HTTPException(404)
    media_type = _MEDIA_TYPES.get(PurePath(address).suffix, "application/octet-stream")
    if "gzip" not in asked.get("accept-encoding", ""):
        content = await asyncio.to_thread(gzip.decompress, files[address])
        return Response(content, media_type=media_type)
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(files[address], headers=headers, media_type=media_type)


@cache
def _compressed() -> dict[str, bytes]:
    """Once, since compressing the engine for each phone would hold up the tables for a second."""
    files = engine_files(Site(assets=assets_path(), on_phone=True))
    return {address: gzip.compress(content, 6) for address, content in files.items()}
