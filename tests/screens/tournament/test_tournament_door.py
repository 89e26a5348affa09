"""Coming and going while a tournament is on."""

import re

import pytest

from tests.forms import Form
from tests.party import REAL_CARDS
from tests.screens.party.test_takeover import host_goes
from tests.stored_games import words
from tests.tournament import NAMES
from turtleking import rules
from turtleking.access.rights import EVENING_SECONDS
from turtleking.games import players
from turtleking.store.keys import key_of


def seated(stored):
    return {stored.entrants[id].name for table in stored.latest_tables for id in table.entrants}


async def host_says_yes(room):
    page = await room.phone("Anna").get(f"/t/{room.id}/host")
    asking = re.search(r"do=yes&amp;asking=(\w+)", page.body)[1]
    await room.lobby.post("Anna", "door", do="yes", asking=asking)


async def in_a_heat(room, *details, **agreed):
    await room.started(*details, **agreed)
    return await room.to_the_next_round()


async def test_latecomers_are_in_the_next_heat_with_or_without_a_phone(room):
    await in_a_heat(room)
    await room.lobby.join("Late")
    assert "The host’s screen" in words(await room.lobby.join("Anna", "Mormor", other=1))
    assert "The host’s screen" in words(await room.lobby.post("Anna", "names", names="Ida, Kaj"))
    assert seated(await room.finish()) == set(NAMES[:9])
    assert seated(await room.to_the_next_round()) == {*NAMES[:9], "Late", "Mormor", "Ida", "Kaj"}


async def test_no_more_without_a_phone_are_added_than_the_phones_can_serve(room):
    before = await in_a_heat(room, 8, without_phone=6)
    page = await room.lobby.post("Anna", "names", names="Ida\nKaj")
    assert "each of the 3 tables needs a phone" in words(page)
    assert Form(page)["names"].split() == ["Ida", "Kaj"]
    assert (await room.stored()).table.party == before.table.party


async def test_a_latecomer_for_whom_the_club_has_no_room_is_told_at_the_door(
    room, family, monkeypatch
):
    await family.post("Anna", "/join", link=family.links["join"])
    await in_a_heat(room, club=family.id)
    monkeypatch.setattr(players, "MOST_PEOPLE", 9)
    assert (await room.lobby.join("Late")).status == 422
    assert len((await room.stored()).here) == 9


async def test_a_name_cannot_be_changed_at_the_door(room):
    before = await in_a_heat(room)
    assert "Who are you?" not in await room.lobby.sees("Bo", "/join?change=1")
    assert "your name and turtle stay" in words(await room.lobby.join("Bo", "Bob", change=1))
    assert (await room.stored()).table.party == before.table.party


async def test_a_leaver_who_returns_has_their_results_and_their_turtle(room):
    await in_a_heat(room)
    stored = await room.finish(kings=["Emil"])
    emil = stored.entrants[stored.phones[key_of("Emil")]]
    for _ in range(2):
        assert (await room.lobby.post("Emil", "door", do="leave")).status == 200
    assert emil.id not in (await room.stored()).here
    await room.lobby.join("Late", look=emil.turtle.look)
    await room.lobby.join("Emil", "emil", "grey-star-chef")
    stored = await room.stored()
    assert stored.arrivals[emil.id].name == "Emil"
    assert [x.name for x in stored.arrivals.values() if x.turtle.look == emil.turtle.look] == [
        "Emil"
    ]
    assert next(x for x in stored.contenders if x.person == emil.id).points.crowns == 1


@pytest.mark.parametrize("by_host", [False, True])
async def test_one_who_was_marked_as_left_on_a_sheet_comes_back(room, clock, by_host):
    stored = await in_a_heat(room, **REAL_CARDS)
    at = stored.table_of(bo := stored.phones[key_of("Bo")])
    await (await room.table(at.number)).command(rules.WithdrawPlayer(at.player(bo).id))
    assert "Bo Has left" in await room.lobby.sees("Anna", "/guests")
    clock.now += 1
    if by_host:
        await room.lobby.post("Anna", "guests", returns=bo)
    else:
        await room.lobby.post("Bo", "door", do="return")
    assert bo in (await room.stored()).here


async def test_a_new_phone_gets_the_seat_with_the_hosts_yes(room):
    await in_a_heat(room)
    await room.lobby.join("new", "Bo", claim=1)
    assert "Bo is on a new phone" in await room.sees("Anna", "/host")
    assert "Bo is waiting for your yes" in (await room.lobby.post("Anna", "here")).body
    await host_says_yes(room)
    stored, key = await room.stored(), key_of("new")
    assert stored.table_of(stored.phones[key]).game.player_of(key).name == "Bo"


async def test_a_removed_guest_leaves_their_game_and_needs_a_yes_to_come_back(room):
    stored = await in_a_heat(room)
    bo = stored.phones[key_of("Bo")]
    await room.lobby.post("Anna", "guests", remove="Bo")
    assert (await room.stored()).table_of(bo).player(bo).status == "left"
    assert "The host has removed you" in await room.sees("Bo")
    assert "Waiting for a yes" in words(await room.lobby.join("Bo"))
    assert bo not in (await room.stored()).here
    await host_says_yes(room)
    assert bo in (await room.stored()).arrivals


async def test_a_locked_door_keeps_latecomers_out(room):
    await in_a_heat(room)
    await room.lobby.post("Anna", "door", do="lock")
    assert "The host has locked" in words(await room.lobby.join("Late"))
    await room.lobby.post("Anna", "door", do="unlock")
    await room.lobby.join("Late")
    assert len((await room.stored()).here) == 10


async def test_a_guest_takes_over_and_the_host_takes_it_back(room):
    await room.started()
    await room.post("Anna", "host", do="pause")
    await host_goes(room.lobby)
    await room.lobby.post("Bo", "door", do="take-over")
    assert "Start now" in await room.sees("Bo", "/host")
    await room.lobby.post("Anna", "door", do="take-back")
    assert (await room.post("Bo", "host", do="start", round=1)).status == 403


async def test_the_door_closes_when_nothing_has_been_played_for_an_evening(room, clock):
    await in_a_heat(room)
    clock.now += EVENING_SECONDS
    assert "its door has closed" in await room.lobby.sees("Late", "/join")
    assert (await room.lobby.join("Late")).status == 403
    assert (await room.lobby.join("new", "Bo", claim=1)).status == 403
    await room.finish()
    await room.post("Anna", "host", do="start", round=2)
    assert "Who are you?" in await room.lobby.sees("Late", "/join")


async def test_once_it_is_over_nobody_comes_or_goes(room):
    await room.started()
    before = await room.to_the_end("Bo")
    assert f'data-path="/t/{room.id}"' in (await room.phone("Late").get(f"/g/{room.id}/join")).body
    assert "The tournament is over." in words(await room.lobby.join("Late"))
    assert "The tournament is over." in words(await room.lobby.post("Anna", "names", names="Ida"))
    assert "The tournament is over." in words(await room.lobby.post("Anna", "guests", remove="Bo"))
    assert (await room.lobby.post("Bo", "door", do="leave")).status == 200
    after = await room.stored()
    assert (after.table.party, after.places) == (before.table.party, before.places)
    assert after.champion.name == "Bo"
