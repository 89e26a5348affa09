"""A keeper's phone on a secure origin, which gets the engine."""

import signal

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import engine_worker
from tests.next_release import command_of_next_release
from tests.servers import Server, eventually


@pytest.fixture
def host(phones, own_server):
    return phones(own_server.url).start().gets_engine()


def drinkers(server, path):
    sheet = server.http.get(path.replace("/g/", "/api/games/")).json()
    return [deal["player"] for deal in sheet.get("deals", [])]


def reach_server(phone, server, path, *players):
    eventually(lambda: phone.page.wait_for_timeout(50) or drinkers(server, path) == list(players))


def test_with_no_server_the_same_addresses_do_all_but_invite(host, own_server):
    host.play("Bo:turtle")
    path = host.game_path
    own_server.stop()
    host.play("Anna:turtle Carl:turtle")
    host.press("Undo", "Correct deal 2")
    host.choose("Carl")
    host.press("Save the correction")
    host.shows_deals("Bo:turtle Carl:turtle")
    expect(host.status).to_have_text("Saved on this phone")
    expect(host.page.locator("#sheet .unconfirmed")).to_have_count(1)
    host.check_screen()
    host.press("Show on other phones")
    host.sees("That needs a connection to the server.")
    host.open("/c/mine/games").press("Anna, Bo and Carl")
    host.press("More", "Dansk")
    host.sees("Dette spil")

    own_server.start()
    expect(host.status).to_have_text("Alt er gemt")
    assert drinkers(own_server, path) == [2, 3]
    host.open("/").sees("Nyt spil")


def test_a_network_that_swallows_requests_counts_each_tap_once(host, own_server):
    own_server.process.send_signal(signal.SIGSTOP)  # It gets the requests, and answers none.
    try:
        host.play("Bo:turtle Bo:turtle")
        host.page.reload()
        host.play("Anna:turtle")
    finally:
        own_server.process.send_signal(signal.SIGCONT)
    reach_server(host, own_server, host.game_path, 2, 2, 1)
    expect(host.page.locator("#page[data-from-phone], #sheet .unconfirmed")).to_have_count(0)
    host.play("Carl:turtle")
    assert drinkers(own_server, host.game_path) == [2, 2, 1, 3]


def test_one_phone_deals_with_no_server_and_several_say_that_they_cannot(host, own_server):
    own_server.stop()
    host.open("/new").type_names("Dea Emil")
    host.unfold()
    for question in ("app_deals", "own_phones"):
        host.page.check(f"[name={question}][value=True]")
    host.page.click(".pinned button")
    host.sees("Dealing to several phones needs a connection")
    host.check_screen()
    host.press("Play on with this phone alone")
    host.click(host.page.locator("#go-on"))
    host.click(host.page.locator("#card-0"))

    # The deal stays on the phone that began it.
    own_server.start()
    expect(host.status).to_have_text("Saved everywhere")
    host.click(host.page.locator("#go-on"))
    host.sees("Emil")
    expect(host.page.locator("#card-0")).to_be_visible()


def test_a_tail_that_differs_or_has_lost_its_rights_waits_for_the_keeper(phones, own_server):
    host, guest = phones(own_server.phone_url).start(), phones(own_server.url)
    host.press("Show on other phones", "Let another phone keep score")
    guest.open(host.link("keeper").removeprefix(host.home))
    guest.press("Keep score on this phone")
    host.press("Back")
    guest.gets_engine().page.context.set_offline(True)
    guest.play("Anna:turtle Bo:turtle")
    host.play("Anna:turtle Carl:showdown")
    guest.page.context.set_offline(False)
    expect(guest.dialog.locator("li")).to_contain_text(["Anna +1", "Bo +1", "Carl +2"])
    guest.check_screen()
    guest.press("Decide later")
    guest.shows_deals("Anna:turtle Bo:turtle")
    guest.press("Needs your attention")
    guest.click(guest.dialog.get_by_label("Anna +1: Twice"))
    guest.press("Yes, that is right")
    for phone in (host, guest):
        phone.shows_deals("Anna:turtle Anna:turtle Bo:turtle Carl:showdown")

    guest.page.context.set_offline(True)
    guest.play("Anna:turtle")
    host.press("Show on other phones", "Take it back")
    host.sees("Others can watch")
    guest.page.context.set_offline(False)
    expect(guest.dialog).to_contain_text("no longer knows this phone as a keeper")
    guest.check_screen()
    guest.press("Put back on the server")
    eventually(lambda: guest.page.wait_for_timeout(50) or guest.game_path != host.game_path)
    reach_server(guest, own_server, guest.game_path, 1, 1, 2, 3, 1)
    assert drinkers(own_server, host.game_path) == [1, 1, 2, 3]


