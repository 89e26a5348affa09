"""A person with a phone, in the words of the game."""

import re
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=20_000)
_DOUBLE_TAP = 0.55


class Phone:
    def __init__(self, page, home):
        self.page, self.home = page, home
        self.errors = []
        self._tapped = 0
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console",
            lambda line: "Content Security" in line.text and self.errors.append(line.text),
        )

    def open(self, path="/"):
        self.page.goto(path if "://" in path else self.home + path)
        return self

    def on(self, screen):
        expect(self.page.locator("#page")).to_have_attribute("data-screen", screen)

    def sees(self, text):
        expect(self.page.locator("#page")).to_contain_text(text)

    def control(self, name):
        role = self.page.get_by_role
        return role("button", name=name, exact=True).or_(
            role("link", name=re.compile(f"^{re.escape(name)}"))
        )

    def press(self, *names):
        for name in names:
            self.click(self.control(name).first)

    def click(self, locator):
        self.pause()
        locator.wait_for()
        is_tap = locator.get_attribute("data-tap")
        locator.click()
        if is_tap:
            self._tapped = time.monotonic()

    def pause(self):
        self.page.wait_for_timeout(max(0, self._tapped + _DOUBLE_TAP - time.monotonic()) * 1000)

    def choose(self, *labels):
        for label in labels:
            self.page.get_by_role("radio", name=label, exact=True).check()

    def type_names(self, names):
        self.on("start")
        self.page.locator("[data-names] input").first.click()
        for name in names.split() if isinstance(names, str) else names:
            self.page.keyboard.insert_text(name)
            self.page.keyboard.press("Enter")

    def start(self, names="Anna Bo Carl", limit=6, choices=()):
        self.open("/new").type_names(names)
        self.page.fill("#limit", str(limit))
        self.choose(*choices)
        self.page.click(".pinned button")
        self.on("felt" if choices else "play")
        return self

    def button(self, deal):
        name, outcome = deal.split(":")
        named = self.page.locator(".name", has_text=re.compile(f"^{re.escape(name)}$"))
        return self.page.locator(".seats li", has=named).locator(f"button.{outcome}")

    def tap(self, deals):
        """`tap("Bo:showdown Anna:turtle")`, without waiting for answers."""
        for deal in deals.split():
            self.click(self.button(deal))

    def play(self, deals):
        for deal in deals.split():
            version = int(self.page.get_attribute("#page[data-version]", "data-version"))
            self.tap(deal)
            expect(self.page.locator("#page")).to_have_attribute("data-version", str(version + 1))

    def shows_totals(self, *totals):
        expect(self.page.locator(".sheet thead b")).to_have_text([str(total) for total in totals])

    @property
    def game_path(self):
        return f"/g/{self.page.get_attribute('#page', 'data-game')}"

    def check_screen(self):
        """Nothing for axe-core to find, and nothing wider than the phone."""
        found = Axe().run(self.page, options={"rules": {"target-size": {"enabled": True}}})
        assert not found.violations_count, found.generate_report()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
