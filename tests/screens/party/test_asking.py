"""Getting a seat back in another browser, and coming back after being removed."""

import re

import pytest

from tests.party import REAL_CARDS
from tests.screens.party.test_takeover import host_goes, take_over
from tests.stored_games import keeps, words
from turtleking.store.keys import key_of
from turtleking.tables.guests import seated_phones


async def answer(party, phone="Anna", do="yes", as_seen_by=None):
    page = await party.phone(as_seen_by or phone).get(f"/g/{party.id}")
    asking = re.search(r"do=yes&amp;asking=(\w+)", page.body)[1]
    return await party.post(phone, "door", do=do, asking=asking)


async def name_on(party, phone):
    return seated_phones(await party.stored()).get(key_of(phone))


async def in_the_lobby(party):
    await party.open()


async def at_a_locked_door(party):
    await party.started()
    await party.post("Anna", "door", do="lock")


async def at_the_crowning(party):
    await party.started("Anna Bo", limit=2, **REAL_CARDS)
    await party.record(1, "showdown")


async def at_a_full_table(party):
    await party.started("Anna Bo " + " ".join(f"P{number}" for number in range(15)), cards=3)


@pytest.mark.parametrize("when", [in_the_lobby, at_a_locked_door, at_the_crowning, at_a_full_table])
async def test_a_player_gets_their_seat_back_with_one_yes(party, when):
    await when(party)
    assert "Is that you? Bo Yes, that’s me" in words(await party.join("Bo2", " bo "))
    assert "Waiting for a yes" in words(await party.join("Bo2", "Bo", claim=1))
    assert await name_on(party, "Bo2") is None
    assert "Bo is on a new phone Let in No" in await party.sees("Anna")
    assert "new phone" not in await party.sees("Bo") + await party.sees("Anna", "/tv")
    await answer(party)
    assert [await name_on(party, x) for x in ("Bo", "Bo2")] == [None, "Bo"]
    assert "Your seat has moved to another phone" in await party.sees("Bo")
    assert "has moved" not in words(await party.post("Bo", "door", do="ok"))
    assert "door-notice" not in (await party.phone("Bo2").get(f"/g/{party.id}")).body
    assert (await party.post("Bo2", "here")).status == 403


async def test_a_no_is_told_and_only_whoever_runs_the_table_answers(party):
    await party.started()
    await party.join("Eve", "Bo", claim=1)
    for phone in ("Eve", "Watcher", "Carl"):
        assert (await answer(party, phone, as_seen_by="Anna")).status in (403, 422)
    await answer(party, do="no")
    assert "The answer was no" in await party.sees("Eve")
    assert [await name_on(party, x) for x in ("Bo", "Eve")] == ["Bo", None]
    assert "You are in from the next deal." in words(await party.join("Eve"))


async def test_nobody_is_a_bot_and_a_guest_cannot_take_anothers_name(party):
    await party.open()
    await party.post("Anna", "door", do="bot")
    bot = (await party.stored()).table.party.arriving[-1].name
    assert "Pick another name" in words(await party.join("Eve", bot))
    assert "Nobody here is called" in words(await party.join("Eve", bot, claim=1))
    assert "Pick another name" in words(await party.join("Carl", "Bo", change=1))


@pytest.mark.parametrize("has_peeked", [False, True])
async def test_the_cards_come_along_only_if_none_has_been_seen(party, has_peeked):
    await party.started()
    await party.do("Anna", "deal")
    if has_peeked:
        await party.do("Bo", "peek", player=2, card=0)
    await party.join("Bo2", "Bo", claim=1)
    await answer(party)
    assert ("Your cards, Bo" in await party.sees("Bo2")) != has_peeked
    assert (await party.do("Bo2", "peek", player=2, card=1)).status == (403 if has_peeked else 200)
    assert (await party.do("Bo", "peek", player=2, card=1)).status == 403


async def test_one_who_had_left_is_back_on_their_old_total(party):
    await party.started(**REAL_CARDS)
    await party.record(2)
    await party.post("Bo", "door", do="leave")
    await party.join("Bo2", "Bo", claim=1)
    await answer(party)
    assert await party.players() == ["Anna 0 in", "Bo 1 in", "Carl 0 in"]


async def test_the_host_gets_the_table_back_with_a_guests_yes_but_not_the_club(party):
    await party.started(**REAL_CARDS)
    await party.join("Anna2", "Anna", claim=1)
    assert "Let in" not in await party.sees("Bo")
    await host_goes(party)
    await answer(party, "Bo")
    assert await name_on(party, "Anna2") == "Anna"
    assert [await keeps(party.db, party.id, x) for x in ("Anna2", "Bo")] == [True, False]
    assert "The host is away" not in await party.sees("Bo")
    assert (await party.phone("Anna2").get(f"/c/{(await party.stored()).club.id}")).status == 404
    await take_over(party)
    await party.post("Anna2", "door", do="take-back")
    assert not await keeps(party.db, party.id, "Bo")
    assert "Your seat has moved to another phone Take it back" in await party.sees("Anna")
    await party.post("Anna", "door", do="take-back")
    assert not await keeps(party.db, party.id, "Anna2")


