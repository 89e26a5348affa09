import asyncio
import re
from urllib.parse import urlencode

import pytest

from tests.forms import Form
from tests.party import PartyTable, game_of
from tests.stored_games import addresses, seated, words
from turtleking.games.erasing import erase_some_that_are_due
from turtleking.games.errors import UnknownGame
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.store import Database, GameRow, Grant, Pairing
from turtleking.store.keys import key_of


async def test_the_lobby_becomes_the_game_with_each_phone_in_its_seat(party):
    await party.open("Anna Bo", limit=4)
    await party.join("Anna", "Farmor", "blue-star-elf", other=1)
    await party.post("Anna", "door", do="bot")
    code = (await party.stored()).table.code
    assert "Anna Bo Farmor Bip bot To 4 sips · about 6 minutes" in await party.sees("tv", "/tv")
    for _ in range(2):
        await party.post("Anna", "start", today="2026-12-24")
    stored = await party.stored()
    assert await party.players() == ["Anna 0 in", "Bo 0 in", "Farmor 0 in", "Bip 0 in"]
    assert (stored.table.code, str(stored.row.date), stored.game.sheet.rules.limit) == (
        code,
        "2026-12-24",
        4,
    )
    assert stored.turtles[3].look == "blue-star-elf"
    assert len({turtle.colour for turtle in stored.turtles.values()}) == 4
    assert "You are Bo" in await party.sees("Bo")


async def test_a_phone_that_has_been_here_is_offered_its_name_and_turtle(party):
    await party.open("Anna")
    await party.join("Bo", look="lime-waves-chef")
    await party.post("Anna", "start")
    await party.open("")
    assert [each.name for each in (await party.stored()).table.party.arriving] == ["Anna"]
    form = (await party.phone("Bo").get(f"/j/{(await party.stored()).table.code}")).body
    assert 'name="name" value="Bo"' in form
    assert re.findall(r'value="(\w+)" aria-label="[^"]*" checked', form) == [
        "lime",
        "waves",
        "chef",
    ]


async def test_opening_or_joining_twice_is_once(party):
    await party.open("Anna Bo Bo")
    assert game_of(await party.phone("Anna").post("/party")) == party.id
    await party.join("Anna", "Annika", change=1)
    assert [each.name for each in (await party.stored()).table.party.arriving] == ["Annika", "Bo"]


async def test_guests_who_race_on_two_servers_all_get_in_and_a_name_goes_to_one(
    party, store, clock
):
    await party.open("")
    elsewhere = PartyTable(Database(store, clock), clock)
    elsewhere.id = party.id
    joins = [(party, elsewhere)[at % 2].join(f"phone {at}", f"P{at // 2}") for at in range(10)]
    assert sorted(page.status for page in await asyncio.gather(*joins)) == [200] * 5 + [422] * 5
    assert len((await party.stored()).table.party.arriving) == 5


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bO", "Is that you?"),
        (" ", "A name cannot be empty."),
        ("x" * 41, "is too long"),
    ],
)
@pytest.mark.parametrize("has_started", [False, True])
async def test_a_name_that_will_not_do_asks_for_another(party, name, message, has_started):
    await (party.started() if has_started else party.open())
    before, page = await party.stored(), await party.join("Dea", name, "pink-heart-cap")
    assert message in words(page)
    if "Is that you?" in words(page):
        kept = urlencode(re.findall(r'type="hidden" name="((?!name)\w+)" value="(.*?)"', page.body))
        page = await party.phone("Dea").get(f"/g/{party.id}/join?taken=Bo&{kept}")
        assert "Someone here is already called Bo. Pick another name." in words(page)
    assert 'value="heart" aria-label="Heart" checked' in page.body
    assert await party.stored() == before


async def test_the_game_is_on_the_home_page_of_those_who_stayed_for_it(party):
    await party.open("Anna Bo Carl Dea")
    await party.post("Anna", "door", do="remove", name="Carl")
    await party.post("Dea", "door", do="leave")
    await party.post("Anna", "start")
    pages = [await party.phone(name).get("/") for name in ("Bo", "Carl", "Dea")]
    assert [party.id in page.body for page in pages] == [True, False, False]


