from playwright.sync_api import expect

from tests.server.test_allowance import REFUSAL, SMALL, use_up
from tests.servers import Server, eventually


def test_a_tap_that_finds_no_room_is_told_so_and_counts_later(phones, tmp_path):
    with Server(tmp_path / "games.db", command=SMALL) as server:
        phone = phones(server.phone_url)
        phone.start()
        use_up(server)
        phone.tap("Bo:showdown")
        expect(phone.page.locator("#notice")).to_contain_text(REFUSAL)
        server.stop()
        server.start()
        path = phone.game_path.replace("/g/", "/api/games/")
        eventually(lambda: server.http.get(path).json()["deals"])
        phone.shows_totals(0, 2, 0)
