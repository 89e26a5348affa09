"""The host's one screen."""

import asyncio
import re

import pytest

from tests.party import REAL_CARDS
from tests.stored_games import Visitor, words
from tests.tournament import NAMES
from turtleking.store import Database
from turtleking.store.keys import key_of
from turtleking.tournaments import rounds


async def does(room, action, phone="Anna", **fields):
    return await room.post(phone, "host", do=action, view="/host", **fields)


def swap_of(one, other, seating):
    at = {id: number for number, table in enumerate(seating, 1) for id in table}
    return {"one": one, "one-at": at[one], "other": other, "other-at": at[other], "round": 1}


async def test_the_slowest_tables_come_first_and_say_why(room):
    await room.started(28, **REAL_CARDS)
    await room.to_the_next_round()
    for number in (1, 2, 2, 4):
        await (await room.table(number)).record(1)
    await room.finish(3)
    seen = await room.sees("Anna", "/host")
    assert "6 tables are playing Heat 1 of 2" in seen
    assert re.findall(r"Table (\d)", seen) == list("567124")
    assert re.search("2 more tables Table 2 2 deals · 4 still in", seen)
    await room.finish(1, 2, 4, 5, 7)
    assert "Waiting for table 6" in await room.sees("Anna", "/host")


async def test_a_table_that_stands_still_comes_before_all(room):
    await room.started(12)
    await room.to_the_next_round()
    await (await room.table(3)).do("Anna", "pause")
    seen = await room.sees("Anna", "/host")
    assert re.findall(r"Table (\d)", seen) == list("312")
    assert "Table 3 0 deals · 4 still in Paused" in seen


async def test_a_host_who_plays_stays_on_the_screen_and_a_guest_is_sent_on(room):
    in_the_break = await (await room.started()).sees("Anna", "/host")
    stored = await room.to_the_next_round()
    own = stored.table_of(stored.phones[key_of("Anna")])
    assert f"You are at table {own.number}" in in_the_break
    page = await room.phone("Anna").get(f"/t/{room.id}/host")
    assert f'data-own-game="{own.game.id}"' in page.body
    assert "Call time" in words(page)
    assert "Call time" not in await room.sees("Bo", "/host")


async def test_time_is_called_once_and_can_be_undone(room):
    await room.started()
    game = (await room.to_the_next_round()).tables[0].game
    for _ in range(2):
        assert "Table 1 Time was called" in words(await does(room, "call-time", game=game.id))
    table = await room.table(1)
    assert (await table.stored()).game.version == game.game.version + 1
    assert "Undo" in await table.sees("Anna")
    await table.post("Anna", "undo", version=game.game.version + 1)
    assert "2 tables are playing" in await room.sees("Anna", "/host")


async def test_a_pause_holds_the_break_until_the_host_goes_on(room, clock):
    await room.started()
    await room.to_the_next_round()
    assert "A pause follows" in words(await does(room, "pause", round=2))
    await room.finish()
    clock.now += 1000
    assert len((await room.advance()).row.rounds) == 1
    await does(room, "go-on", round=2)
    begins = (await room.stored()).next_round.begins
    clock.now += 1
    await does(room, "go-on", round=2)
    assert (await room.stored()).next_round.begins == begins
    assert len((await room.to_the_next_round()).row.rounds) == 2


async def test_a_late_tap_does_not_hit_the_next_round(room):
    await room.started()
    await room.to_the_next_round()
    assert "Too late to pause" in words(await does(room, "pause", round=1))
    assert not (await room.stored()).row.is_paused
    await does(room, "pause", round=2)
    for action in ("go-on", "start"):
        await does(room, action, round=1)
        assert (await room.stored()).row.is_paused


async def test_start_now_from_two_servers_begins_one_round_and_ends_the_pause(room, store, clock):
    await room.started()
    await does(room, "pause")
    elsewhere = Visitor(Database(store, clock), "Anna")
    await asyncio.gather(
        does(room, "start", round=1), elsewhere.post(f"/t/{room.id}/host", do="start", round=1)
    )
    row = (await room.stored()).row
    assert (len(row.rounds), row.is_paused) == (1, False)
    assert "until every game before it is over" in words(await does(room, "start", round=2))