async def test_a_locked_table_says_so(party):
    await party.open("Anna P3")
    await party.post("Anna", "door", do="remove", name="P3")
    await party.post("Anna", "door", do="lock")
    for page in (await party.join("P3"), await party.phone("P3").get(f"/g/{party.id}/join")):
        assert "The host has locked this table." in words(page)
    await party.post("Anna", "door", do="unlock")
    assert "You’re in!" in words(await party.join("Dea"))


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("start", {}),
        ("lobby", {"limit": 2}),
        ("door", {"do": "lock"}),
        ("door", {"do": "bot"}),
        ("door", {"do": "remove", "name": "Carl"}),
        ("join", {"other": 1, "name": "Dea", "colour": "red", "shell": "dots", "hat": "bow"}),
    ],
)
async def test_only_the_host_runs_the_lobby(party, path, fields):
    before = await (await party.open()).stored()
    assert (await party.post("Bo", path, **fields)).status == 403
    assert await party.stored() == before


async def test_it_starts_only_with_two_players_and_cards_for_its_bots(party):
    await party.open("Anna")
    assert "at least two players" in words(await party.post("Anna", "start"))
    await party.post("Anna", "door", do="bot")
    await party.post("Anna", "lobby", app_deals=False, app_pours=False)
    assert "Bots only play when the app deals" in words(await party.post("Anna", "start"))


async def test_a_lobby_and_a_waiting_tv_are_no_games_and_are_in_no_list(party, db):
    await party.open()
    (tv, _), host, game = await waiting_tv(party), party.phone("Anna"), await seated(db)
    of_lobby = ("", "/tv", "/stage", "/join", "/lobby", "/pair", "/guests", "/names")
    own = {party.id: of_lobby, tv: ("", "/tv", "/pair")}
    for address in addresses(game, "GET"):
        for shown, views in own.items() if game.id in address else ():
            status = (await host.get(address.replace(game.id, shown))).status
            is_own = address.removeprefix(f"/g/{game.id}") in views
            has_no_link = shown == party.id and address.endswith("/keep")
            assert status == (200 if is_own else 403 if has_no_link else 404), address
    for address in ("/", "/c/mine", "/c/mine/games", "/c/mine/deleted", "/backup.json"):
        for phone in ("Anna", "Bo", "tv"):
            body = str((await party.phone(phone).get(address)).body)
            leads_back = address == "/" and phone != "tv"
            assert (party.id in body, tv in body) == (leads_back, False), address
    assert await db.run(lambda tx: tx.find(GameRow)) == [game.row]


async def test_a_lobby_that_never_starts_is_erased_and_so_is_a_waiting_tv(party, db, clock):
    lobby = await (await party.open()).stored()
    await waiting_tv(party)
    clock.now += IDLE_SECONDS + 1
    assert "No game has that code" in words(await party.phone("Dea").get(f"/j/{lobby.table.code}"))
    await db.run(erase_some_that_are_due)
    with pytest.raises(UnknownGame):
        await party.stored()
    assert await db.run(lambda tx: tx.find(Pairing)) == []
    assert await db.run(lambda tx: tx.find(Grant, table=lobby.id)) == []


@pytest.mark.parametrize(
    ("guests", "chosen", "club"),
    [
        ("Anna Bo Dea", None, "Sommerhuset"),
        ("Anna Dea Emil", None, ""),
        ("Anna Bo Carl", "mine", ""),
        ("Dea Emil", "the club", "Sommerhuset"),
    ],
)
async def test_a_party_lands_in_its_guests_club_unless_the_host_chose(
    party, family, guests, chosen, club
):
    await family.play("Anna Bo Carl")
    await family.post("Anna", "/join", link=family.links["join"])
    await party.open("", club={"the club": family.id}.get(chosen, chosen or ""))
    for name in guests.split():
        await party.join(name)
    assert ("Sommerhuset" in await party.sees("Anna")) == bool(club)
    assert "Sommerhuset" not in await party.sees("Dea")
    await party.post("Anna", "start")
    assert (await party.stored()).club.name == club


