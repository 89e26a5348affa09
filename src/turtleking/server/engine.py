"""Serves the engine that keepers' phones fetch. It is built when the first of them asks."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from turtleking.bundle.build import SERVICE_WORKER, manifest
from turtleking.bundle.compression import best_encoding, encoding_headers
from turtleking.bundle.release import assets_path
from turtleking.screens.assets import media_type
from turtleking.screens.request import Site

_BUILDER = ThreadPoolExecutor(1)  # So that phones that ask together wait for one build.
_CHUNK = 128 * 1024


async def service_worker(request: Request) -> Response:
    response = await built_file(SERVICE_WORKER, request)
    response.headers["Cache-Control"] = "no-cache"
    return response


async def app_manifest(request: Request) -> Response:
    """Every page links to it, so it does not wait for the engine to be built."""
    content, headers = manifest(Site(assets=assets_path())), {"Cache-Control": "no-cache"}
    return Response(content, headers=headers, media_type="application/manifest+json")


async def built_file(address: str, request: Request) -> Response:
    encoding = best_encoding(request.headers.get("accept-encoding", ""))
    archive = await asyncio.get_running_loop().run_in_executor(_BUILDER, _archive, encoding)
    if address not in archive.namelist():
        raise HTTPException(404)
    size = archive.getinfo(address).file_size
    headers = encoding_headers(encoding) | {"Content-Length": str(size)}
    return StreamingResponse(_chunks(archive, address), 200, headers, media_type(address))


def _chunks(archive: ZipFile, address: str) -> Iterator[bytes]:
    with archive.open(address) as file:
        while chunk := file.read(_CHUNK):
            yield chunk


@cache
def _archive(encoding: str) -> ZipFile:
    return ZipFile(_build(encoding))


def _build(encoding: str) -> IO[bytes]:
    """In another process and into a file, so that it takes neither time nor memory from tables."""
    file = TemporaryFile()  # noqa: SIM115
    command = [sys.executable, "-P", "-m", "turtleking.bundle", encoding]
    same_packages = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # In a session of its own, Ctrl-C at the server's terminal does not reach it.
    subprocess.run(command, stdout=file, env=same_packages, check=True, start_new_session=True)
    return file
