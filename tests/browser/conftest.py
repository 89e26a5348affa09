"""`phone` runs a test on a server and on the static site. `phones` makes any number."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import PHONE, launch_options
from tests.browser.compiled import compile_once, hand_over
from tests.browser.phone import Phone, QuickPhone
from tests.browser.pocket import forget_games, wait_until_compiled
from tests.browser.static_host import StaticHost
from tests.browser.stills import Stills
from tests.servers import HOST


# Playwright holds the thread's event loop, so it is let go before the async tests elsewhere.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    browser = playwright.chromium.launch(**launch_options(light=True))
    yield browser
    browser.close()


@pytest.fixture(scope="package")
def compiled(chromium, pocket_site, tmp_path_factory, worker_id):
    folder = tmp_path_factory.getbasetemp()
    return compile_once(chromium, pocket_site, folder if worker_id == "master" else folder.parent)


@pytest.fixture
def phones(chromium, request):
    """At 127.0.0.1 a phone can keep the engine, unless its `service_workers` are blocked."""
    made = []

    def phone(home, real_speed=False, **options):
        context = chromium.new_context(**PHONE | options)
        if HOST not in home and "service_workers" not in options:
            hand_over(request.getfixturevalue("compiled"), context, home)
        made.append((Phone if real_speed else QuickPhone)(context.new_page(), home))
        return made[-1]

    yield phone
    for each in made:
        each.page.context.close()
    assert not [error for each in made for error in each.errors]


@pytest.fixture
def stills(phones, server):
    return Stills(phones(server.phone_url))


@pytest.fixture(scope="package")
def installed_pocket(chromium, pocket_site, compiled):
    """One visit, and then the host is gone: every test of the static site runs offline."""
    context = chromium.new_context(**PHONE)
    with StaticHost(pocket_site) as host:
        hand_over(compiled, context, f"{host.url}#")
        page = context.new_page()
        page.goto(host.url)
        wait_until_compiled(page)
        page.close()
    yield context, host.url
    context.close()


@pytest.fixture
def pocket(installed_pocket):
    context, url = installed_pocket
    phone = QuickPhone(context.new_page(), f"{url}#")
    yield phone
    forget_games(context, url)
    assert not phone.errors


@pytest.fixture(params=["server", "pocket"])
def phone(request, phones):
    if request.param == "pocket":
        return request.getfixturevalue("pocket")
    return phones(request.getfixturevalue("server").phone_url)
