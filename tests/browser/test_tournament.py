"""Nine phones and a TV, from the lobby to the poster, in real time.

Nobody taps to get anywhere. A busy machine may miss a pour, so no outcome is counted on.
"""

import re
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.test_live_sheet import TV
from tests.browser.test_party import give_name, scan
from tests.servers import eventually
from tests.tournament import NAMES

_CAN_PRESS = """() => [
    ".stage button[formaction*='do=peek']",
    "#pour:has(.flowing) .shout-area",
    "#guessing:not(.closed) #guess:not(:has([aria-pressed=true])) button",
].find((selector) => document.querySelector(selector))"""


def play_until(is_done, phones):
    """Each peeks, shouts and guesses as soon as it can. With limit 1, a shout puts it out."""

    def take_turns():
        for phone in phones:
            if selector := phone.page.evaluate(_CAN_PRESS):
                phone.page.set_default_timeout(1500)
                with suppress(Error, AssertionError):  # The moment may have passed.
                    phone.click(phone.page.locator(selector).first)
                phone.page.set_default_timeout(60_000)
        return is_done()

    eventually(take_turns, 400)


def test_from_the_lobby_to_the_poster(phones, own_server):
    tv = phones(own_server.phone_url, **TV).open("/tv")
    room = {name: phones(own_server.phone_url) for name in NAMES[:9]}
    anna = room["Anna"]
    scan(anna, tv).press("Host a party")
    tv.sees("Scan to join")
    anna.press("I’m playing too")
    for name, phone in room.items():
        give_name(phone if phone is anna else scan(phone, tv), name)
    tv.sees("2 small tables")
    api = anna.game_path.replace("/g/", "/api/tournaments/")
    anna.press("2 heats and a final")
    anna.page.fill("#tournament_limit", "1")
    anna.choose("1")
    anna.press("Save", "Start")

    def read():
        return own_server.http.get(api).json()

    tv.sees("Heat 1 begins in")
    tv.sees("2 tables are playing")
    for number, table in enumerate(read()["rounds"][0]["tables"], 1):
        for name in table["players"]:
            room[name].sees(f"Table {number}")
    play_until(lambda: len(read()["rounds"]) == 2, room.values())

    (final,) = read()["rounds"][1]["tables"]
    for screen in (tv, *room.values()):
        expect(screen.page.locator("#page")).to_have_attribute("data-game", final["game"])
    for name in room.keys() - final["players"]:
        room[name].sees("Who drinks?")
    play_until(lambda: read()["champion"], room.values())

    champion = read()["champion"]
    tv.sees(re.compile(rf"{champion}\s+is the champion"))
    expect(tv.page.locator("#poster")).to_be_visible()
    sheet = own_server.http.get(f"/api/games/{final['game']}").json()
    places = {player["name"]: player["place"] for player in sheet["players"]}
    rest = [each for each in read()["standings"] if each["name"] not in places]
    places |= {x["name"]: 5 + sum(other["rank"] < x["rank"] for other in rest) for x in rest}
    for name, phone in room.items():
        expect(phone.page.get_by_role("heading", level=1)).to_have_text(f"No. {places[name]}")
    with room[champion].page.expect_download() as poster:
        room[champion].click(room[champion].page.locator("[data-share-picture]"))
    assert poster.value.path().read_bytes().startswith(b"\x89PNG")
