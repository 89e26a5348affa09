"""An evening on two keepers' phones and a TV, while the server comes and goes."""

from contextlib import ExitStack, suppress

import pytest
from selenium.common import WebDriverException

from tests.browser.compiled import hand_over_in_webkit
from tests.browser.webkit import Hand, running_webkit
from tests.servers import eventually

_TOTALS = """[...document.querySelectorAll(".sheet thead b, .total b, .sips")].map(
    (total) => parseInt(total.getAttribute("aria-label") ?? total.textContent))"""
_TYPE = """(([selector, text]) => {
    const field = document.querySelector(selector);
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
})"""


class Screen:
    """What the evening needs of a browser. Subclasses give `open`, `reload`, `click` and `run`."""

    def waits_for(self, expression, wanted, seconds=60):
        with suppress(AssertionError):
            eventually(lambda: self.run(expression) == wanted, seconds)
        assert self.run(expression) == wanted

    def shows(self, *totals):
        self.waits_for(f"{_TOTALS}.slice(0, {len(totals)})", list(totals))

    def says(self, status):
        self.waits_for("document.getElementById('notice')?.textContent", status)

    def has_engine(self):
        self.waits_for("localStorage['turtleking:works-offline']", "true", 180)

    def takes_in(self, version):
        """A tap that comes right after another phone's would be asked about."""
        self.waits_for("JSON.parse(sessionStorage['turtleking:seen']).version", version)

    def on(self, screen):
        self.waits_for("document.readyState", "complete")
        self.waits_for("document.getElementById('page').dataset.screen", screen)

    def start(self, *names):
        self.on("start")
        for row, name in enumerate(names, 1):
            self.run(f"{_TYPE}(['.names li:nth-child({row}) input', '{name}'])")
        self.run(f"{_TYPE}(['#limit', '3'])")
        self.click(".pinned button")
        self.on("play")

    def tap(self, *buttons):
        for button in buttons:
            version = self.run("+document.getElementById('page').dataset.version")
            self.click(f"#{button}")
            # After a reload it waits for Python, which starts slowly in WebKit on a busy machine.
            self.waits_for("+document.getElementById('page').dataset.version", version + 1, 180)

    @property
    def game(self):
        return self.run("document.getElementById('page').dataset.game")


class InChromium(Screen):
    def __init__(self, phone):
        self.open, self.reload, self.run = phone.open, phone.page.reload, phone.page.evaluate
        self.click = lambda selector: phone.click(phone.page.locator(selector).first)


class InWebKit(Screen):
    def __init__(self, browser):
        self._browser, self.open, self.reload = browser, browser.get, browser.refresh
        self.click = Hand(browser).press

    def run(self, expression):
        with suppress(WebDriverException):  # Such as while the page loads.
            return self._browser.execute_script(f"return {expression}")


@pytest.fixture(params=["Chromium", "WebKit"])
def screens(request, phones, own_server, compiled, tmp_path_factory):
    with ExitStack() as stack:
        if request.param == "Chromium":
            yield [InChromium(phones(own_server.url)) for _ in range(3)]
        else:
            homes = [tmp_path_factory.mktemp("webkit") for _ in range(3)]
            browsers = [stack.enter_context(running_webkit(home)) for home in homes]
            for keeper in browsers[:2]:
                hand_over_in_webkit(compiled, keeper, own_server.url)
            yield [InWebKit(browser) for browser in browsers]


def test_the_table_plays_on_and_everyone_catches_up(screens, own_server):
    host, guest, tv = screens
    server, url = own_server, own_server.url
    host.open(f"{url}/new")
    host.start("Anna", "Bo", "Carl")
    first = host.game
    host.tap("turtle-1")
    host.has_engine()
    guest.open(server.keeper_link(first))
    guest.click(".primary:enabled")
    guest.has_engine()
    tv.open(f"{url}/g/{first}/tv")
    host.tap("turtle-2")
    guest.shows(1, 1, 0)
    guest.takes_in(3)

    # Both write down the same deal. One of them reloads, and goes on.
    server.stop()
    for keeper in (host, guest):
        keeper.tap("showdown-3")
        keeper.says("Saved on this phone")
    host.reload()
    host.shows(1, 1, 2)
    host.tap("turtle-1")
    server.start()
    for screen in screens:
        screen.shows(2, 1, 2)
    for keeper in (host, guest):
        keeper.takes_in(5)

    # Both see the game out and start its rematch.
    server.stop()
    for keeper in (host, guest):
        keeper.tap("turtle-3", "turtle-1")
        keeper.click("#rematch")
        keeper.start()
        keeper.tap("turtle-2")
    guest.tap("showdown-1")
    rematch = host.game
    host.click("#to-home")
    host.click("a[href$='/new']")
    host.start("Dea", "Emil")
    host.tap("showdown-2")
    born = host.game

    server.start()
    host.says("Saved everywhere")
    tv.waits_for("location.pathname", f"/g/{rematch}/tv")
    for screen in (guest, tv):
        screen.shows(2, 1, 0)
    sheets = [server.http.get(f"/api/games/{each}").json() for each in (first, rematch, born)]
    drinkers = [[deal["player"] for deal in sheet["deals"]] for sheet in sheets]
    assert (drinkers, sheets[0]["king"]) == ([[1, 2, 3, 1, 3, 1], [2, 1], [2]], 2)
    assert tv.run("navigator.serviceWorker.controller") is None
