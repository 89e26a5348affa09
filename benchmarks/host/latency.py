"""From a tap to the last phone, at a thousand tables that play at a human pace."""

import asyncio
import gc
import time
from random import Random

from benchmarks.figures import show, show_times
from benchmarks.host.measures import leave, megabytes, ours, processor_seconds, seat
from benchmarks.host.tables import DEALS, PageTable

TABLES, SECONDS_A_DEAL, TIMED_DEALS = 1000, 10, 6


async def measure(database=None):
    random = Random(1)
    with ours(database) as server:
        tables = await seat(PageTable, server, TABLES)
        # A longer sheet takes longer to draw, so the tables are at all stages of their games.
        for start in range(0, TABLES, 100):
            some = tables[start : start + 100]
            await asyncio.gather(*(t.play(random.randint(0, DEALS - TIMED_DEALS)) for t in some))
        gc.disable()  # A pause in this process would count against the server.
        began, used = time.perf_counter(), processor_seconds(server)
        firsts = [began + SECONDS_A_DEAL * (0.5 + random.random()) for _ in tables]
        delays = await asyncio.gather(
            *(
                table.play_every(SECONDS_A_DEAL, TIMED_DEALS, first)
                for table, first in zip(tables, firsts, strict=True)
            )
        )
        gc.enable()
        used, size = processor_seconds(server) - used, megabytes(server)
        await leave(tables)
    milliseconds = [1000 * delay for of_a_table in delays for delay in of_a_table]
    show_times(f"Tap to the last phone at {TABLES} tables", milliseconds, 99, under=50)
    show("Processor time a deal, with its pages", 1000 * used / len(milliseconds), "ms")
    show("Memory", size, "MB")
