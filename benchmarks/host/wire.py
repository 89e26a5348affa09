"""Clients that cost little, so that the server and not the load is what gets measured."""

import asyncio
import json
import re

from websockets.asyncio.client import connect

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Http:
    """One connection, kept alive for as long as the server allows."""

    def __init__(self, port):
        self._port, self._reader = port, None

    async def ask(self, method, path, body, headers):
        """Gives the status and the body, as it was sent."""
        if self._reader is None or self._reader.at_eof():
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(body)}"]
        self._writer.write("\r\n".join([*lines, *headers, "", body]).encode())
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        body = await self._reader.readexactly(int(length[1]) if length else 0)
        size = b"chunked" in head
        while size:
            size = int(await self._reader.readline(), 16)
            body += (await self._reader.readexactly(size + 2))[:size]
        return int(head[9:12]), body

    async def post(self, path, body, headers):
        status, answer = await self.ask("POST", path, body, headers)
        assert status < 300, status
        return answer

    def post_json(self, path, data, *headers):
        return self.post(path, json.dumps(data), ["Content-Type: application/json", *headers])

    def close(self):
        self._writer.close()


def websocket(port, path, **options):
    address = f"ws://127.0.0.1:{port}{path}"
    return connect(address, proxy=None, ping_interval=None, open_timeout=120, **options)
