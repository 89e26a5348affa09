"""Starting WebKitGTK, and a hand to work it."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.phone import CLEAR_IGNORED, DOUBLE_TAP
from tests.programs import need
from tests.servers import eventually, free_port

_SHOWN = "const { path, revision } = window.page.dataset; return [path, revision]"
# The driver passes on nothing from the console.
_KEEP_ERRORS = "window.errors ??= []; console.error = (error) => errors.push(`${error}`)"
_IGNORED = "return document.getElementById('ignored')?.textContent"
_IN_VIEW = "arguments[0].scrollIntoView({ block: 'center' })"


@contextmanager
def running_webkit(folder):
    port = free_port()
    command = [need("xvfb-run"), "-a", need("WebKitWebDriver"), f"--port={port}"]
    home = {"HOME": str(folder), "LANG": "en_GB.UTF-8", "PATH": os.environ["PATH"]}
    driver = subprocess.Popen(command, env=home, start_new_session=True)
    try:
        eventually(lambda: is_connectable(port, "127.0.0.1"))
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as browser:
            browser.file_detector = UselessFileDetector()  # It reads this machine's files itself.
            yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


class Hand:
    def __init__(self, browser):
        self._browser, self._pressed = browser, 0

    def find(self, selector):
        with suppress(WebDriverException):
            self._browser.execute_script(_KEEP_ERRORS)
        wait = WebDriverWait(self._browser, 120, 0.1, [WebDriverException])
        with suppress(TimeoutException):
            return wait.until(lambda browser: browser.find_element("css selector", selector))
        shown, errors = self._browser.execute_script(
            "return [document.body.innerText, window.errors]"
        )
        raise AssertionError(f"No {selector} in {shown!r}. The console has {errors}")

    def press(self, selector):
        """Without waiting for what it leads to."""
        self._browser.execute_script(_IN_VIEW, self.find(selector))
        time.sleep(max(0, self._pressed + DOUBLE_TAP - time.monotonic()))
        self._tap(selector)
        self._pressed = time.monotonic()

    def click(self, selector, version=None):
        self._browser.execute_script(_IN_VIEW, self.find(selector))
        self.find("html:not([data-settling])")
        control, before = self.find(selector), self._browser.execute_script(_SHOWN)
        leads_on = control.tag_name != "input"
        self._tap(selector)
        if version:
            self.find(f"#page[data-version='{version}']")
        elif leads_on:
            eventually(lambda: self._browser.execute_script(_SHOWN) != before)

    def _tap(self, selector):
        """Twice if the page asks for it, as it does when an update lands just before a tap."""
        if not self._tap_counts(selector):
            assert self._tap_counts(selector), "The screen changed under two taps in a row."

    def _tap_counts(self, selector):
        self.find("html:not([data-settling])")
        tap_again = self._browser.execute_script(f"return {CLEAR_IGNORED}")
        self.find(selector).click()
        return not (tap_again and self._browser.execute_script(_IGNORED) == tap_again)