async def test_two_seats_are_swapped_once(room):
    await room.started(8)
    (one, *first), (other, *second) = seating = (await room.stored()).next_round.seating
    for _ in range(2):
        assert (await does(room, "swap", **swap_of(one, other, seating))).status == 200
    assert "have changed" in words(await does(room, "swap", **swap_of(one, second[0], seating)))
    assert "different tables" in words(await does(room, "swap", **swap_of(*first[:2], seating)))
    tables = (await room.to_the_next_round()).tables
    assert [table.entrants for table in tables] == [(other, *first), (one, *second)]
    assert "Too late" in words(await does(room, "swap", **swap_of(one, other, seating)))


@pytest.mark.parametrize(("agreed", "status"), [({}, 422), (REAL_CARDS, 200)])
async def test_a_swap_leaves_a_phone_at_each_table_that_needs_one(room, agreed, status):
    stored = await (await room.started(8, without_phone=6, **agreed)).stored()
    seating, with_phone = stored.next_round.seating, set(stored.phones.values())
    one, other = min(with_phone.intersection(seating[0])), min(set(seating[1]) - with_phone)
    page = await does(room, "swap", **swap_of(one, other, seating))
    assert (page.status, "Table 1 would have no phone" in words(page)) == (status, not agreed)


@pytest.mark.parametrize("action", ["pause", "go-on", "start", "swap", "call-time"])
async def test_a_guest_can_do_nothing(room, action):
    await room.started()
    await does(room, "pause")
    before = await room.stored()
    page = await does(room, action, "Bo", round=1)
    assert (page.status, "Only the host" in words(page)) == (403, True)
    assert (await room.stored()).row == before.row


async def test_anyone_in_the_room_ends_an_idle_pause(room, db):
    stored = await (await room.started()).stored()

    async def fall_idle(tx):
        rounds.save(tx, stored, is_paused=True, is_idle=True)

    await db.run(fall_idle)
    answers = [await does(room, "go-on", phone) for phone in ("Stranger", "Bo", "Carl")]
    assert [page.status for page in answers] == [403, 200, 200]
    assert not (await room.stored()).row.is_paused


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"do": "dance"}, 422),
        ({"do": "start"}, 422),
        ({"do": "swap", "round": 1, "one": 1}, 422),
        ({"do": "pause", "view": "/nowhere"}, 422),
        ({"do": "call-time", "game": "another"}, 404),
    ],
)
async def test_bad_input_changes_nothing(room, fields, status):
    before = await (await room.started()).stored()
    assert (await room.post("Anna", "host", **fields)).status == status
    assert (await room.stored()).row == before.row


async def test_every_sheet_of_every_round_can_be_opened(room):
    await room.started()
    stored = await room.to_the_end("Bo")
    assert "Bo is the champion" in await room.sees("Anna", "/host")
    page = await room.phone("Anna").get(f"/t/{room.id}/sheets")
    assert set(re.findall(r'href="/g/(\w+)/sheet"', page.body)) == set(stored.games)
    assert (await room.phone("Carl").get(f"/t/{room.id}/sheets")).status == 403


async def test_the_seating_is_of_the_coming_round_or_else_the_current(room):
    await room.started()
    for step, heat in ((room.advance, 1), (room.to_the_next_round, 1), (room.finish, 2)):
        stored, seen = await step(), await room.sees("Anna", "/seating")
        coming = stored.next_round
        seating = coming.seating if coming else [table.entrants for table in stored.tables]
        names = [[stored.entrants[id].name for id in table] for table in seating]
        at = {name: number for number, table in enumerate(names, 1) for name in table}
        assert seen.startswith(f"Heat {heat} ")
        assert f"Table 1 {' '.join(names[0])} Table 2 {' '.join(names[1])}" in seen
        assert " ".join(f"{name} {at[name]}" for name in NAMES[:9]) in seen
