"""Many players have iPhones, and WebKitGTK is the nearest that runs here."""

import pytest
from selenium.webdriver.common.keys import Keys

from tests.browser.static_host import StaticHost
from tests.browser.webkit import Hand, running_webkit


@pytest.fixture
def webkit(tmp_path):
    with running_webkit(tmp_path) as browser:
        yield browser


@pytest.mark.parametrize("site", ["server", "pocket"])
def test_a_whole_game_and_a_dealt_rematch(webkit, site, server, pocket_site):
    hand = Hand(webkit)
    find, click = hand.find, hand.click
    with StaticHost(pocket_site) as host:
        webkit.get(server.url if site == "server" else host.url)
        click("a[href$='/new']")
    for row, name in enumerate(["Anna", "Bo", "Åse"], 1):
        find(f".names li:nth-child({row}) input").send_keys(name + Keys.ENTER)
    hand.press("#house-rules summary")
    find("#limit").clear()
    find("#limit").send_keys("2")
    click(".pinned button", 1)
    click("#turtle-2", 2)
    click("a[href$='/deals/1']")
    click("input[value=showdown]")
    click("button[value=correct_deal]", 3)
    webkit.refresh()
    click("#showdown-1", 4)
    assert find(".throne h2").text == "Åse is the Turtle King"

    click("#rematch")
    hand.press("#play-mode summary")
    for question in ("app_deals", "app_pours"):
        hand.press(answer := f"[name={question}][value=True]")
        assert find(answer).is_selected()
    click(".pinned button", 1)
    click("#go-on")
    for _ in range(3):
        click("#card-0")
        find(".playing-card b")
        click("#go-on")
    find("#go-on[formaction*=pour]")
    click("#go-on")
    find(".flowing")
    click("#shout-2", 2)
    assert find(".stage h2").text == "Bo shouted turtle"
