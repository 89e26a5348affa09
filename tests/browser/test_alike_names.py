"""Names stay recognisable in narrow boxes, and where they are cut they still differ."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_dealt_game import NO_CARDS
from tests.browser.test_live_sheet import TV

# Each pair differs only at the end, so a plain cut draws the two alike.
NAMES = [
    f"{start}{end}"
    for start in (
        "Christoffer fra Nykøbing Falster, nr. ",
        "BedstemorFraFrederikshavnOgOmegnNummer",
    )
    for end in "12"
]
ANNES = ["Anne-Marie Christensen", "Anne-Mette Christensen"]
SMALL = {"width": 320, "height": 568}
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
    assert_told_apart(phone, ".players .name")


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
    assert_told_apart(keeper, ".places .name", count=3)
    keeper.open(f"{keeper.game_path}/tv").on("tv")
    skip_scene(keeper)
    assert_told_apart(keeper, ".podium .name", count=3)
    assert_told_apart(keeper, ".podium .name, .other-places .name")
    assert_told_apart(keeper.open(), ".lineup .name")
    assert_told_apart(keeper.open("/new"), ".roster .name")
    assert_told_apart(keeper.open("/c/mine"), ".ranks .name")


def first_names(phone, selector):
    """As they are read, when a line ends after a hyphen too."""
    return [name.replace("-\n", "-").split()[0] for name in phone.shown_names(selector)]


@pytest.mark.parametrize("players", [2, 5, 8, 12, 26])
def test_first_names_are_whole_on_the_smallest_phone(phones, server, players):
    names = [*ANNES, "Christoffer", *(f"Bo{number}" for number in range(23))][:players]
    phone = phones(server.phone_url, viewport=SMALL).start(names)
    expected = [name.split()[0] for name in names]
    assert first_names(phone, ".seats .name") == expected
    assert first_names(phone, ".sheet .name") == expected
    expect(phone.page.locator(".seats .name")).to_have_text(names)
    expect(phone.page.get_by_role("columnheader", name=f"{ANNES[0]} 0", exact=True)).to_be_visible()
    phone.check_lines()
    phone.page.set_viewport_size(TV["viewport"])
    assert first_names(phone.open(f"{phone.game_path}/tv"), ".name") == expected


def test_a_name_takes_two_lines_before_it_is_shortened(phones, server):
    phone = phones(server.phone_url).start(ANNES)
    for width, shown in ((800, ANNES[0]), (390, "Anne-Marie\nChristensen"), (320, "Anne-Marie")):
        phone.page.set_viewport_size({"width": width, "height": 844})
        assert phone.shown_names(".seats .name")[0] == shown


@pytest.mark.parametrize("language", ["en-GB", "da-DK"])
def test_no_word_is_broken_and_no_page_scrolls_sideways(phones, server, language):
    phone = phones(server.phone_url, viewport=SMALL, locale=language)
    phone.start(["W" * 40, *ANNES, "Christoffer"], limit=2)
    game = phone.game_path
    for player in (2, 3, 4):
        phone.check_lines()
        phone.click(phone.page.locator(f"#showdown-{player}"))
    phone.on("finish")
    phone.check_lines()
    pages = ("sheet", "tv", "menu", "players", "changes", "deals/1", "turtle?player=1", "label")
    club = ("/c/mine", "/c/mine/games", "/c/mine/people")
    for path in ("/", "/new", "/result", "/blank", *club, *(f"{game}/{page}" for page in pages)):
        phone.open(path).check_lines()


def test_a_long_word_in_a_refusal_stays_on_the_page(phones, server):
    phone = phones(server.phone_url, viewport=SMALL).open("/files")
    phone.page.locator("textarea").fill(f"Anna;Bo\n1;\n;2\n{'W' * 40};")
    phone.press("Read it")
    phone.sees("but a deal gives 1 or 2 sips")
    phone.check_lines()


def test_a_clubs_settings_break_no_word(phones, server):
    club = server.http.post("/api/clubs", json={"name": "W" * 40}).json()
    phone = phones(server.phone_url, viewport=SMALL)
    phone.open(f"/c/{club['id']}/join#{club['owner_token']}").press("Join the club on this phone")
    phone.on("club")
    phone.check_lines()
    phone.open(f"/c/{club['id']}/settings").on("settings")
    phone.check_lines()


def test_a_broken_word_is_noticed(phones, server):
    phone = phones(server.phone_url).open("/rules")
    phone.page.locator("h1").evaluate("(h1) => (h1.style.maxWidth = '1em')")
    with pytest.raises(AssertionError, match="broken"):
        phone.check_lines()
