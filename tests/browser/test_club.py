"""Three members keep a season between them, and a fourth phone looks on."""

import re

from playwright.sync_api import expect

from tests.browser.pocket import games_on_phone
from tests.servers import Server, eventually


def joins(phone, link):
    phone.open(link).press("Join the club on this phone")
    phone.on("club")


def finishes(phone, deals):
    phone.play(deals)
    phone.on("finish")


def founds(phone, name):
    """From the page of a finished game, which comes along."""
    phone.press("More", "Make a club")
    phone.page.fill("[name=club_name]", name)
    phone.press("Make the club")


def standings(phone):
    return phone.page.locator("#figures tbody tr")


def kings(phone):
    phone.on("club")
    return phone.page.locator(".reigns b")


def test_three_members_keep_a_season_and_the_look_link_shows_the_same_kings(phones, tmp_path):
    with Server(tmp_path / "games.db") as server:
        # Bo's address is a secure one, so his phone keeps the engine.
        anna, carl, farmor = (phones(server.phone_url) for _ in range(3))
        bo = phones(server.url)
        finishes(anna.start("Anna Bo Carl", limit=2), "Bo:showdown Carl:showdown")
        founds(anna, "Sommerhuset")
        look, member = (anna.link(each) for each in ("look", "join"))
        joins(bo, member.replace(server.phone_url, server.url))
        bo.gets_engine()

        server.stop()
        bo.open().press("Sommerhuset")
        expect(bo.page.locator(".throne .king")).to_have_text("Anna")
        bo.press("Play again", "Carl", "Guest 1")
        bo.unfold()
        bo.page.fill("#limit", "2")
        bo.press("Start")
        bo.play("Anna:showdown")
        bo.click(bo.page.locator("#showdown-3"))
        bo.on("finish")
        server.start()
        expect(bo.status).to_have_text("Saved everywhere")

        joins(carl, member)
        carl.press("Play again", "Carl", "Guest 1", "Start")
        carl.play("Anna:showdown")
        carl.page.context.clear_cookies()
        joins(carl, member)
        carl.sees("Being played now")
        carl.press("Go to the game")
        finishes(carl, "Bo:showdown")

        anna.press("Go to the club", "Enter a result", "Bo", "Carl")
        anna.click(anna.page.locator(".order [value=Bo]"))
        anna.page.fill("[name=date]", "2020-07-11")
        anna.press("Save")
        anna.sees("Bo is the Turtle King")

        for phone in (anna, bo, carl, farmor):
            phone.open(look.replace(server.phone_url, phone.home)).press("All time")
            expect(kings(phone)).to_have_text(["Carl", "Bo", "Anna", "Bo"])
        expect(farmor.page.locator("a[href*='/g/']")).to_have_count(0)
        expect(farmor.page.locator(".figures tbody tr").first).to_have_text(
            re.compile(r"Bo\s*2\s*4")
        )


def test_the_books_are_kept_by_tapping_and_axe_finds_nothing(phones, server):
    phone = phones(server.phone_url, viewport={"width": 320, "height": 568}).open()

    def goes(screen, *controls):
        phone.press(*controls)
        phone.on(screen)
        phone.check_screen()

    goes("found", "More", "Make a club")
    phone.page.fill("[name=club_name]", "Klubben")
    goes("links", "Make the club")
    goes("club", "Go to the club")
    goes("enter", "Enter a result")
    phone.click(phone.page.locator("[data-names] input").first)
    phone.page.keyboard.type("Anna\nBo\n")
    phone.click(phone.page.locator(".order [value=Bo]"))
    phone.page.fill("[name=date]", "2999-01-01")
    phone.press("Save")
    phone.sees("1 January 2999 has not come yet")
    goes("result", "Yes, keep that date")
    goes("club", "Back")
    phone.click(phone.page.get_by_text("Which one are you?"))
    phone.click(phone.page.get_by_role("button", name="Anna"))
    goes("person", "1 Bo")
    phone.page.fill("[name=new_name]", "Børge")
    phone.press("Rename in every game")
    expect(phone.page.locator("h1")).to_have_text("Børge")
    goes("people", "Back", "People")
    goes("club_changes", "Back", "List of changes")
    phone.sees(re.compile("Anna.*Renamed Bo to Børge", re.DOTALL))
    goes("links", "Back", "Share the club")
    phone.click(phone.page.get_by_text("If you lose this phone"))
    goes("links", "Show my way back in")
    goes("members", "Members")
    phone.press("Back")
    goes("settings", "Back", "Name, seasons")
    goes("select", "Back", "All games", "Move or delete")
    phone.pause()
    phone.page.get_by_role("checkbox").check()
    goes("history", "Delete the ticked games")
    goes("label", "Undo", "Børge won", "Edit the game")


def test_the_club_by_the_start_button_follows_the_names_until_one_is_chosen(phone):
    finishes(phone.start("Anna Bo", limit=1), "Bo:turtle")
    founds(phone, "Sommerhuset")
    counts_in = phone.page.get_by_label("Counts in")
    shown, names = counts_in.locator(":checked"), phone.page.locator("[data-names] input")
    phone.open("/new").type_names("Anna Bo")
    expect(shown).to_have_text("Sommerhuset")
    phone.check_screen()
    names.nth(1).fill("Dea")
    expect(shown).to_have_text("My hall of fame")
    names.nth(1).fill("Bo")
    expect(shown).to_have_text("Sommerhuset")

    counts_in.select_option(label="My hall of fame")
    phone.page.reload()
    phone.sees("With 2 players")
    expect(shown).to_have_text("My hall of fame")
    phone.press("Start")
    phone.open("/c/mine/games").sees("Anna and Bo")


def test_a_club_has_standings_and_a_rating_with_no_server(pocket):
    finishes(pocket.start("Anna Bo", limit=1), "Bo:turtle")
    founds(pocket, "Sommerhuset")
    pocket.press("Play again", "Start")
    finishes(pocket, "Bo:turtle")
    pocket.press("Home", "Sommerhuset", "All time")
    expect(standings(pocket)).to_have_text([re.compile(r"Anna\s*2\s*2"), re.compile(r"Bo\s*0\s*2")])
    annas, bos = standings(pocket).locator("td:last-child").all_text_contents()
    assert int(annas) > int(bos)
    pocket.check_screen()


def test_a_member_has_the_last_seen_standings_offline_and_a_rename_follows(phones, own_server):
    anna, bo = phones(own_server.phone_url), phones(own_server.url)
    finishes(anna.start("Anna Bo", limit=1), "Bo:turtle")
    founds(anna, "Sommerhuset")
    joins(bo, anna.link("join").removeprefix(anna.home))
    bo.gets_engine()
    anna.press("Go to the club", "Play again", "Start")
    finishes(anna, "Bo:turtle")
    bo.press("Back", "Sommerhuset")
    eventually(lambda: games_on_phone(bo) == 2)

    own_server.stop()
    bo.page.reload()
    expect(standings(bo).first).to_have_text(re.compile(r"Anna\s*2\s*2"))
    bo.click(bo.page.locator(".ranks a", has_text="Bo"))
    bo.page.fill("[name=new_name]", "Børge")
    bo.press("Rename in every game")
    expect(bo.status).to_have_text("Saved on this phone")
    own_server.start()
    expect(bo.status).to_have_text("Saved everywhere")
    anna.press("Home", "Sommerhuset")
    expect(standings(anna).last).to_contain_text("Børge")
