"""One link brings everything to a new phone, and the old one is signed out."""

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import games_on_phone
from tests.browser.test_club import finishes, founds
from tests.servers import HOST, Server, eventually, free_port


@pytest.fixture
def own_server(tmp_path):
    """A phone at 127.0.0.1 keeps the engine, and hands out links to the public address."""
    port = free_port()
    with Server(
        tmp_path / "games.db", "--public-url", f"http://{HOST}:{port}", port=port
    ) as server:
        yield server


def test_the_new_phone_gets_games_and_clubs_and_the_old_one_forgets_them(phones, own_server):
    old, new = phones(own_server.url), phones(own_server.phone_url)
    finishes(old.start("Anna Bo", limit=1).gets_engine(), "Bo:turtle")
    founds(old, "Sommerhuset")
    old.start("Dea Emil").press("Home", "More", "My new phone", "Make the link")
    old.check_screen()
    eventually(lambda: games_on_phone(old) == 2)

    new.open(old.link("phone")).press("Bring my games here", "Sommerhuset")
    expect(new.control("Share the club")).to_be_visible()
    new.press("Back", "Carry on")
    new.play("Emil:turtle")
    new.press("Home", "More", "My new phone")
    new.check_screen()
    new.press("Sign out")

    old.open().on("home")
    eventually(lambda: games_on_phone(old) == 0)
    expect(old.dialog).to_be_hidden()
    old.page.context.set_offline(True)
    old.open().on("home")
    expect(old.control("Sommerhuset")).to_have_count(0)
