"""Each piece of tuning, with and without, in turns: python -m benchmarks.tuning [code] [server]

A piece stays only if it gains 10% or more.
"""

import asyncio
import resource
import sys
import time
from contextlib import contextmanager
from datetime import date
from functools import partial
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

import uvloop

from benchmarks.club import imported, milliseconds
from benchmarks.figures import show, show_machine
from benchmarks.host.latency import play_at_a_human_pace
from benchmarks.host.measures import flat_out, leave, ours, seat
from benchmarks.host.tables import NAMES, ApiTable, PageTable, whole_game
from tests.servers import with_python
from turtleking import rules
from turtleking.games.log import log_of
from turtleking.games.storage import blank_table
from turtleking.games.stored_game import StoredGame
from turtleking.people.roster import Roster
from turtleking.people.turtles import all_different
from turtleking.store import Club, GameRow

PAIRS, ROUNDS, TABLES, PACED_TABLES = 25, 3, 200, 250


def revisions(seed):
    """A game after each of its deals. Real tables share no names, so no cache may gain from it."""
    game = rules.start([f"{name} {seed}" for name in NAMES])
    row = GameRow(
        id="g" * 20, club="c", date=date.min, turtles=tuple(all_different(game.start.names))
    )
    club = Club(id="c", origin="c")
    stored = StoredGame(row, log_of(game, 0), game, blank_table(row), club, Roster())
    for deal in whole_game(seed % 5):
        stored = stored.run(rules.RecordDeal(*deal), str(len(stored.log)), len(stored.log), 0)
        yield stored.with_row(revision=stored.game.version)


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


@contextmanager
def counting_from_the_start():
    evolve = rules.evolve

    def forgetful(game, event):
        after = evolve(game, event)
        return rules.Game(after.start, after.events, after.in_force, after.undone)

    with patch.object(rules, "evolve", forgetful):
        yield


def code():
    def play_games():
        return [stored.game.sheet for seed in range(10) for stored in revisions(seed)]

    def without_earlier_tally():
        with counting_from_the_start():
            play_games()

    ratios = [seconds(without_earlier_tally) / seconds(play_games) for _ in range(PAIRS)]
    show("A deal without the earlier tally", median(ratios), "times the time", at_least=1.1)


def lists_of_games():
    forgetful = server_without("screens.render", "lru_cache", "lambda *_, **__: lambda f: f")
    with TemporaryDirectory() as folder, ours() as tuned, forgetful as plain:
        members = [imported(each, folder, 200) for each in (tuned, plain)]
        pages = [partial(each.http.get, f"/c/{each.club}/games") for each in members]
        times = [[milliseconds(page) for page in pages] for _ in range(PAIRS)]
    gain = median(b / a for a, b in times)
    show("A list of games without remembered macros", gain, "times the time", at_least=1.1)


def server_without(module, function, stand_in):
    snippet = f"import asyncio, turtleking.{module} as m; m.{function} = {stand_in}"
    return ours(command=with_python(snippet))


async def server():
    with (
        ours() as tuned,
        server_without("server.interpreter", "collect_less_often", "lambda: None") as plain,
    ):
        speeds = [
            [(await flat_out(ApiTable, each, TABLES)).deals_per_second for each in (tuned, plain)]
            for _ in range(ROUNDS)
        ]
    gain = median(a / b for a, b in speeds)
    show("Collecting less often", gain, "times the deals a second", at_least=1.1)

    nothing = "lambda: asyncio.sleep(0)"
    with (
        ours() as tuned,
        server_without("server.interpreter", "collect_new_objects_often", nothing) as plain,
    ):
        both = [await seat(PageTable, each, PACED_TABLES) for each in (tuned, plain)]
        delays = await asyncio.gather(*map(play_at_a_human_pace, both))
        await asyncio.gather(*map(leave, both))
    often, seldom = (quantiles(each, n=100)[-1] for each in delays)
    what = f"Without collecting new objects often (p99 {seldom:.0f} ms, with it {often:.0f} ms)"
    show(what, seldom / often, "times the delay", at_least=1.1)


if __name__ == "__main__":
    files = resource.RLIMIT_NOFILE
    resource.setrlimit(files, (10_000, resource.getrlimit(files)[1]))
    show_machine()
    parts = sys.argv[1:] or ["code", "server"]
    if "code" in parts:
        code()
        lists_of_games()
    if "server" in parts:
        uvloop.run(server())
