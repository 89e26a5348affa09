"""What the door does that takes a browser."""

from playwright.sync_api import expect

from tests.servers import Server, eventually


def host_with_guest(phones, server):
    """On real cards, in the first deal."""
    anna, bo = phones(server.phone_url).open(), phones(server.phone_url)
    anna.press("Host a party")
    anna.on("lobby")
    game = anna.game_path
    anna.open(f"{game}/lobby?app_deals=False&app_pours=False").press("Save")
    for phone, name in ((anna, "Anna"), (bo, "Bo")):
        phone.open(f"{game}/join").page.get_by_role("textbox", name="Name").fill(name)
        phone.press("I’m in!")
    anna.sees("Bo")
    anna.press("Start")
    bo.on("play")
    return anna, bo, game


def host_goes(host, server, guest):
    """The host's last call may come in after the first minute has been skipped."""

    def is_told():
        server.skip(60)
        guest.page.wait_for_timeout(1200)
        return guest.page.locator("#door").get_by_role("button", name="Take over").is_visible()

    host.page.goto("about:blank")
    eventually(is_told)


def test_a_host_in_the_menu_is_there_and_a_notice_moves_nothing(phones, tmp_path):
    with Server(tmp_path / "games.db") as server:
        anna, bo, game = host_with_guest(phones, server)
        seats = bo.page.locator("#seats").bounding_box()
        host_goes(anna, server, bo)
        assert bo.page.locator("#seats").bounding_box() == seats
        bo.check_screen()

        anna.open(f"{game}/menu")
        expect(bo.page.locator("#door")).to_be_empty()

        host_goes(anna, server, bo)
        bo.press("Take over")
        expect(bo.page.locator("#showdown-1")).to_be_visible()
        buttons = anna.open(game).page.locator("#seats").bounding_box()
        anna.check_screen()
        anna.press("Take it back")
        expect(bo.page.locator("#showdown-1")).to_be_hidden()
        assert anna.page.locator("#seats").bounding_box() == buttons


def test_a_name_that_takes_a_removed_guests_row_does_not_take_their_phone(phones, server):
    anna, bo, game = host_with_guest(phones, server)
    anna.open(f"{game}/menu").press("Stop early", "Rematch")
    anna.click(anna.page.get_by_role("button", name="Remove").nth(1))
    anna.page.get_by_role("textbox", name="Name").last.fill("Mormor")
    anna.page.reload()
    expect(anna.page.get_by_role("textbox", name="Name").nth(1)).to_have_value("Mormor")
    anna.press("Start")
    anna.on("play")
    bo.sees("The host has removed you from the table")
    bo.check_screen()
