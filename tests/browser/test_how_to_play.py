"""The first screen of the rules."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("locale", ["en-GB", "da-DK"])
def test_three_pictures_and_the_practice_game_fit_the_smallest_phone(phones, server, locale):
    phone = phones(server.phone_url, viewport={"width": 320, "height": 568}, locale=locale)
    page = phone.open("/rules").page
    expect(page.locator(".rule-pictures li > svg")).to_have_count(3)
    expect(page.locator("#page .primary")).to_be_in_viewport(ratio=1)
    phone.check_screen()
    phone.click(page.locator("#page .primary"))
    phone.on("felt")
