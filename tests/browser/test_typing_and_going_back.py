"""What was typed is not lost, and Back leads where it should."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect


def typed_names(phone):
    return phone.page.locator("[data-names] input").evaluate_all("all => all.map((i) => i.value)")


def test_names_outlive_a_reload_after_a_refused_start_and_go_once_the_game_is_started(phone):
    phone.open("/new").type_names("Anna Bo anna")
    phone.press("Start")
    phone.sees("Two players cannot both be called anna.")
    phone.page.reload()
    phone.on("start")
    assert typed_names(phone) == ["Anna", "Bo", "anna", ""]
    phone.click(phone.page.locator("[data-remove]").nth(2))
    phone.press("Start", "Home", "New game")
    phone.on("start")
    assert typed_names(phone) == ["", ""]


def test_a_draft_never_reopens_a_finished_game(phones, server):
    phone = phones(server.url, service_workers="block").open("/new")
    phone.type_names("Anna Bo")
    phone.page.route("**/new", lambda route: (route.fetch(), route.abort()), times=1)
    phone.press("Start", "OK", "Back", "Carry on", "More", "Stop early")
    phone.on("finish")
    phone.press("Home", "New game", "Start")
    phone.on("play")


def test_a_rematch_begins_with_the_tables_players_whatever_was_typed_before(phone):
    phone.start().press("More", "Stop early", "Rematch")
    phone.click(phone.page.locator("[data-remove]").first)
    phone.page.reload()
    phone.on("start")
    assert typed_names(phone) == ["Bo", "Carl", ""]
    phone.press("Back", "Rematch")
    phone.on("start")
    assert typed_names(phone) == ["Anna", "Bo", "Carl", ""]


def test_pasted_text_is_there_on_going_back_and_gone_once_imported(phone):
    sheet = "Anna;Bo\n2;\n"
    phone.open("/files").page.fill("[name=pasted]", sheet)
    phone.press("Read it")
    phone.on("preview")
    phone.press("Back")
    expect(phone.page.locator("[name=pasted]")).to_have_value(sheet)
    phone.press("Read it", "Import 1 game")
    phone.on("imported")
    expect(phone.open("/files").page.locator("[name=pasted]")).to_have_value("")


def test_a_previewed_file_outlives_a_reload_and_back_but_not_its_import(phone):
    phone.open("/files").page.fill("[name=pasted]", "Anna;Bo\n2;2\n2;\n")
    phone.press("Read it")
    phone.page.get_by_label("B2", exact=True).fill("")
    phone.click(phone.page.get_by_text("Read it another way"))
    phone.page.get_by_label("The limit, in sips").fill("4")
    phone.page.reload()
    phone.sees("Bo is the Turtle King")
    phone.page.go_back()
    phone.on("files")
    phone.page.go_forward()
    expect(phone.page.get_by_label("The limit, in sips")).to_be_visible()
    phone.press("Import 1 game")
    phone.on("imported")
    assert "Anna" not in phone.page.evaluate("JSON.stringify(sessionStorage)")
    expect(phone.open("/files/preview").page.get_by_text("not here any more")).to_be_visible()


def test_a_file_that_is_abandoned_is_erased_and_one_with_no_room_says_so(phones, server):
    phone = phones(server.phone_url)
    phone.open("/files").page.fill("[name=pasted]", "Anna;Bo\n2;\n")
    phone.press("Read it")
    phone.page.wait_for_function("() => 'turtleking:file' in sessionStorage")
    phone.open("/rules").page.wait_for_function("() => !('turtleking:file' in sessionStorage)")
    phone.open("/files").page.evaluate("Storage.prototype.setItem = null")
    phone.press("Read it")
    expect(phone.page.get_by_text("cannot keep the file")).to_be_visible()


def test_two_edited_names_outlive_a_reload_and_are_both_saved(phone):
    phone.start().press("More", "Players")
    phone.page.get_by_label("Edit name: Anna", exact=True).fill("Åse")
    phone.page.get_by_label("Edit name: Bo", exact=True).fill("Bjørn")
    phone.page.reload()
    phone.press("Save")
    expect(phone.page.locator(".seats .name")).to_have_text(["Åse", "Bjørn", "Carl"])


@pytest.mark.parametrize("link", ["How to play", "Hall of fame"])
def test_back_leads_to_the_game_that_a_page_was_opened_from(phones, server, link):
    phone = phones(server.phone_url).start()
    phone.press("More", link)
    phone.on("rules" if link == "How to play" else "club")
    phone.press("Back")
    phone.on("play")
    phone.press("Home")
    phone.on("home")
    phone.press("Learn the game" if link == "How to play" else link)
    phone.on("rules" if link == "How to play" else "club")
    phone.press("Back")
    phone.on("home")


def test_earlier_deals_opens_at_the_first(phones, server):
    game = server.new_game(limit=30)
    for player in (1, 2, 3) * 15:
        game.deal(player)
    phone = phones(server.phone_url).open(f"/g/{game.id}")
    phone.press("Earlier deals")
    phone.on("sheet")
    expect(phone.page.locator("#sheet tbody tr").first).to_be_in_viewport()


def test_typed_names_outlive_a_change_of_turtle(phones, server):
    phone = phones(server.phone_url).start()
    phone.press("More", "Players")
    phone.page.get_by_label("Edit name: Anna", exact=True).fill("Åse")
    phone.page.get_by_role("combobox", name="Name").fill("Dea")
    phone.press("Change the turtle of Bo", "Save", "Change the turtle of Carl", "Back", "Add")
    expect(phone.page.locator(".seats .name")).to_have_text(["Åse", "Bo", "Carl", "Dea"])


def test_a_results_king_and_totals_outlive_a_reload(phones, server):
    phone = phones(server.phone_url).open("/result")
    for row, name in enumerate(("Anna", "Bo")):
        phone.page.locator("[data-names] input").nth(row).fill(name)
    phone.press("Bo")
    phone.click(phone.page.get_by_text("Final totals"))
    for row, total in enumerate("63"):
        phone.page.locator(".totals input").nth(row).fill(total)
    phone.page.reload()
    expect(phone.control("1 Bo")).to_have_attribute("aria-pressed", "true")
    phone.press("Save")
    for said in ("Bo is the Turtle King", "3 sips", "6 sips"):
        phone.sees(said)


def test_a_start_screen_left_open_overnight_dates_the_game_today(phones, server):
    phone = phones(server.phone_url, timezone_id="UTC")
    phone.page.clock.set_fixed_time(datetime(2026, 5, 17, 23, tzinfo=UTC))
    phone.open("/new").type_names("Anna Bo")
    phone.page.clock.set_fixed_time(datetime(2026, 5, 18, 9, tzinfo=UTC))
    phone.press("Start", "Home")
    phone.press("More")
    phone.sees("18 May 2026")


def test_a_links_secret_outlasts_back_and_a_change_of_fragment(phones, server):
    link = server.keeper_link(server.new_game().id).replace(server.url, server.phone_url)
    phone = phones(server.phone_url).open(link.partition("#")[0] + "#stale")
    phone.open(link).press("Just watch")
    phone.page.go_back()
    phone.on("keep")
    assert phone.page.url == link
    phone.press("Keep score on this phone")
    phone.play("Bo:turtle")
