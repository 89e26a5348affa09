"""The garbage collector's settings, for a process that holds thousands of sockets.

The gains are from `benchmarks/tuning.py`.
"""

import asyncio
import gc
import sys

_PAUSE = 0.2
_TICKS = 50
_NEVER = 2**30
_BLOCKS_A_TASK = 500  # A playing table's sockets hold about 350 for each of their tasks.


def collect_less_often() -> None:
    """Gives 19% more deals a second."""
    gc.set_threshold(50_000, 10, _NEVER)


async def collect_new_objects_often() -> None:
    """Otherwise they pile up, and one search stops all tables: the p99 delay is 13% longer.

    A search of everything stops 500 tables for a second, so it waits until the heap has doubled,
    beyond what open sockets hold. Python would begin one at any burst of new objects.
    """
    size = least = sys.getallocatedblocks()
    while True:
        await _collect_new_objects()
        if _blocks_beyond_sockets() > 2 * size:
            gc.collect()
            size = max(least, _blocks_beyond_sockets())


def _blocks_beyond_sockets() -> int:
    return sys.getallocatedblocks() - _BLOCKS_A_TASK * len(asyncio.all_tasks())


async def _collect_new_objects() -> None:
    """While a search finds no garbage, only every tenth is made. An API deal gains 13%."""
    found = True
    for tick in range(_TICKS):
        await asyncio.sleep(_PAUSE)
        if found or tick % 10 == 0:
            found = gc.collect(1) > 0
        else:  # This makes all objects old without looking at them.
            gc.freeze()
            gc.unfreeze()