async def test_saving_the_house_rules_does_not_choose_the_club(party, family):
    await family.play("Anna Bo Carl")
    await family.post("Anna", "/join", link=family.links["join"])
    await party.open("")
    form = Form(await party.phone("Anna").get(f"/g/{party.id}/lobby"))
    await party.post("Anna", "lobby", **form.fields | {"limit": 4})
    for name in ("Anna", "Bo"):
        await party.join(name)
    await party.post("Anna", "start")
    assert (await party.stored()).club.name == "Sommerhuset"


async def test_a_member_cannot_take_anothers_lobby_to_their_own_club(party, family):
    await family.post("Anna", "/join", link=family.links["join"])
    await party.open(club=family.id)
    await party.post("member", "lobby", club="mine", limit=4)
    lobby = await party.stored()
    assert (lobby.club.name, lobby.table.rules.limit) == ("Sommerhuset", 4)


async def test_a_host_who_has_left_the_club_no_longer_starts_a_party_in_it(party, family):
    await family.post("Anna", "/join", link=family.links["join"])
    await party.open(club=family.id)
    await family.post("Anna", "/leave")
    await party.open()
    await party.post("Anna", "start")
    assert (await party.stored()).club.name == ""


async def test_a_game_that_has_started_is_not_erased(party, db, clock):
    await party.started()
    clock.now += 100 * IDLE_SECONDS
    await db.run(erase_some_that_are_due)
    assert len(await party.players()) == 3


async def waiting_tv(party):
    page = await party.phone("tv").get("/tv")
    return game_of(page), re.search(r'class="code">(\w+)', page.body)[1]


async def test_the_host_claims_a_tv_by_its_code_and_the_first_claim_holds(party):
    await party.open()
    tv, code = await waiting_tv(party)
    assert "My open table" in words(await party.phone("Anna").get(f"/j/{code}"))
    for phone in ("Anna", "stranger"):
        assert game_of(await party.phone(phone).post(f"/g/{tv}/pair")) == party.id
    assert game_of(await party.phone("tv").get(f"/g/{tv}/tv")) == party.id
    assert "Who are you?" in words(await party.phone("Dea").get(f"/j/{code}"))


async def test_a_tv_shows_only_a_game_that_its_claimer_keeps(party):
    await party.started()
    tv, code = await waiting_tv(party)
    assert (await party.phone("Bo").post(f"/g/{tv}/pair", table=party.id)).status == 403
    assert "Anna, Bo and Carl" in words(await party.phone("Anna").get(f"/j/{code}"))
    await party.phone("Anna").post(f"/g/{tv}/pair", table=party.id)
    assert game_of(await party.phone("tv").get(f"/g/{tv}/tv")) == party.id


async def test_the_refusal_about_bots_says_what_can_be_done_in_the_lobby(party):
    await party.open()
    await party.post("Anna", "door", do="bot")
    await party.post("Anna", "lobby", app_deals=False, app_pours=False)
    assert "Remove them, or let the app deal." in words(await party.post("Anna", "start"))
    assert "Players" not in words(await party.post("Anna", "door", do="bot"))


async def test_a_waiting_guest_is_taught_the_game(party):
    await party.open(limit=4)
    assert re.search("Peek at one card.*4 sips, and you are out", await party.sees("Bo"))


async def test_a_party_that_is_opened_as_the_stage_seats_nobody_there(party):
    await party.started()
    party.id = game_of(await party.phone("Anna").post("/party", stage=1))
    opened = (await party.stored()).table.party
    assert (opened.stage, opened.arriving) == (key_of("Anna"), ())
    await party.phone("Anna").post("/party")
    assert (await party.stored()).table.party.stage is None
