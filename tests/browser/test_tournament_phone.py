"""A tournament on a guest's phone: its screens, and how it gets from one to the next."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.stills import played, still
from tests.browser.test_party import give_name
from tests.browser.test_party_screens import check_all
from tests.party import REAL_CARDS
from tests.screens.tournament.guests import drinks, finish, guests_at, tables_of
from tests.screens.tournament.test_own_table import shared_table
from tests.screens.tournament.test_phone import to_a_cut
from tests.server.test_tournament_api import Cup
from tests.servers import eventually
from tests.tournament import NAMES

LONG = "Anne-Marie Christensen-Østergaard"


async def app_deals(look, room):
    await room.open(8, without_phone=2)
    await room.lobby.join(LONG)
    await room.lobby.post("Anna", "start", tables="small")
    await look("first seats", "Anna", "Bo", "Stranger")
    await room.to_the_next_round()
    own, other = await tables_of(room)
    guest = min(await guests_at(own), key=[*NAMES, LONG].index)
    await look("first deal", guest, f"{guest}/g/{own.id}/menu")
    await finish(own)
    await look("crowned", f"{guest}/g/{own.id}")
    await look("visiting", guest, f"{guest}/t/{room.id}/standings")
    await other.guess(guest, "Anna")
    await drinks(other, "Anna")
    await room.finish(kings=[LONG, guest])
    await look("kings meet", guest)
    await room.to_the_next_round()
    await room.finish(kings=[LONG, "Bo"])
    await room.lobby.post("Emil", "door", do="leave")
    await room.post("Anna", "host", do="pause", round=3, view="")
    await look("before the final", "Anna", "Bo", "Emil", "Freja")
    await room.post("Anna", "host", do="go-on", round=3, view="")
    await room.to_the_next_round()
    await look("final", "Freja")
    await room.finish(kings=[LONG])
    await look("end", LONG, "Freja", "Stranger")


async def real_cards(look, room):
    await (await room.started(**REAL_CARDS)).to_the_next_round()
    own, _ = await tables_of(room)
    guest = (await guests_at(own))[0]
    await drinks(own, guest, times=2)
    game = f"{guest}/g/{own.id}"
    await look("out", guest, f"{game}/guess", f"{game}/players", f"{game}/share")
    await room.finish()
    await look("break", guest, game)


async def shared_phone(look, room):
    table, owner, other, _ = await shared_table(room)
    await table.do(owner, "peek", player=1, card=0)
    await look("own card", owner, other)
    await table.do(owner, "pass", player=1)
    await look("passing", owner)


async def a_cut(look, room):
    _, winner, loser = await to_a_cut(room)
    await look("cutting", winner, "Stranger")
    await look("cut", winner, loser, later=20)


def screens_of(play, room, language="en"):
    """A screen is a phone's owner, and an address if it is not the tournament's."""
    screens = {}

    async def look(state, *seen, later=15):
        for screen in seen:
            phone, slash, path = screen.partition("/")
            address = slash + path or f"/t/{room.id}"
            moment = 0 if state == "cutting" else later
            screens[f"{state}: {screen}"] = await still(room.db, phone, address, language, moment)

    played(play(look, room))
    return screens


@pytest.mark.parametrize("play", [app_deals, real_cards, shared_phone, a_cut])
def test_every_screen(stills, room, play):
    check_all(stills, screens_of(play, room))


def test_a_cut_is_kept_back_until_the_tv_has_shown_it(stills, room):
    cutting, _, won, _ = screens_of(a_cut, room).values()
    expect(stills.show(cutting).page.get_by_role("heading", level=1)).to_have_text("You cut")
    expect(stills.show(won).page.get_by_role("heading", level=1)).to_have_text("The final")


def test_a_phone_finds_its_way_from_wherever_it_has_been_left(phones, server):
    with httpx.Client(base_url=server.url, trust_env=False) as host:
        host.get("/")
        door = host.post("/party").headers["location"]
        here = door.replace("/g/", "/t/")
        host.post(f"{door}/lobby", data=REAL_CARDS)
        turtle = {"colour": "red", "shell": "dots", "hat": "bow"}
        for name in NAMES[2:8]:
            host.post(f"{door}/join", data={"name": name, "other": 1, **turtle})
        bo = phones(server.phone_url).open(f"{door}/join")
        give_name(bo, "Bo")
        host.post(f"{door}/start", data={"tables": "small"})

        def call_time(game):
            host.post(f"{game}/menu", data={"type": "end_game", "version": 1})

        bo.press("Standings")
        bo.on("overview")
        host.post(f"{here}/host", data={"do": "start", "round": 1})
        bo.on("play")
        own, address = bo.game_path, bo.page.url
        (other,) = set(re.findall(r'href="(/g/\w+)"', host.get(f"{here}/standings").text)) - {own}

        bo.page.goto("about:blank")
        call_time(own)
        bo.page.goto(address)
        expect(bo.page.get_by_text("Who drinks?")).to_be_visible(timeout=30_000)
        call_time(other)
        expect(bo.page.get_by_text("Heat 2 begins in")).to_be_visible(timeout=30_000)

        bo.press("Your last sheet")
        bo.on("finish")
        host.post(f"{here}/host", data={"do": "start", "round": 2})
        expect(bo.page.locator(".at-table")).to_contain_text("Heat 2", timeout=30_000)


def test_a_guesser_whose_table_stands_still_is_taken_to_the_tournaments_page(phones, server):
    cup, watcher = Cup(server), phones(server.phone_url)
    watcher.page.clock.install()
    watcher.open(f"/g/{cup.games()[0].id}/guess").sees("Who drinks?")
    eventually(lambda: watcher.page.clock.fast_forward(121_000) or "/t/" in watcher.page.url)
    watcher.on("overview")
