"""Previewing a workbook of 200 games and editing a cell, and how reading grows with its input."""

import tempfile
import time
import tracemalloc
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.figures import show, show_machine, show_times
from benchmarks.history import finished_game
from benchmarks.tapping import AFTER_PAINT
from tests.browser.chromium import PHONE, launch_options
from tests.browser.phone import Phone
from tests.browser.pocket import wait_until_compiled
from tests.browser.static_host import StaticHost
from tests.servers import COMMAND, Server
from tests.sheet_files import readings, workbook
from turtleking.bundle.build import build
from turtleking.formats.sheets import LARGEST_FILE
from turtleking.rules import Malformed

EDITS = 20

_READ = f"""(button) => new Promise((resolve) => {{
    const began = performance.now();
    const done = () => ({AFTER_PAINT})(() => resolve(performance.now() - began));
    addEventListener("shown", done, {{ once: true }});
    button.click();
}})"""
_EDIT = f"""(cell, name) => new Promise((resolve) => {{
    const [began, games] = [performance.now(), document.querySelector("[data-region=outcome]")];
    const done = () => ({AFTER_PAINT})(() => resolve(performance.now() - began));
    const changes = {{ subtree: true, characterData: true, childList: true }};
    new MutationObserver(() => games.textContent.includes(name) && done()).observe(games, changes);
    cell.value = name;
    cell.dispatchEvent(new Event("input", {{ bubbles: true }}));
}})"""


def season(games):
    random, tabs = Random(1), {}
    for number in range(games):
        start, *deals = (entry.event for entry in finished_game(number, random).log)
        rows = [["Deal", *start["names"]]]
        for deal in deals:
            rows.append(
                [deal["deal"], *[None] * (deal["player"] - 1), 1 + (deal["outcome"] == "showdown")]
            )
        tabs[str(date(2020, 1, 1) + timedelta(number))] = rows
    return tabs


def in_the_browser(where, phone, file, under):
    phone.open("/files").page.set_input_files("[name=file]", file)
    phone.pause()
    show(
        f"The preview of 200 games, {where}",
        phone.control("Read it").evaluate(_READ) / 1000,
        "s",
        under,
    )
    phone.sees("Import 200 games")
    phone.click(phone.page.get_by_text("The cells"))
    cell = phone.page.get_by_label("B1", exact=True)
    times = [cell.evaluate(_EDIT, f"Name {chr(65 + number)}") for number in range(EDITS)]
    show_times(f"An edited cell, {where}", times, 95, 200)


def seconds(file, times):
    began = time.process_time()
    for _ in range(times):
        readings(file)
    return (time.process_time() - began) / times


def peak_memory(file):
    tracemalloc.start()
    readings(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth():
    def stacked(tabs):
        rows = (row for name, tab in tabs.items() for row in ([name], *tab, []))
        return "\n".join(";".join(str(cell or "") for cell in row) for row in rows).encode()

    for kind, write in (("workbook", lambda tabs: workbook(**tabs)), ("CSV", stacked)):
        small, large = (write(season(games)) for games in (40, 400))
        # In turns of equal length, since a shared machine's speed drifts.
        slower = median(seconds(large, 1) / seconds(small, 10) for _ in range(5))
        for what, ratio in (("time", slower), ("memory", peak_memory(large) / peak_memory(small))):
            show(f"Ten times the games in a {kind}, {what}", ratio, "times", 12)
    for what, file in (("bytes", b"1" * (LARGEST_FILE + 1)), ("rows", b"1;\n" * 600_000)):
        began = time.perf_counter()
        try:
            readings(file)
        except Malformed:
            show(f"The refusal of too many {what}", (time.perf_counter() - began) * 1000, "ms")


def main():
    show_machine()
    growth()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file, site = Path(folder, "season.xlsx"), Path(folder, "site")
        file.write_bytes(workbook(**season(200)))
        launch = playwright.chromium.launch_persistent_context
        page = launch(Path(folder, "profile"), **launch_options(), **PHONE).pages[0]
        with Server(Path(folder, "games.db"), command=[COMMAND]) as server:
            in_the_browser("server", Phone(page, server.phone_url), file, under=2)
        build(site)
        with StaticHost(site) as host:
            page.goto(host.url)
            wait_until_compiled(page)
        in_the_browser("engine", Phone(page, f"{host.url}#"), file, under=10)
        page.context.close()


if __name__ == "__main__":
    main()
