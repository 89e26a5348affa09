"""python -m benchmarks.host [throughput] [latency] [memory] [postgresql]"""

import resource
import sys

import uvloop

from benchmarks.figures import show_machine
from benchmarks.host import latency, memory, postgresql, throughput

PARTS = {
    "throughput": throughput.measure,
    "latency": latency.measure,
    "memory": memory.measure,
    "postgresql": postgresql.measure,
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    files = resource.RLIMIT_NOFILE
    resource.setrlimit(files, (20_000, resource.getrlimit(files)[1]))
    show_machine()
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name}")
        uvloop.run(PARTS[name]())
