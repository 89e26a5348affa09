"""The garbage collector's settings, for a process that holds thousands of sockets.

The gains are from `benchmarks/tuning.py`.
"""

import asyncio
import gc
import sys

_PAUSE = 0.2
_PAUSES_BETWEEN_LOOKS = 50
_NEVER = 2**30


def collect_less_often() -> None:
    """Gives 24% more deals a second."""
    gc.freeze()
    gc.set_threshold(50_000, 10, _NEVER)


async def collect_new_objects_often() -> None:
    """Otherwise they pile up, and one search stops all tables: the p99 delay is 63% longer.

    A search of everything takes far longer still, so it waits until the heap has doubled.
    Python would begin one at any burst of new objects, such as a long read.
    """
    size = sys.getallocatedblocks()
    while True:
        for _ in range(_PAUSES_BETWEEN_LOOKS):
            await asyncio.sleep(_PAUSE)
            gc.collect(1)
        if sys.getallocatedblocks() > 2 * size:
            gc.collect()
            size = sys.getallocatedblocks()
