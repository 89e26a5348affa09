"""The static site: its size, and taps with its host gone. See docs/speed.md."""

import gzip
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.figures import show, show_machine, show_times
from benchmarks.release import RELEASE, released_command
from benchmarks.reopening import reopened
from benchmarks.tapping import stored, taps_in_usual_games
from tests.browser.pocket import wait_until_compiled
from tests.browser.static_host import StaticHost
from tests.servers import COMMAND


def show_size(name, command, site):
    subprocess.run([command, "pocket", site], check=True, capture_output=True)
    files = [file.read_bytes() for file in site.rglob("*") if file.is_file()]
    show(f"{name}: the site", sum(map(len, files)) / 1e6, "MB")
    show(f"{name}: with gzip", sum(len(gzip.compress(file, 6)) for file in files) / 1e6, "MB")


def main():
    show_machine()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        show_size(RELEASE, released_command(), Path(folder, RELEASE))
        show_size("Today", COMMAND, site := Path(folder, "site"))
        with StaticHost(site) as host:
            open_again = partial(reopened, playwright, Path(folder, "profile"), f"{host.url}#")
            with open_again() as phone:
                wait_until_compiled(phone.open().page)
        with open_again() as phone:
            show_times("Tap", stored(taps_in_usual_games(phone)), 95, under=100)


if __name__ == "__main__":
    main()
