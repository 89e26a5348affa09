import re

from tests.stored_games import Visitor, let_keep, row_of, run, seated, words
from turtleking.games.erasing import erase_some_that_are_due
from turtleking.people.person import person_id
from turtleking.rules import EndGame, RecordDeal

DAY = 24 * 3600


async def finished(db, names="Anna Bo", **label):
    stored = await run(db, await seated(db, names, limit=2), RecordDeal(2, "showdown"))
    if label:
        await Visitor(db).post(f"/g/{stored.id}/label", **label)
    return stored


def page_of(name):
    return f"/c/mine/people/{person_id(name)}"


def listed(response):
    return re.findall(r'href="/g/([^"/]+)"', response.body)


async def test_the_history_and_the_hall_of_fame_go_by_group_and_dates(db):
    spring = await finished(db, date="2026-03-01", group="The club")
    summer = await finished(db, "Carl Bo", date="2026-07-01", group="THE CLUB ")
    autumn = await finished(db, date="2026-10-01")
    visitor = Visitor(db)
    assert listed(await visitor.get("/c/mine/games")) == [autumn.id, summer.id, spring.id]
    assert listed(await visitor.get("/c/mine/games?group=the club")) == [summer.id, spring.id]
    sheet = await visitor.get(
        "/c/mine/standings.csv?group=The club&first=2026-07-01&last=2026-07-01"
    )
    assert sheet.filename == "turtle-king-standings.csv"
    assert re.findall(r"(?m)^(\w+),(\d)", sheet.body.decode()) == [("Carl", "1"), ("Bo", "0")]


async def test_a_server_shows_nobody_anothers_games(db):
    await finished(db)
    for path in ("/", "/c/mine/games", "/c/mine", "/c/mine/standings.csv", "/backup.json", "/new"):
        assert "Anna" in str((await Visitor(db).get(path)).body)
        assert "Anna" not in str((await Visitor(db, "stranger").get(path)).body)


async def test_a_long_history_is_paged_and_misses_no_game(db):
    everything = {(await seated(db)).id for _ in range(52)}
    first = await Visitor(db).get("/c/mine/games")
    rest = await Visitor(db).get(re.search(r'"(/c/\w+/games\?skip=\d+)', first.body)[1])
    assert (len(listed(rest)), set(listed(first) + listed(rest))) == (2, everything)


async def test_a_bad_date_is_refused_and_the_group_stays_typed(db):
    stored = await finished(db)
    response = await Visitor(db).post(f"/g/{stored.id}/label", date="24/12", group="Klubben")
    assert (response.status, 'value="Klubben"' in response.body) == (422, True)


async def test_a_deleted_game_can_come_back_for_30_days_and_is_then_erased(db, clock):
    stored, visitor = await finished(db), Visitor(db)
    assert "is deleted" in words(await visitor.post(f"/g/{stored.id}/delete"))
    assert (await visitor.get(f"/g/{stored.id}")).status == 404
    assert "Erased in 30 days" in words(await visitor.get("/c/mine/deleted"))
    clock.now += 30 * DAY - 1
    await db.run(erase_some_that_are_due)
    shown = words(await visitor.get("/c/mine/games"))
    assert ("is deleted" in shown, "Recently deleted" in shown) == (False, True)
    assert "Erased in 1 day" in words(await visitor.get("/c/mine/deleted"))
    assert listed(await visitor.post("/c/mine/deleted", game=stored.id, do="bring-back")) == [
        stored.id
    ]
    await visitor.post(f"/g/{stored.id}/delete")
    clock.now += 30 * DAY
    assert (await visitor.post("/c/mine/deleted", game=stored.id, do="bring-back")).status == 404
    await db.run(erase_some_that_are_due)
    assert await row_of(db, stored.id) is None


async def test_only_a_deleted_game_can_be_erased_at_once(db):
    stored, other, visitor = await finished(db), await finished(db), Visitor(db)
    assert (await visitor.post("/c/mine/deleted", game=stored.id, do="erase")).status == 409
    await visitor.post("/c/mine/select", game=[stored.id, other.id], do="delete")
    assert stored.id not in (await visitor.post("/c/mine/deleted", game=stored.id, do="erase")).body
    assert [bool(await row_of(db, each.id)) for each in (stored, other)] == [False, True]


