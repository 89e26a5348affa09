"""Times opening the app again, in a new browser process, while nothing answers at its address.

Today's code and the last release take turns. With the argument `pocket`, it is the static site.
"""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.figures import show_machine, show_times
from benchmarks.release import RELEASE, released_command
from benchmarks.tapping import AFTER_PAINT, NAMES, stored, timed_tap
from tests.browser.chromium import PHONE, launch_options
from tests.browser.phone import Phone
from tests.browser.pocket import is_compiled
from tests.browser.static_host import StaticHost
from tests.servers import COMMAND, Server, eventually

REOPENINGS = 20
TAPPED = 5  # After so many of them, since a tap waits for Python.

_WHEN_THE_SHEET_IS_PAINTED = f"""window.painted = new Promise((resolve) => {{
    new MutationObserver((_, observer) => {{
        if (!document.getElementById("sheet")) return;
        observer.disconnect();
        ({AFTER_PAINT})(resolve);
    }}).observe(document, {{ childList: true, subtree: true }});
}})"""


@contextmanager
def reopened(playwright, profile, home):
    launch = playwright.chromium.launch_persistent_context
    with launch(profile, **launch_options(), **PHONE) as browser:
        browser.pages[0].add_init_script(_WHEN_THE_SHEET_IS_PAINTED)
        yield Phone(browser.pages[0], home)


@contextmanager
def from_server(command, folder):
    with Server(folder / "games.db", command=[command]) as server:
        yield server.url


@contextmanager
def from_static_site(command, folder):
    subprocess.run([command, "pocket", folder / "site"], check=True, capture_output=True)
    with StaticHost(folder / "site") as host:
        yield f"{host.url}#"


class InstalledApp:
    """A phone that has the engine and a game, and whose host is gone."""

    def __init__(self, playwright, host, folder):
        self.painted, self.recorded = [], []
        with host as home:
            self._open = partial(reopened, playwright, folder / "profile", home)
            with self._open() as phone:
                phone.start(NAMES, limit=30).play("Anna:turtle")
                eventually(lambda: is_compiled(phone.page), 120)
                self._address = phone.page.url

    def reopen(self, then_tap):
        with self._open() as phone:
            phone.page.goto(self._address, wait_until="commit")
            self.painted.append(phone.page.evaluate("painted"))
            if then_tap:
                phone.pause()  # A tap on a screen that has only just come is ignored.
                self.recorded.append(timed_tap(phone.page, phone.page.locator("#turtle-2")))
            phone.page.wait_for_timeout(300)
            phone.page.goto("about:blank")  # Leaving the app stores its page, as on a phone.


def main(source):
    show_machine()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        apps = {}
        for name, command in {"Today": COMMAND, RELEASE: released_command()}.items():
            (folder := Path(temporary, name)).mkdir()
            apps[name] = InstalledApp(playwright, source(command, folder), folder)
        for number in range(REOPENINGS):
            for app in apps.values():
                app.reopen(then_tap=number < TAPPED)
    for name, app in apps.items():
        target = None if name == RELEASE else 350
        show_times(f"{name}: reopening, to the last sheet painted", app.painted, 95, target)
        show_times(f"{name}: the first tap, which waits for Python", stored(app.recorded), 95)


if __name__ == "__main__":
    main(from_static_site if "pocket" in sys.argv else from_server)
