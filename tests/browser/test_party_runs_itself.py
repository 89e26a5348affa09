"""A party at which much goes wrong, by the server's own clock. One sip puts a player out."""

from playwright.sync_api import expect

from tests.browser.test_live_sheet import TV
from tests.browser.test_party import give_name, peek, scan, shout


def guess(phone, deal, name):
    expect(phone.page.locator("#guess-deal")).to_have_value(str(deal))
    player = phone.page.locator("#guess button", has_text=name)
    phone.click(player)
    expect(player).to_have_attribute("aria-pressed", "true")


def open_the_party(anna, guests, tv):
    scan(anna, tv.open("/tv")).press("Host a party")
    tv.sees("Scan to join")
    anna.press("I’m playing too")
    give_name(anna, "Anna")
    anna.press("To 6 sips")
    anna.page.fill("#limit", "1")
    anna.choose("Slow")
    anna.press("Save")
    for guest, name in zip(guests, ("Bo", "Carl", "Dea", "Emil"), strict=True):
        give_name(scan(guest, tv), name)
        tv.sees(name)


def test_to_the_crown_and_a_rematch_with_a_dead_phone_a_new_browser_and_an_idle_guest(
    phones, own_server
):
    anna, bo, carl, old_browser, emil, dea = (phones(own_server.phone_url) for _ in range(6))
    tv = phones(own_server.phone_url, **TV)
    open_the_party(anna, (bo, carl, old_browser, emil), tv)

    give_name(scan(dea, tv), "Dea")
    dea.sees("Is that you?")
    anna.press("Start")
    dea.press("Yes, that’s me")
    anna.press("Let in")
    old_browser.sees("Your seat has moved to another phone")
    game = anna.page.url
    anna.page.goto("about:blank")

    # Emil never peeks, and nobody taps to go on.
    peek(bo)
    shout(bo, "Bo")
    bo.on("guessing")
    expect(bo.page.locator(".verdict")).to_contain_text("You would")
    expect(carl.page.locator(".verdict")).to_have_count(0)

    guess(bo, 2, "Carl")
    peek(carl)
    shout(carl, "Carl")

    guess(bo, 3, "Dea")
    guess(carl, 3, "Emil")
    peek(dea)
    expect(tv.page.locator(".guessed", has_text="50%")).to_have_count(2)
    shout(dea, "Dea")
    bo.sees("Right! +2")
    carl.sees("Not this time")

    guess(carl, 4, "Emil")
    with tv.page.expect_console_message(lambda line: line.text == "reaction of Bo"):
        tv.page.evaluate("""() => new MutationObserver(() => {
            const shown = document.querySelector("body > .reaction");
            if (shown) console.log(`reaction of ${shown.textContent.trim()}`);
        }).observe(document.body, { childList: true })""")
        bo.press("Uh-oh")
    shout(emil, "Emil")
    tv.sees("Anna is the Turtle King")
    for screen in (tv, carl):
        screen.sees("Bo guessed best, with 5 points")

    bo.press("Take over")
    tv.sees("Bo runs the table")
    bo.press("Rematch", "Start")
    for phone, name in ((bo, "Bo"), (carl, "Carl"), (dea, "Dea"), (emil, "Emil")):
        phone.sees(f"Your cards, {name}")
    expect(tv.page.locator("li:has(.crowns) .name")).to_have_text(["Anna"])

    anna.open(game).press("Go to the rematch", "Take it back")
    expect(tv.page.locator("#page")).not_to_contain_text("Bo runs the table")
