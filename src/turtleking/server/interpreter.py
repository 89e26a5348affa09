"""Python's own settings, for a process that holds thousands of sockets."""

import asyncio
import gc
import sys

_NEVER = 1_000_000_000
_GROWTH = 1.5
_PAUSE = 0.2
_PAUSES_A_LOOK = 10


async def tune() -> None:
    """Runs for as long as the server does.

    A search for garbage stops everything. New objects are searched often, so that each stop is
    short. A search of all takes most of a second at a thousand tables, so it waits for a pile.
    """
    # A commit hands the interpreter back and forth a dozen times, and would wait 5 ms for each.
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.set_threshold(50_000, 1, _NEVER)
    while True:
        gc.collect()
        most = sys.getallocatedblocks() * _GROWTH
        while sys.getallocatedblocks() <= most:
            for _ in range(_PAUSES_A_LOOK):
                await asyncio.sleep(_PAUSE)
                gc.collect(1)
