"""The phone's engine stops, and the table plays on without a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import engine_worker, is_compiled, wait_until_compiled
from tests.browser.static_host import StaticHost
from tests.servers import eventually

_FAIL_TO_LOAD = """window.starts = 0;
    window.Worker = new Proxy(Worker, {
        construct(Real, [script, options]) {
            const fails = `${script}`.endsWith("/worker.js") && ++starts <= sessionStorage.failures;
            return new Real(fails ? `${script}.missing` : script, options);
        },
    });"""
_HANG_ONCE = """window.starts = 0;
    window.Worker = new Proxy(Worker, {
        construct: (Real, given) => (++starts > 1 ? new Real(...given) : {
            postMessage() {}, terminate() {},
        }),
    });"""
# It crashes as it is about to tell of a change that it has stored.
_CRASH_ONCE_STORED = """() => {
    const post = self.postMessage;
    self.postMessage = (message) => {
        if (!message.game) return post(message);
        self.postMessage = () => {};
        reportError(new WebAssembly.RuntimeError("Out of bounds memory access"));
    };
}"""
_SEND_NONSENSE = """async () => {
    const engine = await import(new URL("engine.js", document.querySelector("[type=module]").src));
    return engine.call("send", {});
}"""
_DAMAGE = """async (name) => {
    const address = new URL(`../${name}`, document.querySelector("[type=module]").src);
    const cache = await caches.open((await caches.keys())[0]);
    const whole = await (await cache.match(address)).blob();
    await cache.put(address, new Response(whole.slice(0, whole.size / 2)));
}"""


def reload_with_failing_starts(phone, failures):
    phone.page.add_init_script(_FAIL_TO_LOAD)
    phone.page.evaluate(f"sessionStorage.failures = {failures}")
    phone.page.reload()


def test_a_start_that_fails_is_tried_again(pocket):
    pocket.start().play("Anna:turtle")
    reload_with_failing_starts(pocket, 2)
    pocket.tap("Bo:showdown")
    pocket.shows_totals(1, 2, 0)


def test_one_that_never_starts_is_given_up_and_the_tap_is_kept(pocket):
    pocket.start().play("Anna:turtle")
    reload_with_failing_starts(pocket, 99)
    pocket.tap("Bo:showdown")
    expect(pocket.status).to_contain_text("The app has stopped")
    assert pocket.page.evaluate("starts") == 4
    reload_with_failing_starts(pocket, 0)
    pocket.shows_totals(1, 2, 0)


def test_a_tap_that_was_stored_just_before_a_crash_counts_once(phones, own_server):
    host = phones(own_server.url).start().gets_engine()
    own_server.stop()
    host.play("Anna:turtle")
    engine_worker(host.page).evaluate(_CRASH_ONCE_STORED)
    host.play("Bo:showdown Carl:turtle")
    host.shows_deals("Anna:turtle Bo:showdown Carl:turtle")
    own_server.start()
    expect(host.status).to_have_text("Saved everywhere")


def test_a_form_that_may_have_been_taken_is_not_sent_again(pocket):
    pocket.open("/new").type_names("Dea Emil")
    engine_worker(pocket.page).evaluate(_CRASH_ONCE_STORED)
    pocket.page.click(".pinned button")
    expect(pocket.dialog).to_contain_text("The app has stopped")
    pocket.press("OK", "Back", "More")
    expect(pocket.control("Dea and Emil")).to_have_count(1)


def test_an_exception_in_python_fails_its_own_request_and_no_more(pocket):
    pocket.start()
    (worker,) = pocket.page.workers
    assert pocket.page.evaluate(_SEND_NONSENSE)["failed"]
    pocket.play("Bo:turtle")
    assert pocket.page.workers == [worker]


@pytest.mark.parametrize("name", ["compiled-app.zip", "compiled-library.zip"])
def test_a_compiled_copy_that_is_damaged_is_made_anew(phones, pocket_site, name):
    with StaticHost(pocket_site) as host:
        phone = phones(f"{host.url}#").open()
        wait_until_compiled(phone.page)
    phone.start().play("Anna:turtle")
    phone.page.evaluate(_DAMAGE, name)
    phone.page.reload()
    phone.tap("Bo:showdown")
    phone.shows_totals(1, 2, 0)
    eventually(lambda: is_compiled(phone.page), 120)


def test_a_start_that_hangs_is_tried_again(pocket):
    pocket.start().play("Anna:turtle")
    pocket.page.add_init_script(_HANG_ONCE)
    pocket.page.reload()
    pocket.tap("Bo:showdown")
    eventually(lambda: pocket.page.evaluate("starts"))
    pocket.shows_deals("Anna:turtle")
    pocket.skip(30)
    pocket.shows_totals(1, 2, 0)
    pocket.skip(600)
    assert pocket.page.evaluate("starts") == 2