async def test_the_guest_who_took_over_hands_it_to_the_host_with_the_yes(party):
    await take_over(await party.started(**REAL_CARDS))
    await party.join("Anna2", "Anna", claim=1)
    await answer(party, "Bo")
    assert [await keeps(party.db, party.id, x) for x in ("Anna2", "Bo")] == [True, False]


async def test_a_host_who_finds_the_first_browser_again_needs_no_yes(party):
    await party.started(**REAL_CARDS)
    await party.join("Anna2", "Anna", claim=1)
    await answer(party)
    await party.join("Anna", claim=1)
    assert await name_on(party, "Anna") == "Anna"
    assert not await keeps(party.db, party.id, "Anna2")


@pytest.mark.parametrize("is_locked", [False, True])
async def test_with_nobody_to_ask_the_host_carries_on_alone_at_an_open_door(party, is_locked):
    await party.open("Anna")
    await party.post("Anna", "door", do="lock" if is_locked else "unlock")
    await party.join("Anna2", "Anna", claim=1)
    assert "Carry on" not in await party.sees("Anna2")
    await host_goes(party)
    assert ("Carry on" in await party.sees("Anna2")) != is_locked
    await answer(party, "Anna2", as_seen_by="Anna")
    assert ("Your table" in await party.sees("Anna2")) != is_locked


async def from_the_lobby(party):
    await party.open()
    await party.post("Anna", "door", do="remove", name="Carl")


async def from_the_door(party):
    await party.started("Anna Bo")
    await party.join("Carl")
    await party.post("Anna", "door", do="remove", name="Carl")


async def from_the_sheet(party):
    await party.started(**REAL_CARDS)
    await party.post("Anna", "players", remove=3, version=1)


async def from_the_sheet_of_the_last_game(party):
    await from_the_sheet(party)
    await party.post("Anna", "menu", type="end_game", version=2)
    await party.rematch()


async def from_the_rematch_form(party):
    await party.started(**REAL_CARDS)
    await party.post("Anna", "menu", type="end_game", version=1)
    await party.rematch(await party.rematch_form() | {"name": ["Anna", "Bo"]})


@pytest.mark.parametrize(
    "removed",
    [
        *(from_the_lobby, from_the_door, from_the_sheet),
        *(from_the_sheet_of_the_last_game, from_the_rematch_form),
    ],
)
async def test_a_removed_guest_is_told_and_needs_a_yes(party, removed):
    await removed(party)
    assert "The host has removed you from the table" in await party.sees("Carl")
    assert "removed you" not in words(await party.post("Carl", "door", do="ok"))
    assert "Waiting for a yes" in words(await party.join("Carl2", "carl"))
    await party.post("Carl2", "door", do="ok")
    assert "Waiting for a yes" in words(await party.join("Carl", "Carlos"))
    await answer(party, do="no")
    assert "Waiting for a yes" in words(await party.join("Carl"))
    assert "Carl wants to come back" in await party.sees("Anna")
    await answer(party)
    place = await party.stored()
    assert place.table.party.arrival_of(key_of("Carl")) or await name_on(party, "Carl")
    assert "door-notice" not in (await party.phone("Carl").get(f"/g/{party.id}")).body


async def test_a_removed_guest_cannot_take_a_free_seat_and_an_undo_seats_them_again(party):
    await party.open(**REAL_CARDS)
    await party.join("Anna", "Mormor", other=1)
    await party.post("Anna", "start")
    await party.post("Anna", "players", remove=3, version=1)
    assert (await party.do("Carl", "sit", player=4)).status == 403
    await party.post("Carl", "door", do="ok")
    await party.post("Anna", "undo", version=2)
    assert await name_on(party, "Carl") == "Carl"


async def test_one_who_had_left_and_is_turned_away_at_the_door_needs_a_yes_too(party):
    await party.started()
    await party.post("Carl", "door", do="leave")
    await party.to_the_next_deal()
    await party.post("Carl", "door", do="return")
    await party.post("Anna", "door", do="remove", name="Carl")
    assert "The host has removed you" in await party.sees("Carl")
    assert "Waiting for a yes" in words(await party.post("Carl", "door", do="return"))
    assert "Carl wants to come back" in await party.sees("Anna")
    await answer(party)
    assert "You are in from the next deal." in await party.sees("Carl")
