"""What a deal costs at tables that play at a human pace, and how many of them a core holds."""

import asyncio
import gc
import time
from random import Random
from statistics import mean

from benchmarks.figures import percentile, show, show_times
from benchmarks.host.measures import leave, megabytes, ours, processor_seconds, seat
from benchmarks.host.tables import SECONDS_A_DEAL, PageTable
from benchmarks.release import RELEASE, released_command

PAIRED_TABLES, TABLES = 300, range(500, 2501, 500)


async def measure():
    await _beside_the_release()
    for count in TABLES:
        if not await _holds(count):
            break


async def _beside_the_release():
    """Both servers play at the same time, so that they meet the same machine."""
    with ours() as today, ours(command=[released_command()]) as released:
        servers = {"today": today, RELEASE: released}
        halls = [await seat(PageTable, server, PAIRED_TABLES) for server in servers.values()]
        costs = await asyncio.gather(*map(_milliseconds_a_deal, servers.values(), halls))
        await asyncio.gather(*map(leave, halls))
    for name, tables, (cost, _) in zip(servers, halls, costs, strict=True):
        show(f"Processor time a deal, {name}", cost, "ms")
        for what, sizes in (("by its socket", "sent"), ("as the answer, with gzip", "answered")):
            size = mean(size for table in tables for size in getattr(table, sizes))
            show(f"Sent to the keeper for a deal {what}, {name}", size / 1000, "kB")
    show(f"Processor time against {RELEASE}", costs[0][0] / costs[1][0], "times", under=0.333)


async def _holds(count):
    with ours() as server:
        tables = await seat(PageTable, server, count)
        cost, delays = await _milliseconds_a_deal(server, tables)
        size = megabytes(server.process)
        await leave(tables)
    show_times(f"Tap to the last phone at {count} tables", delays, 99, under=50)
    show("Processor time a deal", cost, "ms")
    show("Memory", size, "MB")
    return percentile(delays, 99) < 50


async def _milliseconds_a_deal(server, tables):
    """Of the server's processor, and each deal's delay."""
    before = processor_seconds(server.process)
    delays = await play_at_a_human_pace(tables)
    return 1000 * (processor_seconds(server.process) - before) / len(delays), delays


async def play_at_a_human_pace(tables):
    """Gives each deal's delay in milliseconds."""
    gc.disable()  # A pause in this process would count against the server.
    random, began = Random(2), time.perf_counter()
    firsts = {table: began + SECONDS_A_DEAL * (0.5 + random.random()) for table in tables}
    delays = await asyncio.gather(*(table.play_paced(first) for table, first in firsts.items()))
    gc.enable()
    return [1000 * delay for of_a_table in delays for delay in of_a_table]
