"""What a phone holds after two games. Every later release must open release-1.0.json as it is.

A release that stores games in a new form adds a file of its own beside it:
.venv/bin/python -m tests.worker.stored tests/worker/release-N.json
"""

import asyncio
import json
import sys
import tempfile
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path

from playwright.async_api import async_playwright

from tests.browser.chromium import launch_options
from tests.browser.static_host import StaticHost
from turtleking import rules
from turtleking.bundle.build import build
from turtleking.games import commands
from turtleking.games.games import Games
from turtleking.games.history import labels
from turtleking.store.keys import key_of
from turtleking.games.state import State
from turtleking.worker.store import IndexedDbStore

KEY = key_of("pocket")


def left_by_release_1_0(url):
    """IndexedDB and localStorage, as Playwright's storage state."""
    stored = json.loads(Path(__file__).with_name("release-1.0.json").read_text("utf-8"))
    return {"origins": [stored | {"origin": origin_of(url)}]}


def origin_of(url):
    return "/".join(url.split("/")[:3])


@asynccontextmanager
async def page_and_store(site):
    """The engine's store, with its Python here and its script on Chromium's IndexedDB."""
    (release,) = site.glob("release-*")
    call = "async (call) => (await import('../../worker/store.js')).bridge(call)"
    with StaticHost(site) as host:
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(**launch_options(light=True))).new_page()
            await page.goto(f"{host.url}{release.name}/vendor/idb/index.js")
            yield page, IndexedDbStore(lambda message: page.evaluate(call, message))


async def keep(games, game, *wanted):
    stored = await commands.start(games, game, State(hosts=(KEY,)))
    for version, command in enumerate(wanted, 1):
        stored = await commands.run(games, stored.id, KEY, command, f"tap-{version}", version)
    return stored


async def play(page, games):
    finished = await keep(
        games,
        rules.start(["Anna", "Bo", "Carl"], rules.HouseRules(limit=3)),
        rules.RecordDeal(2, "turtle"),
        rules.RecordDeal(1, "turtle"),
        rules.CorrectDeal(2, 3, "showdown"),
        rules.AddPlayer("Åse", start=1),
        rules.WithdrawPlayer(2),
        rules.RecordDeal(1, "turtle"),
        rules.RecordDeal(3, "showdown"),
        rules.Undo(),
        rules.Redo(),
        rules.RecordDeal(1, "showdown"),
    )
    await labels.relabel(games, finished.id, KEY, date=date(2026, 7, 4), group="Sommerhuset")

    against_a_bot = rules.start(["Dea", "Robot"], bots={"Robot": "wise"})
    stored = await keep(games, against_a_bot, rules.RecordDeal(2, "showdown"))
    path, label = f"/g/{stored.id}/deals?player=1&outcome=turtle", "Dea shouted turtle, +1"
    tap = {"game": stored.id, "path": path, "label": label, "kind": "deal", "version": 2}
    await page.evaluate(
        "async (tap) => (await import('../../client/taps/outbox.js')).add(tap)", tap
    )


async def write(file):
    with tempfile.TemporaryDirectory() as site:
        build(Path(site))
        async with page_and_store(Path(site)) as (page, store):
            await play(page, Games(store))
            (origin,) = (await page.context.storage_state(indexed_db=True))["origins"]
    del origin["origin"]
    file.write_text(json.dumps(origin, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(write(Path(sys.argv[1])))
