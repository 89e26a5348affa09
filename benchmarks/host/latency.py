"""From a tap to the last phone, at a thousand tables that play at a human pace."""

import asyncio
import gc
import time
from random import Random

from benchmarks.figures import show, show_times
from benchmarks.host.measures import leave, megabytes, ours, processor_seconds, seat
from benchmarks.host.tables import SECONDS_A_DEAL, PageTable

TABLES = 1000


async def measure():
    with ours() as server:
        tables = await seat(PageTable, server, TABLES)
        before = processor_seconds(server.process)
        delays = await play_at_a_human_pace(tables)
        used, size = processor_seconds(server.process) - before, megabytes(server.process)
        await leave(tables)
    show_times(f"Tap to the last phone at {TABLES} tables", delays, 99, under=50)
    show("Processor time a deal, with its pages", 1000 * used / len(delays), "ms")
    show("Memory", size, "MB")


async def play_at_a_human_pace(tables):
    """Gives each deal's delay in milliseconds."""
    gc.disable()  # A pause in this process would count against the server.
    random, began = Random(2), time.perf_counter()
    firsts = {table: began + SECONDS_A_DEAL * (0.5 + random.random()) for table in tables}
    delays = await asyncio.gather(*(table.play_paced(first) for table, first in firsts.items()))
    gc.enable()
    return [1000 * delay for of_a_table in delays for delay in of_a_table]
