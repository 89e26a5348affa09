"""A first page comes without the styles of parties, and no page is shown before its own."""

from playwright.sync_api import expect

from tests.browser.test_dealt_game import NO_CARDS, NO_JUG
from tests.servers import eventually

_SHEETS = "[...document.styleSheets].map(({ href }) => href.split('/').pop())"
_NOTE_STYLES = f"""window.styled = {{}};
    addEventListener("shown", () => {{
        styled[document.getElementById("page").dataset.screen] ??= {_SHEETS}.pop();
    }})"""


def test_a_page_waits_for_its_styles_by_link_and_by_socket(phones, server):
    host, watcher = phones(server.phone_url), phones(server.phone_url)
    for phone in (host, watcher):
        phone.page.add_init_script(_NOTE_STYLES)
    watcher.open(host.start().game_path).sees("Anna")
    held = []
    watcher.page.route("**/all.css", lambda route: held.append(route), times=1)

    host.press("More", "Cards and jug")
    host.choose(NO_CARDS, NO_JUG)
    host.press("Play this way")
    eventually(lambda: watcher.page.wait_for_timeout(10) or held)
    host.press("Deal the cards")
    watcher.on("play")
    held[0].continue_()
    expect(watcher.page.locator("#page")).to_have_attribute("data-dealing", "")

    assert watcher.page.evaluate("styled") == {"play": "first.css", "guessing": "all.css"}
    assert host.page.evaluate("[styled.play, styled.menu]") == ["first.css", "all.css"]
    assert watcher.open(host.game_path).page.evaluate(_SHEETS) == ["all.css"]
    assert watcher.open().page.evaluate(_SHEETS) == ["first.css"]
