"""Wherever names are cut, what is drawn still differs."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_dealt_game import NO_CARDS

# Each pair differs only at the end, so a plain cut draws the two alike.
NAMES = [
    f"{start} {end}"
    for start in ("Christoffer fra Nykøbing Falster, nr.", "Bedstemor fra Frederikshavn, nr.")
    for end in "12"
]
SIZES = [(320, 568), (568, 320), (1280, 720)]

# Two names are pictured in one box, so that neither place nor colour can tell them apart.
_STAND_IN = """(box, html) => {
  box.innerHTML = html;
  box.scrollIntoView({ block: "center", inline: "center" });
}"""


def assert_told_apart(phone, selector, count=4):
    boxes = phone.page.locator(selector)
    expect(boxes).to_have_count(count)
    assert set(boxes.all_text_contents()) <= set(NAMES)
    names = boxes.evaluate_all("boxes => boxes.map((box) => box.innerHTML)")
    for width, height in SIZES:
        phone.page.set_viewport_size({"width": width, "height": height})
        pictures = set()
        for name in reversed(names):
            boxes.first.evaluate(_STAND_IN, name)
            pictures.add(boxes.first.screenshot(animations="disabled"))
        assert len(pictures) == count, (selector, width)


def skip_scene(phone):
    phone.page.locator("#scenes section.on").wait_for()
    phone.pause()
    phone.page.keyboard.press("Escape")
    expect(phone.page.locator("#scenes section.on")).to_have_count(0)


@pytest.fixture
def keeper(phones, own_server):
    return phones(own_server.phone_url)


def test_on_the_sheet_and_the_tv(phone):
    phone.start(NAMES)
    assert_told_apart(phone, ".seats .name")
    assert_told_apart(phone, ".sheet thead .name")
    phone.check_screen()
    phone.open(f"{phone.game_path}/tv").on("tv")
    assert_told_apart(phone, ".glasses .name")


def test_round_the_glass(keeper):
    keeper.start(NAMES, choices=(NO_CARDS,))
    assert_told_apart(keeper, ".round-the-table .name")
    keeper.press("Deal the cards", *["Go on without a peek"] * len(NAMES), "Start the pour")
    assert_told_apart(keeper, ".edge b")
    keeper.press("The glass is full")
    skip_scene(keeper)
    keeper.press("Pause")
    assert_told_apart(keeper, ".showdown-cards > .turned .worth .name")


def test_after_the_game(keeper):
    keeper.start(NAMES, limit=2)
    for player in (1, 2, 3):
        keeper.click(keeper.page.locator(f"#showdown-{player}"))
    keeper.on("finish")
    assert_told_apart(keeper, ".podium .name", count=3)
    keeper.open(f"{keeper.game_path}/tv").on("tv")
    skip_scene(keeper)
    assert_told_apart(keeper, ".places .name")
    assert_told_apart(keeper.open(), ".lineup .name")
    assert_told_apart(keeper.open("/new"), ".roster .name")
    keeper.open("/c/mine/games").on("history")
    assert_told_apart(keeper, ".players bdi")
    keeper.open("/c/mine").on("club")
    assert_told_apart(keeper, ".figures a")
    keeper.click(keeper.page.locator(".figures a").first)
    keeper.on("person")
    assert_told_apart(keeper, ".figures a", count=3)