def test_storage_that_is_full_or_erased_is_said_and_not_shown_as_saved(host, own_server):
    own_server.stop()
    host.play("Bo:turtle")
    worker = engine_worker(host.page)
    worker.evaluate("""() => {
        self.add = IDBObjectStore.prototype.add;
        IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    host.tap("Anna:turtle")
    expect(host.status).to_contain_text("The storage is full")
    host.shows_totals(0, 1, 0)
    worker.evaluate("() => { IDBObjectStore.prototype.add = self.add; }")
    host.shows_totals(1, 1, 0)

    host.page.evaluate("""() => new Promise((done) => {
        indexedDB.deleteDatabase("turtleking").onsuccess = () => done();
    })""")
    host.page.reload()
    expect(host.dialog).to_contain_text("The browser has erased")
    own_server.start()


def test_another_release_gets_the_tail_and_is_fetched_between_games(host, own_server, tmp_path):
    def releases_kept():
        host.page.wait_for_timeout(50)
        return [name for name in host.page.evaluate("caches.keys()") if " assets/" in name]

    (old,), asked, path = releases_kept(), [], host.game_path
    host.page.context.on("request", lambda each: each.service_worker and asked.append(each.url))
    own_server.stop()
    host.play("Bo:turtle")
    command = command_of_next_release(tmp_path)
    with Server(own_server.database, command=command, port=own_server.port) as newer:
        reach_server(host, newer, path, 2)
        expect(host.page.locator("#page[data-from-phone]")).to_have_count(0)
        host.play("Anna:turtle")
        assert old in releases_kept()
        with host.page.expect_event("load"):
            host.press("Home")
        eventually(lambda: old not in releases_kept())
        engine = {url.rpartition("/")[2] for url in asked if url.endswith((".zip", ".wasm"))}
        assert engine == {"app.zip"}
        host.press("Carry on")
        host.play("Carl:turtle")
    host.play("Bo:turtle")
    host.open("/").sees("a new release")
    host.press("Carry on")
    host.shows_totals(1, 2, 1)
    own_server.start()


def test_only_a_keeper_fetches_it_and_under_save_data_only_when_asked(phones, own_server):
    host, watcher, asked = phones(own_server.url), phones(own_server.url), []
    host.page.add_init_script(
        "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
    )
    for phone in (host, watcher):
        phone.page.context.on("request", lambda request: asked.append(request.url))
    host.start().play("Bo:turtle")
    watcher.open(host.game_path).shows_totals(0, 1, 0)
    host.press("More")
    assert [url for url in asked if "worker" in url or "pyodide" in url] == []
    host.press("Make it work without a connection (5 MB)")
    host.gets_engine()


def test_the_games_of_a_site_with_no_server_can_be_sent_to_one(pocket, own_server):
    pocket.start().play("Bo:showdown")
    pocket.open("/files").press("Send my games to a server")
    address = own_server.phone_url
    pocket.page.get_by_label("The server’s address").fill(address)
    pocket.press("Next", "Open table.test", "Bring my games here")
    pocket.on("imported")
    pocket.open(address).press("Carry on")
    pocket.shows_totals(0, 2, 0)
