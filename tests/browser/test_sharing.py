"""A link is handed out by a button, whatever the browser can do."""

import pytest
from playwright.sync_api import expect

_SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; }"
_CLOSED_SHEET = "navigator.share = async () => { throw new DOMException('', 'AbortError'); }"
_NO_COPYING = "document.execCommand = () => false"


@pytest.fixture
def at_share_page(phones, server):
    """Gives the phone, and the link to watch."""
    game = server.new_game()

    def opened(script="", **options):
        phone = phones(server.phone_url, **options)
        phone.page.add_init_script(script)
        return phone.open(f"/g/{game.id}/share"), f"{server.phone_url}/g/{game.id}"

    return opened


def pasted(phone):
    phone.open("/bring").page.focus("[name=link]")
    phone.page.keyboard.press("ControlOrMeta+V")
    return phone.page.input_value("[name=link]")


def test_the_button_opens_the_share_sheet(at_share_page):
    phone, link = at_share_page(_SHARE_SHEET)
    expect(phone.page.get_by_text(link)).to_be_hidden()
    phone.check_screen()
    phone.press("Share the link")
    assert phone.page.evaluate("shared") == {"url": link}


def test_a_share_sheet_that_is_closed_copies_nothing(at_share_page):
    phone, _ = at_share_page(_CLOSED_SHEET)
    phone.press("Share the link")
    assert phone.page.text_content("#toast") == ""


def test_on_plain_http_the_link_is_copied(at_share_page):
    phone, link = at_share_page()
    phone.press("Share the link")
    expect(phone.page.locator("#toast")).to_have_text("The link is copied")
    expect(phone.control("Share the link")).to_be_focused()
    assert pasted(phone) == link


def test_a_link_that_cannot_be_copied_is_shown(at_share_page):
    phone, link = at_share_page(_NO_COPYING)
    phone.press("Share the link")
    expect(phone.dialog).to_contain_text(link)
    phone.check_screen()


def test_with_no_script_the_link_is_shown(at_share_page):
    phone, link = at_share_page(java_script_enabled=False)
    expect(phone.page.locator("#page .to-copy")).to_have_text(link)
    expect(phone.page.locator("#page .to-copy")).to_be_visible()


def test_the_lobbys_link_leads_to_its_door(phones, server):
    host, guest = phones(server.phone_url), phones(server.phone_url)
    host.open().press("Host a party", "Share")
    guest.open(pasted(host))
    expect(guest.control("I’m in!")).to_be_visible()
