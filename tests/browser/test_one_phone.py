"""The app deals or pours on a single phone, with a server and without."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_dealt_game import NO_CARDS, NO_JUG, cards

HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
}"""
LISTEN = """
    window.pitches = [];
    navigator.audioSession = { type: "auto" };
    const set = AudioParam.prototype.setTargetAtTime;
    AudioParam.prototype.setTargetAtTime = function (value, ...rest) {
        if (value > 100) pitches.push(value);
        return set.call(this, value, ...rest);
    };"""


def test_one_person_plays_a_bot_to_the_crown_offline(pocket):
    pocket.open("/rules").press("Practise against a bot")
    pocket.type_names("Anna")
    pocket.unfold()
    pocket.page.fill("#limit", "2")
    pocket.choose("Quick")
    pocket.press("Start", "Deal the cards", "Peek at card 2")
    pocket.control("Turtle: Anna").wait_for()
    pocket.page.evaluate(HIDE)
    pocket.sees("The pour was interrupted")
    expect(pocket.page.locator(".total b")).to_have_text(["0", "0"])
    pocket.press("Peek at card 1")
    for deal in (1, 2):
        pocket.sees(f"Deal {deal}: ")
        if pocket.page.get_attribute("#page", "data-screen") == "finish":
            break
        pocket.press("Deal the cards", "Peek at card 1")
    pocket.sees("is the Turtle King")
    expect(pocket.page.locator(".sheet thead .bot")).to_have_count(1)
    pocket.open("/c/mine")
    expect(pocket.page.locator("tbody th")).to_have_text(["Anna"])


def test_the_phone_goes_round_and_a_real_jug_is_said_to_be_full(phone):
    phone.start("Anna Bo", choices=(NO_CARDS,)).press("Deal the cards")
    for name in ("Anna", "Bo"):
        phone.sees(f"Pass the phone to {name}")
        expect(cards(phone)).to_have_count(0)
        phone.press("Peek at card 1")
        expect(cards(phone)).to_have_count(1)
        phone.check_screen()
        phone.press("Hide my card")
    phone.sees("Lay the phone in the middle")
    phone.page.reload()
    phone.press("Start the pour")
    expect(phone.page.locator("[data-shout]")).to_have_count(2)
    expect(cards(phone)).to_have_count(0)
    phone.check_screen()
    phone.press("The glass is full")
    phone.sees("lost the showdown, +2")
    expect(phone.page.locator(".showdown-cards > .turned .playing-card")).to_have_count(4)
    phone.check_screen()


def test_with_real_cards_the_app_pours_aloud_and_asks_at_the_brim(phone):
    phone.page.add_init_script(LISTEN)
    phone.start().play("Carl:turtle")
    phone.press("More", "Cards and jug")
    phone.choose(NO_JUG, "Quick")
    phone.press("Play this way")
    phone.press("All have peeked: pour")
    expect(phone.control("Sound")).to_have_attribute("aria-pressed", "true")
    assert phone.page.evaluate("navigator.audioSession.type") == "playback"
    phone.press("Bo lost the showdown, +2")
    pitches = phone.page.evaluate("pitches.splice(0)")
    assert pitches[-1] > 1.5 * pitches[0]

    phone.press("Sound", "All have peeked: pour")
    expect(phone.page.locator(".flowing")).to_be_visible()
    phone.press("Turtle: Anna")
    phone.sees("Deal 3: Anna shouted turtle")
    assert phone.page.evaluate("[pitches, navigator.audioSession.type]") == [[], "auto"]
    phone.press("More", "Cards and jug")
    phone.page.get_by_role("radio", name="Yes").last.check()
    phone.press("Play this way")
    phone.shows_totals(1, 2, 1)


@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390)])
def test_seventeen_turtles_are_each_a_fair_target(phones, server, width, height):
    phone = phones(server.phone_url, viewport={"width": width, "height": height})
    phone.start([f"P{seat}" for seat in range(17)], choices=(NO_JUG,))
    phone.press("All have peeked: pour")
    turtles = phone.page.locator("[data-shout]")
    expect(turtles).to_have_count(17)
    sides = "all => all.flatMap((each) => [each.offsetWidth, each.offsetHeight])"
    assert min(turtles.evaluate_all(sides)) >= 44
