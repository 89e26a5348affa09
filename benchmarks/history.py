"""Opening the history and the hall of fame with 2,000 games, on a server and on the static site."""

import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from benchmarks.backup import backup_of, saved_game
from benchmarks.figures import show_machine, show_times
from benchmarks.tapping import AFTER_PAINT
from tests.browser.chromium import PHONE, launch_options
from tests.browser.phone import Phone
from tests.browser.pocket import wait_until_compiled
from tests.browser.static_host import StaticHost
from tests.servers import COMMAND, Server
from turtleking import rules
from turtleking.bundle.build import build
from turtleking.formats.document import SavedEntry
from turtleking.formats.log import dump_typed

GAMES, PEOPLE, OPENINGS = 2000, 30, 20

_OPEN = f"""(link) => new Promise((resolve) => {{
    const began = performance.now();
    const done = () => ({AFTER_PAINT})(() => resolve(performance.now() - began));
    addEventListener("shown", done, {{ once: true }});
    link.click();
}})"""


def finished_game(number, random, people=PEOPLE):
    game = rules.start(f"Player {seat}" for seat in random.sample(range(people), 6))
    while not game.sheet.over:
        drinker, outcome = random.choice(game.sheet.still_in), random.choice(list(rules.Outcome))
        game = rules.play(game, rules.RecordDeal(drinker.id, outcome))
    at = 1_600_000_000 + number * 80_000
    log = tuple(SavedEntry(at, dump_typed(event)) for event in (game.start, *game.events))
    return saved_game(f"{number:020}", log)


def measure(where, phone, backup, under):
    phone.open("/files").page.set_input_files("[name=file]", backup)
    phone.press("Read it")
    phone.page.get_by_text(f"{GAMES} games are new here.").last.wait_for(timeout=600_000)
    for link, path, screen in (("All games", "/more", "more"), ("Hall of fame", "/", "home")):
        times = []
        for _ in range(OPENINGS):
            phone.open(path).on(screen)
            phone.pause()
            times.append(phone.control(link).evaluate(_OPEN))
        show_times(f"{link}, {where}", times, 95, under)


def main():
    show_machine()
    random = Random(1)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        backup, site = Path(folder, "backup.json"), Path(folder, "site")
        games = tuple(finished_game(number, random) for number in range(GAMES))
        backup.write_bytes(backup_of(games))
        launch = playwright.chromium.launch_persistent_context
        page = launch(Path(folder, "profile"), **launch_options(), **PHONE).pages[0]
        with Server(Path(folder, "games.db"), command=[COMMAND]) as server:
            measure("server", Phone(page, server.phone_url), backup, under=300)
        build(site)
        with StaticHost(site) as host:
            page.goto(host.url)
            wait_until_compiled(page)
        measure("pocket", Phone(page, f"{host.url}#"), backup, under=1000)
        page.context.close()


if __name__ == "__main__":
    main()
