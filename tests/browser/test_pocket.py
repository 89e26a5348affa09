import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, launch_options
from tests.browser.compiled import hand_over
from tests.browser.phone import QuickPhone
from tests.browser.pocket import beside_the_app, wait_until_compiled
from tests.browser.static_host import StaticHost
from tests.next_release import command_of_next_release
from tests.servers import eventually
from tests.worker.stored import left_by_release_1_0, origin_of


@pytest.fixture
def launch(playwright, tmp_path, compiled):
    """Closes the browser if it is open, and opens it again with the same profile."""
    browsers = []

    def launch(url, compiles=False, light=True):
        if is_again := bool(browsers):
            browsers.pop().close()
        open_profile = playwright.chromium.launch_persistent_context
        browsers.append(open_profile(tmp_path / "profile", **launch_options(light), **PHONE))
        if not (is_again or compiles):
            hand_over(compiled, browsers[0], f"{url}#")
        return QuickPhone(browsers[0].new_page(), f"{url}#").open(url)

    yield launch
    browsers[0].close()


def first_visit(phone):
    expect(phone.page.get_by_text("Ready for use offline.")).to_be_visible(timeout=120_000)
    return phone


def test_after_one_visit_a_whole_game_is_played_and_kept_with_no_host(launch, pocket_site):
    with StaticHost(pocket_site) as host:
        wait_until_compiled(first_visit(launch(host.url, compiles=True)).page)
    phone = launch(host.url).start(limit=2)
    phone.play("Bo:turtle Anna:turtle")
    phone.press("Correct deal 2")
    phone.choose("Bo")
    phone.press("Save the correction")
    phone.shows_totals(0, 2, 0)
    phone.play("Carl:showdown")
    phone = launch(host.url)
    phone.sees("Anna is the Turtle King")
    phone.press("More", "List of changes")
    phone.sees("Deal 2 corrected: Bo shouted turtle")


@pytest.fixture
def site(pocket_site, tmp_path):
    return shutil.copytree(pocket_site, tmp_path / "site")


def publish_next_release(site):
    subprocess.run([*command_of_next_release(site.parent), "pocket", site], check=True)
    (release,) = site.glob("release-*")
    return release


def look_for_a_release(phone):
    """How the attempt to install it ended."""
    return phone.page.evaluate("""async () => {
        const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
        const worker = installing ?? waiting;
        while (worker?.state === "installing") await new Promise((go) => setTimeout(go, 50));
        return worker?.state;
    }""")


@pytest.mark.parametrize("next_launch", ["browser", "page"])
def test_a_new_release_replaces_the_old_one_whole_at_the_next_launch(launch, site, next_launch):
    with StaticHost(site) as host:
        first_visit(launch(host.url)).start().play("Bo:showdown")
        release = publish_next_release(site)
        phone = launch(host.url)
        waits = "navigator.serviceWorker.ready.then(({ waiting }) => Boolean(waiting))"
        eventually(lambda: phone.page.evaluate(waits), 60)
        phone.press("Home")
        phone.sees("Last longest")
    if next_launch == "browser":
        phone = launch(host.url)
    else:
        phone.page.reload()
    phone.sees("a new release")
    phone.press("Carry on")
    phone.shows_totals(0, 2, 0)
    assert [name.split()[-1] for name in phone.page.evaluate("caches.keys()")] == [release.name]


def test_a_release_that_arrives_damaged_leaves_the_old_one_working(launch, site):
    with StaticHost(site) as host:
        phone = first_visit(launch(host.url))
        (publish_next_release(site) / "app.zip").write_text("cut short")
        assert look_for_a_release(phone) == "redundant"
    phone = launch(host.url)
    phone.sees("Last longest")
    phone.start().play("Bo:showdown")


def test_a_copy_that_has_been_erased_is_fetched_again_before_it_is_called_ready(launch, site):
    with StaticHost(site) as host:
        phone = first_visit(launch(host.url))
        phone.page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
        first_visit(launch(host.url))
    launch(host.url).start().play("Bo:showdown")


def test_chromium_finds_it_fit_to_install(launch, pocket_site):
    with StaticHost(pocket_site) as host:
        page = first_visit(launch(host.url, light=False)).page
        found = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert found["installabilityErrors"] == []


def test_an_iphone_is_shown_how_to_install_and_no_other_host_is_asked(phones, pocket_site):
    with StaticHost(pocket_site) as host:
        phone, asked = phones(f"{host.url}#"), []
        phone.page.context.on("request", lambda request: asked.append(request.url))
        phone.page.add_init_script("navigator.standalone = false")
        phone.open()
        expect(phone.page.get_by_role("progressbar")).to_be_visible()
        expect(phone.page.get_by_text("Choose Add to Home Screen.")).to_be_visible(timeout=120_000)
    expect(phone.page.get_by_text("Ready for use offline.")).to_be_hidden()
    assert all(url.removeprefix("blob:").startswith(origin_of(host.url)) for url in asked)

    installed = QuickPhone(phone.page.context.new_page(), phone.home)
    installed.page.add_init_script("navigator.standalone = true")
    first_visit(installed.open())
    expect(installed.page.get_by_text("Choose Add to Home Screen.")).to_be_hidden()


