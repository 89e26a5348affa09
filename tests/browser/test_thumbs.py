"""A tap belongs to the screen that the person saw. These pages sit out their real pauses."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_dealt_game import NO_JUG


@pytest.fixture
def phone(phones, server):
    return phones(server.phone_url, real_speed=True)


def version(phone):
    phone.pause()
    return int(phone.page.get_attribute("#page", "data-version"))


@pytest.mark.parametrize("gap", [0.25, 0.6])
def test_a_double_tap_on_a_button_that_leads_on_records_nothing_on_the_next_screen(phone, gap):
    phone.open("/new").type_names("Anna Bo Carl Dea Emil Freja Gro Hans")
    phone.bounce(phone.control("Start"), gap)
    phone.on("play")
    expect(phone.page.locator("#ignored")).to_have_text("Double tap: it counts once")
    phone.play("Bo:turtle Anna:turtle")
    for way_there, button in (
        (["More", "House rules", "One more"], "Save the house rules"),
        (["Correct deal 2"], "Delete deal 2"),
        (["Correct deal 1"], "Insert after deal 1"),
        (["More", "Players"], "Leaves: Emil"),
        (["More", "Players"], "Is back: Emil"),
    ):
        before = version(phone)
        phone.press(*way_there)
        phone.bounce(phone.control(button), gap)
        phone.on("play")
        assert version(phone) == before + 1, button
    phone.shows_deals("Bo:turtle Bo:turtle")
    phone.press("More", "List of changes")
    before = version(phone)
    phone.bounce(phone.control("Undo"), gap)
    phone.sees("Undone: Emil came back")
    assert version(phone) == before + 1


def test_a_bounce_is_one_deal_and_the_same_player_a_second_later_is_two(phone):
    phone.start().bounce(phone.button("Bo:turtle"), 0.3, 0.6, 0.6)
    phone.shows_deals("Bo:turtle")
    phone.bounce(phone.button("Anna:turtle"), 1)
    phone.shows_deals("Bo:turtle Anna:turtle Anna:turtle")


@pytest.mark.parametrize(
    ("players", "second", "gap", "counts"),
    [
        (4, "C:showdown", 0.24, False),
        (4, "A:turtle", 0.1, False),
        (4, "C:turtle", 0.26, True),
        (4, "D:turtle", 0.1, True),
        (12, "D:turtle", 0.1, False),
    ],
)
def test_a_quick_tap_on_a_neighbours_button_is_a_bounce(phone, players, second, gap, counts):
    phone.start([*"ABCDEFGHIJKL"][:players])
    phone.touch([phone.spot(phone.button(deal)) for deal in ("B:turtle", second)], gap)
    phone.tap("A:showdown")
    phone.shows_deals(f"B:turtle {second * counts} A:showdown")


def test_a_tap_on_rows_that_another_phone_has_just_moved_does_nothing_and_says_so(phones, server):
    game = server.new_game()
    phone = phones(server.phone_url, real_speed=True)
    phone.page.context.add_cookies([{"name": "device", "value": game.token, "url": phone.home}])
    phone.page.clock.install()
    spot = phone.open(f"/g/{game.id}").spot(phone.button("Carl:turtle"))
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    game.send("add_player", name="Dea")
    phone.sees("Dea joined")
    phone.page.touchscreen.tap(*spot)
    expect(phone.page.locator("#ignored")).to_have_text("The screen just changed. Tap again.")
    assert (
        phone.page.evaluate("Object.keys(localStorage).filter((key) => key.includes(':tap:'))")
        == []
    )
    assert game.sheet()["deals"] == []


def test_a_stepper_can_be_tapped_quickly(phone):
    phone.open("/new").unfold()
    phone.bounce(phone.control("One more").first, 0.2, 0.2)
    expect(phone.page.locator("#limit")).to_have_value("9")


def test_drumming_on_the_turtle_starts_no_next_pour(phone):
    phone.start("Anna Bo", choices=(NO_JUG,)).press("All have peeked: pour")
    expect(phone.page.locator(".flowing")).to_be_visible()
    phone.bounce(phone.control("Turtle: Anna"), *[0.3] * 8)
    phone.sees("Deal 1: Anna shouted turtle")
    phone.pause()
    expect(phone.control("All have peeked: pour")).to_be_visible()


def test_a_waiting_tap_shows_on_its_row_and_in_the_sheet_until_it_is_recorded(phone):
    phone.start().page.route("**/taps", lambda route: route.abort())
    phone.tap("Bo:showdown Anna:turtle Bo:turtle Carl:turtle")
    phone.press("Undo")
    phone.page.reload()
    expect(phone.page.locator(".seats .waiting")).to_have_text(["waiting", "waiting"])
    rows = phone.page.locator("#sheet tr.waiting")
    cells = rows.evaluate_all("(rows) => rows.map((row) => [...row.cells].map((c) => c.innerText))")
    assert cells == [
        ["1\nwaiting", "", "2", ""],
        ["2\nwaiting", "1", "", ""],
        ["3\nwaiting", "", "1", ""],
    ]
    expect(phone.page.locator("#sheet thead b")).to_have_text(["1", "3", "0"])
    phone.check_screen()
    phone.page.unroute("**/taps")
    phone.shows_deals("Bo:showdown Anna:turtle Bo:turtle")
    expect(phone.page.locator(".waiting")).to_have_count(0)


def test_a_tap_that_the_socket_shows_as_recorded_waits_no_longer(phones, server):
    phone = phones(server.url, service_workers="block")
    phone.start().page.route("**/taps", lambda route: route.fetch())
    phone.tap("Bo:showdown")
    phone.shows_deals("Bo:showdown")
    phone.pause()
    assert phone.page.locator(".waiting").count() == 0


def test_the_question_at_the_brim_closes_on_the_first_tap_with_no_network(phone):
    phone.start(choices=(NO_JUG, "Quick")).press("All have peeked: pour")
    phone.control("Bo lost the showdown, +2").wait_for()
    phone.page.context.set_offline(True)
    phone.press("Bo lost the showdown, +2")
    expect(phone.control("Anna lost the showdown, +2")).to_be_hidden()
    phone.press("Undo", "Anna lost the showdown, +2")
    phone.page.context.set_offline(False)
    phone.sees("Deal 1: Anna lost the showdown")
