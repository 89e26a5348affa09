"""A server's app on a home screen, in a chat app's browser, and on a slow network."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, launch_options
from tests.browser.static_host import StaticHost

IOS_15_4 = """window.RegExp = new Proxy(RegExp, {
    apply(Real, _, [pattern, flags]) {
        if (`${pattern}`.includes("(?<=")) throw new SyntaxError("invalid group specifier name");
        return Real(pattern, flags);
    },
});"""
# Python never gets as far as answering.
NO_PYTHON = "window.Worker = class { postMessage() {} terminate() {} }"


def test_chromium_finds_a_servers_app_fit_to_install(playwright, server, tmp_path):
    open_profile = playwright.chromium.launch_persistent_context
    with open_profile(tmp_path, **launch_options(), **PHONE) as browser:
        (page,) = browser.pages
        page.goto(server.url)
        found = browser.new_cdp_session(page).send("Page.getInstallabilityErrors")
        icon = page.get_attribute("[rel=apple-touch-icon]", "href")
    assert found["installabilityErrors"] == []
    assert server.http.get(icon).headers["content-type"] == "image/png"


def test_an_installed_app_with_its_own_storage_gets_its_games_and_keeps_them(phones, server):
    safari, installed = phones(server.phone_url), phones(server.url)
    expect(safari.open().control("Bring my games here")).to_be_hidden()
    safari.start().play("Bo:turtle")
    safari.press("Home", "More", "My new phone", "Make the link")
    installed.page.add_init_script("""navigator.standalone = true;
        navigator.storage.persist = async () => (sessionStorage.persists = true);""")
    installed.open().press("Bring my games here")
    installed.page.fill("[name=link]", safari.link("phone"))
    installed.press("Bring my games here", "Carry on")
    installed.gets_engine().page.context.set_offline(True)
    installed.play("Anna:turtle")
    assert installed.page.evaluate("sessionStorage.persists") == "true"


def test_a_file_from_a_server_is_a_plain_link(phones, server):
    phone = phones(server.phone_url).start()
    for path, button in (("/files", "Save a backup"), (f"{phone.game_path}/export", "Save as CSV")):
        with phone.open(path).page.expect_download() as started:
            phone.press(button)
        assert started.value.url.startswith(server.phone_url)
    phone.page.context.set_offline(True)
    phone.press("Save as CSV")
    expect(phone.dialog).to_contain_text("The server cannot be reached")


def test_a_browser_that_cannot_run_the_engine_does_not_fetch_it(phones, server, pocket_site):
    with StaticHost(pocket_site) as host:
        thin, static, asked = phones(server.url), phones(f"{host.url}#"), []
        for phone in (thin, static):
            phone.page.add_init_script(IOS_15_4)
            phone.page.context.on("request", lambda request: asked.append(request.url))
        expect(static.open().page.get_by_text("That needs iOS 16.4")).to_be_visible()
        thin.start().play("Bo:turtle")
    assert [url for url in asked if "service-worker" in url or "pyodide" in url] == []


def test_on_a_slow_network_the_servers_pages_come_without_waiting_for_python(phones, own_server):
    phone, watched = phones(own_server.url).start().gets_engine(), own_server.new_game("Dea Emil")
    phone.page.add_init_script(NO_PYTHON)
    for path, screen, launched in (("/j", "join", 0), (f"/g/{watched.id}", "play", 1)):
        with own_server.stalled(1.5):
            phone.open(path).on(screen)
        expect(phone.page.locator("html[data-root]")).to_have_count(launched)