@pytest.mark.parametrize("granted", ["true", "false"])
def test_lasting_storage_is_asked_for_and_a_no_is_told(pocket, granted):
    pocket.page.add_init_script(f"navigator.storage.persist = async () => {granted}")
    warning = first_visit(pocket.open()).page.get_by_text("so that you do not lose your games")
    expect(warning).to_be_visible(visible=granted == "false")


def test_games_stored_by_release_1_0_open_whole(phones, pocket_site):
    with StaticHost(pocket_site) as host:
        phone = phones(f"{host.url}#", storage_state=left_by_release_1_0(host.url))
        first_visit(phone.open())
    phone.press("More", "Åse won")
    phone.sees("Åse is the Turtle King")
    phone.shows_totals(3, 1, 4, 1)
    phone.press("More", "List of changes")
    for change in ("Deal 2 corrected: Carl lost the showdown", "Åse joined", "Bo left"):
        phone.sees(change)

    # Its last tap was still in the outbox.
    phone.open().press("More", "Dea and Robot")
    phone.sees("Deal 2: Dea shouted turtle")
    phone.shows_totals(1, 2)


def test_taps_made_while_python_starts_are_kept_in_order_through_a_reload(pocket):
    pocket.start().play("Anna:turtle")
    pocket.page.add_init_script("if (sessionStorage.stall) Worker.prototype.postMessage = () => {}")
    pocket.page.evaluate("sessionStorage.stall = 1")
    pocket.page.reload()
    pocket.tap("Bo:showdown Carl:turtle")
    pocket.sees("Waiting: (2)")
    pocket.shows_totals(1, 0, 0)
    pocket.page.evaluate("sessionStorage.clear()")
    pocket.page.reload()
    pocket.sees("Deal 3: Carl shouted turtle")
    pocket.shows_totals(1, 2, 1)


def test_a_sheet_that_has_changed_since_it_was_shown_is_not_painted_on_reopening(pocket):
    pocket.start().play("Anna:turtle Bo:turtle")
    game = pocket.game_path
    pocket.press("More", "List of changes", "Undo")
    pocket.sees("Undone: Deal 2")
    reopened = QuickPhone(pocket.page.context.new_page(), pocket.home)
    pocket.page.close()
    reopened.open(game).tap("Carl:turtle")
    reopened.shows_deals("Anna:turtle Carl:turtle")
    expect(reopened.dialog).to_be_hidden()


def test_two_tabs_show_the_same_game(pocket):
    other = QuickPhone(pocket.page.context.new_page(), pocket.home).open(pocket.start().game_path)
    other.play("Bo:showdown")
    pocket.takes_in(0, 2, 0)
    pocket.play("Anna:turtle")
    other.shows_totals(1, 2, 0)


def test_a_tab_that_is_behind_cannot_write_over_the_other(pocket):
    behind = QuickPhone(pocket.page.context.new_page(), pocket.home)
    behind.page.add_init_script(
        "window.BroadcastChannel = class extends EventTarget { postMessage() {} }"
    )
    behind.open(pocket.start().game_path).play("Carl:turtle")
    pocket.page.reload()
    pocket.takes_in(0, 0, 1)
    pocket.play("Bo:showdown")
    behind.tap("Anna:turtle")
    expect(behind.page.get_by_role("dialog")).to_contain_text("Bo +2")
    behind.press("Yes, that is right")
    behind.shows_totals(1, 2, 1)


@pytest.mark.parametrize(
    ("failure", "said"),
    [
        ("QuotaExceededError", "The storage is full"),
        ("SecurityError", "will not let the app store"),
    ],
)
def test_storage_that_fails_is_said_plainly_and_the_tap_waits(pocket, failure, said):
    pocket.start()
    (worker,) = pocket.page.workers
    worker.evaluate(f"""() => {{
        self.add = IDBObjectStore.prototype.add;
        IDBObjectStore.prototype.add = () => {{ throw new DOMException("", "{failure}"); }};
    }}""")
    pocket.tap("Bo:turtle")
    expect(pocket.page.locator("#notice")).to_contain_text(said)
    pocket.shows_totals(0, 0, 0)
    worker.evaluate("() => { IDBObjectStore.prototype.add = self.add; }")
    pocket.shows_totals(0, 1, 0)


def test_games_from_a_newer_release_are_left_alone(pocket):
    page = beside_the_app(pocket.page.context, pocket.home.removesuffix("#"))
    page.evaluate("""() => new Promise((done) => {
        indexedDB.open("turtleking", 99).onsuccess = ({ target }) => done(target.result.close());
    })""")
    pocket.open().sees("made by a newer version of Turtle King")
