"""What the engine weighs, and what its coming costs a phone's taps and a server's other tables.

Today's code and the last release take turns. See docs/speed.md.
"""

import json
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.figures import show, show_machine, show_times
from benchmarks.release import RELEASE, released_command
from benchmarks.tapping import NAMES, timed_tap
from tests.browser.chromium import PHONE, launch_options
from tests.browser.phone import Phone
from tests.browser.pocket import is_compiled
from tests.servers import COMMAND, Server

TAPS = 40
LATER = "sheet-libraries.zip"


def fetch_engine(server, accepted="gzip, deflate, br"):
    """The bytes of each file as it travels. They are not unpacked, which would slow the taps."""

    def size(address):
        with server.http.stream("GET", address, headers={"Accept-Encoding": accepted}) as answer:
            return sum(map(len, answer.iter_raw()))

    worker = server.http.get("/service-worker.js", headers={"Accept-Encoding": accepted})
    files = json.loads(re.search(r"const FILES = (.*);", worker.text)[1])
    sizes = {file["url"]: size(f"/{file['url']}") for file in files}
    return sizes | {"service-worker.js": worker.num_bytes_downloaded}


def first_game_megabytes(sizes):
    return sum(size for address, size in sizes.items() if not address.endswith(LATER)) / 1e6


def deal_times(game, is_done):
    """A deal and its undoing, twenty times a second."""
    times = []
    while not is_done(times):
        began = time.perf_counter()
        (game.send("undo") if len(times) % 2 else game.deal(1)).raise_for_status()
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(0.05)
    return times


def show_first_fetch(name, server, is_today):
    """From a server that has just started, and so has yet to build the engine."""
    game = server.new_game()
    before = deal_times(game, lambda times: len(times) == 42)[2:]
    with ThreadPoolExecutor(1) as phone:
        began, fetching = time.perf_counter(), phone.submit(fetch_engine, server)
        meanwhile = deal_times(game, lambda _: fetching.done())
    show(f"{name}: building and fetching the engine", time.perf_counter() - began, "s")
    show_times(f"{name}: another table's deal before", before, 100)
    show_times(f"{name}: another table's deal meanwhile", meanwhile, 100, 100 if is_today else None)
    sizes = fetching.result()
    needed = first_game_megabytes(sizes)
    show(f"{name}: the engine, for a first game", needed, "MB", 4.5 if is_today else None)
    show(f"{name}: fetched later", sum(sizes.values()) / 1e6 - needed, "MB")
    with_gzip = first_game_megabytes(fetch_engine(server, "gzip"))
    show(f"{name}: for a first game, with gzip", with_gzip, "MB")
    memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    show(f"{name}: the idle server afterwards", memory, "MB", 100 if is_today else None)


def tap_on_a_new_phone(browser, server, during, after):
    """From the first sheet until the engine is compiled, and as many times after that."""
    with browser.new_page(**PHONE) as page:
        Phone(page, server.url).start(NAMES, limit=30).pause()
        buttons = cycle(page.locator(f"#turtle-{seat}") for seat in range(1, 7))
        while not is_compiled(page):
            during.append(timed_tap(page, next(buttons)))
        while len(after) < len(during):
            after.append(timed_tap(page, next(buttons)))


def show_taps(servers):
    taps = {name: ([], []) for name in servers}
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as browser:
        while short := [name for name, (during, _) in taps.items() if len(during) < TAPS]:
            for name in short:
                tap_on_a_new_phone(browser, servers[name], *taps[name])
    for name, (during, after) in taps.items():
        for stage in ("shown", "stored"):
            for when, took in (("while the engine comes", during), ("after (the target)", after)):
                times = [getattr(tap, stage) for tap in took]
                show_times(f"{name}: tap {stage}, {when}", times, 95)


def main():
    show_machine()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        servers = {}
        for name, command in {"Today": COMMAND, RELEASE: released_command()}.items():
            server = Server(Path(folder, f"{name}.db"), "--no-rate-limits", command=[command])
            servers[name] = stack.enter_context(server)
            show_first_fetch(name, server, is_today=name != RELEASE)
        show_taps(servers)


if __name__ == "__main__":
    main()
