"""A proxy on loopback that delays all that passes through it, WebSockets too."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from tests.servers import HOST


async def _carry(reader, writer, seconds):
    later = asyncio.get_running_loop().call_later
    with suppress(OSError):
        while data := await reader.read(65_536):
            later(seconds, lambda data=data: writer.is_closing() or writer.write(data))
    later(seconds, writer.close)


@contextmanager
def delayed(server, round_trip):
    """Gives the address at which a phone reaches the server with so many seconds of latency."""

    async def connect(reader, writer):
        answers, requests = await asyncio.open_connection("127.0.0.1", server.port)
        each_way = round_trip / 2
        await asyncio.gather(_carry(reader, requests, each_way), _carry(answers, writer, each_way))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    proxy = asyncio.run_coroutine_threadsafe(
        asyncio.start_server(connect, "127.0.0.1"), loop
    ).result()
    try:
        yield f"http://{HOST}:{proxy.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(proxy.close)
