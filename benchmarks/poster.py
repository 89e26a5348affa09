"""From the tap until the standings' poster is in the share sheet, on a slowed phone."""

import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from benchmarks.figures import show, show_machine, show_times
from tests.browser.chromium import PHONE, launch_options
from tests.browser.phone import Phone
from tests.servers import COMMAND, Server

TIMES, SLOWED = 20, 4

_SHARE_SHEET = """{
    let lifted;
    addEventListener("pointerup", ({ timeStamp }) => (lifted = timeStamp), true);
    navigator.share = async ({ files: [file] }) => {
        window.shared = [performance.now() - lifted, file.size];
    };
}"""


def club_of(server, people):
    random, names = Random(1), [f"Player {number}" for number in range(people)]
    club = server.http.post("/api/clubs", json={"name": "Sommerhuset"}).json()
    for number in range(3 * people):
        players = random.sample(names, 5)
        result = {"id": str(number), "date": "2020-07-11", "players": players}
        server.http.post(
            f"/api/clubs/{club['id']}/results",
            json=result | {"king": players[0]},
            headers={"Authorization": f"Bearer {club['member_token']}"},
        ).raise_for_status()
    return f"/c/{club['id']}"


def first_poster(phone, address):
    """The tap comes half a second after the page has loaded."""
    phone.open(address).page.wait_for_load_state("networkidle")
    phone.press("Share the standings")
    return phone.page.wait_for_function("() => window.shared", polling=250).json_value()


def main():
    show_machine()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        context = playwright.chromium.launch(**launch_options()).new_context(**PHONE)
        context.add_init_script(_SHARE_SHEET)
        tools = context.new_cdp_session(page := context.new_page())
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        with Server(Path(folder, "games.db"), command=[COMMAND]) as server:
            phone = Phone(page, server.phone_url)
            for people in (5, 40):
                address = club_of(server, people)
                times, sizes = zip(
                    *(first_poster(phone, address) for _ in range(TIMES)), strict=True
                )
                show_times(f"A poster of {people} people", times, 95, under=500)
                show("Its size", sizes[0] / 1000, "kB")


if __name__ == "__main__":
    main()
