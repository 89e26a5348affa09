"""What every part of the benchmark does with a server."""

import asyncio
import subprocess
import tempfile
import time
from contextlib import contextmanager
from types import SimpleNamespace
from typing import NamedTuple

import psutil

from benchmarks.host.tables import DEALS
from tests.servers import COMMAND, Server, eventually, free_port, is_listening

_SEATED_AT_ONCE = 50


@contextmanager
def ours(database=None, command=(COMMAND,)):
    """All the load comes from one address, so there is no limit on its rate."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(database or f"{folder}/games.db", "--no-rate-limits", command=command) as server,
    ):
        yield server


@contextmanager
def other_server(command, **options):
    """`command` is given a free port, and gives the arguments that start a server there."""
    process = subprocess.Popen(command(port := free_port()), **options)
    try:
        eventually(lambda: is_listening(port))
        yield SimpleNamespace(port=port, process=process)
    finally:
        process.kill()
        process.wait()


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


def processor_seconds(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


async def seat(kind, server, count):
    tables = [kind(server.port, number) for number in range(count)]
    for start in range(0, count, _SEATED_AT_ONCE):
        await asyncio.gather(*(each.sit_down() for each in tables[start : start + _SEATED_AT_ONCE]))
    return tables


async def leave(tables):
    await asyncio.gather(*(table.leave() for table in tables))


class Round(NamedTuple):
    """`driver` is the share of a core that making the load took."""

    deals_per_second: float
    processor_ms: float
    driver: float
    megabytes: float


async def flat_out(kind, server, count):
    """Each table plays a whole game as fast as it can. Sitting down is not timed."""
    tables = await seat(kind, server, count)
    began, used, own = time.perf_counter(), processor_seconds(server.process), time.process_time()
    await asyncio.gather(*(table.play() for table in tables))
    seconds, deals = time.perf_counter() - began, count * DEALS
    used, own = processor_seconds(server.process) - used, time.process_time() - own
    result = Round(deals / seconds, 1000 * used / deals, own / seconds, megabytes(server.process))
    await leave(tables)
    return result
