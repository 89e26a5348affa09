"""A person with a phone, in the words of the game."""

import re
import time
from contextlib import suppress
from pathlib import Path

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from tests.browser.lines import BROKEN_WORDS, SHOWN_NAMES
from tests.servers import eventually

expect.set_options(timeout=60_000)
DOUBLE_TAP = 0.75
LONG_PRESS = 0.7
# Clears the notice of an ignored tap, and gives the words with which the page asks for another.
CLEAR_IGNORED = """(() => {
    const notice = document.getElementById("ignored");
    notice?.replaceChildren();
    return notice?.dataset.changed;
})()"""
_DEALS = """() => [...document.querySelectorAll("#sheet tr:not(.waiting) td b")].map((sips) => {
    const head = sips.closest("table").rows[0].cells[sips.parentElement.cellIndex];
    const outcome = sips.textContent === "1" ? "turtle" : "showdown";
    return `${head.querySelector(".name").textContent}:${outcome}`;
})"""
_TOTALS = """() => [...document.querySelectorAll(".sheet thead b")].map(
    (total) => Number(total.dataset.was ?? total.textContent))"""
_CLOCK = Path(__file__).with_name("clock.js").read_text("utf-8")
_FIXED_DATE = """Date = class extends Date {
    constructor(...given) { super(...(given.length ? given : [MOMENT])); }
    static now() { return MOMENT; }
}"""
_SKIP = "(seconds) => window.turtleKingClock?.skip(1000 * seconds)"
# The pause after a tap or a change is skipped if the page's clock allows it, and else sat out.
_SETTLE = """async (seconds) => {
    document.getElementById("scenes")?.dispatchEvent(new Event("keydown", { bubbles: true }));
    const isSettling = () => "settling" in document.documentElement.dataset;
    if (window.turtleKingClock) turtleKingClock.skip(1000 * (isSettling() ? 0.7 : seconds));
    else await new Promise((go) => setTimeout(go, 1000 * seconds));
    while (isSettling()) await new Promise((go) => setTimeout(go, 10));
}"""
# A deed, such as a peek, leads to no other page, so its answer has to be listened for.
_NOTE_DEEDS = """{
    const note = (isSent) => document.documentElement.classList.toggle("deed-sent", isSent);
    addEventListener("submit", ({ target }) => "deed" in target.dataset && note(true));
    for (const answer of ["shown", "refused"]) addEventListener(answer, () => note(false));
}"""
# A row that has scrolled partly under the pinned buttons is not too small.
_AXE = """async (runOnly) => {
    const pinned = document.querySelector(".pinned")?.style;
    pinned?.setProperty("position", "static");
    const rules = { "target-size": { enabled: true } };
    const chosen = runOnly ? { runOnly } : { rules };
    const { violations } = await axe.run({ ...chosen, resultTypes: ["violations"] });
    pinned?.removeProperty("position");
    return { violations };
}"""
_HAS_SEEN = """() => JSON.parse(sessionStorage["turtleking:seen"]).version
    === Number(document.getElementById("page").dataset.version)"""


