"""A party from one game to the next."""

import pytest

from tests.party import REAL_CARDS, game_of
from tests.stored_games import get, keeper_link, keeps, words
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.store.keys import key_of
from turtleking.tables.rematches import crowns_tonight


async def test_the_rematch_has_the_code_the_crowns_and_whoever_is_still_here(party):
    await party.started(limit=1, **REAL_CARDS)
    code, first = (await party.stored()).table.code, party.id
    for player in (2, 3):
        await party.record(player)
    await party.post("Carl", "door", do="leave")
    assert "You are in the rematch." in words(await party.join("Dea", look="sand-star-top"))
    await party.rematch()
    stored = await party.stored()
    assert await party.players() == ["Anna 0 in", "Bo 0 in", "Dea 0 in"]
    assert (stored.table.code, stored.turtles[3].look) == (code, "sand-star-top")
    assert "I’m leaving" in await party.sees("Dea")
    late = await party.phone("Emil").post(
        f"/g/{first}/join", name="Emil", colour="red", shell="dots", hat="top"
    )
    assert game_of(late) == party.id
    for player in (2, 3, 4):
        await party.record(player)
    await party.rematch()
    for player in (1, 3, 4):
        await party.record(player)
    assert "Anna 2 Bo 1" in await party.sees("tv", "/tv")
    assert (await party.stored()).table.code == code


async def test_a_rematch_next_week_is_a_new_evening(party, clock):
    await party.started("Anna Bo", limit=1, **REAL_CARDS)
    await party.record(2)
    clock.now += IDLE_SECONDS + 1
    await party.rematch()
    stored = await party.stored()
    assert (stored.table.code, crowns_tonight(stored)) == (None, [])


async def test_the_rematch_heeds_both_the_door_and_the_host_while_its_form_is_open(party):
    await party.started("Anna Bo Carl Dea", limit=1, **REAL_CARDS)
    for player in (2, 3, 4):
        await party.record(player)
    await party.post("Dea", "door", do="leave")
    for name in ("Emil", "Troll"):
        await party.join(name)
    form = await party.rematch_form()
    for phone, deed in (("Carl", "leave"), ("Emil", "leave"), ("Dea", "return")):
        await party.post(phone, "door", do=deed)
    await party.join("Freja")
    form["name"].remove("Troll")
    await party.rematch(form)
    assert await party.players() == ["Anna 0 in", "Bo 0 in", "Dea 0 in", "Freja 0 in"]
    assert "I’m leaving" in await party.sees("Dea")


async def test_the_code_outlives_a_deleted_rematch_and_follows_it_back(party):
    await (await party.started("Anna Bo", limit=1, **REAL_CARDS)).record(2)
    first, code = party.id, (await party.stored()).table.code
    await party.rematch()
    await party.post("Anna", "delete")
    assert game_of(await party.phone("Bo").get(f"/j/{code}")) == first
    await party.phone("Anna").post("/c/mine/deleted", do="bring-back", game=party.id)
    assert (await party.stored()).table.code == code
    assert game_of(await party.phone("Bo").get(f"/j/{code}")) == party.id


async def test_a_table_outlives_its_games(party, db):
    await (await party.started("Anna Bo Carl", limit=1, **REAL_CARDS)).record(2)
    first, code = party.id, (await party.stored()).table.code
    await party.post("Keeper", "keep", link=await keeper_link(db, first, "Anna"))
    await party.record(3)
    await party.post("Anna", "door", do="lock")

    async def all_holds_in(game_id):
        stored = await get(db, game_id)
        assert game_of(await party.phone("Bo").get(f"/j/{code}")) == game_id
        assert await keeps(db, game_id, "Keeper")
        assert [stored.player_of(key_of(x)).name for x in ("Anna", "Bo")] == ["Anna", "Bo"]
        assert "locked this table" in words(await party.phone("Dea").get(f"/j/{code}"))

    await party.rematch(await party.rematch_form() | {"name": ["Bo", "Carl", "Anna"]})
    await all_holds_in(party.id)
    await party.post("Anna", "delete")
    await all_holds_in(first)
    await party.phone("Anna").post("/c/mine/deleted", do="bring-back", game=party.id)
    await all_holds_in(party.id)


@pytest.mark.parametrize("renamed", ["in the game", "in the club"])
async def test_a_guest_keeps_their_seat_and_turtle_in_the_rematch_after_a_rename(party, renamed):
    await party.open("Anna", limit=1, **REAL_CARDS)
    await party.join("Bo", look="sand-star-top")
    await party.post("Anna", "start")
    if renamed == "in the game":
        await party.post("Anna", "players", version=1, **{"was-2": "Bo", "name-2": "Bosse"})
    else:
        bo = (await party.stored()).roster.find("Bo")
        await party.phone("Anna").post(f"/c/mine/people/{bo.id}", new_name="Bosse")
    await party.record(2)
    await party.rematch()
    stored = await party.stored()
    assert await party.players() == ["Anna 0 in", "Bosse 0 in"]
    assert (stored.player_of(key_of("Bo")).name, stored.turtles[2].look) == (
        "Bosse",
        "sand-star-top",
    )


async def test_a_guest_who_came_in_a_deleted_rematch_has_their_seat_when_it_is_back(party):
    await (await party.started("Anna Bo", limit=1, **REAL_CARDS)).record(2)
    await party.rematch()
    await party.join("Dea")
    await party.post("Anna", "delete")
    await party.phone("Anna").post("/c/mine/deleted", do="bring-back", game=party.id)
    assert (await party.stored()).player_of(key_of("Dea")).name == "Dea"
