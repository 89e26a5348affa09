"""A large lobby, its door, and the host's screen in a tournament."""

import pytest
from playwright.sync_api import expect

from tests.browser.stills import Still, played, still
from tests.browser.test_party_screens import check_all
from tests.party import REAL_CARDS
from tests.tournament import NAMES

LONG = ["Anne-Marie Christensen", "Anne-Mette Christensen", "W" * 40, "محمد"]


async def lobby_screens(room, language="en"):
    screens = {}

    async def look(state, *paths):
        for phone, _, path in (each.partition(" ") for each in paths):
            address = f"/g/{room.id}{path}"
            screens[f"{state}: {phone} {path}"] = await still(room.db, phone, address, language)

    await room.open(6)
    await look("six", "Anna", "Anna /lobby", "Anna /join?other=1")
    pasted = "\n".join([*NAMES[4:16], *LONG, "x" * 41])
    screens["a list"] = Still((await room.lobby.post("Anna", "names", names=pasted)).body, 0)
    await look("twenty", "Anna", "Bo", "Anna /lobby", "Anna /guests", "Anna /names")
    await room.lobby.post("Anna", "names", names="\n".join(NAMES[20:200]))
    await look("full", "Anna", "Watcher", "Late /join")
    return screens


async def host_screens(room, language="en", people=24):
    screens = {}

    async def look(state, *views, later=0):
        for view in views:
            address = f"/t/{room.id}{view}"
            screens[f"{state}: {view}"] = await still(room.db, "Anna", address, language, later)

    await room.open(3, **REAL_CARDS)
    await room.lobby.post("Anna", "names", names="\n".join(NAMES[3 : people - 4] + LONG))
    await room.lobby.post("Anna", "start", tables="small")
    await look("break", "/host", "/seating")
    await room.post("Anna", "host", do="pause")
    await look("paused", "/host")
    await room.post("Anna", "host", do="start", round=1)
    await room.post("Anna", "host", do="call-time", game=(await room.table(1)).id)
    await look("heat", "/host", "/sheets", later=200)
    await room.finish()
    await room.to_the_final()
    await look("final", "/host")
    await room.finish()
    await look("over", "/host")
    return screens


@pytest.mark.parametrize("play", [lobby_screens, host_screens])
def test_every_screen(stills, room, play):
    check_all(stills, played(play(room)))


def test_a_table_that_records_nothing_is_pointed_out_as_time_passes(stills, room):
    async def in_a_heat():
        await room.started(8, **REAL_CARDS)
        await room.to_the_next_round()
        room.clock.now += 100
        await (await room.table(2)).record(1)
        return await still(room.db, "Anna", f"/t/{room.id}/host", later=90)

    rows = stills.show(played(in_a_heat())).page.locator("#slowest li")
    expect(rows.first).to_contain_text("Nothing recorded for 3 min", use_inner_text=True)
    expect(rows.last).not_to_contain_text("Nothing recorded", use_inner_text=True)


def test_a_host_takes_a_pasted_list_to_the_first_heat(phones, server):
    host = phones(server.phone_url).open()
    page = host.page
    host.press("Host a party", "I’m playing too")
    page.get_by_role("textbox", name="Name").fill("Anna")
    host.press("I’m in!", "Add someone with no phone", "Paste a list of names")
    page.get_by_role("textbox").fill("\n".join(NAMES[:8]))
    host.sees("7 to add")
    host.press("Add")
    expect(page.get_by_role("textbox")).to_have_value("Anna")
    host.press("Done")
    expect(page.get_by_role("button", name="Start", exact=True)).to_have_count(1)
    host.press("Start")
    expect(page.locator("#dialog")).to_contain_text("each of the 2 tables needs a phone")
    lobby = host.game_path
    host.open(f"{lobby}/lobby?app_deals=False&app_pours=False").press("Save", "Start")

    tournament = lobby.replace("/g/", "/t/")
    host.open(f"{tournament}/host").press("Pause")
    host.sees("Paused")
    one, other = (page.locator(f"#seats-{number} button").first for number in (1, 2))
    moved = one.get_attribute("id")
    host.click(one)
    expect(one).to_have_attribute("aria-pressed", "true")
    host.click(other)
    expect(other).to_have_id(moved)

    host.press("Start now")
    host.on("play")
    host.open(f"{tournament}/host").sees("2 tables are playing")
    host.click(page.get_by_role("button", name="Call time: Table 2"))
    host.sees("Waiting for table 1")

    guest = phones(server.phone_url).open(f"{lobby}/join")
    guest.page.get_by_role("textbox", name="Name").fill("Bo")
    guest.press("I’m in!", "Yes, that’s me")
    host.open(f"{tournament}/host").sees("Bo is on a new phone")
    host.open(page.locator("#slowest a").get_attribute("href"))
    expect(page.locator("#toast")).to_contain_text("Bo is waiting for your yes")
