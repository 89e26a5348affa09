import asyncio
import gc
import socket
import sys
import weakref
from contextlib import asynccontextmanager

import uvicorn
from websockets.asyncio.client import connect
from websockets.server import ServerProtocol

from turtleking.server import interpreter
from turtleking.server.run import configuration
from turtleking.server.settings import Settings


async def hang_up(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.close"})


@asynccontextmanager
async def serving(app):
    protocol = configuration(Settings("sqlite:///games.db")).ws
    server = uvicorn.Server(uvicorn.Config(app, ws=protocol, lifespan="off", log_config=None))
    listener = socket.create_server(("127.0.0.1", 0))
    running = asyncio.create_task(server.serve([listener]))
    yield f"ws://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    await running


async def test_a_closed_socket_is_freed_with_no_search_for_garbage(request):
    gc.collect()
    gc.disable()
    request.addfinalizer(gc.enable)
    async with serving(hang_up) as address:
        for _ in range(20):
            async with connect(address, proxy=None) as client:
                await client.wait_closed()
    assert sum(type(each) is ServerProtocol for each in gc.get_objects()) == 0


async def test_heartbeats_are_answered_without_waking_the_sockets_task():
    async def repeat_once(scope, receive, send):
        scope["answers_heartbeats"] = True
        await receive()
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": f"got {(await receive())['text']}"})

    async with serving(repeat_once) as address, connect(address, proxy=None) as client:
        for sent, answer in (("", ""), ("", ""), ("this", "got this")):
            await client.send(sent)
            assert await client.recv() == answer


async def test_old_garbage_waits_until_the_heap_has_doubled_beyond_the_sockets(monkeypatch):
    async def is_freed_at(blocks):
        monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
        for _ in range(10):
            await asyncio.sleep(0)
        return alive() is None

    def garbage():
        pass

    garbage.itself, alive = garbage, weakref.ref(garbage)
    gc.collect()
    del garbage
    monkeypatch.setattr(interpreter, "_PAUSE", 0)
    monkeypatch.setattr(interpreter, "_TICKS", 2)
    collecting = asyncio.create_task(interpreter.collect_new_objects_often())
    assert not await is_freed_at(1000)
    sockets = [asyncio.create_task(asyncio.Event().wait()) for _ in range(1000)]
    doubled = 2000 + 500 * len(asyncio.all_tasks())
    assert [await is_freed_at(blocks) for blocks in (doubled, doubled + 1)] == [False, True]
    for each in sockets:
        each.cancel()
    collecting.cancel()
