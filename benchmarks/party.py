"""A shout and the glass, on twelve phones and a TV. See docs/speed.md."""

import asyncio
import re
import tempfile
import time
from bisect import bisect
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from benchmarks.figures import show, show_machine, show_times
from benchmarks.tapping import AFTER_PAINT
from tests.browser.chromium import PHONE, launch_options
from tests.browser.phone import Phone
from tests.served_party import Party
from tests.servers import COMMAND, Server

NAMES = [f"Player{number}" for number in range(12)]
SHOUTS = 24
TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}

# Each screen's own clock is wrong. The measuring goes by the machine's, which all share.
_WATCH = f"""(wrongBy) => {{
    const shared = (moment) => performance.timeOrigin + moment, {{ now }} = Date;
    Date.now = () => now() + wrongBy;
    const seen = (window.seen = {{ levels: [] }});
    addEventListener("pointerdown", (event) => (seen.landed = shared(event.timeStamp)), true);
    new MutationObserver((changes) => {{
        for (const {{ target, addedNodes }} of changes) {{
            if (target.matches?.(".flowing")) {{
                const level = Number(target.style.getPropertyValue("--level"));
                seen.levels.push([shared(performance.now()), level]);
            }}
            if ([...addedNodes].some(({{ id }}) => id === "scenes")) {{
                ({AFTER_PAINT})((painted) => (seen.painted = shared(painted)));
            }}
        }}
    }}).observe(document, {{ subtree: true, childList: true, attributeFilter: ["style"] }});
}}"""


async def _scene(socket, version):
    while not re.search(rf'-{version}\\?" data-scenes', await socket.recv()):
        pass
    return time.perf_counter()


async def shouts_to_sockets(server):
    party, times = Party(server, NAMES), []
    live = f"ws://127.0.0.1:{server.port}{party.path}/live?language=da&has=nothing&view="
    cookies = [{"Cookie": f"device={guest.cookies['device']}"} for guest in party.guests]
    async with AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(
                connect(live + view, additional_headers=its, proxy=None)
            )
            for view, its in [*(("", cookie) for cookie in cookies), ("/tv", {})]
        ]
        for shout in range(SHOUTS):
            deal, began = party.deal()
            scenes = asyncio.gather(*(_scene(socket, shout + 2) for socket in sockets))
            await asyncio.sleep(began + 0.2 - time.time())
            seat, landed = shout % len(NAMES), time.perf_counter()
            form = {"do": "shout", "deal": deal, "player": seat + 1}
            await asyncio.to_thread(party.guests[seat].post, f"{party.path}/felt", data=form)
            times.append(1000 * (max(await asyncio.wait_for(scenes, 30)) - landed))
    return times


def screen(browser, server, path, device, wrong_by, **options):
    context = browser.new_context(**PHONE | {"device_scale_factor": 1} | options)
    context.add_init_script(f"({_WATCH})({wrong_by})")
    if device:
        context.add_cookies([{"name": "device", "value": device, "url": server.phone_url}])
    return Phone(context.new_page(), server.phone_url).open(path).page


def spreads(frames):
    """Every 50 ms, the highest level less the lowest, each as its screen last drew it."""
    first, last = max(each[0][0] for each in frames), min(each[-1][0] for each in frames)
    for moment in range(int(first) + 1, int(last), 50):
        levels = [each[bisect(each, [moment]) - 1][1] for each in frames]
        yield 100 * (max(levels) - min(levels))


def shouts_to_screens(browser, server, phones):
    """The other players are at the table with no page open."""
    party, random, times, differences = Party(server, NAMES), Random(1), [], []
    starved = 0
    places = [(party.path, guest.cookies["device"], {}) for guest in party.guests[:phones]]
    pages = [
        screen(browser, server, path, device, random.randint(-300_000, 300_000), **options)
        for path, device, options in [*places, (f"{party.path}/tv", None, TV)]
    ]
    for shout in range(SHOUTS):
        for page in pages:
            page.evaluate("Object.assign(seen, { levels: [], painted: null })")
        _, began = party.deal()
        shouter = pages[shout % phones]
        shouter.wait_for_timeout(1000 * (began + 2 - time.time()))
        shouter.touchscreen.tap(195, 600)
        shouter.wait_for_timeout(1500)
        seen = [page.wait_for_function("() => seen.painted && seen").json_value() for page in pages]
        times.append(max(each["painted"] for each in seen) - seen[shout % phones]["landed"])
        frames = [each["levels"] for each in seen]
        starved += frames.count([])
        differences += spreads([each for each in frames if each])
    for page in pages:
        page.context.close()
    what = f"{phones} phones and a TV"
    show_times(f"Shout to the last painted scene, {what}", times, 95, under=100)
    show(f"Glass, {what}, p95", sorted(differences)[len(differences) * 95 // 100], "%", under=2)
    show(f"Pours of which a screen drew no frame, {what}", starved, "times")


def main():
    show_machine()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db"), command=[COMMAND]) as server,
    ):
        times = asyncio.run(shouts_to_sockets(server))
        show_times("Shout to the last of 13 sockets", times, 95, under=100)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(**launch_options())
            for phones in (1, len(NAMES)):
                shouts_to_screens(browser, server, phones)


if __name__ == "__main__":
    main()
