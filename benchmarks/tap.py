"""A tap on a slowed phone, in turns with its floor and the last release. See docs/speed.md."""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from benchmarks.figures import percentile, show, show_machine, show_times
from benchmarks.release import RELEASE, released_command
from benchmarks.score_sheet import new_phone, open_as_keeper, shout_in_turn
from benchmarks.slow_network import delayed
from benchmarks.tapping import NAMES, taps_to_the_crown, timed_tap
from tests.browser.chromium import launch_options
from tests.servers import COMMAND, Server

TAPS, SLOWED, LATENCY = 60, 4, 0.3

# The least that a tap on this screen can cost: it changes one number, and sends nothing.
_FLOOR = """() => addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const [page, total] = ["page", "total-1"].map((id) => document.getElementById(id));
    total.lastChild.textContent = ++page.dataset.version % 6;
}, { capture: true })"""


def usual_games(phone, server):
    """Whole games with six players, so knock-outs and crownings count too."""
    random = Random(1)
    while True:
        open_as_keeper(phone, server.new_game(NAMES))
        yield from taps_to_the_crown(phone.page, random)


def largest_games(phone, server):
    """26 players with the longest names, limit 30, from deal 651 to the crown."""
    names, random = " ".join(f"{number}".rjust(40, "W") for number in range(26)), Random(1)
    while True:
        open_as_keeper(phone, shout_in_turn(server.new_game(names, limit=30), 26, rounds=25))
        yield from taps_to_the_crown(phone.page, random)


def one_number(phone, server):
    open_as_keeper(phone, shout_in_turn(server.new_game(NAMES), players=6, rounds=2))
    phone.page.evaluate(_FLOOR)
    while True:
        yield timed_tap(phone.page, phone.page.locator("#turtle-1"))


def measure(browser, today, released, stack):
    def taps(kind, server, latency=0):
        home = stack.enter_context(delayed(server, latency)) if latency else server.phone_url
        phone, tools = new_phone(browser, home)
        series = kind(phone, server)
        while True:
            # A slowed page keeps a core busy even at rest, so it is slowed only in its turn.
            tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
            took = next(series)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            yield took

    series = {
        "Floor": taps(one_number, today),
        "Usual game": taps(usual_games, today),
        "With latency": taps(usual_games, today, LATENCY),
        "Largest game": taps(largest_games, today),
    }
    if released:
        series[f"Usual game, {RELEASE}"] = taps(usual_games, released)
        series[f"With latency, {RELEASE}"] = taps(usual_games, released, LATENCY)
        series[f"Largest game, {RELEASE}"] = taps(largest_games, released)
    turns = [[next(each) for each in series.values()] for _ in range(TAPS)]
    return dict(zip(series, zip(*turns, strict=True), strict=True))


def main():
    show_machine()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        today = stack.enter_context(Server(folder / "today.db", command=[COMMAND]))
        released = "--alone" not in sys.argv and stack.enter_context(
            Server(folder / "released.db", command=[released_command()])
        )
        browser = stack.enter_context(sync_playwright()).chromium.launch(**launch_options())
        taken = measure(browser, today, released, stack)
    for what, taps in taken.items():
        show_times(f"{what}: painted", [tap.shown for tap in taps], 95)
        show_times(f"{what}: painted as stored", [tap.stored for tap in taps], 95)
    p95 = {what: percentile([tap.shown for tap in taps], 95) for what, taps in taken.items()}
    for what in ("Usual game", "With latency"):
        show(f"{what}, against the floor", p95[what] / p95["Floor"], "times", under=2)
    show("Largest game, against a usual", p95["Largest game"] / p95["Usual game"], "times", 1.5)


if __name__ == "__main__":
    main()
