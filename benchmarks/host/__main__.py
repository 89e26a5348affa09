"""python -m benchmarks.host [throughput] [latency] [memory] [postgresql]"""

import resource
import sys

import uvloop

from benchmarks.figures import show_machine
from benchmarks.host import latency, memory, throughput
from benchmarks.host.measures import flat_out, ours
from benchmarks.host.tables import ApiTable
from tests.postgres import Postgres


async def on_postgresql():
    with Postgres() as postgres:
        with ours(postgres.new_database()) as server:
            rounds = [await flat_out(ApiTable, server, throughput.TABLES) for _ in range(3)]
        throughput.summary("Turtle King on PostgreSQL", rounds)
        await latency.measure(postgres.new_database())


PARTS = {
    "throughput": throughput.measure,
    "latency": latency.measure,
    "memory": memory.measure,
    "postgresql": on_postgresql,
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    files = resource.RLIMIT_NOFILE
    resource.setrlimit(files, (10_000, resource.getrlimit(files)[1]))
    show_machine()
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name}")
        uvloop.run(PARTS[name]())