class Phone:
    def __init__(self, page, home):
        self.page, self.home = page, home
        page.set_default_timeout(60_000)
        page.add_init_script(_NOTE_DEEDS)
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
        begins = re.compile(f"^{re.escape(name)}")
        tile = self.page.locator(".ways-in").get_by_role("button", name=begins)
        return role("button", name=name, exact=True).or_(role("link", name=begins)).or_(tile)

    def press(self, *names):
        for name in names:
            self.click(self.control(name).first)

    def click(self, locator):
        """A link or a form is followed to its page, or to the question that it leads to."""
        # An update can land between the pause and the tap. The page then asks for another tap.
        if not self._click_counts(locator):
            assert self._click_counts(locator), "The screen changed under two taps in a row."
        self.page.locator("html:not(.loading, .deed-sent), #dialog:not([hidden])").first.wait_for()

    def _click_counts(self, locator):
        locator.wait_for()
        self.pause()
        tap_again = self.page.evaluate(CLEAR_IGNORED)
        if locator.get_attribute("data-long-press") is None:
            locator.click()
        else:
            self._press_long(locator)
        self._tapped = time.monotonic()
        return not (tap_again and self.page.locator("#ignored", has_text=tap_again).count())

    def _press_long(self, locator):
        locator.hover()
        self.page.mouse.down()
        self.skip(LONG_PRESS)
        expect(self.page.locator(".pressing")).to_have_count(0)
        self.page.mouse.up()

    def pause(self):
        """Until a tap would count. A scene is skipped."""
        self.page.evaluate(_SETTLE, max(0, self._tapped + DOUBLE_TAP - time.monotonic()))
        self._tapped = 0

    def skip(self, seconds):
        self.page.evaluate(_SKIP, seconds)

    def set_time(self, moment):
        """For this page alone, from its next load on."""
        self.page.add_init_script(_FIXED_DATE.replace("MOMENT", str(1000 * moment.timestamp())))

    def takes_in(self, *totals):
        """Waits until another phone's change has been on the screen for long enough to count."""
        self.shows_totals(*totals)
        eventually(lambda: self.skip(4) or self.page.evaluate(_HAS_SEEN))

    def spot(self, locator):
        locator.scroll_into_view_if_needed()
        self.pause()
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def bounce(self, locator, *gaps):
        """A thumb that lands again on the same spot, whatever has come there, after each gap."""
        self.touch([self.spot(locator)] * (len(gaps) + 1), *gaps)

    def touch(self, spots, *gaps):
        tools, moment = self.page.context.new_cdp_session(self.page), time.time()
        for spot, gap in zip(spots, (0, *gaps), strict=True):
            moment += gap
            self.page.wait_for_timeout(max(0, moment - time.time()) * 1000)
            # Each touch carries its own time, so a busy machine does not stretch the gap.
            for kind, points in (
                ("touchStart", [dict(zip("xy", spot, strict=True))]),
                ("touchEnd", []),
            ):
                touch = {"type": kind, "touchPoints": points, "timestamp": moment}
                tools.send("Input.dispatchTouchEvent", touch)
        self._tapped = time.monotonic()

    @property
    def status(self):
        return self.page.locator("#notice")

    def gets_engine(self):
        expect(self.status).to_have_text("Now works without a connection", timeout=120_000)
        return self

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def deals(self):
        """The sheet as it is shown: `["Bo:showdown", "Anna:turtle"]`."""
        return self.page.evaluate(_DEALS)

    def shows_deals(self, deals):
        self._shows(_DEALS, deals.split())

    def _shows(self, script, expected):
        def is_shown():
            self.page.wait_for_timeout(20)
            with suppress(Error):  # The page may be loading.
                return self.page.evaluate(script) == expected

        with suppress(AssertionError):
            eventually(is_shown, 60)
        assert self.page.evaluate(script) == expected

    def choose(self, *labels):
        for label in labels:
            self.page.get_by_role("radio", name=label, exact=True).check()

    def type_names(self, names):
        self.on("start")
        self.page.locator("[data-names] input").first.click()
        for name in names.split() if isinstance(names, str) else names:
            self.page.keyboard.insert_text(name)
            self.page.keyboard.press("Enter")

    def unfold(self):
        self.on("start")
        self.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")

    def start(self, names="Anna Bo Carl", limit=6, choices=()):
        self.open("/new").type_names(names)
        self.unfold()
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
        """As they are recorded, without what waiting taps would make of them."""
        self._shows(_TOTALS, list(totals))

    @property
    def game_path(self):
        return f"/g/{self.page.get_attribute('#page', 'data-game')}"

    def link(self, kind):
        """What a button shares, such as the link to "join"."""
        return self.page.get_attribute(f"#{kind}-link", "data-share")

    def shown_names(self, selector=".name"):
        return self.page.locator(selector).evaluate_all(SHOWN_NAMES)

    def check_lines(self):
        """No word is broken, and nothing is wider than the phone."""
        broken = self.page.evaluate(BROKEN_WORDS)
        assert not broken, f"{broken} broken on {self.page.url}"
        fits = self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert fits, f"{self.page.url} scrolls sideways"

    def check_screen(self, only_colours=False):
        """The lines are whole, and there is nothing for axe-core to find."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = AxeResults(self.page.evaluate(_AXE, ["color-contrast"] if only_colours else None))
        assert not found.violations_count, found.generate_report()
        self.check_lines()


class QuickPhone(Phone):
    """It skips the pauses that a person needs, and draws no animations."""

    def __init__(self, page, home):
        super().__init__(page, home)
        page.add_init_script(_CLOCK)
        page.emulate_media(reduced_motion="reduce")
