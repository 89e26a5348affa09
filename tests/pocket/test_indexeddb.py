"""The pocket edition's store, with its Python here and its script on Chromium's IndexedDB."""

import pytest
from playwright.async_api import async_playwright

from tests.browser.chromium import launch_options
from tests.browser.static_host import StaticHost
from tests.store_contract import StoreContract
from turtleking.pocket.store import IndexedDbStore


@pytest.fixture
async def store(pocket_site):
    (release,) = pocket_site.glob("release-*")
    call = f"async (call) => (await import('./{release.name}/pocket/store.js')).bridge(call)"
    with StaticHost(pocket_site) as host:
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(**launch_options())).new_page()
            await page.goto(f"{host.url}manifest.json")
            yield IndexedDbStore(lambda message: page.evaluate(call, message))


class TestIndexedDb(StoreContract):
    pass
