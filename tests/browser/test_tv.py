"""The TV and the stage, on screens of their size."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_live_sheet import TV
from tests.browser.test_party import give_name, scan

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
SIZES = ((1920, 1080), (1280, 720), (844, 390))
POST = """async ([path, fields]) =>
    (await fetch(path, { method: "POST", body: new URLSearchParams(fields) })).status"""
_LOAD_REACTIONS = """import(new URL(
    "../screens/party/tv/reactions/reactions.js", document.querySelector("[type=module]").src))"""
_OUT_OF_PLACE = """() => {
    const [above, below] = [".tv-top", "#onlookers"].map(
        (each) => document.querySelector(each).getBoundingClientRect());
    return [...document.querySelectorAll("#seats li, #seats .playing-card")].filter((each) => {
        const { top, bottom, left, right } = each.getBoundingClientRect();
        const floor = Math.min(below.top, innerHeight);
        return top < above.bottom - 1 || bottom > floor + 1 || left < 0 || right > innerWidth;
    }).map((each) => each.outerHTML);
}"""


def post(phone, path, **fields):
    assert phone.page.evaluate(POST, [f"{phone.game_path}/{path}", fields]) == 200


def on_stage(laptop, screen):
    laptop.on(screen)
    expect(laptop.page.locator("#page")).to_have_attribute("data-live", "/stage")
    laptop.check_screen()


def test_a_laptop_is_the_stage_from_the_lobby_to_the_rematch(phones, server):
    laptop, bo = phones(server.phone_url, **LAPTOP), phones(server.phone_url)
    laptop.open().press("Host a party")
    give_name(scan(bo, laptop), "Bo")
    laptop.press("Add someone with no phone")
    laptop.page.get_by_role("textbox", name="Name").fill("Farmor")
    laptop.click(laptop.page.locator(".primary"))
    laptop.press("House rules")
    laptop.page.fill("#limit", "1")
    laptop.choose("Slow")
    laptop.press("Save")
    on_stage(laptop, "lobby_tv")
    laptop.press("Start", "Look away: Farmor peeks here", "Peek at card 1", "Hide my card")
    laptop.on("tv")
    bo.press("Peek at card 1")
    laptop.press("Start the pour")
    expect(laptop.page.locator(".flowing")).to_be_visible()
    laptop.press("Turtle: Farmor")
    laptop.sees("Bo is the Turtle King")
    laptop.press("More", "Back")
    laptop.pause()
    on_stage(laptop, "tv")
    laptop.press("Rematch", "Start")
    laptop.sees("Deal 1")
    on_stage(laptop, "tv")


def test_a_phone_on_its_side_hosts_as_a_phone(phones, server):
    phone = phones(server.phone_url, viewport={"width": 932, "height": 430})
    phone.open().press("Host a party")
    phone.on("lobby")


@pytest.mark.parametrize("players", [5, 26])
def test_every_hand_of_a_showdown_is_on_the_screen(phones, server, players):
    laptop, tv = phones(server.phone_url, **LAPTOP), phones(server.phone_url)
    laptop.open().press("Host a party")
    post(laptop, "lobby", app_deals="True", app_pours="False")
    for number in range(players):
        look = {"colour": "red", "shell": "dots", "hat": "bow"}
        post(laptop, "join", other=1, name=f"Player {number}", **look)
    laptop.click(laptop.page.locator("[formaction$='tables=one']"))
    laptop.press("Pour without waiting", "The glass is full", "Pause")
    expect(laptop.page.locator(".held.shown")).to_have_count(players)
    assert laptop.page.evaluate(_OUT_OF_PLACE) == []
    tv.open(f"{laptop.game_path}/tv")
    for width, height in SIZES:
        tv.page.set_viewport_size({"width": width, "height": height})
        assert tv.page.evaluate(_OUT_OF_PLACE) == []


def test_a_reaction_pops_up_once(phones, server):
    host, tv = phones(server.phone_url).start(), phones(server.phone_url, **TV)
    one, other = (phones(server.phone_url).open(host.game_path) for _ in range(2))
    tv.page.add_init_script("""window.popped = [];
        new MutationObserver((changes) => changes.flatMap((each) => [...each.addedNodes])
            .filter((node) => node.matches?.(".reaction"))
            .forEach((node) => popped.push(node.querySelector("svg").classList[2]))
        ).observe(document, { subtree: true, childList: true });""")
    # The TV's time stands still, so that no reaction is too old on a busy machine.
    tv.page.add_init_script("{ const now = Date.now(); Date.now = () => now; }")
    post(one, "reactions", mood="calm")
    tv.open(f"{host.game_path}/tv").page.evaluate(_LOAD_REACTIONS)
    post(other, "reactions", mood="worried")
    tv.page.wait_for_function("popped.length")
    host.play("Bo:turtle")
    tv.sees("Bo shouted turtle")
    assert tv.page.evaluate("popped") == ["worried"]
    expect(tv.page.locator(".reaction")).to_have_count(0)


def test_the_host_moves_a_tv_to_a_new_table_and_so_can_its_remote(phones, server):
    host, tv = phones(server.phone_url).start(), phones(server.phone_url, **TV).open("/tv")
    mirror = phones(server.phone_url).open(f"{host.game_path}/tv")
    scan(host, tv).click(host.page.locator("[name=table]"))
    tv.on("tv")
    tv.page.reload()
    host.open().press("Host a party", "Show it on a TV")
    host.check_screen()
    host.click(host.page.locator("[name=instead_of]"))
    tv.sees("Scan to join")
    assert (tv.game_path, mirror.page.inner_text("h1")) == (host.game_path, "Deal 1")
    tv.press("Other table")
    tv.sees("Scan to use this TV")
