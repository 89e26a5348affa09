"""Long work shows a bar, and is waited for however long it takes."""

from playwright.sync_api import expect

from tests.long_work import helpers_of, large_backup, stalled


def choose_backup(phone, games):
    file = {"name": "club.json", "mimeType": "application/json", "buffer": large_backup(games)}
    phone.open("/files").page.set_input_files("[name=file]", file)


def test_a_long_import_and_a_long_export_show_progress(phones, own_server):
    phone = phones(own_server.phone_url)
    bar = phone.page.get_by_role("progressbar", name="This takes a while")
    choose_backup(phone, 100)
    phone.press("Read it")
    phone.sees("100 games are new here.")
    choose_backup(phone, 200)
    with stalled(*helpers_of(own_server)):
        phone.pause()
        phone.control("Read it").click()
        expect(bar).to_be_visible()
    phone.sees("100 games were here already.")
    expect(bar).to_be_hidden()

    phone.open("/files").pause()
    with phone.page.expect_download() as started, stalled(*helpers_of(own_server)):
        phone.control("Save a backup").click()
        expect(bar).to_be_visible()
    assert started.value.url.startswith("http")  # A chat app's browser cannot save a blob.
    assert started.value.path().read_text().count('"king"') == 200
    expect(bar).to_be_hidden()


def test_the_engine_shows_progress_too(pocket):
    choose_backup(pocket, 600)
    pocket.page.locator("#progress").evaluate(
        "(box) => new MutationObserver(() => { window.shown ||= box.firstElementChild.value; })"
        ".observe(box, { attributes: true, subtree: true })"
    )
    pocket.press("Read it")
    pocket.sees("600 games are new here.")
    assert 0 < pocket.page.evaluate("window.shown") < 1
    expect(pocket.page.locator("#progress")).to_be_hidden()
