"""A holiday on one phone with no server, and a shared club's two seasons."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.servers import Server

# The share sheet notes what it gets, and the canvas what is written on it.
_SHARE_SHEET = """{
    const [written, write] = [[], CanvasRenderingContext2D.prototype.fillText];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...at) {
        written.push(text);
        write.call(this, text, ...at);
    };
    navigator.share = async ({ files: [file] }) => {
        const picture = await createImageBitmap(file);
        const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        canvas.drawImage(picture, 0, 0);
        const pixels = new Uint32Array(canvas.getImageData(700, 900, 380, 100).data.buffer);
        const hasCrown = pixels.some((pixel) => pixel === 0xff33cfff);
        window.shared = { width: picture.width, hasCrown, texts: written.splice(0) };
    };
}"""


def poster(phone):
    phone.page.evaluate("window.shared = null")
    phone.press("Share the standings")
    return phone.page.wait_for_function("() => window.shared").json_value()


def wins(phone, king):
    phone.on("play")
    losers = phone.page.locator(".seats li").filter(has_not_text=king).locator("button.showdown")
    for loser in [each.get_attribute("id") for each in losers.all()]:
        phone.click(phone.page.locator(f"#{loser}"))
    phone.on("finish")


def score(phone):
    return phone.page.locator("#score")


def leader(phone):
    return phone.page.locator(".club-page .throne h2")


def test_a_holiday_of_three_evenings_gets_its_champion_and_poster_with_no_server(pocket):
    def evening(days_ago):
        pocket.set_time(datetime.now().astimezone() - timedelta(days=days_ago))
        pocket.page.goto("about:blank")
        pocket.open().on("home")

    pocket.page.add_init_script(_SHARE_SHEET)
    evening(2)
    wins(pocket.start("Farmor 小明 محمد", limit=2), "Farmor")

    evening(1)
    pocket.press("Play again", "Start")
    wins(pocket, "Farmor")
    pocket.page.get_by_label("Two days in a row!").fill("Sommerferie")
    pocket.press("Save")
    expect(score(pocket)).to_have_text("Sommerferie Farmor leads 2–0")

    evening(0)
    pocket.press("Play again")
    counts = pocket.page.get_by_role("group", name="Counts in Sommerferie")
    expect(counts.get_by_label("Yes")).to_be_checked()
    pocket.press("Start")
    wins(pocket, "小明")
    expect(score(pocket)).to_have_text("Sommerferie Farmor leads 2–1")

    evening(0)
    pocket.press("Sommerferie")
    expect(leader(pocket)).to_have_text("Farmor leads")
    assert "leads" in poster(pocket)["texts"]
    pocket.press("Crown the champion")
    expect(leader(pocket)).to_have_text("Farmor is the champion")
    pocket.press("Undo, and play on")
    expect(leader(pocket)).to_have_text("Farmor leads")
    pocket.press("Crown the champion")
    expect(pocket.page.locator(".wall")).to_contain_text("Farmor Sommerferie")
    pocket.check_screen()
    shared = poster(pocket)
    assert (shared["width"], shared["hasCrown"]) == (1080, True)
    assert {"Sommerferie", "Farmor", "is the champion", "小明", "محمد"} <= set(shared["texts"])


def test_a_shared_club_has_a_champion_for_each_of_two_seasons(phones, tmp_path):
    def next_season():
        server.skip(366 * 24 * 3600)
        now[0] += timedelta(days=366)
        for phone in (anna, bo):
            phone.set_time(now[0])

    def plays(phone, king):
        phone.open(look).press("Play again", "Start")
        wins(phone, king)

    with Server(tmp_path / "games.db") as server:
        anna, bo, farmor = (phones(server.phone_url) for _ in range(3))
        now = [datetime.now().astimezone()]
        wins(anna.start("Anna Bo", limit=2), "Anna")
        anna.press("More", "Make a club")
        anna.page.fill("[name=club_name]", "Huset")
        anna.press("Make the club")
        look, first = anna.link("look"), now[0].year
        bo.open(anna.link("join")).press("Join the club on this phone")
        plays(bo, "Anna")
        plays(bo, "Bo")
        expect(leader(farmor.open(look))).to_have_text("Anna leads")

        next_season()
        expect(leader(farmor.open(look))).to_have_text("Anna is the champion")
        expect(score(bo.open())).to_have_text(f"{first} Anna is the champion")
        plays(bo, "Bo")
        second = now[0].year
        expect(score(bo)).to_have_text(f"{second} Bo leads 1–0")

        next_season()
        expect(leader(farmor.open(look))).to_have_text("Bo is the champion")
        wall = [re.compile(rf"Bo\s+{second}"), re.compile(rf"Anna\s+{first}")]
        expect(farmor.page.locator(".wall li")).to_have_text(wall)
        farmor.press("All time")
        expect(leader(farmor)).to_have_text("Anna and Bo share the lead")
        farmor.check_screen()
        # Plain http has no share sheet.
        with farmor.page.expect_download() as saved:
            farmor.press("Share the standings")
        assert saved.value.path().read_bytes().startswith(b"\x89PNG")
