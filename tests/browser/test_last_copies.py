"""The server loses its games, or the phone its cookie. The phone still has the games."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import games_on_phone
from tests.browser.test_engine import reach_server
from tests.browser.test_history import download
from tests.servers import Server, eventually


@pytest.fixture
def host(phones, own_server):
    """With a finished game, and one in play."""
    host = phones(own_server.url).start("Dea Emil", limit=1).gets_engine()
    host.play("Emil:turtle")
    host.start().play("Bo:turtle")
    eventually(lambda: len(json.loads(backup_on_phone(host))["games"]) == 2)
    return host


def backup_on_phone(phone):
    return phone.page.evaluate("""async () => {
        const main = document.querySelector("[type=module]").src;
        const engine = await import(new URL("../worker/engine.js", main));
        return (await engine.send({ method: "GET", path: "/backup.json" })).file.text();
    }""")


def test_an_empty_server_takes_no_game_and_one_tap_puts_them_back(host, own_server, tmp_path):
    path = host.game_path
    own_server.stop()
    with Server(tmp_path / "empty.db", port=own_server.port) as empty:
        expect(host.dialog).to_contain_text("2 games are saved on this phone only")
        host.check_screen()
        host.press("Decide later")
        host.play("Anna:turtle")
        expect(host.status).to_have_text("Needs your attention")

        host.open("/").press("Decide later", "More")
        host.sees("Dea won")
        host.press("Backup and import")
        assert len(json.loads(download(host, "Save a backup").read_text())["games"]) == 2
        host.press("Needs your attention", "Put back on the server")
        reach_server(host, empty, path, 2, 1)
        expect(host.status).to_have_text("Saved everywhere")
        host.open("/c/mine/games").sees("Dea won")
        expect(host.page.locator("#page[data-from-phone]")).to_have_count(0)
    own_server.start()


def test_a_phone_that_loses_its_cookie_in_mid_game_plays_on(host, own_server):
    path = host.game_path
    host.page.context.clear_cookies()
    host.tap("Anna:turtle")
    expect(host.dialog).to_contain_text("2 games are saved on this phone only")
    host.press("Put back on the server")
    eventually(lambda: host.page.wait_for_timeout(50) or host.game_path != path)
    reach_server(host, own_server, host.game_path, 2, 1)
    expect(host.status).to_have_text("Saved everywhere")
    host.open("/c/mine/games").sees("2 games")


def test_a_deleted_game_waits_and_only_erasing_takes_it_off_the_phone(host, own_server):
    host.open("/c/mine/games").press("Dea won", "More", "Edit the game")
    host.press("Delete the game", "Recently deleted")
    host.check_screen()
    host.click(host.page.get_by_role("checkbox"))
    host.press("Erase for good")
    host.sees("Nothing here.")
    eventually(lambda: games_on_phone(host) == 1)
    expect(host.dialog).to_be_hidden()


def test_a_tap_whose_cookie_is_left_off_counts_and_the_phone_stays_the_keeper(phones, server):
    phone = phones(server.url, service_workers="block").start()

    def without_cookies(route):
        request = route.request
        headers = {"Turtleking-Shell": "1"}
        answer = server.http.post(request.url, content=request.post_data, headers=headers)
        assert answer.status_code == 403
        route.fulfill(
            status=403, headers=dict(answer.headers) | {"content-encoding": ""}, body=answer.text
        )

    server.http.cookies.clear()
    phone.page.route("**/taps", without_cookies, times=1)
    phone.play("Bo:turtle Anna:turtle")
    phone.page.reload()
    phone.play("Carl:turtle")


def test_a_socket_does_without_its_cookie_only_when_it_is_twice_told_that_it_has_none(
    phones, server
):
    phone = phones(server.url, service_workers="block").start()
    closings, tries = [1011, 1011, 4401, 4401], []

    def socket_opened(socket):
        tries.append("needs_cookie" in socket.url)
        if closings:
            socket.close(code=closings.pop(0))

    phone.page.route_web_socket("**/live?*", socket_opened)
    phone.page.reload()
    eventually(lambda: phone.page.wait_for_timeout(50) or len(tries) >= 5)
    assert tries[:5] == [True, True, True, True, False]
