"""A keeper's phone while its server comes and goes. See docs/speed.md."""

import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from benchmarks.figures import show, show_machine, show_times
from benchmarks.release import RELEASE, released_command
from benchmarks.reopening import reopened
from benchmarks.tapping import NAMES, stored, taps_in_usual_games
from tests.browser.pocket import is_compiled
from tests.next_release import command_of_next_release
from tests.servers import COMMAND, Server, eventually

WAITING_DEALS = 200
ROUNDS = 5

# Through the engine's own door, since 200 taps a round would take half an hour in all.
_RECORD = """async ([game, deals]) => {
    const script = document.querySelector("[type=module]").src;
    const { send } = await import(new URL("../worker/engine.js", script));
    const { connection } = await import(new URL("../worker/connection.js", script));
    await connection.heard;
    for (let deal = 0; deal < deals; deal++) {
        const body = new URLSearchParams({ player: (deal % 8) + 1, version: deal + 1 });
        body.set("outcome", "turtle");
        await send({ method: "POST", path: `/g/${game}/deals`, body });
    }
}"""


def show_fetched(what, asked, server):
    """The bytes of the engine's files as they travel."""
    addresses = [url for url in asked if "/assets/" in url]
    sizes = [server.http.get(url).num_bytes_downloaded for url in addresses]
    show(f"{what}, {len(addresses)} files", sum(sizes) / 1e6, "MB")


def requests_of_service_worker(phone):
    asked = []
    phone.page.context.on("request", lambda each: each.service_worker and asked.append(each.url))
    return asked


def time_to_confirm(phone, server):
    """From the server answering again until the phone says that all is saved."""
    game = phone.start(f"{NAMES} Gry Hans", limit=30).page.get_attribute("#page", "data-game")
    phone.page.wait_for_timeout(1000)
    server.stop()
    phone.page.evaluate(_RECORD, [game, WAITING_DEALS])
    phone.shows_totals(*[WAITING_DEALS // 8] * 8)
    server.start()
    began = time.perf_counter()
    phone.page.wait_for_function("() => notice.textContent === 'Saved everywhere'")
    took = 1000 * (time.perf_counter() - began)
    assert len(server.http.get(f"/api/games/{game}").json()["deals"]) == WAITING_DEALS
    return took


def opens_on_another_release(phone, old_caches):
    """One opening fetches the update, and it takes over at a later one."""
    with suppress(Error):  # The page reloads itself when it learns of the release.
        phone.open("/").page.wait_for_timeout(3000)
        return set(phone.page.evaluate("caches.keys()")).isdisjoint(old_caches)


@contextmanager
def updated(what, phone, server, command):
    """Another release serves at the same address, and the phone has changed over to it."""
    asked = requests_of_service_worker(phone)
    old_caches = [name for name in phone.page.evaluate("caches.keys()") if " assets/" in name]
    with Server(server.database, command=command, port=server.port) as newer:
        eventually(lambda: opens_on_another_release(phone, old_caches), 120)
        show_fetched(what, asked, newer)
        phone.open("/")
        eventually(lambda: is_compiled(phone.page), 120)
        yield newer


def main():
    """The phone begins on the last release, so all that follows also checks its update."""
    show_machine()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        old = Server(folder / "games.db", command=[released_command()])
        with reopened(playwright, folder / "profile", old.url) as phone:
            with old:
                game = phone.start(NAMES).gets_engine().game_path
                eventually(lambda: is_compiled(phone.page), 120)
            phone.play("Bo:turtle")
            with updated(f"The update from {RELEASE}", phone, old, [COMMAND]) as server:
                assert len(server.http.get(game.replace("/g/", "/api/games/")).json()["deals"]) == 1
                times = [time_to_confirm(phone, server) for _ in range(ROUNDS)]
                show_times(f"{WAITING_DEALS} waiting deals confirmed", times, 100, under=2000)
            show_times("Tap with no server", stored(taps_in_usual_games(phone)), 95, under=100)
            next_release = command_of_next_release(folder)
            with updated("An update that changes one template", phone, server, next_release):
                phone.sees("a new release")


if __name__ == "__main__":
    main()
