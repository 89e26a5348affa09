"""The least that a Python server can do for an `ApiTable`: python -m benchmarks.host.relay PORT

It is uvicorn as Turtle King sets it up, with no framework, rules, rights or storage.
"""

import gc
import sys
from collections import Counter, defaultdict
from itertools import count

import uvicorn

_SHEET = '{"id":"%s","version":%d,"keeper_token":"%s"}'
_PADDING = "x" * 2000  # To the size of a usual Sheet.
_ids, _deals, _watchers = count(), Counter(), defaultdict(list)


async def app(scope, receive, send):
    await receive()
    game = scope["path"].split("/")[3] if scope["path"] != "/api/games" else str(next(_ids))
    _deals[game] += scope["path"].endswith("/commands")
    sheet = _SHEET % (game, 1 + _deals[game], _PADDING)
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": sheet})
        _watchers[game].append(send)
        await receive()
        _watchers[game].remove(send)
        return
    for watcher in _watchers[game]:
        await watcher({"type": "websocket.send", "text": sheet})
    headers = [(b"content-length", b"%d" % len(sheet))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": sheet.encode()})


if __name__ == "__main__":
    gc.disable()
    quiet = {"lifespan": "off", "log_level": "warning", "timeout_keep_alive": 130}
    uvicorn.run(
        app, port=int(sys.argv[1]), ws="websockets-sansio", ws_per_message_deflate=False, **quiet
    )
