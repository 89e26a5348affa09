"""How memory grows with the tables, and whether it grows with the deals played."""

import asyncio

from benchmarks.figures import show
from benchmarks.host.measures import flat_out, leave, megabytes, ours, seat
from benchmarks.host.tables import DEALS, PACED_DEALS, ApiTable, PageTable

STEPS, FINISHED_DEALS, TABLES_A_ROUND = (100, 400, 700, 1000), 120_000, 200


async def measure():
    await _by_tables()
    await _by_deals()


async def _by_tables():
    tables, sizes = [], []
    with ours() as server:
        while len(tables) < STEPS[-1]:
            newcomers = await seat(PageTable, server, STEPS[0])
            await asyncio.gather(*(table.play(PACED_DEALS) for table in newcomers))
            tables += newcomers
            if len(tables) in STEPS:
                sizes.append(megabytes(server.process))
                show(f"Memory at {len(tables)} tables", sizes[-1], "MB")
        await leave(tables)
    times_the_tables = STEPS[-1] // STEPS[0]
    show(f"Memory for {times_the_tables} times the tables", sizes[-1] / sizes[0], "times", under=10)


async def _by_deals():
    sizes = []
    with ours() as server:
        while len(sizes) * TABLES_A_ROUND * DEALS < FINISHED_DEALS:
            sizes.append((await flat_out(ApiTable, server, TABLES_A_ROUND)).megabytes)
    for done in range(1, len(sizes) + 1, 4):
        show(f"Memory after {done * TABLES_A_ROUND * DEALS} deals", sizes[done - 1], "MB")
