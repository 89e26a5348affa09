"""Hands a request's long work to a helper, and tells a waiting page how far it has come."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from importlib import import_module
from typing import Any

from cachetools import TTLCache
from starlette.responses import Response, StreamingResponse
from starlette.types import Send

from turtleking.bundle.release import release
from turtleking.screens.request import Response as Page
from turtleking.server.helpers.helper import Helper
from turtleking.store import Database, long_work

_TELL_SECONDS = 0.5
_READY_BYTES, _READY_SECONDS = 100_000_000, 60
_CHUNK = 64_000  # It is compressed in 2 ms.


class Helpers:
    """Files have a helper of their own, so that no club's page waits for an export.

    `ready_files` have been made for a page, and wait for its browser to fetch them.
    """

    def __init__(self, db: Database, database_url: str) -> None:
        self._for_files, self._for_pages = Helper(db, database_url), Helper(db, database_url)
        self._turn = asyncio.Lock()
        self.ready_files = TTLCache[object, Page](
            _READY_BYTES, _READY_SECONDS, getsizeof=lambda page: min(len(page.body), _READY_BYTES)
        )

    def offer(
        self, is_file: bool = False, tell: Callable[[float], Awaitable[None]] | None = None
    ) -> None:
        """To the present request or task. While that waits, `tell` is called twice a second."""

        async def hand_over(work: long_work.Work[Any]) -> Any:
            helper, done = self._for_files if is_file else self._for_pages, [0.0]
            job = asyncio.ensure_future(helper.run(work, done.append))
            while tell and (await asyncio.wait([job], timeout=_TELL_SECONDS))[1]:
                await tell(done[-1])
            return await job

        long_work.server.set(long_work.Server(hand_over, self._turn))

    def expect_file(self) -> None:
        """The helper starts while a file is chosen. A first preview then takes 1.3 s, not 1.8."""
        self._for_files.start_early(_load_readers)

    def close(self) -> None:
        self._for_files.close()
        self._for_pages.close()


async def _load_readers() -> None:
    import_module("openpyxl")


class ProgressLines:
    """An answer in JSON Lines: how much is `done`, and at last the page's `status` and `text`.

    Since it is never silent, neither the page nor a proxy gives up on it.
    """

    def __init__(self, send: Send) -> None:
        self._send, self.has_begun = send, False

    async def tell(self, done: float) -> None:
        if not self.has_begun:
            self.has_begun = True
            headers = {
                b"content-type": b"application/x-ndjson",
                b"cache-control": b"no-store, no-transform",
                b"x-accel-buffering": b"no",  # For nginx.
                b"turtleking-release": release().encode(),
            }
            start = {"type": "http.response.start", "status": 200, "headers": [*headers.items()]}
            await self._send(start)
        await self._line({"done": round(done, 3)}, is_last=False)

    async def end(self, response: Response) -> None:
        text = bytes(response.body).decode(errors="replace")
        await self._line({"status": response.status_code, "text": text}, is_last=True)

    async def _line(self, data: dict[str, object], is_last: bool) -> None:
        line = f"{json.dumps(data)}\n".encode()
        await self._send({"type": "http.response.body", "body": line, "more_body": not is_last})


def in_chunks(response: Response) -> Response:
    """A large body is compressed and sent bit by bit, with the tables served in between."""
    if len(response.body) <= 2 * _CHUNK:
        return response

    async def chunks() -> AsyncIterator[bytes]:
        for start in range(0, len(response.body), _CHUNK):
            yield bytes(response.body[start : start + _CHUNK])
            await asyncio.sleep(0)

    streamed = StreamingResponse(chunks(), response.status_code)
    streamed.raw_headers = response.raw_headers
    return streamed
