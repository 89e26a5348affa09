"""Screens that are played to without a browser, and then shown in one while time stands still.

Nothing can change under a check, and one page load serves any number of screens.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tests.stored_games import Visitor
from turtleking.bundle.release import assets_path

_SCRIPT = Path(__file__).with_name("stills.js").read_text("utf-8")


class Still(NamedTuple):
    html: str
    moment: float


async def still(db, phone, path, language="en", later=0):
    page = await Visitor(db, phone, language).get(path)
    assert page.status == 200, f"{phone} cannot open {path}"
    return Still(page.body, db.now() + later)


def played(playing):
    """In a thread of its own, since Playwright holds this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, playing).result()


class Stills:
    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.page.add_init_script(_SCRIPT)
        phone.open()

    def show(self, still, size=None):
        if size:
            self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.page.evaluate("(given) => showStill(given)", [*still, assets_path()])
        return self.phone

    @property
    def sent(self):
        """The addresses that the page has posted to, but for a keeper's signs of life."""
        return self.page.evaluate("sent")
