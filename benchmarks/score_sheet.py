"""The first pages' weight, and the server at rest. See docs/speed.md."""

import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.figures import show, show_machine, show_times
from benchmarks.tapping import NAMES
from tests.browser.chromium import PHONE, launch_options
from tests.browser.phone import Phone
from tests.servers import COMMAND, Server, unforked

SERVER_MODULES = {"turtleking.server", "fastapi", "uvicorn", "sqlalchemy", "jinja2"}


def new_phone(browser, home):
    """A phone with nothing in its cache, and its line to Chromium's developer tools."""
    page = browser.new_page(**PHONE)
    return Phone(page, home), page.context.new_cdp_session(page)


def open_as_keeper(phone, game):
    phone.page.context.clear_cookies()
    phone.page.context.add_cookies([{"name": "device", "value": game.token, "url": phone.home}])
    phone.open(f"/g/{game.id}").page.wait_for_load_state("networkidle")


def shout_in_turn(game, players, rounds):
    for player in list(range(1, players + 1)) * rounds:
        game.deal(player).raise_for_status()
    return game


def first_page_bytes(browser, server, path=None):
    """With no path, a keeper's play screen."""
    phone, tools = new_phone(browser, server.phone_url)
    sizes = []
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.send("Network.enable")
    with phone.page:
        if path:
            phone.open(path).page.wait_for_load_state("networkidle")
        else:
            open_as_keeper(phone, shout_in_turn(server.new_game(NAMES), players=6, rounds=4))
    return sum(sizes)


def megabytes_at_rest(server):
    time.sleep(2)
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def show_help():
    def milliseconds():
        began = time.perf_counter()
        unforked("--help").check_returncode()
        return 1000 * (time.perf_counter() - began)

    show_times("--help", [milliseconds() for _ in range(20)], 95)
    imports = unforked("--help", PYTHONPROFILEIMPORTTIME="1").stderr.split()
    print("Of the server, --help imports:", *SERVER_MODULES.intersection(imports) or ["nothing"])


def main():
    show_machine()
    show_help()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db"), command=[COMMAND]) as server,
        sync_playwright() as playwright,
    ):
        show("Idle server, just started", megabytes_at_rest(server), "MB", under=100)
        browser = playwright.chromium.launch(**launch_options())
        for what, path in (("Home", "/"), ("Play screen", None)):
            show(what, first_page_bytes(browser, server, path) / 1000, "kB", under=100)
        for _ in range(5):
            shout_in_turn(server.new_game(NAMES), players=6, rounds=5)
        show("Idle server, after five games", megabytes_at_rest(server), "MB", under=100)


if __name__ == "__main__":
    main()
