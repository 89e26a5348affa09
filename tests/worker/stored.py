"""IndexedDB in Chromium, and what release 1.0 left there after two games."""

import json
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

from tests.browser.chromium import launch_options
from tests.browser.static_host import StaticHost
from turtleking.worker.store import IndexedDbStore


def left_by_release_1_0(url):
    """IndexedDB and localStorage, as Playwright's storage state."""
    stored = json.loads(Path(__file__).with_name("release-1.0.json").read_text("utf-8"))
    return {"origins": [stored | {"origin": origin_of(url)}]}


def origin_of(url):
    return "/".join(url.split("/")[:3])


@asynccontextmanager
async def page_and_store(site):
    """The engine's store, with its Python here and its script on Chromium's IndexedDB."""
    (release,) = site.glob("release-*")
    call = "async (call) => (await import('../../worker/store.js')).bridge(call)"
    with StaticHost(site) as host:
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(**launch_options(light=True))).new_page()
            await page.goto(f"{host.url}{release.name}/vendor/idb/index.js")
            yield page, IndexedDbStore(lambda message: page.evaluate(call, message))