async def test_a_guest_keeper_can_neither_delete_nor_erase(db):
    stored, guest = await finished(db), Visitor(db, "guest")
    await let_keep(db, stored.id)
    assert (await guest.post(f"/g/{stored.id}/delete")).status == 403
    await Visitor(db).post(f"/g/{stored.id}/delete")
    assert (await guest.post("/c/mine/deleted", game=stored.id, do="erase")).status == 404
    assert await row_of(db, stored.id)


async def test_my_new_phone_brings_the_deleted_games_too(db):
    stored = await finished(db)
    await Visitor(db).post(f"/g/{stored.id}/delete")
    link = re.search(r"/bring#[\w-]+", (await Visitor(db).post("/phones")).body)[0]
    await Visitor(db, "new").post("/bring", link=link)
    assert stored.id in (await Visitor(db, "new").get("/c/mine/deleted")).body


async def test_a_club_has_its_own_deleted_games_which_only_an_owner_erases(family, clock):
    game_id = await family.play()
    clock.now += DAY
    await family.post("owner", f"/g/{game_id}/delete")
    assert "Erased in 30 days" in await family.sees("member", "/deleted")
    assert (await family.post("member", "/deleted", game=game_id, do="erase")).status == 403
    assert "Anna" not in await family.sees("stranger", "/deleted")
    await family.post("owner", "/deleted", game=game_id, do="bring-back")
    assert await family.kings() == ["Anna"]


async def test_two_spellings_are_merged_and_parted(db):
    await finished(db, "Åse Bo")
    await finished(db, "Aase Bo")
    visitor = Visitor(db)
    assert "Crowns 2" in words(await visitor.post(page_of("Åse"), merge=person_id("Aase")))
    assert "they are two" in words(await visitor.post(page_of("Åse"), merge=person_id("Bo")))
    assert "Crowns 1" in words(await visitor.post(page_of("Åse"), part=person_id("Aase")))


async def test_a_persons_page_shows_a_group_that_they_have_no_game_in(db):
    await finished(db, "Åse Bo")
    await finished(db, "Aase Bo", date="2026-03-01", group="Club")
    assert "Crowns 0 Games 0" in words(await Visitor(db).get(page_of("Åse") + "?group=Club"))
    assert "Crowns 1 Games 1" in words(await Visitor(db).get(page_of("Aase") + "?group=Club"))


async def test_a_guest_keeper_finds_the_game_but_it_counts_only_for_its_host(db):
    stored, guest = await finished(db), Visitor(db, "guest")
    await let_keep(db, stored.id)
    assert (
        listed(await guest.get("/more")) == listed(await guest.get("/c/mine/games")) == [stored.id]
    )
    assert "The throne is empty" in words(await guest.get("/c/mine"))


async def test_halves_go_up_on_the_page_and_in_the_spreadsheet(db):
    for name, own, others in (("Anna", 5, 3), ("Carl", 1, 15)):
        shouts = [RecordDeal(1, "turtle")] * own + [RecordDeal(2, "turtle")] * others
        await run(db, await seated(db, f"{name} Bo", limit=30), *shouts, EndGame())
    assert "Sips per deal 0.63 Shouts 63%" in words(await Visitor(db).get(page_of("Anna")))
    assert (
        "Carl,0,1,1.0,0.063,0.063" in (await Visitor(db).get("/c/mine/standings.csv")).body.decode()
    )


async def test_the_line_of_kings_has_the_latest_first_and_crowns_in_a_row_as_one_reign(db, clock):
    for loser in (1, 2, 2, 1):
        await run(db, await seated(db, "Anna Bo", limit=1), RecordDeal(loser, "turtle"))
        clock.now += 1
    day = "15 January 2027"
    line = f"The reigning king Bo {day} The line of kings Anna {day} 2 in a row Bo {day}"
    assert line in words(await Visitor(db).get("/c/mine"))
