"""Handling the installed static site."""

import time

from tests.servers import eventually

_IS_KEPT = """async (name) => Boolean(await caches.match(
    new URL(`../${name}`, document.querySelector("[type=module]").src)))"""
_COUNT_GAMES = """() => new Promise((done) => {
    indexedDB.open("turtleking").onsuccess = ({ target: { result } }) => {
        const terms = result.transaction("records").objectStore("records").index("terms");
        terms.count("games").onsuccess = (counted) => {
            result.close();
            done(counted.target.result);
        };
    };
})"""


def engine_worker(page):
    """Not the one that compiles, which may still be running."""
    return next(each for each in page.workers if each.url.endswith("/worker.js"))


def games_on_phone(phone):
    return phone.page.evaluate(_COUNT_GAMES)


def is_compiled(page):
    return page.evaluate(_IS_KEPT, "compiled-library.zip")


def has_sheet_libraries(page):
    return page.evaluate(_IS_KEPT, "sheet-libraries.zip")


def wait_until_compiled(page):
    page.wait_for_selector("[data-screen=home]", timeout=120_000)
    eventually(lambda: is_compiled(page) and has_sheet_libraries(page), 120)


def beside_the_app(context, url):
    """A page with the app's storage, in which the app does not run."""
    page = context.new_page()
    page.goto(f"{url}manifest.json")
    return page


def forget_games(context, url):
    for page in context.pages:
        page.close()
    page = beside_the_app(context, url)
    page.evaluate("""() => new Promise((done) => {
        localStorage.clear();
        indexedDB.deleteDatabase("turtleking").onsuccess = () => done();
    })""")
    # Playwright's `page.clock` belongs to the context, and would last into every later test.
    clock_error = page.evaluate("Date.now()") / 1000 - time.time()
    page.close()
    assert abs(clock_error) < 3600, "Use `Phone.set_time`, which leaves other tests' clocks alone."
