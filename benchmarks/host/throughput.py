"""Deals a second, beside boardgame.io, the last release and a server that only relays."""

import sys
import tempfile
from contextlib import ExitStack
from statistics import median

from benchmarks.figures import show
from benchmarks.host import boardgame, relay
from benchmarks.host.measures import Round, flat_out, other_server, ours
from benchmarks.host.tables import ApiTable
from benchmarks.release import RELEASE, released_command

TABLES, ROUNDS = 200, 3


async def measure():
    boardgame.install()
    with ExitStack() as stack:
        start, theirs = stack.enter_context, boardgame.BoardgameTable
        folder = start(tempfile.TemporaryDirectory())
        relaying = other_server(lambda port: [sys.executable, relay.__file__, str(port)])
        servers = {
            "Turtle King on SQLite": (ApiTable, start(ours())),
            f"{RELEASE} on SQLite": (ApiTable, start(ours(command=[released_command()]))),
            "uvicorn, only relaying": (ApiTable, start(relaying)),
            "boardgame.io on files": (theirs, start(boardgame.serving(folder))),
            "boardgame.io in memory": (theirs, start(boardgame.serving())),
        }
        rounds = {name: [] for name in servers}
        for _ in range(1 + ROUNDS):
            for name, (kind, server) in servers.items():
                rounds[name].append(await flat_out(kind, server, TABLES))
    # The first round lets Node compile its hot paths.
    sqlite, released, _, files, memory = (summary(name, x[1:]) for name, x in rounds.items())
    speed = sqlite.deals_per_second
    show(f"Deals/s against {RELEASE}", speed / released.deals_per_second, "times")
    show("Deals/s against the file store", speed / files.deals_per_second, "times", at_least=1.2)
    show("Deals/s against the memory store", speed / memory.deals_per_second, "times", at_least=1)
    show("Memory against the file store", sqlite.megabytes / files.megabytes, "times", under=1)


def summary(name, rounds):
    usual = Round._make(map(median, zip(*rounds, strict=True)))
    usual = usual._replace(megabytes=rounds[-1].megabytes)
    speeds = sorted(each.deals_per_second for each in rounds)
    print(
        f"{name}: {usual.deals_per_second:.0f} deals/s ({speeds[0]:.0f} to {speeds[-1]:.0f}), "
        f"{usual.processor_ms:.2f} ms of processor a deal, {usual.megabytes:.0f} MB at the end; "
        f"the load took {usual.driver:.0%} of a core",
        flush=True,
    )
    return usual
