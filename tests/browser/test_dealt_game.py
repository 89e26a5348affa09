import sys

from playwright.sync_api import expect

from tests import stacked
from tests.browser.test_live_sheet import TV
from tests.servers import Server, eventually

STACKED = (sys.executable, stacked.__file__)
NO_CARDS, NO_JUG = "No, the app deals", "No, the app pours"


def cards(phone):
    return phone.page.locator(".playing-card b")


def level(phone):
    glass = phone.page.locator("[data-deadline]")
    return float(glass.evaluate("glass => glass.style.getPropertyValue('--level')") or 0)


def deal_and_peek(keeper, *others):
    keeper.press("Deal the cards")
    for phone in (keeper, *others):
        phone.press("Peek at card 1")
    for phone in (keeper, *others):
        expect(phone.page.locator("[data-shout]")).to_have_count(1)


def play_a_dealt_game(phones, one, other):
    """The deck is stacked so that the first two players tie, and the first loses the cut."""
    anna = phones(one.phone_url).start(limit=3, choices=(NO_CARDS, NO_JUG, "A phone each"))
    bo, carl = (phones(other.phone_url).open(anna.game_path) for _ in range(2))
    tv = phones(other.phone_url, **TV).open(f"{anna.game_path}/tv")
    everyone = (anna, bo, carl, tv)
    carl.page.clock.set_system_time(1_000_000_000)
    for phone, name in ((anna, "Anna"), (bo, "Bo"), (carl, "Carl")):
        phone.page.reload()
        phone.press(name)

    # A race: Bo's shout is held back until Carl's is in.
    deal_and_peek(anna, bo, carl)
    held = []
    bo.page.route("**/felt?*", lambda route: held.append(route), times=1)
    bo.press("Turtle: Bo")
    carl.press("Turtle: Carl")
    tv.sees("Deal 1: Carl shouted turtle")
    eventually(lambda: bo.page.wait_for_timeout(10) or held)[0].continue_()
    expect(bo.page.locator("#toast")).to_have_text("Carl was first.")
    for phone in everyone:
        phone.sees("Deal 1: Carl shouted turtle")
        expect(cards(phone)).to_have_count(0)

    # A reload gives the same seat and card, and a restart in mid-pour costs nobody a sip.
    anna.press("Deal the cards")
    bo.press("Peek at card 2")
    expect(cards(bo)).to_have_text(["4"])
    expect(cards(bo)).to_be_visible()
    bo.page.reload()
    bo.press("Show my card")
    expect(cards(bo)).to_have_text(["4"])
    bo.check_screen()
    bo.press("4 of hearts")
    expect(cards(bo)).to_be_hidden()
    anna.press("Pour without waiting")
    bo.control("Turtle: Bo").wait_for()
    one.kill()
    one.start()
    for phone in everyone:
        phone.sees("The pour was interrupted")
        phone.sees("Deal 1: Carl shouted turtle")

    # All screens show one level, whatever their clocks say. At the brim a tie is cut.
    for phone in (anna, bo, carl):
        phone.press("Peek at card 1")
    expect(tv.page.locator(".flowing")).to_be_visible()
    expect(cards(tv)).to_have_count(0)
    eventually(lambda: level(carl) > 0.1)
    before = level(tv)
    eventually(lambda: level(carl) >= before)
    between = level(carl)
    assert between < 1
    eventually(lambda: level(tv) >= between, seconds=5)
    for phone in (anna, bo, carl):
        phone.sees("A tie, and Anna cuts the lowest card")
        expect(cards(phone)).to_have_text(["2", "5", "3", "4", "K", "A"])

    deal_and_peek(anna, bo, carl)
    anna.press("Turtle: Anna")
    for _ in range(2):
        anna.press("Deal the cards", "Pour without waiting")
        carl.press("Turtle: Carl")
    for phone in everyone:
        phone.sees("Bo is the Turtle King")
    bo.shows_totals(3, 0, 3)


def test_three_phones_and_a_tv_play_a_dealt_game_to_the_crown(phones, tmp_path):
    with Server(tmp_path / "games.db", command=STACKED) as server:
        play_a_dealt_game(phones, server, server)


def test_the_same_game_with_the_phones_split_between_two_servers(phones, postgres):
    database = postgres.new_database()
    with Server(database, command=STACKED) as one, Server(database, command=STACKED) as other:
        play_a_dealt_game(phones, one, other)


def test_a_wrong_seat_a_player_without_a_phone_and_a_pour_called_off(phones, server):
    anna = phones(server.phone_url).start(choices=(NO_CARDS, NO_JUG, "A phone each", "Slow"))
    bo = phones(server.phone_url).open(anna.game_path)
    anna.press("Anna")
    anna.sees("You are Anna")
    bo.press("Carl")
    bo.sees("You are Carl")
    bo.check_screen()
    bo.press("Change seat", "Bo")
    anna.sees("No phone yet: Carl")

    anna.press("Deal the cards")
    bo.press("Peek at card 1")
    expect(cards(bo)).to_be_visible()
    for heading in ("Your cards, Anna", "Pass the phone to Carl"):
        anna.sees(heading)
        anna.check_screen()
        anna.press("Peek at card 1")
        expect(cards(anna)).to_be_visible()
        anna.press("Hide my card")
    anna.sees("Lay the phone in the middle")

    # With no script yet to cover it, a card that comes with the page is face down.
    bo.page.route("**/felt.js", lambda route: route.abort(), times=1)
    bo.page.reload()
    expect(bo.control("Show my card")).to_be_visible()
    expect(cards(bo)).to_be_hidden()
    bo.page.reload()
    bo.press("Show my card")

    anna.press("Start the pour")
    expect(anna.page.locator("[data-shout]")).to_have_count(2)
    expect(cards(anna)).to_have_count(0)
    expect(bo.control("Turtle: Bo")).to_be_focused()
    expect(cards(bo)).to_be_visible()
    anna.press("Call off the deal")
    expect(bo.page.locator("#toast")).to_have_text("The deal was called off. Nobody drinks.")
    bo.sees("Think your hand is the lowest?")

    anna.press("Deal the cards", "Go on without a peek")
    anna.sees("Pass the phone to Carl")
    anna.press("Go on without a peek", "Pour without waiting")
    expect(bo.page.locator(".flowing")).to_be_visible()
    bo.control("Turtle: Bo").press("Enter")
    anna.sees("Deal 1: Bo shouted turtle")
