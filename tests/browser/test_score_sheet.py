import re

import pytest
from playwright.sync_api import expect

WORDS = {
    "en": (
        "New game",
        "Correct deal 2",
        "Save the correction",
        "Anna is the Turtle King",
        "3 sips · Went out in deal 2",
    ),
    "da": (
        "Nyt spil",
        "Ret 2. giv",
        "Gem rettelsen",
        "Anna er Skildpaddekonge",
        "3 slurke · Røg ud i 2. giv",
    ),
}


@pytest.mark.parametrize("language", WORDS)
def test_a_whole_game_from_names_to_crown_with_a_mistake_mended(phone, language):
    new_game, deal_2, save, crowned, why = WORDS[language]
    phone.open()
    if language == "da":
        phone.press("Dansk")
    phone.press(new_game)
    phone.type_names("Anna Bo Carl")
    phone.page.click("#house-rules summary")
    phone.page.fill("#limit", "3")
    phone.page.click(".pinned button")
    phone.play("Bo:showdown Anna:turtle Carl:showdown")
    phone.press(deal_2)
    phone.choose("Bo")
    phone.press(save)
    phone.shows_totals(0, 3, 2)
    phone.play("Carl:showdown")
    phone.page.reload()
    phone.sees(crowned)
    phone.sees(why)
    expect(phone.page.locator(".places .name")).to_have_text(["Bo", "Carl"])
    expect(phone.page.locator("html")).to_have_attribute("lang", language)


def test_undo_and_redo_work_after_the_crowning_and_a_rematch_leaves_out_leavers(phone):
    phone.start(limit=2).press("More", "Players", "Leaves: Carl")
    phone.on("play")
    phone.play("Bo:showdown")
    phone.press("Undo")
    phone.on("play")
    phone.press("Redo")
    phone.on("finish")
    phone.press("Rematch", "Start")
    phone.shows_totals(0, 0)
    phone.sees("to 2")
    phone.press("Home", "More")
    expect(phone.page.locator("section .links")).to_contain_text(["0 deals", "Anna won"])


def test_every_way_to_mend(phone):
    phone.start(limit=4).play("Bo:showdown Anna:turtle Bo:turtle")
    phone.click(phone.page.locator(".sheet tbody tr").nth(1).locator("td").last)
    phone.choose("Bo", "Showdown +2")
    phone.press("Insert before deal 2")
    phone.sees("That would make this impossible: deal 3 (Bo).")
    phone.press("Strike it and make the change")
    phone.shows_totals(1, 4, 0)
    phone.press("Correct deal 1", "Delete deal 1")
    phone.shows_totals(1, 2, 0)
    phone.press("More", "Players")
    phone.page.get_by_label("Name", exact=True).fill("bo")
    phone.press("Add")
    phone.sees("Two players cannot both be called bo.")
    phone.page.get_by_label("Name", exact=True).press_sequentially("Ej")
    phone.press("Add")
    phone.shows_totals(1, 2, 0, 2)
    phone.press("More", "Players")
    phone.page.get_by_label("Edit name: Anna", exact=True).fill("Åse 🐢")
    phone.page.keyboard.press("Enter")
    phone.sees("Anna is now called Åse 🐢")
    phone.press("More", "House rules", "One more", "Save the house rules")
    phone.sees("to 5")
    phone.press("More", "Stop early")
    phone.sees("Carl was in the lead")


def test_names_can_be_pasted_or_tapped_and_outlive_a_reload(phone):
    phone.start("Anna Bo").press("Home", "New game", "Bo")
    phone.page.locator("[data-names] input").last.evaluate("""(input) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", "1. Carl\\r\\n- Dea, Emil\\n");
        input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    phone.page.locator("[data-remove]").nth(2).click()
    phone.unfold()
    phone.page.fill("#limit", "4")
    phone.sees(re.compile("With 3 players: about .* minutes, or 7 deals."))
    phone.sees("To 4 sips, ace high")
    phone.page.reload()
    phone.press("Start")
    expect(phone.page.locator(".seats .name")).to_have_text(["Bo", "Carl", "Emil"])
    phone.sees("to 4")


def test_a_double_tap_reload_and_back_record_nothing_twice(phone):
    phone.open().press("New game")
    phone.type_names("Anna Bo")
    phone.press("Start")
    phone.button("Bo:turtle").dblclick()
    phone.shows_totals(0, 1)
    phone.page.reload()
    phone.shows_totals(0, 1)
    phone.page.go_back()
    phone.on("home")
    phone.page.go_forward()
    phone.shows_totals(0, 1)


def test_the_keyboard_is_enough_and_keeps_its_place(phone):
    phone.start().button("Bo:turtle").focus()
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator("#announcer")).to_contain_text("Deal 1: Bo shouted turtle")
    expect(phone.button("Bo:turtle")).to_be_focused()
