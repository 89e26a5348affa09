"""A result's places, by tapping people in turn."""

from playwright.sync_api import expect


def with_names(phone, names):
    phone.open("/result")
    for row, name in enumerate(names.split()):
        phone.page.locator("[data-names] input").nth(row).fill(name)
    expect(phone.page.locator(".order .name")).to_have_text(names.split())
    return phone


def tap(phone, *names):
    for name in names:
        phone.click(phone.page.locator(f'.order [value="{name}"]'))


def shows(phone, question, places):
    """The places are in the order of the names, with a dash for none."""
    expect(phone.page.locator("#order-question")).to_have_text(question)
    expect(phone.page.locator(".order b")).to_have_text([x.strip("-") for x in places.split()])


def saves(phone, places):
    phone.press("Save")
    phone.on("result")
    assert " ".join(phone.page.locator("ol.places").inner_text().split()) == places


def test_people_are_tapped_in_turn_with_a_tie_and_then_corrected(phone):
    shows(with_names(phone, "Anna Bo Carl Dea"), "Who became king?", "- - - -")
    tap(phone, "Bo", "Anna", "Anna", "Dea")
    shows(phone, "Who was number 3?", "- 1 - 2")
    phone.press("Shared place")
    shows(phone, "Who else was number 2?", "- 1 - 2")
    tap(phone, "Carl")
    shows(phone, "Who was number 4?", "- 1 2 2")
    phone.check_screen()
    saves(phone, "1 Bo 2 Carl 2 Dea 4 Anna")

    phone.press("Correct the result")
    shows(phone, "Final places", "4 1 2 2")
    tap(phone, "Bo")
    shows(phone, "Who became king?", "4 - 2 2")
    tap(phone, "Anna", "Bo")
    saves(phone, "1 Anna 2 Carl 2 Dea 4 Bo")

    phone.press("Correct the result", "Start over")
    tap(phone, "Dea")
    saves(phone, "1 Dea Anna Bo Carl")


def test_an_order_is_given_by_keyboard_and_outlives_a_reload_and_a_refusal(phones, server):
    phone = with_names(phones(server.phone_url), "Anna Bo Carl")
    phone.pause()
    phone.control("Bo").press("Enter")
    expect(phone.page.locator(".order .crowned")).not_to_have_count(0)
    expect(phone.control("1 Bo")).to_be_focused()
    phone.page.keyboard.press("Tab")
    phone.page.keyboard.press("Space")
    shows(phone, "Who was number 3?", "- 1 2")
    phone.page.reload()
    shows(phone, "Who was number 3?", "- 1 2")
    phone.page.fill("[name=date]", "9999-12-31")
    phone.press("Save")
    phone.sees("has not come yet")
    shows(phone, "Who was number 3?", "- 1 2")
    phone.page.fill("[name=date]", "2020-07-11")
    saves(phone, "1 Bo 2 Carl 3 Anna")


def test_someone_picked_from_the_recent_players_gets_no_row_and_can_be_unpicked(phones, server):
    phone = with_names(phones(server.phone_url), "Anna Bo Carl")
    tap(phone, "Bo")
    phone.press("Save", "Enter another result", "Carl", "Anna", "Bo", "Anna")
    expect(phone.page.locator(".order .name")).to_have_text(["Carl", "Bo"])
    expect(phone.page.locator("[data-names] input:visible")).to_have_count(1)
    tap(phone, "Carl", "Bo")
    saves(phone, "1 Carl 2 Bo")
