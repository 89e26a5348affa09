"""Python's own settings, for a process that holds thousands of sockets."""

import asyncio
import gc
import sys

_NEVER = 1_000_000_000
_GROWTH = 1.25
_LOOK_SECONDS = 2


async def tune() -> None:
    """Runs for as long as the server does.

    A full search for garbage stops everything, for half a second at a thousand tables. Python
    would make one whenever enough objects have come and gone. This waits until they pile up.
    """
    # A commit hands the interpreter back and forth a dozen times, and would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    gc.set_threshold(10_000, 1, _NEVER)
    while True:
        gc.collect()
        most = sys.getallocatedblocks() * _GROWTH
        while sys.getallocatedblocks() <= most:
            await asyncio.sleep(_LOOK_SECONDS)
