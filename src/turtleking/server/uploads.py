"""A form that carries a file."""

import asyncio
from collections.abc import AsyncGenerator

from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from turtleking.formats.backup import LARGEST_BACKUP
from turtleking.formats.codec import wrong_value
from turtleking.server.guard import LARGEST_BODY, read_body

LARGEST_UPLOAD = LARGEST_BACKUP + LARGEST_BODY
_CHUNK = 256_000
_MOST_FIELDS = 20_000  # A preview has a field for each cell that it shows.


async def read_upload(http: Request) -> tuple[dict[str, list[str]], bytes | None]:
    """The form's texts, and its file."""

    async def body() -> AsyncGenerator[bytes]:
        whole = await read_body(http.scope, http.receive, LARGEST_UPLOAD)
        for start in range(0, len(whole), _CHUNK):
            yield whole[start : start + _CHUNK]
            await asyncio.sleep(0)  # The tables are served in between.

    parser = MultiPartParser(
        http.headers, body(), max_files=1, max_fields=_MOST_FIELDS, max_part_size=LARGEST_UPLOAD
    )
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError, LookupError):
        raise wrong_value("file") from None
    fields, upload = {}, None
    for name, value in form.items():
        if isinstance(value, str):
            fields[name] = [value]
        else:
            upload = await value.read()
    await form.close()
    return fields, upload
