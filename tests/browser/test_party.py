"""An evening on six phones and a TV."""

from playwright.sync_api import expect

from tests.browser.test_dealt_game import STACKED
from tests.browser.test_live_sheet import TV
from tests.servers import Server

GUESTS = ("Bo", "Carl", "Dea", "Emil")
_NOTE_SCENES = """window.shown = [];
    new MutationObserver(() => {
        const text = document.querySelector("#scenes section.on")?.innerText.replace(/\\s+/g, " ");
        if (text && text !== window.lastShown) shown.push(text);
        window.lastShown = text;
    }).observe(document, { subtree: true, attributeFilter: ["class"] });"""
_HAS_SHOWN = """(text) => {
    const at = shown.findIndex((scene) => new RegExp(text).test(scene));
    return shown.splice(0, at + 1).length;
}"""


def scan(phone, tv):
    """The QR code holds the address that stands under it."""
    return phone.open(f"/j/{tv.page.locator('.code').inner_text()}")


def give_name(phone, name):
    phone.on("arrive")
    phone.pause()
    phone.page.get_by_role("textbox", name="Name").fill(name)
    phone.press("I’m in!")


def scene(screen):
    return screen.page.locator("#scenes section.on")


def watch_scenes(screen):
    screen.page.add_init_script(_NOTE_SCENES)
    return screen


def shows_scene(screen, text):
    """Since the last one that was looked for. A busy machine may look only when it is over."""
    screen.page.wait_for_function(_HAS_SHOWN, arg=text)


def peek(*phones):
    for phone in phones:
        phone.press("Peek at card 1")


def shout(phone, name):
    expect(phone.page.locator(".flowing")).to_be_visible()
    phone.press(f"Turtle: {name}")


def play_the_evening(anna, guests, freja, tv):
    """The deck is stacked so that Anna and Bo tie, and Anna loses the cut."""
    bo, carl, dea, emil = guests
    watch_scenes(dea)
    watch_scenes(tv).open("/tv").sees("Scan to use this TV")
    scan(anna, tv).press("Host a party")
    tv.sees("Scan to join")
    code = tv.page.locator(".code").inner_text()
    anna.press("I’m playing too")
    give_name(anna, "Anna")
    anna.press("To 6 sips")
    anna.page.fill("#limit", "2")
    anna.choose("Slow")
    anna.press("Save")
    for guest, name in zip(guests, GUESTS, strict=True):
        give_name(scan(guest, tv), name)
        tv.sees(name)
    expect(bo.page.locator(".arrivals .name")).to_have_text(["Anna", "Carl", "Dea", "Emil"])
    anna.press("Start")

    # Freja comes in mid-deal. All hold, and the glass runs to the brim.
    tv.sees("Waiting for")
    give_name(scan(freja, tv), "Freja")
    freja.sees("You are in from the next deal.")
    peek(anna, *guests)
    for phone in (anna, *guests):
        phone.press("I hold")
    shows_scene(tv, "(Anna|Bo) must beat 7")
    for screen in (tv, dea):
        shows_scene(screen, "Anna is out")

    # The next deal comes by itself. Emil leaves after it.
    peek(*guests, freja)
    shout(carl, "Carl")
    shows_scene(tv, r"\d+% Carl drinks 1 sip")
    emil.press("Pause", "I’m leaving")
    tv.sees("Paused")
    bo.press("Go on")
    tv.sees("Emil left")

    for shouter, name in ((carl, "Carl"), (bo, "Bo"), (bo, "Bo"), (dea, "Dea"), (dea, "Dea")):
        anna.press("Pour without waiting")
        shout(shouter, name)
        shows_scene(tv, f"{name} drinks 1 sip")
        if tv.page.locator(".countdown").count():
            anna.press("Deal the cards")
    shows_scene(tv, "Freja is the Turtle King")
    expect(scene(tv)).to_have_count(0)

    anna.press("Rematch", "Start")
    for phone, name in zip(
        (anna, bo, carl, dea, freja), ("Anna", *GUESTS[:3], "Freja"), strict=True
    ):
        phone.sees(f"Your cards, {name}")
    expect(emil.control("Join in")).to_be_visible()
    expect(tv.page.locator(".code")).to_have_text(code)
    expect(tv.page.locator("li:has(.crowns) .name")).to_have_text(["Freja"])


def test_from_an_empty_lobby_to_a_rematch_with_the_host_typing_one_name(phones, tmp_path):
    with Server(tmp_path / "games.db", command=STACKED) as server:
        anna, *guests, freja = (phones(server.phone_url) for _ in range(6))
        play_the_evening(anna, guests, freja, phones(server.phone_url, **TV))


def test_a_guest_who_has_been_here_needs_one_tap_and_axe_finds_nothing(phones, server):
    host, other_host, guest = (phones(server.phone_url) for _ in range(3))
    tv = phones(server.phone_url, **TV).open("/tv")
    tv.check_screen()
    for phone in (other_host, host):
        phone.open().press("Host a party")
    scan(guest, other_host).check_screen()
    give_name(guest, "<b>Bo")
    guest.sees("You’re in!")
    scan(guest, host).press("I’m in!")
    host.press("Add a bot", "10 min", "Show it on a TV")
    host.on("find_tv")
    host.check_screen()
    host.page.fill("[name=code]", tv.page.locator(".code").inner_text().lower())
    host.press("Use that TV")
    host.on("pair")
    host.check_screen()
    host.press("My open table")
    for screen in (host, guest, tv):
        screen.sees("<b>Bo")
        screen.sees("about 10 minutes")
        screen.check_screen()
    host.press("Start")
    peek(guest)
    expect(tv.page.locator(".thought")).to_contain_text("Bip:")
    expect(guest.control("Turtle: <b>Bo")).to_be_focused()
    guest.check_screen()


def test_one_who_came_while_the_rematch_form_was_edited_is_in_after_a_reload(phones, server):
    host, bo, dea = (phones(server.phone_url) for _ in range(3))
    host.open().press("Host a party")
    door = f"/j/{host.page.locator('.code').inner_text()}"
    host.press("I’m playing too")
    give_name(host, "Anna")
    give_name(bo.open(door), "Bo")
    host.press("Start", "More", "Stop early")
    host.on("finish")
    host.press("Rematch")
    host.page.locator("[name=name]").first.fill("Annie")
    give_name(dea.open(door), "Dea")
    dea.sees("You are in the rematch.")
    host.page.reload()
    expect(host.page.locator("[name=name]").first).to_have_value("Annie")
    host.press("Start")
    dea.sees("Your cards, Dea")


def test_the_coached_game_is_played_with_no_server_and_crowns_nobody_in_the_hall(pocket):
    pocket.open().press("Learn the game", "Try it in two minutes")
    pocket.sees("You may see only one of your cards")
    pocket.check_screen()
    pocket.press("Peek at card 1")
    # The page's time stands still, so the scene lasts until it is tapped.
    pocket.page.evaluate("() => { const now = Date.now(); Date.now = () => now; }")
    pocket.press("Start the pour")
    expect(scene(pocket)).to_have_count(1)
    pocket.page.locator("html:not([data-settling])").wait_for()
    pocket.page.mouse.click(200, 400)
    expect(scene(pocket)).to_have_count(0)
    pocket.sees("of showdowns among 3")
    pocket.press("More", "Stop early")
    pocket.on("finish")
    pocket.open("/c/mine").sees("The throne is empty")
