"""The trimmed engine draws every screen, and gets its libraries for sheet files after the rest."""

import re
import shutil
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import has_sheet_libraries
from tests.browser.static_host import StaticHost
from tests.releases.frozen import FOLDER
from tests.servers import eventually
from turtleking.screens.routes import ROUTES, path_pattern

NOT_FETCHED = "has not yet fetched the part of the app that reads and writes spreadsheets"
_ASK_ENGINE = """async (path) => {
    const script = document.querySelector("[type=module]").src;
    const { send } = await import(new URL("engine.js", script));
    const answer = await send({ method: "GET", path });
    return answer && { status: answer.status ?? 200, text: answer.text ?? "" };
}"""
_PAUSES_FOR_A_FINGER = """async () => {
    const script = document.querySelector("[type=module]").src;
    const { runInSteps } = await import(new URL("steps.js", script));
    let paused = false;
    await runInSteps((function* () {
        document.body.dispatchEvent(new PointerEvent("pointerdown"));
        for (let step = 0; step < 20_000 && !paused; step++) {
            const before = performance.now();
            yield;
            paused = performance.now() - before > 390;
        }
    })());
    return paused;
}"""


def read_file(phone, file):
    phone.open("/files").page.set_input_files("[name=file]", file)
    phone.press("Read it")


def enter_result(phone):
    phone.open("/result")
    for row, name in enumerate(("Anna", "Bo")):
        phone.page.locator("[data-names] input").nth(row).fill(name)
    phone.click(phone.page.locator(".order [value=Bo]"))
    phone.press("Save")
    phone.sees("Bo is the Turtle King")
    return phone.page.get_attribute("#page", "data-path")


def route_of(path):
    return next(each for each in ROUTES if path_pattern(each.path).fullmatch(path.split("?")[0]))


def routes_shown(phone, *paths):
    """Follows the links, and opens each kind of address a few times."""
    waiting, tried, shown = list(paths), {}, set()
    for path in waiting:
        alike = tried.setdefault(route_of(path).path, set())
        if path not in alike and len(alike) < 4:
            alike.add(path)
            answer = phone.page.evaluate(_ASK_ENGINE, path)
            assert answer, f"Python failed at {path}"
            if answer["status"] == 200:
                shown.add(route_of(path).path)
            waiting += map(unescape, re.findall(r'(?:href|action)="#(/[^"#]*)', answer["text"]))
    return shown


def test_every_screen_and_file_comes_out_of_the_engine(pocket):
    read_file(pocket, FOLDER / "club-backup.json")
    pocket.on("imported")
    result = enter_result(pocket)
    game = pocket.start().game_path
    pocket.play("Bo:turtle")
    unlinked = [f"{game}/{name}" for name in ("attention", "tv", "sheet")]
    unlinked += [
        "/only-here",
        "/files/preview",
        "/c/mine/deleted",
        "/c/mine/champions",
        "/c/mine/kings",
        f"{result}/result",
    ]
    shown = routes_shown(pocket, game, "/", *unlinked)
    assert {each.path for each in ROUTES if each.show and not each.needs_server} - shown == set()


@pytest.mark.parametrize("name", ["1.0.0.csv", "1.0.0.xlsx", "1.0.0.json", "d14d25d/export.json"])
def test_every_kind_of_file_goes_into_the_engine(pocket, name):
    read_file(pocket, FOLDER.parent / name)
    if not name.endswith(".json"):
        pocket.press("Import 1 game")
    pocket.on("imported")


def test_a_workbook_is_refused_plainly_until_its_libraries_come(phones, pocket_site, tmp_path):
    site = shutil.copytree(pocket_site, tmp_path / "site")
    (libraries,) = site.rglob("sheet-libraries.zip")
    whole = libraries.read_bytes()
    libraries.write_bytes(whole[:1000])
    with StaticHost(site) as host:
        phone = phones(f"{host.url}#").start()
        phone.play("Bo:turtle")
        phone.open(f"{phone.game_path}/export").press("Save for Excel")
        phone.sees(NOT_FETCHED)
        read_file(phone, FOLDER.parent / "1.0.0.xlsx")
        expect(phone.dialog).to_contain_text(NOT_FETCHED)
        phone.click(phone.dialog.get_by_role("button"))

        libraries.write_bytes(whole)
        phone.press("Read it")  # The file is still chosen.
    phone.press("Import 1 game")
    phone.page.reload()
    read_file(phone, FOLDER.parent / "1.0.0.csv")
    phone.sees("We found 1")


def test_a_servers_engine_writes_a_workbook_with_no_signal(phones, own_server):
    phone = phones(own_server.url).start().gets_engine()
    eventually(lambda: has_sheet_libraries(phone.page))
    own_server.stop()
    with phone.open(f"{phone.game_path}/export").page.expect_download() as started:
        phone.press("Save for Excel")
    assert started.value.path().read_bytes().startswith(b"PK")
    own_server.start()


def test_long_work_pauses_for_a_finger(pocket):
    pocket.open().on("home")
    pocket.pause()
    assert pocket.page.evaluate(_PAUSES_FOR_A_FINGER)


def test_the_last_sheet_is_painted_before_the_other_scripts_come(phones, pocket_site):
    with StaticHost(pocket_site) as host:
        phone = phones(f"{host.url}#", service_workers="block").start()
        phone.play("Bo:showdown")
        phone.page.route("**/launch.js", lambda _: None)
        phone.page.reload(wait_until="commit")
        phone.shows_totals(0, 2, 0)
        expect(phone.page.locator("html")).to_have_attribute("data-settling", "screen")
